"""What may be given as a problem, and what becomes of bad input."""

import pickle

import cshogi
import kanju
import pandas as pd
import pytest
import shogi
from common import COOKED, EXAMPLES, GAME, MATE_IN_1, MATE_IN_3, TWO_PAWNS, ZUKOU, timeless


def test_every_form_of_a_problem_gives_the_same_line():
    text = ZUKOU.read_text("utf-8")
    solved = kanju.solve(ZUKOU)
    assert solved.length == 21
    in_shift_jis = text.split("\n", 1)[1].encode("cp932")
    row = {"sfen": solved.sfen, "solution": solved.line}
    for form in [text, in_shift_jis, bytearray(text.encode("utf-16")), row, kanju.read(ZUKOU)[0]]:
        assert kanju.solve(form).recorded == solved.line
    assert kanju.solve(solved, length="any").sfen == solved.sfen


@pytest.mark.parametrize("board", [cshogi.Board, shogi.Board])
def test_a_board_is_its_position(board):
    board = board()
    for move in ["7g7f", "6a7b", "8h3c+", "4a4b", "3c4b", "5a6a"]:
        board.push_usi(move)
    assert kanju.solve(board).line == ["G*5b"]
    assert [it.length for it in kanju.solve_many([board, board])] == [1, 1]


@pytest.mark.parametrize(
    ("problem", "settings", "cause"),
    [
        (TWO_PAWNS, {}, "two .*pawns"),
        (TWO_PAWNS, {"lang": "ja"}, "二歩"),
        ("", {}, "no position"),
        ("\ud800", {}, "."),
        (f"{MATE_IN_1}\n{MATE_IN_3}", {}, "more than one"),
        (f"{MATE_IN_1} moves G*5a", {}, r"G\*5a"),
        (MATE_IN_1, {"time": -1}, "`time`"),
        (MATE_IN_1, {"time": float("nan")}, "`time`"),
        (MATE_IN_1, {"nodes": 1 << 70}, "`nodes`"),
        (MATE_IN_1, {"threads": 0}, "`threads`.*expected a positive integer"),
        (MATE_IN_1, {"length": "all"}, "`length`.*any"),
        (MATE_IN_1, {"hash": object()}, "`hash`"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(problem, settings, cause):
    with pytest.raises(ValueError, match=cause):
        kanju.solve(problem, **settings)


def test_a_string_is_never_opened_as_a_file():
    with pytest.raises(ValueError, match="pathlib.Path"):
        kanju.solve(str(ZUKOU))
    with pytest.raises(ValueError, match="pathlib.Path"):
        kanju.solve_many(str(ZUKOU))
    with pytest.raises(ValueError, match="pathlib.Path"):
        kanju.same("examples")


def test_other_mistakes_raise_what_python_would(tmp_path):
    with pytest.raises(TypeError, match="NoneType"):
        kanju.solve(None)
    for keyword in ("tiem", "sfen", "full"):
        with pytest.raises(TypeError, match=keyword):
            kanju.solve(MATE_IN_1, **{keyword: True})
    with pytest.raises(TypeError):
        kanju.solve_many(3)
    for function in (kanju.solve, kanju.solve_many, kanju.read, kanju.same):
        with pytest.raises(FileNotFoundError, match="lost.kif") as raised:
            function(tmp_path / "lost.kif")
        assert raised.value.errno


@pytest.mark.parametrize("mode", [{"mode": "rb"}, {"encoding": "utf-8"}])
def test_an_open_file_is_its_content(mode, tmp_path):
    table = tmp_path / "works.csv"
    table.write_text("作品名,sfen\n" + f"頭金,{MATE_IN_1}\n" * 6000, "utf-8")
    with ZUKOU.open(**mode) as work, table.open(**mode) as rows:
        assert kanju.solve(work).length == 21
        assert [it.title for it in kanju.solve_many(rows)] == ["頭金"] * 6000


def test_a_keyword_may_be_a_whole_float_or_a_list_of_one():
    assert kanju.solve(ZUKOU, nodes=1e1).limit == "nodes"
    assert [it.move for it in kanju.check(MATE_IN_3, only="1:S*5b").refuted] == ["S*5b"]


def test_the_numbers_of_numpy_are_numbers():
    row = pd.DataFrame({"nodes": [1], "time": [0.5], "verify": [False]})
    settings = {name: row[name].to_numpy()[0] for name in row}
    assert kanju.solve(ZUKOU, **settings).limit == "nodes"


def test_a_work_that_was_read_is_the_work_of_its_file(tmp_path):
    table = tmp_path / "works.tsv"
    # The last solution has a block of any kind, which a KIF cannot say.
    loose = "7kl/9/6GP1/9/9/9/9/9/9 b RG2b2g4s4n3l17pr 1\tR*61 41合 同飛成"
    table.write_text(
        f"id\texpect\tsfen\tsolution\na\tmate 1\t{MATE_IN_1}\tG*5b\nb\tmate 5\t{MATE_IN_3}\t\nc\t\t{TWO_PAWNS}\t\nd\t\t{loose}\n",
        "utf-8",
    )
    for path in (table, EXAMPLES):
        works = pickle.loads(pickle.dumps(kanju.read(path)))
        for many in (kanju.solve_many, kanju.check_many, kanju.scan_many):
            direct, through_read = (list(many(it, threads=1, nodes=20_000)) for it in (path, works))
            assert [it.source for it in direct] == [it.source for it in through_read]
            assert timeless([it.to_dict() for it in direct]) == timeless(
                [it.to_dict() for it in through_read]
            )
    assert [(it.id, it.met) for it in kanju.solve_many(kanju.read(table))][:2] == [("a", True), ("b", False)]


def test_read_gives_the_works_of_a_folder_in_order():
    cooked, game, zukou = kanju.read(str(EXAMPLES))
    assert [cooked.source, game.source] == [str(COOKED), f"{GAME}:2"]
    assert (len(game.moves), game.solution) == (8, [])
    assert (len(zukou.solution), zukou.headers["作者"]) == (21, zukou.composer)
    assert kanju.read(ZUKOU.read_bytes())[0].solution == zukou.solution


def test_a_data_frame_is_a_table():
    frame = pd.DataFrame({"id": [7, 8, 9], "sfen": [MATE_IN_1, None, MATE_IN_3], "stated": [3, None, None]})
    results = list(kanju.check_many(frame))
    assert [(it.id, it.stated, it.status) for it in results] == [
        (7, 3, "unsound"),
        (8, None, None),
        (9, None, "sound"),
    ]


def test_a_data_frame_needs_a_column_of_positions():
    frame = pd.DataFrame({"局面": [MATE_IN_1, cshogi.Board(MATE_IN_3)]})
    assert [it.length for it in kanju.solve_many(frame)] == [1, 3]
    with pytest.raises(ValueError, match="sfen"):
        kanju.solve_many(pd.DataFrame({"position": [MATE_IN_1]}))


def test_a_column_that_is_not_read_gets_a_warning(tmp_path):
    table = tmp_path / "works.csv"
    table.write_text(f"sfen,soluton\n{MATE_IN_1},G*5b\n")
    with pytest.warns(UserWarning, match="soluton"):
        assert len(list(kanju.solve_many(table))) == 1
