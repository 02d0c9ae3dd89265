"""How far a persona's tell can be trusted."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from typing import Final

import numpy as np

from railbird.bots.personas.cues import decision_cue, is_strong
from railbird.bots.personas.mood import Mood
from railbird.bots.spec import BotLike, BotSpec
from railbird.cards.variant import HOLDEM
from railbird.errors import UsageError
from railbird.game.action import RAISE
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import Setup
from railbird.interval import Z95

_COMPANY: Final = ("abacus", "barnacle", "magpie", "sheriff", "wildfire")


@dataclass(frozen=True)
class Reliability:
    """Of its bets after the flop, how often its hand is what the sign `means`."""

    sign: str
    means: str
    bets: int
    signs: int
    with_sign: float | None
    ci95: float | None
    without_sign: float | None
    """The rates are None where there was no such bet."""


def tell_reliability(bot: BotLike, hands: int = 10_000, seed: int = 0) -> Reliability:
    """Measured in six-handed hold'em at 100 big blinds, among five of the cast, with all calm."""
    specs = [BotSpec.parse(each) for each in (bot, *_COMPANY)]
    bots = [spec.config.create(seed + at) for at, spec in enumerate(specs) if spec.config]
    if len(bots) < len(specs):
        raise UsageError(f"{specs[0].name} is code, and has no cues")
    manner, seats = bots[0].manner, len(bots)
    setup = Setup.standard([f"Seat {seat}" for seat in range(seats)], [10_000] * seats)
    deals, seen = shuffled_deals(np.random.default_rng(seed), seats, HOLDEM), Counter[object]()
    for number, deal in zip(range(hands), deals, strict=False):
        hand = Hand(setup, deal.holes, number)
        while hand.actor != NOBODY:
            view, player = hand.view(), (hand.actor + number) % seats
            acted = hand.apply(bots[player].act(view).action)
            if not player and view.board and acted.kind is RAISE:
                cue = decision_cue(manner, Mood(), view, acted, seed)
                fits = is_strong(view.hole, view.board, HOLDEM) == (manner.tell_means == "strong")
                seen[cue.gesture.id == manner.tell_sign, fits] += 1
            advance(hand, deal.board)
    signs, others = [seen[shown, True] + seen[shown, False] for shown in (True, False)]
    right = seen[True, True] / signs if signs else None
    return Reliability(
        manner.tell_sign,
        manner.tell_means,
        signs + others,
        signs,
        right,
        None if right is None else Z95 * sqrt(right * (1 - right) / signs),
        seen[False, True] / others if others else None,
    )
