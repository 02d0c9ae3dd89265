"""Rules that a person can follow: `turn river barrel heads-up, no pair: bet 75%`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from railbird.bots.policies import sizing
from railbird.bots.policies.solved.menu import COMMITS_PREFLOP
from railbird.bots.policies.solved.rule_terms import (
    MADE_HANDS,
    POSTFLOP,
    SPOTS,
    STARTING_HANDS,
    HandTerm,
    Rung,
    rung_of,
    spot_of,
)
from railbird.errors import UsageError, suggestion
from railbird.game.action import CALL, PREFLOP, RIVER, STREETS, Action, Street
from railbird.game.view import View

_STREET_NAMES: Final = {street.label: street for street in STREETS}
_HEADS_UP: Final = "heads-up"
_NUMBER: Final = r"([0-9]{1,4}(?:\.[0-9]{1,2})?)"
_MOVE: Final = re.compile(rf"(fold|check|call|all-?in)|bet {_NUMBER} ?%|raise {_NUMBER} ?[x×]")
_POT_WORDS: Final[dict[float, str]] = {
    33: "a third of the pot",
    50: "half the pot",
    75: "three quarters of the pot",
    100: "the pot",
    150: "one and a half times the pot",
}


@dataclass(frozen=True)
class Rule:
    """In a situation, with a kind of hand, make a move. It is for hold'em."""

    streets: tuple[Street, ...]
    spot: str
    hands: str
    move: str
    """`fold`, `check`, `call`, `bet`, `raise` or `all-in`."""
    size: float = 0
    """Of a bet, in percent of the pot. Of a raise, in times the bet, before one for each caller."""
    heads_up: bool = False
    """It holds only with one opponent left."""

    @staticmethod
    def parse(text: str) -> "Rule":
        """From `[streets] situation [heads-up], hands: move`."""
        named, colon, move = " ".join(text.lower().split()).partition(":")
        where, comma, hands = named.partition(",")
        if not (colon and comma):
            raise UsageError(
                f"cannot read the rule {text[:60]!r}: write one such as "
                "'river vs bet, below top pair: fold'"
            )
        words = where.split()
        spot = " ".join(word for word in words if word not in (*_STREET_NAMES, _HEADS_UP))
        if spot not in SPOTS:
            raise UsageError(f"unknown situation {spot[:60]!r}.{_hint(spot, list(SPOTS))}")
        possible = SPOTS[spot].streets
        streets = tuple(s for name, s in _STREET_NAMES.items() if name in words) or possible
        if wrong := [street for street in streets if street not in possible]:
            raise UsageError(f"there is no {spot!r} on the street {wrong[0].label!r}")
        known, hands = _hand_terms(streets), hands.strip()
        if hands not in known:
            raise UsageError(f"unknown kind of hand {hands[:60]!r}.{_hint(hands, list(known))}")
        verb, size = _read_move(move.strip(), spot, streets)
        return Rule(streets, spot, hands, verb, size, _HEADS_UP in words)

    def __str__(self) -> str:
        all_streets = self.streets == SPOTS[self.spot].streets
        where = [*(s.label for s in self.streets if not all_streets), self.spot]
        size = {"bet": f" {self.size:g}%", "raise": f" {self.size:g}x"}.get(self.move, "")
        return f"{' '.join(where + [_HEADS_UP] * self.heads_up)}, {self.hands}: {self.move}{size}"

    @property
    def rungs(self) -> frozenset[Rung]:
        return _hand_terms(self.streets)[self.hands].rungs

    def covers(self, street: Street, spot: str, opponents: int) -> bool:
        """`is_spot`, for a caller who has the answer of `spot_of`."""
        return (
            street in self.streets
            and spot in SPOTS[self.spot].covers
            and (opponents == 1 or not self.heads_up)
        )

    def is_spot(self, view: View) -> bool:
        """The situation holds, whatever the cards."""
        return view.street in self.streets and self.covers(
            view.street, spot_of(view), len(view.opponents)
        )

    def applies(self, view: View) -> bool:
        """The situation holds, and the hand is of its kind."""
        return self.is_spot(view) and rung_of(view.hole, view.board) in self.rungs

    def action(self, view: View) -> Action:
        """Always legal: a fold that costs nothing checks, and a raise that cannot be made calls."""
        legal = view.legal
        if self.move in ("fold", "check"):
            return legal.check_or_fold()
        if self.move == "call" or not sizing.can_raise(view):
            return legal.check_or_call()
        if self.move == "all-in":
            return sizing.shove(view)
        if self.move == "bet":
            return sizing.pot_share(view, self.size / 100)
        level = view.me.bet + legal.to_call
        callers = sum(
            acted.street is view.street and acted.kind is CALL and acted.to == level
            for acted in view.actions
        )
        total = level * (self.size + callers)
        if view.street is PREFLOP:
            return sizing.raise_to(view, total, COMMITS_PREFLOP)
        return sizing.raise_to(view, total)

    def in_words(self, seats: int = 6) -> str:
        """A sentence without its full stop, for a table of this size."""
        names = " or ".join(street.label for street in self.streets)
        on = "After the flop" if self.streets == POSTFLOP else f"On the {names}"
        when = SPOTS[self.spot].words.format(On=on)
        if seats == 2 and self.spot in ("steal", "first in"):
            when = "On the button"
        if self.heads_up and seats > 2:
            when = f"Heads-up{',' * (self.streets == (PREFLOP,))} {when[0].lower()}{when[1:]}"
        no_draw = "" if self.streets == (RIVER,) else " and no good draw"
        hands = _hand_terms(self.streets)[self.hands].words.format(no_draw=no_draw)
        if self.streets == (PREFLOP,) and self.hands.startswith("below "):
            better = STARTING_HANDS[f"{self.hands.removeprefix('below ')}+"].words
            return f"{when}, {self._move_in_words(seats)} unless you hold {better}"
        return f"{when}, {self._move_in_words(seats)} with {hands}"

    def _move_in_words(self, seats: int) -> str:
        if self.move == "bet":
            return f"bet {_POT_WORDS.get(self.size, f'{self.size:g}% of the pot')}"
        if self.move != "raise":
            return "move all-in" if self.move == "all-in" else self.move
        if self.spot == "vs limp":
            more = ", plus one for each limper," if seats > 2 else ""
            return f"raise to {self.size + (seats == 2):g} big blinds{more}"
        if not self.spot.startswith("vs"):
            return f"raise to {self.size:g} big blinds"
        verb = {"vs open": "3-bet", "vs 3-bet": "4-bet"}.get(self.spot, "raise")
        has_callers = seats > 2 and not self.heads_up and self.spot in ("vs open", "vs bet")
        return (
            f"{verb} to {self.size:g} times their bet{', plus one for each caller,' * has_callers}"
        )


