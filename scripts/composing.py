#!/usr/bin/env python3
"""Measures `kanju repair` and `kanju extend` on sound works that are spoilt or cut short on purpose.

    scripts/composing.py KANJU TABLE repair|extend [CASES [SECONDS]]

TABLE is a TSV with the columns `sfen` and `line`, and perhaps `status`. The works that `check` proves sound
within 100,000 nodes are used, in a fixed random order.

repair: a piece of the defender's is taken away so that the work is cooked and its line stands. Is that
piece offered back, in which row, and how soon is the first sound result there?
extend: the first two plies are played. Is the work itself offered?
"""

import csv
import json
import random
import re
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Board = dict[str, str]

SCREENING_NODES = 100_000
SECONDS = 60
THREADS = 2
TOP_ROWS = 5
RANKS = "abcdefghi"
FILES = "987654321"


@dataclass
class Work:
    sfen: str
    line: list[str]

    def __str__(self) -> str:
        return f"{self.sfen} moves {' '.join(self.line)}"


def ask(kanju: str, command: str, work: Work, *flags: str) -> list[Json]:
    run = subprocess.run([kanju, command, str(work), "--json", *flags], capture_output=True, text=True, check=False)
    return [json.loads(line) for line in run.stdout.splitlines()]


def screen(kanju: str, work: Work, *flags: str) -> Json:
    return ask(kanju, "check", work, "--nodes", str(SCREENING_NODES), "--threads", "1", *flags)[0]


def board(sfen: str) -> Board:
    pieces = {}
    for rank, row in zip(RANKS, sfen.split()[0].split("/"), strict=True):
        cells = re.findall(r"\+?\D", re.sub(r"\d", lambda run: "." * int(run[0]), row))
        pieces |= {file + rank: cell for file, cell in zip(FILES, cells, strict=True) if cell != "."}
    return pieces


def without(sfen: str, square: str) -> str:
    """The position without a piece. The defender's hand is left out, so Kanju gives it the rest."""
    pieces = {at: piece for at, piece in board(sfen).items() if at != square}
    rows = ["".join(pieces.get(file + rank, ".") for file in FILES) for rank in RANKS]
    held = "".join(re.findall(r"\d*[A-Z]", sfen.split()[2])) or "-"
    return f"{re.sub(r'[.]+', lambda run: str(len(run[0])), '/'.join(rows))} b {held} 1"


def sound_works(kanju: str, table: str) -> Iterator[Work]:
    with open(table, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    random.Random(1).shuffle(rows)
    works = (Work(row["sfen"], row["line"].split()) for row in rows if row.get("status", "sound") == "sound")
    return (work for work in works if screen(kanju, work)["status"] == "sound")


def spoilt(kanju: str, work: Work) -> Work | None:
    squares = [at for at, piece in board(work.sfen).items() if piece.islower() and piece != "k"]
    random.Random(work.sfen).shuffle(squares)
    for square in squares:
        other = Work(without(work.sfen, square), work.line)
        faults = {finding["kind"] for finding in screen(kanju, other)["findings"] if finding["unsound"]}
        if "yozume" in faults and faults <= {"yozume", "hayazume"}:
            return other
    return None


def cut_short(kanju: str, work: Work) -> Work | None:
    return Work(screen(kanju, work, "--ply", "2")["sfen"], work.line[2:]) if len(work.line) > 2 else None


def main(kanju: str, table: str, command: str, cases: str = "100", seconds: str = str(SECONDS)) -> None:
    rows: list[int | None] = []
    first_sound: list[float] = []
    for work in sound_works(kanju, table):
        given = spoilt(kanju, work) if command == "repair" else cut_short(kanju, work)
        if given is None:
            continue
        results = ask(kanju, command, given, "--time", seconds, "--threads", str(THREADS))
        sound = [result for result in results if result["status"] == "sound"]
        is_work = [board(it["sfen"]) == board(work.sfen) and it["line"] == work.line for it in sound]
        own = sound[is_work.index(True)] if any(is_work) else None
        rows.append(own and own["row"])
        first_sound.append(min((result["seconds"] for result in sound), default=float("inf")))
        found = f"row {own['row']} after {own['seconds']:.2f} s" if own else "not offered"
        print(f"{found}; {len(sound)} sound: {given}", file=sys.stderr)
        if len(rows) == int(cases):
            break
    offered = [row for row in rows if row is not None]
    print(f"{len(rows)} cases, {seconds} s and {THREADS} threads each")
    print(f"the work itself is offered in {len(offered)}")
    print(f"it is in the first {TOP_ROWS} rows in {sum(row <= TOP_ROWS for row in offered)}")
    print(f"the first sound result comes in a median of {statistics.median(first_sound):.2f} s")


if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[3] not in ("repair", "extend"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
