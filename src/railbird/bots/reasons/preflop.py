"""Reasons before the flop: the hand, the seat or the price, and how wide the bot plays there."""

from typing import Final

from railbird.bots.policies.ranking import hand_rank
from railbird.bots.policies.situation import Situation
from railbird.bots.reasons.case import BY_PLAN, Case, Rules
from railbird.equity.hand_names import starting_name
from railbird.game.action import CALL, CHECK, FOLD, RAISE, Kind

_PREMIUM: Final = 0.06
"""Of all starting hands. No raise with one of these is called a bluff."""
_GOOD: Final = 0.2
"""No raise with a hand outside these is said to be for value."""
_VALUE_EQUITY: Final = 0.45
_WIDE: Final = 0.6
"""Nobody speaks of a top 97% hand."""
_SHORT_BB: Final = 25
_SEATS: Final = {
    "UTG": "from under the gun",
    "LJ": "from the lojack",
    "HJ": "from the hijack",
    "CO": "from the cutoff",
    "BTN": "from the button",
    "SB": "from the small blind",
    "BB": "from the big blind",
}

_BY_RULE: Final = ("no_numbers", '{verb}, by its "{rule}" rule')
_BY_CHART: Final = ("charted", "{verb}, by its chart")
_RULES: Final[dict[Kind, Rules]] = {
    FOLD: (
        _BY_RULE,
        BY_PLAN,
        _BY_CHART,
        ("mostly_stays", "folds this time, though it usually plays on"),
        ("tightens", "folds {seat}, having more to lose than they do"),
        ("raised", "folds to {bet} {equity}"),
        (
            "falls_short more_betting",
            "folds to {bet}, as {odds} is too little with more bets to come",
        ),
        ("pays", "folds to {bet}, keeping better hands to defend with"),
        ("raised", "folds to {bet}, against which it wants a top {wanted} hand"),
        ("raised", "folds to {bet}, not liking it enough at {odds}"),
        ("pushing", "folds {seat}, {depth}, where it wants a top {wanted} hand"),
        ("", "folds {seat}, where it wants a top {wanted} hand"),
        ("", "folds {seat}, not liking it enough to play"),
    ),
    CHECK: (
        _BY_RULE,
        BY_PLAN,
        _BY_CHART,
        ("tightens", "checks, having more to lose than they do"),
        ("trap", "checks, to hide its strength"),
        ("mostly_raises", "checks this time, though it usually raises"),
        ("", "checks and sees a free flop"),
    ),
    CALL: (
        _BY_RULE,
        BY_PLAN,
        _BY_CHART,
        ("tightens", "just {verb}, having more to lose than they do"),
        ("holds_back value", "just calls at {odds}, having more to lose than they do"),
        ("trap can_raise", "just {verb}, to hide its strength"),
        ("priced_in", "{verb}, priced in at {odds}"),
        ("mostly_raises", "just {verb} this time, though it usually raises"),
        ("mostly_folds", "{verb} this time, getting {odds}, though it usually folds"),
        ("!raised more_betting !short", "{verb}, hoping for a cheap flop"),
        ("!raised", "{verb}, getting {odds}"),
        ("falls_short", "{verb} {bet}, getting {odds}, so as not to be run over"),
        ("", "{verb} {bet} {equity}"),
        ("cheap", "{verb} {bet}, priced in at {odds}"),
        ("big_blind more_betting", "defends its big blind against {bet}, getting {odds}"),
        ("in_position more_betting", "{verb} {bet} in position, getting {odds}"),
        ("more_betting", "{verb} {bet} to see a flop, getting {odds}"),
        ("", "{verb} {bet}, liking it enough at {odds}"),
    ),
    RAISE: (
        _BY_RULE,
        BY_PLAN,
        _BY_CHART,
        ("tilt_shove", "{verb} in a fit of tilt"),
        ("pair_shove", "{verb} rather than play a pair after the flop"),
        ("big_card_shove", "{verb} rather than play big cards after the flop"),
        ("limper_shove", "{verb} to punish the limping"),
        ("steal_shove", "{verb} to steal the blinds"),
        ("leans !premium", "{verb} {seat}, leaning on those with more to lose"),
        ("bluff !premium !raised", "{verb} {seat} as a steal"),
        ("bluff !premium rare", "{verb} as a rare bluff{folds}"),
        ("bluff !premium", "{verb} as a bluff{folds}"),
        ("bluff", "{verb} to put them to the test{folds}"),
        ("all_in !weighed_folds", "{verb} {equity}"),
        ("all_in", "{verb} {seat}, {depth}, as it would with {range}"),
        ("all_in pushing", "{verb} {seat}, {depth}"),
        ("all_in !value", "{verb}, {depth}{folds}{called}"),
        ("rare !premium", "{verb} this time, to mix it up"),
        ("raised value", "{verb} for value{called}"),
        ("raised", "{verb}, as it would with {range}"),
        ("raised", "{verb} to put them to the test{folds}{called}"),
        ("", "{verb} {seat}, as it would with {range}"),
        ("solved", "{verb} {seat}"),
        ("", "{verb} {seat}, at the loose end of its range"),
    ),
}


