"""The connected groups of a shade: their sizes, and the clues that they hold."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from deducer.basics.bits import mask_of
from deducer.basics.board import Cell, Cells, beside, cells_in, components, first_cell
from deducer.basics.cache import Viewed, remembered
from deducer.basics.words import count, named
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.rule import Fault, Rule
from deducer.model.state import State
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.reasoning.deduction import Text, later, now
from deducer.reasoning.region import RegionSource, too_many_cells
from deducer.rules.groups.growing import GrowingGroup
from deducer.rules.groups.known import Goal, Group, KnownGroups, shapes_of
from deducer.rules.groups.lemmas import GroupSize, linked_within
from deducer.rules.shading.patterns import ShadeRule

_LARGEST_WRITTEN_OUT = 3
_LARGEST_SHARED = 16
_MOST_WRITTEN_OUT = 300_000
"""Steps of a path times the cells that it may reach, for all the clues."""


class ShadeGroups(ShadeRule, RegionSource, Viewed):
    """Each group has one of the `sizes`. A clue is the size of its group, unless it is None."""

    noun: str
    sizes: tuple[int, int]
    """The least and the most."""
    clues: Mapping[Cell, int | None]
    one_clue_each: bool
    clues_apart: bool = False
    """No group holds two clues, though one may hold none."""
    is_far_reaching = True

    @property
    def name(self) -> str:
        return f"the rule on each {self.noun}'s {'clue' if self.one_clue_each else 'size'}"

    @property
    def in_practice(self) -> str:
        return f"seeing how far each {self.noun} can grow"

    def in_draft(self) -> Rule:
        if not self.one_clue_each:
            return self
        return ShadeGroups(self.shade, self.noun, self.sizes, self.clues, one_clue_each=False, clues_apart=True)

    @cached_property
    def clue_cells(self) -> Cells:
        return mask_of(self.clues)

    # One group.

    @cached_property
    def group(self) -> Callable[[Cells], Group]:
        return remembered(self._group)

    def _group(self, cells: Cells) -> Group:
        least, most = self.sizes
        clues = cells & self.clue_cells
        for cell in cells_in(clues):
            if size := self.clues[cell]:
                least, most = max(least, size), min(most, size)
        return Group(cells, clues, least, most, missing=least - cells.bit_count(), spare=most - cells.bit_count())

    @cached_property
    def shapes(self) -> Callable[[Cells, Cells, Cells, Cells, int], tuple[Cells, ...] | None]:
        """Kept with the rule, so that they go when its puzzle does."""
        return remembered(partial(shapes_of, self))

    def objection(self, group: Group) -> str:
        """What is wrong with it however it grows, as in `it would ...`."""
        if group.clues.bit_count() > 1 and (self.one_clue_each or self.clues_apart or group.least > group.most):
            return f"have {count(group.clues.bit_count(), 'clue')} ({named(group.clues)})"
        return too_many_cells(group.cells, group.most) if group.spare < 0 else ""

    def must_grow(self, group: Group) -> bool:
        return group.missing > 0 or (self.one_clue_each and not group.clues)

    def called(self, group: Group) -> str:
        if not group.clues:
            return f"the {self.noun} at {first_cell(group.cells)}"
        cell = first_cell(group.clues)
        return f"the {self.noun} of the {self.clues[cell] or '?'} at {cell}"

    def size_rules(self, group: Group, kind: type[GroupSize] = GroupSize) -> list[Rule]:
        """A lemma where the size alone decides, which the exact solver can check from the cells close by."""
        is_too_large_to_count = kind is GroupSize and not self._is_written_out(group.most)
        if group.least != group.most or is_too_large_to_count:
            return [self]
        return [self.size_of(first_cell(group.clues or group.cells), group.most, kind)]

    def size_of(self, cell: Cell, size: int, kind: type[GroupSize] = GroupSize) -> GroupSize:
        return self.view(kind, cell, size)

    # All the groups of a state.

    def known(self, state: State) -> KnownGroups:
        return state.memo(ShadeGroups._known, self)

    def _known(self, state: State) -> KnownGroups:
        return KnownGroups(self, self.shade.known(state), self.shade.possible(state))

    def regions(self, state: State) -> Sequence[GrowingGroup]:
        """The groups, but for those that are finished and closed off."""
        return state.memo(ShadeGroups._regions, self)

    def _regions(self, state: State) -> list[GrowingGroup]:
        known = self.known(state)
        beside_open = beside(known.possible & ~known.cells)
        return [
            GrowingGroup(known, group)
            for group in known.groups
            if group.cells & beside_open or self.must_grow(group) or self.objection(group)
        ]

    def holds(self, state: State) -> bool:
        known = self.known(state)
        if self.clue_cells & ~known.cells:
            return False
        return not any(self.objection(group) or self.must_grow(group) for group in known.groups)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        known = self.known(state)
        for group in known.groups:
            if objection := self.objection(group):
                return Fault([self], self.shade.at(group.cells), f"make one {self.noun} {objection}")
            if group.missing > 0 and known.is_cramped(group, changed):
                reach = known.reach(group)
                room = f"room for only {count(reach.bit_count(), 'cell')}"
                lack = room if reach.bit_count() < group.least else "no shape of the right size"
                return Fault([self], known.why_around(reach), f"leave {self.called(group)} {lack}")
        for goal in known.goals(state, among=~known.reached):
            facts = known.why_settled(known.board)
            return Fault([self, *goal.rules], facts, f"leave {goal.name} out of every clue's reach")
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        for region in self.regions(state):
            shapes = region.shapes(most)
            if shapes is not None:
                yield region.cases(shapes)

    def answers(self, state: State, most: int) -> Iterator[Cases]:
        """The ways in which some group can reach a cell that has no clue yet, or break up a 2x2 block."""
        known = self.known(state)
        for goal in known.goals(state):
            ways = _ways_to(goal, known, most)
            if ways is not None:
                needs = goal.needs(self.shade)
                opening = f"{needs}, and gets it only if"
                none = f"{needs}, and no {self.noun} that reaches it fits."
                yield Cases([self, *goal.rules], later(known.why_settled, known.board), opening, ways, none, goal.cells)

    # Clauses.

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

    def encode(self, cnf: Cnf) -> None:
        """What it would take too many clauses to say is left to `cuts`."""
        least, most = self.sizes
        numbers = {cell: size for cell, size in self.clues.items() if size}
        written = {cell: size for cell, size in numbers.items() if self._is_written_out(size)}
        for cell in self.clues:
            cnf.add(*self.shade.literals(cnf, cell.bit))
        for cell, size in numbers.items():
            if cell in written:
                self.size_of(cell, size).encode(cnf)
            cnf.add(TRUE if least <= size <= most else FALSE)
        if least == most <= _LARGEST_WRITTEN_OUT:
            for cell in self.shade.layer.board.cells:
                self.size_of(cell, most).encode(cnf)
        if self.one_clue_each:
            self._encode_one_owner(cnf, written)

    def _encode_one_owner(self, cnf: Cnf, written: Mapping[Cell, int]) -> None:
        """No cell is linked to two clues. If all the clues are written out, each of the shade is linked to one."""
        shade = self.shade
        groups = [linked_within(cnf, shade, clue, size - 1) for clue, size in written.items()]
        for cell in shade.layer.board.cells:
            owners = [members[cell] for members in groups if cell in members]
            cnf.at_most_one(owners)
            if len(written) == len(self.clues):
                cnf.add(-cnf.lit(shade.layer[cell], shade.value), *owners)

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        shade = self.shade
        for group in map(self.group, components(shade.known(state))):
            if self.objection(group):
                yield [-literal for literal in shade.literals(cnf, self._objectionable_part(group))]
        for room in map(self.group, components(shade.possible(state))):
            has_no_clue = self.one_clue_each and not room.clues
            if not has_no_clue and room.missing <= 0:
                continue
            for cell in cells_in(room.cells):
                if has_no_clue or room.cells.bit_count() < self.group(cell.bit).least:
                    yield [-cnf.lit(shade.layer[cell], shade.value), *shade.literals(cnf, beside(room.cells))]

    def _objectionable_part(self, group: Group) -> Cells:
        """Few of its cells that are wrong already, so that the clause against them is short."""
        cells = first_cell(group.clues or group.cells).bit
        while not self.objection(self.group(cells)):
            cells |= first_cell(beside(cells) & group.cells).bit
        return cells


def _ways_to(goal: Goal, known: KnownGroups, most: int) -> list[Way] | None:
    """Each shape of each group that takes a cell of the goal. None if they are too many, or too hard to list."""
    ways: list[Way] = []
    for group in known.owners:
        if not known.reach(group) & goal.cells:
            continue
        region = GrowingGroup(known, group)
        shapes = known.shapes(group, most - len(ways), goal.cells) if region.is_nearly_done else None
        if shapes is None:
            return None
        ways += [Way(later(_takes, region, way.words), way.facts) for way in map(region.way, shapes)]
    return ways


def _takes(region: GrowingGroup, cells: Text) -> str:
    return f"{region} takes {now(cells)}"
