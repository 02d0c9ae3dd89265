import pickle
from functools import partial

import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, render_test, seed_test

from railbird import Action, rl
from railbird.errors import UsageError
from railbird.rl.observation import FEATURES
from rl_play import CALL, FOLD, wander

TABLES = [
    {"seats": 3},
    {"seats": 10, "features": FEATURES, "reward": "corrected"},
    {"seats": 4, "opponents": ["kettle", "chump"]},
    {"game": "omaha", "stack": 0.5},
]


def finish(env, choose=wander):
    turns = []
    for agent in env.agent_iter():
        seen, reward, over, _, info = env.last()
        turns.append((agent, seen, reward, info))
        env.step(None if over else choose(info["view"]))
    return turns


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_pettingzoo_passes_it(table):
    api_test(rl.env(**table), num_cycles=20)
    seed_test(partial(rl.env, **table), num_cycles=20)


def test_it_renders_as_pettingzoo_expects():
    render_test(rl.env)


@pytest.mark.parametrize("reward", ["won", "corrected"])
def test_all_are_paid_when_the_hand_ends_and_no_chip_is_lost(reward):
    env, buttons = rl.env(3, reward=reward), set()
    for hand in range(20):
        env.reset(seed=None if hand else 1)
        turns = finish(env)
        assert not any(reward for _, _, reward, _ in turns[:-3])
        assert sorted(agent for agent, *_ in turns[-3:]) == env.possible_agents
        assert sum(reward for _, _, reward, _ in turns) == pytest.approx(0, abs=1e-4)
        assert all(info["view"].me.name == agent for agent, _, _, info in turns)
        buttons.add(turns[0][0])
    assert len(buttons) == 3


def test_a_big_blind_who_never_acts_is_paid():
    env = rl.env(3)
    env.reset(seed=1)
    paid = {info["view"].seat: reward for *_, reward, info in finish(env, lambda view: FOLD)[2:]}
    assert paid == {0: -0.5, 1: 0.5, 2: 0}


def test_an_agent_is_told_what_its_last_action_played():
    env = rl.env()
    env.reset(seed=1)
    turns = finish(env, lambda view: FOLD if view.actions else CALL)
    played = [info.get("played") for *_, info in turns[:4]]
    assert played == [None, None, Action.check(), Action.call()]


def test_a_pickled_table_goes_on_alike():
    env = rl.env(3, opponents="kettle", sitting=2)
    env.reset(seed=1)
    env.step(CALL)
    other = pickle.loads(pickle.dumps(env))
    for _ in range(5):
        assert data_equivalence(finish(other), finish(env), exact=True)
        env.reset(), other.reset()


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"seats": 1}, "2 to 10 seats, not 1"),
        ({"opponents": ["chump", "chump"]}, "leave none of 2 seats"),
        ({"stack": 0}, "the stack cannot be 0"),
        ({"render_mode": "rgb_array"}, "Choose from: ansi, human"),
    ],
)
def test_a_wrong_argument_is_named_at_once(table, complaint):
    with pytest.raises(UsageError, match=complaint):
        rl.env(**table)


def test_a_step_needs_a_hand():
    env = rl.env()
    with pytest.raises(UsageError, match="call reset first"):
        env.step(CALL)
    for early in (env.last, partial(finish, env)):
        with pytest.raises(AttributeError, match="call reset first"):
            early()
    env.reset(seed=1)
    finish(env)
    with pytest.raises(UsageError, match="the hand is over"):
        env.step(CALL)
