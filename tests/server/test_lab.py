import pytest
from playwright.sync_api import expect

from railbird.bots.files import load_file
from railbird.tuning.sweeping.study import load_study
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


def save(live, name, **changes):
    persona = {"bot": "nit", "name": name, "changes": changes, "replace": True}
    live.http.post("/v1/studio/personas", json=persona).raise_for_status()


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
    assert "has changed" in live.http.post(f"{address}/resume", json={}).json()["detail"]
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
    page.locator('.pick[value="mixed"]').click()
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
