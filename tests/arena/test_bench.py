import json

import pytest

from railbird import Action
from railbird.arena.bench import bench
from railbird.arena.duplicate import Lineup, Rotations
from railbird.arena.stakes import Stakes
from railbird.bots.spec import BotSpec
from railbird.cli.app import main


def test_the_digest_follows_the_decisions():
    table = ["g48", "nit", "chump"]
    digest = bench(table, 150).digest
    assert bench(table, 150).digest == digest
    assert bench(table, 150, seed=1).digest != digest
    assert bench(["g48@open_size=3.1", *table[1:]], 150).digest != digest


def test_a_bots_printing_stays_out_of_the_report(capsys):
    def chatty(view):
        print("thinking")
        return Action.call()

    assert bench([chatty, chatty], 10).decisions == 80
    assert not capsys.readouterr().out


def test_the_command_reports_json(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["bench", "chump", "flock", "--hands", "40", "--json"])
    assert not stopped.value.code
    assert json.loads(capsys.readouterr().out)["digest"] == bench(["chump", "flock"], 40).digest


@pytest.mark.parametrize(("first", "learns"), [("g48", True), ("nit", False)])
def test_keeping_only_tallies_changes_no_hand_and_no_tally(first, learns):
    names = (first, "limper", "gen2")
    lineup = Lineup(tuple(map(BotSpec.parse, names)), Stakes())
    played = []
    for always in (True, False):
        rotations = Rotations.of_sitting(lineup, 3, 0)
        for table in rotations.tables:
            table.observer.learning |= always
        actions = [hand.actions for _, hand in rotations.cash_hands(240)]
        observer = rotations.tables[0].observer
        played.append((actions, [observer.tally(name) for name in names]))
    assert played[0] == played[1]
    assert observer.learning is learns
