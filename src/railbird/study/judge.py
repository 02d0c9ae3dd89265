"""The values of any decision: solved wherever that applies, and elsewhere sampled."""

from dataclasses import replace
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.arena.seeds import Stream, stream_rng
from railbird.bots.config import BotConfig
from railbird.bots.decision import Mix, mixed
from railbird.bots.files import load_preset
from railbird.bots.parameters import Likeness
from railbird.bots.policies.solved.parameters import Reliance
from railbird.bots.policies.solved.reads import Expectation, Reads, reads_from, seats_to_read
from railbird.game.action import Action
from railbird.game.view import View
from railbird.opponents.observer import Observer
from railbird.opponents.tendencies import BLEND_HANDS, TIERS, Tendencies
from railbird.study.beliefs import Beliefs, Care, are_ranges_in_doubt
from railbird.study.playouts import PLAYOUTS, Playouts, deals_for, difference
from railbird.study.solved_values import READ_MARGIN, Prices, least_values, solved_prices
from railbird.study.values import MIXED_IN, Option, Values, nearest

THOROUGH_DEALS: Final = 8
"""Times the usual number."""

_QUICK: Final = Care(iterations=50, detail=1)
_THOROUGH: Final = Care(iterations=200, detail=3)
_TRUST: Final = Reliance(preflop_trust=0.8, postflop_trust=0.8)
"""Less than at the table: the best answer to a model also finds the model's own faults."""
_CLONE_TRUST: Final = 0.95
_PLAYS_OUT: Final = "g48"
"""It reads opponents by the very model that plays them. Solved play would pay them off."""


