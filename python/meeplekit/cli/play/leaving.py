"""However play ends, its games are kept."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from meeplekit._support.terminal import printable
from meeplekit._table.session import Session
from meeplekit.cli.interrupts import Interrupts
from meeplekit.cli.play import console
from meeplekit.cli.play.seats import seats_to_resume


def play_and_save(play: Callable[[], None], sessions: Sequence[Session], browser: bool) -> None:
    """`play` may change which `sessions` there are."""
    with Interrupts() as interrupts:
        try:
            # An interrupt may land even here, after the end of input, and so the two blocks.
            try:
                play()
            finally:
                interrupts.hold()
        finally:
            with ExitStack() as each:  # so that one that fails does not lose the others
                for session in reversed(sessions):
                    each.callback(_leave, session, browser)


def _leave(session: Session, browser: bool) -> None:
    """Save at all costs: if need be, on standard error."""
    try:
        session.save()
    except OSError:
        print(
            f"Put this in a file to keep the game:\n\n{session.course.to_text()}", file=sys.stderr
        )
        raise
    for notice in session.notices:
        console.warn(notice)
    over = session.state.is_terminal() and not session.following
    advice, command = ("To see it again", "replay") if over else ("To go on", "play")
    words = ["meeplekit", command, str(session.saver.path)]
    if not over:
        words += [*seats_to_resume(session), *["--browser"] * browser]
    print(f"\nThe game is saved. {advice}: {printable(console.command_line(*words))}")
