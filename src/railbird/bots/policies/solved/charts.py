"""A user's own charts before the flop: `BB vs BTN open, 6 seats: raise QQ+,AKs; call 22-JJ`."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from railbird.bots.policies.solved.menu import MEDIUM, Options, blind_of
from railbird.bots.policies.solved.network import SolvedPlay
from railbird.bots.policies.solved.traits import Table
from railbird.cards.holdings import CLASS_COUNT, CLASS_NAMES
from railbird.cards.range import Range
from railbird.errors import UsageError
from railbird.game.action import CALL, RAISE, Action
from railbird.game.rules import MAX_SEATS, MIN_SEATS, Setup
from railbird.game.view import View

FACED: Final = ("first in", "open", "3-bet", "4-bet")
"""By the raises so far."""
MOVES: Final = ("call", "raise", "all-in")

_SEAT: Final = r"utg(?:\+[1-3])?|lj|hj|co|btn|sb|bb"
_SPOT: Final = re.compile(
    rf"(?P<seat>{_SEAT})(?: first in| vs(?: (?P<raiser>{_SEAT}))? (?P<faced>open|3-?bet|4-?bet))?"
    r"(?:, (?P<seats>[0-9]{1,2}) seats)?(?:, (?P<least>[0-9]{1,6})[-–](?P<most>[0-9]{1,6}) ?bb)?"
)
_MOVE: Final = re.compile(r"(call|limp|raise|all-?in) +(.*)", re.IGNORECASE)
_ROUNDING: Final = 0.011


class OwnChart(NamedTuple):
    seat: str
    raises: int
    raiser: str
    seats: int
    """Like `raiser`, it is empty for any."""
    depths: tuple[float, float]
    chances: Table
    """A row for each of `MOVES`. What they leave folds."""


@lru_cache(maxsize=64)
def read_charts(text: str) -> tuple[OwnChart, ...]:
    charts = []
    for number, line in enumerate(text.splitlines(), 1):
        if line := " ".join(line.partition("#")[0].split()):
            try:
                charts.append(_read_chart(line))
            except UsageError as error:
                raise UsageError(f"line {number}: {error}") from None
    return tuple(charts)


def charted(text: str, view: View, options: Options) -> SolvedPlay | None:
    """The last chart that fits. None does once somebody has called, and it has no values."""
    if any(acted.kind is CALL for acted in view.actions):
        return None
    if view.raises > 1 and not any(acted.seat == view.seat for acted in view.actions):
        return None
    setup, depth = view.setup, view.effective_stack / blind_of(view)
    raiser = "" if view.aggressor is None else setup.position(view.aggressor)
    for chart in reversed(read_charts(text)):
        if (
            (chart.seat, chart.raises) == (setup.position(view.seat), view.raises)
            and chart.raiser in ("", raiser)
            and chart.seats in (0, len(view.players))
            and chart.depths[0] <= round(depth) <= chart.depths[1]
        ):
            return _plan_of(chart, view, options)
    return None


def _plan_of(chart: OwnChart, view: View, options: Options) -> SolvedPlay:
    legal = view.legal
    call = shove = legal.check_or_call()
    if any(action.kind is RAISE for action in options.values()):
        shove = legal.raise_near(view.effective_stack)
    rows: dict[Action, Table] = {
        legal.check_or_fold(): np.maximum(1 - chart.chances.sum(axis=0), 0)
    }
    for action, chances in zip(
        (call, options.get(MEDIUM, shove), shove), chart.chances, strict=True
    ):
        rows[action] = rows.get(action, np.float32(0)) + chances
    table = np.array(list(rows.values()))
    return SolvedPlay(list(rows), table / table.sum(axis=0), np.full_like(table, np.nan))


def _read_chart(line: str) -> OwnChart:
    named, colon, moves = line.partition(":")
    spot = _SPOT.fullmatch(re.sub(" ?, ?", ", ", named.strip().lower()))
    if not spot or not colon:
        raise UsageError(
            f"cannot read the spot {named[:60]!r}: write one such as 'CO first in:' "
            "or 'BB vs BTN open, 6 seats, 40-200 bb:'"
        )
    chances = np.zeros((len(MOVES), CLASS_COUNT), dtype=np.float32)
    for clause in filter(None, map(str.strip, moves.split(";"))):
        move = _MOVE.fullmatch(clause)
        if not move:
            raise UsageError(
                f"cannot read {clause[:60]!r}: write call, raise or all-in, then hands"
            )
        row = {"r": 1, "a": 2}.get(move[1][0].lower(), 0)
        chances[row] += Range.parse(move[2]).class_weights()
    played = chances.sum(axis=0)
    if played.max() > 1 + _ROUNDING:
        raise UsageError(f"{CLASS_NAMES[played.argmax()]} is played {played.max():.0%} of the time")
    faced = spot["faced"]
    raises = 0 if not faced else 1 if faced == "open" else int(faced[0]) - 1
    depths = float(spot["least"] or 0), float(spot["most"] or "inf")
    if depths[0] > depths[1]:
        raise UsageError(
            f"no stack is from {depths[0]:g} to {depths[1]:g} bb: put the smaller first"
        )
    seat, raiser = spot["seat"].upper(), (spot["raiser"] or "").upper()
    if seat == raiser:
        raise UsageError(f"{seat} cannot face its own raise: name the raiser's seat, or none")
    if spot["seats"]:
        _check_table(int(spot["seats"]), seat, raiser)
    return OwnChart(seat, raises, raiser, int(spot["seats"] or 0), depths, chances)


def _check_table(seats: int, *named: str) -> None:
    """A chart for a seat that the table lacks would never be played, and nobody would know."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise UsageError(f"a table has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
    setup = Setup.standard([str(seat) for seat in range(seats)], [1000] * seats)
    known = [setup.position((setup.opener + turn) % seats) for turn in range(seats)]
    for name in named:
        if name and name not in known:
            raise UsageError(f"there is no {name} at {seats} seats: they are {', '.join(known)}")