class Judge:
    """For hold'em. A `clone` stands for every opponent; otherwise the `observer` reads them."""

    def __init__(
        self,
        clone: BotConfig | None = None,
        seed: int = 0,
        observer: Observer | None = None,
        playouts: int = PLAYOUTS,
    ) -> None:
        self._seed, self._playouts = seed, playouts
        self._observer: Final = Observer() if observer is None else observer
        self._clone: Final = None if clone is None else clone.as_clone()
        self._stand_in: Final = load_preset(_PLAYS_OUT).create(seed, self._observer)

    def mix(self, view: View) -> Mix:
        """The best play at a quick look, which knows nothing of what was played."""
        return self._mix(view, solved_prices(view, self._beliefs(view, self._clone), None, _QUICK))

    def values(self, view: View, played: Action | None = None) -> Values:
        """Of every option, and of `played`, with all the care that one decision deserves."""
        beliefs = self._beliefs(view, self._clone)
        prices = solved_prices(view, beliefs, played, _THOROUGH)
        prices, sound = self._beside_sound(view, beliefs, prices, played)
        rows = list(range(len(prices.actions)))
        if prices.method == "sampled":
            # Other deals choose the best option than those that price it.
            chances = _overruled(self._sampled(view, prices, rows, THOROUGH_DEALS // 2))
            prices = self._sampled(view, replace(prices, chances=chances), rows, THOROUGH_DEALS)
        return self._values(view, prices, sound, rows)

    def screen(self, view: View, played: Action, *, samples: bool = True) -> Values:
        """A quick look. It samples only `played` and the best option, and only if those differ."""
        return self._look(view, played, _QUICK, int(samples))

    def confirm(self, view: View, played: Action) -> Values:
        """`screen` again, with more care and on fresh deals."""
        return self._look(view, played, _THOROUGH, THOROUGH_DEALS)

    def _look(self, view: View, played: Action, care: Care, more: int) -> Values:
        beliefs = self._beliefs(view, self._clone)
        prices = solved_prices(view, beliefs, played, care)
        own, rows = nearest(view, prices.actions, played), list(range(len(prices.actions)))
        sound = None if beliefs.leans else prices
        if prices.chances[own] < MIXED_IN:
            prices, sound = self._beside_sound(view, beliefs, prices, played)
        if prices.method == "sampled":
            rows = []
            if more and prices.chances[own] < MIXED_IN:
                rows = sorted([own, int(prices.chances.argmax())])
                prices = self._sampled(view, prices, rows, more)
        return self._values(view, prices, sound, rows)

    def _beside_sound(
        self, view: View, beliefs: Beliefs, prices: Prices, played: Action | None
    ) -> tuple[Prices, Prices]:
        """With margins for how far solved ranges differ, and the prices against sound play."""
        if not beliefs.leans and not are_ranges_in_doubt(view):
            return prices, prices
        reads = _trusted(self._beliefs(view, None).reads, _TRUST.stranger_trust)
        solved = solved_prices(view, Beliefs(reads, False, {}), played, _QUICK)
        if not beliefs.leans:
            prices = solved = _hedged(view, prices, solved, 1)
        elif prices.method == "solver":  # The others have allowed for their reads.
            prices = _hedged(view, prices, solved, READ_MARGIN)
        return prices, solved

    def _values(self, view: View, prices: Prices, sound: Prices | None, rows: list[int]) -> Values:
        options = []
        for row in rows:
            chance, value, margin = (
                float(of[row]) for of in (prices.chances, prices.values, prices.margins)
            )
            option = Option(prices.actions[row], chance, value, margin)
            if sound is not None:
                like = nearest(view, sound.actions, option.action)
                is_known = "sampled" not in (prices.method, sound.method)
                as_sound = float(sound.values[like]) if is_known else None
                option = replace(option, sound=as_sound, sound_chance=float(sound.chances[like]))
            options.append(option)
        mix = self._mix(view, prices)
        if len(rows) == len(prices.actions):
            options = [replace(each, reason=mix.reason_for(each.action)) for each in options]
        return Values(view, prices.method, tuple(options), mix, prices.ranges)

    def _sampled(self, view: View, prices: Prices, rows: list[int], more: int) -> Prices:
        """A closer look meets other deals than the first, which picked the decision out."""
        actions, best = [prices.actions[row] for row in rows], int(prices.chances.argmax())
        rng = stream_rng(self._seed, Stream.LUCK, more, view.number, len(view.actions), *view.hole)
        if (clone := self._clone) is None:
            playouts = Playouts.against_reads(view, self._own_play, self._observer)
        else:
            playouts = Playouts(
                view,
                self._own_play,
                lambda at, roll: clone.bot.mix_for(at).pick(roll),
                prices.ranges,
            )
        count = more * deals_for(view, actions, self._playouts)
        won = playouts.won(actions, count, rng)
        values, margins = prices.values.copy(), prices.margins.copy()
        values[rows] = np.maximum(won.mean(axis=1), least_values(view, actions))
        noise = [difference(won[rows.index(best)], each).ci95 or 0 for each in won]
        margins[rows] = np.hypot(margins[rows], noise)
        return replace(prices, values=values, margins=margins)

    def _own_play(self, view: View) -> Action:
        return self._stand_in.act(view).action

    def _beliefs(self, view: View, clone: Likeness | None) -> Beliefs:
        seats = seats_to_read(view)
        cloned = Expectation(_CLONE_TRUST, (), clone)
        reads = {seat: (cloned, cloned) if clone else self._reads_of(view, seat) for seat in seats}
        styles = {**reads, view.seat: self._reads_of(view, view.seat)}
        leans = any(reads[seat][1].trust > _TRUST.stranger_trust for seat in view.opponents)
        return Beliefs(reads, leans, _trusted(styles, 1))

    def _reads_of(self, view: View, seat: int) -> Reads:
        """A stranger is taken for one of the pool."""
        observer = self._observer
        player = observer.tendencies(view.setup.names[seat])
        if player.hands < BLEND_HANDS:
            pool = observer.table
            player = Tendencies(player.tier, pool.hands, player.rates, pool.recent[:])
        return reads_from(player, len(view.players), _TRUST)

    def _mix(self, view: View, prices: Prices) -> Mix:
        tiers = [self._observer.tendencies(view.setup.names[seat]).tier for seat in view.opponents]
        choices = zip(prices.actions, prices.chances.tolist(), strict=True)
        facts = {"effort": 0, **prices.facts, "tier": min(tiers, key=TIERS.index)}
        branch = "searched" if prices.method == "solver" else "solved"
        mix = mixed([choice for choice in choices if choice[1]], branch, facts)
        mix.view, mix.ranges = view, "actions"
        return mix


def _trusted(reads: dict[int, Reads], trust: float) -> dict[int, Reads]:
    return {
        seat: (before._replace(trust=trust), after._replace(trust=trust))
        for seat, (before, after) in reads.items()
    }


def _hedged(view: View, prices: Prices, solved: Prices, doubt: float) -> Prices:
    """A margin grows by this share of what a cost exceeds that between solved ranges.

    At 1, what is right between those is no error, though it loses to ranges like people's.
    """
    like = [nearest(view, solved.actions, action) for action in prices.actions]
    if prices.method == "sampled":
        chances = prices.chances + solved.chances[like]
        return replace(prices, chances=chances / chances.sum())
    costs = prices.values[prices.chances.argmax()] - prices.values
    as_solved = solved.values[solved.chances.argmax()] - solved.values[like]
    as_solved[solved.chances[like] >= MIXED_IN] = 0
    return replace(
        prices, margins=np.hypot(prices.margins, doubt * np.maximum(costs - as_solved, 0))
    )


def _overruled(prices: Prices) -> NDArray[np.float64]:
    """The network's play in a crowd is a guess, which gives way to what is clearly better."""
    best = int(prices.values.argmax())
    is_clear = prices.values[best] - prices.values[prices.chances.argmax()] > prices.margins[best]
    return np.eye(len(prices.actions))[best] if is_clear else prices.chances
