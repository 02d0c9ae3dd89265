"""Playing a room's transcript on the rules engine, and checking its printed result."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from typing import Final

from railbird.cards.card import Cards, format_cards
from railbird.cards.variant import OMAHA, SHORT_DECK
from railbird.errors import RailbirdError, RuleError
from railbird.game.action import RAISE, Action
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.history.faults import HistoryError, NotPlayed, excerpt
from railbird.history.money import CENT, chip_unit, format_amount, in_file_units, to_chips
from railbird.history.replayed import Replayed
from railbird.history.results import has_idle_option, out_of_turn, what_is_due
from railbird.history.sites.card_names import CardNames, find_language
from railbird.history.sites.outcome import settle_as_printed
from railbird.history.sites.rooms import name_site
from railbird.history.sites.seating import BETTING, Seating
from railbird.history.sites.transcript import MoveLine, Transcript, Verb

_TRIPS_OVER_STRAIGHTS: Final = replace(SHORT_DECK, trips_beat_straight=True)


def referee(transcript: Transcript, replayed: Replayed) -> None:
    """Fill in `replayed` with the hand as played, or raise its first fault."""
    if transcript.variant is None:
        raise HistoryError("the hand is cut short, or does not name its game")
    unit = replayed.unit = _unit(transcript)
    name_site(replayed, transcript.site)
    replayed.table, replayed.table_size = transcript.table, transcript.table_size
    replayed.tournament, replayed.event = transcript.tournament, transcript.event
    replayed.time, replayed.time_zone = transcript.time, transcript.time_zone
    replayed.currency = (
        "" if transcript.tournament or transcript.play_money else transcript.currency
    )
    if transcript.variant is OMAHA and any([m.name and len(m.cards) > 4 for m in transcript.moves]):
        raise NotPlayed("Omaha with more than four cards is not played")
    if transcript.unread_payment and not transcript.tournament:
        line, text = transcript.unread_payment
        raise HistoryError(f"a payment beside the pot is not understood: {excerpt(text)}", line)
    hand, seating, side_money = _first_that_plays(transcript, unit)
    names = hand.setup.names
    replayed.hand = hand
    replayed.unknown_stacks = frozenset([names.index(name) for name in seating.unknown])
    replayed.side_money = tuple(side_money) if any(side_money) else ()
    if transcript.anonymous:
        replayed.aliased = frozenset([seat for seat, name in enumerate(names) if name != "Hero"])
    replayed.small_blind = seating.small_blind()


def _unit(transcript: Transcript) -> Decimal:
    amounts = [move.amount for move in transcript.moves]
    amounts += [seat.stack for seat in transcript.seats.values()]
    amounts += transcript.cash_outs.values()
    amounts += [transcript.fees or 0, transcript.dead_money, CENT if transcript.in_cents else 0]
    if transcript.tournament:  # Converters write whole chips as 1500.00.
        amounts = [amount for amount in amounts if amount % 1]
    return chip_unit(amounts)


def _first_that_plays(transcript: Transcript, unit: Decimal) -> tuple[Hand, Seating, list[int]]:
    """The hand, its seating, and each seat's side money.

    Records misplace the button, and do not say which short-deck ranking the room uses.
    """
    assert transcript.variant is not None
    variants = [transcript.variant]
    if transcript.variant is SHORT_DECK:
        variants.append(_TRIPS_OVER_STRAIGHTS)
    faults: list[RailbirdError] = []
    for reading in _readings(transcript):
        seating = Seating(reading, unit)
        for setup in chain.from_iterable(map(seating.setups, variants)):
            try:
                hand, side_money = _Replay(reading, setup, unit).play()
                return hand, seating, side_money
            except RailbirdError as fault:
                faults.append(fault)
    raise faults[0]


def _readings(transcript: Transcript) -> Iterator[Transcript]:
    """What the moves may mean, likeliest first. The amounts that follow show which is right."""
    yield transcript
    moves = transcript.moves
    if transcript.ambiguous_raises:
        other = {Verb.ADD: Verb.RAISE_TO, Verb.RAISE_TO: Verb.ADD}
        yield replace(transcript, moves=[m._replace(verb=other.get(m.verb, m.verb)) for m in moves])
    # A returning player's small blind is dead in most rooms, and live in some.
    if late := [move for move in moves if move.verb is Verb.SMALL_BLIND][1:]:
        live = [move._replace(verb=Verb.LIVE_POST) if move in late else move for move in moves]
        yield replace(transcript, moves=live)


class _Replay:
    """One attempt to play the transcript from one setup."""

    def __init__(self, transcript: Transcript, setup: Setup, unit: Decimal) -> None:
        self._transcript = transcript
        self._unit = unit
        self._seats = {name: seat for seat, name in enumerate(setup.names)}
        printed = [move.cards for move in transcript.moves]
        printed += [*transcript.reruns.values(), transcript.final_board]
        self._language = find_language([name for names in printed for name in names])
        number = int(transcript.id) if transcript.id.isdecimal() and len(transcript.id) < 19 else 0
        self._hand = Hand(setup, self._holes(), number)
        self._excess = [0] * len(setup.names)  # Chips pushed in that nobody was left to call.
        self._rounding = to_chips(transcript.rounding, unit)
        self._shown: dict[int, Cards] = {}

    def play(self) -> tuple[Hand, list[int]]:
        hand, transcript = self._hand, self._transcript
        for move in transcript.moves:
            try:
                if transcript.unmarked_streets and move.verb in (*BETTING, Verb.SHOW):
                    self._deal_from_summary()
                if move.verb in BETTING:
                    self._bet(move, self._seats[move.name])
                elif move.verb is Verb.BOARD and hand.in_hand > 1:  # Else it is a rabbit hunt.
                    self._deal(self._cards(move.cards))
                elif move.verb is Verb.SHOW and hand.betting_over:
                    self._show(move)
            except (RuleError, HistoryError) as fault:
                raise HistoryError(str(in_file_units(fault, self._unit)), move.line) from None
        if not hand.can_settle:
            raise HistoryError(f"the hand is cut short: {what_is_due(hand)}", transcript.line)
        self._finish_board()
        self._show_down()
        return hand, settle_as_printed(hand, transcript, self._unit, self._excess)

    def _cards(self, names: CardNames) -> Cards:
        return tuple([self._language[name] for name in names])

    def _holes(self) -> list[Cards]:
        holes: list[Cards] = [()] * len(self._seats)
        for move in self._transcript.moves:
            if move.cards and move.name in self._seats:
                seat = self._seats[move.name]
                holes[seat] += tuple([c for c in self._cards(move.cards) if c not in holes[seat]])
        return holes

    def _bet(self, move: MoveLine, seat: int) -> None:
        hand, verb = self._hand, move.verb
        player = hand.players[seat]
        if verb is Verb.GIVE_UP and hand.betting_over:
            return
        if verb in (Verb.FOLD, Verb.GIVE_UP):
            if seat == hand.actor:
                hand.apply(Action.fold())
            elif not player.folded:
                hand.fold_out_of_turn(seat)
            return
        added = 0 if verb is Verb.CHECK else to_chips(move.amount, self._unit)
        if verb in (Verb.CALL_TO, Verb.RAISE_TO):
            added -= player.bet
        if seat != hand.actor:
            idle_check = verb is Verb.CHECK and hand.betting_over and not player.stack
            if not (has_idle_option(hand, seat) or idle_check):
                raise out_of_turn(hand, seat)
            self._excess[seat] += added
            return
        owed = hand.legal.to_call
        if move.all_in and abs(added - player.stack) <= self._rounding:
            added = player.stack
        if added == owed or (verb is Verb.CALL and abs(added - owed) <= self._rounding):
            hand.apply(Action.call())
        elif owed < added <= player.stack and self._is_alone(seat):
            self._excess[seat] += added - owed
            hand.apply(Action.call())
        elif added > owed and verb in (Verb.ADD, Verb.RAISE_TO):
            hand.apply(Action(RAISE, player.bet + added))
        else:
            did = f"puts in {format_amount(added, self._unit)}" if added else "checks"
            raise HistoryError(
                f"{player.name} {did}, but a call is {format_amount(owed, self._unit)}"
            )

    def _is_alone(self, seat: int) -> bool:
        """Against all-ins only, a room may take a full blind or a raise, and give the rest back."""
        players = self._hand.players
        return not any([p.stack and not p.folded for s, p in enumerate(players) if s != seat])

    def _deal(self, cards: Cards) -> None:
        hand = self._hand
        if len(cards) > 3:
            if set(cards[: len(hand.board)]) != set(hand.board):
                raise HistoryError(f"the board was {format_cards(hand.board) or 'empty'}")
            cards = cards[len(hand.board) :]
        hand.deal(cards)

    def _deal_from_summary(self) -> None:
        hand, final = self._hand, self._cards(self._transcript.final_board)
        while hand.cards_due and len(final) >= (end := len(hand.board) + hand.cards_due):
            hand.deal(final[len(hand.board) : end])

    def _finish_board(self) -> None:
        hand, final = self._hand, self._cards(self._transcript.final_board)
        if final and set(final[: len(hand.board)]) != set(hand.board):
            boards = f"{format_cards(final)}, but {format_cards(hand.board)} was dealt"
            raise HistoryError(f"the summary's board is {boards}")
        if hand.setup.rules.double_board and hand.in_hand == 1:
            return  # Nothing hangs on the second board, and it may be unfinished.
        for names in self._transcript.reruns.values():
            board = self._cards(names)
            # A room may print the cards that the runs share in another order.
            shared = tuple([card for card in hand.board if card in board])
            hand.rerun(shared + tuple([card for card in board if card not in shared]))

    def _show(self, move: MoveLine) -> None:
        seat = self._seats.get(move.name)
        if seat is None:
            raise HistoryError(f"{excerpt(move.name)} shows cards, but was not dealt in")
        shown = self._shown.get(seat, ())
        if fresh := tuple([card for card in self._cards(move.cards) if card not in shown]):
            self._shown[seat] = shown + fresh
            self._hand.show(seat, shown + fresh)

    def _show_down(self) -> None:
        """Cards shown early, then mucks. A winner who is said to muck loses nothing by it."""
        moves = [move for move in self._transcript.moves if move.name in self._seats]
        winners = {move.name for move in moves if move.verb in (Verb.COLLECT, Verb.WON)}
        for move in moves:
            if move.verb is Verb.SHOW:
                self._show(move)
        for move in moves:
            mucks = move.verb in (Verb.MUCK, Verb.GIVE_UP)
            if mucks and move.name not in winners and self._hand.in_hand > 1:
                self._hand.muck(self._seats[move.name])
