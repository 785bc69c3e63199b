"""Generating in several processes. What comes out does not depend on how many there are."""

import itertools
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from deducer.basics.clock import Clock, Progress
from deducer.catalog.plugins import load_plugins, loaded_plugins
from deducer.workbench.generating.generate import Draft, Request, attempt, drafted, first_fit

T = TypeVar("T")


def drafts(
    request: Request, seeds: range, jobs: int, timeout: float | None, progress: Progress | None = None
) -> Iterator[Draft]:
    """A puzzle for each seed, in order. Each has `timeout` seconds."""
    if jobs == 1:
        yield from (drafted(request, seed, timeout, progress) for seed in seeds)
    elif len(seeds) > 1:
        yield from _in_order(drafted, ((request, seed, timeout) for seed in seeds), min(jobs, len(seeds)))
    else:
        clock = Clock(timeout)
        tries = ((request, seeds[0], number, clock) for number in itertools.count())
        with closing(_in_order(attempt, tries, jobs)) as attempts:
            yield first_fit(request, attempts)


def _in_order(work: Callable[..., T], tasks: Iterable[tuple[object, ...]], jobs: int) -> Generator[T, None, None]:
    import multiprocessing
    from multiprocessing.pool import AsyncResult

    with multiprocessing.get_context("spawn").Pool(jobs, _start_worker, [loaded_plugins()]) as pool:
        running: deque[AsyncResult[T]] = deque()
        for task in tasks:
            running.append(pool.apply_async(work, task))
            if len(running) > 2 * jobs:
                yield running.popleft().get()
        while running:
            yield running.popleft().get()


def _start_worker(plugins: list[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and ends the workers
    load_plugins(plugins)
