"""Profiles on disk: `<stakes>/player_<name>.json` and `<stakes>/table_<name>.json`."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Final, get_args

from filelock import FileLock, Timeout

from railbird.errors import RailbirdError, UsageError
from railbird.files import write_whole
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.profile import Profile
from railbird.store.folders import default_folder
from railbird.store.profile_file import (
    DamagedProfile,
    Kind,
    NewerProfile,
    ProfileKey,
    StoredProfile,
    decode_profile,
    encode_profile,
)
from railbird.store.profile_paths import NewFiles, file_names, folder_name, plain_name, stored_file

LOCK_SECONDS: Final = 30
_FILES_PER_WRITER: Final = 12
"""So one table's players are written in order."""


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

    def profiles(
        self, kind: Kind | None = None, stakes: str | None = None, containing: str = ""
    ) -> Iterator[StoredProfile]:
        """Every profile that can be read, one at a time, or those with some text in the name."""
        text = containing.lower()
        for each in [kind] if kind else get_args(Kind):
            for file in self._files(each, stakes):
                if text in (plain_name(file) or text).lower():
                    stored = self._read_if_possible(file)
                    if stored and text in stored.key.name.lower():
                        yield stored

    def named(self, kind: Kind, name: str, stakes: str | None = None) -> Iterator[StoredProfile]:
        """One name's profile at each stakes."""
        folders = self.root.glob("*/") if stakes is None else [self._stakes_folder(stakes)]
        for folder in folders:
            file = stored_file(folder, kind, name)
            if file and (stored := self._read_if_possible(file)):
                yield stored

    def owners(self) -> Iterator[ProfileKey]:
        """Whose profiles there are. A file is opened only if its path does not say."""
        for kind in get_args(Kind):
            for file in self._files(kind, None):
                stakes, name = file.parent.name, plain_name(file)
                if name and folder_name(stakes) == stakes:
                    yield ProfileKey(stakes, kind, name)
                elif stored := self._read_if_possible(file):
                    yield stored.key

    def update(
        self,
        keys: Sequence[ProfileKey],
        change: Callable[[StoredProfile], bool],
        new_files: NewFiles | None = None,
    ) -> Iterator[ProfileKey]:
        """Change profiles of one stakes, and yield each key once its change is safe on disk.

        `change` says whether it changed anything. A newer version's file is left alone.
        Calls that share `new_files` share one listing of the folder.
        """
        folder, new_files = self._stakes_folder(keys[0].stakes), new_files or NewFiles()
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            changed: dict[ProfileKey, tuple[Path, bytes]] = {}
            for key in keys:
                file = stored_file(folder, key.kind, key.name) or new_files.file_for(folder, key)
                try:
                    stored = self._read_locked(file) or StoredProfile(key)
                except NewerProfile as error:
                    self._leave_alone(file, error)
                else:
                    if change(stored):
                        changed[key] = file, encode_profile(stored)
                        continue
                yield key
            yield from _write_together(changed)

    def delete(self, key: ProfileKey) -> bool:
        """Remove a profile, and say whether there was one. Its hands can be learnt again."""
        folder = self._stakes_folder(key.stakes)
        if not folder.is_dir():
            return False
        with _locked(folder):
            if file := stored_file(folder, key.kind, key.name):
                file.unlink()
        return file is not None

    def _stakes_folder(self, stakes: str) -> Path:
        return self.root / folder_name(stakes)

    def _files(self, kind: Kind, stakes: str | None) -> list[Path]:
        folder = "*" if stakes is None else folder_name(stakes)
        return sorted(self.root.glob(f"{folder}/{kind}_*.json"))

    def _load(self, key: ProfileKey) -> Profile:
        stored = next(self.named(key.kind, key.name, key.stakes), None)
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
        if file.name not in file_names(kind, name) or file.parent.name != folder_name(stakes):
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


def _write_together(files: dict[ProfileKey, tuple[Path, bytes]]) -> Iterator[ProfileKey]:
    """Yield all that were written, whatever is raised then.

    A disk flushes several files in the time of one, and a fast-fold room has thousands of players.
    """
    writes: dict[ProfileKey, Future[None]] = {}
    writers = ThreadPoolExecutor(1 + len(files) // _FILES_PER_WRITER)
    try:
        for key, (file, content) in files.items():
            writes[key] = writers.submit(write_whole, file, content)
        for write in writes.values():
            write.result()
    finally:
        writers.shutdown()
        yield from [key for key, write in writes.items() if write.exception() is None]


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system releases this lock if its process dies."""
    try:
        with FileLock(folder / ".lock", timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise RailbirdError(f"another process has held {folder} for {LOCK_SECONDS} s") from None
