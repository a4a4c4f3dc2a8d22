"""A slow, obvious model of The Grand Carnival, written from the rules and not from the engine."""

from .conservation import check_conserved
from .grid import guest_paths, placements, reachable
from .rounds import Model

__all__ = ["Model", "check_conserved", "guest_paths", "placements", "reachable"]
