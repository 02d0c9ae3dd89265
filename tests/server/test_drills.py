from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from railbird.bots.files import load_preset
from railbird.server.settings import Limits
from railbird.store.library.drills import SPOTS_WAITING
from railbird.store.library.library import Library
from server.bench_pages import press
from server.waiting import until

MARKUP = "<img src=x onerror=alert(1)>"
LEAK = {"spot": "preflop, facing a raise", "played": "call", "advised": "fold", "title": MARKUP}
TERMS = {"player": "Ann", "kinds": [{"leak": LEAK}]}


def start(live, **changes):
    return live.http.post("/v1/drills", json=TERMS | changes).raise_for_status().json()["id"]


def spot_of(live, drill):
    return live.http.post(f"/v1/drills/{drill}/spots").raise_for_status().json()


def answer(live, drill, spot, option):
    return live.http.post(f"/v1/drills/{drill}/spots/{spot['id']}/answer", json={"option": option})


def waiting(live, drill):
    with Library(live.settings.library) as library:
        return library.drills.waiting(drill)


def test_a_spot_waits_in_secret_counts_once_and_outlasts_a_restart(serve):
    live = serve()
    drill = start(live, kinds=[{"leak": LEAK | {"worst": {"hole": "private hand"}}}])
    spot = spot_of(live, drill)
    assert spot.keys() == {"id", "situation", "seat", "hand", "pot_odds", "options"}
    holes = [player["hole"] for player in spot["hand"]["players"]]
    assert [seat for seat, hole in enumerate(holes) if hole] == [spot["seat"]]
    assert spot_of(live, drill) == spot
    until(lambda: len(waiting(live, drill)) == SPOTS_WAITING)
    following = waiting(live, drill)[1]

    with ThreadPoolExecutor(3) as taps:
        grades = list(taps.map(lambda option: answer(live, drill, spot, option).json(), [0, 1, 2]))
    grade = grades[0]
    assert grades == [grade] * 3 and grade["ranges"][0]["hole"]
    chosen = grade["options"][grade["choice"]]
    score = {"answers": 1, "right": chosen["verdict"] != "miss", "cost_bb": chosen["cost_bb"]}
    assert grade["drill"]["recent"] == score

    again = serve()
    assert start(again) == drill and spot_of(again, drill)["id"] == following.id
    assert again.http.get(f"/v1/drills/{drill}").json()["history"][0].items() >= score.items()
    assert b"private hand" not in live.settings.library.read_bytes()


def test_bad_requests_name_their_field_and_store_nothing(live):
    def leak(**changes):
        return {"kinds": [{"leak": LEAK | changes}]}

    for changes, field in [
        ({"opponent": "nobody"}, "opponent"),
        ({"opponent": "kettle.toml"}, "opponent"),
        ({"opponent": "my_bot.py:bot"}, "opponent"),
        ({"player": "x" * 201}, "player"),
        ({"seats": 11}, "seats"),
        ({"stack": 0}, "stack"),
        ({"rake": {"share": 5}}, "rake.share"),
        ({"stacks": 100}, "stacks"),
        ({"kinds": TERMS["kinds"] * 21}, "kinds"),
        ({"kinds": [{}]}, "kinds[0]"),
        ({"kinds": [{"rule": "always win"}]}, "kinds[0].rule"),
        (leak(spot="sixth street"), "kinds[0].leak.spot"),
        (leak(played="dance"), "kinds[0].leak.played"),
        (leak(advised="check"), "kinds[0].leak"),
        (leak(advised=None), "kinds[0].leak"),
        (
            leak(splits={"seat": [{"name": "BB", "times": -1}]}),
            "kinds[0].leak.splits.seat[0].times",
        ),
    ]:
        refused = live.http.post("/v1/drills", json=TERMS | changes)
        assert (refused.status_code, refused.json()["field"]) == (422, field)
    assert live.http.get("/v1/drills").json() == {"drills": []}

    drill, other = start(live), start(live, player="Bo")
    spot = spot_of(live, drill)
    for option in (-1, len(spot["options"]), "fold", True):
        assert answer(live, drill, spot, option).json()["field"] == "option"
    assert answer(live, other, spot, 0).status_code == 404
    assert live.http.post("/v1/drills/99/spots").status_code == 404
    assert spot_of(live, drill) == spot


