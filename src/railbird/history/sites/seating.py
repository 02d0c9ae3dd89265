"""From a transcript's seats and posts to the table that the engine starts from."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Final

from railbird.cards.variant import Variant
from railbird.game.rules import Setup, check_seats
from railbird.history.faults import HistoryError
from railbird.history.money import Amount, to_chips
from railbird.history.replayed import usual_small_blind
from railbird.history.sites.transcript import MoveLine, Transcript, Verb

POSTS: Final = (
    Verb.ANTE,
    Verb.SMALL_BLIND,
    Verb.BIG_BLIND,
    Verb.STRADDLE,
    Verb.DEAD_BLIND,
    Verb.LIVE_POST,
    Verb.BOTH_BLINDS,
)
BETTING: Final = (
    Verb.FOLD,
    Verb.CHECK,
    Verb.CALL,
    Verb.CALL_TO,
    Verb.ADD,
    Verb.RAISE_TO,
    Verb.GIVE_UP,
)

_LIVE_MONEY: Final = (Verb.SMALL_BLIND, Verb.BIG_BLIND, *BETTING)
_DEALT_IN: Final = (*BETTING, *POSTS, Verb.DEALT)


def post_unprinted_blinds(transcript: Transcript) -> None:
    """For a room that may state the blinds and the button, and print no posts."""
    verbs = {move.verb for move in transcript.moves}
    if Verb.SMALL_BLIND in verbs or Verb.BIG_BLIND in verbs or not transcript.big_blind:
        return
    seats = transcript.seats
    playing = {move.name for move in transcript.moves} & seats.keys()
    names = _from_button(transcript, sorted(playing, key=seats.__getitem__))
    blinds = [(Verb.SMALL_BLIND, transcript.small_blind), (Verb.BIG_BLIND, transcript.big_blind)]
    if Verb.NO_SMALL_BLIND in verbs:
        del blinds[0]
    elif len(names) == 2:
        names.reverse()
    for name, (verb, amount) in zip(names, blinds, strict=False):
        antes = [m.amount for m in transcript.moves if m.name == name and m.verb is Verb.ANTE]
        transcript.add(verb, name, min(amount, seats[name].stack - sum(antes)))


def find_bomb_pot(transcript: Transcript) -> None:
    """Few rooms name a bomb pot or a double board: they show in how the hand is dealt."""
    moves = transcript.moves
    antes: dict[str, Amount] = {}
    for move in moves:
        if move.verb is Verb.ANTE:
            antes[move.name] = move.amount
        elif move.verb in _LIVE_MONEY or move.verb is Verb.BOARD:
            # Antes that leave one player with chips go straight to the flop in any hand.
            seats = transcript.seats
            deep = [name for name in antes if name not in seats or seats[name].stack > antes[name]]
            if move.verb is Verb.BOARD and len(deep) > 1:
                transcript.make_bomb_pot()
            break
    if len(transcript.reruns) == 1:
        [second] = transcript.reruns.values()
        flop = next((place for place, m in enumerate(moves) if m.verb is Verb.BOARD), len(moves))
        bet_on = any([move.verb in BETTING for move in moves[flop:]])
        if bet_on and not set(second) & set(moves[flop].cards):
            transcript.rules = replace(transcript.rules, double_board=True)


class Seating:
    """Who was dealt in, with what stack, and what each posted, in chips."""

    def __init__(self, transcript: Transcript, unit: Decimal) -> None:
        self._transcript = transcript
        self._unit = unit
        dealt = list(dict.fromkeys([m.name for m in transcript.moves if m.verb in _DEALT_IN]))
        if not dealt:
            raise HistoryError("the hand is cut short: nobody posts or acts", transcript.line)
        check_seats(len(dealt))
        stacks = {name: to_chips(seat.stack, unit) for name, seat in transcript.seats.items()}
        # Somebody who has just sat down may be unlisted, or listed without chips.
        self.unknown: Final = {name for name in dealt if not stacks.get(name)}
        if len(self.unknown) == len(dealt):
            raise HistoryError("no player's stack is listed")
        bets = (
            sum([to_chips(move.amount, unit) for move in transcript.moves]) if self.unknown else 0
        )
        cover = max(bets + 1, *stacks.values())
        for move in transcript.moves if self.unknown else ():
            if move.all_in and move.name in self.unknown:
                stacks[move.name] = to_chips(transcript.put_in(move.name), unit)
        self._stacks = {name: stacks.get(name) or cover for name in dealt}
        self._dead = dict.fromkeys(dealt, 0)
        self._live = dict.fromkeys(dealt, 0)
        self._ante = 0
        self._small: str | None = None
        self._big: str | None = None
        self._last: str | None = None  # Whose blind or straddle the first turn follows.
        self._read_posts([move for move in transcript.moves if move.verb in POSTS])

    def posted(self, name: str) -> int:
        return self._dead[name] + self._live[name]

    def small_blind(self) -> int | None:
        """The table's, which may be dead, or posted short. None where antes take its place."""
        transcript = self._transcript
        if transcript.small_blind and to_chips(transcript.big_blind, self._unit) == self.big_blind:
            return to_chips(transcript.small_blind, self._unit)
        if self._small is not None and not self._is_all_in(self._small):
            return None  # The posts show it.
        return None if self._ante else usual_small_blind(self.big_blind)

    def setups(self, variant: Variant) -> Iterator[Setup]:
        """The tables that the record may mean, likeliest first."""
        clockwise = self._clockwise()
        orders = [_from_button(self._transcript, clockwise)]
        first = self._small if len(clockwise) > 2 and self._small is not None else self._big
        if first is not None and first != orders[0][0]:
            # Converters misplace the button, so a small blind is the surer guide.
            start = clockwise.index(first)
            surer = self._small is not None or self._transcript.button is None
            orders.insert(0 if surer else 1, clockwise[start:] + clockwise[:start])
        for names in orders:
            yield self._setup(names, variant)

    def _read_posts(self, posts: list[MoveLine]) -> None:
        both: set[str] = set()
        for post in posts:
            name, verb, chips = post.name, post.verb, to_chips(post.amount, self._unit)
            if verb is Verb.SMALL_BLIND and self._small is None and self._big is None:
                self._small, self._live[name] = name, chips
            elif verb is Verb.BIG_BLIND and self._big is None:
                self._big = self._last = name
                self._live[name] += chips
            elif verb is Verb.STRADDLE or (verb is Verb.BIG_BLIND and self._is_straddle(chips)):
                self._last, self._live[name] = name, chips
            elif verb in (Verb.BIG_BLIND, Verb.LIVE_POST):
                self._live[name] += chips
            else:
                self._dead[name] += chips
                self._ante = max(self._ante, chips if verb is Verb.ANTE else 0)
                both |= {name} if verb is Verb.BOTH_BLINDS else set()
            if self.posted(name) > self._stacks[name]:
                raise HistoryError(f"{name} posts more than their stack", post.line)
        if all([self._dead[name] == stack for name, stack in self._stacks.items()]):
            # Where the ante puts everyone all-in, the part that nobody can match goes back.
            self._ante = sorted(self._dead.values())[-2]
            self._dead = {name: min(chips, self._ante) for name, chips in self._dead.items()}
        self.big_blind = self._full_big_blind()
        for name in both:
            live = min(self.big_blind, self._dead[name] - self._ante)
            self._dead[name] -= live
            self._live[name] += live

    def _is_straddle(self, chips: int) -> bool:
        return self._big is not None and chips > self._full_big_blind()

    def _is_all_in(self, name: str) -> bool:
        return self.posted(name) == self._stacks[name]

    def _full_big_blind(self) -> int:
        """What was posted counts before the header, which may be a level behind."""
        posted = 0 if self._big is None else self._live[self._big]
        if self._big is not None and posted and not self._is_all_in(self._big):
            return posted
        stated = self._transcript.big_blind or self._first_limp()
        small = 0 if self._small is None else self._live[self._small]
        return max(posted, to_chips(stated, self._unit) or 2 * small) or self._ante

    def _first_limp(self) -> Amount:
        for move in self._transcript.moves:
            if move.verb in (Verb.CALL, Verb.CALL_TO):
                already = self._live[move.name] * self._unit if move.verb is Verb.CALL else 0
                return move.amount + already
            if move.verb in (Verb.ADD, Verb.RAISE_TO, Verb.BOARD):
                break
        return 0

    def _clockwise(self) -> list[str]:
        seats = self._transcript.seats
        listed = sorted([name for name in self._stacks if name in seats], key=seats.__getitem__)
        if len(listed) == len(self._stacks):
            return listed
        # An unlisted player sits behind whoever posted or acted just before them.
        blinds = [name for name in (self._small, self._big) if name is not None]
        acting = [move.name for move in self._transcript.moves if move.verb in BETTING]
        order = list(dict.fromkeys([*blinds, *acting, *self._stacks]))
        for place, name in enumerate(order):
            if name not in listed:
                before = next(n for n in order[:place][::-1] + order[::-1] if n in listed)
                listed.insert(listed.index(before) + 1, name)
        return listed

    def _setup(self, names: list[str], variant: Variant) -> Setup:
        transcript = self._transcript
        live, dead = dict(self._live), dict(self._dead)
        for name in names:
            if self._is_all_in(name) and not live[name]:
                dead[name] = max(dead[name], self._ante)
        big = self._big if self._big is not None else self._unposted_big_blind(names)
        if big is not None and self._is_all_in(big):
            live[big] = max(live[big], self.big_blind)
        last = self._last if self._last is not None else big or self._small
        rules = transcript.rules
        if transcript.cap:
            rules = replace(rules, cap=to_chips(transcript.cap, self._unit))
        return Setup(
            tuple(names),
            tuple([self._stacks[name] for name in names]),
            tuple([live[name] for name in names]),
            tuple([dead[name] for name in names]),
            self.big_blind,
            0 if last is None else (names.index(last) + 1) % len(names),
            variant,
            rules,
            to_chips(transcript.dead_money, self._unit),
        )

    def _unposted_big_blind(self, names: list[str]) -> str | None:
        """Whoever was due to post it, but had nothing left after the ante."""
        if self._transcript.rules.bomb_pot:
            return None
        after = names.index(self._small) + 1 if self._small is not None else len(names) > 2
        name = names[after % len(names)]
        return name if self._is_all_in(name) else None


def _from_button(transcript: Transcript, clockwise: list[str]) -> list[str]:
    seats, button = transcript.seats, transcript.button or 0
    behind = [name for name in clockwise if name in seats and seats[name].number > button]
    start = clockwise.index(behind[0]) if behind else 0
    return clockwise[start:] + clockwise[:start]
