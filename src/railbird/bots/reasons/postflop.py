"""Reasons after the flop. The cards limit what may be said, and the bot's numbers pick from it."""

from collections import Counter
from typing import Final

from railbird.bots.reasons.case import BY_PLAN, Case, Rules
from railbird.equity.board import standing
from railbird.equity.hand_names import Made, name_hand
from railbird.game.action import CALL, CHECK, FLOP, FOLD, RAISE, RIVER, Kind
from railbird.game.view import View

_BLUFFING_BRANCHES: Final = ("bluff", "semi_bluff", "semi_bluff_raise", "check_raise_bluff", "stab")
_TRAPPING_BRANCHES: Final = ("trap", "slow_play", "rope_a_dope")
_AGAINST: Final = {
    "random": "against random cards",
    "fixed": "against a typical range",
    "vpip": "by its read",
    "actions": "by its read",
}
_FEW_TIES: Final = 0.05
"""`hs` counts a tie as half, so with more ties than this it is not the chance of being ahead."""
_VALUE_EDGE: Final = 0.08
"""Value bets begin this far below `value_from`."""

_BY_RULE: Final = ("no_numbers !nuts", '{verb}, by its "{rule}" rule')
_RULES: Final[dict[Kind, Rules]] = {
    FOLD: (
        _BY_RULE,
        BY_PLAN,
        ("nuts", "folds, though nothing beats it{yet}"),
        ("mostly_stays", "folds this time, though it usually plays on"),
        ("board", "folds rather than pay for a split at best"),
        ("", "folds {equity}"),
        ("falls_short more_betting", "folds, as {odds} is too little with more bets to come"),
        ("pays", "folds, keeping better hands to defend with"),
        ("big", "lays it down at {odds}, fearing better{behind}"),
        ("draw", "folds rather than chase at {odds}"),
        ("pair", "folds, not trusting it at {odds}{behind}"),
        ("", "folds, with too little to call at {odds}"),
    ),
    CHECK: (
        _BY_RULE,
        BY_PLAN,
        ("!can_raise", "checks, with nobody left to bet against"),
        ("raked_split", "{verb}, as betting into a split would only feed the rake"),
        ("splits", "{verb}, expecting to split the pot"),
        ("holds_back ahead", "{verb}, having more to lose than they do"),
        ("strong !river", "{verb}, slow-playing it"),
        ("strong trap !in_position", "checks, hoping that they bet"),
        ("mostly_raises", "{verb} this time, though it usually bets"),
        ("nuts", "{verb}, though nothing beats it{yet}"),
        ("to_the_raiser", "checks to the raiser"),
        ("draw !big in_position", "checks behind for a free card"),
        ("draw !big", "checks, hoping to draw cheaply"),
        ("pair river in_position", "checks behind and takes the showdown"),
        ("big ahead", "{verb}, not sure enough of it to bet{read}"),
        ("pair ahead", "{verb} to keep the pot small{read}"),
        ("big", "{verb}, wary of better{behind}"),
        ("pair", "{verb}, hoping for a cheap showdown{behind}"),
        ("ahead", "{verb}, as it may be good without a bet{read}"),
        ("river", "{verb} rather than bluff"),
        ("", "{verb}, with nothing worth a bet"),
    ),
    CALL: (
        _BY_RULE,
        BY_PLAN,
        ("raked_split", "just calls, as raising into a split would only feed the rake"),
        ("nuts splits", "{verb} for its share of the pot, as nothing beats it{yet}"),
        ("holds_back ahead", "just calls at {odds}, having more to lose than they do"),
        ("strong can_raise !river trap", "just calls, slow-playing it"),
        ("nuts can_raise", "just calls, though nothing beats it{yet}"),
        ("nuts", "{verb}, as nothing beats it{yet}"),
        ("splits", "{verb} hoping for a split, getting {odds}"),
        ("split_call", "{verb}, getting {odds} with a fair chance of a split"),
        ("priced_in", "{verb}, priced in at {odds}"),
        ("mostly_raises", "just calls this time, though it usually raises"),
        ("mostly_folds river !big", "makes a hero call at {odds}, though it usually folds"),
        ("mostly_folds", "{verb} this time, getting {odds}, though it usually folds"),
        ("falls_short", "{verb}, getting {odds}, so as not to be run over"),
        ("draw !pair", "{verb} to draw, {equity}"),
        ("river !ahead !big", "{verb} to catch a bluff, {equity}"),
        ("", "{verb} {equity}"),
        ("cheap !ahead", "{verb}, priced in at {odds}"),
        ("draw !pair", "{verb} to draw, getting {odds}"),
        ("draw !big", "{verb}, getting {odds} with outs to improve"),
        ("ahead big", "{verb}, too good to fold at {odds}{read}"),
        ("ahead", "{verb} at {odds}, as it may well be good{read}"),
        ("big", "{verb} at {odds}, unwilling to let it go{read}"),
        ("river pair", "{verb} to catch a bluff, getting {odds}{read}"),
        ("river", "makes a hero call at {odds}{read}"),
        ("pair", "{verb} to see another card, getting {odds}{read}"),
        ("", "{verb} at {odds}, hoping to improve"),
    ),
    RAISE: (
        _BY_RULE,
        BY_PLAN,
        ("splits", "{verb} to push them off a split"),
        ("nuts", "{verb} for value, as nothing beats it{yet}"),
        ("value big wet", "{verb} for value and to charge the draws{read}"),
        ("value big", "{verb} for value{read}"),
        ("value pair draw", "{verb} for value, with outs to improve"),
        ("value pair river", "{verb} for thin value{read}"),
        ("value pair", "{verb} for value and protection{read}"),
        ("leans", "{verb}, leaning on a stack with more to lose"),
        ("big ahead", "{verb} to put them to the test{folds}"),
        ("big", "{verb} to put them to the test, though it may be behind"),
        ("draw", "{verb} as a semi-bluff{folds}"),
        ("continues flop", "{verb}, following up its preflop raise{folds}"),
        ("value", "{verb}, as it may well be good{read}"),
        ("pair bluffing", "{verb}, turning it into a bluff{folds}"),
        ("pair", "{verb} to put them to the test{folds}"),
        ("tilted", "{verb} as a bluff, on tilt"),
        ("rare", "{verb} as a rare bluff{folds}"),
        ("continues", "{verb} as a bluff, keeping up the pressure{folds}"),
        ("checked_to", "{verb} as a bluff when checked to{folds}"),
        ("", "{verb} as a bluff{folds}"),
    ),
}


