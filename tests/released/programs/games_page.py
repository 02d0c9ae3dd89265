from dataclasses import replace

from railbird.cards.variant import SHORT_DECK
from railbird.equity.equity import equity

trips_first = replace(SHORT_DECK, trips_beat_straight=True)
for game in ("shortdeck", trips_first):
    print(equity(["9h8h", "QsQd"], "QhJcTd", game=game).equity)
