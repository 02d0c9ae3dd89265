"""What the text rooms say beyond the betting: when, for what, who, and how it was dealt."""

import pytest

from history_samples import edited, nets, outcome, read, sample
from railbird.cards.card import format_cards
from railbird.history.phh_writer import format_replayed
from railbird.history.sites.dates import find_time
from railbird.history.sites.rooms import room_name
from railbird.history.sources import read_bytes


@pytest.mark.parametrize(
    ("name", "place", "facts"),
    [
        ("pokerstars.txt", 0, "PokerStars|2024-03-01 20:00:00|ET|USD|"),
        ("pokerstars.txt", 2, "PokerStars|2024-03-01 20:02:00|ET||77"),
        ("ggpoker.txt", 0, "GGPoker|2024-03-01 20:00:00||USD|"),
        ("clubgg.txt", 1, "ClubGG|2025-03-01 20:01:00|||77"),
        ("winamax.txt", 0, "Winamax|2024-03-01 20:00:00|UTC|EUR|"),
        ("888.txt", 0, "888poker|2024-03-01 20:00:00||USD|"),
        ("partypoker.txt", 0, "PartyPoker|2024-03-01 20:00:00|CET|USD|"),
        ("partypoker.txt", 1, "PartyPoker|2024-03-01 20:01:00|CET||77"),
        ("wpn.txt", 0, "WPN|2024-03-01 20:00:00|UTC|USD|"),
        ("wpn.txt", 1, "WPN|2024-03-01 20:01:00|UTC||77"),
        ("wpn.txt", 2, "WPN|2014-03-01 20:02:05||USD|"),
        ("ignition.txt", 0, "Ignition|2024-03-01 20:00:00||USD|"),
        ("ignition.txt", 1, "Ignition|2024-03-01 20:01:00|||77"),
        ("coinpoker.txt", 0, "CoinPoker|2026-03-01 20:00:00|CET|USDT|"),
        ("coinpoker.txt", 2, "CoinPoker|2024-03-01 20:02:00|GMT|USDT|"),
        ("coinpoker.txt", 3, "CoinPoker|2026-03-01 20:03:00|CET||77"),
        ("ipoker.xml", 0, "iPoker|2024-03-01 20:00:00||EUR|"),
        ("ipoker.xml", 1, "iPoker|2024-03-01 20:01:00|||900000077"),
        ("ipoker.txt", 0, "iPoker|2024-03-01 20:00:00|GMT|EUR|"),
    ],
)
def test_the_room_time_currency_and_tournament(name, place, facts):
    hand = read(sample(name))[place]
    assert f"{hand.site}|{hand.time}|{hand.time_zone}|{hand.currency}|{hand.event}" == facts
    assert hand.tournament == bool(hand.event)


@pytest.mark.parametrize(
    ("name", "old", "new", "currency"),
    [
        ("pokerstars.txt", " USD)", " CAD)", "CAD"),
        ("pokerstars.txt", " Seat #", " (Play Money) Seat #", ""),
        ("888.txt", "Real Money", "Practice Play", ""),
        ("partypoker.txt", "Real Money", "Play Money", ""),
        ("ipoker.xml", ">real<", ">fun<", ""),
    ],
)
def test_other_money(name, old, new, currency):
    hand = edited(name, old, new)[0]
    assert (hand.status, hand.currency) == ("ok", currency)


@pytest.mark.parametrize(
    ("text", "time", "zone"),
    [
        ("2024/03/01 2:05:00 CET [2024/02/29 20:05:00 ET]", "2024-03-01 02:05:00", "CET"),
        ("2007/10/15 - 05:34:03 (ET)", "2007-10-15 05:34:03", "ET"),
        ("2026/08/14 18:23:58 -04", "2026-08-14 18:23:58", "-04"),
        ("Sunday,December 9, 14:29:49  2012", "2012-12-09 14:29:49", ""),
        ("18.05.2021 8:26 PM", "2021-05-18 20:26:00", ""),
        ("01/02/2024 20:00:00", "None", ""),
    ],
)
def test_dates(text, time, zone):
    found = find_time(text)
    assert (str(found[0]), found[1]) == (time, zone)


def test_a_date_that_cannot_be_read_costs_only_itself():
    hand = edited("pokerstars.txt", "2024/03/01", "2024/13/41")[0]
    assert (hand.status, hand.time) == ("ok", None)


