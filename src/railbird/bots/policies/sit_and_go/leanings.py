"""How a bot's character bends sound sit-and-go play."""

from math import exp
from typing import Final

from railbird.bots.parameters import BotSettings
from railbird.bots.personas.traits import Character, Style
from railbird.bots.policies.habit.parameters import PreflopHabits
from railbird.bots.policies.sit_and_go.parameters import SitAndGo
from railbird.game.action import PREFLOP
from railbird.game.view import View

# The shares of hands that a player with no leaning raises and plays, with a deep stack.
_USUAL_RAISES: Final = 0.20
_USUAL_PLAYS: Final = 0.22
_CARRY_OVER: Final = 0.55
"""The power to which deep-stack habits carry over to the odds of a push or a call."""
_HABIT_SKILL: Final = 0.1


class Leanings:
    """`pushing` and `calling` multiply the odds of the sound ranges."""

    def __init__(self, given: SitAndGo, raises: float, plays: float, skill: float) -> None:
        self.given: Final = given
        self.pushing: Final[float] = _lean(raises, _USUAL_RAISES) * exp(given.sng_push_shift)
        self.calling: Final[float] = _lean(plays, _USUAL_PLAYS) * exp(given.sng_call_shift)
        # A weak player heeds the prizes little, and expects no more of the others.
        insight = 0.3 + 0.7 * skill
        self.awareness: Final[float] = given.icm_awareness * insight
        self.rivals_awareness: Final[float] = given.rival_icm_awareness * insight
        self.has_taste = False
        self.keeps_aces = False
        self.tilt = 0.0

    def boldness(self, edge: float) -> float:
        """The factor on the odds of a raise, against one whose risk premium is `edge` higher."""
        return exp(edge * (self.given.sng_pressure if edge > 0 else self.given.sng_caution))

    def keeps(self, view: View) -> bool:
        aces = len(view.hole) == 2 and min(view.hole) >= 48
        return self.keeps_aces and aces and view.street is PREFLOP


def leanings_of(settings: BotSettings) -> Leanings:
    given = settings.of(SitAndGo)
    if Style in settings.groups:
        return persona_leanings(given, settings.of(Style), settings.of(Character))
    if PreflopHabits in settings.groups:
        habits = settings.of(PreflopHabits)
        return Leanings(given, habits.raise_width, habits.play_width, _HABIT_SKILL)
    return Leanings(given, _USUAL_RAISES, _USUAL_PLAYS, 1.0)


def persona_leanings(given: SitAndGo, style: Style, character: Character) -> Leanings:
    raises = max(style.three_bet_width, style.open_defend_width, style.open_width)
    plays = max(raises, style.limp_defend_width, style.limp_width)
    leanings = Leanings(given, raises, plays, character.skill)
    leanings.has_taste = True
    leanings.keeps_aces, leanings.tilt = character.keeps_nuts, character.tilt
    return leanings


def bent(width: float, odds: float) -> float:
    """The width with its odds multiplied. Even "any two cards" can be bent."""
    width = min(width, 0.95) if odds < 1 else width
    return width * odds / (width * odds + 1 - width)


def _lean(width: float, usual: float) -> float:
    width = min(0.98, max(0.005, width))
    return float((width / (1 - width) * (1 - usual) / usual) ** _CARRY_OVER)
