"""A hand in one line, as a player would tell it.

    BB has AhKd, BTN raises 2.5, BB calls / Kh7c2d: BB checks, BTN bets 2, BB calls / 9s

Amounts are in big blinds, and a raise gives its total. Before the flop, players who are passed
over fold, and `to BTN` folds round to the button.
"""

import re
from collections.abc import Sequence
from os.path import exists
from typing import Any, Final

from railbird.cards.card import Cards, format_cards, parse_cards
from railbird.errors import RailbirdError, UsageError, suggestion
from railbird.game.action import CALL, FOLD, PREFLOP, RAISE, Action
from railbird.game.event import Acted
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import Setup, check_seats
from railbird.game.view import View

BIG_BLIND: Final = 100
_HOLDS: Final = re.compile(r"(\S+) (?:has|holds) ([^,/:]+)", re.IGNORECASE)
_AMOUNT: Final = re.compile(r"(?:to )?([0-9]{1,9}(?:\.[0-9]+)?|\.[0-9]+) ?(bb|%|x)?")
_STORYLIKE: Final = re.compile(
    r",|\s(?:has|holds|[a-z]*(?:fold|check|call|limp|bet|raise|open|shove|jam)s?)\b", re.I
)
_SIMPLE: Final = {"fold": Action.fold(), "check": Action.check(), "call": Action.call()}
_SYNONYMS: Final = {"limp": "call", "open": "raise", "bet": "raise", "jam": "shove"}
_SYNONYMS_OF_RAISE: Final = re.compile(r"[3-6]-?bet|re-?raise")


def story_table(depths: Sequence[float], names: Sequence[str] = (), **table: Any) -> Setup:
    """Stacks in big blinds, from the small blind on. Players are named by their positions."""
    check_seats(len(depths))
    for depth in depths:
        if not 0.01 <= depth <= 1e6:
            raise UsageError(f"a stack cannot be {depth:,.10g} big blinds: give 0.01 to 1,000,000")
    chips = [round(BIG_BLIND * depth) for depth in depths]
    blank = Setup.standard([""] * len(chips), chips, **table)
    return Setup.standard(names or [blank.position(s) for s in range(len(chips))], chips, **table)


def read_story(story: str, setup: Setup) -> Hand:
    """The hand as far as it is told."""
    story = " ".join(story.split())
    holes: list[Cards] = [()] * len(setup.names)
    for who, cards in _HOLDS.findall(story):
        hole = holes[_seat(setup, who)] = parse_cards(cards)
        if len(hole) != setup.variant.hole_cards:
            raise UsageError(f"{who} needs {setup.variant.hole_cards} cards, not {len(hole)}")
    told = "the cards held"
    try:
        hand = Hand(setup, holes)
        for number, street in enumerate(_HOLDS.sub("", story).split("/")):
            cards, _, steps = street.partition(":") if number else ("", "", street)
            if told := cards.strip():
                while not hand.board and hand.actor != NOBODY:
                    hand.apply(Action.fold())
                hand.deal(parse_cards(cards))
            for told in filter(None, map(str.strip, steps.split(","))):
                _take(hand, told)
    except RailbirdError as error:
        raise UsageError(f"cannot follow {told[:60]!r} in the spot: {error}") from None
    return hand


def tell_story(view: View, whole: Hand | None = None) -> str:
    """The hand up to this decision, as `read_story` reads it; or `whole`, with that in brackets."""
    record, setup = whole or view, view.setup
    me, entered = setup.position(view.seat), set()
    steps: list[list[str]] = [[f"{me} has {format_cards(view.hole)}"], [], [], []]
    for index, acted in enumerate(record.actions):
        step = f"{setup.position(acted.seat)} {_deed(acted, setup.big_blind)}"
        if index == len(view.actions):
            steps[acted.street].append(f"[{step}]")
        elif acted.kind is not FOLD or acted.seat in entered or acted.street:
            steps[acted.street].append(step)
            entered.add(acted.seat)
    if whole is None and not view.board and view.actions and view.actions[-1].kind is FOLD:
        steps[PREFLOP].append(f"to {me}")
    board = record.board
    dealt = [cards for cards in (board[:3], board[3:4], board[4:]) if cards]
    later = [
        f"{format_cards(cards)}{': ' * bool(told)}{', '.join(told)}"
        for cards, told in zip(dealt, steps[1:], strict=False)
    ]
    return _extras(setup) + " / ".join([", ".join(steps[PREFLOP]), *later])


