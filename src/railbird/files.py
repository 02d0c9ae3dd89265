"""Users' files: reading a config, and writing so that nothing is lost."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Final

from railbird.errors import UsageError
from railbird.text import decode

_REPLACE_TRIES: Final = 250


def read_config(path: Path, most_bytes: int, refusal: type[UsageError] = UsageError) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise refusal(f"{path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise refusal(f"{path}: a config may hold at most {most_bytes:,} bytes")
    return decode(data)


def write_whole(path: Path, content: str | bytes) -> None:
    """A kill or a full disk leaves the old file or the new, never a part of one.

    Writers of the same path must take turns.
    """
    with drafting(path) as draft, naming(path):
        draft.write(content.encode(errors="replace") if isinstance(content, str) else content)


@contextmanager
def drafting(path: Path, before_replacing: Callable[[], None] = lambda: None) -> Iterator[BinaryIO]:
    """A stream beside the file, which takes the file's place if the block ends well."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with opened(draft, path) as stream:
            yield stream
            with naming(path):
                stream.flush()
                os.fsync(stream.fileno())
        with naming(path):
            before_replacing()
            _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def opened(file: Path, name: Path) -> Iterator[BinaryIO]:
    """A file to write, whose opening and closing fail under this name."""
    with naming(name):
        stream = file.open("wb")
    try:
        yield stream
    finally:
        with naming(name):
            stream.close()


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A failed write does not say what it was writing."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses for as long as another process is reading the old file."""
    for _ in range(_REPLACE_TRIES):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)
