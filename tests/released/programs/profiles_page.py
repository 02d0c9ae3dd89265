from railbird.game.action import Action
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.opponents.ledger import Ledger
from railbird.opponents.store import ProfileStore

store = ProfileStore("profiles")
observer = store.observer("cash_nl_1_2", "main", ["Ann", "Bo"])
ledger = Ledger(store)

hand = Hand(Setup.standard(["Ann", "Bo"], [200, 200], 1, 2), [(), ()])
hand.apply(Action.raise_to(6))
hand.apply(Action.fold())
result = hand.settle()

observer.record(result)
ledger.add(result, "cash_nl_1_2", "main")
ledger.save()
print(store.player("cash_nl_1_2", "Bo").tally.rates()["pfr"])  # 1.0
