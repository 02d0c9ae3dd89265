"""What a player did is counted beside sound play, kept in their clone, and judged."""

import pickle
from dataclasses import replace

import pytest

from railbird.bots.dossier import Dossier
from railbird.bots.parameters import ConfigError
from railbird.bots.spec import BotSpec
from railbird.game.action import Action
from railbird.game.rewind import rebuild
from railbird.study.planning import evidence
from railbird.study.planning.chances import chances_in
from railbird.study.planning.evidence import Sign
from storytelling import spot

CALLED = "BTN raises 2.5, BB calls / Kh7c2d:"
NARROW, BROAD = Sign(("a",), True, "fold"), Sign(("a", "b"), True, "fold")


def on_folding(story, **table):
    """The chances of the player who ends the story's hand by folding."""
    view = spot("9s8s", story, **table)
    hand = rebuild(view)
    while hand.legal.to_call:
        hand.apply(Action.fold())
    return {chance.key: chance for chance in chances_in(hand.settle(), [view.seat])}


def judged(*signs, **counts):
    return evidence.testimony_for(signs, Dossier(hands=1000, counts=counts), True)


@pytest.mark.parametrize(
    ("story", "hits", "misses"),
    [
        (
            f"{CALLED} BB checks, BTN bets 3",
            "fold_to_cbet flop_fold_to_bet",
            "fold_to_steal fold_to_open three_bet shove flop_bet flop_overbet flop_raise_a_bet",
        ),
        (
            f"{CALLED} BB checks, BTN bets 9, BB raises 27",
            "open flop_bet flop_overbet flop_fold_to_raise",
            "limp shove",
        ),
        (
            "SB raises 3, BB calls / Kh7c2d: SB checks, BB bets 3",
            "open flop_fold_to_stab flop_fold_to_bet",
            "limp shove flop_bet flop_overbet flop_raise_a_bet",
        ),
        (
            "SB calls, BB checks / Kh7c2d: SB checks, BB bets 1",
            "limp flop_fold_to_probe flop_fold_to_bet",
            "open shove flop_bet flop_overbet flop_raise_a_bet",
        ),
    ],
)
def test_each_chance_is_counted(story, hits, misses):
    found = {key: chance.hit for key, chance in on_folding(story).items()}
    assert found == dict.fromkeys(hits.split(), True) | dict.fromkeys(misses.split(), False)


def test_the_sound_rate_minds_the_size_and_the_seat():
    small, large = (on_folding(f"{CALLED} BB checks, BTN bets {size}") for size in (1.8, 5))
    assert small["fold_to_cbet"].sound_rate + 0.15 < large["fold_to_cbet"].sound_rate
    early, late = (on_folding(f"{seat} raises 2.5, BB raises 10") for seat in ("UTG", "BTN"))
    assert 0.1 < early["open"].sound_rate < 0.25 < 0.33 < late["open"].sound_rate < 0.55


@pytest.mark.parametrize(
    ("count", "doubt"),
    [
        ((9, 10, 4), "Too few hands: they had 10 chances to fold."),
        ((11, 20, 8), "That could be luck."),
        ((8900, 10_000, 8500), "They show no such leak."),
        ((30, 100, 40), "They show no such leak."),
        ((4200, 10_000, 4000), "They show no such leak."),
    ],
)
def test_a_sample_that_shows_no_leak_says_why(count, doubt):
    found = judged(NARROW, a=count)
    assert not found.holds
    assert found.doubt.startswith(doubt)


def test_a_leak_is_cited_in_either_direction():
    assert judged(NARROW, a=(78, 100, 40)).text == (
        "In real hands they fold: 78 of 100 chances (78%). A sound player: 40%."
    )
    seldom = judged(NARROW._replace(above=False), a=(20, 100, 40))
    assert seldom.holds
    assert seldom.claim == "they fold only 20% of the time"


def test_a_broad_statistic_serves_unless_the_narrow_one_gainsays_it():
    assert judged(NARROW, BROAD, a=(4, 5, 2), b=(80, 100, 40)).holds
    assert not judged(NARROW, BROAD, a=(6, 20, 8), b=(80, 100, 40)).holds


def test_a_file_keeps_its_evidence_but_not_inside_another_bot(tmp_path):
    known = Dossier(player='A "b"\n[c]', hands=9, rake=0.05, rake_cap=3, counts={"a": (1, 2, 0.5)})
    config = replace(BotSpec.parse("kettle@omaha.skill=0.2").config, evidence=known)
    (tmp_path / "ann.toml").write_text(config.to_toml())
    (tmp_path / "child.toml").write_text('extends = "ann.toml"\nskill = 0.5')
    (tmp_path / "hunter.toml").write_text('extends = "g6"\nclones.Ann = "ann.toml"')
    (tmp_path / "same.toml").write_text('extends = "ann.toml"\ndescription = "Ann"')
    assert BotSpec.parse(tmp_path / "same.toml").config.evidence == known
    assert BotSpec.parse(tmp_path / "child.toml").config.evidence is None
    assert pickle.loads(pickle.dumps(config)).evidence == known
    assert BotSpec.parse(tmp_path / "hunter.toml").config.clones["Ann"].evidence is None


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("evidence = 3", "evidence"),
        ("[evidence]\nhands = -1", "hands"),
        ("[evidence]\nhands = 1\nrake = nan", "rake"),
        ("[evidence]\nhands = 1\ncounts.open = [3, 2, 1]", "more hits than chances"),
    ],
)
def test_impossible_evidence_is_refused(table, cause, tmp_path):
    (tmp_path / "ann.toml").write_text(f'extends = "kettle"\n{table}')
    with pytest.raises(ConfigError, match=f"ann.toml.*{cause}"):
        BotSpec.parse(tmp_path / "ann.toml")
