"""Batches, threads, signals and forks."""

import multiprocessing
import os
import signal
import threading
import time
from _thread import interrupt_main
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice

import kanju
import psutil
import pytest
from common import HARD, MATE_IN_1, MATE_IN_3, NO_MATE, TWO_PAWNS, ZUKOU

# If Ctrl-C did not get through, a search would end only by this limit, and its test would fail.
LONG = {"time": 40, "hash": 16, "threads": 2}
PATIENCE = 20
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")


def comes_to_rest():
    """Whether the process soon stops using the processor."""
    for _ in range(PATIENCE * 5):
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.01:
            return True
    return False


def test_a_batch_keeps_its_order_and_goes_on_after_bad_rows(tmp_path):
    rows = [
        (MATE_IN_3, "mate"),
        (TWO_PAWNS, "invalid"),
        (NO_MATE, "nomate"),
        (None, "invalid"),
        ("", "invalid"),
    ]
    rows = [(ZUKOU, "mate"), (tmp_path / "lost.kif", "invalid"), (tmp_path, "invalid"), *rows * 500]
    results = list(kanju.solve_many((problem for problem, _ in rows), threads=3))
    assert [it.verdict for it in results] == [verdict for _, verdict in rows]
    assert [it.error is not None for it in results] == [verdict == "invalid" for _, verdict in rows]
    assert [it.source for it in results[3:]] == [f"[{index}]" for index in range(3, len(rows))]
    assert list(kanju.solve_many([])) == []


def test_a_batch_reads_only_so_far_ahead():
    taken = count()
    results = kanju.solve_many(MATE_IN_1 for _ in taken)
    assert sum(1 for _ in islice(results, 3000)) == 3000
    assert next(taken) <= 3000 + 1024


def test_a_batch_checks_its_settings_at_once():
    with pytest.raises(ValueError, match="`nodes`"):
        kanju.solve_many([], nodes="many")


def test_an_iterable_that_fails_loses_no_result():
    def problems():
        yield from [MATE_IN_1, MATE_IN_3]
        raise KeyError("the third")

    results = kanju.solve_many(problems())
    assert [it.length for it in islice(results, 2)] == [1, 3]
    with pytest.raises(KeyError, match="the third"):
        next(results)


def test_a_batch_that_is_dropped_stops_and_leaves_no_thread():
    before = psutil.Process().num_threads()
    results = kanju.solve_many([MATE_IN_1, *[HARD] * 9], **LONG)
    next(results)
    del results
    assert comes_to_rest()
    assert psutil.Process().num_threads() <= before


@pytest.mark.parametrize(
    "search",
    [
        lambda: kanju.solve(HARD, **LONG),
        lambda: kanju.check(HARD, **LONG),
        lambda: kanju.grade(HARD, "B*3c", **LONG),
        lambda: kanju.scan(HARD, **LONG),
        lambda: kanju.extend(ZUKOU, plies=20, **LONG),
        lambda: kanju.make(plies=15, count=1000, **LONG),
        lambda: kanju.same([HARD, HARD], nodes=0, time=40),
        lambda: kanju.read(cycle([MATE_IN_1])),
        lambda: list(kanju.solve_many(cycle([HARD]), **LONG)),
    ],
)
def test_ctrl_c_stops_a_search(search):
    # The timer is a thread of Python's, so it fires only if the GIL is free.
    threading.Timer(0.2, interrupt_main).start()
    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        search()
    assert time.monotonic() - started < PATIENCE
    assert comes_to_rest()
    assert kanju.solve(MATE_IN_3, **LONG).length == 3


def test_a_signal_handler_that_raises_nothing_lets_the_search_go_on():
    lengths = []
    usual = signal.signal(signal.SIGINT, lambda *_: lengths.append(kanju.solve(ZUKOU, threads=1).length))
    try:
        threading.Timer(0.1, interrupt_main).start()
        assert kanju.solve(HARD, time=1, threads=1).limit == "time"
    finally:
        signal.signal(signal.SIGINT, usual)
    assert lengths == [21]


def lengths(_=None):
    batch = [it.length for it in kanju.solve_many([MATE_IN_1, MATE_IN_3], threads=2)]
    return [*batch, kanju.solve(ZUKOU, threads=2, hash=16).length]


def test_threads_may_call_at_once():
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lengths, range(6))) == [[1, 3, 21]] * 6


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork")
def test_it_works_after_a_fork_with_threads_idle_and_at_work():
    assert lengths() == [1, 3, 21]
    busy = kanju.solve_many([MATE_IN_1, HARD], **LONG)
    next(busy)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(lengths, range(2)).get(PATIENCE * 3) == [[1, 3, 21]] * 2
        assert pool.apply(kanju.solve, [MATE_IN_3]).length == 3


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_batch_that_has_begun_does_not_hang_a_child():
    results = kanju.solve_many(cycle([MATE_IN_1]))
    next(results)

    def go_on():
        with pytest.raises(RuntimeError, match="forked"):
            next(results)

    child = multiprocessing.get_context("fork").Process(target=go_on, daemon=True)
    child.start()
    child.join(PATIENCE)
    assert child.exitcode == 0
    assert next(results).length == 1
