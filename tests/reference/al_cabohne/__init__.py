"""A plain model of Al Cabohne, written from the rules and not from the engine."""

from . import deck, harvest, scoring, turn, views
from .components import Position, options_under
from .views import check_conserved

__all__ = ["CHANCE", "TERMINAL", "Model", "check_conserved"]

CHANCE = -1
TERMINAL = -4


class Model:
    """One game, from before the set-up. Actions are the engine's texts."""

    def __init__(self, **options):
        self.position = Position(options_under(**options))

    @classmethod
    def from_view(cls, whole, **options):
        """A game that goes on from the position of which `whole` is the `view(None)`."""
        model = cls(**options)
        model.position = views.read(whole, model.position.options)
        return model

    def current_player(self):
        if self.position.phase == "over":
            return TERMINAL
        return CHANCE if self.position.phase in deck.DRAWING_PHASES else self.position.active

    def legal_actions(self):
        if self.current_player() < 0:
            return list(self.chance_outcomes())
        return harvest.free_actions(self.position) + turn.step_actions(self.position)

    def chance_outcomes(self):
        if self.current_player() != CHANCE:
            return {}
        if order := self.position.deck_order:
            return {f"draw {order[0]}": 1}
        return {f"draw {bean}": cards for bean, cards in self.position.deck.items()}

    def apply(self, text):
        """Play an action, which is taken to be legal."""
        turn.apply(self.position, text)

    def view(self, player):
        return views.view(self.position, player)

    def scores(self):
        return [row["total"] for row in self.score_breakdown()]

    def score_breakdown(self):
        return [scoring.breakdown(player) for player in self.position.players]

    def mafia_score(self):
        return scoring.mafia_score(self.position)

    def returns(self):
        if self.current_player() != TERMINAL:
            return [0.0] * len(self.position.players)
        return scoring.shares(self.position)
