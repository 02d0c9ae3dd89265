"""A persona's traits as plain attributes, which compiled code reads at no cost.

`traits` declares them, and says what each means.
"""

from collections.abc import Mapping
from typing import Any, Final

from railbird.bots.parameters import Parameters
from railbird.bots.personas.traits import RATINGS
from railbird.bots.policy import Settings


def trait_values(settings: Settings, groups: tuple[type[Parameters], ...]) -> dict[str, Any]:
    return {name: value for group in groups for name, value in vars(settings.of(group)).items()}


class SharedTraits:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self.skill: Final[float] = values["skill"]
        self.position: Final[float] = values["position"]
        self.tilt: Final[float] = values["tilt"]
        self.size_tell: Final[float] = values["size_tell"]
        self.keeps_nuts: Final[bool] = values["keeps_nuts"]
        self.ratings: Final[tuple[float, ...]] = tuple([values[name] for name in RATINGS])
        self.strict_dominance: Final[bool] = values["strict_dominance"]


class PreflopTraits(SharedTraits):
    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self.three_bet_width: Final[float] = values["three_bet_width"]
        self.open_defend_width: Final[float] = values["open_defend_width"]
        self.open_width: Final[float] = values["open_width"]
        self.limp_defend_width: Final[float] = values["limp_defend_width"]
        self.limp_width: Final[float] = values["limp_width"]
        self.trap_width: Final[float] = values["trap_width"]
        self.trap_spring: Final[float] = values["trap_spring"]
        self.four_bet_width: Final[float] = values["four_bet_width"]
        self.stack_off_width: Final[float] = values["stack_off_width"]
        self.mixing: Final[float] = values["mixing"]
        self.raise_mixing: Final[float] = values["raise_mixing"]
        self.blind_defence: Final[float] = values["blind_defence"]
        self.small_blind_limp: Final[float] = values["small_blind_limp"]
        self.blind_raise: Final[float] = values["blind_raise"]
        self.blind_reraise: Final[float] = values["blind_reraise"]
        self.early_limp: Final[float] = values["early_limp"]
        self.limp_call: Final[float] = values["limp_call"]
        self.cheap_call: Final[float] = values["cheap_call"]
        self.short_handed: Final[float] = values["short_handed"]
        self.cold_call: Final[float] = values["cold_call"]
        self.raiser_respect: Final[float] = values["raiser_respect"]
        self.multiway: Final[float] = values["multiway"]
        self.crowd_appeal: Final[float] = values["crowd_appeal"]
        self.blind_overcall: Final[float] = values["blind_overcall"]
        self.depth_awareness: Final[float] = values["depth_awareness"]
        self.ante_awareness: Final[float] = values["ante_awareness"]
        self.rake_awareness: Final[float] = values["rake_awareness"]
        self.steal_bluff: Final[float] = values["steal_bluff"]
        self.reraise_bluff: Final[float] = values["reraise_bluff"]
        self.ace_opening: Final[float] = values["ace_opening"]
        self.high_card_discount: Final[float] = values["high_card_discount"]
        self.suited_call: Final[float] = values["suited_call"]
        self.late_high_card: Final[float] = values["late_high_card"]
        self.pair_flatting: Final[float] = values["pair_flatting"]
        self.open_size: Final[float] = values["open_size"]
        self.limper_size: Final[float] = values["limper_size"]
        self.three_bet_size: Final[float] = values["three_bet_size"]
        self.four_bet_size: Final[float] = values["four_bet_size"]
        self.pair_shove: Final[float] = values["pair_shove"]
        self.pair_shove_rank: Final[int] = values["pair_shove_rank"]
        self.big_card_shove: Final[float] = values["big_card_shove"]
        self.limper_shove: Final[float] = values["limper_shove"]
        self.steal_shove: Final[float] = values["steal_shove"]
        self.open_shove_bb: Final[float] = values["open_shove_bb"]
        self.reshove_bb: Final[float] = values["reshove_bb"]
        self.tilt_shove: Final[float] = values["tilt_shove"]


class PostflopTraits(SharedTraits):
    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self.suited_rating: Final[float] = values["suited_rating"]
        self.connected_rating: Final[float] = values["connected_rating"]
        self.hole_bias: Final[float] = values["hole_bias"]
        self.flush_bias: Final[float] = values["flush_bias"]
        self.straight_bias: Final[float] = values["straight_bias"]
        self.backdoor_bias: Final[float] = values["backdoor_bias"]
        self.top_pair_caution: Final[float] = values["top_pair_caution"]
        self.overcard_fear: Final[float] = values["overcard_fear"]
        self.inherited_bias: Final[float] = values["inherited_bias"]
        self.bet_width: Final[float] = values["bet_width"]
        self.initiative: Final[float] = values["initiative"]
        self.donk_caution: Final[float] = values["donk_caution"]
        self.flop_donk_caution: Final[float] = values["flop_donk_caution"]
        self.position_bet: Final[float] = values["position_bet"]
        self.stab: Final[float] = values["stab"]
        self.turn_bet: Final[float] = values["turn_bet"]
        self.river_bet: Final[float] = values["river_bet"]
        self.slow_play: Final[float] = values["slow_play"]
        self.bluff: Final[float] = values["bluff"]
        self.bluff_initiative: Final[float] = values["bluff_initiative"]
        self.bluff_draw: Final[float] = values["bluff_draw"]
        self.bluff_crowd: Final[float] = values["bluff_crowd"]
        self.scare_bluff: Final[float] = values["scare_bluff"]
        self.hopeless_bluff: Final[float] = values["hopeless_bluff"]
        self.turn_bluff: Final[float] = values["turn_bluff"]
        self.river_bluff: Final[float] = values["river_bluff"]
        self.postflop_mixing: Final[float] = values["postflop_mixing"]
        self.call_width: Final[float] = values["call_width"]
        self.raise_width: Final[float] = values["raise_width"]
        self.raise_bluff: Final[float] = values["raise_bluff"]
        self.check_raise: Final[float] = values["check_raise"]
        self.call_mixing: Final[float] = values["call_mixing"]
        self.price_sense: Final[float] = values["price_sense"]
        self.draw_call: Final[float] = values["draw_call"]
        self.position_call: Final[float] = values["position_call"]
        self.turn_call: Final[float] = values["turn_call"]
        self.river_call: Final[float] = values["river_call"]
        self.raise_respect: Final[float] = values["raise_respect"]
        self.barrel_respect: Final[float] = values["barrel_respect"]
        self.pot_respect: Final[float] = values["pot_respect"]
        self.crowd_respect: Final[float] = values["crowd_respect"]
        self.limped_pot: Final[float] = values["limped_pot"]
        self.commitment: Final[float] = values["commitment"]
        self.bet_size: Final[float] = values["bet_size"]
        self.bluff_size: Final[float] = values["bluff_size"]
        self.raise_size: Final[float] = values["raise_size"]
        self.size_variety: Final[float] = values["size_variety"]
        self.shove_spr: Final[float] = values["shove_spr"]
