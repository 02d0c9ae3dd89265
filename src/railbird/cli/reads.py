"""`railbird reads`: score a bot's range reading on recorded hands."""

from typing import Annotated, Final

import typer

from railbird.bots.files import DEFAULT_BOT
from railbird.cli.hands import HandReader
from railbird.cli.options import Json, Paths
from railbird.cli.output import print_json, print_table, warn
from railbird.opponents.accuracy import RANGE_MASS, Accuracy
from railbird.opponents.recorded import TWO_BOARDS
from railbird.study.reads import ReadScores, score_reads

_LISTED_PLAYERS: Final = 20


def command(
    paths: Paths,
    bot: Annotated[str, typer.Option(help="A preset or my.toml, with overrides.")] = DEFAULT_BOT,
    as_json: Json = False,
) -> None:
    """Score a bot's ranges against the cards that players really held.

    It reads each player who acted on the flop and whose cards are recorded, after their last
    action, from public actions and the board alone.

    Example: railbird reads histories/ --bot g48
    """
    with HandReader(paths) as hands:
        scores = score_reads(hands, bot)
        if scores.left_out:
            warn(f"{TWO_BOARDS}. Hands left out: {scores.left_out:,}")
        if as_json:
            players = {name: score.summary() for name, score in scores.players.items()}
            extras = {"at_showdown": scores.at_showdown, "players": players}
            print_json({**scores.total.summary(), **extras})
        elif scores.total.reads:
            _print_scores(scores)
        else:
            print("No reads: nobody with two known cards acted on a flop.")


def _print_scores(scores: ReadScores) -> None:
    ranked = sorted(scores.players.items(), key=lambda item: (-item[1].reads, item[0]))
    rows = [("All", scores.total), *ranked[:_LISTED_PLAYERS]]
    print_table(
        ["Player", "Reads", "Bits gained", "±95%", "In range", "Percentile error", "Bias"],
        ([name, *_cells(score)] for name, score in rows),
    )
    if len(ranked) > _LISTED_PLAYERS:
        print(f"--json lists all {len(ranked):,} players.")
    print(
        "\nA uniform guess gains 0 bits, and each bit halves the holdings that are left."
        f"\nCalibrated reads are in range {RANGE_MASS:.0%} of the time."
        "\nA bias above 0 means that the reads were too tight."
        f"\n{scores.at_showdown / scores.total.reads:.0%} of the reads were of hands that went to"
        " showdown.\nIf the histories record only the cards shown there, the sample leans to"
        " strong hands."
    )


def _cells(score: Accuracy) -> list[str]:
    forms = {
        "reads": ",",
        "bits_gained": ".2f",
        "bits_ci95": ".2f",
        "in_range_rate": ".1%",
        "mean_percentile_error": ".3f",
        "bias": "+.3f",
    }
    summary = score.summary()
    return ["-" if summary[key] is None else format(summary[key], forms[key]) for key in forms]
