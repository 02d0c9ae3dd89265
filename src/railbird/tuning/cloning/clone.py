"""A persona fitted to a real player, or to a whole pool."""

import math
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Final

import numpy as np

from railbird.bots.config import BotConfig
from railbird.cards.variant import HOLDEM, Variant, find_variant
from railbird.errors import RailbirdError, UsageError
from railbird.history.replayed import Replayed
from railbird.opponents.stats import Tally
from railbird.outputs import signed
from railbird.study.planning.evidence import Watch
from railbird.text import counted, printable
from railbird.tuning.cloning.checks import Record, Trust, judge, margins, simulate
from railbird.tuning.cloning.evidence import gather
from railbird.tuning.cloning.fit import UNKNOWN_PLAYER, Fit
from railbird.tuning.cloning.likelihood import Likelihood
from railbird.tuning.cloning.raises import weighed_raises
from railbird.tuning.cloning.sample import HandSample, draw_samples
from railbird.tuning.cloning.size_stats import RANGES, SHARES, SizeTally
from railbird.tuning.cloning.sizes import fitted_sizes, tell_of

Progress = Callable[[str, float], None]
"""Called with what is being done, and the share of all the work that is finished."""

# Decisions times candidate holdings: what bounds the time of a fit.
_CELLS: Final = 400_000
_PRIOR_CELLS: Final = 150_000
_OMAHA_COST: Final = 8
_HELD_OUT: Final = 5  # One hand in this many.
_TRIAL_HANDS: Final = 6000


@dataclass(frozen=True)
class Clone:
    player: str | None
    """None for a pool."""
    game: str
    config: BotConfig
    real: Tally
    """Over all the hands given. For a pool, each seat of a hand counts."""
    cloned: Tally
    """Over fresh deals at the player's own tables, against the pool's persona."""
    fitted_hands: int
    known_hands: int
    """Of those fitted, the hands whose cards are recorded."""
    trust: Trust
    real_sizes: SizeTally = field(default_factory=SizeTally)
    cloned_sizes: SizeTally = field(default_factory=SizeTally)
    left_out: int = 0
    """Bomb pots and hands with two boards, which count nowhere else."""

    @property
    def toml(self) -> str:
        return signed(self.config.to_toml(brief=True), "clone")

    def described(self, description: str) -> "Clone":
        config = self.config.overridden({"description": printable(description)}, "clone")
        return replace(self, config=config)

    def to_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "game": self.game,
            "hands": self.real.hands,
            "fitted_hands": self.fitted_hands,
            "known_hands": self.known_hands,
            "left_out": self.left_out,
            "real": self.real.rates(),
            "clone": self.cloned.rates(),
            "margin": margins(self.real),
            "sizes": self._sizes(),
            "tell": self.tell,
            "trust": asdict(self.trust),
            "toml": self.toml,
        }

    @property
    def tell(self) -> str:
        """What the clone's sizes give away, in a sentence."""
        return tell_of(self.config.values)

    def _sizes(self) -> dict[str, dict[str, Any]]:
        real, cloned = [
            {**seen.rates(), **seen.ranges()} for seen in (self.real_sizes, self.cloned_sizes)
        ]
        noise = margins(self.real_sizes)
        return {
            key: {
                "label": label,
                "count": self.real_sizes.count(key),
                "real": real[key],
                "margin": noise.get(key),
                "clone": cloned[key],
            }
            for key, label in (SHARES | RANGES).items()
        }


