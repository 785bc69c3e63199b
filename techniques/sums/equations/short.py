"""The rule of 45 and its kin: short equations, each named by its shape."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.sums.lemmas import DerivedSum

from .._open_sum import OpenSum, open_sum
from ._arguments import every_argument, priced
from ._store import Equations, equations

_PLAIN_ARGUMENT = 2.2
"""An argument up to this difficulty adds nothing to the price of finding its equation."""


class Shape(Enum):
    ONE_CELL = auto()
    CAGE = auto()
    MULTIPLE = auto()
    DIFFERENCE = auto()
    NO_HOUSE = auto()


def _shape(rule: DerivedSum, rest: OpenSum) -> Shape:
    if not rule.houses:
        return Shape.NO_HOUSE
    takes_a_sum_twice = any(abs(times) > 1 for _, times in rule.parts)
    if takes_a_sum_twice or any(not term.is_cell or abs(term.weight) > 1 for term in rest.terms):
        return Shape.MULTIPLE
    if any(term.weight < 0 for term in rest.terms):
        return Shape.DIFFERENCE
    return Shape.CAGE if len(rest.terms) > 1 else Shape.ONE_CELL


@technique(on=equations, difficulty=2.0, title="Rule of 45", in_chains=False)
def rule_of_45(store: Equations, state: State) -> Iterator[Deduction]:
    """Set the sums that cover whole houses against the total of those houses. That gives the one cell left inside
    (an innie) or sticking out (an outie).

    A house adds up to 45 at size 9, 21 at size 6 and 10 at size 4.
    """
    return _argued(store.short(state, most=1), state, 2.0, Shape.ONE_CELL)


def _between_totals(model: Model) -> list[DerivedSum]:
    return [rule for store in equations(model) for rule in store.between_totals]


@technique(on=_between_totals, difficulty=2.4, in_chains=False)
def equation_of_totals(rule: DerivedSum, state: State) -> Iterator[Deduction]:
    """Give each unknown total a letter, and add up sums so that all their cells, or all but one, drop out. What is left
    ties the letters together, as R = B + 3 does, and can then be put into other equations.
    """
    for_its_cell = 0.1 if rule.where else 0
    for deduction, effort in open_sum(rule, state).view(every_argument):
        yield priced(deduction, max(2.4 + for_its_cell, effort) + rule.for_its_houses)


@technique(on=equations, difficulty=3.0, in_chains=False)
def cage_splitting(store: Equations, state: State) -> Iterator[Deduction]:
    """Several innies, or several outies, have a known sum and act as a new cage.

    Its digits may repeat, unless the cells see each other.
    """
    return _argued(store.short(state), state, 3.0, Shape.CAGE)


@technique(on=equations, difficulty=3.3, in_chains=False)
def unknown_in_the_total(store: Equations, state: State) -> Iterator[Deduction]:
    """If some groups with an unknown sum and some spare cells fill a house, so many times the sum plus the spares is
    the house's total. That limits both, by their size and by what divides them.

    The groups may share a total. Or they may be the two sides of one sum, as an arrow and its circle are, and then one
    side counts twice while the other drops out.
    """
    return _argued(store.short(state), state, 3.3, Shape.MULTIPLE)


@technique(on=equations, difficulty=3.6, in_chains=False)
def overlapping_sums(store: Equations, state: State) -> Iterator[Deduction]:
    """Take one sum from another that shares cells with it. The shared cells drop out, and a shorter sum is left."""
    return _argued(store.short(state), state, 3.6, Shape.NO_HOUSE)


@technique(on=equations, difficulty=4.0, title="Innie-outie difference", in_chains=False)
def innie_outie_difference(store: Equations, state: State) -> Iterator[Deduction]:
    """With cells both left inside some houses and sticking out of them, the difference of their sums is known."""
    return _argued(store.short(state), state, 4.0, Shape.DIFFERENCE)


@technique(on=DerivedSum, difficulty=2.6)
def derived_sum(rule: DerivedSum, state: State) -> Iterator[Deduction]:
    """A short equation that has been proved is as good as a cage from then on, in a what-if too: by its combinations,
    by its least and greatest values, or by parity.
    """
    for deduction, effort in open_sum(rule, state).view(every_argument):
        yield priced(deduction, max(2.6, effort))


@technique(on=equations, difficulty=5.1)
def linked_sums(store: Equations, state: State) -> Iterator[Deduction]:
    """Start from the total of some houses, or from one sum, and put in the sums that cross it: arrows that share a
    circle, lines across cages, and cells that a palindrome or a clone makes equal. A short equation may be left.
    """
    return _argued(store.linked(state), state, 5.1)


def _argued(
    rules: Sequence[DerivedSum], state: State, difficulty: float, shape: Shape | None = None
) -> Iterator[Deduction]:
    """What the equations of one shape, or of any, show that is news."""
    for rule in rules:
        rest = open_sum(rule, state)
        if shape and _shape(rule, rest) is not shape:
            continue
        for deduction, effort in rest.view(every_argument):
            if not deduction.conclusions or any(map(state.is_news, deduction.conclusions)):
                for_its_argument = max(effort - _PLAIN_ARGUMENT, 0) / 2
                yield priced(deduction, difficulty + for_its_argument + rule.for_its_houses)
