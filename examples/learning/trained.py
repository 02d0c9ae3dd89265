"""The model that `train.py` left in the current folder, as a BOT.

railbird compare examples/learning/trained.py:bot g48
"""

from sb3_contrib import MaskablePPO
from train import bot_of

bot = bot_of(MaskablePPO.load("learner.zip"))
