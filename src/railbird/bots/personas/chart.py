"""What a bot does with each starting hand in one preflop spot, or what a written range holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final

from railbird.bots.config import BotConfig
from railbird.bots.personas.preference import best_first, class_scores, example_of
from railbird.bots.personas.traits import Character, Taste
from railbird.cards.holdings import CLASS_COMBOS, CLASS_NAMES
from railbird.cards.order import class_order
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM, Variant
from railbird.errors import UsageError, suggestion
from railbird.game.action import FOLD, RAISE, Action
from railbird.game.dealer import deal_from
from railbird.game.hand import Hand
from railbird.game.rules import MAX_SEATS, MIN_SEATS, Setup
from railbird.game.view import View

ACTIONS: Final = ("all_in", "raise", "call", "fold")
"""A bot's chart has these. A call in an unraised pot is a limp."""
IN_RANGE: Final = "in_range"
FACING: Final = {"nobody": "first in", "open": "facing an open", "3bet": "facing a 3-bet"}
_BIG_BLIND: Final = 100
_MAX_STACK_BB: Final = 100_000


@dataclass(frozen=True)
class Cell:
    index: int
    """`row * 13 + column` in the grid."""
    shares: Mapping[str, float]
    score: float | None = None
    reason: str = ""
    """That of the largest share."""
    reasons: Mapping[str, str] = field(default_factory=dict)
    """For each share above 0."""

    @property
    def hand(self) -> str:
        return CLASS_NAMES[self.index]


@dataclass(frozen=True)
class Chart:
    title: str
    cells: tuple[Cell, ...]
    """Best first."""
    legend: Mapping[str, str]
    """A label for each key of the cells' shares."""
    variant: Variant = HOLDEM

    @property
    def totals(self) -> dict[str, float]:
        """Each action's share of all the deck's holdings."""
        holdings = _holdings(self.variant)
        return {
            key: sum([c.shares[key] * int(CLASS_COMBOS[c.index]) for c in self.cells]) / holdings
            for key in self.legend
        }

    def top(self, share: float) -> "Chart":
        """Only the best hands, as near to this share of all holdings as whole classes come."""
        room = share * _holdings(self.variant)
        kept: list[Cell] = []
        for cell in self.cells:
            if room < CLASS_COMBOS[cell.index] / 2 and kept:
                break
            room -= int(CLASS_COMBOS[cell.index])
            kept.append(cell)
        return replace(self, title=f"{self.title}, top {100 * share:g}%", cells=tuple(kept))

    def within(self, hands: Range) -> "Chart":
        weights = hands.class_weights()
        return replace(self, cells=tuple([cell for cell in self.cells if weights[cell.index]]))

    def to_json(self) -> dict[str, Any]:
        hands = [
            {"hand": cell.hand, "cell": cell.index, "shares": dict(cell.shares)}
            | ({} if cell.score is None else {"score": cell.score})
            | ({"reason": cell.reason, "reasons": dict(cell.reasons)} if cell.reason else {})
            for cell in self.cells
        ]
        return {"title": self.title, "hands": hands, "totals": self.totals}


def _holdings(variant: Variant) -> int:
    return len(variant.deck) * (len(variant.deck) - 1) // 2


def range_chart(hands: Range, title: str) -> Chart:
    weights = hands.class_weights().round(6).tolist()
    cells = [Cell(i, {IN_RANGE: weights[i]}) for i in class_order(hands.variant) if weights[i]]
    return Chart(title, tuple(cells), {IN_RANGE: "in range"}, hands.variant)


