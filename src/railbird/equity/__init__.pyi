from .evaluate import describe as describe, rank_batch as rank_batch, rank_hand as rank_hand
from .potential import Strength as Strength, hand_metrics as hand_metrics, strength as strength
