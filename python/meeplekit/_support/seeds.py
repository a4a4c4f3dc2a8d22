"""Seeds for the Python side's own generators."""

from __future__ import annotations

import hashlib
import operator
import os
from collections.abc import Iterable

from meeplekit._native import InvalidInput


def checked_seed(seed: int | None) -> int:
    """The seed as the engine takes it; None draws one from the system."""
    number = int.from_bytes(os.urandom(8)) if seed is None else operator.index(seed)
    if not 0 <= number < 1 << 64:
        raise InvalidInput("seed must be 0 to 2**64 - 1, or None")
    return number


def derive(seed: int, *purpose: str | int) -> int:
    """A seed for one purpose, which tells nothing about those for the others."""
    return int.from_bytes(hashlib.blake2b(repr((seed, purpose)).encode(), digest_size=8).digest())


def derive_many(seed: int, purpose: str, pairs: Iterable[tuple[int, int]]) -> list[int]:
    """`derive(seed, purpose, *pair)` for each pair, three times as fast."""
    shared, seeds = hashlib.blake2b(f"({seed}, ({purpose!r}, ".encode(), digest_size=8), []
    for pair in pairs:
        hashed = shared.copy()
        hashed.update(b"%d, %d))" % pair)
        seeds.append(int.from_bytes(hashed.digest()))
    return seeds
