"""`railbird solve`: a spot's equilibrium, and the best answer to a real opponent."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from railbird.cli import options
from railbird.cli.output import print_json, staged_bar, warn
from railbird.errors import Interrupted, RailbirdError, UsageError
from railbird.outputs import check_output
from railbird.solver.solution import DEFAULT_ITERATIONS, DEFAULT_TARGET, Solution
from railbird.solver.strategies import Progress
from railbird.study.solving import solve

if TYPE_CHECKING:
    from railbird.game.hand import Hand
    from railbird.history.replayed import Replayed
    from railbird.opponents.observer import Observer


_WORTH_KEEPING: Final = 5  # Seconds.
_STAGES: Final = {"equilibrium": "Solving", "model": "Asking the bot", "exploit": "Exploiting"}


def _text(metavar: str, help: str, *flags: str, default: str | bool = False) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, show_default=default)


def command(
    spot: Annotated[
        str | None,
        typer.Argument(
            metavar="[SPOT]", help="A hand in one line, a hand history, or a saved solution."
        ),
    ] = None,
    hand: Annotated[
        str | None, _text("ID", "Which hand of the history.", default="its last")
    ] = None,
    street: Annotated[
        str | None, _text("NAME", "Start from the flop, turn or river.", default="the last")
    ] = None,
    lock: Annotated[str | None, _text("BOT", "Lock a whole seat to this bot or clone.")] = None,
    seat: Annotated[str, _text("WHO", "The seat to lock: oop, ip, a name or a position.")] = "",
    lock_node: Annotated[
        list[str] | None,
        _text("LOCK", "Lock one node, as in 'check, bet 400 = raise: KK+; fold: 60%'."),
    ] = None,
    trust: Annotated[
        float | None, _text("0..1", "How far to believe the lock.", default="1")
    ] = None,
    board: Annotated[
        str | None, _text("CARDS", "With no SPOT: the board, of 3 to 5 cards.")
    ] = None,
    oop: Annotated[
        str | None, _text("RANGE", "The range out of position.", default="read from the hand")
    ] = None,
    ip: Annotated[
        str | None, _text("RANGE", "The range in position.", default="read from the hand")
    ] = None,
    pot: Annotated[int | None, _text("CHIPS", "With no SPOT: the pot.")] = None,
    stack: Annotated[
        str | None,
        _text("CHIPS", "With no SPOT: the stack behind. For prizes, list oop,ip,others."),
    ] = None,
    seats: Annotated[
        int | None, _text("N", "Seats at the table of a hand in one line.", default="6")
    ] = None,
    depth: Annotated[
        str | None,
        _text("BB", "That table's stacks: one, or a list from the small blind.", default="100"),
    ] = None,
    ante: options.Ante = None,
    game: Annotated[str | None, _text("GAME", "holdem or shortdeck.", default="holdem")] = None,
    bet: Annotated[
        list[str] | None,
        _text("SIZES", "Bet sizes, as in 33%,75%,a or 'oop river: 150%'. May be repeated."),
    ] = None,
    raise_: Annotated[
        list[str] | None, _text("SIZES", "Raise sizes, as in 2.5x,a or 75%.", "--raise")
    ] = None,
    max_raises: Annotated[
        int | None, _text("N", "The most raises on a street, after its first bet.")
    ] = None,
    rake: Annotated[
        float | None, _text("SHARE", "The raked share of the final pot, as in 0.05.")
    ] = None,
    rake_cap: Annotated[int | None, _text("CHIPS", "The most that is raked.")] = None,
    prizes: Annotated[
        str | None, _text("LIST", "Play for these prizes, by ICM, as in 50,30,20.")
    ] = None,
    target: Annotated[
        float, _text("PERCENT", "Stop at this exploitability, in percent of the pot.", default=True)
    ] = DEFAULT_TARGET,
    iterations: Annotated[
        int, _text("N", "Stop after this many iterations in all.", default=True)
    ] = DEFAULT_ITERATIONS,
    memory: Annotated[
        float | None, _text("GB", "The most memory to use.", default="what is free")
    ] = None,
    workers: options.Workers = None,
    line: Annotated[
        str | None, _text("STEPS", "Show this node, as in 'check, bet 400, call, 9s'.")
    ] = None,
    export: Annotated[
        bool, typer.Option("--export", help="Print that node's ranges, for other solvers.")
    ] = False,
    out: Annotated[Path | None, _text("FILE", "Save the solution.")] = None,
    clock: options.Clock = None,
    json: options.Json = False,
) -> None:
    """Solve a heads-up flop, turn or river, or find the best line against a bot.

    A hand in one line is written in big blinds, and answered in chips: 100 to the big blind.

    Example: railbird solve "BB has Ah9h, BTN raises 2.5, BB calls / Kh9c4d: BB checks, BTN checks
    / 2h" --lock kettle

    Example: railbird solve hands.txt --hand 1234 --street turn --lock ann.toml --trust 0.7

    Example: railbird solve --board Ks9h4d2c7s --oop 30% --ip 20% --pot 1200 --stack 9400 --bet
    33%,75%,a --raise 3x
    """
    from railbird.bots.code import printing_aside
    from railbird.bots.spec import BotSpec

    if out is not None:
        check_output(out, "a solution")
    given, observer = _read_spot(spot, hand)
    bot, stopped = None if lock is None else BotSpec.parse(lock, clock), None
    try:
        with _shown_progress() as progress, printing_aside():
            solution = solve(
                given, lock=bot, seat=seat, lock_nodes=lock_node or (), trust=trust,
                target=target, iterations=iterations, workers=workers, memory=memory,
                progress=progress, observer=observer, street=street, game=game,
                board=board, oop=oop, ip=ip, pot=pot, stack=_numbers(stack, "--stack"),
                seats=seats, depth=_numbers(depth, "--depth"), ante=ante,
                bet=bet and ";".join(bet), raise_=raise_ and ";".join(raise_),
                max_raises=max_raises, rake=rake, rake_cap=rake_cap,
                prizes=_numbers(prizes, "--prizes"),
            )  # fmt: skip
    except Interrupted as interrupted:
        stopped, solution = interrupted, interrupted.result
        warn(f"Interrupted after {solution.iterations:,} iterations.")
        out = out or _place_to_keep()
    if line and not out and solution.seconds > _WORTH_KEEPING:
        try:
            solution.node(line)
        except UsageError:  # It is raised again below, once the work is safe.
            out = _place_to_keep()
    if out is not None:
        solution.save(out)
        warn(f"Saved {out}" + (". Give it to `railbird solve` to go on." if stopped else ""))
    if not stopped and solution.exploitability_percent > target:
        warn(f"The target was not met in {solution.iterations:,} iterations: see --iterations.")
    _show(solution, line, export, json, interrupted=bool(stopped))
    if stopped:
        raise stopped


def _show(
    solution: Solution, line: str | None, export: bool, json: bool, interrupted: bool
) -> None:
    from railbird.cli.solution_text import print_ranges, print_solution
    from railbird.solver.lines import advice_json, nodes_json

    if json:
        nodes = {} if line is None and not export else {"node": nodes_json(solution, line or "")}
        advice = advice_json(solution)
        print_json({**solution.to_json(), "advice": advice, **nodes, "interrupted": interrupted})
    elif export:
        print_ranges(solution, line or "")
    else:
        print_solution(solution, line)


def _numbers(text: str | None, flag: str) -> list[float] | None:
    if text is None:
        return None
    try:
        if re.fullmatch(r"[0-9]{1,3},0[0-9]{2}|[0-9]{1,2},[0-9]{3}", text) and flag == "--stack":
            raise ValueError  # 9,400 is more likely one stack than two.
        return [float(word) for word in text.replace(",", " ").split() or [""]]
    except ValueError:
        raise UsageError(
            f"{flag} cannot be {text[:40]!r}: give plain numbers, with commas only between them"
        ) from None


def _read_spot(
    spot: str | None, id: str | None
) -> tuple["str | Hand | Solution | None", "Observer | None"]:
    """A history's players are read by what its earlier hands show of them."""
    from railbird.history.story import is_story
    from railbird.solver.file import is_solution

    if spot is None or is_story(spot) or (Path(spot).is_file() and is_solution(Path(spot))):
        if id is not None:
            raise UsageError("--hand picks from a hand history: name one")
        return spot if spot is None or is_story(spot) else Solution.load(spot), None
    from railbird.cli.hands import HandReader
    from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
    from railbird.opponents.recorded import has_two_boards, named_hand, observe
    from railbird.solver.subgame import open_streets

    observer, found = Observer(LIVE_HALF_LIFE), None
    unlearnt: list[Replayed] = []  # Those after the hand that is solved must stay unseen.
    for replayed in HandReader([Path(spot)]):
        if id and replayed.id == id.lstrip("#"):
            found = replayed
            break
        if id:
            observe(observer, replayed)
            continue
        if open_streets(replayed.played) and not has_two_boards(replayed.played):
            for earlier in unlearnt:
                observe(observer, earlier)
            found, unlearnt = replayed, []
        unlearnt.append(replayed)
    if found is None:
        lack = f"no hand {id[:40]}" if id else "no hand in which two players bet after the flop"
        raise RailbirdError(f"{spot} has {lack}")
    unit = "" if found.unit == 1 else f", with {found.unit:f} as one chip"
    warn(f"Hand {found.id} of {found.file}{unit}")
    return named_hand(found), observer


def _place_to_keep() -> Path:
    from railbird.store.folders import default_data_folder
    from railbird.store.solutions import Solutions

    kept = Solutions(default_data_folder())
    kept.folder.mkdir(parents=True, exist_ok=True)
    return kept.path(kept.new_id(even_if_full=True))


@contextmanager
def _shown_progress() -> Iterator[Callable[[Progress], None]]:
    with staged_bar() as show:

        def report(progress: Progress) -> None:
            label = _STAGES[progress.stage]
            if progress.exploitability_percent is not None:
                label += f", exploitable by {progress.exploitability_percent:.2f}%"
            show(label, progress.share)

        yield report
