"""Going through the few ways to keep one rule, whatever it says."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.cases import HasCases
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import Subject, technique
from deducer.rules.general.along import Along
from deducer.rules.general.predicate import Predicate
from deducer.rules.general.totals import Total
from deducer.rules.groups.sizes import ShadeGroups
from deducer.rules.regions.pieces import Pieces


class Lister(HasCases, Subject, Protocol):
    pass


def _of(*kinds: type[HasCases]) -> Callable[[Model], list[Any]]:
    return lambda model: [rule for rule in model.rules if isinstance(rule, kinds)]


@technique(on=_of(Predicate, Total, Along), difficulty=2.2)
def few_fillings(rule: Lister, state: State) -> Iterator[Deduction]:
    """When at most six ways to fill the cells of a rule keep it, whatever they all agree on is true."""
    for cases in rule.cases(state):
        yield from cases.deduce(state, difficulty=2.0 + 0.24 * len(cases.ways))


@technique(on=_of(ShadeGroups, Pieces), difficulty=3.0)
def few_shapes(rule: Lister, state: State) -> Iterator[Deduction]:
    """If an island or a region can be finished in only a few ways, what they agree on is true. So where an island
    lacks one cell and has two ways to go, the cell that touches both is not part of it.
    """
    for cases in rule.cases(state):
        yield from cases.deduce(state, difficulty=2.8 + 0.2 * len(cases.ways))


class Listers:
    """The rules that can list their cases."""

    def __init__(self, model: Model) -> None:
        self.rules = [rule for rule in model.rules if isinstance(rule, HasCases)]
        self.variables = model.variables


def _listers(model: Model) -> list[Listers]:
    return [subject] if (subject := Listers(model)).rules else []


@technique(on=_listers, difficulty=4.2)
def way_clash(subject: Listers, state: State) -> Iterator[Deduction]:
    """Of the few ways to keep a clue or finish a group, drop each that breaks a rule at sight, and keep what the
    rest agree on. A way may make a 2x2 block, cut off some cells, or leave another clue no room.
    """
    lookahead = state.model.view(Lookahead)
    for cases in (cases for rule in subject.rules for cases in rule.cases(state)):
        ways = dict(enumerate(cases.ways))
        faults = {place: fault for place, way in ways.items() if (fault := lookahead.fault(state, way.facts))}
        left = [way for place, way in ways.items() if place not in faults]
        if not faults or (left and not (agreed := cases.agreed(left, state))):
            continue
        for place in list(faults) if left else ():
            if cases.agreed([*left, ways[place]], state) == agreed:  # it needs no argument
                left.append(ways[place])
                del faults[place]
        if faults:
            yield from cases.deduce(state, faults, round(4.0 + 0.2 * len(faults), 1))
