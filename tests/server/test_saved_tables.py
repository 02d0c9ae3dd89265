import json
from pathlib import Path

import pytest

from game_calls import game_calls
from game_requests import ASKED, BAD_BEAT, shove_and_folds
from railbird import Decider
from railbird.embed import RequestError


@pytest.mark.parametrize("bots", [["kettle", "wildfire"], ["g48", "g5", "best@effort=0"]])
def test_a_restored_table_plays_on_as_if_never_stopped(bots):
    calls = [call for call in game_calls(6, 1200) if call[1]["table"] == "holdem 1"]
    steady, stopped, forgetful, changed = Decider(), Decider(), Decider(), 0
    for number, (name, message) in enumerate(calls):
        if name == "decide":
            message = message | {"bot": bots[len(message["players"]) % len(bots)]}
        if number % 7 == 6:
            saved, stopped, forgetful = json.dumps(stopped.save("holdem 1")), Decider(), Decider()
            stopped.restore("holdem 1", saved)
        reply = getattr(steady, name)(message)
        assert getattr(stopped, name)(message) == reply
        if name == "decide":
            changed += forgetful.decide(message).mix != reply.mix
    assert changed


def test_a_state_does_not_grow_with_the_hands():
    decider, sizes = Decider(), []
    decider.decide(ASKED | {"bot": "kettle", "table": "t"})
    for hand in range(1000):
        decider.record((BAD_BEAT if hand % 3 else shove_and_folds("t")) | {"id": f"{hand:04}"})
        sizes += [len(json.dumps(decider.save("t")))] if hand in (199, 999) else []
    assert sizes[1] < 1.02 * sizes[0] < 20_000


def test_counts_that_cannot_be_are_refused():
    decider = Decider()
    decider.record(BAD_BEAT)
    state = decider.save("t")
    state["players"][0]["seen"]["totals"][:2] = [5, 1]
    state["players"][0]["seen"]["totals"][2:4] = [1, 5]
    with pytest.raises(RequestError) as refused:
        decider.restore("t", state)
    assert refused.value.field == "players[0].seen" and decider.report("t").hands == 1


@pytest.mark.parametrize(("state", "cause"), [(None, "not yet used"), ([], "be an object$")])
def test_what_is_no_state_is_refused_in_plain_words(state, cause):
    with pytest.raises(RequestError, match=cause):
        Decider().restore("t", state)


def test_the_stored_tables_open():
    for file in (Path(__file__).parents[1] / "stored" / "v1" / "tables").iterdir():
        decider, stored = Decider(), json.loads(file.read_bytes())
        for saved in (b"\xef\xbb\xbf" + file.read_bytes(), "\ufeff" + json.dumps(stored), stored):
            assert decider.restore("t", saved).hands == 2
        moods = {each["name"]: each.get("mood") for each in stored["players"]}
        answer = decider.decide(ASKED | {"bot": "kettle", "table": "t"})
        assert answer.mood.level == moods["Cy"]["level"] > 0
        assert decider.record(BAD_BEAT | {"id": stored["ids"][0]}).hands == 2
        seen = [each.get("seen") for each in stored["players"]]
        assert [each.get("seen") for each in sorted_as(stored, decider.save("t"))] == seen


def sorted_as(stored, state):
    order = [each["name"] for each in stored["players"]]
    return sorted(state["players"], key=lambda each: order.index(each["name"]))


def test_over_http(live):
    assert live.http.get("/v1/decide/states/a/b").status_code == 404
    live.http.post("/v1/decide", json=ASKED | {"bot": "kettle", "table": "t"})
    live.http.post("/v1/decide/hands", json=BAD_BEAT)
    state = live.http.get("/v1/decide/states/t").json()
    assert live.http.put("/v1/decide/states/a/b", json=state).json()["hands"] == 1
    first, second = [
        live.http.post("/v1/decide", json=ASKED | {"bot": "kettle", "table": table}).json()
        for table in ("t", "a/b")
    ]
    assert first == second and first["mood"]["level"] > 0
    refused = live.http.put("/v1/decide/states/t", json=state | {"format": 2})
    assert (refused.status_code, refused.json()["field"]) == (422, "format")
