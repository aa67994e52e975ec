#!/usr/bin/env python3
"""Measures `kanju repair` and `kanju extend` on sound works that are spoilt or cut short on purpose.

    scripts/composing.py KANJU TABLE repair|extend [CASES [SECONDS]]

TABLE is a TSV with the columns `sfen` and `line`, and perhaps `status`. The works that `check` proves sound
within 100,000 nodes are used, in a fixed random order.

repair: a piece of the defender's is taken away so that the work is cooked and its line stands. Is that
piece offered back, in which row, and how soon is the first sound result there?
extend: the first two plies are played. Is the work itself offered? Works with a needless piece are left out,
since they are offered without it.
"""

import csv
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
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
    run = subprocess.run(
        [kanju, command, str(work), "--json", *flags], capture_output=True, text=True, check=False
    )
    return [json.loads(line) for line in run.stdout.splitlines()]


def screen(kanju: str, work: Work, *flags: str) -> Json:
    return ask(kanju, "check", work, "--nodes", str(SCREENING_NODES), "--threads", "1", *flags)[0]


def board(sfen: str) -> Board:
    pieces: Board = {}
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


def time_to_offer(kanju: str, given: Work, work: Work, flags: list[str]) -> float | None:
    """How soon `extend` finds that `work` is sound. It is stopped once it says so on standard error."""
    command = [kanju, "extend", str(given), "--json", *flags]
    position = " ".join(work.sfen.split()[:3])
    with tempfile.TemporaryFile("w+") as output:
        with subprocess.Popen(command, stdout=output, stderr=subprocess.PIPE, text=True) as run:
            if any(f"| {position} " in line for line in run.stderr or []):
                run.terminate()
                run.communicate()
        output.seek(0)
        sound = [result for result in map(json.loads, output) if result["status"] == "sound"]
    own = (it for it in sound if board(it["sfen"]) == board(work.sfen) and it["line"] == work.line)
    return next((float(result["seconds"]) for result in own), None)


def measure_extend(kanju: str, works: Iterator[Work], cases: int, flags: list[str]) -> None:
    bare = (work for work in works if not ask(kanju, "check", work, "--full", "--time", "2")[0]["needless"])
    pairs = ((work, given) for work in bare if (given := cut_short(kanju, work)))
    times = []
    for work, given in islice(pairs, cases):
        seconds = time_to_offer(kanju, given, work, flags)
        print(f"{'not offered' if seconds is None else f'{seconds:.2f} s'}: {given}", file=sys.stderr)
        times.append(seconds)
    offered = [seconds for seconds in times if seconds is not None]
    print(f"the work itself is offered in {len(offered)} of {len(times)} cases")
    print(f"that takes a median of {statistics.median(offered):.2f} s, and at most {max(offered):.1f} s")


def measure_repair(kanju: str, works: Iterator[Work], cases: int, flags: list[str]) -> None:
    pairs = ((work, given) for work in works if (given := spoilt(kanju, work)))
    rows = []
    first_sound = []
    for work, given in islice(pairs, cases):
        results = ask(kanju, "repair", given, *flags)
        row = next((it["row"] for it in results if board(it["sfen"]) == board(work.sfen)), None)
        print(f"{f'row {row}' if row else 'not offered'}; {len(results)} sound: {given}", file=sys.stderr)
        rows += [row] if row else []
        first_sound.append(min((result["seconds"] for result in results), default=float("inf")))
    print(f"the piece is offered back in {len(rows)} of {len(first_sound)} cases")
    print(f"it is in the first {TOP_ROWS} rows in {sum(row <= TOP_ROWS for row in rows)}")
    print(f"the first sound result comes in a median of {statistics.median(first_sound):.2f} s")


def main(kanju: str, table: str, command: str, cases: str = "100", seconds: str = str(SECONDS)) -> None:
    measure = measure_repair if command == "repair" else measure_extend
    measure(kanju, sound_works(kanju, table), int(cases), ["--time", seconds, "--threads", str(THREADS)])


if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[3] not in ("repair", "extend"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
