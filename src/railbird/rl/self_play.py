"""PettingZoo: several learners at one table, who act in turn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from railbird.arena.comparing.field import Field
from railbird.arena.stakes import Stakes
from railbird.bots.spec import BotLike, BotSpec
from railbird.cards.variant import Variant, find_variant
from railbird.errors import UsageError
from railbird.game.action import Action
from railbird.game.rules import MAX_SEATS, MIN_SEATS
from railbird.rl.episodes import DEFAULT_SITTING, RENDER_MODES, Episodes, listed
from railbird.rl.menu import DEFAULT_SIZES


class SelfPlayEnv(AECEnv):  # type: ignore[misc]
    """An episode is one hand. Agents take the seats that `opponents` leave."""

    metadata = {  # noqa: RUF012
        "name": "railbird_holdem_v0",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        seats: int = MIN_SEATS,
        *,
        opponents: Sequence[BotLike] = (),
        game: str | Variant = "holdem",
        stack: float = 100,
        ante: float = 0,
        button_blind: bool = False,
        sizes: str = DEFAULT_SIZES,
        features: Sequence[str] = (),
        reward: str = "won",
        sitting: int = DEFAULT_SITTING,
        masked: str = "nearest",
        forgive: bool = False,
        clock: float | None = None,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(seats, int | np.integer) or not MIN_SEATS <= seats <= MAX_SEATS:
            raise UsageError(f"a table has {MIN_SEATS} to {MAX_SEATS} seats, not {seats!r:.60}")
        stakes = Stakes(find_variant(game), stack, ante, button_blind=button_blind)
        bots = tuple(
            [BotSpec.parse(bot, clock).check_game(stakes.variant) for bot in listed(opponents)]
        )
        if len(bots) >= seats:
            raise UsageError(f"{len(bots)} opponents leave none of {seats} seats to an agent")
        self.possible_agents = [f"player_{place}" for place in range(seats - len(bots))]
        self._places = {agent: place for place, agent in enumerate(self.possible_agents)}
        self._episodes = Episodes(
            [Field("self-play", bots, stakes)],
            list(self._places),
            sizes=sizes,
            features=features,
            reward=reward,
            sitting=sitting,
            masked=masked,
            forgive=forgive,
            render_mode=render_mode,
        )
        self.render_mode, self.encoding = render_mode, self._episodes.encoding
        self.action_spaces = {agent: self.encoding.action_space() for agent in self._places}
        self.observation_spaces = {agent: self._observation_space() for agent in self._places}
        self._rng, _ = np_random()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the next hand. A seed also starts a fresh sitting, so that all play repeats."""
        if seed is not None:
            self._rng, _ = np_random(seed)
        self._episodes.deal(self._rng, afresh=seed is not None)
        self.agents = list(self._places)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self._played: dict[str, Action] = {}
        self._pass_turn()

    def step(self, action: Any) -> None:
        """An agent who folds stays until the hand is over, when all are paid and end together."""
        episodes = self._episodes
        if episodes.over and self.agents:
            self._was_dead_step(action)
            return
        mover, played = self.possible_agents[episodes.turn], episodes.step(action)
        if episodes.over:
            self.rewards = dict(zip(self.agents, episodes.rewards(), strict=True))
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(self.agents, True)
        self._played[mover] = played
        self._pass_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        episodes, place = self._episodes, self._places[agent]
        return {"observation": episodes.observe(place), "action_mask": episodes.offer(place).mask}

    def render(self) -> str | None:
        """From the seat of the agent whose turn it is."""
        episodes = self._episodes
        leaving = episodes.over and self.agents
        return episodes.render(self._places[self.agent_selection] if leaving else episodes.turn)

    def close(self) -> None:
        self._episodes.close()

    def __getattr__(self, name: str) -> Any:
        """`agent_iter` and `last` begin with what only a deal sets."""
        if name in ("agents", "agent_selection"):
            raise AttributeError("no hand has been dealt: call reset first")
        return super().__getattribute__(name)

    def _pass_turn(self) -> None:
        episodes = self._episodes
        self.agent_selection = self.possible_agents[episodes.turn]
        self.infos = {agent: episodes.info(place) for agent, place in self._places.items()}
        for agent, played in self._played.items():
            self.infos[agent]["played"] = played
        if self.render_mode == "human":
            self.render()

    def _observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.encoding.menu.labels),), np.int8)
        return spaces.Dict({"observation": self.encoding.observation_space(), "action_mask": mask})


env = SelfPlayEnv
"""The name by which PettingZoo's environments are made."""
