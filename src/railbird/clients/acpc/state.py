"""ACPC 2.0.0 match states: `MATCHSTATE:position:hand:betting:cards`."""

import re
from dataclasses import dataclass
from typing import Final

from railbird.cards.card import Cards, parse_cards
from railbird.clients.acpc.game import AcpcGame
from railbird.errors import RailbirdError, RuleError
from railbird.game.action import FOLD, RAISE, Action, Legal
from railbird.game.hand import NOBODY, Hand
from railbird.game.view import View
from railbird.history.results import has_idle_option

_STATE: Final = re.compile(
    r"MATCHSTATE:([0-9]{1,2}):([0-9]{1,10}):((?:[fc/]|r[0-9]{1,10})*):([0-9A-Za-z|/]*)"
)
_ACTION: Final = re.compile(r"[fc]|r[0-9]+")
_MAX_ACTIONS_A_STREET: Final = 64
"""The dealer has room for no more, and refuses a raise that could not be answered."""


class ProtocolError(RailbirdError):
    """The dealer sent something that the protocol or the game does not allow."""


@dataclass(frozen=True)
class MatchState:
    game: AcpcGame
    seat: int
    hand: Hand
    idle: int = NOBODY
    """The seat that the dealer asks to check, though everyone else is all-in."""

    @property
    def our_turn(self) -> bool:
        return self.seat in (self.hand.actor, self.idle)

    def view(self) -> View:
        """Our view, with the raises that the dealer allows."""
        view = self.hand.view()
        legal = view.legal
        street = [acted for acted in view.actions if acted.street is view.street]
        if (
            view.raises >= self.game.max_raises[view.street]
            or len(street) + self.game.seats > _MAX_ACTIONS_A_STREET
        ):
            legal = Legal(legal.to_call, False, 0, 0)
        elif legal.can_raise:
            level = 0 if view.board else view.big_blind
            least = level + view.big_blind
            for acted in street:
                if acted.kind is RAISE:
                    least, level = max(least, 2 * acted.to - level), acted.to
            legal = Legal(legal.to_call, True, min(least, legal.max_to), legal.max_to)
        return view.replace(legal=legal)

    def written(self, action: Action) -> str:
        """`rN` counts the whole hand's chips, and the dealer takes no fold for free."""
        if action.kind is RAISE:
            return f"r{_spent_earlier(self.hand) + action.to}"
        return "f" if action.kind is FOLD and self.hand.legal.to_call else "c"


def parse_state(line: str, game: AcpcGame, name: str = "Railbird") -> MatchState:
    """Replay one line, given without its line end."""
    try:
        return _replay(line, game, name)
    except RailbirdError as error:
        raise ProtocolError(f"the dealer sent {line[:200]!r}: {error}") from None


def _replay(line: str, game: AcpcGame, name: str) -> MatchState:
    parts = _STATE.fullmatch(line)
    if parts is None:
        raise RuleError("that is no state of a no-limit match")
    position, number = int(parts[1]), int(parts[2])
    rounds = parts[3].split("/")
    holes_text, *streets = parts[4].split("/")
    by_position = [parse_cards(hole) for hole in holes_text.split("|")]
    if len(by_position) != game.seats or position >= game.seats:
        raise RuleError(f"the game file has {game.seats} players")
    if len(streets) != len(rounds) - 1:
        raise RuleError("the betting and the board are on different streets")
    holes = [by_position[other] for other in game.positions]
    seat = game.seat_of(position)
    if not holes[seat] or any([len(hole) not in (0, 2) for hole in holes]):
        raise RuleError("a player holds two cards, and we must see ours")

    ours: list[Cards] = [hole if other == seat else () for other, hole in enumerate(holes)]
    hand = Hand(game.setup(position, name), ours, number)
    idle = _idle_seat(hand)
    for street, betting in enumerate(rounds):
        if street:
            hand.deal(parse_cards(streets[street - 1]))
        for word in _ACTION.findall(betting):
            if idle != NOBODY and word == "c":
                idle = NOBODY
            else:
                hand.apply(_action(word, hand))
                idle = _idle_seat(hand)
    if hand.actor == idle == NOBODY:
        for shown in hand.live if hand.in_hand > 1 else ():
            if holes[shown]:
                hand.show(shown, holes[shown])
        hand.settle()
    return MatchState(game, seat, hand, idle)


def _idle_seat(hand: Hand) -> int:
    return next((seat for seat in hand.live if has_idle_option(hand, seat)), NOBODY)


def _action(word: str, hand: Hand) -> Action:
    if word[0] == "r":
        return Action.raise_to(int(word[1:]) - _spent_earlier(hand))
    return Action.fold() if word == "f" else Action.call()


def _spent_earlier(hand: Hand) -> int:
    return hand.paid(hand.actor) - hand.players[hand.actor].bet
