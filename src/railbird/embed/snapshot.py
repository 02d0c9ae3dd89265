"""A view from a snapshot: the pot, stacks and bets, with no account of how they came about.

Bots read ranges from actions, so we supply the plainest story that ends in the snapshot. Chips,
cards and positions are the game's own. `Hand` does not write the story: it leaves out raises
that left no trace, and without them a legal hand can look illegal.
"""

from dataclasses import replace
from itertools import pairwise
from typing import Final

from railbird.embed.hand import SeatNumbers, hole_and_board
from railbird.embed.messages import Question, RequestError
from railbird.errors import RuleError
from railbird.game.action import CALL, CHECK, FOLD, PREFLOP, RAISE, STREETS, Kind, Legal, Street
from railbird.game.event import Acted
from railbird.game.rewind import rebuild
from railbird.game.rules import Setup
from railbird.game.view import Player, View

_USUAL_OPEN: Final = 3
"""In big blinds."""


class _Story:
    """Writes down actions, each with what its player faced."""

    def __init__(self, setup: Setup) -> None:
        self.setup: Final = setup
        self.actions: Final[list[Acted]] = []
        self.out: Final[set[int]] = set()
        self.street = PREFLOP
        self.bets: list[int] = list(setup.blinds)
        self.stacks: Final[list[int]] = [
            stack - blind for stack, blind in zip(setup.stacks, setup.blinds, strict=True)
        ]
        self.pot: int = sum(setup.blinds)
        self.raises = 0

    def begin(self, street: Street) -> None:
        self.street, self.bets, self.raises = street, [0] * len(self.bets), 0

    def turn_order(self) -> list[int]:
        seats = len(self.bets)
        first = self.setup.opener if self.street is PREFLOP else 0
        return [(first + step) % seats for step in range(seats)]

    def act(self, seat: int, to: int, folds: bool = False) -> None:
        """Fold, or bring the seat's bet up to `to`, unless it is already out or all-in."""
        stack, level = self.stacks[seat], max(self.bets)
        if seat in self.out or (stack <= 0 and not folds):
            return
        paid = 0 if folds else max(0, min(stack, to - self.bets[seat]))
        to_call = max(0, min(stack, level - self.bets[seat]))
        self.bets[seat] += paid
        kind = FOLD if folds else RAISE if self.bets[seat] > level else CALL if paid else CHECK
        acted = Acted(
            seat,
            self.street,
            kind,
            to=self.bets[seat],
            paid=paid,
            to_call=to_call,
            pot=self.pot,
            stack=max(stack, 1),
            raises=self.raises,
            in_hand=len(self.bets) - len(self.out),
            could_raise=stack > to_call,
        )
        self.actions.append(acted)
        self.stacks[seat] -= paid
        self.pot += paid
        self.raises += kind is RAISE
        if folds:
            self.out.add(seat)

    def called_round(self, bettor: int, to: int, folding: list[bool]) -> None:
        """A street on which one seat makes it `to`, and all who stay call."""
        order = self.turn_order()
        for seat in order:
            self.act(seat, to if seat == bettor else max(self.bets), folding[seat])
        for seat in order:
            if self.bets[seat] < to:
                self.act(seat, to)


