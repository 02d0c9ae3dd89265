"""Reading PHH, the Poker Hand History format: one hand in `.phh`, or many in `.phhs`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, Final

from railbird.cards.card import Cards, parse_cards
from railbird.cards.variant import VARIANTS, Variant
from railbird.errors import RailbirdError
from railbird.game.hand import Hand
from railbird.game.rules import STANDARD_RULES, HouseRules, Setup, check_seats
from railbird.history.faults import HistoryError, NotPlayed, excerpt
from railbird.history.lines import Block
from railbird.history.money import Amount, check_amount, chip_unit, in_file_units, to_chips
from railbird.history.phh_actions import (
    BET,
    BOARD,
    COMMENT,
    HOLE,
    Step,
    action_fault,
    deal_streets,
    parse_steps,
    play_step,
)
from railbird.history.phh_details import read_details
from railbird.history.phh_tables import Fields, hand_tables, parse_fields
from railbird.history.replayed import Replayed
from railbird.history.results import (
    settle_to_stacks,
    settle_to_winnings,
    stacks_behind,
    what_is_due,
)

FORMAT_VERSION: Final = 1
"""Of the fields that Railbird adds to PHH, written as `_railbird`."""
HOUSE_SWITCHES: Final = (
    "full_straddle",
    "short_raises",
    "folds_out_of_turn",
    "bomb_pot",
    "double_board",
)
"""The `HouseRules` that `_house_rules` may name."""

_GAMES: Final = {variant.phh_code: variant for variant in VARIANTS.values()}
_OTHER_GAMES: Final = {
    "FT": "fixed-limit hold'em",
    "FO/8": "Omaha hi-lo",
    "F7S": "stud",
    "F7S/8": "stud hi-lo",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_UNTRIMMED: Final = HouseRules(trim_antes=False)
_OWN_AMOUNTS: Final = ("_rake", "_cap", "_dead_money", "_small_blind", "_unit")
_ROWS: Final = (
    "starting_stacks",
    "blinds_or_straddles",
    "antes",
    "min_bet or a _field",
    "actions",
    "_side_money",
)
_ALL_INTEGERS: Final = {int}


def read_phh(lines: Iterable[str], file: str) -> Iterator[Replayed]:
    """Replay each hand."""
    for name, table in hand_tables(lines):
        if name is None:
            yield _replay(table, table.lines, table.line, Replayed(file, 1, "1"))
        else:
            yield _replay(table, table.lines[1:], table.line + 1, Replayed(file, table.line, name))


def default_opener(blinds: Sequence[int]) -> int:
    """Who PHH has act first: the seat after the largest blind. A negative one is a mere post."""
    return (len(blinds) - blinds[::-1].index(max(blinds))) % len(blinds)


def _replay(block: Block, lines: list[str], first_line: int, replayed: Replayed) -> Replayed:
    try:
        if block.fault:
            raise block.fault
        fields = parse_fields(lines, first_line)
        read_details(fields, replayed)
        if (version := fields.get("_railbird", FORMAT_VERSION)) != FORMAT_VERSION:
            raise HistoryError(f"_railbird is {excerpt(version)}: a newer Railbird wrote this hand")
        replayed.hand = _play(fields, replayed)
    except RailbirdError as fault:
        replayed.refuse(fault)
    return replayed


def _play(fields: Fields, replayed: Replayed) -> Hand:
    variant = _variant(fields)
    actions = _list(fields, "actions")
    steps = parse_steps(actions)
    setup = _setup(fields, variant, steps, replayed)
    holes, index = _holes(setup, steps, actions)
    number = fields.get("hand")
    hand = Hand(setup, holes, number if type(number) is int else 0)
    unit = replayed.unit
    undealt: Cards = ()
    try:
        while index < len(steps):
            if steps[index][0] == BOARD:
                undealt = deal_streets(hand, undealt + steps[index][3])
            else:
                play_step(hand, steps[index], unit)
            index += 1
    except RailbirdError as error:
        raise action_fault(in_file_units(error, unit), actions, index) from None
    if "_reruns" in fields:
        for board in _list(fields, "_reruns"):
            hand.rerun(parse_cards(str(board)))
    _settle(hand, fields, replayed)
    return hand


def _variant(fields: Fields) -> Variant:
    code = str(_required(fields, "variant")).upper()
    if code not in _GAMES:
        raise NotPlayed(f"{_OTHER_GAMES.get(code, f'variant {excerpt(code)}')} is not played")
    if fields.get("_trips_beat_straight") is True:
        return replace(_GAMES[code], trips_beat_straight=True)
    return _GAMES[code]


def _setup(fields: Fields, variant: Variant, steps: list[Step], replayed: Replayed) -> Setup:
    listed = _list(fields, "starting_stacks")
    seats = len(listed)
    check_seats(seats)
    rows = [
        listed,
        _forced_bets(fields, "blinds_or_straddles", seats),
        _forced_bets(fields, "antes", seats),
        [_required(fields, "min_bet"), *[fields.get(key, 0) for key in _OWN_AMOUNTS]],
        [step[2] for step in steps if step[0] == BET],
        _list(fields, "_side_money", seats) if "_side_money" in fields else [],
    ]
    amounts = [amount for row in rows for amount in row]
    if set(map(type, amounts)) != _ALL_INTEGERS or max(amounts) >> 59 or min(amounts) < 0:
        rows = _in_chips(rows, replayed)
    stacks, blinds, antes, (min_bet, _, cap, dead_money, small_blind, _), _, side_money = rows
    replayed.side_money = tuple(side_money)
    replayed.small_blind = small_blind or None
    opener = fields.get("_opener")
    rules = _house_rules(fields, cap)
    if not any(blinds) and "_railbird" not in fields and _starts_on_the_flop(steps):
        rules = replace(rules, bomb_pot=True)
    return Setup(
        _names(fields, seats),
        tuple(stacks),
        tuple(map(abs, blinds)),
        tuple(antes),
        min_bet,
        opener - 1 if type(opener) is int else default_opener(blinds),
        variant,
        rules,
        dead_money,
        tuple(map(float, _amounts(fields, "_payouts"))) if "_payouts" in fields else (),
    )


def _starts_on_the_flop(steps: list[Step]) -> bool:
    return next((step[0] for step in steps if step[0] not in (HOLE, COMMENT)), None) == BOARD


def _in_chips(rows: list[list[Any]], replayed: Replayed) -> list[list[Any]]:
    """Stacks, blinds, antes, single amounts, bets and side money as chips, with the unit noted."""
    unknown = frozenset([seat for seat, stack in enumerate(rows[0]) if _is_unknown(stack)])
    rows[0] = [0 if seat in unknown else stack for seat, stack in enumerate(rows[0])]
    unit = chip_unit(
        [check_amount(amount, _ROWS[place]) for place, row in enumerate(rows) for amount in row]
    )
    chips = [[to_chips(amount, unit) for amount in row] for row in rows]
    if unknown:
        cover = max(*chips[0], sum([abs(amount) for row in chips[1:] for amount in row]) + 1)
        chips[0] = [cover if seat in unknown else stack for seat, stack in enumerate(chips[0])]
    replayed.unit, replayed.unknown_stacks = unit, unknown
    return chips


def _is_unknown(stack: object) -> bool:
    return isinstance(stack, Decimal) and stack.is_infinite() and stack > 0


def _forced_bets(fields: Fields, key: str, seats: int) -> list[Any]:
    """By seat. Heads-up, PHH lists the button's first."""
    amounts = _list(fields, key, seats)
    return amounts[::-1] if seats == 2 else amounts


