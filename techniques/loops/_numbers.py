"""A count of the sides of one square, as in Slitherlink.

Its sides are numbered clockwise from the top, and a filling is a set of them. Corner k follows side k.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, or_

from deducer.basics.bits import union
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, cells_in
from deducer.basics.cache import remembered
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.rules.general.counts import Count
from deducer.rules.loops.shape import NoBranch
from deducer.rules.loops.track import OFF, ON, Track

DIAGONALS = (UP + RIGHT, DOWN + RIGHT, DOWN + LEFT, UP + LEFT)
_POINTS = (RIGHT, DOWN + RIGHT, DOWN, 0)
"""The step from a cell to the point at each of its corners."""
Fillings = tuple[int, ...]


class Number:
    def __init__(self, rule: Count, track: Track, cell: Cell) -> None:
        self.rule, self.track, self.cell = rule, track, cell
        self.sides = [var for side in track.face_sides(cell) for var in track.at(side)]
        self.links = union(var.spot for var in self.sides)
        self.outer = [track.at(track.round(cell.step(step).bit) & ~self.links) for step in _POINTS]
        """The other links at each corner."""
        self.variables = [*self.sides, *(var for pair in self.outer for var in pair)]
        self.near: dict[int, Number] = {}
        """The numbers one step away, by side or by corner."""

    def fillings(self, state: State) -> Fillings:
        domains = state.domains
        top, right, bottom, left = self.sides
        return _fillings(self.rule.least, self.rule.most, domains[top], domains[right], domains[bottom], domains[left])

    def known(self, state: State) -> list[Fact]:
        return [state.fact(var) for var in self.sides if state[var] != var.full]

    def agreed(self, fillings: Iterable[int], state: State) -> list[Fact]:
        """The open sides that are lines in all the fillings, or in none."""
        always, ever = reduce(and_, fillings), reduce(or_, fillings)
        facts = []
        for side, var in enumerate(self.sides):
            if state[var] != var.full:
                continue
            if always >> side & 1:
                facts.append(var.is_(ON))
            elif not ever >> side & 1:
                facts.append(var.is_(OFF))
        return facts


@remembered
def _fillings(least: int, most: int, *sides: Values) -> Fillings:
    found = []
    for filling in range(1 << len(sides)):
        marks = (ON if filling >> side & 1 else OFF for side in range(len(sides)))
        is_allowed = all(candidates >> mark & 1 for candidates, mark in zip(sides, marks, strict=True))
        if is_allowed and least <= filling.bit_count() <= most:
            found.append(filling)
    return tuple(found)


def numbers(model: Model) -> Sequence[Number]:
    return model.view(_numbers)


def _numbers(model: Model) -> list[Number]:
    tracks = [rule.track for rule in model.rules_of(NoBranch) if rule.track.on_borders]
    return [number for track in tracks for number in _numbers_on(track, model)]


def _numbers_on(track: Track, model: Model) -> list[Number]:
    found = []
    for rule in model.rules_of(Count):
        counts_lines = all(var.slot == track.slot and values == 1 << ON for var, values in rule.facts)
        if counts_lines and len(rule.facts) == 4:
            square = reduce(and_, (var.cells for var in rule.variables))
            found += [Number(rule, track, cell) for cell in cells_in(square)]
    trusted: dict[int, Number] = {number.cell: number for number in found if number.rule not in model.conditions}
    for number in found:
        for way in (UP, DOWN, LEFT, RIGHT, *DIAGONALS):
            if number.cell + way in trusted:
                number.near[way] = trusted[number.cell + way]
    return found
