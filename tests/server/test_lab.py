import json
import re

import pytest
from playwright.sync_api import expect

from railbird.bots.files import load_file
from railbird.tuning.sweeping.spec import Plan, SweepSpec
from railbird.tuning.sweeping.study import load_study, running
from railbird.tuning.sweeping.sweep import create_study, run_sweep
from server.bench_pages import press, without_charts
from server.job_tasks import stall_after_a_trial
from server.waiting import settled, until

SPEC = {
    "bot": "nit",
    "parameters": ["open_width=0.1:0.9"],
    "vs": ["nit"],
    "search": "random",
    "trials": 3,
    "hands": 48,
}
ID = "0123456789ab"


def save(live, name, **changes):
    persona = {"bot": "nit", "name": name, "changes": changes, "replace": True}
    live.http.post("/v1/studio/personas", json=persona).raise_for_status()


def store(live, finished=True, **changes):
    """A study in the server's folder, made here to spare the test a worker's start."""
    saved = live.app.state.services.bots.saved
    plan = Plan.of(SweepSpec.parse(SPEC | changes), files=False, saved=saved)
    file = live.settings.data / "sweeps" / f"{ID}.json"
    run_sweep(plan, file, workers=1) if finished else create_study(plan, file)
    return file


@pytest.fixture
def visit(live, new_page):
    return lambda path: without_charts(new_page, live.url + path)


def spec_sent(page):
    """What the form would start. The server never hears of it."""
    page.route("**/v1/sweeps", lambda route: route.abort(), times=1)
    with page.expect_request("**/v1/sweeps") as sent:
        press(page, "Start the sweep")
    page.locator(".launch").get_by_text("does not answer").wait_for()
    return sent.value.post_data_json


@pytest.mark.parametrize(
    "fault",
    [
        {"bot": "mine.toml"},
        {"bot": "json:loads"},
        {"vs": ["mine.toml"]},
        {"fields": ["field.toml"]},
        {"sng": "mine.toml", "hands": None},
        {"parameters": ["nothing"]},
        {"parameters": ["skill=0:9"]},
        {"parameters": ["skill=a:b"]},
        {"parameters": [f"{name}=0:1:1000" for name in ("skill", "tilt", "bluff")]},
        {"parameters": []},
        {"trials": 10**6},
        {"tournaments": 5},
    ],
)
def test_a_bad_sweep_is_refused_and_leaves_nothing(live, tmp_path, monkeypatch, fault):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('extends = "nit"')
    (tmp_path / "field.toml").write_text('opponents = ["nit"]')
    assert live.http.post("/v1/sweeps", json=SPEC | fault).status_code == 422
    assert live.http.get("/v1/sweeps").json() == {"sweeps": []}


def test_one_sweep_runs_at_a_time_and_a_changed_bot_cannot_resume(live):
    save(live, "tom")
    long = SPEC | {"bot": "tom", "vs": ["tom"], "hands": 10**6}
    address = f"/v1/sweeps/{live.http.post('/v1/sweeps', json=long).json()['id']}"
    refused = live.http.post("/v1/sweeps", json=SPEC)
    assert refused.status_code == 409 and "1 sweep at a time" in refused.json()["detail"]
    assert live.http.post(f"{address}/resume", json={}).status_code == 409
    assert live.http.post(f"{address}/winner", json={"name": "w"}).status_code == 409
    live.http.post(f"{address}/stop").raise_for_status()
    assert [sweep["state"] for sweep in live.http.get("/v1/sweeps").json()["sweeps"]] == ["stopped"]
    save(live, "tom", skill=0.1)
    assert "'tom' has changed" in live.http.post(f"{address}/resume", json={}).json()["detail"]
    live.http.delete(address).raise_for_status()
    assert not list((live.settings.data / "sweeps").iterdir())


def test_a_sit_and_go_sweep_is_measured_in_returns(live):
    spec = SPEC | {"hands": None, "sng": "sng_3max_hyper", "tournaments": 6, "trials": 1}
    sweep = settled(live, f"/v1/sweeps/{live.http.post('/v1/sweeps', json=spec).json()['id']}")
    assert (sweep["state"], sweep["plays"]) == ("done", "tournaments")


def test_a_damaged_or_newer_study_is_listed_and_left_alone(live):
    file = live.settings.data / "sweeps" / "0123456789ab.json"
    file.parent.mkdir()
    file.write_text('{"format": 99}')
    (listed,) = live.http.get("/v1/sweeps").json()["sweeps"]
    assert listed["state"] == "unreadable" and listed["error"].startswith(f"{file.name} has format")
    assert live.http.post(f"/v1/sweeps/{file.stem}/resume", json={}).status_code == 409
    assert live.http.get("/v1/sweeps/..%5Csecret").status_code == 404
    assert file.read_text() == '{"format": 99}'


