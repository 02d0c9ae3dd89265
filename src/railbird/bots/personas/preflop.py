"""A persona before the flop."""

from typing import ClassVar, Final

from railbird.bots.decision import Choices, Facts, Mix
from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.personas.features import Tastes, preflop_spot
from railbird.bots.personas.preflop_model import cutoffs, preflop_chances, shove_urges
from railbird.bots.personas.sizes import is_short, preflop_raises
from railbird.bots.personas.soft import flag, noticeable, sigmoid
from railbird.bots.personas.traits import PREFLOP_GROUPS, Taste
from railbird.bots.personas.values import traits_of
from railbird.bots.policies import sizing
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.situation import Situation
from railbird.bots.policies.spot import Spot
from railbird.cards.variant import VARIANTS
from railbird.game.action import Action

_HAND: Final = "a top {rank:.1%} hand to its taste"
_RANGES: Final = "; here it raises the top {raise_width:.0%} and plays the top {play_width:.0%}"
_WHY: Final = {
    "fold": _HAND + ", and here it plays only {play_width:.0%}",
    "check": _HAND + " sees a free flop; here it raises the top {raise_width:.0%}",
    "limp": _HAND + " is worth a limp" + _RANGES,
    "call": _HAND + " is worth a call" + _RANGES,
    "raise": _HAND + " is worth a raise" + _RANGES,
    "push": _HAND + ", and with so short a stack its raise is all-in" + _RANGES,
    "edge": _HAND + " is a close decision, so it mixes" + _RANGES,
    "bluff": _HAND + " is no value raise, but it bluffs {raise_chance:.0%} of the time" + _RANGES,
    "trap": _HAND + ": it hides its best hands by just calling",
    "aces": "it never folds aces",
    "pair_shove": _HAND + "; such a pair goes all-in {shove_chance:.0%} of the time",
    "big_card_shove": _HAND
    + "; big cards go all-in {shove_chance:.0%} of the time, to skip the flop",
    "limper_shove": _HAND + "; it shoves over weak limpers {shove_chance:.0%} of the time",
    "steal_shove": _HAND + "; it shoves to steal the blinds {shove_chance:.0%} of the time",
    "tilt_shove": _HAND + "; on tilt, it shoves anything {shove_chance:.0%} of the time",
}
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
        fold, call, raises, shove = preflop_chances(traits, seen, hand, cuts)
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

        bluffing = traits.reraise_bluff if seen.raises else traits.steal_bluff * seen.stealing
        if shove:
            urges = list(shove_urges(traits, seen, hand, flag(hand.rank < play_width)))
            branch = _URGES[urges.index(max(urges))]
        elif call > 0.5 and hand.rank < traits.trap_width and seen.can_raise:
            branch = "trap"
        elif raises and bluffing and hand.rank > 1.5 * raise_width:
            branch = "bluff"
        elif len(choices) > 1:
            branch = "edge"
        elif call and hand.pair == 14 and hand.rank > play_width and not seen.free:
            branch = "aces"
        elif call:
            branch = "check" if seen.free else "call" if seen.raises else "limp"
        else:
            branch = "fold" if fold else "push" if is_short(traits, situation) else "raise"
        facts: Facts = {
            "rank": hand.rank,
            "raise_width": raise_width,
            "play_width": play_width,
            "raise_chance": raises / total,
            "shove_chance": shove / total,
        }
        return Mix(choices, branch, _WHY[branch], facts)
