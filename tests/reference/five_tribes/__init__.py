"""Five Tribes in plain Python, written from the rules and sharing nothing with the engine."""

from . import draws, phases, rounds, scoring, views
from .table import Table
from .views import check_conserved

__all__ = ["Model", "check_conserved"]

CHANCE, TERMINAL = -1, -4


class Model:
    """A game from before the deal, with every draw made by the caller."""

    def __init__(self, players=2, finish_round=True, optional_claim=False, match_own_drops=True):
        self.table = Table(players, finish_round, optional_claim, match_own_drops)
        self._run_on()

    @classmethod
    def from_view(cls, view, **options):
        """A game at a whole position, as `view(None)` gives it."""
        model = cls(**options)
        views.read(model.table, view)
        model._run_on()
        return model

    def current_player(self):
        if self._draw:
            return CHANCE
        return TERMINAL if self.table.phase == "over" else self.table.seat

    def legal_actions(self):
        return list(self._draw or self._choices)

    def chance_outcomes(self):
        return {text: count for text, (count, _) in self._draw.items()}

    def apply(self, text):
        effect = self._draw[text][1] if self._draw else self._choices[text]
        effect()
        self._run_on()

    def view(self, player):
        return views.write(self.table, player)

    def scores(self):
        return [points["total"] for points in self.score_breakdown()]

    def score_breakdown(self):
        return [scoring.breakdown(self.table, seat) for seat in range(len(self.table.players))]

    def _run_on(self):
        """Play what is automatic, up to the next draw or decision."""
        table = self.table
        self._draw, self._choices = {}, {}
        while table.phase != "over":
            draws.reshuffle(table)
            self._draw = draws.due(table)
            if self._draw:
                return
            if table.phase in ("setup", "clean-up"):
                rounds.start_round(table)
            offered = phases.choices(table)
            if phases.is_asked(table, offered):
                self._choices = offered
                return
            (effect,) = offered.values()
            effect()