def test_limits_and_deleting(serve):
    live = serve(limits=Limits(drills=2, drill_answers=2))
    drill, other = start(live), start(live, player="Bo")
    assert live.http.post("/v1/drills", json=TERMS | {"player": "Cy"}).status_code == 409
    grades = [answer(live, drill, spot_of(live, drill), 0).json() for _ in range(3)]
    assert [grade["drill"]["answers"] for grade in grades] == [1, 2, 2]

    def listed():
        return [found["id"] for found in live.http.get("/v1/drills").json()["drills"]]

    assert live.http.delete(f"/v1/drills/{drill}").json() == {"deleted": 1} and listed() == [other]
    assert live.http.delete(f"/v1/drills/{drill}").status_code == 404
    assert live.http.delete("/v1/drills").json() == {"deleted": 1} and listed() == []
    start(live)
    assert live.http.delete("/v1/library").status_code == 200 and listed() == []


def test_a_kind_that_never_comes_up_says_so_and_another_takes_its_place(live):
    table, never = {"opponent": "always_shove", "seats": 2}, {"spot": "flop, facing a raise"}
    drill = start(live, **table, kinds=[{"leak": never}])
    refused = live.http.post(f"/v1/drills/{drill}/spots")
    assert refused.status_code == 409 and "too rare" in refused.json()["detail"]
    assert live.http.get(f"/v1/drills/{drill}").json()["kinds"][0]["dry"]
    mixed = start(live, **table, kinds=[{"leak": never}, {"leak": LEAK}])
    assert spot_of(live, mixed)["situation"] == LEAK["spot"]


def test_a_drill_whose_saved_opponent_is_deleted_says_so(live):
    live.app.state.services.bots.save("tom", load_preset("always_shove"))
    drill = start(live, opponent="tom", seats=2)
    spot_of(live, drill)
    until(lambda: len(waiting(live, drill)) == SPOTS_WAITING)
    live.http.delete("/v1/bots/tom").raise_for_status()
    for _ in range(SPOTS_WAITING):
        answer(live, drill, spot_of(live, drill), 0).raise_for_status()
    refused = live.http.post(f"/v1/drills/{drill}/spots")
    assert refused.status_code == 409 and "tom, is gone" in refused.json()["detail"]


def test_a_drill_by_thumb_and_by_key(live, new_page):
    size = {"width": 360, "height": 640}
    page = new_page("about:blank", phone=True)
    page.set_viewport_size(size)
    page.route("**/plotly.js", lambda route: route.fulfill(body="Plotly = {react() {}}"))
    page.goto(f"{live.url}/drills")
    page.get_by_role("heading", name="Everyday spots").wait_for()
    page.evaluate(
        "(terms) => void import('./static/drills/start.js').then((m) => m.startDrill(terms))", TERMS
    )
    call = page.locator(".options .call:enabled")
    call.wait_for()
    expect(page.locator(".felt [data-card]")).to_have_count(2)
    for part in page.locator(".options button, .betting, .seat.own .hole").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    box = call.bounding_box()
    assert box["height"] >= 48 and box["y"] > 0.75 * size["height"]

    # The second tap lands where Next appears, and must not take the grade away.
    page.evaluate("""() => {
        const options = document.querySelector(".options");
        const tap = () => options.querySelector(".primary")?.click();
        new MutationObserver(tap).observe(options, { childList: true });
    }""")
    call.tap()
    page.locator(".options .primary:enabled").wait_for()
    expect(page.locator(".verdict")).to_be_in_viewport()
    expect(page.locator(".values [aria-current]")).to_contain_text("Call")
    expect(page.locator(".grade")).to_contain_text(MARKUP)
    expect(page.locator(".range-grid .marked").first).to_be_attached()

    page.keyboard.press("Enter")
    call.wait_for()
    page.keyboard.press("f")
    expect(page.locator(".values [aria-current]")).to_contain_text("Fold")
    page.locator(".score").tap()
    expect(page.locator(".kind .dots i")).to_have_count(2)
    expect(page.locator(".kind b")).to_have_text(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("main img").count() == 0
    press(page, "Delete")
    page.get_by_text("Delete this drill?").wait_for()
    press(page, "Delete")
    page.get_by_role("heading", name="Everyday spots").wait_for()
    expect(page.locator(".drill")).to_have_count(0)
