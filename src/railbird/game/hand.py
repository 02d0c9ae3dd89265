"""One hand of poker. It has no I/O, clock or randomness: its caller supplies every card."""

from collections.abc import Sequence
from copy import copy
from typing import Final

from mypy_extensions import mypyc_attr

from railbird.cards.card import Card, Cards, format_cards
from railbird.cards.variant import BOARD_SIZES
from railbird.equity.evaluate import rank_hand
from railbird.errors import RuleError
from railbird.game.action import (
    CALL,
    CHECK,
    FOLD,
    PREFLOP,
    RAISE,
    RIVER,
    STREETS,
    Action,
    Kind,
    Legal,
    Street,
)
from railbird.game.event import Acted, BoardDealt, Event, HandEnded, HandStarted, Mucked, Shown
from railbird.game.pots import Pot, after_rake, build_pots, split
from railbird.game.rules import Setup
from railbird.game.view import Player, View

NOBODY: Final = -1
_NOT_YET: Final = -1
_NO_TURN: Final = Legal(0, False, 0, 0)


@mypyc_attr(serializable=True)
class Hand:
    """The state of a hand, and the only place where its rules are written.

    While `actor` is a seat, `apply` that seat's action. Otherwise `deal` the `cards_due`, let
    players `show` or `muck`, and `settle`. A step that is illegal raises `RuleError` and changes
    nothing.
    """

    def __init__(self, setup: Setup, holes: Sequence[Sequence[Card]], number: int = 0) -> None:
        """Post the antes and blinds. A seat's hole cards are empty or partial when unknown."""
        seats = len(setup.names)
        if len(holes) != seats:
            raise RuleError(f"there are {len(holes)} hands for {seats} players")
        self.setup = setup
        self.number = number
        self.holes: list[Cards] = [tuple(hole) for hole in holes]
        self.board: Cards = ()
        self.reruns: tuple[Cards, ...] = ()  # Further whole boards, when it is run twice or more.
        self.street: Street = PREFLOP
        self.actions: tuple[Acted, ...] = ()
        self.events: list[Event] = [HandStarted(number, setup)]
        self.result: HandEnded | None = None
        self.actor = NOBODY
        self.legal = _NO_TURN
        self.in_hand: int = seats
        self.pot: int = setup.dead_money
        self.players: list[Player] = []
        self._antes: list[int] = []
        self._wagers: list[int] = []
        self._shown: list[Cards] = [()] * seats
        self._mucked: list[int] = []
        self._dealt = 0  # A bit for each known card.
        self._hole_cards: int = setup.variant.hole_cards
        self._lowest_card: int = 4 * setup.variant.lowest_rank
        self._pot_limit: bool = setup.variant.pot_limit
        self._with_chips = 0  # Players in the hand who are not all-in.
        for seat in range(seats):
            self._check_hole(seat, self.holes[seat])
            self._dealt = self._with_cards(self.holes[seat])
            self._post(seat)

        self._bet: int = max(setup.blinds)  # Owed in full, even over a short big blind.
        self._full_raise: int = setup.big_blind
        if setup.rules.full_straddle:
            self._full_raise = max(self._full_raise, self._bet)
        self._raises = 0
        self._acted_at: list[int] = [_NOT_YET] * seats  # The bet that each seat last answered.
        if setup.rules.bomb_pot:
            self._collect_bets()
        else:
            self._pass_turn(setup.opener)

    @property
    def live(self) -> list[int]:
        """The seats that have not folded."""
        return [seat for seat, player in enumerate(self.players) if not player.folded]

    @property
    def betting_over(self) -> bool:
        """Nobody will act again, though cards may still be due."""
        return self.actor == NOBODY and (self.street is RIVER or self._with_chips < 2)

    @property
    def cards_due(self) -> int:
        """How many board cards the hand is waiting for."""
        if self.actor != NOBODY or self.in_hand < 2 or self.street is RIVER:
            return 0
        return 3 if self.street is PREFLOP else 1

    @property
    def can_settle(self) -> bool:
        """The betting is over, and the board is out or no longer matters."""
        return self.actor == NOBODY and (not self.cards_due or self.in_hand - len(self._mucked) < 2)

    def view(self, seat: int = NOBODY) -> View:
        """What a seat may know; by default the seat that is to act."""
        if seat == NOBODY:
            seat = self._require_actor()
        return View(
            seat,
            self.holes[seat],
            self.board,
            self.street,
            self.pot,
            self.legal if seat == self.actor else _NO_TURN,
            tuple(self.players),
            self.actions,
            self.setup,
            self.number,
        )

    def fork(self) -> "Hand":
        """A hand that stands where this one does, and goes on without it."""
        other = copy(self)
        other.holes, other.events = self.holes.copy(), self.events.copy()
        other.players, other._wagers = self.players.copy(), self._wagers.copy()
        other._shown, other._mucked = self._shown.copy(), self._mucked.copy()
        other._acted_at = self._acted_at.copy()
        return other

    def apply(self, action: Action) -> Acted:
        """Take the actor's action, and pass the turn."""
        seat = self._require_actor()
        player, legal, kind = self.players[seat], self.legal, action.kind
        if kind is RAISE:
            self._check_raise(action)
            paid = action.to - player.bet
        elif kind is FOLD:
            paid = 0
        elif kind is CALL or (kind is CHECK and not legal.to_call):
            paid = legal.to_call
            kind = CALL if paid else CHECK
        else:
            raise RuleError(f"{action} is illegal: there is {legal.to_call:,} to call")

        to = player.bet + paid
        acted = self._record(seat, kind, paid, legal.to_call, legal.can_raise)
        if kind is FOLD:
            self.players[seat] = Player(player.name, player.stack, to, True)
            self.in_hand -= 1
            self._with_chips -= 1
        elif paid:
            self.players[seat] = Player(player.name, player.stack - paid, to, False)
            self._wagers[seat] += paid
            self.pot += paid
            if paid == player.stack:
                self._with_chips -= 1
        if kind is RAISE:
            self._full_raise = max(self._full_raise, to - self._bet)
            self._bet = to
            self._raises += 1
        self._acted_at[seat] = self._bet
        self._pass_turn(seat + 1)
        return acted

    def fold_out_of_turn(self, seat: int) -> Acted:
        """Fold a seat that is not to act, even one that is all-in, where the house allows it."""
        player = self.players[seat]
        if not self.setup.rules.folds_out_of_turn:
            raise RuleError(f"{player.name} cannot fold out of turn")
        if player.folded or self.in_hand < 2 or self._mucked or self.result is not None:
            raise RuleError(f"{player.name} cannot fold: the hand is over for them")
        owed = 0 if self.actor == NOBODY else min(self._bet - player.bet, player.stack)
        acted = self._record(seat, FOLD, 0, owed, False)
        self.players[seat] = Player(player.name, player.stack, player.bet, True)
        self.in_hand -= 1
        if player.stack:
            self._with_chips -= 1
        if self.actor != NOBODY:
            self._pass_turn(self.actor)
        return acted

    def deal(self, cards: Cards) -> None:
        """Deal the flop, turn or river."""
        self._require_no_actor("the board cannot be dealt")
        if len(cards) != self.cards_due or not cards:
            due = f"{self.cards_due} are due" if self.cards_due else "no cards are due"
            raise RuleError(f"{format_cards(cards) or 'nothing'} cannot be dealt: {due}")
        self._dealt = self._with_cards(cards)
        self.board += cards
        self.street = STREETS[len(self.board) - 2]
        self.events.append(BoardDealt(self.street, cards))
        self._bet = self._raises = 0
        self._full_raise = self.setup.big_blind
        self._acted_at = [_NOT_YET] * len(self.players)
        self._pass_turn(0)

    def rerun(self, board: Cards) -> None:
        """Run the board again, for an equal share of each pot. Give all five cards."""
        if not self.betting_over or self.street is not RIVER or self.result is not None:
            raise RuleError("a board is run again after the first, and before the hand ends")
        shared = len(self.board)
        while board[:shared] != self.board[:shared]:
            shared -= 1
        bet_on = BOARD_SIZES[self.actions[-1].street] if self.actions else 0
        if self.setup.rules.double_board:
            bet_on = 0
        if len(board) != len(self.board) or not bet_on <= shared < len(board):
            raise RuleError(
                f"{format_cards(board)} is not another runout of {format_cards(self.board)}"
            )
        self._dealt = self._with_cards(board[shared:])
        self.reruns += (board,)

    def show(self, seat: int, cards: Cards) -> None:
        """Turn a seat's cards face up, all or some, once the betting is over."""
        self._require_betting_over(seat, "show")
        known = self.holes[seat]
        fresh = tuple([card for card in cards if card not in known])
        if len(known) + len(fresh) > self._hole_cards:
            raise RuleError(
                f"{self.setup.names[seat]} cannot show {format_cards(cards)}: "
                f"the hand dealt was {format_cards(known) or f'{self._hole_cards} cards'}"
            )
        self._dealt = self._with_cards(fresh)
        self.holes[seat] = known + fresh
        self._shown[seat] = cards
        self.events.append(Shown(seat, cards))

    def muck(self, seat: int) -> None:
        """Give up a seat's claim to every pot that somebody else still contests."""
        self._require_betting_over(seat, "muck")
        if seat not in self._mucked and not self.players[seat].folded:
            self._mucked.append(seat)
            self.events.append(Mucked(seat))

    def paid(self, seat: int) -> int:
        """What a seat has put into the pot, less any uncalled bet that went back."""
        return self._antes[seat] + self._wagers[seat]

    def pots(self) -> list[Pot]:
        """The main pot and side pots, without the bets of a street that is still open."""
        wagers = [paid - self.players[seat].bet for seat, paid in enumerate(self._wagers)]
        return build_pots(self.setup, self._antes, wagers, self.live)

    def settle(self, payouts: Sequence[int] | None = None, rake: int | None = None) -> HandEnded:
        """Award the pots and end the hand.

        A record may give the `rake`, fees included, or each seat's `payouts`, whose shortfall is
        the rake. Payouts decide what unknown cards leave open, and may not go against known ones.
        """
        if self.result is not None:
            return self.result
        self._require_no_actor("the hand cannot end")
        if not self.can_settle:
            raise RuleError("the hand cannot end: the board is not complete")
        if payouts is not None:
            self._check_payouts(payouts)
            rake = self.pot - sum(payouts)
        elif rake is None:
            rake = self.setup.rules.rake.taken_from(self.pot, bool(self.board))
        if not 0 <= rake <= self.pot:
            raise RuleError(f"{self.pot - rake:,} cannot be paid from a pot of {self.pot:,}")
        if payouts is None:
            payouts = self.payouts(rake)
        result = HandEnded(
            self.number,
            self.setup,
            self.actions,
            self.board,
            tuple(self._shown),
            tuple([player.folded for player in self.players]),
            self.pot,
            rake,
            None if payouts is None else self._finishing_stacks(payouts),
        )
        self.result = result
        self.events.append(result)
        return result

    def winners(self, pot: Pot) -> list[int]:
        """Who wins a pot on the first board; nobody, when that depends on unknown cards."""
        best, unknown = self._contenders(pot, self.board)
        return [] if unknown else best

    def payouts(self, rake: int) -> list[int] | None:
        """What the cards award each seat after this rake; None when unknown cards leave it open."""
        payouts = [0] * len(self.players)
        if self.in_hand == 1:
            payouts[self.live[0]] = self.pot - rake
            return payouts
        boards = (self.board, *self.reruns)
        for pot in after_rake(self.pots(), rake):
            for run, amount in enumerate(split(pot.amount, len(boards))):
                winners, unknown = self._contenders(pot, boards[run])
                if unknown:
                    return None
                for place, share in enumerate(split(amount, len(winners))):
                    payouts[winners[place]] += share
        return payouts

    def _record(self, seat: int, kind: Kind, paid: int, to_call: int, could_raise: bool) -> Acted:
        player = self.players[seat]
        acted = Acted(
            seat,
            self.street,
            kind,
            to=player.bet + paid,
            paid=paid,
            to_call=to_call,
            pot=self.pot,
            stack=player.stack,
            raises=self._raises,
            in_hand=self.in_hand,
            could_raise=could_raise,
        )
        self.actions += (acted,)
        self.events.append(acted)
        return acted

    def _contenders(self, pot: Pot, board: Cards) -> tuple[list[int], list[int]]:
        """The seats with the best known hand for a pot, and those whose unknown hand may win."""
        seats = [seat for seat in pot.seats if seat not in self._mucked]
        if not seats:  # The last to muck had already won it unopposed.
            return [[seat for seat in self._mucked if seat in pot.seats][-1]], []
        if len(seats) == 1:
            return seats, []
        known = [seat for seat in seats if len(self.holes[seat]) == self._hole_cards]
        ranks = [rank_hand(self.holes[seat], board, self.setup.variant) for seat in known]
        best = max(ranks) if ranks else 0
        return (
            [seat for place, seat in enumerate(known) if ranks[place] == best],
            [seat for seat in seats if seat not in known],
        )

    def _check_payouts(self, payouts: Sequence[int]) -> None:
        """Rooms place odd chips and rake as they like, but pay nobody more than the cards allow."""
        if len(payouts) != len(self.players) or min(payouts) < 0:
            raise RuleError(f"{list(payouts)} are not payouts for {len(self.players)} players")
        most = [0] * len(self.players)
        boards = (self.board, *self.reruns)
        for pot in self.pots():
            for board in boards:
                best, unknown = self._contenders(pot, board)
                ways = len(boards) * max(1, len(best))
                for seat in best:
                    most[seat] += pot.amount // ways + ways - 1
                for seat in unknown:
                    most[seat] += pot.amount // len(boards) + len(boards) - 1
        for seat, payout in enumerate(payouts):
            if payout > most[seat]:
                due = "less" if most[seat] else "nothing"
                raise RuleError(f"{self.setup.names[seat]} is paid, but the cards award them {due}")

    def _finishing_stacks(self, payouts: Sequence[int]) -> tuple[int, ...]:
        stacks = self.setup.stacks
        return tuple([stacks[seat] - self.paid(seat) + won for seat, won in enumerate(payouts)])

    def _post(self, seat: int) -> None:
        setup = self.setup
        stack, cap = setup.stacks[seat], setup.rules.cap
        if cap is not None:
            stack = min(stack, cap)
        ante = min(setup.antes[seat], stack)
        blind = min(setup.blinds[seat], stack - ante)
        self._antes.append(ante)
        self._wagers.append(blind)
        self.players.append(Player(setup.names[seat], stack - ante - blind, blind, False))
        self.pot += ante + blind
        if stack > ante + blind:
            self._with_chips += 1

    def _pass_turn(self, first: int) -> None:
        """Give the turn to the next seat from `first` that owes a decision, or end the street."""
        seats = len(self.players)
        for step in range(seats if self.in_hand > 1 and self._with_chips else 0):
            seat = (first + step) % seats
            player = self.players[seat]
            if player.folded or not player.stack:
                continue
            if self._with_chips == 1:
                # Alone against all-ins, there is only their chips to match.
                owed = max([other.bet for other in self.players if not other.folded]) - player.bet
                if owed:
                    self.actor, self.legal = seat, Legal(min(owed, player.stack), False, 0, 0)
                    return
            elif self._acted_at[seat] < self._bet:
                self.actor, self.legal = seat, self._options(seat)
                return
        self.actor, self.legal = NOBODY, _NO_TURN
        self._collect_bets()

    def _options(self, seat: int) -> Legal:
        player = self.players[seat]
        owed = self._bet - player.bet
        if player.stack <= owed or not self._is_open_to(seat):
            return Legal(min(owed, player.stack), False, 0, 0)
        all_in = player.bet + player.stack
        min_to = min(all_in, self._bet + self._full_raise)
        if self._pot_limit:
            return Legal(owed, True, min_to, max(min_to, min(all_in, self._bet + self.pot + owed)))
        return Legal(owed, True, min_to, all_in)

    def _is_open_to(self, seat: int) -> bool:
        """Who has acted may raise only when facing a full raise; short all-ins add up."""
        acted_at = self._acted_at[seat]
        return acted_at == _NOT_YET or self._bet - acted_at >= self._full_raise

    def _collect_bets(self) -> None:
        """Return the uncalled part of the largest bet, and leave the rest in the pot."""
        largest = called = 0
        for player in self.players:
            if player.bet > largest:
                largest, called = player.bet, largest
            elif player.bet > called:
                called = player.bet
        for seat, player in enumerate(self.players):
            if player.bet:
                uncalled = player.bet - called if player.bet > called else 0
                self.players[seat] = Player(player.name, player.stack + uncalled, 0, player.folded)
                self._wagers[seat] -= uncalled
                self.pot -= uncalled

    def _check_raise(self, action: Action) -> None:
        legal = self.legal
        if legal.can_raise and legal.min_to <= action.to <= legal.max_to:
            return
        if self.setup.rules.short_raises and self._with_chips > 1:
            player = self.players[self.actor]
            most = player.bet + player.stack
            if self._pot_limit:
                most = min(most, self._bet + self.pot + legal.to_call)
            if self._bet < action.to <= most:
                return
        if legal.can_raise:
            cause = f"minimum {legal.min_to:,}, maximum {legal.max_to:,}"
        elif self.players[self.actor].stack <= legal.to_call:
            cause = f"calling {legal.to_call:,} is already all-in"
        elif self._with_chips == 1:
            cause = "every opponent is all-in"
        else:
            cause = "a short all-in has not reopened the betting, so call or fold"
        raise RuleError(f"{action} is illegal: {cause}")

    def _check_hole(self, seat: int, hole: Cards) -> None:
        if len(hole) > self._hole_cards:
            raise RuleError(
                f"{self.setup.names[seat]} holds {format_cards(hole)}: "
                f"{self.setup.variant.name} deals {self._hole_cards} cards"
            )

    def _with_cards(self, cards: Cards) -> int:
        """The known cards with these added, once they are found to be in the deck."""
        dealt = self._dealt
        for card in cards:
            index: int = card
            if index < self._lowest_card:
                raise RuleError(f"{card} is not in the {self.setup.variant.name} deck")
            if dealt >> index & 1:
                raise RuleError(f"{card} is dealt twice")
            dealt |= 1 << index
        return dealt

    def _require_actor(self) -> int:
        if self.actor == NOBODY:
            due = "the board is due" if self.cards_due else "the betting is over"
            raise RuleError(f"nobody is to act: {due}")
        return self.actor

    def _require_no_actor(self, refusal: str) -> None:
        if self.actor != NOBODY:
            raise RuleError(f"{refusal}: {self.setup.names[self.actor]} is to act")

    def _require_betting_over(self, seat: int, verb: str) -> None:
        if not self.betting_over:
            raise RuleError(f"{self.setup.names[seat]} cannot {verb}: the betting is not over")
