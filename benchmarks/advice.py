"""Can advice be trusted? The checks of docs/reference/study/advice.md.

python benchmarks/advice.py planted truths opponents
python benchmarks/advice.py seeds calls professionals --real HANDS
"""

import argparse
import time
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from railbird import Action
from railbird.arena.comparing.control_variates import board_luck
from railbird.bots.spec import BotSpec
from railbird.cards.holdings import CLASS_NAMES, hand_class
from railbird.cards.variant import HOLDEM
from railbird.equity.evaluate import rank_hand
from railbird.equity.hand_names import Made, name_hand
from railbird.game.action import CALL, FOLD, RAISE, RIVER
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.rewind import rebuild, turns
from railbird.game.rules import Setup
from railbird.history.replayed import OWN_SITE, Replayed
from railbird.history.sources import distinct_hands
from railbird.interval import Estimate, Rate
from railbird.opponents.observer import Observer
from railbird.opponents.recorded import named_hand, observe
from railbird.study.advice import STUDY_HALF_LIFE, advise
from railbird.study.judge import Judge
from railbird.study.playouts import PLAYOUTS
from railbird.study.review import Review
from railbird.study.situations import spot_name, verb

SOUND = "sound"
"""It stands for `--sound`."""
SEATS = 6
PLAYERS = ("Hero", "Ann", "Bo", "Cy", "Di", "Ed")


def _came_in(view):
    return any(acted.seat == view.seat for acted in view.actions)


def _is_no_premium(view):
    return CLASS_NAMES[hand_class(*view.hole)] not in ("AA", "KK", "AKs")


def _lacks_top_pair(view):
    return name_hand(view.hole, view.board, HOLDEM).made < Made.TOP_PAIR


def _any(view):
    return True


def _opens(view):
    return view.legal.raise_near(2.4 * view.big_blind)


def _passes(view):
    return view.legal.check_or_call()


def _folds(view):
    return Action.fold()


LEAKS = {
    "Never folds to an open": ("preflop, facing a raise", "call", _any, (FOLD,), _passes),
    "Never folds to a re-raise": ("preflop, facing a re-raise", "call", _came_in, (FOLD,), _passes),
    "Opens any hand": ("preflop, first in", "raise", _any, (FOLD,), _opens),
    "Folds to a re-raise but with AA, KK or AKs": (
        "preflop, facing a re-raise",
        "fold",
        _is_no_premium,
        (CALL, RAISE),
        _folds,
    ),
    "Folds to a flop bet without top pair": (
        "flop, facing a bet",
        "fold",
        _lacks_top_pair,
        (CALL, RAISE),
        _folds,
    ),
    "Never folds to a turn bet": ("turn, facing a bet", "call", _any, (FOLD,), _passes),
    "Never folds to a river bet": ("river, facing a bet", "call", _any, (FOLD,), _passes),
    "Never bets the river": ("river, no bet yet", "check", _any, (RAISE,), _passes),
}
"""Its spot and verb, the hands that have it, the sound actions that it replaces, and with what."""


@cache
def bot(name):
    return BotSpec.parse(options.sound if name == SOUND else name).create(1)


def leaked(leak, view, action):
    spot, _, has_it, replaced, instead = LEAKS[leak]
    applies = action.kind in replaced and spot_name(view) == spot and has_it(view)
    return instead(view) if applies else action


def finish(hand, board, seat, others=SOUND, leak=None):
    advance(hand, board)
    while hand.result is None:
        view = hand.view()
        action = bot(SOUND if view.seat == seat else others).act(view).action
        hand.apply(leaked(leak, view, action) if leak and view.seat == seat else action)
        advance(hand, board)
    return hand


def dealt(count, seed, others=SOUND):
    """Each hand with its board, and Hero's seat."""
    deals = shuffled_deals(np.random.default_rng(seed), SEATS, HOLDEM)
    for number, deal in enumerate(islice(deals, count)):
        seat = number % SEATS
        names = [PLAYERS[(place - seat) % SEATS] for place in range(SEATS)]
        hand = Hand(Setup.standard(names, [10_000] * SEATS), deal.holes, number)
        yield finish(hand, deal.board, seat, others), deal.board, seat


def won(hand, seat):
    return (hand.result.won(seat) - board_luck(hand, [seat])[seat]) / hand.setup.big_blind


def with_leak(hand, board, seat, leak):
    """The same cards and the same random numbers. It is the same hand if the leak never shows."""
    for view, acted in turns(hand):
        if view.seat == seat and leaked(leak, view, acted.action) != acted.action:
            return finish(
                rebuild(hand, len(view.actions), holes=hand.holes), board, seat, leak=leak
            )
    return hand


def reviewed(hands, player="Hero", seed=0):
    review = Review(player)
    advice = list(review.weigh(advise(review.watch(hands), "best", seed, player, PLAYOUTS)))
    return review, advice


def largest(review):
    return [habit for habit in review.habits if review.is_clear(habit)]


def top_three(review):
    return "\n".join(f"  {review.per_100(each.cost)} {each.title}" for each in largest(review)[:3])


def recorded(hands):
    return [Replayed("", 0, str(hand.number), hand=hand, site=OWN_SITE) for hand in hands]


def per_100(amounts, hands):
    """With each hand as a sample. Hands that are not listed count as 0."""
    amounts = 100 * np.array(amounts, dtype=float)
    return Estimate.of(Rate.of_hands(hands, amounts.sum(), (amounts**2).sum()))


