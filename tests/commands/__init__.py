"""Records, position files and the commands."""
