import csv
import io
from datetime import datetime

import pytest

from history_samples import read, sample
from railbird.history.phh_writer import format_replayed
from railbird.history.sources import read_bytes

BLINDS = ['"B" posts a small blind of 2', '"C" posts a big blind of 5']
WALK = [*BLINDS, '"A" folds', '"B" folds', '"C" collected 4 from pot']
RISE = [("small", "1 to 2"), ("big", "3 to 5")]
BOMB = ['"B" posts a bet of 20 (bomb pot bet)', '"C" calls 20 (bomb pot bet)']
BOMB += ['"A" calls 20 (bomb pot bet)', "Flop:  [A♦, 9♣, 5♥]"]
BOMB_TAKEN = [*BOMB, '"B" bets 5', '"C" folds', '"A" folds', '"B" collected 60 from pot']


def hand(*entries, stacks=(100, 100, 100), dealer='dealer: "A"', after=()):
    seats = " | ".join(f'#{3 * n + 1} "{"ABC"[n]}" ({stack})' for n, stack in enumerate(stacks))
    start = f"-- starting hand #N (id: x)  (No Limit Texas Hold'em) ({dealer}) --"
    return [start, f"Player stacks: {seats}", *entries, "-- ending hand #N --", *after]


def log(*hands, at="2025-03-08T19:10:05.250Z", file="file"):
    entries = [e.replace("#N", f"#{n}") for n, entries in enumerate(hands, 1) for e in entries]
    rows = [("entry", "at", "order"), *[(entry, at, 0) for entry in entries[::-1]]]
    csv.writer(text := io.StringIO()).writerows(rows)
    return list(read_bytes(text.getvalue().encode(), file))


def net(replayed):
    assert replayed.status == "ok", replayed
    [again] = read(format_replayed(replayed))
    assert (again.net, again.stakes, again.time) == (replayed.net, replayed.stakes, replayed.time)
    return dict(zip(replayed.people, replayed.net, strict=True))


@pytest.mark.parametrize(
    ("at", "time", "zone"),
    [
        ("2025-03-08T19:10:05.250Z", datetime(2025, 3, 8, 19, 10, 5, 250000), "UTC"),
        ("2025-03-09T00:40:05+05:30", datetime(2025, 3, 8, 19, 10, 5), "UTC"),
        ("2025/03/08 19:10", datetime(2025, 3, 8, 19, 10), "UTC"),
        ("10:05.3", None, ""),
    ],
)
def test_the_time_of_a_hand(at, time, zone):
    [walk] = log(hand(*WALK), at=at)
    assert (walk.status, walk.time, walk.time_zone) == ("ok", time, zone)


def test_a_bounty_is_in_the_net_and_not_in_the_stacks():
    paid = [f'"{name}" paid 10 for the 7-2 bounty to "C"' for name in ("A", "B", "Away")]
    [walk] = log(hand(*WALK, after=[*paid, '"C" collected 30 from the 7-2 bounty']))
    assert net(walk) == {"A": -10, "B": -12, "C": 32}
    assert walk.finishing_stacks == [98, 102, 100]


def test_a_missed_big_blind_includes_the_players_own_blind():
    missed = ['"B" posts a missing small blind of 2', '"B" posts a missed big blind of 5']
    rest = ['"A" raises to 15', '"B" folds', '"C" folds', '"A" collected 17 from pot']
    assert net(log(hand(*BLINDS, *missed, *rest))[0]) == {"A": 12, "B": -7, "C": -5}


@pytest.mark.parametrize(
    "odd",
    [
        hand("Dead Small Blind", BLINDS[1], '"A" folds', '"B" folds', '"C" collected 0 from pot'),
        hand(*BOMB_TAKEN),
        hand(
            *[BLINDS[0], '"C" posts a big blind of 1 and go all in ', '"A" folds'],
            *["Flop:  [A♦, 9♣, 5♥]", "Turn: A♦, 9♣, 5♥ [2♣]", "River: A♦, 9♣, 5♥, 2♣ [J♠]"],
            '"C" collected 2 from pot',
            stacks=(100, 100, 1),
        ),
    ],
    ids=["dead small blind", "bomb pot", "short big blind"],
)
def test_a_hand_without_both_blinds_keeps_the_tables_stakes(odd):
    changes = [f"The game's {blind} blind was changed from {size}." for blind, size in RISE]
    first, _, last = log(odd, hand(*WALK), odd)
    assert net(first) == net(last)
    assert (first.stakes, last.stakes) == ("cash_nl_2_5", "cash_nl_2_5")
    assert log([*changes, *odd])[0].stakes == "cash_nl_2_5"


