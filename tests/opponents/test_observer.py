import copy
import pickle

import pytest

from opponents.scripted import NAMES, maniac, nit, play, sitting, station, watch
from railbird.cards.holdings import CLASS_NAMES
from railbird.errors import UsageError
from railbird.opponents import observer as observer_module
from railbird.opponents.observer import Observer
from railbird.opponents.stats import AF, CBET, VPIP
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, at_seats, player_type

CY_RAISES = play("6 f f f f f")
CY_FOLDS = play("f 6 f f f f")


@pytest.mark.parametrize(
    ("hands", "tier"),
    [(4, "defaults"), (5, "table"), (19, "table"), (20, "blend"), (49, "blend"), (50, "player")],
)
def test_tiers(hands, tier):
    observer = watch([CY_RAISES] * hands)
    assert (observer.tendencies("Cy").tier, observer.tendencies("Cy").hands) == (tier, hands)


def test_the_defaults_hold_until_the_table_is_known():
    assert watch([CY_RAISES] * 4).tendencies("Cy").vpip == DEFAULT_TENDENCIES.vpip == 0.30


def test_a_newcomer_gets_the_tables_tendencies():
    newcomer = watch([CY_RAISES] * 60).tendencies("Zed")
    assert (newcomer.tier, newcomer.hands) == ("table", 0)
    assert newcomer.vpip == pytest.approx(1 / 6, abs=0.01)


def test_the_blend_is_linear_in_the_players_hands():
    observer = watch([CY_RAISES] * 35)
    table, halfway = observer.table_tendencies().vpip, observer.tendencies("Cy").vpip
    observer.players["Cy"].hands = 50
    observer.adopt("Cy", observer.players["Cy"])
    assert halfway == pytest.approx((table + observer.tendencies("Cy").vpip) / 2)


def test_the_half_life_counts_a_statistics_own_chances():
    observer = watch([play("6 f f f f c  c 6 f"), *[CY_FOLDS] * 30])
    recent = observer.players["Cy"].recent
    assert recent[VPIP] == pytest.approx(0.5)
    assert recent[CBET : CBET + 2] == [1, 1]
    assert observer.tally("Cy").pairs()["vpip"] == (1, 31)


def test_af_forgets_bets_as_calls_come():
    hands = [play("6 f f f f c  c 6 f"), *[play("6 f f f f c  6 c  c f")] * 30]
    assert watch(hands).players["Cy"].recent[AF] == pytest.approx(0.5)


def test_it_follows_a_change_of_style():
    observer = watch([CY_FOLDS] * 300)
    assert observer.tendencies("Cy").vpip < 0.03
    assert watch([CY_RAISES] * 90, observer).tendencies("Cy").vpip > 0.8


def test_vpip_is_adjusted_to_six_seats():
    enters, folds = play("6 f", NAMES[:2]), play("f", NAMES[:2])
    observer = watch(([enters] * 3 + [folds] * 3 + [enters] * 4) * 30, Observer(1000))
    assert observer.tally("Bo").rates()["vpip"] == 0.7
    assert observer.tendencies("Bo").vpip == pytest.approx(0.41, abs=0.02)
    assert at_seats(observer.tendencies("Bo").vpip, 2) == pytest.approx(0.7, abs=0.01)


def test_only_shown_cards_enter_the_histogram():
    observer = watch([play("200 f f f c f"), CY_RAISES])
    shown = {CLASS_NAMES[cell] for cell, count in enumerate(observer.table.showdowns) if count}
    assert shown == {"AA", "QJs"}
    assert sum(observer.players["Cy"].showdowns) == 1


def test_player_types():
    players = {"nit": nit, "maniac": maniac, "calling station": station}
    observer = watch(sitting(players, 200), Observer(100))
    assert [player_type(observer.tendencies(name)) for name in players] == list(players)
    assert player_type(observer.tendencies("stranger")) == "unknown"


def test_an_observer_can_go_on_from_copied_profiles():
    first = watch([CY_RAISES] * 30)
    second = Observer(30, pickle.loads(pickle.dumps(first.players)), copy.deepcopy(first.table))
    for observer in (first, second):
        watch([CY_FOLDS] * 30, observer)
    assert (first.players, first.table) == (second.players, second.table)
    assert first.tendencies("Cy").rates == second.tendencies("Cy").rates


def test_passers_by_are_forgotten_and_regulars_kept(monkeypatch):
    monkeypatch.setattr(observer_module, "MAX_PLAYERS", 20)
    observer = watch(play("f", ("Hero", f"guest{number}")) for number in range(200))
    assert len(observer.players) <= 20
    assert observer.players["Hero"].hands == 200


@pytest.mark.parametrize("half_life", [0, -1, float("nan"), float("inf")])
def test_a_bad_half_life_is_refused(half_life):
    with pytest.raises(UsageError, match="half-life"):
        Observer(half_life)
