"""A function's statements."""

import ast
from collections import Counter
from collections.abc import Sequence
from typing import Final

from railbird.runtime.translation.expressions import Expressions
from railbird.runtime.translation.needs import Needs
from railbird.runtime.translation.scopes import is_read_first, loaded, stored, values_given
from railbird.runtime.translation.source import Function, root_of
from railbird.runtime.translation.values import identifier, quoted

Lines = list[str]


def indented(lines: Sequence[str]) -> Lines:
    return [f"    {line}" for line in lines]


class Body(Expressions):
    def __init__(self, function: Function, needs: Needs) -> None:
        super().__init__(function, needs)
        self._assignments: Final = Counter(stored(function.node))
        self._temporaries = 0

    def lines(self) -> Lines:
        spec = self.function.node.args
        names = [arg.arg for arg, _ in self.function.parameters]
        return self._block(self.function.node.body, *names, *[spec.kwarg.arg] if spec.kwarg else [])

    def _block(self, block: Sequence[ast.stmt], *names: str) -> Lines:
        lines: Lines = []
        with self.scope(*names):
            for at, statement in enumerate(block):
                write = getattr(self, f"_do_{type(statement).__name__.lower()}", None)
                if write is None:
                    raise self.module.refuse(statement, "this kind of statement is not translated")
                after = getattr(statement, "orelse", None) or getattr(statement, "finalbody", None)
                if after and not isinstance(statement, ast.If):
                    raise self.module.refuse(statement, "its else or finally is not translated")
                if hasattr(statement, "body"):
                    lines += self._hoisted(statement, block[at + 1 :])
                lines += write(statement)
        return indented(lines)

    def _hoisted(self, statement: ast.stmt, later: Sequence[ast.stmt]) -> Lines:
        """Declarations of what its blocks set for later. One with no plain value is a float."""
        lines = []
        for name in dict.fromkeys(stored(statement)):
            if not self.is_local(name) and is_read_first(name, later):
                known = filter(self._is_known, values_given(name, statement))
                plain = [text for text in map(self.value, known) if "[&]" not in text]
                kind = f"std::decay_t<decltype({plain[0]})>" if plain else "double"
                lines.append(f"{kind} {identifier(name)}{{}};")
                self.scopes[-1].add(name)
        return lines

    def _is_known(self, value: ast.expr) -> bool:
        return all(self.is_local(name) or name not in self._assignments for name in loaded(value))

    def _temporary(self, value: str, lines: Lines) -> str:
        self._temporaries += 1
        lines.append(f"const auto part{self._temporaries} = {value};")
        return f"part{self._temporaries}"

    def _store(self, target: ast.expr, value: str, kind: str = "auto") -> Lines:
        if isinstance(target, ast.Tuple):
            lines: Lines = []
            whole = self._temporary(value, lines)
            for at, part in enumerate(target.elts):
                lines += self._store(part, f"py::part<{at}>({whole})")
            return lines
        if isinstance(target, ast.Name) and not self.is_local(target.id):
            self.scopes[-1].add(target.id)
            return [f"[[maybe_unused]] {kind} {identifier(target.id)} = {value};"]
        if isinstance(target, ast.Subscript):  # A new key may move what the value refers to.
            value = f"py::copy({value})"
        return [f"{self.place(target)} = {value};"]

    def _assign(self, target: ast.expr, value: ast.expr) -> Lines:
        changed = self.function.changed
        is_alias = bool(root_of(value)) and isinstance(target, ast.Name)
        if is_alias and root_of(target) in changed:
            raise self.module.refuse(target, "an object is changed through a second name")
        is_steady = self._assignments[root_of(target)] == 1 and root_of(value) not in changed
        is_steady = is_steady and self._assignments[root_of(value)] < 2
        # A reference saves copying a view or the traits, where neither side can change.
        lends = is_alias and is_steady and isinstance(value, ast.Attribute)
        lends = lends and "[" not in ast.unparse(value)
        return self._store(target, self.value(value), "const auto&" if lends else "auto")

    def _do_assign(self, node: ast.Assign) -> Lines:
        lines: Lines = []
        target, value = node.targets[0], node.value
        if len(node.targets) > 1:
            shared = self._temporary(self.value(value), lines)
            return lines + [line for each in node.targets for line in self._store(each, shared)]
        if not (isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)):
            return self._assign(target, value)
        pairs = list(zip(target.elts, value.elts, strict=True))
        if {root_of(part) for part in target.elts} & loaded(value):  # Such as a swap.
            held = [(part, self._temporary(self.value(item), lines)) for part, item in pairs]
            return lines + [line for part, item in held for line in self._store(part, item)]
        return [line for part, item in pairs for line in self._assign(part, item)]

    def _do_annassign(self, node: ast.AnnAssign) -> Lines:
        assert node.value
        if not isinstance(node.target, ast.Name):
            return self._assign(node.target, node.value)
        kind = self.needs.spelling.type(self.module.annotation(node.annotation))
        return self._store(node.target, self.value(node.value), kind)

    def _do_augassign(self, node: ast.AugAssign) -> Lines:
        place, value = self.place(node.target), self.sequence(node.value)
        if isinstance(node.op, ast.Add):
            return [f"{place} += {value};"]
        return [f"{place} = {self.binary(place, node.op, value)};"]

    def _do_expr(self, node: ast.Expr) -> Lines:
        return [] if isinstance(node.value, ast.Constant) else [f"{self.value(node.value)};"]

    def _do_return(self, node: ast.Return) -> Lines:
        return [f"return {self.value(node.value)};" if node.value else "return;"]

    def _do_continue(self, node: ast.Continue) -> Lines:
        return ["continue;"]

    def _do_break(self, node: ast.Break) -> Lines:
        return ["break;"]

    def _condition(self, node: ast.If | ast.While) -> str:
        test = self.test(node.test)
        return test if test.startswith("(") else f"({test})"

    def _do_if(self, node: ast.If) -> Lines:
        lines = [f"if {self._condition(node)} {{", *self._block(node.body)]
        return [*lines, *(["} else {", *self._block(node.orelse)] if node.orelse else []), "}"]

    def _do_while(self, node: ast.While) -> Lines:
        return [f"while {self._condition(node)} {{", *self._block(node.body), "}"]

    def _do_for(self, node: ast.For) -> Lines:
        each = f"each{len(self.scopes)}"
        head = f"for (const auto& {each} : py::list({self.sequence(node.iter)})) {{"
        names = indented(self.unpacked(node.target, each))
        return [head, *names, *self._block(node.body, *stored(node.target)), "}"]

    def _do_raise(self, node: ast.Raise) -> Lines:
        """An error takes its cause, after its field if it has one."""
        assert isinstance(node.exc, ast.Call)
        *field, cause = map(self.value, node.exc.args)
        kind = quoted(ast.unparse(node.exc.func))
        return [f"py::raise({kind}, {field[0] if field else '{}'}, {cause});"]

    def _do_try(self, node: ast.Try) -> Lines:
        (handler,) = node.handlers
        assert handler.type
        name = handler.name or "error"
        caught = (
            f"[[maybe_unused]] const Text {name} = py::caught({quoted(ast.unparse(handler.type))});"
        )
        handling = [*indented([caught]), *self._block(handler.body, name)]
        return ["try {", *self._block(node.body), "} catch (...) {", *handling, "}"]
