"""A recorded hand as the frames that the table's replayer shows."""

from railbird.cards.card import format_cards
from railbird.errors import UsageError
from railbird.game.hand import Hand
from railbird.game.wire import Json, catch_up, hand_json
from railbird.history.phh_writer import format_replayed
from railbird.history.replayed import Replayed
from railbird.solver.subgame import open_streets
from railbird.study.subgames import SpotOptions


def replay_of(replayed: Replayed, seat: int) -> Json:
    """As a live table's replay, from this seat's side. No bot's thoughts are known."""
    record = replayed.played
    last, nobody = _frame(record, replayed), [None] * len(record.players)
    hand = Hand(record.setup, record.holes, record.number)
    # Only the record knows how the room shared out the pot, so it ends the replay itself.
    play = {"events": [event for event in last["events"] if event["event"] != "end"]}
    frames = [_frame(hand, replayed)]
    frames += [_frame(hand, replayed) for _ in catch_up(hand, play)]
    if record.result is not None:
        frames.append(last | {"result": _result(replayed, last["result"])})
    return {
        "seat": seat,
        "bots": nobody,
        "frames": frames,
        "thoughts": [],
        "solver": {
            "streets": solvable_streets(record),
            "history": format_replayed(replayed),
            "bots": nobody,
        },
    }


def solvable_streets(record: Hand) -> list[str]:
    try:
        return [street.label for street in open_streets(SpotOptions().record_of(record))]
    except UsageError:
        return []


def _frame(hand: Hand, replayed: Replayed) -> Json:
    """With what a room's hand can have, and a live table's cannot, as `record`."""
    setup, whole, dealt = hand.setup, replayed.played, len(hand.board)
    seats = range(len(setup.names))
    in_sight = whole.reruns if setup.rules.double_board or dealt == 5 else ()
    record = {
        "unit": float(replayed.unit),
        "currency": replayed.currency or None,
        "positions": [setup.position(seat) for seat in seats],
        "unknown_stacks": sorted(replayed.unknown_stacks),
        "dead_money": setup.dead_money,
        "cap": setup.rules.cap,
        "bomb_pot": setup.rules.bomb_pot,
        "double_board": setup.rules.double_board,
        "boards": [format_cards(board[:dealt]) for board in in_sight],
        "rake": whole.result.rake if whole.result else 0,
        "side_money": replayed.side_money,
        "settled": replayed.net_chips is not None,
    }
    frame: Json = hand_json(hand, seats, seats) | {"record": record}
    if in_sight:  # `made` speaks of the first board alone.
        frame["players"] = [player | {"made": None} for player in frame["players"]]
    return frame


def _result(replayed: Replayed, by_cards: Json) -> Json:
    if (net := replayed.net_chips) is None:
        nothing = [0] * len(by_cards["won"])
        return {"won": nothing, "collected": nothing, "winners": [], "best": ""}
    return by_cards | {"won": net} | ({"best": ""} if replayed.played.reruns else {})
