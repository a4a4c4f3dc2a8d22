"""Where an arena's records go."""

from __future__ import annotations

import os
from pathlib import Path

from meeplekit._files import StrPath
from meeplekit._native import InvalidInput


def game_file(folder: StrPath, index: int) -> Path:
    """The file for the game of that number."""
    return Path(folder, f"game-{index:04}.txt")


def prepare_folder(folder: StrPath) -> None:
    """Make the folder, and refuse one where another arena's games would be lost or mixed in."""
    path = Path(folder)
    if path.exists() and not path.is_dir():
        raise InvalidInput(f"{path} is a file, and the games need a folder")
    path.mkdir(parents=True, exist_ok=True)
    if not os.access(path, os.W_OK):
        raise InvalidInput(f"{path} cannot be written to")
    if any(path.glob("game-[0-9]*.txt")):
        raise InvalidInput(f"{path} holds saved games already; choose another folder, or empty it")
