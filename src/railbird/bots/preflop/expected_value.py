"""Gen 5 preflop: opens by the score, and answers raises by expected value against the read."""

from typing import ClassVar, Final

from railbird.bots import sizing
from railbird.bots.adaptation import clamp
from railbird.bots.decision import Facts, Mix, always, either
from railbird.bots.outlook import Answers, logistic
from railbird.bots.parameters import Parameters
from railbird.bots.policy import Settings
from railbird.bots.preflop.parameters import Realisation, Score, Widths
from railbird.bots.preflop.score import ScorePolicy
from railbird.bots.preflop.situation import Situation
from railbird.bots.reading import Trust
from railbird.bots.spot import Spot
from railbird.cards.holdings import Weights
from railbird.equity.preflop import preflop_equity
from railbird.game.action import Action
from railbird.game.view import View

_COLD_WAKE_UP: Final = 0.035
"""The chance that a player yet to act finds a hand for two raises."""


class PreflopExpectedValue(ScorePolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Score, Widths, Realisation, Trust)
    games: ClassVar[tuple[str, ...]] = ("holdem", "shortdeck")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.realisation: Final = settings.of(Realisation)
        self.trust: Final = settings.of(Trust)

    def facing_raise(self, spot: Spot, situation: Situation, rank: float) -> Mix:
        view, realisation = spot.view, self.realisation
        to_call = view.legal.to_call
        players = view.players
        # Those who matched the raise, and those who will get a turn after us.
        rivals = [seat for seat in view.opponents if players[seat].bet >= situation.raised_to]
        waiting = len(view.opponents) - len(rivals)
        against = 0.0
        for seat in rivals:
            against += 1 / self._equity(view, spot.range_of(seat)) - 1
        equity = 1 / (1 + against)  # Odds against add up, which suits preflop equities.
        pot = view.winnable_pot + to_call
        behind = view.effective_stack - view.me.bet - to_call
        last = view.seat > max(rivals)
        share = self._share(view, 1 / (1 + against / len(rivals)), behind / pot, last)
        share *= equity * (1 - realisation.squeeze_risk * waiting)
        edge = share - view.pot_odds
        trust = self.trust.after(spot.tendencies(situation.raiser).hands)
        facts: Facts = {
            "rank": rank,
            "equity": equity,
            "share": share,
            "pot_odds": view.pot_odds,
            "trust": trust,
        }
        defends = rank <= self._least_defence(view, situation) and edge > -0.2 * (1 - trust)
        passive = Action.call() if edge >= 0 or defends else Action.fold()
        if edge >= -realisation.bluff_reach and sizing.can_raise(view):
            reraise = self.reraise(view, situation)
            gain = self._raise_value(spot, reraise, rivals, waiting, facts) / pot - max(edge, 0)
            chance = logistic((gain - realisation.reraise_margin) / realisation.reraise_softness)
            if chance:
                facts["gain"] = gain
                why = "a re-raise gains {gain:.2f} pots: they fold {fold_equity:.0%}, "
                why += "and we have {equity_called:.0%} when called"
                return Mix(either(passive, reraise, chance), "reraise", why, facts)
        if edge >= 0:
            why = "{equity:.0%} equity is worth {share:.0%} of the pot, at odds of {pot_odds:.0%}"
            return always(passive, "call", why, facts)
        if defends:
            why = "a top {rank:.0%} hand calls, or any two cards could raise us"
            return always(passive, "defend", why, facts)
        why = "{equity:.0%} equity is worth only {share:.0%} of the pot, at odds of {pot_odds:.0%}"
        return always(passive, "fold", why, facts)

    def _least_defence(self, view: View, situation: Situation) -> float:
        """The hands that must play on, alone against a raiser, to keep a bluff from paying."""
        if len(view.opponents) > 1 or situation.our_raise > 1:
            return 0.0
        ours = self.open_width(view, view.seat) if situation.our_raise else 1.0
        if situation.raises > 1 and not situation.our_raise:
            return 0.0
        risked = situation.raised_to - view.setup.blinds[situation.raiser]
        return ours * (1 - risked / view.pot) * self.realisation.preflop_defence

    def _raise_value(
        self, spot: Spot, reraise: Action, rivals: list[int], waiting: int, facts: Facts
    ) -> float:
        view = spot.view
        answers = Answers(spot, reraise, rivals, lambda weights: self._equity(view, weights))
        cost, equity = answers.cost, answers.equity_called
        facts["fold_equity"], facts["equity_called"] = answers.all_fold, equity
        pot = view.pot + cost + answers.callers_pay
        behind = view.effective_stack - reraise.to
        share = self._share(view, equity, behind / pot, view.seat > max(rivals), leads=True)
        value = answers.all_fold * view.pot + answers.called * (pot * equity * share - cost)
        # Raised again, we give up or the stacks go in.
        raised = float(-cost)
        if answers.raising_range is not None and answers.raised:
            stack_off = self._equity(view, answers.raising_range) * (pot + 2 * behind)
            raised = max(raised, stack_off - cost - behind)
        value += answers.raised * raised
        woken = _COLD_WAKE_UP * waiting
        return (1 - woken) * value + woken * min(value, raised)

    def _share(
        self, view: View, equity: float, spr: float, last: bool, leads: bool = False
    ) -> float:
        """The part of its equity that the hand realises. All-in, that is all of it."""
        by = self.realisation
        first, second = view.hole
        gap = abs((first >> 2) - (second >> 2))
        realised = by.realised_base + (by.realised_position if last else -by.realised_position)
        realised += by.realised_strength * max(0.0, equity - 0.45)
        if not gap:
            realised += by.realised_pair
        else:
            realised += by.realised_connected * max(0, 4 - gap) / 3
            realised += by.realised_suited if first & 3 == second & 3 else 0
        if leads:
            realised += by.realised_lead
        depth: float = clamp(spr / 8, 0, 1) ** 0.35
        return 1 + (realised - 1) * depth

    def _equity(self, view: View, weights: Weights) -> float:
        return clamp(preflop_equity(view.hole, weights, view.setup.variant), 0.01, 0.99)
