#!/usr/bin/env python3
"""Unpacks release archives, runs each command and script of their READMEs there, and follows their links."""

import argparse
import contextlib
import html
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from pathlib import Path

from to_html import rendered

# Besides success: undecided, unsound, and right so far. The others are failures; see docs/cli.md.
EXIT_CODES_OF_ANSWERS = (1, 3, 4)
SECONDS_FOR_A_COMMAND = 300
SYSTEMS = {"win32": "windows", "darwin": "macos", "linux": "linux"}


def manual_in(folder: Path) -> dict[Path, str]:
    """The HTML of each page. Windows' archive has HTML, and the others have Markdown."""
    pages = {path: rendered(path) for path in sorted(folder.rglob("*.md"))}
    return pages or {path: path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.html"))}


def code(text: str, tag: str) -> list[str]:
    return [html.unescape(found) for found in re.findall(f"{tag}(.*?)</code>", text, re.DOTALL)]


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


def try_readmes(folder: Path, manual: dict[Path, str]) -> None:
    text = "".join(page for path, page in manual.items() if path.name.startswith("README"))
    lines = "".join(code(text, '<code class="language-sh">')).splitlines()
    commands = dict.fromkeys(lines + code(text, r"<code>(?=\S*kanju )"))
    scripts = code(text, '<code class="language-js">')
    if not commands and not scripts:
        sys.exit("it has no README with a command")
    for command in commands:
        print(f"  {command}", flush=True)
        if "#" in command:
            sys.exit("macOS's shell would not take that for a comment")
        if "http.server" in command:
            visit(command, folder)
        else:
            run(in_shell(command), folder)
    for script in scripts:
        print("  node first.js", flush=True)
        (folder / "first.js").write_text(script, encoding="utf-8")
        if not run(["node", "first.js"], folder):
            sys.exit("it printed nothing")


def follow_links(manual: dict[Path, str]) -> None:
    dead = []
    for path, page in manual.items():
        for link in re.findall(r'(?:href|src)="([^":]+)"', page):
            file, _, heading = urllib.parse.unquote(link).partition("#")
            target = (path.parent / file).resolve() if file else path
            if not target.exists() or (heading and f'id="{heading}"' not in manual.get(target, "")):
                dead.append(f"{path.name} links to {urllib.parse.unquote(link)}, which is not in the archive")
    if dead:
        sys.exit("\n".join(dead))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    for archive in parser.parse_args().archives:
        print(archive.name, flush=True)
        with tempfile.TemporaryDirectory() as name:
            shutil.unpack_archive(archive, name)
            # A zip has its files at the top, and a tar has them in one folder.
            top = Path(name).resolve()
            folder = top if archive.suffix == ".zip" else next(top.iterdir())
            manual = manual_in(folder)
            follow_links(manual)
            if any(f"-{SYSTEMS[other]}-" in archive.name for other in SYSTEMS if other != sys.platform):
                print("  only its links, since it is for another system", flush=True)
            else:
                try_readmes(folder, manual)


if __name__ == "__main__":
    main()
