"""The lines of a journal, made and read. Nothing that a line names is ever loaded."""

from __future__ import annotations

import hashlib
import json
from array import array
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from meeplekit._experiments.arena.match import MAX_GAMES, Match, Played, Starts
from meeplekit._migrations import journals
from meeplekit._native import Game, IllegalAction, InvalidInput, State, load_game
from meeplekit._playing.bots import bot_name
from meeplekit._support.files import naming, refuse_newer
from meeplekit._support.seeds import checked_seed

FORMAT = "meeplekit journal"
#: Rises when the format changes; every older one must still be read.
VERSION = 2

_MAX_LINE_BYTES = 1 << 20
_OPENING = f'{{"format":"{FORMAT}"'.encode()

encode = json.JSONEncoder(separators=(",", ":")).encode


def header(
    match: Match, starts: Starts, about: dict[str, Any], digests: list[str]
) -> dict[str, Any]:
    """All that decides how a game of that number goes, as far as it can be known."""
    first = starts.state(0)
    line = {
        "format": FORMAT,
        "version": VERSION,
        **about,
        "game": match.game.name,
        "rules_version": match.game.rules_version,
        "options": match.game.options,
        "bots": list(map(bot_name, match.bots)),
        "digests": digests,
        "names": match.names,
        # As text, because many JSON readers round numbers past 2**53.
        "seed": str(match.seed),
        "start": start_digest(first) if starts.given else None,
        "move_seconds": match.move_seconds,
    }
    return dict(json.loads(encode(line)))


def start_digest(state: State) -> str:
    return hashlib.blake2b(state.to_json().encode(), digest_size=8).hexdigest()


def game_line(played: Played, match: Match) -> dict[str, Any]:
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


class Reader:
    """Reads the first line at once, and the others in `games`. A torn last line is left out."""

    def __init__(self, file: BinaryIO) -> None:
        #: Where the last whole line ends, and whether it has lost its line break.
        self.end, self.unended = 0, False
        #: None in an empty file.
        self.header: dict[str, Any] | None = None
        self.seed: int | None = None
        #: Those of the bots that played last; None where it is not known.
        self.digests: list[str | None] = []
        #: The deals whose first position is in the file.
        self.stored_deals: set[int] = set()
        self._lines = self._read(file)
        for _, line in self._lines:
            self._take_header(line)
            break

    def game(self) -> Game:
        name, options = map((self.header or {}).get, ("game", "options"))
        if not isinstance(name, str) or not isinstance(options, dict):
            raise InvalidInput("must have a game's name and a table of its options")
        return load_game(name, options)

    def games(
        self, match: Match, start: Callable[[int, State | None], State | None]
    ) -> dict[int, Played]:
        """By number. `start` gets a deal and the position that the line gives it, if any, and says
        from where the game is replayed.
        """
        found: dict[int, Played] = {}
        for number, line in self._lines:
            with naming(f"line {number}"):
                if not isinstance(line, dict):
                    raise InvalidInput("is not a game")
                if type(index := line.get("game")) is not int or not 0 <= index < MAX_GAMES:
                    raise InvalidInput(f"game must be a game's number, not {index!r:.60}")
                if index in found:
                    raise InvalidInput(f"game {index} is there twice")
                deal, stored = index // match.games_a_deal, None
                if "start" in line:
                    stored = State.from_json(encode(line["start"]))
                    self.stored_deals.add(deal)
                if "digests" in line:
                    self.digests = _digests(line["digests"], len(match.names))
                found[index] = _played(line, match, start(deal, stored))
        return found

    def _take_header(self, line: Any) -> None:
        if not isinstance(line, dict) or line.get("format") != FORMAT:
            raise InvalidInput("is not a journal of meeplekit's")
        version, seed, names = map(line.get, ("version", "seed", "names"))
        if type(version) is not int or version < 1:
            raise InvalidInput(f"version must be a whole number from 1, not {version!r:.60}")
        refuse_newer("format version", version, VERSION)
        if not (isinstance(seed, str) and seed.isdecimal() and len(seed) <= 20):
            raise InvalidInput(f"seed must be digits in quotes, not {seed!r:.60}")
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InvalidInput(f"names must be a list of text, not {names!r:.60}")
        self.header, self.seed = journals.header(line), checked_seed(int(seed))
        self.digests = _digests(self.header.get("digests"), len(names))

    def _read(self, file: BinaryIO) -> Iterator[tuple[int, Any]]:
        """Each line that says something, with its number."""
        file.seek(0)
        for number, data in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
            ended = data.endswith(b"\n")
            # Whatever follows a short line without an end was written since it was read.
            last = not ended and (len(data) < _MAX_LINE_BYTES or not file.read(1))
            if data.strip():
                try:
                    line = json.loads(data.decode("utf-8-sig"))
                except (ValueError, RecursionError):
                    if last and self._could_be_torn(data):
                        return
                    if self.header is None:
                        raise InvalidInput("is not a journal of meeplekit's") from None
                    raise InvalidInput(f"line {number}: is not valid JSON") from None
                yield number, line
            self.end, self.unended = file.tell(), not ended
            if last:
                return

    def _could_be_torn(self, data: bytes) -> bool:
        """So that some other file of one line is never taken for a journal, and emptied."""
        return self.header is not None or _OPENING.startswith(data[: len(_OPENING)])


