"""Railbird: no-limit hold'em opponents that watch, read ranges and can say why."""

import sys

from lazy_loader import attach_stub

from railbird import equity as equity
from railbird.released import ReleasedPaths
from railbird.version import __version__ as __version__

# Each package lists its names in `__init__.pyi`. They load on first use, so that the command line
# does not pay for what it leaves alone.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
sys.meta_path.append(ReleasedPaths())
