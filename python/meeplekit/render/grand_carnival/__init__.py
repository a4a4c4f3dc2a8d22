"""Draws The Grand Carnival."""
