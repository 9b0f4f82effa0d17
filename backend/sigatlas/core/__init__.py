"""The methods, as plain functions over labelled tables. Nothing here imports Django."""