def test_run_stop_and_resume_a_sweep_and_save_its_winner(
    live, new_page, importable_tasks, monkeypatch
):
    page = new_page(f"{live.url}/lab")
    page.locator(".setting select").first.select_option("nit")
    for name in ("open_width", "bluff"):
        page.locator(f'[name="{name}"]').check()
    page.get_by_label("open_width, high end").fill("0.9")
    page.get_by_label("Or one bot").select_option("nit")
    page.get_by_label("Search").select_option("random")
    page.get_by_label("Trials").fill("5")
    page.get_by_label("Hands a trial").fill("600")
    stop = page.get_by_role("button", name="Stop")
    with monkeypatch.context() as patch:
        patch.setattr("railbird.server.lab.routes.run_study", stall_after_a_trial)
        page.get_by_role("button", name="Start the sweep").click()
        stop.wait_for()
    (file,) = (live.settings.data / "sweeps").glob("*.json")
    until(lambda: load_study(file).searched)
    stop.click()
    page.get_by_role("button", name="Resume").wait_for()
    stopped = load_study(file)
    assert (stopped.stage, stopped.searched) == ("search", 1)

    page.reload()
    page.get_by_role("button", name="Resume").click()
    page.get_by_role("button", name="Save the winner").click(timeout=180_000)
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Seat it").wait_for()
    study = load_study(file)
    assert (study.searched, study.trials[:2]) == (5, stopped.trials)
    assert [axis.span[1] for axis in study.axes if axis.name == "open_width"] == [0.9]
    saved = load_file(live.settings.data / "personas" / "nit_tuned.toml").values
    assert {name: saved[name] for name in ("open_width", "bluff")} == study.winner
    assert study.winner["open_width"] > study.start["open_width"]  # A nit gives its blinds away.
    expect(page.locator(".chart.js-plotly-plot")).to_have_count(5, timeout=60_000)


def test_doubling_the_trials_and_stopping_keeps_the_verdict_and_the_winner(
    live, visit, importable_tasks, monkeypatch
):
    monkeypatch.setattr("railbird.server.lab.routes.run_study", stall_after_a_trial)
    first = load_study(store(live))
    page = visit("/lab")
    verdict = page.locator(".figure").inner_text()
    for button in ("Double the trials", "Stop"):
        press(page, button)
    page.get_by_role("button", name="Resume").wait_for()
    assert page.locator(".figure").inner_text() == verdict
    expect(page.locator("#conclusion")).to_contain_text("of 6 trials. The verdict after 3 stands")
    for button in ("Save the winner", "Save"):
        press(page, button)
    page.get_by_role("button", name="Seat it").wait_for()
    saved = load_file(live.settings.data / "personas" / "nit_tuned.toml")
    assert saved.values["open_width"] == first.winner["open_width"]


def test_a_sit_and_gos_verdict_has_its_figure(live, visit):
    study = load_study(store(live, hands=None, sng="sng_3max_hyper", tournaments=3, trials=1))
    figure = visit("/lab").locator(".figure").inner_text().replace("\N{MINUS SIGN}", "-")
    assert float(figure.split()[0]) == pytest.approx(study.confirmation.lead, abs=0.051)
    assert figure.endswith("% ROI")


def test_the_heat_map_shows_no_loss_as_green(live, new_page):
    store(live, parameters=["open_width=0.1:0.9", "bluff"], hands=12)
    page = new_page("about:blank")
    found = {"x": [0.1, 0.9], "y": [0, 1], "gain": [[-60, -17]] * 2, "ci95": [[1, 2]] * 2}
    page.route("**/map?*", lambda route: route.fulfill(json=found))
    page.goto(f"{live.url}/lab")
    bands = page.get_by_label("Fitted gain").locator(".contourfill path")
    bands.last.wait_for(state="attached", timeout=60_000)
    fills = bands.evaluate_all("paths => paths.map((path) => path.style.fill)")
    colours = [[int(part) for part in re.findall(r"\d+", fill)] for fill in fills]
    assert len(colours) > 1 and all(red > green for red, green, _ in colours)


def test_saving_over_a_bot_that_a_sweep_needs_is_warned_of(live, visit, monkeypatch):
    monkeypatch.setattr("railbird.server.studio.routes.MEASUREMENTS_AT_ONCE", 0)
    for name in ("tom", "ann"):
        save(live, name)
    store(live, finished=False, bot="tom", vs=["ann@bluff=0.5"])
    page = visit("/studio?bot=ann")
    page.locator('[data-parameter="suited_rating"] [type="range"]').fill("123")
    warning = page.get_by_role("dialog").get_by_text("the stopped sweep of tom (open_width)")
    press(page, "Delete")
    warning.wait_for()
    press(page, "Cancel")
    page.get_by_role("dialog").wait_for(state="detached")
    press(page, "Save")
    page.get_by_label("Name").press("Enter")
    warning.wait_for()
    assert len(live.http.get("/v1/sweeps?needing=ann").json()["sweeps"]) == 1
    with page.expect_response("**/v1/studio/personas"):
        press(page, "Replace it")
    assert live.http.get("/v1/sweeps?needing=ann").json() == {"sweeps": []}


