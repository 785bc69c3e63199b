"""The groups that are known at one point of a solve, and how far each can grow."""

from collections.abc import Callable, Iterator
from functools import cached_property
from operator import and_
from typing import TYPE_CHECKING, NamedTuple

from deducer.basics.bits import union
from deducer.basics.board import Cells, beside, blocks, cells_in, components, first_cell, flood
from deducer.basics.cache import remembered
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.minimise import fewest
from deducer.rules.shading.patterns import NoSquare

if TYPE_CHECKING:
    from deducer.rules.groups.sizes import ShadeGroups

_MOST_CELLS_AT_SIGHT = 2


class Group(NamedTuple):
    """Connected cells that are known to be of the shade, and how large they must end up."""

    cells: Cells
    clues: Cells
    least: int
    most: int
    missing: int
    """How many more cells it must take."""
    spare: int
    """How many more it may take."""


class Goal(NamedTuple):
    """One of the `cells` lies in a group with a clue, by some `rules` and `facts`.

    It is a group that has no clue yet, or by a rule against them, a 2x2 block of the other shade.
    """

    cells: Cells
    rules: list[Rule]
    facts: list[Fact]
    name: str

    def needs(self, shade: Shade) -> str:
        if self.rules:
            return f"{self.name} needs a cell that is {shade.noun}"
        return f"{self.name} needs a clue"


class KnownGroups:
    """`cells` are known to be of the shade, and `possible` has those and the others that may be."""

    def __init__(self, rule: "ShadeGroups", cells: Cells, possible: Cells) -> None:
        self.rule = rule
        self.board = rule.shade.layer.board.all
        self.cells = cells
        self.possible = possible
        self.groups = list(map(rule.group, _parts(cells)))
        self._reaches: dict[Cells, Cells] = {}

    def joined(self, cells: Cells) -> Group:
        """The group that some connected cells would make, with all that they touch."""
        return self.rule.group(flood(cells, self.cells))

    @cached_property
    def between(self) -> Cells:
        """The open cells that touch several groups."""
        once = twice = 0
        for group in self.groups:
            border = beside(group.cells)
            twice |= once & border
            once |= border
        return twice & self.possible

    @cached_property
    def owners(self) -> list[Group]:
        """Those with a clue, where each group needs one."""
        return [group for group in self.groups if group.clues] if self.rule.one_clue_each else []

    def reach(self, group: Group, without: Cells = 0) -> Cells:
        """Its cells, and those that it might take."""
        reach = self._reaches.get(group.cells)
        if reach is None:
            allowed = self._allowed(group) if group.spare > 0 else group.cells
            reach = self._reaches[group.cells] = _spread(group.cells, group.spare, allowed)
        if reach & without:
            return _spread(group.cells, group.spare, reach & ~without)
        return reach

    @cached_property
    def reached(self) -> Cells:
        """The cells that some group with a clue can reach."""
        return union(map(self.reach, self.owners))

    def _allowed(self, group: Group) -> Cells:
        """The cells near enough to it, less those of the groups that it cannot join and those that touch them."""
        near = _spread(group.cells, group.spare, self.board)
        if self.rule.one_clue_each and group.clues:
            rivals = self._rivals_of_owner(group, near)
        else:
            touched = (near | beside(near)) & ~group.cells
            others = (other.cells for other in self.groups if other.cells & touched)
            rivals = union(other for other in others if other.bit_count() >= group.spare)
        return (near & self.possible & ~rivals & ~beside(rivals)) | group.cells

    def _rivals_of_owner(self, group: Group, near: Cells) -> Cells:
        """The other groups that have a clue, and those without one that it cannot afford to take whole."""
        rivals = self._clued & ~group.cells
        free = (near & self.possible & ~rivals & ~beside(rivals)) | group.cells
        touched = free | beside(free)
        for other in self._unclued:
            if other & touched:
                steps_to_get_there = group.spare + 1 - other.bit_count()
                if not other & _spread(group.cells, steps_to_get_there, free):
                    rivals |= other
        return rivals

    @cached_property
    def _unclued(self) -> list[Cells]:
        return [group.cells for group in self.groups if not group.clues]

    @cached_property
    def _clued(self) -> Cells:
        return union(group.cells for group in self.groups if group.clues) | self.rule.clue_cells

    def has_rivals(self, group: Group) -> bool:
        """Whether other groups cut its reach short."""
        return self.reach(group) != _spread(group.cells, group.spare, self.possible)

    def goals(self, state: State, among: Cells = -1) -> Iterator[Goal]:
        """Those that lie wholly `among` some cells."""
        if not self.rule.one_clue_each:
            return
        shade = self.rule.shade
        for group in self.groups:
            if not group.clues and not group.cells & ~among:
                yield Goal(group.cells, [], shade.at(group.cells), self.rule.called(group))
        for rule in state.model.view(_against_blocks, self.rule):
            for block in blocks(self.board & ~self.cells & among):
                # A block that is all open says nothing yet, unless no group can get to it.
                if block & ~self.possible or not block & self.reached:
                    name = f"the 2x2 block at {first_cell(block)}"
                    yield Goal(block & self.possible, [rule], shade.not_at(block & ~self.possible), name)

    def _steps_to(self, group: Group, goal: Goal) -> int:
        """The most steps that it can spend on its way. If it takes a cell of another group, it takes all of it."""
        if goal.cells & self.cells:
            return group.spare - (goal.cells.bit_count() - 1)
        return group.spare

    def gets_to(self, group: Group, goal: Goal, without: Cells = 0) -> bool:
        reach = self.reach(group)
        if not goal.cells & reach:
            return False
        return bool(goal.cells & _spread(group.cells, self._steps_to(group, goal), reach & ~without))

    def able_to_reach(self, goal: Goal) -> list[Group]:
        return [group for group in self.owners if self.gets_to(group, goal)]

    def reach_by(self, group: Group, goal: Goal) -> Cells:
        """Its reach if it gets to a goal. Its way to any other cell leaves its way to the goal at some fork."""
        reach, most_steps = self.reach(group), self._steps_to(group, goal)
        from_group = [_spread(group.cells, steps, reach) for steps in range(most_steps + 1)]
        from_goal = [_spread(goal.cells & reach, steps, reach) for steps in range(most_steps + 1)]
        cells = 0
        for steps in range(most_steps + 1):
            on_the_way = union(map(and_, from_group, from_goal[steps::-1]))
            off_a_fork = beside(cells) & reach
            cells |= on_the_way | off_a_fork
            if cells:
                cells |= group.cells | (goal.cells & self.cells)
        return cells

    def shapes(self, group: Group, most: int, goal: Cells = -1) -> tuple[Cells, ...] | None:
        """Each way to finish a group of known size that takes a cell of `goal`. None if they are more than `most`."""
        reach = self.reach(group)
        groups_met = flood(reach, self.cells) & self.cells
        return self.rule.shapes(group.cells, reach, groups_met, goal, most)

    def is_cramped(self, group: Group, changed: Cells) -> bool:
        """Whether it is plain that it has too little room, now that some cells have changed."""
        if not changed & _spread(group.cells, group.spare + 2, self.board):
            return False
        if self.reach(group).bit_count() < group.least:
            return True
        return group.missing == group.spare <= _MOST_CELLS_AT_SIGHT and self.shapes(group, 0) == ()

    def why_around(self, cells: Cells) -> list[Fact]:
        """What is known in and beside some cells, with the whole of each group that is near them."""
        shade = self.rule.shade
        near = cells | (beside(cells) & self.possible)
        groups = flood((near | beside(near)) & self.cells, self.cells)
        return shade.at(groups) + shade.not_at(beside(cells) & ~self.possible)

    def why_settled(self, cells: Cells) -> list[Fact]:
        """What is known of just these cells."""
        return self.rule.shade.at(cells & self.cells) + self.rule.shade.not_at(cells & ~self.possible)

    def why_so(self, is_shown: Callable[["KnownGroups"], bool], kept: Cells = 0) -> list[Fact]:
        """The fewest cells that need be known, besides the `kept` ones and the clues, for something to be shown."""
        kept |= self.rule.clue_cells

        def suffice(some: list[Cells]) -> bool:
            cited = union(some) | kept
            return is_shown(KnownGroups(self.rule, self.cells & cited, self.possible | (self.board & ~cited)))

        settled = self.cells | (self.board & ~self.possible)
        each_settled = [cell.bit for cell in cells_in(settled & ~kept)]
        needed = fewest(each_settled, suffice)
        # Knowing more may seem to lengthen a reach, so the result is checked.
        return self.why_settled(union(needed if suffice(needed) else each_settled) | kept)


