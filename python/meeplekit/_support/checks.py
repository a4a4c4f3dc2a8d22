"""Checks of the numbers that callers give."""

import operator
from numbers import Real

from meeplekit._native import InvalidInput


def checked_count(name: str, value: int, most: int) -> int:
    """A whole number from 1 to `most`."""
    if not 1 <= operator.index(value) <= most:
        raise InvalidInput(f"{name} must be 1 to {most}, not {value}")
    return operator.index(value)


def checked_number(name: str, value: object) -> float:
    """Any real number, numpy's included."""
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)
