"""Gymnasium: one learner against bots."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from railbird.arena.comparing.compare import Fields
from railbird.arena.comparing.field import gather_fields
from railbird.bots.spec import BotLike
from railbird.cards.variant import Variant, find_variant
from railbird.errors import UsageError
from railbird.game.value import Value
from railbird.rl.episodes import DEFAULT_SITTING, RENDER_MODES, Episodes, listed
from railbird.rl.menu import DEFAULT_SIZES
from railbird.rl.observation import Observation

Info = dict[str, Any]


class _SharingInfo(Info):
    """Stable-Baselines3 copies every info in depth, which for a view takes longer than a step."""

    def __deepcopy__(self, memo: dict[int, object]) -> Info:
        # Nothing can change a value, so copies may share it.
        return {k: v if isinstance(v, Value) else deepcopy(v, memo) for k, v in self.items()}


class HoldemEnv(gymnasium.Env[Observation, Any]):
    """An episode is one hand. The manual's page on learning gives the arguments."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[BotLike] = (),
        *,
        field: Fields = None,
        seats: int | None = None,
        game: str | Variant = "holdem",
        stack: float | None = None,
        ante: float | None = None,
        button_blind: bool | None = None,
        sizes: str = DEFAULT_SIZES,
        features: Sequence[str] = (),
        reward: str = "won",
        sitting: int = DEFAULT_SITTING,
        masked: str = "nearest",
        forgive: bool = False,
        clock: float | None = None,
        render_mode: str | None = None,
    ) -> None:
        table: dict[str, Any] = {"stack": stack, "ante": ante, "button_blind": button_blind}
        bots = listed(opponents)
        if isinstance(seats, int) and len(bots) >= seats > 1:
            raise UsageError(f"{len(bots)} opponents leave none of {seats} seats to the learner")
        fields = gather_fields(field, bots, find_variant(game), seats=seats, clock=clock, **table)
        if not fields:
            raise UsageError('a learner needs opponents=["kettle"], or a field such as "mixed"')
        self._episodes = Episodes(
            fields,
            ["learner"],
            sizes=sizes,
            features=features,
            reward=reward,
            sitting=sitting,
            masked=masked,
            forgive=forgive,
            render_mode=render_mode,
        )
        self.render_mode, self.encoding = render_mode, self._episodes.encoding
        self.observation_space = self.encoding.observation_space()
        self.action_space = self.encoding.action_space()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal the next hand. A seed also seats fresh opponents, so that all play repeats."""
        super().reset(seed=seed)
        self._episodes.deal(self.np_random, afresh=seed is not None)
        return self._seen()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        episodes = self._episodes
        played = episodes.step(action)
        observation, info = self._seen()
        info["played"] = played
        reward = episodes.rewards()[0] if episodes.over else 0.0
        return observation, reward, episodes.over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib asks for."""
        return np.array(self._episodes.offer(0).is_open)

    def render(self) -> Any:
        return self._episodes.render(0)

    def close(self) -> None:
        self._episodes.close()

    def _seen(self) -> tuple[Observation, Info]:
        episodes = self._episodes
        if self.render_mode == "human":
            self.render()
        info = _SharingInfo(episodes.info(0), action_mask=episodes.offer(0).mask)
        return episodes.observe(0), info
