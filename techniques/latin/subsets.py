"""Some cells of a group that use up as many digits, or some digits that use up as many cells."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells
from deducer.basics.words import capital, listed, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import House, NoRepeat

T = TypeVar("T")


def locked_sets(options: Sequence[tuple[T, int]], size: int) -> list[tuple[tuple[T, ...], int]]:
    """Each way to take `size` of the items whose sets have just `size` members between them, and those members."""
    if len(options) < size:
        return []
    if size == 2:  # by far the commonest, and quicker alone
        pairs = combinations(options, 2)
        return [((one, other), own) for (one, own), (other, more) in pairs if own.bit_count() == 2 and not more & ~own]
    # Each has the first option that it may still take, the items that it has, and their members.
    partial: list[tuple[int, tuple[T, ...], int]] = [(0, (), 0)]
    for taken in range(1, size + 1):
        # Fewer items that are locked already are a smaller pattern.
        least = min(taken + 1, size)
        partial = [
            (after, (*items, item), members | more)
            for start, items, members in partial
            for after, (item, more) in enumerate(options[start : len(options) - size + taken], start + 1)
            if least <= (members | more).bit_count() <= size
        ]
        if not partial:
            break
    return [(items, members) for _, items, members in partial]


def _naked(group: NoRepeat, state: State, size: int) -> Iterator[Deduction]:
    domains = state.domains
    if (state.open(group.digits) & group.mask).bit_count() <= size:
        return
    options = [(var, domains[var]) for var in group.variables if 1 < domains[var].bit_count() <= size]
    for members, held in locked_sets(options, size):
        if others := [var for var in group.variables if domains[var] & held and var not in members]:
            cells = union(var.cells for var in members)
            losers = union(var.cells for var in others)
            yield Deduction(
                [var.without(held) for var in others],
                rules=[group],
                facts=[var.within(held) for var in members],
                text=(
                    f"{named(cells)} can hold only {listed(bits(held))}, so they use up those digits in {group}. "
                    f"None is left for {named(losers, 'or')}."
                ),
            )


def _hidden_sets(house: House, state: State, size: int) -> list[tuple[Values, Cells]]:
    """Digits that have only as many places in the house, and those places."""
    if (state.open(house.digits) & house.mask).bit_count() <= size:
        return []
    options = [(digit, places) for digit, places in state.memo(_places, house) if places.bit_count() <= size]
    return [(mask_of(digits), cells) for digits, cells in locked_sets(options, size)]


def _places(house: House, state: State) -> list[tuple[int, Cells]]:
    """Each digit that has several places in the house, with those."""
    digits = house.digits
    found = []
    for digit in digits.values:
        here = state.places(digits, digit) & house.mask
        if here.bit_count() > 1:
            found.append((digit, here))
    return found


def _hidden(house: House, state: State, size: int) -> Iterator[Deduction]:
    digits = house.digits
    for held, cells in _hidden_sets(house, state, size):
        if crowded := [var for var in digits.at(cells) if state[var] & ~held]:
            yield Deduction(
                [var.within(held) for var in crowded],
                rules=[house],
                facts=[var.without(held) for var in digits.at(house.mask ^ cells)],
                text=(
                    f"The only places for {listed(bits(held))} in {house} are {named(cells)}, "
                    "so those cells hold no other digit."
                ),
                look=cells,
            )


@technique(on=NoRepeat, difficulty=3.0)
def naked_pair(group: NoRepeat, state: State) -> Iterator[Deduction]:
    """Two cells of a house or cage that have the same two candidates use them up, so they leave its other cells."""
    return _naked(group, state, 2)


@technique(on=House, difficulty=3.4)
def hidden_pair(house: House, state: State) -> Iterator[Deduction]:
    """Two digits that have the same two places in a house fill them, so all other candidates leave those cells."""
    return _hidden(house, state, 2)


@technique(on=NoRepeat, difficulty=3.6)
def naked_triple(group: NoRepeat, state: State) -> Iterator[Deduction]:
    """Three cells of a house or cage that have three candidates between them use them up."""
    return _naked(group, state, 3)


@technique(on=House, difficulty=4.0)
def hidden_triple(house: House, state: State) -> Iterator[Deduction]:
    """Three digits that have three places between them in a house fill those cells."""
    return _hidden(house, state, 3)


@technique(on=NoRepeat, difficulty=5.0)
def naked_quad(group: NoRepeat, state: State) -> Iterator[Deduction]:
    """Four cells of a house or cage that have four candidates between them use them up."""
    return _naked(group, state, 4)


@technique(on=House, difficulty=5.4)
def hidden_quad(house: House, state: State) -> Iterator[Deduction]:
    """Four digits that have four places between them in a house fill those cells."""
    return _hidden(house, state, 4)


def _overfull(model: Model) -> list[NoRepeat]:
    return [group for group in model.rules_of(NoRepeat) if len(group.cells) > group.digits.size]


@technique(on=_overfull, difficulty=1.0)
def too_many_cells(group: NoRepeat, state: State) -> Iterator[Deduction]:
    """A group in which no digit repeats cannot have more cells than there are digits."""
    cells = f"{len(group.cells)} cells ({named(group.mask)})"
    yield broken(group, text=capital(f"{group} has {cells} for only {group.digits.size} digits, so one repeats."))
