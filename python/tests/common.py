import json
import shutil
import subprocess
from pathlib import Path

MATE_IN_1 = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"
MATE_IN_3 = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1"
SPARE_PAWN = "3sks3/9/4S4/9/9/8B/9/9/9 b SP2rb4g4n4l17p 1 moves 1f5b+ 4a5b S*4b"
NO_MATE = "4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1"
TWO_PAWNS = "4k4/9/4P4/9/4P4/9/9/9/9 b G 1"
# No test waits for the end of this search.
HARD = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1"

EXAMPLES = Path("examples").absolute()
COOKED, GAME, ZUKOU = (EXAMPLES / name for name in ("cooked.kifu", "game.sfen", "zukou-005.kifu"))
MANUAL = Path("python.md").absolute()
PROGRAM = shutil.which("kanju")


def printed(*arguments):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False
    ).stdout


def objects(*arguments):
    return [json.loads(line) for line in printed(*arguments, "--json").splitlines()]


def timeless(value):
    """JSON without the fields that differ from run to run, or from one front end to another."""
    if isinstance(value, dict):
        return {name: timeless(it) for name, it in value.items() if name not in ("seconds", "source")}
    return [timeless(it) for it in value] if isinstance(value, list) else value
