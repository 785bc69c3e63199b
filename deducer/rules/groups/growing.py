"""A group of a shade as a growing region. It is always in one piece, so a flood gives its reach."""

from collections.abc import Iterator, Sequence
from typing import Self

from deducer.basics.bits import mask_of
from deducer.basics.board import Cells, around, beside, cells_in, first_cell, pinches
from deducer.basics.words import listed, named
from deducer.model.variables import Fact
from deducer.reasoning.cases import Way
from deducer.reasoning.deduction import Facts, later
from deducer.reasoning.region import Grounds, GrowingRegion, Merger, Parting
from deducer.rules.groups.known import Group, KnownGroups
from deducer.rules.groups.lemmas import EnoughRoom

_ROOMY = 3
"""A group that can reach this many times its size has a way round any far cell, or none that a person would see."""
_MOST_CELLS_TO_PLACE = 4
_MOST_CELLS_IN_A_CORNER = 7


def is_roomy(reach: Cells, size: int) -> bool:
    return reach.bit_count() > _ROOMY * size + 4


def _shortest_path(start: Cells, end: Cells, free: Cells) -> Cells:
    """The free cells of one way from some cells to some others. None, if there is no way."""
    fronts = [beside(start) & free]
    while fronts[-1] and not fronts[-1] & beside(end):
        free &= ~fronts[-1]
        fronts.append(beside(fronts[-1]) & free)
    if not fronts[-1]:
        return 0
    path, last = 0, end
    for front in reversed(fronts):
        last = first_cell(front & beside(last)).bit
        path |= last
    return path


class GrowingGroup(GrowingRegion):
    def __init__(self, known: KnownGroups, group: Group) -> None:
        super().__init__(group.cells, group.least, group.most)
        self.known = known
        self.group = group
        self.rule = known.rule

    def __str__(self) -> str:
        return self.rule.called(self.group)

    # What it holds, and what it may hold.

    @property
    def must_grow(self) -> bool:
        return self.rule.must_grow(self.group)

    def exits(self, piece: Cells) -> Cells:
        return beside(piece) & self.known.possible

    @property
    def reach(self) -> Cells:
        return self.known.reach(self.group)

    @property
    def bottlenecks(self) -> Cells:
        known, reach = self.known, self.reach
        if is_roomy(reach, self.least):
            return 0
        suspects = reach & ~known.cells
        if reach.bit_count() > self.least + 1:
            # Where it has room to spare, only a cell close by or in a narrow place can matter.
            suspects &= pinches(reach) | around(self.cells)
        return mask_of(c for c in cells_in(suspects) if known.reach(self.group, c.bit).bit_count() < self.least)

    def mergers(self) -> Iterator[Merger]:
        known, rule = self.known, self.rule
        for cell in cells_in(beside(self.cells) & known.between):
            joined = known.joined(cell.bit)
            objection = rule.objection(joined)
            if not objection:
                continue
            first, *others = (group for group in known.groups if group.cells & joined.cells)
            if first == self.group:  # or each of them would say the same
                rules = [rule] if joined.clues.bit_count() > 1 else rule.size_rules(joined)
                grounds = Grounds(rules, rule.shade.at(joined.cells ^ cell.bit), joined.cells ^ cell.bit)
                yield Merger(cell.bit, listed(map(rule.called, others)), objection, grounds)

    def parting(self, other: Self) -> Parting | None:
        """They may not touch, so every path from one to the other has a cell of the other shade."""
        if not (self.rule.one_clue_each and self.group.clues and other.group.clues):
            return None
        room = self.reach | other.reach
        free, gaps = room & ~self.known.cells, []
        while path := _shortest_path(self.cells, other.cells, free):
            gaps.append(path)
            free ^= path
        return Parting(gaps, Grounds([self.rule], later(self._why_no_more_room, other), room))

    def _why_no_more_room(self, other: Self) -> list[Fact]:
        return self.known.why_around(self.reach) + self.known.why_around(other.reach)

    def filled_with(self, other: Self, cells: Cells) -> tuple[list[Fact], str]:
        news = cells & ~self.known.cells
        return self.rule.shade.at(news), self.says_inside(news) if news else ""

    @property
    def is_nearly_done(self) -> bool:
        """Its size is known, and few cells are missing."""
        return 0 < self.missing == self.spare <= _MOST_CELLS_IN_A_CORNER

    def shapes(self, most: int) -> Sequence[Cells] | None:
        """A person goes through them only if it lacks very few cells, or has little room to spare."""
        if not self.is_nearly_done:
            return None
        if self.missing > _MOST_CELLS_TO_PLACE and self.reach.bit_count() > self.least + _MOST_CELLS_TO_PLACE:
            return None
        return self.known.shapes(self.group, most)

    def way(self, shape: Cells) -> Way:
        shade, added = self.rule.shade, shape ^ self.cells
        return Way(later(named, added), shade.at(added) + shade.not_at(self.exits(shape)), added)

    # Its words.

    @property
    def lack(self) -> str:
        return super().lack if self.missing > 0 else "a clue"

    @property
    def objection(self) -> str:
        return self.rule.objection(self.group)

    def says_inside(self, cells: Cells) -> str:
        return self.rule.shade.are(cells)

    def says_outside(self, cells: Cells) -> str:
        shade = self.rule.shade
        if not self.spare and shade.layer.full != 0b11:  # by the time this is told, some may have other numbers
            return f"no other cell beside it is {shade.noun}"
        return shade.are_not(cells)

    # What it cites.

    def why_held(self) -> Grounds:
        rules = [self.rule] if self.objection else self.rule.size_rules(self.group)
        return Grounds(rules, later(self.rule.shade.at, self.cells))

    def why_shut_in(self, piece: Cells) -> Grounds:
        rules = self.rule.size_rules(self.group, EnoughRoom) if self.missing > 0 else [self.rule]
        return Grounds(rules, later(self.known.why_settled, piece | beside(piece)))

    def why_cramped(self, without: Cells) -> Grounds:
        """Where no other group is in the way, its own size and the cells round its reach will do."""
        known, reach = self.known, self.reach
        if known.has_rivals(self.group):
            return Grounds([self.rule], later(known.why_around, reach), reach)
        facts = later(known.why_settled, self.cells | (beside(reach) & ~known.possible))
        return Grounds(self.rule.size_rules(self.group, EnoughRoom), facts, reach)

    def why_no_other_shape(self) -> Grounds:
        return Grounds([self.rule], later(self.known.why_around, self.reach))

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        """A cell that is outside it is of the other shade only if it touches it, or no other group can reach it."""
        shade = self.rule.shade
        return (shade.at(cells) if inside else shade.not_at(cells)), ()
