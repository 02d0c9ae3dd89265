"""An ACPC game definition, the file that the dealer reads too."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

from railbird.errors import UsageError, suggestion
from railbird.files import read_config
from railbird.game.rules import MAX_SEATS, MIN_SEATS, HouseRules, Setup
from railbird.text import counted

MAX_FILE_BYTES: Final = 1 << 16
_ENDLESS_STACK: Final = 2**31 - 1
_NO_CAP: Final = 255
_HOLDEM: Final = {
    "numRounds": [4],
    "numSuits": [4],
    "numRanks": [13],
    "numHoleCards": [2],
    "numBoardCards": [0, 3, 1, 1],
}
_KEYS: Final = {
    key.lower(): key
    for key in (*_HOLDEM, "numPlayers", "stack", "blind", "firstPlayer", "maxRaises", "raiseSize")
}
# At an ACPC dealer any all-in reopens the betting. `state` holds bots to its minimum raise.
_RULES: Final = HouseRules(short_raises=True)


@dataclass(frozen=True)
class AcpcGame:
    """Stacks and blinds by ACPC position, and the first position to act on each street."""

    stacks: tuple[int, ...]
    blinds: tuple[int, ...]
    first_preflop: int
    first_postflop: int
    max_raises: tuple[int, ...] = (_NO_CAP,) * 4

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def positions(self) -> list[int]:
        """The ACPC position of each of our seats."""
        return [(self.first_postflop + seat) % self.seats for seat in range(self.seats)]

    def seat_of(self, position: int) -> int:
        return (position - self.first_postflop) % self.seats

    def setup(self, position: int, name: str) -> Setup:
        """Positions rotate each hand, so an opponent is known by their distance from us."""
        distances = [(other - position) % self.seats for other in self.positions]
        return Setup(
            tuple([f"Opponent {distance}" if distance else name for distance in distances]),
            tuple([self.stacks[other] for other in self.positions]),
            tuple([self.blinds[other] for other in self.positions]),
            (0,) * self.seats,
            max(self.blinds),
            self.seat_of(self.first_preflop),
            rules=_RULES,
        )


def load_game(path: Path) -> AcpcGame:
    return parse_game(read_config(path, MAX_FILE_BYTES), str(path))


def parse_game(text: str, place: str = "game") -> AcpcGame:
    values = _read_values(text, place)

    def numbers(key: str, count: int, default: int | None = None) -> list[int]:
        found = values.get(key, [])
        if default is None and len(found) < count:
            raise UsageError(f"{place}: {key} needs {counted(count, 'value')}")
        return (found + [default or 0] * count)[:count]

    for key, expected in _HOLDEM.items():
        if numbers(key, len(expected)) != expected:
            wanted = " ".join(map(str, expected))
            raise UsageError(f"{place}: this is not hold'em, which has {key} = {wanted}")
    (seats,) = numbers("numPlayers", 1)
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise UsageError(f"{place}: numPlayers takes {MIN_SEATS} to {MAX_SEATS}, not {seats}")
    stacks = numbers("stack", seats, None if "stack" in values else _ENDLESS_STACK)
    blinds = numbers("blind", seats, 0)
    behind = [stack - blind for stack, blind in zip(stacks, blinds, strict=True)]
    if not (max(blinds) and min(stacks)) or min(behind) < 0 or not max(behind):
        cause = "every stack must cover its own, and somebody must have chips left to bet"
        raise UsageError(f"{place}: there must be a blind, {cause}")
    first = numbers("firstPlayer", 4, 1)
    if not all([1 <= position <= seats for position in first]) or len(set(first[1:])) > 1:
        raise UsageError(f"{place}: firstPlayer takes 1 to {seats}, the same from the flop on")
    caps = numbers("maxRaises", 4, _NO_CAP)
    return AcpcGame(tuple(stacks), tuple(blinds), first[0] - 1, first[1] - 1, tuple(caps))


def _read_values(text: str, place: str) -> dict[str, list[int]]:
    values: dict[str, list[int]] = {}
    no_limit = False
    for number, line in enumerate(text.split("\n"), 1):
        key, *words = line.partition("#")[0].lower().replace("=", " ").split() or ["gamedef"]
        if key == "end":
            break
        if key in ("limit", "nolimit"):
            no_limit = key == "nolimit"
        elif key in _KEYS:
            if not all([word.isascii() and word.isdigit() and len(word) <= 10 for word in words]):
                raise UsageError(f"{place}:{number}: {_KEYS[key]} takes whole numbers")
            values[_KEYS[key]] = [int(word) for word in words]
        elif key != "gamedef":
            hint = suggestion(key, [*_KEYS.values(), "nolimit"])
            raise UsageError(f"{place}:{number}: unknown setting {key[:40]!r}.{hint}")
    if not no_limit:
        raise UsageError(f"{place}: the bots play no-limit games, and this has no line `nolimit`")
    return values
