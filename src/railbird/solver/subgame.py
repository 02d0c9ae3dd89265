"""What is to be solved: a hand from the start of a street, two ranges, and the sizes on offer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards, format_cards
from railbird.cards.holdings import HOLDINGS, SAME_SUITS, Suits, Weights, live_mask, symmetries
from railbird.cards.range import Range
from railbird.cards.variant import Variant
from railbird.errors import CardError, UsageError
from railbird.game.action import PREFLOP, STREETS, Action, Street
from railbird.game.dealer import deal_street
from railbird.game.hand import NOBODY, Hand
from railbird.game.icm import prize_equity
from railbird.game.rewind import rebuild
from railbird.game.rules import HouseRules, Setup
from railbird.solver.sizes import PLAYERS, Sizing

MOST_CHIPS: Final = 10**12
_USUAL_DEPTH: Final = 100

Payoff = tuple[float, float, float]
"""For a player who loses, ties and wins."""


@dataclass(frozen=True)
class Subgame:
    """Player 0 is out of position."""

    record: Hand
    """It may go on past `street`. Its bets from there on are added to the tree."""
    street: Street
    ranges: tuple[Range, Range]
    sizing: Sizing

    def __post_init__(self) -> None:
        for player, weights in enumerate(self.weights):
            if not weights.any():
                raise UsageError(
                    f"the board {format_cards(self.board)} leaves no hand "
                    f"in the {PLAYERS[player]} range"
                )
        if not self.deals > 0:
            raise UsageError("the ranges cannot both be dealt: all their hands share a card")

    @cached_property
    def start(self) -> Hand:
        """Without anybody's cards."""
        return start_of(self.record, self.street)

    @cached_property
    def seats(self) -> list[int]:
        return self.start.live

    @property
    def board(self) -> Cards:
        return self.start.board

    @property
    def variant(self) -> Variant:
        return self.record.setup.variant

    @property
    def names(self) -> list[str]:
        return [self.record.setup.names[seat] for seat in self.seats]

    @property
    def holes(self) -> list[Cards]:
        """What each player really held, where the record has both cards."""
        return [hole * (len(hole) == 2) for hole in (self.record.holes[s] for s in self.seats)]

    @property
    def for_prizes(self) -> bool:
        return bool(self.record.setup.payouts)

    @property
    def is_zero_sum(self) -> bool:
        return not self.for_prizes and not self.record.setup.rules.rake.share

    @cached_property
    def weights(self) -> list[Weights]:
        """Each range without the board's cards, and with its likeliest holding at 1."""
        live = live_mask(self.board)
        left = [held.weights * live for held in self.ranges]
        return [weights / (weights.max() or 1) for weights in left]

    @cached_property
    def deals(self) -> float:
        """The weight of all the pairs of holdings that can be dealt together."""
        return float(self.weights[0] @ met(self.weights[1]))

    @cached_property
    def symmetries(self) -> list[Suits]:
        """The changes of suit that make one card to come stand for others."""
        return symmetries(self.board, self.weights) if len(self.board) < 5 else [SAME_SUITS]

    @cached_property
    def stake(self) -> float:
        """The pot, or what it is worth in prizes. Exploitability is a share of it."""
        if not self.for_prizes:
            return self.start.pot
        stake = sum(won - lost for lost, _, won in self.payoffs(0)) / 2
        if stake < 1e-9 * self.record.setup.payouts[0] or not stake:
            raise UsageError("with these prizes the pot is worth nothing: they must differ")
        return stake

    def payoffs(self, matched: int) -> tuple[Payoff, Payoff]:
        """When each player has put in this much more: chips won from here on, or prize equity."""
        setup = self.record.setup
        pot, rake = self.start.pot + 2 * matched, setup.rules.rake
        # Not rounded to chips, so that a game's scale changes nothing.
        pot_left = pot - min(rake.share * pot, pot if rake.cap is None else rake.cap)
        if not setup.payouts:
            chips = (-matched, pot_left / 2 - matched, pot_left - matched)
            return chips, chips

        def prize(player: int, share: float) -> float:
            stacks = [float(had - self.start.paid(seat)) for seat, had in enumerate(setup.stacks)]
            stacks[self.seats[player]] += share * pot_left - matched
            stacks[self.seats[1 - player]] += (1 - share) * pot_left - matched
            return prize_equity(stacks, setup.payouts, self.seats[player])

        first, second = [(prize(p, 0), prize(p, 0.5), prize(p, 1)) for p in (0, 1)]
        return first, second

    @cached_property
    def start_for_bots(self) -> Hand:
        """Bots think in big blinds. A pot that came with none is taken to be 100 deep."""
        start = self.start
        if any(start.setup.blinds) or any(start.setup.antes):
            return start
        stacks = [player.stack for player in start.players]
        depth = round((min(stacks[:2]) + start.pot / 2) / _USUAL_DEPTH)
        setup = start.setup
        rules = replace(setup.rules, short_raises=True)  # The tree's least bet is one chip.
        blind = max(1, min(depth, start.pot // 2))
        return bare_hand(start.board, start.pot, stacks, setup.variant, rules, setup.payouts, blind)

    def to_json(self) -> dict[str, Any]:
        start = self.start
        return {
            "unit": "prizes" if self.for_prizes else "chips",
            "game": self.variant.name,
            "street": self.street.label,
            "board": format_cards(self.board),
            "pot": start.pot,
            "stake": self.stake,
            "players": [
                {
                    "side": PLAYERS[player],
                    "name": start.setup.names[seat],
                    "seat": seat,
                    "stack": start.players[seat].stack,
                    "hole": format_cards(self.holes[player]) or None,
                    "combos": float(self.weights[player].sum()),
                }
                for player, seat in enumerate(self.seats)
            ],
            "bet": self.sizing.bets,
            "raise": self.sizing.raises,
            "max_raises": self.sizing.max_raises,
        }


def met(weights: NDArray[np.floating]) -> NDArray[np.float64]:
    """For each holding, the weight in a range of those that share no card with it."""
    high, low = HOLDINGS.T
    by_card = np.bincount(high, weights, 52) + np.bincount(low, weights, 52)
    total = by_card.sum() / 2
    left: NDArray[np.float64] = total - by_card[high] - by_card[low] + weights
    left[left < 1e-12 * total] = 0
    return left


def bare_hand(
    board: Cards,
    pot: int,
    stacks: Sequence[int],
    variant: Variant,
    rules: HouseRules,
    prizes: Sequence[float] = (),
    big_blind: int | None = None,
) -> Hand:
    """A hand with no story, checked to this board. Stacks after the first two have folded."""
    if not 3 <= len(board) <= 5:
        raise CardError(f"the board needs 3 to 5 cards, not {len(board)}")
    for name, chips in (("pot", pot), *(("stack", stack) for stack in stacks)):
        if not 0 < chips <= MOST_CHIPS:
            raise UsageError(f"a {name} cannot be {chips}: give 1 to {MOST_CHIPS:,} chips")
    seats, posted = len(stacks), min(big_blind or 0, pot // 2)
    blinds = (posted, posted, *[0] * (seats - 2))
    setup = Setup(
        ("OOP", "IP", *[f"Player {seat + 1}" for seat in range(2, seats)]),
        tuple(stack + blind for stack, blind in zip(stacks, blinds, strict=True)),
        blinds,
        (0,) * seats,
        1 if big_blind is None else big_blind,
        2 % seats,
        variant,
        rules,
        dead_money=pot - 2 * posted,
        payouts=tuple(prizes),
    )
    hand = Hand(setup, [()] * seats)
    while len(hand.board) < len(board):
        if hand.actor == NOBODY:
            deal_street(hand, board)
        else:
            hand.apply(Action.check() if hand.actor < 2 else Action.fold())
    return hand


def start_of(record: Hand, street: Street) -> Hand:
    """The hand as this street began, if it is one that can be solved."""
    if record.setup.variant.hole_cards != 2:
        raise UsageError(f"the solver plays holdem and shortdeck, not {record.setup.variant.name}")
    if street is PREFLOP:
        raise UsageError("the solver starts on the flop, turn or river, and this hand has no flop")
    if street > record.street:
        raise UsageError(f"this hand does not reach the {street.label}")
    hand = rebuild(record, sum(acted.street < street for acted in record.actions))
    if hand.in_hand != 2:
        raise UsageError(f"{hand.in_hand} players see the {street.label}, and the solver takes two")
    if hand.actor == NOBODY:
        raise UsageError(f"a player is all-in before the {street.label}: nothing is left to decide")
    return hand


def open_streets(record: Hand) -> list[Street]:
    """The streets from which a hand can be solved."""
    found = []
    for street in STREETS[1 : record.street + 1]:
        try:
            start_of(record, street)
        except UsageError:
            continue
        found.append(street)
    return found
