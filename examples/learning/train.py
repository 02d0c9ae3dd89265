"""Train sb3-contrib's MaskablePPO against `kettle`, heads-up, and judge it on fresh deals.

pip install ".[rl]" sb3-contrib
python examples/learning/train.py [STEPS] [HANDS]

It leaves the model in `learner.zip`, which `trained.py` beside this file makes a BOT.
"""

import sys

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from railbird import compare
from railbird.rl import as_bot

OPPONENT = "kettle"


def make_env(reward="corrected"):
    env = gymnasium.make(
        "railbird.rl:Holdem-v0",
        opponents=[OPPONENT],
        features=["strength", "potential"],
        reward=reward,
    )
    # A hand can win 100 big blinds, and PPO's defaults expect rewards near 1.
    return gymnasium.wrappers.TransformReward(env, lambda big_blinds: big_blinds / 20)


def make_model(seed=0, reward="corrected"):
    torch.set_num_threads(1)  # The network is too small to gain from more.
    tables = DummyVecEnv([lambda: make_env(reward)] * 32)
    # Chips on the river are worth as much as chips now, so nothing is discounted.
    options = {"gamma": 1.0, "n_steps": 128, "batch_size": 512, "n_epochs": 4, "ent_coef": 0.01}
    return MaskablePPO("MlpPolicy", tables, learning_rate=1e-3, seed=seed, **options)


def bot_of(model):
    def policy(observation, mask):
        return model.predict(observation, action_masks=mask, deterministic=True)[0]

    return as_bot(policy, make_env())


if __name__ == "__main__":
    steps = int(sys.argv[1]) if sys.argv[1:] else 400_000
    hands = int(sys.argv[2]) if sys.argv[2:] else 10_000
    model = make_model().learn(steps)
    model.save("learner.zip")
    result = compare(bot_of(model), OPPONENT, hands=hands, seed=1)
    print(f"Against {OPPONENT}, over {result.hands:,} hands: {result.rate_a} bb/100")
