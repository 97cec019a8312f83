"""Writes the web app's wire types from the msgspec structs. Run it after changing one."""

import json
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, inspect

from getaway_events.wire import campaign, commands, http, messages

TARGET = Path(__file__).parents[1] / "clients" / "types" / "wire.d.ts"
UNIONS = {
    "GameCommand": commands.GameCommand,
    "TableCommand": commands.TableCommand,
    "ClientMessage": commands.ClientMessage,
    "ServerMessage": messages.ServerMessage,
}
SCALARS = {
    inspect.AnyType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
}

Structs = dict[str, inspect.StructType]


def spell(kind: inspect.Type, structs: Structs) -> str:
    """Return the TypeScript for a type, and add each struct that it names to `structs`."""
    match kind:
        case inspect.Metadata():
            return spell(kind.type, structs)
        case inspect.StructType():
            structs.setdefault(kind.cls.__name__, kind)
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(dict.fromkeys(spell(each, structs) for each in kind.types))
        case inspect.LiteralType():
            return " | ".join(json.dumps(value) for value in kind.values)
        case inspect.VarTupleType():
            return f"Array<{spell(kind.item_type, structs)}>"
        case inspect.TupleType():
            return f"[{', '.join(spell(each, structs) for each in kind.item_types)}]"
        case inspect.DictType():
            return f"Record<string, {spell(kind.value_type, structs)}>"
    return SCALARS[type(kind)]


def interface(struct: inspect.StructType, structs: Structs) -> Iterator[str]:
    yield f"interface {struct.cls.__name__} {{"
    if struct.tag_field:
        yield f"  {struct.tag_field}: {json.dumps(struct.tag)};"
    for field in struct.fields:
        mark = "" if field.required else "?"
        yield f"  {field.encode_name}{mark}: {spell(field.type, structs)};"
    yield "}"


def declarations() -> str:
    structs: Structs = {}
    lines = [
        f"type {name} = {spell(inspect.type_info(union), structs)};"
        for name, union in UNIONS.items()
    ]
    for body in (*vars(http).values(), *vars(campaign).values()):
        if isinstance(body, type) and issubclass(body, Struct) and body.__struct_fields__:
            spell(inspect.type_info(body), structs)
    written: dict[str, list[str]] = {}
    while waiting := structs.keys() - written.keys():
        written |= {name: list(interface(structs[name], structs)) for name in waiting}
    lines += (line for name in sorted(written) for line in written[name])
    body = "".join(f"  {line}\n" for line in lines)
    return f"// Written by scripts/wire_types.py.\ndeclare namespace Wire {{\n{body}}}\n"


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