def planted(options):
    base = list(dealt(options.reviewed, options.seed))
    review, _ = reviewed(recorded(hand for hand, _, _ in base))
    print(f"Sound: {review.per_100(review.cost).mean:.1f} bb/100 in all\n{top_three(review)}")
    for leak, (spot, played, *_) in LEAKS.items():
        review, advice = reviewed(recorded(with_leak(*each, leak) for each in base))
        listed = largest(review)
        found = [(habit.spot, habit.played) == (spot, played) for habit in listed]
        costs = [
            one.cost.mean
            for one in advice
            if one.cost and (spot_name(one.view), verb(one.view, one.played)) == (spot, played)
        ]
        total = review.per_100(review.cost).mean
        place = found.index(True) + 1 if any(found) else "missed"
        first = review.per_100(listed[0].cost).mean
        print(f"| {leak} | {place} | {first:.1f} | {per_100(costs, len(base))} | {total:.1f} |")


def truths(options):
    """What each leak costs at the table, on other deals. No value of ours takes part."""
    base = list(dealt(options.hands, options.seed + 1))
    for leak in LEAKS:
        losses = []
        for hand, board, _ in base:
            pairs = [(seat, with_leak(hand, board, seat, leak)) for seat in range(SEATS)]
            pairs = [(seat, other) for seat, other in pairs if other is not hand]
            losses.append(sum(won(hand, seat) - won(other, seat) for seat, other in pairs) / SEATS)
        print(f"| {leak} | {per_100(losses, len(losses))} |")


def opponents(options):
    """Each error is played again on its own cards, with the advice taken."""
    for others in ("chump", "granite", "wildfire", "home_game"):
        count = options.reviewed // 5 if others == "chump" else options.reviewed  # All sampled.
        base = list(dealt(count, options.seed, others))
        review, advice = reviewed(recorded(hand for hand, _, _ in base))
        row = [others]
        for error in ("sound", "opponent"):
            claimed, gained = [], []
            for one in [one for one in advice if one.error == error]:
                hand, board, seat = base[int(one.source.id)]
                other = rebuild(hand, len(one.view.actions), holes=hand.holes)
                other.apply(one.instead)
                claimed.append(one.cost.mean)
                gained.append(won(finish(other, board, seat, others), seat) - won(hand, seat))
            row += [f"{100 * sum(claimed) / len(base):.1f}", str(per_100(gained, len(base)))]
        print(f"| {' | '.join(row)} | {largest(review)[0].title} |", flush=True)


def seeds(options):
    hands = list(distinct_hands([options.real / "online" / "ggpoker_rush"]))
    tops = []
    for seed in range(3):
        start = time.process_time()
        review, _ = reviewed(hands, seed=seed)
        tops.append({(one.source.id, len(one.view.actions)) for one in review.costliest})
        print(f"Seed {seed}: {time.process_time() - start:.0f} s of CPU, {review.cost} bb")
        print(top_three(review))
    print("Of the ten costliest, pairs share", [len(a & tops[i - 1]) for i, a in enumerate(tops)])


def professionals(options):
    """Players who are about as sound as any, and no bot of ours."""
    hands = list(islice(distinct_hands([options.real / "pluribus"]), options.reviewed))
    review, _ = reviewed(hands, "Pluribus")
    print(f"Pluribus, {review.hands} hands: {review.per_100(review.cost).mean:.1f} bb/100 in all")
    print(top_three(review))


def calls(options):
    """Heads-up river bets in the Pluribus hands, where every card is known."""
    observer, rows = Observer(STUDY_HALF_LIFE), []
    judge = Judge(observer=observer)
    for replayed in distinct_hands([options.real / "pluribus"]):
        hand = named_hand(replayed)
        for view, _ in turns(hand) if hand.street is RIVER else ():
            if view.street is RIVER and view.legal.to_call and len(view.opponents) == 1:
                ours, theirs = (
                    rank_hand(hand.holes[s], hand.board) for s in (view.seat, *view.opponents)
                )
                share, owed = (ours > theirs) + (ours == theirs) / 2, view.legal.to_call
                real = (share * (view.winnable_pot + owed) - owed) / view.big_blind
                values = judge.screen(view, Action.call())
                if values.options:
                    rows.append(
                        (values.option_for(Action.call()).value, real, view.pot / view.big_blind)
                    )
        observe(observer, replayed)
    said, real, pot = np.array(rows).T
    groups = {
        "below -0.05": said < -0.05 * pot,
        "between": abs(said) <= 0.05 * pot,
        "above 0.05": said > 0.05 * pot,
    }
    for name, among in groups.items():
        gained = Rate.of_hands(among.sum(), real[among].sum(), (real[among] ** 2).sum())
        print(
            f"| {name} pots | {among.sum()} | {said[among].mean():+.1f} | {Estimate.of(gained)} |"
        )


if __name__ == "__main__":
    checks = {
        check.__name__: check for check in (planted, truths, opponents, seeds, professionals, calls)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="+", choices=checks)
    parser.add_argument("--real", type=Path, help="holds pluribus/ and online/ggpoker_rush/")
    parser.add_argument("--hands", type=int, default=12_000, help="for true costs")
    parser.add_argument("--sound", default="best@adaptive_mode=false", metavar="BOT")
    parser.add_argument("--reviewed", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=90021)
    options = parser.parse_args()
    for name in options.checks:
        checks[name](options)
