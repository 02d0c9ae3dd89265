"""Poker for learners: Gymnasium and PettingZoo environments, and the way back to a bot."""

from importlib.util import find_spec

from lazy_loader import attach_stub

from railbird.errors import install_extra

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ImportError(f"railbird.rl needs Gymnasium and PettingZoo: {install_extra('rl')}")

import gymnasium

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
gymnasium.register("Holdem-v0", "railbird.rl.against_bots:HoldemEnv")
