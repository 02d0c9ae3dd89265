"""What importing costs beside `replay`, and how soon the library answers, at two sizes.

python benchmarks/library.py [--hands 100000 1000000] [--formats stars phh]

Personas play 50,000 different hands. Those are dealt again under new numbers and dates, to
one player for each 20 hands, seated at random, with Hero in every hand.
"""

import argparse
import random
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from histories import cost_of

from railbird import Acted, BoardDealt, Hand, Shown
from railbird.game.action import CALL, FOLD, RAISE
from railbird.history import format_phh, read_hands
from railbird.history.results import uncalled_bets
from railbird.store import Filter, Library
from railbird.study.results import results
from railbird.study.search import contents, search
from railbird.study.tracking import report

CAST = ["professional", "home_game", "tight_aggressive", "professional", "nit", "loose_passive"]
DIFFERENT_HANDS = 50_000
HANDS_A_FILE = 1_000
HANDS_A_PLAYER = 20
START = datetime(2025, 1, 1)
_NAME = re.compile(r"@(\d)@")

QUESTIONS = {
    "Results of Hero": (["results", "Hero"], lambda it: results(it, Filter.of(player="Hero"))),
    "Results of one regular": (
        ["results", "reg7"],
        lambda it: results(it, Filter.of(player="reg7")),
    ),
    "Statistics of Hero, beside the pool": (
        ["report", "Hero"],
        lambda it: report(it, Filter.of(player="Hero")),
    ),
    "Statistics of the pool": (["report"], lambda it: report(it, Filter.of())),
    "The largest pots of all": (
        ["hands", "--sort", "pot"],
        lambda it: search(it, Filter.of(), "pot"),
    ),
    "Anyone's check-raises with `QQ+,AK` in 3-bet pots": (
        ["hands", "--cards", "QQ+,AK", "--pot", "3bet", "--line", "*/xr"],
        lambda it: search(it, Filter.of(cards="QQ+,AK", pot="3bet", line="*/xr")),
    ),
    "The list of players": (["library"], contents),
}


def as_stars(hand: Hand) -> Iterator[str]:
    setup, result = hand.setup, hand.result
    names = [f"@{seat}@" for seat in range(len(setup.names))]

    def money(chips: int) -> str:
        return f"${chips / 100:.2f}"

    def cards(held: tuple) -> str:
        return f"[{' '.join(map(str, held))}]"

    yield "PokerStars Hand #@number@:  Hold'em No Limit ($0.50/$1.00 USD) - @date@ @time@ ET"
    yield f"Table 'Larch' 6-max Seat #{len(names)} is the button"
    for seat, name in enumerate(names):
        yield f"Seat {seat + 1}: {name} ({money(setup.stacks[seat])} in chips)"
    yield f"{names[0]}: posts small blind $0.50\n{names[1]}: posts big blind $1\n*** HOLE CARDS ***"
    yield f"Dealt to Hero {cards(hand.holes[hand.number % len(names)])}"
    board = ()
    for event in hand.events:
        if isinstance(event, Acted):
            deed = "folds" if event.kind is FOLD else "checks"
            if event.kind is CALL:
                deed = f"calls {money(event.paid)}"
            elif event.kind is RAISE and (event.raises or not board):
                deed = f"raises {money(event.paid - event.to_call)} to {money(event.to)}"
            elif event.kind is RAISE:
                deed = f"bets {money(event.to)}"
            yield f"{names[event.seat]}: {deed}{' and is all-in' * event.all_in}"
        elif isinstance(event, BoardDealt):
            before = f"{cards(board)} " if board else ""
            yield f"*** {event.street.label.upper()} *** {before}{cards(event.cards)}"
            board += event.cards
        elif isinstance(event, Shown):
            yield f"{names[event.seat]}: shows {cards(event.cards)}"
    for seat, returned in enumerate(uncalled_bets(hand)):
        if returned:
            yield f"Uncalled bet ({money(returned)}) returned to {names[seat]}"
        if won := result.won(seat) + hand.paid(seat):
            yield f"{names[seat]} collected {money(won)} from pot"
    yield f"*** SUMMARY ***\nTotal pot {money(hand.pot)} | Rake $0"
    for seat, name in enumerate(names):
        yield f"Seat {seat + 1}: {name} {'folded before Flop' * result.folded[seat]}"


