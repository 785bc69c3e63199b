"""Almost locked sets: cells of one group that have one candidate more than there are cells."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of
from deducer.basics.board import Cells
from deducer.basics.words import listed, named, numbers
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, NoRepeat, digit_grid

from ._chain_text import so_not

_LARGEST_SET = 4
_MOST_CELLS = 6


class _Set(NamedTuple):
    """It holds all of its digits but one."""

    cells: Cells
    held: Values
    group: NoRepeat
    places: dict[int, Cells]
    seeing: dict[int, Cells]
    """For each digit, the places elsewhere that see all of its places here."""

    def __str__(self) -> str:
        if self.cells.bit_count() == 1:
            return f"{named(self.cells)} is {numbers(self.held)}"
        return f"{named(self.cells)} in {self.group} hold all but one of {listed(bits(self.held))}"


@technique(on=digit_grid, difficulty=5.6, title="WXYZ-wing")
def wxyz_wing(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """Three cells of a house have four candidates between them, and a fourth cell has just two of those, X and Z.

    It sees every X of the three, so either it is Z, or they go without X and one of them is Z.
    """
    sets = _sets(grid, state, 3)
    for one in sets:
        if one.cells.bit_count() == 1:
            for other in sets:
                if other.cells.bit_count() == 3 and not one.held & ~other.held:
                    yield from _linked(grid, one, other)


@technique(on=digit_grid, difficulty=7.5, title="ALS-XZ")
def als_xz(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """Two almost locked sets, of six cells at most in all, both have the candidates X and Z.

    Such a set is some cells of a house that hold all but one of their candidates. If every X of one set sees every X
    of the other, one set goes without X and so holds Z. Then Z leaves every cell that sees all the Zs of both.
    """
    found = []
    for one, other in combinations(_sets(grid, state, _LARGEST_SET), 2):
        size = (one.cells | other.cells).bit_count()
        if (one.held & other.held).bit_count() > 1 and size <= _MOST_CELLS:
            found += [(size, deduction) for deduction in _linked(grid, one, other)]
    fewest = min((size for size, _ in found), default=0)
    return (deduction for size, deduction in found if size == fewest)


def _sets(grid: DigitGrid, state: State, largest: int) -> list[_Set]:
    sets: dict[Cells, _Set] = {}
    for group in grid.sights:
        if not isinstance(group, NoRepeat):
            continue
        for cells, held in _with_few_digits(group, state, largest + 1):
            if held.bit_count() == cells.bit_count() + 1 and cells not in sets:
                places, seeing = {}, {}
                for digit in bits(held):
                    everywhere = state.places(grid.digits, digit)
                    places[digit] = cells & everywhere
                    seeing[digit] = grid.seeing_all(places[digit]) & everywhere
                sets[cells] = _Set(cells, held, group, places, seeing)
    return list(sets.values())


def _with_few_digits(group: NoRepeat, state: State, most: int) -> list[tuple[Cells, Values]]:
    """Each choice of a group's open cells that has at most so many candidates between them, with those."""
    found = [(0, 0)]
    for var in group.variables:
        more = state[var]
        if more.bit_count() > 1:
            found += [(cells | var.cells, held | more) for cells, held in found if (held | more).bit_count() <= most]
    return found


def _linked(grid: DigitGrid, one: _Set, other: _Set) -> Iterator[Deduction]:
    if one.cells & other.cells:
        return
    shared = bits(one.held & other.held)
    for x in shared:
        if other.places[x] & ~one.seeing[x]:
            continue
        for z in shared:
            if z != x and (losers := one.seeing[z] & other.seeing[z]):
                yield _one_has_z(grid, one, other, x, z, losers)


def _one_has_z(grid: DigitGrid, one: _Set, other: _Set, x: int, z: int, losers: Cells) -> Deduction:
    holders = one.places[z] | other.places[z]
    rules = [part.group for part in (one, other) if part.cells.bit_count() > 1]
    sights = grid.sights_between(one.places[x], other.places[x]) + grid.sights_between(losers, holders)
    facts = []
    for part in (one, other):
        for var in grid.digits.at(part.cells):
            lacking = mask_of(digit for digit in (x, z) if not part.places[digit] & var.cells)
            facts.append(var.within(part.held & ~lacking))
    return Deduction(
        grid.digits.are_not(losers, z),
        rules=[*rules, *sights],
        facts=facts,
        text=(
            f"{one}, and {other}. They cannot both have {x}, since {named(one.places[x], 'or')} "
            f"would see {named(other.places[x], 'or')}. The one that goes without has {z}, so "
            f"{named(holders, 'or')} is {z}. {so_not(grid, losers, z, holders)}"
        ),
    )
