"""The text of PHH's fields for one hand. What the format lacks gets a leading underscore."""

import re
from collections.abc import Callable, Iterable
from datetime import time
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Final

from railbird.cards.card import DECK, Cards
from railbird.game.action import FOLD, PREFLOP, RAISE
from railbird.game.event import Acted, BoardDealt, Mucked, Shown
from railbird.game.hand import Hand
from railbird.game.rules import MAX_SEATS
from railbird.history.phh_actions import IDLE_RAISE
from railbird.history.phh_reader import FORMAT_VERSION, HOUSE_SWITCHES, default_opener

_CARD_NAMES: Final = [str(card) for card in DECK]
_DEALS: Final = [f"d dh p{seat + 1} " for seat in range(MAX_SEATS)]
_FOLDS: Final = [f"p{seat + 1} f" for seat in range(MAX_SEATS)]
_CALLS: Final = [f"p{seat + 1} cc" for seat in range(MAX_SEATS)]
_NEEDS_ESCAPE: Final = re.compile(r'["\\\x00-\x1f\x7f\ud800-\udfff\ufeff]')

Writer = Callable[[int], str]


@lru_cache(maxsize=16)
def _amount_writer(unit: Decimal) -> Writer:
    """The same few amounts come again and again, and decimals are slow to print."""
    return str if unit == 1 else lru_cache(maxsize=1 << 14)(lambda chips: f"{chips * unit:f}")


def format_fields(
    hand: Hand,
    seen_by: int | None,
    unit: Decimal,
    unknown: frozenset[int],
    extra: dict[str, object],
) -> str:
    setup, result = hand.setup, hand.result
    amount = _amount_writer(unit)

    def row(chips: Iterable[int]) -> str:
        return f"[{', '.join(map(amount, chips))}]"

    def stacks(chips: tuple[int, ...]) -> str:
        if not unknown:
            return row(chips)
        known = ["inf" if seat in unknown else amount(stack) for seat, stack in enumerate(chips)]
        return f"[{', '.join(known)}]"

    antes, blinds, implies_opener = _forced_bets(setup.antes, setup.blinds, setup.opener, amount)
    fields = {
        "variant": f"'{setup.variant.phh_code}'",
        "ante_trimming_status": _value(setup.rules.trim_antes),
        "antes": antes,
        "blinds_or_straddles": blinds,
        "min_bet": amount(setup.big_blind),
        "starting_stacks": stacks(setup.stacks),
        "actions": "['" + "', '".join(_actions(hand, seen_by, amount)) + "']",
        "players": _value(setup.names),
    }
    for key, value in extra.items():
        if value is not None:
            fields[key] = _value(value)
    if result is not None and result.stacks is not None:
        fields["finishing_stacks"] = stacks(result.stacks)
        if result.rake or unknown:
            fields["winnings"] = row([result.won(s) + hand.paid(s) for s in range(len(hand.holes))])
    # A stated rake, even of nothing, lets the reader accept a room's own odd chips.
    if result is not None and (result.rake or _has_own_odd_chips(hand)):
        fields["_rake"] = amount(result.rake)
    if not implies_opener:
        fields["_opener"] = str(setup.opener + 1)
    fields.update(_house_fields(hand, amount))
    fields["_railbird"] = str(FORMAT_VERSION)
    return "".join([f"{key} = {value}\n" for key, value in fields.items()])


@lru_cache(maxsize=1024)
def _forced_bets(
    antes: tuple[int, ...], blinds: tuple[int, ...], opener: int, amount: Writer
) -> tuple[str, str, bool]:
    """The antes and the blinds as text, and whether those say who acts first."""
    signed = _signed_blinds(list(blinds), opener)
    order = -1 if len(blinds) == 2 else 1  # Heads-up, PHH lists the button's forced bets first.
    rows = [f"[{', '.join(map(amount, chips[::order]))}]" for chips in (list(antes), signed)]
    return rows[0], rows[1], default_opener(signed) == opener


def _has_own_odd_chips(hand: Hand) -> bool:
    result = hand.result
    if result is None or result.stacks is None or hand.in_hand == 1:
        return False
    paid_out = [result.won(seat) + hand.paid(seat) for seat in range(len(hand.players))]
    return paid_out.count(0) < len(paid_out) - 1 and hand.payouts(0) not in (None, paid_out)


