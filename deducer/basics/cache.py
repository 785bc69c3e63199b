"""Doing work once. What is kept by a state's candidates is in `model/recall.py`.

Threads share every cache, and none has a lock. So nobody changes what a cache hands out, an entry is read in one
step, and where two threads do the same work, both go on with the result that was stored first.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, Self, TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

MOST_REMEMBERED = 20_000
remembered = lru_cache(MOST_REMEMBERED)
NOT_MADE: Any = object()
"""Stands for a missing entry, where None may be a result."""


class Viewed:
    """Something that never changes, so that what is worked out from it can be kept with it."""

    @cached_property
    def _views(self) -> dict[object, Any]:
        views: dict[object, Any] = vars(self).setdefault("_views", {})  # threads must agree on one
        return views

    def view(self, make: Callable[[Self, *Ts], T], *more: *Ts) -> T:
        """`make(self, *more)`, done once."""
        key, views = (make, *more) if more else make, self._views
        made: T = views.get(key, NOT_MADE)
        if made is NOT_MADE:
            made = views.setdefault(key, make(self, *more))
        return made

    def drop_views(self) -> None:
        """For something that is kept, but no longer worked on."""
        self._views.clear()
