import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from railbird import BotSpec
from railbird.bots.dossier import Dossier
from railbird.history.sources import read_bytes
from railbird.server.coach.clones import clone_name
from railbird.server.coach.planning import usual_table
from railbird.store.library.filter import Filter
from railbird.store.library.library import Library
from railbird.store.plans import Plans
from railbird.study.sample_hands import SAMPLE_PLAYER, SAMPLE_ROOM, add_samples, play_samples
from railbird.study.search import hands_to_clone
from server.coaching import STORED_PLAN, run_jobs_here, with_stored
from server.test_library_routes import file, get, phh
from server.test_reviews import GUESTS, SECRETS


@pytest.fixture
def work(live, monkeypatch):
    """What each clone and each plan was asked for. Neither is really made."""
    work = SimpleNamespace(clones=[], plans=[])
    run_jobs_here(live, monkeypatch)

    def clone(hands, player, **_):
        work.clones.append((player, list(hands)))
        config = BotSpec.parse(f"nit@skill=0.{len(work.clones)}").config
        config = replace(config, evidence=Dossier(player=player or "", hands=1))
        return SimpleNamespace(config=config, to_json=lambda: {"toml": "", "hands": 1})

    def make_plan(bot, seats, stack, **_):
        work.plans.append((bot.values["skill"], seats, stack))
        told = {"seats": seats, "stack": stack, "advice": []}
        return SimpleNamespace(to_json=lambda: told, toml="# the counter")

    monkeypatch.setattr("railbird.tuning.cloning.clone.clone", clone)
    monkeypatch.setattr("railbird.study.planning.plan.make_plan", make_plan)
    return work


def plan(live, **asked):
    answer = live.http.post("/v1/plans", json=asked, headers={"X-Secrets": SECRETS["Ann"]})
    return answer.raise_for_status().json()["id"]


def opponent(live, id):
    return live.http.post(f"/v1/plans/{id}/opponent").raise_for_status().json()["bot"]


def test_one_clone_serves_every_table_until_the_hands_change(serve, live, work):
    file(live, phh(1), phh(2), guests=GUESTS)
    first = plan(live, name="ann")
    assert plan(live, name="Ann", room="Railbird", seats=3) == first
    heads_up = plan(live, name="Ann", seats=2, stack=40)
    file(live, phh(3))
    later = plan(live, name="Ann")
    assert work.plans == [(0.1, 3, 100), (0.1, 2, 40), (0.2, 3, 100)]
    # Every guest may read a plan, so not even the asker's own sealed cards go into it.
    player, hands = work.clones[0]
    assert player == "Ann" and [hand.played.holes[0] for hand in hands] == [(), ()]

    again = serve()
    names = [opponent(again, id) for id in (first, later, heads_up)]
    assert names == ["ann_clone", "ann_clone_2", "ann_clone"]
    assert again.http.get(f"/v1/plans/{first}/toml").text == "# the counter"
    again.http.delete(f"/v1/plans/{first}").raise_for_status()
    assert {one["id"] for one in again.http.get("/v1/plans").json()["plans"]} == {heads_up, later}
    assert again.http.delete(f"/v1/plans/{first}").status_code == 404


def test_a_plan_keeps_its_bot_when_the_saved_one_changes(live, work):
    bots = live.app.state.services.bots
    bots.save("tom", BotSpec.parse("nit@skill=0.3").config)
    ids = [plan(live, bot=name) for name in ("tom", "kettle")]
    assert [opponent(live, id) for id in ids] == ["tom", "kettle"] and not work.clones
    bots.save("tom", BotSpec.parse("nit@skill=0.9").config, replace=True)
    assert bots.find(opponent(live, ids[0])).values["skill"] == 0.3
    assert bots.find("tom").values["skill"] == 0.9


def test_a_refusal_names_its_field(live):
    file(live, phh(1))
    for asked, status, field in [
        ({}, 422, "room"),
        ({"name": "Nobody"}, 404, "name"),
        ({"room": "Nowhere"}, 404, "room"),
        ({"bot": "nobody"}, 422, "bot"),
        ({"bot": "mine.toml"}, 422, "bot"),
        ({"bot": "nit", "name": "Ann"}, 422, "bot"),
        ({"bot": "nit", "seats": 1}, 422, "seats"),
        ({"bot": "nit", "stack": 1e9}, 422, "stack"),
        ({"bot": "nit", "seets": 6}, 422, "seets"),
    ]:
        answer = live.http.post("/v1/plans", json=asked)
        assert (answer.status_code, answer.json()["field"]) == (status, field)


