"""Small spots that several tests share."""

from railbird import solve
from railbird.cards.card import parse_cards
from railbird.cards.holdings import holding_index

RIVER = {"board": "Ks9h4d2c7s", "oop": "KQs,99,JTs,65s:0.5", "ip": "AA,KJs,QJs,T9s", "pot": 1000}
RIVER |= {"stack": 4000, "bet": "50%,a", "raise_": "3x"}
TURN = {"board": "Ts8s5s2s", "oop": "AKo:0.5,TT,97s", "ip": "QQ,ATo:0.25", "pot": 600}
TURN |= {"stack": 900, "bet": "50%", "raise_": "a"}
# Aces or nothing, against a hand that beats only the nothing.
POLAR = {"board": "Ks9h4d2c7s", "oop": "AA,65o", "ip": "QQ", "pot": 1000, "stack": 1000, "bet": "a"}
STORY = "BB has Ah9h, BTN raises 2.5, BB calls / Kh9c4d: BB checks, BTN bets 3, BB calls"
TO_THE_RIVER = STORY + " / 2h: BB checks, BTN checks / 7s"


def solved(spot, **changes):
    return solve(**{"workers": 1, **spot, **changes})


def at(hole):
    return holding_index(*parse_cards(hole))
