import copy
import pickle
import random
import subprocess
import sys
from collections import Counter
from functools import partial

import gymnasium
import numpy as np
import psutil
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from railbird import Action, BotSpec, HandEnded, HandStarted
from railbird.arena.table import Table
from railbird.errors import BotError, RuleError, UsageError
from railbird.game.dealer import Deal
from rl_play import (
    ALL_IN,
    CALL,
    FOLD,
    caller,
    folder,
    make,
    play_hand,
    play_hands,
    results,
    with_features,
)


def gambler(view):
    """It draws from both of the global generators."""
    if random.random() + np.random.random() < 0.7:
        return view.legal.raise_near(view.pot)
    return view.legal.check_or_call()


TABLES = {
    "heads-up": {"opponents": ["kettle"], "reward": "corrected"},
    "fields of two sizes": {"field": ["mixed", "personas@seats=3"], "sitting": 2},
    "omaha": {"opponents": ["chump"], "game": "omaha", "seats": 3},
    "short deck": {"opponents": ["chump"], "game": "shortdeck", "ante": 1, "button_blind": True},
    "all-in on the blinds": {"opponents": [gambler], "stack": 0.5},
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("table", TABLES)
def test_gymnasium_finds_nothing_to_warn_of(table):
    options = dict(TABLES[table])
    env = with_features(*options.pop("opponents", ()), **options)
    check_env(env.unwrapped)
    for steps in play_hands(env, 12):
        assert all(observation in env.observation_space for observation, _, _ in steps)


def test_a_seed_repeats_all_play_whatever_came_before():
    env = with_features("kettle", "g4_adaptive", gambler, sitting=7, reward="corrected")
    first = play_hands(env, 20)
    assert results(play_hands(env, 20, seed=2)) != results(first)
    assert data_equivalence(play_hands(env, 20), first, exact=True)


def test_opponents_leave_the_learners_random_numbers_alone():
    def draws(between):
        random.seed(1), np.random.seed(1)
        between()
        return random.random(), np.random.random()

    assert draws(lambda: play_hands(make(gambler), 3)) == draws(lambda: None)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_from_the_middle_of_a_hand(duplicate):
    def go_on(env):
        steps = [env.step(CALL)]
        while not steps[-1][2]:
            steps.append(env.step(CALL))
        return steps, play_hands(env, 8, seed=None)

    env = with_features("kettle", gambler, sitting=15, reward="corrected")
    assert duplicate(env).observation_space == env.observation_space
    play_hands(env, 10)
    env.reset()
    assert not env.step(CALL)[2]
    other = duplicate(env)
    assert data_equivalence(go_on(other), go_on(env), exact=True)


def test_vector_environments_agree_in_one_process_and_in_several():
    def run(mode):
        envs = gymnasium.make_vec("railbird.rl:Holdem-v0", 2, mode, opponents=["chump"])
        envs.action_space.seed(1)
        _, info = envs.reset(seed=1)
        steps = []
        for _ in range(25):
            steps.append(envs.step(envs.action_space.sample(tuple(info["action_mask"]))))
            info = steps[-1][-1]
        envs.close()
        return steps

    steps = run("sync")
    assert sum(step[2].sum() for step in steps) > 5
    assert data_equivalence(run("async"), steps, exact=True)


def test_a_copied_info_shares_its_view_and_not_its_mask():
    _, info = make("chump").reset(seed=1)
    copied = copy.deepcopy(info)
    assert copied["view"] is info["view"]
    assert copied["action_mask"] is not info["action_mask"]
    assert data_equivalence(copied, dict(info))


def test_opponents_play_as_at_the_arenas_table():
    """With their tilt, what they learn and what they are told."""

    class Copycat:
        last = Action.call()

        def observe(self, event):
            if isinstance(event, HandEnded) and event.actions:
                self.last = Action.fold() if event.pot % 3 else Action.call()

        def act(self, view):
            return self.last

    env = make("kettle", "g4_adaptive", Copycat)
    play_hand(env, caller, seed=3)
    table = env.unwrapped._episodes.table
    hands = [table.hand]
    for _ in range(60):
        play_hand(env, caller)
        hands.append(table.hand)

    names = ["kettle", "g4_adaptive", "Copycat", "learner"]
    seeds = [getattr(chair.bot, "seed", 0) for chair in table._table.chairs.values()]
    specs = [BotSpec.parse(bot) for bot in ("kettle", "g4_adaptive", Copycat, caller)]
    arena = Table(specs, names, [*seeds, 0])
    for hand in hands:
        assert (
            arena.play(hand.setup, Deal(hand.holes, hand.board), hand.number).events == hand.events
        )
    assert table._table.chairs["kettle"].bot.mood.level == arena.chairs["kettle"].bot.mood.level > 0


def test_a_walk_is_an_episode_so_the_mean_return_is_the_win_rate():
    hands = play_hands(make(folder), 40, lambda view: ALL_IN)
    walks = [steps for steps in hands if steps[0][2]["view"].seat == 0]
    assert 10 < len(walks) < 30
    for (_, _, dealt), (_, reward, ended) in walks:
        assert dealt["action_mask"].tolist() == [0, 1, 0, 0, 0, 0]
        assert (reward, ended["played"]) == (0.5, Action.check())
    assert sum(steps[-1][1] for steps in hands) == 0.5 * len(walks) + (40 - len(walks))
    assert [result.number for result in results(hands)] == list(range(1, 41))


def test_a_reward_comes_with_the_last_step_in_big_blinds():
    for *earlier, (_, reward, info) in play_hands(make("chump", "flock", stack=30), 30):
        assert not any(reward for _, reward, _ in earlier)
        assert reward == info["won"] == info["result"].won(info["view"].seat) / 100


def test_seats_and_neighbours_vary():
    hands = play_hands(make(folder, caller, sitting=5), 150, lambda view: FOLD)
    seatings = Counter(result.setup.names for result in results(hands))
    assert len(seatings) == 6 and min(seatings.values()) > 10


def test_each_sitting_draws_its_field_by_weight():
    env = make(field=["chump@seats=2,weight=4", "flock@seats=3"], sitting=1)
    sizes = Counter(len(result.folded) for result in results(play_hands(env, 100)))
    assert 70 <= sizes[2] <= 90 and sizes[2] + sizes[3] == 100


def test_opponents_stay_for_a_sitting_and_never_play_on_after_half_a_hand():
    heard = []

    class Listener:
        act = staticmethod(caller)

        def __init__(self):
            heard.append([])

        def observe(self, event):
            if isinstance(event, HandStarted | HandEnded):
                heard[-1].append(event.number)

    env = make(Listener, sitting=3)
    play_hands(env, 4)
    env.reset()
    play_hand(env)
    play_hand(env, seed=5)
    assert heard == [[1, 1, 2, 2, 3, 3], [1, 1, 2], [1, 1], [1, 1]]


def test_an_opponent_may_have_the_learners_name():
    env = make(BotSpec("learner", code=folder))
    assert {steps[-1][1] for steps in play_hands(env, 10, lambda view: ALL_IN)} == {0.5, 1}


def test_a_program_plays_and_stops_with_its_sitting(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    if json.loads(line).get('turn'): print('{\"action\": \"call\"}', flush=True)\n"
    )

    def running():
        children = psutil.Process().children(recursive=True)
        alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
        return sum(str(tmp_path / "bot.py") in child.cmdline() for child in alive)

    env = make(f'cmd:"{sys.executable}" "{tmp_path / "bot.py"}"', sitting=2)
    assert all(result.showdown for result in results(play_hands(env, 3, lambda view: CALL)))
    assert running() == 1
    env.close()
    assert running() == 0


def test_any_size_can_be_played_as_an_action_and_an_illegal_one_changes_nothing():
    env = make(caller)
    env.reset(seed=1)
    with pytest.raises(RuleError, match="minimum 200"):
        env.step(Action.raise_to(150))
    *_, info = env.step(Action.raise_to(777))
    assert (info["played"], info["view"].pot) == (Action.raise_to(777), 1554)


def test_an_opponents_fault_names_it_and_ends_the_hand():
    def fragile(view):
        return view.legal.check_or_call() if view.legal.to_call < 500 else 1 / 0

    env = make(fragile)
    env.reset(seed=1)
    with pytest.raises(BotError, match=r"(?s)fragile raised.*ZeroDivisionError"):
        env.step(ALL_IN)
    with pytest.raises(UsageError, match="call reset"):
        env.step(CALL)
    assert play_hand(env, caller)[-1][2]["result"].showdown


def test_steps_out_of_order_are_refused():
    env = make(folder).unwrapped
    for early in (partial(env.step, CALL), env.action_masks):
        with pytest.raises(UsageError, match="call reset first"):
            early()
    for steps in range(6):  # Walks among them.
        play_hand(env, lambda view: ALL_IN, seed=steps)
        with pytest.raises(UsageError, match="the hand is over"):
            env.step(CALL)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"opponents": []}, "needs opponents"),
        ({"opponents": "ketle"}, "Did you mean 'kettle'"),
        ({"field": "mixd"}, "Did you mean 'mixed'"),
        ({"seats": 11}, "seats"),
        ({"opponents": ["gen3"], "game": "omaha"}, "gen3 cannot play omaha"),
        ({"features": ["strenght"]}, "Did you mean 'strength'"),
        ({"reward": "luck"}, "Choose from: corrected, won"),
        ({"sitting": 0}, "a sitting cannot be 0"),
        ({"masked": "fold"}, "Choose from: error, nearest"),
        ({"sizes": "half"}, "size 'half'"),
        ({"sizes": [0.5, 1]}, "give one list"),
        ({"sizes": "50%; river: a"}, "for every street"),
    ],
)
def test_a_wrong_argument_is_named_at_once(options, complaint):
    with pytest.raises(UsageError, match=complaint):
        gymnasium.make("railbird.rl:Holdem-v0", **{"opponents": ["kettle"], **options})


@pytest.mark.parametrize("missing", ["gymnasium", "pettingzoo"])
def test_without_the_extra_the_import_says_how_to_install_it(missing):
    code = f"import sys; sys.modules[{missing!r}] = None; import railbird.rl"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert error.count("Traceback") == 1
    assert error.endswith('run pip install ".[rl]" in your clone of Railbird\n')


def test_a_failing_opponent_can_be_forgiven_and_none_is_left_out():
    def broken(view):
        raise ValueError

    assert len(play_hands(make(broken, forgive=True, clock=5), 4)) == 4
    with pytest.raises(UsageError, match="2 opponents leave none of 2 seats"):
        gymnasium.make("railbird.rl:Holdem-v0", opponents=["kettle", "nit"], seats=2)
