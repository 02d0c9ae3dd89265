"""From the table to the solver and the review."""

from playwright.sync_api import expect

from railbird import BotSpec
from server.coaching import run_jobs_here
from server.tables.pages import call_until, enter, room_of


def test_the_replay_leads_to_the_best_line_against_its_bot(serve, new_page, open_table):
    live = serve(bots={"old_tom": BotSpec.parse("barnacle").config})
    page = enter(live, new_page, open_table, bots=["old_tom"])
    room = room_of(live, page)

    def latest_board():
        hands = live.http.get(f"/v1/rooms/{room.id}/history").json()["hands"]
        return hands[0]["board"] if hands else ""

    call_until([page], lambda: len(latest_board()) == 10)
    page.wait_for_selector(f".heading >> text=hand {room.hands_played + 1}")  # The page may lag.
    page.get_by_role("button", name="Replay", exact=True).click()
    page.locator(".replay .steps button").last.click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Solve the river").click()
    solver = opened.value
    expect(solver.locator(".setup select:has(option[value=old_tom]:checked)")).to_have_count(1)
    solver.get_by_role("button", name="Solve").click()
    expect(solver.get_by_role("heading", name="Ann against Old Tom")).to_be_visible()
    expect(solver.get_by_role("navigation", name="The best line")).to_contain_text("Ann")
    expect(solver.locator(".solved")).to_have_count(2)

    # The solution holds Ann's cards, so it is hers alone.
    [file] = (live.settings.data / "solutions").glob("*.npz")
    assert live.http.get("/v1/solutions").json()["solutions"] == []
    for part in ("", "/node", "/file"):
        asked = live.http.get(f"/v1/solutions/{file.stem}{part}", headers={"X-Secrets": "other"})
        assert asked.status_code == 403
    with solver.expect_download():
        solver.get_by_role("button", name="Download").click()


def test_the_table_leads_to_a_review_of_its_guests_own_cards(
    live, new_page, open_table, monkeypatch
):
    run_jobs_here(live, monkeypatch)
    page = enter(live, new_page, open_table, bots=["barnacle"])
    room = room_of(live, page)
    call_until([page], lambda: room.hands_played)
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Review the session").click()
    review = opened.value
    expect(review.locator(".whose b.ellipsis")).to_have_text("Ann")
    expect(review.locator(".findings > .note")).to_contain_text("priced with no rake")
    expect(review.locator(".findings")).not_to_contain_text("cards are known in")
    expect(page.get_by_text("Paused", exact=True)).to_be_visible()
