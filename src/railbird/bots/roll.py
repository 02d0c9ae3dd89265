"""The random number of one turn: SplitMix64 of a counter.

A stream would drift as soon as two bots played one hand differently; a counter keeps them on the
same numbers for the rest of a comparison.
"""

from typing import Final

from mypy_extensions import i64

from railbird.bots.decision import Decision, Mix
from railbird.game.view import View

# Compiled, an i64 wraps; uncompiled, it grows. Only the low 64 bits are read, so both agree.
_SEED_STEP: Final = 0xD1342543DE82EF95 - 2**64
_TURN_STEP: Final = 0x9E3779B97F4A7C15 - 2**64
_FIRST_MIX: Final = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MIX: Final = 0x94D049BB133111EB - 2**64
_INPUT_MASK: Final = 2**62 - 1


def draw(mix: Mix, seed: int, view: View) -> Decision:
    """The one place where a mix becomes an action."""
    turn = view.number * 1024 + len(view.actions) + 1
    return Decision(mix.pick(roll(seed, turn) if len(mix.choices) > 1 else 0.0), mix)


def roll(seed: int, turn: int) -> float:
    """A uniform number in 0..1."""
    bits = i64(seed & _INPUT_MASK) * _SEED_STEP + i64(turn & _INPUT_MASK) * _TURN_STEP
    bits = (bits ^ _top(bits, 34)) * _FIRST_MIX
    bits = (bits ^ _top(bits, 37)) * _SECOND_MIX
    return int(_top(bits ^ _top(bits, 33), 53)) / 2.0**53


def _top(bits: i64, count: i64) -> i64:
    """The highest `count` of the 64 bits."""
    return (bits >> (64 - count)) & ((i64(1) << count) - 1)
