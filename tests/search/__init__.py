"""The built-in searches and bots."""
