"""Card arithmetic: rankings, equity, potential and percentiles."""

import sys
from types import ModuleType

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)


class _Callable(ModuleType):
    """`railbird.equity` names this package and its chief function, so the package can be called."""

    def __call__(self, *arguments: object, **options: object) -> object:
        from railbird.equity.equity import equity

        return equity(*arguments, **options)


sys.modules[__name__].__class__ = _Callable
