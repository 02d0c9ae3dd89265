"""Which file holds a profile. No two differ by case alone, which some disks ignore."""

import re
from pathlib import Path
from typing import Final

from railbird.errors import RailbirdError
from railbird.store.profile_file import ProfileKey, decode_profile, fingerprint

_PLAIN_NAME: Final = re.compile(r"[A-Za-z0-9_-][A-Za-z0-9_.-]{0,47}")
# Starting with a word and an underscore keeps clear of CON, NUL and the like.
_PLAIN_STAKES: Final = re.compile(r"[a-z0-9]+_[a-z0-9_.-]{0,60}[a-z0-9]")


def folder_name(stakes: str) -> str:
    return stakes if _PLAIN_STAKES.fullmatch(stakes) else _hashed(stakes)


def file_names(kind: str, name: str) -> tuple[str, str]:
    """The plain one, and the one for a name that is not plain or differs only in case."""
    return f"{kind}_{name}.json", f"{kind}_{_hashed(name)}.json"


def plain_name(file: Path) -> str | None:
    """Whose file this is, if that can be told without opening it."""
    name = file.stem.partition("_")[2]
    return name if _PLAIN_NAME.fullmatch(name) else None


def stored_file(folder: Path, kind: str, name: str) -> Path | None:
    """Found without listing the folder, so that the other profiles cost nothing."""
    plain, hashed = file_names(kind, name)
    if (file := folder / hashed).exists():
        return file
    if _PLAIN_NAME.fullmatch(name) and (file := folder / plain).exists():
        return None if _is_namesakes(file, name) else file
    return None


class NewFiles:
    """Names new profiles' files. However many it names, it lists each folder once."""

    def __init__(self) -> None:
        self._spellings: Final[dict[Path, dict[str, str]]] = {}

    def file_for(self, folder: Path, key: ProfileKey) -> Path:
        plain, hashed = file_names(key.kind, key.name)
        # On a disk that ignores case, this also sees what was written since the listing.
        if not _PLAIN_NAME.fullmatch(key.name) or (folder / plain).exists():
            return folder / hashed
        if folder not in self._spellings:
            self._spellings[folder] = {file.name.lower(): file.name for file in folder.iterdir()}
        is_free = self._spellings[folder].setdefault(plain.lower(), plain) == plain
        return folder / (plain if is_free else hashed)


def _hashed(name: str) -> str:
    """A file name's worth of any text. No plain name has a `+`."""
    mark = fingerprint(name.encode(errors="surrogatepass")).hex()
    return re.sub(r"[^A-Za-z0-9-]+", "_", name)[:32] + "+" + mark


def _is_namesakes(file: Path, name: str) -> bool:
    """A disk that ignores case opens Bob's file for bob."""
    try:
        owner = decode_profile(file.read_bytes()).key.name
    except (OSError, RailbirdError):
        return file.name not in [found.name for found in file.parent.iterdir()]
    return owner != name and owner.lower() == name.lower()
