"""How much a reader takes in. Each limit is far beyond what a card room writes."""

from typing import Final

MAX_LINE: Final = 1_000_000
"""Characters in a line."""
MAX_HAND_LINES: Final = 5_000
MAX_HAND_SIZE: Final = 1_000_000
"""Characters in a hand."""
MAX_HAND_TAGS: Final = 1_000
"""XML elements in a hand."""
MAX_LISTED_SEATS: Final = 100
"""Those who sit out included."""
MAX_HEAD: Final = 200_000
"""Characters above the first hand, as of a mail's header."""
MAX_DIGITS: Final = 18
"""Digits of an amount, before its decimal mark."""
MAX_DECIMALS: Final = 8
MAX_ARCHIVE_FILES: Final = 100_000
MAX_ARCHIVE_BYTES: Final = 4 * 2**30
"""What one archive unpacks to."""
MAX_PACKING_RATIO: Final = 200
"""Hand histories pack about 10 to 1. This binds only above `SMALL_ARCHIVE_BYTES`."""
SMALL_ARCHIVE_BYTES: Final = 16 * 2**20
MAX_SITE_LINE: Final = 2_000
"""A longer line of a room's text is no action or seat, and is passed over like chat."""
