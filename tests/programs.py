import os
import shutil

import pytest


def program(name):
    """Its path. Without it a test is skipped, except in CI, which must have it."""
    path = shutil.which(name)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"there is no {name} on PATH")
    return path
