"""Plans after the flop, by band of strength and kind of draw."""

from typing import Final

from railbird.bots.decision import Facts, Mix, mixed
from railbird.bots.policies import sizing
from railbird.bots.policies.adaptation import clamp
from railbird.bots.policies.line import raiser_is_behind
from railbird.bots.policies.ranges import balance
from railbird.bots.policies.ranges.balance import MOST_BLUFFS, Doubts
from railbird.bots.policies.ranges.parameters import PostflopRange
from railbird.bots.policies.ranges.plan import Defence, RangePlan, defence_branch, ramp
from railbird.bots.policies.spot import Spot
from railbird.cards.card import Cards
from railbird.cards.holdings import Weights, holding_index
from railbird.cards.variant import Variant
from railbird.equity.groups import group_shares
from railbird.equity.potential import strength_and_potential
from railbird.game.action import FLOP, RIVER, TURN, Action
from railbird.opponents.hand_kinds import board_kinds, hand_kinds, strength_bands
from railbird.opponents.tendencies import DEFAULT_TENDENCIES

# By street.
_CARDS_TO_COME: Final = [0.0, 1.85, 1.0, 0.0]
_STREETS_LEFT: Final = [0.0, 1.0, 0.6, 0.0]

_PLAIN_OUTS: Final = 2.5
"""What any hand has: a pair or a kicker that may turn out good."""
_STRONG_DRAW: Final = 6.5 / 46
_REAL_DRAW: Final = 3.0
"""In outs: a gutshot or better."""
_OUTDRAWN: Final = 0.14

_BAND: Final = [band for band, _, _ in board_kinds()]
_BANDS: Final = max(_BAND) + 1


class DrawValues:
    """What each kind's draw is worth in one deck.

    The lists run by draw: none, backdoor, overcards, gutshot, open-ended, flush, both. `outs` are
    beyond the plain ones, less those that make a second-best hand. `plays_like` is the strength
    of the made hand that a draw goes on as readily as, on the flop.
    """

    def __init__(self, unseen: int, outs: list[float], plays_like: list[float]) -> None:
        self.outs: Final = [outs[draw] for _, _, draw in board_kinds()]
        self.hits: Final = [each / unseen for each in self.outs]
        self.plain: Final = _PLAIN_OUTS / unseen
        flop, turn = self._best_first(plays_like, 1.0), self._best_first(plays_like, 0.85)
        self.orders: Final[list[list[int]]] = [[], flop, turn, list(reversed(range(_BANDS)))]

    def _best_first(self, plays_like: list[float], draws_count: float) -> list[int]:
        scores = [
            max(strength, draws_count * plays_like[draw] + strength / 50)
            + draws_count * self.hits[kind] * (1 - strength) * 2.3
            for kind, (_, strength, draw) in enumerate(board_kinds())
        ]
        return sorted(range(len(scores)), key=lambda kind: -scores[kind])


_FULL_DECK: Final = DrawValues(
    46, [0.0, 1.0, 1.2, 3.2, 6.5, 7.5, 10.5], [0.0, 0.0, 0.0, 0.58, 0.77, 0.83, 0.91]
)
# A flush draw has five outs for nine, so a straight draw is the better of the two.
_SHORT_DECK: Final = DrawValues(
    30, [0.0, 0.4, 1.2, 3.2, 6.5, 4.5, 8.0], [0.0, 0.0, 0.0, 0.58, 0.83, 0.77, 0.91]
)


def draws_in(variant: Variant) -> DrawValues:
    return _SHORT_DECK if variant.lowest_rank else _FULL_DECK


