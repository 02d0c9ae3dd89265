"""What every policy is: a pure function from a spot to a mix, set up from its parameters."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mypy_extensions import mypyc_attr

from railbird.bots.decision import Mix
from railbird.bots.parameters import Group, Parameters
from railbird.bots.spot import Spot


class Settings:
    """A bot's validated parameter groups."""

    def __init__(self, groups: Mapping[type[Parameters], Parameters]) -> None:
        self.groups = dict(groups)

    def of(self, group: type[Group]) -> Group:
        found = self.groups[group]
        assert isinstance(found, group)
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return Settings, (self.groups,)


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    groups: ClassVar[tuple[type[Parameters], ...]] = ()
    """The parameters that it reads. Two policies of one bot may share a group."""
    games: ClassVar[tuple[str, ...]] = ("holdem",)

    def __init__(self, settings: Settings) -> None:
        pass

    def follow(self, preflop: "Policy") -> None:
        """A postflop policy is told which policy plays its hands up to the flop."""

    def end_hand(self) -> None:
        """A policy that keeps work from one turn for the next can let go of it."""

    def mix(self, spot: Spot) -> Mix:
        raise NotImplementedError