def preflop_reason(case: Case) -> str:
    view, situation = case.view, Situation(case.view)
    position, rank = view.setup.position(view.seat), hand_rank(view)
    depth = view.effective_stack / view.big_blind
    kind = view.preview(case.action).kind
    case.tag(
        raised=situation.raises,
        all_in=case.all_in,
        big_blind=position == "BB" and not situation.entered,
        short=depth <= _SHORT_BB,
        premium=rank <= _PREMIUM,
        value=rank <= _GOOD and case.facts.get("equity_called", 1) >= _VALUE_EQUITY,
        pushing="push_width" in case.facts,
    )
    case.slots["verb"] = _verb(case, kind, situation)
    case.slots["seat"] = _SEATS.get(position, "from early position")
    if situation.raises:
        shoved = not view.players[situation.raiser].stack
        raise_ = "the raise" if situation.raises == 1 else f"the {situation.raises + 1}-bet"
        case.slots["bet"] = "the shove" if shoved else raise_
        if shoved:  # Whoever else has chips, this is a matter of the showdown.
            case.tags.discard("more_betting")
        if kind is CALL and view.legal.to_call == view.me.stack:
            case.slots["bet"] += " for its last chips"
    if 2 <= depth <= _SHORT_BB:
        case.slots["depth"] = f"{depth:.0f} big blinds deep"
    _widths(case, kind)
    _motives(case)
    return f"{starting_name(view.hole)}: {case.say(_RULES[kind])}"


def _verb(case: Case, kind: Kind, situation: Situation) -> str:
    if kind is CALL:
        if situation.raises:
            return "calls"
        return "completes" if case.view.me.bet else "limps behind" if situation.callers else "limps"
    if kind is not RAISE:
        return f"{kind}s"
    if case.all_in:
        return case.all_in_verb()
    if situation.raises:
        return f"{situation.raises + 2}-bets"
    return "raises" if situation.callers else "opens"


def _widths(case: Case, kind: Kind) -> None:
    """A width is told only where the hand is on the side of it that the action says."""
    facts = case.facts
    keys: tuple[str, ...] = ("play_width", "call_width") if kind is FOLD else ()
    if kind is RAISE or "raised" not in case.tags:
        keys += ("push_width", "raise_width")
    widths = [facts[key] for key in keys if key in facts]
    if not widths or "rank" not in facts:
        return
    width = widths[0]
    share = f"{max(width, 0.01):.0%}"
    if facts["rank"] <= width:
        case.slots["range"] = "most hands" if width > _WIDE else f"its top {share} of hands"
    elif width <= _WIDE:
        case.slots["wanted"] = share


def _motives(case: Case) -> None:
    facts, chance = case.facts, case.chances[case.action]
    if "for_value" in facts:
        bluffs = 1 - facts["for_value"] / max(case.raises, 1e-9)
    else:
        bluffs = facts.get("bluff_chance", 0) / max(facts.get("raise_chance", 0), 1e-9)
    case.tag(
        bluff=bluffs > 0.5,
        trap=facts.get("trap_chance", 0) > chance / 2,
        weighed_folds="fold_equity" in facts,
    )
    if case.all_in and facts.get("shove_chance", 0) > chance / 2:
        case.tags.add(str(facts.get("urge", "")))
    called = facts.get("equity_called", 0)
    case.slots["called"] = f", with about {called:.0%} equity when called" if called else ""
