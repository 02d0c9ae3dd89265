"""The steps of a line, as players write and read them: `check, bet 400, call, 9s`."""

import re
from typing import Final

from railbird.cards.card import Card, parse_cards
from railbird.errors import CardError, UsageError
from railbird.game.action import RAISE
from railbird.solver.betting import State

_SHORT: Final = {"f": "fold", "x": "check", "k": "check", "c": "call", "a": "all-in"}
_ALL_IN: Final = ("all-in", "allin", "all in", "shove", "shoves")
_BET: Final = re.compile(
    r"(?:bets?|raises?|cbr|b|r) ?(?:to )?(?:([0-9]{1,13}(?:\.[0-9]+)?)([%x]?))?"
)
_ROUGHLY: Final = 0.04


def split_line(line: str) -> list[str]:
    plain = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", line)
    return [" ".join(step.split()) for step in re.split(r"[,/:;]", plain) if step.strip()]


def step_name(state: State, index: int) -> str:
    """As `find_action` reads it back."""
    action = state.actions[index]
    if action.kind is not RAISE:
        return action.kind.value
    return f"{'raise' if state.raises else 'bet'} {action.to}"


def step_label(state: State, index: int, pot: int) -> str:
    """With its size as a player thinks of it. `pot` holds the bets so far."""
    action = state.actions[index]
    if action.kind is not RAISE:
        return action.kind.value
    if action.to >= state.all_in:
        return f"all-in {state.all_in:,}"
    if state.raises:
        return f"raise {action.to:,} ({round(action.to / state.faced, 1):g}x)"
    return f"bet {action.to:,} ({action.to / pot:.0%})"


def find_action(state: State, step: str, pot: int) -> int:
    """Also `x`, `c` and `f`, PHH's `cc` and `cbr 400`, `bet 33%`, `raise 3x` and `all-in`."""
    word = _SHORT.get(step.lower(), step.lower())
    names = [step_name(state, index) for index in range(len(state.actions))]
    totals = {index: action.to for index, action in enumerate(state.actions) if action.to}
    found = [index for index, name in enumerate(names) if word.removesuffix("s") == name]
    if word == "cc":
        found = [len(names) - len(totals) - 1]
    elif word in _ALL_IN:
        found = [index for index, total in totals.items() if total >= state.all_in]
    elif (bet := _BET.fullmatch(word)) and not bet[1]:
        found = list(totals)
    elif bet and totals:
        amount, owed = float(bet[1]), abs(state.paid[0] - state.paid[1])
        by_unit = {"%": state.faced + amount / 100 * (pot + owed), "x": amount * state.faced}
        wanted = by_unit.get(bet[2], amount)
        nearest = min(totals, key=lambda index: abs(totals[index] - wanted))
        found = [nearest] * (
            abs(totals[nearest] - wanted) <= 0.5 + bool(bet[2]) * _ROUGHLY * wanted
        )
    if len(found) != 1:
        raise UsageError(f"{step[:40]!r} is not one action here. Choose from: {', '.join(names)}")
    return found[0]


def find_card(step: str, possible: list[Card]) -> Card:
    try:
        cards = parse_cards(step)
    except CardError:
        cards = ()
    if len(cards) != 1:
        raise UsageError(f"a card is due, such as {possible[-1]}, and {step[:40]!r} is none")
    if cards[0] not in possible:
        raise CardError(f"{cards[0]} cannot come: it is on the board, or not in the deck")
    return cards[0]
