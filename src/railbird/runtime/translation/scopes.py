"""Where a local must be declared. Python's last for a function, and C++'s for a block."""

import ast
from collections.abc import Iterator, Sequence

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def stored(node: ast.AST) -> list[str]:
    """The locals that a statement assigns, in order, but for those of its loops and lambdas."""
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, Comprehension | ast.Lambda):
        return []
    parts = node.body if isinstance(node, ast.For) else ast.iter_child_nodes(node)
    return [name for part in parts for name in stored(part)]


def loaded(node: ast.AST) -> set[str]:
    """The names that an expression takes from around it."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = {name for part in ast.iter_child_nodes(node) for name in loaded(part)}
    if isinstance(node, Comprehension):
        names -= {name for loop in node.generators for name in stored(loop.target)}
        names |= loaded(node.generators[0].iter)
    if isinstance(node, ast.Lambda):
        names -= {arg.arg for arg in node.args.args}
    return names


def is_read_first(name: str, block: Sequence[ast.stmt]) -> bool:
    """On some way through these statements, it is read before it is assigned."""
    for statement in block:
        if _reads(name, statement):
            return True
        if _always_assigns(name, statement):
            return False
    return False


def _reads(name: str, node: ast.stmt) -> bool:
    if isinstance(node, ast.If | ast.While):
        blocks = (node.body, node.orelse)
        return name in loaded(node.test) or any(is_read_first(name, block) for block in blocks)
    if isinstance(node, ast.For):
        inside = name not in stored(node.target) and is_read_first(name, node.body)
        return inside or name in loaded(node.iter)
    if isinstance(node, ast.Try):
        return any(is_read_first(name, b) for b in (node.body, *[h.body for h in node.handlers]))
    return name in loaded(node) or (isinstance(node, ast.AugAssign) and name in stored(node))


def _always_assigns(name: str, node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign) and name in stored(node)


def values_given(name: str, node: ast.AST) -> Iterator[ast.expr]:
    """What a statement assigns to a local, where that is an expression of its own."""
    for each in ast.walk(node):
        if isinstance(each, ast.Assign):
            for target in each.targets:
                if isinstance(target, ast.Name) and target.id == name:
                    yield each.value
                elif isinstance(target, ast.Tuple) and isinstance(each.value, ast.Tuple):
                    pairs = zip(target.elts, each.value.elts, strict=True)
                    yield from (value for part, value in pairs if stored(part) == [name])