def view_from_snapshot(question: Question, pot: int, number: int) -> View:
    numbers = SeatNumbers(question)
    seat = numbers.ours(question.seat, "seat")
    hole, board = hole_and_board(question)
    players = [
        Player(name, told.stack, told.bet, told.folded)
        for name, told in zip(numbers.names, numbers.players, strict=True)
    ]
    _check(question, numbers, players, seat, pot)
    street = STREETS[max(0, len(board) - 2)]
    posts = numbers.setup([1] * numbers.seats)
    # After the flop, a player who folded with chips in front of them was in until this street.
    gone = [player.folded and not player.bet for player in players]
    lost_blinds = sum([blind for blind, left in zip(posts.blinds, gone, strict=True) if left])
    earlier = pot - sum([player.bet for player in players]) - sum(posts.antes) - lost_blinds
    share = max(max(posts.blinds), earlier // gone.count(False)) if board else 0
    stacks = [
        max(1, player.stack + player.bet + (blind if left and board else share))
        for player, blind, left in zip(players, posts.blinds, gone, strict=True)
    ]
    story = _Story(replace(posts, stacks=tuple(stacks)))
    story.pot += sum(posts.antes)
    if board:
        _tell_earlier_streets(story, street, share, _leader(numbers, question, players, gone), gone)
        story.pot = pot - sum([player.bet for player in players])
    has_acted = _tell_this_street(story, players, seat)
    whole = [stack + ante for stack, ante in zip(stacks, posts.antes, strict=True)]
    setup = replace(posts, stacks=tuple(whole))
    legal, actions = _legal(setup, players, seat, pot, street, has_acted), tuple(story.actions)
    view = View(seat, hole, board, street, pot, legal, tuple(players), actions, setup, number)
    lenient = view.replace(setup=replace(setup, rules=replace(setup.rules, short_raises=True)))
    for told in [view, lenient]:
        if _our_turns_replay(told):
            return told
    return view.replace(actions=tuple(_without(story.actions, seat)))


def _without(actions: list[Acted], seat: int) -> list[Acted]:
    """The other seats' actions, with the raises before each counted afresh."""
    kept: list[Acted] = []
    for acted in [acted for acted in actions if acted.seat != seat]:
        raises = sum([other.kind is RAISE and other.street is acted.street for other in kept])
        kept.append(acted.replace(raises=raises))
    return kept


def _our_turns_replay(view: View) -> bool:
    """A bot may go back to its own earlier turns, so it is told only of those that it can."""
    ours = [index for index, acted in enumerate(view.actions) if acted.seat == view.seat]
    if not ours:
        return True
    last = view.actions[ours[-1]]
    try:
        hand = rebuild(view, ours[-1])
        hand.apply(last.action)
    except RuleError:
        return False
    return list(map(_gist, hand.actions)) == list(map(_gist, view.actions[: ours[-1] + 1]))


def _gist(acted: Acted) -> tuple[int, Street, Kind, int]:
    return acted.seat, acted.street, acted.kind, acted.to


def _check(
    question: Question, numbers: SeatNumbers, players: list[Player], seat: int, pot: int
) -> None:
    if question.actions:
        raise RequestError("pot", "a pot makes this a snapshot: send either it or the actions")
    bets = sum([player.bet for player in players])
    if pot < max(1, bets):
        cause = f"it counts every chip put in, and the current bets alone are {bets:,}"
        raise RequestError("pot", cause if bets else "it counts the blinds, so it cannot be 0")
    if players[seat].folded or not players[seat].stack:
        state = "has folded" if players[seat].folded else "is all-in"
        raise RequestError("seat", f"{numbers.describe(seat)} {state}, and has no turn")
    if sum([not player.folded for player in players]) < 2:
        raise RequestError("players", "everyone else has folded, so the hand is over")
    largest = max(range(len(players)), key=lambda at: (players[at].bet, not players[at].folded))
    if players[largest].folded:
        raise RequestError(numbers.field(largest, "folded"), "the largest bet cannot have folded")
    with_chips = sum([player.stack > 0 and not player.folded for player in players])
    if with_chips == 1 and players[seat].bet == players[largest].bet:
        raise RequestError("players", "the others are all-in and matched, so the betting is over")
    if not question.board and not bets:
        raise RequestError("players", "before the flop, the blinds count in each player's bet")


def _leader(
    numbers: SeatNumbers, question: Question, players: list[Player], gone: list[bool]
) -> int:
    """Who drove the earlier betting: as told, else the opponent with the most in front of them."""
    if question.aggressor is not None:
        told = numbers.ours(question.aggressor, "aggressor")
        if not gone[told]:
            return told
    ours = numbers.ours(question.seat, "seat")
    rivals = [seat for seat in range(len(players)) if seat != ours and not gone[seat]]
    return max(rivals, key=lambda seat: (players[seat].bet, seat))


def _tell_earlier_streets(
    story: _Story, street: Street, share: int, leader: int, gone: list[bool]
) -> None:
    """Each player who is still in paid `share`: an open, then bets that grow with the pot."""
    blind = max(story.setup.blinds)
    opened = share if street == 1 else min(share, _USUAL_OPEN * blind)
    story.called_round(leader, opened, gone)
    left = share - opened
    for past in STREETS[1:street]:
        story.begin(past)
        bet = left if past == street - 1 else left // 3
        # A little is better explained by a larger open than by a bet.
        bet = bet if bet >= story.setup.big_blind else 0
        story.called_round(leader, bet, gone)
        left -= bet
    story.begin(street)
    for seat, stack in enumerate(story.stacks):
        story.stacks[seat] = stack - left


def _tell_this_street(story: _Story, players: list[Player], ours: int) -> bool:
    """Tell the betting up to our turn, and say whether we have already had one."""
    order = story.turn_order()
    before, after = order[: order.index(ours)], order[order.index(ours) + 1 :]
    has_acted = any([players[seat].bet > story.bets[seat] for seat in (ours, *after)])
    if story.street is PREFLOP:
        has_acted = has_acted or any([players[seat].folded for seat in after])
    if has_acted:
        for seat in before:
            player, level = players[seat], max(story.bets)
            leaves = player.folded and player.bet <= story.bets[seat]
            story.act(seat, min(level, player.bet), leaves)
        story.act(ours, players[ours].bet)
    for seat in after + before if has_acted else before:
        player = players[seat]
        if player.folded and player.bet > story.bets[seat]:
            story.act(seat, player.bet)
        story.act(seat, player.bet, player.folded)
    return has_acted


def _legal(
    setup: Setup, players: list[Player], seat: int, pot: int, street: Street, has_acted: bool
) -> Legal:
    """Where the snapshot leaves doubt, the narrower choice, so that the game accepts the answer."""
    me = players[seat]
    others = [player for player in players if player is not me and not player.folded]
    if not any([player.stack for player in others]):
        owed = max([player.bet for player in others]) - me.bet
        return Legal(min(owed, me.stack), False, 0, 0)
    forced = max(setup.blinds) if street is PREFLOP else 0
    top = max([forced, *[player.bet for player in players]])
    owed = top - me.bet
    full_raise = max(setup.big_blind, forced if setup.rules.full_straddle else 0)
    # An all-in for less than a call is no step between two raises.
    steps = sorted({forced, top, *[p.bet for p in players if p.stack and p.bet > forced]})
    full_raise = max([full_raise, *[high - low for low, high in pairwise(steps)]])
    shoved = any([player.bet == top and not player.stack for player in others])
    if setup.rules.short_raises:
        full_raise = 1
    if me.stack <= owed or (has_acted and shoved and 0 < owed < full_raise):
        return Legal(min(owed, me.stack), False, 0, 0)
    all_in = me.bet + me.stack
    max_to = min(all_in, top + pot + owed) if setup.variant.pot_limit else all_in
    return Legal(owed, True, min(max_to, top + full_raise), max_to)
