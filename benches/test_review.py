"""A default review of a game takes under a minute.

The whole of one takes 40 seconds, so the gate gives the longest game a tenth of the time for each
turn, and adds the other nine tenths. What a review spends outside its budget counts in full.
`python benches/test_review.py` times default reviews themselves.
"""

import time

import meeplekit as mk
from meeplekit._playing.review import GAME_SECONDS

LIMIT_SECONDS = 60
SHARE = 0.1


def longest_record(name):
    game = mk.load_game(name)
    game = mk.load_game(name, players=max(game.player_counts))
    return mk.arena(game, ["greedy"] * game.num_players(), 1, 0, progress=False).record(0)


def test_review(benchmark):
    record = longest_record("grand_carnival")
    seconds = SHARE * GAME_SECONDS / len(record.turns())
    benchmark.group = "a review at a tenth of the default budget"
    start = time.perf_counter()
    benchmark.pedantic(lambda: mk.review(record, seconds).to_html(), rounds=1)
    whole = time.perf_counter() - start + (1 - SHARE) * GAME_SECONDS
    assert whole < LIMIT_SECONDS, f"a default review would take {whole:.0f} s"


if __name__ == "__main__":
    for name in mk.GAMES:
        record, start = longest_record(name), time.perf_counter()
        page = (review := mk.review(record)).to_html()
        seconds = time.perf_counter() - start
        print(
            f"{name}: {len(review.turns)} turns in {seconds:.1f} s, a page of {len(page):,} bytes"
        )
