import io
import zipfile

import pytest
from playwright.sync_api import expect

from opponents.scripted import play
from railbird import match
from railbird.bots.files import load_file
from server.waiting import result_of

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A maniac, under a name that is markup, against two others."""
    log = tmp_path_factory.mktemp("hands") / "night.phhs"
    match(["firecracker", "granite", "barnacle"], hands=150, workers=1, log=log)
    return log.read_text().replace("firecracker", MARKUP).encode()


def learn(live, **files):
    sent = [
        {"id": live.http.post("/v1/uploads/hands", content=content).json()["id"], "name": name}
        for name, content in files.items()
    ]
    return result_of(live, "/v1/profiles/learn", {"files": sent})


def test_a_stray_file_is_no_fault_and_a_player_at_two_stakes_is_one(live):
    hand = "variant = 'NT'\nantes = [0, 0]\nstarting_stacks = [90, 90]\nplayers = ['Ann', 'Bo']\n"
    hand += "actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']\n"
    hand += "blinds_or_straddles = [1, {0}]\nmin_bet = {0}\nhand = {0}"
    files = {f"room/{blind}.phh": hand.format(blind).encode() for blind in (2, 3)}
    found = learn(live, **files, **{"room/expected.json": b"{}", "room/bad.phh": b"milk"})
    assert (found["players"], found["clonable"], found["error"]) == (4, 2, 1)


def test_a_hand_counts_once_and_faults_name_the_owners_file(live, history):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("../again.phhs", history.decode().encode("utf-16"))
    found = learn(live, night=history, zipped=archive.getvalue(), notes=b"milk, eggs")
    assert (found["new_hands"], found["players"], found["error"]) == (150, 3, 1)
    assert found["problems"][0].startswith("notes:1: no hand in a known format")
    assert live.http.get("/v1/uploads/hands").json()["files"] == 2
    assert learn(live, night=history)["new_hands"] == 0

    players = live.http.get("/v1/profiles").json()["players"]
    assert [player["hands"] for player in players] == [150] * 3
    key = {"stakes": players[0]["stakes"], "name": "barnacle"}
    profile = live.http.get("/v1/profiles/player", params=key).json()
    assert sum(profile["histogram"]) == sum(profile["showdowns"].values()) > 20
    assert profile["accuracy"]["reads"] > 20 and profile["can_clone"]

    live.http.delete("/v1/uploads/hands").raise_for_status()
    assert not list((live.settings.data / "uploads").iterdir())
    assert live.http.post("/v1/profiles/clone", json=key).status_code == 404
    assert live.http.delete("/v1/profiles/player", params=key).status_code == 204
    assert live.http.get("/v1/profiles/player", params=key).status_code == 404


def test_an_id_is_never_a_path(live, history):
    (live.settings.data / "uploads").mkdir()
    (live.settings.data / "private.txt").write_bytes(history)
    refused = live.http.post("/v1/profiles/learn", json={"files": [{"id": "../private.txt"}]})
    assert (refused.status_code, refused.json()["field"]) == (404, "files[0].id")


def test_upload_hands_then_clone_a_player_and_seat_the_clone(live, new_page, history):
    page = new_page(f"{live.url}/profiles", phone=True)
    page.set_default_timeout(180_000)
    file = {"name": "night.phhs", "mimeType": "text/plain", "buffer": history}
    page.locator("#files").set_input_files(file)
    page.get_by_text("150 hands added").wait_for()
    page.get_by_role("button", name="Done").click()
    page.get_by_label("Find a player").fill("onerror")
    expect(page.locator(".rows tbody tr")).to_have_count(1)
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator(".detail h2").first).to_have_text(MARKUP)
    assert int(page.locator('[data-statistic="vpip"] b').inner_text()[:-1]) > 60
    page.locator(".detail .main-svg").first.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("button", name="Clone").click()
    page.get_by_role("cell", name="Bets over 0.8 pots").wait_for()
    assert page.get_by_role("dialog").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    page.get_by_role("button", name="Seat it").click()
    assert page.locator("main img, dialog img").count() == 0
    page.get_by_label("Name").fill("twin")
    page.get_by_role("button", name="Save and seat").click()
    page.locator("#deal").click()
    page.locator('.seat[data-name="twin" i]').wait_for()
    assert load_file(live.settings.data / "personas" / "twin.toml").values["open_width"] > 0.4


def test_clone_asks_for_the_hands_of_a_player_known_only_from_learn(
    live, new_page, history, cli, tmp_path
):
    log = tmp_path / "night.phhs"
    log.write_bytes(history)
    assert cli("learn", log, "--profiles", live.settings.profiles).status == 0
    page = new_page(f"{live.url}/profiles")
    page.get_by_role("button", name="Clone").click()
    with page.expect_file_chooser() as asking:
        page.get_by_role("dialog").get_by_role("button", name="Add hands").click()
    asking.value.set_files(log)
    page.get_by_text("150 hands added").wait_for(timeout=180_000)
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("button", name="Plan against")).to_have_class("primary")
    assert page.get_by_role("dialog").count() == 0


def test_search_and_stakes_reach_those_who_are_not_listed(live, new_page, monkeypatch):
    monkeypatch.setattr("railbird.server.profiles.listing.MAX_LISTED", 2)
    ledger = live.app.state.services.ledger
    for blinds, script, names in [
        *[("10_20", "f", ("Bo", "Ann"))] * 2,
        ("10_20", "6 f", ("Cy", "Zoé Z")),
        ("2_5", "f", ("Di", "Ed")),
        ("0.05_0.1", "f", ("Zola", "Ed")),
    ]:
        ledger.add(play(script, names).result, f"cash_nl_{blinds}", "main")
    page = new_page(f"{live.url}/profiles")
    page.get_by_text("the 2 with the most hands, of 8 players").wait_for()
    options = page.get_by_label("Stakes").locator("option").all_inner_texts()
    assert [option.split()[-1] for option in options] == ["stakes", "0.05/0.1", "2/5", "10/20"]
    assert "everyone: 25" in page.locator('[data-statistic="vpip"]').get_attribute("title")
    expect(page.locator(".rows tbody small").first).to_have_text("10/20")

    names = page.locator(".rows tbody b.ellipsis")
    page.get_by_label("Find a player").press_sequentially("ZO")
    expect(names).to_have_text(["Zola", "Zoé Z"], timeout=30_000)
    page.get_by_label("Find a player").fill("nobody")
    page.get_by_text("Nobody has such a name.").wait_for()
    page.get_by_label("Find a player").fill("")
    page.get_by_label("Stakes").select_option("cash_nl_2_5")
    expect(names).to_have_text(["Di", "Ed"], timeout=30_000)


def test_the_api_page_answers_with_nothing_from_elsewhere(live, new_page):
    page, fetched = new_page("about:blank"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{live.url}/docs")
    route = page.locator('[data-route="POST /v1/decide"]')
    route.get_by_role("button", name="Send").click()
    expect(route.locator(".answer")).to_contain_text('"action": "raise"', timeout=30_000)
    expect(route).to_contain_text("players[].stack")
    paths = live.http.get("/openapi.json").json()["paths"]
    assert page.locator(".route").count() == sum(map(len, paths.values()))
    assert all(url.startswith((live.url, "data:")) for url in fetched)
