import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

import storytelling
from railbird.arena.table import Table
from railbird.bots.decision import always
from railbird.bots.files import load_preset
from railbird.bots.policies.policy import Policy
from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK, parse_cards
from railbird.cards.holdings import CLASS_COMBOS, CLASS_OF, HOLDINGS
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity.preflop import class_table
from railbird.game.action import Action
from railbird.game.dealer import deal_from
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


def shares(bot, story, stack, payouts=PRIZES):
    """The share of all hands that take each action."""
    player, found = BotSpec.parse(bot).create(), Counter()
    view = storytelling.spot("AsKs", story, stack=stack, payouts=payouts)
    for hole, combos in zip(CLASSES, CLASS_COMBOS, strict=True):
        for action, chance in player.mix(view.holding(hole)).chances.items():
            found[action] += chance * combos / 1326
    return found


def raises(*where):
    return sum(share for action, share in shares(*where).items() if action.kind == "raise")


@pytest.mark.parametrize("bot", ["best", "g5", "g48", "gen3", "tight_aggressive"])
@pytest.mark.parametrize(("story", "stack"), [("", [15, 60, 20, 1]), ("to BTN", [60, 15, 1, 20])])
def test_the_second_stack_opens_tight_into_the_leader(bot, story, stack):
    assert 0.03 < raises(bot, story, stack) < 0.7 * raises(bot, story, stack, ())


@pytest.mark.parametrize("bot", ["best", "g48", "tight_aggressive"])
def test_the_leader_raises_and_reraises_more_and_all_by_one_size(bot):
    for story, stack in (("", [15, 20, 60, 1]), ("CO raises 2.2, to BB", [15, 60, 20, 1])):
        assert raises(bot, story, stack) > 1.4 * raises(bot, story, stack, ())
        assert len([action for action in shares(bot, story, stack) if action.to]) == 1


@pytest.mark.parametrize("stack", [[1, 15, 20, 60], [20, 15, 1, 60]])
@pytest.mark.parametrize("size", [2, 2.5])
def test_the_third_stack_gives_the_leader_its_big_blind_with_trash(stack, size):
    story = f"BTN raises {size}, to BB"
    for hole, folds in (("7c2d", 1), ("9c3d", 1), ("AsQs", 0), ("KsKd", 0)):
        view = storytelling.spot(hole, story, stack=stack, payouts=PRIZES)
        assert storytelling.chance(storytelling.mix_of("best", view), "fold") == folds
    assert raises("best", story, stack) < 0.6 * raises("best", story, stack, ())


def test_the_premium_counts_with_deep_stacks_too():
    where = "BTN raises 2.5, to BB", [3, 60, 80, 240]
    assert shares("best", *where)[Action.fold()] > shares("best", *where, ())[Action.fold()] + 0.05


def test_after_the_flop_the_leader_bets_more_and_the_second_stack_less():
    def bets(stack, payouts):
        story = "BTN raises 2.2, BB calls / Kh9h4c: BB checks"
        holes = ["6s5d", "Ad2c", "8s8d", "QdJc", "7c6c", "Td2d"]
        views = [storytelling.spot(hole, story, stack=stack, payouts=payouts) for hole in holes]
        return sum(storytelling.chance(storytelling.mix_of("best", v), "bet") for v in views)

    assert bets([15, 20, 1, 60], PRIZES) > bets([15, 20, 1, 60], ()) + 0.5
    assert bets([15, 60, 1, 20], PRIZES) < bets([15, 60, 1, 20], ()) - 0.5


def test_a_split_needs_no_premium():
    story = "BTN raises 2.2, BB calls / 8s8d8h: BB checks, BTN checks / 6c: BB checks, BTN checks"
    view = storytelling.spot(
        "3c2d", story + " / 6s: BB bets 2", stack=[15, 60, 1, 12], payouts=PRIZES
    )
    assert storytelling.chance(storytelling.mix_of("best", view), "fold") == 0


def slow_icm(stacks, payouts):
    """By every order of finishing. At most one player is out."""
    worth = np.zeros(len(stacks))
    for order in permutations(range(len(stacks))):
        chance, left = 1.0, sum(stacks)
        for seat in order[:-1]:
            chance *= stacks[seat] / left
            left -= stacks[seat]
        worth[list(order[: len(payouts)])] += chance * np.array(payouts)
    return worth


@pytest.mark.parametrize(
    "stacks",
    [
        (1000,) * 4,
        (600, 1000, 2000, 400),
        (3000, 800, 1500, 200),
        (800, 3000, 1500, 200),
        (500,) * 5,
    ],
)
def test_between_the_blinds_each_seat_answers_what_the_other_really_does(stacks):
    """Against every pair of holdings, with none of the bots' own model but the equity table."""

    def worth(won):
        return slow_icm([stacks[0] + won, stacks[1] - won, *stacks[2:]], PRIZES)[:2]

    def goes(line):
        player, view = BotSpec.parse("best").create(), spot(stacks, PRIZES, line).view()
        mixes = [player.mix(view.holding(hole)) for hole in CLASSES]
        return np.array([Action.fold() not in mix.chances for mix in mixes])[CLASS_OF]

    folded_to = "f" * (len(stacks) - 2)
    pushes, calls, stake = goes(folded_to), goes(folded_to + "p"), min(stacks[:2])
    apart = (HOLDINGS[:, None, :, None] != HOLDINGS[None, :, None, :]).all(axis=(2, 3)) / 1225
    wins = class_table()[CLASS_OF][:, CLASS_OF]
    called = [wins * worth(stake)[seat] + (1 - wins) * worth(-stake)[seat] for seat in (0, 1)]
    push_gain = (apart * np.where(calls, called[0], worth(100)[0])).sum(axis=1) - worth(-50)[0]
    call_gain = (apart * pushes[:, None] * (called[1] - worth(100)[1])).sum(axis=0)
    for gains, went in ((push_gain, pushes), (call_gain, calls)):
        missed = (gains.clip(0) - gains * went).mean()
        assert missed < 0.02, "of a prize pool of 100"


def test_with_four_stacks_of_ten_the_small_blind_pushes_any_two_cards():
    assert width("best", (1000,) * 4, PRIZES, "ff") == 1
    assert 0.08 < width("best", (1000,) * 4, PRIZES, "ffp") < 0.14


def test_it_does_not_lean_on_one_who_is_seen_to_call_with_anything():
    table = Table(
        [BotSpec.parse(bot) for bot in ("best", "chump", "gen3", "gen3")], "ABCD", range(4)
    )
    rng = random.Random(0)
    for number in range(80):
        setup = Setup.standard(rng.sample("ABCD", 4), [10_000] * 4)
        table.play(setup, deal_from(tuple(rng.sample(DECK, 52)), 4, HOLDEM), number)
    view = spot((1000,) * 4, PRIZES, "ff").view().holding(parse_cards("7c2d"))
    assert BotSpec.parse("best").create(0, table.observer).mix(view).branch == "sng_fold"


def test_a_users_policy_keeps_its_opens():
    class Folder(Policy):
        def mix(self, spot):
            return always(Action.fold(), "fold", "it folds", {"rank": 0.3, "raise_width": 0.2})

    bot = load_preset("g48").overridden({"preflop": Folder}, "test").create()
    view = storytelling.spot("Ks9d", "", stack=[15, 20, 60, 1], payouts=PRIZES)
    assert bot.mix(view).chances == {Action.fold(): 1}
