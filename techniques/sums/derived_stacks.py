"""Sums that crowd one house, added together."""

from collections.abc import Iterator
from itertools import chain, combinations

from deducer.basics.bits import union
from deducer.basics.board import Cells
from deducer.basics.words import listed
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid
from deducer.rules.sums.lemmas import DerivedSum
from deducer.rules.sums.linear import DistinctSum, LinearSum, linear_sums

from .cage_in_house import required_digit
from .one_sum import cage_combinations, minimum_and_maximum

_MOST_SUMS = 4
_MOST_TERMS = 13
_MOST_IN_A_HOUSE = 10
"""Beyond that the sums mostly overlap, and the ways to choose among them are too many."""


class Stack(DerivedSum):
    """Sums that are each taken once."""

    @property
    def name(self) -> str:
        return f"the sum of {listed(part for part, _ in self.parts)}"

    def claim(self, state: State) -> str:
        return f"{listed(part for part, _ in self.parts)}, added together, give {self.equation}"


def _added(rule: LinearSum) -> Cells:
    return union(var.cells for var, weight in rule.equation.terms if weight > 0 and var.slot)


def stacks(model: Model) -> list[Stack]:
    """Cages alone are left to the rule of 45."""
    sums = [rule for rule in linear_sums(model) if all(abs(weight) == 1 for _, weight in rule.equation.terms)]
    found: dict[tuple[LinearSum, ...], Stack] = {}
    for house in model.view(DigitGrid).houses if sums else ():
        inside = [rule for rule in sums if (_added(rule) & house.mask).bit_count() > 1]
        sizes = range(2, _MOST_SUMS + 1) if len(inside) <= _MOST_IN_A_HOUSE else ()
        for group in (group for size in sizes for group in combinations(inside, size)):
            apart = not any(_added(one) & _added(other) for one, other in combinations(group, 2))
            if apart and not all(isinstance(rule, DistinctSum) for rule in group):
                found[group] = Stack(house.digits, tuple((rule, 1) for rule in group))
    return [stack for stack in found.values() if len(stack.variables) <= _MOST_TERMS]


@technique(on=stacks, difficulty=3.7)
def stacked_sums(stack: Stack, state: State) -> Iterator[Deduction]:
    """Add up arrows or other sums that run through one house. Their cells there all differ, so together they make more
    than each would alone, and that bounds the rest. With little to spare, they must have the lowest digits.

    Two arrows of two cells in one box make at least 1+2+3+4, so their circles add up to 10 or more.
    """
    return at_the_extremes(stack, state)


def at_the_extremes(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """What a sum with little to spare shows: its bounds, and only when those are used up, its sets of digits."""
    if found := list(minimum_and_maximum.find(rule, state)):
        return iter(found)
    return chain(cage_combinations.find(rule, state), required_digit.find(rule, state))
