"""Most steps leave most variables as they were, so work that reads only a few is kept by their candidates."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from operator import itemgetter
from typing import Any, TypeVar

from deducer.basics.bits import union
from deducer.basics.cache import MOST_REMEMBERED, Viewed
from deducer.model.state import State
from deducer.model.variables import Var

T = TypeVar("T")
MOST_VARIABLES = 130
"""More than this are seldom the same twice."""


class Recall:
    """One store for many kinds of work, so that it has one bound.

    The oldest goes as each new one comes, and with no cycle left in it. Otherwise the garbage collector, which runs
    as objects pile up, takes two fifths of a long solve.
    """

    def __init__(self, most: int = MOST_REMEMBERED) -> None:
        self._most = most
        self._numbers = count()
        self._kept: dict[object, Any] = {}
        self._order: deque[object] = deque()

    def by(self, variables: Sequence[Var], work: Callable[[State], T]) -> Callable[[State], T]:
        """`work`, which reads only these variables. It may answer from an earlier state that agrees on them."""
        if len(variables) > MOST_VARIABLES:
            return work
        kept, read, own = self._kept, itemgetter(0, *variables), union(var.bit for var in variables if var.announced)
        order, most = self._order, self._most
        number = next(self._numbers)  # keys of plain numbers cost the garbage collector nothing

        def recalled(state: State) -> T:
            key = number, state.placed & own, read(state.domains)
            found: T | None = kept.get(key)
            if found is None:
                found = kept.setdefault(key, work(state))
                order.append(key)
                if len(order) > most:
                    oldest = kept.pop(order.popleft(), None)
                    if isinstance(oldest, Viewed):
                        oldest.drop_views()
            return found

        return recalled
