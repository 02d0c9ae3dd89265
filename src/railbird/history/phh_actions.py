"""PHH's action strings, and playing them on a hand."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Final

from railbird.cards.card import Cards, parse_cards
from railbird.errors import RailbirdError
from railbird.game.action import RAISE, Action
from railbird.game.hand import NOBODY, Hand
from railbird.history.faults import HistoryError, NotPlayed, excerpt
from railbird.history.money import ONE, Amount, to_chips
from railbird.history.results import has_idle_option, out_of_turn

HOLE: Final = "dh"
BOARD: Final = "db"
FOLD: Final = "f"
CALL: Final = "cc"
BET: Final = "cbr"
SHOW: Final = "sm"
SHOW_DEALT: Final = "sm -"
MUCK: Final = "muck"
COMMENT: Final = "#"
IDLE_RAISE: Final = "cc # nobody can call: cbr"
"""PokerKit refuses such a raise. Other readers see the call that it comes to, and we the raise."""

Step = tuple[str, int, Amount, Cards]
"""A verb, its seat, its amount (for cards: how many, unknown ones too) and its known cards."""

_PLAYER: Final = re.compile(r"p[1-9][0-9]?")
_AMOUNT: Final = re.compile(r"[0-9]{1,18}(\.[0-9]{1,20})?")
_UNKNOWN_CARD: Final = re.compile(r"\?[?cdhs]|[2-9TJQKA]\?")
_LONGEST: Final = 100
_FOLDS: Final = Action.fold()
_CALLS: Final = Action.call()


def parse_steps(actions: list[object]) -> list[Step]:
    """The steps of a hand's `actions`."""
    steps: list[Step] = []
    for action in actions:
        try:
            if not isinstance(action, str):
                raise HistoryError("an action is a string")
            steps.append(_step(action if len(action) < _LONGEST else _uncommented(action)))
        except RailbirdError as error:
            raise action_fault(error, actions, len(steps)) from None
    return steps


def action_fault(error: RailbirdError, actions: list[object], index: int) -> HistoryError:
    """The error, with the action that caused it."""
    kind = NotPlayed if isinstance(error, NotPlayed) else HistoryError
    return kind(f"action {index + 1}, {excerpt(actions[index])}: {error}")


def _uncommented(action: str) -> str:
    return " ".join(action.partition("#")[0].split())[:_LONGEST]


@lru_cache(maxsize=1 << 14)
def _step(action: str) -> Step:
    match action.replace(IDLE_RAISE, BET).partition("#")[0].split():
        case [player, "cbr", amount]:
            if not (number := _AMOUNT.fullmatch(amount.replace(",", ""))):
                raise HistoryError(f"{excerpt(amount)} is not an amount")
            if "," in amount and not re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", amount):
                raise HistoryError(f"{excerpt(amount)} is not an amount: the decimal mark is '.'")
            return BET, _seat(player), Decimal(number[0]) if number[1] else int(number[0]), ()
        case ["d", "dh", player, cards]:
            return HOLE, _seat(player), *_cards(cards)
        case ["d", "db", cards]:
            if "?" in cards:
                raise NotPlayed("the board is not recorded")
            return BOARD, NOBODY, *_cards(cards)
        case [player, "f" | "cc" as verb]:
            return verb, _seat(player), 0, ()
        case [player, "sm"]:
            return MUCK, _seat(player), 0, ()
        case [player, "sm", "-"]:
            return SHOW_DEALT, _seat(player), 0, ()
        case [player, "sm", cards]:
            return SHOW, _seat(player), *_cards(cards)
        case []:
            return COMMENT, NOBODY, 0, ()
    raise HistoryError("not an action of this game: write d dh, d db, f, cc, cbr or sm")


def _seat(player: str) -> int:
    if not _PLAYER.fullmatch(player):
        raise HistoryError(f"{excerpt(player)} is not a player: write p1, p2 and so on")
    return int(player[1:]) - 1


def _cards(text: str) -> tuple[int, Cards]:
    known, unknown = _UNKNOWN_CARD.subn("", text)
    cards = parse_cards(known)
    return len(cards) + unknown, cards


def deal_streets(hand: Hand, cards: Cards) -> Cards:
    """Deal the streets that these cards make, and give back those of a flop that is not whole."""
    while 0 < (due := hand.cards_due) <= len(cards):
        hand.deal(cards[:due])
        cards = cards[due:]
    if cards and not hand.cards_due:
        hand.deal(cards)  # Refused, with the reason.
    return cards


def play_step(hand: Hand, step: Step, unit: Decimal) -> None:
    """Take one of the players' steps."""
    verb, seat, amount, cards = step
    if verb == COMMENT:
        return
    if seat != hand.actor or verb not in (FOLD, CALL, BET):
        _play_off_turn(hand, verb, seat, cards)
    elif verb == BET:
        hand.apply(Action(RAISE, int(amount) if unit is ONE else to_chips(amount, unit)))
    else:
        hand.apply(_FOLDS if verb == FOLD else _CALLS)


def _play_off_turn(hand: Hand, verb: str, seat: int, cards: Cards) -> None:
    names = hand.setup.names
    if seat >= len(names):
        raise HistoryError(f"there are only {len(names)} players")
    if verb == HOLE:
        raise HistoryError("hole cards are dealt before anyone acts")
    if verb == MUCK:
        hand.muck(seat)
    elif verb in (SHOW, SHOW_DEALT):
        shown = cards if verb == SHOW else hand.holes[seat]
        if shown:
            hand.show(seat, shown)
    elif verb == FOLD and hand.setup.rules.folds_out_of_turn:
        hand.fold_out_of_turn(seat)
    elif verb != CALL or not has_idle_option(hand, seat):
        raise out_of_turn(hand, seat)
