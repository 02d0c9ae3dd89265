"""The messages as TypeScript and C# types, from their declarations in Python."""

import json
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin
from xml.sax.saxutils import escape

from pydantic import BaseModel

from railbird.embed.messages import Answer, Company, FinishedHand, Question, TableState

_REQUESTS: Final = (Question, FinishedHand)
_REPLIES: Final = (Answer, Company)
_TYPESCRIPT: Final = {
    int: "number",
    float: "number",
    bool: "boolean",
    str: "string",
    Any: "number | string",
}
_CSHARP: Final = {int: "long", float: "double", bool: "bool", str: "string", Any: "string"}


def _bare(kind: Any) -> tuple[Any, bool]:
    """A type without its limits, and whether it may be None."""
    parts = get_args(kind)
    if get_origin(kind) in (Union, UnionType):
        return _bare(parts[parts[0] is NoneType])[0], True
    return _bare(parts[0]) if get_origin(kind) is Annotated else (kind, False)


def _models(*kinds: Any) -> dict[type[BaseModel], None]:
    """These, and every message inside them."""
    found: dict[type[BaseModel], None] = {}
    for kind in kinds:
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            found |= {kind: None} | _models(*[f.annotation for f in kind.model_fields.values()])
        else:
            found |= _models(*get_args(kind))
    return found


def typescript() -> str:
    lines, sent = [], _models(*_REQUESTS, TableState)
    for model in _models(*_REQUESTS, *_REPLIES, TableState):
        lines += ["", f"export interface {model.__name__} {{"]
        for name, field in model.model_fields.items():
            kind = "number | bigint" if name == "seed" else _typescript(field.annotation)
            optional = "?" * (model in sent and not field.is_required())
            lines += [f"  /** {field.description} */"] if field.description else []
            lines.append(f"  {name}{optional}: {kind};")
        lines.append("}")
    return "\n".join(lines) + "\n"


def _typescript(annotation: Any) -> str:
    kind, may_be_none = _bare(annotation)
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        spelt = " | ".join(map(json.dumps, parts))
    elif origin is dict:
        spelt = f"Record<string, {_typescript(parts[1])}>"
    else:
        spelt = f"{_typescript(parts[0])}[]" if origin else _TYPESCRIPT.get(kind) or kind.__name__
    return spelt + " | null" * may_be_none


def csharp() -> str:
    """Each class writes or reads itself without reflection, which IL2CPP would strip."""
    sent, received = _models(*_REQUESTS), _models(*_REPLIES)
    lines = ["using System.Collections.Generic;", "", "namespace Railbird", "{"]
    for model in sent | received:
        members = _csharp_members(model, model in sent, model in received)
        head = f"public sealed class {model.__name__}{' : IRequest' * (model in sent)}"
        lines += [f"    {head}", "    {", *[f"        {line}" for line in members], "    }", ""]
    return "\n".join([*lines[:-1], "}", ""])


def _csharp_members(model: type[BaseModel], is_sent: bool, is_received: bool) -> Iterator[str]:
    written, read = [], []
    for name, field in model.model_fields.items():
        member, (kind, may_be_none) = name.title().replace("_", ""), _bare(field.annotation)
        spelt = "ulong" if name == "seed" else _csharp(kind)
        start = ""
        if spelt.startswith("List") and not may_be_none:
            start = f" = new {spelt}()"
        elif not field.is_required() and field.default is not None and not field.default_factory:
            start = f" = {json.dumps(field.default)}"
        is_number = spelt in ("long", "ulong", "double")
        if field.description:
            yield f"/// <summary>{escape(field.description)}</summary>"
        yield f"public {spelt}{'?' * (is_number and may_be_none)} {member}{start};"
        written.append(f'    {{ "{name}", {member} }},')
        place = f'path + "{name}"'
        read.append(f"    {member} = {_csharp_reading(kind, place)},")
    if is_sent:
        fields = "Dictionary<string, object>"
        yield from ["", f"{fields} IRequest.Fields() => new {fields}", "{", *written, "};"]
    if is_received:
        name = model.__name__
        head = f"internal static {name} Read(Reply reply, string path) => new {name}"
        yield from ["", head, "{", *read, "};"]


def _csharp(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return "string"
    if origin is dict:
        return f"Dictionary<string, {_csharp(parts[1])}>"
    return f"List<{_csharp(_bare(parts[0])[0])}>" if origin else _CSHARP.get(kind) or kind.__name__


def _csharp_reading(kind: Any, place: str) -> str:
    origin, spelt = get_origin(kind), _csharp(kind)
    if origin is dict:
        return f"reply.Entries({place}, at => {_csharp_reading(get_args(kind)[1], 'at')})"
    if origin is list:
        return f"reply.Items({place}, at => {_csharp_reading(get_args(kind)[0], 'at')})"
    if spelt in _CSHARP.values():
        return f"reply.{spelt.title()}({place})"
    return f"reply.Message({place}, {spelt}.Read)"