def test_a_sweep_that_cannot_resume_names_the_changed_bot(live):
    def refusal():
        return live.http.post(f"/v1/sweeps/{ID}/resume", json={}).json()["detail"]

    for name in ("tom", "ann"):
        save(live, name)
    file = store(live, finished=False, bot="tom", vs=["ann"])
    assert live.http.get("/v1/sweeps?needing=nit").json() == {"sweeps": []}
    save(live, "ann", skill=0.1)
    assert refusal().startswith("'ann' has changed")
    released = json.loads(file.read_text())
    del released["bot_prints"]
    file.write_text(json.dumps(released))
    assert refusal().startswith("'ann' or 'tom' has changed")


def test_the_opponents_are_fields_or_one_bot_and_only_the_button_starts_a_sweep(visit):
    page = visit("/lab")
    page.locator('[name="pair_bonus"]').check()
    page.get_by_label("Or one bot").select_option("always_shove")
    expect(page.locator('.pick[aria-pressed="true"]')).to_have_count(0)
    assert [spec_sent(page)[key] for key in ("fields", "vs")] == [[], ["always_shove"]]
    page.locator('.pick[value="personas"]').click()
    assert [spec_sent(page)[key] for key in ("fields", "vs")] == [["personas"], []]

    page.evaluate("addEventListener('submit', () => (window.submitted = true), true)")
    for label in ("Find a parameter", "pair_bonus, low end", "Seats"):
        page.get_by_label(label).press("Enter")
    assert not page.evaluate("window.submitted")


def test_bounds_follow_the_bot(live, visit):
    for name, width in (("tom", 0.1), ("ann", 0.6)):
        save(live, name, open_width=width)
    page = visit("/lab")
    bot, high = page.locator(".setting select").first, page.get_by_label("open_width, high end")
    bot.select_option("tom")
    page.locator('[name="open_width"]').check()
    expect(high).to_have_value("0.16")
    bot.select_option("ann")
    page.get_by_text("Now 0.6,").wait_for()
    high.press("ArrowUp")
    assert spec_sent(page)["parameters"] == [{"name": "open_width", "low": 0.24, "high": 0.97}]


def test_a_game_offers_the_parameters_that_it_reads_and_ticks_wait_for_their_game(visit):
    def swept_in(game, offered):
        page.locator(".setting select").nth(1).select_option(game)
        page.locator(f'[name="{offered}"]').wait_for()
        return {axis["name"]: axis["high"] for axis in spec_sent(page)["parameters"]}

    page = visit("/lab")
    page.locator('.pick[value="personas"]').click()
    for name in ("pair_bonus", "flop_size"):
        page.locator(f'[name="{name}"]').check()
    expect(page.locator('[name="npot_weight"]')).to_have_count(0)
    page.get_by_label("flop_size, high end").fill("1.23")
    assert list(swept_in("omaha", "npot_weight")) == ["pair_bonus"]
    expect(page.locator('[name="flop_size"]')).to_have_count(0)
    expect(page.locator(".bounds")).to_contain_text("does not read them: flop_size")
    page.locator('[name="npot_weight"]').check()
    swept = swept_in("holdem", "flop_size")
    assert list(swept) == ["pair_bonus", "flop_size"] and swept["flop_size"] == 1.23
    expect(page.locator('.pick[value="mixed"]')).to_have_attribute("aria-pressed", "true")

    page.get_by_label("Or one bot").select_option("solid")
    page.locator(".setting select").nth(1).select_option("omaha")
    page.get_by_text("solid does not play Omaha").wait_for()
    expect(page.get_by_role("button", name="Start the sweep")).to_be_disabled()


def test_a_sweep_is_not_called_running_while_the_server_is_down(live, visit):
    def shown(state):
        for place in (".shelf", ".masthead"):
            page.locator(f"{place} .badge", has_text=state).wait_for()

    with running(store(live, finished=False)):
        page = visit("/lab")
        shown("Running")
        page.context.set_offline(True)
        shown("No answer")
        expect(page.locator(".problem")).to_contain_text("The server does not answer")
    page.context.set_offline(False)
    shown("Stopped")
    expect(page.locator(".problem")).to_be_empty()


def test_a_saved_bot_that_is_no_persona_can_be_deleted(live, visit):
    live.http.post("/v1/studio/personas", json={"bot": "best", "name": "won"}).raise_for_status()
    page = visit("/lab")
    page.get_by_role("link", name="Saved bots").click()
    page.get_by_label("won").get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    page.get_by_text("that you save will be listed here").wait_for()
    assert not list((live.settings.data / "personas").iterdir())
