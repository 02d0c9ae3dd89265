"""From training to a bot, and on to a verdict."""

import copy
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from railbird import Action, BotSpec, compare, match, rl
from railbird.errors import BotError, UsageError
from railbird.history.story import read_story, story_table
from rl_play import CALL, make, play_hands, with_features

ROOT = Path(__file__).parents[2]
BOT_FILE = """
import gymnasium
from railbird.rl import as_bot

env = gymnasium.make("railbird.rl:Holdem-v0", opponents=["chump"], sizes="3x,a")
bot = as_bot(lambda observation, mask: mask / mask.sum(), env)
"""


def evenly(observation, mask):
    return mask / mask.sum()


def test_a_learner_comes_to_beat_a_character_on_fresh_deals():
    """Monte Carlo control, over a table of street, strength and whether there is a bet to call."""
    env = make("barnacle", stack=20, sizes="100%", features=["strength"], reward="corrected")
    parts, rng = env.unwrapped.encoding.parts, np.random.default_rng(1)
    totals, visits = np.zeros((2, 4, 4, 2, 3))

    def state(observation, mask):
        quarter = min(3, int(4 * observation[parts["strength"]][1]))
        return observation[parts["street"]].argmax(), quarter, mask[0]

    def best(observation, mask):
        at = state(observation, mask)
        return np.where(mask, totals[at] / (visits[at] + 1), -np.inf).argmax()

    def win_rate():
        return compare(rl.as_bot(best, env), "barnacle", 1200, stack=20, reruns=0).rate_a

    before = win_rate()
    for hand in range(2000):
        (observation, info), taken, over = env.reset(seed=None if hand else 1), [], False
        while not over:
            mask = info["action_mask"]
            explores = rng.random() > hand / 2000
            action = rng.choice(mask.nonzero()[0]) if explores else best(observation, mask)
            taken.append((*state(observation, mask), action))
            observation, reward, over, _, info = env.step(action)
        for choice in taken:
            totals[choice] += reward
            visits[choice] += 1
    assert (before.sign, win_rate().sign) == (-1, 1)


def test_the_bot_sees_and_plays_as_the_learner_did():
    heard, asked = [], []

    class Listener:
        def observe(self, event):
            heard.append(event)

        def act(self, view):
            return view.legal.check_or_call()

    def policy(observation, mask):
        asked.append((observation.tolist(), mask.tolist()))
        return int(1000 * observation.sum()) % len(mask)

    env = with_features(Listener, "kettle", sizes="2x,60%")
    bot = BotSpec.parse(rl.as_bot(policy, env)).create()
    for hand in range(40):
        observation, info = env.reset(seed=None if hand else 1)
        while "result" not in info:
            played, walk = bot.act(info["view"]).action, not info["view"].opponents
            action = policy(observation, info["action_mask"])
            observation, *_, info = env.step(action)
            assert played == info["played"]
            assert walk or asked[-1] == asked[-2]
        while heard:
            bot.observe(heard.pop(0))


def test_chances_become_a_mix_and_masked_ones_go_where_they_went_in_training():
    view = read_story("BB has AhKh, BTN calls", story_table([3, 3])).view()
    bot = rl.as_bot(lambda *_: np.float32([0.1, 0.2, 0.3, 0.4]), rl.env(sizes="a,3x"))
    decision = BotSpec.parse(bot).create().act(view)
    assert decision.mix == pytest.approx({Action.check(): 0.3, Action.raise_to(300): 0.7})
    assert compare(rl.as_bot(evenly, rl.env()), "flock", 48).reruns


def test_seats_share_the_policy_and_not_what_they_have_seen():
    class Network:
        def __call__(self, observation, mask):
            seen.append(observation[-1])
            return CALL

        def __deepcopy__(self, memo):
            raise AssertionError

    seen = []
    bot = rl.as_bot(Network(), rl.env(features="statistics"))
    play_hands(make(copy.deepcopy(bot), sitting=5), 10, lambda view: CALL)
    assert seen.count(0) >= 2 and max(seen) == pytest.approx(4 / 50)


def test_it_plays_alike_from_a_file_and_on_several_workers(tmp_path):
    (tmp_path / "learned.py").write_text(BOT_FILE)
    live = rl.as_bot(lambda _, mask: mask / mask.sum(), rl.env(sizes="3x,a"), "bot")
    here = match([f"{tmp_path / 'learned.py'}:bot", "chump"], 80, sitting=20, workers=1)
    assert match([live, "chump"], 80, sitting=20, workers=2).players == here.players


def test_it_plays_at_a_smaller_table_and_names_one_that_it_was_not_trained_for():
    bot = rl.as_bot(evenly, rl.env(3))
    assert match([bot, "chump"], 4).hands == 4
    with pytest.raises(BotError, match="for holdem at up to 3 seats, not holdem at 4"):
        match([bot, *["chump"] * 3], 8)
    with pytest.raises(BotError, match="not omaha at 2"):
        match([bot, "chump"], 4, game="omaha")


@pytest.mark.parametrize(
    "answer", [6, 0.5, None, [0.5, 0.5], [2, -1, 0, 0, 0, 0], [1] * 6, [np.nan] * 6, (1, None)]
)
def test_a_policys_bad_answer_is_named(answer):
    with pytest.raises(BotError, match=r"is no action|6 chances that add up to 1"):
        match([rl.as_bot(lambda *_: answer, rl.env()), "chump"], 4)


def test_what_cannot_become_a_bot_is_refused_at_once():
    env = make("chump")
    for policy, like, complaint in [
        (object(), env, "a policy is a function"),
        (evenly, "kettle", "one of Railbird's environments"),
        (evenly, gymnasium.wrappers.NormalizeObservation(env), "a wrapper changes"),
    ]:
        with pytest.raises(UsageError, match=complaint):
            rl.as_bot(policy, like)


@pytest.mark.skipif(not find_spec("sb3_contrib"), reason="sb3-contrib, with PyTorch, is not here")
def test_maskable_ppo_trains_as_the_example_and_the_manual_say(tmp_path, monkeypatch, cli):
    def run(*arguments):
        return subprocess.check_output([sys.executable, *arguments], text=True)

    monkeypatch.chdir(tmp_path)
    example = ROOT / "examples" / "learning"
    assert re.search(r"over 48 hands: \S+ ± \S+ bb/100", run(example / "train.py", "1", "48"))
    saved = cli("match", f"{example / 'trained.py'}:bot", "kettle", "--hands", 8, "--workers", 1)
    assert saved.status == 0, saved.err
    page = (ROOT / "docs/reference/arena/learning.md").read_text("utf-8")
    block = re.search(r"^```py\n(.*?)^```", page, re.M | re.S)[1]
    assert "±" in run("-c", re.sub(r"\d+_000", "48", block))
