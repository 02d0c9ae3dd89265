"""What a card room's record says about one hand, in terms that all rooms share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, auto
from typing import Final, NamedTuple

from railbird.cards.variant import Variant
from railbird.game.rules import HouseRules
from railbird.history.faults import HistoryError, NotPlayed, excerpt
from railbird.history.limits import MAX_LISTED_SEATS
from railbird.history.money import Amount
from railbird.history.sites.amounts import find_currency, parse_money
from railbird.history.sites.card_names import CardNames
from railbird.history.sites.dates import find_time
from railbird.history.sites.games import find_game

ROOM_RULES: Final = HouseRules(folds_out_of_turn=True)
"""Every room folds a player who leaves the table, whoever is to act."""
LENIENT_RULES: Final = replace(ROOM_RULES, short_raises=True)


class Verb(Enum):
    """What a line says that a player, or the dealer, did."""

    ANTE = auto()
    SMALL_BLIND = auto()
    NO_SMALL_BLIND = auto()
    BIG_BLIND = auto()
    """The first is the big blind; any other is a newcomer's post, or if larger a straddle."""
    STRADDLE = auto()
    DEAD_BLIND = auto()
    LIVE_POST = auto()
    BOTH_BLINDS = auto()
    """One big blind of the amount is live, and the rest dead."""
    DEALT = auto()
    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    """The amount is what the call added."""
    CALL_TO = auto()
    ADD = auto()
    """A bet, raise or all-in, whose amount is what it added."""
    RAISE_TO = auto()
    GIVE_UP = auto()
    """A fold if the betting goes on, else a muck."""
    SHOW = auto()
    MUCK = auto()
    BOARD = auto()
    """The cards are the next one, or the whole board so far."""
    RETURNED = auto()
    COLLECT = auto()
    WON = auto()
    """A summary's winnings, which count only where nobody is said to collect."""
    SPENT = auto()
    """A summary's total of a player's bets."""
    SIDE_MONEY = auto()
    """A gain that is no part of the pot, such as a bounty; negative for who pays it."""


_WAGERS: Final = (
    Verb.SMALL_BLIND,
    Verb.BIG_BLIND,
    Verb.STRADDLE,
    Verb.LIVE_POST,
    Verb.BOTH_BLINDS,
    Verb.CALL,
    Verb.ADD,
)


class MoveLine(NamedTuple):
    line: int
    verb: Verb
    name: str
    amount: Amount
    cards: CardNames
    all_in: bool = False


class SeatLine(NamedTuple):
    number: int
    stack: Amount


