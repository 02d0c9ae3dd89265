"""Characters for games that have neither Python nor a server: `export`."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
