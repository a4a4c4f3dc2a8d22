"""Draws Five Tribes."""
