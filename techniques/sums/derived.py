"""The rule of 45: sums set against the total of the houses that they cover."""

from collections.abc import Iterator, Sequence
from copy import copy

from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import Technique, technique
from deducer.rules.digits.houses import House
from deducer.rules.sums.lemmas import DerivedSum

from ._combinations import shares
from ._equations import EquationFinder, Kind, equation_finder
from ._open_sum import OpenSum
from .cage_clashes import AllSums, clashing, demands_of
from .cage_in_house import digit_in_every_way, overlap, required_digit
from .equal_sums import sum_carried_over
from .one_sum import cage_combinations, last_cell, minimum_and_maximum, missing_partner, parity, ways_to_balance

ARGUMENTS = (
    last_cell,
    sum_carried_over,
    cage_combinations,
    missing_partner,
    minimum_and_maximum,
    parity,
    ways_to_balance,
    required_digit,
    digit_in_every_way,
)
_BY_DIVISION = (last_cell, sum_carried_over, missing_partner, parity)


@technique(on=equation_finder, difficulty=2.0, title="Rule of 45", in_chains=False)
def rule_of_45(book: EquationFinder, state: State) -> Iterator[Deduction]:
    """Set the sums that cover whole houses against the total of those houses. That gives the one cell left inside
    (an innie) or sticking out (an outie).

    A house adds up to 45 at size 9, 21 at size 6 and 10 at size 4.
    """
    return _argued(book, state, "single", 2.0)


@technique(on=equation_finder, difficulty=3.0, in_chains=False)
def cage_splitting(book: EquationFinder, state: State) -> Iterator[Deduction]:
    """Several innies, or several outies, have a known sum and act as a new cage.

    Its digits may repeat, unless the cells see each other.
    """
    return _argued(book, state, "split", 3.0)


@technique(on=equation_finder, difficulty=3.3, in_chains=False)
def battle_parity(book: EquationFinder, state: State) -> Iterator[Deduction]:
    """Add a known difference between two sets of cells to the total of their house, and one set counts twice while
    the other drops out. So the remaining cells have a known parity, and if there are none the set has half.
    """
    return _argued(book, state, "doubled", 3.3, _BY_DIVISION)


@technique(on=equation_finder, difficulty=3.3, in_chains=False)
def battle_in_the_total(book: EquationFinder, state: State) -> Iterator[Deduction]:
    """A battle set against the total of its line ties one side, counted twice, to the cells that take no part. Each
    then limits the other.
    """
    return _argued(book, state, "doubled", 3.3, [tool for tool in ARGUMENTS if tool not in _BY_DIVISION])


@technique(on=equation_finder, difficulty=3.4, in_chains=False)
def unknown_in_the_total(book: EquationFinder, state: State) -> Iterator[Deduction]:
    """If some groups with an unknown sum and some spare cells fill a house, so many times the sum plus the spares is
    the house's total. That limits both.
    """
    return _argued(book, state, "unknown", 3.4)


@technique(on=equation_finder, difficulty=3.6, in_chains=False)
def overlapping_sums(book: EquationFinder, state: State) -> Iterator[Deduction]:
    """Take one sum from another that shares cells with it. The shared cells drop out, and a shorter sum is left."""
    return _argued(book, state, "overlap", 3.6)


@technique(on=equation_finder, difficulty=4.0, title="Innie-outie difference", in_chains=False)
def innie_outie_difference(book: EquationFinder, state: State) -> Iterator[Deduction]:
    """With cells both left inside some houses and sticking out of them, the difference of their sums is known."""
    return _argued(book, state, "difference", 4.0)


@technique(on=equation_finder, difficulty=4.6)
def split_cage_clash(book: EquationFinder, state: State) -> Iterator[Deduction]:
    """Innies or outies that act as a new cage meet their neighbours as a cage does: a set goes if it lacks a digit
    that a house has nowhere else, or if it would leave a cell or a sum with nothing.
    """
    cages = demands_of(state.model.view(AllSums).shares(state))
    for rest in book.equations(state):
        for share in shares(rest):
            found = list(clashing(share, cages, state)) if share.sets else []
            for house in rest.seeing.crossing(share.cells):
                if isinstance(house, House):
                    found += overlap(share, house, state)
            yield from (priced(rest, deduction, 4.6 + max(deduction.difficulty - 3.2, 0)) for deduction in found)


def _argued(
    book: EquationFinder, state: State, kind: Kind, difficulty: float, tools: Sequence[Technique] = ARGUMENTS
) -> Iterator[Deduction]:
    for rest in book.equations(state, kind):
        for tool, deduction in rest.view(arguments):
            if tool in tools and (not deduction.conclusions or any(map(state.is_news, deduction.conclusions))):
                effort = max(tool.difficulty, deduction.difficulty)
                yield priced(rest, deduction, difficulty + max(effort - 2.2, 0) / 2)


def arguments(rest: OpenSum) -> list[tuple[Technique, Deduction]]:
    """What the techniques of a plain sum find in an equation."""
    return [(tool, deduction) for tool in ARGUMENTS for deduction in tool.find(rest.rule, rest.state)]


def priced(rest: OpenSum, deduction: Deduction, difficulty: float) -> Deduction:
    """It is harder to see across several houses."""
    assert isinstance(rest.rule, DerivedSum)
    houses = len(rest.rule.houses)
    return rated(deduction, round(difficulty + (0.4 + 0.1 * min(houses, 6) if houses > 1 else 0), 1))


def rated(deduction: Deduction, difficulty: float) -> Deduction:
    """A copy, since other techniques may share the deduction."""
    dearer = copy(deduction)
    dearer.difficulty = difficulty
    return dearer
