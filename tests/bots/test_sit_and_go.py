import numpy as np
import pytest

from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK, parse_cards
from railbird.cards.holdings import CLASS_COMBOS, CLASS_OF, HOLDINGS
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.game.action import Action
from railbird.game.hand import Hand
from railbird.game.rules import Setup

PRIZES = (50, 30, 20)
BUBBLE = (3000, 1000, 3000, 200)
"""Small blind, big blind, first to act and button: the button is nearly out."""
CLASSES = [tuple(DECK[c] for c in HOLDINGS[i]) for i in np.unique(CLASS_OF, return_index=True)[1]]


def spot(stacks, payouts, line="", variant=HOLDEM):
    """The hand after a line of f (fold), c (call) and p (push)."""
    setup = Setup.standard("ABCDEFGHI"[: len(stacks)], stacks, payouts=payouts, variant=variant)
    hand = Hand(setup, [()] * len(stacks))
    for step in line:
        push = hand.legal.raise_near(10**9)
        hand.apply({"f": Action.fold(), "c": Action.call(), "p": push}[step])
    return hand


def mix(bot, hand, hole):
    return BotSpec.parse(bot).create().mix(hand.view().holding(parse_cards(hole)))


def width(bot, *where):
    """The share of hands that do not fold."""
    player, view = BotSpec.parse(bot).create(), spot(*where).view()
    folds = [player.mix(view.holding(hole)).chances.get(Action.fold(), 0) for hole in CLASSES]
    return 1 - np.dot(folds, CLASS_COMBOS) / 1326


def test_heads_up_at_ten_big_blinds_is_near_the_known_equilibrium():
    assert width("gen3", (1000, 1000), (1,)) == pytest.approx(0.583, abs=0.04)
    assert width("gen3", (1000, 1000), (1,), "p") == pytest.approx(0.374, abs=0.05)


@pytest.mark.parametrize("bot", ["gen3", "g48", "best", "chump", "loose_passive"])
def test_a_short_stack_only_pushes_or_folds(bot):
    player, view = BotSpec.parse(bot).create(), spot((800,) * 5, PRIZES, "f").view()
    actions = {action for hole in CLASSES for action in player.mix(view.holding(hole)).chances}
    assert actions == {Action.fold(), Action.raise_to(800)}


def test_it_pushes_wider_when_shorter_and_later():
    early, late = width("gen3", (1000,) * 6, (1,)), width("gen3", (1000,) * 6, (1,), "fff")
    assert early < late < width("gen3", (400,) * 6, (1,), "fff")


@pytest.mark.parametrize("bot", ["g48", "tight_aggressive", "loose_aggressive", "chump"])
def test_on_the_bubble_it_calls_less_than_for_chips(bot):
    assert width(bot, BUBBLE, PRIZES, "ffp") < width(bot, BUBBLE, (100,), "ffp") - 0.1


def test_the_big_stack_leans_on_the_bubble():
    assert width("g48", BUBBLE, PRIZES, "ff") > width("g48", BUBBLE, (100,), "ff") + 0.2


def test_personas_stay_in_character():
    duel = (1000, 1000), (1,)
    pushes = [width(bot, *duel) for bot in ("nit", "tight_aggressive", "loose_aggressive")]
    assert pushes[0] + 0.1 < pushes[1] < pushes[2] - 0.1
    assert width("chump", *duel) < width("gen3", *duel) < width("chump", *duel, "p")


def test_where_a_seat_is_all_but_won_only_a_persona_keeps_aces():
    hand = spot((5000, 4000, 100, 100), (1, 1, 1), "ffp")
    found = mix("g48", hand, "AsAd")
    assert found.chances == {Action.fold(): 1} and found.facts["needed"] > 0.95
    assert Action.fold() not in mix("tight_aggressive", hand, "AsAd").chances


def test_after_the_flop_the_bubble_gives_up_a_thin_call_but_not_a_set():
    def facing_a_shove(payouts, hole):
        hand = spot((3000, 2500, 100, 150), payouts, "ffcc")
        hand.deal(parse_cards("Kh9h4c"))
        hand.apply(Action.raise_to(2900))
        return mix("loose_passive", hand, hole).chances.get(Action.fold(), 0)

    hands = ["KsQd", "Ks7d", "AsKd", "9s4s", "AhQh", "Ks9s"]
    assert sum(facing_a_shove((1, 1, 1), h) - facing_a_shove((), h) for h in hands) > 1
    assert facing_a_shove(PRIZES, "KsKd") == 0


@pytest.mark.parametrize(
    ("variant", "good", "bad"), [(OMAHA, "AsAdKsQd", "2c2d2h7s"), (SHORT_DECK, "AsKs", "Jc6d")]
)
def test_the_other_games_push_and_fold(variant, good, bad):
    hand = spot((500,) * 6, PRIZES, "", variant)
    assert mix("g48", hand, good).chances == {Action.raise_to(hand.legal.max_to): 1}
    assert mix("g48", hand, bad).branch == "sng_fold"


def test_a_cash_game_reads_none_of_it():
    assert width("g48@sng_push_shift=3", (800,) * 3, ()) == width("g48", (800,) * 3, ())
    assert width("g48@sng_push_shift=3", (800,) * 3, (1,)) > width("g48", (800,) * 3, (1,))
