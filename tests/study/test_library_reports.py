"""What the index answers, against the same questions put to the hands one by one."""

import re
from collections import Counter
from datetime import date, datetime, timedelta
from decimal import Decimal

import numpy as np
import pytest
from scipy import stats

from history_samples import SAMPLES, read, sample
from railbird import Range, match
from railbird.cards.holdings import holding_index
from railbird.game.all_in import expected_payouts
from railbird.history import read_hands
from railbird.opponents.stats import STATISTICS
from railbird.store import Filter, Library
from railbird.store.library import blocks, intake
from railbird.store.library.intake import HandSource
from railbird.study.results import results
from railbird.study.search import search
from railbird.study.tracking import report

BOTS = ["loose_aggressive", "nit", "chump", "flock", "wildfire"]
WHO = "loose_aggressive"
REPORTED = SAMPLES.parents[1] / "cases" / "reported"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Hands an hour apart, and their library, which has many blocks and got them out of order."""
    folder = tmp_path_factory.mktemp("played")
    match(BOTS, hands=400, seed=3, workers=1, log=folder / "log.phhs")
    hands = list(read_hands([folder / "log.phhs"]))
    for hours, hand in enumerate(hands):
        hand.time = datetime(2026, 1, 25) + timedelta(hours=hours)
    with pytest.MonkeyPatch.context() as patch, Library(folder / "hands.sqlite") as library:
        patch.setattr(intake, "BATCH", 30)
        patch.setattr(blocks, "_SMALL_BLOCK", 50)
        with library.intake() as adding:
            for hand in hands[200:] + hands[:200]:
                adding.add(hand, HandSource.of_table("t", "T"))
        yield hands, library


def seat_of(hand, name=WHO):
    return hand.people.index(name)


def won(hand):
    return hand.net[seat_of(hand)]


def did(hand, street):
    own = [a for a in hand.played.actions if a.seat == seat_of(hand) and a.street == street]
    return [acted.kind for acted in own]


def raises(hand):
    return sum(a.kind == "raise" and a.street == 0 for a in hand.played.actions)


def hole(hand):
    return hand.played.holes[seat_of(hand)]


def listed(hand, cards):
    return Range.parse(cards).weights[holding_index(*hole(hand))]


def showed_down(hand):
    return hand.played.result.showdown and not hand.played.result.folded[seat_of(hand)]


@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        ({"seat": "sb, bb"}, lambda h: seat_of(h) < 2),
        ({"pot": "3-bet"}, lambda h: raises(h) == 2),
        ({"cards": "22+,AK"}, lambda h: listed(h, "22+,AK")),
        ({"cards": "As"}, lambda h: "As" in map(str, hole(h))),
        (
            {"cards": "AhKh,AsKs,7c2d,Qs5d,9h8c,Td4c"},
            lambda h: listed(h, "AhKh,AsKs,7c2d,Qs5d,9h8c,Td4c"),
        ),
        ({"number": "#7"}, lambda h: h.id == "7"),
        ({"board": "Kd"}, lambda h: "Kd" in map(str, h.played.board)),
        ({"line": "*/xc"}, lambda h: did(h, 1)[:2] == ["check", "call"]),
        ({"line": "*/x."}, lambda h: did(h, 1) == ["check"]),
        ({"did": "pfr"}, lambda h: "raise" in did(h, 0)),
        ({"could": "wtsd"}, lambda h: h.played.board and "fold" not in did(h, 0)),
        ({"min_pot": 5, "max_pot": 20}, lambda h: 500 <= h.pot <= 2000),
        ({"result": "lost", "min_result": 1}, lambda h: won(h) <= -100),
        ({"showdown": True}, showed_down),
        ({"all_in": True}, lambda h: showed_down(h) and expected_payouts(h.played)),
        (
            {"since": "2026-01-31", "until": "2026-01-31"},
            lambda h: h.time.date() == date(2026, 1, 31),
        ),
    ],
)
def test_each_condition(played, conditions, holds):
    hands, library = played
    expected = [hand.time for hand in hands if holds(hand)]
    assert 0 < len(expected) < len(hands)
    wanted = Filter(player=WHO, **conditions)
    assert [hand.time for hand in library.hands(library.ids(wanted))] == expected
    assert search(library, wanted, limit=1)["total"] == len(expected)


def test_the_conditions_hold_for_one_seat_and_a_hand_is_listed_once(played):
    hands, library = played
    found = search(library, Filter(result="lost", seat="SB,BB"), limit=1000)
    assert len(found["hands"]) == found["total"] == sum(min(hand.net[:2]) < 0 for hand in hands)
    assert all(hand["net"] < 0 and hand["seat"] in ("SB", "BB") for hand in found["hands"])


@pytest.mark.parametrize(
    ("order", "key", "value"),
    [
        ("newest", "time", lambda h: h.time.isoformat()),
        ("pot", "pot", lambda h: h.pot),
        ("won", "net", won),
    ],
)
def test_pages_of_an_order_follow_each_other(played, order, key, value):
    hands, library = played
    pages = [search(library, Filter(player=WHO), order, 40, offset) for offset in (0, 40, 80)]
    listed = [hand for page in pages for hand in page["hands"]]
    assert [hand[key] for hand in listed] == sorted(map(value, hands), reverse=True)[:120]
    assert len({hand["id"] for hand in listed}) == 120


def test_results_and_their_graph(played):
    hands, library = played
    found = results(library, Filter(player=WHO), by="month")
    [account], each = found["accounts"], np.array([won(hand) for hand in hands])
    assert (found["hands"], found["net"]) == (400, each.sum())
    assert found["bb_per_100"] == pytest.approx(each.mean())
    assert found["ci95"] == pytest.approx(stats.sem(each) * stats.t.ppf(0.975, 399))
    graph = account["graph"]["money"]
    assert graph["total"] == [0, *each.cumsum()]
    assert graph["showdown"][-1] == sum(won(hand) for hand in hands if showed_down(hand))
    assert graph["non_showdown"][-1] == found["net"] - graph["showdown"][-1]
    assert graph["expected"][-1] == pytest.approx(found["all_in_net"]) != found["net"]
    months = [(row["date"], row["hands"], row["net"]) for row in account["by_date"]]
    assert months == [("2026-01", 168, each[:168].sum()), ("2026-02", 232, each[168:].sum())]
    by_seat = Counter()
    for hand in hands:
        by_seat[hand.played.setup.position(seat_of(hand))] += won(hand)
    assert {row["seat"]: row["net"] for row in account["by_seat"]} == by_seat


def test_without_rake_the_all_in_values_of_a_table_cancel(played):
    values = [results(played[1], Filter(player=name))["all_in_net"] for name in BOTS]
    assert sum(values) == pytest.approx(0, abs=1e-3)


def test_a_report_agrees_with_stats_and_its_pool_is_everyone_else(cli, played):
    library = played[1]
    players = cli("stats", library.path.with_name("log.phhs"), "--json").json["players"]
    [found], [pool] = (report(library, Filter(player=name))["reports"] for name in (WHO, None))
    for key in STATISTICS:
        others = np.sum([players[name][key] for name in BOTS if name != WHO], axis=0).tolist()
        assert (found["stats"][key], found["pool"]["stats"][key]) == (players[WHO][key], others)
        assert np.add(others, players[WHO][key]).tolist() == pool["stats"][key]
    assert [(row["seat"], row["hands"], row["pool"]["hands"]) for row in found["by_seat"]] == [
        (seat, 80, 320) for seat in ("UTG", "CO", "BTN", "SB", "BB")
    ]


def library_of(path, *texts):
    with Library(path) as library, library.intake() as adding:
        for text in texts:
            for hand in read(text):
                adding.add(hand, HandSource.of_table("t", "T"))
    return "--library", path


def phh(number, extra, blinds=(1, 2)):
    """Ann wins the small blind."""
    return (
        f"variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = {list(blinds)}\n"
        f"min_bet = {blinds[1]}\nstarting_stacks = [900, 900]\nplayers = ['Ann', 'Bo']\n"
        f"actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']\nhand = {number}\n{extra}\n"
    )


def test_rooms_currencies_and_tournaments_are_never_added(cli, tmp_path):
    library = library_of(
        tmp_path / "l",
        phh(1, "venue = 'Larch'\ncurrency = 'USD'"),
        phh(2, "venue = 'LARCH'\ncurrency = 'USD'", (2, 4)),
        phh(3, "venue = 'Larch'\ncurrency = 'EUR'"),
        phh(4, "venue = 'Larch'"),
        phh(5, "venue = 'Elm'\ncurrency = 'USD'"),
        phh(6, "venue = 'Elm'\n_tournament = true\nevent = '1'", (10, 20)),
        phh(7, "venue = 'Elm'\n_tournament = true\nevent = '2'", (50, 100)),
    )
    found = cli("results", "Ann", *library, "--json").json
    assert found["net"] is found["bb_per_100"] is found["rake"] is None
    assert {(a["room"], a["currency"], a["net"], a["bb"]) for a in found["accounts"]} == {
        ("Larch", "USD", 3, 1),
        ("Larch", "EUR", 1, 0.5),
        ("Larch", None, 1, 0.5),
        ("Elm", "USD", 1, 0.5),
        ("Elm", None, None, 1),
    }
    one = cli("results", "ann", "--room", "larch", "--currency", "usd", *library, "--json").json
    assert (one["hands"], one["net"], one["bb_per_100"]) == (2, 3, 50)
    assert len(cli("report", "Ann", *library, "--json").json["reports"]) == 2
    run = cli("clone", "Ann", "--out", tmp_path / "ann.toml", *library)
    assert run.status == 2 and "Ann at Elm; Ann at Larch" in run.err


def test_chips_add_up_only_within_one_known_tournament(cli, tmp_path):
    for event, net in (("event = '1'", 2), ("", None)):
        hands = [phh(n, f"venue = 'Elm'\n_tournament = true\ntable = 'A'\n{event}") for n in (1, 2)]
        library = library_of(tmp_path / str(net), *hands)
        assert cli("results", "Ann", *library, "--json").json["net"] == net


def test_an_exact_name_at_one_room_hides_nobody_at_another(cli, tmp_path):
    library = library_of(
        tmp_path / "l",
        phh(1, "venue = 'WPN'"),
        phh(2, "venue = 'WPN'").replace("Ann", "ANN"),
        phh(3, "venue = 'PokerNow'").replace("Ann", "Ann @ x7"),
    )
    accounts = cli("results", "Ann", *library, "--json").json["accounts"]
    assert {account["name"] for account in accounts} == {"Ann", "Ann @ x7"}
    assert cli("results", "Ann", "--room", "ACR", *library, "--json").json["hands"] == 1


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("more", "stakes"),
    [("_tournament = true\nseat_count = 9", "sng_9max"), ("_small_blind = 2", "cash_nl_2_3")],
)
def test_the_record_that_knows_the_game_decides_it(cli, tmp_path, more, stakes, order):
    records = [phh(1, f"venue = 'Elm'\n{extra}", (1, 3)) for extra in ("", more)]
    library = library_of(tmp_path / "l", *records[::order])
    games = cli("library", *library, "--json").json["games"]
    assert [(game["stakes"], game["hands"]) for game in games] == [(stakes, 1)]


def test_a_limit_holds_for_a_deletion(cli, tmp_path):
    library = library_of(tmp_path / "l", *[phh(n, "", (n, 2 * n)) for n in (1, 2, 3)])
    call = ("hands", "--player", "Bo", *library, "--json")
    assert cli(*call, "--sort", "oldest", "--limit", 2, "--delete").json == {"deleted": 2}
    assert [hand["net"] for hand in cli(*call).json["hands"]] == [-3]


def test_a_cash_out_is_in_the_net_and_not_in_the_all_in_value(cli, tmp_path):
    library = library_of(tmp_path / "l", (REPORTED / "gg-ev-cashout.txt").read_bytes())
    found, [hand] = (
        cli("results", "Hero", *library, "--json").json,
        read_hands([REPORTED / "gg-ev-cashout.txt"]),
    )
    seat = seat_of(hand, "Hero")
    assert (found["net"], found["rake"]) == (8.1, 0)
    worth = (expected_payouts(hand.played)[seat] - hand.played.paid(seat)) / 100
    assert found["all_in_net"] == pytest.approx(worth)


def test_rake_is_taken_from_the_winner_and_contributed_by_all(cli, tmp_path):
    library = library_of(tmp_path / "l", (REPORTED / "wpn-acr.txt").read_bytes())
    names = ("tin kettle", "okapi_jo", "Rufous9")
    winner, loser, blind = (cli("results", name, *library, "--json").json for name in names)
    assert (winner["rake"], loser["rake"]) == (0.2, 0)
    assert winner["rake_contributed"] == loser["rake_contributed"] == pytest.approx(0.2 * 1.95 / 4)
    assert blind["rake_contributed"] == pytest.approx(0.2 * 0.1 / 4)
    [account], blinds = winner["accounts"], winner["net"] / winner["accounts"][0]["bb"]
    assert account["rake_bb"] == pytest.approx(0.2 / blinds)
    assert account["rake_contributed_bb"] == pytest.approx(winner["rake_contributed"] / blinds)


def test_an_anonymous_room_has_a_hero_and_a_pool(cli, tmp_path):
    library = library_of(tmp_path / "l", (REPORTED / "ignition.txt").read_bytes())
    assert [one["name"] for one in cli("library", *library, "--json").json["players"]] == ["Hero"]
    [pool] = cli("report", *library, "--json").json["reports"]
    assert [row["seat"] for row in pool["by_seat"]] == ["CO", "SB", "BB"]
    for flag, seat in (("--hero", "BTN"), ("--no-hero", "CO")):
        found = cli("hands", "--could", "open", "--seat", "CO,BTN", flag, *library, "--json").json
        assert [hand["seat"] for hand in found["hands"]] == [seat]


def test_the_heros_net_is_the_sum_of_the_printed_lines(cli, shared_hands, tmp_path):
    files = sorted((shared_hands / "online" / "ggpoker_rush").glob("*.txt"))
    net = Decimal(0)
    for file in files:
        on_street = Decimal(0)
        for line in file.read_text("utf-8-sig").splitlines():
            amounts = [Decimal(amount) for amount in re.findall(r"\$([\d.]*\d)", line)]
            if re.match(r"Poker Hand|\*\*\* (FIRST )?(FLOP|TURN|RIVER)", line):
                on_street = 0
            elif re.match(r"Hero: (posts|calls|bets|raises)", line):
                paid = amounts[-1] - on_street if "raises" in line else amounts[-1]
                net, on_street = net - paid, on_street + paid
            elif re.match(r"Hero collected|Hero: Receives Cashout|Uncalled .* to Hero", line):
                net += amounts[0]
            elif line.startswith("Hero: Pays Cashout Risk"):
                net -= amounts[0]
    assert cli("import", *files, "--library", tmp_path / "l").status == 0
    found = cli("results", "Hero", "--library", tmp_path / "l", "--json").json
    assert (found["hands"], found["net"]) == (4767, float(net))


def test_anyone_is_cloned_without_the_files(cli, played, tmp_path):
    run = cli("clone", "NIT", "--out", tmp_path / "nit.toml", "--library", played[1].path, "--json")
    assert run.status == 0 and (tmp_path / "nit.toml").exists()
    assert run.json["hands"] == 400


def test_profiles_are_learnt_from_it_as_from_the_files(cli, tmp_path):
    library, profiles = library_of(tmp_path / "l", sample("winamax.txt")), ("--profiles", tmp_path)
    assert cli("learn", *library, *profiles, "--json").json["new_hands"] > 0
    assert cli("learn", SAMPLES / "winamax.txt", *profiles, "--json").json["new_hands"] == 0
    assert cli("learn", SAMPLES, *library, *profiles).status == 2


def test_every_hand_prints_and_names_stay_text(cli, tmp_path):
    hostile = sample("hands.phhs").replace("'Ann'", '"\\u001b[2J<b>"')
    assert hostile != sample("hands.phhs")
    (tmp_path / "hostile.phhs").write_text(hostile, "utf-8")
    library, name = ("--library", tmp_path / "l"), "\x1b[2J<b>"
    count = cli("import", SAMPLES, REPORTED, tmp_path / "hostile.phhs", *library, "--json").json
    page = tmp_path / "results.html"
    calls = [["hands", id] for id in range(1, count["new_hands"] + 1)]
    calls += [["hands", "--limit", 999], ["library", "--limit", 999], ["library", "--sources"]]
    calls += [
        ["results", name, "--report", page],
        ["results", "Hero"],
        ["report", name],
        ["report"],
    ]
    for call in calls:
        run = cli(*call, *library)
        assert run.status == 0 and run.out and "\x1b" not in run.out, call
    assert "[2J&lt;b&gt;" in page.read_text("utf-8")


def test_a_hand_run_twice_names_a_holding_once(cli, tmp_path):
    text = cli("hands", 2, *library_of(tmp_path / "l", sample("pokerstars.txt"))).out
    assert "a pair of aces on both boards" in text
    assert "a pair of kings, then three of a kind" in text


def test_a_hand_as_text(cli, tmp_path):
    library = library_of(tmp_path / "l", (REPORTED / "stars-cash-out.txt").read_bytes())
    lines = [" ".join(line.split()) for line in cli("hands", 1, *library).out.splitlines()]
    assert (
        lines[0]
        == "Hand 1 of the library, PokerStars #261000000411, Quillon II, 2025-02-03 20:11 ET"
    )
    assert "BB petrel.k raises to 18.00, all-in" in lines
    assert "Flop 9d 5s 2c (pot 36.10)" in lines
    assert lines[-1] == (
        "BTN brisk_otter +9.40 (+37.6 bb) a pair of kings; -7.08 by a cash-out or side bet; "
        "all-in value +9.74"
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("results nitt", "Did you mean 'nit'"),
        ("hands --seat button", "--seat: 'button' is no seat"),
        ("hands --line r/q", "--line: 'r/q' is no line"),
        ("hands --cards AX", "--cards: "),
        ("hands --since yesterday", "--since: 'yesterday' is no day"),
        ("hands --min-pot nan", "--min-pot: "),
        ("hands --min-pot 1e300", "--min-pot: "),
        ("hands --min-result -1e308", "--min-result: "),
        ("report --stakes 1/2", "--stakes: no hand in the library has '1/2'"),
        ("hands 999", "no hand 999"),
        ("hands --players 6max", "--players: '6max' is no number of players"),
        ("hands --stakes= --delete", "--stakes: it is empty"),
        ("hands --board , --delete", "names no card"),
        ("hands --to hands.sqlite", "must be named *.phhs"),
        ("hands --delete", "say which hands"),
    ],
)
def test_a_wrong_call_names_its_cause(cli, played, call, cause):
    run = cli(*call.split(), "--library", played[1].path)
    assert run.status == 2 and cause in run.err
