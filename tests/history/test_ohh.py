import json
from datetime import datetime

import pytest

from history_samples import read
from railbird.history.phh_writer import format_replayed

ANN, BO, CY = range(3)
BLINDS = [(BO, "Post SB", 1), (CY, "Post BB", 2)]
STEAL = [*BLINDS, (ANN, "Raise", 6), (BO, "Fold"), (CY, "Fold")]
SHOVE = [*BLINDS, (ANN, "Raise", 100), (BO, "Fold"), (CY, "Call", 98)]
SHOWDOWN = ("Showdown", "", [(CY, "Shows Cards", 0, "Qh Qd"), (ANN, "Shows Cards", 0, "As Ks")])
RUNOUT = [("Flop", "2c 7d 9c", []), ("Turn", "Jd", []), ("River", "3c", [])]


def record(preflop, *later, wins, rake=0, **fields):
    """Rounds are (street, cards, actions), and actions (player, action, amount, cards)."""
    keys = ("player_id", "action", "amount", "cards")
    rounds = [
        {
            "id": number,
            "street": street,
            "cards": cards.split(),
            "actions": [
                {"action_number": place, **dict(zip(keys, action, strict=False))}
                for place, action in enumerate(actions, 1)
            ],
        }
        for number, (street, cards, actions) in enumerate([("Preflop", "", preflop), *later])
    ]
    wins = [
        {"player_id": player, **(won if isinstance(won, dict) else {"win_amount": won})}
        for player, won in wins.items()
    ]
    pot = rake + sum([win["win_amount"] for win in wins])
    return {
        "site_name": "Example Room",
        "game_number": "1",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "dealer_seat": 1,
        "small_blind_amount": 1,
        "big_blind_amount": 2,
        "players": [
            {"id": id, "seat": id + 1, "name": name, "starting_stack": 100}
            for id, name in enumerate(["Ann", "Bo", "Cy"])
        ],
        "rounds": rounds,
        "pots": [{"amount": pot, "rake": rake, "player_wins": wins}],
        **fields,
    }


def replay(hand):
    [replayed] = read(json.dumps({"ohh": hand}))
    assert replayed.status == "ok", replayed
    [again] = read(format_replayed(replayed))
    assert (again.net, again.people, again.stakes) == (
        replayed.net,
        replayed.people,
        replayed.stakes,
    )
    return replayed


def net(hand):
    """Of Ann, Bo and Cy."""
    bo, cy, ann = replay(hand).net
    return [ann, bo, cy]


def test_when_and_for_what_a_hand_was_played():
    fields = {"start_date_utc": "2024-03-01T01:30:00+02:00", "currency": "EUR"}
    cash = replay(record(STEAL, wins={ANN: 5}, **fields))
    assert (cash.time, cash.time_zone) == (datetime(2024, 2, 29, 23, 30), "UTC")
    assert (cash.currency, cash.event) == ("EUR", "")
    fields |= {"tournament": True, "tournament_info": {"tournament_number": "77"}}
    event = replay(record(STEAL, wins={ANN: 5}, **fields))
    assert (event.currency, event.event) == ("", "77")
    odd = replay(record(STEAL, wins={ANN: 5}, start_date_utc=[1], currency="Chips"))
    assert (odd.time, odd.currency) == (None, "")


def test_rounds_and_actions_are_in_the_order_of_their_numbers():
    hand = record(SHOVE, *RUNOUT, SHOWDOWN, wins={CY: 201})
    listed = replay(hand).identity
    hand["rounds"][0]["actions"].reverse()
    hand["rounds"].reverse()
    assert replay(hand).identity == listed


@pytest.mark.parametrize(("player", "nets"), [(None, [13, -1, -2]), (BO, [13, -11, -2])])
def test_what_is_added_to_the_pot_comes_from_the_room_or_a_player(player, nets):
    assert net(record([(player, "Add to Pot", 10), *STEAL], wins={ANN: 15})) == nets


