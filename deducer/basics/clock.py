"""The time limit, and word of progress to whoever waits."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

from deducer.errors import OutOfTime

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

Progress = Callable[[str, float], None]
"""Told what is being done, and the share of the work that is finished."""
_GRACE, _GRACE_SECONDS = 1.1, 0.2
_ITEMS_A_CHECK = 16


class Job:
    """Work that another thread can call off. Every clock that the work has started then runs out."""

    def __init__(self) -> None:
        self.is_off = False
        self._clocks: list[Clock] = []

    def run(self, work: Callable[[], T]) -> T:
        before = _JOB.set(self)
        try:
            return work()
        finally:
            _JOB.reset(before)

    def watch(self, clock: "Clock") -> None:
        self._clocks.append(clock)
        if self.is_off:
            clock.run_out()

    def call_off(self) -> None:
        self.is_off = True
        for clock in self._clocks:
            clock.run_out()


_JOB: ContextVar[Job | None] = ContextVar("job", default=None)


class Clock:
    def __init__(self, seconds: float | None = None, progress: Progress | None = None) -> None:
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._progress = progress
        job = _JOB.get()
        if job:
            job.watch(self)

    @property
    def left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def run_out(self) -> None:
        self._deadline = -math.inf

    def with_grace(self) -> "Clock":
        """A little longer, for writing out what was found by the limit."""
        return Clock(self.left * _GRACE + _GRACE_SECONDS, self._progress)

    def share(self, part: float) -> "Clock":
        """For work that must leave the rest of the time to what comes after it."""
        return Clock(self.left * part, self._progress)

    def check(self) -> None:
        if time.monotonic() >= self._deadline:
            raise OutOfTime

    def timing(self, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """`work(*arguments)`, with this as the clock that `check_time` reads."""
        before = _RUNNING.set(self)
        try:
            return work(*arguments)
        finally:
            _RUNNING.reset(before)

    def watching(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a check before the first and then every so often, for a loop that grows with the board."""
        for number, item in enumerate(items):
            if not number % _ITEMS_A_CHECK:
                self.check()
            yield item

    def report(self, activity: str, share: float) -> None:
        if self._progress:
            self._progress(activity, share)


_RUNNING: ContextVar[Clock | None] = ContextVar("running clock", default=None)


def time_left() -> float:
    """On the clock that is running, for reading a puzzle, which is handed none."""
    clock = _RUNNING.get()
    return clock.left if clock else math.inf


def check_time() -> None:
    """For a long loop in a technique or a rule, which is handed no clock."""
    clock = _RUNNING.get()
    if clock and not clock.left:
        raise OutOfTime