class _Attack:
    """A bet or raise: the hands that make it for value, and how many bluffs go with them."""

    def __init__(self, spot: Spot, params: PostflopRange, doubts: Doubts) -> None:
        view = spot.view
        opponents, to_call, street = view.opponents, view.legal.to_call, view.street
        self.raise_: Final = sizing.pot_share(view, _size(spot, params))
        cost = self.raise_.to - view.me.bet
        size = (cost - to_call) / (view.pot + to_call)
        all_in = self.raise_.to >= view.effective_stack
        folds, doubt = 1.0, 0.0
        for seat in opponents:
            folds *= spot.model.fold_chance(view, seat, size)
            doubt = max(doubt, doubts.about(spot, seat))
        break_even = cost / (view.pot + cost)
        surplus = balance.overfolds(folds, break_even, doubt)
        self.folds: Final = folds

        needed = params.raise_value
        if not to_call:
            needed = params.flop_value if street is FLOP else params.turn_value
            needed = params.river_value if street is RIVER else needed
        if all_in:
            needed = min(needed, 0.55 if to_call else 0.5)
        # They fold their worst hands, so only what we beat beyond those counts when called.
        called = 1 - clamp(break_even + surplus if len(opponents) == 1 else folds, 0.0, 0.9)
        self.value_from: Final[float] = 1 - called * (1 - needed)
        self._value_width: Final = 0.16 * called
        # A raise on a read alone is held to a sound share of our range, unless it is clear.
        self._sound: Final[float] = params.raise_share * (1 - break_even) if to_call else 1.0
        self._clear_from: Final = 1 - (1 - self.value_from) * (1 - 2 * doubts.big_bet)
        self._untrapped: Final = 1 - _trap_share(spot, params)

        self._air: Final[float] = params.air_strength
        self._hits: Final = draws_in(view.setup.variant).hits
        self._on_river: Final = street is RIVER
        self._needs_a_draw: Final = bool(to_call) or all_in
        per_value = size / (1 + size) / (len(opponents) * len(opponents))
        if street is RIVER:
            per_value *= params.river_bluffs
        elif not all_in:
            per_value *= params.flop_bluffs if street is FLOP else params.turn_bluffs
        self._per_value: Final[float] = per_value * (params.raise_bluffs if to_call else 1.0)
        self._lean: Final[float] = params.bluff_lean * surplus
        self._bluff_rate = -1.0

    def value(self, plan: "BoardPlan", kind: int, hs: float) -> float:
        """How far a hand is one for value, in 0..1."""
        value = ramp(hs, self.value_from, self._value_width)
        if value > 0 and self._sound < 1 and hs < self._clear_from:
            value *= plan.within(kind, self._sound)
        return value

    def chance(self, plan: "BoardPlan", kind: int, hs: float) -> float:
        value = self.value(plan, kind, hs)
        urge = self._urge(kind, hs) * (1 - value)
        bluff = min(urge * self._rate(plan), MOST_BLUFFS) if urge > 0 else 0.0
        return min(1.0, value * self._untrapped + bluff)

    def _urge(self, kind: int, hs: float) -> float:
        """Draws bluff first, and then the hands that cannot win by checking."""
        air = max(0.0, 1 - hs / self._air)
        if self._on_river:
            return air
        draw = self._hits[kind] / _STRONG_DRAW
        return max(0.0, draw - 0.3) if self._needs_a_draw else 0.5 * air + draw

    def _rate(self, plan: "BoardPlan") -> float:
        """Bluffs for each unit of urge, so that they stand in proportion to the value bets."""
        if self._bluff_rate < 0:
            shares, strengths = plan.shares(), plan.strengths()
            bets = urges = 0.0
            for kind in range(len(shares)):
                share = shares[kind]
                if share > 0:
                    hs = strengths[_BAND[kind]]
                    value = self.value(plan, kind, hs)
                    bets += share * value
                    urges += share * self._urge(kind, hs) * (1 - value)
            balanced = self._per_value * bets * self._untrapped / max(urges, 1e-6)
            self._bluff_rate = balance.leaning(balanced, self._lean)
        return self._bluff_rate


