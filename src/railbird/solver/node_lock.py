"""A lock on one node, in words: `check, bet 400 = raise: KK+; fold: 60%`."""

import re
from dataclasses import dataclass

import numpy as np

from railbird.cards.range import Range
from railbird.cards.variant import Variant
from railbird.errors import UsageError
from railbird.solver.node import Node
from railbird.solver.steps import find_action
from railbird.solver.strategies import Floats


@dataclass(frozen=True)
class NodeLock:
    text: str
    line: str
    chances: Floats
    """A row for each action."""


def read_lock(text: str, root: Node, variant: Variant) -> NodeLock:
    """Each clause gives an action a range, a share of the hands here, or all that are left.

    A share is of the hands that lose least by the action, in the solution that `root` is of.
    Hands that no clause takes keep to the actions that none names.
    """
    line, equals, clauses = text.partition("=")
    if not equals or not clauses.strip(" ;"):
        raise UsageError(
            f"cannot read the lock {text[:60]!r}: write the line to the node, then what is "
            "played there, as in 'check, bet 400 = raise: KK+; fold: 60%'"
        )
    node = root.after(line)
    if node.player is None:
        raise UsageError(f"nobody is to act after {', '.join(node.line)}, so nothing can be locked")
    chances, left = np.zeros_like(node.strategy), np.ones(node.strategy.shape[1])
    unnamed = np.ones(len(node.actions), dtype=bool)
    for clause in filter(str.strip, clauses.split(";")):
        step, _, hands = (part.strip() for part in clause.partition(":"))
        action = find_action(node.place.state, step, node.pot)
        if share := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]+)?) ?%", hands):
            taken = _best_suited(node, action, left, float(share[1]) / 100)
        else:
            taken = np.minimum(left, Range.parse(hands, variant).weights if hands else 1)
        chances[action] += taken
        left, unnamed[action] = left - taken, False
    unnamed[action] = not unnamed.any()
    worth = np.where(unnamed[:, None], np.nan_to_num(node.action_values), -np.inf)
    rest = node.strategy * unnamed[:, None] + 1e-3 * (worth == worth.max(axis=0))
    return NodeLock(text, ", ".join(node.line), chances + left * rest / rest.sum(axis=0))


def _best_suited(node: Node, action: int, left: Floats, share: float) -> Floats:
    assert node.player is not None
    if share > 1:
        raise UsageError(f"a lock cannot take {share:.0%} of a range")
    weights, values = node.weights[node.player], np.nan_to_num(node.action_values)
    if not weights.any():
        raise UsageError(f"no hand comes to {', '.join(node.line)}, so lock a range, not a share")
    others = np.delete(values, action, axis=0).max(axis=0, initial=-1e30)
    # Hands that lose alike go together, so that suits are treated alike.
    _, tier = np.unique(others - values[action], return_inverse=True)
    masses = np.bincount(tier, weights * left)
    taken: Floats = np.clip((share - masses.cumsum() + masses) / np.maximum(masses, 1e-30), 0, 1)
    return taken[tier] * left
