import numpy as np

from railbird.cards.card import parse_cards
from railbird.cards.range import Range
from railbird.equity.equity import equity
from railbird.equity.evaluate import describe, rank_batch, rank_hand
from railbird.equity.potential import hand_metrics, strength

print(equity(["AhKh", "QQ+,AKs"], "Qh7h2c").equity)  # [0.443..., 0.556...]
print(strength("AdQc", "3h4cJh").ppot)  # 0.2083...

hole, board = parse_cards("AdQc"), parse_cards("3h4cQh")
print(describe(rank_hand(hole, board)))  # a pair of queens
print(hand_metrics(hole, board, [Range.parse("15%").weights], lookahead=1))
print(rank_batch(np.array([hole + board], dtype=np.uint8)))
