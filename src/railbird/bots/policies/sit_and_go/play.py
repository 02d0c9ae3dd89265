"""A bot's own mix, overruled where its stack is short or a call puts its prize at risk."""

from math import exp, sqrt
from typing import Final

from railbird.bots.decision import Choices, Facts, Mix, always
from railbird.bots.parameters import BotSettings
from railbird.bots.policies import sizing
from railbird.bots.policies.adaptation import looseness
from railbird.bots.policies.metrics import read_metrics
from railbird.bots.policies.sit_and_go.leanings import Leanings, bent
from railbird.bots.policies.sit_and_go.push_fold import Push
from railbird.bots.policies.sit_and_go.showdowns import Numbers, showdowns
from railbird.bots.policies.sit_and_go.worth import Worth
from railbird.bots.policies.spot import Spot
from railbird.game.action import CALL, FOLD, PREFLOP, RAISE, Action
from railbird.game.event import Acted
from railbird.game.hand import NOBODY
from railbird.game.view import View

_COMMITTED: Final = 0.35
"""A raise of this share of the stack is taken for an all-in."""
_CALL_OFF_DEPTH: Final = 1.7
"""Times the pushing depth: the largest all-in that is still read as a short stack's push."""
_POT_LIMIT_DEPTH: Final = 0.6
"""A pot-sized raise commits only a much shorter stack."""
_WORTH_A_THOUGHT: Final = 0.12
"""Of the stack: a smaller call costs next to nothing more in prizes than in chips."""
_FULL_PREMIUM: Final = 0.06
"""The risk premium from which it gives up every hand that falls short."""
_PER_PLAYER_BEHIND: Final = 0.008
_LIMP_WIDTH: Final = 0.45


