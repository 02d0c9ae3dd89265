"""Bots at work on recorded hands: advice, a player's leaks, and how good the reads are."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
