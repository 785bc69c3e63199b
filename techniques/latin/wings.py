"""A few cells with few candidates, one of which must hold a certain digit."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from deducer.basics.bits import bits, is_single, lowest
from deducer.basics.board import Cell, Cells
from deducer.basics.words import named, numbers
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.reasoning.deduction import Deduction, Link
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, digit_grid

from ._chain_text import chain_step, so_not, unusual_sights
from ._links import Node, Strong, place_pairs


@technique(on=digit_grid, difficulty=4.2, title="XY-wing")
def xy_wing(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A cell that is X or Y sees one that is X or Z and one that is Y or Z.

    Whichever it is, one of those two is Z, so Z leaves every cell that sees both. It is also called a Y-wing.
    """
    return _wings(grid, state, 2)


@technique(on=digit_grid, difficulty=4.4, title="XYZ-wing")
def xyz_wing(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A cell that is X, Y or Z sees one that is X or Z and one that is Y or Z.

    Whichever it is, one of the three is Z, so Z leaves every cell that sees them all.
    """
    return _wings(grid, state, 3)


@technique(on=digit_grid, difficulty=4.4, title="W-wing")
def w_wing(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """Two cells are each X or Y, and some house has two places for X, one seeing each of them.

    They cannot both be X, so one is Y, and Y leaves every cell that sees both.
    """
    peers = grid.peers
    for (one, pair), (other, other_pair) in combinations(_with_candidates(grid, state, 2), 2):
        if pair != other_pair or peers[one] & other.bit:
            continue
        for x, y in permutations(bits(pair)):
            if not peers[one] & peers[other] & state.places(grid.digits, y):
                continue
            for house, *ends in place_pairs(grid, state.places(grid.digits, x)):
                for near, far in permutations(ends):
                    if peers[one] & near and peers[other] & far:
                        chain = [
                            Strong(Node(y, one.bit), Node(x, one.bit), None),
                            Strong(Node(x, near), Node(x, far), house),
                            Strong(Node(x, other.bit), Node(y, other.bit), None),
                        ]
                        yield chain_step(grid, state, chain, _not_both)


def _not_both(chain: Sequence[Strong]) -> str:
    first, (near, far, house), last = chain
    x, y = near.digit, first.off.digit
    return (
        f"{named(first.on.cells | last.on.cells)} are each {numbers(1 << x | 1 << y)}. The {x} of {house} is in "
        f"{named(near.cells)}, which sees {named(first.on.cells)}, or in {named(far.cells)}, which sees "
        f"{named(last.on.cells)}, so they are not both {x}."
    )


def _with_candidates(grid: DigitGrid, state: State, amount: int) -> list[tuple[Cell, Values]]:
    domains = state.domains
    cells = grid.digits.board.cells
    return [
        (cell, domains[var])
        for cell, var in zip(cells, grid.variables, strict=True)
        if domains[var].bit_count() == amount
    ]


def _wings(grid: DigitGrid, state: State, size: int) -> Iterator[Deduction]:
    pairs = _with_candidates(grid, state, 2)
    for pivot, held in _with_candidates(grid, state, size):
        seen = grid.peers[pivot]
        wings = [(cell, pair) for cell, pair in pairs if (pair & held).bit_count() == size - 1 and seen & cell.bit]
        for (one, pair), (other, other_pair) in combinations(wings, 2):
            shared = pair & other_pair
            if is_single(shared) and pair ^ other_pair == held & ~shared:
                holders = one.bit | other.bit | (pivot.bit if held & shared else 0)
                if losers := grid.seeing_all(holders) & state.places(grid.digits, lowest(shared)):
                    yield _wing(grid, state, pivot, (one, other), holders, losers)


def _wing(
    grid: DigitGrid, state: State, pivot: Cell, wings: tuple[Cell, Cell], holders: Cells, losers: Cells
) -> Deduction:
    digits = grid.digits
    facts = [state.fact(digits[cell]) for cell in (pivot, *wings)]
    hub, one, other = facts
    digit = lowest(one.values & other.values)
    tips = one.var.cells | other.var.cells
    links = []
    for wing in (one, other):
        shared = lowest(wing.values ^ 1 << digit)
        links.append(Link(hub.var.is_(shared), wing.var.is_(shared), strong=False))
        links.append(Link(wing.var.is_(shared), wing.var.is_(digit), strong=True))
    how = unusual_sights(grid.sights_between(pivot.bit, tips))
    which = "those two" if holders == tips else "the three"
    return Deduction(
        digits.are_not(losers, digit),
        rules=grid.sights_between(pivot.bit, tips) + grid.sights_between(losers, holders),
        facts=facts,
        text=(
            f"{pivot} is {numbers(hub.values)}, and sees {one.var} ({numbers(one.values)}) and {other.var} "
            f"({numbers(other.values)}){how}. Whichever it is, one of {which} is {digit}. "
            f"{so_not(grid, losers, digit, holders)}"
        ),
        links=links,
    )
