"""The arena's journals. A later version only adds keys, so an older file is added to as it is."""

from __future__ import annotations

from typing import Any

from meeplekit._experiments.arena.digest import digest
from meeplekit._playing.bots import make_bot


def header(found: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no digests. Only "random" is known without one: every release has it alike."""
    if found["version"] > 1 or not isinstance(bots := found.get("bots"), list):
        return found
    return found | {"digests": [digest(make_bot(at)) if at == "random" else None for at in bots]}