@remembered
def _parts(cells: Cells) -> tuple[Cells, ...]:
    return tuple(components(cells))


@remembered
def _spread(cells: Cells, steps: int, allowed: Cells) -> Cells:
    """Some cells, and those that lie within so many steps of them."""
    for _ in range(steps):
        front = beside(cells) & allowed
        if not front:
            break
        cells |= front
    return cells


def shapes_of(
    rule: "ShadeGroups", start: Cells, reach: Cells, groups: Cells, goal: Cells, most: int
) -> tuple[Cells, ...] | None:
    """`KnownGroups.shapes`. A shape that touches one of the `groups` takes all of it."""
    found: list[Cells] = []
    seen: set[Cells] = set()
    growing = [start]
    while growing:
        smaller = growing.pop()
        for cell in cells_in(beside(smaller) & reach):
            cells = flood(smaller | cell.bit, groups)
            if cells in seen:
                continue
            seen.add(cells)
            group = rule.group(cells)
            if rule.objection(group) or not (cells & goal or _spread(cells, group.spare, reach) & goal):
                continue
            if group.missing > 0:
                growing.append(cells)
            else:
                found.append(cells)
        if len(found) > most:
            return None
    return tuple(found)


def _against_blocks(model: Model, groups: "ShadeGroups") -> list[NoSquare]:
    """The rules against a 2x2 block of the other shade."""
    on_the_layer = [rule for rule in model.rules_of(NoSquare) if rule.shade.layer is groups.shade.layer]
    return [rule for rule in on_the_layer if rule.shade != groups.shade and rule not in model.conditions]
