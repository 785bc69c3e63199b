"""A run of different digits with its sum, as in Kakuro."""

from collections.abc import Iterable

from deducer.basics.board import Cell
from deducer.rules.digits.houses import NoRepeat
from deducer.rules.digits.layer import Digits
from deducer.rules.sums.linear import DistinctSum


class DistinctRun(DistinctSum, NoRepeat):
    source: Cell

    @property
    def clue(self) -> str:
        return str(self.source)


def distinct_run(title: str, digits: Digits, cells: Iterable[Cell], total: int | None, *, source: Cell) -> NoRepeat:
    """No digit repeats in some cells, and they add up to a total if one is given."""
    if total is None:
        return NoRepeat(digits, tuple(cells), title)
    return DistinctRun(digits=digits, cells=tuple(cells), title=title, total=total, source=source)
