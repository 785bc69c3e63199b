"""The time limit, and word of progress to whoever waits."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from deducer.errors import OutOfTime

T = TypeVar("T")

Progress = Callable[[str, float], None]
"""Told what is being done, and the share of the work that is finished."""
_GRACE, _GRACE_SECONDS = 1.1, 0.2
_ITEMS_A_CHECK = 16


class Clock:
    def __init__(self, seconds: float | None = None, progress: Progress | None = None) -> None:
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._progress = progress

    @property
    def left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def with_grace(self) -> "Clock":
        """A little longer, for writing out what was found by the limit."""
        return Clock(self.left * _GRACE + _GRACE_SECONDS, self._progress)

    def check(self) -> None:
        if time.monotonic() >= self._deadline:
            raise OutOfTime

    def watching(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a check before the first and then every so often, for a loop that grows with the board."""
        for number, item in enumerate(items):
            if not number % _ITEMS_A_CHECK:
                self.check()
            yield item

    def report(self, activity: str, share: float) -> None:
        if self._progress:
            self._progress(activity, share)
