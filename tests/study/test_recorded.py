"""What the commands make of bomb pots, and of a room that names players for their seats."""

import pytest

from history_samples import read
from railbird import match
from railbird.cards.variant import HOLDEM
from railbird.errors import RailbirdError
from railbird.history.sources import distinct_hands
from railbird.opponents.observer import Observer
from railbird.opponents.recorded import observe
from railbird.store.ledger import learn
from railbird.store.profiles import ProfileStore
from railbird.tuning.cloning.evidence import gather
from railbird.tuning.cloning.sample import draw_samples

BOMB_POT = """[1]
hand = 1
variant = 'NT'
antes = [20, 20, 20]
blinds_or_straddles = [0, 0, 0]
min_bet = 10
starting_stacks = [100, 100, 100]
players = ['Ann', 'Bo', 'Cy']
actions = ['d dh p1 ????', 'd dh p2 AsKs', 'd dh p3 QhQd', 'd db 2c7d9c', 'p1 cc', 'p2 cbr 30',
  'p3 cc', 'p1 f', 'd db Jd', 'p2 cc', 'p3 cc', 'd db 3c', 'p2 cbr 50', 'p3 cc']
"""
TWO_BOARDS = BOMB_POT.replace("[1]\nhand = 1", "[2]\nhand = 2")
TWO_BOARDS += "_house_rules = ['bomb_pot', 'double_board']\n_reruns = ['Ad8h4c4d5s']\n"
LEFT_OUT = "Hands with two boards are not modelled. Hands left out: 1"
POSITIONS = ["Small Blind", "Big Blind", "UTG", "Dealer"]


@pytest.fixture
def bombs(tmp_path):
    (tmp_path / "bombs.phhs").write_text(BOMB_POT + TWO_BOARDS)
    return tmp_path / "bombs.phhs"


def test_a_bomb_pot_gives_chances_only_after_the_flop_and_none_to_continue(cli, bombs):
    bo = cli("stats", bombs, "--json").json["players"]["Bo"]
    counted = {key: pair for key, pair in bo.items() if pair != [0, 0]}
    assert counted == {"hands": 2, "af": [4, 0], "wtsd": [2, 2]}


def test_advice_and_reads_take_one_board_and_count_those_with_two(cli, bombs):
    advised = cli("advise", bombs, "--bot", "g48", "--player", "Cy", "--json")
    assert [(one["hand"], one["street"]) for one in advised.json["decisions"]] == [
        ("1", street) for street in ("flop", "turn", "river")
    ]
    assert (advised.json["hands"], advised.json["known_hands"]) == (2, 1)
    reads = cli("reads", bombs, "--bot", "g48", "--json")
    assert reads.json["reads"] == 2
    for run in (advised, reads):
        assert (run.status, LEFT_OUT in run.err) == (0, True)


def test_the_solver_takes_one_board_and_refuses_two(cli, bombs, tmp_path):
    options = ("--oop", "AKs,99", "--ip", "QQ", "--out", tmp_path / "river.npz", "--json")
    solved = cli("solve", bombs, *options)
    assert "Hand 1 of" in solved.err
    assert sum(solved.json["ev"]) == pytest.approx(120, abs=0.01)
    refused = cli("solve", bombs, "--hand", "2", *options)
    assert (refused.status, "two boards" in refused.err) == (2, True)


def test_nobody_learns_a_style_from_a_bomb_pot(tmp_path):
    hands, observer = read(BOMB_POT + TWO_BOARDS), Observer()
    gained = learn(ProfileStore(tmp_path), hands)
    assert (gained.hands, gained.left_out) == (0, 2)
    observe(observer, hands[0])
    assert not observer.players
    with pytest.raises(RailbirdError, match="Bomb pots and hands with two boards do not count"):
        draw_samples(hands, "Bo", HOLDEM, 0)


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """The same hands under the players' names, and as Ignition would have shown them to one."""
    named, by_seat = [tmp_path_factory.mktemp("hands") / "hands.phhs" for _ in range(2)]
    match(["kettle", "barnacle", "abacus", "wildfire"], 40, seed=3, workers=1, log=named)
    lines = named.read_text().splitlines()
    for place, line in enumerate(lines):
        if line.startswith("players"):
            seats = zip(POSITIONS, line.split(","), strict=True)
            names = [position + " [ME]" * ("kettle" in name) for position, name in seats]
            lines[place] = f"players = {names}\nvenue = 'Ignition'"
    by_seat.write_text("\n".join(lines))
    return named, by_seat


@pytest.mark.parametrize("command", [("stats",), ("reads", "--bot", "gen3")], ids=lambda c: c[0])
def test_the_owner_is_one_person_in_every_seat(cli, logs, command):
    named, by_seat = [cli(*command, log, "--json").json["players"] for log in logs]
    assert by_seat == {"Hero": named["kettle"]}


def test_the_owner_gets_advice_and_the_only_profile(cli, logs, tmp_path):
    run = cli("advise", logs[1], "--bot", "gen3", "--player", "Hero", "--playouts", "10", "--json")
    assert run.json["hands"] == 40
    assert {one["player"] for one in run.json["decisions"]} == {"Hero"}
    hands, observer = list(distinct_hands([logs[1]])), Observer()
    gained = learn(ProfileStore(tmp_path), hands)
    assert {key.name: count for key, count in gained.items() if key.kind == "player"} == {
        "Hero": 40
    }
    for replayed in hands:
        observe(observer, replayed)
    assert {name: seen.tally.hands for name, seen in observer.players.items()} == {"Hero": 40}


def test_cloning_fits_the_cards_of_folded_hands_and_keeps_the_owner_out_of_the_pool(logs):
    owner, others = draw_samples(distinct_hands([logs[0]]), "kettle", HOLDEM, 0)
    hero, _ = draw_samples(distinct_hands([logs[1]]), "Hero", HOLDEM, 0)
    pool, prior = draw_samples(distinct_hands([logs[1]]), None, HOLDEM, 0)
    assert (hero.tally, pool.tally, prior.hands) == (owner.tally, others.tally, 0)
    for sample in (hero, pool):
        evidence = gather(sample.kept, HOLDEM, 10**7, 0, lambda _: None)
        decided = [{a.seat for a in one.hand.actions} & set(one.moods) for one in sample.kept]
        assert evidence.counts.tolist() == [1] * sum(map(len, decided))
