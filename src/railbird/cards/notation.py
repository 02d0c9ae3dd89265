"""Reads and writes ranges as players do: `QQ+,A5s-A2s,KQo:0.5,AhKh`, `15%`, `5%-20%`, `random`.

Other tools' exports are read too: `[50]AKs,JJ[/50]`, `99@40`, `{JJ+, AQs+}`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import DECK, RANKS, format_cards, parse_cards
from railbird.cards.holdings import (
    CLASS_NAMES,
    CLASS_OF,
    HOLDING_COUNT,
    HOLDINGS,
    Weights,
    holding_index,
    live_mask,
)
from railbird.cards.order import preflop_percentile
from railbird.cards.variant import Variant
from railbird.errors import CardError, UsageError

_SHAPE: Final = f"([{RANKS}])([{RANKS}])([SO]?)"
_CLASSES: Final = re.compile(rf"{_SHAPE}(?:(\+)|-{_SHAPE})?")
_NUMBER: Final = r"([0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_PERCENT: Final = re.compile(rf"(?:{_NUMBER}%?-)?{_NUMBER}%")
_CARD: Final = f"(?:10|[{RANKS}])[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?"
_SPLIT_HOLDING: Final = re.compile(
    rf"(?<![^ ,;])({_CARD})[ ,]+({_CARD})(?![^ ,;:@])", re.IGNORECASE
)
_HOLDING: Final = re.compile(_CARD * 2, re.IGNORECASE)
_FOUR_CARDS: Final = re.compile(_CARD * 4, re.IGNORECASE)
_GROUP_MARK: Final = re.compile(rf"\[ ?(/?) ?(?:{_NUMBER} ?%? ?)?\]")
_BRACES: Final = re.compile(r"\{([^{}]*)\}(?!\s*[:@])")
_WEIGHT_MARK: Final = re.compile("([:@])")
_WRAPPERS: Final = ("()", "[]", '""', "''", "“”")
_EVERYTHING: Final = ("random", "any")
_TYPOGRAPHY: Final = str.maketrans("–—−", "---", "\ufeff\u200b")
_MEMBERS: Final[dict[str, list[int]]] = {
    name: np.flatnonzero(cell == CLASS_OF).tolist() for cell, name in enumerate(CLASS_NAMES)
}


class RangeError(UsageError):
    """A range that cannot be read, or that cannot be dealt."""


def parse_band(term: str) -> tuple[float, float] | None:
    """The shares that `15%`, `5%-20%` or `random` lie between, or None for any other term."""
    if term.strip().lower() in _EVERYTHING:
        return 0.0, 1.0
    found = _PERCENT.fullmatch("".join(term.translate(_TYPOGRAPHY).split()))
    if not found:
        return None
    start, stop = float(found[1] or 0) / 100, float(found[2]) / 100
    if not start < stop <= 1:
        raise RangeError(f"{term[:60]!r} is no share of the hands: write one such as 15% or 5%-20%")
    return start, stop


def parse_weights(text: str, variant: Variant) -> Weights:
    """The weight of each holding. Where terms overlap, the last one's weight holds."""
    weights = np.zeros(HOLDING_COUNT, dtype=np.float32)
    for part, shared_weight in _groups(text):
        for term in _terms(part):
            hands, *weight = _WEIGHT_MARK.split(term, 1)
            try:
                chosen = _dealt(hands, variant)
                weights[chosen] = shared_weight * (_weight(*weight) if weight else 1.0)
            except (RangeError, CardError) as error:
                place = "" if term == text else f" in the range {text[:60]!r}"
                raise RangeError(f"cannot read {term[:60]!r}{place}: {error}") from None
    return weights


def _groups(text: str) -> Iterator[tuple[str, float]]:
    """The parts of a range, each with the weight that `[50]` and `[/50]` around it give."""
    rest = " ".join(_BRACES.sub(r" \1 ", text).translate(_TYPOGRAPHY).split())
    pieces = _GROUP_MARK.split(rest)
    if rest[:1] + rest[-1:] in _WRAPPERS and pieces[0]:
        pieces = _GROUP_MARK.split(rest[1:-1])

    def refusal(cause: str) -> RangeError:
        return RangeError(f"cannot read the range {text[:60]!r}: {cause}, as in [50]AKs,JJ[/50]")

    opened = None
    yield pieces[0], 1.0
    for closes, percent, part in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if closes and (opened is None or float(percent or opened) != float(opened)):
            raise refusal(f"[/{(percent or '')[:20]}] must follow the weight that it closes")
        if not closes and opened is not None:
            break
        if not closes and not (percent and float(percent) <= 100):
            raise refusal("a weight in brackets is a percentage from 0 to 100")
        opened = None if closes else percent
        yield part, 1.0 if opened is None else float(opened) / 100
    if opened is not None:
        raise refusal(f"[{opened[:20]}] must be closed")


def _terms(text: str) -> list[str]:
    text = re.sub(r" ?([-:@]) ?| (?=[+%])", r"\1", text)
    return [term for term in re.split(r"[ ,;]+", _SPLIT_HOLDING.sub(r"\1\2", text)) if term]


