"""Plays a bot of the released meeplekit for `strength.py`, in that version's own environment.

Each line in or out is JSON. A saved state opens in both versions, and has the same action ids.
"""

import json
import sys
import time

import meeplekit as mk


def main():
    bots = {}
    for line in sys.stdin:
        request = json.loads(line)
        if "spec" in request:
            bots[request["bot"]] = mk.make_bot(request["spec"], request["seed"])
            continue
        bot, state = bots[request["bot"]], mk.State.from_json(request["state"])
        began = time.process_time()
        action = bot.step(state)
        print(json.dumps([action, time.process_time() - began]), flush=True)


if __name__ == "__main__":
    main()
