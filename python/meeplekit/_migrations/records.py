"""What earlier releases let into a record."""

from __future__ import annotations

import re

from meeplekit._migrations.pickles import bot_settings


def bot(stored: str) -> str:
    """A built-in bot's name, without the settings that 0.2.0 ignored and that are now refused."""
    kind, _, rest = stored.partition(":")
    typed = {item.partition("=")[0].strip().lower(): item for item in rest.split(",")}
    settings = {key: item.partition("=")[2].strip().lower() for key, item in typed.items()}
    network, kept = bot_settings(
        settings.pop("network", None), settings | {"priors": settings.get("priors") == "true"}
    )
    items = [item for key, item in typed.items() if key in kept or (key == "network" and network)]
    return stored if len(items) == len(typed) else f"{kind}:{','.join(items)}"


def name(stored: str) -> str:
    """0.2.0 kept each Latin-1 byte of a name from the command line as a lone surrogate."""
    latin = re.sub("[\udca0-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00), stored)
    return re.sub("[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", latin)
