"""A trick as a policy, for every street."""

from typing import ClassVar, Final, Literal

from railbird.bots.decision import Mix, surely
from railbird.bots.parameters import Parameters, option
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.spot import Spot
from railbird.bots.policies.tricks import plays

_SWITCHES: Final = (
    "small_ball",
    "three_bet_everything",
    "nut_peddler",
    "nut_peddler",
    "always_pot",
)
_HANDS_PER_SWITCH: Final = 40


class Trick(Parameters):
    """One simple way to beat a bot."""

    trick: Literal[
        "always_shove", "shove_strong", "always_min_raise", "always_pot", "river_overbet",
        "three_bet_everything", "float_and_stab", "check_raise_cbets", "limp_reraise",
        "blocking_bets", "nut_peddler", "small_ball", "backward_sizes", "switcher", "solid",
    ] = option("solid", "The trick that it plays; `railbird bots` describes each.")  # fmt: skip


class TrickPolicy(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Trick,)

    def mix(self, spot: Spot) -> Mix:
        view, trick = spot.view, str(self.settings.of(Trick).trick)
        if trick == "switcher":
            hand = spot.model.observer.tally(view.me.name).hands + 1
            trick = _SWITCHES[hand // _HANDS_PER_SWITCH % len(_SWITCHES)]
        return surely(getattr(plays, trick)(view), trick, {})
