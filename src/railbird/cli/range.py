from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from railbird.cli import options
from railbird.cli.output import print_json, warn
from railbird.errors import UsageError
from railbird.outputs import check_output, write_output
from railbird.text import printable

if TYPE_CHECKING:
    from railbird.bots.personas.chart import Cell, Chart

_MIXED_UNDER: Final = 0.85


def command(
    hands: Annotated[
        str | None, typer.Argument(metavar="[RANGE]", help="Such as QQ+,A5s-A2s,KQo:0.5 or 15%.")
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(metavar="PERSONA", help="A preset or .toml file whose play to draw."),
    ] = None,
    top: Annotated[
        float | None, typer.Option(metavar="PERCENT", help="Keep only this top share of all hands.")
    ] = None,
    position: Annotated[
        str | None, typer.Option(help="UTG, HJ, CO, BTN, SB, BB.", show_default="an average seat")
    ] = None,
    facing: Annotated[str, typer.Option(help="The raise faced: nobody, open or 3bet.")] = "nobody",
    raiser: Annotated[
        str | None,
        typer.Option(metavar="POSITION", help="Who made that raise.", show_default="the nearest"),
    ] = None,
    seats: Annotated[int, typer.Option(help="Players at the table.")] = 6,
    stack: Annotated[float, typer.Option(metavar="BB", help="Every stack.")] = 100,
    game: Annotated[str, typer.Option(help="holdem or shortdeck.")] = "holdem",
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the grid as SVG.")] = None,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FILE.toml", help="Save all its charts, as a bot to edit."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Draw the 13×13 grid of a written range, or of a persona's play, coloured by action.

    Example: railbird range --bot limper@preference=flush_freak --svg limper.svg
    """
    from railbird.bots.chart_book import chart_book
    from railbird.bots.personas.chart import bot_chart, range_chart
    from railbird.bots.personas.chart_svg import chart_svg, is_chart
    from railbird.bots.spec import BotSpec
    from railbird.cards.range import Range
    from railbird.cards.variant import find_variant

    variant = find_variant(game)
    if top is not None and not 0 < top <= 100:
        raise UsageError(f"--top cannot be {top:g}: it takes a percentage above 0, up to 100")
    if bot is not None:
        spec = BotSpec.parse(bot).check_game(variant)
        if spec.config is None:
            raise UsageError(f"{spec.name} is code: only presets and files can be drawn")
        chart = bot_chart(
            spec.config, spec.name, variant,
            position=position, facing=facing, seats=seats, stack=stack, raiser=raiser,
        )  # fmt: skip
        if export is not None:
            if game != "holdem":
                raise UsageError("--export writes charts for holdem alone")
            check_output(export, "a bot file", ".toml")
            # An earlier export may have been edited, so it is always moved aside.
            write_output(export, chart_book(spec.config, seats, stack), lambda _: False)
            warn(f"Saved {export}")
    elif hands is None and top is None:
        raise UsageError("give a range such as 'QQ+,AKs', or --bot PERSONA, or --top PERCENT")
    elif position is not None or facing != "nobody":
        raise UsageError("--position and --facing describe a bot's spot: add --bot PERSONA")
    elif raiser is not None or export is not None:
        raise UsageError("--raiser and --export are for a bot's charts: add --bot PERSONA")
    else:
        every = Range.parse("random", variant)
        chart = range_chart(
            every if hands is None else Range.parse(hands, variant), hands or "Hands"
        )
    if top is not None:
        chart = chart.top(top / 100)
    if bot is not None and hands is not None:
        chart = chart.within(Range.parse(hands, variant))

    if svg is not None:
        check_output(svg, "a picture")
        write_output(svg, chart_svg(chart), is_chart)
        warn(f"Saved {svg}")
    if json:
        print_json(chart.to_json())
    else:
        _draw(chart)
        if facing == "3bet":
            print("Every hand is drawn as if the bot had opened it.")


def _draw(chart: "Chart") -> None:
    from rich.console import Console
    from rich.text import Text

    from railbird.bots.personas.chart import IN_RANGE
    from railbird.bots.personas.chart_svg import COLOURS
    from railbird.cli.grid import print_grid, print_shares, shade

    print(printable(chart.title))
    lowest_rank = chart.variant.lowest_rank
    if IN_RANGE in chart.legend:
        shares = {cell.index: cell.shares[IN_RANGE] for cell in chart.cells}
        print_shares([shares.get(i, 0) for i in range(169)], least=0, lowest_rank=lowest_rank)
        print(f"{chart.totals[IN_RANGE]:.1%} of all hands")
        return
    console = Console(highlight=False)
    # A narrow terminal has room for the colours alone.
    width = 3 if console.color_system and console.width < 13 * 7 else 5
    labels, styles = ["·".center(width)] * 169, [shade(0)] * 169
    for cell in chart.cells:
        if played := _played(cell):
            letter = chart.legend[played][0]
            mixed = cell.shares[played] < _MIXED_UNDER
            labels[cell.index] = f"{cell.hand:<3} {letter if mixed else letter.upper()}"[:width]
            styles[cell.index] = f"{'' if mixed else 'bold '}white on {_tint(cell, played)}"
    print_grid(labels, styles, lowest_rank=lowest_rank)
    legend = Text()
    for key, total in chart.totals.items():
        if total:
            label = chart.legend[key]
            legend.append(
                f" {'·' if key == 'fold' else label[0].upper()} ", f"white on {COLOURS[key]}"
            )
            legend.append(f" {label} {total:.1%}  ")
    if width == 5:
        legend.append("(a small letter: only some of the time)")
    console.print(legend, soft_wrap=True)


def _played(cell: "Cell") -> str:
    """The likeliest way in which a hand is played, or nothing if it nearly always folds."""
    if cell.shares["fold"] >= _MIXED_UNDER:
        return ""
    return max([key for key in cell.shares if key != "fold"], key=cell.shares.__getitem__)


def _tint(cell: "Cell", played: str) -> str:
    """The action's colour, faded toward a fold's by how often the hand folds."""
    from rich.color import Color, blend_rgb

    from railbird.bots.personas.chart_svg import COLOURS

    colour, fold = [Color.parse(COLOURS[key]).get_truecolor() for key in (played, "fold")]
    return blend_rgb(colour, fold, cell.shares["fold"]).hex
