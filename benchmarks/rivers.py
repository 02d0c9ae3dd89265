"""What an exact best response takes from a bot on the river, as a share of the pot.

    python benchmarks/rivers.py g5 best

The rivers and both ranges are the bot's own, heads-up against itself at 100 big blinds. The
response may use sizes that no bot of ours has, and the bot is asked about each as it comes.
"""

import argparse
from functools import partial
from itertools import count, islice

import numpy as np

from railbird.arena.table import Table
from railbird.bots.range_mixes import RangeMixes
from railbird.bots.spec import BotSpec
from railbird.cards.holdings import Weights, live_mask
from railbird.cards.variant import HOLDEM
from railbird.equity.board import strengths_against
from railbird.game.action import RIVER, Action
from railbird.game.dealer import shuffled_deals
from railbird.game.hand import NOBODY, Hand
from railbird.game.rewind import rebuild, turns
from railbird.game.rules import Setup
from railbird.game.view import View
from railbird.interval import Estimate, Rate
from railbird.solver.subgame import met
from railbird.workers.pool import Pool

BETS = (0.15, 0.55, 1.1, 2.5)
RAISES = (0.0, 1.0)
"""In pots after a call, with 0 for the smallest. All-in is always tried too."""


def split(mixes: RangeMixes, view: View, weights: Weights) -> dict[Action, Weights]:
    """The part of a range that takes each action."""
    held = np.flatnonzero(weights)
    found, which = mixes(view, [view.board], held, np.ones((1, len(held)), dtype=bool))
    parts: dict[Action, Weights] = {}
    for holding, place in zip(held, which, strict=True):
        for action, chance in found[place]:
            taken = view.preview(action).action
            if taken not in parts:
                parts[taken] = np.zeros_like(weights)
            parts[taken][holding] += chance * weights[holding]
    return parts


def after(hand: Hand, action: Action) -> Hand:
    following = hand.fork()
    following.apply(action)
    return following


def response(mixes: RangeMixes, hand: Hand, seat: int, theirs: Weights) -> Weights:
    """For each of the seat's holdings: its chips at the end, summed over the bot's range."""
    if hand.actor == NOBODY:
        share = float(seat in hand.live)
        if hand.in_hand == 2:
            share = strengths_against(hand.board, theirs)
        return met(theirs) * (hand.players[seat].stack + share * hand.pot)
    view, legal = hand.view(), hand.legal
    if hand.actor != seat:
        parts = split(mixes, view, theirs).items()
        return sum(response(mixes, after(hand, a), seat, part) for a, part in parts if part.any())
    actions = {legal.check_or_call(), legal.check_or_fold()}
    if legal.can_raise:
        sizes = () if view.raises > 1 else RAISES if legal.to_call else BETS
        level, pot = view.me.bet + legal.to_call, view.pot + legal.to_call
        actions |= {legal.raise_near(level + size * pot) for size in (*sizes, legal.max_to)}
    return np.max([response(mixes, after(hand, a), seat, theirs) for a in actions], axis=0)


def river_loss(bot: str, seed: int) -> float:
    """At the first river of this seed's deals: the mean of what the two seats lose, in pots."""
    spec, names = BotSpec.parse(bot), ["a", "b"]
    deals = shuffled_deals(np.random.default_rng([seed, 5]), 2, HOLDEM)
    for number in count():
        table = Table([spec] * 2, names, [2 * seed, 2 * seed + 1])
        record = table.play(Setup.standard(names, [10_000] * 2), next(deals), number)
        if record.actions[-1].street is RIVER:
            break
    start = rebuild(record, sum(acted.street < RIVER for acted in record.actions))
    mixes, ranges = RangeMixes(spec), [live_mask(record.board)] * 2
    for view, acted in islice(turns(record), len(start.actions)):
        ranges[view.seat] = split(mixes, view, ranges[view.seat])[acted.action]
    ends = [ranges[seat] @ response(mixes, start, seat, ranges[1 - seat]) for seat in (0, 1)]
    both = sum(ends) / (ranges[0] @ met(ranges[1])) - sum(start.setup.stacks)
    return float(both / 2 / start.pot)


def mean_river_loss(bot: str, rivers: int, seed: int, workers: int | None) -> Estimate:
    """In percent of the pot."""
    rate = Rate()
    with Pool(workers) as pool:
        for loss in pool.map(partial(river_loss, bot), range(seed, seed + rivers)):
            rate.add(100 * loss, 1)
    return Estimate(rate.mean, rate.ci95)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="+")
    parser.add_argument("--rivers", type=int, default=60)
    parser.add_argument("--seed", type=int, default=70_001)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    for name in options.bots:
        print(
            name, mean_river_loss(name, options.rivers, options.seed, options.workers), flush=True
        )
