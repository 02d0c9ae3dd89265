import json
import tomllib
import zipfile
from functools import partial

import pytest
from playwright.sync_api import expect

from railbird import match
from railbird.bots.files import load_file, load_preset
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM
from railbird.server.studio.measure import measure
from railbird.study.groans import GROANS
from server.bench_pages import press, without_charts
from server.waiting import result_of

DRAFT = {"bot": "tight_aggressive"}


@pytest.fixture
def studio(live, new_page, monkeypatch):
    """Open the page with no charts, at a server that has no room for a measurement."""
    monkeypatch.setattr("railbird.server.studio.routes.MEASUREMENTS_AT_ONCE", 0)
    return lambda bot: without_charts(new_page, f"{live.url}/studio?bot={bot}")


def box(page, parameter, kind="number"):
    return page.locator(f'[data-parameter="{parameter}"] [type="{kind}"]')


def type_in(page, parameter, text):
    box(page, parameter).fill(text)
    box(page, parameter).blur()


def preview(live, **more):
    return live.http.post("/v1/studio/preview", json=DRAFT | more).raise_for_status().json()


def test_the_preview_follows_the_sliders(live):
    totals = preview(live, changes={"open_width": 0.5, "mixing": 0})["chart"]["totals"]
    assert totals["raise"] == pytest.approx(0.5, abs=0.03)
    assert preview(live, changes={"preference": "flush_freak"})["values"]["suited_rating"] == 10
    assert (
        len(preview(live, game="shortdeck", facing="open", position="BB")["chart"]["hands"]) == 81
    )
    for street in ("flop", "turn", "river"):
        shy, bold = [
            preview(live, street=street, changes={"bluff": bluff})["postflop"]["hands"]
            for bluff in (0.0, 0.9)
        ]
        assert shy[-1]["checked_to"]["shares"]["raise"] < 0.1
        assert bold[-1]["checked_to"]["shares"]["raise"] > 0.5
        assert shy[0]["facing_bet"]["shares"]["fold"] < 0.01


def test_a_measurement_shows_the_drafts_own_play(live):
    draft = DRAFT | {"changes": {"open_width": 1, "open_defend_width": 1}, "hands": 450}
    found = result_of(live, "/v1/studio/measure", draft)
    assert found["hands"] == 450 and found["stats"]["vpip"] > 0.6 and found["ci95"] > 0


def test_a_measurement_audits_the_draft_alone():
    found = measure(BotSpec.parse("firecracker@trash_call=6,air_call=6"), HOLDEM, 300, print)
    assert found["audit"]["players"] == ["firecracker@trash_call=6,air_call=6"]
    assert found["audit"]["hands"] == 300 and found["audit"]["count"] > 3


def test_a_measurement_gives_a_mood_the_time_to_build_up():
    hothead = BotSpec.parse("kettle@tilt=1,tilt_shove=1,routine_pot=4,mood_half_life=1000")
    table = [hothead, "wildfire", "granite", "magpie", "sheriff", "tourist"]
    briefly = match(table, 600, workers=1, sitting=5).players[0].stats["vpip"]
    assert measure(hothead, HOLDEM, 600, lambda _: None)["stats"]["vpip"] > briefly + 0.07


@pytest.mark.parametrize(
    "fault",
    [
        {"bot": "mine.toml"},
        {"bot": "json:loads"},
        {"changes": {"extends": "mine.toml"}},
        {"changes": {"skill": 7}},
        {"changes": {"skill": "nan"}},
        {"changes": {"preflop": 1}},
    ],
)
def test_a_bad_draft_is_refused_everywhere(live, tmp_path, monkeypatch, fault):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('extends = "nit"')
    for route in ("preview", "measure", "toml", "personas"):
        body = DRAFT | fault | ({"name": "x"} if route == "personas" else {})
        assert live.http.post(f"/v1/studio/{route}", json=body).status_code == 422


def test_a_name_is_never_a_path_and_replaces_only_on_request(live):
    def save(name, **more):
        return live.http.post(
            "/v1/studio/personas", json=DRAFT | {"name": name, **more}
        ).status_code

    assert [save(name) for name in ("../tom", "nit", "tom", "tom")] == [422, 409, 201, 409]
    assert save("tom", replace=True, changes={"skill": 0.1}) == 201
    assert load_file(live.settings.data / "personas" / "tom.toml").values["skill"] == 0.1


def test_build_export_and_seat_a_persona(live, new_page):
    page = new_page(f"{live.url}/studio?bot=nit")
    folds = page.locator('[data-action="fold"] b')
    before = folds.inner_text()
    page.get_by_role("button", name="Style", exact=True).click()
    page.locator('[data-parameter="open_width"] [type="range"]').fill("800")
    expect(folds).not_to_have_text(before)
    assert float(folds.inner_text()[:-1]) < 45 < float(before[:-1])
    page.get_by_label("Description").fill("<b>Loose</b> at last")

    page.reload()
    with page.expect_download() as exported:
        page.get_by_role("button", name="Export TOML").click()
    keys = tomllib.loads(exported.value.path().read_text())
    assert keys["description"] == "<b>Loose</b> at last"
    assert {name: keys[name] for name in load_preset("nit").values} == (
        load_preset("nit").values | {"open_width": 0.64}
    )
    page.locator("#measured:not(.stale) .main-svg").first.wait_for(timeout=120_000)
    assert int(page.locator("#measured .tile b").first.inner_text()[:-1]) > 30
    press(page, "See the audit")
    expect(page.locator(".audit .groan")).to_have_count(len(GROANS))
    press(page, "Close")

    page.get_by_role("button", name="Seat it").click()
    page.get_by_label("Name").fill("Old Tom")
    page.get_by_role("button", name="Save and seat").click()
    page.locator("#deal").click()
    page.locator('.seat[data-name="old_tom" i], .seat[data-name="Old Tom"]').wait_for()
    assert load_file(live.settings.data / "personas" / "old_tom.toml").values["open_width"] == 0.64


