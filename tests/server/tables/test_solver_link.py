"""From the replay of a hand against a clone to the best line against it."""

from playwright.sync_api import expect

from railbird import BotSpec
from server.tables.pages import call_until, enter, room_of


def test_the_replay_leads_to_the_best_line_against_its_bot(serve, new_page, open_table):
    live = serve(bots={"old_tom": BotSpec.parse("barnacle").config})
    page = enter(live, new_page, open_table, bots=["old_tom"])
    room = room_of(live, page)

    def latest_board():
        hands = live.http.get(f"/v1/rooms/{room.id}/history").json()["hands"]
        return hands[0]["board"] if hands else ""

    call_until([page], lambda: len(latest_board()) == 10)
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
