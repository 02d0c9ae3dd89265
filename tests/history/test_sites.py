import csv
import io
import json
from decimal import Decimal
from itertools import permutations

import pytest

from history_samples import edited, outcome, read, sample
from railbird.cards.card import format_cards
from railbird.history.faults import HistoryError, NotPlayed
from railbird.history.sites.amounts import parse_money
from railbird.history.sites.card_names import find_language, split_cards
from railbird.history.sites.games import find_game

ANN, BO = "Ann @ a1", "B @ o @ b2"
OUTCOMES = {
    "pokerstars.txt": [
        (163, {"Bo": 120, "Zoé": 1139.5, "Eli": 98.5, "Ann": 79.5}),
        (40, {"Bo": 59.5, "Ann": 99.5}),
        (595, {"Bo": 2370, "Cy": 0, "Ann": 2775}),
        (102, {"Cy": 0, "Ann": 100, "Bo": 48}),
    ],
    "ggpoker.txt": [
        (2.5, {"Hero": 6.31, "12345678": 6.5, "a1b2c3d4": 5}),
        (10, {"Hero": 206, "12345678": 198, "a1b2c3d4": 196}),
    ],
    "winamax.txt": [(11.5, {"Bo": 99.5, "Zoé": 95, "Dee": 99, "Ann": 106})],
    "888.txt": [(62, {"Bo": 99.5, "Cy": 0, "Dee": 98.5, "Ann": 1129.5})],
    "partypoker.txt": [
        (6.5, {"Bo": 99.5, "Cy": None, "Ann": 103.2}),
        (11500, {"Bo": 11500, "Cy": 7700, "Ann": 14900}),
    ],
    "wpn.txt": [
        (15.6, {"Bo": 29.9, "Cy": 19.75, "Dee": 11.65, "Ann": 24.9}),
        (280, {"Bo": 1940, "Cy": 890, "Ann": 3170}),
        (6, {"Bo": 57, "Ann": 102.45}),
    ],
    "ignition.txt": [
        (20.35, {"Big Blind": 0, "UTG [ME]": 34.35, "Dealer": 29.65}),
        (575, {"Small Blind": 0, "Big Blind [ME]": 5295, "UTG": 60, "Dealer": 3780}),
    ],
    "coinpoker.txt": [
        (26, {"0a1b2c3d": 15.4, "4e5f6a7b": 0, "Hero": 24.6}),
        (6, {"8c9d0e1f": 14.85, "Hero": 24.85}),
        (0.15, {"Bo": 1.09, "Dee": 1.98, "Ann": 1.93}),
        (2250, {"2b3c4d5e": 7875, "Hero": 8125.5}),
    ],
    "clubgg.txt": [(300, {"0a1b2c3d": 147, "Hero": 197}), (100, {"0a1b2c3d": 1050, "Hero": 950})],
    "ipoker.txt": [(40, {"Bo": 0, "Ann": 118})],
    "ipoker.xml": [
        (10, {"Bo": 99.5, "Zoé & co": 77, "Dee": 56.5, "Ann": 1107.2}),
        (1000, {"Bo": 0, "Ann": 2000}),
    ],
    "pokernow.csv": [(2.4, {BO: 11.2, ANN: 8.8}), (0.2, {ANN: 8.9, BO: 11.1})],
    "hands.ohh": [(10.1, {"Bo": 19.9, "Cy": 9.6, "Ann": 15})],
}


@pytest.mark.parametrize("name", OUTCOMES)
def test_each_site_replays_to_the_right_pot_stacks_and_seat_order(name):
    outcomes = [outcome(hand) for hand in read(sample(name))]
    assert outcomes == OUTCOMES[name]
    assert [list(stacks) for _, stacks in outcomes] == [list(s) for _, s in OUTCOMES[name]]


def test_one_file_may_mix_sites():
    names = [name for name in OUTCOMES if name.endswith(".txt")]
    hands = read("".join(map(sample, names)))
    assert [outcome(hand) for hand in hands] == [one for name in names for one in OUTCOMES[name]]


@pytest.mark.parametrize("joint", ["", "\0"])
def test_files_may_be_joined_with_no_line_end(joint):
    for names in permutations(["888.txt", "ggpoker.txt", "partypoker.txt", "winamax.txt"], 2):
        hands = read(joint.join(sample(name).strip() for name in names))
        assert list(map(outcome, hands)) == [one for name in names for one in OUTCOMES[name]]


