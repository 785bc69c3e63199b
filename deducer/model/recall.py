"""Most steps leave most variables as they were, so work that reads only a few is kept by their candidates."""

from collections.abc import Callable, Sequence
from itertools import count
from operator import itemgetter
from typing import Any, TypeVar

from deducer.basics.bits import union
from deducer.basics.cache import MOST_REMEMBERED
from deducer.model.state import State
from deducer.model.variables import Var

T = TypeVar("T")
MOST_VARIABLES = 130
"""More than this are seldom the same twice."""


class Recall:
    """One store for many kinds of work, so that it has one bound."""

    def __init__(self, most: int = MOST_REMEMBERED) -> None:
        self._most = most
        self._numbers = count()
        self._kept: dict[object, Any] = {}

    def by(self, variables: Sequence[Var], work: Callable[[State], T]) -> Callable[[State], T]:
        """`work`, which reads only these variables. It may answer from an earlier state that agrees on them."""
        if len(variables) > MOST_VARIABLES:
            return work
        kept, read, own = self._kept, itemgetter(0, *variables), union(var.bit for var in variables if var.announced)
        number = next(self._numbers)  # keys of plain numbers cost the garbage collector nothing

        def recalled(state: State) -> T:
            key = number, state.placed & own, read(state.domains)
            found: T | None = kept.get(key)
            if found is None:
                if len(kept) > self._most:
                    kept.clear()
                found = kept[key] = work(state)
            return found

        return recalled
