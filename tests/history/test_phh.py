import random
import tomllib
import warnings
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

import pytest

from history_samples import SAMPLE_NAMES, edited, outcome, read, sample
from railbird.cards.card import format_cards
from railbird.cards.variant import VARIANTS
from railbird.game.rewind import turns
from railbird.game.rules import Setup
from railbird.history.phh_log import PhhLog
from railbird.history.phh_tables import parse_fields
from railbird.history.phh_writer import format_phh, format_replayed
from random_play import play, random_setup

STACKS = "finishing_stacks = [49.75, 40.45, 29.90]"
CHOP = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [100, 100, 100]
actions = ['d dh p1 ????', 'd dh p2 AsKs', 'd dh p3 AhKh', 'p3 cbr 100', 'p1 f', 'p2 cc',
  'd db 2c7d9c', 'd db Jd', 'd db 3c']
"""


def test_decimal_amounts_and_an_unfinished_hand():
    finished, unfinished = read(sample("hands.phhs"))
    assert outcome(finished) == (40.45, {"Ann": 49.75, "Bo": 40.45, "Zoé": 29.9})
    assert (finished.id, finished.unit, finished.stakes) == (
        "11",
        Decimal("0.01"),
        "cash_nl_0.25_0.5",
    )
    assert (unfinished.id, unfinished.line, outcome(unfinished)) == ("2", 12, (26, None))
    assert unfinished.anonymous == {0, 1}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("49.75, 40.45, 29.90", "49.75, 0, 70.35", "Bo 0, but the rules give 40.45"),
        ("49.75, 40.45, 29.90", "49.75, 41.45, 29.90", "Bo 41.45, but the rules give 40.45"),
        ("49.75, 40.45, 29.90", "49.75, 20.45, 29.90", "Bo 20.45, but the rules give 40.45"),
        ("49.75, 40.45, 29.90", "49.74, 40.46, 29.90", "Ann 49.74, but the rules give 49.75"),
        ("'p3 cbr 1.50'", "'p3 cbr 0.75'", "raise to 0.75 is illegal: minimum 1.00, maximum 50.00"),
        ("'p3 cbr 1.50'", "'p3 cbr 1,50'", "'1,50' is not an amount"),
        ("'p1 f'", "'p2 f'", "Bo acts out of turn: Ann is to act"),
        ("'p1 f'", "'p7 f'", "there are only 3 players"),
        ("'p1 f'", "'p1 folds'", "not an action"),
        ("'p1 f'", "['p1 f']", "an action is a string"),
        ("p2 sm 7d7s", "p2 sm 7d7h", "the hand dealt was 7d7s"),
        ("'d dh p1 ????", "'d dh p1 ??????", "holdem deals 2 cards"),
        (", 'd db 3d'", "", "the river is due, but finishing_stacks are not"),
        ("min_bet = 0.50\n", "", "min_bet is missing"),
        ("min_bet = 0.50", "min_bet = nan", "not an amount"),
        ("min_bet = 0.50", "min_bet = 1e400", "more than 18 digits"),
        ("antes = [0, 0, 0]", "antes = [0, 0]", "antes has 2 entries for 3 players"),
        ("antes = [0, 0, 0]", "antes = [0, true, 0]", "not an amount"),
        ("antes = [0, 0, 0]", "antes = [0, 0, 0", "not valid TOML"),
        ("antes = [0, 0, 0]", "antes = " + "[" * 5000, "not valid TOML"),
        ("hand = 11", "_railbird = 2", "a newer Railbird"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_hand_costs_only_itself(old, new, reason):
    broken, other = edited("hands.phhs", old, new)
    assert (broken.status, other.status) == ("error", "ok")
    assert reason in broken.reason


@pytest.mark.parametrize(
    ("recorded", "ok"), [("103, 102", True), ("102.5, 102.5", True), ("102, 103", False)]
)
def test_a_split_in_fractions_of_a_chip_agrees_with_ours(recorded, ok):
    [hand] = read(f"{CHOP}finishing_stacks = [95, {recorded}]")
    assert hand.finishing_stacks == ([95, 103, 102] if ok else None)


@pytest.mark.parametrize(
    ("result", "stacks"),
    [
        ("", None),
        ("winnings = [0, 0, 0]", None),
        ("winnings = [0, 200, 0]", [95, 200, 0]),
        ("finishing_stacks = [95, 0, 205]", [95, 0, 205]),
        ("finishing_stacks = [95, 0, 200]", [95, 0, 200]),
    ],
)
def test_unknown_cards_take_the_recorded_winner(result, stacks):
    [hand] = read(CHOP.replace("AsKs", "????") + result)
    assert (hand.status, hand.pot, hand.finishing_stacks) == ("ok", 205, stacks)


def test_an_unknown_stack_covers_its_bets():
    [hand] = read(CHOP.replace("[100, 100, 100]", "[100, 100, inf]"))
    assert hand.finishing_stacks == [95, 103, None]


def test_the_board_may_be_dealt_out_after_a_muck():
    for rest in ("'p2 sm', 'd db Jd', 'd db 3c'", "'p2 sm'"):
        [hand] = read(CHOP.replace("'d db Jd', 'd db 3c'", rest))
        assert hand.finishing_stacks == [95, 0, 205]


@pytest.mark.parametrize(
    "line",
    [
        "a = ['x', 'y']",
        "a = ['']",
        """a = ['x', "it's", 'y']""",
        "a = ['x','y', 'z']",
        "a = ['x'] # ['y']",
        "a = [1, 2.50, 0]",
        "a = [1_000, -2]",
        "a.b = 1",
        "a = 00:00:01",
        "a=3",
    ],
)
def test_the_compiled_parser_agrees_with_toml(line):
    assert parse_fields([line], 1) == tomllib.loads(line, parse_float=Decimal)


def test_turns_give_each_player_what_they_saw():
    seen = [
        (view.seat, format_cards(view.hole), view.pot, acted and acted.action.phh)
        for view, acted in turns(read(sample("hands.phhs"))[1].hand)
    ]
    assert seen == [(1, "AsQs", 3, "cbr 6"), (0, "", 8, "cbr 20"), (1, "AsQs", 26, None)]


def test_turns_are_the_views_of_live_play():
    rng = random.Random(4)
    for _ in range(100):
        views = []
        hand = play(rng, random_setup(rng), lambda hand, views=views: views.append(hand.view()))
        assert list(turns(hand)) == list(zip(views, hand.actions, strict=True))


def test_seen_by_hides_what_was_not_shown():
    text = format_phh(read(sample("pokerstars.txt"))[0].hand, seen_by=3, hand=7)
    assert "'d dh p1 ????', 'd dh p2 ????', 'd dh p3 ????', 'd dh p4 AhKh'" in text
    assert "p1 sm 7d7s" in text
    assert "Qc" not in text
    assert read(text)[0].id == "7"


def test_a_tournaments_prizes_survive_writing():
    hand = play(random.Random(5), Setup.standard("ABC", [1000] * 3, payouts=(65, 35.5)))
    [again] = read(format_phh(hand))
    assert (again.hand.setup.payouts, again.stakes) == ((65, 35.5), "sng_3max")


def test_a_raise_that_nobody_can_call_is_a_call_to_other_readers():
    text = CHOP.replace("'p1 f'", "'p1 cbr 200'")
    [callable_raise] = read(text.replace("[100, 100, 100]", "[200, 101, 100]"))
    assert "'p1 cbr 200'" in format_replayed(callable_raise)
    [hand] = read(text.replace("[100, 100, 100]", "[200, 100, 100]"))
    assert "'p1 cc # nobody can call: cbr 200'" in format_replayed(hand)
    assert read(format_replayed(hand))[0].hand.actions == hand.hand.actions


def test_any_name_survives_writing():
    names = ["it's", 'a"b\\', "line\n[2]\nbreak", "\x1b[0m\x7f\ufeff", "木月"]
    hand = play(random.Random(5), Setup.standard(names, [1000] * 5))
    assert list(read(format_phh(hand))[0].hand.setup.names) == names


def test_random_hands_of_any_game_and_house_rules_survive_writing():
    rng = random.Random(6)
    for _ in range(500):
        hand = play(rng, random_setup(rng))
        [again] = read(format_phh(hand))
        assert again.status == "ok", again
        for field in ("actions", "board", "shown", "pot", "rake", "stacks"):
            assert getattr(again.hand.result, field) == getattr(hand.result, field)


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_converted_hands_are_the_same_hands(name):
    for hand in read(sample(name)):
        [again] = read(format_replayed(hand))
        assert outcome(again) == outcome(hand)
        assert (again.identity, again.stakes) == (hand.identity, hand.stakes)
        assert (again.hand.actions, again.hand.holes) == (hand.hand.actions, hand.hand.holes)


def test_an_interrupted_log_keeps_its_hands(tmp_path):
    text = format_phh(read(CHOP)[0].hand)
    with pytest.raises(KeyboardInterrupt), PhhLog(tmp_path / "log.phhs") as log:
        log.add(text)
        log.add(text)
        raise KeyboardInterrupt
    assert list(tomllib.loads((tmp_path / "log.phhs").read_text())) == ["1", "2"]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
def test_pokerkit_reads_our_logs_to_the_same_stacks(variant):
    pokerkit = pytest.importorskip("pokerkit")
    rng = random.Random(7)
    for _ in range(150):
        seats = rng.randint(2, 6)
        stacks = [rng.randint(30, 3000) for _ in range(seats)]
        ante = rng.choice([0, 3])
        setup = Setup.standard("ABCDEF"[:seats], stacks, 5, 10, ante=ante, variant=variant)
        hand = play(rng, setup)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            *_, state = pokerkit.HandHistory.loads(format_phh(hand))
        odd_chips = 0 if len(hand.live) == 1 else seats
        assert state.stacks == pytest.approx(list(hand.result.stacks), abs=odd_chips)


def test_many_brackets_are_no_fault_unless_they_nest():
    assert len(parse_fields(["_ranges = [" + "[1, 2], " * 300 + "]"], 1)["_ranges"]) == 300


def facts(hand):
    kept = ("identity", "stakes", "people", "unit", "net", "side_money", "time", "time_zone")
    kept += ("currency", "event", "site", "table", "table_size", "tournament")
    return {name: getattr(hand, name) for name in kept} | {"setup": hand.hand.setup}


@pytest.mark.parametrize(
    "changes",
    [
        {"time": datetime(2024, 2, 29, 23, 5, 9, 120000), "time_zone": "UTC"},
        {"time": datetime(2009, 7, 1), "time_zone": "ET", "currency": "EUR"},
        {"time_zone": "Europe/Paris", "event": "0071", "tournament": True},
        {"side_money": (-5, 0, 12)},
        {"unit": Decimal("0.01"), "side_money": (-500, 0, 1)},
        {"unit": Decimal("0.001")},
    ],
    ids=lambda changes: "-".join(changes),
)
def test_every_fact_survives_writing(changes):
    # In any unit down to a tenth of a cent, these amounts are whole.
    text = CHOP.replace("100", "100000").replace("[5, 10,", "[2000, 4000,")
    hand = replace(read(text.replace("min_bet = 10", "min_bet = 4000"))[0], **changes)
    assert facts(read(format_replayed(hand))[0]) == facts(hand)


@pytest.mark.parametrize(
    ("fields", "dealt"),
    [
        ("time = 00:15:44; day = 1; month = 7; year = 2009", datetime(2009, 7, 1, 0, 15, 44)),
        ("time = '21:30'; day = '1'; month = 7; year = 2009", datetime(2009, 7, 1, 21, 30)),
        ("time = 2009-07-01T21:30:00", datetime(2009, 7, 1, 21, 30)),
        ("time = 'late'; day = 1; month = 7; year = 2009", datetime(2009, 7, 1)),
        ("time = 21:30:00; day = 01; month = 07; year = 2009", datetime(2009, 7, 1, 21, 30)),
        ("time = 24:00:00; day = 1; month = 7; year = 2009", datetime(2009, 7, 1)),
        ("month = 7; year = 2009", None),
        ("day = 30; month = 2; year = 2009", None),
        ("day = inf; month = 'May'; year = [1]", None),
    ],
)
def test_an_odd_date_never_costs_the_hand(fields, dealt):
    [hand] = read(CHOP + fields.replace("; ", "\n"))
    assert (hand.status, hand.time) == ("ok", dealt)


@pytest.mark.parametrize(
    ("fields", "currency"),
    [
        ("currency_symbol = '€'", "EUR"),
        ("currency_symbol = '$'\ncurrency = 'cad'", "CAD"),
        ("currency = 'USD'\nlevel = 3", ""),
        ("currency = 7", ""),
    ],
)
def test_the_currency_of_a_cash_game(fields, currency):
    assert read(CHOP + fields)[0].currency == currency


def pokerkit_stacks(text):
    pokerkit = pytest.importorskip("pokerkit")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        history = pokerkit.HandHistory.loads(text)
        return [list(state.stacks) for state, action in history.state_actions if action]


def test_an_unfinished_hand_may_give_the_stacks_of_the_moment():
    actions = ["d dh p1 2s2h", "d dh p2 AsKs", "d dh p3 AhQh", "p3 cbr 30", "p1 f", "p2 cc"]
    actions += ["d db 2c7d9c", "p2 cbr 20", "p3 cc", "d db Jd", "p2 cc", "p3 cc", "d db 3c"]
    actions += ["p2 cbr 10", "p3 cc"]
    head = CHOP.partition("actions")[0]
    for done, stacks in enumerate(pokerkit_stacks(f"{head}actions = {actions}"), 1):
        [hand] = read(f"{head}actions = {actions[:done]}\nfinishing_stacks = {stacks}")
        assert hand.status == "ok", hand
        assert hand.finishing_stacks == ([95, 165, 40] if done == len(actions) else None)


@pytest.mark.parametrize(
    "board",
    [
        "'d db 2c', 'd db 7d', '# a pause', 'd db 9c', 'd db Jd', 'd db 3c'",
        "'d db 2c7d', 'p2 sm -', 'd db 9c', 'd db Jd', 'd db 3c'",
        "'d db 2c7d9cJd3c'",
    ],
)
def test_the_board_may_be_dealt_in_any_portions(board):
    [hand] = read(CHOP.replace("'d db 2c7d9c', 'd db Jd', 'd db 3c'", board))
    assert (hand.identity, hand.finishing_stacks) == (read(CHOP)[0].identity, [95, 103, 102])


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        ("'d db 2c7d', 'p2 cc'", "the board is due"),
        ("'d db 2c7d9cJd'", "p2 is to act"),
        ("'d db 2c', 'd db 2c9c'", "2c is dealt twice"),
    ],
)
def test_a_board_may_not_run_ahead_of_the_betting_or_behind_it(rest, reason):
    text = CHOP.replace("cbr 100", "cbr 20").replace("'d db 2c7d9c', 'd db Jd', 'd db 3c'", rest)
    assert reason in read(text)[0].reason


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("_pots = [\n  [0],\n  [1]\n]\n", ""),
        ("", "_pots = [\n['main'] # first\n\n# second\n, ['side']\n]\n"),
        ("_notes = '''\n[1]\nSee above.\n[2]\n'''\n", ""),
        ("", '_notes = """\n[source]\n"""\n'),
        ("", "[{table}_meta]\nvariant = 'deep'\n[{table}_meta.source]\nurl = ''\n"),
        ("", "[{table}notes]\nby = 'Ann'\n[[{table}_tags]]\nname = 'chop'\n"),
    ],
)
def test_an_authors_own_fields_and_tables_are_passed_over(before, after):
    lone = before + CHOP + after.format(table="")
    many = "".join([f"[{n}]\n{before}{CHOP}{after.format(table=f'{n}.')}" for n in (1, 2)])
    assert sum(pokerkit_stacks(lone)[-1]) <= 300
    hands = read(lone) + read(f"[_meta]\nauthor = 'Bo'\n{many}")
    assert [(h.id, h.finishing_stacks) for h in hands] == [(n, [95, 103, 102]) for n in "112"]


@pytest.mark.parametrize("cut", ["_pots = [\n[0],\n", "_notes = '''\nSee\n"])
def test_a_value_that_is_cut_short_does_not_swallow_the_next_hand(cut):
    assert [hand.status for hand in read(f"[1]\n{CHOP}{cut}[2]\n{CHOP}")] == ["error", "ok"]


BOMB_POT = """variant = 'NT'
antes = [20, 20, 20]
blinds_or_straddles = [0, 0, 0]
min_bet = 10
starting_stacks = [100, 100, 100]
actions = ['d dh p1 ????', 'd dh p2 AsKs', 'd dh p3 QhQd', 'd db 2c7d9c', 'p1 cc', 'p2 cbr 80',
  'p3 cc', 'p1 f', 'd db Jd', 'd db 3c']
"""
TWO_BOARDS = "_house_rules = ['bomb_pot', 'double_board']\n_reruns = ['Ad8h4c4d5s']"


@pytest.mark.parametrize(("more", "net"), [("", [-20, -100, 120]), (TWO_BOARDS, [-20, 10, 10])])
def test_a_bomb_pot_survives_writing(more, net):
    [hand] = read(BOMB_POT + more)
    assert (hand.hand.setup.rules.bomb_pot, hand.net) == (True, net)
    assert facts(read(format_replayed(hand))[0]) == facts(hand)
