"""What every other part leans on: files, seeds, checks of arguments, and the terminal."""
