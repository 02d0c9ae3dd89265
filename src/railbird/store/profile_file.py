"""A profile as JSON."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from typing import Annotated, Final, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from railbird.cards.holdings import CLASS_NAMES
from railbird.errors import RailbirdError
from railbird.opponents.accuracy import Accuracy
from railbird.opponents.habits import TRACKED
from railbird.opponents.profile import Profile, showdown_counts
from railbird.opponents.stats import STATISTICS, Tally
from railbird.validation import checked

PROFILE_VERSION: Final = 1
FINGERPRINT_BYTES: Final = 8
_CLASSES: Final = frozenset(CLASS_NAMES)

Kind = Literal["player", "table"]
Pairs = Mapping[str, tuple[float, float]]
_Count = Annotated[int, Field(ge=0, le=10**15)]
_Amount = Annotated[float, Field(ge=0, le=1e9)]


class DamagedProfile(RailbirdError):
    """A file that is not a whole, consistent profile."""


class NewerProfile(RailbirdError):
    """A profile in a format that this version does not know."""


class ProfileKey(NamedTuple):
    """Whose profile. The same player has another at other stakes."""

    stakes: str
    kind: Kind
    name: str


@dataclass
class StoredProfile:
    """A profile, and the fingerprints of the recorded hands that are in it, end to end."""

    key: ProfileKey
    profile: Profile = field(default_factory=Profile)
    learnt: bytes = b""


def fingerprint(data: bytes) -> bytes:
    return blake2b(data, digest_size=FINGERPRINT_BYTES).digest()


def check_counts(totals: Pairs, recent: Pairs, recent_shortness: float) -> None:
    """Raise `ValueError` unless some hands could have given these."""
    for key, (hits, chances) in [*totals.items(), *recent.items()]:
        if key != "af" and hits > chances:
            raise ValueError(f"{key} has more hits than chances")
    if abs(recent_shortness) > 2 * recent["vpip"][1]:
        raise ValueError("recent_shortness fits no table size")


class _Numbers(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")

    hands: _Count
    seats_dealt: _Count
    totals: dict[str, tuple[_Count, _Count]]
    recent: dict[str, tuple[_Amount, _Amount]]
    recent_shortness: float
    showdowns: dict[str, _Count]
    accuracy: Accuracy

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for pairs, keys in ((self.totals, STATISTICS), (self.recent, TRACKED)):
            if odd := set(pairs) ^ set(keys):
                raise ValueError(f"the statistic {min(odd)!r} is missing or unknown")
        check_counts(self.totals, self.recent, self.recent_shortness)
        if odd := self.showdowns.keys() - _CLASSES:
            raise ValueError(f"{min(odd)!r} is not a starting hand")
        if not 0 <= self.accuracy.in_range <= self.accuracy.reads <= 10**15:
            raise ValueError("accuracy has more reads in range than reads")
        if max(map(abs, vars(self.accuracy).values())) > 1e4 * self.accuracy.reads:
            raise ValueError("accuracy has a sum that so few reads cannot reach")
        return self


def encode_profile(stored: StoredProfile) -> bytes:
    """The file's content, with one line for each field."""
    profile = stored.profile
    fields = {
        "version": PROFILE_VERSION,
        **stored.key._asdict(),
        "hands": profile.hands,
        "seats_dealt": profile.tally.hands,
        "totals": profile.tally.pairs(),
        "recent": {key: profile.recent[2 * at : 2 * at + 2] for at, key in enumerate(TRACKED)},
        "recent_shortness": profile.recent_shortness,
        "showdowns": showdown_counts(profile),
        "accuracy": asdict(profile.accuracy),
        "learnt": b64encode(stored.learnt).decode(),
    }
    lines = [f'  "{key}": {json.dumps(value, allow_nan=False)}' for key, value in fields.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def decode_profile(data: bytes) -> StoredProfile:
    """Read a file's content, or raise `NewerProfile` or `DamagedProfile`."""
    try:
        fields = json.loads(data)
        version = fields.pop("version")
        if isinstance(version, int | float) and version > PROFILE_VERSION:
            raise NewerProfile(
                f"its format is version {version}, and this Railbird knows {PROFILE_VERSION}"
            )
        key = ProfileKey(fields.pop("stakes"), fields.pop("kind"), fields.pop("name"))
        learnt = b64decode(fields.pop("learnt"), validate=True)
        numbers = checked(_Numbers.model_validate, fields, lambda fault: DamagedProfile(str(fault)))
    except (NewerProfile, DamagedProfile):
        raise
    except KeyError as error:
        raise DamagedProfile(f"{error} is missing") from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedProfile(f"it is not a profile's JSON: {error}") from None
    if version != PROFILE_VERSION:
        raise DamagedProfile(f"{version!r} is not a format version")
    if key.kind not in ("player", "table") or not all(isinstance(part, str) for part in key):
        raise DamagedProfile("its stakes, kind or name is not valid")
    if len(learnt) % FINGERPRINT_BYTES:
        raise DamagedProfile("its list of learnt hands is cut short")

    profile = Profile()
    profile.hands = numbers.hands
    totals = [count for statistic in STATISTICS for count in numbers.totals[statistic]]
    profile.tally = Tally(numbers.seats_dealt, totals)
    profile.recent = [amount for statistic in TRACKED for amount in numbers.recent[statistic]]
    profile.recent_shortness = numbers.recent_shortness
    profile.showdowns = [numbers.showdowns.get(name, 0) for name in CLASS_NAMES]
    profile.accuracy = numbers.accuracy
    return StoredProfile(key, profile, learnt)
