"""Each chance that a statistic counts, and how often a sound player would have taken it.

A bare rate misleads: everybody folds more to larger bets, and opens more at shorter tables. So the
sound rate is worked out for each chance, by a regression on `best`'s own play.
"""

import json
from collections.abc import Iterator
from functools import cache
from math import exp, log
from pathlib import Path
from typing import Final, NamedTuple

from railbird.bots.policies.solved.rule_terms import OVERBET, POSTFLOP, SHOVE
from railbird.game.action import CALL, FLOP, FOLD, PREFLOP, RAISE, RIVER, TURN, Street
from railbird.game.event import Acted, HandEnded
from railbird.opponents.tracker import BET_SIZES, TRACKER, count_tracker

SOUND_PLAY: Final = Path(__file__).with_name("sound_play.json")
"""`python benchmarks/plans.py sound` writes it."""
_NOBODY: Final = -1


class Chance(NamedTuple):
    key: str
    hit: bool
    seat: int
    circumstances: list[float]

    @property
    def sound_rate(self) -> float:
        weights = _sound_weights()[self.key]
        odds = sum([w * c for w, c in zip(weights, self.circumstances, strict=True)])
        return 1 / (1 + exp(-odds))


def _from_tracker() -> dict[tuple[Street, int], list[tuple[str, list[int]]]]:
    """By street and the raises faced: our keys, each with the places of the tracker's it adds."""
    same = {
        (PREFLOP, 0): ["open", "limp"],
        (PREFLOP, 1): ["fold_to_steal", "three_bet"],
        (PREFLOP, 2): ["fold_to_three_bet", "four_bet"],
        (FLOP, 0): ["flop_bet"],
        (FLOP, 1): ["fold_to_cbet"],
        (TURN, 0): ["turn_bet"],
        (TURN, 1): ["turn_fold_to_barrel"],
        (RIVER, 0): ["river_bet"],
        (RIVER, 1): ["river_fold_to_barrel"],
    }
    parts = {moment: {key: [key] for key in keys} for moment, keys in same.items()}
    for street in POSTFLOP:
        name = street.label
        parts[street, 1][f"{name}_fold_to_bet"] = [f"{name}_fold_to_{size}" for size in BET_SIZES]
        parts[street, 1][f"{name}_raise_a_bet"] = [f"{name}_raise", f"{name}_check_raise"]
    return {
        moment: [(key, [2 * TRACKER.index(part) for part in added]) for key, added in keys.items()]
        for moment, keys in parts.items()
    }


_FROM_TRACKER: Final = _from_tracker()


def chances_in(hand: HandEnded, seats: list[int]) -> Iterator[Chance]:
    """Of these seats. The tracker counts those that it has a statistic for."""
    setup = hand.setup
    tracked = count_tracker(hand, tuple(map(setup.position, range(len(setup.names)))), [])
    live = set(range(len(setup.names)))
    street: list[Acted] = []
    leader = _NOBODY
    for acted in hand.actions:
        if street and acted.street is not street[0].street:
            leader = next((a.seat for a in reversed(street) if a.kind is RAISE), _NOBODY)
            street = []
        if acted.seat in seats and not any(
            a.seat == acted.seat and a.raises == acted.raises for a in street
        ):
            counts = tracked[acted.seat]
            found = [
                (key, any([counts[place] for place in places]))
                for key, places in _FROM_TRACKER.get((acted.street, acted.raises), ())
                if any([counts[place + 1] for place in places])
            ]
            deepest = max([setup.stacks[s] for s in live if s != acted.seat], default=0)
            stack = min(setup.stacks[acted.seat], deepest)
            found += _beyond_the_tracker(acted, street, leader, stack)
            behind = stack - (setup.stacks[acted.seat] - acted.stack)
            seen = _circumstances(acted, street, leader, live, len(setup.names), behind)
            yield from [Chance(key, hit, acted.seat, seen) for key, hit in found]
        street.append(acted)
        if acted.kind is FOLD:
            live.discard(acted.seat)


def _beyond_the_tracker(
    acted: Acted, street: list[Acted], leader: int, stack: int
) -> Iterator[tuple[str, bool]]:
    """`street` is its actions so far, and `leader` made the last bet of the street before."""
    folded, raised = acted.kind is FOLD, acted.kind is RAISE
    own = [earlier.kind for earlier in street if earlier.seat == acted.seat]
    if acted.street is PREFLOP:
        if acted.raises < 2 and acted.could_raise and not own:
            yield "shove", raised and acted.to >= SHOVE * stack
        if acted.raises == 1 and acted.to_call and not own:
            yield "fold_to_open", folded
        return
    name = acted.street.label
    if not acted.raises:
        yield f"{name}_overbet", raised and acted.paid > OVERBET * acted.pot
    elif acted.raises == 1 and leader == _NOBODY:
        yield f"{name}_fold_to_probe", folded
    elif acted.raises == 1 and leader == acted.seat and own:
        yield f"{name}_fold_to_stab", folded
    elif acted.raises == 2 and RAISE in own:
        yield f"{name}_fold_to_raise", folded


def _circumstances(
    acted: Acted, street: list[Acted], leader: int, live: set[int], seats: int, behind: int
) -> list[float]:
    pot, owed = max(1, acted.pot), acted.to_call
    depth = log(min(70, max(0.3, behind / pot)))
    return [
        1,
        seats == 2,
        log(seats / 4),
        log(max(1, len(live) - 1)),
        len(live) == 2,
        log(min(0.5, max(0.05, owed / (pot + owed))) / 0.3) if owed else 0,
        depth,
        depth * depth / 4,
        acted.seat == max(live),
        acted.to > acted.paid,
        any([earlier.kind is CALL for earlier in street]),
        leader == acted.seat,
        leader not in (_NOBODY, acted.seat) and all([a.seat != leader for a in street]),
        leader == _NOBODY,
    ]


@cache
def _sound_weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(SOUND_PLAY.read_text(encoding="utf-8"))
    return weights
