"""Long equations whose cells have little to spare at their extremes."""

from collections.abc import Iterator
from typing import cast

from deducer.basics.bits import union
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique

from .._open_sum import OpenSum, open_sum
from ..cage_in_house import digits_in_every_set
from ..one_sum import cage_combinations, minimum_and_maximum
from ._arguments import every_argument, priced
from ._store import Equations, equations
from ._tight import StackedSum, TightSum

_MOST_OPEN_ON_A_SIDE = 12
_MOST_OPEN_IN_A_HOUSE = 5
"""With more, the house's other cells tell the same more briefly."""


def _stacked(model: Model) -> list[StackedSum]:
    return [rule for store in equations(model) for rule in store.tight.stacked]


@technique(on=_stacked, difficulty=3.7)
def stacked_sums(rule: StackedSum, state: State) -> Iterator[Deduction]:
    """Add up arrows or other sums that run through one house. Their cells there all differ, so together they make more
    than each would alone, and that bounds the rest. With little to spare, they must have the lowest digits.

    Two arrows of two cells in one box make at least 1+2+3+4, so their circles add up to 10 or more.
    """
    return iter(_at_the_extremes(open_sum(rule, state)))


@technique(on=equations, difficulty=5.7)
def set_equivalence(store: Equations, state: State) -> Iterator[Deduction]:
    """Set some rows against some columns, or rows and columns against the boxes where they cross. The cells that they
    share drop out, and the sums of the rest differ by a known amount. Put in the cages and arrows that lie there, and
    what is left may be a short sum, or one with little to spare.

    The best known is the Phistomefel ring: the 16 cells round the middle box match the four 2x2 corners of the grid.
    """
    for rule in store.tight.overlaid:
        yield from open_sum(rule, state).view(_by_equivalence)


def _by_equivalence(rest: OpenSum) -> list[Deduction]:
    added = union(var.cells for var, weight in rest.terms if weight > 0)
    for side in (added, rest.cells ^ added):
        most_in_a_house = max((side & house.mask).bit_count() for house in rest.seeing.grid.houses)
        if side.bit_count() > _MOST_OPEN_ON_A_SIDE or most_in_a_house > _MOST_OPEN_IN_A_HOUSE:
            return []
    difficulty = 5.7 + 0.1 * min(len(rest.terms) // 4, 2)
    return [priced(deduction, difficulty) for deduction, _ in every_argument(rest)]


@technique(on=equations, difficulty=5.9, in_chains=True)
def tight_sums(store: Equations, state: State) -> Iterator[Deduction]:
    """Add the sums that are hard to reach, take away those that are hard to stay under, and cancel whole houses. If the
    cells that are left have little to spare even at their extremes, none can stray far from there.

    It is easy to check but hard to find, so it is priced as a break-in: by its sums and its terms, up to 7.9.
    """
    for rule in store.tight.tightest:
        yield from open_sum(rule, state).view(_as_a_break_in)


def _as_a_break_in(rest: OpenSum) -> list[Deduction]:
    difficulty = cast(TightSum, rest.rule).price(len(rest.terms))
    return [priced(deduction, difficulty) for deduction in _at_the_extremes(rest)]


def _at_the_extremes(rest: OpenSum) -> list[Deduction]:
    """What a sum with little to spare shows: its bounds, and only when those are used up, its sets of digits."""
    if bounds := list(minimum_and_maximum.find(rest.rule, rest.state)):
        return bounds
    return [*cage_combinations.find(rest.rule, rest.state), *digits_in_every_set(rest)]
