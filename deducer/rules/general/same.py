"""Two groups of cells that hold the same values, and a cell that counts the different values of others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from math import prod

import attrs

from deducer.basics.bits import bits, is_single, union
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf, equate, equate_numbers
from deducer.model.rule import TitledRule
from deducer.model.state import State
from deducer.model.variables import Values, Var
from deducer.reasoning.cases import MOST_CASES, Cases, few
from deducer.rules.general.choices import as_unknowns
from deducer.rules.general.predicate import cases_of

_MOST_TRIED = 100
"""With more fillings, those that keep the rule are seldom few, and slow to find."""


def _few_ways(rule: "SameValues | DifferentCount", state: State, most: int) -> Iterator[Cases]:
    candidates = [bits(state[var]) for var in rule.variables]
    if prod(map(len, candidates)) > _MOST_TRIED:
        return iter(())
    kept = (way for way in product(*candidates) if rule.allows(dict(zip(rule.variables, way, strict=True))))
    return cases_of([rule], few(kept, most), state)


class SameValues(TitledRule):
    """Two groups of unknowns hold the same values, each as often, in any order."""

    one: Sequence[Var] = attrs.field(converter=as_unknowns)
    other: Sequence[Var] = attrs.field(converter=as_unknowns)

    def __attrs_post_init__(self) -> None:
        if len(self.one) != len(self.other) or len(self.variables) < 2 * len(self.one):
            raise PuzzleError(f"{self}: expected two groups of one size, with no cell twice")

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(dict.fromkeys([*self.one, *self.other]))

    def allows(self, values: dict[Var, int]) -> bool:
        return Counter(map(values.get, self.one)) == Counter(map(values.get, self.other))

    def holds(self, state: State) -> bool:
        return self.allows({var: state.value(var) for var in self.variables})

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        return _few_ways(self, state, most)

    def encode(self, cnf: Cnf) -> None:
        for value in bits(union(var.full for var in self.variables)):
            one, other = (cnf.count(cnf.lit(var, value) for var in side) for side in (self.one, self.other))
            equate_numbers(cnf, one, other)


class DifferentCount(TitledRule):
    """The `counter` is the number of different values that the `unknowns` hold. It may be one of them."""

    unknowns: Sequence[Var] = attrs.field(converter=as_unknowns)
    counter: Var

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(dict.fromkeys([self.counter, *self.unknowns]))

    def held(self, state: State) -> Values:
        return union(state[var] for var in self.unknowns if is_single(state[var]))

    def allows(self, values: dict[Var, int]) -> bool:
        return len({values[var] for var in self.unknowns}) == values[self.counter]

    def holds(self, state: State) -> bool:
        return self.allows({var: state.value(var) for var in self.variables})

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        return _few_ways(self, state, most)

    def encode(self, cnf: Cnf) -> None:
        values = bits(union(var.full for var in self.unknowns))
        number = cnf.count(cnf.any_of(cnf.lit(var, value) for var in self.unknowns) for value in values)
        for amount in range(len(values) + 1):
            equate(cnf, cnf.equals(number, amount), cnf.lit(self.counter, amount))
