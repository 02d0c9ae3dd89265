"""Seating a bot at somebody else's table: an ACPC dealer's, or our own server's."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
