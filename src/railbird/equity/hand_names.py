"""A hand as a player names it: by what the hole cards add to the board, and by its draws."""

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import combinations, pairwise
from typing import Final

from railbird.cards.card import RANKS, Cards
from railbird.cards.variant import HOLDEM, Variant
from railbird.equity.evaluate import RANK_NAMES, Category, category, describe, plural, rank_hand

_ACE: Final = 12
_PLACES: Final = ("top", "second", "third", "fourth")
_SMALL_FLUSH: Final = 4
"""A flush is small when this many cards of its suit would make a better one."""


class Made(IntEnum):
    """What the hole cards add to the board, weakest first. A pair on the board is nobody's."""

    BOARD = 0
    """Nothing: the board's five cards play, however good they are."""
    HIGH_CARD = 1
    """A kicker at most. So is a pocket pair below two pairs on the board."""
    WEAK_PAIR = 2
    """Two or more ranks on the board are higher."""
    SECOND_PAIR = 3
    """One rank on the board is higher. It may be a pocket pair."""
    TOP_PAIR = 4
    OVERPAIR = 5
    TWO_PAIR = 6
    TRIPS = 7
    SET = 8
    STRAIGHT = 9
    FLUSH = 10
    FULL_HOUSE = 11
    QUADS = 12
    STRAIGHT_FLUSH = 13


@dataclass(frozen=True)
class Draws:
    """What one more card would make. Backdoor draws, and the board's own, do not count."""

    flush: bool = False
    nut_flush: bool = False
    straight_outs: int = 0
    straight: str = ""
    """The straight draw by name."""

    def __bool__(self) -> bool:
        return self.flush or self.straight_outs > 0

    @property
    def strong(self) -> bool:
        """Better than a gutshot."""
        return self.flush or self.straight_outs > 4

    def __str__(self) -> str:
        flush = "the nut flush draw" if self.nut_flush else "a flush draw" if self.flush else ""
        return " and ".join([draw for draw in [flush, self.straight] if draw])


@dataclass(frozen=True)
class NamedHand:
    """A hand on a board. As text it is the whole name: `top pair with a flush draw`."""

    made: Made
    name: str
    """Of the made hand alone."""
    draws: Draws
    missed: Draws
    """On the river, what a hand with no pair was drawing to."""

    def __str__(self) -> str:
        if self.missed:
            return f"{self.name} with a missed {'flush' if self.missed.flush else 'straight'} draw"
        if not self.draws:
            return self.name
        if self.made is Made.HIGH_CARD and (self.draws.flush or self.name != "ace high"):
            return str(self.draws)
        return f"{self.name.partition(',')[0]} with {self.draws}"


def starting_name(hole: Cards) -> str:
    """`pocket nines`, `king-jack offsuit`, or in Omaha `J-T-9-8 double-suited`."""
    ranks = sorted((card.rank for card in hole), reverse=True)
    suits = sorted(Counter(card.suit for card in hole).values())
    if len(hole) > 2:
        shape = "double-suited" if suits == [2, 2] else "single-suited"
        return f"{'-'.join(RANKS[rank] for rank in ranks)} {shape if suits[-1] > 1 else 'rainbow'}"
    high, low = ranks
    if high == low:
        return f"pocket {plural(high)}"
    return f"{RANK_NAMES[high]}-{RANK_NAMES[low]} {'suited' if suits == [2] else 'offsuit'}"


def name_hand(hole: Cards, board: Cards, variant: Variant = HOLDEM) -> NamedHand:
    """For a board of three to five cards."""
    made, name = _made(hole, board, variant)
    if len(board) < 5:
        return NamedHand(made, name, _draws(hole, board, variant, made), Draws())
    missed = _draws(hole, board[:4], variant, made) if made is Made.HIGH_CARD else Draws()
    return NamedHand(made, name, Draws(), missed)


def _made(hole: Cards, board: Cards, variant: Variant) -> tuple[Made, str]:
    rank = rank_hand(hole, board, variant)
    if len(hole) == 2 and len(board) == 5 and rank == rank_hand(board[:2], board[2:], variant):
        return Made.BOARD, "playing the board"
    kind = category(rank, variant)
    if kind is Category.STRAIGHT_FLUSH:
        return Made.STRAIGHT_FLUSH, "a " + describe(rank, variant).partition(",")[0]
    if kind is Category.STRAIGHT:
        return Made.STRAIGHT, _straight_name(hole, board, variant)
    five = _best_five(hole, board, variant)
    if kind is Category.FLUSH:
        better = _better_of_suit(hole, board, five[0].suit)
        size = "a small" if better >= _SMALL_FLUSH else "a"
        return Made.FLUSH, f"{('the nut', 'the second-nut')[better] if better < 2 else size} flush"

    playing, shown = Counter(card.rank for card in five), Counter(card.rank for card in board)
    if kind is Category.FULL_HOUSE:
        return Made.FULL_HOUSE, f"a full house, {plural(playing.most_common(1)[0][0])} full"
    own = sorted((r for r in playing if playing[r] > max(1, shown[r])), reverse=True)
    tops = sorted(shown, reverse=True)
    if not own:
        high = RANK_NAMES[max(hole).rank]
        if kind is Category.QUADS:
            return Made.HIGH_CARD, f"quads on the board, {high} kicker"
        if len(hole) == 2 and hole[0].rank == hole[1].rank:
            return Made.HIGH_CARD, "a counterfeited pair"
        return Made.HIGH_CARD, f"{high} high"
    if kind is Category.QUADS:
        return Made.QUADS, "quads"
    if kind is Category.TRIPS:
        if shown[own[0]] > 1:
            return Made.TRIPS, "trips"
        return Made.SET, {tops[0]: "top set", tops[-1]: "bottom set"}.get(own[0], "a set")
    if len(own) == 2:
        place = "top " if own == tops[:2] else "bottom " if own == tops[-2:] else ""
        return Made.TWO_PAIR, f"{place}two pair"
    made, name = _pair(own[0], tops)
    if made is Made.TOP_PAIR and len(hole) == 2:
        name += _kicker(hole, tops, playing, variant)
    return made, name


