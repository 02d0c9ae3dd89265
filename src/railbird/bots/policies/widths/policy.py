"""The preflop play that both strong policies share: everything after how wide to open.

A hand has a rank in 0..1, the share of holdings that are better. Each choice has a width, and
takes the hands that rank inside it. When a call is for the stack, equity decides instead.
"""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from railbird.bots.decision import Facts, Mix, surely
from railbird.bots.parameters import BotSettings
from railbird.bots.policies import sizing
from railbird.bots.policies.adaptation import clamp, looseness
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.ranking import equity_against_top, hand_rank
from railbird.bots.policies.situation import Situation, seats_behind
from railbird.bots.policies.spot import Spot
from railbird.bots.policies.widths.parameters import Widths
from railbird.bots.reading import Reading
from railbird.cards.variant import VARIANTS
from railbird.equity.preflop import preflop_equity
from railbird.game.action import Action
from railbird.game.view import View

# The pot odds at which the calling widths hold as given: a 2.5 open, called cold and from the
# big blind, and a 3-bet of the usual size.
_COLD_ODDS: Final = 0.385
_BLIND_ODDS: Final = 0.273
_RERAISE_ODDS: Final = 0.32
_PREMIUM: Final = 0.025  # About JJ+ and AKs.
_KINGS: Final = 0.01
_COMMITTED: Final = 0.36  # Of the stack: past this, a preflop raise cannot fold to a shove.


def _antes(view: View) -> float:
    """All of them, in big blinds."""
    return sum(view.setup.antes) / view.big_blind


