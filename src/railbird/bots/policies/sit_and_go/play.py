"""A bot's own mix, overruled where its stack is short or its prize is at risk."""

from math import exp
from typing import Final

from railbird.bots.decision import Facts, Mix, surely
from railbird.bots.policies import sizing
from railbird.bots.policies.sit_and_go.bubble import Bubble
from railbird.bots.policies.sit_and_go.leanings import Leanings, bent
from railbird.bots.policies.sit_and_go.reads import COMMITTED, Reads, rivals_in, stack_of
from railbird.bots.policies.sit_and_go.showdowns import Numbers, showdowns
from railbird.bots.policies.sit_and_go.worth import worth_now
from railbird.bots.policies.spot import Spot
from railbird.game.action import PREFLOP, RAISE, Action
from railbird.game.view import View

_CALL_OFF_DEPTH: Final = 1.7
"""Times the pushing depth: the largest all-in that is still read as a short stack's push."""
_PER_PLAYER_BEHIND: Final = 0.008


class TournamentPlay:
    def __init__(self, reads: Reads) -> None:
        self.reads: Final = reads
        self.leanings: Final[Leanings] = reads.leanings
        self.bubble: Final = Bubble(reads)

    def mix(self, spot: Spot, own: Mix, users: bool = False) -> Mix:
        """`own` is what the bot would do in a cash game, by a user's policy if `users`."""
        view = spot.view
        if view.street is PREFLOP and view.legal.to_call:
            short = self.reads.short_stack(view)
            bet = view.me.bet + view.legal.to_call
            raises = [acted for acted in view.actions if acted.kind is RAISE]
            level = min(view.effective_stack, stack_of(view, raises[-1].seat)) if raises else 0
            if raises and COMMITTED * level <= bet and level <= _CALL_OFF_DEPTH * short:
                return self._call_off(spot, own, raises[-1].seat)
            if view.effective_stack <= short:
                return self._push(spot, own)
        return self.bubble.mix(spot, own, users)

    def _push(self, spot: Spot, own: Mix) -> Mix:
        view = spot.view
        push = self.reads.push(spot, view.seat, view.actions)
        gains = push.gains({s: self.reads.looseness(spot, s) for s in view.opponents})
        goes, facts = self._decide(spot, own, gains, self.leanings.pushing)
        facts["push_width"] = facts.pop("width")
        if goes:
            action = sizing.shove(view) if sizing.can_raise(view) else Action.call()
            return surely(action, "sng_push", facts)
        return surely(Action.fold(), "sng_fold", facts)

    def _call_off(self, spot: Spot, own: Mix, raiser: int) -> Mix:
        view = spot.view
        rivals = rivals_in(view, raiser)
        level = min(view.setup.stacks[view.seat], max([view.setup.stacks[s] for s in rivals]))
        if view.effective_stack > _CALL_OFF_DEPTH * self.reads.short_stack(view):
            level = min(level, view.setup.stacks[raiser])
        waiting = len(view.opponents) - len(rivals)
        needed = worth_now(view, self.leanings.awareness).needed(view.seat, rivals, level)
        needed += _PER_PLAYER_BEHIND * waiting
        equities = self.reads.equities(spot, raiser, rivals)
        goes, facts = self._decide(spot, own, equities - needed, self.leanings.calling)
        facts["call_width"], facts["needed"] = facts.pop("width"), needed
        facts["equity"] = float(equities[showdowns(view.setup.variant).kind(view.hole)])
        if not goes:
            return surely(Action.fold(), "sng_fold_to_push", facts)
        action = Action.call()
        if sizing.can_raise(view):
            wanted = own.choices[-1][0]
            if view.effective_stack <= 2 * level:
                action = sizing.shove(view)
            elif wanted.kind is RAISE and own.choices[-1][1] > 0.5:
                action = wanted
        return surely(action, "sng_call_push", facts)

    def _decide(self, spot: Spot, own: Mix, gains: Numbers, lean: float) -> tuple[bool, Facts]:
        """A sound player goes with the hands that gain. A character takes its favourite so-many."""
        view, leanings = spot.view, self.leanings
        table = showdowns(view.setup.variant)
        kind, width = table.kind(view.hole), table.share_above(gains, 0.0)
        rank = float(table.ranks[kind])
        if leanings.has_taste:
            rank = own.facts.get("rank", rank)
        elif abs(lean - 1) < 1e-9:
            return bool(gains[kind] > 0), _facts(view, rank, width)
        width = bent(width, lean * exp(leanings.tilt * spot.mood))
        return rank <= width or leanings.keeps(view), _facts(view, rank, width)


def _facts(view: View, rank: float, width: float) -> Facts:
    return {"rank": rank, "width": width, "stack_bb": view.effective_stack / view.big_blind}
