from railbird.cards.card import parse_cards
from railbird.errors import RuleError
from railbird.game.action import Action
from railbird.game.dealer import advance
from railbird.game.hand import Hand
from railbird.game.rules import Setup

setup = Setup.standard(["Ann", "Bo", "Cy"], [1000, 400, 1000], small_blind=5, big_blind=10)
hand = Hand(setup, [parse_cards(hole) for hole in ("7c2d", "QsQd", "AhKh")])

try:
    hand.apply(Action.raise_to(15))
except RuleError as error:
    print(error)  # raise to 15 is illegal: minimum 20, maximum 1,000

for action in (Action.raise_to(30), Action.fold(), Action.raise_to(400), Action.call()):
    hand.apply(action)
advance(hand, parse_cards("Kd7s2h9c3d"))  # Deals, shows and settles until somebody must act.
assert hand.result.stacks == (995, 0, 1405)

from pathlib import Path

from railbird.history.phh_writer import format_phh
from railbird.history.sources import read_hands

Path("hand.phh").write_text(format_phh(hand), encoding="utf-8")
[again] = read_hands([Path("hand.phh")])
assert (again.status, again.pot, again.finishing_stacks) == ("ok", 805, [995, 0, 1405])
