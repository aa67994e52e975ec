#!/usr/bin/env python3
"""Measures the installed Python module, beside cshogi's DfPn and beside the command line.

    pip install . cshogi
    scripts/from_python.py TABLE [--seconds 10] [--batch 1000000]

TABLE has mates from games, with the columns `sfen` and `strict` (`mate 3` and so on). All times are CPU time, but
other work on the machine still slows a short call, since it empties the caches.

First each solver goes from each SFEN to a verdict, on one thread, one call at a time. They take turns on the
mates of one length for so many seconds, and the best round of each counts. Then the table's shortest mates, on
which the cost of a row shows most, are repeated to make a batch. `solve_many` and the command line solve that
on all cores, each in a process of its own. That part needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import cshogi
import kanju
from usi import read_table

SOLVE_MANY = """
import sys, kanju
with open(sys.argv[1]) as lines:
    mates = sum(answer.verdict == "mate" for answer in kanju.solve_many(map(str.strip, lines), length="any"))
sys.exit(mates != int(sys.argv[2]))
"""
# A process reports at least the peak memory of its parent, so a small one stands between.
MEASURE = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status != 0)
"""


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.1f} s | {self.wall:.1f} s | {self.megabytes:.0f} MB"


def solvers() -> dict[str, Callable[[str], bool]]:
    board, dfpn = cshogi.Board(), cshogi.DfPn()

    def by_cshogi(sfen: str) -> bool:
        board.set_sfen(sfen)
        return bool(dfpn.search(board))

    def by_kanju(sfen: str) -> bool:
        return kanju.solve(sfen, length="any", threads=1).verdict == "mate"

    return {"cshogi": by_cshogi, "Kanju": by_kanju}


def single_calls(groups: dict[int, list[str]], seconds: float) -> None:
    best: dict[str, dict[int, float]] = defaultdict(lambda: dict.fromkeys(groups, float("inf")))
    mates: dict[str, dict[int, int]] = defaultdict(dict)
    by_name = solvers()
    for plies, sfens in groups.items():
        end = time.process_time() + seconds
        while time.process_time() < end:
            for name, solve in by_name.items():
                started = time.process_time()
                mates[name][plies] = sum(map(solve, sfens))
                best[name][plies] = min(best[name][plies], time.process_time() - started)

    def row(label: str, lengths: Sequence[int]) -> str:
        count = sum(len(groups[plies]) for plies in lengths)
        theirs, ours = (sum(best[name][plies] for plies in lengths) / count * 1e6 for name in best)
        found = " and ".join(str(sum(mates[name][plies] for plies in lengths)) for name in best)
        return f"| {label} | {count} | {found} | {theirs:.1f} µs | {ours:.1f} µs | {theirs / ours:.2f} |"

    print("| mates | positions | found | cshogi | Kanju | Kanju's speed |\n|---|---|---|---|---|---|")
    for plies in groups:
        print(row(f"in {plies}", [plies]))
    print(row("all", list(groups)), flush=True)


def cost(*command: str | Path) -> Cost:
    started = time.monotonic()
    done = subprocess.run(
        [sys.executable, "-Sc", MEASURE, *command], capture_output=True, text=True, check=True
    )
    cpu, peak = map(float, done.stdout.split())
    return Cost(cpu, time.monotonic() - started, peak / (1 << (20 if sys.platform == "darwin" else 10)))


def batches(sfens: list[str], size: int) -> None:
    program = Path(sysconfig.get_path("scripts"), "kanju")
    print(
        f"\n| batch on {os.cpu_count()} cores | positions | CPU | wall | peak memory |\n|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "batch.sfen")
        for count in (size // 10, size):
            with path.open("w") as file:
                file.writelines(f"{sfen}\n" for sfen in islice(cycle(sfens), count))
            ours = cost(sys.executable, "-c", SOLVE_MANY, path, str(count))
            print(f"| `solve_many` | {count} | {ours} |", flush=True)
        theirs = cost(program, "solve", path, "--length=any", "--json")
        print(f"| `kanju solve --json` | {size} | {theirs} |")
    print(f"\n`solve_many` takes {ours.cpu / theirs.cpu:.2f} of the command line's CPU time.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--seconds", type=float, default=10, help="for each length; 0 for no single calls")
    parser.add_argument("--batch", type=int, default=1_000_000, help="its positions; 0 for no batch")
    arguments = parser.parse_args()
    groups: dict[int, list[str]] = defaultdict(list)
    for row in read_table(arguments.table):
        if row["strict"].startswith("mate "):
            groups[int(row["strict"].split()[1])].append(row["sfen"])
    if arguments.seconds:
        single_calls(dict(sorted(groups.items())), arguments.seconds)
    if arguments.batch:
        batches(groups[min(groups)], arguments.batch)


if __name__ == "__main__":
    main()
