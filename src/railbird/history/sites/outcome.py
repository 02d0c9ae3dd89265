"""Checking a hand's printed pot, fees and winners against the engine's."""

from decimal import Decimal
from typing import Final

from railbird.game.hand import Hand
from railbird.history.faults import HistoryError, excerpt
from railbird.history.money import format_amount, to_chips
from railbird.history.results import uncalled_bets
from railbird.history.sites.transcript import Transcript, Verb

_LARGEST_UNPRINTED_RAKE: Final = Decimal("0.15")
"""Of the pot. Where more is missing, so is a winner's line."""


def settle_as_printed(hand: Hand, transcript: Transcript, unit: Decimal, excess: list[int]) -> None:
    """End the hand with the room's payouts, if they add up and the cards allow them."""
    fees = None if transcript.fees is None else to_chips(transcript.fees, unit)
    if transcript.tournament:
        fees = fees or 0
    collected = _by_seat(hand, transcript, unit, Verb.COLLECT)
    if not any(collected):
        collected = _by_seat(hand, transcript, unit, Verb.WON)
    if hand.pot and not any(collected) and not transcript.cashed_out:
        raise HistoryError("the hand is cut short: nobody collects the pot", transcript.line)
    returned = _by_seat(hand, transcript, unit, Verb.RETURNED)
    uncalled = [bet + more for bet, more in zip(uncalled_bets(hand), excess, strict=True)]
    # A bet that nobody called may have a line of its own, be counted as won, or go unmentioned.
    readings = [
        collected,
        [c + r - u for c, r, u in zip(collected, returned, uncalled, strict=True)],
    ]
    if transcript.wins_include_uncalled:
        readings.reverse()
    rounding = to_chips(transcript.rounding, unit)
    tax = to_chips(transcript.tax, unit)
    payouts = next((paid for paid in readings if _adds_up(hand.pot, paid, fees, tax)), None)
    if payouts is None and rounding and _is_near(hand.payouts(fees or 0), readings, rounding):
        hand.settle(rake=fees or 0)
        return
    _check_pot(hand, transcript, unit, sum(collected) if payouts else None, fees or 0)
    if payouts is not None:
        _check_winners_are_paid(hand, payouts, hand.pot - sum(payouts))
        hand.settle(payouts)
    elif transcript.cashed_out:
        hand.settle(rake=fees or 0)
    else:
        pot, won = format_amount(hand.pot, unit), format_amount(sum(collected), unit)
        rake = f" after {format_amount(fees, unit)} in fees" if fees else ""
        raise HistoryError(f"the bets make a pot of {pot}, but {won} is collected{rake}")


def side_money(hand: Hand, transcript: Transcript, unit: Decimal) -> tuple[int, ...]:
    """Each seat's gain beyond what the settled hand gave it; empty if there is none."""
    gains = _by_seat(hand, transcript, unit, Verb.SIDE_MONEY)
    return tuple(gains) if any(gains) else ()


def _by_seat(hand: Hand, transcript: Transcript, unit: Decimal, verb: Verb) -> list[int]:
    names = hand.setup.names
    chips = [0] * len(names)
    for move in transcript.moves:
        if move.verb is verb and move.amount:
            if move.name not in names:
                raise HistoryError(f"{excerpt(move.name)} is paid, but was not dealt in", move.line)
            chips[names.index(move.name)] += to_chips(move.amount, unit)
    return chips


def _adds_up(pot: int, payouts: list[int], fees: int | None, tax: int) -> bool:
    rake = pot - sum(payouts)
    if min(payouts) < 0:
        return False
    if fees is None:
        return 0 <= rake <= pot * _LARGEST_UNPRINTED_RAKE + 1
    return rake in (fees, fees - tax)


def _is_near(due: list[int] | None, readings: list[list[int]], rounding: int) -> bool:
    return due is not None and any(
        [max([abs(a - b) for a, b in zip(due, paid, strict=True)]) <= rounding for paid in readings]
    )


def _check_pot(
    hand: Hand, transcript: Transcript, unit: Decimal, collected: int | None, fees: int
) -> None:
    """Rooms print the pot before or after fees, and some count an uncalled bet in it."""
    if transcript.pot is None:
        return
    printed = to_chips(transcript.pot, unit)
    pots = [hand.pot] if collected is None else [hand.pot, collected + fees]
    miss = min([abs(printed + deducted - pot) for pot in pots for deducted in (0, fees)])
    if miss > to_chips(transcript.rounding, unit):
        pot = format_amount(hand.pot, unit)
        raise HistoryError(f"the bets make a pot of {pot}, but the summary says {transcript.pot}")


def _check_winners_are_paid(hand: Hand, payouts: list[int], rake: int) -> None:
    for seat, due in enumerate(hand.payouts(rake) or ()):
        if due > rake + len(payouts) and not payouts[seat]:
            raise HistoryError(f"the cards make {hand.setup.names[seat]} a winner, who is not paid")
