"""What the bots know of their opponents: statistics, profiles and range reading."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
