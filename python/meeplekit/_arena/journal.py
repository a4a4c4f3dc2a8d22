"""A match's games as JSON Lines, appended as they end. `docs/arena.md` describes the format."""

from __future__ import annotations

import hashlib
import json
import os
from array import array
from collections.abc import Generator, Iterable
from pathlib import Path
from typing import Any

from meeplekit._arena.claim import append, claim
from meeplekit._arena.match import MAX_GAMES, Match, Played, Starts
from meeplekit._bots import bot_name
from meeplekit._files import StrPath, naming, refuse_newer
from meeplekit._native import IllegalAction, InvalidInput, __version__
from meeplekit._terminal import printable

FORMAT = "meeplekit journal"
#: Rises when the format changes; every older one must still be read.
VERSION = 1

_MAX_LINE_BYTES = 1 << 20
_OPENING = f'{{"format":"{FORMAT}"'.encode()
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Journal:
    """One run's own until it is closed. Nothing in the file changes before `begin`."""

    def __init__(self, path: StrPath) -> None:
        self._path = Path(path)
        self._is_new = not self._path.exists()
        if not self._is_new and not self._path.is_file():
            raise InvalidInput(printable(f"{self._path} is not a file, and a journal needs one"))
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file = claim(self._path, self._path)
        # Where the last whole line ends, and whether it has lost its line break.
        self._end, self._unended = 0, False
        self._lines = self._read()
        self._header: dict[str, Any] | None = None

    def seed(self) -> int | None:
        """Reads the first line, and gives its seed; None for a new journal."""
        with naming(self._path):
            for _, header in self._lines:
                if not isinstance(header, dict) or header.get("format") != FORMAT:
                    raise InvalidInput("is not a journal of meeplekit's")
                version, seed = header.get("version"), header.get("seed")
                if type(version) is not int or version < 1:
                    raise InvalidInput(
                        f"version must be a whole number from 1, not {version!r:.60}"
                    )
                refuse_newer("format version", version, VERSION)
                if not (isinstance(seed, str) and seed.isdecimal() and len(seed) <= 20):
                    raise InvalidInput(f"seed must be digits in quotes, not {seed!r:.60}")
                self._header = header
                return int(seed)
        return None

    def games(self, match: Match, starts: Starts, about: dict[str, Any]) -> dict[int, Played]:
        """The games so far, each replayed. Refuses the journal of another match."""
        self._match, self._wanted = match, _header(match, starts, about)
        found: dict[int, Played] = {}
        with naming(self._path):
            if self._header is not None:
                _compare(self._header, self._wanted)
            for number, line in self._lines:
                with naming(f"line {number}"):
                    played = _replayed(line, match, starts)
                    if found.setdefault(played.number, played) is not played:
                        raise InvalidInput(f"game {played.number} is there twice")
        return found

    def begin(self) -> None:
        """Drops a torn last line, and gives a new journal its first."""
        self._file.truncate(self._end)
        if self._header is None:
            self._write([{**self._wanted, "meeplekit": __version__}])
        elif self._unended:
            append(self._file, b"\n", self._path)
        self._is_new = False

    def add(self, games: Iterable[Played]) -> None:
        self._write(_line(played, self._match) for played in games)

    def close(self) -> None:
        self._lines.close()
        with self._file:
            os.fsync(self._file.fileno())
        if self._is_new:
            self._path.unlink(missing_ok=True)

    def _write(self, lines: Iterable[dict[str, Any]]) -> None:
        append(self._file, "".join(f"{_encode(line)}\n" for line in lines).encode(), self._path)

    def _read(self) -> Generator[tuple[int, Any], None, None]:
        """Each line that says something, with its number."""
        with open(self._file.fileno(), "rb", closefd=False) as file:
            file.seek(0)
            for number, data in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
                ended = data.endswith(b"\n")
                if data.strip():
                    try:
                        line = json.loads(data.decode("utf-8-sig"))
                    except (ValueError, RecursionError):
                        if not ended and not file.read(1) and self._could_be_torn(data):
                            return
                        if self._header is None:
                            raise InvalidInput("is not a journal of meeplekit's") from None
                        raise InvalidInput(f"line {number}: is not valid JSON") from None
                    yield number, line
                self._end, self._unended = file.tell(), not ended

    def _could_be_torn(self, data: bytes) -> bool:
        """So that some other file of one line is never taken for a journal, and emptied."""
        return self._header is not None or _OPENING.startswith(data[: len(_OPENING)])


