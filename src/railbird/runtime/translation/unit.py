"""All that some functions and classes need, as one header and one source."""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from graphlib import TopologicalSorter
from typing import Any

from railbird.runtime.translation.classes import Struct, methods_needed, signature
from railbird.runtime.translation.needs import Needs
from railbird.runtime.translation.source import Function, function_of, methods_of
from railbird.runtime.translation.statements import Body, Lines


def translate(
    roots: Iterable[Any],
    methods: Iterable[str],
    by_hand: Collection[str],
    renamed: Mapping[Any, str],
) -> tuple[Lines, Lines]:
    """Declarations and definitions of `roots`, of `methods`, and of what they use.

    `by_hand` names the functions, classes and `Class.method`s that C++ supplies itself.
    `renamed` gives some types another spelling.
    """
    needs = Needs(by_hand, renamed)
    needs.attributes.update(methods)
    for root in roots:
        if function := function_of(root):
            needs.function(function)
        else:
            needs.spelling.classes[root] = None
    # A property that is found late changes how the functions before it read that name.
    known = None
    while known != (known := _extent(needs)):
        kinds = [kind for kind in needs.spelling.classes if kind.__name__ not in by_hand]
        for kind in kinds:
            found = methods_of(kind).items()
            needs.properties.update(name for name, one in found if one.is_marked("property"))
        structs = {struct.name: struct for struct in (Struct(kind, needs) for kind in kinds)}
        functions = list(needs.functions)
        own = [method for kind in kinds for method in methods_needed(kind, needs)]
        definitions = [
            line
            for each in [*functions, *own]
            if f"{each.owner}.{each.node.name}" not in by_hand
            for line in _definition(each, needs)
        ]
        order = TopologicalSorter({n: sorted(s.holds & structs.keys()) for n, s in structs.items()})
        ordered = [structs[name] for name in order.static_order()]
        enums = [struct for struct in ordered if issubclass(struct.kind, Enum)]
        ordered = [struct for struct in ordered if struct not in enums]
        declarations = [f"struct {struct.name};" for struct in ordered]
        declarations += [line for struct in [*enums, *ordered] for line in struct.lines()]
        for function in functions:
            declarations += _in_namespace(
                function, [f"{signature(function, needs, declaring=True)};"]
            )
    constants = [f"static const auto {name} = {value};" for value, name in needs.constants.items()]
    return declarations, [*constants, *definitions]


def _extent(needs: Needs) -> list[int]:
    return [
        len(needs.functions),
        len(needs.spelling.classes),
        len(needs.attributes),
        len(needs.properties),
    ]


def _definition(function: Function, needs: Needs) -> Lines:
    head = f"{signature(function, needs, declaring=False)} {{"
    return ["", *_in_namespace(function, [head, *Body(function, needs).lines(), "}"])]


def _in_namespace(function: Function, lines: Lines) -> Lines:
    return lines if function.owner else [f"namespace {function.module.namespace} {{", *lines, "}"]
