"""`rate_many` on any executor, and `--scheduler` on a local Dask cluster."""

import json
import multiprocessing
import os
import socket
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count, islice
from queue import Queue

import pytest
from batch_support import LINES, SCORES, titled
from support import run

import deducer
from deducer.batch import cluster
from deducer.batch.workers import Workers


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
    assert [json.loads(line)["score"] for line in there.stdout.splitlines()] == [*SCORES, None, *SCORES]
    assert (there.returncode, there.stderr) == (2, "Rated 10 of 11 puzzles. The rest: error (1).\n")
    assert sum(worker.state.executed_count for worker in dask.workers.values()) == 2 * len(LINES) + 1


def test_a_dask_worker_that_leaves_loses_no_rating(dask):
    with cluster.cluster(dask.scheduler_address, print) as (executor, threads):
        ratings = deducer.rate_many(LINES * 4, executor=executor)
        first = next(ratings)
        dask.sync(dask.workers[0].close)
        assert [rating.score for rating in (first, *ratings)] == SCORES * 4
    assert threads == 2


def test_a_result_that_dask_loses_and_cannot_make_again_is_tried_once_more(dask, monkeypatch):
    client = pytest.importorskip("distributed").Client
    gather = client._gather

    async def lost(*_):
        monkeypatch.setattr(client, "_gather", gather)
        raise RuntimeError("its worker died before it was fetched")

    with cluster.cluster(dask.scheduler_address, print) as (executor, _):
        monkeypatch.setattr(client, "_gather", lost)
        assert [rating.score for rating in deducer.rate_many(LINES, executor=executor)] == SCORES
    assert client._gather is gather


def test_a_batch_says_that_it_waits_when_the_last_worker_leaves(dask, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_BETWEEN_COUNTS", 0.05)
    warnings = Queue()
    with cluster.cluster(dask.scheduler_address, warnings.put):
        assert warnings.empty()
        dask.scale(0)
        assert "has no worker" in warnings.get(timeout=60)


def test_a_scheduler_that_goes_away_ends_the_batch_with_no_false_rows():
    def puzzles():
        yield from LINES
        local.close()

    with (
        local_cluster(0) as local,
        cluster.cluster(local.scheduler_address, print) as (executor, _),
        pytest.raises(deducer.PuzzleError, match="is gone"),
    ):
        next(deducer.rate_many(puzzles(), executor=executor))


def test_a_scheduler_that_does_not_answer_is_refused(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(deducer.PuzzleError, match="no Dask scheduler answers"), cluster.cluster(address, print):
            pass


def test_without_dask_the_refusal_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(deducer.PuzzleError, match=r"deducer\[dask\]"), cluster.cluster("", print):
        pass
