"""A persona after the flop."""

from typing import ClassVar

from railbird.bots.decision import Choices, Facts, Mix, mixed
from railbird.bots.parameters import Parameters
from railbird.bots.personas.features import postflop_spot
from railbird.bots.personas.holding import appraised
from railbird.bots.personas.postflop_model import (
    Holding,
    PostflopSpot,
    betting_chances,
    biased_equity,
    calling_width,
    facing_chances,
)
from railbird.bots.personas.preflop import PersonaPolicy
from railbird.bots.personas.sizes import postflop_bets, postflop_raises
from railbird.bots.personas.soft import noticeable, sigmoid
from railbird.bots.personas.traits import POSTFLOP_GROUPS
from railbird.bots.policies.spot import Spot
from railbird.equity.percentile import percentile
from railbird.game.action import Action
from railbird.game.view import View


class PostflopPersona(PersonaPolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = POSTFLOP_GROUPS
    plays_by_sight: ClassVar[bool] = True

    def mix(self, spot: Spot) -> Mix:
        view, traits, variant = spot.view, self.traits, spot.view.setup.variant
        players = len(view.opponents) + 1
        equity, hand = appraised(view.hole, view.board, players, variant)
        rank = self._tastes.hand(view.hole, variant).rank
        felt = biased_equity(traits, equity, rank, hand)
        score = percentile(felt, len(view.board), players, variant)
        facts: Facts = {
            "random_equity": equity,
            "biased_equity": felt,
            "score": score,
            "chop": hand.chop,
            "mood": spot.mood,
        }
        seen = postflop_spot(view, players - 1, spot.mood)
        if view.legal.to_call:
            return self._facing_bet(view, seen, score, hand, facts)
        return self._unopened(view, seen, score, hand, facts)

    def _unopened(
        self, view: View, seen: PostflopSpot, score: float, hand: Holding, facts: Facts
    ) -> Mix:
        traits = self.traits
        value, bluff = betting_chances(traits, seen, score, hand)
        bets = noticeable(value + bluff)
        _note_raises(facts, bets, value, bluff)
        choices: Choices = [(Action.check(), 1 - bets)] if bets < 1 else []
        if not bets:
            return mixed(choices, "check", facts)
        branch = "value_bet" if value >= bluff else "semi_bluff" if hand.draw >= 0.4 else "bluff"
        choices += postflop_bets(traits, view, score, value >= bluff, seen.mood, bets)
        return mixed(choices, branch, facts)

    def _facing_bet(
        self, view: View, seen: PostflopSpot, score: float, hand: Holding, facts: Facts
    ) -> Mix:
        traits = self.traits
        width = calling_width(traits, seen, hand)
        fold, value, bluff = facing_chances(traits, seen, score, hand, width)
        raises = noticeable(value + bluff)
        fold = min(noticeable(fold), 1 - raises)
        call = noticeable(1 - fold - raises)
        if raises > 0.05:
            branch = "value_raise" if value >= bluff else "bluff_raise"
        elif hand.nuts and not fold:
            branch = "nuts"
        else:
            branch = "fold" if fold > call else "draw" if hand.draw >= 0.4 else "call"
        total = fold + call + raises
        facts["call_width"] = sigmoid(width)
        _note_raises(facts, raises / total, value, bluff)
        choices: Choices = [(Action.fold(), fold / total)] if fold else []
        if call:
            choices.append((Action.call(), call / total))
        if raises:
            choices += postflop_raises(traits, view, score, raises / total)
        return mixed(choices, branch, facts)


def _note_raises(facts: Facts, chance: float, value: float, bluff: float) -> None:
    for_value = chance * value / (value + bluff) if chance else 0.0
    facts["raise_chance"] = chance
    facts["value_chance"], facts["bluff_chance"] = for_value, chance - for_value
