"""Dealing one spot: of those that come up, one where the choice matters and is not plain."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import itemgetter
from typing import Final, NamedTuple

import numpy as np

from railbird.bots.config import BotConfig
from railbird.bots.policies.solved.rules import Rule
from railbird.game.hand import Hand
from railbird.game.wire import Json
from railbird.study.drilling.grading import agrees, is_coherent, question_of, solution_of
from railbird.study.drilling.hunts import Hunt, hunts_for
from railbird.study.drilling.table import DrillTable
from railbird.study.drilling.terms import DrillKind, DrillTerms
from railbird.study.judge import Judge
from railbird.study.situations import pot_of
from railbird.study.values import Values

_LOOKS: Final = (50, 24, 5, 5)
"""By street: spots valued in one hunt. The fewest are where the solver takes longest."""
_SAMPLED_LOOKS: Final = 3
_GLANCES: Final = 60
"""Spots passed over in one hunt, before those are valued after all."""
_TEMPTING: Final = (0.1, 0.16, 0.16, 0.16)
"""By street, in pots. An answer that looks worse than this tempts nobody."""
_MONSTER: Final = 1.6
"""In pots. A hand that is worth more loses the most by any slip, and teaches the least."""
_MONSTERS_KEPT: Final = 4
"""One in so many."""


class SpotOrder(NamedTuple):
    terms: DrillTerms
    kind: DrillKind
    opponent: BotConfig | None
    seed: int


class DealtSpot(NamedTuple):
    question: Json
    """All that the player may know before answering."""
    solution: Json


class _Candidate(NamedTuple):
    hand: Hand
    lead: float | None
    """Of the answer that is to be right, at a glance."""


def deal(order: SpotOrder) -> DealtSpot | None:
    """None if no such spot came up. The work is bounded by counts, so a seed gives one outcome."""
    found = find_spot(order)
    if found is None:
        return None
    hand, values = found
    return DealtSpot(question_of(hand, values), solution_of(hand, values, order.terms, order.kind))


def find_spot(order: SpotOrder) -> tuple[Hand, Values] | None:
    rng = np.random.default_rng(order.seed)
    # What it has been told of other players is nothing to this table.
    opponent = order.opponent and replace(order.opponent, clones={})
    table, judge = DrillTable(order.terms, opponent, rng), Judge(opponent, order.seed)
    rules = [Rule.parse(kind.rule) for kind in order.terms.kinds if kind.rule]
    for hunt in hunts_for(order.kind, rng):
        candidates = _likeliest_first(table, hunt, may_differ=opponent is not None)
        if found := _best_of(candidates, hunt, judge, rules):
            return found
    return None


def _likeliest_first(table: DrillTable, hunt: Hunt, may_differ: bool) -> Iterator[_Candidate]:
    """A glance costs a hundredth of a solve. It passes over what is plain, or cannot fit."""
    passed: list[tuple[float, _Candidate]] = []
    for seen, hand in enumerate(table.spots(hunt), 1):
        view = hand.view()
        worth = table.at_a_glance(view)
        lead = hunt.cruxes(view)[0].lead(view, worth)
        most = _TEMPTING[view.street]
        # An opponent's habits can make the best answer one that sound play would not give.
        least = -most / 2 if may_differ else most / 3
        off = 0.0 if lead is None else max(lead - most, 2 * (least - lead), 0.0)
        is_monster = max(worth.values(), default=0) > _MONSTER * pot_of(view)
        if off or (is_monster and seen % _MONSTERS_KEPT):
            passed.append((off, _Candidate(hand, lead)))
        else:
            yield _Candidate(hand, lead)
        if len(passed) == _GLANCES:
            break
    yield from [candidate for _, candidate in sorted(passed, key=itemgetter(0))]


def _best_of(
    candidates: Iterable[_Candidate], hunt: Hunt, judge: Judge, rules: list[Rule]
) -> tuple[Hand, Values] | None:
    """The first that meets the hunt's first crux and is not plain, or else the nearest to that."""
    fitting: list[tuple[tuple[int, float], Hand, Values]] = []
    for looks, (hand, lead) in enumerate(candidates, 1):
        view = hand.view()
        values = judge.values(view, hunt.offered(view))
        holding = [rule for rule in rules if rule.applies(view)]
        if is_coherent(values) and all(agrees(values, rule) for rule in holding):
            for place, crux in enumerate(hunt.cruxes(view)):
                if (stake := crux.stake(values)) is not None:
                    gap = stake if place or lead is None else min(stake, lead)
                    fitting.append(((place, gap), hand, values))
                    if not place and gap <= _TEMPTING[view.street]:
                        return hand, values
                    break
        if looks >= (_SAMPLED_LOOKS if values.method == "sampled" else _LOOKS[view.street]):
            break
    return min(fitting, key=itemgetter(0))[1:] if fitting else None
