"""The Table page in a real Chromium."""

import asyncio
import threading

from railbird.history.sources import read_bytes
from railbird.server.tables import routes
from server.tables.pages import OWN_CARDS, TURN, call_until, cards, enter, room_of, sit_down, toasts
from server.waiting import until

MARKUP = "<img src=x onerror=a()>"
TOKEN = "a-token-for-the-tests"


def test_two_people_and_bots_play_to_showdown_across_a_reload(live, new_page):
    ann = new_page(f"{live.url}/?seat=chump&seat=barnacle")
    ann.fill("#name", "Ann")
    ann.click("#friend")
    ann.click("#deal")
    room = room_of(live, ann)
    room._clock.pace = 0.02
    ann.click("#tool-invite")
    link = ann.input_value("#invitation")
    ann.keyboard.press("Escape")

    friend = new_page(link, phone=True)
    friend.fill("#name", MARKUP)
    friend.click("#sit")
    pages = [ann, friend]
    call_until(pages, lambda: cards(friend, OWN_CARDS) and cards(friend, ".board .card"))
    assert ann.locator(".seat .name", has_text=MARKUP).count() == 1
    assert ann.locator(".room img[src=x]").count() == 0

    hole, board = cards(friend, OWN_CARDS), cards(friend, ".board .card")
    assert cards(ann, f'.seat[data-name="{MARKUP}"] .card') == [None, None]
    number = room.hands_played + 1
    friend.reload()
    friend.wait_for_selector(OWN_CARDS)
    assert cards(friend, OWN_CARDS) == hole
    assert cards(friend, ".board .card")[: len(board)] == board
    assert friend.evaluate("document.documentElement.scrollWidth") == 390

    call_until(pages, lambda: room.hands_played >= number)
    ann.click("text=History")
    ann.click(f'[title="Replay hand {number}"]')
    ann.wait_for_selector(".replay .actor")
    assert cards(ann, f'.replay .seat[data-name="{MARKUP}"] .card') == [None, None]
    assert None not in cards(ann, '.replay .seat[data-name="chump"] .card')
    assert ann.locator(".replay .range-grid .marked").count() == 1
    assert ann.inner_text(".replay .reason")
    ann.click(".replay .steps > button:last-child")
    assert cards(ann, f'.replay .seat[data-name="{MARKUP}"] .card') == hole
    assert len(cards(ann, ".replay .card.best")) >= 5
    ann.keyboard.press("Escape")

    with ann.expect_download() as download:
        ann.click("text=Download as PHH")
    hands = list(read_bytes(download.value.path().read_bytes(), "hands.phhs"))
    assert len(hands) >= number and {hand.status for hand in hands} == {"ok"}


def test_the_keyboard_sizes_asks_and_bets_in_omaha(live, new_page, open_table):
    page = enter(live, new_page, open_table, game="omaha", bots=["chump"])
    assert len(cards(page, OWN_CARDS)) == 4
    page.click(".moves .tool")
    assert "%" in page.inner_text(".advice .mix-key")
    assert page.locator(".move.advised").count() == 1

    page.keyboard.press("a")
    assert page.input_value("#amount") == "30"
    page.keyboard.press("ArrowLeft")
    assert page.inner_text(".sizes [aria-pressed=true]") == "2.5×"
    page.keyboard.type("900\n")
    assert "nearest legal size is 30" in toasts(page)[-1]
    page.fill("#amount", "22")
    page.keyboard.press("r")
    page.wait_for_selector(".side >> text=raises to 22")

    call_until([page], lambda: page.locator(".overlay").count())
    page.keyboard.press("s")
    assert page.locator(".overlay").count() == 0
    page.click(".seat[data-name=chump] .plate")
    assert page.locator(".player .statistic").count() == 8


def test_a_short_deck_sit_and_go_ends_with_its_standings(live, new_page, open_table):
    options = {"game": "shortdeck", "tournament": "sng_3max_hyper", "bots": ["firecracker"] * 2}
    page = enter(live, new_page, open_table, phone=True, **options)
    call_until([page], page.locator(".verdict .prize").count)
    assert page.locator(".verdict .standing").count() == 3
    assert page.inner_text(".verdict .prize").split() == ["300", "prize"]
    assert page.inner_text(".verdict h1").startswith("You ")


