"""Keys whose clues are all printed by custom, so that none is thinned out. A file may still leave some blank."""

from collections.abc import Iterable, Iterator

from deducer.basics.board import DOWN, RIGHT, UP
from deducer.errors import PuzzleError
from deducer.fields.base import Edit, Place
from deducer.fields.grid import GridField
from deducer.fields.sides import Entries, Side
from deducer.fields.sketch import Sketch
from deducer.model.model import Model
from deducer.model.variables import Json

_GUIDE_EVERY = 5


class FullGrid(GridField):
    """A number in every cell."""

    def __init__(self) -> None:
        super().__init__(symbols="?", most=lambda board: max(board.rows, board.cols))


class RunLengths(Side):
    """For every line, the lengths of its runs: `3,1`, or `0`."""

    is_series = True

    def __init__(self, key: str) -> None:
        super().__init__(key, noun="run lengths")
        self.required = True

    def from_sketch(self, sketch: Sketch) -> Json:
        """Setters differ on whether a line with no number is empty or has no clue."""
        self._take_guides(sketch)
        entries = self.take_entries(sketch)
        if all(entries):
            return " ".join(entries)
        blank = "." if sketch.is_ours else sketch.told(self.key)
        if blank not in ("0", "?", "."):
            raise PuzzleError(
                f"there is no clue {self.words} {entries.index('') + 1}. Pass --read {self.key}=0 "
                f'if such a line is empty, or --read "{self.key}=?" if it may hold anything'
            )
        return " ".join(entry or blank for entry in entries)

    def _take_guides(self, sketch: Sketch) -> None:
        """A line right across the board after every fifth cell only helps to count."""
        is_upright = self.direction in (UP, DOWN)
        for number in range(_GUIDE_EVERY, len(self.blank(sketch.board)), _GUIDE_EVERY):
            cells = sketch.board.column(number) if is_upright else sketch.board.row(number)
            guide = [(cell, cell.step(RIGHT if is_upright else DOWN)) for cell in cells]
            if all(pair in sketch.edges for pair in guide):
                for pair in guide:
                    del sketch.edges[pair]

    def could_hold(self, value: Entries, place: Place, model: Model) -> Iterable[Edit]:
        for number in range(1, len(value) + 1):
            if place == (self.spot(number, model.board),):
                yield self.name(number), 0
                for runs in _runs_within(len(model.board.ray(place[0], self.direction))):
                    yield self.name(number), runs[0] if len(runs) == 1 else ",".join(map(str, runs))


def _runs_within(size: int) -> Iterator[tuple[int, ...]]:
    for first in range(1, size + 1):
        yield (first,)
        yield from ((first, *rest) for rest in _runs_within(size - first - 1))