def test_a_hand_with_a_damaged_header_is_reported_and_costs_only_itself():
    first, lost, *rest = edited("pokerstars.txt", "PokerStars Hand #900000000002", "Main no 2")
    assert (lost.status, lost.line, lost.reason) == (
        "error",
        52,
        "this hand has no header that is known",
    )
    assert list(map(outcome, [first, *rest])) == [OUTCOMES["pokerstars.txt"][n] for n in (0, 2, 3)]
    headless, *rest = read(sample("pokerstars.txt")[400:])
    assert (headless.reason, len(rest)) == ("the hand is cut short: its start is missing", 3)


def test_stakes_keys():
    hands = read(sample("pokerstars.txt") + sample("ggpoker.txt"))
    assert [hand.stakes for hand in hands[1:]] == [
        "cash_nl_0.5_1",
        "sng_9max",
        "cash_sd_1_1",
        "cash_nl_0.02_0.05",
        "cash_plo_1_2",
    ]


def test_mucked_cards_are_known_but_not_public():
    hand = read(sample("pokerstars.txt"))[0].hand
    assert [format_cards(hole) for hole in hand.holes] == ["7d7s", "QcQd", "", "AhKh"]
    assert [format_cards(hole) for hole in hand.result.shown] == ["7d7s", "", "", "AhKh"]


@pytest.mark.parametrize(
    "site", ["pokerstars.txt", "winamax.txt", "888.txt", "partypoker.txt", "wpn.txt"]
)
@pytest.mark.parametrize(
    "name",
    ["a: b", "x (1)", "[Ah Kd]", "me@home", "1234", "Small Blind", "Bo folds", "Seat 1", "B"],
)
def test_any_name_reads_as_a_name(site, name):
    pot, stacks = outcome(edited(site, "Ann", name)[0])
    assert (pot, stacks[name]) == (OUTCOMES[site][0][0], OUTCOMES[site][0][1]["Ann"])


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "reason"),
    [
        ("pokerstars.txt", "calls $39.50", "calls $39", 17, "Zoé puts in 39, but a call is 39.5"),
        ("pokerstars.txt", "$3 to $4", "$0.5 to $1.5", 14, "to 1.50 is illegal: minimum 2.00"),
        ("pokerstars.txt", "pot $163", "pot $164", 1, "pot of 163, but the summary says 164"),
        ("pokerstars.txt", "Rake $3", "Rake $2", 1, "160 is collected after 2 in fees"),
        (
            "pokerstars.txt",
            "Bo collected $120",
            "Ann collected $120",
            1,
            "Bo a winner, who is not paid",
        ),
        ("pokerstars.txt", "[9h]", "[Kd]", 24, "Kd is dealt twice"),
        ("pokerstars.txt", "[9h]", "[9x]", 1, "'9x' is not a card"),
        ("pokerstars.txt", "Eli: checks\n", "", 13, "Ann acts out of turn: Eli is to act"),
        ("pokerstars.txt", "Board [Kd 7c 2s 9h 3d]", "Board [Kd 7c 2s 9h 4d]", 1, "summary's"),
        ("pokerstars.txt", "Seat 6: Eli ($", "Seat 6: Ann ($", 7, "two seats have the name"),
        ("ggpoker.txt", "a1b2c3d4: folds\nHero", "Hero", 13, "a1b2c3d4 is to act"),
        ("888.txt", "Ann collected [ 59 $ ]", "", 29, "nobody collects the pot"),
        ("888.txt", "[ 59 $ ]", "[ 30 $ ]", 2, "a pot of 62, but 30 is collected"),
        ("pokernow.csv", "collected 2.40", "collected 2.50", 25, "2.5 is collected"),
        ("hands.ohh", '"Oak"', "Oak", 5, "not valid JSON"),
        ("hands.ohh", '"amount": 4.4', '"amount": "x"', 1, "not an amount"),
        ("hands.ohh", '"Call"', '"Cal"', 1, "unknown action 'cal'"),
    ],
)
def test_a_contradiction_is_reported_and_the_rest_goes_on(name, old, new, line, reason):
    first, *rest = edited(name, old, new)
    assert (first.status, first.line) == ("error", line)
    assert reason in first.reason
    assert [outcome(hand) for hand in rest] == OUTCOMES[name][1:]


def test_a_hand_cut_off_in_mid_line_does_not_take_the_next_with_it():
    text = sample("pokerstars.txt")
    cut, *rest = read(text[: text.index("7c 2s]")] + text[text.index("PokerStars", 10) :])
    assert "cut short" in cut.reason
    assert [outcome(hand) for hand in rest] == OUTCOMES["pokerstars.txt"][1:]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hold'em No Limit", "Razz Limit", "Razz is not played"),
        ("*** HOLE CARDS ***", "Hand cancelled", "cancelled"),
        ("PokerStars Hand", "Full Tilt Poker Game", "Full Tilt's, is not read"),
        ("PokerStars Hand", "EverestPoker Game", "Everest's, is not read"),
        ("PokerStars Hand", "Stage", "Absolute Poker's, is not read"),
    ],
)
def test_what_we_do_not_play_is_skipped_with_its_reason(old, new, reason):
    hand = edited("pokerstars.txt", old, new)[0]
    assert (hand.status, hand.id) == ("skipped", "900000000001")
    assert reason in hand.reason


