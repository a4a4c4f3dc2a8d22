"""Many games against each reference model, counting the rules that fired: `make soak`."""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import meeplekit as mk
from al_cabohne import drivers as al_cabohne
from five_tribes import drivers as five_tribes
from grand_carnival import comparison as grand_carnival


def five_tribes_game(seed):
    rng = random.Random(seed)
    driver, options = rng.choice([*five_tribes.DRIVERS]), rng.choice(five_tribes.EVERY_OPTION)
    return five_tribes.compare(driver, options, seed)


def grand_carnival_game(seed):
    return grand_carnival.soak([seed])


def al_cabohne_game(seed):
    rng = random.Random(seed)
    driver, options = rng.choice([*al_cabohne.DRIVERS.values()]), rng.choice(al_cabohne.OPTIONS)
    return al_cabohne.compare(options, driver, seed, short=rng.random() < 0.3)


def soak(compare, games):
    name, fired = compare.__name__.removesuffix("_game"), Counter()
    with ProcessPoolExecutor() as pool:
        for done, rules in enumerate(pool.map(compare, range(games), chunksize=10), 1):
            fired.update(rules)
            if done % 500 == 0:
                print(f"{name}: {done} games so far", file=sys.stderr, flush=True)
    print(f"{name}: {games} games agree. Rarest rules first:")
    for rule, count in reversed(fired.most_common()):
        print(f"{count:>10}  {rule}", flush=True)


if __name__ == "__main__":
    for name in mk.GAMES:
        soak(globals()[f"{name}_game"], int(sys.argv[1]))