class TournamentPlay:
    def __init__(self, settings: BotSettings) -> None:
        self.leanings: Final = Leanings(settings)

    def mix(self, spot: Spot, own: Mix) -> Mix:
        """`own` is what the bot would do in a cash game."""
        view = spot.view
        if not view.legal.to_call:
            return own
        if view.street is PREFLOP:
            short = self._short_stack(view)
            bet = view.me.bet + view.legal.to_call
            raises = [acted for acted in view.actions if acted.kind is RAISE]
            level = min(view.effective_stack, _stack_of(view, raises[-1].seat)) if raises else 0
            if raises and _COMMITTED * level <= bet and level <= _CALL_OFF_DEPTH * short:
                return self._call_off(spot, own, raises[-1].seat)
            if view.effective_stack <= short:
                return self._push(spot, own)
        return self._mind_the_bubble(spot, own)

    def _short_stack(self, view: View) -> float:
        """In chips. Antes make every stack shorter."""
        setup = view.setup
        unit = sqrt(setup.big_blind * (sum(setup.blinds) + sum(setup.antes)) / 1.5)
        depth = self.leanings.given.sng_push_bb * max(unit, setup.big_blind)
        return depth * _POT_LIMIT_DEPTH if setup.variant.pot_limit else depth

    def _push(self, spot: Spot, own: Mix) -> Mix:
        view = spot.view
        push = self._push_at(view, view.seat, view.actions, self.leanings.awareness)
        gains = push.gains(push.width, {s: _looseness(spot, s) for s in view.opponents})
        goes, facts = self._decide(spot, own, gains, self.leanings.pushing)
        why = "with {stack_bb:.1f} big blinds it pushes {push_width:.0%} of hands here"
        facts["push_width"] = facts.pop("width")
        if goes:
            action = sizing.shove(view) if sizing.can_raise(view) else Action.call()
            return always(action, "sng_push", why + ", and this is one", facts)
        return always(Action.fold(), "sng_fold", why + ", and this is not one", facts)

    def _call_off(self, spot: Spot, own: Mix, raiser: int) -> Mix:
        view = spot.view
        rivals = _rivals(view, raiser)
        level = min(view.setup.stacks[view.seat], max([view.setup.stacks[s] for s in rivals]))
        if view.effective_stack > _CALL_OFF_DEPTH * self._short_stack(view):
            level = min(level, view.setup.stacks[raiser])
        waiting = len(view.opponents) - len(rivals)
        needed = _worth(view, self.leanings.awareness).needed(view.seat, rivals, level)
        needed += _PER_PLAYER_BEHIND * waiting
        equities = self._preflop_equities(spot, raiser, rivals)
        goes, facts = self._decide(spot, own, equities - needed, self.leanings.calling)
        facts["call_width"], facts["needed"] = facts.pop("width"), needed
        facts["equity"] = float(equities[showdowns(view.setup.variant).kind(view.hole)])
        why = (
            "all-in it has {equity:.0%} equity and the prizes ask for {needed:.0%}; "
            "it goes with {call_width:.0%} of hands here"
        )
        if not goes:
            return always(Action.fold(), "sng_fold_to_push", why, facts)
        action = Action.call()
        if sizing.can_raise(view):
            wanted = own.choices[-1][0]
            if view.effective_stack <= 2 * level:
                action = sizing.shove(view)
            elif wanted.kind is RAISE and own.choices[-1][1] > 0.5:
                action = wanted
        return always(action, "sng_call_push", why, facts)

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
        return rank <= width or self._keeps(view), _facts(view, rank, width)

    def _mind_the_bubble(self, spot: Spot, own: Mix) -> Mix:
        """Give up a hand that the chips' price would keep, where the prizes ask for more."""
        view = spot.view
        raiser, to_call = view.aggressor, view.legal.to_call
        if raiser is None or raiser not in view.opponents or self._keeps(view):
            return own
        playing = [choice for choice in own.choices if choice[0].kind is not FOLD and choice[1]]
        if not playing or to_call < _WORTH_A_THOUGHT * view.me.stack:
            return own
        rivals = _rivals(view, raiser)
        level = view.setup.stacks[view.seat] - view.me.stack + to_call
        needed = _worth(view, self.leanings.awareness).needed(view.seat, rivals, level)
        premium = needed - _worth(view, 0.0).needed(view.seat, rivals, level)
        if premium < 0.01:
            return own
        if view.street is PREFLOP:
            kind = showdowns(view.setup.variant).kind(view.hole)
            equity = float(self._preflop_equities(spot, raiser, rivals)[kind])
        else:
            equity = read_metrics(spot, 2).ehs
        if equity >= needed:
            return own
        stays = max(0.0, 1 - premium / _FULL_PREMIUM)
        choices: Choices = [(action, chance * stays) for action, chance in playing if stays]
        choices.insert(0, (Action.fold(), 1 - sum([chance for _, chance in choices])))
        facts = {**own.facts, "equity": equity, "needed": needed, "risk_premium": premium}
        why = (
            "it has {equity:.0%} equity and the prizes ask for {needed:.0%}, "
            "which is {risk_premium:.0%} more than the chips do"
        )
        return Mix(choices, "sng_bubble", why, facts)

    def _keeps(self, view: View) -> bool:
        aces = len(view.hole) == 2 and min(view.hole) >= 48
        return self.leanings.keeps_aces and aces and view.street is PREFLOP

    def _preflop_equities(self, spot: Spot, raiser: int, rivals: list[int]) -> Numbers:
        view = spot.view
        table = showdowns(view.setup.variant)
        turn = max([i for i, acted in enumerate(view.actions) if acted.seat == raiser])
        before = view.actions[:turn]
        width = _held(view, view.actions)[raiser]
        depth = min(_stack_of(view, raiser), view.effective_stack)
        if view.actions[turn].to >= _COMMITTED * depth:
            # Nobody pushes a deep stack as widely as the model allows.
            width = self._push_at(view, raiser, before, self._rivals_awareness).width
            width *= min(1.0, self._short_stack(view) / depth) if self._short_stack(view) else 1.0
        width *= _looseness(spot, raiser)
        # Odds against us add up over the rivals; whoever has called a push is stronger than it.
        odds = 1 / table.against(width).clip(0.01) - 1
        if len(rivals) > 1:
            odds += (len(rivals) - 1) * (1 / table.against(width / 2).clip(0.01) - 1)
        equities: Numbers = 1 / (1 + odds)
        return equities

    @property
    def _rivals_awareness(self) -> float:
        return self.leanings.given.rival_icm_awareness

    def _push_at(self, view: View, seat: int, before: tuple[Acted, ...], awareness: float) -> Push:
        """The push that `seat` could make after these actions."""
        setup, seats = view.setup, len(view.players)
        paid = [min(setup.stacks[s], setup.antes[s] + setup.blinds[s]) for s in range(seats)]
        favourite = (setup.opener - 1) % seats
        for acted in before:
            paid[acted.seat] += acted.paid
            if acted.kind is RAISE:
                favourite = acted.seat
        held = _held(view, before)
        in_turn = [(seat + step) % seats for step in range(1, seats)]
        holds = {other: held[other] for other in in_turn if held[other]}
        if favourite not in holds:
            favourite = next(iter(holds), NOBODY)
        ours, theirs = Worth(setup, paid, awareness), Worth(setup, paid, self._rivals_awareness)
        return Push(seat, holds, favourite, ours, theirs)


def _held(view: View, actions: tuple[Acted, ...]) -> list[float]:
    """The share of hands that each seat would play so, with raises of the usual size."""
    held = [1.0] * len(view.players)
    raised = 1.0
    for acted in actions:
        if acted.kind is RAISE:
            opening = 0.55 / max(1, view.setup.players_behind(acted.seat)) ** 0.6
            raised = held[acted.seat] = max(0.02, raised / 3) if acted.raises else opening
        elif acted.kind is CALL:
            held[acted.seat] = min(held[acted.seat], raised, _LIMP_WIDTH)
        elif acted.kind is FOLD:
            held[acted.seat] = 0.0
    return held


def _rivals(view: View, raiser: int) -> list[int]:
    """The raiser, and whoever has matched the raise or has no chips left to."""
    players = view.players
    matched = [s for s in view.opponents if players[s].bet >= players[raiser].bet]
    return matched + [s for s in view.opponents if s not in matched and not players[s].stack]


def _stack_of(view: View, seat: int) -> int:
    return view.players[seat].stack + view.players[seat].bet


def _worth(view: View, awareness: float) -> Worth:
    stacks = view.setup.stacks
    paid = [stacks[seat] - player.stack for seat, player in enumerate(view.players)]
    return Worth(view.setup, paid, awareness)


def _looseness(spot: Spot, seat: int) -> float:
    return looseness(spot.tendencies(seat).vpip)


def _facts(view: View, rank: float, width: float) -> Facts:
    return {"rank": rank, "width": width, "stack_bb": view.effective_stack / view.big_blind}
