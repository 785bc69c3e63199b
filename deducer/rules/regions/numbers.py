"""Regions of one size that may not touch. Then each cell can hold its region's size, and the walls follow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from deducer.basics.bits import bits, is_single, union
from deducer.basics.board import Cell, Cells, beside, cells_in, components, first_cell, flood
from deducer.basics.edges import Edges
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Fault, Rule
from deducer.model.shade import Shade
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Layer, Values, Var
from deducer.rules.groups.sizes import ShadeGroups
from deducer.rules.regions.division import APART, TOGETHER, Division
from deducer.shapes import Label, Shape

_LARGEST_UNCLUED = 9
"""Larger regions with no clue are rare, so all their sizes share one value."""
FEW_SIZES = 3
"""A person notes what a cell can be only when that is little."""


class Sizes(Layer):
    """The size of each cell's region. The value `large` stands for any size above the others."""

    def __init__(self, model: Model, clues: Mapping[Cell, int | None]) -> None:
        largest = max([_LARGEST_UNCLUED, *filter(None, clues.values())])
        self.large = min(largest, len(model.board.cells)) + 1
        self.clues = clues
        super().__init__(model, "size", range(1, self.large + 1), label=self._label, answer=False)

    def _label(self, value: int) -> int | str:
        return value if value < self.large else f"over {value - 1}"

    def noun(self, value: int) -> str:
        return super().noun(value) if value < self.large else f"in a region of {self._label(value)}"

    def worth_trying(self, state: State, var: Var) -> Values:
        """A person tries a number where a region could grow, and any number in a dead end or a cell with few left."""
        is_dead_end = (beside(var.cells) & state.open(self)).bit_count() < 2
        if is_dead_end or state[var].bit_count() <= FEW_SIZES:
            return state[var]
        return union(state[other] for other in self.at(beside(var.cells) & self.board.all & ~state.open(self)))

    def are_not_round(self, cells: Cells, size: int) -> list[Fact]:
        """That no cell which touches these has this size."""
        return self.are_not(beside(cells) & self.board.all, size)

    def holds_one_large(self, room: Cells) -> bool:
        """Whether it is too small for two large regions that touch, and so differ in size."""
        return room.bit_count() <= 2 * self.large

    def draw(self, state: State) -> Iterable[Shape]:
        for cell in cells_in(self.board.all & ~state.open(self)):
            value = state.value(self[cell])
            if not self.clues.get(cell) and 0 < value < self.large:
                yield Label(cell, str(value), "entry")


