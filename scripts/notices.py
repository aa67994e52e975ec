#!/usr/bin/env python3
"""Writes THIRD-PARTY-NOTICES.txt, and fails on a licence that deny.toml does not allow.

cargo-deny judges the crates' licences, and cargo lists those of each artefact. The texts are the packages' own
files, so this needs `npm ci` in `web` too. With --check it writes nothing, and fails if the file is out of date.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICES = ROOT / "THIRD-PARTY-NOTICES.txt"

NATIVE = [
    "--target=x86_64-unknown-linux-gnu",
    "--target=x86_64-pc-windows-msvc",
    "--target=x86_64-apple-darwin",
    "--target=aarch64-apple-darwin",
]
WASM = ["--target=wasm32-unknown-unknown", "--no-default-features", "--features=wasm"]
BUILDS = {"program": NATIVE, "wheel": [*NATIVE, "--package=kanju-python"], "engine": WASM, "page": WASM}

INTRODUCTION = """\
Kanju's own licence is in the file LICENSE. Kanju is built with the packages below, and this file
holds their notices. It is made by scripts/notices.py, and goes with each of these:

  program  the program `kanju`, for any platform
  wheel    the Python package
  engine   the WebAssembly engine, by itself and in the npm package
  page     the page for the browser

Where a package offers a choice of licences, Kanju takes the MIT licence, or else the Apache licence.
"""

# The standard library and the crates inside it, with their copyright holders. Cargo.lock has none of
# them, and Kanju uses the rest of its crates itself.
STANDARD_LIBRARY = {
    "Rust's standard library, std": "The Rust Project Developers",
    "addr2line (in std)": "2016-2018 The gimli Developers",
    "dlmalloc (in std)": "2014 Alex Crichton",
    "gimli (in std)": "2015 The Rust Project Developers",
    "object (in std)": "2015 The Gimli Developers",
    "rustc-demangle (in std)": "2014 Alex Crichton",
}

NOTICE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
FILE_OF_ONE_LICENCE = re.compile(r"mit|apache|unlicense|0bsd|zlib|boost|gpl", re.IGNORECASE)


@dataclass
class Package:
    name: str
    licence: str
    texts: list[str]
    artefacts: list[str] = field(default_factory=list)


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read(path: Path) -> str:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def choices(licence: str) -> list[str]:
    """The licences of which any one is enough. An expression with AND counts as one."""
    return [licence] if " AND " in licence else re.split(r" OR |/", licence.strip("()"))


def mit_licence(holders: str) -> str:
    terms = read(ROOT / "LICENSE").split("\n\n", 2)[2]
    return f"MIT License\n\nCopyright (c) {holders}\n\n{terms}"


def texts_in(folder: Path, licence: str, holders: str) -> list[str]:
    """A package's notices, without the licences that it offers and Kanju does not take."""
    files = sorted(
        (path for path in folder.iterdir() if path.is_file() and NOTICE_FILE.match(path.name)), key=str
    )
    offered = choices(licence)
    if len(offered) > 1:
        taken = "mit" if "MIT" in offered else "apache"
        files = [
            path for path in files if taken in path.name.lower() or not FILE_OF_ONE_LICENCE.search(path.name)
        ]
    if files:
        return [read(path) for path in files]
    if "MIT" in offered:
        return [f"(The package names its licence, and has no file for it.)\n\n{mit_licence(holders)}"]
    sys.exit(f"{folder.name} has no file with its licence, {licence}")


def crates() -> list[Package]:
    artefacts = defaultdict(list)
    for artefact, flags in BUILDS.items():
        # Unlike cargo-deny's list, this leaves out the features that only another artefact turns on.
        tree = output("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", *flags)
        for name, version in set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE)):
            artefacts[f"{name} {version}"].append(artefact)

    packages = []
    metadata = output("cargo", "metadata", "--locked", "--all-features", "--format-version=1")
    for crate in json.loads(metadata)["packages"]:
        name = f"{crate['name']} {crate['version']}"
        if crate["source"] and name in artefacts:
            authors = [author.split(" <")[0] for author in crate["authors"]]
            holders = ", ".join(authors) or f"the authors of {crate['name']}"
            texts = texts_in(Path(crate["manifest_path"]).parent, crate["license"], holders)
            packages.append(Package(name, crate["license"], texts, artefacts[name]))
    return packages


def npm_packages() -> list[Package]:
    """Those that are not only for development. The viewer of saved reports takes some into every artefact."""
    allowed = tomllib.loads(read(ROOT / "deny.toml"))["licenses"]["allow"]
    viewer_banner = read(ROOT / "web/viewer/report.bundle.js").split("*/")[0]
    packages = []
    for folder, entry in json.loads(read(ROOT / "web/package-lock.json"))["packages"].items():
        if not folder.startswith("node_modules/") or entry.get("dev") or entry.get("link"):
            continue
        name = folder.split("node_modules/")[-1]
        licence = entry.get("license", "no licence")
        if not set(choices(licence)) & set(allowed):
            sys.exit(f"the npm package {name} has a licence that deny.toml does not allow: {licence}")
        texts = texts_in(ROOT / "web" / folder, licence, f"the authors of {name}")
        is_in_viewer = re.search(rf"^{re.escape(name)}[/ :]", viewer_banner, re.MULTILINE)
        artefacts = list(BUILDS) if is_in_viewer else ["page"]
        packages.append(Package(f"{name} {entry['version']} (npm)", licence, texts, artefacts))
    return packages


def notices(packages: list[Package]) -> str:
    index = [
        f"{package.name:<32} {' '.join(package.artefacts):<26} {package.licence}" for package in packages
    ]
    # Many packages have the same text, but for its line breaks.
    texts: dict[str, str] = {}
    owners = defaultdict(list)
    for package in packages:
        for text in package.texts:
            words = " ".join(text.split())
            texts.setdefault(words, text)
            owners[words].append(package.name)

    sections = [INTRODUCTION, "\n".join(index)]
    for words, text in texts.items():
        names = textwrap.fill(", ".join(owners[words]), 100, break_on_hyphens=False)
        sections.append(f"\n{'=' * 100}\n{names}\n{'-' * 100}\n\n{text}")
    return "\n".join(sections) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only compare the file with what it should be")
    arguments = parser.parse_args()

    if subprocess.call(
        ["cargo", "deny", "--locked", "--workspace", "--all-features", "check", "licenses"], cwd=ROOT
    ):
        sys.exit("a crate has a licence that deny.toml does not allow")
    rust = [
        Package(name, "MIT OR Apache-2.0", [mit_licence(holders)], list(BUILDS))
        for name, holders in STANDARD_LIBRARY.items()
    ]
    text = notices(rust + sorted(crates() + npm_packages(), key=lambda package: package.name))
    if not arguments.check:
        NOTICES.write_text(text, encoding="utf-8", newline="\n")
    elif NOTICES.read_text(encoding="utf-8") != text:
        sys.exit(f"{NOTICES.name} is out of date: run scripts/notices.py")


if __name__ == "__main__":
    main()