class BoardPlan(RangePlan):
    """Our own hand is judged by its exact strength and potential, the rest of the range by kind."""

    def __init__(self, spot: Spot, ours: Weights, params: PostflopRange, doubts: Doubts) -> None:
        view = spot.view
        kinds = hand_kinds(view.board, view.setup.variant)
        draws = draws_in(view.setup.variant)
        super().__init__(view, ours, kinds, draws.orders[view.street])
        self._draws: Final = draws
        self._ranges: Final = [spot.range_of(seat) for seat in view.opponents]
        self._strengths: list[float] = []
        self._cards: Final = _CARDS_TO_COME[view.street]
        self._leak = self._implied = 0.0
        self._defence: Final = self._defend(spot, params, doubts) if view.legal.to_call else None
        self._attack: Final = _Attack(spot, params, doubts) if sizing.can_raise(view) else None

    def strengths(self) -> list[float]:
        """The `hs` of each band against the opponents' ranges."""
        if not self._strengths:
            strengths = [1.0] * _BANDS
            bands = strength_bands(self.view.board, self.view.setup.variant)
            for weights in self._ranges:
                shares, below = group_shares(weights, bands, _BANDS), 0.0
                for band in range(_BANDS):
                    level = shares[band]
                    strengths[band] *= below + level / 2
                    below += level
            self._strengths = strengths
        return self._strengths

    def chances(self, kind: int) -> tuple[float, float]:
        hs = self.strengths()[_BAND[kind]]
        raises = 0.0 if self._attack is None else self._attack.chance(self, kind, hs)
        if self._defence is None:
            return 1.0, raises
        ppot, npot = self._draws.hits[kind] + self._draws.plain, _OUTDRAWN * (1.25 - hs)
        stays = self.stays(self._defence, kind, self._worth(hs, ppot, npot))
        return max(stays, raises), raises

    def mix(self, hole: Cards) -> Mix:
        view, attack, defence = self.view, self._attack, self._defence
        kind = int(self._kinds[holding_index(hole[0], hole[1])])
        lookahead, variant = 0 if defence is None else 1, view.setup.variant
        hs, ppot, npot = strength_and_potential(hole, view.board, self._ranges, lookahead, variant)
        facts: Facts = {"hs": hs}
        stays, raises, raise_ = 1.0, 0.0, Action.check()
        branch = "check"
        if defence is not None:
            worth = self._worth(hs, ppot, npot)
            stays = self.stays(defence, kind, worth)
            facts["ppot"], facts["npot"], facts["pot_odds"] = ppot, npot, defence.price
            facts["equity"], facts["worth"] = self._equity(hs, ppot, npot), worth
            facts["defence"] = defence.balanced
            branch = defence_branch(defence, stays, worth)
        if attack is not None:
            raises, raise_ = attack.chance(self, kind, hs), attack.raise_
            facts["fold_equity"], facts["value_from"] = attack.folds, attack.value_from
            if attack.value(self, kind, hs) >= 0.5:
                branch = "value_bet" if raises >= 0.5 else "trap"
            elif raises >= 0.25:
                branch = "semi_bluff" if self._draws.outs[kind] > _REAL_DRAW else "bluff"
        return mixed(self.choices(max(stays, raises), raises, raise_), branch, facts)

    def _equity(self, hs: float, ppot: float, npot: float) -> float:
        """To the river, from the potential of one card."""
        return clamp(hs + self._cards * ((1 - hs) * ppot - hs * npot), 0.0, 1.0)

    def _worth(self, hs: float, ppot: float, npot: float) -> float:
        """In pots. Later bets push out middling hands and thin draws, and pay the real draws."""
        thin = min(ppot, self._draws.plain)
        lost = self._leak * (hs * (1.25 - hs) + 2 * (1 - hs) * thin)
        return self._equity(hs, ppot, npot) - lost + self._implied * (1 - hs) * (ppot - thin)

    def _defend(self, spot: Spot, params: PostflopRange, doubts: Doubts) -> Defence:
        view = spot.view
        to_call = view.legal.to_call
        behind = view.effective_stack - view.me.bet - to_call
        depth: float = clamp(behind / (view.winnable_pot + to_call) / 3, 0.0, 1.0) ** 0.6
        later = _STREETS_LEFT[view.street] * depth
        position = -params.position_gain if view.in_position else params.position_gain
        self._leak, self._implied = (
            (params.equity_leak + position) * later,
            params.implied_odds * later,
        )

        kept = params.bluff_equity * self._cards * (1.0 if behind else 2.0)
        # A bluff that raises would otherwise have folded, so it gives up nothing.
        forgone = kept if view.raises == 1 else 0.0
        balanced = params.defence * balance.minimum_defence(view, kept, forgone)
        bettor = balance.last_raise(view).seat
        doubt = doubts.about(spot, bettor)
        to_pay = doubts.to_pay(view, doubt)
        if len(self._ranges) > 1:
            return Defence(view.pot_odds, balanced, 0.0, doubt / 2, to_pay / 2)
        seen, usual = spot.tendencies(bettor), DEFAULT_TENDENCIES
        boldness = seen.bet / usual.bet if view.raises == 1 else seen.raise_bet / usual.raise_bet
        least = balanced * doubts.least_defence(boldness)
        return Defence(view.pot_odds, balanced, least, doubt, to_pay)


def _size(spot: Spot, params: PostflopRange) -> float:
    """It depends on the spot and never on our cards, so it tells nothing about them."""
    view = spot.view
    if view.legal.to_call:
        size = params.raise_size
    elif view.street is FLOP:
        size = params.flop_size
    else:
        size = params.turn_size if view.street is TURN else params.river_size
    folds = min([spot.tendencies(seat).fold_to_bet for seat in view.opponents])
    growth: float = max(DEFAULT_TENDENCIES.fold_to_bet / max(folds, 0.1), 0.8) ** params.sticky_size
    return size * growth


def _trap_share(spot: Spot, params: PostflopRange) -> float:
    """Value hands that hold back, so that our checks and calls are not all weak."""
    view = spot.view
    if view.legal.to_call:
        share = 0.0 if view.street is RIVER else params.slow_play
    elif view.in_position:
        share = 0.0 if view.street is RIVER else params.trap_last
    else:
        share = params.trap_aggressor if raiser_is_behind(view) else params.trap_share
    bets = max([spot.tendencies(seat).bet for seat in view.opponents])
    return min(0.9, share * min(bets / DEFAULT_TENDENCIES.bet, 1.6))
