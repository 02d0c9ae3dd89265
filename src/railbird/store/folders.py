"""Where things are kept, unless the user says otherwise."""

import os
from pathlib import Path
from typing import Final

from platformdirs import user_data_path

LIBRARY_FILE: Final = "library.sqlite"
"""Its name in a data folder."""


def default_data_folder() -> Path:
    """`$RAILBIRD_DATA`, or the user's data folder."""
    return Path(os.environ.get("RAILBIRD_DATA") or user_data_path("railbird"))


def default_library() -> Path:
    return default_data_folder() / LIBRARY_FILE


def default_folder() -> Path:
    """`$RAILBIRD_PROFILES`, or `profiles` in the user's data folder."""
    return Path(os.environ.get("RAILBIRD_PROFILES") or user_data_path("railbird") / "profiles")
