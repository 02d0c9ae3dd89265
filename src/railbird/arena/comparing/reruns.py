"""Running it again: a hand is played on from a junction with other cards, and the results averaged.

Much of a big pot's luck is in how the cards make the players bet, which equity cannot price. A
rerun has junctions of its own, so the work goes where the pots grow. No bot learns of one.
"""

from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random
from typing import Final

from railbird.arena.comparing.control_variates import Turn, less_luck
from railbird.arena.comparing.junctions import Junction, junctions, parting
from railbird.arena.comparing.sides import Side, redeal
from railbird.arena.table import Table
from railbird.cards.card import Cards
from railbird.cards.variant import BOARD_SIZES
from railbird.errors import UsageError
from railbird.game.hand import NOBODY, Hand

MOST_RERUNS: Final = 100

Play = tuple[Hand, list[Turn]]
Score = tuple[int, int, float]
"""A candidate's seat, the candidate, and its chips less luck."""


def check_reruns(reruns: int) -> None:
    if not 0 <= reruns <= MOST_RERUNS:
        raise UsageError(f"the number of reruns cannot be {reruns}: it takes 0 to {MOST_RERUNS}")


class Scorer:
    """Takes the luck out of a table's hands, or those of two tables that play the same deals.

    `candidates` gives each table's by name. With one `seed`, two scorers rerun the same cards.
    """

    def __init__(
        self,
        tables: Sequence[Table],
        candidates: Sequence[Mapping[str, int]],
        reruns: int,
        seed: int,
    ) -> None:
        self.reruns_played = 0
        self.parted = False
        """The two tables played the last hand differently, or one of its reruns."""
        self._sides: Final = [Side(table) for table in tables]
        self._candidates, self._seed = candidates, seed
        # A bot that does not give mixes may remember what it is asked, or draw from `random`.
        self._runs = 1 + reruns if reruns and all([t.gives_mixes for t in tables]) else 0
        self._seats: list[int] = []
        self._won: list[list[float]] = []

    def scores(self, hands: Sequence[Hand]) -> list[list[Score]]:
        """For the hand that each table has just played out, and has not yet announced."""
        names = hands[0].setup.names
        self._seats = [seat for seat, name in enumerate(names) if name in self._candidates[0]]
        self._won, self.parted = [[0.0] * len(self._seats) for _ in hands], False
        plays = [(hand, side.take_turns()) for hand, side in zip(hands, self._sides, strict=True)]
        self._add(plays, 1.0, 0, self._seed ^ hands[0].number)
        return [
            [(s, owners[hand.setup.names[s]], w) for s, w in zip(self._seats, won, strict=True)]
            for hand, owners, won in zip(hands, self._candidates, self._won, strict=True)
        ]

    def _add(self, plays: list[Play], share: float, passed: int, seed: int) -> None:
        """Count plays for a share of the hand, which they split with reruns from each junction."""
        hands = [hand for hand, _ in plays]
        self.parted = self.parted or parting(hands[0], hands[-1]) is not None
        ahead = islice(junctions(hands, self._seats), passed, None) if self._runs else ()
        for place, junction in enumerate(ahead, passed + 1):
            runs = max(1, round(share * self._runs * junction.weight))
            share /= runs
            for run in range(1, runs):
                its_seed = (seed * 8 + place) * 4096 + run
                self._add(self._rerun(plays, junction, Random(its_seed)), share, place, its_seed)
        for (hand, turns), won in zip(plays, self._won, strict=True):
            scored = less_luck(hand, turns, self._seats, self._seed ^ hand.number)
            for at, chips in enumerate(scored):
                won[at] += share * chips

    def _rerun(self, plays: list[Play], junction: Junction, rng: Random) -> list[Play]:
        hands = [hand for hand, _ in plays]
        pasts = [turns[:kept] for (_, turns), kept in zip(plays, junction.actions, strict=True)]
        holes, deck = list(hands[0].holes), hands[0].setup.variant.deck
        board = max([hand.board for hand in hands], key=len)[: BOARD_SIZES[junction.street]]
        if junction.parter != NOBODY:
            # Few other hands would part in just this way, so the parter keeps its own.
            for seat in pasts[0][-1][0].opponents:
                rest = _unseen(deck, board, [*holes[:seat], *holes[seat + 1 :]])
                holes[seat] = redeal(seat, rest, self._sides, pasts, rng) or holes[seat]
        board = (*board, *rng.sample(_unseen(deck, board, holes), 5 - len(board)))
        rolls = rng.getrandbits(60)
        self.reruns_played += len(plays)
        return [
            side.play_again(hand, past, holes, board, rolls)
            for side, hand, past in zip(self._sides, hands, pasts, strict=True)
        ]


def _unseen(deck: Cards, board: Cards, holes: Sequence[Cards]) -> Cards:
    gone = {*board, *[card for hole in holes for card in hole]}
    return tuple([card for card in deck if card not in gone])