def test_a_bomb_pot_with_a_dead_button_starts_with_whoever_acts():
    [bomb] = log(hand(*BOMB_TAKEN, dealer="dead button"))
    assert list(net(bomb).items()) == [("B", 40), ("C", -20), ("A", -20)]


def test_two_boards_halve_the_pot_and_a_short_stack_wins_only_its_share():
    entries = [*BOMB[:2], '"A" calls 10 and go all in (bomb pot bet)', BOMB[3]]
    entries += ["Flop (second board):  [K♠, K♦, 3♣]", '"B" checks', '"C" checks']
    entries += ["Turn: A♦, 9♣, 5♥ [2♣]", "Turn (second board): K♠, K♦, 3♣ [8♦]"]
    entries += ['"B" bets 10', '"C" calls 10', "River: A♦, 9♣, 5♥, 2♣ [J♠]"]
    entries += ["River (second board): K♠, K♦, 3♣, 8♦ [7♠]", '"B" checks', '"C" checks']
    entries += ['"A" shows a A♠, A♣.', '"B" shows a K♥, 4♦.', '"C" shows a 9♦, 10♦.']
    entries += ['"A" collected 15 from pot', '"C" collected 20 from pot with Pair']
    entries += ['"B" collected 35 from pot with Three of a Kind on the second board']
    [bomb] = log(hand(*entries, stacks=(10, 100, 100)))
    assert net(bomb) == {"A": 5, "B": 5, "C": -10}
    entries[-3] = '"B" collected 15 from pot'
    assert log(hand(*entries, stacks=(10, 100, 100)))[0].status == "error"


@pytest.mark.parametrize(
    ("before", "levels", "stack", "is_tournament"),
    [
        ([], (1, 2, 3), 100, True),
        (['The player "A" is in the tournament with a stack of 100.'], (1, 1), 100, True),
        ([], (1, 2), 100, False),
        ([], (1, 2, 1, 2), 100, False),
        ([], (1, 2, 3), 250, False),
    ],
)
def test_a_tournament_is_announced_or_starts_level_with_rising_blinds(
    before, levels, stack, is_tournament
):
    def walk(n):
        blinds = [f'"B" posts a small blind of {n}', f'"C" posts a big blind of {2 * n}']
        ending = ['"A" folds', '"B" folds', f'"C" collected {2 * n} from pot']
        return hand(*blinds, *ending, stacks=(100, 100, stack))

    first, *later = map(walk, levels)
    kinds = {replayed.stakes == "sng_3max" for replayed in log([*before, *first], *later)}
    assert kinds == {is_tournament}


def test_suits_that_a_spreadsheet_lost_are_named_as_the_cause():
    damaged = read(sample("pokernow.csv").encode("cp1252", errors="replace"))[0]
    assert damaged.status == "error"
    assert "the suits have become '?', as when Excel" in damaged.reason


def test_a_bounty_may_take_a_players_last_chips():
    paid = '"A" paid 48 for the 7-2 bounty to "C" and go all in '
    [walk] = log(hand(*WALK, stacks=(48, 100, 100), after=[paid]))
    assert net(walk) == {"A": -48, "B": -2, "C": 50}
    [unread] = log(hand(*WALK, after=['"A" owes a bounty of 48']))
    assert "a payment beside the pot is not understood" in unread.reason


def test_a_tournaments_event_is_the_game_in_the_files_name():
    game = "pgl-Larch_0123456789abcde"
    first = ['The player "A" is in the tournament with a stack of 100.', *hand(*WALK)]
    early = log(first, file=f"poker_now_log_{game}.csv")
    whole = log(first, hand(*WALK), file=f"logs/poker_now_log_{game} (1).csv")
    assert [replayed.event for replayed in early + whole] == [game] * 3
    assert log(first, file="friday.csv")[0].event == ""
    assert log(hand(*WALK), file=f"poker_now_log_{game}.csv")[0].event == ""
