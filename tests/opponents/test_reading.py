import gc
import sys

import numpy as np
import pytest

from opponents.scripted import NAMES, erratic, maniac, nit, play, sitting, station, watch
from railbird.cards.card import parse_cards
from railbird.cards.holdings import CLASS_NAMES, CLASS_OF, holding_index, live_mask
from railbird.cards.order import preflop_percentile
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity.board import holding_strengths
from railbird.errors import UsageError
from railbird.game.rewind import turns
from railbird.opponents import action_model
from railbird.opponents.accuracy import Accuracy, check_read
from railbird.opponents.checking import views_to_read
from railbird.opponents.model import RANGE_MODELS, OpponentModel
from railbird.opponents.observer import Observer
from railbird.opponents.ranges import draw_weight, top_range, vpip_shape
from railbird.opponents.reader import RangeReader

CAST = {"nit": nit, "maniac": maniac, "station": station} | {f"nit{n}": nit for n in range(3)}


@pytest.fixture(scope="module")
def observer():
    return watch(sitting(CAST, 600))


def seated(name, seat=2):
    return (*NAMES[:seat], name, *NAMES[seat + 1 :])


def read(script, name="Cy", observer=None, seat=2, **options):
    view = play(script, seated(name, seat), **options).view()
    return OpponentModel(observer or Observer()).range_of(view, seat)


def mean(values, weights):
    return float(values @ weights / weights.sum())


def percentile(weights):
    return mean(preflop_percentile(), weights)


def weight(weights, hole):
    return weights[holding_index(*parse_cards(hole))]


def test_position_and_reraises_narrow_a_range():
    button, early = read("f f f 5", seat=5), read("5")
    four_bet = read("5 16 f f f f 40")
    assert percentile(button) > percentile(early) + 0.05
    assert percentile(early) > percentile(four_bet) + 0.03


def test_a_short_stacks_shove_is_wider_than_a_deep_ones():
    short = read("f f f 20", seat=5, stacks=[200] * 5 + [20])
    calls_off = [read(f"f f {chips} c", seat=5, stacks=[chips] * 6) for chips in (20, 400)]
    assert percentile(short) > 0.12
    assert percentile(calls_off[0]) > percentile(calls_off[1])


def test_a_nits_raise_and_a_maniacs_mean_different_things(observer):
    assert percentile(read("6", "nit", observer)) < 0.09
    assert percentile(read("6", "maniac", observer)) > 0.43


def test_a_maniacs_bets_hold_bluffs_and_a_stations_do_not(observer):
    weak = holding_strengths(parse_cards("Kh7d2hJc5s"), HOLDEM) < 0.55
    script = "c f f f f c  c 3 c  c 7 c  c 15"
    assert mean(weak, read(script, "maniac", observer)) > 0.4
    assert mean(weak, read(script, "station", observer)) < 0.05


def test_a_call_keeps_draws_and_drops_air():
    before, after = (read(f"5 f f f f c  {flop}", seat=1) for flop in ("c 8", "c 8 c"))
    kept = after / np.maximum(before, 1e-30)
    assert weight(kept, "9h8h") > 5 * weight(kept, "9c8c")


def test_the_reads_of_extreme_players_are_close_to_calibrated(observer):
    model, scores = OpponentModel(observer), dict.fromkeys(CAST, Accuracy())
    for hand in sitting(CAST, 400, seed=1):
        for view in views_to_read(hand, range(len(CAST))):
            weights = model.range_of(view, view.seat)
            score = check_read(weights, hand.holes[view.seat], view.board, HOLDEM)
            scores[view.me.name] += score
    summaries = {name: scores[name].summary() for name in ("nit", "maniac", "station")}
    assert summaries["nit"]["bits_gained"] > 2.5
    assert summaries["maniac"]["bits_gained"] > -0.3  # It raises blind, so 0 is the most possible.
    assert all(abs(summary["bias"]) < 0.08 for summary in summaries.values())


@pytest.mark.parametrize("ranges", RANGE_MODELS)
@pytest.mark.parametrize(
    ("seats", "stack", "variant", "options"),
    [(2, 400, HOLDEM, {}), (10, 20, HOLDEM, {"straddle": 4}), (5, 100, SHORT_DECK, {"ante": 1})],
)
def test_every_live_holding_keeps_a_chance(ranges, seats, stack, variant, options):
    players = {f"p{seat}": erratic(seat) for seat in range(seats)}
    model = OpponentModel(Observer(), ranges=ranges)
    for hand in sitting(players, 25, seats, stack, variant, **options):
        for view, _ in turns(hand):
            for seat in (view.seat, view.opponents[0]):
                weights = model.range_of(view, seat)
                assert weights.dtype == np.float32 and not weights.flags.writeable
                assert np.array_equal(weights > 0, live_mask(view.board, variant) > 0)
        model.observer.record(hand.result)


def test_a_raising_war_does_not_underflow():
    view = play(" ".join(map(str, range(4, 300, 2))), NAMES[:2], [400, 400]).view()
    weights = OpponentModel(Observer()).range_of(view, 0)
    assert weights.min() > 0 and weights.max() > 1e-6