def _weight(mark: str, text: str) -> float:
    try:
        weight = float(text.removesuffix("%")) / (100 if mark == "@" or "%" in text else 1)
    except ValueError:
        weight = -1.0
    if 0 <= weight <= 1:
        return weight
    if mark == "@":
        raise RangeError("a weight after @ is a percentage from 0 to 100, as in 99@40")
    raise RangeError("a weight is a number from 0 to 1, as in KQo:0.5, or a share, as in KQo:50%")


@lru_cache(1024)
def _dealt(term: str, variant: Variant) -> NDArray[np.intp]:
    """Ranges share few terms, and reading them is a fifth of the time of a small solve."""
    named = np.array(_holdings(term, variant), dtype=np.intp)
    dealt: NDArray[np.intp] = named[live_mask((), variant)[named] > 0]
    if not len(dealt):
        raise RangeError(f"it holds no hand of the {variant.name} deck")
    return dealt


def _holdings(term: str, variant: Variant) -> list[int]:
    if band := parse_band(term):
        percentiles = preflop_percentile(variant)
        # However small the share, the best class is in it.
        inside = (percentiles > band[0]) & (percentiles <= max(band[1], percentiles.min()))
        if not inside.any():
            raise RangeError("it is too narrow to hold a class of hands")
        return list(np.flatnonzero(inside).tolist())
    if _HOLDING.fullmatch(term):
        return [holding_index(*parse_cards(term))]
    if _FOUR_CARDS.fullmatch(term):
        raise RangeError(f"a hand of {variant.name} has two cards. For four, the game is omaha")
    return [index for name in _class_names(term) for index in _MEMBERS[name]]


def _class_names(term: str) -> Iterator[str]:
    found = _CLASSES.fullmatch(term.upper().replace("10", "T"))
    if not found:
        raise RangeError("write terms such as AhKh, QQ+, AKs, A5s-A2s, KQo:0.5, 15% or random")
    high, low = sorted(map(RANKS.index, found.group(1, 2)), reverse=True)
    suits = found[3].lower()
    if high == low and suits:
        raise RangeError("a pair is neither suited nor offsuit")
    if found[4]:
        far_end = (12, 12) if high == low else (high, high - 1)
    elif found[5]:
        if found[7] != found[3]:
            raise RangeError("the ends of a span must both be suited, both offsuit or both plain")
        ranks = [RANKS.index(rank) for rank in found.group(5, 6)]
        far_end = max(ranks), min(ranks)
    else:
        far_end = high, low
    for first, second in _span(*sorted([(high, low), far_end])):
        name = RANKS[first] + RANKS[second]
        yield from [name] if first == second else [name + kind for kind in suits or "so"]


def _span(start: tuple[int, int], stop: tuple[int, int]) -> list[tuple[int, int]]:
    gap = start[0] - start[1]
    if gap == stop[0] - stop[1]:
        return [(high, high - gap) for high in range(start[0], stop[0] + 1)]
    if start[0] == stop[0] != stop[1]:
        return [(start[0], low) for low in range(start[1], stop[1] + 1)]
    raise RangeError("the ends of a span share a top card (A5s-A2s) or a gap (88-55, T9s-65s)")


def format_weights(weights: Weights, variant: Variant, *, spans: bool = True) -> str:
    """Short text that `parse_weights` reads back. Weights above 1 are scaled down to fit.

    Without `spans` each term is one class or one holding, which every solver reads.
    """
    weights = weights / np.maximum(weights.max(), np.float32(1))
    dealt = weights[live_mask((), variant) > 0]
    if spans and dealt.min() == dealt.max() > 0:
        return "random" + _suffix(dealt[0])
    whole: dict[str, np.float32] = {}
    single: list[str] = []
    for name, members in _MEMBERS.items():
        if weights[members].min() == weights[members].max():
            whole[name] = weights[members[0]]
        else:
            single += [
                format_cards(DECK[card] for card in HOLDINGS[index]) + _suffix(weights[index])
                for index in members[::-1]
                if weights[index]
            ]
    lines = _lines() if spans else ([name] for line in _lines() for name in line)
    return ",".join([term for line in lines for term in _runs(line, whole)] + single)


def _lines() -> Iterator[list[str]]:
    """The classes that one term can span, each line from its best hand down."""
    ranks = RANKS[::-1]
    yield [rank + rank for rank in ranks]
    for kind in "so":
        for place, high in enumerate(ranks):
            yield [high + low + kind for low in ranks[place + 1 :]]


def _runs(line: list[str], whole: dict[str, np.float32]) -> Iterator[str]:
    for weight, run in groupby(line, whole.get):
        if weight:
            best, *rest = run
            if not rest:
                yield best + _suffix(weight)
            else:
                yield (f"{rest[-1]}+" if best == line[0] else f"{best}-{rest[-1]}") + _suffix(
                    weight
                )


def _suffix(weight: np.float32) -> str:
    return "" if weight == 1 else ":" + np.format_float_positional(weight)
