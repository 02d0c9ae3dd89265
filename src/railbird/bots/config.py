"""A bot's config: two policies and their parameters, built up in layers."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import product
from typing import Any, Final

import tomli_w

from railbird.bots.code import Source
from railbird.bots.dossier import Dossier
from railbird.bots.parameters import (
    BotSettings,
    ConfigError,
    Declaration,
    Likeness,
    Parameters,
    Setting,
    declarations,
    refuse_unknown,
    validated,
)
from railbird.bots.personas.persona import Persona
from railbird.bots.personas.traits import Manner, Temper
from railbird.bots.policies.names import POLICIES
from railbird.bots.policies.playbook import Playbook
from railbird.bots.policies.policy import Policy, policy_for
from railbird.bots.policies.sit_and_go.parameters import SitAndGo
from railbird.bots.policies.solved.parameters import Reliance
from railbird.bots.reading import Reading
from railbird.bots.strategy import Strategy
from railbird.cards.variant import VARIANTS
from railbird.errors import suggestion
from railbird.opponents.observer import Observer

FORMAT_VERSION: Final = 1
CLONES: Final = "clones"
EVIDENCE: Final = "evidence"
_SAME_IN_EVERY_GAME: Final = (Reading, SitAndGo, Temper, Manner)
"""A bot takes these up once, before it knows the game."""


@dataclass(frozen=True)
class BotConfig:
    """`given` holds what some layer has set; every other parameter has its default."""

    preflop: str = "thresholds"
    postflop: str = "tree"
    description: str = ""
    given: Mapping[str, Setting] = field(default_factory=dict)
    own_policies: Mapping[str, Source | type[Policy]] = field(default_factory=dict)
    """By street, where the policy is a user's."""
    given_by_game: Mapping[str, Mapping[str, Setting]] = field(default_factory=dict)
    """What holds in one game only, over `given`. Layers write it as `omaha.bet_base`."""
    clones: Mapping[str, "BotConfig"] = field(default_factory=dict)
    """Its models of players, by name. Layers write them as `clones.Ann`."""
    evidence: Dossier | None = None
    """Of a clone: what its real player did."""

    @property
    def policies(self) -> tuple[type[Policy], type[Policy]]:
        return self._policy("preflop", self.preflop), self._policy("postflop", self.postflop)

    @property
    def games(self) -> list[str]:
        return [g for g in VARIANTS if all(g in policy_for(g, p).games for p in self.policies)]

    @cached_property
    def groups(self) -> dict[type[Parameters], list[str]]:
        """Each group of its parameters, with the games in which that is read."""
        games = self.games
        found: dict[type[Parameters], list[str]] = defaultdict(list)
        for policy, game in product(self.policies, games):
            for group in policy_for(game, policy).groups:
                found[group] += [game] * (game not in found[group])
        return {**found, Reading: games, SitAndGo: games}

    @property
    def declared(self) -> dict[str, Declaration]:
        return {name: d for group in self.groups for name, d in declarations(group).items()}

    @cached_property
    def settings(self) -> BotSettings:
        def resolved(own: Mapping[str, Setting]) -> dict[type[Parameters], Parameters]:
            given = {**self.given, **own}
            return {group: validated(group, given, "config") for group in self.groups}

        clones = {name: clone.as_clone() for name, clone in self.clones.items()}
        by_game = {
            g: BotSettings(resolved(own), {}, clones) for g, own in self.given_by_game.items()
        }
        return BotSettings(resolved({}), by_game, clones)

    @property
    def values(self) -> dict[str, Setting]:
        """Every parameter, resolved, without the values that hold in one game only."""
        return dict(self.settings.values)

    def overridden(self, layer: Mapping[str, object], place: str) -> "BotConfig":
        """This config under one more layer: a file's keys, or the overrides after an `@`.

        Text only ever names one of our policies, so a layer from the network loads no code.
        """
        values = dict(layer)
        config = replace(self, description=str(values.pop("description", self.description)))
        seen = values.pop(EVIDENCE, None)
        evidence = None if seen is None else Dossier.read(seen, f"{place}, {EVIDENCE}")
        for street in POLICIES:
            if street in values:
                config = config._with_policy(street, values.pop(street), place)
        config = config._with_clones(take_table(values, CLONES), place)
        own_values = {game: take_table(values, game) for game in VARIANTS}
        refuse_unknown(values, config.declared, place)
        given = self._laid_over(self.given, values, list(config.groups), place)
        by_game = {}
        for game, own in own_values.items():
            if not own and game not in self.given_by_game:
                continue
            groups = config._groups_of(game)
            known = {f"{game}.{name}": None for group in groups for name in declarations(group)}
            refuse_unknown({f"{game}.{name}": None for name in own}, known, place)
            # A plain name sets every game, so that it never goes unheard.
            kept = self._laid_over(self.given_by_game.get(game, {}), values, groups, place)
            kept = {name: value for name, value in kept.items() if name not in values}
            by_game[game] = config._laid_over(kept, own, groups, f"{place}, {game}")
        config = replace(config, given=given, given_by_game={g: v for g, v in by_game.items() if v})
        # A clone that has been changed is no longer that player.
        is_unchanged = replace(config, description=self.description) == self
        return replace(config, evidence=evidence or (self.evidence if is_unchanged else None))

    def create(self, seed: int = 0, observer: Observer | None = None, name: str = "") -> Strategy:
        kind = Persona if Temper in self.groups else Strategy
        return kind(Playbook(*self.policies, self.settings), seed, observer, name)

    def to_toml(self, *, brief: bool = False) -> str:
        """A file that stands alone, with every parameter and its line of help.

        `brief` leaves out the groups that every bot has, unless something in them is set.
        """
        head = {
            "format": FORMAT_VERSION,
            "description": self.description,
            "preflop": self.preflop,
            "postflop": self.postflop,
        }
        lines = [tomli_w.dumps(head)]
        for group, values in self.settings.groups.items():
            if brief and group in (Reading, SitAndGo) and not values.model_fields_set:
                continue
            lines.append(f"\n# {self.heading(group)}\n")
            for name, value in values:
                setting = tomli_w.dumps({name: value}).rstrip()
                declared = declarations(group)[name]
                lines.append(f"{setting:<32}  # {declared.help} ({declared.allowed})\n")
        for game, own in self.given_by_game.items():
            lines.append(f"\n# In {game}, these take the place of the values above.\n")
            lines += [f"{game}.{tomli_w.dumps({name: value})}" for name, value in own.items()]
        if self.evidence:
            lines.append(self.evidence.to_toml(EVIDENCE))
        if self.clones:
            clones = {name: tomllib.loads(clone.to_toml()) for name, clone in self.clones.items()}
            lines.append(f"\n{tomli_w.dumps({CLONES: clones})}")
        return "".join(lines)

    def heading(self, group: type[Parameters]) -> str:
        """A group's line of help, after its games if those are not all of the bot's."""
        games, help = self.groups[group], (group.__doc__ or group.__name__).splitlines()[0]
        return help if games == self.games else f"Only in {' and '.join(games)}. {help}"

    def _with_clones(self, given: Mapping[str, object], place: str) -> "BotConfig":
        """Each is a config, or a table of a file's keys. Names and paths were looked up before."""
        if not given:
            return self
        if Reliance not in self.groups:
            raise ConfigError(f"{place}: only the solved policy takes clones, as g6 has")
        clones = dict(self.clones)
        for name, clone in given.items():
            there = f"{place}, {CLONES}.{name[:60]}"
            if isinstance(clone, dict) and CLONES not in clone:
                keys = {key: value for key, value in clone.items() if key != "format"}
                clone = BotConfig().overridden(keys, there)
            if not isinstance(clone, BotConfig) or clone.clones or clone.own_policies:
                raise ConfigError(f"{there}: name a preset or a .toml file, with no code or clones")
            clones[name] = replace(clone, evidence=None)
        return replace(self, clones=clones)

    def as_clone(self) -> Likeness:
        bot = self.create()
        bot.effort_share = 0  # It is asked inside a search.
        return Likeness(self.to_toml(), bot)

    def _groups_of(self, game: str) -> list[type[Parameters]]:
        """The groups in which a game may have values of its own."""
        groups = [group for group, games in self.groups.items() if game in games]
        return [group for group in groups if group not in _SAME_IN_EVERY_GAME]

    def _laid_over(
        self,
        earlier: Mapping[str, Setting],
        values: Mapping[str, object],
        groups: list[type[Parameters]],
        place: str,
    ) -> dict[str, Setting]:
        given: dict[str, Setting] = {}
        for group in groups:
            # A new policy starts from its own defaults, even where it shares a name with the old.
            inherited = dict(earlier) if group in self.groups else {}
            for name in values.keys() & group.resets.keys():
                inherited = {k: v for k, v in inherited.items() if k not in group.resets[name]}
            checked = validated(group, {**inherited, **values}, place)
            given.update(checked.model_dump(exclude_unset=True))
        return given

    def _policy(self, street: str, name: str) -> type[Policy]:
        policy = self.own_policies.get(street) or POLICIES[street][name]
        return policy.load() if isinstance(policy, Source) else policy

    def _with_policy(self, street: str, policy: Any, place: str) -> "BotConfig":
        own = {other: code for other, code in self.own_policies.items() if other != street}
        found = policy.load() if isinstance(policy, Source) else policy
        if isinstance(found, type) and issubclass(found, Policy):
            own[street], policy = policy, str(policy) if found is not policy else found.__name__
        elif isinstance(policy, Source):
            raise ConfigError(f"{place}: {policy} is not a subclass of railbird.Policy")
        elif not isinstance(policy, str) or policy not in POLICIES[street]:
            hint = suggestion(str(policy), POLICIES[street])
            raise ConfigError(f"{place}: unknown {street} policy {str(policy)[:60]!r}.{hint}")
        return replace(self, own_policies=own, **{street: policy})

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached: a user's groups exist elsewhere only once their file has run."""
        return {part.name: getattr(self, part.name) for part in fields(self)}


def take_table(values: dict[str, object], table: str) -> dict[str, object]:
    """Remove a table's keys from a layer. TOML nests them, and overrides do not."""
    taken: dict[str, object] = {}
    for key, value in list(values.items()):
        head, _, name = key.partition(".")
        own = {name: value} if name else value
        if head == table and isinstance(own, dict):
            taken |= own
            del values[key]
    return taken
