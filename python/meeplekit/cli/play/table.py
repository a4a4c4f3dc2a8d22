"""A game between people and bots, apart from the terminal.

Every draw and every bot's turn follows from the seed and the position alone, so the same moves
meet the same future after an undo or a resume.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

import meeplekit as mk
from meeplekit._record.luck import luck_of
from meeplekit._record.turns import SEPARATOR
from meeplekit._seeds import derive
from meeplekit.cli.play import notation
from meeplekit.cli.play.seats import bot_named


class Table:
    """Plays into `record`, whose names say which seats are bots."""

    def __init__(self, record: mk.Record) -> None:
        self.record = record
        self.bots = {seat: bot for seat, n in enumerate(record.names) if (bot := bot_named(n))}
        luck = luck_of(record.state)
        self._seed = 0 if luck is None else luck.seed
        # The history's length before each line that was typed.
        self._lines: list[int] = []
        self._settle(record)

    def play_bot(self) -> None:
        """Play a bot's whole turn. If it is interrupted, none of the turn is played."""
        state = self.record.state
        seat, turn = state.current_player(), state.turn_number()
        bot, draft = self.bots[seat], mk.Record(state)
        known = len(draft.history())
        bot.restart(derive(self._seed, "bot", state.key(seat)))
        while (state.current_player(), state.turn_number()) == (seat, turn):
            world = state.resample(seat, derive(self._seed, "world", state.key(seat)))
            draft.apply_action(bot.step(world))
            self._settle(draft)
            state = draft.state
        history = self.record.history() + draft.history()[known:]
        while (played := len(self.record.history())) < len(history):
            self.record.apply_action(history[played])

    def play_line(self, line: str) -> None:
        """Play a person's moves. After a mistake, only those up to a draw stay played."""
        record, seat = self.record, self.record.state.current_player()
        first = kept = len(record.history())
        try:
            for text in notation.split_moves(line):
                if record.state.current_player() != seat:
                    raise mk.InvalidInput(f"{text!r:.60}: your turn is over before it")
                for action in notation.read_move(record.state, text):
                    before = len(record.history())
                    record.apply_action(action)
                    self._settle(record)
                    # Taking a draw back would let a wrong guess tell what comes.
                    if len(record.history()) > before + 1:
                        kept = len(record.history())
            kept = len(record.history())
        finally:
            self._rewind(kept)
            if kept > first:
                self._lines.append(first)

    def undo(self) -> None:
        """Take back the last line that a person typed, and whatever followed it."""
        mine = [index for index, seat, _ in self._decisions() if seat not in self.bots]
        if not mine:
            raise mk.InvalidInput("there is no move of yours to undo")
        self._rewind(self._lines.pop() if self._lines else mine[-1])

    def news(self, since: int) -> list[tuple[int, str]]:
        """(seat, moves) for each turn from that place in the history on, as anybody may hear it.

        Draws are left out, as some are secret and the board shows the others.
        """
        turns: dict[tuple[int, int], list[str]] = {}
        history = self.record.history()
        for index, seat, state in self._decisions():
            if index >= since:
                text = notation.public_text(state, history[index])
                turns.setdefault((seat, state.turn_number()), []).append(text)
        return [(seat, SEPARATOR.join(texts)) for (seat, _), texts in turns.items()]

    def _decisions(self) -> Iterator[tuple[int, int, mk.State]]:
        """Each decision's place in the history, its player, and for now, the state before it."""
        state = self.record.start
        for index, action in enumerate(self.record.history()):
            if not state.is_chance_node():
                yield index, state.current_player(), state
            state.apply_action(action)

    def _rewind(self, length: int) -> None:
        while len(self.record.history()) > length:
            self.record.undo()

    @staticmethod
    def _settle(record: mk.Record) -> None:
        """Make the pending draws of a record that has no seed, by the luck of the position."""
        while (state := record.state).is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            record.apply_actions(random.Random(state.key()).choices(outcomes, odds))
