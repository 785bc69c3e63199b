"""Cutting a set down until nothing in it can be spared."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

T = TypeVar("T")


def shrunk(items: Sequence[T], is_enough: Callable[[list[T]], bool], likely: Collection[T] = ()) -> list[T]:
    """Some items that are enough, and would not be without any one of them. All the items must be enough.

    Items go by halves, starting with all those that are not `likely` to stay.
    """
    kept = list(items)
    batches = [[item for item in items if item in likely], [item for item in items if item not in likely]]
    while batches:
        batch = batches.pop()
        rest = [item for item in kept if item not in batch]
        if batch and is_enough(rest):
            kept = rest
        elif len(batch) > 1:
            batches += batch[len(batch) // 2 :], batch[: len(batch) // 2]
    return kept
