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

    @property
    def spare(self) -> int:
        return self.most - self.cells.bit_count()

    @property
    def lacks(self) -> int:
        return self.least - self.cells.bit_count()


class Call(NamedTuple):
    """One of the `cells` lies in a group with a clue, by some `rules` and `facts`."""

    cells: Cells
    rules: list[Rule]
    facts: list[Fact]
    what: str

    def needs(self, shade: Shade) -> str:
        return f"{self.what} needs {f'a cell that is {shade.noun}' if self.rules else 'a clue'}"


class Plan:
    def __init__(self, rule: "ShadeGroups", known: Cells, possible: Cells) -> None:
        self.rule, self.known, self.possible = rule, known, possible
        self.groups = list(map(rule.group, _parts(known)))
        self._reaches: dict[Group, Cells] = {}

    def holding(self, cells: Cells) -> Group:
        return next(group for group in self.groups if group.cells & cells)

    def joined(self, cells: Cells) -> Group:
        """The group that some connected cells would make, with all that they touch."""
        return self.rule.group(flood(cells, self.known))

    def allowed(self, group: Group) -> Cells:
        """The cells within its stretch, less those of the groups that it cannot join and those that touch them."""
        stretch = _spread(group.cells, group.spare, self.rule.shade.layer.board.all)
        if self.rule.one_clue_each and group.clues:
            rivals = self.clued & ~group.cells
            free = stretch & self.possible & ~rivals & ~beside(rivals) | group.cells
            near = free | beside(free)
            for other in self._strays:
                if other & near and not other & _spread(group.cells, group.spare + 1 - other.bit_count(), free):
                    rivals |= other
        else:
            near = (stretch | beside(stretch)) & ~group.cells
            rivals = union(
                other.cells for other in self.groups if other.cells & near and other.cells.bit_count() >= group.spare
            )
        return stretch & self.possible & ~rivals & ~beside(rivals) | group.cells

    @cached_property
    def _strays(self) -> list[Cells]:
        """The groups that have no clue yet. One that takes a cell next to such a group must afford all of it."""
        return [group.cells for group in self.groups if not group.clues]

    @cached_property
    def clued(self) -> Cells:
        return union(group.cells for group in self.groups if group.clues) | self.rule.clue_cells

    def reach(self, group: Group, without: Cells = 0) -> Cells:
        """Its cells, and those that it might take."""
        if (known := self._reaches.get(group)) is None:
            allowed = self.allowed(group) if group.spare > 0 else group.cells
            known = self._reaches[group] = _spread(group.cells, group.spare, allowed)
        return _spread(group.cells, group.spare, known & ~without) if known & without else known

    def takes(self, group: Group, call: Call, without: Cells = 0) -> bool:
        """Whether it can answer a call. A group that takes a cell of another takes all of it."""
        if not call.cells & (reach := self.reach(group)):
            return False
        more = call.cells.bit_count() - 1 if call.cells & self.known else 0
        return bool(call.cells & _spread(group.cells, group.spare - more, reach & ~without))

    def reach_by(self, group: Group, call: Call) -> Cells:
        """Its reach if it answers a call. Its way to any other cell leaves its way to the call at some fork."""
        reach, whole = self.reach(group), call.cells & self.known
        spare, cells = group.spare - max(whole.bit_count() - 1, 0), 0
        outward = [_spread(group.cells, steps, reach) for steps in range(spare + 1)]
        back = [_spread(call.cells & reach, steps, reach) for steps in range(spare + 1)]
        for steps in range(spare + 1):
            cells |= beside(cells) & reach | union(map(and_, outward, back[steps::-1]))
            if cells:
                cells |= group.cells | whole
        return cells

    def has_rivals(self, group: Group) -> bool:
        """Whether other groups cut its reach short."""
        return self.reach(group) != _spread(group.cells, group.spare, self.possible)

    @cached_property
    def owners(self) -> list[Group]:
        """Those with a clue, where each group needs one."""
        return [group for group in self.groups if group.clues] if self.rule.one_clue_each else []

    @cached_property
    def reached(self) -> Cells:
        return union(map(self.reach, self.owners))

    def calls(self, state: State, among: Cells = -1) -> Iterator[Call]:
        """The groups that have no clue yet, and the 2x2 blocks that need one of their cells in a group.

        Only those that lie wholly `among` some cells.
        """
        shade = self.rule.shade
        for group in self.groups if self.rule.one_clue_each else ():
            if not group.clues and not group.cells & ~among:
                yield Call(group.cells, [], shade.at(group.cells), self.rule.called(group))
        for rule in state.model.view(_against_blocks, self.rule):
            for block in blocks(shade.layer.board.all & ~self.known & among):
                if (block & self.possible).bit_count() < 4 or not block & self.reached:
                    what = f"the 2x2 block at {first_cell(block)}"
                    yield Call(block & self.possible, [rule], shade.not_at(block & ~self.possible), what)

    def shapes(self, group: Group, most: int, goal: Cells = -1) -> tuple[Cells, ...] | None:
        """Each way to finish a group of known size that takes a cell of `goal`. None if they are more than `most`."""
        reach = self.reach(group)
        return self.rule.shapes(group.cells, reach, flood(reach, self.known) & self.known, goal, most)

    def is_cramped(self, group: Group, changed: Cells) -> bool:
        """Now that some cells have changed."""
        if not changed & _spread(group.cells, group.spare + 2, self.rule.shade.layer.board.all):
            return False
        if self.reach(group).bit_count() < group.least:
            return True
        return group.lacks == group.spare <= _MOST_CELLS_AT_SIGHT and self.shapes(group, 0) == ()

    def why(self, cells: Cells, state: State) -> list[Fact]:
        """What is known in and beside some cells, with the whole of each group that is near them."""
        shade, near = self.rule.shade, cells | beside(cells) & self.possible
        groups = flood((near | beside(near)) & self.known, self.known)
        return shade.at(groups) + shade.not_at(beside(cells) & ~self.possible)

    def why_so(self, shown: Callable[["Plan"], object], kept: Cells = 0) -> list[Fact]:
        """The fewest cells that need be known, besides the `kept` ones and the clues, for something to be shown."""
        shade, board = self.rule.shade, self.rule.shade.layer.board.all
        kept |= self.rule.clue_cells

        def suffice(some: list[Cells]) -> bool:
            cells = union(some) | kept
            return bool(shown(Plan(self.rule, self.known & cells, self.possible | board & ~cells)))

        settled = [cell.bit for cell in cells_in((self.known | board & ~self.possible) & ~kept)]
        # Knowing more may seem to lengthen a reach, so the result is checked.
        cells = union(least if suffice(least := fewest(settled, suffice)) else settled) | kept
        return shade.at(cells & self.known) + shade.not_at(cells & ~self.possible)