def postflop_reason(case: Case, ranges: str) -> str:
    view = case.view
    hand = name_hand(view.hole, view.board, view.setup.variant)
    kind = view.preview(case.action).kind
    beaten, ties = standing(view.hole, view.board, view.setup.variant)
    nuts, aggressor = not beaten, view.aggressor
    river, unopened = view.street is RIVER, not view.legal.to_call
    acted = [each.seat for each in view.actions if each.street is view.street]
    case.tag(
        flop=view.street is FLOP,
        river=river,
        nuts=nuts,
        board=hand.made is Made.BOARD,
        splits=ties > 0.5,
        pair=hand.made >= Made.WEAK_PAIR,
        big=hand.made >= Made.TOP_PAIR,
        draw=hand.draws,
        wet=not river and hand.made < Made.FLUSH and _shows_flush_draw(view),
        continues=unopened and _led_last_street(view, view.seat),
        checked_to=unopened and view.in_position and acted,
        to_the_raiser=view.street is FLOP
        and aggressor in view.opponents
        and aggressor not in acted
        and view.players[aggressor].stack,
    )
    case.slots["verb"] = _verb(case, kind, acted)
    case.slots["yet"] = "" if river else " yet"
    case.slots["read"] = case.slots["behind"] = ""
    if "score" in case.facts:
        _feeling(case)
    else:
        _estimate(case, _AGAINST[ranges] if ties < _FEW_TIES else "")
    if hand.made < Made.TOP_PAIR and not nuts:
        case.tags.discard("strong")
    return f"{hand}: {case.say(_RULES[kind])}"


def _feeling(case: Case) -> None:
    """A persona reads no ranges, and its `score` is no probability, so none is quoted."""
    facts = case.facts
    score = facts["score"]
    for_value = score >= 0.65
    if "value_chance" in facts and "bluff_chance" in facts:
        for_value = facts["value_chance"] >= facts["bluff_chance"]
    case.tag(
        ahead=score >= 0.75,
        strong=score >= 0.96,
        trap=case.raises > 0 and case.view.street is not RIVER,
        value=for_value,
        bluffing=not for_value,
    )


def _estimate(case: Case, against: str) -> None:
    """Our other policies have `hs`, the chance of being ahead now."""
    facts, crowd = case.facts, len(case.view.opponents) > 1
    hs = facts.get("hs", float("big" in case.tags))
    ahead, bluffing = hs >= (0.35 if crowd else 0.5), case.branch in _BLUFFING_BRANCHES
    for_value = ahead and not bluffing and hs >= facts.get("value_from", 0) - _VALUE_EDGE
    trap = case.branch in _TRAPPING_BRANCHES or case.raises > 0
    case.tag(
        ahead=ahead,
        strong=hs >= 0.8 and trap,
        trap=trap,
        value=for_value,
        bluffing=bluffing or ("value_from" in facts and not ahead),
    )
    # A habit's `hs`, which comes alone, is against one opponent however many there are.
    if against and "hs" in facts and any(key in facts for key in ("ppot", "fold_equity", "effort")):
        often = "nearly always" if hs > 0.985 else f"about {hs:.0%} of the time"
        often = "almost never" if hs < 0.015 else often
        case.slots["read"] = f"; {against} it is ahead{' of them all' * crowd} {often}"
        case.slots["behind"] = "" if ahead else case.slots["read"]


def _verb(case: Case, kind: Kind, acted: list[int]) -> str:
    view = case.view
    if kind is CALL:
        return "calls all-in" if view.legal.to_call == view.me.stack else "calls"
    if kind is not RAISE:
        return "checks behind" if kind is CHECK and view.in_position else f"{kind}s"
    if case.all_in:
        return case.all_in_verb()
    if view.legal.to_call:
        if view.raises > 1:
            return "re-raises"
        return "check-raises" if view.seat in acted else "raises"
    size = case.action.to / view.pot
    return "overbets" if size > 1.1 else f"bets{' big' * (size > 0.8)}{' small' * (size < 0.4)}"


def _shows_flush_draw(view: View) -> bool:
    return max(Counter(card.suit for card in view.board).values()) == 2


def _led_last_street(view: View, seat: int) -> bool:
    raises = [acted for acted in view.actions if acted.kind is RAISE]
    return bool(raises) and raises[-1].seat == seat and raises[-1].street == view.street - 1
