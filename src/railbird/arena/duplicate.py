"""Duplicate poker: a lineup plays the same cards at several tables, each with fresh bots."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from secrets import token_hex

from railbird.arena.seeds import Stream, derive_seed, seed_globals, stream_rng
from railbird.arena.stakes import Stakes
from railbird.arena.table import Table
from railbird.arena.units import Units, units_of
from railbird.bots.protocol import model_of
from railbird.bots.spec import BotLike, BotSpec, distinct_names
from railbird.cards.variant import Variant
from railbird.errors import UsageError
from railbird.game.dealer import Deal, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.rules import MAX_SEATS, MIN_SEATS, Setup
from railbird.game.tournament import Structure, Tournament
from railbird.opponents.observer import Observer
from railbird.opponents.profile import Profile


@dataclass(frozen=True)
class Lineup:
    """Who plays what. With a `structure` they play sit-and-gos, in the game of `stakes`."""

    specs: tuple[BotSpec, ...]
    stakes: Stakes
    structure: Structure | None = None
    forgive: bool = False
    profiles: Mapping[str, Profile] = field(default_factory=dict)
    run: str = field(default_factory=token_hex, kw_only=True, compare=False, repr=False)
    """Marks its copies in every worker, so that each waits but once for a bot that is silent."""

    @cached_property
    def names(self) -> list[str]:
        return distinct_names(self.specs)

    @property
    def units(self) -> Units:
        return units_of(self.structure)

    def fresh_table(self, seeds: Sequence[int]) -> Table:
        observer = Observer(players=deepcopy(dict(self.profiles)))
        table = Table(self.specs, self.names, seeds, observer, self.forgive, self.run)
        models = [model_of(chair.bot) for chair in table.chairs.values()]
        observer.learning = any([model is not None and model.adaptive for model in models])
        return table


def seat_bots(
    bots: Sequence[BotLike], variant: Variant, clock: float | None = None
) -> tuple[BotSpec, ...]:
    """The specs for one table, once it is clear that they can all play."""
    if isinstance(bots, str):
        raise UsageError(f"give a list of bots, not the one string {bots!r}")
    if not MIN_SEATS <= len(bots) <= MAX_SEATS:
        raise UsageError(f"a table takes {MIN_SEATS} to {MAX_SEATS} bots, not {len(bots)}")
    return tuple([BotSpec.parse(bot, clock).check_game(variant) for bot in bots])


class Rotations:
    """A table for each of `keys`, with the bots moved round by one from the table before.

    The cards and the seating come from `seed` and `place`, and a table's random numbers from
    `seed` and its key. Unless `shuffled`, the bots keep the lineup's order.
    """

    def __init__(
        self,
        lineup: Lineup,
        seed: int,
        keys: Sequence[tuple[int, ...]],
        place: tuple[int, ...] = (),
        shuffled: bool = True,
    ) -> None:
        self.lineup, self._seed, self._keys, self._place = lineup, seed, keys, place
        names, seats = lineup.names, range(len(lineup.names))
        self.tables = [
            lineup.fresh_table([derive_seed(seed, Stream.BOT, *key, bot) for bot in seats])
            for key in keys
        ]
        # A new order for every sitting, or one bot would always have position on the same other.
        order = stream_rng(seed, Stream.SEATING, *place).permutation(len(seats)).tolist()
        if not shuffled:  # A cash game tries every first button anyway.
            first = order[0] if lineup.structure else 0
            order = [*seats[first:], *seats[:first]]
        self._seated = [[names[bot] for bot in order[turn:] + order[:turn]] for turn in seats]
        self._setups = [lineup.stakes.setup(seated) for seated in self._seated]

    @classmethod
    def of_sitting(cls, lineup: Lineup, seed: int, index: int) -> "Rotations":
        """Every bot in every seat, as a match of cash hands has them."""
        return cls(lineup, seed, [(index, turn) for turn in range(len(lineup.names))], (index,))

    def deals(self, hands: int) -> Iterator[tuple[int, int, Deal]]:
        """For each hand: its deal's count, its table and its cards.

        The tables play each deal in turn, and so share the kernel's work on it.
        """
        deals, tables = self._shuffled(), len(self.tables)
        for first, deal in zip(range(0, hands, tables), deals, strict=False):
            for rotation in range(min(tables, hands - first)):
                yield first // tables, rotation, deal

    def play(self, count: int, rotation: int, deal: Deal, number: int) -> Hand:
        return self.tables[rotation].play(self.setup(count, rotation), deal, number)

    def setup(self, count: int, rotation: int) -> Setup:
        return self._setups[(count + rotation) % len(self._setups)]

    def cash_hands(self, hands: int, first_deal: int = 0) -> Iterator[tuple[int, Hand]]:
        """Each hand after its table, once it is played. They are numbered through a whole match."""
        first = first_deal * len(self.tables) + 1
        for number, (count, rotation, deal) in enumerate(self.deals(hands), first):
            yield rotation, self.play(count, rotation, deal, number)

    def sit_and_go(self, rotation: int) -> tuple[Tournament, Iterator[Hand]]:
        """A table's tournament, and each of its hands once that is recorded."""
        assert self.lineup.structure is not None
        table, variant = self.tables[rotation], self.lineup.stakes.variant
        tournament = Tournament(self.lineup.structure, self._seated[rotation], variant)
        users_seed = derive_seed(self._seed, Stream.USER_CODE, *self._keys[rotation])

        def hands() -> Iterator[Hand]:
            deals = self._shuffled()
            while not tournament.over:
                deal, number = next(deals), tournament.hands + 1
                if not table.gives_mixes:
                    seed_globals(users_seed + number)
                # A seat's cards do not depend on who else is left.
                holes = [deal.holes[seat] for seat in tournament.order]
                hand = table.play(tournament.setup(), Deal(holes, deal.board), number)
                tournament.record(hand.result)
                yield hand

        return tournament, hands()

    def _shuffled(self) -> Iterator[Deal]:
        deck = stream_rng(self._seed, Stream.DECK, *self._place)
        return shuffled_deals(deck, len(self._seated), self.lineup.stakes.variant)
