"""The steps from an upload to its answer. The command, the jobs and Python all run these."""
