"""Time and memory of the command line."""
