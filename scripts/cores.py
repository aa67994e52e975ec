#!/usr/bin/env python3
"""Measures the speed-up on more cores than the machine has, by simulating them.

    cargo build --release --features fit
    scripts/cores.py target/release/kanju tests/data/edo.tsv [--cores 4 16] [-- solve --length=any]

The threads take strict turns of a few nodes, and the nodes of the first thread stand for the time
(src/search/simulation.rs). That leaves out memory traffic and the work between nodes, so the speed-up is an
upper bound. The works are the first of the table that take a middling number of nodes on one thread. With the
command `check`, the table's column `line` is their solution.

Busy is the part of the time that a thread searches, and extra is the nodes of all threads over those of one.
The speed-up is the cores, times busy, over extra.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from usi import read_table

LEAST_NODES = 100_000
MOST_NODES = 2_000_000
# A run on several threads is cut off at so many nodes for each.
CUT_OFF = 2 * MOST_NODES


@dataclass(frozen=True)
class Run:
    time: int
    nodes: int
    answer: str
    is_proved: bool


def run(command: list[str], row: dict[str, str], cores: int) -> Run:
    problem = row["sfen"] + (f" moves {row['line']}" if command[1] == "check" else "")
    limit = MOST_NODES if cores == 1 else CUT_OFF * cores
    done = subprocess.run(
        [*command, problem, "--json", "--time=0", f"--nodes={limit}", f"--threads={cores}"],
        env=os.environ | {"KANJU_SIMULATE": "1", "KANJU_LOG": "kanju::search=info"},
        capture_output=True,
        text=True,
        check=False,
    )
    times = re.findall(r"simulated time: (\d+)", done.stderr)
    if not times:
        raise ValueError(f"{command[0]} was not built with --features fit, or failed: {done.stderr}")
    result = json.loads(done.stdout)
    answer = f"{result.get('status', result['verdict'])} {result['length']}"
    return Run(sum(map(int, times)), result["nodes"], answer, result["proved"])


def summary(cores: int, pairs: list[tuple[Run, Run]]) -> str:
    alone = sum(one.time for one, _ in pairs)
    time, nodes = sum(many.time for _, many in pairs), sum(many.nodes for _, many in pairs)
    mean = statistics.geometric_mean(one.time / many.time for one, many in pairs)
    return (
        f"{cores} cores, {len(pairs)} works: {alone / time:.1f}x in total, {mean:.1f}x in the geometric mean; "
        f"busy {nodes / time / cores:.0%}, extra {nodes / alone:.2f}x"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kanju")
    parser.add_argument("table", type=Path)
    parser.add_argument("--cores", type=int, nargs="+", default=[4, 16])
    parser.add_argument("--works", type=int, default=18, help="how many to take (default 18)")
    own, _, flags = "\0".join(sys.argv[1:]).partition("\0--\0")
    arguments = parser.parse_args(own.split("\0"))
    command = [arguments.kanju, *(flags or "solve").split("\0")]

    # Only one thread runs at a time, and a turn is handed over soonest within one core.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    pairs: dict[int, list[tuple[Run, Run]]] = {cores: [] for cores in arguments.cores}
    try:
        runs = ((row, run(command, row, 1)) for row in read_table(arguments.table))
        middling = ((row, one) for row, one in runs if LEAST_NODES <= one.nodes < MOST_NODES)
        for row, one in islice(middling, arguments.works):
            cells = [f"{row['id']:18} {one.answer:10} {'proved' if one.is_proved else 'open':6} {one.time:8}"]
            for cores, so_far in pairs.items():
                many = run(command, row, cores)
                so_far.append((one, many))
                cells.append(
                    f"{one.time / many.time:5.1f}x" + f" ({many.answer})" * (many.answer != one.answer)
                )
            print(*cells, flush=True)
    except KeyError as error:
        parser.error(f"the table has no column {error}")
    except (OSError, ValueError) as error:
        parser.error(str(error))
    for cores, so_far in pairs.items():
        proved = [(one, many) for one, many in so_far if one.is_proved]
        for title, part in [("all", so_far), ("length proved on one core", proved)]:
            if part:
                print(f"{summary(cores, part)} ({title})")
    return 0


if __name__ == "__main__":
    sys.exit(main())