class SizesApart(BoardRule):
    """Two cells that touch share a region exactly when their regions have one size."""

    division: Division
    sizes: Sizes
    eliminates = upkeep_reads_state = True

    @property
    def name(self) -> str:
        return "the rule that regions of one size do not touch"

    @property
    def in_practice(self) -> str:
        return "keeping regions of one size apart"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.sizes.vars.values(), *self.division.variables]

    def upkeep(self, state: State, var: Var) -> Iterator[Elimination]:
        """Two settled sizes settle the edge between their cells, unless both are large."""
        sizes = self.sizes
        if var.layer is not sizes or not is_single(state[var]):
            return
        cell, mine = first_cell(var.cells), state.fact(var)
        for other in sizes.board.neighbours(cell):
            theirs = state.fact(sizes[other])
            are_both_large = mine.values == theirs.values == 1 << sizes.large
            # Two equal clues are joined by a step, so that the steps alone give the answer.
            are_equal_clues = sizes.clues.get(cell) and sizes.clues.get(cell) == sizes.clues.get(other)
            if is_single(theirs.values) and not are_both_large and not are_equal_clues:
                edge = self.division.pairs[cell.bit | other.bit]
                yield Elimination(edge.is_(TOGETHER if mine.values == theirs.values else APART), self, (mine, theirs))

    def fault(self, state: State, changed: Cells) -> Fault | None:
        """An empty cell near the change, with few numbers left or in a small pocket, that has room for none."""
        empty, near = state.open(self.sizes), changed | beside(changed)
        pockets = union(pocket for pocket in components(empty) if pocket & near and pocket.bit_count() <= FEW_SIZES)
        for var in self.sizes.at((near & empty) | pockets):
            is_worth_a_look = var.cells & pockets or state[var].bit_count() <= FEW_SIZES
            if is_worth_a_look and all(self._room_if_too_small(var.cells, size, state) for size in bits(state[var])):
                return self._no_number_fits(var, state)
        return None

    def _no_number_fits(self, var: Var, state: State) -> Fault:
        sizes, groups = self.sizes, state.model.view(groups_by_size, self.sizes)
        rules: list[Rule] = [self]
        facts = [var.is_not(size) for size in bits(var.full & ~state[var])]
        for size in bits(state[var]):
            room = self._room_if_too_small(var.cells, size, state)
            if size in groups:
                rules.append(groups[size])
                facts += groups[size].known(state).why_around(room)
            else:
                facts += sizes.are_not_round(room, size)
        return Fault(rules, facts, f"leave {var} too little room for any number that it may be")

    def _room_if_too_small(self, cell: Cells, size: int, state: State) -> Cells:
        """The room that an empty cell has as a number, if that is too little. It joins no region that is finished."""
        free = state.places(self.sizes, size)
        if rule := state.model.view(groups_by_size, self.sizes).get(size):
            known = rule.known(state)
            if known.joined(cell).spare < 0:
                return cell
            free &= ~beside(union(group.cells for group in known.groups if not group.spare))
        room = flood(cell, free)
        return room if room.bit_count() < size else 0

    def holds(self, state: State) -> bool:
        areas = self.division.areas(state)
        size_at = {cell: area.bit_count() for area in areas for cell in cells_in(area)}
        for area in areas:
            size = area.bit_count()
            if not all(map(state.allows, self.sizes.are(area, min(size, self.sizes.large)))):
                return False
            if any(size_at[cell] == size for cell in cells_in(beside(area) & self.sizes.board.all)):
                return False
        return True

    def encode(self, cnf: Cnf) -> None:
        for pair in self.division.all_edges.pairs():
            joined = cnf.lit(self.division.pairs[pair], TOGETHER)
            one, other = self.sizes.at(pair)
            for value in bits(self.sizes.full):
                cnf.add(-joined, -cnf.lit(one, value), cnf.lit(other, value))
                cnf.add(-joined, cnf.lit(one, value), -cnf.lit(other, value))
                if value < self.sizes.large:
                    cnf.add(joined, -cnf.lit(one, value), -cnf.lit(other, value))

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        """Only large regions need more: each is large enough, and differs from those that it touches."""
        yield from self._cuts_by_room(cnf, state)
        if state.known(self.sizes, self.sizes.large):
            yield from self._cuts_by_shape(cnf, state)

    def _cuts_by_room(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        """An area that is closed off may be too small for a large region, or for two with a wall between them."""
        large = Shade(self.sizes, self.sizes.large)
        for room in components(large.possible(state)):
            if room.bit_count() < self.sizes.large:
                for literal in large.literals(cnf, room):
                    yield [-literal, *large.literals(cnf, beside(room))]
            if self.sizes.holds_one_large(room):
                for pair in Edges.within(room & large.known(state)).pairs():
                    wall = self.division.pairs[pair].is_(APART)
                    if state.knows(wall):
                        not_both = (-literal for literal in large.literals(cnf, pair))
                        yield [-cnf.fact(wall), *not_both, *large.literals(cnf, beside(room))]

    def _cuts_by_shape(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        """A finished region that is called large may be too small, or touch another of its size."""
        division, large = self.division, self.sizes.large
        known, large_cells = division.known(state), state.known(self.sizes, large)
        areas = [area for area in division.areas(state) if area & large_cells and not known.open.beside(area)]

        def is_not_a_region(area: Cells) -> list[int]:
            walls = division.walls(division.all_edges.between(area, ~area))
            joins = division.joined(known.unwalled.between(area, area))
            return [-cnf.fact(fact) for fact in walls + joins]

        for area in areas:
            if area.bit_count() < large:
                ways_out = division.joined(division.all_edges.between(area, ~area))
                yield [-cnf.lit(self.sizes[first_cell(area)], large), *map(cnf.fact, ways_out)]
            for other in areas:
                if other & beside(area) and other.bit_count() == area.bit_count():
                    yield is_not_a_region(area) + is_not_a_region(other)


def groups_by_size(model: Model, sizes: Sizes) -> dict[int, ShadeGroups]:
    return {rule.shade.value: rule for rule in model.rules_of(ShadeGroups) if rule.shade.layer is sizes}


def add_sizes(model: Model, division: Division, clues: Mapping[Cell, int | None], noun: str) -> None:
    """The cells of each size are a shade whose groups have that size, and so get the techniques of islands."""
    sizes = Sizes(model, clues)
    model.add(SizesApart(division, sizes))
    for edge in division.variables:
        edge.supposed = False  # the walls follow from the numbers
    model.worth_supposing |= dict.fromkeys(sizes.vars.values(), sizes.worth_trying)
    for size in range(1, sizes.large):
        own: dict[Cell, int | None] = {cell: size for cell, clue in clues.items() if clue == size}
        model.add(ShadeGroups(Shade(sizes, size), noun, (size, size), own, one_clue_each=False))
    model.give(*(sizes[cell].is_(clue) for cell, clue in clues.items() if clue))
