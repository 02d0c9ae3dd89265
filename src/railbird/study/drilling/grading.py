"""A valued spot as JSON: the question that is asked, and the solution that is kept back."""

from railbird.bots.policies.solved.rules import Rule
from railbird.cards.card import format_cards
from railbird.game.action import Action
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.game.wire import Json, action_json, hand_json
from railbird.opponents.predictions import grid_of, width_of
from railbird.study.drilling.terms import DrillKind, DrillTerms
from railbird.study.situations import button_for, spot_name, verb
from railbird.study.values import MIXED_IN, Option, Values


def agrees(values: Values, rule: Rule) -> bool:
    """Following the rule costs nothing here, and at most the best play's size is another."""
    view, action = values.view, rule.action(values.view)
    is_alike = verb(view, action) == verb(view, values.best.action)
    is_played = is_alike or values.option_for(action).chance >= MIXED_IN
    return is_played and values.grade(action).cost.mean <= 0


def is_coherent(values: Values) -> bool:
    """No option that is graded a miss is worth more than one that is not."""
    missed = [option for option in values.options if values.grade(option.action).cost.sign > 0]
    least = min([option.value for option in values.options if option not in missed])
    return all(option.value < least for option in missed)


def question_of(hand: Hand, values: Values) -> Json:
    """It does not name the spot's kind, whose title would hint at the answer."""
    view = values.view
    return {
        "situation": spot_name(view),
        "seat": view.seat,
        "hand": hand_json(hand, range(len(view.players)), [view.seat]),
        "pot_odds": round(view.pot_odds, 3),
        "options": [_button(view, option.action) for option in values.options],
    }


def solution_of(hand: Hand, values: Values, terms: DrillTerms, kind: DrillKind) -> Json:
    ranges = [
        {
            "seat": seat,
            "grid": grid_of(values.ranges[seat]),
            "width": round(width_of(values.ranges[seat]), 3),
            "hole": format_cards(hand.holes[seat]),
        }
        for seat in _shown_seats(values.view)
    ]
    return {
        "best": values.options.index(values.best),
        "method": values.method,
        "options": [_valued(values, option) for option in values.options],
        "kind": kind.title(terms.seats),
        "rule": _rule_of(values, terms, kind),
        "ranges": ranges,
    }


def _button(view: View, action: Action) -> Json:
    label, chips = button_for(view, action)
    share = round(chips / view.pot, 2) if label == "Bet" else None
    amount = chips / view.big_blind if chips else None
    return action_json(action) | {"label": label, "amount_bb": amount, "pot_share": share}


def _valued(values: Values, option: Option) -> Json:
    grade, is_best = values.grade(option.action), option is values.best
    is_played = is_best or option.chance >= MIXED_IN
    verdict = "miss" if grade.cost.sign > 0 else "best" if is_played else "close"
    return {
        "value_bb": round(option.value, 3),
        "sound_bb": None if option.sound is None else round(option.sound, 3),
        "ci95": round(option.ci95, 3) if values.method == "sampled" and not is_best else None,
        "chance": round(option.chance, 3),
        "reason": option.reason,
        "cost_bb": round(grade.cost.mean, 3) if verdict == "miss" else 0.0,
        "verdict": verdict,
        "error": grade.error if verdict == "miss" else None,
    }


def _shown_seats(view: View) -> list[int]:
    """Those who have put chips in by choice. Of the others nothing is known."""
    acted = {acted.seat for acted in view.actions}
    return [seat for seat in view.opponents if seat in acted]


def _rule_of(values: Values, terms: DrillTerms, dealt_for: DrillKind) -> Json | None:
    """The rule that holds here, or else the one whose limits the spot shows."""
    view = values.view
    for kind in (dealt_for, *terms.kinds):
        if kind.rule and (rule := Rule.parse(kind.rule)).applies(view):
            option = values.options.index(values.option_for(rule.action(view)))
            return {"text": kind.title(terms.seats), "option": option}
    return {"text": dealt_for.title(terms.seats), "option": None} if dealt_for.rule else None