def test_adjustments_and_bonuses_are_in_the_net_and_not_in_the_stacks():
    adjusted = [*STEAL, (BO, "Player Adjustment", -0.5), (CY, "Player Adjustment", 3)]
    hand = record(adjusted, wins={ANN: {"win_amount": 5, "bonus_amount": 20}})
    assert net(hand) == [23, -1.5, 1]
    assert replay(hand).finishing_stacks == [99, 98, 103]
    assert net(hand | {"tournament": True}) == [3, -1, -2]


@pytest.mark.parametrize("amount", [3, 4], ids=["what it adds", "the total"])
def test_a_straddle_from_the_small_blind(amount):
    actions = [*BLINDS, (BO, "Straddle", amount), (CY, "Call", 2), (ANN, "Fold"), (BO, "Raise", 10)]
    assert net(record([*actions, (CY, "Fold")], wins={BO: 8})) == [0, 4, -4]


def test_calls_and_raises_may_all_be_totals():
    actions = [*BLINDS, (ANN, "Raise", 6), (BO, "Call", 6), (CY, "Raise", 20)]
    assert net(record([*actions, (ANN, "Fold"), (BO, "Fold")], wins={CY: 18})) == [-6, -6, 12]


@pytest.mark.parametrize(
    ("wins", "nets"),
    [
        ({CY: {"win_amount": 198, "cashout_amount": 110, "cashout_fee": 1}}, [-100, -1, 10]),
        ({CY: 198, ANN: {"win_amount": 0, "cashout_amount": 85.5}}, [-14.5, -1, 98]),
    ],
    ids=["by the winner", "by the loser"],
)
def test_a_cash_out(wins, nets):
    hand = record(SHOVE, *RUNOUT, SHOWDOWN, wins=wins, rake=3)
    assert (net(hand), replay(hand).finishing_stacks) == (nets, [99, 198, 0])


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4), (0, 1, 3, 2, 4)])
def test_a_rerun_may_follow_the_first_board_or_alternate_with_it(order):
    rounds = [*RUNOUT, ("Turn", "Ah", []), ("River", "4d", [])]
    hand = record(SHOVE, *[rounds[n] for n in order], SHOWDOWN, wins={CY: 100.5, ANN: 100.5})
    assert net(hand) == [0.5, -1, 0.5]


@pytest.mark.parametrize(
    ("stakes", "flags"),
    [
        (["Post Ante"] * 3, []),
        (["Post Extra Blind"] * 3, ["Bomb_Pot"]),
        (["Bet", "Call", "Call"], ["Bomb_Pot"]),
    ],
)
def test_a_bomb_pot(stakes, flags):
    flop = ("Flop", "2c 7d 9c", [(BO, "Bet", 2), (CY, "Fold"), (ANN, "Fold")])
    preflop = [(player, stake, 10) for player, stake in enumerate(stakes)]
    hand = record(preflop, flop, wins={BO: 30}, flags=flags)
    assert (net(hand), replay(hand).stakes) == ([-10, 20, -10], "cash_nl_1_2")
    assert replay(hand).hand.setup.rules.bomb_pot


def test_a_bomb_pot_with_two_boards():
    checks = [(CY, "Check"), (ANN, "Check")]
    second = [("Ah 8h 4c", [(BO, "Fold"), *checks]), ("4d", checks), ("5s", checks)]
    rounds = [r for one, two in zip(RUNOUT, second, strict=True) for r in (one, (one[0], *two))]
    antes = [(player, "Post Ante", 10) for player in (ANN, BO, CY)]
    hand = record(antes, *rounds, SHOWDOWN, wins={CY: 15, ANN: 15}, flags=["Bomb_Pot"])
    assert net(hand) == [5, -10, 5]
    assert replay(hand).hand.setup.rules.double_board


@pytest.mark.parametrize(
    ("fields", "people"),
    [
        ({"hero_player_id": CY}, ("Bo", "Cy", "Ann")),
        ({"hero_player_id": CY, "flags": ["Anonymous"]}, (None, "Hero", None)),
        ({"hero_player_id": None, "flags": ["Anonymous", "Observed"]}, (None, None, None)),
    ],
)
def test_only_the_hero_is_known_at_an_anonymous_table(fields, people):
    assert replay(record(STEAL, wins={ANN: 5}, **fields)).people == people
