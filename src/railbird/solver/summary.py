"""A node as people read it: by holding, by cell of the grid, and by kind of hand."""

from math import isnan
from typing import Any, Final

import numpy as np

from railbird.cards.card import Cards, format_cards
from railbird.cards.holdings import CLASS_NAMES, CLASS_OF, HOLES, live_mask
from railbird.cards.variant import Variant
from railbird.equity.hand_names import Made, name_hand
from railbird.game.wire import Json
from railbird.solver.node import Node, mean
from railbird.solver.steps import step_name
from railbird.solver.strategies import Floats

_MADE: Final = {
    Made.STRAIGHT_FLUSH: "straight flush",
    Made.QUADS: "quads",
    Made.FULL_HOUSE: "full house",
    Made.FLUSH: "flush",
    Made.STRAIGHT: "straight",
    Made.SET: "set",
    Made.TRIPS: "trips",
    Made.TWO_PAIR: "two pair",
    Made.OVERPAIR: "overpair",
    Made.TOP_PAIR: "top pair",
    Made.SECOND_PAIR: "second pair",
    Made.WEAK_PAIR: "weak pair",
}
_UNMADE: Final = ("flush draw", "straight draw", "gutshot", "ace high", "nothing", "the board")
KINDS: Final = (*_MADE.values(), *_UNMADE)
"""A hand is of the first kind that fits it."""
_ACE: Final = 12


def kind_of(hole: Cards, board: Cards, variant: Variant) -> str:
    hand = name_hand(hole, board, variant)
    if hand.made is Made.BOARD:
        return "the board"
    if hand.made in _MADE:
        return _MADE[hand.made]
    draws = hand.draws
    fits = (draws.flush, draws.strong, bool(draws), max(hole).rank == _ACE, True)
    return _UNMADE[fits.index(True)]


def node_json(node: Node, variant: Variant) -> Json:
    state = node.place.state
    return {
        "line": list(node.line),
        "board": format_cards(node.board),
        "pot": node.pot,
        "chance": node.chance,
        "rare": node.is_rare,
        "stage": state.stage.name.lower(),
        "player": node.player,
        "actions": [
            {"action": action.phh, "step": step_name(state, index), "label": label}
            for index, (action, label) in enumerate(zip(node.actions, node.labels, strict=True))
        ],
        "cards": [str(card) for card in node.cards],
        "players": [_range_json(node, player, variant) for player in (0, 1)],
    }


def _range_json(node: Node, player: int, variant: Variant) -> Json:
    reach, acts = node.reach[player], node.player == player
    reached = bool(node.weights[player].any())
    # Where the other player never comes, there is still a strategy to show.
    weights = node.weights[player] if reached else reach / (reach.sum() or 1)
    strategy = node.strategy if acts else node.strategy[:0]
    action_values = node.action_values if acts else strategy
    held = np.flatnonzero(node.holds[player])
    kinds = np.full(len(reach), -1)
    kinds[held] = [KINDS.index(kind_of(HOLES[index], node.board, variant)) for index in held]

    def group(members: Any) -> Json:
        within = weights[members]
        return {
            "share": float(within.sum()),
            "combos": float(reach[members].sum()),
            "equity": mean(node.equity[player, members], within),
            "ev": mean(node.values[player, members], within),
            "strategy": [mean(row[members], within) for row in strategy],
            "values": [mean(row[members], within) for row in action_values],
        }

    fullest = reach.max() or 1
    cells = {cell: cell == CLASS_OF for cell in np.unique(CLASS_OF[weights > 0]).tolist()}
    possible = np.bincount(CLASS_OF, live_mask(node.board), len(CLASS_NAMES))
    return {
        **group(held),
        "reached": reached,
        "range": node.export(player),
        "kinds": [
            {"kind": KINDS[kind], **group(kinds == kind)} for kind in np.unique(kinds[weights > 0])
        ],
        "classes": {
            CLASS_NAMES[cell]: {
                **group(members),
                "fill": float(reach[members].sum() / fullest / possible[cell]),
            }
            for cell, members in cells.items()
        },
        "holdings": {
            format_cards(HOLES[index]): {
                "class": CLASS_NAMES[CLASS_OF[index]],
                "kind": KINDS[kinds[index]],
                "reach": float(reach[index]),
                "equity": known(node.equity[player, index, None])[0],
                "ev": known(node.values[player, index, None])[0],
                "strategy": known(strategy[:, index]),
                "values": known(action_values[:, index]),
            }
            for index in held[::-1]
        },
    }


def known(numbers: Floats) -> list[float | None]:
    return [None if isnan(number) else round(number, 5) for number in numbers.tolist()]
