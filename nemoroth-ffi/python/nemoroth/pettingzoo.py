"""Nemoroth as a PettingZoo environment. It needs `pip install 'nemoroth[pettingzoo]'`."""

from __future__ import annotations

import warnings
from copy import deepcopy
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ._calls import whole
from ._game import Game
from ._pieces import Color
from .learning import MOVE_INDICES, PLANE_SHAPE

__all__ = ["Env", "env"]

# No square has more pieces of a kind than this, nor older ichor.
_HIGHEST = 10


class Env(AECEnv):  # type: ignore[misc]
    """`player_0` is White. The winner gets 1 and the loser -1; a game that is cut off gives 0.

    Each agent observes the board from its own side, and only the side to move has legal actions.
    An illegal action raises an error, and changes nothing.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "nemoroth_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        fen: str | None = None,
        *,
        rules: str | None = None,
        max_plies: int = 400,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._defaults: dict[str, Any] = {"fen": fen, "rules": rules, "max_plies": max_plies}
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {
            agent: spaces.Discrete(MOVE_INDICES) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. Nothing in it is random, so `seed` does not matter.

        The `options` `fen`, `rules` and `max_plies` replace the constructor's, for this game only.
        """
        settings = self._defaults | dict(options or {})
        # PettingZoo's own test passes an option that means nothing, so this cannot be an error.
        for name in settings.keys() - self._defaults.keys():
            known = ", ".join(self._defaults)
            warnings.warn(f"the option {name!r} is ignored; reset takes {known}", stacklevel=2)
        game = Game(settings["fen"], rules=settings["rules"])
        if game.is_game_over():
            raise ValueError("the game is over in the starting position")
        self._max_plies = whole(settings["max_plies"], "max_plies")
        self._plies = 0
        self.game = game
        self.agents = list(self.possible_agents)
        self.agent_selection = self._mover = self.agents[self.game.turn.value]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        viewer = Color(self.possible_agents.index(agent))
        mask = np.zeros(MOVE_INDICES, np.int8)
        if agent == self._mover:
            self.game.legal_mask(mask)
        return {
            "observation": self.game.planes(np.empty(PLANE_SHAPE, np.uint8), viewer=viewer),
            "action_mask": mask,
        }

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"the game goes on, so {agent} needs an action")
        self.game.push(self.game.move_at(action))
        self._plies += 1
        opponent = self.agent_selection = self._mover = self.agents[agent == self.agents[0]]
        if self.game.is_game_over():
            self.rewards = {agent: 1, opponent: -1}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        elif self._plies == self._max_plies:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The diagram as text. In the mode `human` it is printed instead, as PettingZoo asks."""
        if self.render_mode != "human":
            return self.game.text()
        print(self.game.text())
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def __copy__(self) -> Env:
        """A shallow copy would share the game, but not whose turn it is."""
        return deepcopy(self)


def _observation_space() -> spaces.Dict:
    planes = spaces.Box(0, _HIGHEST, PLANE_SHAPE, np.uint8)
    mask = spaces.Box(0, 1, (MOVE_INDICES,), np.int8)
    return spaces.Dict({"observation": planes, "action_mask": mask})


env = Env
