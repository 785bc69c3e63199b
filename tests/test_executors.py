"""`rate_many` on any executor, and `--scheduler` on a local Dask cluster."""

import multiprocessing
import os
import socket
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count, islice

import pytest
from batch_support import LINES, SCORES, titled
from support import run

import deducer
from deducer.rating import cluster
from deducer.rating.workers import Workers


def processes():
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


class Backwards(Executor):
    """Waits for a number of calls, and then answers the last one first."""

    def __init__(self, calls):
        self.calls, self.held = calls, []

    def submit(self, call, *args):
        self.held.append((future := Future(), call, args))
        if len(self.held) == self.calls:
            for held, call, args in reversed(self.held):
                held.set_result(call(*args))
        return future


class Deadly(str):
    """Ends the process that receives it."""

    def __reduce__(self):
        return os._exit, (9,)


@pytest.mark.parametrize(
    "make", [nullcontext, lambda: ThreadPoolExecutor(3), processes, lambda: Backwards(len(LINES) + 5)]
)
def test_any_executor_gives_the_same_ratings_in_order(make, tmp_path):
    (tmp_path / "a.toml").write_text(titled("a file"))
    puzzle = deducer.loads(titled("a puzzle"))
    with make() as executor:
        puzzles = [*LINES, puzzle, tmp_path / "a.toml", tmp_path / "missing.toml", "nonsense", None]
        *lines, given, file, missing, nonsense, none = deducer.rate_many(puzzles, executor=executor, max_chain=3)
    assert [rating.score for rating in lines] == SCORES
    assert given == deducer.rate(puzzle, max_chain=3)
    assert (file.title, file.score) == ("a file", given.score)
    assert missing.status == nonsense.status == none.status == "error"
    assert "missing.toml" in missing.to_dict()["error"]


def test_an_endless_input_is_read_only_a_little_ahead():
    taken = count()
    with ThreadPoolExecutor(2) as executor:
        ratings = deducer.rate_many((LINES[1] for _ in taken), executor=executor, ahead=4)
        assert [rating.score for rating in islice(ratings, 10)] == [SCORES[1]] * 10
    assert next(taken) <= 14


@pytest.mark.parametrize(
    ("puzzles", "options", "cause"),
    [
        (LINES[0], {}, "`rate` takes one"),
        (LINES, {"ahead": 0}, "ahead must be"),
        (LINES, {"executor": 2}, "executor must be"),
    ],
)
def test_a_wrong_call_is_refused_at_once(puzzles, options, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        deducer.rate_many(puzzles, **options)


def test_a_broken_process_pool_loses_no_other_rating():
    with processes() as executor:
        ratings = list(deducer.rate_many([*LINES[:2], Deadly(), *LINES[2:]], executor=executor))
    assert ratings.pop(2).verdict == "its worker failed twice: exit code 9"
    assert [rating.score for rating in ratings] == SCORES


def test_a_worker_that_hangs_is_stopped_and_is_a_timeout():
    class Endless(str):
        def __reduce__(self):
            return time.sleep, (3600,)

    with Workers(1, patience=0.01) as workers:
        [rating] = deducer.rate_many([Endless()], executor=workers)
    assert (rating.status, rating.verdict) == ("timeout", "Out of time: its worker was stopped.")


def test_an_executor_that_is_shut_down_ends_the_batch_with_no_false_rows():
    with ThreadPoolExecutor(1) as executor:
        ratings = deducer.rate_many(LINES, executor=executor, ahead=1)
        assert next(ratings).score == SCORES[0]
    with pytest.raises(deducer.PuzzleError, match="executor or scheduler is gone"):
        next(ratings)


def local_cluster(workers):
    return pytest.importorskip("distributed").LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
    )


@pytest.fixture
def dask():
    with local_cluster(2) as local:
        yield local


def test_the_command_gives_the_same_rows_on_dask(dask, tmp_path):
    (tmp_path / "list.txt").write_text("\n".join([*LINES, "oops", *LINES]))
    there = run("rate", "list.txt", "--json", "--scheduler", dask.scheduler_address, cwd=tmp_path)
    here = run("rate", "list.txt", "--json", cwd=tmp_path)
    assert (there.returncode, there.stdout, there.stderr) == (here.returncode, here.stdout, here.stderr)
    assert sum(worker.state.executed_count for worker in dask.workers.values()) == 2 * len(LINES) + 1


def test_a_dask_worker_that_leaves_loses_no_rating(dask):
    with cluster.cluster(dask.scheduler_address) as (executor, threads):
        ratings = deducer.rate_many(LINES * 4, executor=executor)
        first = next(ratings)
        dask.sync(dask.workers[0].close)
        assert [rating.score for rating in (first, *ratings)] == SCORES * 4
    assert threads == 2


def test_a_scheduler_that_goes_away_ends_the_batch_with_no_false_rows():
    def puzzles():
        yield from LINES
        local.close()

    with (
        local_cluster(0) as local,
        cluster.cluster(local.scheduler_address) as (executor, _),
        pytest.raises(deducer.PuzzleError, match="is gone"),
    ):
        next(deducer.rate_many(puzzles(), executor=executor))


def test_a_scheduler_that_does_not_answer_is_refused(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(deducer.PuzzleError, match="no Dask scheduler answers"), cluster.cluster(address):
            pass


def test_without_dask_the_refusal_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(deducer.PuzzleError, match=r"deducer\[dask\]"), cluster.cluster(""):
        pass
