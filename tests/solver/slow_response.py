"""A best response, pair of hands by pair of hands. Of the solver it uses only the strategies."""

import numpy as np

from railbird.cards.holdings import HOLES
from railbird.equity.evaluate import rank_hand
from railbird.game.icm import icm


class Slow:
    """`value(...)` is a player's payoff for each holding, summed over the other's reach."""

    def __init__(self, solution):
        subgame = solution.subgame
        self.start, self.seats = subgame.start, subgame.start.live
        self.held = [np.flatnonzero(r.without(subgame.board).weights) for r in subgame.ranges]
        self.weights = [r.weights[held] for r, held in zip(subgame.ranges, self.held, strict=True)]
        self.holes = [[HOLES[index] for index in held] for held in self.held]
        self.apart = np.array([[not {*a} & {*b} for b in self.holes[1]] for a in self.holes[0]])
        self.pairs = np.outer(*self.weights) * self.apart

    def totals(self, root):
        """For each player: their payoff, and that of their best response."""
        return self.values(root, self.start, [self.pairs, self.pairs.T]).sum(-1) / self.pairs.sum()

    def values(self, node, hand, pairs):
        """By player, following or best, and holding. A player's `pairs` lack their own chances."""
        found = np.zeros((2, 2, max(map(len, self.held))))
        if node.cards:
            for card in node.cards:
                live = [np.array([card not in hole for hole in holes]) for holes in self.holes]
                chance = np.outer(*live) / (len(node.cards) - 4)
                dealt = hand.fork()
                dealt.deal((card,))
                after = [pairs[0] * chance, pairs[1] * chance.T]
                found += self.values(node.after(str(card)), dealt, after)
        elif node.actions:
            actor = node.player
            assert hand.actor == self.seats[actor]
            chances, options = node.strategy[:, self.held[actor]], []
            for action, chance in zip(node.actions, chances, strict=True):
                after, following = list(pairs), hand.fork()
                after[1 - actor] = pairs[1 - actor] * chance
                following.apply(action)
                options.append(self.values(node.after(action.phh), following, after))
            options, count = np.array(options), chances.shape[1]
            found[1 - actor] = options[:, 1 - actor].sum(0)
            found[actor, 0, :count] = (options[:, actor, 0, :count] * chances).sum(0)
            found[actor, 1] = options[:, actor, 1].max(0)
        else:
            for player, paid in enumerate(self.payoffs(hand)):
                found[player, :, : len(paid)] = (paid * pairs[player]).sum(1)
        return found

    def payoffs(self, hand):
        setup, rake = hand.setup, hand.setup.rules.rake
        pot = hand.pot - min(rake.share * hand.pot, np.inf if rake.cap is None else rake.cap)
        if hand.in_hand == 1:
            halves = np.full(self.apart.shape, 2 * (hand.live[0] == self.seats[0]))
        else:
            ranks = [
                np.array(
                    [
                        0 if {*h} & {*hand.board} else rank_hand(h, hand.board, setup.variant)
                        for h in holes
                    ]
                )
                for holes in self.holes
            ]
            halves = 1 + np.sign(ranks[0][:, None] - ranks[1])
        table = []
        for share in (0, 0.5, 1):
            stacks = [stack - hand.paid(seat) for seat, stack in enumerate(setup.stacks)]
            stacks[self.seats[0]] += share * pot
            stacks[self.seats[1]] += (1 - share) * pot
            before = [player.stack for player in self.start.players]
            worth = icm(stacks, setup.payouts) if setup.payouts else np.subtract(stacks, before)
            table.append([worth[seat] for seat in self.seats])
        paid = np.array(table)[halves]
        return paid[..., 0], paid[..., 1].T
