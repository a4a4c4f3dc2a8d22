"""Perft counts, transcripts and action ids that every optimisation and CPU path must reproduce.

`python tests/test_pinned.py GAME` writes a game's file. Only a corrected rule may change one.
"""

import sys
import zlib

import pytest

import meeplekit as mk
from support import ROOT, run_python

PINNED = ROOT / "tests" / "pinned"
PERFT_RUNS = 200_000


def perft_line(state):
    counts = []
    while len(counts) < 12 and max(counts, default=0) < PERFT_RUNS:
        counts.append(mk.perft(state, len(counts) + 1))
    return f"perft {counts}"


def transcript(game, seed):
    """A game whose choices follow from the seed, a turn a line, with perft counts on the way."""
    state = game.new_initial_state(seed=seed)
    yield f"{game.name}, {game.num_players()} players, seed {seed}"
    yield f"deal {game.deal_outcomes(seed)}"
    yield perft_line(game.new_initial_state(chance="explicit"))
    for line in range(game.max_game_length()):
        if state.is_terminal():
            break
        if line % 20 == 0:
            yield perft_line(state)
        player, turn, texts = state.current_player(), state.turn_number(), []
        while not state.is_terminal() and state.turn_number() == turn:
            legal = state.legal_actions()
            action = legal[zlib.crc32(f"{seed} {line} {len(texts)}".encode()) % len(legal)]
            outcomes = state.outcomes_after(action)
            texts.append(state.action_to_string(action) + (f" {outcomes}" if outcomes else ""))
            state.apply_action(action)
        yield f"player {player}: {'; '.join(texts)}"
    yield f"scores {state.score_breakdown()}"


def pinned_text(name):
    lines = []
    for players in mk.load_game(name).player_counts:
        lines += [*transcript(mk.load_game(name, players=players), seed=players), ""]
    game = mk.load_game(name)
    state = game.new_initial_state(seed=0)
    for block, ids in game.action_layout().items():
        lines.append(f"{block} from {ids.start}: {'; '.join(map(state.action_to_string, ids))}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("cpu", mk.build_info()["cpu_paths"])
@pytest.mark.parametrize("name", mk.GAMES)
def test_pinned_games_replay(name, cpu):
    code = f"import test_pinned; print(test_pinned.pinned_text({name!r}), end='')"
    assert run_python(code, MEEPLEKIT_CPU=cpu) == (PINNED / f"{name}.txt").read_text()


if __name__ == "__main__":
    (PINNED / f"{sys.argv[1]}.txt").write_text(pinned_text(sys.argv[1]))
