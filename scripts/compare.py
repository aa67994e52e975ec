#!/usr/bin/env python3
"""Times USI mate engines side by side on a table of problems.

    scripts/compare.py tests/data/edo.tsv target/release/kanju,Length=any /path/to/other,Threads=2

Each engine is a path with its options. The table is tab-separated, with the columns `id`, `sfen`
and a label (see tests/data/README.md). The engines take turns on every problem, so their ratio
holds on a noisy machine. An undecided or false answer costs the whole limit. Answers are compared
with the labels but not replayed.
"""

from __future__ import annotations

import argparse
import statistics
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from usi import Engine, EngineError, read_table

SHORTEST_TIME = 1e-4  # anything less measures the pipe


def judge(label: str, answer: list[str]) -> str:
    kind, _, plies = label.partition(" ")
    if answer in ([], ["timeout"], ["none"], ["unknown"]):
        return "undecided"
    if kind != "not" and (kind == "nomate") != (answer == ["nomate"]):
        return "false"
    same_length = answer != ["nomate"] and plies == str(len(answer))
    return "right" if not plies or same_length == (kind == "mate") else "other length"


@dataclass
class Entrant:
    spec: str
    engine: Engine | None = None
    costs: list[float] = field(default_factory=list)
    results: Counter[str] = field(default_factory=Counter)
    proved: int = 0

    def attempt(self, sfen: str, label: str, limit: float) -> str:
        path, *options = self.spec.split(",")
        try:
            self.engine = self.engine or Engine([path], dict(o.split("=", 1) for o in options))
            answer, seconds = self.engine.mate(sfen, limit)
            result = judge(label, answer)
            self.proved += any("length proved" in line for line in self.engine.remarks)
        except EngineError:
            result, seconds = "failed", limit
            self.retire()
        decided = result in ("right", "other length")
        self.costs.append(max(seconds, SHORTEST_TIME) if decided else limit)
        self.results[result] += 1
        return f"{seconds:8.3f} s {result:12}"

    def retire(self) -> None:
        if self.engine:
            self.engine.close()
        self.engine = None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("problems", type=Path)
    parser.add_argument("engines", nargs="+", metavar="PATH[,OPTION=VALUE...]")
    parser.add_argument("--seconds", type=float, default=10, help="the limit for a problem (default 10)")
    parser.add_argument("--column", default="expect", help="the label; rows with - are skipped")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth problem")
    parser.add_argument("--keep", action="store_true", help="one process for all problems")
    arguments = parser.parse_args()

    entrants = [Entrant(spec) for spec in arguments.engines]
    try:
        rows = [row for row in read_table(arguments.problems) if row[arguments.column] != "-"]
        for row in rows[:: arguments.every]:
            cells = []
            for entrant in entrants:
                cells.append(entrant.attempt(row["sfen"], row[arguments.column], arguments.seconds))
                if not arguments.keep:
                    entrant.retire()
            print(f"{row['id']:18}", *cells, flush=True)
    except KeyError as error:
        parser.error(f"the table has no column {error}")
    except (OSError, ValueError) as error:
        parser.error(str(error))
    finally:
        for entrant in entrants:
            entrant.retire()
    if not rows:
        parser.error("no problem has that label")

    base = entrants[0].costs
    for entrant in entrants:
        total, mean = sum(entrant.costs), statistics.geometric_mean(entrant.costs)
        print(f"\n{entrant.spec}\n  {dict(entrant.results)}; says its length is proved: {entrant.proved}")
        print(f"  total {total:.2f} s ({total / sum(base):.2f}x the first)")
        print(f"  geometric mean {mean * 1000:.1f} ms ({mean / statistics.geometric_mean(base):.2f}x)")
    return int(bool(entrants[0].results["false"] or entrants[0].results["failed"]))


if __name__ == "__main__":
    sys.exit(main())
