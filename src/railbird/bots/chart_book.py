"""All of a bot's common charts before the flop, as a bot file that g6 plays from."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from railbird.bots.config import FORMAT_VERSION, BotConfig
from railbird.bots.personas.chart import action_key, dealt_table
from railbird.bots.personas.preference import example_of
from railbird.bots.policies.solved.charts import FACED, MOVES
from railbird.bots.policies.solved.menu import MEDIUM, options
from railbird.cards.holdings import CLASS_COUNT, CLASS_OF
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM
from railbird.game.action import Action
from railbird.game.hand import NOBODY, Hand
from railbird.game.view import View

_HEADING: Final = "# Charts before the flop. Change any line, or remove it to get solved play.\n"
_STEPS: Final = 20
_NEAR: Final = 1.25
"""The charts are for stacks within this factor."""


def chart_book(config: BotConfig, seats: int, stack: float) -> str:
    bot, lines = config.create(), []
    table = f"{seats} seats, {stack / _NEAR:.0f}-{stack * _NEAR:.0f} bb"
    for view in sorted(_spots(dealt_table(HOLDEM, seats, stack)), key=lambda view: view.raises):
        shares = {key: np.zeros(CLASS_COUNT) for key in ("fold", "call", "raise", "all_in")}
        for cell in range(CLASS_COUNT):
            for action, chance in bot.mix_for(view.holding(example_of(cell))).choices:
                shares[action_key(action, view)][cell] += chance
        # Rounded as running totals, so that they never add up to more than 1.
        totals = np.round(np.cumsum(list(shares.values()), axis=0) * _STEPS)
        moves = [
            f"{move} {Range(weights[CLASS_OF])}"
            for move, weights in zip(MOVES, np.diff(totals, axis=0) / _STEPS, strict=True)
            if weights.any()
        ]
        position = view.setup.position
        raiser = "" if view.aggressor is None else f"vs {position(view.aggressor)} "
        spot = f"{position(view.seat)} {raiser}{FACED[view.raises]}"
        lines.append(f"{spot}, {table}: {'; '.join(moves[::-1])}\n")
    return (
        f'{_HEADING}format = {FORMAT_VERSION}\nextends = "g6"\ncharts = """\n{"".join(lines)}"""\n'
    )


def _spots(hand: Hand) -> Iterator[View]:
    """Where nobody has called, and at most two have raised. It uses the hand up."""
    while hand.actor != NOBODY:
        view = hand.view()
        came_in = any(acted.seat == view.seat for acted in view.actions)
        if came_in or view.raises < 2:
            yield view
        raised = options(view).get(MEDIUM) or view.legal.raise_near(view.effective_stack)
        if view.raises < 2 and view.legal.can_raise:
            following = hand.fork()
            following.apply(raised)
            yield from _spots(following)
        hand.apply(Action.fold())
