"""Reads and replays a record's text. `docs/files.md` describes the format."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from meeplekit._migrations import records as migrations
from meeplekit._native import Error, Game, InvalidInput, State, load_game, position
from meeplekit._records.record.comments import END, Comment
from meeplekit._records.record.luck import Luck
from meeplekit._records.record.turns import TurnCounter
from meeplekit._records.record.writing import FORMAT, VERSION, default_name, plain_label
from meeplekit._support.files import naming, refuse_newer, tidy_text
from meeplekit._support.seeds import checked_seed

_FIRST_LINE = re.compile(rf"{FORMAT} (\d{{1,9}})")
_TURN = re.compile(r"(?:(\d{1,9}) ?\. ?)?player ?(\d{1,9})")
_NAME = re.compile(r"(?:name|bot) ?(\d{1,9})")
_ENTRY = re.compile(r"(option|start) (.+)")
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_FACTS = ("game", "rules version", "seed", "earlier draws")
_LABELS = ", ".join(
    [*_FACTS, "option KEY", "name N", "bot N", "start KEY", "deal", "player N", "scores"]
)


class Contents(NamedTuple):
    """What a record says. Its history is legal from `start`, whose chance is explicit."""

    start: State
    luck: Luck | None
    names: list[str]
    #: The seats whose names are marked as those of bots.
    bots: list[int]
    history: list[int]
    comments: list[Comment]


class _Line(NamedTuple):
    """`label: value # comment`, with a plain label. Any of the three may be empty."""

    place: str
    label: str
    value: str
    comment: str

    def has_content(self) -> bool:
        return bool(self.label or self.value)

    def text(self) -> str:
        return self.value.partition("#")[0].strip()

    def json(self) -> Any:
        text = re.sub("[\u201c\u201d]", '"', self.text().lower())
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            if text.isidentifier():
                return text  # a word that was typed without its quotes
            raise InvalidInput(f"{self.text()!r:.60} is not a JSON value") from None

    def number(self) -> int:
        if not re.fullmatch(r"\d{1,30}", self.text()):
            raise InvalidInput(f"{self.label} must be a whole number, not {self.text()!r:.60}")
        return int(self.text())


@dataclass
class _Header:
    facts: dict[str, _Line] = field(default_factory=dict)
    names: dict[int, _Line] = field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = field(default_factory=lambda: {"option": {}, "start": {}})

    def add(self, line: _Line) -> None:
        if entry := _ENTRY.fullmatch(line.label):
            table = self.tables[entry[1]]
            key, dot, part = entry[2].replace(" ", "_").partition(".")
            if dot:
                table, key = table.setdefault(key, {}), part
            _put(table, key, line.json(), line)
        elif name := _NAME.fullmatch(line.label):
            _put(self.names, int(name[1]), line, line)
        elif line.label in _FACTS:
            _put(self.facts, line.label, line, line)
        else:
            raise InvalidInput(f"unknown label {line.label!r:.60} (valid: {_LABELS})")


def is_record(text: str) -> bool:
    """Whether the text claims to be a record."""
    first = next(filter(_Line.has_content, _lines(text)), None)
    return first is not None and first.label.startswith(FORMAT)


def read(text: str) -> Contents:
    """Check the whole text, by playing every action and draw in it."""
    if not isinstance(text, str):
        raise InvalidInput(f"a record is text, not {type(text).__name__}")
    every_line, header = list(_lines(text)), _Header()
    lines = filter(_Line.has_content, every_line)
    _check_format(next(lines, None))
    moves: list[_Line] = []
    for line in lines:
        with naming(line.place):
            if line.label in ("deal", "scores") or _TURN.fullmatch(line.label):
                moves.append(line)
            elif _FIRST_LINE.fullmatch(line.label):
                raise InvalidInput(
                    "another record starts here, so the file holds several games; "
                    "give each a file of its own"
                )
            else:
                header.add(line)
    game = _game(header)
    rules = _rules_version(header, game)
    try:
        start = _start(header, game)
        history, played_before = _replay(start, moves)
    except Error as error:
        if rules == game.rules_version:
            raise
        raise InvalidInput(
            f"{error} (played under rules version {rules}; these are {game.rules_version})"
        ) from None
    comments = _comments(every_line, played_before, len(history))
    bots = [seat for seat, line in header.names.items() if line.label.startswith("bot")]
    return Contents(start, _luck(header, start), _names(header, game), bots, history, comments)


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        label, _, value = tidy_text(line).partition(":")
        rest = line
        if "#" in label:
            label, value = label.partition("#")[0], ""
        elif label.lstrip().lower().startswith(("name", "bot")):
            # A name is the user's own text, with any "#" in it, and in quotes any unusual spaces.
            curly = value.lstrip().startswith("\N{LEFT DOUBLE QUOTATION MARK}")
            rest = line.rpartition("\N{RIGHT DOUBLE QUOTATION MARK}")[2] if curly else ""
            if typed := _QUOTED.match(line, line.find('"')):
                rest = line[typed.end() :] if value.lstrip().startswith('"') else rest
                value = value.replace(tidy_text(typed[0]), typed[0], 1)
        comment = "".join(rest.partition("#")[1:]).rstrip()
        if label.strip() or value.strip() or comment:
            yield _Line(f"line {number}", plain_label(label), value.strip(), comment)


def _comments(lines: list[_Line], played_before: dict[str, int], played: int) -> list[Comment]:
    """One on a line of its own is about the next line."""
    comments: list[Comment] = []
    place: str | int = END if any(line.label == "scores" for line in lines) else played
    for line in reversed(lines):
        if line.has_content():
            place = played_before.get(line.place, line.label)
        if line.comment:
            comments.append(Comment(line.comment, place, line.has_content()))
    return comments[::-1]


def _put(table: Any, key: str | int, value: object, line: _Line) -> None:
    if not isinstance(table, dict) or key in table:
        raise InvalidInput(f"{line.label!r:.60} is given twice")
    table[key] = value


def _check_format(first: _Line | None) -> None:
    found = first and not first.value and _FIRST_LINE.fullmatch(first.label)
    if not first or not found or int(found[1]) == 0:
        place = f"{first.place}: " if first else "it is empty, and so "
        raise InvalidInput(
            f"{place}not a record, whose first line is '{FORMAT} 1' or a later version"
        )
    with naming(first.place):
        refuse_newer("format version", int(found[1]), VERSION)


def _game(header: _Header) -> Game:
    if "game" not in header.facts:
        raise InvalidInput("the line 'game: NAME' is missing")
    line = header.facts["game"]
    with naming(line.place):
        plain = load_game(line.text(), {})
    # Newer rules may have options that we lack, and the version is then the better message.
    _rules_version(header, plain)
    # The native loader, as a record holds its components itself and may not name other files.
    return load_game(plain.name, header.tables["option"])


def _rules_version(header: _Header, game: Game) -> int:
    if (line := header.facts.get("rules version")) is None:
        return game.rules_version
    with naming(line.place):
        refuse_newer("rules version", line.number(), game.rules_version)
    return line.number()


def _start(header: _Header, game: Game) -> State:
    fields = header.tables["start"]
    if not fields:
        return game.new_initial_state(chance="explicit")
    with naming("start"):
        start = position(game, fields, chance="explicit")
        # `position` samples what is left out, and a replay may not rest on the generator.
        for key, value in json.loads(json.dumps(start.view(None)).lower()).items():
            if fields.get(key) != value:
                raise InvalidInput(f"{key}: must be given in full, as state.view(None) has it")
    return start


def _luck(header: _Header, start: State) -> Luck | None:
    if (line := header.facts.get("seed")) is None:
        return None
    with naming(line.place):
        luck = Luck(checked_seed(line.number()))
    if (line := header.facts.get("earlier draws")) is not None:
        with naming(line.place):
            luck = Luck(luck.seed, line.json())
            luck.state_at(start)  # refuses bad counts here, where the line is known
    return luck


def _names(header: _Header, game: Game) -> list[str]:
    names = list(map(default_name, range(game.num_players())))
    for seat, line in header.names.items():
        with naming(line.place):
            if seat >= len(names):
                raise InvalidInput(f"the seats are 0 to {len(names) - 1}, not {seat}")
            names[seat] = migrations.name(_name(line.value))
    return names


def _name(value: str) -> str:
    if value.startswith("\N{LEFT DOUBLE QUOTATION MARK}"):
        value = re.sub("^.(.*)\N{RIGHT DOUBLE QUOTATION MARK}", r'"\1"', value)
    if not value.startswith('"'):
        return value
    try:
        name, end = json.JSONDecoder(strict=False).raw_decode(value)
    except ValueError:
        name, end = "", 0
    if value[end:].partition("#")[0].strip():
        raise InvalidInput(f"the name {value!r:.60} is not one JSON string")
    return str(name)


def _replay(start: State, moves: list[_Line]) -> tuple[list[int], dict[str, int]]:
    """The history, and its length before each line of moves, by the line's place."""
    state, counter = start.clone(), TurnCounter()
    history: list[int] = []
    played_before = {}
    for line in moves:
        with naming(line.place):
            if line.label == "scores":
                _check_scores(state, line)
                continue
            played_before[line.place] = len(history)
            for text in filter(None, map(str.strip, line.text().split(";"))):
                counter.starts_turn(state)
                with naming(f"{text!r:.60}"):
                    _check_mover(state, counter, line)
                history.append(play_text(state, text))
    return history, played_before


