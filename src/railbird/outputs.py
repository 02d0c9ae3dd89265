"""The files that users name for results.

An output replaces an empty file, or one of the same kind that Railbird wrote. Any other is first
moved aside. Until the new file is ready, the old one stays whole.
"""

import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from railbird.errors import UsageError
from railbird.files import drafting, naming, opened
from railbird.text import printable

IsOurs = Callable[[Path], bool]
"""Whether Railbird wrote this file, as the kind of output that is to replace it."""


def check_output(path: Path, what: str, *suffixes: str) -> None:
    """Before any work, so that none is wasted. With no `suffixes`, any name will do."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise UsageError(f"{path}: {what} must be named *{suffixes[0]}")
    if path.is_dir():
        raise UsageError(f"{path} is a folder: name a file in a folder that exists")
    if not path.parent.is_dir():
        raise UsageError(f"{path}: there is no such folder, so name a folder that exists")
    try:
        if not _is_device(path):
            TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise UsageError(f"{path}: its folder cannot be written: {error.strerror}") from None


def write_output(path: Path, text: str, is_ours: IsOurs) -> None:
    with writing(path, is_ours) as write:
        write(text)


@contextmanager
def writing(path: Path, is_ours: IsOurs, *, log: bool = False) -> Iterator[Callable[[str], None]]:
    """Call what it yields with each piece of text.

    A `log` is of use in part. It grows in place where no file is at stake, and is kept however
    the work ends, unless it is empty or is itself what failed.
    """
    stopped = None
    with _destination(path, is_ours, in_place=log and not path.exists()) as stream:

        def write(text: str) -> None:
            with naming(path):
                stream.write(text.encode(errors="replace"))

        try:
            yield write
        except (Exception, KeyboardInterrupt, GeneratorExit) as error:
            if not log or isinstance(error, OSError) or _is_device(path) or not stream.tell():
                raise
            stopped = error
    if stopped is not None:
        raise stopped


@contextmanager
def binary_output(path: Path, is_ours: IsOurs) -> Iterator[BinaryIO]:
    with _destination(path, is_ours, in_place=False) as stream, naming(path):
        yield stream


def starts_with(opening: str) -> IsOurs:
    def is_ours(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(len(opening)) == opening.encode()

    return is_ours


def signed(toml: str, command: str) -> str:
    """A config with a last line by which `signed_by` knows it, until somebody edits it."""
    mark = zlib.crc32(toml.encode(errors="replace"))
    return (
        f"{toml}\n# From `railbird {command}` ({mark:08x}), which never replaces an edited file.\n"
    )


def signed_by(command: str) -> IsOurs:
    def is_ours(path: Path) -> bool:
        text = path.read_text(encoding="utf-8", errors="replace")
        return text == signed(text.rpartition("\n# From")[0], command)

    return is_ours


def _destination(
    path: Path, is_ours: IsOurs, *, in_place: bool
) -> AbstractContextManager[BinaryIO]:
    if in_place or _is_device(path):
        return opened(path, path)
    file = path.resolve() if path.is_symlink() else path
    return drafting(file, partial(_make_way, file, is_ours))


def _is_device(path: Path) -> bool:
    """Such as /dev/stdout, or a pipe."""
    return path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd")))


def _make_way(path: Path, is_ours: IsOurs) -> None:
    if path.exists() and path.stat().st_size and not is_ours(path):
        asides = (path.with_stem(f"{path.stem}.old-{number}") for number in count(1))
        aside = path.rename(next(aside for aside in asides if not aside.exists()))
        print(printable(f"{path} held something else, which is now {aside}"), file=sys.stderr)
