"""Profiles on disk: `<stakes>/player_<name>.json` and `<stakes>/table_<name>.json`."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from railbird.errors import RailbirdError, UsageError
from railbird.files import write_whole
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.profile import Profile
from railbird.store.folders import default_folder
from railbird.store.profile_file import (
    DamagedProfile,
    NewerProfile,
    ProfileKey,
    StoredProfile,
    decode_profile,
    encode_profile,
    fingerprint,
)

LOCK_SECONDS: Final = 30
_PLAIN_NAME: Final = re.compile(r"[A-Za-z0-9_-][A-Za-z0-9_.-]{0,47}")
# Starting with a word and an underscore keeps clear of CON, NUL and the like.
_PLAIN_STAKES: Final = re.compile(r"[a-z0-9]+_[a-z0-9_.-]{0,60}[a-z0-9]")


def _hashed(name: str) -> str:
    """A file name's worth of any text. No plain name has a `+`."""
    mark = fingerprint(name.encode(errors="surrogatepass")).hex()
    return re.sub(r"[^A-Za-z0-9-]+", "_", name)[:32] + "+" + mark


class _Folder:
    """The files of one stakes. No two differ by case alone, which some disks ignore."""

    def __init__(self, path: Path) -> None:
        self.path: Final = path
        files = path.iterdir() if path.is_dir() else ()
        self._names: Final = {file.name for file in files}
        self._lowered: Final = {name.lower() for name in self._names}

    def file_of(self, key: ProfileKey) -> Path:
        plain, name = f"{key.kind}_{key.name}.json", f"{key.kind}_{_hashed(key.name)}.json"
        is_free = plain in self._names or plain.lower() not in self._lowered
        if _PLAIN_NAME.fullmatch(key.name) and is_free and name not in self._names:
            name = plain
        self._names.add(name)
        self._lowered.add(name.lower())
        return self.path / name


class ProfileStore:
    """A folder of profiles that any number of threads and processes may share.

    A change is made under a lock, to what the file holds at that moment, and replaces the file
    in one step. `warn` hears of each file that is set aside or left alone.
    """

    def __init__(
        self, root: Path | str | None = None, warn: Callable[[str], None] | None = None
    ) -> None:
        self.root: Final = default_folder() if root is None else Path(root)
        if self.root.exists() and not self.root.is_dir():
            raise UsageError(f"{self.root} is a file, and profiles need a folder")
        self.newer_files: Final[set[Path]] = set()
        self._warn: Final = warn or logging.getLogger("railbird").warning

    def player(self, stakes: str, name: str) -> Profile:
        """A player's profile: an empty one if none can be read."""
        return self._load(ProfileKey(stakes, "player", name))

    def table(self, stakes: str, name: str) -> Profile:
        """A table's profile: an empty one if none can be read."""
        return self._load(ProfileKey(stakes, "table", name))

    def observer(
        self, stakes: str, table: str, names: Iterable[str] = (), half_life: float = LIVE_HALF_LIFE
    ) -> Observer:
        """An observer that starts from what is stored of a table and these players."""
        players = {name: self.player(stakes, name) for name in names}
        return Observer(half_life, players, self.table(stakes, table))

    def profiles(self) -> Iterator[StoredProfile]:
        """Every profile that can be read, one at a time."""
        for kind in ("player", "table"):
            for file in sorted(self.root.glob(f"*/{kind}_*.json")):
                if stored := self._read_if_possible(file):
                    yield stored

    def update(
        self, keys: Sequence[ProfileKey], change: Callable[[StoredProfile], bool]
    ) -> Iterator[ProfileKey]:
        """Change profiles of one stakes, and yield each key once its change is safe on disk.

        `change` says whether it changed anything. A newer version's file is left alone.
        """
        path = self._stakes_folder(keys[0].stakes)
        path.mkdir(parents=True, exist_ok=True)
        with _locked(path):
            folder = _Folder(path)
            for key in keys:
                file = folder.file_of(key)
                try:
                    stored = self._read_locked(file) or StoredProfile(key)
                except NewerProfile as error:
                    self._leave_alone(file, error)
                else:
                    if change(stored):
                        write_whole(file, encode_profile(stored))
                yield key

    def delete(self, key: ProfileKey) -> bool:
        """Remove a profile, and say whether there was one. Its hands can be learnt again."""
        path = self._stakes_folder(key.stakes)
        if not path.is_dir():
            return False
        with _locked(path):
            try:
                _Folder(path).file_of(key).unlink()
            except FileNotFoundError:
                return False
        return True

    def _stakes_folder(self, stakes: str) -> Path:
        return self.root / (stakes if _PLAIN_STAKES.fullmatch(stakes) else _hashed(stakes))

    def _load(self, key: ProfileKey) -> Profile:
        stored = self._read_if_possible(_Folder(self._stakes_folder(key.stakes)).file_of(key))
        return stored.profile if stored else Profile()

    def _read_if_possible(self, file: Path) -> StoredProfile | None:
        try:
            try:
                return self._read(file)
            except DamagedProfile:
                with _locked(file.parent):  # Another process may have mended it meanwhile.
                    return self._read_locked(file)
        except NewerProfile as error:
            self._leave_alone(file, error)
        except (OSError, RailbirdError) as error:
            self._warn(f"{file} cannot be used: {error}")
        return None

    def _read(self, file: Path) -> StoredProfile | None:
        try:
            stored = decode_profile(file.read_bytes())
        except FileNotFoundError:
            return None
        stakes, kind, name = stored.key
        own_names = (f"{kind}_{name}.json", f"{kind}_{_hashed(name)}.json")
        if file.name not in own_names or file.parent != self._stakes_folder(stakes):
            raise DamagedProfile(f"it holds the profile of {name[:60]!r} at {stakes[:60]!r}")
        return stored

    def _read_locked(self, file: Path) -> StoredProfile | None:
        try:
            return self._read(file)
        except DamagedProfile as error:
            asides = (file.with_name(f"{file.name}.damaged-{number}") for number in count(1))
            aside = file.rename(next(path for path in asides if not path.exists()))
            self._warn(f"{file} is damaged ({error}), and was set aside as {aside.name}")
            return None

    def _leave_alone(self, file: Path, error: NewerProfile) -> None:
        if file not in self.newer_files:
            self.newer_files.add(file)
            self._warn(f"{file} is neither used nor changed: {error}")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system releases this lock if its process dies."""
    try:
        with FileLock(folder / ".lock", timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise RailbirdError(f"another process has held {folder} for {LOCK_SECONDS} s") from None
