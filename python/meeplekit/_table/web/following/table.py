"""The screen of a followed game, on which one person enters all that they see."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import meeplekit as mk
from meeplekit import grand_carnival
from meeplekit._table.session import Entry, Session, unknowns
from meeplekit._table.session.correction import deal_length
from meeplekit._table.session.courses import Followed
from meeplekit._table.web import display
from meeplekit._table.web.controls import Choice, Spots
from meeplekit._table.web.following import choices
from meeplekit._table.web.following.set_up import SetUpScreen
from meeplekit._table.web.games import controls_for
from meeplekit._table.web.screen import Json, Screen, command, query
from meeplekit._table.web.table import Table


class FollowedTable(Table):
    script = "following"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        assert isinstance(session.course, Followed)
        self.course = session.course
        # The djinns of a rival's Sibittis that have been named so far.
        self._named: list[str] = []

    def page(self) -> Json:
        page, state = super().page(), self.session.state
        mine = state.current_player() == self.session.viewer
        page = page | {
            "undo": page["undo"] or bool(self._named) or self.course.can_restore(),
            "advise": mine and not (self._drafts or self.course.correction),
            "caveat": _caveat(state.game),
            "correction": self._correction(),
        }
        if state.is_terminal():
            return page | self._open_result()
        if mine:
            return page
        name = "" if state.is_chance_node() else f"{self.session.labels[state.current_player()]}: "
        return page | {"status": "following", "prompt": name + page["prompt"]}

    @command
    def choose(self, choice: int) -> None:
        self._check_turn()
        offered = self._show()[1]
        if not 0 <= choice < len(offered):
            raise mk.InvalidInput(f"the choices are numbered 0 to {len(offered) - 1}")
        if line := offered[choice].line:
            self.play(line)
        elif choices.is_keeping(self.course.options()):
            self._named = offered[choice].draft
        else:
            self._drafts.append(offered[choice].draft)

    @command
    def play(self, line: str) -> None:
        """Enter moves and draws, all or none."""
        self._check_turn()
        if not line.strip(" ;,"):
            raise mk.InvalidInput("type a move or a draw")
        self.session.play_line(line)
        self._forget_drafts()
        if self.course.catch_up():
            self.session.revised()

    @command
    def undo(self) -> None:
        """Take back the last click, or else a whole correction."""
        if self._named:
            self._named = self._named[:-1]
        elif not self._drafts and self.course.can_restore():
            self.cancel()
        else:
            super().undo()

    @command
    def correct(self, turn: int) -> None:
        """Go back to a turn of the log, to enter it again."""
        log = self.session.log()
        place = log.index(self._entry(turn))
        self.course.correct(sum(len(entry.steps) for entry in log[:place]))
        self._revised()

    @command
    def cancel(self) -> None:
        """Have the game as it was before the correction."""
        self.course.restore()
        self._revised()

    @command
    def drop(self) -> None:
        """Give up the turns that wait."""
        self.course.drop_waiting()
        self._revised()

    @command
    def set_up(self) -> Screen:
        follower = self.course.follower.clone()
        follower.undo(len(follower.seen) - deal_length(follower))
        return SetUpScreen(follower.state, follower.player, self._start_from, self)

    @query
    def recall(self, turn: int) -> Json:
        """The picture of a turn, as far as one guess at the hidden cards allowed it."""
        steps = self._entry(turn).steps
        state, actions = steps[0].before, []
        for before, action in steps:
            if before != state:
                break
            state = state.child(action)
            actions.append(action)
        return display.turn_picture(self.session, self._controls, steps[0].before, actions)

    def _offer(self, draft: Any, spots: Spots) -> tuple[str, list[Choice]]:
        follower, state = self.course.follower, self.session.state
        if state.is_chance_node():
            return choices.draws(follower)
        if choices.is_keeping(options := follower.options()):
            return choices.keepings(options, self._named)
        moves = choices.moves(follower, self._controls, draft, spots, self.session.labels)
        return self._controls.prompt(state, draft), moves

    def _start_from(self, start: mk.Follower) -> Screen:
        self.course.set_up_again(start)
        self._revised()
        return self

    def _entry(self, turn: int) -> Entry:
        for entry in self.session.log():
            if entry.number == turn and entry.seat != mk.CHANCE:
                return entry
        raise mk.InvalidInput(f"the log has no turn {turn}")

    def _correction(self) -> Json | None:
        if (correction := self.course.correction) is None:
            return None
        log = self.session.log(correction.length)
        number = (
            log[0].number if log else max((one.number for one in self.session.log()), default=0) + 1
        )
        return {
            "turn": number,
            "was": "; ".join(correction.turns[0]),
            "begun": bool(log),
            "cause": correction.cause,
            "later": len(correction.turns) - 1,
        }

    def _open_result(self) -> Json:
        """What stands for the result, if that would rest on a guess."""
        state, names = self.session.state, self.session.labels
        if hiding := unknowns.hiding_seats(state, self.course.follower.player):
            rivals = " and ".join(names[seat] for seat in hiding)
            points: list[Json] = [*state.score_breakdown()]
            for seat in hiding:
                points[seat] |= {"goods": "?", "total": "?"}
            cause = f"you never saw the cards of {rivals}"
        elif lines := unknowns.open_pad(state):
            points = [
                {key: "?" if value is None else value for key, value in line["points"].items()}
                for line in lines
            ]
            cause = "the points marked ? need your box's values, which the set-up takes"
        else:
            return {}
        prompt = f"Game over. No winner yet: {cause}."
        return {"prompt": prompt, "scores": [], "result": {"points": points, "house": None}}

    def _forget_drafts(self) -> None:
        self._drafts.clear()
        self._named = []

    def _revised(self) -> None:
        self._forget_drafts()
        self._controls = controls_for(self.course.follower.game)  # a set-up can change the box
        self.session.revised()


def new_table(game: mk.Game, seat: int = 0, save: Path | None = None) -> Screen:
    """The form that leads to a new followed game, which is saved in `save` if that is given."""

    def follow(follower: mk.Follower) -> Screen:
        session = Session.followed(follower)
        session.saver.stays_in_folder = True
        if save is not None:
            try:
                session.saver.save_as(save)
            except (mk.Error, OSError) as error:  # which must not cost the whole set-up
                session.notices.append(f"cannot save: {error}")
        session.revised()
        return FollowedTable(session)

    return SetUpScreen(game.new_initial_state(chance="explicit"), seat, follow)


def _caveat(game: mk.Game) -> str | None:
    if isinstance(game, grand_carnival.Game) and game.stand_ins:
        return "The points and the advice rest on stand-ins. The set-up takes your box's values."
    return None
