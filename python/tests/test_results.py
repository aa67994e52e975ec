"""What a result can do."""

import json
import pickle
from xml.etree import ElementTree

import kanju
import pandas as pd
import pytest
from common import COOKED, GAME, MATE_IN_1, MATE_IN_3, SPARE_PAWN, TWO_PAWNS, ZUKOU, printed

ONE = {"threads": 1, "nodes": 30_000}
CALLS = {
    "solve": lambda **more: kanju.solve(MATE_IN_3, depth=1, **more),
    "check": lambda **more: kanju.check(COOKED, full=True, **more),
    "grade": lambda **more: kanju.grade(MATE_IN_3, "S*5b", **more),
    "scan": lambda **more: kanju.scan(GAME, **more),
    "compose": lambda **more: kanju.scan(GAME, compose=True, **more),
    "repair": lambda **more: kanju.repair(SPARE_PAWN, **more),
    "make": lambda **more: kanju.make(plies=1, seed=1, **more),
    "find": lambda **more: next(kanju.find([MATE_IN_3], **more)),
    "same": lambda **more: kanju.same([MATE_IN_1, MATE_IN_1], **more),
    "invalid": lambda **more: next(kanju.solve_many([TWO_PAWNS], **more)),
    "refusal": lambda **more: next(kanju.repair_many([TWO_PAWNS], **more)),
}


@pytest.fixture(scope="module", params=CALLS)
def result(request):
    return CALLS[request.param](lang="ja", **ONE)


def as_json(value):
    """A result as JSON, from its attributes alone."""
    if isinstance(value, list):
        return [as_json(it) for it in value]
    if not hasattr(value, "to_dict"):
        return value
    return {name: as_json(getattr(value, "from_" if name == "from" else name)) for name in value.to_dict()}


def test_every_field_is_a_declared_attribute(result):
    fields = json.loads(json.dumps(result.to_dict()))
    assert result.error == fields.get("error")
    # A refusal's dict also has the empty fields of a row.
    assert isinstance(result, kanju.results.Refusal) or as_json(result) == fields
    with pytest.raises(AttributeError, match="lenght"):
        _ = result.lenght


def test_it_prints_in_either_language(result):
    assert str(result) == result.to_text("ja") != result.to_text("en")
    assert not str(result).isascii()
    assert repr(result).startswith(type(result).__name__ + "(")
    with pytest.raises(ValueError, match="lang"):
        result.to_text("fr")


def test_a_pickle_keeps_everything(result):
    copied = pickle.loads(pickle.dumps(result))
    assert copied == result
    for show in (
        str,
        repr,
        lambda it: it.to_text("en"),
        lambda it: it.to_kifs(),
        lambda it: it._repr_html_(),
    ):
        assert show(copied) == show(result)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_text_is_that_of_the_command_line(lang):
    ours = str(kanju.check(COOKED, lang=lang, **ONE))
    theirs = printed("check", COOKED, f"--lang={lang}", "--threads=1")
    # The last line has the time.
    assert ours.splitlines()[:-1] == theirs.strip().splitlines()[:-1]


def test_a_notebook_gets_the_diagram_as_an_image_and_a_title_as_text():
    shown = kanju.solve({"sfen": MATE_IN_3, "title": "<script>alert(1)</script>"})._repr_html_()
    image, report = ElementTree.fromstring(shown)
    pieces = {it.get("transform"): it.text for it in image if it.get("transform")}
    assert sorted(pieces.values()) == sorted("銀玉銀銀角")
    assert [sign for place, sign in pieces.items() if "180" in place.split()[-1]] == ["銀", "玉", "銀"]
    assert "<script>" in report.text and len(report) == 0
    assert "Mate in 3" in report.text and "+--" not in report.text


def test_a_work_prints_and_shows_its_diagram():
    (work,) = kanju.read(ZUKOU, lang="ja")
    assert "▲６三角" in str(work) and work.composer in str(work)
    assert work.sfen in work._repr_svg_()
    (broken,) = kanju.read([{"sfen": TWO_PAWNS, "id": "\x1b[2J"}])
    assert "pawns" in str(broken) and "\x1b" not in str(broken)
    assert broken._repr_svg_() is None


def test_a_kif_reads_back_as_the_work():
    solved = kanju.solve(MATE_IN_3)
    (text,) = solved.to_kifs()
    assert kanju.solve(text).recorded == solved.line


def test_dicts_make_a_data_frame_and_are_copies():
    results = list(kanju.solve_many([MATE_IN_1, TWO_PAWNS, MATE_IN_3]))
    frame = pd.DataFrame(it.to_dict() for it in results)
    assert list(frame["verdict"]) == ["mate", "invalid", "mate"]
    results[0].to_dict()["line"].clear()
    assert results[0].line == ["G*5b"]
