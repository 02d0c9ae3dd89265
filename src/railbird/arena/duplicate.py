"""One sitting of duplicate poker: every bot plays every seat's cards."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from math import ceil

from railbird.arena.schedule import Sitting
from railbird.arena.seeds import Stream, derive_seed, seeded_globals, stream_rng
from railbird.arena.stakes import Stakes
from railbird.arena.table import Table
from railbird.bots.decision import Decision
from railbird.bots.spec import BotSpec
from railbird.bots.strategy import Strategy
from railbird.game.action import Action
from railbird.game.dealer import shuffled_deals
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.history.phh_writer import format_phh
from railbird.opponents.observer import Observer
from railbird.opponents.predictions import Predictions
from railbird.opponents.profile import Profile
from railbird.opponents.stats import Tally


@dataclass(frozen=True)
class Lineup:
    """Who plays what: all that a worker needs, beside the sitting."""

    specs: tuple[BotSpec, ...]
    names: tuple[str, ...]
    stakes: Stakes
    seed: int
    forgive: bool = False
    log: bool = False
    profiles: Mapping[str, Profile] = field(default_factory=dict)


@dataclass
class SittingResult:
    """Lists by bot are in the lineup's order."""

    hands: list[int]
    """In each block."""
    won: list[list[int]]
    """Chips, by block and then by bot."""
    tallies: list[Tally]
    forgiven: list[int]
    log: list[str]


class Rotations:
    """A sitting's tables. They play each deal in turn, and so share the kernel's work on it."""

    def __init__(self, lineup: Lineup, sitting: Sitting, tallies_only: bool = False) -> None:
        """`tallies_only` says that the caller will ask the tables' observers for nothing else."""
        self.lineup, self.sitting = lineup, sitting
        self.tables = [self._fresh_table(rotation) for rotation in range(len(lineup.names))]
        for table in self.tables if tallies_only else ():
            table.learn_only_for_bots()

    def hands(self) -> Iterator[tuple[int, int, Hand]]:
        """Each hand once it is played, after its deal's place in the sitting and its rotation."""
        lineup, sitting = self.lineup, self.sitting
        seats = len(lineup.names)
        # A new order for every sitting, or one bot would always have position on the same other.
        order = stream_rng(lineup.seed, Stream.SEATING, sitting.index).permutation(seats).tolist()
        names = [lineup.names[place] for place in order]
        setups = [lineup.stakes.setup(names[turn:] + names[:turn]) for turn in range(seats)]
        deck = stream_rng(lineup.seed, Stream.DECK, sitting.index)
        deals = shuffled_deals(deck, seats, lineup.stakes.variant)
        for place in range(ceil(sitting.hands / seats)):
            deal = next(deals)
            for rotation in range(min(seats, sitting.hands - place * seats)):
                setup = setups[(rotation + place) % seats]
                number = (sitting.first_deal + place) * seats + rotation + 1
                yield place, rotation, self.tables[rotation].play(setup, deal, number)

    def _fresh_table(self, rotation: int) -> Table:
        lineup = self.lineup
        seeds = [
            derive_seed(lineup.seed, Stream.BOT, self.sitting.index, rotation, place)
            for place in range(len(lineup.names))
        ]
        observer = Observer(players=deepcopy(dict(lineup.profiles)))
        return Table(lineup.specs, lineup.names, seeds, observer, lineup.forgive)


def play_sitting(
    lineup: Lineup, sitting: Sitting, write_read: Callable[[str], object] | None = None
) -> SittingResult:
    names = lineup.names
    bot_of = {name: place for place, name in enumerate(names)}
    deals = ceil(sitting.hands / len(names))
    blocks = min(sitting.blocks, deals)
    hands, won = [0] * blocks, [[0] * len(names) for _ in range(blocks)]
    logs: list[list[str]] = [[] for _ in names]
    # What users' bots print goes to standard error, so that it cannot spoil --json.
    user_seed = derive_seed(lineup.seed, Stream.USER_CODE, sitting.index)
    with seeded_globals(user_seed), redirect_stdout(sys.stderr):
        rotations = Rotations(lineup, sitting, tallies_only=write_read is None)
        before = _tallies(rotations)
        checks = [_log_reads(table, write_read) for table in rotations.tables if write_read]
        for place, rotation, hand in rotations.hands():
            block, result = place * blocks // deals, hand.settle()
            hands[block] += 1
            if checks:
                checks[rotation].check(result)
            for seat, name in enumerate(hand.setup.names):
                won[block][bot_of[name]] += result.won(seat)
            if lineup.log:
                table = f"sitting {sitting.index + 1} rotation {rotation + 1}"
                logs[rotation].append(format_phh(hand, table=table, hand=hand.number))
    return SittingResult(
        hands,
        won,
        [counts_since(now, then) for now, then in zip(_tallies(rotations), before, strict=True)],
        [sum([table.chairs[name].forgiven for table in rotations.tables]) for name in names],
        [text for log in logs for text in log],
    )


def _log_reads(table: Table, write: Callable[[str], object]) -> Predictions:
    predictions = Predictions(table.observer, write)

    def note(hand: Hand, view: View, answer: Action | Decision) -> None:
        bot = table.chairs[view.me.name].bot
        if isinstance(bot, Strategy) and isinstance(answer, Decision):
            predictions.note(view, bot.model, answer.facts.get("ehs", answer.facts.get("equity")))

    table.witness = note
    return predictions


def _tallies(rotations: Rotations) -> list[Tally]:
    return [
        sum([table.observer.tally(name) for table in rotations.tables], Tally())
        for name in rotations.lineup.names
    ]


def counts_since(now: Tally, then: Tally) -> Tally:
    """Stored profiles bring their own counts, which are no part of this match."""
    counts = [ours - stored for ours, stored in zip(now.counts, then.counts, strict=True)]
    return Tally(now.hands - then.hands, counts)
