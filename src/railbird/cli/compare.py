from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from railbird.arena.units import RERUNS, units_of
from railbird.cli import options
from railbird.cli.output import long_play, print_json, print_table, warn
from railbird.outputs import check_output

if TYPE_CHECKING:
    from railbird.arena.comparing.verdict import Comparison


def command(
    a: Annotated[str, typer.Argument(metavar="A", help=options.ANY_BOT)],
    b: Annotated[str, typer.Argument(metavar="B", help="The bot to compare it with.")],
    vs: options.Vs = None,
    field: options.Fields = None,
    hands: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="For each candidate, field and seed.",
            show_default="20,000; with --until, at most 1,000,000",
        ),
    ] = None,
    until: Annotated[bool, typer.Option("--until", help="Stop once the answer is clear.")] = False,
    require: Annotated[
        float | None,
        typer.Option(
            metavar="MARGIN", help="Exit with 3 unless A minus B is shown to be above this."
        ),
    ] = None,
    seed: options.Seed = 0,
    seeds: Annotated[int, typer.Option(min=1, help="Pool this many seeds, from --seed on.")] = 1,
    seats: options.Seats = None,
    game: options.Game = "holdem",
    stack: options.FieldStack = None,
    ante: options.Ante = None,
    button_blind: options.ButtonBlind = None,
    sng: options.Sng = None,
    tournaments: options.Tournaments = None,
    sitting: options.Sitting = None,
    independent: Annotated[
        bool, typer.Option("--independent", help="Share the cards, but no random numbers.")
    ] = False,
    reruns: options.Reruns = RERUNS,
    forgive: options.Forgive = False,
    clock: options.Clock = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Say whether A is better than B, on the same cards and with the luck taken out.

    With --vs or --field each takes the same seat in turn. With neither they meet heads-up, or
    three against three with --seats 6.

    Example: railbird compare g48 gen3 --field mixed --until
    """
    from railbird.arena.comparing.compare import compare

    measure = units_of(sng)
    tables = max(1, len(field or []) + bool(vs))
    total = None if until else (hands or tournaments or measure.usual_length) * seeds * tables
    if report is not None:
        check_output(report, "a report", ".html", ".htm")
    given: dict[str, Any] = {"vs": vs or (), "field": field, "seats": seats, "game": game}
    given |= {"stack": stack, "ante": ante, "button_blind": button_blind, "sng": sng}
    given |= {"tournaments": tournaments, "until": until, "seeds": seeds, "sitting": sitting}
    given |= {"independent": independent, "reruns": reruns, "forgive": forgive}
    given |= {"require": require, "clock": clock}
    play = partial(compare, a, b, hands, seed, workers=workers, scheduler=scheduler, **given)
    with long_play(measure.plays, total, play) as result:
        if json:
            print_json(result.to_json())
        elif result.plays:
            _print_comparison(result)
        for name, count in result.forgiven.items():
            warn(f"{name} was forgiven {count:,} times.")
        if report is not None and result.plays:
            from railbird.arena.comparing.report import write_report

            write_report(result, report)
    if result.passed is False:
        raise typer.Exit(3)


def _print_comparison(result: "Comparison") -> None:
    print(result, end="\n\n")
    rows = [
        ["win rate", result.a, str(result.rate_a)],
        ["", result.b, str(result.rate_b)],
        ["difference", "before luck correction", str(result.raw_difference)],
    ]
    for kind, parts in result.breakdown.items():
        for place, (label, part) in enumerate(parts.items()):
            rows.append(["" if place else f"by {kind}", label, str(part)])
    print_table(["", "", f"{result.measure.unit}, 95%"], rows, left=(0, 1))
    if result.anytime:
        print("Only the first line's interval is widened to allow for stopping early.")
    reruns = f" and {result.reruns:,} reruns" if result.reruns else ""
    print(f"\n{result.rounds:,} rounds{reruns} in {result.seconds:.1f} s.", end="")
    if result.variance_reduction is not None:
        needed = f"{result.variance_reduction:.1f}× the {result.measure.plays}"
        print(f" Independent play would need {needed}.", end="")
    print()
    if result.caution:
        print(result.caution)
