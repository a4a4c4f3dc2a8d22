"""One game with people at it, in the terminal or the browser."""
