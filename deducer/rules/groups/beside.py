"""The size of the groups that touch a cell."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import each_bit, mask_of, union
from deducer.basics.board import Cell, Cells, beside, components, first_cell, flood
from deducer.basics.words import count, named, together
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf
from deducer.model.rule import Fault, NumberClue, Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.reasoning.deduction import Facts, later, now
from deducer.reasoning.region import Grounds, GrowingRegion, Merger, RegionSource
from deducer.rules.groups.lemmas import linked_within
from deducer.rules.groups.spreading import spreads, within
from deducer.shapes import Area


class GroupsBeside(NumberClue, Rule, RegionSource):
    """The groups of a shade that touch a cell have `number` cells in all. The cell itself is in none."""

    shade: Shade
    cell: Cell
    number: int
    can_be_dropped = True

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.shade, Shade) or not isinstance(self.cell, Cell):
            raise PuzzleError("GroupsBeside takes one shade, such as shading.shaded, and then a cell")
        if type(self.number) is not int or self.number < 0:
            raise PuzzleError(f"{self.cell}: expected a number from 0 for GroupsBeside, found {self.number!r:.40}")

    @cached_property
    def area(self) -> Cells:
        """A group that goes further has too many cells already."""
        cells = self.shade.layer.board.cells
        return mask_of(cell for cell in cells if 0 < cell.distance(self.cell) <= self.number + 1)

    @cached_property
    def variables(self) -> Sequence[Var]:
        return self.shade.layer.at(self.area)

    def group(self, state: State) -> "Counted":
        return state.memo(Counted, self)

    def regions(self, state: State) -> Sequence["Counted"]:
        return [self.group(state)]

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        group = self.group(state)
        shapes = group.shapes(most) if group.missing > 0 else None
        if shapes is not None:
            yield group.cases(shapes)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        group = self.group(state)
        if group.spare < 0:
            return Fault([self], self.shade.at(group.cells), f"give {self} too many cells")
        if not group.missing:
            return None
        room = group.reach.bit_count()
        if room < self.number:
            lack = f"room for only {count(room, 'cell')}" if room else "no room"
            return Fault([self], list(now(group.why_cramped(0).facts)), f"leave {self} {lack}")
        if all(group.with_cell(cell).bit_count() > self.number for cell in each_bit(group.undecided)):
            would = f"leave {self} short, as with {named(group.undecided, 'or')} it would have too many cells"
            return Fault([self], group.why_settled(group.with_cell(group.undecided), group.cells), would)
        return None

    def holds(self, state: State) -> bool:
        return not self.group(state).missing

    def assured_by(self, state: State) -> Sequence[Fact] | None:
        group = self.group(state)
        return None if group.missing or group.undecided else group.why_settled(group.cells, group.cells)

    def truth(self, cnf: Cnf) -> int:
        """If there are more cells than the number, there are more within one step more than it."""
        linked = linked_within(cnf, self.shade, self.cell, self.number + 1, any_start=True)
        members = [literal for cell, literal in linked.items() if cell != self.cell]
        return cnf.equals(cnf.count(members, self.number + 1), self.number)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))


class Counted(GrowingRegion):
    """The cells that a clue counts. They grow as one region, held together by the clue's own cell."""

    def __init__(self, rule: GroupsBeside, state: State) -> None:
        self.rule = rule
        self.shade = rule.shade
        self.root = rule.cell.bit
        self.known = rule.shade.known(state) & rule.area
        self.free = rule.shade.open(state) & rule.area
        super().__init__(flood(self.root, self.known) ^ self.root, rule.number, rule.number)

    def __str__(self) -> str:
        return self.rule.name

    # What it holds, and what it may hold.

    def exits(self, piece: Cells) -> Cells:
        return beside(piece | self.root) & self.free

    def with_cell(self, cell: Cells) -> Cells:
        return flood(self.cells | cell, self.known)

    @cached_property
    def reach(self) -> Cells:
        return within(self.root, self.missing, self.known, self.free) ^ self.root

    @property
    def bottlenecks(self) -> Cells:
        def room_without(cell: Cells) -> int:
            return flood(self.root, self.reach ^ cell).bit_count() - 1

        close_by = within(self.root, 2, self.known, self.free) & self.free
        suspects = self.reach & self.free if self.reach.bit_count() <= 2 * self.least else close_by
        return union(cell for cell in each_bit(suspects & self.reach) if room_without(cell) < self.least)

    def mergers(self) -> Iterator[Merger]:
        if self.spare <= 0:
            return
        for cell in each_bit(self.undecided):
            joined = self.with_cell(cell)
            if joined.bit_count() > self.most:
                names = self._groups(joined & ~self.cells & ~cell)
                grounds = Grounds([self.rule], self.shade.at(joined ^ cell), joined ^ cell)
                yield Merger(cell, names, self._too_many, grounds)

    def shapes(self, most: int) -> Sequence[Cells] | None:
        return spreads(self.root, self.known & self.reach, self.free & self.reach, 1 << self.most, most)

    def left_out(self, shape: Cells) -> Cells:
        return self.exits(shape)

    def way(self, shape: Cells) -> Way:
        added = shape & self.free
        return Way(later(self._gain, shape), self.shade.at(added) + self.shade.not_at(self.exits(shape)), added)

    def _gain(self, shape: Cells) -> str:
        joined = shape & self.known & ~self.cells
        return named(shape & self.free) + (f" (joining {self._groups(joined)})" if joined else "")

    def cases(self, shapes: Iterable[Cells]) -> Cases:
        return super().cases(shapes)._replace(opening=f"{self} can get the {self.lack} that it lacks only with")

    # Its words.

    @staticmethod
    def _groups(cells: Cells) -> str:
        return together(f"the group at {first_cell(group)}" for group in components(cells))

    @property
    def _too_many(self) -> str:
        return f"have more than {count(self.most, 'cell')}"

    @property
    def objection(self) -> str:
        return self._too_many if self.spare < 0 else ""

    def says_inside(self, cells: Cells) -> str:
        return self.shade.are(cells)

    def says_outside(self, cells: Cells) -> str:
        return self.shade.are_not(cells)

    def room(self, *, is_spoken_of: bool = False) -> list[Area]:
        """With one line in the key for all the clues."""
        return [Area(self.reach & ~self.cells, "within the clue's reach", is_spoken_of=is_spoken_of)]

    # What it cites.

    def why_settled(self, cells: Cells, fenced: Cells) -> list[Fact]:
        """The known cells among some, and the barred cells round some others."""
        fence = beside(fenced | self.root) & self.rule.area & ~self.known & ~self.free
        return self.shade.at(cells & self.known) + self.shade.not_at(fence)

    def why_held(self) -> Grounds:
        return Grounds([self.rule], later(self.shade.at, self.cells))

    def why_shut_in(self, piece: Cells) -> Grounds:
        return Grounds([self.rule], later(self.why_settled, piece, piece))

    def why_cramped(self, without: Cells) -> Grounds:
        return self.why_no_other_shape()

    def why_no_other_shape(self) -> Grounds:
        return Grounds([self.rule], later(self.why_settled, self.reach, self.reach))

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        """A cell that it does not take touches it, and so is of the other shade."""
        return (self.shade.at(cells) if inside else self.shade.not_at(cells)), ()
