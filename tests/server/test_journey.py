"""From a first visit to a drill, in the browser."""

import json

from playwright.sync_api import expect

from server.bench_pages import press, without_charts
from server.coaching import STORED_PLAN, jobs_held, run_jobs_here, with_stored
from server.test_library_page import MARKUP
from server.test_library_routes import file, phh
from server.test_reviews import FOLDS_AK

FITS = "document.documentElement.scrollWidth <= innerWidth"


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def shrink(page, path, **sizes):
    """Make the page ask for less work than it would."""

    def smaller(route):
        body = route.request.post_data_json
        route.continue_(post_data=None if body is None else json.dumps(body | sizes))

    page.route(f"**{path}", smaller)


def start_drill(live, page, button):
    """The drill that it starts. Its page has tests of its own, and dealing its spots is slow."""
    page.route("**/drills?drill=*", lambda route: route.fulfill(body=""))
    press(page, button)
    page.wait_for_url("**/drills?drill=*")
    [drill] = live.http.get("/v1/drills").json()["drills"]
    return drill


def test_from_sample_hands_to_a_leak_a_plan_and_its_drill(live, new_page):
    page = without_charts(new_page, live.url)
    shrink(page, "/v1/samples", hands=12)
    shrink(page, "/v1/plans", deals=100, seats=2)
    follow(page, "Try sample hands")
    expect(page.locator(".whose b.ellipsis")).to_have_text("Sam (sample)")
    expect(page.locator(".totals small").first).to_have_text("12 hands")

    follow(page, "Find leaks")
    costliest = page.locator(".decision").first
    played = costliest.locator(".options li", has_text="Played").locator("b").inner_text()
    follow(page, "Replay")
    expect(page.locator("dialog .options li", has_text="Played")).to_contain_text(played)
    expect(page.locator(".steps [aria-current] + button")).to_contain_text("Sam (sample)")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)

    follow(page, "Next: plan against a regular")
    page.get_by_label("Find an opponent").fill("tess")
    with jobs_held():
        page.get_by_role("group", name="Tess (sample)").get_by_role("button").click()
        page.get_by_role("heading", name="Planning against Tess (sample)").wait_for()
    page.get_by_text("Low trust").wait_for(timeout=120_000)

    # So few hands support no rule, and the stored plan has two.
    with_stored(live.settings.data, "plans")
    page.goto(f"{live.url}/plans?plan={STORED_PLAN}")
    expect(page.locator(".rule")).to_have_count(2)
    with page.expect_download() as counter:
        press(page, "Download")
    assert "[clones" in counter.value.path().read_text("utf-8")
    drill = start_drill(live, page, "Drill the plan")
    assert (drill["player"], drill["opponent"]) == ("Sam (sample)", "abby_sample_clone")

    page.goto(f"{live.url}/start")
    press(page, "Delete the samples")
    press(page, "Delete")
    page.get_by_role("button", name="Try sample hands").wait_for()
    assert live.http.get("/v1/drills").json()["drills"] == []


def test_on_a_phone_the_chosen_player_follows_and_a_name_stays_text(live, new_page, monkeypatch):
    run_jobs_here(live, monkeypatch)
    folds = [phh(number, ending=FOLDS_AK) for number in (1, 2, 3)]
    file(live, *[text.replace(b"Ann", MARKUP.encode()) for text in folds], phh(4))
    page = new_page(f"{live.url}/start", phone=True)
    page.locator(".whose", has_text="Bo").click()
    page.get_by_role("dialog").get_by_role("link", name=MARKUP).click()
    page.locator(".whose", has_text=MARKUP).wait_for()

    follow(page, "Review")
    expect(page.locator(".leak")).to_contain_text("3 of 3 chances")
    assert page.evaluate(FITS) and page.locator("main img").count() == 0
    expect(page.get_by_role("link", name="Solver")).to_be_hidden()
    press(page, "More")
    expect(page.get_by_role("link", name="Solver")).to_be_visible()
    follow(page, "Plans")
    page.get_by_label("Find an opponent").fill("bo")
    expect(page.get_by_role("group", name="Bo")).to_contain_text("3 hands with you")
    assert page.evaluate(FITS) and page.locator("main img").count() == 0

    page.go_back()
    drill = start_drill(live, page, "Drill it")
    assert (drill["player"], drill["seats"]) == (MARKUP, 3)
