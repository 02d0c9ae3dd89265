"""The part of Railbird that a runtime plays by, translated from its Python."""

from typing import Any, Final

from pydantic import BaseModel, create_model

from railbird.bots.decision import Why
from railbird.bots.personas import cues
from railbird.bots.personas.features import starting_hand
from railbird.bots.personas.holding import holding
from railbird.bots.personas.mood import fade_of
from railbird.bots.personas.postflop import PostflopPersona
from railbird.bots.personas.preference import class_shape, omaha_features
from railbird.bots.personas.preflop import PreflopPersona
from railbird.bots.personas.traits import POSTFLOP_GROUPS, PREFLOP_GROUPS
from railbird.bots.policies.sit_and_go.leanings import persona_leanings
from railbird.bots.policies.sit_and_go.parameters import SitAndGo
from railbird.bots.policies.sit_and_go.play import TournamentPlay
from railbird.bots.policies.sit_and_go.showdowns import step_at
from railbird.bots.reading import Reading
from railbird.bots.reasons.case import Rules
from railbird.bots.reasons.postflop import postflop_reason
from railbird.bots.reasons.preflop import preflop_reason
from railbird.cards.holdings import hand_class
from railbird.embed import hand, messages
from railbird.embed.snapshot import view_from_snapshot
from railbird.game.dealer import deal_street
from railbird.game.event import Event
from railbird.runtime.translation.unit import translate

GROUPS: Final[tuple[type[BaseModel], ...]] = tuple(
    dict.fromkeys([*PREFLOP_GROUPS, *POSTFLOP_GROUPS, Reading, SitAndGo])
)
_DECLARED: Final[dict[str, Any]] = {
    name: (info.annotation, info) for group in GROUPS for name, info in group.model_fields.items()
}
Traits: Final = create_model("Traits", __module__=__name__, **_DECLARED)
"""Every parameter of a persona, in one message."""

_ROOTS: Final = (
    *(Traits, messages.Question, messages.FinishedHand, messages.TableState),
    *(messages.Answer, messages.Company, hand.view_from_actions, view_from_snapshot, hand.finished),
    *(PreflopPersona, PostflopPersona, TournamentPlay, persona_leanings),
    *(preflop_reason, postflop_reason, cues.decision_cue, cues.result_cue),
    *(
        starting_hand,
        holding,
        class_shape,
        omaha_features,
        hand_class,
        step_at,
        deal_street,
        fade_of,
    ),
)
_METHODS: Final = ("mix", "chances", "pick", "phh", "preview", "record", "label", "won", "action")
"""Those that only the hand-written C++ calls."""
_BY_HAND: Final = (
    # The kernel's, and look-ups in tables.
    *("rank_hand", "draws", "standing", "appraised", "random_equity", "_quantiles", "connectivity"),
    *("class_percentile", "omaha_percentile", "showdowns", "Showdowns"),
    *("Preference", "neutral_preference", "PersonaPolicy"),
    # These use more of Python than is translated.
    *("Card", "parse_cards", "whole_chips", "roll", "rebuild", "Spot", "Case.say", "_terms_of"),
)
_RENAMED: Final[dict[Any, str]] = {
    Why: "Text",
    Rules: "List<List<Text>>",
    Event: "Event",
    hand._Terms: "HandSoFar",
}
_NOTICE: Final = "// Translated from Railbird's Python."


def translated() -> dict[str, str]:
    """The text of each file, by name."""
    declared, defined = translate(_ROOTS, _METHODS, _BY_HAND, _RENAMED)
    heads = {
        "behaviour.hpp": ["#pragma once", '#include "before.hpp"'],
        "behaviour.cpp": ['#include "native.hpp"'],
    }
    return {
        name: "\n".join([_NOTICE, *head, "namespace runtime {", *lines, "}", ""])
        for (name, head), lines in zip(heads.items(), (declared, defined), strict=True)
    }