def _extras(setup: Setup) -> str:
    """What is in the pot beyond the two blinds. A story with any is for people alone."""
    blind = setup.big_blind
    told = [
        f"{setup.position(seat)} posts {chips / blind:.3g}"
        for seat, chips in enumerate(setup.blinds)
        if chips and (seat > 1 or chips > blind)
    ]
    if dead := sum(setup.antes) + setup.dead_money:
        told.append(f"{dead / blind:.3g} {'dead' if setup.dead_money else 'in antes'}")
    return f"({', '.join(told)}) " if told else ""


def is_story(given: str) -> bool:
    """And not a path."""
    # Unlike Path's, this `exists` takes a story too long to be a file's name.
    return not exists(given) and bool(_STORYLIKE.search(given))  # noqa: PTH110


def _deed(acted: Acted, big_blind: int) -> str:
    opens = not acted.raises
    if acted.kind is RAISE:
        verb = "bets" if opens and acted.street else "raises"
        return f"{verb} {round(acted.to / big_blind, 2):.10g}"
    return "limps" if acted.kind is CALL and opens else f"{acted.kind.value}s"


def _seat(setup: Setup, position: str) -> int:
    positions = [setup.position(seat) for seat in range(len(setup.names))]
    if position.upper() not in positions:
        raise UsageError(f"this table has no {position[:20]!r}: it has {', '.join(positions)}")
    return positions.index(position.upper())


def _take(hand: Hand, step: str) -> None:
    who, verb, amount = [*step.lower().split(" ", 2), "", ""][:3]
    if not verb:
        raise UsageError("write a position and what it does, as in BTN raises 2.5")
    seat = _seat(hand.setup, verb if who == "to" else who)
    if hand.players[seat].folded:
        raise UsageError(f"{hand.setup.position(seat)} has folded")
    while not hand.board and hand.actor not in (seat, NOBODY):
        hand.apply(Action.fold())
    if hand.actor != seat:
        waiting = "nobody" if hand.actor == NOBODY else hand.setup.position(hand.actor)
        raise UsageError(f"{waiting} is to act")
    if who != "to":
        hand.apply(_action(hand, verb.removesuffix("s"), amount))


def _action(hand: Hand, verb: str, amount: str) -> Action:
    verb = "raise" if _SYNONYMS_OF_RAISE.fullmatch(verb) else _SYNONYMS.get(verb, verb)
    view = hand.view()
    if verb in _SIMPLE:
        return _SIMPLE[verb]
    if verb == "shove":
        return view.legal.raise_near(view.legal.max_to)
    if verb != "raise":
        verbs = ("folds", "checks", "calls", "bets", "raises", "shoves")
        raise UsageError(f"that is no action.{suggestion(verb, verbs)}")
    found = _AMOUNT.fullmatch(amount)
    if not found:
        raise UsageError("give its size in big blinds, or as 75% or 3x")
    size, faced = float(found[1]), view.me.bet + view.legal.to_call
    by_unit = {"%": faced + size / 100 * (view.pot + view.legal.to_call), "x": size * faced}
    total = round(by_unit.get(found[2], size * hand.setup.big_blind))
    if view.legal.can_raise and not view.legal.min_to <= total <= view.legal.max_to:
        least, most = (chips / view.big_blind for chips in (view.legal.min_to, view.legal.max_to))
        raise UsageError(f"it must come to between {least:g} and {most:g} big blinds")
    return Action.raise_to(total)
