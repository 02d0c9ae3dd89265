"""What every policy is: a pure function from a spot to a mix, set up from its parameters."""

from collections.abc import Mapping
from typing import ClassVar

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


class Policy:
    groups: ClassVar[tuple[type[Parameters], ...]] = ()
    """The parameters that it reads. Two policies of one bot may share a group."""
    games: ClassVar[tuple[str, ...]] = ("holdem",)

    def __init__(self, settings: Settings) -> None:
        pass

    def mix(self, spot: Spot) -> Mix:
        raise NotImplementedError
