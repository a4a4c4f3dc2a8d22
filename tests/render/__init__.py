"""Tests of the pictures and the replay page."""
