"""Users' files: reading a config, and writing so that nothing is lost."""

import os
from contextlib import suppress
from pathlib import Path

from railbird.errors import UsageError
from railbird.text import decode


def read_config(path: Path, most_bytes: int, refusal: type[UsageError] = UsageError) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise refusal(f"{path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise refusal(f"{path}: a config may hold at most {most_bytes:,} bytes")
    return decode(data)


def check_output(path: Path, what: str, *suffixes: str) -> None:
    """Before any work, so that none is wasted."""
    if path.suffix.lower() not in suffixes or path.is_dir():
        raise UsageError(f"{path}: {what} must be named *{suffixes[0]}")
    if not path.parent.is_dir():
        raise UsageError(f"{path}: there is no such folder, so name a folder that exists")


def write_whole(path: Path, content: str | bytes) -> None:
    """A kill or a full disk leaves the old file or the new, never a part of one.

    Writers of the same path must take turns.
    """
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(content.encode(errors="replace") if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
