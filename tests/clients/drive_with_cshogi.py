"""Drives the engine with cshogi's USI client, and replays its answers on cshogi's board."""

import csv
import sys
from pathlib import Path

import cshogi
from cshogi.usi import Engine

with (Path(__file__).parent.parent / "data" / "games.tsv").open() as file:
    rows = list(csv.DictReader(file, delimiter="\t"))
short = [row for row in rows if row["strict"] in ("mate 1", "mate 3", "mate 5", "mate 7")]
escapes = [row for row in rows if row["strict"] == "nomate"][:10]
assert len(short) > 20

engine = Engine(str(Path(sys.argv[1]).resolve()))
assert engine.name.startswith("Kanju")
engine.setoption("Convention", "game")
engine.setoption("USI_Hash", 64)
engine.isready()
for row in short + escapes:
    engine.position(sfen=f"sfen {row['sfen']}")
    answer = engine.go_mate(60_000)
    if row["strict"] == "nomate":
        assert answer == "nomate", row
        continue
    board = cshogi.Board(row["sfen"])
    for move in answer.split():
        assert move in map(cshogi.move_to_usi, board.legal_moves), (row, move)
        board.push_usi(move)
    assert board.is_check() and not list(board.legal_moves), row
    assert f"mate {len(answer.split())}" == row["strict"], row

engine.position(sfen="sfen nonsense")
assert engine.go_mate(1000) == "timeout"
engine.position(sfen=f"sfen {short[0]['sfen']}")
assert engine.go(byoyomi=10_000)[0] != "resign"
engine.quit()
print(f"cshogi: {len(short)} mates and {len(escapes)} non-mates agree")
