"""Tests of The Grand Carnival."""