def test_a_host_with_a_token_runs_a_sit_and_go_twice_and_closes_it(serve, new_page):
    server = serve(token=TOKEN)
    page = new_page(f"{server.url}/?seat=nit%40skill%3D0.2#token={TOKEN}")
    page.click("#friend")
    page.select_option("[name=format]", "sng_3max_hyper")
    page.click("#deal")
    room = room_of(server, page)
    room._clock.pace = 0
    page.click(".seat.empty .plate")
    page.click("text=Add a bot")
    page.click("[data-bot=firecracker]")
    page.wait_for_selector(TURN)

    (client,) = room.clients
    client.ending.get_loop().call_soon_threadsafe(client.end, 4408, "too slow")
    until(lambda: room.clients - {client})
    page.wait_for_selector("text=Reconnecting", state="detached")
    page.keyboard.press("b")
    assert page.inner_text(".pot").endswith("bb")

    page.on("dialog", lambda question: question.accept())
    page.click("#tool-menu")
    page.click("text=Leave the seat")
    with page.expect_navigation():
        page.click("text=Play again")
    again = room_of(server, page)
    assert again is not room
    assert {seat.bot for seat in again.seats} == {None, "nit@skill=0.2", "firecracker"}

    page.goto(server.url)
    page.click("text=Back to Home game")
    page.click("#tool-menu")
    page.click("text=Close the table")
    assert "host has closed" in page.inner_text(".notice")
    page.reload()
    assert "no such table" in page.inner_text(".notice")


def test_a_hands_story_outlasts_the_next_deal(live, new_page, open_table):
    table = open_table(live, chairs=2)
    bo = table.guest("Bo", 1)
    page = sit_down(new_page(table.link), "Ann")
    page.wait_for_selector(TURN)
    page.click("#raise")
    bo.act(bo.turn(), "fold")
    page.wait_for_selector(".heading >> text=hand 2")
    assert "raises to 30" in page.inner_text(".side")
    assert "Ann wins 20" in page.inner_text(".side")


def test_sitting_down_waits_for_a_slow_handshake(live, new_page, open_table, monkeypatch):
    converse, clicked = routes.converse, threading.Event()

    async def converse_late(*arguments):
        await asyncio.to_thread(clicked.wait, 30)
        await converse(*arguments)

    monkeypatch.setattr(routes, "converse", converse_late)
    page = sit_down(new_page(open_table(live).link), "Ann")
    page.wait_for_selector("dialog", state="detached")
    clicked.set()
    page.wait_for_selector(".seat.own[data-name=Ann]")


def test_a_paused_table_is_still_paused_after_a_reload(live, new_page, open_table):
    page = enter(live, new_page, open_table, bots=["chump"])
    page.keyboard.press("p")
    page.wait_for_selector(".message >> text=Paused")
    room, link = room_of(live, page), page.url
    page.goto("about:blank")
    until(lambda: not room.clients)
    page.goto(link)
    page.wait_for_selector(TURN)
    assert page.locator(".message").all_inner_texts() == ["Paused"]


def test_another_game_drops_a_suggested_tables_name_and_antes(live, new_page):
    page = new_page(live.url)
    page.click(".offer[data-game=shortdeck]")
    assert page.input_value("[name=posting]") == "button"
    page.click(".setup .segments [value=holdem]")
    page.click("#deal")
    options = room_of(live, page).options
    assert (options.name, options.game, options.ante) == ("Home game", "holdem", 0)


def test_a_friend_plays_again_and_is_told_when_removed(live, new_page, open_table):
    table = open_table(live, tournament="sng_heads_up", chairs=2)
    page = sit_down(new_page(table.link, phone=True), "Bo")
    host = table.host().sit("Ann")
    host.next("hand")
    host.send("leave")
    call_until([page], page.locator(".verdict").count)
    assert page.inner_text(".verdict h1") == "You win"
    assert not page.is_visible("text=Play again")

    live.http.post(f"{table.path}/rematch", headers={"x-secret": host.secret})
    with page.expect_navigation():
        page.click("text=Play again")
    again = room_of(live, page)
    assert again.id != table.id
    assert page.get_attribute(".seat.own", "data-name") == "Bo"

    table.socket_url = table.socket_url.replace(table.id, again.id)
    page.click("#tool-menu")
    page.click("text=Sit out")  # So that it does not start.
    page.wait_for_selector("text=You are sitting out")
    host = table.host()
    host.send("remove", chair=1 - host.first_table["chair"])
    page.wait_for_selector(".dock >> text=The host has removed you")