def _best_five(hole: Cards, board: Cards, variant: Variant) -> Cards:
    if len(hole) == 2:
        fives = list(combinations(hole + board, 5))
    else:
        fives = [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
        variant = HOLDEM
    return max(fives, key=lambda five: rank_hand(five[:2], five[2:], variant))


def _pair(rank: int, tops: list[int]) -> tuple[Made, str]:
    """`tops` are the board's ranks, highest first."""
    above = sum(top > rank for top in tops)
    made = Made.WEAK_PAIR if above > 1 else Made.SECOND_PAIR if above else Made.TOP_PAIR
    if rank not in tops:
        if not above:
            return Made.OVERPAIR, "an overpair"
        return made, "an underpair" if above == len(tops) else f"pocket {plural(rank)}"
    if rank != tops[-1]:
        return made, f"{_PLACES[above]} pair"
    return made, "bottom pair" if above > 1 else f"a pair of {plural(rank)}"


def _kicker(hole: Cards, tops: list[int], playing: Counter[int], variant: Variant) -> str:
    unpaired = [card.rank for card in hole if card.rank not in tops]
    if not unpaired:
        return ""
    better = sum(rank not in tops for rank in range(unpaired[0] + 1, _ACE + 1))
    if unpaired[0] not in playing or better > (1 if variant.lowest_rank else 3):
        return ", weak kicker"
    return ", good kicker" if better else ", top kicker"


def _better_of_suit(hole: Cards, board: Cards, suit: int) -> int:
    """The unseen cards of a suit that are above our best of it."""
    best = max(card for card in hole if card.suit == suit)
    return sum(card not in board for card in range(best + 4, 52, 4))


@cache
def _runs(variant: Variant) -> list[tuple[int, ...]]:
    """The ranks of each straight, from the lowest up. The ace plays at both ends."""
    ladder = (_ACE, *range(variant.lowest_rank, _ACE + 1))
    return [ladder[start : start + 5] for start in range(len(ladder) - 4)]


def _best_run(ours: set[int], shown: set[int], variant: Variant) -> int:
    """The place in `_runs` of the best straight that these ranks make, or -1."""
    best = -1
    for place, run in enumerate(_runs(variant)):
        lacking = set(run) - shown
        two_play = len(lacking) <= 2 <= len(ours.intersection(run))
        if lacking <= ours and (two_play or variant.hole_cards == 2):
            best = place
    return best


def _straight_name(hole: Cards, board: Cards, variant: Variant) -> str:
    runs, shown = _runs(variant), {card.rank for card in board}
    place = _best_run({card.rank for card in hole}, shown, variant)
    if all(len(shown.intersection(run)) < 3 for run in runs[place + 1 :]):
        return "the nut straight"
    lacking = tuple(rank for rank in runs[place] if rank not in shown)
    is_low = lacking and lacking == runs[place][: len(lacking)]
    return "the low end of the straight" if is_low else "a straight"


def _draws(hole: Cards, board: Cards, variant: Variant, made: Made) -> Draws:
    suits: list[int] = []
    for suit in range(4 if made < Made.FLUSH else 0):
        held, out = (sum(card.suit == suit for card in cards) for cards in (hole, board))
        if (held > 0 and held + out == 4) if len(hole) == 2 else (held >= 2 and out == 2):
            suits.append(suit)
    to_the_nuts = any(not _better_of_suit(hole, board, suit) for suit in suits)
    beaten_by_straight = Made.TRIPS if variant.trips_beat_straight else Made.STRAIGHT
    outs, name = _straight_draw(hole, board, variant) if made < beaten_by_straight else (0, "")
    return Draws(bool(suits), to_the_nuts, outs, name)


def _straight_draw(hole: Cards, board: Cards, variant: Variant) -> tuple[int, str]:
    """Its outs and its name."""
    ours, shown = {card.rank for card in hole}, {card.rank for card in board}
    seen = Counter(card.rank for card in hole + board)
    filling = {
        rank
        for rank in range(variant.lowest_rank, _ACE + 1)
        if seen[rank] < 4
        and _best_run(ours, shown | {rank}, variant) > _best_run(set(), shown | {rank}, variant)
    }
    outs = sum(4 - seen[rank] for rank in filling)
    if len(filling) < 2:
        return outs, "a gutshot" if filling else ""
    if len(filling) > 2:
        return outs, f"{'an' if outs in (8, 11, 18) else 'a'} {outs}-out wrap"
    runs = _runs(variant)
    is_open = any(
        {low[0], high[-1]} == filling and all(seen[rank] for rank in low[1:])
        for low, high in pairwise(runs)
    )
    return outs, "an open-ended straight draw" if is_open else "a double gutshot"
