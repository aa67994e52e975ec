#!/usr/bin/env python3
"""Writes kanju/results.py and kanju/settings.py from docs/schema.json. It needs ruff on the path."""

import json
import subprocess
import textwrap
from collections.abc import Iterator
from keyword import iskeyword
from pathlib import Path
from typing import Any

Schema = dict[str, Any]
HERE = Path(__file__).resolve().parent
DEFINITIONS: dict[str, Schema] = json.loads((HERE.parent / "docs/schema.json").read_text("utf-8"))["$defs"]

# The objects that a function returns, each with the field of its list if it is mainly that.
RESULTS = {
    "SolveObject": None,
    "CheckObject": None,
    "GradeObject": None,
    "FindObject": None,
    "RefusalObject": None,
    "ScanObject": "positions",
    "ComposedObject": "positions",
    "MadeObject": "results",
    "ProblemSetObject": "results",
    "SameObject": "groups",
}
# The fields of a request that its function takes by position.
POSITIONAL = {"command", "sfen", "answer"}
# The schema gives every request these fields, though they apply only to some commands.
ONLY_FOR = {
    "solution": {"solve", "check", "grade", "find", "repair", "extend"},
    "stated": {"solve", "check", "grade", "find", "repair", "extend"},
    "with": {"find", "scan", "repair", "extend", "make"},
    "without": {"find", "scan", "repair", "extend", "make"},
}
# The functions declare these themselves: `compose` decides the type of a result, and `against` takes any problems.
DECLARED = {"compose", "against"}
PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
WIDTH = 104


def class_name(name: str) -> str:
    stem = name.removesuffix("Object").removesuffix("Name")
    if name.endswith("Name") and f"{stem}Object" in DEFINITIONS:
        return f"{stem}Kind"
    return f"{stem}Result" if name in RESULTS and stem != "Refusal" else stem


def attribute(name: str) -> str:
    return f"{name}_" if iskeyword(name) else name


def description(schema: Schema) -> str:
    return " ".join(schema.get("description", "").split())


def docstring(schema: Schema) -> str:
    text = description(schema).replace("`null`", "`None`").replace("\\", "\\\\").replace('"', '\\"')
    return textwrap.indent(textwrap.fill(f'"""{text}"""', WIDTH), "    ") + "\n" if text else ""


def choices(schema: Schema) -> list[str]:
    """The values of an enumeration, or nothing for any other type."""
    if "const" in schema:
        return [schema["const"]]
    parts = [choices(part) for part in schema.get("oneOf", [])]
    return list(schema.get("enum", [value for part in parts for value in part] if all(parts) else []))


class Module:
    """Turns schemas into annotations, and remembers the definitions that those name."""

    def __init__(self, sequence: str) -> None:
        self.sequence = sequence
        self.named: list[str] = []

    def annotation(self, schema: Schema) -> str:
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            if "properties" not in DEFINITIONS[name] and not choices(DEFINITIONS[name]):
                return self.annotation(DEFINITIONS[name])
            self.named += [name] * (name not in self.named)
            return class_name(name)
        if values := choices(schema):
            return f"Literal{values!r}"
        if parts := schema.get("anyOf", schema.get("oneOf")):
            return " | ".join(dict.fromkeys(map(self.annotation, parts)))
        match schema["type"]:
            case list(kinds):
                return " | ".join(self.annotation({**schema, "type": kind}) for kind in kinds)
            case "array":
                return f"{self.sequence}[{self.annotation(schema['items'])}]"
            case "object":
                return f"dict[str, {self.annotation(schema['additionalProperties'])}]"
            case kind:
                return PLAIN[kind]

    def aliases(self) -> str:
        names = [name for name in self.named if choices(DEFINITIONS[name])]
        return "".join(f"{class_name(name)} = {self.annotation(DEFINITIONS[name])}\n" for name in names)


def optional(annotation: str) -> str:
    return annotation if annotation.endswith("None") else f"{annotation} | None"


