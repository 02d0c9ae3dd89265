"""A persona before the flop."""

from functools import lru_cache
from typing import ClassVar, Final

from railbird.bots import sizing
from railbird.bots.decision import Choices, Facts, Mix
from railbird.bots.parameters import Parameters
from railbird.bots.personas.features import preflop_spot, starting_hand
from railbird.bots.personas.preference import Tastes
from railbird.bots.personas.preflop_model import (
    PreflopSpot,
    StartingHand,
    cutoffs,
    preflop_chances,
    shove_urges,
)
from railbird.bots.personas.soft import noticeable, sigmoid
from railbird.bots.personas.traits import PREFLOP_GROUPS, PreflopTraits, gathered
from railbird.bots.policy import Policy, Settings
from railbird.bots.preflop.situation import Situation
from railbird.bots.spot import Spot
from railbird.cards.holdings import hand_class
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
_PLANS_KEPT: Final = 2048
_MOOD_STEPS: Final = 10


class _Answer:
    __slots__ = ("branch", "choices", "raise_chance", "shove_chance")

    def __init__(self, choices: Choices, branch: str, raises: float, shoves: float) -> None:
        self.choices: Final = choices
        self.branch: Final = branch
        self.raise_chance: Final = raises
        self.shove_chance: Final = shoves


class _Plan:
    """How one persona plays one spot, whatever its cards. The same few spots keep coming up."""

    def __init__(
        self, traits: PreflopTraits, view: View, situation: Situation, mood: float
    ) -> None:
        self.traits: Final = traits
        self.spot: Final[PreflopSpot] = preflop_spot(view, situation, mood)
        self.cuts: Final = cutoffs(traits, self.spot)
        self.raise_width: Final[float] = sigmoid(self.cuts[0]) * self.spot.can_raise
        self.play_width: Final[float] = sigmoid(self.cuts[1])
        limit = traits.reshove_bb if situation.raises else traits.open_shove_bb
        self.short: Final[bool] = situation.stack_bb <= limit
        self.by_class: Final[dict[int, _Answer]] = {}
        self._sure: Final[dict[tuple[str, int], _Answer]] = {}

    def answer(self, view: View, situation: Situation, hand: StartingHand, cell: int) -> _Answer:
        chances = preflop_chances(self.traits, self.spot, hand, self.cuts)
        fold, call, raises, shove = [noticeable(chance) for chance in chances]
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
        branch = self._branch(hand, fold, call, raises, shove)
        answer = _Answer(choices, branch, raises / total, shove / total)
        # Sure answers are few, so keeping one for each class costs next to no memory.
        if len(choices) == 1 and cell >= 0:
            self.by_class[cell] = self._sure.setdefault((branch, choices[0][0].to), answer)
        return answer

    def _branch(
        self, hand: StartingHand, fold: float, call: float, raises: float, shove: float
    ) -> str:
        traits, spot, rank = self.traits, self.spot, hand.rank
        if shove:
            urges = shove_urges(traits, spot, hand, float(rank < self.play_width))
            return _URGES[urges.index(max(urges))]
        if call > 0.5 and rank < traits.trap_width and spot.can_raise:
            return "trap"
        bluffing = traits.reraise_bluff if spot.raises else traits.steal_bluff * spot.stealing
        if raises and bluffing and rank > 1.5 * self.raise_width:
            return "bluff"
        if (fold > 0) + (call > 0) + (raises > 0) > 1:
            return "edge"
        if call and hand.pair == 14 and rank > self.play_width and not spot.free:
            return "aces"
        if call:
            return "check" if spot.free else "call" if spot.raises else "limp"
        return "fold" if fold else "push" if self.short else "raise"

    def _raise(self, view: View, situation: Situation, rank: float) -> Action:
        traits, blind = self.traits, situation.blind
        if self.short:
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


_plans: Final[dict[object, _Plan]] = {}


@lru_cache(256)
def _identity(traits: PreflopTraits) -> object:
    """One token for equal traits, so that fresh copies of a persona share its plans."""
    return object()


class PreflopPersona(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = PREFLOP_GROUPS
    games: ClassVar[tuple[str, ...]] = tuple(VARIANTS)

    def __init__(self, settings: Settings) -> None:
        self.traits: Final[PreflopTraits] = gathered(PreflopTraits, settings)
        self._identity: Final = _identity(self.traits)
        self._moody: Final = self.traits.tilt > 0 or self.traits.tilt_shove > 0
        self._taste: Final = Tastes(self.traits)

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        hole, variant, situation = view.hole, view.setup.variant, Situation(view)
        mood = int(spot.mood * _MOOD_STEPS + 0.5) / _MOOD_STEPS if self._moody else 0.0
        plan, taste = self._plan(view, situation, mood), self._taste.at(variant)
        cell = hand_class(hole[0], hole[1]) if len(hole) == 2 else -1
        answer = plan.by_class.get(cell)
        if answer is None:
            answer = plan.answer(view, situation, starting_hand(hole, taste), cell)
        facts: Facts = {
            "rank": taste.rank(hole),
            "raise_width": plan.raise_width,
            "play_width": plan.play_width,
            "raise_chance": answer.raise_chance,
            "shove_chance": answer.shove_chance,
        }
        return Mix(answer.choices, answer.branch, _WHY[answer.branch], facts)

    def _plan(self, view: View, situation: Situation, mood: float) -> _Plan:
        setup, legal, rake = view.setup, view.legal, view.setup.rules.rake
        # All that a plan reads.
        key = (
            (self._identity, mood, setup.variant.hole_cards, setup.variant.lowest_rank),
            (setup.blinds, setup.antes, setup.big_blind, setup.opener, setup.dead_money),
            (rake.share, rake.cap, view.seat, view.in_position, view.me.bet, view.winnable_pot),
            (legal.to_call, legal.min_to, legal.max_to, situation.stack_bb, situation.entered),
            (situation.raises, situation.callers, situation.raiser, situation.raised_to),
        )
        plan = _plans.get(key)
        if plan is None:
            if len(_plans) >= _PLANS_KEPT:
                _plans.clear()
            plan = _plans[key] = _Plan(self.traits, view, situation, mood)
        return plan