@mypyc_attr(allow_interpreted_subclasses=True)
class WidthPolicy(Policy):
    """Subclasses say how hands rank, and how wide each position opens."""

    games: ClassVar[tuple[str, ...]] = tuple(VARIANTS)

    def __init__(self, settings: BotSettings, opens: list[float]) -> None:
        """`opens` is by players behind, with heads-up at 0."""
        self.widths: Final = settings.of(Widths)
        self.opens: Final = opens
        self._reads_actions: Final = settings.of(Reading).ranges == "actions"

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        situation = Situation(view)
        rank = self.rank(view)
        if not situation.raises:
            return self._unraised(spot, situation, rank)
        to_call = view.legal.to_call
        if view.me.bet + to_call >= _COMMITTED * view.effective_stack or (
            not view.players[situation.raiser].stack
        ):
            return self._for_the_stack(spot, situation, rank)
        return self.facing_raise(spot, situation, rank)

    def rank(self, view: View) -> float:
        return hand_rank(view)

    def open_width(self, view: View, seat: int) -> float:
        heads_up = len(view.players) == 2
        width = self.opens[0 if heads_up else seats_behind(view.setup, seat)]
        return min(1.0, width * (1 + self.widths.ante_raises * _antes(view)))

    def unraised_widths(self, spot: Spot, situation: Situation) -> tuple[float, float]:
        """The hands that raise an unraised pot, and those that do not fold."""
        view, widths = spot.view, self.widths
        multiplier = self._multiplier(spot)
        limpers = situation.callers
        opening = self.open_width(view, view.seat)
        limping = 0.0
        if self._is_short(situation):
            raising = self._push_width(
                view.pot / situation.blind, situation.stack_bb, situation.behind
            )
            raising *= 0.7**limpers
        elif not limpers:
            # Steals lose their point when the table calls too much.
            raising = opening / multiplier if situation.behind <= 3 else opening
        elif view.me.bet:
            raising = widths.blind_raise_width * (2.0 if len(view.players) == 2 else 1.0)
            limping = opening * widths.overlimp_share * multiplier
        else:
            raising = opening * widths.isolate_share * 0.85 ** (limpers - 1)
            limping = opening * widths.overlimp_share * multiplier
        if widths.ante_limps and _antes(view) and not self._is_short(situation):
            limping = max(limping, opening) * (1 + widths.ante_limps * _antes(view))
        # Against an all-in blind, or for our last chips, there is a price and no raise.
        return raising, 1.0 if view.pot_odds < widths.any_limp_odds else max(limping, raising)

    def _multiplier(self, spot: Spot) -> float:
        return looseness(spot.table_tendencies().vpip, self.widths.usual_vpip)

    def _is_short(self, situation: Situation) -> bool:
        return situation.stack_bb <= self.widths.push_fold_bb + situation.callers

    def _unraised(self, spot: Spot, situation: Situation, rank: float) -> Mix:
        view = spot.view
        raising, playing = self.unraised_widths(spot, situation)
        multiplier = self._multiplier(spot)
        facts: Facts = {"rank": rank, "raise_width": raising, "multiplier": multiplier}
        if rank <= raising and sizing.can_raise(view):
            if self._is_short(situation):
                return surely(sizing.shove(view), "push", facts)
            size = self.widths.open_size + situation.callers + self.widths.ante_size * _antes(view)
            size += 0.5 if view.me.bet and not view.in_position else 0
            action = sizing.raise_to(view, size * situation.blind, _COMMITTED)
            return surely(action, "open", facts)
        if not view.legal.to_call:
            return surely(Action.check(), "check", facts)
        if rank <= playing:
            return surely(Action.call(), "limp", facts)
        return surely(Action.fold(), "fold", facts)

    def facing_raise(self, spot: Spot, situation: Situation, rank: float) -> Mix:
        view, widths = spot.view, self.widths
        multiplier = self._multiplier(spot)
        opening = self.open_width(view, situation.opener)
        if situation.raises == 1:
            opening *= multiplier
            raising = opening * widths.three_bet_share
            if view.me.bet >= situation.blind:
                playing, usual_odds = opening * widths.blind_defence_share, _BLIND_ODDS
            else:
                playing, usual_odds = opening * widths.cold_call_share, _COLD_ODDS
            raising *= min(1.0, 3.5 * situation.blind / situation.raised_to) ** 0.5
            raising = max(raising, _PREMIUM)
        else:
            # Each raise in the war stands for a fraction of the range that made the one before.
            ours = opening * widths.three_bet_share ** max(situation.our_raise - 1, 0)
            if situation.our_raise != situation.raises - 1:
                ours = opening * 0.3 ** (situation.raises - 1)
            playing = max(
                ours * widths.defend_share * multiplier, _PREMIUM / (situation.raises - 1)
            )
            if situation.raises == 2 and situation.entered and not situation.our_raise:
                playing = max(playing, opening * widths.cold_call_share * widths.squeeze_defence)
            raising, usual_odds = max(ours * widths.four_bet_share, _KINGS), _RERAISE_ODDS
            if situation.stack_bb <= 120 and situation.our_raise == situation.raises - 1 < 3:
                raising = max(raising, _PREMIUM * (1.0 if situation.raises == 2 else 0.6))
        playing *= min(2.0, (usual_odds / max(view.pot_odds, 0.01)) ** widths.price_exponent)
        # Callers improve the price but take a share of the pot, and short stacks pay off nothing.
        playing *= 0.8**situation.callers * clamp(situation.stack_bb / 40, 0.6, 1)
        if situation.stack_bb <= 30:
            raising *= 1.4  # A re-raise is a shove now, and wins a pot that is worth more.
        playing = clamp(min(playing, widths.widest_call), raising, 1)

        facts: Facts = {
            "rank": rank,
            "raise_width": raising,
            "call_width": playing,
            "pot_odds": view.pot_odds,
            "multiplier": multiplier,
        }
        if rank <= raising and sizing.can_raise(view):
            return surely(self.reraise(view, situation), "reraise", facts)
        if rank <= playing or view.pot_odds < 0.12:
            return surely(view.legal.check_or_call(), "call", facts)
        return surely(view.legal.check_or_fold(), "fold", facts)

    def reraise(self, view: View, situation: Situation) -> Action:
        if situation.raises == 1:
            out_of_position = view.seat < situation.raiser
            size = self.widths.three_bet_size + situation.callers + (0.8 if out_of_position else 0)
        else:
            size = self.widths.four_bet_size + 0.5 * situation.callers
        return sizing.raise_to(view, size * situation.raised_to, _COMMITTED)

    def _for_the_stack(self, spot: Spot, situation: Situation, rank: float) -> Mix:
        view = spot.view
        raiser = view.players[situation.raiser]
        equity = self._stack_off_equity(spot, situation)
        # With more hands in, equity falls about as fast as the pot odds do.
        equity **= 1 + 0.6 * situation.callers
        # What is still behind goes in later, so the price is that of the whole stack.
        behind = max(0, min(raiser.stack, view.me.stack - view.legal.to_call))
        odds = (view.legal.to_call + behind) / (view.winnable_pot + view.legal.to_call + 2 * behind)
        waiting = len([s for s in view.opponents if view.players[s].bet < situation.raised_to])
        needed = odds * self.widths.shove_call_margin + 0.012 * waiting
        facts: Facts = {"rank": rank, "equity": equity, "needed": needed, "pot_odds": odds}
        if equity < needed and rank > _KINGS / 2:
            return surely(view.legal.check_or_fold(), "fold_to_shove", facts)
        committed = view.me.bet + view.legal.to_call >= _COMMITTED * view.effective_stack
        if sizing.can_raise(view) and (committed or rank <= 2 * _PREMIUM):
            return surely(self.reraise(view, situation), "reshove", facts)
        return surely(view.legal.check_or_call(), "call_shove", facts)

    def _stack_off_equity(self, spot: Spot, situation: Situation) -> float:
        """Shoves are too rare to read well, so a sound player's range always has a say."""
        view, raiser = spot.view, situation.raiser
        equity = equity_against_top(view, self._sound_width(view, situation))
        if self._reads_actions:
            trust = 0.75 if spot.tendencies(raiser).tier == "player" else 0.3
            if len(view.hole) == 2:
                read = preflop_equity(view.hole, spot.range_of(raiser), view.setup.variant)
            else:
                read = equity_against_top(view, spot.model.top_share(view, raiser))
            equity += trust * (read - equity)
        return equity

    def _sound_width(self, view: View, situation: Situation) -> float:
        """What a sound player would put the stack in with, at this depth."""
        depth = min(view.setup.stacks[situation.raiser], view.effective_stack) / situation.blind
        if situation.raises == 1:
            pot = 1.5 + self.widths.ante_size * _antes(view)
            width = self._push_width(pot, depth, seats_behind(view.setup, situation.raiser))
            width *= min(1.0, 20 / depth) ** 0.5
        else:
            risk = min(1.0, 18 / depth * (situation.raises - 1)) ** 0.8
            width = self.open_width(view, situation.opener) * 0.55 ** (situation.raises - 1) * risk
        return clamp(width, _PREMIUM, 1)

    def _push_width(self, pot_bb: float, stack_bb: float, behind: int) -> float:
        """Close to the push-or-fold equilibrium: 58% from the small blind, 18% first of six."""
        reward = pot_bb / 1.5 * 10 / stack_bb
        return float(min(1.0, self.widths.push_width * reward**0.55 / behind**0.72))
