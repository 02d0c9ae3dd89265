"""The values of any decision: solved wherever that applies, and elsewhere sampled."""

from dataclasses import replace
from typing import Final

import numpy as np

from railbird.arena.seeds import Stream, stream_rng
from railbird.bots.config import BotConfig
from railbird.bots.decision import Mix, mixed
from railbird.bots.files import load_preset
from railbird.bots.parameters import Likeness
from railbird.bots.policies.solved.parameters import Reliance
from railbird.bots.policies.solved.reads import Expectation, Reads, reads_from
from railbird.game.action import Action
from railbird.game.view import View
from railbird.opponents.observer import Observer
from railbird.opponents.tendencies import BLEND_HANDS, TIERS, Tendencies
from railbird.study.playouts import PLAYOUTS, Playouts, deals_for, difference
from railbird.study.solved_values import (
    READ_MARGIN,
    Beliefs,
    Care,
    Prices,
    are_ranges_in_doubt,
    solved_worth,
)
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
        self._clone: Final = None if clone is None else Likeness(clone.to_toml(), clone.create())
        if self._clone is not None:
            self._clone.bot.effort_share = 0
        self._stand_in: Final = load_preset(_PLAYS_OUT).create(seed, self._observer)

    def values(self, view: View, played: Action | None = None) -> Values:
        """Of every option, and of `played`, with all the care that one decision deserves."""
        return self._look(view, played, _THOROUGH, THOROUGH_DEALS, whole=True)

    def screen(self, view: View, played: Action | None, *, samples: bool = True) -> Values:
        """A quick look. It samples only `played` and the best option, and only if those differ."""
        return self._look(view, played, _QUICK, int(samples), whole=False)

    def confirm(self, view: View, played: Action | None) -> Values:
        """`screen` again, with more care and on fresh deals."""
        return self._look(view, played, _THOROUGH, THOROUGH_DEALS, whole=False)

    def _look(
        self, view: View, played: Action | None, care: Care, more: int, *, whole: bool
    ) -> Values:
        beliefs = self._beliefs(view, self._clone)
        worth = solved_worth(view, beliefs, played, care)
        best, rows = int(worth.chances.argmax()), list(range(len(worth.actions)))
        own = best if played is None else nearest(view, worth.actions, played)
        is_settled = not whole and worth.chances[own] >= MIXED_IN
        sound = None if beliefs.leans else worth
        if not is_settled and (beliefs.leans or are_ranges_in_doubt(view)):
            reads = _trusted(self._beliefs(view, None).reads, _TRUST.stranger_trust)
            solved = solved_worth(view, Beliefs(reads, False, {}), played, _QUICK)
            if beliefs.leans:
                sound = solved
                if worth.method == "solver":
                    worth = _hedged(view, worth, solved, READ_MARGIN)
            else:
                worth = sound = _hedged(view, worth, solved, 1)
                best, is_settled = int(worth.chances.argmax()), worth.chances[own] >= MIXED_IN
        if worth.method == "sampled":
            rows = rows if whole else [] if is_settled or not more else sorted([own, best])
            worth = self._sampled(view, worth, rows, more) if rows else worth
            worth = _overruled(worth) if whole else worth
        return self._values(view, worth, sound, rows)

    def _values(self, view: View, worth: Prices, sound: Prices | None, rows: list[int]) -> Values:
        options = []
        for row in rows:
            chance, value, margin = (
                float(of[row]) for of in (worth.chances, worth.values, worth.margins)
            )
            option = Option(worth.actions[row], chance, value, margin)
            if sound is not None:
                like = nearest(view, sound.actions, option.action)
                is_known = "sampled" not in (worth.method, sound.method)
                as_sound = float(sound.values[like]) if is_known else None
                option = replace(option, sound=as_sound, sound_chance=float(sound.chances[like]))
            options.append(option)
        mix = self._mix(view, worth)
        if len(rows) == len(worth.actions):
            options = [replace(each, reason=mix.reason_for(each.action)) for each in options]
        return Values(view, worth.method, tuple(options), mix, worth.ranges)

    def _sampled(self, view: View, worth: Prices, rows: list[int], more: int) -> Prices:
        """A closer look meets other deals than the first, which picked the decision out."""
        actions, best = [worth.actions[row] for row in rows], int(worth.chances.argmax())
        rng = stream_rng(self._seed, Stream.LUCK, more, view.number, len(view.actions), *view.hole)
        if (clone := self._clone) is None:
            playouts = Playouts.against_reads(view, self._own_play, self._observer)
        else:
            playouts = Playouts(
                view,
                self._own_play,
                lambda at, roll: clone.bot.mix_for(at).pick(roll),
                worth.ranges,
            )
        count = more * deals_for(view, actions, self._playouts)
        won = playouts.won(actions, count, rng)
        values, margins = worth.values.copy(), worth.margins.copy()
        # However badly the rest is played, one can always give up after this action.
        least = [-view.preview(action).paid / view.big_blind for action in actions]
        values[rows] = np.maximum(won.mean(axis=1), least)
        noise = [difference(won[rows.index(best)], each).ci95 or 0 for each in won]
        margins[rows] = np.hypot(margins[rows], noise)
        return replace(worth, values=values, margins=margins)

    def _own_play(self, view: View) -> Action:
        return self._stand_in.act(view).action

    def _beliefs(self, view: View, clone: Likeness | None) -> Beliefs:
        acted = [each.seat for each in view.actions if each.paid or each.street]
        seats = sorted({*view.opponents, *acted} - {view.seat})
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

    def _mix(self, view: View, worth: Prices) -> Mix:
        tiers = [self._observer.tendencies(view.setup.names[seat]).tier for seat in view.opponents]
        choices = zip(worth.actions, worth.chances.tolist(), strict=True)
        facts = {"effort": 0, **worth.facts, "tier": min(tiers, key=TIERS.index)}
        branch = "searched" if worth.method == "solver" else "solved"
        mix = mixed([choice for choice in choices if choice[1]], branch, facts)
        mix.view, mix.ranges = view, "actions"
        return mix


def _trusted(reads: dict[int, Reads], trust: float) -> dict[int, Reads]:
    return {
        seat: (before._replace(trust=trust), after._replace(trust=trust))
        for seat, (before, after) in reads.items()
    }


def _hedged(view: View, worth: Prices, solved: Prices, doubt: float) -> Prices:
    """A margin grows by this share of what a cost exceeds that between solved ranges.

    At 1, what is right between those is no error, though it loses to ranges like people's.
    """
    like = [nearest(view, solved.actions, action) for action in worth.actions]
    if worth.method == "sampled":
        chances = worth.chances + solved.chances[like]
        return replace(worth, chances=chances / chances.sum())
    costs = worth.values[worth.chances.argmax()] - worth.values
    as_solved = solved.values[solved.chances.argmax()] - solved.values[like]
    as_solved[solved.chances[like] >= MIXED_IN] = 0
    return replace(worth, margins=np.hypot(worth.margins, doubt * np.maximum(costs - as_solved, 0)))


def _overruled(worth: Prices) -> Prices:
    """The network's play in a crowd is a guess, which gives way to what is clearly better."""
    best = int(worth.values.argmax())
    if worth.values[best] - worth.values[worth.chances.argmax()] <= worth.margins[best]:
        return worth
    margins = np.maximum(worth.margins, worth.margins[best])
    return replace(worth, chances=np.eye(len(margins))[best], margins=margins)