@pytest.mark.parametrize(
    ("printed", "room"),
    [
        ("POKERSTARS", "PokerStars"),
        ("Bodog.eu", "Ignition"),
        ("America's Cardroom", "WPN"),
        ("Pacific Poker", "888poker"),
        ("Natural8", "GGPoker"),
        ("PokerBros", "PokerBros"),
    ],
)
def test_a_room_has_one_name(printed, room):
    assert room_name(printed) == room


def test_who_keeps_their_name():
    people = [
        hand.people for name in ("ignition.txt", "coinpoker.txt") for hand in read(sample(name))
    ]
    assert people == [
        (None, "Hero", None),
        (None, "Hero", None, None),
        (None, None, "Hero"),
        (None, "Hero"),
        ("Bo", "Dee", "Ann"),
        (None, "Hero"),
    ]
    assert read(sample("ggpoker.txt"))[0].people == ("Hero", "12345678", "a1b2c3d4")


def test_ignition_gives_every_card_and_its_owner_outlasts_conversion():
    hand = read(sample("ignition.txt"))[0]
    [converted] = read(format_replayed(hand))
    assert [format_cards(hole) for hole in converted.hand.holes] == ["QcQd", "AhKh", "7d2c"]
    assert [format_cards(hole) for hole in hand.hand.result.shown] == ["QcQd", "AhKh", ""]
    assert converted.people == hand.people


def test_old_ignition_files_have_the_board_only_in_the_summary():
    lines = sample("ignition.txt").splitlines()
    streets = ("*** FLOP", "*** TURN", "*** RIVER")
    hands = read("\n".join([line for line in lines if not line.startswith(streets)]))
    assert list(map(outcome, hands)) == list(map(outcome, read(sample("ignition.txt"))))


def test_a_dead_small_blind_keeps_the_stakes():
    hand = read(sample("ignition.txt"))[0]
    assert hand.stakes == read(format_replayed(hand))[0].stakes == "cash_nl_0.1_0.25"


@pytest.mark.parametrize(
    "posts",
    [
        "Ann folds\nCy folds\nBo wins $0.25",
        "Ann posts big blind [$0.25]\nAnn folds\nCy folds\nBo wins $0.50",
    ],
)
def test_stakes_that_a_header_does_not_state(posts):
    [hand] = read(
        "***** Hand History for Game 1 *****\n"
        "$25 USD NL Texas Hold'em - Friday, March 01, 20:00:00 CET 2024\nSeat 3 is the button\n"
        f"Seat 1: Bo ( $25 )\nSeat 2: Ann ( $25 )\nSeat 3: Cy ( $25 )\n"
        f"Bo posts big blind [$0.25]\n{posts}\n"
    )
    assert hand.stakes == "cash_nl_0.1_0.25"


@pytest.mark.parametrize(
    ("header", "seat", "post", "colon"),
    [
        ("PokerStars Hand #1: Hold'em No Limit ($1/$2)", " in chips", "posts bomb pot", ":"),
        ("Poker Hand #HD1: Hold'em No Limit ($1/$2)", " in chips", "posts the ante", ":"),
        ("Hand #1 - Holdem(No Limit) - $1/$2", "", "posts ante", ""),
    ],
)
def test_a_bomb_pot_starts_on_the_flop(header, seat, post, colon):
    [hand] = read(
        f"{header}\nTable 'Larch' 6-max Seat #1 is the button\n"
        + "".join(f"Seat {n}: {name} ($100{seat})\n" for n, name in enumerate("ABC", 1))
        + "".join(f"{name}{colon} {post} $5\n" for name in "ABC")
        + f"*** HOLE CARDS ***\n*** FLOP *** [2c 7d Kh]\nB{colon} bets $2\nC{colon} folds\n"
        + f"A{colon} folds\nB collected $14 from pot\n*** SUMMARY ***\nTotal pot $15 | Rake $1\n"
    )
    assert (nets(hand), hand.stakes) == ({"A": -5, "B": 9, "C": -5}, "cash_nl_1_2")
    assert (hand.hand.setup.rules.bomb_pot, hand.hand.setup.rules.double_board) == (True, False)


def test_two_boards_are_told_from_a_board_run_twice():
    hands = [
        read(sample("coinpoker.txt"))[1],
        *[read(sample(n))[0] for n in ("clubgg.txt", "wpn.txt")],
    ]
    assert [hand.hand.setup.rules.double_board for hand in hands] == [True, True, False]
    assert {len(hand.hand.reruns) for hand in hands} == {1}
    differing = edited("clubgg.txt", "4h]\n0a1b2c3d: bets $140", "4h]\n0a1b2c3d: bets $14")[0]
    assert differing.reason == "the two boards' flops differ in their betting"


