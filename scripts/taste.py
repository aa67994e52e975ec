#!/usr/bin/env python3
"""Fits the weights of the score that ranks made works, so that published works come out above their rivals.

    scripts/taste.py collect KANJU TABLE > SIBLINGS
    scripts/taste.py fit SIBLINGS MADE... [--judge MADE...]

collect: TABLE is a TSV of published works with the columns `sfen` and `line`. Each is played two plies on and
given to `extend`. If that offers the work itself, the other ideas that it offers are the work's siblings.

fit: each MADE is the JSON Lines of `scan --compose` or `make`. A published work is paired with each of its siblings,
and with each made problem of its length. The fit is a logistic regression on the pairs' differences. Every fourth
published work is left out of it, with all its pairs, and so is every fourth made problem. The files after --judge
are not fitted at all. The weights are for src/tsume/composing/taste.rs.
"""

import csv
import json
import math
import statistics
import sys
from collections import Counter
from dataclasses import dataclass

from composing import Json, Work, ask, board

NODES = 100_000
LEFT_OUT = 4
# One unit of the logit is so many points.
POINTS = 10
RIDGE = 0.002
STEPS = 12
# Short published works have too few devices to fit their weight by.
FIXED = {"devices": 4}

Vector = tuple[int, ...]


@dataclass
class Contest:
    """A published work against some rivals."""

    own: Json
    rivals: list[Json]
    is_left_out: bool
    # `extend` counts only the blemishes of its new plies, so they cannot be set against a whole problem's.
    has_blemishes: bool

    def differences(self, names: list[str]) -> list[Vector]:
        def difference(rival: Json, name: str) -> int:
            counts = name != "blemishes" or self.has_blemishes
            return int(self.own["features"][name] - rival["features"][name]) if counts else 0

        return [tuple(difference(rival, name) for name in names) for rival in self.rivals]


def collect(kanju: str, table: str) -> None:
    with open(table, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for number, row in enumerate(rows):
        work = Work(row["sfen"], row["line"].split())
        flags = ["--ply", "2", "--nodes", str(NODES), "--threads", "1", "--hash", "64"]
        sound = [it for it in ask(kanju, "extend", work, *flags) if it["status"] == "sound"]
        own = next(
            (it for it in sound if board(it["sfen"]) == board(work.sfen) and it["line"] == work.line), None
        )
        if own:
            best_of_rows = {it["row"]: it for it in reversed(sound) if it["row"] != own["row"]}
            print(
                json.dumps({"number": number, "own": own, "siblings": list(best_of_rows.values())}),
                flush=True,
            )


def read(path: str) -> list[Json]:
    with open(path, encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def against_made(published: list[Json], path: str) -> list[Contest]:
    made = [it for it in read(path) if "features" in it]
    contests = []
    for it in published:
        is_left_out = it["number"] % LEFT_OUT == 0
        of_same_part = (rival for at, rival in enumerate(made) if (at % LEFT_OUT == 0) == is_left_out)
        rivals = [rival for rival in of_same_part if rival["length"] == it["own"]["length"]]
        contests.append(Contest(it["own"], rivals, is_left_out, has_blemishes=False))
    return contests


def dot(weights: list[float], vector: Vector) -> float:
    return sum(weight * value for weight, value in zip(weights, vector, strict=True))


def solve(matrix: list[list[float]]) -> list[float]:
    """Solves the equations whose right sides are the last column. No pivot may be zero."""
    for at, pivot in enumerate(matrix):
        pivot[:] = [value / pivot[at] for value in pivot]
        for row in (row for row in matrix if row is not pivot):
            row[:] = [value - row[at] * other for value, other in zip(row, pivot, strict=True)]
    return [row[-1] for row in matrix]


def regression(contests: list[Contest], names: list[str]) -> list[float]:
    """Newton's method. Each contest counts the same, however many rivals it has."""
    shares: dict[Vector, float] = {}
    for contest in contests:
        for pair, count in Counter(contest.differences(names)).items():
            shares[pair] = shares.get(pair, 0) + count / len(contest.rivals) / len(contests)
    size = len(names)
    weights = [FIXED.get(name, 0) / POINTS for name in names]
    for _ in range(STEPS):
        system = [
            [RIDGE * (row == at) for at in range(size)] + [-RIDGE * weights[row]] for row in range(size)
        ]
        for pair, share in shares.items():
            loses = 1 / (1 + math.exp(dot(weights, pair)))
            terms = [loses * (1 - loses) * value for value in pair] + [loses]
            for row, value in ((row, value) for row, value in zip(system, pair, strict=True) if value):
                row[:] = [old + share * value * term for old, term in zip(row, terms, strict=True)]
        for at in (at for at, name in enumerate(names) if name in FIXED):
            system[at] = [float(column == at) for column in range(size + 1)]
        weights = [weight + step for weight, step in zip(weights, solve(system), strict=True)]
    return weights


def won(contests: list[Contest], names: list[str], weights: list[float]) -> str:
    """How often a published work is above a rival, where a tie is half."""

    def margins(contest: Contest) -> list[float]:
        return [dot(weights, pair) for pair in contest.differences(names)]

    shares = [statistics.mean((margin > 0) + (margin == 0) / 2 for margin in margins(it)) for it in contests]
    return f"{100 * statistics.mean(shares):.1f}% of {len(contests)}" if contests else "-"


def fit(siblings: str, fitted: list[str], judged: list[str]) -> None:
    published = read(siblings)
    names = list(published[0]["own"]["features"])
    groups = {
        "siblings": [
            Contest(it["own"], it["siblings"], it["number"] % LEFT_OUT == 0, True) for it in published
        ]
    }
    groups |= {path: against_made(published, path) for path in fitted + judged}
    groups = {name: [contest for contest in contests if contest.rivals] for name, contests in groups.items()}
    training = [it for name in ["siblings", *fitted] for it in groups[name] if not it.is_left_out]
    weights = [float(round(POINTS * weight)) for weight in regression(training, names)]
    for weight, name in sorted(zip(weights, names, strict=True), reverse=True):
        print(f"{name}: {weight:g}")
    print("\n| a published work is above | fitted | left out |\n|---|---|---|")
    for name, contests in groups.items():
        seen, left_out = ([it for it in contests if it.is_left_out == part] for part in (False, True))
        cells = [won(seen, names, weights), won(left_out, names, weights)]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["collect", program, path]:
            collect(program, path)
        case ["fit", path, *others]:
            end = others.index("--judge") if "--judge" in others else len(others)
            fit(path, others[:end], others[end + 1 :])
        case _:
            sys.exit(__doc__)
