import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from railbird.game.wire import hand_json
from railbird.history.sources import distinct_hands, read_bytes
from railbird.server.hands import cloning
from railbird.server.hands.replay import replay_of
from railbird.server.tables.seats import holder_of
from railbird.store.library.intake import HandSource
from railbird.store.library.library import Library
from server.waiting import result_of, until

TESTS = Path(__file__).parents[1]
SECRETS = {"Ann": "a" * 32, "Bo": "b" * 32}


def phh(number, room="Railbird", ending="'p3 f', 'p1 cbr 0.75', 'p2 f'"):
    """Ann takes Bo's big blind of 0.25."""
    return f"""
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [0.10, 0.25, 0]
min_bet = 0.25
starting_stacks = [25, 25, 25]
players = ['Ann', 'Bo', 'Cy']
actions = ['d dh p1 AhKh', 'd dh p2 7c2d', 'd dh p3 9s4s', {ending}]
venue = '{room}'
currency = 'USD'
hand = {number}
""".encode()


def file(live, *texts, source="night", guests=None):
    with Library(live.settings.library) as library, library.intake() as intake:
        for text in texts:
            intake.add(next(read_bytes(text, source)), HandSource.of_table(source, source), guests)


def get(live, path="", headers=None, **params):
    answer = live.http.get(f"/v1/library{path}", params=params, headers=headers)
    return answer.raise_for_status().json()


def upload(live, content):
    id = live.http.post("/v1/uploads/hands", content=content).json()["id"]
    return result_of(live, "/v1/profiles/learn", {"files": [{"id": id, "name": "may.phh"}]})


@pytest.fixture
def clones(live, monkeypatch):
    """The hands that each clone is fitted to. Its job runs here, and ends there."""
    fitted_to = []

    def clone(hands, *_, **__):
        fitted_to.append(list(hands))
        raise cloning.NotFound("no fit is wanted")

    monkeypatch.setattr("railbird.tuning.cloning.clone.clone", clone)
    monkeypatch.setattr(live.app.state.services.jobs, "start", lambda _, task, **__: task(print))
    return fitted_to


def test_one_filter_serves_every_view(live):
    file(live, phh(1), phh(2), phh(3, "Elsewhere"))
    listed = get(live, containing="aN")
    assert listed["hands"] == 3
    assert [(one["room"], one["hands"]) for one in listed["players"]] == [
        ("Railbird", 2),
        ("Elsewhere", 1),
    ]
    assert [one["net"] for one in get(live, "/results", player="Ann")["accounts"]] == [0.5, 0.25]
    ann = {"player": "Ann", "room": "Railbird", "did": "steal"}
    [report] = get(live, "/report", **ann)["reports"]
    assert report["stats"]["steal"] == [2, 2]
    found = get(live, "/hands", **ann, order="oldest", offset=1)
    assert (found["total"], [hand["number"] for hand in found["hands"]]) == (2, ["2"])

    hand = get(live, "/hands/2", place=1)
    assert (hand["player"], hand["net"], hand["replay"]["seat"]) == ("Bo", -0.25, 1)
    assert "raises to 0.75" in hand["text"]
    assert next(read_bytes(hand["phh"].encode(), "again")).net == [0.25, -0.25, 0]


def test_bad_input_names_its_field(live):
    file(live, phh(1))
    for method, address, status, field in [
        ("GET", "/hands?cards=AhAh", 422, "cards"),
        ("GET", "/hands?line=rr/z", 422, "line"),
        ("GET", "/hands?limit=9999", 422, "limit"),
        ("GET", "/hands?min_pot=nan", 422, "min_pot"),
        ("GET", "/hands?against=Zed", 404, "against"),
        ("GET", "/hands/0", 422, "id"),
        ("GET", "/hands/1?place=3", 422, "place"),
        ("GET", "/hands/2", 404, None),
        ("GET", "/report?seat=XX", 422, "seat"),
        ("GET", "/results", 422, "player"),
        ("GET", "/results?player=Ann&since=May", 422, "since"),
        ("GET", "?stakes=5/10", 404, "stakes"),
        ("DELETE", "/hands?palyer=Ann", 422, "palyer"),
        ("DELETE", "/hands?room=", 422, "room"),
        ("DELETE", "/hands?line=%20", 422, "line"),
        ("DELETE", "/hands/2", 404, None),
        ("DELETE", "/sources/9", 404, None),
    ]:
        answer = live.http.request(method, f"/v1/library{address}")
        assert (answer.status_code, answer.json().get("field")) == (status, field), address
    for body, field in [
        ({}, "room"),
        ({"name": "Zed"}, "name"),
        ({"name": ""}, "name"),
        ({"room": "Moon"}, "room"),
        ({"player": "Ann", "room": "none"}, "player"),
    ]:
        assert live.http.post("/v1/library/clone", json=body).json()["field"] == field
    many = {"X-Secrets": ",".join(map(str, range(201)))}
    assert live.http.get("/v1/library", headers=many).json()["field"] == "X-Secrets"
    assert get(live)["hands"] == 1


