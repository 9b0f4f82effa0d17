"""From an upload's files to a table of samples."""
