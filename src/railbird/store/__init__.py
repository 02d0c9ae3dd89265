"""All that lives on a user's disk: profiles, uploads, saved bots and studies."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