def _header(match: Match, starts: Starts, about: dict[str, Any]) -> dict[str, Any]:
    """All that decides how a game of that number goes, as far as it can be known."""
    first = starts.state(0).to_json().encode()
    header = {
        "format": FORMAT,
        "version": VERSION,
        **about,
        "game": match.game.name,
        "rules_version": match.game.rules_version,
        "options": match.game.options,
        "bots": list(map(bot_name, match.bots)),
        "names": match.names,
        # As text, because many JSON readers round numbers past 2**53.
        "seed": str(match.seed),
        "start": hashlib.blake2b(first, digest_size=8).hexdigest() if starts.given else None,
        "move_seconds": match.move_seconds,
    }
    return dict(json.loads(_encode(header)))


def _compare(found: dict[str, Any], wanted: dict[str, Any]) -> None:
    for key, ours in wanted.items():
        theirs = found.get(key)
        if key == "options" and isinstance(theirs, dict):
            # An option that came with a later release has its default in an earlier journal.
            key = next((name for name in theirs if theirs[name] != ours.get(name)), "")
            key, theirs, ours = f"option {key}", theirs.get(key), ours.get(key)
        if theirs != ours:
            if key == "start":
                theirs, ours = ("the usual one" if at is None else at for at in (theirs, ours))
            raise InvalidInput(
                f"is the journal of another run, with {key} {theirs!r:.200} where this one has "
                f"{ours!r:.200}; give the same, or choose another file"
            )


def _line(played: Played, match: Match) -> dict[str, Any]:
    return {
        "game": played.number,
        "seed": str(played.seed),
        "bots": match.lineup(played.number),
        "scores": played.scores,
        "returns": played.returns,
        "house_score": played.house_score,
        "seconds": played.seconds,
        "forfeit": played.forfeit,
        "actions": played.actions.tolist(),
    }


def _replayed(line: Any, match: Match, starts: Starts) -> Played:
    """The game on that line, whose actions must lead to all that the line says."""
    if not isinstance(line, dict):
        raise InvalidInput("is not a game")
    index, seconds, forfeit, actions = map(line.get, ("game", "seconds", "forfeit", "actions"))
    if type(index) is not int or not 0 <= index < MAX_GAMES:
        raise InvalidInput(f"game must be a game's number, not {index!r:.60}")
    if not (isinstance(seconds, list) and len(seconds) == match.players) or not all(
        type(time) in (int, float) and 0 <= time < 1e12 for time in seconds
    ):
        raise InvalidInput(f"seconds must be a time for each seat, not {seconds!r:.60}")
    if forfeit is not None and (type(forfeit) is not int or not 0 <= forfeit < match.players):
        raise InvalidInput(f"forfeit must be a seat or null, not {forfeit!r:.60}")
    deal = index // match.games_a_deal
    state = starts.state(deal)
    try:
        moves = array("H", actions if isinstance(actions, list) else None)  # type: ignore[arg-type]
        state.apply_actions(moves)
    except (IllegalAction, TypeError, OverflowError) as error:
        raise InvalidInput(f"the actions of game {index} cannot be played: {error}") from None
    if state.is_terminal() == (forfeit is not None):
        raise InvalidInput(f"the actions of game {index} do not lead to its end")
    played = Played.ending(state, index, match.deal_seed(deal), seconds, moves, forfeit)
    for key, ours in _line(played, match).items():
        if line.get(key) != (list(ours) if isinstance(ours, tuple) else ours):
            raise InvalidInput(f"game {index} has {key} {line.get(key)!r:.60}, not {ours!r:.60}")
    return played
