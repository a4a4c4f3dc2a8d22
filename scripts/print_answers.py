"""Print what the shipped networks and the search make of some games, to compare two machines."""

import meeplekit as mk

for name in mk.GAMES:
    for players in mk.load_game(name).player_counts:
        state = mk.load_game(name, players=players).new_initial_state(seed=players)
        bot = mk.make_bot("greedy", seed=0)
        for step in range(60):
            print(name, players, step, state.evaluate(), state.win_chances())
            if step % 20 == 0:
                print(mk.search(state, simulations=50).values.tolist())
            state.apply_action(bot.step(state))
