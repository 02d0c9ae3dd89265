"""A game's account of a hand, replayed through the rules.

A game lists its players from any seat; a `Setup` lists them from the left of the button.
"""

from functools import lru_cache
from operator import attrgetter
from typing import Final, NamedTuple

from railbird.cards.card import Cards, parse_cards
from railbird.cards.variant import BOARD_SIZES, VARIANTS
from railbird.embed.messages import FinishedHand, HandSoFar, Move, Question, RequestError, Seated
from railbird.errors import CardError, RuleError
from railbird.game.action import Action, Street
from railbird.game.dealer import deal_street
from railbird.game.event import HandEnded
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import HouseRules, Setup
from railbird.game.view import View

_STREET_NAMES: Final = [street.label for street in Street]
_PLAIN_ACTIONS: Final = {"fold": Action.fold(), "check": Action.check(), "call": Action.call()}


class _Terms(NamedTuple):
    game: str
    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int
    straddle: int
    button_blind: bool
    dead_small_blind: bool
    prizes: tuple[int, ...]
    full_straddle: bool
    short_raises: bool


_read_terms: Final = attrgetter(*_Terms._fields)


def _terms_of(told: HandSoFar) -> _Terms:
    return _Terms(*_read_terms(told))


class SeatNumbers:
    """Translates between the game's seat numbers and ours."""

    def __init__(self, told: HandSoFar) -> None:
        self.told: Final = told
        self.seats: Final[int] = len(told.players)
        self._first: Final[int] = self._checked(told.button, "button") + 1
        self.order: Final[list[int]] = [
            (self._first + seat) % self.seats for seat in range(self.seats)
        ]
        """The game's number for each of our seats."""
        self.players: Final[list[Seated]] = [told.players[theirs] for theirs in self.order]
        names = [told.players[at].name or f"Seat {at}" for at in self.order]
        self.names: Final[tuple[str, ...]] = tuple(names)
        if len(set(self.names)) < self.seats:
            twice = next(name for name in self.names if self.names.count(name) > 1)
            last = max(at for at, name in zip(self.order, self.names, strict=True) if name == twice)
            raise RequestError(f"players[{last}].name", f"two players are called {twice!r}")

    def ours(self, seat: int, field: str) -> int:
        return (self._checked(seat, field) - self._first) % self.seats

    def field(self, seat: int, name: str) -> str:
        return f"players[{self.order[seat]}].{name}"

    def describe(self, seat: int) -> str:
        return f"seat {self.order[seat]} ({self.names[seat]})"

    def setup(self, stacks: list[int]) -> Setup:
        if 0 in stacks:
            field = self.field(stacks.index(0), "stack")
            raise RequestError(field, "it is 0; list only the players who were dealt in")
        return _setup(self.names, tuple(stacks), _terms_of(self.told))

    def _checked(self, seat: int, field: str) -> int:
        if seat >= self.seats:
            raise RequestError(field, f"there is no seat {seat}: they are 0 to {self.seats - 1}")
        return seat


@lru_cache(1024)
def _setup(names: tuple[str, ...], stacks: tuple[int, ...], told: _Terms) -> Setup:
    """A hand's requests share one `Setup`, so that range reading goes on where it left off."""
    seats = len(names)
    if told.small_blind > told.big_blind:
        raise RequestError("small_blind", f"it is above the big blind, {told.big_blind:,}")
    if told.straddle and (seats == 2 or told.button_blind or told.straddle <= told.big_blind):
        raise RequestError("straddle", "it needs two blinds, a third player and a larger size")
    if told.dead_small_blind and (seats == 2 or told.button_blind or told.straddle):
        cause = "it needs a third player, and goes with no straddle or button blind"
        raise RequestError("dead_small_blind", cause)
    if told.button_blind:
        if told.small_blind:
            raise RequestError("small_blind", "there is none beside a button blind")
        blinds, opener, big = (0,) * (seats - 1) + (told.big_blind,), 0, seats - 1
    elif told.dead_small_blind:
        blinds, opener, big = (told.big_blind,) + (0,) * (seats - 1), 1, 0
    else:
        usual = Setup.standard(
            names, stacks, told.small_blind, told.big_blind, straddle=told.straddle
        )
        blinds, opener, big = usual.blinds, usual.opener, int(seats > 2)
    antes = [told.ante] * seats
    antes[big] += told.big_blind_ante
    rules = HouseRules(
        trim_antes=not told.big_blind_ante,
        full_straddle=told.full_straddle,
        short_raises=told.short_raises,
    )
    game, dead = VARIANTS[told.game], tuple(antes)
    try:
        return Setup(
            names, stacks, blinds, dead, told.big_blind, opener, game, rules, 0, told.prizes
        )
    except RuleError as error:  # All else has been checked.
        raise RequestError("prizes", error) from None


