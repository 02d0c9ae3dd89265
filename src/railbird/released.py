"""The import paths of release 0.1.0 whose code has moved, as `released.txt` lists them."""

from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType


@cache
def _moved() -> dict[str, list[str]]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    return {f"railbird.{old}": new for old, *new in map(str.split, lines)}


def _homes(module: str) -> list[str] | None:
    if not module.startswith("railbird."):
        return None
    package, _, leaf = module.rpartition(".")
    homes = [home.replace("*", leaf) for home in _moved().get(f"{package}.*", ())]
    return _moved().get(module, homes if homes and find_spec(f"railbird.{homes[0]}") else None)


class ReleasedPaths:
    """Last on `sys.meta_path`, so it is asked only for what no file provides."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if _homes(name) is None:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for home in _homes(module.__name__) or ():
            old, renamed, new = home.partition("=")
            names = (
                {old: getattr(module, new)} if renamed else vars(import_module(f"railbird.{home}"))
            )
            vars(module).update({key: it for key, it in names.items() if not key.startswith("__")})
