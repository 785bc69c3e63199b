"""Irregular regions set against the rows and columns that they nearly follow."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import is_single, union
from deducer.basics.board import Cells, first_cell
from deducer.basics.words import are, capital, listed, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, by_places, choices, digit_grid

from ._required_digit import needed_among

_MOST_LEFTOVERS = 6
_MOST_LINES = 6


class Leftovers(NamedTuple):
    """Some neighbouring lines, as many regions, and the cells that only the lines, or only the regions, cover."""

    grid: DigitGrid
    lines: tuple[House, ...]
    regions: tuple[House, ...]
    uncovered: Cells
    sticking_out: Cells

    @property
    def variables(self) -> list[Var]:
        return self.grid.digits.at(self.uncovered | self.sticking_out)

    @property
    def band(self) -> str:
        first, last = (line.name.split()[-1] for line in (self.lines[0], self.lines[-1]))
        through = "and" if len(self.lines) == 2 else "to"
        return self.lines[0].name if first == last else f"{self.lines[0].kind}s {first} {through} {last}"

    @property
    def match(self) -> str:
        if len(self.lines) == 1:
            return f"{self.band} holds the same digits as {self.regions[0]}"
        return f"{self.band} hold the same digits as the regions at {listed(each.cells[0] for each in self.regions)}"

    @property
    def law(self) -> str:
        return (
            f"{capital(self.match)}. Without the cells that they share, {named(self.uncovered)} must match "
            f"{named(self.sticking_out)}{'' if is_single(self.uncovered) else ', in some order'}."
        )


def leftovers(model: Model) -> list[Leftovers]:
    found: dict[frozenset[Cells], Leftovers] = {}
    for grid in digit_grid(model):
        regions = [house for house in grid.houses if house.kind == "region"]
        if not regions:
            continue
        for band in _bands(grid):
            inside = union(line.mask for line in band)
            near = [region for region in regions if (region.mask & ~inside).bit_count() <= _MOST_LEFTOVERS]
            for chosen in combinations(near, len(band)):
                covered = union(region.mask for region in chosen)
                uncovered, sticking_out = inside & ~covered, covered & ~inside
                if 0 < uncovered.bit_count() <= _MOST_LEFTOVERS:
                    split = Leftovers(grid, band, chosen, uncovered, sticking_out)
                    found.setdefault(frozenset((uncovered, sticking_out)), split)
    return list(found.values())


def _bands(grid: DigitGrid) -> Iterator[tuple[House, ...]]:
    """Each few rows, or columns, that lie side by side, fewest first."""
    for count in range(1, min(grid.digits.size, _MOST_LINES + 1)):
        for kind in ("row", "column"):
            lines = [house for house in grid.houses if house.kind == kind]
            for start in range(len(lines) - count + 1):
                yield tuple(lines[start : start + count])


def _difficulty(split: Leftovers) -> float:
    size = split.uncovered.bit_count()
    return 3.2 if size <= 2 else round(3.2 + 0.2 * min(size, 4), 1)


class _AllLeftovers:
    def __init__(self, model: Model) -> None:
        self.splits, self.variables = leftovers(model), model.view(DigitGrid).variables


def _all_leftovers(model: Model) -> list[_AllLeftovers]:
    if not digit_grid(model):
        return []
    subject = _AllLeftovers(model)
    return [subject] if subject.splits else []


@technique(on=_all_leftovers, difficulty=3.2)
def law_of_leftovers(subject: _AllLeftovers, state: State) -> Iterator[Deduction]:
    """Compare some whole lines with as many regions that nearly cover them. The cells that stick out hold the same
    digits as the cells left uncovered, so a digit that is impossible on one side leaves the other.

    A digit that is placed on one side is needed on the other. With one place there it goes in it, and with more it
    leaves the cells that see them all.
    """
    for split in subject.splits:
        for side, other in ((split.uncovered, split.sticking_out), (split.sticking_out, split.uncovered)):
            yield from _missing_on(side, other, split, state)
            if other & state.open(split.grid.digits):
                yield from _placed_on(side, other, split, state)


def _missing_on(side: Cells, other: Cells, split: Leftovers, state: State) -> Iterator[Deduction]:
    digits = split.grid.digits
    here, there = digits.at(side), digits.at(other)
    if gone := union(state[var] for var in there) & ~union(state[var] for var in here):
        losers = [var for var in there if state[var] & gone]
        yield Deduction(
            [var.without(gone) for var in losers],
            rules=[*split.lines, *split.regions],
            facts=[var.without(gone) for var in here],
            text=(
                f"{split.law} There is no {numbers(gone)} in {named(side, 'or')}, "
                f"so {are(union(var.cells for var in losers), f'not {numbers(gone)}')}."
            ),
            difficulty=_difficulty(split),
            look=side | other,
        )


def _placed_on(side: Cells, other: Cells, split: Leftovers, state: State) -> Iterator[Deduction]:
    digits = split.grid.digits
    for digit in digits.values:
        known = state.known(digits, digit)
        if known & side and not known & other:
            cell = first_cell(known & side)
            yield from needed_among(
                split.grid,
                state,
                1 << digit,
                other,
                rules=[*split.lines, *split.regions],
                facts=[digits[cell].is_(digit)],
                why=f"{split.law} As {cell} is {digit}, the other side has one too.",
                difficulty=max(3.4, _difficulty(split)),
            )


def _jigsaw(model: Model) -> list[DigitGrid]:
    return [grid for grid in digit_grid(model) if any(house.kind in ("region", "extra") for house in grid.houses)]


@technique(on=_jigsaw, difficulty=3.7, in_chains=False)
def double_pointing(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """If two regions have a digit only within two lines, it leaves the rest of those lines. Likewise if two rows, or
    two columns, have it only within two regions, which is also called double line/box reduction.
    """
    digits = grid.digits
    for digit in digits.values:
        for bases, inside, covers, rest in _double_crossings(grid, state.places(digits, digit)):
            yield Deduction(
                digits.are_not(rest, digit),
                rules=[*bases, *covers],
                facts=later(digits.are_not, (bases[0].mask | bases[1].mask) ^ inside, digit),
                text=(
                    f"{capital(listed(bases))} each need a {digit}, and all their places for it lie in "
                    f"{listed(covers)}. That uses up the {digit}s of both, so {are(rest, f'not {digit}')}."
                ),
                difficulty=3.8 if bases[0].is_line else 3.7,
                look=inside,
            )


class _DoubleCrossing(NamedTuple):
    """Two houses, their places, two houses of the other sort that hold them all, and the other places of those."""

    bases: list[House]
    inside: Cells
    covers: list[House]
    rest: Cells


@by_places
def _double_crossings(grid: DigitGrid, places: Cells) -> list[_DoubleCrossing]:
    found: list[_DoubleCrossing] = []
    unsettled = [house for house, _ in choices(grid, places)]
    regions = [house for house in unsettled if not house.is_line]
    for kind in ("row", "column"):
        lines = [house for house in unsettled if house.kind == kind]
        found += _two_within_two(places, regions, lines)
        found += _two_within_two(places, lines, regions)
    return found


def _two_within_two(places: Cells, bases: list[House], covers: list[House]) -> Iterator[_DoubleCrossing]:
    crossed = {base: [cover for cover in covers if cover.mask & base.mask & places] for base in bases}
    narrow = [base for base in bases if len(crossed[base]) >= 2 and _in_two(base.mask & places, crossed[base])]
    for one, two in combinations(narrow, 2):
        if one.mask & two.mask & places:
            continue
        inside = (one.mask | two.mask) & places
        for first, second in combinations(crossed[one], 2):
            covered = (first.mask | second.mask) & places
            if not inside & ~covered and covered != inside:
                yield _DoubleCrossing([one, two], inside, [first, second], covered ^ inside)


def _in_two(cells: Cells, houses: list[House]) -> bool:
    return any(not cells & ~one.mask & ~two.mask for one, two in combinations(houses, 2))
