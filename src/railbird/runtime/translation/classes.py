"""Classes as structs: their fields, and the signatures of their methods and of functions."""

import ast
import dataclasses
import re
from enum import Enum
from typing import Any, Final, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from railbird.runtime.translation.needs import Needs
from railbird.runtime.translation.scopes import stored
from railbird.runtime.translation.source import Function, function_of, is_ours, methods_of
from railbird.runtime.translation.statements import Lines, indented
from railbird.runtime.translation.values import SCALARS, identifier, quoted

_SPECIAL: Final = {"__bool__": "truth", "__str__": "text"}
_BOUNDS: Final = {"ge": "least", "gt": "above", "le": "most", "lt": "below"}
_LENGTHS: Final = {"min_length": "fewest", "max_length": "longest"}


def signature(function: Function, needs: Needs, *, declaring: bool) -> str:
    module, node, spell = function.module, function.node, needs.spelling
    parameters = []
    for arg, default in function.parameters:
        assert arg.annotation
        kind = spell.type(module.annotation(arg.annotation))
        if arg.arg in function.changed:
            kind += "&"
        elif kind not in SCALARS and arg.arg not in stored(node):
            kind = f"const {kind}&"
        # A call of a function passes the defaults, since it knows its callee. A method's does not.
        has_default = declaring and function.owner and node.name != "__init__"
        shown = default if has_default and not function.is_marked("staticmethod") else None
        given = f" = {spell.constant(module.evaluate(shown))}" if shown else ""
        parameters.append(f"[[maybe_unused]] {kind} {identifier(arg.arg)}{given}")
    if node.args.kwarg:
        parameters.append(f"const Claims& {node.args.kwarg.arg}")
    owner, listed = identifier(function.owner), f"({', '.join(parameters)})"
    scope = f"{owner}::" if function.owner and not declaring else ""
    if node.name == "__init__":
        return f"{'explicit ' * declaring}{scope}{owner}{listed}"
    assert node.returns
    head = f"{spell.type(module.annotation(node.returns))} {scope}"
    head += _SPECIAL.get(node.name) or identifier(node.name.removesuffix("__"))
    if function.is_marked("staticmethod"):
        return f"{'static ' * declaring}{head}{listed}"
    return head + listed + (" const" if function.owner and "self" not in function.changed else "")


def methods_needed(kind: type, needs: Needs) -> list[Function]:
    wanted = {"__init__", "__post_init__", *_SPECIAL, *needs.attributes}
    return [method for name, method in methods_of(kind).items() if name in wanted]


