"""An Elo ladder of the built-in bots with their time a turn, as the table of docs/benchmarks.md.

Each bot plays only its neighbours, as a lopsided match tells little. A rating is the sum of the
steps from `greedy`, and its 95% interval is that of a sum of independent matches.

Usage: python benches/ladder.py [GAME ...] [--games 200] [--workers 2] [--seed 0]
"""

import argparse
import math
import sys
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import meeplekit as mk

#: The weakest first.
BOTS = ("random", "beginner", "easy", "medium", "greedy", "hard", "expert", "mcts")
ANCHOR = "greedy"
SWEPT = "† One bot finished ahead in every game of a match on the way, so the gap may be far wider."
# Counting a game's turns takes a replay, and they vary little.
REPLAYS = 20


class Step(NamedTuple):
    """What a match between two neighbours found."""

    #: The upper bot's lead, and half the width of its interval.
    elo: float
    reach: float
    swept: bool
    #: By bot: its thinking time for a whole turn.
    seconds: dict[str, float]


class Rung(NamedTuple):
    elo: float
    reach: float
    swept: bool
    seconds: float


def play(game: mk.Game, lower: str, upper: str, games: int, seed: int, workers: int) -> Step:
    match = mk.tournament(game, [lower, upper], games, seed, workers=workers)
    print(match, end="\n\n", file=sys.stderr, flush=True)
    elo, (low, high) = match.lead(upper, lower)
    records = [match.record(row) for row in range(min(match.games, REPLAYS))]
    movers = [
        record.names[turn.player] for record in records for turn in record.turns() if turn.number
    ]
    seconds = {
        name: float(match.seconds[match.bots == bot].mean()) * len(records) / movers.count(name)
        for bot, name in enumerate(match.names)
    }
    return Step(elo, (high - low) / 2, match.cross_table[0, 1] in (0, 1), seconds)


def rungs(steps: Sequence[Step]) -> dict[str, Rung]:
    """Each bot's rating, from the steps between `BOTS` in order."""
    anchor, found = BOTS.index(ANCHOR), {}
    for place, bot in enumerate(BOTS):
        way = steps[min(place, anchor) : max(place, anchor)]
        times = [step.seconds[bot] for step in steps if bot in step.seconds]
        found[bot] = Rung(
            sum(step.elo for step in way) * (1 if place > anchor else -1),
            math.hypot(*(step.reach for step in way)),
            any(step.swept for step in way),
            sum(times) / len(times),
        )
    return found


def table(ladders: Mapping[str, Mapping[str, Rung]]) -> str:
    """Markdown, from each game's rungs by its title."""
    rows = [["Bot", *(cell for title in ladders for cell in (f"{title}: Elo", "ms a turn"))]]
    for bot in reversed(BOTS):
        rows.append([f"`{bot}`"])
        for elo, reach, swept, seconds in (ladder[bot] for ladder in ladders.values()):
            rating = "0" if bot == ANCHOR else f"{elo:+.0f} ± {reach:.0f}{'†' * swept}"
            rows[-1] += [rating, f"{float(f'{seconds * 1000:.2g}'):g}"]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    lines.insert(1, "|---|" + "--:|--:|" * len(ladders))
    swept = any(rung.swept for ladder in ladders.values() for rung in ladder.values())
    return "\n".join([*lines, *(["", SWEPT] if swept else [])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=mk.GAMES)
    parser.add_argument("--games", type=int, default=200, help="for each pair of neighbours")
    parser.add_argument("--workers", type=int, default=1, help="no more than the idle cores")
    parser.add_argument("--seed", type=int, default=0)
    options, ladders = parser.parse_args(), {}
    for game in [mk.load_game(name, players=2) for name in options.names]:
        # Each match has deals of its own, so that their errors are independent.
        steps = [
            play(game, lower, upper, options.games, seed, options.workers)
            for seed, (lower, upper) in enumerate(pairwise(BOTS), options.seed * len(BOTS))
        ]
        ladders[game.title] = rungs(steps)
    print(table(ladders))


if __name__ == "__main__":
    main()
