"""A hand as the table protocol's JSON, and back. Cards leave a table only by `hand_json`."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import Any, Final

from railbird.cards.card import Cards, format_cards, parse_cards
from railbird.cards.variant import HOLDEM, Variant, find_variant
from railbird.equity.evaluate import describe, rank_hand
from railbird.game.action import RAISE, Action, Kind, whole_chips
from railbird.game.event import Acted, BoardDealt, Event, HandEnded, Mucked, Shown
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import HouseRules, Setup

PROTOCOL_VERSION: Final = 1
MAX_NAME: Final = 24

Json = dict[str, Any]


def hand_json(hand: Hand, chairs: Sequence[int], visible: Collection[int]) -> Json:
    """The public state, with the hole cards of the `visible` seats and of those that showed."""
    setup = hand.setup
    face_up = {*visible, *(event.seat for event in hand.events if isinstance(event, Shown))}
    players = []
    for seat, player in enumerate(hand.players):
        hole = hand.holes[seat] if seat in face_up else ()
        players.append(
            {
                "name": player.name,
                "chair": chairs[seat],
                "stack": player.stack,
                "bet": player.bet,
                "folded": player.folded,
                "hole": format_cards(hole) or None,
                "made": _made(hole, hand.board, setup.variant),
            }
        )
    return {
        "number": hand.number,
        "setup": {
            "game": setup.variant.name,
            "stacks": setup.stacks,
            "blinds": setup.blinds,
            "antes": setup.antes,
            "big_blind": setup.big_blind,
            "opener": setup.opener,
            "trim_antes": setup.rules.trim_antes,
            "payouts": setup.payouts,
        },
        "players": players,
        "street": hand.street.label,
        "board": format_cards(hand.board),
        "pot": hand.pot,
        "pots": [{"amount": pot.amount, "seats": pot.seats} for pot in hand.pots()],
        "actor": None if hand.actor == NOBODY else hand.actor,
        "events": [_event_json(event) for event in hand.events[1:]],
        "result": None if hand.result is None else _result_json(hand, hand.result),
    }


def action_json(action: Action) -> Json:
    return {"action": str(action.kind), "to": action.to if action.kind is RAISE else None}


def action_of(kind: str, to: int | None) -> Action:
    return Action.raise_to(whole_chips(to, "raise to")) if kind == RAISE else Action(Kind(kind))


def opening_of(state: Json, holes: Sequence[str | None], names: Sequence[str] = ()) -> Hand:
    """The hand that `hand_json` described, as it stood before its first event.

    `names` replace the players' own.
    """
    setup = state["setup"]
    table = Setup(
        tuple(names or (player["name"] for player in state["players"])),
        tuple(setup["stacks"]),
        tuple(setup["blinds"]),
        tuple(setup["antes"]),
        setup["big_blind"],
        setup["opener"],
        find_variant(setup["game"]),
        HouseRules(trim_antes=setup["trim_antes"]),
        payouts=tuple(setup["payouts"]),
    )
    return Hand(table, [parse_cards(hole or "") for hole in holes], state["number"])


def catch_up(hand: Hand, state: Json) -> Iterator[Event]:
    """Play into a hand the events that it lacks, and yield each once it has happened."""
    for event in state["events"][len(hand.events) - 1 :]:
        if event.get("action") == "fold" and event["seat"] != hand.actor:
            hand.fold_out_of_turn(event["seat"])
        elif event["event"] == "action":
            hand.apply(action_of(event["action"], event["to"]))
        elif event["event"] == "board":
            hand.deal(parse_cards(event["cards"]))
        elif event["event"] == "show":
            hand.show(event["seat"], parse_cards(event["cards"]))
        elif event["event"] == "muck":
            hand.muck(event["seat"])
        else:
            hand.settle()
        yield hand.events[-1]


def public_record(events: Sequence[Event]) -> Hand:
    """A finished hand from its events, so with no cards but those that were shown."""
    result = events[-1]
    assert isinstance(result, HandEnded)
    hand = Hand(result.setup, [() for _ in result.folded], result.number)
    list(catch_up(hand, {"events": [_event_json(event) for event in events[1:-1]]}))
    # Settling again would miss what only a record knows: its rake, or a second board.
    hand.result = result
    hand.events.append(result)
    return hand


def _event_json(event: Event) -> Json:
    if isinstance(event, Acted):
        return {
            "event": "action",
            "seat": event.seat,
            "street": event.street.label,
            "action": str(event.kind),
            "to": event.to,
            "paid": event.paid,
            "raises": event.raises,
            "all_in": event.all_in,
        }
    if isinstance(event, BoardDealt):
        return {"event": "board", "street": event.street.label, "cards": format_cards(event.cards)}
    if isinstance(event, Shown):
        return {"event": "show", "seat": event.seat, "cards": format_cards(event.cards)}
    if isinstance(event, Mucked):  # Only in a recorded hand.
        return {"event": "muck", "seat": event.seat}
    return {"event": "end"}


def _result_json(hand: Hand, result: HandEnded) -> Json:
    seats = range(len(hand.players))
    winners = [hand.winners(pot) for pot in hand.pots()]
    # A walk past a dead small blind leaves no pot at all.
    shown = [result.shown[seat] for pot in winners[:1] for seat in pot]
    best = {card for hole in shown for card in _best_five(hole, hand.board, hand.setup.variant)}
    return {
        "won": [result.won(seat) for seat in seats],
        "collected": [result.won(seat) + hand.paid(seat) for seat in seats],
        "winners": winners,
        "best": format_cards(sorted(best)),
    }


def _made(hole: Cards, board: Cards, variant: Variant) -> str | None:
    known = board and len(hole) == variant.hole_cards
    return describe(rank_hand(hole, board, variant), variant) if known else None


def _best_five(hole: Cards, board: Cards, variant: Variant) -> Cards:
    if not board or len(hole) < variant.hole_cards:
        return ()
    if variant.hole_cards == 2:
        fives: list[Cards] = list(combinations(board + hole, 5))
    else:
        fives = [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
        variant = HOLDEM
    return max(fives, key=lambda five: rank_hand(five[:2], five[2:], variant))
