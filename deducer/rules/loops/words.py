"""How sentences speak of a loop: by the sides of cells, or by the ways in which it leaves them."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from deducer.basics.bits import union
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Board, Cell, Cells, cells_in
from deducer.basics.words import agree, clauses, listed
from deducer.model.variables import Fact, Var

_MOST_CELLS_NAMED = 6
CORNERS = {UP + LEFT: "top left", UP + RIGHT: "top right", DOWN + LEFT: "bottom left", DOWN + RIGHT: "bottom right"}


class LoopWords:
    """Each link is told from one of its two cells, and by preference from one that is `near`."""

    ways: Mapping[int, str]
    thing: str
    _lead = ""
    _drawn = 0b10
    """The value of a link that has a line."""
    _order = 1
    """Whether the first cell of a link, or the last, is named where nothing else decides."""

    def __init__(self, board: Board, loop: str) -> None:
        self.board, self.loop = board, loop

    def noun(self, pair: Cells) -> str:
        raise NotImplementedError

    def _says(self, places: str, amount: int, *, is_on: bool) -> str:
        raise NotImplementedError

    def _at(self, cell: Cell, ways: str) -> str:
        raise NotImplementedError

    def point(self, point: Cell) -> str:
        raise NotImplementedError

    def is_absent(self, fact: Fact) -> bool:
        return not fact.values & self._drawn

    def phrase(self, fact: Fact) -> str:
        if fact.values in (0b01, 0b10):
            return self.told([fact])
        return f"{fact.var} {'is open' if fact.values else 'can be neither on the loop nor off it'}"

    def told(self, facts: Iterable[Fact], near: Cells = 0) -> str:
        facts = list(facts)
        lines = [var.cells for var, values in facts if values == self._drawn]
        crosses = [var.cells for var, values in facts if values == 0b11 ^ self._drawn]
        parts = []
        if lines:
            parts.append(self._says(self._places(lines, near, "and"), len(lines), is_on=True))
        if crosses:
            parts.append(self._says(self._places(crosses, near, "or"), len(crosses), is_on=False))
        return ", and ".join(parts)

    def places(self, variables: Iterable[Var], near: Cells = 0, word: str = "and") -> str:
        pairs = [var.cells for var in variables]
        return f"the {agree(len(pairs), self.thing, self.thing + 's')} {self._lead}{self._places(pairs, near, word)}"

    def _places(self, pairs: list[Cells], near: Cells, word: str) -> str:
        parts = [self._at(cell, listed(ways, word)) for cell, ways in self._by_cell(pairs, near)]
        if len(parts) > _MOST_CELLS_NAMED + 1:
            parts[_MOST_CELLS_NAMED:] = [f"{len(parts) - _MOST_CELLS_NAMED} more cells as marked"]
        return clauses(parts, word)

    def _by_cell(self, pairs: list[Cells], near: Cells) -> Iterator[tuple[Cell, list[str]]]:
        """In the order given, each with the cell that has most of them."""
        while pairs:
            cells = cells_in(pairs[0] & self.board.all)[:: self._order]
            cell = max(cells, key=lambda cell: (bool(cell.bit & near), sum(bool(cell.bit & pair) for pair in pairs)))
            others = union(pair for pair in pairs if pair & cell.bit)
            yield cell, [word for way, word in self.ways.items() if others & cell.step(way).bit]
            pairs = [pair for pair in pairs if not pair & cell.bit]


class BorderWords(LoopWords):
    ways = MappingProxyType({UP: "above", DOWN: "below", LEFT: "left of", RIGHT: "right of"})
    thing = "side"
    _order = -1
    _line = "line"

    def noun(self, pair: Cells) -> str:
        return f"the side {self._places([pair], 0, 'and')}"

    def _says(self, places: str, amount: int, *, is_on: bool) -> str:
        line = self._line
        if not is_on:
            return f"there is no {line} {places}"
        return f"there {agree(amount, f'is a {line}', f'are {line}s')} {places}"

    def _at(self, cell: Cell, ways: str) -> str:
        return f"{ways} {cell}"

    def point(self, point: Cell) -> str:
        steps = {UP + LEFT: 0, UP + RIGHT: LEFT, DOWN + LEFT: UP, DOWN + RIGHT: UP + LEFT}
        corner = next(corner for corner, step in steps.items() if point + step in self.board)
        return f"the {CORNERS[corner]} corner of {point.step(steps[corner])}"


class WallWords(BorderWords):
    """The walls of regions lie on the borders too."""

    _drawn = 0b01
    _line = "wall"


class CentreWords(LoopWords):
    ways = MappingProxyType({UP: "upwards", DOWN: "downwards", LEFT: "to the left", RIGHT: "to the right"})
    thing = "way"
    _lead = "out of "

    def noun(self, pair: Cells) -> str:
        return "the link between {} and {}".format(*cells_in(pair))

    def _says(self, places: str, amount: int, *, is_on: bool) -> str:
        return f"the {self.loop} {'leaves' if is_on else 'does not leave'} {places}"

    def _at(self, cell: Cell, ways: str) -> str:
        return f"{cell} {ways}"

    def point(self, point: Cell) -> str:
        return str(point)