@lru_cache(4096)
def read_cards(text: str, field: str, game: str, sizes: tuple[int, ...], dealt: Cards) -> Cards:
    try:
        cards = parse_cards(text) if text else ()
    except CardError as error:
        raise RequestError(field, error) from None
    if len(cards) not in sizes:
        allowed = " or ".join(map(str, sizes))
        raise RequestError(field, f"{game} takes {allowed} cards here, not {len(cards)}")
    for card in cards:
        if card.rank < VARIANTS[game].lowest_rank:
            raise RequestError(field, f"{card} is not in the {game} deck")
        if card in dealt:
            raise RequestError(field, f"{card} is dealt twice")
    return cards


def hole_and_board(question: Question) -> tuple[Cards, Cards]:
    game = question.game
    hole = read_cards(question.hole, "hole", game, (VARIANTS[game].hole_cards,), ())
    return hole, read_cards(question.board, "board", game, BOARD_SIZES, hole)


def view_from_actions(question: Question, number: int) -> View:
    """The view of the seat that the actions leave to act."""
    numbers = SeatNumbers(question)
    seat = numbers.ours(question.seat, "seat")
    hole, board = hole_and_board(question)
    if question.aggressor is not None:
        raise RequestError("aggressor", "it belongs to a snapshot, which also has a pot")
    holes = [hole if other == seat else () for other in range(numbers.seats)]
    hand = _replay(numbers, holes, board, number)
    if hand.actor == NOBODY:
        raise RequestError("actions", "the betting is over, and nobody is left to act")
    if hand.actor != seat:
        raise RequestError("seat", f"after these actions {numbers.describe(hand.actor)} is to act")
    if len(hand.board) < len(board):
        cause = f"the {_STREET_NAMES[hand.street]} betting is not over"
        raise RequestError("board", f"it has {len(board)} cards, but {cause}")
    return hand.view()


def finished(told: FinishedHand, number: int) -> HandEnded:
    """The public record of a hand that was played to its end."""
    numbers = SeatNumbers(told)
    board = dealt = read_cards(told.board, "board", told.game, BOARD_SIZES, ())
    hand = _replay(numbers, [()] * numbers.seats, board, number)
    if hand.actor != NOBODY:
        cause = f"the hand is not finished: {numbers.describe(hand.actor)} is to act"
        raise RequestError("actions", cause)
    while hand.cards_due:
        _deal_told_street(hand, board)
    sizes = tuple(range(hand.setup.variant.hole_cards + 1))
    for seat, player in enumerate(numbers.players):
        shown = read_cards(player.shown, numbers.field(seat, "shown"), told.game, sizes, dealt)
        if shown:
            dealt += shown
            hand.show(seat, shown)
    if told.payouts is None:
        # Where some turn their cards up, the others have conceded.
        unshown = [seat for seat in hand.live if not hand.holes[seat]]
        for seat in unshown if len(unshown) < hand.in_hand else ():
            hand.muck(seat)
        return hand.settle()
    if len(told.payouts) != numbers.seats:
        raise RequestError("payouts", f"there are {len(told.payouts)} for {numbers.seats} players")
    try:
        return hand.settle([told.payouts[theirs] for theirs in numbers.order])
    except RuleError as error:
        raise RequestError("payouts", f"{error} (an uncalled bet is no payout)") from None


def _replay(numbers: SeatNumbers, holes: list[Cards], board: Cards, number: int) -> Hand:
    for seat, player in enumerate(numbers.players):
        if player.bet or player.folded:
            field = numbers.field(seat, "bet" if player.bet else "folded")
            raise RequestError(field, "it belongs to a snapshot, which has a pot and no actions")
    hand = Hand(numbers.setup([player.stack for player in numbers.players]), holes, number)
    for index, move in enumerate(numbers.told.actions):
        field = f"actions[{index}]"
        if hand.actor == NOBODY:
            raise RequestError(field, "the betting is already over")
        if move.seat != numbers.order[hand.actor]:
            cause = f"{numbers.describe(hand.actor)} is to act, not seat {move.seat}"
            raise RequestError(f"{field}.seat", cause)
        try:
            hand.apply(_action(move, hand, field))
        except RuleError as error:
            is_size = move.action in ("bet", "raise") and hand.legal.can_raise
            raise RequestError(f"{field}.{'to' if is_size else 'action'}", error) from None
        if hand.actor == NOBODY and not hand.betting_over:
            _deal_told_street(hand, board)
    return hand


def _action(move: Move, hand: Hand, field: str) -> Action:
    if move.action in _PLAIN_ACTIONS:
        return _PLAIN_ACTIONS[move.action]
    if move.action == "all_in":
        player = hand.players[hand.actor]
        if hand.legal.can_raise:
            return Action.raise_to(player.bet + player.stack)
        return hand.legal.check_or_call()
    if move.to is None:
        raise RequestError(f"{field}.to", f"a {move.action} needs its total for the street")
    return Action.raise_to(move.to)


def _deal_told_street(hand: Hand, board: Cards) -> None:
    size = len(hand.board) + hand.cards_due
    if len(board) < size:
        cause = f"the {_STREET_NAMES[hand.street]} betting is over, so it needs {size} cards"
        raise RequestError("board", f"{cause}, not {len(board)}")
    deal_street(hand, board)
