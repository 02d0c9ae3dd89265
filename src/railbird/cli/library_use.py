"""What the library's commands share: opening it, the filter's flags, and how values print."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Final

import typer

from railbird.cli.output import progress_bar, warn
from railbird.errors import NotFound, RailbirdError, UsageError
from railbird.history.replayed import Replayed
from railbird.history.sources import total_bytes
from railbird.store.folders import default_library
from railbird.store.library.filter import Filter
from railbird.store.library.library import EVERYTHING, Library
from railbird.store.uploads import Uploads

CONDITIONS: Final = tuple(name for name in Filter.model_fields if name != "player")
_METAVARS: Final = {
    **dict.fromkeys(("player", "against"), "NAME"),
    **dict.fromkeys(("did", "could"), "KEY"),
    **dict.fromkeys(("min_pot", "max_pot", "min_result"), "BB"),
    **dict.fromkeys(("since", "until"), "DAY"),
    **dict.fromkeys(("players", "source"), "N"),
}


@contextmanager
def opened(path: Path | None, *, create: bool = False) -> Iterator[Library]:
    """With the uploads that it lacks added first. A name that it lacks is a wrong call."""
    path = path or default_library()
    uploads = Uploads.beside(path)
    if not (create or path.exists() or (uploads and uploads.files())):
        raise UsageError(f"there is no library at {path}: `railbird import PATH` makes it")
    with Library(path, on_wait=lambda: warn("Waiting for another writer.")) as library:
        if files := library.unread_uploads():
            with progress_bar("Adding uploads", total_bytes(files)) as advance:
                if added := library.add_uploads(files, advance):
                    warn(f"Added {added:,} uploaded hands to the library.")
        try:
            yield library
        except NotFound as error:
            raise _as_flag(error) from None


def with_bar(library: Library, ids: list[int], label: str) -> Iterator[Replayed]:
    with progress_bar(label, len(ids)) as advance:
        for hand in library.hands(ids):
            yield hand
            advance(1)


def check_one_source(paths: list[Path] | None, library: Path | None, wanted: Filter) -> None:
    if paths and (library or wanted != EVERYTHING):
        raise UsageError("give a PATH, or --library and its conditions, but not both")


def with_filter(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command a flag for each of these conditions. It gets them as `wanted`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def filtered(**given: Any) -> None:
            try:
                wanted = Filter.of(**{name: given.pop(name) for name in names})
            except RailbirdError as error:
                raise _as_flag(error) from None
            command(wanted=wanted, **given)

        own = [
            one for one in inspect.signature(command).parameters.values() if one.name != "wanted"
        ]
        filtered.__signature__ = inspect.Signature([*own, *map(_flag, names)])  # type: ignore[attr-defined]
        return filtered

    return decorate


def _as_flag(error: RailbirdError) -> UsageError:
    cause = str(error).removeprefix(f"{error.field}: ")
    named = error.field not in (None, "player")  # That one is mostly an argument.
    return UsageError(f"--{str(error.field).replace('_', '-')}: {cause}" if named else cause)


def _flag(name: str) -> inspect.Parameter:
    field = Filter.model_fields[name]
    kind = bool if field.annotation == bool | None else str
    option = typer.Option(help=field.description, metavar=_METAVARS.get(name, name.upper()))
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def room_label(room: str) -> str:
    return room or "(no room named)"


def amount(value: float | None, sign: str = "+", *, cents: bool = False) -> str:
    if value is None:
        return "-"
    return f"{value:{sign if value else ''},.{2 if cents or value % 1 else 0}f}"
