"""Driving the Table page."""

import pytest

OWN_CARDS = ".room .seat.own .hole .card"
OPEN_CONTROLS = ".controls:not([inert])"
TURN = f".dock:not(.deaf) {OPEN_CONTROLS}"
NOTE_TOASTS = """() => {
    const toasts = (window.toasts = []);
    const note = (node) => node.matches?.(".toast") && toasts.push(node.textContent);
    const changed = (all) => all.forEach((one) => one.addedNodes.forEach(note));
    new MutationObserver(changed).observe(document.body, { childList: true, subtree: true });
}"""


def toasts(page):
    """Every toast since the page sat down. One is on show too briefly to be waited for."""
    return page.evaluate("toasts")


def cards(page, selector):
    return page.locator(selector).evaluate_all("cards => cards.map(card => card.dataset.card)")


def room_of(live, page):
    page.wait_for_selector(".seat.own")
    return live.app.state.lobby.find(page.url.rpartition("=")[2])


def call_until(pages, done):
    """Check or call on every page until `done()`."""
    for _ in range(3000):
        if done():
            return
        for page in pages:
            page.evaluate(f"document.querySelector('{OPEN_CONTROLS} #call')?.click()")
        pages[0].wait_for_timeout(20)
    pytest.fail("the table stalled")


def enter(live, new_page, open_table, phone=False, **options):
    table = open_table(live, chairs=len(options["bots"]) + 1, **options)
    page = sit_down(new_page(table.link, phone), "Ann")
    page.wait_for_selector(TURN)
    return page


def hold(page, selector):
    """Press the mouse on an element, and do not let go."""
    page.hover(selector)
    page.mouse.down()


def sit_down(page, name):
    page.evaluate(NOTE_TOASTS)
    page.fill("#name", name)
    page.click("#sit")
    return page
