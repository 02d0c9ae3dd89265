"""Ending a hand as its record says it ended, and checking the record against the rules."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from railbird.game.hand import NOBODY, Hand
from railbird.history.faults import HistoryError
from railbird.history.money import Amount, format_amount, to_chips

_LARGEST_UNSTATED_RAKE: Final = Decimal("0.1")
"""Of the pot. A larger hole in the finishing stacks is a fault of the record."""


def what_is_due(hand: Hand) -> str:
    if hand.actor != NOBODY:
        return f"{hand.setup.names[hand.actor]} is to act"
    return f"the {('flop', 'turn', 'river')[hand.street]} is due"


def has_idle_option(hand: Hand, seat: int) -> bool:
    """Some dealers ask the last player with chips to check, though nothing can come of it."""
    player = hand.players[seat]
    if not hand.betting_over or hand.in_hand < 2 or player.folded or not player.stack:
        return False
    return not any([acted.seat == seat and acted.street is hand.street for acted in hand.actions])


def out_of_turn(hand: Hand, seat: int) -> HistoryError:
    """The fault of a record in which this seat acts now."""
    names = hand.setup.names
    if hand.actor != NOBODY:
        return HistoryError(f"{names[seat]} acts out of turn: {names[hand.actor]} is to act")
    due = "the board is due" if hand.cards_due else "the betting is over"
    return HistoryError(f"{names[seat]} cannot act: {due}")


def uncalled_bets(hand: Hand) -> list[int]:
    """What went back to each seat."""
    setup = hand.setup
    put_in = [
        min(stack, setup.rules.cap or stack, setup.antes[seat] + setup.blinds[seat])
        for seat, stack in enumerate(setup.stacks)
    ]
    for acted in hand.actions:
        put_in[acted.seat] += acted.paid
    return [chips - hand.paid(seat) for seat, chips in enumerate(put_in)]


def stacks_behind(hand: Hand) -> list[int]:
    """What each seat has not put into the pot, chips beyond a cap included."""
    return [stack - hand.paid(seat) for seat, stack in enumerate(hand.setup.stacks)]


def net_of_uncalled(hand: Hand, winnings: Sequence[int]) -> list[int]:
    """Winnings from a record that counts a returned bet as won."""
    return [max(0, won - back) for won, back in zip(winnings, uncalled_bets(hand), strict=True)]


def settle_to_stacks(
    hand: Hand, recorded: Sequence[Amount], unit: Decimal, rake: int | None
) -> None:
    """End the hand, which must come to the recorded finishing stacks."""
    starts = hand.setup.stacks
    exact = recorded if unit == 1 else [stack / unit for stack in recorded]
    won = [stack - starts[seat] + hand.paid(seat) for seat, stack in enumerate(exact)]
    ours = hand.payouts(rake or 0)
    if ours is not None and (ours == won or _differ_by_fractions(ours, won)):
        hand.settle(rake=rake or 0)
        return
    payouts = [round(chips) for chips in won]
    missing = hand.pot - sum(payouts)
    if ours is None and any([chips % 1 for chips in won]):
        payouts[payouts.index(max(payouts))] += missing - round(hand.pot - sum(won))
        missing = hand.pot - sum(payouts)
    if rake is None:
        possible = 0 < missing <= hand.pot * _LARGEST_UNSTATED_RAKE or (not missing and not ours)
    else:
        possible = missing == rake
    if possible and min(payouts) >= 0:
        hand.settle(payouts)
        return
    if ours is None:
        raise HistoryError("finishing_stacks do not add up to what the players bet and won")
    seat = max(range(len(starts)), key=lambda seat: abs(Decimal(ours[seat] - won[seat])))
    due = format_amount(starts[seat] - hand.paid(seat) + ours[seat], unit)
    raise HistoryError(
        f"finishing_stacks give {hand.setup.names[seat]} {recorded[seat]}, but the rules give {due}"
    )


def _differ_by_fractions(ours: list[int], won: list[Amount]) -> bool:
    """A record that splits an odd chip agrees with us, who give it whole."""
    return any([chips % 1 for chips in won]) and all(
        [
            abs(Decimal(mine - theirs)) <= (1 if mine else 0)
            for mine, theirs in zip(ours, won, strict=True)
        ]
    )


def settle_to_winnings(hand: Hand, recorded: Sequence[Amount], unit: Decimal) -> None:
    """End the hand with what each seat collected; the rest of the pot was rake."""
    winnings = [to_chips(won, unit) for won in recorded]
    if any([won % unit for won in recorded]):
        winnings = [int(won / unit) for won in recorded]
    hand.settle(net_of_uncalled(hand, winnings) if sum(winnings) > hand.pot else winnings)
