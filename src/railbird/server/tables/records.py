"""A finished hand as a table stores it, and as its replay, download and the library get it.

A record holds every card. Its layout is part of the table state's format.
"""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from pydantic_core import from_json, to_json

from railbird.cards.card import format_cards
from railbird.game.wire import Json, catch_up, hand_json, opening_of
from railbird.history.phh_details import details_of, read_details
from railbird.history.phh_writer import format_phh
from railbird.history.replayed import OWN_SITE, Replayed
from railbird.server.refusals import Refusal
from railbird.server.tables.play import LiveHand
from railbird.solver.subgame import open_streets
from railbird.store.library.tables import Dealt, Replay


def replay_of(table: str, live: LiveHand, phh_fields: Json, in_company: bool) -> Replay:
    hand, seats = live.hand, live.seats
    state = hand_json(hand, [seat.chair for seat in seats], ())
    holes = [format_cards(hole) for hole in hand.holes]
    holders = [seat.holder for seat in seats]
    if unnamed := [place for place, seat in enumerate(seats, 1) if not seat.remembered]:
        phh_fields = phh_fields | {"_anonymous": unnamed}
    record = {
        "state": state,
        "holes": holes,
        "holders": holders,
        "in_company": in_company,
        "profile_names": [seat.profile_name for seat in seats],
        "bots": [seat.preset for seat in seats],
        "specs": [seat.bot for seat in seats],
        "thoughts": live.thoughts,
        "time": live.dealt_at,
        "phh_fields": phh_fields,
    }
    results = zip(holders, holes, state["result"]["won"], strict=True)
    summary = {
        "public": {"board": state["board"], "big_blind": hand.setup.big_blind},
        "own": {holder: {"hole": hole, "won": won} for holder, hole, won in results if holder},
    }
    packed = zlib.compress(to_json(record, inf_nan_mode="null"), 1)
    return Replay(table, hand.number, to_json(summary), packed)


def dealt_of(replay: Replay) -> Dealt:
    record = _unpacked(replay.record)
    guests = {seat: holder for seat, holder in enumerate(record["holders"]) if holder}
    return Dealt(replay.table, _replayed(record, record["holes"]), guests, record["in_company"])


def history_json(summaries: Mapping[int, bytes], holder: str) -> list[Json]:
    """The latest hands first, each with this holder's cards and result."""
    found = []
    for number in sorted(summaries, reverse=True):
        try:
            summary = from_json(summaries[number])
        except (ValueError, TypeError):
            continue
        own = summary["own"].get(holder, {"hole": None, "won": None})
        found.append({"number": number, **summary["public"], **own})
    return found


def replay_json(packed: bytes, holder: str) -> Json:
    """The hand after each of its events, with what the house bots thought."""
    record = _unpacked(packed)
    state, holders, holes = record["state"], record["holders"], _holes_for(record, holder)
    hand = opening_of(state, holes)
    chairs = [player["chair"] for player in state["players"]]
    known = range(len(chairs))
    frames = [hand_json(hand, chairs, known)]
    frames += [hand_json(hand, chairs, known) for _ in catch_up(hand, state)]
    # The solver needs only the play, and its link should be short.
    bare = replace(_replayed(record, holes), id=str(hand.number), time=None, time_zone="", event="")
    return {
        "seat": holders.index(holder) if holder in holders else None,
        "bots": record["bots"],
        "frames": frames,
        "thoughts": record["thoughts"],
        "solver": {
            "streets": [street.label for street in open_streets(hand)],
            "history": _phh(record, bare),
            "bots": record["specs"],
        },
    }


def history_phhs(records: Mapping[int, bytes], holder: str) -> str:
    """The hands as the text of a `.phhs` file."""
    sections = []
    for count, number in enumerate(sorted(records), 1):
        try:
            record = _unpacked(records[number])
        except Refusal as damage:
            sections.append(f"# Hand {number} is left out: {damage}\n")
        else:
            hand = _replayed(record, _holes_for(record, holder))
            sections.append(f"[{count}]\n{_phh(record, hand)}")
    return "\n".join(sections)


def _unpacked(packed: bytes) -> Json:
    try:
        record: Json = from_json(zlib.decompress(packed))
    except (zlib.error, TypeError):
        raise Refusal(409, "the hand's record is damaged") from None
    return record


def _holes_for(record: Json, holder: str) -> list[str | None]:
    """Only the house bots' cards and this holder's own."""
    owned = zip(record["holes"], record["holders"], strict=True)
    return [hole if owner in (None, holder) else None for hole, owner in owned]


def _replayed(record: Json, holes: list[str | None]) -> Replayed:
    """The library and the download both come from here, so they count as the same hand."""
    hand = opening_of(record["state"], holes, record["profile_names"])
    list(catch_up(hand, record["state"]))
    replayed = Replayed("", 0, hand=hand)
    when = {"time": datetime.fromisoformat(record["time"]), "time_zone": "UTC"}
    read_details({"venue": OWN_SITE, **when, **record["phh_fields"]}, replayed)
    return replayed


def _phh(record: Json, replayed: Replayed) -> str:
    return format_phh(replayed.played, **record["phh_fields"] | details_of(replayed))