def test_export_a_draft_for_a_game(live, studio):
    page = studio("nit")
    page.get_by_role("button", name="Style", exact=True).click()
    type_in(page, "open_width", "0.77")
    press(page, "Export for a game")
    page.get_by_label("Its name in your game").fill("Old Tom")
    page.get_by_role("dialog").get_by_role("combobox").first.select_option("c")
    with page.expect_download(timeout=120_000) as exported:
        press(page, "Export")
    assert exported.value.suggested_filename == "old_tom-c.zip"
    with zipfile.ZipFile(exported.value.path()) as archive:
        assert json.loads(archive.read("cast/railbird_cast.json"))["bots"][0]["name"] == "old_tom"
        assert b'open_width\\":0.77' in archive.read("cast/railbird_cast.cpp")

    asked = {"bot": "nit", "name": "tom", "target": "c", "others": ["best"]}
    refused = live.http.post("/v1/studio/exports", json=asked)
    assert refused.status_code == 422 and "best cannot be exported" in refused.text
    assert live.http.get("/v1/studio/exports/*").status_code == 404


def test_saving_twice_does_not_replace_a_persona(live, studio):
    live.http.post("/v1/studio/personas", json=DRAFT | {"name": "my_nit"}).raise_for_status()
    file = live.settings.data / "personas" / "my_nit.toml"
    before, page = file.read_text(), studio("nit")
    press(page, "Save")
    save = page.get_by_role("dialog").get_by_role("button", name="Save")
    enter = partial(page.keyboard.press, "Enter")
    for ask in (enter, enter, save.click):
        with page.expect_response("**/v1/studio/personas") as answer:
            ask()
        assert answer.value.status == 409
        expect(page.get_by_role("button", name="Replace it")).to_be_enabled()
    assert file.read_text() == before
    press(page, "Replace it")
    expect(page.locator("h1")).to_have_text("My Nit")
    assert load_file(file).values == load_preset("nit").values


def test_dropped_edits_can_be_brought_back(live, studio):
    page = studio("nit")
    type_in(page, "suited_rating", "3.3")
    page.get_by_label("Preference", exact=True).select_option("flush_freak")
    expect(box(page, "suited_rating")).to_have_value("10")
    press(page, "bring back 1")
    expect(box(page, "suited_rating")).to_have_value("3.3")

    page.get_by_label("Description").fill("Mine")
    box(page, "suited_rating").fill("3.4")  # The click's own press ends the typing.
    press(page, "undo all")
    expect(page.get_by_label("Description")).not_to_have_value("Mine")
    page.reload()
    type_in(page, "pair_rating", "1.1")
    press(page, "bring back 3")
    expect(page.get_by_label("Description")).to_have_value("Mine")
    expect(page.get_by_label("Preference", exact=True)).to_have_value("flush_freak")
    expect(box(page, "pair_rating")).to_have_value("1.1")

    page.goto(f"{live.url}/studio?bot=kettle")
    press(page, "Cancel")
    expect(box(page, "suited_rating")).to_have_value("3.4")
    page.goto(f"{live.url}/studio?bot=kettle")
    press(page, "Drop them")
    expect(page.locator("h1")).to_have_text("Kettle")


def test_edits_outlast_the_persona_that_they_were_made_to(live, studio):
    live.http.post("/v1/studio/personas", json=DRAFT | {"name": "tom"}).raise_for_status()
    page = studio("tom")
    type_in(page, "suited_rating", "3.3")
    live.http.delete("/v1/bots/tom").raise_for_status()
    page.reload()
    press(page, "bring back 1")
    expect(box(page, "suited_rating")).to_have_value("3.3")


def test_arrow_keys_take_small_steps_from_anywhere(studio):
    page = studio("nit")
    press(page, "Skill")
    for parameter, start, kind, key, end in (
        ("tilt", "0", "range", "ArrowRight", "0.01"),
        ("tilt", "0.01", "range", "ArrowLeft", "0"),
        ("tilt", "0.2", "number", "ArrowUp", "0.21"),
        ("tilt", "0.005", "number", "ArrowDown", "0"),
        ("mood_half_life", "1", "range", "ArrowUp", "2"),
    ):
        type_in(page, parameter, start)
        box(page, parameter, kind).press(key)
        expect(box(page, parameter)).to_have_value(end)
        expect(box(page, parameter, "range")).to_have_attribute("aria-valuetext", end)


def test_a_measurement_waits_for_room_and_for_the_server(studio, monkeypatch):
    page = studio("nit")
    problem = page.locator(".measured .problem")
    page.get_by_text("busy with other measurements").wait_for()
    page.context.set_offline(True)
    problem.get_by_text("does not answer").wait_for()
    few = DRAFT | {"hands": 100}
    page.route("**/measure", lambda route: route.continue_(post_data=few))
    monkeypatch.setattr("railbird.server.studio.routes.MEASUREMENTS_AT_ONCE", 2)
    page.context.set_offline(False)
    page.locator("#measured:not(.stale)").wait_for(timeout=120_000)
    expect(problem).to_be_empty()
