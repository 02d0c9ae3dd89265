"""The reviews in a data folder. Any of them can be made again, so the oldest make way."""

from contextlib import suppress
from pathlib import Path
from typing import Final

from railbird.errors import Conflict, NotFound
from railbird.store.documents import Document, Documents
from railbird.store.folders import LIBRARY_FILE
from railbird.store.library.library import Library
from railbird.store.selections import holds_all

MAX_REVIEWS: Final = 50
FORMAT_VERSION: Final = 1

_FIELDS: Final[dict[str, type]] = {"ids": list, "holders": list, "review": dict}


class Reviews(Documents):
    """Each has the `ids` of its hands, and the `holders` whose sealed cards it shows."""

    def __init__(self, data: Path) -> None:
        super().__init__(data, "review", MAX_REVIEWS, FORMAT_VERSION, _FIELDS)

    def save(self, id: str, document: Document) -> None:
        super().save(id, document)
        for old in self.ids()[MAX_REVIEWS:]:
            self.delete(old)

    def whole(self, id: str, library: Library) -> Document:
        """A review that has lost a hand is deleted, since it may tell that hand."""
        document = self.load(id)
        if not holds_all(library, document["ids"]):
            self.delete(id)
            raise NotFound("hands of this review have been deleted: make it again")
        return document


def drop_reviews_of_deleted_hands(library: Library) -> None:
    """Call it after deleting. Only a data folder's own library has reviews."""
    reviews = Reviews(library.path.parent)
    for id in reviews.ids() if library.path.name == LIBRARY_FILE else ():
        with suppress(NotFound, Conflict):
            reviews.whole(id, library)
