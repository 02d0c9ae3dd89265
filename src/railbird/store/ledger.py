"""Hands that are waiting to be added to the stored profiles."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import groupby
from threading import Lock
from typing import Final, NamedTuple

import numpy as np

from railbird.game.event import HandEnded
from railbird.history.replayed import Replayed
from railbird.opponents.accuracy import Accuracy
from railbird.opponents.checking import ReadChecker
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer, check_half_life
from railbird.opponents.profile import Sighting, sightings_of
from railbird.opponents.recorded import named_hand, shows_style
from railbird.store.profile_file import ProfileKey, StoredProfile, fingerprint
from railbird.store.profile_paths import NewFiles
from railbird.store.profiles import ProfileStore

MAX_WAITING: Final = 10_000
"""While saving fails, each profile keeps this many of its latest hands."""
UNNAMED_TABLE: Final = "unnamed"
_PROFILES_PER_LOCK: Final = 100


class _Entry(NamedTuple):
    fingerprint: bytes  # Empty for a hand that cannot come twice.
    sightings: list[Sighting]
    accuracy: Accuracy | None


class Gains(Counter[ProfileKey]):
    """How many hands each profile gained."""

    hands = 0
    """The recorded hands that were new to any profile."""
    left_out = 0
    """Bomb pots and hands with two boards, which no profile takes."""

    @property
    def players(self) -> int:
        return sum([key.kind == "player" for key in +self])


class Ledger:
    """Collects hands, and adds them to whatever the files hold when it saves.

    So tables and processes that share a player never undo each other's work. One thread may
    `add` while another saves.
    """

    def __init__(self, store: ProfileStore, half_life: float = LIVE_HALF_LIFE) -> None:
        self.store: Final = store
        self.half_life: Final = check_half_life(half_life)
        self._waiting: dict[ProfileKey, deque[_Entry]] = {}
        self._adding: Final = Lock()
        self._saving: Final = Lock()
        self._checker: Final = ReadChecker(lambda: OpponentModel(Observer(LIVE_HALF_LIFE)))

    def add(
        self,
        hand: HandEnded,
        stakes: str,
        table: str,
        *,
        identity: bytes | None = None,
        skip: Collection[int] = (),
        accuracy: Mapping[str, Accuracy] | None = None,
    ) -> None:
        """Note a hand for its table and for its players, but for the seats in `skip`.

        A profile takes a hand with an `identity` only once. `accuracy` is from `Predictions.check`.
        """
        mark = b"" if identity is None else fingerprint(identity)
        sightings = sightings_of(hand)
        checked = accuracy or {}
        pooled = sum(checked.values(), Accuracy()) if checked else None
        entries = {ProfileKey(stakes, "table", table): _Entry(mark, sightings, pooled)}
        for seat, name in enumerate(hand.setup.names):
            if seat not in skip:
                entries[ProfileKey(stakes, "player", name)] = _Entry(
                    mark, [sightings[seat]], checked.get(name)
                )
        with self._adding:
            for key, entry in entries.items():
                if key not in self._waiting:
                    self._waiting[key] = deque(maxlen=MAX_WAITING)
                self._waiting[key].append(entry)

    def add_recorded(self, replayed: Replayed) -> None:
        """Note a history's hand, if it was finished, and how well those who showed were read.

        Anonymous seats count for the table only, and a bomb pot for nobody.
        """
        if not (result := named_hand(replayed).result) or not shows_style(replayed.played):
            return
        seats = range(len(result.shown) if result.showdown else 0)
        shown = [seat for seat in seats if len(result.shown[seat]) == 2 and not result.folded[seat]]
        reads = self._checker.check(replayed, shown)
        self.add(
            result,
            replayed.stakes,
            replayed.table or replayed.site or UNNAMED_TABLE,
            identity=replayed.identity,
            skip=[seat for seat, person in enumerate(replayed.people) if person is None],
            accuracy={result.setup.names[seat]: score for seat, score in reads.items()},
        )

    @property
    def unsaved_hands(self) -> int:
        """A table is saved after its players, so its hands stand for theirs."""
        with self._adding:
            return sum([len(hands) for key, hands in self._waiting.items() if key.kind == "table"])

    def save(self, new_files: NewFiles | None = None) -> Gains:
        """Write what is waiting, and say how many hands each profile gained.

        After an error, such as a full disk, what was not written waits for the next save.
        """
        gained, new_files = Gains(), new_files or NewFiles()
        new_hands: set[bytes] = set()

        def take_in(stored: StoredProfile) -> bool:
            marks = self._take_in(stored, unsaved[stored.key])
            gained[stored.key] = len(marks)
            new_hands.update(filter(None, marks))
            return bool(marks)

        with self._saving:
            with self._adding:
                unsaved, self._waiting = self._waiting, {}
            try:
                for _, group in groupby(sorted(unsaved), key=lambda key: (key.stakes, key.kind)):
                    keys = list(group)
                    for start in range(0, len(keys), _PROFILES_PER_LOCK):
                        batch = keys[start : start + _PROFILES_PER_LOCK]
                        for key in self.store.update(batch, take_in, new_files):
                            del unsaved[key]
            finally:
                with self._adding:
                    for key, entries in unsaved.items():
                        entries.extend(self._waiting.get(key, ()))
                        self._waiting[key] = entries
        gained.hands = len(new_hands)
        return gained

    def _take_in(self, stored: StoredProfile, entries: deque[_Entry]) -> list[bytes]:
        """Returns the fingerprints of those that were new to it."""
        offered = np.frombuffer(b"".join(entry.fingerprint for entry in entries), np.uint64)
        repeats = offered[np.isin(offered, np.frombuffer(stored.learnt, np.uint64))]
        known = {repeats[at : at + 1].tobytes() for at in range(len(repeats))}
        profile, marks = stored.profile, []
        for mark, sightings, accuracy in entries:
            if mark in known:
                continue
            if mark:
                known.add(mark)
            marks.append(mark)
            if stored.key.kind == "table":
                profile.add_table(sightings, self.half_life)
            else:
                profile.add_player(sightings[0], self.half_life)
            if accuracy:
                profile.accuracy += accuracy
        stored.learnt += b"".join(marks)
        return marks


def learn(
    store: ProfileStore,
    hands: Iterable[Replayed],
    half_life: float = LIVE_HALF_LIFE,
    before_saving: Callable[[], None] = lambda: None,
) -> Gains:
    """Add recorded hands to the store, saving as it goes. Returns what each profile gained."""
    ledger, gained, new_files = Ledger(store, half_life), Gains(), NewFiles()

    def save() -> None:
        before_saving()
        saved = ledger.save(new_files)
        gained.update(saved)
        gained.hands += saved.hands

    try:
        for count, replayed in enumerate(hands, 1):
            ledger.add_recorded(replayed)
            gained.left_out += not shows_style(replayed.played)
            if count % (MAX_WAITING // 2) == 0:
                save()
        save()
    except BaseException:  # Ctrl-C may also come during the last save, which is the longest part.
        save()
        raise
    return gained
