import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from cartapp.results import Results, bytes_of


class Result:
    added_bytes = 0

    def __init__(self, size):
        self.values = np.zeros(size, np.uint8)


def made_for(results, keys, size):
    made = []
    for key in keys:
        results.get(key, lambda key=key: made.append(key) or Result(size))
    return "".join(made)


def test_the_bound_is_on_bytes_and_not_on_entries():
    assert made_for(Results(250_000), "abacab", 100_000) == "abcb"
    assert made_for(Results(250_000), "abcdefghab", 10_000) == "abcdefgh"


def test_a_result_that_grows_pushes_older_ones_out():
    results = Results(250_000)
    made_for(results, "ab", 100_000)
    results.get("b", pytest.fail).added_bytes = 100_000
    results.trim()
    assert made_for(results, "ba", 0) == "a"


def test_a_dropped_result_is_found_while_someone_holds_it():
    results = Results(0)
    held = results.get("a", lambda: Result(10))
    made_for(results, "b", 10)
    assert results.get("a", pytest.fail) is held
    del held
    assert made_for(results, "a", 10) == "a"


def test_a_size_counts_each_array_once_and_leaves_out_what_is_counted_elsewhere():
    array, frame = np.zeros(100_000), pd.DataFrame({"x": np.zeros(50_000)})
    assert bytes_of([array[:5], {"again": array[5:]}, frame]) == pytest.approx(1_200_000, rel=0.01)
    assert bytes_of([array, frame], frozenset({id(array)})) == pytest.approx(400_000, rel=0.01)


def test_visitors_share_one_piece_of_work_and_hear_its_progress():
    results, started, heard = Results(10**6), [], [threading.Event() for _ in range(12)]

    def work(report):
        started.append(1)
        report(0.5)
        assert all(each.wait(30) for each in heard)
        return Result(1)

    def visit(event):
        return results.work_out("key", work, lambda share: share == 0.5 and event.set())

    with ThreadPoolExecutor(len(heard)) as pool:
        assert len(set(pool.map(visit, heard))) == len(started) == 1


def test_a_waiting_visitor_takes_over_from_one_who_leaves():
    results, begun, waiting = Results(10**6), threading.Event(), threading.Event()

    def leave(_report):
        begun.set()
        waiting.wait(30)
        raise KeyboardInterrupt

    with ThreadPoolExecutor() as pool:
        first = pool.submit(results.work_out, "key", leave)
        begun.wait(30)
        assert results.work_out("key", lambda _: "done", lambda _: waiting.set()) == "done"
        assert isinstance(first.exception(), KeyboardInterrupt)
