"""`railbird strength`."""

from dataclasses import asdict
from typing import Annotated, Final

import typer

from railbird.cards.card import format_cards, parse_cards
from railbird.cards.variant import find_variant
from railbird.cli.options import Game, Json, Seed, Workers
from railbird.cli.output import print_json, print_table
from railbird.equity.evaluate import describe, rank_hand
from railbird.equity.potential import strength

_MEANINGS: Final = {
    "hs": "ahead of everyone now",
    "ppot": "if behind now, ahead {later}",
    "npot": "if ahead now, behind {later}",
    "nutpot": "trips or better that few hands beat, {later}",
    "rpot": "improved but still beaten, {later}",
    "ehs": "ahead {later}",
    "equity": "share of the pot at showdown",
    "percentile": "share of deals with less equity against random hands",
}


def command(
    hole: Annotated[str, typer.Argument(metavar="HOLE", help="Your cards, such as AdQc.")],
    board: Annotated[str, typer.Option(help="3 to 5 cards, such as 3h4cJh.")],
    vs: Annotated[
        list[str] | None,
        typer.Option(help="An opponent's hand or range. Repeat for more.", show_default="random"),
    ] = None,
    lookahead: Annotated[int, typer.Option(min=1, max=2, help="Cards to look ahead.")] = 2,
    game: Game = "holdem",
    seed: Seed = 0,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """How good a hand is on a board, and how the next cards may change that.

    Example: railbird strength AdQc --board 3h4cJh --vs 15%
    """
    variant = find_variant(game)
    result = strength(
        hole, board, vs or ["random"], lookahead=lookahead, game=variant, seed=seed, workers=workers
    )
    held, shown = parse_cards(hole), parse_cards(board)
    made = describe(rank_hand(held, shown, variant), variant)
    if json:
        print_json({**asdict(result), "hand": made})
        return
    later = "on the turn" if len(shown) + lookahead == 4 else "on the river"
    print(f"{format_cards(held)} on {format_cards(shown)}: {made}")
    print_table(
        ["Metric", "Value", "Meaning"],
        [
            [key, f"{getattr(result, key):.4f}", meaning.format(later=later)]
            for key, meaning in _MEANINGS.items()
            if len(shown) < 5 or "{later}" not in meaning
        ],
        left=(0, 2),
    )
    print("Exact." if result.exact else f"Sampled; standard error {result.stderr:.4f}.")