def clone(
    hands: Iterable[Replayed],
    player: str | None = None,
    *,
    game: str | Variant = "holdem",
    toward: BotConfig | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Clone:
    """Fit a persona to `player`, or with None to the pool, from any hands that are `ok`.

    What the hands leave open comes from the persona `toward`. For a player, that is by default a
    fit to everyone else in the hands.
    """
    variant = find_variant(game)
    if toward is not None and {toward.preflop, toward.postflop} != {"persona"}:
        raise UsageError("a clone can be drawn only toward a persona, such as home_game")
    stages = _Stages(progress)
    stages.next("Reading hands", 0.05)
    watch = Watch(player)
    own, others = draw_samples(watch.over(hands), player, variant, seed)
    thrift = _OMAHA_COST if variant.hole_cards > 2 else 1

    prior = toward or UNKNOWN_PLAYER
    if toward is None and others.hands:
        cells = _PRIOR_CELLS // thrift
        pool = gather(others.kept, variant, cells, seed, stages.next("Weighing the pool", 0.15))
        if pool.blocks:
            likelihood = Likelihood(pool)
            fit = Fit(likelihood, prior, pool=True)
            fit.improve(pool.counts > 0, stages.next("Fitting the pool", 0.3))
            # A tell is one player's own: nobody inherits it from the others.
            prior = _fitted(fit, likelihood, prior, tells=False)

    evidence = gather(own.kept, variant, _CELLS // thrift, seed, stages.next("Weighing hands", 0.5))
    if not evidence.blocks:
        raise RailbirdError(f"there is no decision to fit in the {counted(own.hands, 'hand')}")
    likelihood = Likelihood(evidence)
    fit = Fit(likelihood, prior, pool=player is None)
    held_out = evidence.hand_numbers % _HELD_OUT == 1
    before = likelihood.of(fit.values)[0]
    fit.improve(~held_out, stages.next("Fitting", 0.75))
    gains = (likelihood.of(fit.values)[0] - before)[held_out] / math.log(2)
    agreement = likelihood.agreement(fit.values, held_out)
    fit.improve(evidence.counts > 0, stages.next("Fitting", 0.8))
    known = int(np.sum(evidence.counts == 1))
    if known < len(held_out):
        cells = _PRIOR_CELLS // thrift
        blind = gather(own.kept, variant, cells, seed, stages.next("Fitting", 0.85), blind=True)
        fit.calibrate(Likelihood(blind), stages.next("Fitting", 0.9))

    config = _fitted(fit, likelihood, prior, tells=True)
    cloned = _tried(config, prior, own, seed, stages.next("Trying the clone", 1.0))
    # Plans are for hold'em. Whatever `toward` knew of its own player is not about this one.
    config = replace(config, evidence=watch.dossier() if variant.name == HOLDEM.name else None)
    real = Record(own.tally, own.sizes)
    trust = judge(real, cloned, agreement, float(gains.mean()) if len(gains) else None)
    stages.next("Done", 1.0)
    tallies, sizes = (real.tally, cloned.tally), (real.sizes, cloned.sizes)
    fitted = len(held_out)
    found = Clone(
        player, variant.name, config, *tallies, fitted, known, trust, *sizes, own.left_out
    )
    whom = "a whole pool" if player is None else player
    return found.described(f"A clone of {whom}, from {counted(own.hands, 'hand')}.")


def _fitted(fit: Fit, likelihood: Likelihood, prior: BotConfig, *, tells: bool) -> BotConfig:
    config = prior.overridden(fit.traits(), "clone")
    raises = weighed_raises(likelihood, fit.values)
    return config.overridden(fitted_sizes(raises, config.values, tells=tells), "clone")


def _tried(
    config: BotConfig,
    pool: BotConfig,
    sample: HandSample,
    seed: int,
    progress: Callable[[float], None],
) -> Record:
    tables = []
    for seated in sample.kept:
        seats = range(len(seated.hand.setup.names))
        tables.append(
            (seated.hand.setup, ["clone" if s in seated.moods else "pool" for s in seats])
        )
    # Enough that the trial's own noise is small beside the real statistics'.
    hands = min(_TRIAL_HANDS, max(200, 8 * sample.tally.hands))
    return simulate(tables, {"clone": config, "pool": pool}, hands, seed, progress)["clone"]


class _Stages:
    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress or (lambda _stage, _share: None)
        self._reached = 0.0

    def next(self, stage: str, end: float) -> Callable[[float], None]:
        """Begin a stage that lasts until `end`. Call the result with the share of it done."""
        start, self._reached = self._reached, end
        self._progress(stage, start)
        return lambda share: self._progress(stage, start + (end - start) * min(1.0, share))
