import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from railbird.bots.files import load_preset
from railbird.bots.policies.solved.rules import Rule
from railbird.cards.card import format_cards
from railbird.game.action import PREFLOP
from railbird.game.rules import Rake
from railbird.store.library.drills import KeptAnswer, KeptDrill
from railbird.study.drilling import hunts
from railbird.study.drilling.dealing import SpotOrder, deal, find_spot
from railbird.study.drilling.grading import is_coherent
from railbird.study.drilling.progress import history, kinds_to_try, shares
from railbird.study.drilling.table import DrillTable
from railbird.study.drilling.terms import DrillTerms
from railbird.study.situations import splits_of, spot_name, verb


def leak(spot, played=None, advised=None, **splits):
    counted = {
        by: [{"name": name, "times": times} for name, times in names.items()]
        for by, names in splits.items()
    }
    return {"leak": {"spot": spot, "played": played, "advised": advised, "splits": counted}}


def orders(count, *kinds, **table):
    terms = DrillTerms(kinds=list(kinds), **table)
    opponent = terms.opponent and load_preset(terms.opponent)
    return [SpotOrder(terms, terms.kinds[0], opponent, seed) for seed in range(count)]


def valued(count, *kinds, **table):
    return [find_spot(order)[1] for order in orders(count, *kinds, **table)]


def best(values):
    return verb(values.view, values.best.action)


CALLS_TOO_MUCH = leak("preflop, facing a raise", "call", "fold", seat={"SB": 9, "BTN": 1, "CO": 0})


def test_a_leak_is_dealt_from_its_seats_and_no_one_button_scores():
    spots = valued(30, CALLS_TOO_MUCH)
    assert {spot_name(values.view) for values in spots} == {"preflop, facing a raise"}
    seats = Counter(splits_of(values.view)["seat"] for values in spots)
    assert seats.keys() <= {"SB", "BTN"} and seats["SB"] > 20
    missed = Counter(
        verb(values.view, option.action)
        for values in spots
        for option in values.options
        if values.grade(option.action).cost.sign > 0
    )
    assert missed["fold"] >= 9 and missed["call"] >= 9 and missed["fold"] + missed["call"] == 30
    assert len({values.view.hole for values in spots}) > 25


def test_the_table_and_a_leaks_pot_and_size_shape_a_spot_after_the_flop():
    kind = leak("flop, facing a bet", "fold", "call", pot={"3bet": 1}, size={"small": 1})
    for values in valued(2, kind, seats=3, stack=149.6, rake={"share": 0.05, "cap_bb": 3}):
        view = values.view
        assert splits_of(view).items() >= {("pot", "3bet"), ("size", "small")}
        assert (view.setup.stacks, view.setup.rules.rake) == ((15_000,) * 3, Rake(0.05, 300))
        assert len(view.opponents) == 1


def test_a_river_spot_is_solved_and_its_question_gives_nothing_away():
    [order] = orders(1, leak("river, facing a bet"), seats=2, stack=20)
    (hand, _), (question, solution) = find_spot(order), deal(order)
    [theirs] = solution["ranges"]
    assert solution["method"] == "solver" and len(theirs["grid"]) == 169
    assert theirs["hole"] == format_cards(hand.holes[theirs["seat"]])
    assert len({*hand.board, *hand.holes[0], *hand.holes[1]}) == 9
    assert theirs["hole"] not in json.dumps(question)
    assert question["hand"]["players"][theirs["seat"]]["made"] is None
    buttons = {key for option in question["options"] for key in option}
    assert buttons == {"action", "to", "label", "amount_bb", "pot_share"}
    top = solution["options"][solution["best"]]
    misses = [option for option in solution["options"] if option["verdict"] == "miss"]
    assert misses and top["reason"]
    for option in misses:
        assert option["cost_bb"] == pytest.approx(top["value_bb"] - option["value_bb"], abs=0.002)


def test_a_shape_that_cannot_be_dealt_gives_way_to_the_situation():
    kind = leak("preflop, facing a raise", "call", "fold", seat={"UTG+2": 3})
    assert spot_name(valued(1, kind, seats=3)[0].view) == "preflop, facing a raise"


def test_a_limping_leak_has_limpers_and_a_button_to_limp_even_against_sound_play():
    kind = leak("preflop, after limpers", "limp", "raise", seat={"CO": 1})
    for values in valued(3, kind):
        assert spot_name(values.view) == "preflop, after limpers"
        assert "limp" in [verb(values.view, option.action) for option in values.options]


def test_the_opponent_plays_the_other_seats():
    kind = leak("preflop, facing a raise")
    for values in valued(3, kind, opponent="always_shove", seats=2):
        assert values.view.actions[-1].all_in


STEAL = {"rule": "steal, anything: raise 2.5x"}


