"""What a person presses, types and reads at the table survives whatever else happens."""

import pytest

from server.tables.pages import TURN, call_until, enter, hold, sit_down, toasts

HOLD_HINTS = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).type === "hint") window.releaseHint = () => send.call(this, text);
        else send.call(this, text);
    };
}"""
SMALLEST_TEXT = """nodes => Math.min(...nodes
    .filter(node => node.checkVisibility() && !node.closest(".card, .face, .dealer"))
    .filter(node => [...node.childNodes].some(child => child instanceof Text))
    .map(node => parseFloat(getComputedStyle(node).fontSize)))"""
OVERLAP = """kinds => {
    const [some, others] = kinds.map(kind =>
        [...document.querySelectorAll(kind)].map(node => node.getBoundingClientRect()));
    return some.some(a => others.some(b =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
}"""


@pytest.fixture
def heads_up(live, new_page, open_table):
    """Ann's page, with her first turn open on the button, and Bo on a socket."""

    def start(phone=False):
        table = open_table(live, chairs=2)
        bo = table.guest("Bo", 1)
        page = sit_down(new_page(table.link, phone), "Ann")
        page.wait_for_selector(TURN)
        return page, bo

    return start


def type_size(page, text):
    page.click("#amount")
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def last_move(hand):
    return hand["events"][-1]["action"], hand["events"][-1]["to"]


def test_one_click_raises_to_a_typed_size_unless_it_is_illegal(heads_up):
    page, bo = heads_up()
    type_size(page, "5000")
    page.dblclick("#raise")
    assert toasts(page)[-1] == "The nearest legal size is 1,000."
    type_size(page, "4x")
    page.click("#raise")
    assert toasts(page)[-1].startswith("Type a number")
    type_size(page, "44")
    hold(page, "#raise b")
    page.mouse.up()
    assert last_move(bo.turn()) == ("raise", 44)


def test_a_press_and_the_focus_outlast_what_the_others_do(heads_up):
    page, bo = heads_up()
    page.click("#raise")
    hold(page, ".seat[data-name=Bo] .amount")
    bo.act(bo.turn(), "raise", 100)
    page.wait_for_selector(".seat[data-name=Bo] >> text=900")
    page.mouse.up()
    assert page.locator(".player .statistic").count() == 8
    page.keyboard.press("Escape")

    page.click("#fold")
    page.click(".side >> text=History")
    turn = bo.turn()
    page.focus("[title='Replay hand 1']")
    hold(page, "[title='Replay hand 1']")
    bo.act(turn, "fold")
    page.wait_for_selector("[title='Replay hand 2']")
    assert page.evaluate("document.activeElement.title") == "Replay hand 1"

    page.mouse.move(0, 0)
    page.mouse.up()
    page.click("#call")
    turn = bo.turn()
    page.click(".dock [value=fold]")
    bo.act(turn)  # Bo is first on the flop too, so the same choices stay on offer.
    bo.turn()
    page.wait_for_selector(".board .card")
    assert page.evaluate("document.activeElement.textContent") == "Check or fold"
    assert page.inner_text(".dock [aria-pressed=true]") == "Wait"


def test_a_double_tap_on_call_arms_nothing(heads_up):
    page, bo = heads_up(phone=True)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.evaluate("document.querySelector('#call').click()")
    choice = page.wait_for_selector(".dock [value=fold]").bounding_box()
    spot = choice["x"] + 10, choice["y"] + 10
    page.clock.run_for(300)
    page.touchscreen.tap(*spot)
    assert page.inner_text(".dock [aria-pressed=true]") == "Wait"

    page.clock.run_for(300)
    page.touchscreen.tap(*spot)
    page.wait_for_selector(".dock [value=fold][aria-pressed=true]")
    bo.act(bo.turn(), "raise", 50)
    assert bo.next("hand", lambda hand: hand["result"])["players"][1]["folded"]


def test_a_typed_size_outlasts_a_late_hint_and_a_change_of_units(live, new_page, open_table):
    page = enter(live, new_page, open_table, bots=["chump"], adviser="small_ball")
    page.evaluate(HOLD_HINTS)
    page.click(".moves .tool")
    page.keyboard.type("47")
    page.evaluate("releaseHint()")
    page.wait_for_selector("#raise.advised")
    assert page.input_value("#amount") == "47"
    for key, size in [("b", "4.7"), ("ArrowUp", "5.7"), ("b", "57"), ("ArrowDown", "47")]:
        page.keyboard.press(key)
        assert page.input_value("#amount") == size
    assert page.is_visible(".advice")
    for text, size in [("22,5", "23"), ("22.4", "22"), ("1,000", "1,000"), ("0,25", "20")]:
        type_size(page, text)
        assert page.inner_text("#raise b") == size

    page.keyboard.type("hh")
    page.evaluate("releaseHint()")
    advised = page.wait_for_selector(".advice h2").inner_text()
    assert advised == f"Raise to {page.input_value('#amount')}"


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "laptop"])
def test_the_hint_covers_nothing_and_text_can_be_read(live, new_page, open_table, phone):
    page = enter(live, new_page, open_table, phone=phone, bots=["chump"] * 8)
    call_until([page], page.locator(".overlay").count)
    page.wait_for_selector(TURN)
    page.click(".moves .tool")
    hint = page.wait_for_selector(".advice").bounding_box()
    for part in page.locator(".plate, .sizes, .sizer, .moves").all():
        box = part.bounding_box()
        assert box["y"] + box["height"] <= hint["y"] or box["y"] >= hint["y"] + hint["height"]
    assert page.locator(".felt *").evaluate_all(SMALLEST_TEXT) >= 11

    if phone:
        page.set_viewport_size({"width": 667, "height": 340})
        crowded = page.locator(".felt:has(.wager.far b) .seat:not(.own) .tag span")
        for _ in range(300):
            if crowded.count():
                break
            page.click("#call")
            page.wait_for_selector(TURN)
        assert crowded.count()
        assert not page.evaluate(OVERLAP, [".overlay", ".tag span"])
        assert not page.evaluate(OVERLAP, [".plate, .pot > span", ".wager.far b"])

    page.click("#tool-replay")
    page.wait_for_selector(".range-grid")
    assert page.locator(".replay :is(.felt, .range-grid) *").evaluate_all(SMALLEST_TEXT) >= 11
