"""Doing work once. Keep a result with the shortest-lived thing that it depends on, and it goes when that does.

| The work depends on         | Write                                    | It is kept until           |
|-----------------------------|------------------------------------------|----------------------------|
| One object, such as a model | `model.view(work)`                       | the object goes            |
| One state                   | `state.memo(work, subject)`              | the solve moves on         |
| A few variables' candidates | `Recall().by(variables, work)`           | newer results crowd it out |
| Plain values, such as cells | `@remembered`                            | newer results crowd it out |

A class's own view is a `cached_property`, and `lru_cache(most)` is `remembered` for results that are large. `Recall` is
in `model/recall.py`.

A cache at the top of a module lasts as long as the process, so it may hold only plain values. A rule, a variable, a
state or a model would keep its whole puzzle alive. To remember work on those, keep the cache itself in a view or on
the object, as in `self.totals = remembered(self._totals)`.

Threads share every cache, and none has a lock. So nobody changes what a cache hands out, an entry is read in one
step, and where two threads do the same work, both go on with the result that was stored first.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, Self, TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

MOST_REMEMBERED = 6_000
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

    def forget(self) -> None:
        """Drop the views of something that is kept, but no longer worked on."""
        self._views.clear()