@pytest.mark.parametrize("others", [{}, {1: holder_of(SECRETS["Bo"])}], ids=["alone", "with Bo"])
def test_a_guests_unshown_cards_open_only_to_their_secret(live, clones, others):
    file(live, phh(1), guests={0: holder_of(SECRETS["Ann"]), **others})
    for secrets in ("", "owner", holder_of(SECRETS["Ann"]), SECRETS["Bo"], f"x, {SECRETS['Ann']}"):
        headers, is_ann = {"X-Secrets": secrets}, SECRETS["Ann"] in secrets
        hand = get(live, "/hands/1", headers, place=0)
        told = [hand[key] for key in ("cards", "text", "phh", "replay")]
        told += [get(live, "/hands", headers, player="Ann")]
        assert ["Ah" in str(part) for part in told] == [is_ann] * 5
        assert get(live, "/hands", headers, cards="AKs")["total"] == is_ann
        assert get(live, "/results", headers, player="Ann", cards="Kh")["hands"] == is_ann
        assert len(get(live, "/report", headers, cards="AKs")["reports"]) == is_ann
        assert get(live, "", headers, cards="AKs")["hands"] == is_ann
        for route in ("library", "profiles"):
            body = {"name": "Ann", "stakes": "cash_nl_0.1_0.25"}
            live.http.post(f"/v1/{route}/clone", json=body, headers=headers)
            assert bool(clones.pop()[0].played.holes[0]) == is_ann
        deleted = live.http.delete("/v1/library/hands?cards=AKs", headers=headers)
        assert deleted.json() == {"deleted": is_ann}


def test_one_name_at_two_rooms_is_cloned_as_two_people(live, clones):
    file(live, phh(1, "Here"), phh(2, "There"), phh(3, "There"), phh(4, ""))
    ann = {"name": "Ann", "stakes": "cash_nl_0.1_0.25"}
    live.http.post("/v1/profiles/clone", json=ann)
    live.http.post("/v1/profiles/clone", json=ann | {"room": "Here"})
    live.http.post("/v1/library/clone", json={"room": "none"})
    assert [[hand.id for hand in hands] for hands in clones] == [["2", "3"], ["1"], ["4"]]


def test_a_clone_finds_a_name_as_a_search_does_and_a_profile_under_wrong_stakes(live, clones):
    file(live, phh(1, "PokerNow").replace(b"Ann", b"Ann @ x7"))
    live.http.post("/v1/library/clone", json={"name": "ann"})
    live.http.post("/v1/profiles/clone", json={"name": "Ann @ x7", "stakes": "cash_nl_5_10"})
    assert list(map(len, clones)) == [1, 1]


def test_deleting_reaches_the_uploads_and_spares_the_rest(live):
    file(live, phh(1), phh(2), source="first")
    file(live, phh(2), phh(3), phh(4), phh(5), source="second")
    found = upload(live, b"[1]" + phh(5) + b"[2]" + phh(6))
    assert (found["new_hands"], found["library_hands"], found["clonable"]) == (2, 1, 3)
    sources = get(live, "/sources")["sources"]
    assert [(one["name"], one["hands"]) for one in sources] == [
        ("may.phh", 2),
        ("second", 4),
        ("first", 2),
    ]

    def left_after(address):
        live.http.delete(address).raise_for_status()
        return "".join(hand["number"] for hand in get(live, "/hands", order="oldest")["hands"])

    assert left_after("/v1/uploads/hands") == "12345"
    assert left_after(f"/v1/library/sources/{sources[2]['id']}") == "2345"
    assert left_after("/v1/library/hands/3") == "245"
    assert left_after("/v1/library/hands?player=Ann&result=lost") == "245"
    live.http.post("/v1/uploads/hands", content=phh(7))
    assert left_after("/v1/library") == ""
    assert live.http.get("/v1/uploads/hands").json()["files"] == 0
    assert live.http.get("/v1/profiles").json()["total"] == 3


