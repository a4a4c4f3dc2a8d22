"""The conversation with the people at the terminal."""

from __future__ import annotations

import contextlib
import difflib
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import meeplekit as mk
from meeplekit import five_tribes
from meeplekit._files import tidy_text
from meeplekit._terminal import columns, printable, table
from meeplekit.cli import output
from meeplekit.cli.play.interrupts import Interrupts
from meeplekit.cli.play.notation import SOWING_HELP
from meeplekit.cli.play.saving import Saver
from meeplekit.cli.play.table import Table

_HINT_SECONDS = 1.0
_HINTS = 3
# The screen, and the lines that have scrolled off it.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
_COMMANDS = {
    "hint": "the best turns that a short search finds",
    "undo": "take back your last line, and what followed",
    "board": "show the board and the moves again",
    "save": "save now; save FILE names the file",
    "quit": "save and stop, as Ctrl-C and Ctrl-D do",
    "help": "this list",
}
_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "u": "undo", "moves": "board"}


class Session:
    """Shows each person their own view, and asks for their moves."""

    def __init__(self, game: Table, saver: Saver, colour: bool) -> None:
        self._table, self._record, self._saver, self._colour = game, game.record, saver, colour
        self._live = sys.stdin.isatty() and sys.stdout.isatty()
        # The person who last had the screen, and how much of the history has been told.
        self._viewer: int | None = None
        self._told = len(self._record.history())
        # Where the history stood when each person last saw the board.
        self._seen = dict.fromkeys(range(len(self._record.names)), self._told)

    def run(self) -> None:
        """Play until the game ends or somebody stops it, and save it whatever happens."""
        with Interrupts() as interrupts:
            try:
                # An interrupt may land even here, after the end of input, and so the two blocks.
                try:
                    with contextlib.suppress(EOFError):
                        self._play()
                finally:
                    interrupts.hold()
            finally:
                self._leave()

    def _leave(self) -> None:
        if (path := self._saver.save_anywhere()) is not None:
            over = self._record.state.is_terminal()
            advice = "To see it again: meeplekit replay" if over else "To go on: meeplekit play"
            print(f"\nThe game is saved. {advice} {shlex.quote(str(path))}")

    def _play(self) -> None:
        if self._live:
            self._edit_lines()
        while not (state := self._record.state).is_terminal():
            if state.current_player() in self._table.bots:
                self._table.play_bot()
            else:
                self._show(state)
                self._ask(state)
            self._tell(self._told)
        print(f"\n{state.to_text(colour=self._colour)}")
        print(f"\n{output.standings(state, self._record.names)}")

    def _name(self, seat: int) -> str:
        return output.seat_name(self._record.names, seat)

    def _tell(self, since: int) -> None:
        for seat, moves in self._table.news(since):
            print(f"{self._name(seat)}: {moves}", flush=True)
        self._told = len(self._record.history())

    def _show(self, state: mk.State) -> None:
        seat = state.current_player()
        if self._saver.path is not None:
            with _reported():
                self._saver.save()
        if self._viewer is None:
            print("Type a move or its number, or help.")
        elif self._live and state.to_text(self._viewer) != state.to_text(seat):
            print(_CLEAR, end="")
            self._tell(self._seen[seat])
            self._read(f"Hand over to {self._name(seat)}, and press Enter. ")
        self._viewer, self._seen[seat] = seat, self._told
        self._print_board(state)

    def _print_board(self, state: mk.State) -> None:
        moves = list(map(state.action_to_string, state.legal_actions()))
        digits = len(str(len(moves)))
        menu = [f"{number:{digits}}) {move}" for number, move in enumerate(moves, 1)]
        print(f"\n{state.to_text(state.current_player(), colour=self._colour)}\n")
        print(columns(menu, shutil.get_terminal_size().columns - 1))
        if state.phase() == "lifting":
            print(f"Or a whole sowing, as its tiles and then its meeples: {SOWING_HELP}")

    def _read(self, prompt: str) -> str:
        line = tidy_text(input(prompt)).strip()
        if not sys.stdin.isatty():
            print(printable(line))  # as a terminal would echo it
        return line

    def _ask(self, state: mk.State) -> None:
        """Take lines until one changes the game."""
        history = self._record.history()
        while self._record.history() == history:
            line = self._read(f"{self._name(state.current_player())}> ")
            with _reported():
                self._obey(state, line)

    def _obey(self, state: mk.State, line: str) -> None:
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        match _ALIASES.get(word.lower(), word.lower()), rest:
            case "save", _:
                print(f"Saved in {self._save(rest)}.")
            case "quit", "":
                raise EOFError
            case "help", _:
                print(self._help())
            case "board", "":
                self._print_board(state)
            case "hint", "":
                print(output.ranking(mk.analyse(state, top=_HINTS, seconds=_HINT_SECONDS)))
            case "undo", "":
                self._table.undo()
                self._told = len(self._record.history())
                self._seen = {seat: min(at, self._told) for seat, at in self._seen.items()}
                print("Taken back.")
            case _:
                self._table.play_line(_moves(state, line))

    def _save(self, name: str) -> Path:
        if name := name.strip("\"'"):
            self._saver.save_as(Path.home() / name[2:] if name.startswith("~/") else Path(name))
        return self._saver.save()

    def _help(self) -> str:
        rows = [
            ["3", "the move with that number; Enter alone, if there is only one"],
            ["MOVE; MOVE", "moves as the list spells them, one or several; Tab completes"],
        ]
        if isinstance(self._record.state, five_tribes.State):
            rows.append([SOWING_HELP, "lift tile 14, and drop w on 15, y on 9 and g on 8"])
        return table([*rows, *_COMMANDS.items()], "<<")

    def _edit_lines(self) -> None:
        """Arrow keys, and Tab for moves, where Python has readline."""
        try:
            import readline
        except ImportError:
            return

        def complete(start: str, index: int) -> str | None:
            state = self._record.state
            known = [*map(state.action_to_string, state.legal_actions()), *_COMMANDS]
            return [*(text for text in known if text.startswith(start.lower())), None][index]

        readline.set_completer(complete)
        readline.set_completer_delims("")
        libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")


def _moves(state: mk.State, line: str) -> str:
    """The line, with a number from the list put into words."""
    legal, number = state.legal_actions(), line.rstrip(".)") or "1"
    if not line and len(legal) > 1:
        raise mk.InvalidInput("type a move or its number, or help")
    if line and not line.rstrip(".)").isdecimal():
        if meant := difflib.get_close_matches(line.lower()[:60], _COMMANDS, n=1, cutoff=0.75):
            raise mk.InvalidInput(f"{line!r:.60}: no such command; did you mean {meant[0]!r}?")
        return line
    if len(number) > 9 or not 1 <= int(number) <= len(legal):
        raise mk.InvalidInput(f"{line!r:.60}: the moves are numbered 1 to {len(legal)}")
    return state.action_to_string(legal[int(number) - 1])


@contextlib.contextmanager
def _reported() -> Iterator[None]:
    """A mistake, or a file that cannot be written, is told and does not end the game."""
    try:
        yield
    except (mk.Error, OSError) as error:
        sys.stdout.flush()
        print(printable(str(error)), file=sys.stderr)