def held_class(schema: Schema) -> str | None:
    """The class of the objects in a field, if it holds any."""
    module = Module("list")
    module.annotation(schema)
    held = [class_name(name) for name in module.named if "properties" in DEFINITIONS[name]]
    if len(held) > 1:
        raise ValueError(f"a field holds several kinds of object: {held}")
    return held[0] if held else None


def result_class(module: Module, name: str) -> str:
    schema = DEFINITIONS[name]
    fields: dict[str, Schema] = schema["properties"]
    nested = {field: kind for field, value in fields.items() if (kind := held_class(value))}
    base = "Result" if name in RESULTS else "Diagram" if "sfen" in fields else "Object"
    base = "EmptyResult" if name == "RefusalObject" else base
    body = f"    _nested: ClassVar = {nested!r}\n" if nested else ""
    if listed := RESULTS.get(name):
        base = f"ListResult[{nested[listed]}]"
        body += f"    _list = {listed!r}\n"
    for field, value in fields.items():
        annotation = module.annotation(value)
        annotation = annotation if field in schema.get("required", []) else optional(annotation)
        body += f"    {attribute(field)}: {annotation}\n{docstring(value)}"
    return f"class {class_name(name)}({base}):\n{docstring(schema)}\n{body}"


def results() -> str:
    module = Module("list")
    module.named = [*RESULTS, "RecordObject"]
    # The list grows as the fields name more classes.
    classes = {name: result_class(module, name) for name in module.named if "properties" in DEFINITIONS[name]}
    # A list's class names that of its items, which must come first.
    order = sorted(classes, key=lambda name: name in RESULTS)
    return "\n".join(
        [
            '"""The results, with the fields of the JSON. python/generate.py makes this file from the schema."""',
            "from __future__ import annotations",
            "from typing import ClassVar, Literal",
            "from ._objects import Diagram, EmptyResult, ListResult, Object, Result",
            module.aliases(),
            *(classes[name] for name in order),
        ]
    )


def commands() -> Iterator[tuple[str, dict[str, Schema]]]:
    """Each command with its settings."""
    request = DEFINITIONS["Request"]
    for task in request["oneOf"]:
        command = task["properties"]["command"]["const"]
        own = DEFINITIONS[task["$ref"].rpartition("/")[2]]["properties"]
        common = {k: v for k, v in request["properties"].items() if command in ONLY_FOR.get(k, {command})}
        yield command, {k: v for k, v in (own | common).items() if k not in POSITIONAL | DECLARED}
    yield "same", DEFINITIONS["Comparing"]["properties"]
    yield "read", DEFINITIONS["Reading"]["properties"]


def settings() -> str:
    module = Module("Sequence")
    classes = []
    descriptions = {}
    for command, fields in commands():
        name = f"{command.title()}Settings"
        body = [f"    {attribute(k)}: {optional(module.annotation(v))}\n" for k, v in fields.items()]
        head = f'class {name}(TypedDict, total=False):\n    """The keyword arguments of `{command}`."""\n\n'
        classes.append(head + "".join(body))
        descriptions[name] = {attribute(field): described(value) for field, value in fields.items()}
    return "\n".join(
        [
            '"""The keyword arguments. python/generate.py makes this file from the schema."""',
            "from collections.abc import Sequence",
            "from typing import Literal, TypedDict",
            module.aliases(),
            *classes,
            f"DESCRIPTIONS = {descriptions!r}",
        ]
    )


def described(schema: Schema) -> str:
    """A setting's description, with its values if it has only a few."""
    module = Module("Sequence")
    module.annotation(schema)
    values = [value for name in module.named for value in choices(DEFINITIONS[name])]
    return description(schema) + (f" One of: {', '.join(values)}." if values else "")


def write(name: str, source: str) -> None:
    path = HERE / "kanju" / name
    path.write_text(source, "utf-8", newline="\n")
    subprocess.run(["ruff", "check", "--quiet", "--select=I", "--fix-only", path], check=True)
    subprocess.run(["ruff", "format", "--quiet", path], check=True)


if __name__ == "__main__":
    write("results.py", results())
    write("settings.py", settings())
