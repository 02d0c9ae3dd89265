"""A whole hand as text for people, the same whichever room it came from."""

from collections.abc import Iterator
from typing import Final

from railbird.cards.card import Cards
from railbird.equity.evaluate import describe, rank_hand
from railbird.game.action import CALL, FOLD, PREFLOP, RAISE
from railbird.game.all_in import expected_payouts
from railbird.game.event import Acted, BoardDealt, Mucked, Shown
from railbird.game.hand import NOBODY
from railbird.history.replayed import Replayed
from railbird.history.results import uncalled_bets
from railbird.text import printable

_GAMES: Final = {
    "holdem": "No-limit hold'em",
    "omaha": "Pot-limit Omaha",
    "shortdeck": "Short deck",
}


def tell(replayed: Replayed) -> str:
    """Seats, every action, and what each player won, in the hand's own units."""
    return "\n".join([printable(line).rstrip() for line in _Telling(replayed).lines()])


class _Telling:
    def __init__(self, replayed: Replayed) -> None:
        self._replayed, self._hand = replayed, replayed.played
        setup = self._hand.setup
        self._seats = range(len(setup.names))
        width = max(map(len, setup.names))
        self._who = [f"  {setup.position(s):<5} {setup.names[s]:<{width}} " for s in self._seats]

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        yield from self._play()
        yield ""
        yield from self._result()

    def _amount(self, chips: float, sign: str = "") -> str:
        unit = self._replayed.unit
        return f"{round(chips) * unit:{sign if round(chips) else ''},f}"

    def _heading(self) -> Iterator[str]:
        replayed, setup = self._replayed, self._hand.setup
        time = f"{replayed.time:%Y-%m-%d %H:%M} {replayed.time_zone}" if replayed.time else ""
        number = f"#{replayed.id}" if replayed.numbered else ""
        stored = f"Hand {replayed.reference} of the library" if replayed.in_library else ""
        event = f"tournament {replayed.event}".strip() if replayed.tournament else ""
        where = (stored, f"{replayed.site} {number}".strip(), event, replayed.table, time)
        yield ", ".join(filter(None, where))
        blind = f"big blind {self._amount(setup.big_blind)} {replayed.currency}".rstrip()
        yield f"{_GAMES[setup.variant.name]}, {blind}" + ", bomb pot" * setup.rules.bomb_pot
        yield ""
        for seat, stack in enumerate(setup.stacks):
            known = seat not in replayed.unknown_stacks
            depth = f"{self._amount(stack)} ({stack / setup.big_blind:.0f} bb)" if known else "?"
            yield f"{self._who[seat]} {depth:>18}  {_spaced(self._hand.holes[seat])}"

    def _play(self) -> Iterator[str]:
        hand, setup = self._hand, self._hand.setup
        yield ""
        yield "Preflop"
        if setup.dead_money:
            yield f"  The room adds {self._amount(setup.dead_money)}"
        if antes := set(setup.antes) - {0} if len(set(setup.antes)) == 1 else None:
            yield f"  Everyone antes {self._amount(setup.antes[0])}"
        for seat, stack in enumerate(setup.stacks):
            dead = min(setup.antes[seat], stack)
            if dead and not antes:
                yield f"{self._who[seat]} posts {self._amount(dead)} dead"
            if blind := min(setup.blinds[seat], stack - dead):
                yield f"{self._who[seat]} posts {self._amount(blind)}"
        board: Cards = ()
        for event in hand.events:
            if isinstance(event, Acted):
                yield f"{self._who[event.seat]} {self._deed(event)}"
            elif isinstance(event, BoardDealt):
                board += event.cards
                pots = [acted.pot for acted in hand.actions if acted.street is event.street]
                pot = self._amount(pots[0] if pots else hand.pot)
                yield f"{event.street.label.capitalize()}  {_spaced(board)}  (pot {pot})"
                if setup.rules.double_board and hand.reruns:
                    second = _spaced(hand.reruns[0][: len(board)])
                    yield f"{'and':<{len(event.street.label)}}  {second}"
            elif isinstance(event, Shown):
                yield f"{self._who[event.seat]} shows {_spaced(event.cards)}"
            elif isinstance(event, Mucked):
                yield f"{self._who[event.seat]} mucks"
        for rerun in () if setup.rules.double_board else hand.reruns:
            yield f"Run again  {_spaced(rerun)}"

    def _deed(self, acted: Acted) -> str:
        if acted.kind is RAISE:
            verb = "raises to" if acted.raises or acted.street is PREFLOP else "bets"
            deed = f"{verb} {self._amount(acted.to)}"
        elif acted.kind is CALL:
            deed = f"calls {self._amount(acted.paid)}"
        else:
            return "folds" if acted.kind is FOLD else "checks"
        return deed + ", all-in" * acted.all_in

    def _made(self, seat: int) -> list[str]:
        """What a seat had at the showdown, on each board."""
        hand, variant = self._hand, self._hand.setup.variant
        hole = hand.holes[seat]
        if hand.in_hand < 2 or seat not in hand.live or len(hole) < variant.hole_cards:
            return []
        boards = [board for board in (hand.board, *hand.reruns) if len(board) == 5]
        made = [describe(rank_hand(hole, board, variant), variant) for board in boards]
        if len(made) > 1 and len(set(made)) == 1:
            return [f"{made[0]} on {'both boards' if len(made) == 2 else 'every board'}"]
        return [", then ".join(made)] if made else []

    def _result(self) -> Iterator[str]:
        hand, net = self._hand, self._replayed.net_chips
        if hand.result is None or net is None:
            waiting = "" if hand.actor == NOBODY else f": {hand.setup.names[hand.actor]} is to act"
            yield f"The record does not say who won{waiting}."
            return
        rake = f", rake and fees {self._amount(hand.result.rake)}" if hand.result.rake else ""
        yield f"Pot {self._amount(hand.pot)}{rake}"
        worth, returned = expected_payouts(hand), uncalled_bets(hand)
        for seat in self._seats:
            notes = self._made(seat)
            if returned[seat]:
                notes.append(f"{self._amount(returned[seat])} uncalled")
            if beside := net[seat] - hand.result.won(seat):
                notes.append(f"{self._amount(beside, '+')} by a cash-out or side bet")
            if worth and seat in hand.live:
                notes.append(f"all-in value {self._amount(worth[seat] - hand.paid(seat), '+')}")
            if net[seat] or notes:
                won = f"{self._amount(net[seat], '+')} ({net[seat] / hand.setup.big_blind:+.1f} bb)"
                yield f"{self._who[seat]} {won:>18}  {'; '.join(notes)}"


def _spaced(cards: Cards) -> str:
    return " ".join(map(str, cards))
