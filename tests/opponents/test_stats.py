import json
import pickle

import pytest

from opponents.scripted import play
from railbird.opponents.habits import TRACKED, count_tracked
from railbird.opponents.stats import STATISTICS, Tally, count_hand


def counted(hand, key):
    """Seat → (hits, chances), for the seats that have either."""
    at = 2 * TRACKED.index(key)
    pairs = [tuple(counts[at : at + 2]) for counts in count_tracked(hand.result)]
    return {seat: pair for seat, pair in enumerate(pairs) if any(pair)}


YES, NO = (1, 1), (0, 1)


@pytest.mark.parametrize(
    ("script", "key", "expected"),
    [
        # A walk gives the big blind no chance.
        ("f f f f f", "vpip", {0: NO, 2: NO, 3: NO, 4: NO, 5: NO}),
        # Completing the small blind counts, and checking the big blind does not.
        ("f f f f c c 2 f", "vpip", {0: YES, 1: NO, 2: NO, 3: NO, 4: NO, 5: NO}),
        ("c 8 f f f f f", "pfr", {0: NO, 1: NO, 2: NO, 3: YES, 4: NO, 5: NO}),
        # A limp-reraise counts, and nobody after it has a chance.
        ("c 8 f f f f 24 f", "three_bet", {0: NO, 1: NO, 2: YES, 4: NO, 5: NO}),
        ("6 f f f f c  c 6 18 c  20 f", "af", {1: (2, 0), 2: (1, 1)}),
        ("6 f f f f c  c 6 18 c  20 f", "fold_to_bet", {1: NO, 2: (1, 2)}),
        ("6 f f f f c  c 6 18 c  20 f", "wtsd", {1: NO, 2: NO}),
        ("200 f f f f c", "wtsd", {1: YES, 2: YES}),
        ("6 f f f f c  c 6 f", "cbet", {2: YES}),
        ("6 f f f f c  c c  2 f", "cbet", {2: NO}),
        # A bet into the raiser takes the chance away.
        ("6 f f f f c  6 f", "cbet", {}),
        ("6 f f f f c  6 f", "fold_to_cbet", {}),
        # Once the continuation bet is raised, those behind no longer face it.
        ("6 c f f c c  c c 9 f 27 f f", "fold_to_cbet", {3: YES, 0: NO}),
        ("6 18 f f f f f", "fold_to_reraise", {2: YES}),
        ("200 f f f f f", "shove", {2: YES}),
        ("6 f f f f c  c 6 c  20 c  c 100 f", "large_bet", {1: YES, 2: (1, 2)}),
        ("6 f f f f c  c 6 c  20 c  c 100 f", "overbet", {1: NO, 2: YES}),
        # Queen high bets the flop, and a pair of jacks the turn.
        ("6 f f f f c  c 6 c  c 9 c  c c", "bluff", {2: (1, 2)}),
        ("6 f f f f c  c 6 c  c 9 f", "bluff", {}),
    ],
)
def test_hits_and_chances(script, key, expected):
    assert counted(play(script), key) == expected


def test_a_player_who_cannot_raise_has_no_chance_to_three_bet():
    hand = play("20 f f f f f", stacks=[200, 200, 200, 15, 200, 200])
    assert set(counted(hand, "three_bet")) == {0, 1, 4, 5}


def test_a_raise_that_nobody_could_answer_is_no_chance_to_three_bet():
    hand = play("c c 50 f f f c f", stacks=[200, 200, 200, 40, 50, 200])
    assert set(counted(hand, "three_bet")) == {0, 1, 5}


def test_tallies_add_up_and_pickle():
    one = Tally()
    one.add(count_hand(play("6 f f f f c  c 6 f").result)[2])
    two = pickle.loads(pickle.dumps(one + one))
    assert (one.hands, two.hands, two.pairs()["cbet"]) == (1, 2, (2, 2))
    assert tuple(two.rates()) == STATISTICS
    assert (two.rates()["pfr"], two.rates()["three_bet"]) == (1, None)


@pytest.mark.parametrize("folder", ["pluribus", "online/homegame"])
def test_stats_equal_the_reference_counts(cli, shared_hands, folder):
    expected = json.loads((shared_hands / folder / "stats.json").read_text())
    run = cli("stats", shared_hands / folder, "--json")
    assert (run.status, run.json["hands"]) == (0, expected["hands"])
    for player in expected["players"].values():
        del player["walks"]
    players = run.json["players"]
    for player in players.values():
        del player["fold_to_bet"]
    assert players == expected["players"]
