"""Lines through a solution: any node, the hand as it was played, and as it should have been."""

import numpy as np

from railbird.cards.card import format_cards
from railbird.cards.holdings import holding_index, live_mask
from railbird.game.wire import Json
from railbird.solver.node import Node
from railbird.solver.solution import Solution
from railbird.solver.steps import find_action, step_name
from railbird.solver.summary import known, node_json


def nodes_json(solution: Solution, line: str) -> Json:
    """One node, at equilibrium and in the exploit."""
    variant, exploit = solution.subgame.variant, solution.exploit
    return {
        "equilibrium": node_json(solution.node(line), variant),
        "exploit": exploit and node_json(exploit.node(line), variant),
    }


def advice_json(solution: Solution) -> list[Json]:
    """For each player whose cards are known, unless they are the one who is locked."""
    subgame, exploit = solution.subgame, solution.exploit
    advice = []
    for player, hole in enumerate(subgame.holes):
        holding = holding_index(*hole) if hole else -1
        if hole and subgame.weights[player][holding] and not (exploit and exploit.locked == player):
            root = (exploit or solution).node()
            advice.append(
                {
                    "player": player,
                    "hole": format_cards(hole),
                    "decisions": _decisions(solution, player, holding),
                    "best_line": _best_line(solution, root, player, holding),
                }
            )
    return advice


def _decisions(solution: Solution, player: int, holding: int) -> list[Json]:
    """Each of the player's turns in the record, and the one at which it stops."""
    nodes = {"equilibrium": solution.node()}
    if solution.exploit:
        nodes["exploit"] = solution.exploit.node()
    decisions = []
    for step in (*solution.played, None):
        node = nodes["equilibrium"]
        if node.player == player:
            played = None if step is None else find_action(node.place.state, step, node.pot)
            answers = {
                name: {
                    "strategy": known(each.strategy[:, holding]),
                    "values": known(each.action_values[:, holding]),
                }
                for name, each in nodes.items()
            }
            place = {"line": list(node.line), "rare": node.is_rare, "labels": node.labels}
            decisions.append({**place, "played": played, **answers})
        nodes = {name: each.after(step or "") for name, each in nodes.items()}
    return decisions


def _best_line(solution: Solution, node: Node, player: int, holding: int) -> list[Json]:
    """Its likeliest actions, against the likeliest replies, on the cards that really came."""
    board, steps = solution.subgame.record.board, []
    unblocked = live_mask(solution.subgame.holes[player])
    while node.actions or (node.cards and len(board) > len(node.board)):
        if node.player is None:
            step = label = str(board[len(node.board)])
            chance = None
        else:
            theirs = node.reach[node.player] * unblocked
            if node.player == player:
                chances = node.strategy[:, holding]
            elif theirs.any():
                chances = node.strategy @ theirs / theirs.sum()
            else:
                break
            index = int(np.argmax(chances))
            step, label = step_name(node.place.state, index), node.labels[index]
            chance = float(chances[index])
        steps.append({"player": node.player, "step": step, "label": label, "chance": chance})
        node = node.after(step)
    return steps
