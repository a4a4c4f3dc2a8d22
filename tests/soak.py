"""Many games against each reference model, counting the rules that fired: `make soak`."""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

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


if __name__ == "__main__":
    games = int(sys.argv[1])
    for compare in (five_tribes_game, grand_carnival_game, al_cabohne_game):
        with ProcessPoolExecutor() as pool:
            fired = sum(pool.map(compare, range(games), chunksize=10), Counter())
        print(f"{compare.__name__.removesuffix('_game')}: {games} games agree. Rarest rules first:")
        for rule, count in reversed(fired.most_common()):
            print(f"{count:>10}  {rule}", flush=True)
