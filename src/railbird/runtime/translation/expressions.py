"""Expressions. The C++ compiler works out their types, so none is inferred here."""

import ast
import builtins
import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from types import ModuleType
from typing import Any, Final

from pydantic import BaseModel

from railbird.runtime.translation.needs import Needs
from railbird.runtime.translation.scopes import stored
from railbird.runtime.translation.source import Function, function_of, is_ours, methods_of, root_of
from railbird.runtime.translation.values import identifier, quoted

_INFIX: Final[dict[type, str]] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Is: "==",
    ast.IsNot: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_HELPERS: Final[dict[type, str]] = {
    ast.Div: "divide",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "modulo",
    ast.Pow: "power",
}
_BUILTINS: Final = {"tuple": "list", "str": "text", "bool": "truth", "iter": "list"}


class Expressions:
    """Those of one function."""

    def __init__(self, function: Function, needs: Needs) -> None:
        self.function: Final = function
        self.module: Final = function.module
        self.needs: Final = needs
        self.scopes: Final[list[set[str]]] = []

    @contextmanager
    def scope(self, *names: str) -> Iterator[None]:
        self.scopes.append(set(names))
        yield
        self.scopes.pop()

    def is_local(self, name: str) -> bool:
        return any(name in scope for scope in self.scopes)

    def value(self, node: ast.expr) -> str:
        write = getattr(self, f"_{type(node).__name__.lower()}", None)
        if write is None:
            raise self.module.refuse(node, "this kind of expression is not translated")
        return str(write(node))

    def test(self, node: ast.expr) -> str:
        """As a condition."""
        if isinstance(node, ast.BoolOp):
            joint = " && " if isinstance(node.op, ast.And) else " || "
            return f"({joint.join(map(self.test, node.values))})"
        is_bool = isinstance(node, ast.Compare | ast.UnaryOp) and "-" not in ast.unparse(node)[:1]
        return self.value(node) if is_bool else f"py::truth({self.value(node)})"

    def place(self, node: ast.expr) -> str:
        """As something to change."""
        if isinstance(node, ast.Attribute):
            return f"{self.place(node.value)}.{identifier(node.attr)}"
        if isinstance(node, ast.Subscript):
            return f"{self.place(node.value)}.slot({self.value(node.slice)})"
        return self.value(node)

    def sequence(self, node: ast.expr) -> str:
        """Here a tuple stands for its items, and is no record."""
        return self._items(node.elts) if isinstance(node, ast.Tuple) else self.value(node)

    def binary(self, left: str, op: ast.operator, right: str) -> str:
        if type(op) in _HELPERS:
            return f"py::{_HELPERS[type(op)]}({left}, {right})"
        return f"({left} {_INFIX[type(op)]} {right})"

    def unpacked(self, target: ast.expr, whole: str) -> list[str]:
        """Declarations of a loop's names."""
        if isinstance(target, ast.Name):
            return [f"[[maybe_unused]] const auto& {identifier(target.id)} = {whole};"]
        assert isinstance(target, ast.Tuple)
        parts = [(part, f"py::part<{at}>({whole})") for at, part in enumerate(target.elts)]
        return [line for part, item in parts for line in self.unpacked(part, item)]

    def _values(self, nodes: Sequence[ast.expr]) -> str:
        return ", ".join(map(self.value, nodes))

    def _global(self, node: ast.expr) -> Any:
        """What a name means, or a dotted one that starts at a module or an enum; else None."""
        root = root_of(node)
        if not root or root == "self" or self.is_local(root) or isinstance(node, ast.Subscript):
            return None
        if isinstance(node, ast.Name):
            if root not in self.module.values and not hasattr(builtins, root):
                raise self.module.refuse(node, "it is read outside the block that sets it")
            return self.module.evaluate(node)
        assert isinstance(node, ast.Attribute)
        owner = self._global(node.value)
        is_enum = isinstance(owner, type) and issubclass(owner, Enum)
        return getattr(owner, node.attr) if is_enum or isinstance(owner, ModuleType) else None

    def _constant(self, node: ast.Constant) -> str:
        return self.needs.spelling.constant(node.value)

    def _name(self, node: ast.Name) -> str:
        if node.id == "self":
            return "(*this)"
        if self.is_local(node.id):
            return identifier(node.id)
        return self.needs.constant(self.module, node.id, self._global(node))

    def _attribute(self, node: ast.Attribute) -> str:
        if (value := self._global(node)) is not None:
            return self.needs.spelling.constant(value)
        self.needs.attributes.add(node.attr)
        if node.attr in self.needs.properties:
            return f"PROPERTY({self.value(node.value)}, {identifier(node.attr)})"
        return f"{self.value(node.value)}.{identifier(node.attr)}"

    def _subscript(self, node: ast.Subscript) -> str:
        whole, part = self.sequence(node.value), node.slice
        if isinstance(part, ast.Constant) and isinstance(part.value, int):
            return f"py::part<{part.value}>({whole})"  # It may be a record.
        if not isinstance(part, ast.Slice):
            return f"{whole}[{self.value(part)}]"
        if part.step:
            raise self.module.refuse(node, "a slice takes no step")
        start = self.value(part.lower) if part.lower else "0"
        return f"{whole}.slice({start}{f', {self.value(part.upper)}' if part.upper else ''})"

    def _binop(self, node: ast.BinOp) -> str:
        return self.binary(self.sequence(node.left), node.op, self.sequence(node.right))

    def _unaryop(self, node: ast.UnaryOp) -> str:
        if isinstance(node.op, ast.Not):
            return f"(!{self.test(node.operand)})"
        if not isinstance(node.op, ast.USub):
            raise self.module.refuse(node, "this operator is not translated")
        return f"(-{self.value(node.operand)})"

    def _boolop(self, node: ast.BoolOp) -> str:
        if isinstance(node.op, ast.Or) and _is_text(node.values[-1]):
            return f"py::first_said({self._values(node.values)})"
        # Python would give one of the operands, so the compiler must see that they are switches.
        joint = " && " if isinstance(node.op, ast.And) else " || "
        firsts = [self.test(operand) for operand in node.values[:-1]]
        return f"({joint.join([*firsts, f'py::only_bool({self.value(node.values[-1])})'])})"

    def _compare(self, node: ast.Compare) -> str:
        claims = []
        lefts = [node.left, *node.comparators[:-1]]
        for left, op, right in zip(lefts, node.ops, node.comparators, strict=True):
            if isinstance(op, ast.In | ast.NotIn):
                claim = f"{self.sequence(right)}.contains({self.value(left)})"
                claims.append(f"!{claim}" if isinstance(op, ast.NotIn) else claim)
            else:
                claims.append(f"{self.value(left)} {_INFIX[type(op)]} {self.value(right)}")
        return f"({' && '.join(claims)})"

    def _ifexp(self, node: ast.IfExp) -> str:
        yes, no = self.value(node.body), self.value(node.orelse)
        if ast.unparse(node.test) == f"{ast.unparse(node.orelse)} is None":
            no += ".value()"
        if "None" in (yes, no):
            yes, no = [side if side == "None" else f"py::maybe({side})" for side in (yes, no)]
        return f"({self.test(node.test)} ? {yes} : {no})"

    def _joinedstr(self, node: ast.JoinedStr) -> str:
        return f"py::joined({self._values(node.values)})"

    def _formattedvalue(self, node: ast.FormattedValue) -> str:
        if node.conversion == ord("r"):
            return f"py::repr({self.value(node.value)})"
        if node.format_spec is None:
            return self.value(node.value)
        spec = self.module.evaluate(node.format_spec)
        return f"py::format({self.value(node.value)}, {quoted(spec)})"

    def _items(self, items: Sequence[ast.expr]) -> str:
        if not any(isinstance(item, ast.Starred) for item in items):
            return f"py::listed({self._values(items)})"
        runs = [
            f"py::list({self.value(item.value)})"
            if isinstance(item, ast.Starred)
            else self._items([item])
            for item in items
        ]
        return f"({' + '.join(runs)})"

    def _list(self, node: ast.List) -> str:
        return self._items(node.elts)

    def _set(self, node: ast.Set) -> str:
        return f"py::set({self._items(node.elts)})"

    def _tuple(self, node: ast.Tuple) -> str:
        """A record, unless it cannot be one or holds nothing but words or whole numbers."""
        kinds = {type(getattr(item, "value", None)) for item in node.elts}
        is_run = kinds in ({str}, {int}) or any(isinstance(item, ast.Starred) for item in node.elts)
        if is_run or len(node.elts) < 2:
            return self._items(node.elts)
        return f"std::tuple({self._values(node.elts)})"

    def _dict(self, node: ast.Dict) -> str:
        """One with words for keys is a `Facts`, whose values may differ in type."""
        if not node.keys:
            return "py::listed()"
        pairs = [
            f"std::tuple({self._values([key, value])})" if key else self.value(value)
            for key, value in zip(node.keys, node.values, strict=True)
        ]
        if all(key is None or _is_text(key) for key in node.keys):
            return f"py::facts({', '.join(pairs)})"
        return f"py::dict(py::listed({', '.join(pairs)}))"

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp | ast.SetComp) -> str:
        return self._comprehension(node.elt, node.generators)

    _generatorexp = _listcomp

    def _setcomp(self, node: ast.SetComp) -> str:
        return f"py::set({self._listcomp(node)})"

    def _dictcomp(self, node: ast.DictComp) -> str:
        pair = ast.Tuple([node.key, node.value], ast.Load())
        return f"py::dict({self._comprehension(pair, node.generators)})"

    def _comprehension(self, item: ast.expr, loops: Sequence[ast.comprehension]) -> str:
        loop, *inner = loops
        items = self.sequence(loop.iter)
        with self.scope(*stored(loop.target)):
            each = f"each{len(self.scopes)}"
            head = f"[&](const auto& {each}) {{ {' '.join(self.unpacked(loop.target, each))} return"
            made = self._comprehension(item, inner) if inner else self.value(item)
            kept = [f"{head} {self.test(condition)}; }}" for condition in loop.ifs]
        mapped = f"py::mapped({', '.join([items, f'{head} {made}; }}', *kept])})"
        return f"py::flattened({mapped})" if inner else mapped

    def _lambda(self, node: ast.Lambda) -> str:
        (name,) = [arg.arg for arg in node.args.args]
        with self.scope(name):
            return f"[&](const auto& {identifier(name)}) {{ return {self.value(node.body)}; }}"

    def _function_value(self, node: ast.expr) -> str:
        """A function that is passed to `map`, or as a `key`."""
        if isinstance(node, ast.Lambda):
            return self.value(node)
        one = ast.Name("one", ast.Load())
        body: ast.expr = ast.Call(node, [one], [])
        if isinstance(node, ast.Attribute) and node.attr == "__getitem__":
            body = ast.Subscript(node.value, one, ast.Load())
        with self.scope("one"):
            return f"[&](const auto& one) {{ return {self.value(body)}; }}"

    def _call(self, node: ast.Call) -> str:
        callee = self._global(node.func)
        if callee is None:
            return self._method_call(node)
        if callee is dataclasses.replace:
            return self._altered(self.value(node.args[0]), node.keywords)
        if is_ours(callee, type):
            return self._construction(callee, node)
        if function := function_of(callee):
            name = self.needs.function(function)
            if name.startswith("native::"):
                if node.keywords:
                    raise self.module.refuse(node, "give these arguments by position")
                return f"{name}({self._values(node.args)})"
            return f"{name}({self._arguments(function, node)})"
        return self._library_call(callee.__name__, node)

    def _library_call(self, name: str, node: ast.Call) -> str:
        if name == "map":
            return f"py::mapped({self.value(node.args[1])}, {self._function_value(node.args[0])})"
        if name == "bool":
            return self.test(node.args[0])
        arguments = [self.sequence(argument) for argument in node.args]
        name = _BUILTINS.get(name, name.lower())
        for keyword in node.keywords:
            if keyword.arg == "key":
                name, arguments = f"{name}_by", [*arguments, self._function_value(keyword.value)]
            elif keyword.arg == "default":
                name, arguments = f"{name}_or", [*arguments, self.value(keyword.value)]
            elif ast.unparse(keyword) == "reverse=True":
                name = f"{name}_down"
            elif keyword.arg != "strict":
                raise self.module.refuse(node, f"{keyword.arg} is not translated")
        return f"py::{identifier(name)}({', '.join(arguments)})"

    def _method_call(self, node: ast.Call) -> str:
        if not isinstance(node.func, ast.Attribute):
            raise self.module.refuse(node, "only a named function can be called")
        owner, name = node.func.value, node.func.attr
        self.needs.attributes.add(name)
        kind = self._global(owner)
        if isinstance(kind, type):
            arguments = self._arguments(methods_of(kind)[name], node)
            return f"{self.needs.spelling.type(kind)}::{identifier(name)}({arguments})"
        if name == "replace" and node.keywords:
            return self._altered(self.value(owner), node.keywords)
        if node.args and node.keywords:
            raise self.module.refuse(node, "give these arguments by position")
        arguments = self._values(node.args)
        if node.keywords:  # Our one method with any takes them as claims that hold or do not.
            claims = [f"{{{quoted(str(k.arg))}, {self.test(k.value)}}}" for k in node.keywords]
            arguments = f"{{{', '.join(claims)}}}"
        return f"{self.value(owner)}.{identifier(name)}({arguments})"

    def _construction(self, kind: type, node: ast.Call) -> str:
        name = self.needs.spelling.type(kind)
        if issubclass(kind, BaseModel):
            return self._altered(f"{name}()", node.keywords)
        if not dataclasses.is_dataclass(kind):
            made_by = methods_of(kind).get("__init__")
            return (
                f"{name}({self._arguments(made_by, node) if made_by else self._values(node.args)})"
            )
        named = {keyword.arg: self.value(keyword.value) for keyword in node.keywords}
        rest = [
            named.get(field.name) or self.needs.spelling.constant(_default_of(field))
            for field in dataclasses.fields(kind)[len(node.args) :]
        ]
        if node.args and isinstance(node.args[-1], ast.Starred):
            raise self.module.refuse(node, "name each argument")
        return f"{name}({', '.join([*map(self.value, node.args), *rest])})"

    def _arguments(self, callee: Function, node: ast.Call) -> str:
        named = {keyword.arg: self.value(keyword.value) for keyword in node.keywords}
        given = list(map(self.value, node.args))
        for parameter, default in callee.parameters[len(given) :]:
            if parameter.arg in named or default is None:
                given.append(named[parameter.arg])
            else:
                given.append(self.needs.spelling.constant(callee.module.evaluate(default)))
        return ", ".join(given)

    def _altered(self, original: str, changes: Sequence[ast.keyword]) -> str:
        steps = [f"made.{identifier(str(k.arg))} = {self.value(k.value)};" for k in changes]
        return f"[&] {{ auto made = {original}; {' '.join(steps)} return made; }}()"


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def _default_of(field: dataclasses.Field[Any]) -> Any:
    return (
        field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
    )
