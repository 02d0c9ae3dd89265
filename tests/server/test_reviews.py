import json

import pytest

from railbird.server.tables.seats import holder_of
from railbird.store.library.library import Library
from railbird.store.reviews import Reviews
from railbird.study import library_review
from server.coaching import run_jobs_here, with_stored
from server.test_library_routes import SECRETS, file, phh

GUESTS = {seat: holder_of(secret) for seat, secret in enumerate(SECRETS.values())}
FOLDS_AK = "'p3 f', 'p1 f'"


@pytest.fixture
def jobs(live, monkeypatch):
    return run_jobs_here(live, monkeypatch)


def start(live, secret="", **conditions):
    asked = {"player": "Ann", **conditions}
    answer = live.http.post("/v1/reviews", json=asked, headers={"X-Secrets": secret})
    return answer.raise_for_status().json()


def read(live, id, secret=""):
    return live.http.get(f"/v1/reviews/{id}", headers={"X-Secrets": secret})


def stored(live):
    return Reviews(live.settings.data).ids()


def test_a_review_is_made_again_only_when_its_own_hands_change(serve, live, jobs):
    file(live, phh(1, ending=FOLDS_AK), phh(2))
    first = start(live)
    [decision, *_] = read(live, first["id"]).json()["costliest"]
    assert (decision["line"], decision["step"], decision["can_solve"]) == (1, 1, False)
    assert sorted([decision["hole"][:2], decision["hole"][2:]]) == ["Ah", "Kh"]

    file(live, phh(3, "Elsewhere"), source="other")
    assert start(live, player="ann") == start(serve()) == first | {"job": None}
    assert len(jobs) == 1
    file(live, phh(4), source="later")
    assert start(live)["hands"] == 3 and len(jobs) == 2
    assert start(live, source=1)["id"] == first["id"]
    assert read(live, start(live, last=1)["id"]).json()["hands"] == 1


def test_a_review_of_sealed_cards_opens_only_to_their_secret(live, jobs):
    file(live, phh(1, ending=FOLDS_AK), guests=GUESTS)
    own = start(live, f"{SECRETS['Ann']},unrelated")["id"]
    assert "Ah" in read(live, own, SECRETS["Ann"]).text
    assert jobs == [{"id": own}]
    for other in ("", SECRETS["Bo"], "unrelated"):
        assert read(live, own, other).status_code == 403
        theirs = read(live, start(live, other)["id"], other)
        assert theirs.json()["known_hands"] == 0 and "Ah" not in theirs.text


@pytest.mark.parametrize("path", ["/hands/1", "/hands?number=1", "/sources/1", ""])
def test_deleting_a_hand_deletes_its_reviews_and_no_other(live, jobs, path):
    file(live, phh(1))
    file(live, phh(2), source="other")
    both, latest = start(live)["id"], start(live, last=1)["id"]
    live.http.delete(f"/v1/library{path}").raise_for_status()
    assert stored(live) == ([latest] if path else [])
    assert read(live, both).status_code == 404


def test_hands_deleted_behind_the_servers_back_leave_no_review(serve, live, jobs):
    file(live, phh(1), phh(2))
    both, _ = start(live)["id"], start(live, last=1)
    with Library(live.settings.library) as library:
        library.clear()
    assert read(live, both).status_code == 404 and len(stored(live)) == 1
    assert stored(serve()) == []


def test_a_delete_on_the_command_line_takes_its_reviews_too(cli, live, jobs):
    file(live, phh(1), phh(2))
    _, latest = start(live), start(live, last=1)["id"]
    assert cli("hands", 1, "--delete", "--library", live.settings.library).status == 0
    assert stored(live) == [latest]


def test_a_hand_deleted_during_its_review_is_not_stored(live, jobs, monkeypatch):
    def review_and_delete(library, *arguments, review=library_review.review_library, **options):
        found = review(library, *arguments, **options)
        library.delete([1])
        return found

    file(live, phh(1, ending=FOLDS_AK), phh(2))
    monkeypatch.setattr(library_review, "review_library", review_and_delete)
    assert live.http.post("/v1/reviews", json={"player": "Ann"}).status_code == 404
    assert stored(live) == []


def test_sessions_are_days_sources_and_a_guests_own_table(live):
    file(live, phh(1) + b"year = 2026\nmonth = 3\nday = 1\n", phh(2), guests=GUESTS)
    file(live, phh(3).replace(b"Bo", b"Di"), source="without")
    sessions = live.http.get("/v1/reviews/sessions", params={"player": "Bo"}).json()
    assert sessions["days"] == [{"date": "2026-03-01", "hands": 1}]
    assert [(one["name"], one["hands"]) for one in sessions["sources"]] == [("night", 2)]

    def at_table(secret):
        return live.http.get("/v1/reviews/tables/night", headers={"X-Secret": secret})

    assert at_table(SECRETS["Bo"]).json() == {"player": "Bo", "room": "Railbird", "source": 1}
    assert at_table("a watcher").status_code == 404


def test_a_refusal_names_its_field(live):
    file(live, phh(1))
    for asked, status, field in [
        ({}, 422, "player"),
        ({"player": "Nobody"}, 404, "player"),
        ({"player": "Ann", "since": "2031-01-01"}, 404, "player"),
        ({"player": "Ann", "since": "May"}, 422, "since"),
        ({"player": "Ann", "last": 0}, 422, "last"),
        ({"player": "Ann", "lats": 5}, 422, "lats"),
    ]:
        answer = live.http.post("/v1/reviews", json=asked)
        assert (answer.status_code, answer.json()["field"]) == (status, field)
    assert read(live, "no-such-id").status_code == 404


def test_a_stored_review_opens_and_a_newer_one_is_left_alone(serve, live):
    file(live, phh(1, ending=FOLDS_AK))
    kept = with_stored(live.settings.data, "reviews")
    assert read(live, kept.stem).json()["costliest"][0]["line"] == 1
    kept.write_text(newer := json.dumps({"format": 2}))
    assert "newer" in read(serve(), kept.stem).json()["detail"]
    assert kept.read_text() == newer
