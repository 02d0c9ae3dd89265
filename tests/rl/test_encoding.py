"""The menu and the observation."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

import random_play
from railbird import Action, Card
from railbird.cards.variant import HOLDEM
from railbird.equity.potential import strength
from railbird.errors import UsageError
from railbird.history.story import read_story, story_table
from railbird.opponents.observer import Observer
from railbird.rl import Encoding
from railbird.rl.menu import SizeMenu
from railbird.rl.observation import FEATURES, PARTS
from rl_play import CALL, FOLD, caller, folder, make, play_hands

CHECK_RAISE = (
    "SB has AhKh, BTN raises 3, SB raises 10, BB folds, BTN calls / "
    "Qh7h2c: SB checks, BTN bets 5, SB raises 20, BTN raises 40"
)


def view_of(story, depths=(100, 100)):
    return read_story(story, story_table(depths)).view()


@pytest.mark.parametrize(
    ("story", "depths", "played", "mask"),
    [
        ("BTN has AhKh", (100, 100), "f,cc,cbr 250,cbr 200,cbr 300,cbr 10000", "111111"),
        ("BTN has AhKh", (2.5, 100), "f,cc,cbr 250,cbr 200,cbr 250,cbr 250", "110101"),
        ("BTN calls", (100, 100), "cc,cc,cbr 250,cbr 200,cbr 300,cbr 10000", "011111"),
        ("BTN calls, BB checks / 2c3d4h", (9, 9), "cc,cc,cc,cbr 100,cbr 200,cbr 800", "010111"),
        ("BTN raises 100", (100, 100), "f,cc,cc,cc,cc,cc", "110000"),
    ],
)
def test_what_each_number_plays(story, depths, played, mask):
    offer = SizeMenu("2.5x, 25%, 100%, all-in").offer(view_of(story, depths))
    assert ",".join(action.phh for action in offer.actions) == played
    assert "".join(map(str, offer.mask)) == mask


def test_at_any_table_every_number_is_legal_and_only_fold_folds():
    rng, menu = Random(1), SizeMenu("a,10%,20%,2x,3x,100%,300%")

    def check(hand):
        view = hand.view()
        actions, is_open = menu.offer(view)
        opened = [action for action, flag in zip(actions, is_open, strict=True) if flag]
        assert len(set(opened)) == len(opened) and set(opened) == set(actions)
        assert (Action.fold() in actions) == is_open[FOLD] == (view.legal.to_call > 0)
        assert Action.fold() not in actions[CALL:]
        for action in opened:
            hand.fork().apply(action)
        encoding = Encoding(view.setup.variant, 10, "a", ["strength", "statistics"])
        assert encoding.observe(view, Observer()) in space

    space = Encoding(HOLDEM, 10, "a", ["strength", "statistics"]).observation_space()
    for _ in range(60):
        random_play.play(rng, random_play.random_setup(rng), check)


def test_a_masked_action_says_what_it_played_or_is_refused():
    lenient, strict = make(caller), make(caller, masked="error")
    for env in (lenient, strict):
        env.reset(seed=1)
        *_, info = env.step(CALL)
        assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist()
    assert lenient.step(FOLD)[-1]["played"] == Action.check()
    with pytest.raises(UsageError, match=r"0 \(fold\) is masked: choose from 1 \(call\), 2 \(33%"):
        strict.step(FOLD)
    assert strict.step(np.array(CALL))[-1]["played"] == Action.check()


@pytest.mark.parametrize("action", [-1, 6, 1.0, None, "call", np.array([1, 2])], ids=repr)
def test_a_number_that_is_not_on_the_menu_is_refused(action):
    env = make(caller)
    env.reset(seed=1)
    with pytest.raises(UsageError, match="whole number from 0 to 5"):
        env.step(action)


def test_each_part_says_what_the_manual_says():
    def scaled(big_blinds):
        return big_blinds / (big_blinds + 20)

    encoding = Encoding(HOLDEM, 4, "a", FEATURES)
    observation = encoding.observe(view_of(CHECK_RAISE, (100, 100, 80)), Observer())
    parts = {name: observation[place] for name, place in encoding.parts.items()}
    assert [str(Card(card)) for card in parts["hole"].nonzero()[0]] == ["Kh", "Ah"]
    assert [str(Card(card)) for card in parts["board"].nonzero()[0]] == ["2c", "7h", "Qh"]
    hand = strength("AhKh", "Qh7h2c", lookahead=1, workers=1)
    expected = {
        "street": [0, 1, 0, 0],
        "position": [0, 0, 1, 0],
        "price": [scaled(81), scaled(20), 20 / 101, 81 / (81 + 50)],
        "players": [
            1,
            scaled(70),
            scaled(20),
            0,
            scaled(99),
            0,
            1,
            scaled(30),
            scaled(40),
            0,
            0,
            0,
        ],
        "betting": np.concatenate(
            [
                [scaled(10), 0, 1, scaled(20), 0, 1, *[0] * 6],
                [scaled(1), *[0] * 11],
                [scaled(10), 1, 0, scaled(40), 1, 1, *[0] * 6],
                [0] * 12,
            ]
        ),
        "strength": [hand.equity, hand.percentile],
        "potential": [hand.hs, hand.ppot, hand.npot, hand.nutpot, hand.rpot],
    }
    for name, numbers in expected.items():
        assert parts[name] == pytest.approx(numbers, abs=1e-5), name


def test_statistics_follow_each_player_round_the_table():
    env = make(caller, folder, features="statistics")
    part = env.unwrapped.encoding.parts["statistics"]
    hands = play_hands(env, 70, lambda view: CALL)
    assert hands[25][0][0][part][8] == 0.5
    for observation, _, info in [steps[0] for steps in hands[60:]]:
        view, rows = info["view"], observation[part].reshape(3, 9)
        vpip = {view.players[(view.seat + at) % 3].name: row[0] for at, row in enumerate(rows)}
        assert vpip["folder"] < 0.1 < 0.3 < vpip["caller"]


def test_the_manual_has_each_part_as_it_is_declared():
    page = (Path(__file__).parents[2] / "docs/reference/arena/learning.md").read_text("utf-8")
    rows = [
        f"| `{part.name}`{' (feature)' * part.optional} | {part.size}{' a seat' * part.each_seat} "
        f"| {part.meaning} |"
        for part in PARTS
    ]
    assert "\n".join(rows) in page, "\n".join(rows)
