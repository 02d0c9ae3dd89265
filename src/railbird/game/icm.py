"""What chips are worth in prizes, by the Independent Chip Model.

A player wins with their share of the chips. Each later place goes the same way among those left.
"""

from collections.abc import Sequence

from railbird.errors import RuleError
from railbird.game.rules import MAX_SEATS, check_payouts


def icm(stacks: Sequence[float], payouts: Sequence[float]) -> list[float]:
    """Each player's expected prize. Players without chips share the last places."""
    if not 0 < len(stacks) <= MAX_SEATS:
        raise RuleError(f"ICM takes 1 to {MAX_SEATS} stacks, not {len(stacks)}")
    if not all([0 <= stack < float("inf") for stack in stacks]):
        raise RuleError(f"the stacks {list(stacks)} must each be 0 or more")
    check_payouts(payouts, len(stacks))
    return [prize_equity(stacks, payouts, seat) for seat in range(len(stacks))]


def prize_equity(stacks: Sequence[float], payouts: Sequence[float], seat: int) -> float:
    """One player's `icm`, unchecked."""
    ours = stacks[seat]
    rivals = [float(stack) for other, stack in enumerate(stacks) if stack and other != seat]
    if not ours:
        return sum(payouts[len(rivals) :]) / (len(stacks) - len(rivals))
    places = min(len(payouts), len(rivals) + 1)
    total, equity = ours + sum(rivals), 0.0
    # The order of those who finish above us does not matter, so each set of them is one state.
    chances: dict[int, float] = {0: 1.0}
    chips_left: dict[int, float] = {0: total}
    for place in range(places):
        following: dict[int, float] = {}
        for above, chance in chances.items():
            left = max(chips_left[above], ours)
            equity += payouts[place] * chance * ours / left
            if place + 1 == places:
                continue
            for rival, stack in enumerate(rivals):
                if not above >> rival & 1:
                    more = above | 1 << rival
                    following[more] = following.get(more, 0.0) + chance * stack / left
                    chips_left[more] = left - stack
        chances = following
    return equity


def risk_premium(stacks: Sequence[int], payouts: Sequence[float], seat: int, rival: int) -> float:
    """The equity beyond one half that `seat` needs, to play `rival` for the smaller stack."""
    stake = min(stacks[seat], stacks[rival])
    worth: list[float] = []
    for won in (-stake, 0, stake):
        after = list(stacks)
        after[seat] += won
        after[rival] -= won
        worth.append(prize_equity(after, payouts, seat))
    lost, now, doubled = worth
    return (now - lost) / (doubled - lost) - 0.5 if doubled > lost else 0.0


def stacks_after(stacks: Sequence[int], paid: Sequence[int], ranking: Sequence[int]) -> list[int]:
    """The stacks if a hand ended with `paid` in the pot and these seats left in it, best first."""
    after = [stack - paid[seat] for seat, stack in enumerate(stacks)]
    claimed = 0
    for seat in ranking:
        level = paid[seat]
        if level > claimed:
            after[seat] += sum([min(chips, level) - claimed for chips in paid if chips > claimed])
            claimed = level
    return [stack + max(0, paid[seat] - claimed) for seat, stack in enumerate(after)]