def test_a_stored_plan_opens_and_one_that_cannot_is_listed_and_left_alone(live):
    kept = with_stored(live.settings.data, "plans")
    found = live.http.get(f"/v1/plans/{STORED_PLAN}").json()
    assert (len(found["advice"]), found["clone"]["trust"]["level"]) == (2, "high")
    assert live.app.state.services.bots.find(opponent(live, STORED_PLAN)).config.evidence.hands
    for text, cause in [(json.dumps({"format": 2}), "newer"), ('{"format": 1}', "damaged")]:
        kept.write_text(text)
        assert cause in live.http.get("/v1/plans").json()["plans"][0]["error"]
        assert live.http.get(f"/v1/plans/{STORED_PLAN}").status_code == 409
        assert kept.read_text() == text


def test_the_usual_table_is_the_commonest_and_as_deep_as_can_be_played():
    deep = phh(1).replace(b"[25, 25, 25]", b"[500, 50, 50]")
    hands = [next(read_bytes(text, "")) for text in (deep, deep, phh(2))]
    assert usual_table([*hands, *play_samples(1)], "Ann") == (3, 200)


def test_any_name_gives_a_bots_name():
    names = [clone_name(name, "GGPoker") for name in ("Zoë @ x7K", "李", "<b>" * 30, None)]
    assert names == ["zoe_clone", "player_clone", "b_" * 15 + "clone", "ggpoker_pool_clone"]


def test_samples_show_only_what_their_player_saw():
    hands = list(play_samples(30))
    for hand in hands:
        own, played = hand.people.index(SAMPLE_PLAYER), hand.played
        shown = [seat for seat in played.live if played.in_hand > 1]
        assert {seat for seat, hole in enumerate(played.holes) if hole} == {own, *shown}
    assert [hand.identity for hand in play_samples(5)] == [hand.identity for hand in hands[:5]]


@pytest.mark.parametrize("damage", [{"plan": {}}, {"opponent_toml": "= x"}])
def test_a_damaged_plan_is_listed_and_can_be_deleted(live, work, damage):
    id, shelf = plan(live, bot="kettle"), Plans(live.settings.data)
    shelf.save(id, shelf.load(id) | damage)
    assert "damaged" in live.http.get("/v1/plans").json()["plans"][0]["error"]
    assert live.http.post(f"/v1/plans/{id}/opponent").status_code == 409
    assert live.http.delete(f"/v1/plans/{id}").status_code == 204


def test_deleting_the_samples_takes_their_plans_and_clones_and_nothing_else(live, work):
    file(live, phh(1))
    with Library(live.settings.library) as library:
        assert (add_samples(library, 6), add_samples(library, 6)) == (6, 0)
    own, sample = plan(live, name="Ann"), plan(live, room=SAMPLE_ROOM)
    for id in (own, sample, plan(live, name="Tess (sample)")):
        opponent(live, id)
    for name, changes in (("my_fish", {}), ("sample_hands_pool_clone_2", {"river_call": -2})):
        draft = {"bot": "tess_sample_clone", "name": name, "changes": changes}
        live.http.post("/v1/studio/personas", json=draft).raise_for_status()
    saved = live.app.state.services.bots.saved
    assert saved["my_fish"].evidence and not saved["sample_hands_pool_clone_2"].evidence
    with Library(live.settings.library) as library:
        assert hands_to_clone(library, Filter()) == (None, [1])
    assert live.http.delete("/v1/samples").json() == {"deleted": 6}
    assert [one["id"] for one in live.http.get("/v1/plans").json()["plans"]] == [own]
    assert set(live.app.state.services.bots.saved) == {
        "ann_clone",
        "my_fish",
        "sample_hands_pool_clone_2",
    }
    assert [source["name"] for source in get(live, "/sources")["sources"]] == ["night"]
    assert live.http.delete("/v1/samples").json() == {"deleted": 0}
