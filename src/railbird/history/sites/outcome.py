"""Checking a hand's printed pot, fees and winners against the engine's."""

from decimal import Decimal
from typing import Final

from railbird.equity.evaluate import rank_hand
from railbird.game.action import RIVER
from railbird.game.hand import Hand
from railbird.game.pots import split
from railbird.history.faults import HistoryError, excerpt
from railbird.history.money import format_amount, to_chips
from railbird.history.results import uncalled_bets
from railbird.history.sites.transcript import Transcript, Verb

_LARGEST_UNPRINTED_RAKE: Final = Decimal("0.15")
"""Of the pot. Where more is missing, so is a winner's line."""


def settle_as_printed(
    hand: Hand, transcript: Transcript, unit: Decimal, excess: list[int]
) -> list[int]:
    """End the hand with the room's payouts, if they add up and the cards allow them.

    Gives each seat's gain beyond what the settled hand gave it.
    """
    side_money = _by_seat(hand, transcript, unit, Verb.SIDE_MONEY)
    fees = None if transcript.fees is None else to_chips(transcript.fees, unit)
    if transcript.tournament:
        fees = fees or 0
    collected = _by_seat(hand, transcript, unit, Verb.COLLECT)
    if not any(collected):
        collected = _by_seat(hand, transcript, unit, Verb.WON)
    if hand.pot and not any(collected) and not transcript.cashed_out:
        raise HistoryError("the hand is cut short: nobody collects the pot", transcript.line)
    if transcript.wins_omit_drop:
        collected = [c + share for c, share in zip(collected, _drop(hand, collected), strict=True)]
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
        return side_money
    _check_pot(hand, transcript, unit, sum(collected) if payouts else None, fees or 0)
    if payouts is not None:
        _check_winners_are_paid(hand, payouts, hand.pot - sum(payouts))
        hand.settle(payouts)
    elif transcript.cashed_out:
        hand.settle(rake=fees or 0)
    elif transcript.unmarked_cash_outs and _may_be_cash_outs(hand, collected, fees or 0):
        awarded = hand.payouts(fees or 0) or collected
        hand.settle(rake=fees or 0)
        return [paid - due for paid, due in zip(collected, awarded, strict=True)]
    else:
        pot, won = format_amount(hand.pot, unit), format_amount(sum(collected), unit)
        rake = f" after {format_amount(fees, unit)} in fees" if fees else ""
        raise HistoryError(f"the bets make a pot of {pot}, but {won} is collected{rake}")
    if not transcript.cash_outs:
        return side_money
    sold = _cash_out_gains(hand, transcript, unit, [payouts] if payouts else readings)
    return [gain + more for gain, more in zip(side_money, sold, strict=True)]


def _may_be_cash_outs(hand: Hand, collected: list[int], fees: int) -> bool:
    """Only open hands with cards to come can be sold, and for no more than the pot."""
    all_in = hand.in_hand > 1 and all([acted.street is not RIVER for acted in hand.actions])
    sellers = {seat for seat, chips in enumerate(collected) if chips}
    known = hand.payouts(fees) is not None
    return all_in and known and sellers <= set(hand.live) and max(collected) <= hand.pot - fees


def _cash_out_gains(
    hand: Hand, transcript: Transcript, unit: Decimal, readings: list[list[int]]
) -> list[int]:
    """What each seat was really paid, less what the cards awarded it."""
    result, names = hand.result, hand.setup.names
    assert result is not None
    if strangers := transcript.cash_outs.keys() - names:
        raise HistoryError(f"{excerpt(min(strangers))} cashes out, but was not dealt in")
    if result.stacks is None:
        return [0] * len(names)
    awarded = [result.won(seat) + hand.paid(seat) for seat in range(len(names))]
    # Only a player's own lines tell a pot that they kept from one that the room took over.
    kept = _by_seat(hand, transcript, unit, Verb.COLLECT)
    gains = []
    for seat, name in enumerate(names):
        if name in transcript.nets:
            paid = to_chips(transcript.nets[name], unit) + hand.paid(seat)
        elif name in transcript.cash_outs:
            paid = to_chips(transcript.cash_outs[name], unit)
            if kept[seat] not in (paid, sum(awarded)):  # Else it is the same money again.
                paid += kept[seat]
        else:
            paid = min([one[seat] for one in readings], key=lambda won: abs(won - awarded[seat]))
            if abs(paid - awarded[seat]) > result.rake + len(names):
                due, won = format_amount(awarded[seat], unit), format_amount(paid, unit)
                raise HistoryError(f"the cards award {name} {due}, but {won} is collected")
        gains.append(paid - awarded[seat])
    return gains


def _drop(hand: Hand, collected: list[int]) -> list[int]:
    """Each seat's share of the dead money, which is part of the main pot."""
    shares = [0] * len(collected)
    paid = [seat for seat in hand.pots()[0].seats if collected[seat]]
    known = [seat for seat in paid if len(hand.holes[seat]) == hand.setup.variant.hole_cards]
    boards = (hand.board, *hand.reruns)
    for board, chips in zip(boards, split(hand.setup.dead_money, len(boards)), strict=True):
        winners = paid
        if len(paid) > 1 and known:
            ranks = {seat: rank_hand(hand.holes[seat], board, hand.setup.variant) for seat in known}
            winners = [seat for seat in known if ranks[seat] == max(ranks.values())]
        for seat, share in zip(winners, split(chips, len(winners) or 1), strict=False):
            shares[seat] += share
    return shares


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
