from playwright.sync_api import expect

from railbird.server.tables.seats import holder_of
from server.bench_pages import press, without_charts
from server.test_library_routes import SECRETS, file, phh

MARKUP = "<img src=x onerror=alert(1)>"
FLOPPED = "'p3 f', 'p1 cc', 'p2 cc', 'd db 2c7d9h', 'p1 cc', 'p2 cbr 0.30', 'p1 f'"


def test_from_an_empty_page_to_results_a_statistics_hands_and_deleting(live, new_page):
    night = b"[1]" + phh(1) + b"[2]" + phh(2) + b"[3]" + phh(3, ending=FLOPPED)
    upload = {"name": MARKUP, "mimeType": "text/plain"}
    page = without_charts(new_page, f"{live.url}/library")
    page.get_by_text("Drop your hand histories here").wait_for()
    page.locator("#files").set_input_files(
        upload | {"buffer": night.replace(b"Ann", MARKUP.encode())}
    )
    page.get_by_text("3 hands added").wait_for()
    press(page, "Done")
    expect(page.locator(".whose b.ellipsis")).to_have_text(MARKUP)
    expect(page.locator(".totals b").first).to_have_text("+$0.25")
    page.get_by_text("Big blinds", exact=True).click()
    expect(page.locator(".totals b").last).to_have_text("0 bb")

    page.get_by_role("link", name="Statistics").click()
    page.locator('[data-statistic="steal"]').get_by_role("link", name="67%").click()
    expect(page.locator("a.hand")).to_have_count(2)
    page.get_by_label("Cards", exact=True).fill("AhAh")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Cards", exact=True)).to_have_attribute("aria-invalid", "true")
    page.go_back()
    page.get_by_role("link", name="Did Steal").click()
    page.get_by_role("checkbox", name="Saw the flop").click()
    expect(page.locator("a.hand")).to_have_count(1)
    page.locator("a.hand").click()
    page.reload()
    page.locator(".steps button").last.click()
    expect(page.locator(".outcome")).to_have_text("Bo wins $0.50")
    press(page, "Text")
    expect(page.locator(".written pre")).to_contain_text("bets 0.30")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)

    press(page, "Delete this hand")
    press(page, "Delete")
    page.get_by_text("No hand matches").wait_for()
    press(page, "Sources")
    page.get_by_role("dialog").get_by_role("link", name=MARKUP).wait_for()
    assert page.locator("main img, dialog img").count() == 0
    press(page, "Delete everything")
    page.get_by_text("Delete the whole library?").wait_for()
    press(page, "Delete")
    page.get_by_text("Drop your hand histories here").wait_for()


def test_a_guest_on_a_phone_sees_their_own_cards_from_a_table_long_closed(live, new_page):
    guests = {seat: holder_of(secret) for seat, secret in enumerate(SECRETS.values())}
    file(live, phh(1, ending=FLOPPED), guests=guests)
    page = new_page(f"{live.url}/library?view=hands", phone=True)
    page.evaluate(
        """async (secret) => {
          const { keepSecret } = await import("./static/table/kept.js");
          keepSecret("closed", secret);
          keepSecret("closed", null);
          for (let table = 0; table < 50; table++) keepSecret(`${table}`, `${table}`.repeat(22));
        }""",
        SECRETS["Bo"],
    )
    page.locator(".whose").click()
    page.get_by_label("Find a player").fill("bo")
    page.get_by_role("dialog").get_by_role("link", name="Bo").click()
    expect(page.locator(".held .card")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator("a.hand").click()
    page.locator('.seat.own [data-card="7c"]').wait_for()
    expect(page.locator('.seat[data-name="Ann"] .card.back')).to_have_count(2)

    page.goto(
        f"{live.url}/" + page.get_by_role("link", name="Solve the flop").get_attribute("href")
    )
    history = page.get_by_label("One hand, as your room wrote it").input_value()
    assert "7c2d" in history and "AhKh" not in history


def test_a_replay_gives_the_options_values_once(live, new_page):
    worth = "Worth in big blinds: fold 0, call +0.1"
    said, other = f"ace high: calls. {worth}", f"ace high: folds. {worth}"
    mix = [{"action": "fold", "to": None, "chance": 0.5, "reason": one} for one in (said, other)]
    lines = without_charts(new_page, f"{live.url}/library").evaluate(
        """async (told) => {
          const { reasons } = await import("./static/table/reasoning.js");
          return reasons(told, {}).filter((node) => node.matches("p")).map((p) => p.textContent);
        }""",
        {"reason": said, "mix": mix, "facts": {}},
    )
    assert lines == [f"Ace high: calls. {worth}.", "Or: folds."]
