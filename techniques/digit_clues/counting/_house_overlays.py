"""The ways of setting houses against houses that a person would try, and that a puzzle's clues nearly fill."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells
from deducer.basics.words import count, named_or
from deducer.model.model import Model
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.sums.lemmas import houses_named

from ...sums.equations._overlays import OverlayGrid, lines_of
from ._demands import Counted, counted_clues

_MOST_SIFTED = 400
_MOST_KEPT = 40
"""Of the large overlays, and again of the small ones."""
_LOOSE_CELL = 2
"""A cell that no clue covers costs as much as this many covered ones bring."""


class Sides(NamedTuple):
    """The cells that are left once shared ones drop out. Some of the `first` are left `twice`."""

    first: Cells
    twice: Cells
    second: Cells


class Part(NamedTuple):
    clue: Counted
    cells: Cells


class HouseOverlay(NamedTuple):
    """With the `parts` of clues that lie in its first side and in its second, no two of them on one cell."""

    added: Sequence[House]
    taken: Sequence[House]
    sides: Sides
    parts: tuple[list[Part], list[Part]]


def set_against(added: Sequence[House], taken: Sequence[House], first: Cells, second: Cells, doubled: str = "") -> str:
    """How set equivalence opens. `first` and `second` are the cells that are left of each set of houses."""
    full_sets = len(added) - len(taken)
    more = f", and {count(full_sets, 'more full set')}" if full_sets else ""
    return (
        f"Set {houses_named(added)} against {houses_named(taken)}. What they share drops out, "
        f"so {named_or(first, 'the other cells of the first')}{doubled} hold the same digits as "
        f"{named_or(second, 'the other cells of the second')}{more}."
    )


def _sides_of(added: Sequence[House], taken: Sequence[House]) -> Sides | None:
    weights = Counter(cell for house in added for cell in house.cells)
    weights.subtract(cell for house in taken for cell in house.cells)
    if not all(-1 <= weight <= 2 for weight in weights.values()):
        return None
    once, twice, second = (mask_of(cell for cell in weights if weights[cell] == weight) for weight in (1, 2, -1))
    return Sides(once | twice, twice, second)


def _line_sets(size: int) -> Iterator[tuple[int, int]]:
    """Rows and columns, as sets of numbers from 0: lines from an edge, or symmetric ones, or the same both ways."""
    every = (1 << size) - 1
    mirrored = {lines: mask_of(size - 1 - line for line in bits(lines)) for lines in range(1, every)}
    from_an_edge = [lines for run in range(1, size) for lines in ((1 << run) - 1, every ^ ((1 << run) - 1))]
    plain = [*from_an_edge, *(lines for lines, mirror in mirrored.items() if lines == mirror)]
    yield from product(plain, plain)
    for lines, mirror in mirrored.items():
        yield from ((lines, lines), (lines, mirror), (lines, every ^ lines))


class BoxTaken(NamedTuple):
    """What is left in one box of some rows and columns, when the box is taken away so many `times`."""

    worth: int
    times: int
    sides: Sides


class HouseOverlays:
    """Ask through `Model.view`."""

    def __init__(self, model: Model) -> None:
        self.grid = model.view(DigitGrid)
        self.numbered = model.view(OverlayGrid)
        self.clues = model.view(counted_clues)
        self._groups = list(dict.fromkeys(Part(clue, side) for clue in self.clues for side in clue.sides))
        self._masks = sorted({cells for _, cells in self._groups})
        self._given = model.board.all ^ model.start.open(self.grid.digits)
        own = (var for clue in self.clues for var in clue.variables)
        self.variables = list(dict.fromkeys([*self.grid.variables, *own]))

    @cached_property
    def overlays(self) -> list[HouseOverlay]:
        large = self._best(self._lines_and_boxes()) if self.numbered.is_whole else []
        return [*self._best(self._few_houses()), *large]

    def _best(self, choices: Iterator[tuple[Sequence[House], Sequence[House]]]) -> list[HouseOverlay]:
        found: dict[frozenset[Cells], HouseOverlay] = {}
        for added, taken in choices:
            if len(added) < len(taken):
                added, taken = taken, added
            sides = _sides_of(added, taken)
            if sides and (sides.twice or sides.second) and frozenset(sides) not in found:
                parts = self._parts_in(sides.first), self._parts_in(sides.second)
                if sum(map(len, parts)) > 1:
                    found[frozenset(sides)] = HouseOverlay(added, taken, sides, parts)
        return sorted(found.values(), key=self._worth, reverse=True)[:_MOST_KEPT]

    def _parts_in(self, side: Cells) -> list[Part]:
        """The largest first, where a cell that sticks out of the side counts against a clue."""
        inside = [Part(clue, cells) for clue, cells in self._groups if (cells & side).bit_count() > 1]
        inside.sort(key=lambda part: (part.cells & ~side).bit_count() - (part.cells & side).bit_count())
        parts = []
        for clue, cells in inside:
            if (cells & side).bit_count() > 1:
                parts.append(Part(clue, cells & side))
                side &= ~cells
        return parts

    def _worth(self, overlay: HouseOverlay) -> int:
        first, twice, second = overlay.sides
        covered = 0
        for clue, cells in (*overlay.parts[0], *overlay.parts[1]):
            sticking_out = min((side & ~cells).bit_count() for side in clue.sides if side & cells == cells)
            covered += max(cells.bit_count() - sticking_out, 0)
        loose = ((first | second) & ~self._given).bit_count() + twice.bit_count() - covered
        return covered - _LOOSE_CELL * loose

    def _few_houses(self) -> Iterator[tuple[Sequence[House], Sequence[House]]]:
        """One house against one or two that it runs through, such as a diagonal against its corner boxes."""
        for house in self.grid.houses:
            crossed = [other for other in self.grid.houses if (other.mask & house.mask).bit_count() > 1]
            crossed.remove(house)
            for others in (*combinations(crossed, 1), *combinations(crossed, 2)):
                yield others, [house]

    def _lines_and_boxes(self) -> Iterator[tuple[Sequence[House], Sequence[House]]]:
        """Some rows and columns, with each box taken away as often as suits its clues."""
        boxes = [(box, *lines_of(box.mask)) for box in self.numbered.boxes]
        known: dict[tuple[House, int, int], BoxTaken] = {}
        ranked = []
        for rows, columns in dict.fromkeys(_line_sets(self.numbered.size)):
            each = []
            for box, band, stack in boxes:
                key = box, rows & band, columns & stack
                if key not in known:
                    known[key] = self._box_taken(*key)
                each.append(known[key])
            ranked.append((-sum([taken.worth for taken in each]), rows, columns, [taken.times for taken in each]))
        for _, rows, columns, times in sorted(ranked)[:_MOST_SIFTED]:
            if houses := self._fewest_houses(rows, columns, times):
                yield houses

    def _box_taken(self, box: House, rows: int, columns: int) -> BoxTaken:
        in_rows = box.mask & union(self.numbered.rows[row].mask for row in bits(rows))
        in_columns = box.mask & union(self.numbered.columns[column].mask for column in bits(columns))
        neither, one, both = box.mask & ~(in_rows | in_columns), in_rows ^ in_columns, in_rows & in_columns
        options = {1: Sides(both, 0, neither), 0: Sides(one | both, both, 0)}
        if not neither:
            options[2] = Sides(0, 0, one)
        own = [cells & box.mask for cells in self._masks if cells & box.mask]

        def worth(sides: Sides) -> int:
            covered = union(cells for cells in own if not cells & ~sides.first or not cells & ~sides.second)
            loose = (sides.first | sides.second) & ~covered & ~self._given
            return covered.bit_count() - _LOOSE_CELL * (loose.bit_count() + sides.twice.bit_count())

        if box.mask in (neither, one, both):
            options = {(neither, one, both).index(box.mask): Sides(0, 0, 0)}
        return max((BoxTaken(worth(sides), times, sides) for times, sides in options.items()), key=lambda it: it.worth)

    def _fewest_houses(self, rows: int, columns: int, times: Sequence[int]) -> tuple[list[House], list[House]] | None:
        """All the rows, all the columns and all the boxes count the same, so one may be traded for another."""
        grid = self.numbered
        ways = []
        for less_rows, less_columns in product((0, 1), repeat=2):
            counts = {row: (rows >> number & 1) - less_rows for number, row in enumerate(grid.rows)}
            counts |= {column: (columns >> number & 1) - less_columns for number, column in enumerate(grid.columns)}
            counts |= {box: less_rows + less_columns - taken for box, taken in zip(grid.boxes, times, strict=True)}
            if all(abs(count) <= 1 for count in counts.values()):
                added = [house for house, count in counts.items() if count > 0]
                ways.append((added, [house for house, count in counts.items() if count < 0]))
        return min(ways, key=lambda way: sum(map(len, way)), default=None)
