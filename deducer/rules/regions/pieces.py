"""Regions that have one of some shapes, so that all the places where one could lie can be listed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product, starmap
from typing import NamedTuple

from deducer.basics.bits import bits, lowest, mask_of, span, union
from deducer.basics.board import DOWN, Cell, Cells, cell_at, cells_in, first_cell, flood
from deducer.basics.clock import check_time
from deducer.basics.words import named
from deducer.errors import PuzzleError
from deducer.model.cnf import TRUE, Cnf
from deducer.model.edge_layer import EdgeSet
from deducer.model.rule import BoardRule, Fault
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few
from deducer.reasoning.deduction import later
from deducer.reasoning.region import Grounds, Region
from deducer.rules.regions.division import APART, TOGETHER, Division
from deducer.rules.regions.stencil import Stencil

RECTANGLES = "rectangles"
MOST_PLACES = 30_000
_LARGEST_SPELLED_OUT = 30
Outline = frozenset[tuple[int, int]]
"""A shape, as the rows and columns of its cells, from 0."""


def _block(first: Cell, last: Cell) -> Cells:
    return union(span(first.col, last.col) << DOWN * row for row in range(first.row, last.row + 1))


class Place(NamedTuple):
    """One place for a region."""

    cells: Cells
    inner: EdgeSet
    outer: EdgeSet
    clue: Cell | None


class Pieces(BoardRule):
    """Each region has one of the `shapes` and `sizes`. Its clues, if `Groups` gives it any, are its size."""

    division: Division
    shapes: Collection[Outline] | None
    """None for any rectangle."""
    sizes: Collection[int]
    clues: Mapping[Cell, int | None]
    one_clue_each: bool
    noun: str
    clues_apart: bool = False
    """No region holds two clues, though one may hold none."""
    is_far_reaching = True

    def __attrs_post_init__(self) -> None:
        if len(self.places) > MOST_PLACES:
            raise PuzzleError(
                f"a {self.noun} has too many places to list; give Regions fewer sizes, or Groups a clue in each"
            )

    def in_draft(self) -> "Pieces":
        return Pieces(
            self.division, self.shapes, self.sizes, self.clues, False, self.noun, clues_apart=self.one_clue_each
        )

    @property
    def name(self) -> str:
        return f"the rule on each {self.noun}'s shape and size"

    @property
    def in_practice(self) -> str:
        return f"seeing which {self.noun} can cover each cell"

    @property
    def variables(self) -> Sequence[Var]:
        return self.division.variables

    @cached_property
    def places(self) -> list[Place]:
        edges, clued = self.division.edges, mask_of(self.clues)
        places = []
        for cells in islice(self._all_places(), MOST_PLACES + 1):
            inner = edges.within(cells)
            clue = first_cell(cells & clued) if cells & clued else None
            places.append(Place(cells, inner, edges.round(cells) ^ inner, clue))
        return places

    def _all_places(self) -> Iterator[Cells]:
        board, clued = self.division.board, mask_of(self.clues)
        frame = _block(cell_at(1, 1), cell_at(board.rows, board.cols))
        with_clue: dict[int | None, Cells] = defaultdict(int)
        for cell, size in self.clues.items():
            with_clue[size] |= cell.bit
        for stencil in self._stencils():
            size = stencil.cells.bit_count()
            suitable = with_clue[size] | with_clue[None]
            if size not in self.sizes or (self.one_clue_each and not suitable):
                continue
            blocked, _ = stencil.covering(~board.all | (clued & ~suitable))
            with_some, with_several = stencil.covering(clued)
            corners = frame & ~blocked
            if self.one_clue_each:
                corners &= with_some
            if self.one_clue_each or self.clues_apart:
                corners &= ~with_several
            yield from (stencil.cells << corner for corner in bits(corners))

    def _stencils(self) -> list[Stencil]:
        if self.shapes is not None:
            return [Stencil.of_spots(spots) for spots in sorted(map(sorted, self.shapes))]
        board = self.division.board
        return list(starmap(Stencil.rectangle, product(range(1, board.rows + 1), range(1, board.cols + 1))))

    @cached_property
    def covering(self) -> dict[Cell, list[Place]]:
        found: dict[Cell, list[Place]] = {cell: [] for cell in self.division.board.cells}
        for place in self.places:
            check_time()
            for cell in cells_in(place.cells):
                found[cell].append(place)
        return found

    def drawn(self, state: State) -> tuple[EdgeSet, EdgeSet]:
        """The edges that are joined, and the walls."""
        return state.known(self.division.edges, TOGETHER), state.known(self.division.edges, APART)

    def fitting(self, cell: Cell, state: State) -> list[Place]:
        """The places that are left for the region of a cell."""
        check_time()
        joins, walls = self.drawn(state)
        return [place for place in self.covering[cell] if not (place.inner & walls or place.outer & joins)]

    def unfinished(self, state: State) -> Cells:
        """The cells that have an open edge."""
        return self.division.edges.ends(state.open(self.division.edges))

    def facts(self, joins: EdgeSet, walls: EdgeSet) -> list[Fact]:
        return self.division.edges.are(joins, TOGETHER) + self.division.edges.are(walls, APART)

    def called(self, cell: Cell) -> str:
        return f"the {self.clues[cell] or '?'} at {cell}" if cell in self.clues else f"the {self.noun} of {cell}"

    def region_of(self, cell: Cell, state: State) -> "ListedRegion":
        return ListedRegion(self, cell, state)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        for cell in (*self.clues, *cells_in(changed)):
            if not self.fitting(cell, state):
                region = self.region_of(cell, state)
                would = f"leave {region} no room" if cell in self.clues else f"leave no {self.noun} for {cell}"
                return Fault([self], region.why_no_other_place(), would)
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        """The clues come first, and a region is listed only for the first of its cells."""
        seen = set()
        for cell in sorted(cells_in(self.unfinished(state)), key=lambda cell: cell not in self.clues):
            region = self.region_of(cell, state)
            shapes = region.shapes(most)
            if shapes and frozenset(shapes) not in seen:
                seen.add(frozenset(shapes))
                yield region.cases(shapes)

    def holds(self, state: State) -> bool:
        return all(self.fitting(cell, state) for cell in self.covering)

    def encode(self, cnf: Cnf) -> None:
        chosen = {id(place): self._lies_at(cnf, place) for place in self.places}
        for places in self.covering.values():
            cnf.add(*(chosen[id(place)] for place in places))

    def _lies_at(self, cnf: Cnf, place: Place) -> int:
        if place.cells.bit_count() <= _LARGEST_SPELLED_OUT:
            return cnf.all_of(map(cnf.fact, self.facts(place.inner, place.outer)))
        return cnf.all_of([self._all_are(cnf, place.inner, TOGETHER), self._all_are(cnf, place.outer, APART)])

    def _all_are(self, cnf: Cnf, edges: EdgeSet, value: int) -> int:
        """A literal for many edges, made of one for each half. Large places overlap, and so share most halves."""
        if not edges:
            return TRUE
        first, last = lowest(edges), edges.bit_length() - 1
        if first == last:
            return cnf.lit(self.division.edges.vars[first], value)

        def build() -> int:
            # The roundest number between the ends, so that other sets are cut at the same place.
            zeros = (first ^ last).bit_length() - 1
            middle = (last >> zeros) << zeros
            lower = edges & span(0, middle - 1)
            return cnf.all_of([self._all_are(cnf, lower, value), self._all_are(cnf, edges ^ lower, value)])

        return cnf.once((self.division, value, first, edges >> first), build)


class ListedRegion(Region):
    """The region of one cell, with the `places` that are left for it. They say all that a flood would, and more."""

    def __init__(self, rule: Pieces, cell: Cell, state: State) -> None:
        self.rule = rule
        self.cell = cell
        self.cells = cell.bit
        self.joins, self.walls = rule.drawn(state)
        self.places = rule.fitting(cell, state)

    def __str__(self) -> str:
        return self.rule.called(self.cell)

    def shapes(self, most: int) -> Sequence[Cells] | None:
        return few((place.cells for place in self.places), most)

    def way(self, shape: Cells) -> Way:
        place = next(place for place in self.places if place.cells == shape)
        return Way(later(shape_named, shape), self.rule.facts(place.inner, place.outer))

    def why_no_other_shape(self) -> Grounds:
        return Grounds([self.rule], later(self.why_no_other_place))

    def why_no_other_place(self) -> list[Fact]:
        """An edge against each place that is gone. Those with least against them go first, so that few edges do."""
        all_places = self.rule.covering[self.cell]
        clashes = ((place.inner & self.walls) | (place.outer & self.joins) for place in all_places)
        cited = 0
        for clash in sorted(filter(None, clashes), key=int.bit_count):
            if not clash & cited:
                cited |= 1 << lowest(clash)
        return self.rule.facts(cited & self.joins, cited & self.walls)


def shape_named(cells: Cells) -> str:
    """A rectangle is named by two of its corners."""
    members = cells_in(cells)
    first, last = members[0], members[-1]
    return f"{first} to {last}" if len(members) > 2 and cells == _block(first, last) else named(cells)


def outlines(pictures: Iterable[str]) -> set[Outline]:
    """Each shape, turned and flipped every way, from pictures such as `##./.##`."""
    found = set()
    for picture in pictures:
        spots = {
            (row, col)
            for row, line in enumerate(picture.replace("/", " ").split())
            for col, mark in enumerate(line)
            if mark != "."
        }
        cells = mask_of(cell_at(*spot) for spot in spots)
        if not cells or flood(cells & -cells, cells) != cells:
            raise PuzzleError(f"expected a connected shape such as '##./.##', found {picture!r:.40}")
        for down, right in product((1, -1), (1, -1)):
            flipped = {(row * down, col * right) for row, col in spots}
            found.add(_cornered(flipped))
            found.add(_cornered({(col, row) for row, col in flipped}))
    return found


def polyominoes(most: int) -> set[Outline]:
    """Every shape of up to so many cells."""
    found = latest = {frozenset({(0, 0)})}
    for _ in range(most - 1):
        latest = {larger for shape in latest for larger in _one_larger(shape)}
        found = found | latest
    return found


def _one_larger(shape: Outline) -> Iterator[Outline]:
    for row, col in shape:
        for spot in {(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)} - shape:
            yield _cornered({*shape, spot})


def _cornered(spots: Collection[tuple[int, int]]) -> Outline:
    top, left = min(row for row, _ in spots), min(col for _, col in spots)
    return frozenset((row - top, col - left) for row, col in spots)