def _signed_blinds(blinds: list[int], opener: int) -> list[int]:
    """The blinds, with those that do not move the first turn negative, as PHH marks a post."""
    last = opener - 1
    if default_opener(blinds) == opener or not blinds[last]:
        return blinds
    last %= len(blinds)
    return [
        -blind if (blind, seat) > (blinds[last], last) else blind
        for seat, blind in enumerate(blinds)
    ]


def _actions(hand: Hand, seen_by: int | None, amount: Writer) -> list[str]:
    size = hand.setup.variant.hole_cards
    hidden = "??" * size
    actions = [
        _DEALS[seat] + (_cards(hole, size) if hole and seen_by in (None, seat) else hidden)
        for seat, hole in enumerate(hand.holes)
    ]
    for event in hand.events:
        if isinstance(event, Acted):
            if event.kind is RAISE:
                verb = IDLE_RAISE if event.to_call and _is_idle(hand, event) else "cbr"
                actions.append(f"p{event.seat + 1} {verb} {amount(event.to)}")
            else:
                actions.append((_FOLDS if event.kind is FOLD else _CALLS)[event.seat])
        elif isinstance(event, BoardDealt):
            actions.append(f"d db {_cards(event.cards, 0)}")
        elif isinstance(event, Shown):
            actions.append(f"p{event.seat + 1} sm {_cards(event.cards, size)}")
        elif isinstance(event, Mucked):
            actions.append(f"p{event.seat + 1} sm")
    return actions


def _is_idle(hand: Hand, raised: Acted) -> bool:
    """Nobody has the chips to call any of this raise, so it plays exactly as a call does."""
    called = raised.to - raised.paid + raised.to_call
    # Nearly always, whoever answers the raise could have called more.
    for acted, answer in pairwise(hand.actions):
        if acted is raised:
            if answer.street is raised.street and answer.to - answer.paid + answer.stack > called:
                return False
            break
    setup = hand.setup
    behind = [
        min(stack, setup.rules.cap or stack) - setup.antes[seat]
        for seat, stack in enumerate(setup.stacks)
    ]
    behind[raised.seat] = 0
    bets = list(setup.blinds)
    street = PREFLOP
    for acted in hand.actions:
        if acted.street is not street:
            behind = [chips - bet for chips, bet in zip(behind, bets, strict=True)]
            bets, street = [0] * len(bets), acted.street
        if acted is raised:
            break
        bets[acted.seat] = acted.to
        if acted.kind is FOLD:
            behind[acted.seat] = 0
    return max(behind) <= called


def _cards(cards: Cards, size: int) -> str:
    return "".join([_CARD_NAMES[card] for card in cards]) + "??" * (size - len(cards))


def _house_fields(hand: Hand, amount: Writer) -> dict[str, str]:
    setup, rules = hand.setup, hand.setup.rules
    fields: dict[str, str] = {}
    if named := [name for name in HOUSE_SWITCHES if getattr(rules, name)]:
        fields["_house_rules"] = _value(named)
    if rules.cap is not None:
        fields["_cap"] = amount(rules.cap)
    if setup.dead_money:
        fields["_dead_money"] = amount(setup.dead_money)
    if setup.payouts:
        fields["_payouts"] = _value(setup.payouts)
    if setup.variant.trips_beat_straight:
        fields["_trips_beat_straight"] = "true"
    if hand.reruns:
        fields["_reruns"] = _value([_cards(board, 0) for board in hand.reruns])
    return fields


def _value(value: object) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float)):
        return str(value)
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, time):
        return value.replace(tzinfo=None).isoformat() if value.tzinfo else value.isoformat()
    return f"{value:f}" if isinstance(value, Decimal) else _string(str(value))


def _string(text: str) -> str:
    if "'" not in text and text.isprintable():
        return f"'{text}'"
    return f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'


def _escape(char: re.Match[str]) -> str:
    code = ord(char[0])
    return "\\ufffd" if 0xD800 <= code <= 0xDFFF else f"\\u{code:04x}"