def _check_mover(state: State, counter: TurnCounter, line: _Line) -> None:
    """A line that is lost, doubled or out of order is caught here, even if its moves are legal."""
    if state.is_terminal():
        raise InvalidInput("the game is over")
    if state.is_chance_node():
        return
    turn = _TURN.fullmatch(line.label)
    if turn is None:
        raise InvalidInput(f"the deal is over, and player {counter.player} is to move")
    if int(turn[2]) != counter.player:
        raise InvalidInput(f"player {counter.player} is to move, not player {turn[2]}")
    if turn[1] is not None and int(turn[1]) != counter.number:
        raise InvalidInput(f"this is turn {counter.number}, not turn {turn[1]}")


def play_text(state: State, text: str) -> int:
    """Play the action or the draw with that text, and give its id. An error quotes the text."""
    try:
        action = state.string_to_action(text)
    except InvalidInput:
        if not state.is_chance_node():
            raise
        outcomes = list(map(state.action_to_string, state.legal_actions()))
        # An example, not a hint: the nearest is shown however far it is.
        [example] = difflib.get_close_matches(text.lower()[:60], outcomes, n=1, cutoff=0)
        raise InvalidInput(f"{text!r:.60}: not the draw that is due, such as {example!r}") from None
    with naming(f"{text!r:.60}"):
        state.apply_action(action)
    return action


def _check_scores(state: State, line: _Line) -> None:
    if not state.is_terminal():
        raise InvalidInput("scores are given, but the game is not over: some moves are missing")
    if line.json() != state.scores():
        raise InvalidInput(f"the scores are {state.scores()}, not {line.text():.60}")