def _names(fields: Fields, seats: int) -> tuple[str, ...]:
    names = _list(fields, "players", seats) if "players" in fields else [""] * seats
    return tuple([str(name) or f"p{seat}" for seat, name in enumerate(names, 1)])


def _house_rules(fields: Fields, cap: int) -> HouseRules:
    trim = fields.get("ante_trimming_status", False)
    if type(trim) is not bool:
        raise HistoryError(f"ante_trimming_status is {excerpt(trim)}: write true or false")
    if "_house_rules" not in fields and not cap:
        return STANDARD_RULES if trim else _UNTRIMMED
    named = _list(fields, "_house_rules") if "_house_rules" in fields else []
    switches: dict[str, Any] = {switch: switch in named for switch in HOUSE_SWITCHES}
    return HouseRules(trim_antes=trim, cap=cap or None, **switches)


def _holes(setup: Setup, steps: list[Step], actions: list[object]) -> tuple[list[Cards], int]:
    """Each seat's known cards, and how many steps dealt them."""
    holes: list[Cards] = [()] * len(setup.names)
    room: list[Amount] = [setup.variant.hole_cards] * len(holes)
    for index, (verb, seat, count, cards) in enumerate(steps):
        if verb == HOLE:
            if seat >= len(holes):
                raise action_fault(
                    HistoryError(f"there are only {len(holes)} players"), actions, index
                )
            holes[seat] += cards
            room[seat] -= count
            if room[seat] < 0:
                cause = f"{setup.variant.name} deals {setup.variant.hole_cards} cards"
                raise action_fault(HistoryError(cause), actions, index)
        elif verb != COMMENT:
            return holes, index
    return holes, len(steps)


def _settle(hand: Hand, fields: Fields, replayed: Replayed) -> None:
    unit, seats = replayed.unit, len(hand.players)
    stacks = None
    if "finishing_stacks" in fields and not replayed.unknown_stacks:
        stacks = _amounts(fields, "finishing_stacks", seats)
        # A record that stops before the pot is awarded may give the stacks at that moment.
        if hand.in_hand > 1 and [to_chips(stack, unit) for stack in stacks] == stacks_behind(hand):
            stacks = None
    if not hand.can_settle:
        if stacks is not None:
            due = what_is_due(hand)
            raise HistoryError(f"{due}, but finishing_stacks are not what the players have behind")
        return
    rake = to_chips(fields["_rake"], unit) if "_rake" in fields else None
    if stacks is not None:
        settle_to_stacks(hand, stacks, unit, rake)
    elif "winnings" in fields and any(winnings := _amounts(fields, "winnings", seats)):
        settle_to_winnings(hand, winnings, unit)
    else:
        hand.settle(rake=rake)


def _required(fields: Fields, key: str) -> Any:
    if key not in fields:
        raise HistoryError(f"{key} is missing")
    return fields[key]


def _list(fields: Fields, key: str, seats: int | None = None) -> list[Any]:
    values = _required(fields, key)
    if not isinstance(values, list):
        raise HistoryError(f"{key} is {excerpt(values)}, not a list")
    if seats is not None and len(values) != seats:
        raise HistoryError(f"{key} has {len(values)} entries for {seats} players")
    return values


def _amounts(fields: Fields, key: str, seats: int | None = None) -> list[Amount]:
    return [check_amount(amount, key) for amount in _list(fields, key, seats)]
