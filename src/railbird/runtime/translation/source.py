"""The Python that is to be translated: its definitions, what its names mean, what it changes."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, Final

import railbird
from railbird.errors import RailbirdError

_CHANGING_METHODS: Final = ("append", "add", "discard", "update", "insert", "pop")


class Untranslatable(RailbirdError):
    """Python outside the part that can be translated."""


class Module:
    def __init__(self, name: str) -> None:
        self.name: Final = name
        self.values: Final = vars(import_module(name))
        # A wheel's compiled module has its source beside it.
        path = Path(railbird.__file__).parent.joinpath(*name.split(".")[1:]).with_suffix(".py")
        body = ast.parse(path.read_text(encoding="utf-8")).body
        self.definitions: Final = {
            node.name: node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)
        }
        self.namespace: Final = "_".join(name.split(".")[-2:])

    def evaluate(self, node: ast.expr) -> Any:
        """An annotation, a default or a dotted name of our own source."""
        return eval(ast.unparse(node), dict(self.values))

    def annotation(self, node: ast.expr) -> Any:
        is_quoted = isinstance(node, ast.Constant) and isinstance(node.value, str)
        return eval(self.evaluate(node), dict(self.values)) if is_quoted else self.evaluate(node)

    def refuse(self, node: ast.AST, cause: str) -> Untranslatable:
        place = f"{self.name}, line {getattr(node, 'lineno', '?')}"
        return Untranslatable(f"{place}: {cause}, in {ast.unparse(node)[:80]!r}")


module_named: Final = cache(Module)


@dataclass(frozen=True)
class Function:
    module: Module
    node: ast.FunctionDef
    owner: str = ""
    """A method's class."""

    def is_marked(self, decorator: str) -> bool:
        return decorator in map(ast.unparse, self.node.decorator_list)

    @cached_property
    def parameters(self) -> list[tuple[ast.arg, ast.expr | None]]:
        """Each with its default, and without `self`."""
        spec = self.node.args
        defaults = [None] * (len(spec.args) - len(spec.defaults)) + [*spec.defaults]
        pairs = zip([*spec.args, *spec.kwonlyargs], [*defaults, *spec.kw_defaults], strict=True)
        return [(arg, default) for arg, default in pairs if arg.arg != "self"]

    @cached_property
    def changed(self) -> frozenset[str]:
        """The names whose objects it alters, `self` among them."""
        return frozenset(root for part in self._altered() if (root := root_of(part)))

    def _altered(self) -> Iterator[ast.expr]:
        for node in ast.walk(self.node):
            if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
                yield node.value
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                if self._alters_its_object(node.func.attr):
                    yield node.func.value
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                callee = function_of(self.module.values.get(node.func.id))
                if callee and callee != self:
                    for (parameter, _), given in zip(callee.parameters, node.args, strict=False):
                        if parameter.arg in callee.changed:
                            yield given

    def _alters_its_object(self, method: str) -> bool:
        """Objects are not typed here, so any method of that name which this module knows counts."""
        known = [*self.module.values.values(), *self._parameter_types()]
        found = [methods_of(kind).get(method) for kind in known if is_ours(kind, type)]
        changes = any(each and each != self and "self" in each.changed for each in found)
        return changes or method in _CHANGING_METHODS

    def _parameter_types(self) -> list[Any]:
        return [self.module.annotation(a.annotation) for a, _ in self.parameters if a.annotation]


def root_of(node: ast.expr) -> str:
    """The name at the start of `a.b[c].d`, if there is one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def is_ours(value: object, kind: type = object) -> bool:
    return isinstance(value, kind) and str(getattr(value, "__module__", "")).startswith("railbird.")


def function_of(value: Any) -> Function | None:
    """The definition of one of our functions, whatever cache is wrapped around it."""
    if not callable(value) or isinstance(value, type):
        return None
    value = inspect.unwrap(value)
    return _function(value.__module__, value.__name__) if is_ours(value) else None


@cache
def _function(module: str, name: str) -> Function | None:
    node = module_named(module).definitions.get(name)
    return Function(module_named(module), node) if isinstance(node, ast.FunctionDef) else None


def methods_of(kind: type) -> dict[str, Function]:
    """Those that the class itself defines."""
    return _methods(module_named(kind.__module__), kind.__name__)


@cache
def _methods(module: Module, kind: str) -> dict[str, Function]:
    body = getattr(module.definitions.get(kind), "body", [])
    return {f.name: Function(module, f, kind) for f in body if isinstance(f, ast.FunctionDef)}