def _digests(found: Any, bots: int) -> list[str | None]:
    if not _is_list(found, bots, str, type(None)):
        raise InvalidInput(f"must have a name and a digest for each bot, not {found!r:.60}")
    return list(found)


def _is_list(found: Any, size: int, *kinds: type) -> bool:
    return isinstance(found, list) and len(found) == size and all(type(at) in kinds for at in found)


def _played(line: dict[str, Any], match: Match, state: State | None) -> Played:
    """The game on that line, whose actions must lead from `state` to all that the line says."""
    index, seconds, forfeit, actions = map(line.get, ("game", "seconds", "forfeit", "actions"))
    assert index is not None
    if not _is_list(seconds, match.players, int, float) or not all(
        0 <= time < 1e12 for time in line["seconds"]
    ):
        raise InvalidInput(f"seconds must be a time for each seat, not {seconds!r:.60}")
    if forfeit is not None and (type(forfeit) is not int or not 0 <= forfeit < match.players):
        raise InvalidInput(f"forfeit must be a seat or null, not {forfeit!r:.60}")
    try:
        moves = array("H", actions if isinstance(actions, list) else None)  # type: ignore[arg-type]
        if state is not None:
            state.apply_actions(moves)
    except (IllegalAction, TypeError, OverflowError) as error:
        raise InvalidInput(f"the actions of game {index} cannot be played: {error}") from None
    seed = match.deal_seed(index // match.games_a_deal)
    if state is None:
        played = Played(index, seed, *_outcome(line, match), moves, forfeit)
    elif state.is_terminal() == (forfeit is not None):
        raise InvalidInput(f"the actions of game {index} do not lead to its end")
    else:
        played = Played.ending(state, index, seed, line["seconds"], moves, forfeit)
    for key, ours in game_line(played, match).items():
        if line.get(key) != (list(ours) if isinstance(ours, tuple) else ours):
            raise InvalidInput(f"game {index} has {key} {line.get(key)!r:.60}, not {ours!r:.60}")
    return played


def _outcome(
    line: dict[str, Any], match: Match
) -> tuple[list[int], list[float], list[float], int | None]:
    """Taken on trust, where the game's first position is not known."""
    scores, returns, house = (
        line.get("scores", ()),
        line.get("returns", ()),
        line.get("house_score"),
    )
    if not (
        _is_list(scores, match.players, int)
        and _is_list(returns, match.players, int, float)
        and type(house) is (type(None) if match.game.house is None else int)
        and all(abs(points) < 2**31 for points in (*scores, house or 0))
        and all(0 <= share <= 1 for share in returns)
    ):
        raise InvalidInput(f"game {line['game']} must have a score and a share for each seat")
    return scores, returns, line["seconds"], house