def test_a_rule_is_dealt_where_it_is_right_and_beside_it_where_it_would_be_wrong():
    rule = Rule.parse(STEAL["rule"])
    found = {(rule.applies(values.view), best(values)) for values in valued(16, STEAL)}
    assert found == {(True, "raise"), (False, "fold")}


def test_no_spot_is_graded_against_any_rule_of_its_plan():
    """The second rule is bad for the very spots that show the first one's limits."""
    kinds = [STEAL, {"rule": "early, anything: raise 2.5x"}]
    rules = [Rule.parse(kind["rule"]) for kind in kinds]
    costs = [
        values.grade(rule.action(values.view)).cost.mean
        for values in valued(8, *kinds)
        for rule in rules
        if rule.applies(values.view)
    ]
    assert set(costs) == {0}


def test_a_rule_that_the_judge_never_follows_is_never_taught():
    rule = {"rule": "first in, premium+: fold", "text": "Fold aces."}
    for order in orders(3, rule, seats=2):
        assert deal(order).solution["rule"] == {"text": "Fold aces.", "option": None}


def test_a_rule_has_a_button_of_its_own_size(monkeypatch):
    monkeypatch.setattr(hunts, "OTHER_SIDE", 0)
    question, solution = deal(*orders(1, {"rule": "steal, good+: raise 3.5x"}))
    assert question["options"][solution["rule"]["option"]]["amount_bb"] == 3.5
    assert solution["rule"]["text"].startswith("When it is folded to you")


def test_a_spot_that_cannot_come_up_ends_the_search(monkeypatch):
    played, spots = [], DrillTable.spots

    def counted(table, hunt):
        played.append(hunt.hands)
        return spots(table, hunt)

    monkeypatch.setattr(DrillTable, "spots", counted)
    assert deal(*orders(1, leak("river, facing a raise"), opponent="always_shove", seats=2)) is None
    assert 0 < sum(played) <= 3000


def test_a_spot_is_refused_where_a_miss_is_worth_more_than_a_right_answer():
    [values] = valued(1, CALLS_TOO_MUCH)
    assert values.view.street is PREFLOP and is_coherent(values)
    worth = [(1.0, 5.0, 0.1), (0.0, 3.0, 0.1), (0.0, 1.0, 6.0)]
    options = [
        replace(option, chance=chance, value=value, ci95=margin)
        for option, (chance, value, margin) in zip(values.options, worth, strict=False)
    ]
    assert not is_coherent(replace(values, options=tuple(options)))


KINDS = ["flop, no bet yet", "turn, no bet yet", "river, no bet yet"]


def kept(**dry):
    terms = DrillTerms(kinds=[leak(spot) for spot in KINDS]).model_dump(mode="json")
    return KeptDrill(1, terms, {KINDS[int(key[1])]: count for key, count in dry.items()}, 0)


def answers(*marks):
    return [KeptAnswer(at, KINDS[k], at, 0, 2.0 * m, m) for at, (k, m) in enumerate(marks)]


def test_a_missed_kind_comes_back_more_often_until_it_is_learnt():
    given, rng = answers(*[(0, True), (1, False)] * 4), np.random.default_rng(0)
    dealt = Counter(kinds_to_try(kept(), given, rng)[0].key for _ in range(300))
    assert dealt[KINDS[0]] > dealt[KINDS[2]] > dealt[KINDS[1]] > 10
    learnt = shares(kept(), given + answers(*[(0, False)] * 6))
    assert learnt[KINDS[0]] < learnt[KINDS[2]] / 2


def test_a_kind_that_is_never_found_is_seldom_tried_and_stands_in_for_none():
    rng, drill = np.random.default_rng(0), kept(k0=2)
    tries = [[kind.key for kind in kinds_to_try(drill, [], rng)] for _ in range(300)]
    assert 0 < sum(keys[0] == KINDS[0] for keys in tries) < 25
    assert all(KINDS[0] not in keys[1:] and set(KINDS[1:]) <= set(keys) for keys in tries)


def test_the_history_covers_every_answer_in_few_runs():
    runs = history(answers(*[(0, at < 500) for at in range(1003)]))
    assert len(runs) <= 40 and sum(run["answers"] for run in runs) == 1003
    assert [(run["right"] > 0, run["cost_bb"]) for run in (runs[0], runs[-1])] == [(0, 2), (1, 0)]


def test_a_drill_is_the_same_in_any_order_and_wording_but_not_against_another():
    one, other = leak(KINDS[0], "check", "bet"), {"rule": "Steal,  anything: raise 3x"}
    later = [{"rule": "steal, anything: raise 3x", "text": "Raise."}, one, one]
    later[1] = leak(KINDS[0], "check", "bet", seat={"BB": 1})
    identity = DrillTerms(kinds=[one, other]).identity
    assert DrillTerms(kinds=later).identity == identity
    assert DrillTerms(kinds=later, opponent="kettle").identity != identity
    assert DrillTerms(kinds=later, player="Ann").identity != identity
