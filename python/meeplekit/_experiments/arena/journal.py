"""A match's games as JSON Lines, appended as they end. `docs/arena.md` describes the format."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from meeplekit._experiments.arena.digest import digest
from meeplekit._experiments.arena.journal_format import (
    Reader,
    encode,
    game_line,
    header,
    start_digest,
)
from meeplekit._experiments.arena.match import Match, Played, Starts
from meeplekit._experiments.arena.saving import append
from meeplekit._native import InvalidInput, State, __version__
from meeplekit._playing.bots import is_shipped
from meeplekit._support.files import StrPath, claimed, naming
from meeplekit._support.terminal import printable

# A bot that fills a cache or counts its moves is still that bot. So the digest with which one left
# a run in this process leads back to the one with which it came.
_BEFORE_PLAY: dict[str, str] = {}


class Journal:
    """One run's own until it is closed. Nothing in the file changes before `begin`."""

    def __init__(self, path: StrPath) -> None:
        self._path = Path(path)
        if self._path.exists() and not self._path.is_file():
            raise InvalidInput(printable(f"{self._path} is not a file, and a journal needs one"))
        self._path.resolve().parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as opened:
            opened.enter_context(claimed(self._path))
            if not self._path.exists():
                opened.callback(self._drop_if_empty)
            self._file = opened.enter_context(io.FileIO(self._path, "a+"))
            reading = open(self._file.fileno(), "rb", closefd=False)  # noqa: SIM115
            with naming(self._path):
                self._reader = Reader(opened.enter_context(reading))
            self._opened = opened.pop_all()
        #: That of the run which began the journal; None for a new one.
        self.seed = self._reader.seed

    def games(
        self, match: Match, starts: Starts, about: dict[str, Any], anyway: bool
    ) -> dict[int, Played]:
        """The games so far, each replayed. Refuses the journal of another match, and one of bots
        that have changed since, unless `anyway`.
        """
        self._match, self._starts = match, starts
        self._digests = [_BEFORE_PLAY.get(found, found) for found in map(digest, match.bots)]
        self._header = header(match, starts, about, self._digests)
        if self._reader.header is None:
            return {}
        with naming(self._path):
            _compare(self._reader, match, self._header)
            found = self._reader.games(match, self._start)
            if found and not anyway:
                _compare_bots(self._reader.digests, self._digests, match)
        return found

    def begin(self) -> None:
        """Drops a torn last line, and gives a new journal its first."""
        self._file.truncate(self._reader.end)
        if self._reader.header is None:
            self._write([self._header | {"meeplekit": __version__}])
            self._reader.digests = list(self._digests)
        elif self._reader.unended:
            append(self._file, b"\n", self._path)
        self._opened.callback(os.fsync, self._file.fileno())
        self._opened.callback(self._note_the_bots_memories)

    def add(self, games: Iterable[Played]) -> None:
        self._write(map(self._line, games))

    def close(self) -> None:
        self._opened.close()

    def _start(self, deal: int, stored: State | None) -> State:
        ours = self._starts.state(deal)
        if stored is not None and start_digest(stored) != start_digest(ours):
            raise InvalidInput(
                f"start now gives another position for deal {deal}; give the same, or choose "
                "another file"
            )
        return ours

    def _line(self, played: Played) -> dict[str, Any]:
        """With whatever the file does not say yet."""
        line, deal = game_line(played, self._match), played.number // self._match.games_a_deal
        if deal in self._starts.given and deal not in self._reader.stored_deals:
            line["start"] = json.loads(self._starts.given[deal].to_json())
            self._reader.stored_deals.add(deal)
        if self._reader.digests != self._digests:
            line["digests"] = self._reader.digests = list(self._digests)
        return line

    def _write(self, lines: Iterable[dict[str, Any]]) -> None:
        append(self._file, "".join(f"{encode(line)}\n" for line in lines).encode(), self._path)

    def _note_the_bots_memories(self) -> None:
        _BEFORE_PLAY.update(zip(map(digest, self._match.bots), self._digests, strict=True))

    def _drop_if_empty(self) -> None:
        if self._path.is_file() and not self._path.stat().st_size:
            self._path.resolve().unlink()


def _compare(reader: Reader, match: Match, wanted: dict[str, Any]) -> None:
    found = reader.header or {}
    for key, ours in wanted.items():
        theirs = found.get(key)
        if key == "options":
            # Through the game, as an option that came later has its default in an earlier journal.
            theirs, ours = reader.game().options, match.game.options
            key = next((name for name in ours if theirs.get(name) != ours[name]), "")
            key, theirs, ours = f"option {key}", theirs.get(key), ours.get(key)
        if theirs != ours and key not in ("version", "digests"):
            if key == "start":
                theirs, ours = ("the usual one" if at is None else at for at in (theirs, ours))
            raise InvalidInput(
                f"is the journal of another run, with {key} {theirs!r:.200} where this one has "
                f"{ours!r:.200}; give the same, or choose another file"
            )


def _compare_bots(theirs: list[str | None], ours: list[str], match: Match) -> None:
    causes = []
    for bot, name, earlier, now in zip(match.bots, match.names, theirs, ours, strict=True):
        if earlier is None:
            cause = "may have changed: an earlier release began the journal, and kept no digests"
        elif is_shipped(bot):
            cause = "has changed: it has another network or evaluator, or is another release's"
        else:
            cause = "has changed: its code or its data are not those that played these games"
        causes += [f"the bot {name!r:.200} {cause}"] * (earlier != now)
    if causes:
        raise InvalidInput(
            f"{'; '.join(dict.fromkeys(causes))}. Choose another file; or, if the bots still play "
            "alike, pass resume_anyway=True (--resume-anyway). load_journal reads it as it is"
        )