def as_phh(hand: Hand) -> Iterator[str]:
    names = [f"@{seat}@" for seat in range(len(hand.players))]
    text = format_phh(hand, seen_by=hand.number % len(names), venue="Larch")
    yield "[@number@]\nhand = @number@\ntime = @time@\n@day@"
    yield re.sub(r"(?m)^players = .*", f"players = {names}", text)


def write_histories(folder: Path, hands: list[Hand], count: int, format: str) -> None:
    write = {"stars": as_stars, "phh": as_phh}[format]
    texts = ["\n".join(write(hand)) + "\n\n\n" for hand in hands[:count]]
    draw, players = random.Random(1), [f"reg{n}" for n in range(count // HANDS_A_PLAYER - 1)]
    folder.mkdir()
    for first in range(0, count, HANDS_A_FILE):
        with (folder / f"{first:08}.txt").open("w", encoding="utf-8") as file:
            for number in range(first, min(count, first + HANDS_A_FILE)):
                hand, time = hands[number % len(texts)], START + timedelta(minutes=number)
                names = draw.sample(players, len(CAST))
                names[hand.number % len(CAST)] = "Hero"
                parts = _NAME.split(texts[number % len(texts)])
                parts[1::2] = [names[int(seat)] for seat in parts[1::2]]
                text = "".join(parts).replace("@number@", str(number + 1))
                text = text.replace("@date@", f"{time:%Y/%m/%d}").replace("@time@", f"{time:%X}")
                day = f"year = {time.year}\nmonth = {time.month}\nday = {time.day}"
                file.write(text.replace("@day@", day))


def seconds_of(work, *arguments) -> float:
    """The median of three, by the clock on the wall."""
    spent = []
    for _ in range(3):
        started = perf_counter()
        work(*arguments)
        spent.append(perf_counter() - started)
    return median(spent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--formats", nargs="+", choices=["stars", "phh"], default=["stars", "phh"])
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        log = Path(temporary, "played.phhs")
        cost_of("match", *CAST, "--hands", min(DIFFERENT_HANDS, max(arguments.hands)), "--log", log)
        print("| Format | Hands | `replay` | `import` | Ratio | Again | Peak memory | File |")
        print("|---|---|---|---|---|---|---|---|")
        answers = {question: [] for question in QUESTIONS}
        for count in arguments.hands:
            for format in arguments.formats:
                with TemporaryDirectory() as place:
                    folder, library = Path(place, "hands"), Path(place, "hands.sqlite")
                    in_a_process(prepare, folder, log, count, format)
                    replay, _ = cost_of("replay", folder)
                    first, peak = cost_of("import", folder, "--library", library)
                    again, _ = cost_of("import", folder, "--library", library)
                    cells = f"{replay:.0f} s | {first:.0f} s | {first / replay:.2f} | {again:.1f} s"
                    sizes = f"{peak:.0f} MB | {library.stat().st_size / 2**20:,.0f} MB"
                    print(f"| {format} | {count:,} | {cells} | {sizes} |", flush=True)
                    if format == arguments.formats[0]:
                        for question, cell in in_a_process(ask, library, count).items():
                            answers[question].append(cell)
    print(f"\n| Seconds, and as a command | {' | '.join(f'{n:,}' for n in arguments.hands)} |")
    print("|---" * (1 + len(arguments.hands)) + "|")
    for question, cells in answers.items():
        print(f"| {question} | {' | '.join(cells)} |")


def prepare(folder: Path, log: Path, count: int, format: str) -> None:
    write_histories(folder, [hand.played for hand in read_hands([log])], count, format)


def ask(path: Path, count: int) -> dict[str, str]:
    cells = {}
    with Library(path) as library:
        assert contents(library)["hands"] == count
        for question, (command, call) in QUESTIONS.items():
            whole = seconds_of(cost_of, *command, "--library", path)
            cells[question] = f"{seconds_of(call, library):.2f} ({whole:.2f})"
    return cells


def in_a_process(work, *arguments):
    """A child's peak memory starts at its parent's, so the parent must stay small."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


if __name__ == "__main__":
    main()
