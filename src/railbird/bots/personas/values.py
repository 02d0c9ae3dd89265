"""A persona's traits as plain attributes.

In a wheel, `packaging/compile_python.py` replaces this module with a class that it writes from the
declarations, whose attributes compiled code reads at no cost.
"""

from types import SimpleNamespace
from typing import Any, cast

from railbird.bots.personas import size_traits, traits


class Traits(
    traits.Character, traits.Taste, traits.Style, traits.PreflopLeanings, traits.SuddenAllIns,
    traits.BoardTaste, traits.Betting, traits.Calling, size_traits.PreflopSizes,
    size_traits.PostflopSizes,
):  # fmt: skip
    """Only a type. A bot with one persona policy lacks the other's traits."""


def traits_of(values: dict[str, Any]) -> Traits:
    return cast(Traits, SimpleNamespace(**values))
