"""A bot's config: two policies and their parameters, built up in layers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final

import tomli_w

from railbird.bots.parameters import (
    ConfigError,
    Declaration,
    Parameters,
    Setting,
    declarations,
    refuse_unknown,
    validated,
)
from railbird.bots.policies import POLICIES
from railbird.bots.policy import Policy, Settings
from railbird.bots.reading import Reading
from railbird.bots.sng.parameters import SitAndGo
from railbird.bots.strategy import Strategy, assemble
from railbird.errors import suggestion
from railbird.opponents.observer import Observer

FORMAT_VERSION: Final = 1


@dataclass(frozen=True)
class BotConfig:
    """`given` holds what some layer has set; every other parameter has its default."""

    preflop: str = "thresholds"
    postflop: str = "tree"
    description: str = ""
    given: Mapping[str, Setting] = field(default_factory=dict)

    @property
    def policies(self) -> tuple[type[Policy], type[Policy]]:
        return POLICIES["preflop"][self.preflop], POLICIES["postflop"][self.postflop]

    @property
    def groups(self) -> list[type[Parameters]]:
        preflop, postflop = self.policies
        return list(dict.fromkeys([*preflop.groups, *postflop.groups, Reading, SitAndGo]))

    @property
    def games(self) -> list[str]:
        preflop, postflop = self.policies
        return [game for game in preflop.games if game in postflop.games]

    @property
    def declared(self) -> dict[str, Declaration]:
        return {name: d for group in self.groups for name, d in declarations(group).items()}

    @cached_property
    def settings(self) -> Settings:
        return Settings({group: validated(group, self.given, "config") for group in self.groups})

    @property
    def values(self) -> dict[str, Setting]:
        """Every parameter, resolved."""
        return {name: value for group in self.settings.groups.values() for name, value in group}

    def overridden(self, layer: Mapping[str, object], place: str) -> "BotConfig":
        """This config under one more layer: a file's keys, or the overrides after an `@`."""
        values = dict(layer)
        config = BotConfig(
            _policy_name("preflop", values.pop("preflop", self.preflop), place),
            _policy_name("postflop", values.pop("postflop", self.postflop), place),
            str(values.pop("description", self.description)),
        )
        refuse_unknown(values, config.declared, place)
        given: dict[str, Setting] = {}
        for group in config.groups:
            # A new policy starts from its own defaults, even where it shares a name with the old.
            inherited = dict(self.given) if group in self.groups else {}
            for name in values.keys() & group.resets.keys():
                inherited = {k: v for k, v in inherited.items() if k not in group.resets[name]}
            checked = validated(group, {**inherited, **values}, place)
            given.update(checked.model_dump(exclude_unset=True))
        return replace(config, given=given)

    def create(self, seed: int = 0, observer: Observer | None = None, name: str = "") -> Strategy:
        return assemble(*self.policies, self.settings, seed, observer, name)

    def to_toml(self, *, brief: bool = False) -> str:
        """A file that stands alone, with every parameter and its line of help.

        `brief` leaves out the groups that every bot has, unless something in them is set.
        """
        own = {group for policy in self.policies for group in policy.groups}
        head = {
            "format": FORMAT_VERSION,
            "description": self.description,
            "preflop": self.preflop,
            "postflop": self.postflop,
        }
        lines = [tomli_w.dumps(head)]
        for group, values in self.settings.groups.items():
            if brief and group not in own and not values.model_fields_set:
                continue
            lines.append(f"\n# {(group.__doc__ or group.__name__).splitlines()[0]}\n")
            for name, value in values:
                setting = tomli_w.dumps({name: value}).rstrip()
                declared = declarations(group)[name]
                lines.append(f"{setting:<32}  # {declared.help} ({declared.allowed})\n")
        return "".join(lines)


def _policy_name(street: str, name: object, place: str) -> str:
    if not isinstance(name, str) or name not in POLICIES[street]:
        hint = suggestion(str(name), POLICIES[street])
        raise ConfigError(f"{place}: unknown {street} policy {str(name)[:60]!r}.{hint}")
    return name
