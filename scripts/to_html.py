#!/usr/bin/env python3
"""Replaces each Markdown file in a folder with HTML. Windows has no program for the first, and opens the second."""

import re
import sys
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

MARKDOWN = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=6)
PAGE = """\
<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<title>Kanju</title>
<style>
body {{ font-family: sans-serif; line-height: 1.6; max-width: 56em; margin: 2em auto; padding: 0 1em; }}
table {{ border-collapse: collapse; }}
th, td {{ border: 1px solid #ccc; padding: 0.3em 0.6em; text-align: left; }}
pre {{ background: #f3f3f3; padding: 0.6em; overflow-x: auto; }}
img {{ max-width: 100%; }}
</style>
{body}"""


def rendered(page: Path) -> str:
    return str(MARKDOWN.render(page.read_text(encoding="utf-8")))


def main(folder: Path) -> None:
    for page in sorted(folder.rglob("*.md")):
        body = re.sub(r'(href="[^":#]+)\.md', r"\1.html", rendered(page))
        language = "ja" if page.name.endswith(".ja.md") else "en"
        page.with_suffix(".html").write_text(PAGE.format(language=language, body=body), encoding="utf-8")
        page.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
