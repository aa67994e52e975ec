#!/usr/bin/env python3
"""Measures the problems of `kanju make`, beside published ones of the same lengths.

The moves are counted here, from the diagram and the line, and the blemishes by a fresh `check`. So no figure
rests on what `make` says of itself.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from composing import RANKS, Json, Work, board

BLEMISHES = {"dual", "detour", "henchou"}
# A published work that is undecided after these has nearly always shown its blemishes.
PUBLISHED_NODES = 100_000
MADE_NODES = 5_000_000


@dataclass
class Ply:
    piece: str
    to: str
    is_drop: bool
    captures: bool
    king: str  # where the defender's king stands before it


def plies(work: Work) -> Iterator[Ply]:
    pieces = board(work.sfen)
    for index, move in enumerate(work.line):
        king = next(square for square, piece in pieces.items() if piece == "k")
        is_drop, to, promotes = move[1] == "*", move[2:4], move.endswith("+")
        piece = (move[0].lower() if index % 2 else move[0]) if is_drop else pieces.pop(move[:2])
        yield Ply(piece, to, is_drop, to in pieces, king)
        pieces[to] = "+" + piece if promotes else piece


def sacrifices(line: list[Ply]) -> int:
    checks_and_replies = zip(line[::2], line[1::2], strict=False)
    return sum(not check.captures and reply.to == check.to for check, reply in checks_and_replies)


def ending(line: list[Ply]) -> object:
    """The last three plies, seen from the mated king. A mirror image is the same ending."""
    king = line[-1].king

    def seen(ply: Ply, side: int) -> tuple[str, int, int, bool]:
        files, ranks = int(ply.to[0]) - int(king[0]), RANKS.index(ply.to[1]) - RANKS.index(king[1])
        return ply.piece, side * files, ranks, ply.is_drop

    return min(tuple(seen(ply, side) for ply in line[-3:]) for side in (1, -1))


def objects(kanju: str, arguments: list[str], works: list[Work] | None = None) -> list[Json]:
    text = "".join(f"{work}\n" for work in works or [])
    run = subprocess.run(
        [kanju, *arguments, "--json"], input=text, capture_output=True, text=True, check=False
    )
    if run.returncode not in (0, 1, 3):
        raise SystemExit(run.stderr)
    return [json.loads(line) for line in run.stdout.splitlines()]


def figures(works: list[Work], reports: list[Json]) -> dict[str, str]:
    lines = [list(plies(work)) for work in works]

    def share(count: int) -> str:
        return f"{100 * count / len(works):.1f}%"

    blemished = sum(any(it["kind"] in BLEMISHES for it in report["findings"]) for report in reports)
    return {
        "problems": str(len(works)),
        "sacrifices in a work": f"{statistics.mean(map(sacrifices, lines)):.2f}",
        "open with a capture": share(sum(line[0].captures for line in lines)),
        "the commonest last three plies": share(max(Counter(map(ending, lines)).values())),
        "pieces on the board, median": f"{statistics.median(len(board(work.sfen)) for work in works):g}",
        "with a dual, detour or 変長": share(blemished),
        "squares that the king stands on": str(len({line[0].king for line in lines})),
    }


def measure_made(options: argparse.Namespace, length: int) -> dict[str, str]:
    flags = ["--plies", length, "--count", options.count, "--seed", options.seed + length]
    started, before = time.monotonic(), os.times().children_user + os.times().children_system
    made = objects(options.kanju, ["make", *map(str, flags), "--threads", str(options.threads)])
    seconds, processor = (
        time.monotonic() - started,
        os.times().children_user + os.times().children_system - before,
    )
    works = [Work(it["sfen"], it["line"]) for it in made]
    if options.save:
        with open(options.save, "a", encoding="utf-8") as file:
            file.writelines(json.dumps(it) + "\n" for it in made)
    check = ["check", "-", "--time", "0", "--nodes", str(MADE_NODES), "--threads", str(options.threads)]
    reports = objects(options.kanju, check + (["--full"] if options.full else []), works)
    row = figures(works, reports) | {
        "seconds": f"{seconds:.0f}",
        "seconds of processor": f"{processor:.0f}",
        "not sound to `check`": str(sum(report["status"] != "sound" for report in reports)),
        "groups in `same`": str(len(objects(options.kanju, ["same", "-"], works))),
    }
    if options.full:
        row["with a needless piece"] = str(sum(bool(report["needless"]) for report in reports))
    return row


def measure_published(options: argparse.Namespace, length: int) -> dict[str, str]:
    with open(options.published, encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        works = [Work(row["sfen"], row["line"].split()) for row in rows if len(row["line"].split()) == length]
    check = ["check", "-", "--nodes", str(PUBLISHED_NODES), "--threads", str(options.threads)]
    return figures(works, objects(options.kanju, check, works)) if works else {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kanju")
    parser.add_argument("--published", metavar="TABLE", help="a TSV with the columns sfen and line")
    parser.add_argument("--plies", type=int, nargs="+", default=[3, 5, 7, 9, 11])
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=900_000, help="each length is added to it")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--full", action="store_true", help="also have `check` look for needless pieces")
    parser.add_argument("--save", metavar="FILE", help="add the problems to this file of JSON Lines")
    options = parser.parse_args()
    made = [measure_made(options, length) for length in options.plies]
    published = [measure_published(options, length) if options.published else {} for length in options.plies]
    print(f"| plies{' (published)' if options.published else ''} | {' | '.join(map(str, options.plies))} |")
    print("|---" * (len(made) + 1) + "|")
    for name in made[0]:
        pairs = zip(made, published, strict=True)
        cells = [own[name] + (f" ({other[name]})" if name in other else "") for own, other in pairs]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
