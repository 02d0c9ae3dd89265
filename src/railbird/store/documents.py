"""A shelf of JSON files that carry their format's version."""

import json
from hashlib import blake2b
from pathlib import Path
from typing import Any, Final

from railbird.errors import Conflict, NotFound
from railbird.files import write_whole
from railbird.store.shelf import Shelf

Document = dict[str, Any]


def id_for(*grounds: object) -> str:
    """The same work gets the same id, so that it is found again and not done twice."""
    return blake2b(ascii(grounds).encode(), digest_size=6).hexdigest()


class Documents(Shelf):
    def __init__(
        self, data: Path, kind: str, capacity: int, version: int, fields: dict[str, type]
    ) -> None:
        """A file without one of the `fields` is damaged."""
        super().__init__(data, kind, ".json", capacity)
        self._version: Final = version
        self._fields: Final = fields

    def save(self, id: str, document: Document) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self.path(id), json.dumps({"format": self._version, **document}))

    def load(self, id: str) -> Document:
        path = self.path(id)
        try:
            document = json.loads(path.read_bytes())
        except FileNotFoundError:
            raise NotFound(f"there is no such {self._kind}") from None
        except (ValueError, RecursionError):
            document = None
        found = document.pop("format", None) if isinstance(document, dict) else None
        if isinstance(found, int) and found > self._version:
            raise Conflict(f"this {self._kind} has format {found}: a newer Railbird wrote it")
        if found != self._version or not all(
            [
                field in document and isinstance(document[field], kind)
                for field, kind in self._fields.items()
            ]
        ):
            raise Conflict(f"this {self._kind}'s file is damaged")
        return dict(document)
