#!/usr/bin/env python3
"""Measures and fits the numbers in src/tsume/prover/schedule.rs, which steer the effort above the search.

    cargo build --release --features fit
    scripts/schedule.py target/release/kanju judge solve:tests/data/edo.tsv --set growth=3
    scripts/schedule.py target/release/kanju fit solve:tests/data/edo.tsv check:TABLE --names effort promising

Each table is given with its task: `solve` (the default answer, against the column `expect`), `game` (the exact
length with every block counted, against `strict`) or `check` (with the solution in `line`). A work costs its
nodes on one thread, times a penalty for what it leaves open or gets wrong, and a table costs the geometric mean
of its works. Every fourth work is left out of the fit, as it is of the network's.

`judge` prints the costs. `fit` doubles and halves each number in turn, keeps a change that lowers the cost of the
fitted works by more than chance would, and prints what that does to the works that are left out.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from usi import read_table

TABLE = Path(__file__).resolve().parent.parent / "src/tsume/prover/schedule.rs"
LEFT_OUT_EVERY = 4
FLOOR = 500  # added to each count, so that the easiest works do not decide the mean
OPEN = 2  # the penalty for a length that is not proved, or a status that is undecided
WRONG = 100  # the penalty for an answer that is not the label's
STANDARD_ERRORS = 2  # by which a change must win

FLAGS = {"solve": ["solve"], "game": ["solve", "--convention=game", "--length=exact"], "check": ["check"]}
LABELS = {"solve": "expect", "game": "strict", "check": "line"}

Schedule = dict[str, int]


@dataclass(frozen=True)
class Works:
    task: str
    name: str
    rows: list[dict[str, str]]


def read_schedule() -> Schedule:
    entries = re.findall(r"^    (\w+): ([\d_]+),$", TABLE.read_text(encoding="utf-8"), re.MULTILINE)
    return {name: int(value) for name, value in entries}


def split(argument: str, every: int) -> tuple[Works, Works]:
    """The works of `TASK:TABLE` that are fitted to, and those left out. Rows `work@ply` go with their work."""
    task, _, path = argument.partition(":")
    if task not in FLAGS:
        raise ValueError(f"{argument} does not begin with one of the tasks {', '.join(FLAGS)}")
    places: dict[str, int] = {}
    parts: tuple[list[dict[str, str]], list[dict[str, str]]] = ([], [])
    for row in read_table(Path(path)):
        place = places.setdefault(row["id"].partition("@")[0], len(places))
        if row[LABELS[task]] != "-" and place // LEFT_OUT_EVERY % every == 0:
            parts[place % LEFT_OUT_EVERY == 0].append(row)
    return Works(task, argument, parts[0]), Works(task, argument, parts[1])


def penalty(task: str, row: dict[str, str], result: dict[str, object]) -> int:
    if task == "check":
        return OPEN if result["status"] == "undecided" else 1
    verdict, _, plies = row[LABELS[task]].partition(" ")
    if verdict == "not":
        is_right = result["verdict"] != "unknown" and str(result["length"]) != plies
    else:
        is_right = result["verdict"] == verdict and plies in ("", str(result["length"]))
    return WRONG if not is_right else 1 if result["proved"] or result["verdict"] == "nomate" else OPEN


@dataclass(frozen=True)
class Judge:
    kanju: str
    nodes: int

    def costs(self, works: Works, schedule: Schedule) -> list[float]:
        """The logarithm of each work's cost."""
        lines = [
            row["sfen"] + (f" moves {row['line']}" if works.task == "check" else "") for row in works.rows
        ]
        run = subprocess.run(
            [
                self.kanju,
                *FLAGS[works.task],
                "-",
                "--json",
                "--threads=1",
                "--time=0",
                f"--nodes={self.nodes}",
            ],
            input="".join(f"{line}\n" for line in lines),
            env=os.environ | {"KANJU_SCHEDULE": ",".join(f"{name}={it}" for name, it in schedule.items())},
            capture_output=True,
            text=True,
            check=False,
        )
        results = [json.loads(line) for line in run.stdout.splitlines()]
        if len(results) != len(lines) or any(result["error"] for result in results):
            raise ValueError(f"{works.name} was not run to its end: {run.stderr}")
        pairs = zip(works.rows, results, strict=True)
        return [
            math.log((result["nodes"] + FLOOR) * penalty(works.task, row, result)) for row, result in pairs
        ]

    def all_costs(self, tables: list[Works], schedule: Schedule) -> list[float]:
        return [cost for works in tables for cost in self.costs(works, schedule)]

    def show(self, title: str, tables: list[Works], schedule: Schedule) -> None:
        for works in (works for works in tables if works.rows):
            cost = math.exp(statistics.fmean(self.costs(works, schedule)))
            print(f"{title}: {len(works.rows)} works of {works.name} cost {cost:.0f}", flush=True)

    def insist_on_fit(self) -> None:
        """Any other build would pass over the schedule in silence, and every change would seem to do nothing."""
        command = [self.kanju, "solve", "4k4/9/4P4/9/9/9/9/9/9 b G"]
        environment = os.environ | {"KANJU_SCHEDULE": "no_such_number=1"}
        if subprocess.run(command, env=environment, capture_output=True, check=False).returncode == 0:
            raise ValueError(f"{self.kanju} was not built with --features fit")

    def fit(self, tables: list[Works], schedule: Schedule, names: list[str]) -> Schedule:
        costs = self.all_costs(tables, schedule)
        for name in names:
            # A growth below 2 would never end, and a divisor must not be 0.
            values = {schedule[name] * 2, max(schedule[name] // 2, 2 if name == "growth" else 1)}
            for value in sorted(values - {schedule[name]}):
                other = self.all_costs(tables, schedule | {name: value})
                changes = [new - old for new, old in zip(other, costs, strict=True)]
                mean = statistics.fmean(changes)
                error = statistics.stdev(changes) / math.sqrt(len(changes))
                wins = mean < -STANDARD_ERRORS * error
                print(f"{name}={value}: {math.expm1(mean):+.1%} ± {error:.1%}{', kept' * wins}", flush=True)
                if wins:
                    schedule, costs = schedule | {name: value}, other
                    break
        return schedule


def main() -> int:
    tuned = read_schedule()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kanju")
    parser.add_argument("command", choices=["judge", "fit"])
    parser.add_argument("tables", nargs="+", metavar="TASK:TABLE")
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE", help="start from these values")
    parser.add_argument(
        "--names", nargs="+", default=list(tuned), choices=tuned, metavar="NAME", help="fit only these"
    )
    parser.add_argument(
        "--nodes", type=int, default=10_000_000, help="the limit for a work (default 10 million)"
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take one in N of the works")
    arguments = parser.parse_args()

    judge = Judge(arguments.kanju, arguments.nodes)
    try:
        start = tuned | {name: int(value) for name, value in (it.split("=") for it in arguments.set)}
        parts = [split(table, arguments.every) for table in arguments.tables]
        fitted, left_out = [part[0] for part in parts], [part[1] for part in parts]
        judge.insist_on_fit()
        judge.show("left out", left_out, start)
        if arguments.command == "judge":
            judge.show("fitted", fitted, start)
        elif (best := judge.fit(fitted, start, arguments.names)) != start:
            judge.show("left out, after the fit", left_out, best)
            print(
                *(f"    {name}: {value}," for name, value in best.items() if value != tuned[name]), sep="\n"
            )
    except KeyError as error:
        parser.error(f"a table has no column {error}")
    except (OSError, ValueError) as error:
        parser.error(str(error))
    return 0


if __name__ == "__main__":
    sys.exit(main())