class Struct:
    """`holds` names the types that must be defined before it."""

    def __init__(self, kind: type, needs: Needs) -> None:
        self.kind: Final = kind
        self.name: Final = identifier(kind.__name__)
        self._needs: Final = needs
        base = kind.__bases__[0]
        is_plain = not is_ours(base) or base.__name__ in ("Value", "_Message")
        self._base: Final = (
            "" if is_plain or kind.__name__ == "Traits" else needs.spelling.type(base)
        )
        self._fields: Final = self._find_fields()
        self.holds: Final = set(re.findall(r"\w+", " ".join([self._base, *self._fields.values()])))

    def lines(self) -> Lines:
        if issubclass(self.kind, Enum):
            names, texts = [m.name for m in self.kind], [quoted(m.value) for m in self.kind]
            told = f"static const char* texts[] = {{{', '.join(texts)}}}; return texts[int(one)];"
            head = f"enum class {self.name} {{ {', '.join(names)} }};"
            return [head, f"inline Text text_of({self.name} one) {{ {told} }}"]
        methods = methods_needed(self.kind, self._needs)
        members = [f"{signature(method, self._needs, declaring=True)};" for method in methods]
        if issubclass(self.kind, BaseModel):
            members += self._message(self.kind)
        else:
            members += [f"{kind} {identifier(name)}{{}};" for name, kind in self._fields.items()]
            members += self._constructors({method.node.name: method for method in methods})
        tied = ", ".join(map(identifier, self._fields))
        members.append(f"auto fields() const {{ return std::tie({tied}); }}")
        return [
            f"struct {self.name}{f' : {self._base}' * bool(self._base)} {{",
            *indented(members),
            "};",
        ]

    def _constructors(self, methods: dict[str, Function]) -> Lines:
        if dataclasses.is_dataclass(self.kind):
            names = list(map(identifier, self._fields))
            taken = ", ".join(f"{k} {n}" for n, k in zip(names, self._fields.values(), strict=True))
            kept = ", ".join(f"{name}(std::move({name}))" for name in names)
            check = "post_init_();" * ("__post_init__" in methods)
            return [f"{self.name}() = default;", f"{self.name}({taken}) : {kept} {{ {check} }}"]
        if "__init__" not in methods:
            return [f"using {self._base}::{self._base};"] if self._base else []
        return [f"{self.name}() = default;"] if methods["__init__"].parameters else []

    def _message(self, model: type[BaseModel]) -> Lines:
        """Its fields with their defaults, and `each`, which shows them to a reader or a writer."""
        lines, visits = [], [f"{self._base}::each(self, visit);"] * bool(self._base)
        for name, kind in self._fields.items():
            info, member = model.model_fields[name], identifier(name)
            default = None if info.is_required() else info.get_default(call_default_factory=True)
            spelt = self._needs.spelling.constant(default) if default else ""
            lines.append(f"{kind} {member}{{{spelt}}};")
            rule = f"Rule(){'.required()' * info.is_required()}{_limits(info)}"
            visits.append(f"visit({quoted(name)}, self.{member}, {rule});")
        head = "template <class Self, class Visit> static void each(Self& self, Visit&& visit) {"
        return [*lines, head, *indented(visits), "}"]

    def _find_fields(self) -> dict[str, str]:
        kind, spell = self.kind, self._needs.spelling
        if issubclass(kind, BaseModel):
            inherited = getattr(kind.__bases__[0], "model_fields", {}) if self._base else {}
            own = {name: info for name, info in kind.model_fields.items() if name not in inherited}
            return {
                name: "Maybe<Seed>" if name == "seed" else spell.type(info.annotation)
                for name, info in own.items()
            }
        if dataclasses.is_dataclass(kind):
            module = next(iter(methods_of(kind).values())).module
            body = module.definitions[kind.__name__].body
            declared = [node for node in body if isinstance(node, ast.AnnAssign)]
            return {
                ast.unparse(n.target): spell.type(module.annotation(n.annotation)) for n in declared
            }
        made_by = methods_of(kind).get("__init__")
        found: dict[str, str] = {}
        for node in made_by.node.body if made_by else []:
            assert made_by
            for target in _targets(node):
                if isinstance(target, ast.Attribute) and target.attr not in found:
                    found[target.attr] = spell.type(_type_given(node, made_by))
        return found


def _targets(node: ast.stmt) -> list[ast.expr]:
    if isinstance(node, ast.AnnAssign):
        return [node.target]
    return node.targets if isinstance(node, ast.Assign) else []


def _type_given(node: Any, made_by: Function) -> Any:
    """A field's: as annotated, or that of the parameter, constant or call that it is set from."""
    module, value = made_by.module, node.value
    if isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) != "Final":
        return module.annotation(node.annotation)
    for arg, _ in made_by.parameters:
        if arg.annotation and ast.unparse(value) == arg.arg:
            return module.annotation(arg.annotation)
    if isinstance(value, ast.Constant) or getattr(value, "id", None) in module.values:
        return type(module.evaluate(value))
    if isinstance(value, ast.Call) and getattr(value.func, "id", None) in module.values:
        callee = module.evaluate(value.func)
        if (function := function_of(callee)) and function.node.returns:
            return function.module.annotation(function.node.returns)
        return callee
    raise module.refuse(node, "annotate this field")


def _limits(info: FieldInfo) -> str:
    """Those of a field, and of the items of a list, as calls on a `Rule`."""
    marks, kinds = list(info.metadata), [info.annotation]
    choices: list[str] = []
    while kinds:
        kind = kinds.pop()
        if isinstance(kind, FieldInfo):
            is_item = "list[" in str(info.annotation) or "tuple[" in str(info.annotation)
            marks += [("item", mark) if is_item else mark for mark in kind.metadata]
        choices += [kind] if isinstance(kind, str) else []
        kinds += reversed(get_args(kind))
    calls = []
    for mark in marks:
        is_item, mark = (True, mark[1]) if isinstance(mark, tuple) else (False, mark)
        names = {**_BOUNDS, **({"max_length": "item_longest"} if is_item else _LENGTHS)}
        calls += [
            f".{call}({float(getattr(mark, n))})" for n, call in names.items() if hasattr(mark, n)
        ]
    return "".join(calls) + (f".among({quoted(' '.join(choices))})" if choices else "")
