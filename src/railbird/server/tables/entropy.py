"""The one source of chance at live tables: shuffles, bots' seeds and the first button."""

from secrets import SystemRandom
from typing import Final

# Nothing that a client sees can predict it.
SOURCE: Final = SystemRandom()
