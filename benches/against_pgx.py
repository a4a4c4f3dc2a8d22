"""`VectorEnv` beside Pgx on one core, and each batch path's share of a plain fill.

CI leaves this out, as JAX is large: `pip install pgx`, then `python benches/against_pgx.py`.
"""

import os
from statistics import median

import meeplekit as mk
from meeplekit._support.terminal import table
from meeplekit.bench.case import Case, race
from test_learning import GAMES, all_through, steps

PEERS = ("tic_tac_toe", "connect_four", "othello")
SECONDS = 4.0


def pgx_steps(name):
    """Random steps with restarts, each one compiled call that gives observations and masks."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make(name)

    @jax.jit
    def step(state, key):
        key, choosing, restarting = jax.random.split(key, 3)
        mask = state.legal_action_mask
        rank = jax.random.uniform(choosing, (GAMES, 1)) * mask.sum(axis=1, keepdims=True)
        actions = (mask.cumsum(axis=1) <= rank).sum(axis=1)
        keys = jax.random.split(restarting, GAMES)
        return jax.vmap(auto_reset(env.step, env.init))(state, actions, keys), key

    key = jax.random.PRNGKey(0)
    state = jax.vmap(env.init)(jax.random.split(key, GAMES))

    def call():
        nonlocal state, key
        for _ in range(10):
            state, key = step(state, key)
        jax.block_until_ready(state)

    for _ in range(10):  # compiles, and spreads the slots over whole games
        call()
    return Case(f"Pgx {name}", "steps", 10 * GAMES, call)


def fill(name, games=GAMES):
    """The limit of `steps`: writing its observations and masks with no game behind them."""
    batch = mk.VectorEnv(mk.load_game(name), games, seed=0).reset()
    arrays = batch.observations.view("int8"), batch.masks
    return Case("a plain fill", "steps", games, lambda: [array.fill(1) for array in arrays])


def observations(name):
    """`States.observations` into the same array, and a plain fill of that array."""
    batch = all_through(name)[:GAMES]
    out = batch.observations()
    ours = Case("observations", "rows", GAMES, lambda: batch.observations(out=out))
    return ours, Case("a plain fill", "rows", GAMES, lambda: out.view("int8").fill(1))


def ratio(rates, others):
    return median(rate / other for rate, other in zip(rates, others, strict=True))


def main():
    if hasattr(os, "sched_setaffinity"):  # before JAX starts its threads
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    cases = {name: steps(name) for name in mk.GAMES} | {name: pgx_steps(name) for name in PEERS}
    rates = dict(zip(cases, race(list(cases.values()), SECONDS), strict=True))
    rows = [[f"{GAMES:,} games", "steps a second", f"/ Pgx {PEERS[0]}"]]
    for name, own in rates.items():
        rows.append([name, f"{median(own):,.0f}", f"{ratio(own, rates[PEERS[0]]):.2f}x"])
    print(table(rows, "<>>"), end="\n\n")

    rows = [["share of a plain fill", f"{GAMES:,} games", f"{10 * GAMES:,} games", "observations"]]
    for name in mk.GAMES:
        pairs = [(steps(name, n, reuse=True), fill(name, n)) for n in (GAMES, 10 * GAMES)]
        shares = [ratio(*race(pair, SECONDS / 8)) for pair in (*pairs, observations(name))]
        rows.append([name, *(f"{share:.0%}" for share in shares)])
    print(table(rows, "<>>>"))


if __name__ == "__main__":
    main()
