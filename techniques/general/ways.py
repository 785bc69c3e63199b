"""Going through the few ways to keep one rule, whatever it says."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from math import inf
from typing import Any, Protocol

from deducer.basics.bits import is_single
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.cases import MOST_SIFTED, Cases, HasCases, trusted_cases
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import Subject, technique
from deducer.rules.general.along import Along
from deducer.rules.general.compare import Compare
from deducer.rules.general.different import CountIsNot, Different
from deducer.rules.general.one_of import OneOf
from deducer.rules.general.predicate import Predicate
from deducer.rules.general.runs import Runs
from deducer.rules.general.same import DifferentCount, SameValues
from deducer.rules.general.totals import Total
from deducer.rules.groups.beside import GroupsBeside
from deducer.rules.groups.islands import RoomIsland
from deducer.rules.groups.places import InPlaces, NumberOfShapes
from deducer.rules.groups.sizes import ShadeGroups
from deducer.rules.regions.pieces import Pieces


class Lister(HasCases, Subject, Protocol):
    pass


def _of(*kinds: type[HasCases]) -> Callable[[Model], list[Any]]:
    return lambda model: [rule for rule in model.rules if isinstance(rule, kinds)]


def _without_own_arguments(model: Model) -> list[Any]:
    """The kit's general words, and a setter's own rules. Our other rules tell their ways under names of their own."""
    of_plugins = (rule for rule in model.rules if not type(rule).__module__.startswith("deducer."))
    own = [rule for rule in of_plugins if isinstance(rule, HasCases)]
    general = _of(Predicate, Total, Along, Runs, OneOf, Compare, Different, CountIsNot, SameValues, DifferentCount)
    return list(dict.fromkeys([*general(model), *own]))


@technique(on=_without_own_arguments, difficulty=2.2)
def few_fillings(rule: Lister, state: State) -> Iterator[Deduction]:
    """When at most six ways to fill the cells of a rule keep it, whatever they all agree on is true."""
    for cases in rule.cases(state):
        yield from cases.deduce(state, difficulty=2.0 + 0.24 * len(cases.ways))


@technique(on=_of(ShadeGroups, Pieces, GroupsBeside, RoomIsland, InPlaces, NumberOfShapes), difficulty=3.0)
def few_shapes(rule: Lister, state: State) -> Iterator[Deduction]:
    """If an island or a region can be finished in only a few ways, what they agree on is true. So where an island
    lacks one cell and has two ways to go, the cell that touches both is not part of it.
    """
    for cases in rule.cases(state):
        yield from cases.deduce(state, difficulty=2.8 + 0.2 * len(cases.ways))


def _listers(model: Model) -> list[Lookahead]:
    return [model.view(Lookahead)] if any(isinstance(rule, HasCases) for rule in model.rules) else []


@technique(on=_listers, difficulty=4.2)
def way_clash(rules: Lookahead, state: State) -> Iterator[Deduction]:
    """Of the few ways to keep a clue or finish a group, drop each that breaks a rule at sight, and keep what the
    rest agree on. A way may make a 2x2 block, cut off some cells, or leave another clue no room.

    Where there are many ways, those in which one cell has one value may still be few. It is harder to think of the
    shapes by which some island reaches a cell that has no clue yet, or of the ways that two clues have between them.
    """
    fault_at_sight, cheapest = partial(rules.fault, state), inf
    for tables, least_price in ((_of_one_rule, 4.2), (_of_islands_that_reach, 4.8), (_of_two_clues, 5.0)):
        if cheapest <= least_price:
            return  # the harder tables are slow to make, and could not win
        for cases in tables(state):
            for deduction in cases.clashing(state, fault_at_sight, least_price):
                cheapest = min(cheapest, deduction.difficulty)
                yield deduction


def _of_one_rule(state: State) -> Iterator[Cases]:
    return trusted_cases(state, MOST_SIFTED)


def _of_islands_that_reach(state: State) -> Iterator[Cases]:
    for rule in state.model.rules_of(ShadeGroups):
        yield from rule.answers(state, MOST_SIFTED)


def _of_two_clues(state: State) -> Iterator[Cases]:
    clues = [rule for rule in state.model.rules_of(Predicate) if state.model.trusts(rule, state)]
    listable = [rule for rule in clues if len(rule.fillings(state)) <= MOST_SIFTED]
    unsettled = {rule: {var for var in rule.variables if not is_single(state[var])} for rule in listable}
    for one, other in combinations(listable, 2):
        if unsettled[one] & unsettled[other]:
            yield from one.cases_with(other, state, MOST_SIFTED)
