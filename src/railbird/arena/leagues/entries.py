"""The bots of a league, in an order that does not depend on how they were listed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from railbird.bots.fingerprint import fingerprint
from railbird.bots.programs.command import Command
from railbird.bots.spec import BotLike, BotSpec, distinct_names
from railbird.cards.variant import Variant
from railbird.errors import UsageError
from railbird.store.documents import id_for
from railbird.workers.cluster import build_id

MOST_BOTS: Final = 64


@dataclass(frozen=True)
class LeagueEntry:
    spec: BotSpec
    name: str
    """With repeats numbered."""
    ticket: tuple[str, int]
    """What it draws lots with. An edit to the bot leaves that alone."""
    print: str
    """What its results are stored under. Railbird's own code plays a part in every bot."""
    digest: str = ""

    @property
    def has_changed(self) -> bool:
        """A program is read from its files again at every table."""
        return isinstance(self.spec.code, Command) and fingerprint(self.spec) != self.digest


def enter(bots: Sequence[BotLike], variant: Variant, clock: float | None) -> list[LeagueEntry]:
    if isinstance(bots, str):
        raise UsageError(f"give a list of bots, not the one string {bots!r}")
    if not 2 <= len(bots) <= MOST_BOTS:
        raise UsageError(f"a league takes 2 to {MOST_BOTS} bots, not {len(bots)}")
    specs = [BotSpec.parse(bot, clock).check_game(variant) for bot in bots]
    keys = [(spec.name, fingerprint(spec)) for spec in specs]
    names, build = distinct_names(specs), build_id()
    namesakes, copies, entries = Counter[str](), Counter[tuple[str, str]](), []
    for index in sorted(range(len(specs)), key=keys.__getitem__):
        key, spec = keys[index], specs[index]
        ticket, print_ = (spec.name, namesakes[spec.name]), id_for(build, key, copies[key])
        entries.append(LeagueEntry(spec, names[index], ticket, print_, key[1]))
        namesakes[spec.name] += 1
        copies[key] += 1
    return entries
