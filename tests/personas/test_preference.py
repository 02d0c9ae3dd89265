import json
import random
from pathlib import Path

import numpy as np
import pytest

from railbird.bots.personas.preference import best_first, class_scores, connectivity, preference
from railbird.bots.personas.traits import PREFERENCES, Taste
from railbird.bots.spec import BotSpec
from railbird.cards.card import RANKS, parse_cards
from railbird.cards.holdings import CLASS_NAMES
from railbird.cards.variant import OMAHA, SHORT_DECK
from railbird.equity.omaha import omaha_percentile

REFERENCE = json.loads((Path(__file__).parents[1] / "cases" / "reference.json").read_text())


def scores_of(name, **options):
    return dict(zip(CLASS_NAMES, class_scores(PREFERENCES[name], **options), strict=True))


@pytest.mark.parametrize(("title", "expected"), REFERENCE["preference_top"].items())
def test_scores_match_the_reference(title, expected, cli):
    name = title.lower().replace(" ", "_").replace("-", "_")
    hands = cli("range", "--bot", f"nit@preference={name}", "--json").json["hands"]
    found = [{"hand": hand["hand"], "score": round(hand["score"], 6)} for hand in hands]
    assert found[: len(expected)] == expected


@pytest.mark.parametrize(
    ("lowest", "straights", "hands"),
    [
        (0, 4, "JT T9 98 87 76 65 54"),
        (0, 3, "QJ QT J9 T8 97 86 75 64 53 43"),
        (0, 2, "KQ KJ KT Q9 J8 T7 96 85 74 63 52 42 32"),
        (0, 1, "AK AQ AJ AT A5 A4 A3 A2 K9 Q8 J7 T6 95 84 73 62"),
        # A short deck has six straights, from A6789 up.
        (4, 4, "JT T9 98"),
        (4, 3, "QJ QT J9 T8 97 87"),
        (4, 2, "KQ KJ KT Q9 J8 T7 96 86 76"),
        (4, 1, "AK AQ AJ AT A9 A8 A7 A6 K9 Q8 J7 T6"),
    ],
)
def test_connectivity_counts_the_straights_of_the_deck(lowest, straights, hands):
    pairs = [(high, low) for high in range(lowest, 13) for low in range(lowest, high + 1)]
    found = {RANKS[a] + RANKS[b] for a, b in pairs if connectivity(a, b, lowest) == straights}
    assert found == set(hands.split())


@pytest.mark.parametrize("name", PREFERENCES)
def test_every_taste_keeps_pairs_in_order_and_suited_above_offsuit(name):
    scores = scores_of(name)
    pairs = [scores[rank * 2] for rank in RANKS]
    assert pairs == sorted(set(pairs))
    assert all(scores[hand] > scores[hand[:2] + "o"] for hand in scores if hand.endswith("s"))


def test_strict_dominance_lifts_a_hand_to_those_it_dominates():
    raw, strict = scores_of("straight_freak"), scores_of("straight_freak", strict_dominance=True)
    assert raw["T9o"] > raw["ATo"]
    assert strict["ATo"] >= strict["T9o"] >= raw["T9o"]


def test_a_preference_fills_only_the_ratings_that_its_layer_leaves_unset():
    def ratings(bot):
        return BotSpec.parse(bot).config.settings.of(Taste).ratings

    assert ratings("nit@preference=flush_freak,pair_rating=1") == (1, 10, 6, 3, 3, 3, 3)
    assert ratings("professional@preference=flush_freak") == PREFERENCES["flush_freak"]


def test_a_short_deck_orders_only_its_own_hands():
    scores = class_scores(PREFERENCES["neutral"], SHORT_DECK).tolist()
    order = [CLASS_NAMES[cell] for cell in best_first(scores, SHORT_DECK)]
    assert (len(order), order[0], order[-1]) == (81, "AA", "76o")


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("AsAhKsKh", "AsAhKdKc"),  # Suits.
        ("JsTs9h8h", "Js7s4h2h"),  # A rundown.
        ("KsKh7d2c", "Ks9h7d2c"),  # A pair.
        ("AsKhQdJc", "8s7h6d5c"),  # High cards.
        ("AsAh7d2c", "AsAhAd2c"),  # A third ace is a dead card.
        ("As7s8h2d", "Ah7s8s2d"),  # The nut suit.
    ],
)
def test_omaha_hands_are_scored_on_all_four_cards(better, worse):
    taste = preference(PREFERENCES["neutral"], False, OMAHA)
    assert taste.rank(parse_cards(better)) < taste.rank(parse_cards(worse))


def test_omaha_ranks_are_uniform_and_follow_the_computed_order():
    shuffler, taste = random.Random(1), preference(PREFERENCES["neutral"], False, OMAHA)
    holes = [shuffler.sample(OMAHA.deck, 4) for _ in range(1500)]
    ranks = [taste.rank(hole) for hole in holes]
    assert np.quantile(ranks, [0.1, 0.5, 0.9]) == pytest.approx([0.1, 0.5, 0.9], abs=0.04)
    assert np.corrcoef(ranks, [omaha_percentile(hole) for hole in holes])[0, 1] > 0.8


def test_omaha_tastes_differ():
    rundown, pairs = parse_cards("9s8s7h6h"), parse_cards("QsQh5d5c")
    straights, sets = [
        preference(PREFERENCES[name], False, OMAHA)
        for name in ("straight_freak", "pocket_pair_freak")
    ]
    assert straights.rank(rundown) < straights.rank(pairs)
    assert sets.rank(pairs) < sets.rank(rundown)
