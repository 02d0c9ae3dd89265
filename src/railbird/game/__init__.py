"""The one rulebook: a hand of poker, what happens in it and what each seat may see."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
