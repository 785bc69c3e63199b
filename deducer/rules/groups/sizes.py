"""The connected groups of a shade: their sizes, and the clues that they hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from deducer.basics.bits import mask_of
from deducer.basics.board import Cell, Cells, beside, cells_in, components, first_cell, flood
from deducer.basics.cache import Viewed, remembered
from deducer.basics.words import count, named
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.reasoning.deduction import later
from deducer.rules.groups.plan import Group, Plan, shapes_of
from deducer.rules.shading.patterns import ShadeRule

Sizes = tuple[int, int]
"""The least and the most."""
_LARGEST_WRITTEN_OUT = 3
_LARGEST_SHARED = 16
_MOST_WRITTEN_OUT = 300_000
"""Steps of a path times the cells that it may reach, for all the clues."""
_MOST_CELLS_TO_PLACE = 4
_MOST_CELLS_IN_A_CORNER = 7


class ShadeGroups(ShadeRule, Viewed):
    """Each group has one of the `sizes`. A clue is the size of its group, unless it is None."""

    noun: str
    sizes: Sizes
    clues: Mapping[Cell, int | None]
    one_clue_each: bool
    clues_apart: bool = False
    """No group holds two clues, though one may hold none."""
    is_far_reaching = True

    @property
    def name(self) -> str:
        return f"the rule on each {self.noun}'s {'clue' if self.one_clue_each else 'size'}"

    @cached_property
    def clue_cells(self) -> Cells:
        return mask_of(self.clues)

    @cached_property
    def group(self) -> Callable[[Cells], Group]:
        return remembered(self._group)

    @cached_property
    def shapes(self) -> Callable[[Cells, Cells, Cells, Cells, int], tuple[Cells, ...] | None]:
        """Kept with the rule, so that they go when its puzzle does."""
        return remembered(partial(shapes_of, self))

    def _group(self, cells: Cells) -> Group:
        least, most = self.sizes
        for cell in cells_in(clues := cells & self.clue_cells):
            if size := self.clues[cell]:
                least, most = max(least, size), min(most, size)
        return Group(cells, clues, least, most)

    def objection(self, group: Group) -> str:
        """What is wrong with it however it grows, as in `it would ...`."""
        if group.clues.bit_count() > 1 and (self.one_clue_each or self.clues_apart or group.least > group.most):
            return f"have {count(group.clues.bit_count(), 'clue')} ({named(group.clues)})"
        return f"have {count(group.cells.bit_count(), 'cell')}, more than {group.most}" if group.spare < 0 else ""

    def in_draft(self) -> Rule:
        return ShadeGroups(self.shade, self.noun, self.sizes, self.clues, False, True) if self.one_clue_each else self

    def must_grow(self, group: Group) -> bool:
        return group.lacks > 0 or (self.one_clue_each and not group.clues)

    def called(self, group: Group) -> str:
        if group.clues:
            return f"the {self.noun} of the {self.clues[cell := first_cell(group.clues)] or '?'} at {cell}"
        return f"the {self.noun} at {first_cell(group.cells)}"

    def grounds(self, group: Group, kind: type["GroupSize"] | None = None) -> list[Rule]:
        """A lemma where the size alone decides, which the exact solver can check from the cells close by."""
        if group.least != group.most or not (kind or self._is_written_out(group.most)):
            return [self]
        return [self.size_of(first_cell(group.clues or group.cells), group.most, kind)]

    def _is_written_out(self, size: int) -> bool:
        """Where a group may hold many clues, a large one would be counted again for each."""
        return size <= (self._largest_afforded if self.one_clue_each else _LARGEST_SHARED)

    @cached_property
    def _largest_afforded(self) -> int:
        """The clauses of a clue grow as the cube of its size, so on a large board only the smaller ones get any."""
        cells, spent = len(self.shade.layer.board.cells), 0
        sizes = sorted(filter(None, self.clues.values()))
        for size in sizes:
            spent += size * min(size * size, cells)
            if spent > _MOST_WRITTEN_OUT:
                return size - 1
        return max([cells, *sizes])

    def size_of(self, cell: Cell, size: int, kind: type["GroupSize"] | None = None) -> "GroupSize":
        return self.view(kind or GroupSize, cell, size)

    def plan(self, state: State) -> "Plan":
        return state.memo(ShadeGroups._plan, self)

    def _plan(self, state: State) -> "Plan":
        return Plan(self, self.shade.known(state), self.shade.possible(state))

    def holds(self, state: State) -> bool:
        plan = self.plan(state)
        return not self.clue_cells & ~plan.known and not any(
            self.objection(g) or self.must_grow(g) for g in plan.groups
        )

    def fault(self, state: State, changed: Cells) -> Fault | None:
        plan, shade = self.plan(state), self.shade
        for group in plan.groups:
            if objection := self.objection(group):
                return Fault([self], shade.at(group.cells), f"make one {self.noun} {objection}")
            if group.lacks > 0 and plan.is_cramped(group, changed):
                return Fault([self], plan.why(plan.reach(group), state), f"leave {self.called(group)} too little room")
        for call in plan.calls(state, ~plan.reached):
            facts = shade.settled(shade.layer.board.all, state)
            return Fault([self, *call.rules], facts, f"leave {call.what} out of any {self.noun}'s reach")
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        plan = self.plan(state)
        for group in plan.groups:
            if _is_pictured(group, plan) and (shapes := plan.shapes(group, most)) is not None:
                lacks = f"{self.called(group)} lacks {count(group.lacks, 'cell')}"
                facts, ways = later(plan.why, plan.reach(group), state), self._ways(group, shapes, plan)
                yield Cases(
                    [self], facts, f"{lacks}, and can take only", ways, f"{lacks}, and no shape fits.", group.cells
                )

    def answers(self, state: State, most: int) -> Iterator[Cases]:
        """The ways in which some group can reach a cell that has no clue yet, or break up a 2x2 block."""
        plan = self.plan(state)
        for call in plan.calls(state):
            able, ways = [group for group in plan.owners if plan.reach(group) & call.cells], list[Way]()
            for group in able:
                is_few = 0 < group.lacks == group.spare <= _MOST_CELLS_IN_A_CORNER
                if not is_few or (shapes := plan.shapes(group, most - len(ways), call.cells)) is None:
                    break
                ways += self._ways(group, shapes, plan, f"{self.called(group)} takes ")
            else:
                needs, facts = call.needs(self.shade), later(self.shade.settled, self.shade.layer.board.all, state)
                opening, none = f"{needs}, and gets it only if", f"{needs}, and no {self.noun} that reaches it fits."
                yield Cases([self, *call.rules], facts, opening, ways, none, call.cells)

    def _ways(self, group: Group, shapes: Iterable[Cells], plan: Plan, start: str = "") -> list[Way]:
        shade = self.shade
        return [
            Way(
                later(_taking, start, shape ^ group.cells),
                shade.at(shape ^ group.cells) + shade.not_at(beside(shape) & plan.possible),
            )
            for shape in shapes
        ]

    def encode(self, cnf: Cnf) -> None:
        """What it would take too many clauses to say is left to `cuts`."""
        shade, (least, most) = self.shade, self.sizes
        sized = {cell: size for cell, size in self.clues.items() if size}
        for cell in self.clues:
            cnf.add(*shade.literals(cnf, cell.bit))
        for cell, size in sized.items():
            if self._is_written_out(size):
                self.size_of(cell, size).encode(cnf)
            cnf.add(TRUE if least <= size <= most else FALSE)
        for cell in shade.layer.board.cells if least == most <= _LARGEST_WRITTEN_OUT else ():
            self.size_of(cell, most).encode(cnf)
        if self.one_clue_each:
            written = {clue: size for clue, size in sized.items() if self._is_written_out(size)}
            owned = {clue: _within(cnf, shade, clue, size - 1) for clue, size in written.items()}
            for cell in shade.layer.board.cells:
                owners = [cells[cell] for cells in owned.values() if cell in cells]
                cnf.at_most_one(owners)
                if len(written) == len(self.clues):
                    cnf.add(-cnf.lit(shade.layer[cell], shade.value), *owners)

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        shade, known = self.shade, self.shade.known(state)
        for group in map(self.group, components(known)):
            if self.objection(group):
                cells = group.clues & -group.clues or group.cells & -group.cells
                while not self.objection(self.group(cells)):
                    cells |= first_cell(beside(cells) & group.cells).bit
                yield [-literal for literal in shade.literals(cnf, cells)]
        for room in map(self.group, components(shade.possible(state))):
            is_lost = self.one_clue_each and not room.clues
            for cell in cells_in(room.cells) if is_lost or room.lacks > 0 else ():
                if is_lost or room.cells.bit_count() < self.group(cell.bit).least:
                    yield [-cnf.lit(shade.layer[cell], shade.value), *shade.literals(cnf, beside(room.cells))]


def _is_pictured(group: Group, plan: Plan) -> bool:
    """Whether a person would go through its shapes: it lacks few cells, or has little room to spare."""
    if not 0 < group.lacks == group.spare <= _MOST_CELLS_IN_A_CORNER:
        return False
    return group.lacks <= _MOST_CELLS_TO_PLACE or plan.reach(group).bit_count() <= group.least + _MOST_CELLS_TO_PLACE


def _taking(start: str, cells: Cells) -> str:
    return start + named(cells)


class GroupSize(Rule):
    """What the rule on groups says of the one that holds a cell. A step cites this, which proves far less."""

    rule: ShadeGroups
    cell: Cell
    size: int
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [self.rule] if self.rule.group(self.cell.bit)[2:] == (self.size, self.size) else []

    @property
    def name(self) -> str:
        return f"the {self.size} at {self.cell}" if self.clue else f"the size of the {self.rule.noun} at {self.cell}"

    @property
    def clue(self) -> str | None:
        return str(self.cell) if self.cell in self.rule.clues else None

    @property
    def where(self) -> Cells:
        return self.cell.bit

    @property
    def variables(self) -> Sequence[Var]:
        return self.rule.variables

    def holds(self, state: State) -> bool:
        known = self.rule.shade.known(state)
        return not known & self.cell.bit or flood(self.cell.bit, known).bit_count() == self.size

    def encode(self, cnf: Cnf) -> None:
        shade = self.rule.shade
        members = _within(cnf, shade, self.cell, self.size - 1)
        cnf.add(-members[self.cell], cnf.equals(cnf.count(members.values(), self.size + 1), self.size))
        for cell, member in members.items():
            for other in shade.layer.board.neighbours(cell):
                cnf.add(-member, -cnf.lit(shade.layer[other], shade.value), members.get(other, FALSE))


class EnoughRoom(GroupSize):
    """Only that the group is no smaller, which needs no counting."""

    def holds(self, state: State) -> bool:
        return not self._too_small(state)

    def _too_small(self, state: State) -> Cells:
        possible = self.rule.shade.possible(state)
        room = flood(self.cell.bit & possible, possible)
        return room if room.bit_count() < self.size else 0

    def encode(self, cnf: Cnf) -> None:
        """It is all in `cuts`."""

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        shade = self.rule.shade
        if room := self._too_small(state):
            yield [-cnf.lit(shade.layer[self.cell], shade.value), *shade.literals(cnf, beside(room))]


def _within(cnf: Cnf, shade: Shade, start: Cell, steps: int) -> dict[Cell, int]:
    """For each cell, a literal that is true when a path of the shade leads to it in so many steps at most."""

    def build() -> dict[Cell, int]:
        board, reached = shade.layer.board, {start: cnf.lit(shade.layer[start], shade.value)}
        for step in range(1, steps + 1):
            # The steps of any path have the parity of its distance.
            for cell in cells_in(
                beside(front := mask_of(c for c in reached if (c.distance(start) + step) % 2)) & board.all
            ):
                if cell != start:
                    ways = (reached[other] for other in cells_in(beside(cell.bit) & front))
                    reached[cell] = cnf.all_of((cnf.lit(shade.layer[cell], shade.value), cnf.any_of(ways)))
        return reached

    return cnf.once((shade, start, steps), build)