@remembered
def _parts(cells: Cells) -> tuple[Cells, ...]:
    return tuple(components(cells))


@remembered
def _spread(cells: Cells, steps: int, allowed: Cells) -> Cells:
    for _ in range(steps):
        if not (front := beside(cells) & allowed):
            break
        cells |= front
    return cells


def shapes_of(
    rule: "ShadeGroups", start: Cells, reach: Cells, known: Cells, goal: Cells, most: int
) -> tuple[Cells, ...] | None:
    found, seen, growing = list[Cells](), set(), [start]
    while growing:
        cells = growing.pop()
        for cell in cells_in(beside(cells) & reach):
            if (more := flood(cells | cell.bit, known)) not in seen:
                seen.add(more)
                if not rule.objection(grown := rule.group(more)) and (
                    more & goal or _spread(more, grown.spare, reach) & goal
                ):
                    (growing if grown.lacks > 0 else found).append(more)
        if len(found) > most:
            return None
    return tuple(found)


def _against_blocks(model: Model, groups: "ShadeGroups") -> list[NoSquare]:
    others = (
        rule
        for rule in model.rules_of(NoSquare)
        if rule.shade.layer is groups.shade.layer and rule.shade != groups.shade
    )
    return [rule for rule in others if groups.one_clue_each and rule not in model.conditions]
