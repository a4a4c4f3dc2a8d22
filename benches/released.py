"""Plays a bot of the released meeplekit for `strength.py`, in that version's own environment.

Both sides deal from one seed and play the same action ids. Each line in or out is JSON.
"""

import json
import sys
import time

import meeplekit as mk


def main():
    for line in sys.stdin:
        request = json.loads(line)
        if "deal" in request:
            game = mk.load_game(request["game"], players=request["players"])
            state = game.new_initial_state(request["deal"])
            bots = {
                seat: mk.make_bot(spec, seed=request["deal"] + seat)
                for seat, spec in enumerate(request["bots"])
                if spec
            }
            continue
        for action in request["played"]:
            state.apply_action(action)
        began = time.process_time()
        action = bots[state.current_player()].step(state)
        answer = [action, time.process_time() - began, state.scores()]
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
