"""Hands from files, folders, zip archives and uploads, as a stream."""

import io
import os
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import IO, Final

from railbird.errors import UsageError
from railbird.history.formats import FORMAT_NAMES, read_text
from railbird.history.limits import (
    MAX_ARCHIVE_BYTES,
    MAX_ARCHIVE_FILES,
    MAX_HEAD,
    MAX_PACKING_RATIO,
    SMALL_ARCHIVE_BYTES,
)
from railbird.history.lines import read_lines
from railbird.history.replayed import Replayed

Progress = Callable[[int], None]
"""Called with each further count of bytes read."""
Ignored = Callable[[str], None]
"""Called with each file of a folder or archive that is no hand history."""

_CHUNK: Final = 1 << 16
_ZIP_MARKS: Final = (b"PK\x03\x04", b"PK\x05\x06")
HISTORY_SUFFIXES: Final = (".phh", ".phhs", ".ohh", ".zip")
NO_HANDS: Final = f"no hand in a known format ({FORMAT_NAMES})"
UNREADABLE_FILE: Final = "the file cannot be read"
_UNREADABLE: Final = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError, UnicodeError)


def read_hands(
    paths: Iterable[Path], progress: Progress | None = None, on_ignored: Ignored | None = None
) -> Iterator[Replayed]:
    """Every hand in these files and folders, repeats and broken ones included."""
    return read_files(list_files(paths), progress or _nothing, on_ignored or _nothing)


def read_bytes(data: bytes, name: str, on_ignored: Ignored | None = None) -> Iterator[Replayed]:
    """Every hand in an uploaded file or zip archive."""
    return _read_file(io.BytesIO(data), name, True, _nothing, on_ignored or _nothing)


def distinct_hands(
    paths: Iterable[Path],
    on_problem: Callable[[Replayed], None] | None = None,
    progress: Progress | None = None,
    on_ignored: Ignored | None = None,
) -> Iterator[Replayed]:
    """The hands that replay, each once. The skipped and broken go to `on_problem`."""
    return distinct(read_hands(paths, progress, on_ignored), on_problem)


def distinct(
    hands: Iterable[Replayed], on_problem: Callable[[Replayed], None] | None = None
) -> Iterator[Replayed]:
    """`distinct_hands` for any stream of hands, such as an upload's."""
    # A nameless SQLite database spills to a temporary file, which keeps memory bounded.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE hands (identity BLOB PRIMARY KEY) WITHOUT ROWID")
        for hand in hands:
            if hand.status != "ok":
                if on_problem is not None:
                    on_problem(hand)
            elif seen.execute("INSERT OR IGNORE INTO hands VALUES (?)", (hand.identity,)).rowcount:
                yield hand


def total_bytes(paths: Iterable[Path]) -> int:
    """What the progress of reading these paths adds up to."""
    return sum([path.stat().st_size for path, _ in list_files(paths) if path.is_file()])


def list_files(paths: Iterable[Path]) -> list[tuple[Path, bool]]:
    """Each file in reading order, and whether it was named itself or found in a folder."""
    files: list[tuple[Path, bool]] = []
    for path in map(Path, paths):
        if path.is_dir():
            files += [(found, False) for found in _walk(path)]
        elif path.is_file() or path.is_fifo():
            files.append((path, True))
        else:
            raise UsageError(f"{path}: there is no such file or folder")
    return files


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    visited: set[Path] = set()
    for root, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := Path(root).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted([name for name in folders if not _is_hidden(name)])
        found = [Path(root, name) for name in sorted(names) if not _is_hidden(name)]
        yield from filter(Path.is_file, found)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _nothing(_: object) -> None:
    pass


def _error(name: str, reason: str) -> Replayed:
    return Replayed(name, 1, status="error", reason=reason)


def _or_else(hands: Iterator[Replayed], problem: Replayed) -> Iterator[Replayed]:
    yield next(hands, problem)
    yield from hands