def test_a_read_depends_on_neither_earlier_calls_nor_hole_cards(observer):
    shared = OpponentModel(observer)
    for hand in sitting({name: erratic(len(name)) for name in CAST}, 8):
        views = [view for view, _ in turns(hand)]
        for view in views + views[::-2]:
            fresh = OpponentModel(Observer(30, observer.players, observer.table))
            assert np.array_equal(shared.range_of(view, 1), fresh.range_of(view.holding(()), 1))


def test_a_read_moves_as_soon_as_the_observer_learns():
    model = OpponentModel(Observer())
    view = play("6", seated("maniac")).view()
    before = percentile(model.range_of(view, 2))
    watch(sitting(CAST, 60), model.observer)
    assert percentile(model.range_of(view, 2)) > before + 0.2


def test_without_adaptation_profiles_change_nothing(observer):
    view = play("6 f f f f c  c 8", seated("maniac")).view()

    def static(ranges):
        return OpponentModel(observer, ranges=ranges, adaptive=False).range_of(view, 2)

    assert np.array_equal(static("vpip"), static("fixed"))
    assert np.array_equal(static("actions"), OpponentModel(Observer()).range_of(view, 2))


def test_the_vpip_table():
    assert vpip_shape(0.05) == (0.20, 0.02, 0.0)
    assert vpip_shape(0.375) == pytest.approx((0.40, 0.175, 0.035))
    assert [draw_weight(af) for af in (0, 1.5, 9)] == [0.5, 1, 1.5]
    expected = 0.02 + 0.98 * np.clip(0.5 + (0.35 - preflop_percentile()) / 0.1, 0, 1)
    assert top_range(0.35, 0.1, 0.02, HOLDEM) == pytest.approx(expected)


def test_vpip_ranges_follow_the_tier_and_weigh_draws(observer):
    model = OpponentModel(observer, ranges="vpip")

    def range_of(name):
        return model.range_of(play("6 f f f f c", seated(name)).view(), 2)

    assert percentile(range_of("nit")) < percentile(range_of("Cy")) < percentile(range_of("maniac"))
    assert weight(range_of("maniac"), "AhQh") == pytest.approx(1.5)
    assert weight(range_of("station"), "AhQh") == pytest.approx(0.5)
    assert weight(range_of("maniac"), "AcQc") == pytest.approx(1)


def test_fold_chances_follow_the_size_and_the_player(observer):
    model = OpponentModel(observer)

    def folds(name, size, **options):
        view = play("5 f f f f c  c", seated(name, 1), **options).view()
        chance = model.fold_chance(view, 1, size)
        again, going_on = model.after_bet(view, 1, size)
        assert again == pytest.approx(chance, abs=1e-4)
        assert going_on.sum() == pytest.approx(1 - chance, abs=1e-4)
        return chance

    model = OpponentModel(Observer())
    assert 0.15 < folds("Bo", 0.25) < folds("Bo", 0.7) < folds("Bo", 2) < 0.9
    # Chips that the caller cannot match frighten nobody.
    short = [200, 12, 200, 200, 200, 200]
    assert folds("Bo", 1, stacks=short) == folds("Bo", 10, stacks=short)
    model = OpponentModel(observer)
    assert folds("station", 0.7) < 0.08


def test_omaha_ranges_are_shares():
    holes = ("AhAdKsQd", "7c6c5d4h", "QsJsTs9s")
    model = OpponentModel(Observer())
    view = play("6 18", NAMES[:3], holes=holes, variant=OMAHA).view()
    assert model.top_share(view, 1) == 1 > model.top_share(view, 2) > model.top_share(view, 0)
    assert 0 < model.fold_chance(view, 2, 0.3) < model.fold_chance(view, 2, 1) < 1
    with pytest.raises(UsageError, match="two-card"):
        model.range_of(view, 0)


def test_any_likelihood_can_drive_the_reader():
    aces = (CLASS_NAMES.index("AA") == CLASS_OF).astype(np.float32)
    reader = RangeReader(lambda setup, board, actions, index: np.maximum(aces, np.float32(0.01)))
    weights = reader.range_of(play("6 18 f f f f 40").view(), 2)
    assert (weight(weights, "AcAs"), weight(weights, "KcKs")) == pytest.approx((1, 0.0001))


def test_memory_stays_flat_as_hands_grow_tenfold(monkeypatch):
    monkeypatch.setattr(action_model, "_CACHE_SIZE", 50)
    model = OpponentModel(Observer())

    def blocks_after(hands, seed):
        for hand in sitting({name: erratic(seed) for name in NAMES[:3]}, hands, seed):
            model.range_of(hand.view(0), 1)
            model.observer.record(hand.result)
        gc.collect()
        return sys.getallocatedblocks()

    early = blocks_after(400, 1)
    assert blocks_after(3600, 2) - early < 1800  # Under half an object a hand.
