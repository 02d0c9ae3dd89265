"""A trained policy as an ordinary bot, which sees and chooses as it did in training."""

from collections.abc import Callable
from typing import Any, Final

import gymnasium
import numpy as np

from railbird.errors import BotError, UsageError
from railbird.game.action import FOLD, Action
from railbird.game.event import Event, HandEnded
from railbird.game.view import View
from railbird.opponents.observer import Observer
from railbird.rl.menu import Mask
from railbird.rl.observation import Encoding, Observation

TrainedPolicy = Callable[[Observation, Mask], Any]
"""From an observation and its mask to an action's number, or to a chance for each number."""

_ROUNDING: Final = 1e-3


class TrainedBot:
    """It gives mixes, so its policy is also asked about hands that are never played."""

    def __init__(self, policy: TrainedPolicy, encoding: Encoding, name: str) -> None:
        self.__name__ = name
        self._policy, self._encoding, self._observer = policy, encoding, Observer()

    def mix_for(self, view: View) -> dict[Action, float]:
        offer = self._encoding.menu.offer(view)
        given = self._policy(self._encoding.observe(view, self._observer), offer.mask)
        answer = np.asarray(given)
        if answer.size == 1:
            return {offer.actions[offer.number(answer.item())]: 1.0}
        chances: list[float] = answer.ravel().tolist() if answer.dtype.kind in "iuf" else []
        total = sum(chances)
        if len(chances) != len(offer.actions) or min(chances) < 0 or not abs(total - 1) < _ROUNDING:
            raise BotError(
                f"a policy gives an action's number, or {len(offer.actions)} chances that add up "
                f"to 1, not {given!r:.80}"
            )
        mix = dict.fromkeys(sorted(offer.actions, key=_aggression), 0.0)
        for action, chance in zip(offer.actions, chances, strict=True):
            mix[action] += chance / total
        return mix

    def observe(self, event: Event) -> None:
        if isinstance(event, HandEnded) and self._encoding.watches:
            self._observer.record(event)

    def __deepcopy__(self, memo: object) -> "TrainedBot":
        """Each seat gets statistics of its own, but a network is too large to copy for each."""
        return TrainedBot(self._policy, self._encoding, self.__name__)


def _aggression(action: Action) -> int:
    return -1 if action.kind is FOLD else action.to


def as_bot(policy: TrainedPolicy, env: Any, name: str = "trained") -> TrainedBot:
    """The bot that plays `policy`, with the observation and the menu of the environment `env`."""
    if not callable(policy):
        raise UsageError(
            f"a policy is a function of an observation and a mask, not a {type(policy).__name__}"
        )
    encoding = getattr(getattr(env, "unwrapped", None), "encoding", None)
    if not isinstance(encoding, Encoding):
        raise UsageError(
            f"give as_bot one of Railbird's environments, made as it was for training, "
            f"not a {type(env).__name__}"
        )
    if isinstance(env, gymnasium.Env) and env.observation_space != encoding.observation_space():
        raise UsageError(
            "a wrapper changes this environment's observations, and a bot has no wrappers: "
            "make the same change in the policy, and give env.unwrapped"
        )
    return TrainedBot(policy, encoding, name)