def read_files(
    files: list[tuple[Path, bool]], progress: Progress, on_ignored: Ignored
) -> Iterator[Replayed]:
    """`read_hands`, for some of what `list_files` gave."""
    for path, named in files:
        try:
            with path.open("rb") as stream:
                yield from _read_file(stream, str(path), named, progress, on_ignored)
        except OSError as error:
            yield _error(str(path), f"{UNREADABLE_FILE}: {error.strerror or error}")


def _read_file(
    stream: IO[bytes], name: str, named: bool, progress: Progress, on_ignored: Ignored
) -> Iterator[Replayed]:
    head = stream.read(_CHUNK)
    # Spreadsheets and documents are zip archives too, so in a folder the suffix must agree.
    if head.startswith(_ZIP_MARKS) and (named or name.lower().endswith(".zip")):
        hands = _read_archive(stream, name, progress, on_ignored)
        yield from _or_else(hands, _error(name, NO_HANDS))
    else:
        yield from _read_plain(head, stream, name, named, progress, on_ignored)
        if stream.seekable():
            progress(-stream.tell() + stream.seek(0, io.SEEK_END))


def _read_plain(
    head: bytes, stream: IO[bytes], name: str, named: bool, progress: Progress, on_ignored: Ignored
) -> Iterator[Replayed]:
    size = 0

    def chunks() -> Iterator[bytes]:
        nonlocal size
        chunk = head
        while chunk:
            size += len(chunk)
            progress(len(chunk))
            yield chunk
            chunk = stream.read(_CHUNK)

    empty = True
    for hand in read_text(read_lines(chunks()), name):
        empty = False
        yield hand
    if empty and (named or (head and name.lower().endswith(HISTORY_SUFFIXES))):
        limit = f", and at most {MAX_HEAD:,} characters may come above the first hand"
        cause = NO_HANDS + limit if size > MAX_HEAD else NO_HANDS
        yield _error(name, cause if head else "the file is empty")
    elif empty:
        on_ignored(name)


def _read_archive(
    stream: IO[bytes], name: str, progress: Progress, on_ignored: Ignored
) -> Iterator[Replayed]:
    try:
        size = stream.seek(0, io.SEEK_END)
        archive = zipfile.ZipFile(stream)
    except (*_UNREADABLE, ValueError) as error:
        yield _error(name, f"the zip archive cannot be read: {error}")
        return
    members = [
        member
        for member in sorted(archive.infolist(), key=lambda member: member.filename)
        if not member.filename.endswith("/")
        and not any(
            [_is_hidden(part) and part != ".." for part in PurePosixPath(member.filename).parts]
        )
    ]
    if refusal := _archive_refusal(members, size):
        yield _error(name, refusal)
        members = []
    for member in members:
        yield from _read_member(archive, member, f"{name}/{member.filename}", on_ignored)
        progress(member.compress_size)
        size -= member.compress_size
    progress(max(0, size))


def _archive_refusal(members: list[zipfile.ZipInfo], size: int) -> str:
    unpacked = sum([member.file_size for member in members])
    if len(members) > MAX_ARCHIVE_FILES:
        return f"the archive holds more than {MAX_ARCHIVE_FILES:,} files"
    if unpacked > MAX_ARCHIVE_BYTES:
        return f"the archive unpacks to more than {MAX_ARCHIVE_BYTES >> 30} GiB"
    if unpacked > max(SMALL_ARCHIVE_BYTES, MAX_PACKING_RATIO * size):
        return f"the archive unpacks to more than {MAX_PACKING_RATIO} times its size"
    return ""


def _read_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, on_ignored: Ignored
) -> Iterator[Replayed]:
    if member.flag_bits & 1:
        yield _error(name, "the file has a password: unpack it first")
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python unpacks the other methods without a bound on memory.
        yield _error(name, "the file is not packed with deflate: unpack it first")
    elif name.lower().endswith(".zip"):
        yield _error(name, "an archive inside an archive is not opened: unpack it first")
    else:
        try:
            with archive.open(member) as stream:
                yield from _read_plain(
                    stream.read(_CHUNK), stream, name, False, _nothing, on_ignored
                )
        except (*_UNREADABLE, ValueError) as error:
            yield _error(name, f"the zip archive is damaged: {error}")
