"""What every policy is: a pure function from a spot to a mix, set up from its parameters."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from railbird.bots.decision import Mix
from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.policies.spot import Spot


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    groups: ClassVar[tuple[type[Parameters], ...]] = ()
    """The parameters that it reads. Two policies of one bot may share a group."""
    games: ClassVar[tuple[str, ...]] = ("holdem",)
    stand_in: ClassVar["type[Policy] | None"] = None
    """It plays the other games, by its own parameters."""
    plays_by_sight: ClassVar[bool] = False
    """On the river it minds neither the order of the board nor suits that make no flush."""

    def __init__(self, settings: BotSettings) -> None:
        self.settings = settings

    def follow(self, preflop: "Policy") -> None:
        """A postflop policy is told which policy plays its hands up to the flop."""

    def end_hand(self) -> None:
        """A policy that keeps work from one turn for the next can let go of it."""

    def mix(self, spot: Spot) -> Mix:
        raise NotImplementedError


def policy_for(game: str, policy: type[Policy]) -> type[Policy]:
    """The policy itself, or its stand-in if it cannot play this game."""
    if game in policy.games or policy.stand_in is None:
        return policy
    return policy_for(game, policy.stand_in)
