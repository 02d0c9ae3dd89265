"""What a plan may say. Each idea exploits one leak, and comes in several ranges and sizes."""

from itertools import product
from typing import Final, NamedTuple

from railbird.bots.policies.solved.rule_terms import POSTFLOP
from railbird.bots.policies.solved.rules import Rule
from railbird.game.action import FLOP, RIVER, TURN, Street
from railbird.study.planning.evidence import Sign


class Idea(NamedTuple):
    name: str
    rules: tuple[Rule, ...]
    """Its forms, of which a plan takes one at most."""
    signs: tuple[Sign, ...]
    """From narrow to broad."""


_WORDS: Final = {
    "open": "raise when first in",
    "limp": "limp when first in",
    "shove": "shove",
    "fold_to_open": "fold to a raise",
    "fold_to_steal": "fold a blind to a steal",
    "three_bet": "3-bet",
    "fold_to_three_bet": "fold to a 3-bet",
    "four_bet": "4-bet",
    "fold_to_cbet": "fold to a c-bet",
    "fold_to_barrel": "fold to another barrel{on}",
    "fold_to_stab": "check and fold after leading",
    "fold_to_probe": "fold to a bet in a pot that nobody leads",
    "fold_to_bet": "fold to a bet{on}",
    "fold_to_raise": "fold to a raise{on}",
    "bet": "bet{on}",
    "overbet": "overbet{on}",
    "raise_a_bet": "raise a bet{on}",
}
_RUNS: Final = ((FLOP,), (TURN,), (RIVER,), (FLOP, TURN), (TURN, RIVER), POSTFLOP)
_BLUFFS: Final = "anything|no pair|draw"
_BLUFF_SIZES: Final = "bet 50%|bet 75%"


def _sign(key: str, above: bool, streets: tuple[Street, ...] = ()) -> Sign:
    names = " or ".join(street.label for street in streets)
    on = " after the flop" if streets == POSTFLOP else f" on the {names}"
    keys = tuple(f"{street.label}_{key}" for street in streets) or (key,)
    return Sign(keys, above, _WORDS[key].format(on=on))


def _widening(key: str, above: bool, streets: tuple[Street, ...]) -> list[Sign]:
    return [_sign(key, above, each) for each in dict.fromkeys([streets, POSTFLOP])]


def _idea(name: str, spot: str, hands: str, moves: str, *signs: Sign) -> Idea:
    forms = product(hands.split("|"), moves.split("|"))
    return Idea(name, tuple(Rule.parse(f"{spot}, {h}: {move}") for h, move in forms), signs)


def _before_the_flop() -> list[Idea]:
    def often(key: str) -> Sign:
        return _sign(key, True)

    def seldom(key: str) -> Sign:
        return _sign(key, False)

    wide, fair, tight = "anything|marginal+|playable+", "playable+|good+|strong+", "good+|strong+"
    folds = "below playable|below good|below strong"
    return [
        _idea("steal", "steal", wide, "raise 2.5x", often("fold_to_steal"), often("fold_to_open")),
        _idea("open wide", "early", wide, "raise 2.5x", often("fold_to_open")),
        _idea("open big", "first in", fair, "raise 4x|raise 6x", seldom("fold_to_open")),
        _idea(
            "open tight", "first in", "below marginal|below playable", "fold", often("three_bet")
        ),
        _idea("isolate", "vs limp", f"{wide}|good+", "raise 3x|raise 5x", often("limp")),
        _idea("3-bet light", "vs open", wide, "raise 3.5x", often("fold_to_three_bet")),
        _idea("3-bet wide opens", "vs open", fair, "raise 4x", often("open")),
        _idea("3-bet big", "vs open", fair, "raise 4x|raise 6x", seldom("fold_to_three_bet")),
        _idea("respect opens", "vs open", folds, "fold", seldom("open")),
        _idea(
            "respect 3-bets", "vs 3-bet", "below strong|below premium", "fold", seldom("three_bet")
        ),
        _idea("4-bet", "vs 3-bet", fair, "raise 2.5x|all-in", often("three_bet")),
        _idea("respect 4-bets", "vs 4-bet", "below premium", "fold", seldom("four_bet")),
        _idea("5-bet", "vs 4-bet", tight, "all-in", often("four_bet")),
        _idea("call shoves", "vs shove", fair, "call", often("shove")),
    ]


def _bluffs() -> list[Idea]:
    def bluff(name: str, spot: str, streets: tuple[Street, ...], *narrow: Sign) -> Idea:
        where = f"{' '.join(street.label for street in streets)} {spot} heads-up"
        # On the river a middling pair wins more by checking, and there are no draws.
        hands = "no pair" if RIVER in streets else _BLUFFS
        signs = (*narrow, *_widening("fold_to_bet", True, streets))
        return _idea(name, where, hands, _BLUFF_SIZES, *signs)

    return [
        bluff("c-bet", "c-bet", (FLOP,), _sign("fold_to_cbet", True)),
        *(
            bluff("barrel", "barrel", streets, _sign("fold_to_barrel", True, streets))
            for streets in ((TURN,), (RIVER,), (TURN, RIVER))
        ),
        bluff("stab", "stab", POSTFLOP, _sign("fold_to_stab", True, POSTFLOP)),
        bluff("probe", "probe", POSTFLOP, _sign("fold_to_probe", True, POSTFLOP)),
        *(bluff("bluff", "no bet", streets) for streets in _RUNS),
    ]


def _on(streets: tuple[Street, ...]) -> list[Idea]:
    def idea(name: str, spot: str, hands: str, moves: str, key: str, above: bool) -> Idea:
        where = f"{' '.join(street.label for street in streets)} {spot}"
        return _idea(name, where, hands, moves, *_widening(key, above, streets))

    value, sizes = "pair+|second pair+|top pair+|two pair+", "bet 75%|bet 100%|bet 150%"
    folds = "below second pair|below top pair|below two pair"
    calls = "ace high or one pair|one pair|good pair"
    bluffs = "no pair" if RIVER in streets else "no pair|draw"
    return [
        idea("value-bet", "no bet", value, sizes, "fold_to_bet", False),
        idea("bet it yourself", "no bet", value, "bet 75%", "bet", False),
        idea("stop bluffing", "no bet", "air|no pair", "check", "fold_to_bet", False),
        idea("raise their bets", "vs bet heads-up", bluffs, "raise 3x", "fold_to_raise", True),
        idea(
            "raise for value", "vs bet", "top pair+|two pair+", "raise 3x", "fold_to_raise", False
        ),
        idea("raise loose bets", "vs bet", "top pair+|two pair+", "raise 3x", "bet", True),
        idea("call down", "vs bet heads-up", calls, "call", "bet", True),
        idea("respect bets", "vs bet", "below second pair|below top pair", "fold", "bet", False),
        idea("respect raises", "vs raise", folds, "fold", "raise_a_bet", False),
        idea("call raises", "vs raise heads-up", calls, "call", "raise_a_bet", True),
        idea("call overbets", "vs overbet heads-up", calls, "call", "overbet", True),
    ]


IDEAS: Final = (*_before_the_flop(), *_bluffs(), *(i for streets in _RUNS for i in _on(streets)))
