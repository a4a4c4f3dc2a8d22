"""The games as PettingZoo AEC environments."""

from __future__ import annotations

import random
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from meeplekit._loading import load_game
from meeplekit._migrations import pickles
from meeplekit._native import Error, IllegalAction, InvalidInput, State
from meeplekit._support.seeds import checked_seed
from meeplekit.adapters._extras import needs

with needs("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

from meeplekit.adapters import _farama
from meeplekit.adapters._farama import RenderMode, Reward

__all__ = ["Env", "env"]


class Env(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """One game between the agents "player_0", "player_1", ..., which are its seats.

    An observation is a dict of "observation" and "action_mask". Every agent is paid its `reward`
    when the game ends. An illegal action raises `IllegalAction`, and changes nothing.
    The "observation" is float32 with typical values from 0 to 1; with `scaled=False`, int16 counts.
    """

    def __init__(
        self,
        name: str,
        *,
        reward: Reward = "win",
        render_mode: RenderMode | None = None,
        scaled: bool = True,
        **options: object,
    ) -> None:
        super().__init__()
        _farama.check_settings(reward, render_mode)
        #: The game, with its options.
        self.game = load_game(name, **options)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"meeplekit_{self.game.name}_v{self.game.rules_version}",
            "render_modes": list(_farama.RENDER_MODES),
            "is_parallelizable": False,
        }
        players, actions = self.game.num_players(), self.game.num_distinct_actions()
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        # One object for each agent, as a space holds the generator that samples it.
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_farama.observation_box(self.game, scaled),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = _farama.observation_box(self.game, scaled, players)
        self._scale = self.game.observation_scale() if scaled else None
        self._reward = reward
        self._deals: random.Random | None = None
        self._state: State | None = None

    @property
    def game_state(self) -> State:
        """A copy of the game in progress, secrets included."""
        return self._playing().clone()

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of `observe(agent)`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """All the game's action ids."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals `new_initial_state(seed)`, or else the next game of the last seed's series.

        The first game with no seed is a random one. `options` cannot change the rules.
        """
        _farama.refuse_settings(self.game, options)
        if seed is None and self._deals is not None:
            deal = self._deals.getrandbits(64)
        else:
            deal = checked_seed(seed)
            self._deals = random.Random(deal)
        self._state = self.game.new_initial_state(seed=deal)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._state.current_player()]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        """Plays for `agent_selection`. Once it is over or truncated, each agent steps with None."""
        state = self._playing()
        if not self.agents:
            raise IllegalAction("the game is over and every agent has left; call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalAction(f"the game is over, so {agent} must step None")
            if not state.is_terminal():  # a wrapper cut it short, and no seat may stay empty
                self.truncations.update(dict.fromkeys(self.agents, True))
            self._was_dead_step(None)
            return
        if action is None:
            raise IllegalAction(f"{self.agent_selection} is to move, and cannot step None")
        state.apply_action(action)
        if state.is_terminal():
            self._finish(state)
        else:
            self.agent_selection = self.possible_agents[state.current_player()]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """What the agent knows. Its mask is all zeros unless it is to move."""
        if agent not in self.possible_agents:
            raise InvalidInput(f"the agents are {self.possible_agents}, not {agent!r:.60}")
        state, seat = self._playing(), self.possible_agents.index(agent)
        mask = state.legal_actions_mask()
        if seat != state.current_player():
            mask.fill(0)  # the mover's choices would give their hand away
        return {"observation": _farama.observe(state, seat, self._scale), "action_mask": mask}

    def state(self) -> NDArray[Any]:
        """Every seat's observation, end to end, for a centralised critic."""
        state, seats = self._playing(), range(self.max_num_agents)
        return np.concatenate([_farama.observe(state, seat, self._scale) for seat in seats])

    def render(self) -> str | None:
        """The text board as `agent_selection` sees it."""
        state = self._playing()
        viewer = self.possible_agents.index(self.agent_selection)
        return _farama.render(state, viewer, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def __repr__(self) -> str:
        return f"<{__name__}.Env {self.game.name}, players={self.game.num_players()}>"

    def __setstate__(self, saved: dict[str, Any]) -> None:
        self.__dict__.update(pickles.environment(saved))

    def _playing(self) -> State:
        if self._state is None:
            raise Error("no game has been dealt; call reset() first")
        return self._state

    def _finish(self, end: State) -> None:
        paid = _farama.final_rewards(end, self._reward)
        for agent, reward, score in zip(self.agents, paid, end.scores(), strict=True):
            self.rewards[agent], self.terminations[agent] = reward, True
            self.infos[agent] = {"score": score}
        # No earlier step pays, so there is no running total to clear when an agent acts.
        self._accumulate_rewards()


def env(name: str, **options: Any) -> Env:
    """The game of that name. `options` are those of `load_game`, and the settings of `Env`."""
    return Env(name, **options)
