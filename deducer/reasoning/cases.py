"""Going through cases. A sentence lists them all, so more than a few are search."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
MOST_CASES = 6


def few(cases: Iterable[T]) -> list[T] | None:
    """The cases, or None if they are too many to list."""
    found = list(islice(cases, MOST_CASES + 1))
    return found if len(found) <= MOST_CASES else None