def test_a_missing_uncalled_bet_line_changes_nothing():
    hand = edited("ggpoker.txt", "Uncalled bet ($1.5) returned to Hero\n", "")[0]
    assert outcome(hand) == OUTCOMES["ggpoker.txt"][0]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pokerstars.txt", "Eli: folds", "Eli: folds (disconnect)"),
        ("pokerstars.txt", "Zoé: mucks hand", "Zoé: mucks [Qc Qd]"),
        ("pokerstars.txt", "FLOP *** [", "FLOP ***  ["),
        ("pokerstars.txt", "$", "Rs. "),
        ("pokerstars.txt", "PokerStars Hand", "PokerStars Zoom Hand"),
        ("pokerstars.txt", "(3000 in chips)", "(3000 in chips, $2.50 bounty)"),
        ("pokerstars.txt", "FIRST Board", "FIRST\nBoard"),
        ("pokerstars.txt", "Eli: checks", "Eli has timed out while disconnected\nEli: checks"),
        ("ggpoker.txt", "*** SHOWDOWN", "Hero: Chooses to EV Cashout\n*** SHOWDOWN"),
        ("pokerstars.txt", " in chips", " in Chips"),
        ("pokerstars.txt", "posts small blind", "posts the small blind of"),
        ("pokerstars.txt", "showed [Ah Kh]", "showed [Ah Kh-Kh Kd Ah 9h 7c]"),
        ("wpn.txt", "*** SUMMARY ***\n", ""),
        ("ignition.txt", "Dealer : Call 200\n", "Dealer : Call 200\n" * 3),
        ("ignition.txt", "Total Pot($20.35)\n", ""),
        ("ignition.txt", "Raises $1 to $1", "Raises $1"),
        ("ignition.txt", "Bovada Hand", "Bodog.eu Hand"),
        ("winamax.txt", "FLOP *** [", "FLOP ***: ["),
        ("winamax.txt", "€", "â‚¬"),
        ("888.txt", "1.100,50", "1Â\u00a0100,50"),
        ("partypoker.txt", "600/1 200", "600/1.2K"),
        ("partypoker.txt", "wins 11,500 chips", "wins\u00a011,500\u00a0chips"),
        ("partypoker.txt", "Seat 2: ", "seat2: "),
        ("partypoker.txt", "Hold'em - Friday", "Hold'em-Friday"),
        ("hands.ohh", '"amount": 4.4', '"amount": "4.4"'),
        ("hands.ohh", '"seat": 1,', '"seat": 1.0,'),
        ("hands.ohh", '"seat": 1,', '"seat": "1",'),
        ("winamax.txt", " - ", " \u2013 "),
        ("winamax.txt", " ", "\u00a0"),
        ("pokerstars.txt", "PokerStars Hand #", "PokerStars\u00a0Hand\u00a0#"),
        ("pokernow.csv", "♥", "â™¥"),
    ],
)
def test_another_way_to_print_the_same_hands(name, old, new):
    assert [outcome(hand) for hand in edited(name, old, new)] == OUTCOMES[name]


@pytest.mark.parametrize(("call", "stack"), [("$4", 95.5), ("$3.50", 96)], ids=["dead", "live"])
def test_a_second_small_blind_is_dead_or_live_as_the_call_shows(call, stack):
    [hand] = read(
        "PokerStars Hand #1:  Hold'em No Limit ($0.50/$1)\nTable 'T' Seat #4 is the button\n"
        + "".join(f"Seat {seat}: {name} ($100 in chips)\n" for seat, name in enumerate("ABCD", 1))
        + "A: posts small blind $0.50\nB: posts big blind $1\nD: posts small blind $0.50\n"
        + f"C: raises $3 to $4\nD: calls {call}\nA: folds\nB: folds\n*** FLOP *** [2c 3c 4c]\n"
        + f"C: bets $5\nD: folds\nC collected ${105.5 - stack:g} from pot\n*** SUMMARY ***\n"
        + f"Total pot ${105.5 - stack:g} | Rake $0"
    )
    assert outcome(hand)[1]["D"] == stack


def test_five_card_omaha_under_a_plain_title_is_skipped():
    assert edited("ggpoker.txt", "[Ac As Kc Ks]", "[Ac As Kc Ks 2d]")[1].status == "skipped"


