"""A persona before the flop."""

from typing import ClassVar, Final

from railbird.bots.decision import Choices, Facts, Mix, mixed
from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.personas.features import Tastes, preflop_spot
from railbird.bots.personas.preflop_model import cutoffs, preflop_chances, shove_urges
from railbird.bots.personas.sizes import is_short, preflop_raises
from railbird.bots.personas.soft import noticeable, sigmoid
from railbird.bots.personas.traits import PREFLOP_GROUPS, Taste
from railbird.bots.personas.values import traits_of
from railbird.bots.policies import sizing
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.situation import Situation
from railbird.bots.policies.spot import Spot
from railbird.cards.variant import VARIANTS
from railbird.game.action import Action

_URGES: Final = ("pair_shove", "big_card_shove", "limper_shove", "steal_shove", "tilt_shove")


class PersonaPolicy(Policy):
    games: ClassVar[tuple[str, ...]] = tuple(VARIANTS)

    def __init__(self, settings: BotSettings) -> None:
        self.traits: Final = traits_of(settings.values)
        self._tastes: Final = Tastes(settings.of(Taste))


class PreflopPersona(PersonaPolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = PREFLOP_GROUPS

    def mix(self, spot: Spot) -> Mix:
        view, traits = spot.view, self.traits
        situation = Situation(view)
        seen = preflop_spot(view, situation, spot.mood)
        hand = self._tastes.hand(view.hole, view.setup.variant)
        cuts = cutoffs(traits, seen)
        fold, call, raises, shove, trap, bluff = preflop_chances(traits, seen, hand, cuts)
        fold, call = noticeable(fold), noticeable(call)
        raises, shove = noticeable(raises), noticeable(shove)
        total = fold + call + raises + shove
        raise_width, play_width = sigmoid(cuts[0]) * seen.can_raise, sigmoid(cuts[1])

        choices: Choices = []
        if fold:
            choices.append((Action.fold(), fold / total))
        if call:
            choices.append((view.legal.check_or_call(), call / total))
        if raises:
            choices += preflop_raises(traits, view, situation, hand.rank, raises / total)
        if shove:
            choices.append((sizing.shove(view), shove / total))

        facts: Facts = {
            "rank": hand.rank,
            "raise_width": raise_width,
            "play_width": play_width,
            "raise_chance": raises / total,
            "shove_chance": shove / total,
            "trap_chance": min(trap * seen.can_raise, call) / total,
            "bluff_chance": min(bluff, raises) / total,
            "mood": spot.mood,
        }
        if shove:
            urges = list(shove_urges(traits, seen, hand))
            branch = facts["urge"] = _URGES[urges.index(max(urges))]
        elif trap * seen.can_raise > 0.5:
            branch = "trap"
        elif raises and 2 * bluff > raises:
            branch = "bluff"
        elif max(fold, call, raises) < total:
            branch = "edge"
        elif call and hand.pair == 14 and hand.rank > play_width and not seen.free:
            branch = "aces"
        elif call:
            branch = "check" if seen.free else "call" if seen.raises else "limp"
        else:
            branch = "fold" if fold else "push" if is_short(traits, situation) else "raise"
        return mixed(choices, branch, facts)
