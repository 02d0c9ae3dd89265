"""The moments from which a hand is run again, and how much hangs on what follows each.

Whether there is one, and what it weighs, may depend only on the actions before it. Otherwise the
reruns would not have the expectation of the real hand.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from railbird.game.action import FOLD, STREETS, Street
from railbird.game.hand import NOBODY, Hand

_USUAL_POT: Final = 10
"""In big blinds: the pot whose junction weighs about 1."""
_POT_POWER: Final = 0.75
_HEAVIEST: Final = 5.0
_AT_A_PARTING: Final = (1.3, 1.2, 0.7, 0.35)
"""By street. The fewer cards are to come, the less luck is left."""
_BEFORE_A_CARD: Final = (0.0, 1.2, 1.2, 0.7)
_HEADS_UP: Final = 1.75
"""Two bots part in most hands that they play alone, so the shared cards cancel less."""
_UNPARTED: Final = 0.35
"""While two plays are the same their luck cancels, and a rerun only gives them a chance to part."""


class Junction(NamedTuple):
    street: Street
    """The last whose cards stay."""
    actions: list[int]
    """How many stay, in each play."""
    weight: float
    parter: int = NOBODY
    """The seat whose action has just made the plays part."""


def parting(one: Hand, other: Hand) -> int | None:
    """The index of the first action in which two plays of one deal differ."""
    for index, (ours, theirs) in enumerate(zip(one.actions, other.actions, strict=False)):
        if ours.kind is not theirs.kind or ours.to != theirs.to:
            return index
    return None


def junctions(hands: Sequence[Hand], seats: Sequence[int]) -> Iterator[Junction]:
    """In order, for one play of a deal or two, while one of `seats` has something to play for."""
    index, unit = parting(hands[0], hands[-1]), _USUAL_POT * hands[0].setup.big_blind
    parted_scale = _HEADS_UP if len(hands[0].players) == 2 else 1
    scale = _UNPARTED * parted_scale
    for street in STREETS:
        if street:
            kept = [sum([acted.street < street for acted in hand.actions]) for hand in hands]
            stake = max([_stake(*each, seats) for each in zip(hands, kept, strict=True)])
            if not stake:
                return
            weight = _BEFORE_A_CARD[street] * _weight(stake / unit) * scale
            yield Junction(STREETS[street - 1], kept, weight)
        if index is not None and hands[0].actions[index].street is street:
            acts, scale = [hand.actions[index] for hand in hands], parted_scale
            stake = min(max([acted.pot + acted.paid for acted in acts]), 2 * acts[0].stack)
            weight = _AT_A_PARTING[street] * _weight(stake / unit) * scale
            yield Junction(street, [index + 1] * len(hands), weight, acts[0].seat)


def _stake(hand: Hand, index: int, seats: Sequence[int]) -> int:
    """The pot that the action with this index opens a street with, if much can still be bet."""
    before = hand.actions[:index]
    folded = [acted.seat for acted in before if acted.kind is FOLD]
    if index == len(hand.actions) or all([seat in folded for seat in seats]):
        return 0
    return min(hand.actions[index].pot, 2 * hand.actions[index].stack)


def _weight(pots: float) -> float:
    return min(float(pots**_POT_POWER), _HEAVIEST)
