import pytest

HAND = """
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [0.25, 0.5, 0]
min_bet = 0.5
starting_stacks = [50, 50, 50]
players = ['Ann', 'Bo', "\\u001b[31m[bold]Cy"]
actions = ['d dh p1 ????', 'd dh p2 {bo}', 'd dh p3 AsKd', 'p3 cbr 1.25', 'p1 f', 'p2 cc',
           'd db Kh7c2d', 'p2 cc']
"""


@pytest.fixture
def advise(cli, tmp_path):
    def run(bo, *options):
        (tmp_path / "hand.phh").write_text(HAND.replace("{bo}", bo))
        return cli("advise", tmp_path / "hand.phh", *options)

    return run


def test_every_known_decision_then_the_player_to_act(advise):
    decisions = advise("9s8s", "--json").json["decisions"]
    assert [(d["player"][-2:], d["street"], d["played"]) for d in decisions] == [
        ("Cy", "preflop", "cbr 1.25"),
        ("Bo", "preflop", "cc"),
        ("Bo", "flop", "cc"),
        ("Cy", "flop", None),
    ]
    for decision in decisions:
        assert decision["action"] in decision["mix"]
        assert sum(decision["mix"].values()) == pytest.approx(1)
        assert decision["reason"]
        assert decision["facts"]["tier"] == "defaults"
    assert 1 <= float(decisions[0]["action"].removeprefix("cbr ")) <= 1.5


def test_other_players_cards_change_nothing(advise):
    def cys(bo):
        return [d for d in advise(bo, "--json").json["decisions"] if d["player"] != "Bo"]

    assert cys("7s7d") == cys("????")


def test_names_stay_text(advise):
    shown = advise("9s8s").out
    assert "\\x1b[31m[bold]Cy" in shown
    assert "\x1b" not in shown


def test_real_hands(cli, shared_hands):
    run = cli("advise", shared_hands / "pluribus" / "session_31.phhs", "--bot", "g48", "--json")
    decisions = run.json["decisions"]
    agreed = sum(d["action"][:2] == d["played"][:2] for d in decisions)
    assert agreed / len(decisions) > 0.7
