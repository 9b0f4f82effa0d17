"""From the files that a lab has to an experiment that a model can analyse."""
