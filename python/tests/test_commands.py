"""Each function gives what its command prints."""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import kanju
import pytest
from common import (
    COOKED,
    EXAMPLES,
    GAME,
    MATE_IN_1,
    MATE_IN_3,
    NO_MATE,
    PROGRAM,
    SPARE_PAWN,
    TWO_PAWNS,
    ZUKOU,
    objects,
    printed,
    timeless,
)

ONE = {"threads": 1}
SCHEMA = json.loads(Path("schema.json").read_text("utf-8"))["$defs"]
COMMANDS = [task["properties"]["command"]["const"] for task in SCHEMA["Request"]["oneOf"]]


def flags(settings):
    names = {name: "--" + name.strip("_").replace("_", "-") for name in settings}
    return [names[name] if value is True else f"{names[name]}={value}" for name, value in settings.items()]


@pytest.mark.parametrize(
    ("command", "problem", "settings"),
    [
        ("solve", MATE_IN_3, {"depth": 1}),
        ("solve", MATE_IN_3, {"max_length": 1}),
        ("solve", NO_MATE, {"verify": True}),
        ("solve", ZUKOU, {"nodes": 10}),
        ("check", COOKED, {"full": True}),
        ("scan", GAME, {}),
        ("scan", GAME, {"compose": True}),
        ("repair", SPARE_PAWN, {"nodes": 30_000}),
        ("extend", MATE_IN_3, {"nodes": 30_000, "with_": "sacrifice"}),
    ],
)
def test_a_result_is_the_json_of_the_command_line(command, problem, settings):
    result = getattr(kanju, command)(problem, **settings, **ONE)
    rows = [result] if command in ("solve", "check") else list(result)
    assert rows
    assert timeless([row.to_dict() for row in rows]) == timeless(
        objects(command, problem, *flags(settings | ONE))
    )
    (in_batch,) = getattr(kanju, f"{command}_many")([problem], **settings, **ONE)
    assert timeless(in_batch.to_dict()) == timeless(result.to_dict())


def test_grade_plays_a_solver_move_by_move():
    first = kanju.grade(MATE_IN_3, "B-52+", **ONE)
    assert first.result == "partial"
    last = {"4a5b": "S*4b", "6a5b": "S*6b"}[first.reply]
    assert kanju.grade(MATE_IN_3, ["B-52+", first.reply, last], **ONE).result == "correct"
    wrong = kanju.grade(MATE_IN_3, "S*5b", **ONE)
    assert (wrong.result, wrong.reason, wrong.escape[0]) == ("wrong", "escapes", wrong.reply)
    assert kanju.grade(MATE_IN_3, "B-52+", whole=True).result == "wrong"


def test_make_repeats_itself_and_avoids_a_collection():
    settings = {"plies": 3, "count": 2, "seed": 5, **ONE}
    made = kanju.make(**settings)
    assert [work.sfen for work in made] == [work["sfen"] for work in objects("make", *flags(settings))]
    others = kanju.make(against=made, **settings)
    assert len(others) == 2
    assert not kanju.same([*made, *others]).groups
    with pytest.raises(ValueError, match=r"against: \[1\]"):
        kanju.make(against=[MATE_IN_1, "4k4/9 b G 1"])


def test_find_yields_only_what_is_proved_and_warns_of_the_rest():
    works = [MATE_IN_1, MATE_IN_3, "4k4/9 b G 1"]
    with pytest.warns(UserWarning, match="1 left out"):
        assert [it.sfen for it in kanju.find(works, with_=["sacrifice"], plies=3)] == [MATE_IN_3]
    assert [it.matches for it in kanju.find_many(works, without="捨駒")] == [True, False, None]
    bare = kanju.read(ZUKOU)[0].sfen
    assert [it.matches for it in kanju.find([bare], with_="narazu", nodes=5, undecided=True)] == [None]


def test_same_gives_the_groups_of_the_command_line_and_names_what_it_leaves_out():
    with pytest.warns(UserWarning, match="1 could not"):
        found = kanju.same([EXAMPLES, ZUKOU, "4k4/9 b G 1"])
    assert timeless([group.to_dict() for group in found]) == timeless(objects("same", EXAMPLES, ZUKOU))
    assert len(found) == 1
    assert [it.source for it in found.left_out] == ["[2]"]
    assert "同一" in found.to_text("ja")


@pytest.mark.parametrize("command", [*COMMANDS, "same"])
def test_each_flag_that_is_not_about_output_is_a_keyword(command):
    named = set(re.findall(r"^ +(?:-\w, )?--([\w-]+)", printed(command, "--help"), re.MULTILINE))
    about_output = {"help", "json", "output", "force", "kif", "html", "list"}
    keywords = {
        name.strip("_").replace("_", "-") for name in inspect.signature(getattr(kanju, command)).parameters
    }
    assert "time" in named
    assert named - about_output <= keywords


def test_bad_input_is_an_empty_list_in_a_batch_of_lists():
    bad, game = kanju.scan_many([TWO_PAWNS, GAME])
    assert (list(bad), "pawns" in bad.error, game.error) == ([], True, None)


def test_help_describes_the_keywords():
    assert "One of: modern, classical, game." in " ".join(kanju.solve.__doc__.split())


def test_the_wheel_has_the_real_program():
    assert Path(PROGRAM).is_relative_to(Path(kanju.__file__).parent.parent)
    assert not Path(PROGRAM).read_bytes().startswith(b"#!")
    assert printed("--version").split() == ["kanju", kanju.__version__]
    with subprocess.Popen([PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        print(f"usi\nisready\nposition sfen {MATE_IN_1}\ngo mate infinite", file=engine.stdin, flush=True)
        assert next(line for line in engine.stdout if line.startswith("checkmate")) == "checkmate G*5b\n"


def test_a_type_checker_knows_the_fields_and_the_keywords(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(
        """\
import kanju
length: int | None = kanju.solve("", length="any", time=1).length
lines: list[list[str]] = [work.line for work in kanju.scan("", compose=True)]
plies: list[int] = [it.ply for row in kanju.check_many(kanju.read("")) for it in row.findings]
kanju.check(kanju.make(with_=["sacrifice"])[0])
kanju.solve("").lenght
kanju.solve("", whole=True)
kanju.solve("", length="all")
kanju.solve("").verdict == "no-mate"
"""
    )
    command = [sys.executable, "-m", "mypy", "--strict", str(program)]
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert re.findall(r"(\w+)\.py:(\d+): error", output) == [("program", line) for line in "6789"], output