@dataclass(slots=True)
class Transcript:
    """A reader fills this in, and the referee plays it. Amounts are in the file's units."""

    site: str
    """As the record names it."""
    id: str = ""
    file: str = ""
    """Some rooms give a tournament's number only in the file's name."""
    line: int = 0
    """The line being read."""
    title: str = ""
    """The part of the header that names the game, if it does."""
    variant: Variant | None = None
    rules: HouseRules = ROOM_RULES
    table: str = ""
    table_size: int | None = None
    tournament: bool = False
    event: str = ""
    time: datetime | None = None
    time_zone: str = ""
    currency: str = ""
    play_money: bool = False
    """Some rooms print a dollar sign on it all the same."""
    in_cents: bool = False
    anonymous: bool = False
    small_blind: Amount = 0
    big_blind: Amount = 0
    cap: Amount = 0
    dead_money: Amount = 0
    button: int | None = None
    seats: dict[str, SeatLine] = field(default_factory=dict)
    away: set[str] = field(default_factory=set)
    """Those who sit out, though a summary may say that they folded."""
    moves: list[MoveLine] = field(default_factory=list)
    reruns: dict[str, CardNames] = field(default_factory=dict)
    """Each further board, under the room's word for its run."""
    in_summary: bool = False
    final_board: CardNames = ()
    pot: Amount | None = None
    fees: Amount | None = None
    """Rake, jackpot and whatever else left the pot; None where the room does not say."""
    tax: Amount = 0
    """A part of the fees that is not always taken from the pot."""
    wins_include_uncalled: bool = False
    wins_omit_drop: bool = False
    """The dead money goes to the main pot's winners, beyond what they are said to collect."""
    unmarked_streets: bool = False
    """The board is only in the summary."""
    ambiguous_raises: bool = False
    """Some programs that write this format confuse a raise's total with what it added."""
    rounding: Amount = 0
    """How far the room's printed amounts may be from the true ones."""
    cashed_out: bool = False
    """A player sold their share, so the room kept what they would have won."""
    unmarked_cash_outs: bool = False
    """What an all-in player is said to collect may be the price of their share."""
    cash_outs: dict[str, Amount] = field(default_factory=dict)
    """What each such player got for it, after any fee."""
    nets: dict[str, Amount] = field(default_factory=dict)
    """Such a player's result on the whole hand, where the room states it."""
    unread_payment: tuple[int, str] | None = None
    """The number and text of a line that seems to move money beside the pot, and was not read."""

    def add(self, verb: Verb, name: str = "", amount: Amount = 0, cards: CardNames = ()) -> None:
        self.moves.append(MoveLine(self.line, verb, name, amount, cards))

    def seat(self, number: int, name: str, amount: Amount) -> None:
        if not name:
            raise HistoryError(f"seat {number} has no name, so its actions cannot be told apart")
        if len(self.seats) == MAX_LISTED_SEATS:
            raise HistoryError(f"more than {MAX_LISTED_SEATS} seats are listed")
        if name in self.seats:
            raise HistoryError(f"two seats have the name {excerpt(name)}")
        if any([seat.number == number for seat in self.seats.values()]):
            raise HistoryError(f"seat {number} is listed twice")
        self.seats[name] = SeatLine(number, amount)

    def post_missed(self, name: str, amount: Amount) -> None:
        """A returning player's post: a dead small blind, with or without a live big one."""
        bigs = [move.amount for move in self.moves if move.verb is Verb.BIG_BLIND]
        both = amount >= (self.big_blind or max(bigs, default=0))
        self.add(Verb.BOTH_BLINDS if both else Verb.DEAD_BLIND, name, amount)

    def put_in(self, name: str) -> Amount:
        """What a player has posted and bet so far."""
        total: Amount = 0
        street: Amount = 0
        for move in self.moves:
            if move.verb is Verb.BOARD:
                total, street = total + street, 0
            elif move.name == name and move.verb in (Verb.ANTE, Verb.DEAD_BLIND):
                total += move.amount
            elif move.name == name and move.verb in (Verb.CALL_TO, Verb.RAISE_TO):
                street = move.amount
            elif move.name == name and move.verb in _WAGERS:
                street += move.amount
        return total + street

    def match_unlisted(self, stem: Callable[[str], str]) -> None:
        """Give the moves of a name that has no seat to the one seat whose name has its stem."""
        for place, move in enumerate(self.moves):
            if move.name and move.name not in self.seats:
                alike = [name for name in self.seats if stem(name) == stem(move.name)]
                if len(alike) == 1:
                    self.moves[place] = move._replace(name=alike[0])

    def set_table(
        self, table: str = "", size: int | None = None, number: int | None = None, money: str = ""
    ) -> None:
        """Note whichever of the table's name, size, button and kind of money a line gives."""
        self.play_money = self.play_money or "play" in money.lower()
        self.table = table.strip() or self.table
        self.table_size = size or self.table_size
        self.button = self.button if number is None else number

    def set_game(self, title: str) -> None:
        self.variant = find_game(title)

    def set_time(self, text: str) -> None:
        self.time, self.time_zone = find_time(text)

    def set_currency(self, text: str) -> None:
        self.currency = self.currency or find_currency(text)

    def set_tournament(self, event: str) -> None:
        self.tournament, self.event, self.in_cents = True, event, False

    def set_blinds(self, small: Amount = 0, big: Amount = 0) -> None:
        self.small_blind, self.big_blind = small, big

    def find_blinds(self, stakes: re.Pattern[str]) -> None:
        """The last that the title gives, by a pattern around `BLINDS`."""
        for found in stakes.finditer(self.title):
            self.set_blinds(parse_money(found["small"]), parse_money(found["big"]))

    def drop_cash(self, amount: Amount) -> None:
        self.dead_money += amount

    def rerun(self, run: str, cards: CardNames) -> None:
        self.reruns[run.lower()] = cards

    def start_summary(self) -> None:
        self.in_summary = True

    def set_final_board(self, cards: CardNames) -> None:
        self.final_board = self.final_board or cards  # Any further one is a rerun's.

    def cash_out(self, name: str, amount: Amount) -> None:
        """Each pot that a player sells may have a line of its own."""
        self.cashed_out = True
        self.cash_outs[name] = self.cash_outs.get(name, 0) + amount

    def pass_over(self, name: str) -> None:
        """For a line that speaks of money, and moves none that other lines do not."""

    def in_file_name(self, pattern: str) -> str:
        """What the pattern's group finds in the file's own name, without its folders."""
        found = re.search(pattern, re.split(r"[/\\]", self.file)[-1])
        return found[1] if found else ""

    def cancel(self) -> None:
        raise NotPlayed("the hand was cancelled")

    def require_deal(self) -> None:
        """At the summary. Where nobody takes the big blind, the small one only goes back."""
        undealt = (Verb.SMALL_BLIND, Verb.DEAD_BLIND, Verb.FOLD, Verb.RETURNED)
        if self.seats and all([move.verb in undealt for move in self.moves]):
            raise NotPlayed("the hand was cancelled: no cards were dealt")

    def require_summary(self) -> None:
        """For rooms whose every hand ends with its pot and rake."""
        if self.fees is None and self.pot is None:
            raise HistoryError("the hand is cut short: its summary is missing", self.line)

    def make_bomb_pot(self) -> None:
        """Each player's stake is an `ANTE`."""
        self.rules = replace(self.rules, bomb_pot=True)

    def second_board(self, cards: CardNames) -> None:
        """Give the whole of it so far."""
        self.rules = replace(self.rules, double_board=True)
        self.rerun("second", cards)
