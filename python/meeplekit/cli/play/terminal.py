"""The conversation with the people at the terminal."""

from __future__ import annotations

import contextlib
import difflib
from collections.abc import Iterator
from pathlib import Path

import meeplekit as mk
from meeplekit import five_tribes, grand_carnival
from meeplekit._support.terminal import printable, table
from meeplekit._table.session import Session, unknowns
from meeplekit._table.session.notation import SOWING_HELP
from meeplekit.cli import analyse, output, score
from meeplekit.cli.play import console
from meeplekit.cli.play.menu import Menu
from meeplekit.cli.play.screens import screen

_COMMANDS = {
    "hint": "the best turns that a short search finds",
    "undo": "take back your last line, and what followed",
    "moves": "show the position and the moves again",
    "board": "show the whole table, however tall",
    "explain": "what the djinns or Tricks on the table do",
    "log": "all the turns so far",
    "save": "save now; save FILE names the file",
    "quit": "save and stop, as Ctrl-C and Ctrl-D do",
    "help": "this list",
}
_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "u": "undo"}


class Terminal:
    """Shows each person their own view, and asks for their moves."""

    def __init__(self, session: Session, colour: bool) -> None:
        self._session, self._colour = session, colour
        self._console = console.Console(lambda: [*session.course.options(), *_COMMANDS])
        # How many steps have been told, and had been when each person last saw the board.
        self._told = len(session.course.steps)
        self._seen = dict.fromkeys(range(len(session.names)), self._told)
        # The lines told since the last prompt, which the screen should not push out of sight.
        self._news = 0

    def run(self) -> None:
        """Play until the game is over, or the input ends."""
        session = self._session
        if session.viewer is not None:
            asked = "each move and draw that you see" if session.following else "a move"
            self._say(f"Type {asked} or its letter, or help.")
        game = session.state.game
        if session.following and isinstance(game, grand_carnival.Game) and game.stand_ins:
            self._say(
                f"The points and the advice rest on stand-ins for {', '.join(game.stand_ins)}. "
                "--option components=FILE gives your box's values."
            )
        if session.following and (lacking := unknowns.lacking_tricks(game)):
            self._say(f"{lacking} --option tricks=NAME,NAME plays with those alone.")
        with contextlib.suppress(EOFError):
            while not session.state.is_terminal():
                if session.bot_to_move():
                    session.play_bot(session.think(session.state))
                else:
                    self._hand_over()
                    self._show(advise=session.following)
                    self._ask()
                self._tell(self._told)
            self._show_result()

    def _say(self, text: str) -> None:
        for line in console.wrapped(text):
            print(line, flush=True)
            self._news += 1

    def _tell(self, since: int) -> None:
        """The log from that step on, and any news of the file."""
        session = self._session
        names = [
            label if label == f"Player {seat}" else f"{label} ({seat})"
            for seat, label in enumerate(session.labels)
        ]
        for entry in session.log(since):
            self._say(session.describe(entry, names))
        self._told = len(session.course.steps)
        while session.notices:
            console.warn(session.notices.pop(0))

    def _hand_over(self) -> None:
        session = self._session
        if (seat := session.awaited()) is not None:
            if self._console.live:
                self._console.wipe()
                self._console.read(f"Hand over to {self._name(seat)}, and press Enter. ")
            session.hand_over()
            if self._console.live:
                self._tell(self._seen[seat])
        self._seen[self._viewer] = self._told

    @property
    def _viewer(self) -> int:
        assert self._session.viewer is not None, "only a person is shown a view"
        return self._session.viewer

    def _name(self, seat: int) -> str:
        return "draw" if seat == mk.CHANCE else output.seat_name(self._session.names, seat)

    def _menu(self) -> Menu:
        return Menu(self._session.course.options(), self._session.state)

    def _show(self, advise: bool = False) -> None:
        state, menu = self._session.state, self._menu()
        columns, rows = console.size()
        below = menu.lines(columns - 1)
        if advise and state.current_player() == self._viewer and len(menu.moves) > 1:
            best = self._session.hint(state)[0]
            advice = f"Advice, {best.win_chance:.0%} to win: {best.text}"
            below = [*console.wrapped(advice), *below]
        height = rows - len(below) - 1  # the prompt takes a line
        lines = screen(state, self._viewer, menu, self._colour, height, height - self._news)
        print("\n".join([*[""] * (len(lines) + self._news < height), *lines, *below]))
        self._news = 0

    def _show_result(self) -> None:
        session, state = self._session, self._session.state
        # A follower only guesses the cards that it never saw.
        viewer = session.viewer if session.following else None
        print(f"\n{state.to_text(viewer, colour=self._colour)}")
        unsettled = self._unsettled_result() if session.following else None
        print(f"\n{unsettled or output.standings(state, session.names)}")

    def _unsettled_result(self) -> str | None:
        """What stands for the standings of a followed game, if those would rest on a guess."""
        state = self._session.state
        if hiding := unknowns.hiding_seats(state, self._viewer):
            return (
                f"No winner yet: you never saw the cards of "
                f"{' and '.join(map(self._name, hiding))}.\n"
                "Once they are shown, meeplekit score adds up a pad."
            )
        if lines := unknowns.open_pad(state):
            named = [line | {"name": self._name(seat)} for seat, line in enumerate(lines)]
            advice = (
                "Copy them from the player board into a file, and go on with\n"
                "--option components=FILE:\n\n[scoring]"
            )
            return score.open_sheet(named, advice)
        return None

    def _ask(self) -> None:
        """Take lines until one changes the game."""
        session = self._session
        length, prompt = (
            len(session.course.steps),
            f"{self._name(session.state.current_player())}> ",
        )
        while len(session.course.steps) == length:
            line = self._console.read(prompt)
            with _reported():
                self._obey(line)

    def _obey(self, line: str) -> None:
        session = self._session
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        is_draw = f"draw {word}" in session.course.options()  # "?" is then no call for help
        match word if is_draw else _ALIASES.get(word.lower(), word.lower()), rest:
            case "save", _:
                self._save(rest.strip("\"'"))
            case "quit", "":
                raise EOFError
            case "help", _:
                print(self._help())
            case "moves", "":
                self._show()
            case "board", "":
                print(session.state.to_text(self._viewer, colour=self._colour))
                print("\n".join(self._menu().lines(console.size().columns - 1)))
            case "explain", "":
                self._explain()
            case "log", "":
                self._tell(0)
            case "hint", "":
                print("\n".join(analyse.explain(session.hint(session.state))))
            case "undo", "":
                session.undo()
                self._told = len(session.course.steps)
                self._seen = {seat: min(at, self._told) for seat, at in self._seen.items()}
                self._say("Taken back.")
            case _:
                if meant := difflib.get_close_matches(line.lower()[:60], _COMMANDS, 1, 0.75):
                    raise mk.InvalidInput(
                        f"{line!r:.60}: no such command; did you mean {meant[0]!r}?"
                    )
                session.play_line(self._menu().read(line, self._console.live))
                return
        self._news = min(self._news, 1)

    def _save(self, name: str) -> None:
        saver = self._session.saver
        if name:
            saver.save_as(Path.home() / name[2:] if name.startswith("~/") else Path(name))
        self._session.save()
        self._tell(self._told)
        print(printable(f"Saved in {saver.path}."))

    def _explain(self) -> None:
        state = self._session.state
        shown, texts = state.to_text(self._viewer), state.game.card_texts
        lines = [f"{name}: {text}" for name, text in texts.items() if name in shown]
        for line in lines or ["No card on the table has a text."]:
            self._say(line)

    def _help(self) -> str:
        rows = [
            ["b", "the move with that letter; Enter alone, if there is one"],
            ["MOVE; MOVE", "moves as the list spells them; Tab completes"],
        ]
        if isinstance(self._session.state, five_tribes.State):
            rows.append([SOWING_HELP, "lift tile 14, and drop w on 15, y on 9 and g on 8"])
        if self._session.following:
            rows.append(["draw ?", "a card that somebody drew, and you did not see"])
            if isinstance(self._session.state, five_tribes.State):
                rows.append(["wgb", "meeples from the bag, by their letters"])
            rows.append(["--option", "quit, and go on with this, if the table's rules differ"])
        return table([*rows, *_COMMANDS.items()], "<<")


@contextlib.contextmanager
def _reported() -> Iterator[None]:
    """A mistake, or a file that cannot be written, is told and does not end the game."""
    try:
        yield
    except (mk.Error, OSError) as error:
        console.warn(str(error))
