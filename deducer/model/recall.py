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

    The oldest result goes as each new one comes, and is first rid of its views, which may refer back to it. So it is
    freed at once, and leaves no work for the garbage collector.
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
        kept, order, most = self._kept, self._order, self._most
        candidates_in = itemgetter(0, *variables)  # domain 0 is unused, and lets `variables` be empty
        # For the others, the candidates tell whether they are placed.
        announced = union(var.bit for var in variables if var.announced)
        number = next(self._numbers)  # keys of plain numbers cost the garbage collector nothing

        def recalled(state: State) -> T:
            key = number, state.placed & announced, candidates_in(state.domains)
            found: T | None = kept.get(key)
            if found is None:
                found = kept.setdefault(key, work(state))
                order.append(key)
                if len(order) > most:
                    oldest = kept.pop(order.popleft(), None)
                    if isinstance(oldest, Viewed):
                        oldest.forget()
            return found

        return recalled
