"""Draws Al Cabohne."""