def test_short_deck_takes_the_ranking_that_its_result_shows():
    text = (
        sample("pokerstars.txt").replace("[Ah Qh]", "[8c Ts]").replace("9h 6h] [Kd]", "9h 6h] [Qd]")
    )
    text = text.replace("6h Kd", "6h Qd").replace("Ann cashed out the hand for $60 |", "@")
    for winner, reversed_ranking in (("Ann", False), ("Cy", True)):
        hand = read(text.replace("@ Cash Out Fee $0.60", f"{winner} collected $100 from pot"))[3]
        assert hand.hand.setup.variant.trips_beat_straight == reversed_ranking


def test_pokernow_finds_whose_cards_are_yours_and_reads_either_order():
    header, *rows = sample("pokernow.csv").splitlines()
    for lines in (rows, rows[::-1]):
        first, second = read("\n".join([header, *lines]))
        assert (first.id, second.id) == ("1", "2")
        assert [format_cards(hole) for hole in first.hand.holes] == ["", "AhTh"]


def test_pokernow_columns_may_come_in_any_order():
    rows = csv.reader(sample("pokernow.csv").splitlines())
    csv.writer(text := io.StringIO(), delimiter=";").writerows(["", *row[::-1]] for row in rows)
    assert list(map(outcome, read(text.getvalue()))) == OUTCOMES["pokernow.csv"]


def test_a_walk_with_a_dead_small_blind_has_no_pot():
    text = sample("pokernow.csv").replace("collected 0.20", "collected 0")
    text = text.replace("bet of 0.10", "bet of 0.20")
    text = text.replace('"""B @ o @ b2"" posts a small blind of 0.10"', "Dead Small Blind")
    assert outcome(read(text)[1]) == (0, {ANN: 8.8, BO: 11.2})


def test_open_hand_histories_may_sit_in_an_array_on_one_line():
    hands = read(json.dumps([json.loads(sample("hands.ohh"))] * 3))
    assert [outcome(hand) for hand in hands] == OUTCOMES["hands.ohh"] * 3


@pytest.mark.parametrize(
    ("names", "anonymous"),
    [
        ({"Ann": "Player3"}, {3}),
        ({"Ann": "Small Blind"}, set()),
        ({"Ann": "Dealer", "Bo:": "Small Blind:", "Bo ": "Small Blind "}, {0, 3}),
        ({"Ann": "Hero", "Eli": "4f0e9a1c"}, set()),
    ],
)
def test_anonymous_names(names, anonymous):
    text = sample("pokerstars.txt")
    for old, new in names.items():
        text = text.replace(old, new)
    assert read(text)[0].anonymous == anonymous


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("$1,250.50", "1250.5"),
        ("0,02 $", "0.02"),
        ("1.183.764 $", "1183764"),
        ("42.797,60 $", "42797.6"),
        ("1\u00a0200", "1200"),
        ("1,000", "1000"),
        ("0.125", "0.125"),
        ("€3 EUR", "3"),
        ("₹1,00,000", "100000"),
    ],
)
def test_amounts(text, amount):
    assert parse_money(text) == Decimal(amount)


@pytest.mark.parametrize("text", ["1.2.3", "1,000,5", "9" * 25])
def test_what_is_no_amount(text):
    with pytest.raises(HistoryError):
        parse_money(text)


@pytest.mark.parametrize(
    "text",
    [
        "[Ah Jc] [Qd] [Ts]",
        "A♥, J♣, Q♦, 10♠",
        "AHerz, BKreuz, DKaro, 10Pik",
        "Eh, Knc, Dd, Ts",
        "Ah, Bc, Vd, Ts",
        "Тh, Вc, Дd, 10s",
        "Òh, Âc, Äd, Ts",
        "Ac, Jt, Qd, 10p",
    ],
)
def test_cards_in_other_languages(text):
    names = split_cards(text)
    assert format_cards(find_language(names)[name] for name in names) == "AhJcQdTs"


@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("Tournament #1, Omaha Lovers' Night Hold'em No Limit - Level1", "holdem"),
        ("Mixed NLH/PLO (Omaha Pot Limit) - Level II", "omaha"),
        ("ShortDeck No Limit ($1)", "shortdeck"),
        ("$1/$2 USD NL Short Deck", "shortdeck"),
        ("0.10/0.25 Omaha Hi Game Table (PL)", "omaha"),
    ],
)
def test_games(title, game):
    assert find_game(title).name == game


@pytest.mark.parametrize(
    "title",
    [
        "PLO-5",
        "5 Card Omaha Pot Limit",
        "Omaha Hi/Lo Pot Limit",
        "Pot Limit OmahaHL",
        "Hold'em Pot Limit",
    ],
)
def test_games_that_only_look_like_ours(title):
    with pytest.raises(NotPlayed):
        find_game(title)
