"""Environments, and play in them, for the tests of `railbird.rl`."""

import gymnasium

from railbird.rl.observation import FEATURES

FOLD, CALL, THIRD, THREE_QUARTERS, OVERBET, ALL_IN = range(6)


def make(*opponents, **options):
    return gymnasium.make("railbird.rl:Holdem-v0", opponents=list(opponents), **options)


def with_features(*opponents, **options):
    return make(*opponents, features=FEATURES, **options)


def caller(view):
    return view.legal.check_or_call()


def folder(view):
    return view.legal.check_or_fold()


def wander(view):
    """Any action but all-in, by what is public."""
    return (view.number + 3 * len(view.actions)) % ALL_IN


def play_hand(env, choose=wander, seed=None):
    """The observation, reward and info after the deal, and after each step."""
    observation, info = env.reset(seed=seed)
    steps, over = [(observation, 0.0, info)], False
    while not over:
        observation, reward, over, truncated, info = env.step(choose(info["view"]))
        assert not truncated
        steps.append((observation, reward, info))
    return steps


def play_hands(env, hands, choose=wander, seed=1):
    return [play_hand(env, choose, None if count else seed) for count in range(hands)]


def results(hands):
    return [steps[-1][2]["result"] for steps in hands]


def deal_only(monkeypatch, *deals):
    """Every sitting from here on gets these deals."""
    monkeypatch.setattr("railbird.rl.table.shuffled_deals", lambda *_: iter(deals))
