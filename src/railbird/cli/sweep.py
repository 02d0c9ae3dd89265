from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from railbird.bots.overrides import split_overrides
from railbird.cli import options
from railbird.cli.output import print_json, print_table, progress_bar, warn
from railbird.errors import UsageError
from railbird.outputs import check_output
from railbird.text import printable

if TYPE_CHECKING:
    from railbird.tuning.sweeping.spec import Plan
    from railbird.tuning.sweeping.study import Study


def command(
    bot: Annotated[
        str | None,
        typer.Argument(metavar="BOT", help="The starting config. Leave it out to resume --study."),
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(
            "--param",
            "-p",
            metavar="NAME",
            help="NAME, NAME=LOW:HIGH, NAME=LOW:HIGH:STEPS, NAME=A,B,C or 'sizing_*'. Repeat it.",
        ),
    ] = None,
    field: options.Fields = None,
    vs: options.Vs = None,
    search: Annotated[str, typer.Option(help="grid, random, tpe or cmaes.")] = "tpe",
    trials: Annotated[
        int | None, typer.Option(help="Sets of values to try.", show_default="40, or the grid")
    ] = None,
    hands: Annotated[
        int | None, typer.Option(help="For each trial, against each field.", show_default="6,000")
    ] = None,
    confirm_hands: Annotated[
        int | None, typer.Option(help="To confirm the winner.", show_default="3 × hands")
    ] = None,
    sng: options.Sng = None,
    tournaments: Annotated[
        int | None, typer.Option(help="With --sng, in place of --hands.", show_default="200")
    ] = None,
    confirm_tournaments: Annotated[
        int | None, typer.Option(help="With --sng, in place of --confirm-hands.")
    ] = None,
    prune: Annotated[bool, typer.Option(help="Stop hopeless trials early.")] = True,
    batch: Annotated[int, typer.Option(help="Trials that play at once.")] = 4,
    seed: options.Seed = 0,
    seats: options.Seats = None,
    game: options.Game = "holdem",
    stack: options.FieldStack = None,
    ante: options.Ante = None,
    button_blind: options.ButtonBlind = None,
    sitting: options.Sitting = None,
    study: Annotated[
        Path | None,
        typer.Option(metavar="FILE.json", help="Where it is stored.", show_default="in sweeps/"),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.toml", help="The winner.", show_default="beside the study"),
    ] = None,
    report: options.Report = None,
    clock: options.Clock = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
) -> None:
    """Tune a bot's parameters, confirm the winner on fresh deals, and write it as a bot file.

    The study is stored as it runs, and the same command resumes it.

    Example: railbird sweep g48 -p bet_base=0.2:0.8 -p call_base --field mixed --trials 24
    """
    from railbird.tuning.sweeping.spec import Plan, SweepSpec
    from railbird.tuning.sweeping.study import load_study
    from railbird.tuning.sweeping.summary import summary
    from railbird.tuning.sweeping.sweep import default_study_path
    from railbird.tuning.sweeping.winner import write_winner

    if study is not None and study.suffix.lower() != ".json":
        raise UsageError(f"{study}: a study must be named *.json")
    keys: dict[str, Any] = {"trials": trials, "confirm_hands": confirm_hands}
    keys["confirm_tournaments"] = confirm_tournaments
    result = None
    if bot is not None:
        keys |= {"bot": bot, "parameters": param or [], "fields": field or [], "vs": vs or []}
        keys |= {"search": search, "hands": hands, "prune": prune, "batch": batch, "seed": seed}
        keys |= {"seats": seats, "game": game, "stack": stack, "sitting": sitting}
        keys |= {"sng": sng, "tournaments": tournaments, "ante": ante, "button_blind": button_blind}
    elif study is None or param or field or vs or sng or hands or tournaments:
        raise UsageError("name the bot to tune, as in: railbird sweep g48 -p bet_base")
    else:
        changed = {key: value for key, value in keys.items() if value is not None}
        stored = load_study(study)
        keys = stored.spec.model_dump() | changed
        # A finished study is shown without its bots, which may since have changed or gone.
        result = stored if stored.stage == "done" and not changed else None
    spec = SweepSpec.parse(keys)
    if out is not None:
        check_output(out, "the winner", ".toml")
    if winner := out or (study and study.with_suffix(".toml")):
        _spare_start(winner, spec.bot)
    if report is not None:
        check_output(report, "a report", ".html", ".htm")
    if result is None or study is None:
        plan = Plan.of(spec, clock=clock)
        study = study or default_study_path(plan)
        result = _run(plan, study, workers, scheduler)
    out = out or study.with_suffix(".toml")
    if result.winner_toml is not None:
        write_winner(out, result.winner_toml)
    if report is not None:
        from railbird.tuning.sweeping.report import write_report

        write_report(result, report)
    found = summary(result, result.spec.measure)
    if json:
        print_json(found | {"study": str(study), "out": str(out) if result.winner else None})
    elif result.winner:
        _print_winner(result, found["importance"], out)
    if result.stage != "done":
        warn(f"Stopped after {result.searched} trials. The same command resumes from {study}.")
        raise typer.Exit(130)


def _spare_start(out: Path, bot: str) -> None:
    start, _ = split_overrides(bot)
    if "\0" not in start and out.resolve() == Path(start).resolve():
        raise UsageError(f"{out} is the starting config: name another file with --out")


def _run(plan: "Plan", path: Path, workers: int | None, scheduler: str | None) -> "Study":
    from railbird.tuning.sweeping.study import load_study
    from railbird.tuning.sweeping.sweep import run_sweep

    if path.exists():
        warn(f"Resuming {path}, which has {load_study(path).searched} trials.")
    shown = 0
    # The start, the playoff and the confirmation count as a step each.
    with progress_bar("Trials", plan.trials + 3) as advance:

        def show(study: "Study") -> None:
            nonlocal shown
            steps = len(study.trials) + {"confirmation": 1, "done": 2}.get(study.stage, 0)
            advance(steps - shown)
            shown = steps

        try:
            return run_sweep(plan, path, workers=workers, scheduler=scheduler, progress=show)
        except KeyboardInterrupt:
            if not path.exists():
                raise
            return load_study(path)


def _print_winner(study: "Study", importance: dict[str, float], out: Path) -> None:
    from railbird.tuning.sweeping.report import conclusion, parameter_rows

    print_table(["Parameter", "Start", "Winner", "Importance"], parameter_rows(study, importance))
    pruned = len([trial for trial in study.trials if trial.state == "pruned"])
    played = f"{study.hands_played:,} {study.spec.measure.plays}"
    print(f"\n{study.searched} trials, {pruned} stopped early; {played}.")
    print(printable(conclusion(study)))
    print(printable(f"Written to {out}"))
