"""The build backend. It is maturin's, but each wheel also gets the program `kanju`.

maturin puts either a module or a program into a wheel. So it builds one of each, with the same arguments, and
the program moves into the module's. With KANJU_PROGRAM set to the path of a program, that one is taken.
"""

import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

Settings = Mapping[str, Any] | None

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return build(maturin.build_wheel, wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return build(maturin.build_editable, wheel_directory, config_settings, metadata_directory)


def build(
    build_module: Callable[[str, Settings, str | None], str],
    destination: str,
    settings: Settings,
    metadata: str | None,
) -> str:
    with TemporaryDirectory() as folder:
        name = build_module(folder, settings, metadata)
        stem = "-".join(name.split("-")[:2])
        wheel("unpack", str(Path(folder, name)), "--dest", folder)
        given = os.environ.get("KANJU_PROGRAM")
        program = Path(given) if given else build_program(Path(folder, "program"), settings)
        scripts = Path(folder, stem, f"{stem}.data", "scripts")
        scripts.mkdir(parents=True)
        Path(shutil.copyfile(program, scripts / f"kanju{program.suffix}")).chmod(0o755)
        Path(destination).mkdir(parents=True, exist_ok=True)
        packed = Path(folder, "packed")
        packed.mkdir()
        wheel("pack", str(Path(folder, stem)), "--dest-dir", str(packed))
        return Path(shutil.copy(next(packed.iterdir()), destination)).name


def build_program(folder: Path, settings: Settings) -> Path:
    arguments = ["--manifest-path=Cargo.toml", "--bindings=bin", *maturin.get_maturin_pep517_args(settings)]
    name = maturin.build_wheel(str(folder), {"maturin.build-args": arguments})
    with zipfile.ZipFile(folder / name) as archive:
        (member,) = (member for member in archive.namelist() if ".data/scripts/" in member)
        return Path(archive.extract(member, folder))


def wheel(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "wheel", *arguments], check=True)
