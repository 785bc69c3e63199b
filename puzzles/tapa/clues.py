"""What a clue says of the ring of cells round it."""

from collections.abc import Iterable, Sequence
from functools import cache

from deducer.kit import Board, Grid, GridField, Label
from deducer.kit.drawing import Shape
from deducer.kit.fields import Proviso

LONE_UNKNOWN_MAY_BE_ZERO = Proviso("lone_unknown_may_be_zero", "A lone ? may be 0")
SOME_SHADED = Proviso("some_shaded", "At least one cell is shaded")


def written(clue: object) -> str:
    """A file's 14 is a run of 1 and a run of 4."""
    return ",".join(str(clue))


class Clues(GridField):
    def draw(self, value: Grid, board: Board) -> Iterable[Shape]:
        return (Label(cell, written(clue)) for cell, clue in value.filled())


def runs(ring: Sequence[bool]) -> str:
    """The lengths of the shaded runs round a cell, shortest first."""
    marks = "".join("#" if is_shaded else " " for is_shaded in ring)
    start = marks.find(" ")  # so that no run wraps round
    return "".join(sorted(str(len(run)) for run in (marks[start:] + marks[:start]).split()))


@cache
def fits(clue: str, may_be_zero: bool, on_board: tuple[bool, ...], *values: str) -> bool:
    shades = iter(values)
    found = runs([is_cell and next(shades) == "shaded" for is_cell in on_board])
    if may_be_zero and not found:
        return True
    return len(found) == len(clue) and all(clue.count(run) <= found.count(run) for run in clue.replace("?", ""))
