"""Bots: policies, the parameters that they declare, and the presets that join them."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