def test_a_released_data_folder_opens_whole(serve, tmp_path):
    for folder in ("profiles", "uploads"):
        shutil.copytree(TESTS / "stored" / "v1" / folder, tmp_path / folder)
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    live = serve()
    [job] = live.http.get("/v1/jobs").json()["jobs"]
    assert job["kind"] == "migration"
    until(lambda: not live.app.state.services.jobs.running())
    assert live.http.get(f"/v1/jobs/{job['id']}").json()["result"] == {"library_hands": 1}
    assert {player["name"] for player in get(live)["players"]} == {"chump", "chump#2", "flock"}
    assert get(live, "/hands/1")["pot"] == 240
    chump = {"name": "chump", "stakes": "cash_nl_50_100"}
    profile = live.http.get("/v1/profiles/player", params=chump).json()
    assert profile["hands"] and profile["can_clone"]
    assert {file: file.read_bytes() for file in before} == before
    assert serve().http.get("/v1/jobs").json() == {"jobs": []}

    live.http.delete("/v1/library/hands/1").raise_for_status()
    assert not list((tmp_path / "uploads").iterdir())


def test_a_library_that_cannot_be_used_leaves_the_rest_working(serve, tmp_path):
    shutil.copytree(TESTS / "stored" / "v1" / "uploads", tmp_path / "uploads")
    Library(path := tmp_path / "library.sqlite").close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    newer, live = path.read_bytes(), serve()
    found = upload(live, phh(1))
    assert (found["new_hands"], found["clonable"]) == (1, 0)
    assert "a newer Railbird" in found["library_error"]
    for content, cause in [(newer, "a newer Railbird"), (b"milk, eggs" * 99, "not a database")]:
        path.write_bytes(content)
        for answer in (live.http.get("/v1/library/hands"), live.http.delete("/v1/library")):
            assert answer.status_code == 409 and cause in answer.json()["detail"]
        ann = {"name": "Ann", "stakes": "cash_nl_0.1_0.25"}
        assert live.http.get("/v1/profiles/player", params=ann).json()["can_clone"] is False
        assert path.read_bytes() == content


def test_the_pages_load_before_the_token_is_known(serve):
    live = serve(token="t" * 20)
    statuses = [live.http.get(path).status_code for path in ("/library", "/solver", "/v1/library")]
    assert statuses == [200, 200, 401]


def check_frames(replayed):
    hand, frames = replayed.played, replay_of(replayed, 0)["frames"]
    assert [len(frame["events"]) for frame in frames] == list(range(len(hand.events)))
    assert frames[-1]["events"] == hand_json(hand, range(10), ())["events"]
    if hand.result:
        before, last = frames[-2:]
        assert (before["pot"], before["players"]) == (last["pot"], last["players"])
        paid_out = hand.pot - hand.result.rake if replayed.net else 0
        assert sum(last["result"]["collected"]) == paid_out


def test_every_kind_of_hand_replays_to_its_recorded_end():
    for replayed in distinct_hands([TESTS / "history" / "samples", TESTS / "cases"]):
        check_frames(replayed)
    unknown = phh(1, ending="'p3 f', 'p1 cbr 25', 'p2 cc', 'd db 2c7d9h', 'd db Ts', 'd db 3s'")
    for text in (unknown.replace(b"7c2d", b"7c??"), phh(2, ending="'p3 f'")):
        [replayed] = read_bytes(text, "open")
        assert replayed.net is None
        check_frames(replayed)


def test_real_rooms_hands_replay(shared_hands):
    for replayed in distinct_hands([shared_hands / "sites"]):
        check_frames(replayed)
