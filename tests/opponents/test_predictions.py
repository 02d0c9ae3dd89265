import json

import numpy as np
import pytest

from opponents.scripted import play
from railbird.cards.card import parse_cards
from railbird.cards.holdings import CLASS_NAMES
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM
from railbird.game.rewind import turns
from railbird.opponents.accuracy import Accuracy, check_read
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import Observer
from railbird.opponents.predictions import Predictions, width_of

FLOP = parse_cards("Kh7d2h")


def checked(text, hole):
    return check_read(Range.parse(text).weights, parse_cards(hole), FLOP, HOLDEM)


def test_a_uniform_guess_gains_nothing():
    score = checked("random", "AcQc")
    assert (score.bits, score.in_range) == pytest.approx((0, 0.9))


def test_bits_are_counted_among_the_holdings_that_the_board_leaves():
    assert checked("AA,KK", "AcAd").bits == pytest.approx(np.log2(1176 / 9))


def test_a_read_that_was_too_tight_has_a_positive_bias():
    tight, loose = checked("AA,43o:0.001", "4c3d"), checked("AA:0.001,43o", "AcAd")
    assert (tight.in_range, loose.in_range) == (0, 0)
    assert tight.error > 0.9 and loose.error < -0.9
    summary = (tight + loose).summary()
    assert summary["bias"] == pytest.approx(0, abs=0.02)
    assert summary["mean_percentile_error"] > 0.9
    assert Accuracy().summary()["bias"] is None


def test_width():
    weights = np.where(Range.parse("22+").weights > 0, 1, 1e-12).astype(np.float32)
    assert width_of(weights) == pytest.approx(78 / 1326)


def follow(script):
    """Seat 1's log of a hand."""
    hand, lines, model = play(script), [], OpponentModel(Observer())
    predictions = Predictions(model.observer, lines.append)
    for view, _ in turns(hand):
        if view.seat == 1:
            predictions.note(view, model, equity=0.4)
    model.observer.record(hand.result)
    return predictions.check(hand.result), [json.loads(line) for line in lines], model.observer


def test_decisions_are_logged_and_checked_at_showdown():
    scores, records, observer = follow("6 f f f f c  c c  c c  c 9 c")
    assert [record["event"] for record in records] == ["decision"] * 5 + ["showdown"]
    first, last = records[0], records[-1]
    assert (first["version"], first["equity"], first["tier"]) == (1, 0.4, "defaults")
    grid = dict(zip(CLASS_NAMES, first["opponents"][0]["range"], strict=True))
    assert grid["AKs"] > 0.8 and grid["72o"] < 0.05
    assert (last["player"], last["cards"]) == ("Cy", "QsJs")
    assert list(scores) == ["Cy"]
    assert observer.players["Cy"].accuracy == observer.table.accuracy == scores["Cy"]
    assert last["bits"] == pytest.approx(scores["Cy"].bits, abs=1e-4)


def test_hidden_cards_are_neither_checked_nor_logged():
    scores, records, _ = follow("6 f f f f c  c 9 f")
    assert not scores and "Qs" not in str(records)


def test_each_bot_is_scored_on_its_own_reads():
    hand, lines, observer = play("6 c f f f c  c c c  c c c  c c c"), [], Observer()
    models = {1: OpponentModel(observer), 3: OpponentModel(observer, ranges="random")}
    predictions = Predictions(observer, lines.append)
    for view, _ in turns(hand):
        if view.seat in models:
            predictions.note(view, models[view.seat])
    observer.record(hand.result)
    predictions.check(hand.result)
    checks = [record for record in map(json.loads, lines) if record["event"] == "showdown"]
    bits = {check["reader"]: check["bits"] for check in checks if check["player"] == "Cy"}
    assert bits["Di"] == 0 < bits["Bo"]
    assert observer.players["Cy"].accuracy.reads == 1
