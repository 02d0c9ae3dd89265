"""The solver's routes and page."""

import pytest
from playwright.sync_api import expect

from railbird import Solution
from railbird.server.settings import Limits
from server.waiting import result_of, settled, until
from solver.spots import STORY, TO_THE_RIVER


def test_a_solution_is_made_walked_locked_downloaded_and_deleted(live, tmp_path):
    id = result_of(live, "/v1/solutions", {"spot": TO_THE_RIVER, "raise": "a"})["id"]
    address = f"/v1/solutions/{id}"
    node = live.http.get(f"{address}/node", params={"line": "check"}).json()
    held = node["equilibrium"]["players"][1]
    assert node["exploit"] is None and sum(held["strategy"]) == pytest.approx(1)
    assert sum(kind["share"] for kind in held["kinds"]) == pytest.approx(1)
    assert "Choose from" in live.http.get(f"{address}/node?line=call").json()["detail"]

    result_of(live, address, {"lock": "granite", "trust": 0.6})
    found = live.http.get(address).json()
    assert (found["exploit"]["trust"], found["advice"][0]["hole"]) == (0.6, "Ah9h")
    assert live.http.get("/v1/solutions").json()["solutions"][0]["lock"] == "granite"
    (tmp_path / "copy").write_bytes(live.http.get(f"{address}/file").content)
    assert Solution.load(tmp_path / "copy").exploit.gain == found["exploit"]["gain"]

    (tmp_path / "solutions" / f"{id}.npz").write_bytes(b"?")
    refusal = live.http.get(address)
    assert refusal.status_code == 409 and str(tmp_path) not in refusal.text
    assert "error" in live.http.get("/v1/solutions").json()["solutions"][0]
    assert live.http.delete(address).status_code == 204
    assert live.http.get(address).status_code == 404


def test_a_stopped_solve_is_kept_and_only_one_runs(live):
    asked = {"spot": STORY + " / 2h", "target": 0.01}
    id = live.http.post("/v1/solutions", json=asked).json()["id"]
    assert live.http.post("/v1/solutions", json=asked).status_code == 409
    until(lambda: live.http.get(f"/v1/jobs/{id}").json()["progress"])
    live.http.delete(f"/v1/jobs/{id}")
    assert settled(live, f"/v1/jobs/{id}")["state"] == "stopped"
    assert live.http.get(f"/v1/solutions/{id}").json()["exploitability_percent"] > 0.01


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"spot": STORY}, "there is room for 10 MB"),
        ({"spot": TO_THE_RIVER, "lock": "bot.py:play"}, "unknown"),
        ({"spot": TO_THE_RIVER, "lock": "ann.toml"}, "cannot name a file"),
        ({"spot": TO_THE_RIVER, "trust": 0.5}, "nothing is locked"),
        ({"spot": TO_THE_RIVER, "ante": 1e308}, "ante"),
        ({"history": "hello"}, "no hand in a known format"),
        ({"spot": "a.phh"}, "cannot follow"),
        ({}, "Missing"),
    ],
)
def test_a_refusal_starts_no_job(serve, asked, message):
    live = serve(limits=Limits(solver_gigabytes=0.01))
    refusal = live.http.post("/v1/solutions", json=asked)
    assert refusal.is_client_error and message in refusal.json()["detail"]
    assert live.http.get("/v1/jobs").json()["jobs"] == []


def test_the_page_on_a_phone(live, new_page):
    page = new_page(f"{live.url}/solver", phone=True)
    page.fill("[name=spot]", "BTN raises <b>")
    expect(page.locator(".problem")).to_contain_text("'BTN raises <b>'")
    expect(page.get_by_role("button", name="Solve")).to_be_disabled()
    page.get_by_role("button", name="Board and ranges").click()
    for name, text in (("board", "Ks9h4d2c"), ("oop", "AA,65s"), ("ip", "QQ")):
        page.fill(f"[name={name}]", text)
    for typed, behind in [("100,000, 2,500", "2,500"), ("800,400", "400"), ("1,200", "1,200")]:
        page.fill("[name=stack]", typed)
        expect(page.locator(".setup:not(.asking)")).to_contain_text(f"{behind} behind")
    page.get_by_role("button", name="Solve").click()

    for name in ("OOP", "IP"):
        expect(page.locator(".way h2")).to_have_text(f"{name} to act")
        page.locator(".move").first.click()
    page.click(".deck [data-card=Qd]")
    expect(page.locator(".way h2")).to_have_text("OOP to act")
    page.get_by_role("button", name="By value").click()
    page.click(".solved [data-hand='65s']")
    expect(page.locator(".holdings tbody tr")).to_have_count(4)
    page.go_back()
    expect(page.locator(".way h2")).to_have_text("Choose the river")

    page.locator(".way .crumbs a").first.click()
    page.get_by_role("button", name="Lock this node").click()
    page.locator("dialog input").first.fill("100")
    page.get_by_role("button", name="Lock and solve").click()
    expect(page.locator(".solved h2")).to_have_text(["Equilibrium", "As locked"])
    expect(page.locator(".move").first).to_contain_text("→ 100%")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
