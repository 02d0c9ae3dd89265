"""Hands written as a player would tell them.

    spot("AhKd", "BTN raises 2.5, BB calls / Kh7c2d: BB checks")

gives the view of whoever is next to act, holding AhKd. Amounts are in big blinds. Before the flop,
players who are passed over fold; `to X` at the end folds round to X. `stack` is everybody's, or a
list from the small blind to the button. `table` goes to `Setup.standard`: `payouts`, `ante` in
chips, `button_blind` or `rules`.
"""

from railbird.bots.spec import BotSpec
from railbird.cards.card import parse_cards
from railbird.cards.variant import find_variant
from railbird.game.action import RAISE, Action
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import Setup


def spot(hole, story, *, seats=6, stack=100, names=None, game="holdem", **table):
    stacks = stack if isinstance(stack, list | tuple) else [stack] * seats
    seats, chips, variant = len(stacks), [round(100 * each) for each in stacks], find_variant(game)
    blank = Setup.standard([""] * seats, chips, **table)
    positions = [blank.position(seat) for seat in range(seats)]
    players = [(names or {}).get(position, position) for position in positions]
    hand = Hand(Setup.standard(players, chips, variant=variant, **table), [()] * seats)
    for street in story.split("/"):
        cards, _, steps = street.rpartition(":")
        if cards:
            while not hand.board and hand.actor != NOBODY:
                hand.apply(Action.fold())
            hand.deal(parse_cards(cards))
        for step in filter(str.strip, steps.split(",")):
            who, verb, *amount = step.split()
            seat = positions.index(verb if who == "to" else who)
            while not hand.board and hand.actor != seat:
                hand.apply(Action.fold())
            assert hand.actor == seat, f"{step}: {positions[hand.actor]} is to act"
            if who != "to":
                hand.apply(_action(hand, verb, amount))
    cards = parse_cards(hole + "".join(map(str, hand.board)))
    return hand.view().holding(cards[: variant.hole_cards])


def _action(hand, verb, amount):
    if verb == "shoves":
        return Action.raise_to(hand.legal.max_to)
    if verb in ("bets", "raises"):
        return Action.raise_to(round(100 * float(amount[0])))
    return {"folds": Action.fold, "checks": Action.check, "calls": Action.call}[verb]()


def mix_of(bot, view, observer=None):
    return BotSpec.parse(bot).create(0, observer).mix(view)


def chance(mix, verb):
    """How often a mix will fold, check, call, bet or raise."""
    kind = RAISE if verb == "bet" else verb
    return sum(p for action, p in mix.chances.items() if action.kind == kind)