def bot_chart(
    config: BotConfig,
    name: str,
    variant: Variant = HOLDEM,
    *,
    position: str | None = None,
    facing: str = "nobody",
    seats: int = 6,
    stack: float = 100,
    raiser: str | None = None,
) -> Chart:
    """The bot's own answers, in a calm mood. `stack` is in big blinds.

    With no `position`, a persona is shown as it plays an average seat, and any other bot in the
    cutoff. An open is 3 big blinds from the seat before; a 3-bet, 9 from the seat after.
    `raiser` is the position that makes it instead.
    """
    if variant.hole_cards != 2:
        raise UsageError(f"the grid shows two-card hands, and {variant.name} deals four")
    average = position is None and config.preflop == "persona" and Character in config.groups
    view = _spot(variant, position, facing, seats, stack, raiser)
    bot = (config.overridden({"position": 0}, name) if average else config).create()
    order, scores = list(class_order(variant)), None
    if config.preflop == "persona":
        taste = config.settings.of(Taste)
        scores = class_scores(taste.ratings, variant, taste.strict_dominance).tolist()
        order = best_first(scores, variant)
    cells = []
    for index in order:
        mix = bot.mix_for(view.holding(example_of(index)))
        shares, reasons = dict.fromkeys(ACTIONS, 0.0), {}
        for key, (chance, reason) in mix.grouped(lambda each: action_key(each, view)).items():
            shares[key], reasons[key] = chance, reason
        reason = reasons[max(shares, key=shares.__getitem__)]
        cells.append(Cell(index, shares, scores[index] if scores else None, reason, reasons))
    seat = "an average seat" if average else view.setup.position(view.seat)
    labels = ("all-in", "raise", "limp" if facing == "nobody" else "call", "fold")
    source = f" from {raiser.upper()}" if raiser else ""
    title = f"{name}: {FACING[facing]}{source}, {seat}, {stack:g} bb"
    return Chart(title, tuple(cells), dict(zip(ACTIONS, labels, strict=True)), variant)


def action_key(action: Action, view: View) -> str:
    if action.kind is RAISE:
        return "all_in" if action.to >= view.effective_stack else "raise"
    return "fold" if action.kind is FOLD else "call"


def dealt_table(variant: Variant, seats: int, stack: float, least: int = 2) -> Hand:
    """`stack` and the `least` that it may be are in big blinds."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise UsageError(f"a table seats {MIN_SEATS} to {MAX_SEATS} players, not {seats}")
    if not least <= stack <= _MAX_STACK_BB:
        raise UsageError(f"the stack cannot be {stack:g}: it takes {least} to {_MAX_STACK_BB:,}")
    names = [str(seat) for seat in range(seats)]
    setup = Setup.standard(names, [round(stack * _BIG_BLIND)] * seats, variant=variant)
    return Hand(setup, deal_from(variant.deck, seats, variant).holes)


def _spot(
    variant: Variant,
    position: str | None,
    facing: str,
    seats: int,
    stack: float,
    raiser: str | None,
) -> View:
    if facing not in FACING:
        raise UsageError(f"a hand cannot be facing {facing[:40]!r}.{suggestion(facing, FACING)}")
    hand = dealt_table(variant, seats, stack, 4 if facing == "3bet" else 2)
    setup = hand.setup
    turns = [(setup.opener + turn) % seats for turn in range(seats)]
    # The first seat never faces an open, and the big blind never opens.
    possible = {setup.position(s): s for s in (turns[1:] if facing == "open" else turns[:-1])}
    if position is None:
        position = "CO" if "CO" in possible else next(iter(possible))
    if position.upper() not in possible:
        raise UsageError(
            f"at {seats} seats, {position[:40]!r} is not a position that can be "
            f"{FACING[facing]}. Choose from: {', '.join(possible)}."
        )
    seat = possible[position.upper()]
    turn = turns.index(seat)
    others = {"nobody": [], "open": range(turn), "3bet": range(turn + 1, seats)}[facing]
    raisers = {setup.position(turns[other]): other for other in others}
    if raiser is not None and raiser.upper() not in raisers:
        choices = f"Choose from: {', '.join(raisers)}." if raisers else "Face an open or a 3bet."
        raise UsageError(f"{raiser[:40]!r} cannot be the raiser here. {choices}")
    other = raisers[raiser.upper()] if raiser else turn - 1 if facing == "open" else turn + 1
    raises = {"nobody": {}, "open": {other: 3}, "3bet": {turn: 3, other: 9}}[facing]
    for earlier in range(seats if facing == "3bet" else turn):
        legal = hand.legal
        hand.apply(
            legal.raise_near(raises[earlier] * _BIG_BLIND) if earlier in raises else Action.fold()
        )
    return hand.view()
