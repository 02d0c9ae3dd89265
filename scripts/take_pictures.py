"""Retake the manual's pictures of the server's pages, from hands that Railbird plays itself.

    python scripts/take_pictures.py [NAME...]

It needs `railbird` and `chromium` on the PATH, and Playwright and Pillow. The pages look their best
with the fonts Inter and Charis SIL. Live tables and drills take no seed, so look at what they give.
"""

import io
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
LAPTOP, PHONE, GAP = 1200, 380, 16
HIGH = "9TJQKA"
SPOT = (
    "BB has Ah9h, BTN raises 2.5, BB calls / Kh9c4d: BB checks, BTN checks"
    " / 2h: BB checks, BTN checks / 7s"
)


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()


def shot(page: Page, height: int, width: int = LAPTOP) -> Image.Image:
    page.set_viewport_size({"width": width, "height": height})
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # Cards land, and charts are drawn again.
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def with_phone(page: Page, height: int) -> Image.Image:
    both = Image.new("RGB", (LAPTOP + GAP + PHONE, height), "#2c3834")
    both.paste(shot(page, height))
    both.paste(shot(page, height, PHONE), (LAPTOP + GAP, 0))
    return both


def add_samples(page: Page) -> None:
    page.goto("/start")
    if not page.request.get("/v1/library").json()["hands"]:
        press(page, "Try sample hands")
        page.wait_for_url("**/library?*")


def holds(page: Page, ranks: str) -> bool:
    hole = page.locator(".room .seat.own .hole .card")
    return all(card[0] in ranks for card in hole.evaluate_all("h => h.map(c => c.dataset.card)"))


def play_until(page: Page, reached: Callable[[], bool], ranks: str, query: str = "") -> None:
    """Check or call with two cards of these ranks, and fold the rest."""
    page.goto(f"/?game=holdem{query}")
    page.fill("#name", "Robin")
    page.click("summary")
    page.select_option("[name=pace]", "0.4")
    page.click("#deal")
    while True:
        page.wait_for_selector(".dock:not(.deaf) .controls:not([inert])")
        if reached():
            return
        page.keyboard.press("c" if holds(page, ranks) else "f")
        page.wait_for_timeout(500)


def start(page: Page, data: Path) -> Image.Image:
    page.goto("/start")
    page.wait_for_selector(".ways")
    return shot(page, 680)


def library(page: Page, data: Path) -> Image.Image:
    add_samples(page)
    page.goto("/library?view=results&unit=bb&player=Sam (sample)&room=Sample hands")
    page.wait_for_selector(".js-plotly-plot")
    return shot(page, 1020)


def review(page: Page, data: Path) -> Image.Image:
    add_samples(page)
    page.goto("/review")
    page.wait_for_selector(".leak")
    return with_phone(page, 900)


def plan(page: Page, data: Path) -> Image.Image:
    add_samples(page)
    page.goto("/plans")
    page.get_by_role("group", name="Tess (sample)").get_by_role("button").click()
    page.wait_for_selector(".plan")
    return shot(page, 900)


def drills(page: Page, data: Path) -> Image.Image:
    kinds = [{"leak": {"spot": "river, facing a bet"}}]
    drill = page.request.post("/v1/drills", data={"opponent": "kettle", "kinds": kinds}).json()
    page.goto(f"/drills?drill={drill['id']}")
    page.click(".options .call:enabled")
    page.wait_for_selector(".verdict")
    return with_phone(page, 780)


def profiles(page: Page, data: Path) -> Image.Image:
    add_samples(page)
    hands = data / "samples.phhs"  # The samples reach no profile by themselves.
    for call in (
        ["hands", "--room", "Sample hands", "--library", data / "library.sqlite", "--to", hands],
        ["learn", hands, "--profiles", data / "profiles"],
    ):
        subprocess.run(["railbird", *map(str, call)], check=True, stdout=subprocess.DEVNULL)
    page.goto("/profiles#stakes=cash_nl_50_100&name=Willa (sample)")
    page.wait_for_selector(".detail")
    return shot(page, 1000, 1360)


def solver(page: Page, data: Path) -> Image.Image:
    page.goto("/solver")
    page.fill("[name=spot]", SPOT)
    page.wait_for_selector(".setup:not(.asking)")
    page.select_option("[name=ip-bot]", "home_game")
    page.wait_for_selector(".setup:not(.asking)")
    press(page, "Solve")
    page.wait_for_selector(".solved")
    return shot(page, 1340)


def studio(page: Page, data: Path) -> Image.Image:
    page.goto("/studio?bot=magpie")
    page.wait_for_selector("#measured:not(.stale) .main-svg")
    return shot(page, 840, 1360)


def lab(page: Page, data: Path) -> Image.Image:
    page.goto("/lab")
    page.locator(".setting select").first.select_option("tight_aggressive")
    for parameter in ("bet_width", "bluff", "bet_size"):
        page.check(f'[name="{parameter}"]')
    page.get_by_label("Or one bot").select_option("barnacle")
    page.get_by_label("Trials").fill("24")
    page.get_by_label("Hands a trial").fill("3000")
    press(page, "Start the sweep")
    page.get_by_role("button", name="Save the winner").wait_for()
    page.get_by_label("Fitted gain").locator(".contourfill").wait_for()
    return shot(page, 1420, 1360)


def table(page: Page, data: Path) -> Image.Image:
    board, hands = page.locator(".room .board .card"), page.locator(".chapter")
    play_until(page, lambda: board.count() >= 3 and hands.count() > 1 and holds(page, HIGH), HIGH)
    return with_phone(page, 700)


def table_replay(page: Page, data: Path) -> Image.Image:
    bets = page.locator(".replay .steps > button", has_text="Best").filter(has_text="bets")

    def best_has_bet_into_us() -> bool:
        if page.locator(".chapter").count() < 2:
            return False
        page.keyboard.press("l")
        page.wait_for_selector(".replay .steps > button")
        if bets.count():
            bets.last.click()
            if page.get_by_text("What it thought you held").count():
                return True
        page.keyboard.press("Escape")
        return False

    play_until(page, best_has_bet_into_us, f"5678{HIGH}", "&seat=best&seat=kettle&seat=magpie")
    return shot(page, 780)


# Start needs an empty library, and the tables add their hands to it.
SCENES = (start, library, review, plan, drills, profiles, solver, studio, lab, table, table_replay)
PICTURES = {scene.__name__.replace("_", "-"): scene for scene in SCENES}


@contextmanager
def served(data: Path) -> Iterator[str]:
    command = ["railbird", "serve", "--port", "0", "--data", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def take(names: list[str], data: Path) -> None:
    with served(data) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu", "--disable-background-networking"],
        )
        for name in filter(names.__contains__, PICTURES):
            print(name, file=sys.stderr)
            with browser.new_context(base_url=address) as context:
                context.set_default_timeout(900_000)
                picture = PICTURES[name](context.new_page(), data)
            picture.quantize(method=Image.Quantize.FASTOCTREE).save(
                IMAGES / f"{name}.png", optimize=True
            )


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PICTURES):
        sys.exit(f"There is no picture {min(unknown)}. Choose from {', '.join(PICTURES)}.")
    with TemporaryDirectory() as folder:
        take(sys.argv[1:] or list(PICTURES), Path(folder))
