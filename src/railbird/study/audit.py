"""How often bots make the plays in `groans`, with example hands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import groupby
from typing import Any, Final

from railbird.arena.duplicate import Lineup, Rotations, seat_bots
from railbird.arena.run import Playing, Progress, pool_for, run
from railbird.arena.seeds import Stream, derive_seed, users_code
from railbird.arena.stakes import Stakes
from railbird.bots.decision import Decision
from railbird.bots.spec import BotLike
from railbird.cards.card import format_cards
from railbird.cards.variant import Variant, find_variant
from railbird.errors import UsageError
from railbird.game.action import CALL, FOLD, PREFLOP, RAISE, Action
from railbird.game.event import Acted
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.study.groans import GROANS, groans_at

COMPANY: Final = ("abacus", "barnacle", "wildfire", "magpie", "kettle")
"""Who sits with a bot that is audited alone: they bring it every kind of pot."""
_SITTING: Final = 500


@dataclass(frozen=True)
class Example:
    player: str
    position: str
    hole: str
    story: list[str]
    """A line for each street, in big blinds. The last action is the one in question."""
    reason: str


@dataclass
class Audit:
    """A kind counts once for a player in a hand."""

    players: list[str]
    examples_kept: int = 3
    """Of each kind, for each player."""
    hands: int = 0
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By kind and player."""
    examples: dict[tuple[str, str], list[Example]] = field(default_factory=dict)
    _in_this_hand: set[tuple[str, str]] = field(default_factory=set, repr=False)

    def witness(self, hand: Hand, view: View, answer: Action | Decision) -> None:
        """For `Table.witness`."""
        self.note(view, hand.actions[len(view.actions)], answer)

    def note(self, view: View, acted: Acted, answer: Action | Decision | None = None) -> None:
        name = view.me.name
        for groan in groans_at(view, acted) if name in self.players else []:
            key = groan.key, name
            if key in self._in_this_hand:
                continue
            self._in_this_hand.add(key)
            self.counts[key] += 1
            if len(self.examples.setdefault(key, [])) < self.examples_kept:
                reason = answer.reason if isinstance(answer, Decision) else ""
                position, hole = view.setup.position(view.seat), format_cards(view.hole)
                self.examples[key].append(Example(name, position, hole, story(view, acted), reason))

    def end_hand(self) -> None:
        self.hands += 1
        self._in_this_hand.clear()

    def absorb(self, other: "Audit") -> None:
        self.hands += other.hands
        self.counts += other.counts
        for key, examples in other.examples.items():
            self.examples[key] = [*self.examples.get(key, []), *examples][: self.examples_kept]

    def count(self, kinds: Iterable[str]) -> int:
        return sum([self.counts[kind, name] for kind in kinds for name in self.players])

    def to_json(self) -> dict[str, Any]:
        def rate(count: int) -> dict[str, float]:
            return {"count": count, "per_100": 100 * count / max(self.hands, 1)}

        kinds = [
            {
                "kind": groan.key,
                "description": groan.description,
                **rate(self.count([groan.key])),
                "players": {name: self.counts[groan.key, name] for name in self.players},
                "examples": [
                    asdict(example)
                    for name in self.players
                    for example in self.examples.get((groan.key, name), [])
                ],
            }
            for groan in GROANS
        ]
        total = rate(self.counts.total())
        return {"hands": self.hands, "players": self.players, **total, "kinds": kinds}


def story(view: View, acted: Acted) -> list[str]:
    """The hand up to this action, as a player would tell it."""
    entered = {each.seat for each in view.actions if each.kind is not FOLD} | {view.seat}
    told = [each for each in (*view.actions, acted) if each.seat in entered]
    lines = []
    for street, group in groupby(told, key=lambda each: each.street):
        actions = list(group)
        heading = street.label.capitalize()
        if street is not PREFLOP:
            cards = view.board[: street + 2]
            heading += f" {' '.join(map(str, cards))} (pot {_blinds(view, actions[0].pot)})"
        lines.append(f"{heading}: {', '.join([_told(view, each) for each in actions])}")
    return lines


def _told(view: View, acted: Acted) -> str:
    verb = f"{acted.kind.value}s"
    if acted.kind is RAISE:
        verb = "bets" if acted.street is not PREFLOP and not acted.raises else "raises to"
        verb += f" {_blinds(view, acted.to)}"
    elif acted.kind is CALL:
        verb += f" {_blinds(view, acted.paid)}"
    all_in = " all-in" if acted.all_in else ""
    return f"{view.setup.position(acted.seat)} {verb}{all_in}"


def _blinds(view: View, chips: int) -> str:
    return f"{round(chips / view.big_blind, 1):g}"


def audit(
    bots: Sequence[BotLike],
    hands: int = 6_000,
    seed: int = 0,
    *,
    workers: int | None = None,
    game: str | Variant = "holdem",
    stack: float = 100,
    examples: int = 3,
    clock: float | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Seat the bots together for fresh deals, and count the plays that make a player groan.

    A single bot sits with `COMPANY`, who are not audited.
    """
    if hands < 1:
        raise UsageError(f"the number of hands cannot be {hands}: it takes 1 or more")
    variant = find_variant(game)
    seated = [*bots, *COMPANY] if len(bots) == 1 and not isinstance(bots, str) else bots
    lineup = Lineup(seat_bots(seated, variant, clock), Stakes(variant, stack))
    found = Audit(lineup.names[: len(bots)], examples)
    pool = pool_for(lineup.specs, workers, None)

    def playing() -> Playing:
        work = partial(_sit, lineup, found.players, examples, seed, hands)
        for sitting in pool.map(work, range(0, hands, _SITTING)):
            found.absorb(sitting)
            yield sitting.hands

    return run(pool, playing(), lambda _seconds, _cut_short: found, progress)


def _sit(
    lineup: Lineup, players: list[str], examples: int, seed: int, hands: int, first: int
) -> Audit:
    found = Audit(players, examples)
    with users_code(derive_seed(seed, Stream.USER_CODE, first)):
        rotations = Rotations(lineup, seed, [(first,)], (first,))
        rotations.tables[0].witness = found.witness
        for _ in rotations.cash_hands(min(_SITTING, hands - first), first):
            found.end_hand()
    return found
