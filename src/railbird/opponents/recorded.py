"""Recorded hands as the models take them: under people's own names, and of a kind that they fit."""

from dataclasses import replace
from typing import Final

from railbird.game.event import HandStarted
from railbird.game.hand import Hand
from railbird.game.view import Player
from railbird.history.replayed import Replayed
from railbird.opponents.observer import Observer

TWO_BOARDS: Final = "Hands with two boards are not modelled"


def has_two_boards(hand: Hand) -> bool:
    """Both were bet on, unlike a board that is run twice, and every model knows only one."""
    return hand.setup.rules.double_board


def shows_style(hand: Hand) -> bool:
    """Whether to learn from it. In a bomb pot, nobody chose the cards that they play."""
    return not (hand.setup.rules.bomb_pot or has_two_boards(hand))


def seat_names(replayed: Replayed) -> tuple[str, ...]:
    """Each seat's person, or for an anonymous one the name that the record prints."""
    printed = replayed.played.setup.names
    return tuple([person or name for person, name in zip(replayed.people, printed, strict=True)])


def named_hand(replayed: Replayed) -> Hand:
    """The hand under `seat_names`: a room may print one person under a new name each time."""
    hand, names = replayed.played, seat_names(replayed)
    if names == hand.setup.names:
        return hand
    hand = hand.fork()
    hand.setup = replace(hand.setup, names=names)
    hand.players = [
        Player(name, player.stack, player.bet, player.folded)
        for name, player in zip(names, hand.players, strict=True)
    ]
    hand.events[0] = HandStarted(hand.number, hand.setup)
    if hand.result is not None:
        hand.result = hand.events[-1] = hand.result.replace(setup=hand.setup)
    return hand


def observe(observer: Observer, replayed: Replayed) -> None:
    """Learn from a hand, if it is finished. Anonymous seats count for the table only."""
    hand = named_hand(replayed)
    if hand.result is None or not shows_style(hand):
        return
    observer.record(hand.result)
    for name, person in zip(hand.setup.names, replayed.people, strict=True):
        if person is None:
            observer.forget(name)