@lru_cache(maxsize=64)
def read_rules(text: str) -> tuple[Rule, ...]:
    rules = []
    for number, line in enumerate(text.splitlines(), 1):
        if line := line.partition("#")[0].strip():
            try:
                rules.append(Rule.parse(line))
            except UsageError as error:
                raise UsageError(f"line {number}: {error}") from None
    return tuple(rules)


def ruling(rules: tuple[Rule, ...], view: View) -> Rule | None:
    """As with charts, the last that fits."""
    return next((rule for rule in reversed(rules) if rule.applies(view)), None)


def _hand_terms(streets: tuple[Street, ...]) -> dict[str, HandTerm]:
    return MADE_HANDS if streets[0] in POSTFLOP else STARTING_HANDS


def _hint(word: str, known: list[str]) -> str:
    return suggestion(word, known) or f" Choose from: {', '.join(known)}."


def _read_move(text: str, spot: str, streets: tuple[Street, ...]) -> tuple[str, float]:
    move = _MOVE.fullmatch(text)
    if not move:
        raise UsageError(
            f"cannot read the move {text[:60]!r}: write fold, check, call, all-in, "
            "or a size as in 'bet 75%' or 'raise 3x'"
        )
    verb = "bet" if move[2] else "raise" if move[3] else move[1].replace("allin", "all-in")
    size = float(move[2] or move[3] or 0)
    unopened = streets[0] in POSTFLOP and not spot.startswith("vs")
    allowed = ("check", "bet", "all-in") if unopened else ("fold", "call", "raise", "all-in")
    if verb not in allowed:
        raise UsageError(f"one cannot {verb} in {spot!r}: choose from {', '.join(allowed)}")
    if (verb == "bet" and not size) or (verb == "raise" and size < 2):
        raise UsageError(f"{text!r} is too small: a bet is above 0%, and a raise at least 2x")
    return verb, size
