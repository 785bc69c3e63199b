"""Keys whose clues are all printed by custom, so that none is thinned out. A file may still leave some blank."""

from collections.abc import Iterable, Iterator

from deducer.fields.base import Edit, Place
from deducer.fields.grid import GridField
from deducer.fields.sides import Entries, Side
from deducer.model.model import Model


class FullGrid(GridField):
    """A number in every cell."""

    def __init__(self) -> None:
        super().__init__(symbols="?", most=lambda board: max(board.rows, board.cols))


class RunLengths(Side):
    """For every line, the lengths of its runs: `3,1`, or `0`."""

    is_series = True

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.required = True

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
