"""Two players after the flop: equilibrium, and best responses to models of either."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
