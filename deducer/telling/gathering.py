"""Keeping a line of argument together. The solve takes the easiest step anywhere; a person follows one through."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from deducer.basics.bits import union
from deducer.basics.board import Cells, beside
from deducer.model.variables import Var
from deducer.reasoning.steps import Step
from deducer.telling.premises import ADVANCED, ROUTINE, is_note
from deducer.telling.replay import replayed

_MOST_OVERTAKEN = 30
_NEAR = 3


class _Bundle:
    """A step with the notes that lead up to it. They move together."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.difficulty = max(step.difficulty for step in steps)

    @cached_property
    def cells(self) -> Cells:
        return union(fact.var.cells for fact in self.steps[-1].changes)

    @cached_property
    def around(self) -> Cells:
        cells = self.cells
        for _ in range(_NEAR):
            cells |= beside(cells)
        return cells

    @cached_property
    def is_local(self) -> bool:
        """A digit acts all along its row and column, so where it stands says little of what follows from it."""
        marked = (mark.fact.var for step in self.steps for mark in step.upkeep)
        return not any(var.answer and var.cells & ~self.around for var in marked)

    @cached_property
    def writes(self) -> int:
        return _mask(var for step in self.steps for var in step.touched())

    @cached_property
    def reads(self) -> int:
        return _mask(fact.var for step in self.steps for fact in (*step.facts, *step.deduction.conclusions))

    @cached_property
    def shows(self) -> Cells:
        return union(step.deduction.look or 0 for step in self.steps)

    def follows(self, last: "_Bundle") -> bool:
        return bool(self.cells & last.around or self.reads & last.writes)

    def may_overtake(self, other: "_Bundle") -> bool:
        """It is no harder to see, and neither sentence depends on which comes first."""
        is_apart = not (self.writes & other.reads or self.reads & other.writes or self.cells & other.shows)
        return is_apart and (self.difficulty < ROUTINE or self.difficulty <= other.difficulty)


def _mask(variables: Iterable[Var]) -> int:
    return union(var.bit for var in variables)


def gathered(steps: Iterable[Step]) -> Iterator[Step]:
    """An advanced step stays where it is, and finds the board as it found it."""
    last = None
    for is_advanced, alike in groupby(_bundles(steps), key=lambda bundle: bundle.difficulty >= ADVANCED):
        as_found = list(alike)
        may_move = not is_advanced and all(bundle.is_local for bundle in as_found)
        order = list(_in_order(as_found, last)) if may_move else as_found
        yield from _reordered(as_found, order)
        last = order[-1]


def _reordered(as_found: list[_Bundle], order: list[_Bundle]) -> list[Step]:
    """The steps in their new order, if they end as before. A rule's upkeep can depend on what is placed first."""
    steps = [step for bundle in as_found for step in bundle.steps]
    if order == as_found:
        return steps
    made = replayed((step for bundle in order for step in bundle.steps), steps[0].before)
    if made and len(made) == len(steps) and made[-1].after.is_like(steps[-1].after):
        return made
    return steps


def _bundles(steps: Iterable[Step]) -> Iterator[_Bundle]:
    waiting: list[Step] = []
    for step in steps:
        waiting.append(step)
        if not is_note(step):
            yield _Bundle(waiting)
            waiting = []
    if waiting:
        yield _Bundle(waiting)


def _in_order(bundles: Sequence[_Bundle], last: _Bundle | None) -> Iterator[_Bundle]:
    waiting = list(bundles)
    while waiting:
        number = _next(waiting[:_MOST_OVERTAKEN], last) if last else 0
        last = waiting.pop(number)
        yield last


def _next(waiting: Sequence[_Bundle], last: _Bundle) -> int:
    """The first that follows from the last and can be told now. Failing that, the first of all."""
    for number, bundle in enumerate(waiting):
        if bundle.follows(last) and all(map(bundle.may_overtake, waiting[:number])):
            return number
    return 0
