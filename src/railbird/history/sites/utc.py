"""Times that a format gives in UTC."""

from datetime import UTC, datetime

from railbird.history.sites.dates import find_time


def utc_time(text: str) -> datetime | None:
    """ISO 8601 with any offset, or what a spreadsheet made of it; None for anything else."""
    try:
        time = datetime.fromisoformat(text.strip())
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, OverflowError):
        return find_time(text[:100])[0]
