"""The engine's results as tables, for a terminal and for a notebook."""

from __future__ import annotations

import html
from collections.abc import Sequence
from functools import singledispatch
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from meeplekit._native import Batch, Children, Playouts, SearchBatch, SearchResult, Turns
from meeplekit._records.record.turns import SEPARATOR, text_of
from meeplekit._support.terminal import printable, table

#: The most rows that are shown.
ROWS = 10
_BATCH_FIELDS = ("observations", "masks", "players", "rewards", "done", "scores")


class Table(NamedTuple):
    """A title, and the first of `total` rows."""

    title: str
    #: Each heading, with "<" or ">" for the side that its column keeps to.
    columns: dict[str, str]
    rows: Sequence[Sequence[object]]
    total: int

    def text(self) -> str:
        rows = [[printable(str(cell)) for cell in row] for row in (self.columns, *self.rows)]
        body = [table(rows, "".join(self.columns.values()))] if self.rows else []
        return "\n".join([printable(self.title), *body, *self._rest()])

    def html(self) -> str:
        rows = [self._html_row("th", [*self.columns])] if self.rows else []
        rows += [self._html_row("td", row) for row in self.rows]
        rest = "".join(f"<p>{line}</p>" for line in self._rest())
        return f"<p>{html.escape(self.title)}</p><table>{''.join(rows)}</table>{rest}"

    def _html_row(self, tag: str, row: Sequence[object]) -> str:
        sides = ("left" if side == "<" else "right" for side in self.columns.values())
        cells = (
            f'<{tag} style="text-align: {side}">{html.escape(str(cell))}</{tag}>'
            for cell, side in zip(row, sides, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    def _rest(self) -> list[str]:
        hidden = self.total - len(self.rows)
        return [f"... and {hidden:,} more"] if hidden else []


@singledispatch
def table_of(result: object) -> Table:
    """What a result shows of itself."""
    raise TypeError(f"a {type(result).__name__} has no table")


@table_of.register
def _search(result: SearchResult) -> Table:
    actions, policy, values, visits = result.actions, result.policy, result.values, result.visits
    best = np.lexsort((-policy, actions != result.action))[:ROWS]
    # An action has one text at every decision of its game.
    text = result._game.new_initial_state(0).action_to_string if result._game else str
    rows = [
        (actions[at], f"{policy[at]:.1%}", f"{values[at]:.3f}", visits[at], text(actions[at]))
        for at in best
    ]
    title = (
        f"SearchResult after {_count(result.simulations, 'simulation')}{', proven' * result.proven}"
        f": {SEPARATOR.join(map(text, result.line))}"
    )
    headings = _right("action", "policy", "value", "visits") | {"text": "<"}
    return Table(title, headings, rows, len(actions))


@table_of.register
def _turns(turns: Turns) -> Table:
    # Only its pickle gives the states that the turns start from.
    roots: Any = turns.__reduce__()[1][0]
    parents, values = turns.parents, turns.values
    rows = [
        (at, parents[at], f"{values[at]:+.2f}", text_of(roots[parents[at]], actions))
        for at, (actions, _) in enumerate(turns[:ROWS])
    ]
    title = f"Turns: {len(turns):,} from {_count(len(roots), 'state')} of {roots.game.name}"
    return Table(title, _right("", "parent", "value") | {"turn": "<"}, rows, len(turns))


@table_of.register
def _children(children: Children) -> Table:
    columns = (children.parents, children.actions, children.probabilities)
    rows = [
        (at, parent, action, f"{probability:.3g}", state.phase())
        for at, (parent, action, probability, state) in enumerate(
            zip(*columns, children.states[:ROWS], strict=False)
        )
    ]
    title = f"Children: {_count(len(children), 'state')} of {children.states.game.name}"
    headings = _right("", "parent", "action", "probability") | {"next phase": "<"}
    return Table(title, headings, rows, len(children))


@table_of.register
def _search_batch(found: SearchBatch) -> Table:
    rows = [
        (root, "none", "", "", "")
        if action < 0
        else (root, action, f"{policy[action]:.1%}", f"{values[action]:.3f}", visits[action])
        for root, (action, policy, values, visits) in enumerate(
            zip(found.actions[:ROWS], found.policy, found.action_values, found.visits, strict=False)
        )
    ]
    title = f"SearchBatch: the action to play at each of {_count(len(found.actions), 'root')}"
    headings = _right("root", "action", "policy", "value", "visits")
    return Table(title, headings, rows, len(found.actions))


@table_of.register
def _playouts(played: Playouts) -> Table:
    *states, games, players = played.scores.shape
    starts = f" from each of {_count(states[0], 'state')}" if states else ""
    title = f"Playouts: {_count(games, 'game')}{starts}, {_count(played.decisions, 'decision')}"
    if not played.scores.size:
        return Table(title, {}, [], 0)
    if states:
        scores, wins = played.scores[:ROWS].mean(axis=1), played.returns[:ROWS].mean(axis=1)
        rows = [
            (at, _by_seat(wins[at], "6.1%"), _by_seat(scores[at], "5.1f"))
            for at in range(len(wins))
        ]
        return Table(title, _right("state", "wins by seat", "mean scores"), rows, states[0])
    seats = [
        (seat, f"{shares.mean():.1%}", f"{points.mean():.1f}", points.min(), points.max())
        for seat, (shares, points) in enumerate(zip(played.returns.T, played.scores.T, strict=True))
    ]
    return Table(title, _right("seat", "wins", "mean score", "lowest", "highest"), seats, players)


@table_of.register
def _batch(batch: Batch) -> Table:
    arrays = {name: np.asarray(getattr(batch, name)) for name in _BATCH_FIELDS}
    rows = [(name, array.dtype, array.shape) for name, array in arrays.items()]
    done = arrays["done"]
    title = f"Batch: {_count(done.size, 'game')}, of which {np.count_nonzero(done):,} just ended"
    return Table(title, dict.fromkeys(("array", "type", "shape"), "<"), rows, len(rows))


def _right(*headings: str) -> dict[str, str]:
    return dict.fromkeys(headings, ">")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _by_seat(values: NDArray[Any], form: str) -> str:
    return " ".join(format(value, form) for value in values)
