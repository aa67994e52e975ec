#!/usr/bin/env python3
"""Unpacks release archives, runs each command and script of their READMEs there, and follows their links."""

import argparse
import contextlib
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

# Besides success: undecided, unsound, and right so far. The others are failures; see docs/cli.md.
EXIT_CODES_OF_ANSWERS = (1, 3, 4)
SECONDS_FOR_A_COMMAND = 300


def blocks(readme: Path, language: str) -> list[str]:
    return re.findall(
        rf"^```{language}\n(.*?)^```", readme.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def in_shell(command: str) -> list[str]:
    if sys.platform == "win32":
        script = f"$ErrorActionPreference = 'Stop'; {command}; exit $LASTEXITCODE"
        return ["powershell", "-NoProfile", "-Command", script]
    return ["sh", "-c", command]


def run(command: list[str], folder: Path) -> bytes:
    result = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=SECONDS_FOR_A_COMMAND,
        check=False,
    )
    if result.returncode and not (result.returncode in EXIT_CODES_OF_ANSWERS and result.stdout):
        sys.exit(f"it ended with {result.returncode}:\n{result.stderr.decode(errors='replace')}")
    return result.stdout


def visit(command: str, folder: Path) -> None:
    """Starts a command that serves the page, on a free port, and fetches the page."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = command.replace("8000", str(port)).split()
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + SECONDS_FOR_A_COMMAND
            while server.poll() is None and time.monotonic() < deadline:
                with contextlib.suppress(OSError), browser.open(f"http://127.0.0.1:{port}/") as response:
                    if b"<title>Kanju</title>" in response.read():
                        return
                    break
                time.sleep(0.1)
            sys.exit("it does not serve the page")
        finally:
            server.terminate()


def try_readmes(folder: Path) -> None:
    readmes = sorted(folder.glob("README*.md"))
    lines = [line for readme in readmes for block in blocks(readme, "sh") for line in block.splitlines()]
    commands = dict.fromkeys(line.split(" # ")[0].strip() for line in lines)
    scripts = [script for readme in readmes for script in blocks(readme, "js")]
    if not commands and not scripts:
        sys.exit("it has no README with a command")
    for command in commands:
        print(f"  {command}", flush=True)
        if "http.server" in command:
            visit(command, folder)
        else:
            run(in_shell(command), folder)
    for script in scripts:
        print("  node first.js", flush=True)
        (folder / "first.js").write_text(script, encoding="utf-8")
        if not run(["node", "first.js"], folder):
            sys.exit("it printed nothing")


def follow_links(folder: Path) -> None:
    for page in folder.rglob("*.md"):
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8")):
            if not (page.parent / link).exists():
                sys.exit(f"{page.relative_to(folder)} links to {link}, which is not in the archive")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    for archive in parser.parse_args().archives:
        print(archive.name, flush=True)
        with tempfile.TemporaryDirectory() as name:
            shutil.unpack_archive(archive, name)
            # A zip has its files at the top, and a tar has them in one folder.
            folder = Path(name) if archive.suffix == ".zip" else next(Path(name).iterdir())
            follow_links(folder)
            try_readmes(folder)


if __name__ == "__main__":
    main()
