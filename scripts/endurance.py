#!/usr/bin/env python3
"""Long and hostile runs against the real program. Linux only.

    scripts/endurance.py target/release/kanju [requests] [serve] [scan] [tables] [marathon] [clients] [panic]

With no names, all the trials run, which takes about twenty minutes. `panic` builds a copy of the
engine with a fault in it. A failed trial ends the script with the cause.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import cast

from usi import DATA, Engine, read_table

MATE_IN_1 = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"
ENDLESS = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1"
WIDE_OPEN = "7k1/9/9/9/9/9/9/9/9 b B2G2SL2P2rb2g2s4n3l16p 1"
BAD = ["4k4/9 b - 1", "4k4/9/9/P8/P8/9/9/9/9 b G 1", f"{MATE_IN_1} moves 1a1b", "", "詰"]
OPTIONS: dict[str, list[object]] = {
    "USI_Hash": [1, 4, 16],
    "Threads": [1, 2, 4],
    "Convention": ["modern", "classical", "game"],
    "Length": ["auto", "exact", "any"],
    "MultiPV": [1, 1, 3],
    "NodesLimit": [0, 0, 300],
    "CheckSoundness": ["false", "false", "true"],
    "Unheard_Of": [1],
}


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


def megabytes(process: subprocess.Popen[str], field: str) -> int:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) // 1024


def solve(kanju: str, positions: list[str], *flags: str) -> list[dict[str, object]]:
    command = [kanju, "solve", "-", "--json", "--defender-hand", "given", *flags]
    done = subprocess.run(command, input="\n".join(positions), capture_output=True, text=True, check=False)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    require(len(results) == len(positions) and done.returncode < 2, f"{flags}: {done.stderr}")
    return results


def requests(kanju: str) -> str:
    """Mixed requests in one process. Every mating line is then played out."""
    rng, rows = random.Random(1), read_table(DATA / "games.tsv") + read_table(DATA / "reports.tsv")
    engine = Engine([kanju], {"USI_Hash": 16})
    counts: Counter[str] = Counter()
    lines, memory, late = set(), [], []
    for number in range(1, 100_001):
        if rng.random() < 0.03:
            name = rng.choice(list(OPTIONS))
            engine.configure({name: rng.choice(OPTIONS[name])})
        row = {"sfen": rng.choice(BAD), "expect": "bad"} if rng.random() < 0.1 else rng.choice(rows)
        stops, limit = rng.random() < 0.2, rng.choice([0, 1, 1, 2, 5])
        started = time.perf_counter()
        request = "infinite\nstop" if stops else limit
        engine.send(f"position sfen {row['sfen']}\ngo mate {request}")
        answer = engine.expect("checkmate", 5)
        late.append(time.perf_counter() - started - (0 if stops else limit / 1000))
        kind = answer[0] if answer[0] in ("timeout", "nomate") else "mate"
        require(kind == "timeout" or row["expect"].split()[0] in (kind, "not"), f"{answer} for {row}")
        counts[kind] += 1
        if kind == "mate":
            lines.add(f"{row['sfen']} moves {' '.join(answer)}")
        if number % 10_000 == 0:
            memory.append(megabytes(engine.process, "VmRSS"))
    engine.send("isready")
    engine.expect("readyok", 5)
    require(not engine.remarks, f"a spare answer: {engine.remarks}")
    peak = megabytes(engine.process, "VmHWM")
    require(peak <= 16 + 64 + 4 * 16, f"{peak} MB resident")
    engine.close()
    ends = solve(kanju, sorted(lines), "--checked-side-defends")
    require(all(end["length"] == 0 for end in ends), "a line does not end in mate")
    overdue = sum(seconds > 0.05 for seconds in late)
    return f"{dict(counts)}; resident MB {memory}, peak {peak}; {overdue} over 50 ms late, worst {max(late):.3f} s"


def serve(kanju: str) -> str:
    """Requests of every kind in one `serve`, a score at a time, among bad lines and cancelled searches."""
    rng = random.Random(3)
    rows = [row for row in read_table(DATA / "games.tsv") if row["expect"] in ("nomate", "mate 3", "mate 5")]
    counts: Counter[str] = Counter()
    memory = []
    command, pipe = [kanju, "serve", "--hash", "64", "--nodes", "2000"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as server:
        assert server.stdin and server.stdout
        for batch in range(1, 2501):
            chosen = dict(enumerate(rng.choices(rows, k=18), batch * 100))
            lines: list[object] = [{"id": "slow", "command": "solve", "sfen": ENDLESS, "nodes": 0}]
            lines.append({"id": "bad", "command": rng.choice(["solve", "dance"]), "sfen": rng.choice(BAD)})
            for number, row in chosen.items():
                answer = row["first_moves"].split()[0]
                kind = rng.choice(["solve", "check"] + ["grade"] * (answer != "-"))
                lines.append({"id": number, "command": kind, "sfen": row["sfen"], "answer": answer})
            lines.append({"id": "slow", "command": "cancel"})
            print(*map(json.dumps, lines), sep="\n", file=server.stdin, flush=True)
            replies = [json.loads(server.stdout.readline()) for _ in lines[1:]]
            by_id = {reply["id"]: reply for reply in replies}
            require(len(by_id) == len(replies), f"two answers for one id in {replies}")
            require(by_id["bad"]["error"] and by_id["slow"]["limit"] == "cancelled", f"{replies}")
            for number, row in chosen.items():
                said = by_id[number].get("verdict") or by_id[number]["result"]
                allowed = (row["expect"].split()[0], "unknown", "partial", "undecided")
                require(said in allowed, f"{by_id[number]} for {row}")
                counts[said] += 1
            if batch % 500 == 0:
                memory.append(megabytes(server, "VmRSS"))
        server.stdin.close()
        require(not server.stdout.read(), "a spare answer")
    require(server.returncode == 0 and max(memory) <= 64 + 64 + 9 * 16, f"{memory} MB resident")
    return f"{dict(counts)}; resident MB {memory}"


def scan(kanju: str) -> str:
    """10,000 short games through one `scan`, whose memory must stay flat."""
    rng = random.Random(4)
    rows = [row["sfen"] for row in read_table(DATA / "games.tsv") if row["expect"] in ("mate 5", "mate 7")]
    games = [f"{it['sfen']} moves {' '.join(cast(list[str], it['line']))}\n" for it in solve(kanju, rows)]
    memory: list[int] = []
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(rng.choices(games, k=10_000))
        file.flush()
        command = [kanju, "scan", file.name, "--json", "--nodes", "2000"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout or ():
                game = int(json.loads(line)["source"].rpartition(":")[2])
                if len(memory) < min(game // 1000, 8):
                    memory.append(megabytes(process, "VmRSS"))
    require(len(memory) == 8 and memory[-1] <= memory[1] * 1.2, f"{memory} MB resident")
    return f"resident MB {memory}"


def transformed(sfen: str, turn_round: bool) -> str:
    """Mirrored, or else turned round with the colours swapped."""
    board, turn, hands = sfen.split()[:3]
    ranks = ["".join(reversed(re.findall(r"\+?\w", rank))) for rank in board.split("/")]
    if not turn_round:
        return f"{'/'.join(ranks)} {turn} {hands}"
    return f"{'/'.join(reversed(ranks)).swapcase()} {'w' if turn == 'b' else 'b'} {hands.swapcase()}"


def tables(kanju: str) -> str:
    """Small tables with many threads, each verdict walked by the independent checker."""
    rng = random.Random(2)
    cases = [(row["sfen"], row["expect"].split()[0]) for row in read_table(DATA / "games.tsv")]
    works = [row for row in read_table(DATA / "edo.tsv") if row["line"].count(" ") > 40]
    works = [row for row in works if row["expect"] != "nomate"]
    middles = []
    for row in works * 4:
        line = row["line"].split()
        middles.append(
            f"{row['sfen']} moves {' '.join(line[: rng.randrange(len(line) // 4, len(line) // 2) * 2])}"
        )
    cases += [(str(result["sfen"]), "mate") for result in solve(kanju, middles, "--nodes", "1")]
    counts: Counter[object] = Counter()
    for hash_mb in (1, 2, 4, 16):
        for threads in (1, 2, 3, 8, 32):
            for sfen, label in rng.sample(cases, 60):
                position = rng.choice([sfen, transformed(sfen, False), transformed(sfen, True)])
                flags = f"--hash {hash_mb} --threads {threads} --length any --verify --time 5"
                (result,) = solve(kanju, [position], *flags.split())
                require(result["verdict"] in (label, "unknown"), f"{flags}: {result}")
                require(result["verified"] == (result["verdict"] != "unknown"), f"{flags}: {result}")
                counts[result["verdict"]] += 1
    return str(dict(counts))


def marathon(kanju: str) -> str:
    """Ten minutes on a position that has no mate and a vast tree."""
    engine = Engine([kanju], {"USI_Hash": 256, "Threads": 2})
    answer, seconds = engine.mate(WIDE_OPEN, 600)
    peak = megabytes(engine.process, "VmHWM")
    engine.close()
    require(answer in (["timeout"], ["nomate"]), f"a false mate: {answer}")
    require(peak <= 256 + 64 + 2 * 16, f"{peak} MB resident")
    return f"{answer[0]} after {seconds:.3f} s; peak {peak} MB with a 256 MB table; {engine.remarks[-2][:70]}"


def clients(kanju: str) -> str:
    """Clients that misbehave, and a memory cap."""
    request = f"position sfen {MATE_IN_1}\ngo mate 1000\n".encode()
    pipe = subprocess.PIPE

    with subprocess.Popen([kanju], stdin=pipe, stdout=pipe, stderr=pipe) as deaf:
        assert deaf.stdin and deaf.stdout
        for _ in range(5000):
            deaf.stdin.write(b"nonsense\n" + request)
            deaf.stdin.flush()
            require(any(line.startswith(b"checkmate G") for line in deaf.stdout), "stalled on stderr")

    with subprocess.Popen([kanju], stdin=pipe, stdout=pipe, stderr=pipe) as closed:
        assert closed.stdin and closed.stdout and closed.stderr
        closed.stdout.close()
        closed.stdin.write(f"position sfen {ENDLESS}\ngo mate infinite\n".encode())
        closed.stdin.flush()
        closed.wait(10)
        require(b"cannot write" in closed.stderr.read(), "no message for a closed stdout")

    engine = Engine([kanju], {})
    for _ in range(1000):
        print("x" * 1_000_000, end="", file=engine.process.stdin)
    engine.send("")
    answer, peak = engine.mate(MATE_IN_1, 5)[0], megabytes(engine.process, "VmHWM")
    require(answer == ["G*5b"] and "longer than" in engine.remarks[0] and peak < 64, "an endless line")
    engine.close()

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))

    hard = f"setoption name USI_Hash value 4096\nposition sfen {ENDLESS}\ngo mate 15000\n".encode()
    capped = subprocess.run(
        [kanju], input=hard + request, capture_output=True, preexec_fn=cap, timeout=60, check=True
    )
    require(b"cannot allocate" in capped.stdout and b"checkmate G*5b" in capped.stdout, "a memory cap")
    return f"all answered; {peak} MB resident after a 1 GB line; capped: {capped.stdout.splitlines()[0].decode()}"


def panic(_: str) -> str:
    """A helper thread that panics."""
    root = DATA.parent.parent
    target = root / "target" / "faults"
    build = ["cargo", "build", "--quiet", "--release", "--target-dir", str(target)]
    subprocess.run(build, cwd=root, env={**os.environ, "RUSTFLAGS": "--cfg kanju_faults"}, check=True)
    engine = Engine([str(target / "release" / "kanju")], {"Threads": 2})
    answer, seconds = engine.mate(ENDLESS, 60)
    message = engine.remarks[-1]
    require(answer == ["timeout"] and "internal error" in message, f"{answer} {engine.remarks}")
    require(engine.mate(MATE_IN_1, 5)[0] == ["G*5b"], "no recovery")
    engine.close()
    return f"'{message}' after {seconds:.3f} s, and the next problem is solved"


def main() -> None:
    trials: dict[str, Callable[[str], str]] = {
        f.__name__: f for f in (requests, serve, scan, tables, marathon, clients, panic)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kanju")
    parser.add_argument("trials", nargs="*")
    arguments = parser.parse_args()
    for name in arguments.trials or trials:
        if name not in trials:
            parser.error(f"there is no trial {name}")
        print(f"{name}: {trials[name](arguments.kanju)}", flush=True)


if __name__ == "__main__":
    main()
