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
from deducer.rules.regions.division import APART, TOGETHER, Regions
from deducer.rules.regions.stencil import Stencil

RECTANGLES = "rectangles"
MOST_PLACES = 30_000
_LARGEST_SPELLED_OUT = 30
Outline = frozenset[tuple[int, int]]
"""A shape, as the rows and columns of its cells, from 0."""


def _block(first: Cell, last: Cell) -> Cells:
    return union(span(first.col, last.col) << DOWN * row for row in range(first.row, last.row + 1))


class Piece(NamedTuple):
    """One place for a region."""

    cells: Cells
    inner: EdgeSet
    outer: EdgeSet
    clue: Cell | None

    def __str__(self) -> str:
        first, *_, last = cells_in(self.cells) * 2
        is_block = self.cells == _block(first, last) and self.cells.bit_count() > 2
        return f"{first} to {last}" if is_block else named(self.cells)


class Pieces(BoardRule):
    """Each region has one of the `shapes` and `sizes`. Its clues, if `Groups` gives it any, are its size."""

    regions: Regions
    shapes: Collection[Outline] | None
    """None for any rectangle."""
    sizes: Collection[int]
    clues: Mapping[Cell, int | None]
    one_clue_each: bool
    noun: str
    is_far_reaching = True

    def __attrs_post_init__(self) -> None:
        if len(self.pieces) > MOST_PLACES:
            raise PuzzleError(
                f"a {self.noun} has too many places to list; give Regions fewer sizes, or Groups a clue in each"
            )

    clues_apart: bool = False
    """No region holds two clues, though one may hold none."""

    def in_draft(self) -> "Pieces":
        return Pieces(self.regions, self.shapes, self.sizes, self.clues, False, self.noun, self.one_clue_each)

    @property
    def name(self) -> str:
        return f"the rule on each {self.noun}'s shape and size"

    @property
    def variables(self) -> Sequence[Var]:
        return self.regions.variables

    @cached_property
    def pieces(self) -> list[Piece]:
        edges, clued, pieces = self.regions.edges, mask_of(self.clues), []
        for cells in islice(self._places(), MOST_PLACES + 1):
            inner, clue = edges.within(cells), first_cell(cells & clued) if cells & clued else None
            pieces.append(Piece(cells, inner, edges.round(cells) ^ inner, clue))
        return pieces

    def _places(self) -> Iterator[Cells]:
        board, clued = self.regions.board, mask_of(self.clues)
        frame = _block(cell_at(1, 1), cell_at(board.rows, board.cols))
        with_clue: dict[int | None, Cells] = defaultdict(int)
        for cell, size in self.clues.items():
            with_clue[size] |= cell.bit
        for stencil in self._stencils():
            size = stencil.cells.bit_count()
            suitable = with_clue[size] | with_clue[None]
            if size not in self.sizes or (self.one_clue_each and not suitable):
                continue
            blocked, _ = stencil.covering(~board.all | clued & ~suitable)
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
        board = self.regions.board
        return list(starmap(Stencil.rectangle, product(range(1, board.rows + 1), range(1, board.cols + 1))))

    @cached_property
    def covering(self) -> dict[Cell, list[Piece]]:
        found: dict[Cell, list[Piece]] = {cell: [] for cell in self.regions.board.cells}
        for piece in self.pieces:
            check_time()
            for cell in cells_in(piece.cells):
                found[cell].append(piece)
        return found

    def drawn(self, state: State) -> tuple[EdgeSet, EdgeSet]:
        """The edges that are joined, and the walls."""
        return state.known(self.regions.edges, TOGETHER), state.known(self.regions.edges, APART)

    def fitting(self, cell: Cell, state: State) -> list[Piece]:
        """The places that are left for the region of a cell."""
        check_time()
        joins, walls = self.drawn(state)
        return [piece for piece in self.covering[cell] if not (piece.inner & walls or piece.outer & joins)]

    def unfinished(self, state: State) -> Cells:
        """The cells that have an open edge."""
        return self.regions.edges.ends(state.open(self.regions.edges))

    def facts(self, joins: EdgeSet, walls: EdgeSet) -> list[Fact]:
        return self.regions.edges.are(joins, TOGETHER) + self.regions.edges.are(walls, APART)

    def why(self, cell: Cell, state: State) -> list[Fact]:
        """Edges enough to rule out the other places for the region of a cell."""
        (joins, walls), cited = self.drawn(state), 0
        clashes = (piece.inner & walls | piece.outer & joins for piece in self.covering[cell])
        for clash in sorted(filter(None, clashes), key=int.bit_count):
            cited |= 0 if clash & cited else clash & -clash
        return self.facts(cited & joins, cited & walls)

    def called(self, cell: Cell) -> str:
        return f"the {self.clues[cell] or '?'} at {cell}" if cell in self.clues else f"the {self.noun} of {cell}"

    def fault(self, state: State, changed: Cells) -> Fault | None:
        for cell in (*self.clues, *cells_in(changed)):
            if not self.fitting(cell, state):
                would = (
                    f"leave {self.called(cell)} no room" if cell in self.clues else f"leave no {self.noun} for {cell}"
                )
                return Fault([self], self.why(cell, state), would)
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        seen = set()
        for cell in sorted(cells_in(self.unfinished(state)), key=lambda cell: cell not in self.clues):
            if (pieces := few(self.fitting(cell, state), most)) and (key := frozenset(pieces)) not in seen:
                seen.add(key)
                ways = [Way(str(piece), self.facts(piece.inner, piece.outer)) for piece in pieces]
                yield Cases(
                    [self], later(self.why, cell, state), f"{self.called(cell)} can be only", ways, "", cell.bit
                )

    def holds(self, state: State) -> bool:
        return all(self.fitting(cell, state) for cell in self.covering)

    def encode(self, cnf: Cnf) -> None:
        chosen = {id(piece): self._lies_at(cnf, piece) for piece in self.pieces}
        for pieces in self.covering.values():
            cnf.add(*(chosen[id(piece)] for piece in pieces))

    def _lies_at(self, cnf: Cnf, piece: Piece) -> int:
        if piece.cells.bit_count() <= _LARGEST_SPELLED_OUT:
            return cnf.all_of(map(cnf.fact, self.facts(piece.inner, piece.outer)))
        return cnf.all_of([self._all_are(cnf, piece.inner, TOGETHER), self._all_are(cnf, piece.outer, APART)])

    def _all_are(self, cnf: Cnf, edges: EdgeSet, value: int) -> int:
        """A literal for many edges, made of one for each half. Large places overlap, and so share most halves."""
        if not edges:
            return TRUE
        first, last = lowest(edges), edges.bit_length() - 1
        if first == last:
            return cnf.lit(self.regions.edges.vars[first], value)

        def build() -> int:
            # The roundest number between the ends, so that other sets are cut at the same place.
            zeros = (first ^ last).bit_length() - 1
            lower = edges & span(0, (last >> zeros << zeros) - 1)
            return cnf.all_of([self._all_are(cnf, lower, value), self._all_are(cnf, edges ^ lower, value)])

        return cnf.once((self.regions, value, first, edges >> first), build)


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
        for down, right, turned in product((1, -1), (1, -1), (False, True)):
            found.add(
                _cornered({(col * right, row * down) if turned else (row * down, col * right) for row, col in spots})
            )
    return found


def polyominoes(most: int) -> set[Outline]:
    """Every shape of up to so many cells."""
    found = latest = {frozenset({(0, 0)})}
    for _ in range(most - 1):
        steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
        latest = {
            _cornered({*shape, (r + down, c + right)}) for shape in latest for r, c in shape for down, right in steps
        }
        found = found | latest
    return found


def _cornered(spots: Collection[tuple[int, int]]) -> Outline:
    top, left = min(row for row, _ in spots), min(col for _, col in spots)
    return frozenset((row - top, col - left) for row, col in spots)
