"""The examples of the manual. Its recipes for Dask run on a cluster that loses a worker."""

import doctest
import os
import re
from itertools import cycle
from pathlib import Path

import kanju
import pandas as pd
import pytest
from common import COOKED, MANUAL, MATE_IN_1, MATE_IN_3, NO_MATE, TWO_PAWNS
from distributed import Client
from killer import Killer

LABELLING, CHECKING = re.findall(
    r"^```python\n(.*?)^```", MANUAL.read_text("utf-8"), re.MULTILINE | re.DOTALL
)


def test_the_examples_give_what_they_show():
    for failed, attempted in [doctest.testfile(str(MANUAL), False, encoding="utf-8"), doctest.testmod(kanju)]:
        assert attempted and not failed


@pytest.fixture(scope="module")
def client():
    paths = os.pathsep.join([os.environ["PYTHONPATH"], str(Path(__file__).parent)])
    local = {"host": "127.0.0.1", "dashboard_address": None, "env": {"PYTHONPATH": paths}}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        yield client


def run_and_kill(client, recipe, task, folder, monkeypatch):
    client.wait_for_workers(2)
    monkeypatch.chdir(folder)
    before = set(client.run(os.getpid).values())
    client.register_plugin(Killer(task, folder / "killed"), name="killer")
    names = {"__name__": "__main__"}
    exec(recipe, names)  # noqa: S102
    client.unregister_worker_plugin("killer")
    assert len(before - set(client.run(os.getpid).values())) == 1
    return names


def test_labelling_loses_and_doubles_no_row(client, tmp_path, monkeypatch):
    kinds = [
        (MATE_IN_1, "mate"),
        (NO_MATE, "nomate"),
        (MATE_IN_3, "mate"),
        (TWO_PAWNS, "invalid"),
        ("", "invalid"),
    ]
    rows = [(str(number), *kind) for number, kind in zip(range(4000), cycle(kinds))]
    # The wide column makes eight blocks of few rows.
    table = pd.DataFrame(rows, columns=["id", "sfen", "expected"]).assign(remark="x" * 2000)
    table.to_csv(tmp_path / "positions.tsv", sep="\t", index=False)
    run_and_kill(client, LABELLING, "parquet", tmp_path, monkeypatch)
    labelled = pd.read_parquet(tmp_path / "labelled")
    assert sorted(labelled["id"]) == sorted(table["id"])
    assert list(labelled["verdict"]) == list(labelled["expected"])
    assert set(labelled[labelled["sfen"] == MATE_IN_1]["line"]) == {"G*5b"}


def test_checking_loses_and_doubles_no_work(client, tmp_path, monkeypatch, capsys):
    collection = tmp_path / "collection"
    collection.mkdir()
    for number, text in zip(range(30), cycle([COOKED.read_text("utf-8"), MATE_IN_3, TWO_PAWNS])):
        (collection / f"{number}.kifu").write_text(text, "utf-8")
    reports = run_and_kill(client, CHECKING, "check", tmp_path, monkeypatch)["reports"]
    assert [Path(it.source).stem for it in reports] == [str(number) for number in range(30)]
    assert [it.status for it in reports] == ["unsound", "sound", None] * 10
    assert capsys.readouterr().out.count("collection") == 20
