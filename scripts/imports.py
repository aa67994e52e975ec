#!/usr/bin/env python3
"""Checks that the imports among the files and folders of each folder in `src` form no circle."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]
SOURCE = Path(__file__).resolve().parent.parent / "src"


def paths(tree: str) -> Iterator[Module]:
    """The paths of a use tree, such as `a::{b, c::d}`."""
    prefixes: list[Module] = [()]
    path: Module = ()
    for token in re.findall(r"\w+|[{},]", re.sub(r" as \w+", "", tree)) + [","]:
        if token == "{":
            prefixes.append(path)
        elif token not in ",}":
            path += (token,)
        else:
            if path != prefixes[-1]:
                yield path
            if token == "}":
                prefixes.pop()
            path = prefixes[-1]


def read_crate(root: Path) -> dict[Module, str]:
    """The source of each module, without its tests."""
    modules = {}
    for file in root.rglob("*.rs"):
        parts = file.relative_to(root).with_suffix("").parts
        if not {"bin", "tests"} & set(parts):
            module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
            modules[module] = re.split(r"#\[cfg\(test\)\]\nmod \w+ \{", file.read_text())[0]
    return modules


def imports(modules: dict[Module, str], module: Module) -> Iterator[Module]:
    """What `module` imports from its own crate, as paths from the root."""
    for tree in re.findall(r"^\s*(?:pub(?:\([\w: ]+\))? )?use ([^;]+);", modules[module], re.MULTILINE):
        for path in paths(tree):
            if path[0] == "crate":
                yield path[1:]
            elif path[0] == "super":
                yield module[:-1] + path[1:]
            elif path[0] == "self":
                yield module + path[1:]
            elif module + path[:1] in modules:
                yield module + path


def home(modules: dict[Module, str], path: Module) -> Module:
    """The module that defines what `path` names, through any re-export."""
    length = max(n for n in range(len(path) + 1) if path[:n] in modules)
    module, name = path[:length], path[length : length + 1]
    for other in imports(modules, module):
        if name and other[-1:] == name and other != path:
            return home(modules, other)
    return module


def circles(root: Path) -> Iterator[str]:
    modules = read_crate(root)
    folders: dict[Module, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for module in modules:
        for target in {home(modules, path) for path in imports(modules, module)}:
            shared = next((n for n, (a, b) in enumerate(zip(module, target)) if a != b), None)
            if shared is not None:
                folders[module[:shared]][module[shared]].add(target[shared])
            elif len(target) < len(module):
                folders[target][module[len(target)]].add("mod")
            elif len(module) < len(target):
                folders[module]["mod"].add(target[len(module)])
    for folder, graph in folders.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield f"{root.joinpath(*folder)}: {' <- '.join(error.args[1])}"


if __name__ == "__main__":
    found = [*circles(SOURCE), *circles(SOURCE / "bin" / "kanju")]
    sys.exit("\n".join(found) or None)
