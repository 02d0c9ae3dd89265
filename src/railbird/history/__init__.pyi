from .phh_writer import format_phh as format_phh
from .replayed import Replayed as Replayed
from .sources import (
    distinct_hands as distinct_hands,
    read_bytes as read_bytes,
    read_hands as read_hands,
)