@pytest.mark.parametrize(("answer", "last"), [("calls $1", "call"), ("raises $2 to $3", "fold")])
def test_bet_and_muck_is_a_muck_when_called_and_a_fold_when_raised(answer, last):
    checks = "".join(
        f"*** {s}\nA: checks\nB: checks\n" for s in ("FLOP *** [2c 7d Kh]", "TURN *** [9s]")
    )
    [hand] = read(
        "Poker Hand #HD1: Hold'em No Limit ($0.5/$1)\nTable 'Larch' 6-max Seat #2 is the button\n"
        "Seat 1: A ($50 in chips)\nSeat 2: B ($50 in chips)\n"
        f"B: posts small blind $0.5\nA: posts big blind $1\nB: calls $0.5\nA: checks\n{checks}"
        f"*** RIVER *** [3d]\nA: Bet & Muck $1\nB: {answer}\nA: Bet & Muck folds\n"
        "B collected $4 from pot\n*** SUMMARY ***\nTotal pot $4 | Rake $0\n"
    )
    assert (nets(hand), hand.hand.actions[-1].kind) == ({"A": -2, "B": 2}, last)


@pytest.mark.parametrize(
    "text",
    [
        "***** 888poker Hand History for Game 1 *****\n$1/$2 Blinds No Limit Holdem - ***\n"
        "Seat 1: Ann ( $90 )\nSeat 2: Bo ( $90 )\nAnn posts small blind [$1]\nBo folds\n"
        "** Summary **\nAnn collected [ $1 ]",
        "Game started at: 2014/3/1 20:2:5\nGame ID: 1 1/2 Larch (Hold'em)\nSeat 1: Ann (90).\n"
        "Seat 2: Bo (90).\nPlayer Ann has small blind (1)\nUncalled bet (1) returned to Ann\n"
        "Pot: 0. Rake 0",
    ],
)
def test_a_hand_that_was_never_dealt_is_skipped(text):
    [hand] = read(text)
    assert (hand.status, hand.id) == ("skipped", "1")
    assert "no cards were dealt" in hand.reason


def test_the_old_wpn_format_names_neither_its_limit_nor_a_tournament():
    assert "fixed-limit" in edited("wpn.txt", "0.50/1 Larch", "1/2 Larch")[2].reason
    text = sample("wpn.txt").replace("Larch   (JP) - 2", "$5 Turbo, Table 1")
    hand = read(text.replace("5.45. Rake 0.30", "6").replace("5.45", "6"))[2]
    assert (hand.status, hand.tournament, hand.currency) == ("ok", True, "")


def test_the_old_wpn_format_may_leave_out_a_newcomers_name():
    text = sample("wpn.txt").replace("Seat 2: Bo (60).\n", "").replace("Player Bo", "Player ")
    hand = read(text)[2]
    assert (hand.people, hand.net) == ((None, "Ann"), [-3, 2.45])


