"""A persona before the flop."""

from typing import ClassVar, Final

from railbird.bots import sizing
from railbird.bots.decision import Choices, Facts, Mix
from railbird.bots.parameters import Parameters
from railbird.bots.personas.features import preflop_spot, starting_hand
from railbird.bots.personas.preference import preference
from railbird.bots.personas.preflop_model import (
    PreflopSpot,
    StartingHand,
    cutoffs,
    preflop_chances,
    shove_urges,
)
from railbird.bots.personas.soft import noticeable, sigmoid
from railbird.bots.personas.traits import PREFERENCES, PREFLOP_GROUPS, PreflopTraits, gathered
from railbird.bots.policy import Policy, Settings
from railbird.bots.preflop.situation import Situation
from railbird.bots.spot import Spot
from railbird.cards.variant import VARIANTS
from railbird.game.action import Action
from railbird.game.view import View

_HAND: Final = "a top {rank:.1%} hand to its taste"
_RANGES: Final = "; here it raises {raise_width:.0%} of hands and plays {play_width:.0%}"
_WHY: Final = {
    "fold": _HAND + ", and here it plays only {play_width:.0%}",
    "check": _HAND + " sees a free flop; here it raises {raise_width:.0%}",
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
_COMMITTED: Final = 0.4  # Of the stack: past this, a raise cannot fold to a shove.


class PreflopPersona(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = PREFLOP_GROUPS
    games: ClassVar[tuple[str, ...]] = tuple(VARIANTS)

    def __init__(self, settings: Settings) -> None:
        self.traits: Final[PreflopTraits] = gathered(PreflopTraits, settings)
        self._ratings: Final = self.traits.ratings

    def mix(self, spot: Spot) -> Mix:
        view, traits, variant = spot.view, self.traits, spot.view.setup.variant
        situation = Situation(view)
        seen = preflop_spot(view, situation, spot.mood)
        taste = preference(self._ratings, traits.strict_dominance, variant)
        hand = starting_hand(view.hole, taste, preference(PREFERENCES["neutral"], False, variant))
        cuts = cutoffs(traits, seen)
        fold, call, raises, shove = map(noticeable, preflop_chances(traits, seen, hand, cuts))
        total = fold + call + raises + shove
        choices: Choices = []
        if fold:
            choices.append((Action.fold(), fold / total))
        if call:
            choices.append((view.legal.check_or_call(), call / total))
        if raises:
            choices.append((self._raise(view, situation, hand.rank), raises / total))
        if shove:
            choices.append((sizing.shove(view), shove / total))
        facts: Facts = {
            "rank": hand.rank,
            "raise_width": sigmoid(cuts[0]) * seen.can_raise,
            "play_width": sigmoid(cuts[1]),
            "raise_chance": raises / total,
            "shove_chance": shove / total,
        }
        branch = self._branch(seen, hand, facts, fold, call)
        if branch == "raise" and self._is_short(situation):
            branch = "push"
        return Mix(choices, branch, _WHY[branch], facts)

    def _branch(
        self, seen: PreflopSpot, hand: StartingHand, facts: Facts, fold: float, call: float
    ) -> str:
        raises, rank = facts["raise_chance"], hand.rank
        if facts["shove_chance"]:
            urges = shove_urges(self.traits, seen, hand, float(rank < facts["play_width"]))
            return _URGES[urges.index(max(urges))]
        if call > 0.5 and rank < self.traits.trap_width and seen.can_raise:
            return "trap"
        if raises and rank > 1.5 * facts["raise_width"] + 0.02 and raises < 0.98:
            return "bluff" if self.traits.steal_bluff or self.traits.reraise_bluff else "edge"
        if (fold > 0) + (call > 0) + (raises > 0) > 1:
            return "edge"
        if call and hand.pair == 14 and rank > facts["play_width"]:
            return "aces"
        if call:
            return "check" if seen.free else "call" if seen.raises else "limp"
        return "fold" if fold else "raise"

    def _is_short(self, situation: Situation) -> bool:
        traits = self.traits
        return situation.stack_bb <= (
            traits.reshove_bb if situation.raises else traits.open_shove_bb
        )

    def _raise(self, view: View, situation: Situation, rank: float) -> Action:
        traits, blind = self.traits, situation.blind
        if self._is_short(situation):
            return sizing.shove(view)
        if not situation.raises:
            dead = sum(view.setup.antes) / 2
            total = (traits.open_size + traits.limper_size * situation.callers) * blind + dead
        else:
            multiple = traits.three_bet_size if situation.raises == 1 else traits.four_bet_size
            total = (multiple + situation.callers) * situation.raised_to
        total *= 1 + traits.size_tell * (0.6 if rank < 0.05 else 0.2 if rank < 0.12 else 0.0)
        # People raise in round numbers: tenths of a big blind at the finest.
        return sizing.raise_to(view, round(10 * total / blind) * blind / 10, _COMMITTED)
