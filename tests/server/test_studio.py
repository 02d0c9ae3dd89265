import tomllib

import pytest
from playwright.sync_api import expect

from railbird.bots.files import load_file, load_preset
from server.waiting import result_of

DRAFT = {"bot": "tight_aggressive"}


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

    page.get_by_role("button", name="Seat it").click()
    page.get_by_label("Name").fill("Old Tom")
    page.get_by_role("button", name="Save and seat").click()
    page.locator("#deal").click()
    page.locator('.seat[data-name="old_tom" i], .seat[data-name="Old Tom"]').wait_for()
    assert load_file(live.settings.data / "personas" / "old_tom.toml").values["open_width"] == 0.64