CROWD = "".join([f'<player seat="{seat}" name="n{seat}"/>' for seat in range(10, 110)])


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ('name="Bo" chips="€100"', 'name="B&o" chips="€100"', 16, "not valid XML"),
        ('name="Bo" chips="€100"', 'name="&bo;" chips="€100"', 16, "undefined entity"),
        ('type="8"', 'type="99"', 11, "unknown action type '99'"),
        ('seat="6"', 'seat="six"', 11, "seat='six', which is not a number"),
        ('win="€10.70"', 'win="€5"', 11, "a pot of 10, but 5 is collected"),
        ("<gametype>Holdem NL €0.50/€1</gametype>", "", 11, "no game is named"),
        ("DK C7 S2</cards>\n", "x\n" * 600_000, 11, "longer than 1,000,000 characters"),
        ("DK C7 S2</cards>\n", "</cards>" + "<a/>" * 1000, 11, "more than 1,000 elements"),
        ('win="€10.70"', f'win="{"1" * 5000}"', 11, "is not an amount"),
        ("Holdem NL €0.50/€1", "1" * 100_000, 11, "no game is named"),
        ('<player seat="6"', CROWD + '<player seat="6"', 11, "more than 100 seats"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_broken_xml_costs_only_its_hand(old, new, line, reason):
    first, second = edited("ipoker.xml", old, new)
    assert (first.status, first.line, second.status) == ("error", line, "ok")
    assert reason in first.reason


def test_xml_with_entities_is_refused():
    [problem] = read('<!DOCTYPE session [<!ENTITY a "Ann">]>\n' + sample("ipoker.xml"))
    assert "DOCTYPE or entities" in problem.reason


def test_xml_may_be_on_one_line():
    hands = edited("ipoker.xml", "\n", "")
    assert list(map(outcome, hands)) == list(map(outcome, read(sample("ipoker.xml"))))


@pytest.mark.parametrize(
    ("file", "table", "rake", "facts"),
    [
        ("HH20190301 T77-G5.txt", " (Hold'em)", "", (True, "77", "")),
        ("renamed.txt", " (Hold'em)", "", (True, "", "")),
        ("HH20190301 T77-G5.txt", "$5 Turbo, Table 1 (Hold'em)", "", (True, "77", "")),
        ("HH20190301 T77-G0.txt", "Larch (Hold'em) 8-max", ". Rake 0", (True, "77", "")),
        ("renamed.txt", "Larch (Hold'em) 8-max", ". Rake 0", (False, "", "")),
        ("T77-G5/HH20190301 G5.txt", "Larch (Hold'em)", ". Rake 0", (False, "", "USD")),
        ("HH20190301 G5.txt", "PM Larch (Hold'em)", ". Rake 0", (False, "", "")),
    ],
)
def test_chips_and_dollars_in_the_old_wpn_format(file, table, rake, facts):
    text = (
        f"Game started at: 2019/3/1 20:2:5\nGame ID: 1 10/20 {table}\nSeat 1 is the button\n"
        "Seat 1: Ann (1500).\nSeat 2: Bo (1500).\nPlayer Ann has small blind (10)\n"
        "Player Bo has big blind (20)\nPlayer Ann raises (50)\nPlayer Bo folds\n"
        f"Uncalled bet (40) returned to Ann\n------ Summary ------\nPot: 40{rake}\n"
        "*Player Ann does not show cards. Bets: 20. Collects: 40. Wins: 20.\n"
    )
    [hand] = read_bytes(text.encode(), file)
    assert nets(hand) == {"Ann": 20, "Bo": -20}
    assert (hand.tournament, hand.event, hand.currency) == facts


def heads_up(header, club=""):
    [hand] = read(
        f"{header}: {club} Hold'em No Limit ($1/$2) - 2024/03/01 20:00:00 ET\n"
        "Table 'Larch' 2-max Seat #1 is the button\n"
        "Seat 1: Ann ($100 in chips)\nSeat 2: Bo ($60 in chips)\n"
        "Ann: posts small blind $1\nBo: posts big blind $2\n*** HOLE CARDS ***\n"
        "Ann: raises $4 to $6\nBo: folds\nAnn collected $4 from pot\n"
        "*** SUMMARY ***\nTotal pot $4 | Rake $0\n"
    )
    assert hand.status == "ok", hand
    return hand


@pytest.mark.parametrize(
    "club", ["Tournament #1 Club", "Omaha Pot Limit €", "2001/02/03 04:05:06", "Us - $1 Cap} {"]
)
def test_a_home_games_club_says_nothing_of_the_game(club):
    hand = heads_up("PokerStars Home Game Hand #1", f"{{{club}}}")
    assert (hand.stakes, hand.currency, hand.time.year) == ("cash_nl_1_2", "USD", 2024)


@pytest.mark.parametrize(
    ("printed", "number", "site", "identity"),
    [
        ("PokerStars", "1", "PokerStars", "ae74ad3db4e5ff5dbd757791e4e32e1a"),
        ("PokerStars.eu", "1", "PokerStars", "211a5cff7b7a569b38e9f2d1829586d7"),
        ("Pacific Poker", "1", "888poker", "d959cead648b1b310416c7f4e9175d98"),
        ("CoinPoker", "1", "CoinPoker", "166db880278b45e5dab2ea8959a04bbf"),
        ("Poker", "ring_1", "ClubGG", "888fc7c568f3a944959b2838e547e3a2"),
    ],
)
def test_a_hand_keeps_the_identity_that_the_first_release_gave_it(printed, number, site, identity):
    hand = heads_up(f"{printed} Hand #{number}")
    converted = format_replayed(hand)
    lines = [line for line in converted.split("\n") if "venue = " not in line]
    by_the_release = "\n".join([f"venue = '{printed}'", *lines])
    for record in (hand, *read(converted), *read(by_the_release)):
        assert (record.site, record.identity.hex()) == (site, identity)


def test_a_skins_name_in_open_hand_history_is_part_of_the_identity():
    skin, room = [edited("hands.ohh", "Example Room", n)[0] for n in ("Pacific Poker", "888poker")]
    assert skin.site == room.site == "888poker"
    assert skin.identity == read(format_replayed(skin))[0].identity != room.identity
