"""Sets of a sum that would leave a neighbour with nothing."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from deducer.basics.words import listed, numbers
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, later, now
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import family_of
from deducer.rules.digits.houses import NoRepeat

from ..latin._required_digit import Requirement
from ._combinations import SumCombinations, few_combinations
from ._open_sum import open_sum, spelled
from .equations._store import Equations, equations

_MOST_NEIGHBOURS = 3

Demands = dict[NoRepeat, list[tuple[SumCombinations, Values]]]
"""For each group, the sums that must put a digit in it, each with the digits that it can hold only there."""


class Clash(NamedTuple):
    """A `neighbour` in a `group` that some `sets` of a sum would leave with nothing, by way of the `common` digits."""

    group: NoRepeat
    neighbour: SumCombinations | Fact
    common: Values
    sets: frozenset[Values]

    def facts(self, combos: SumCombinations) -> list[Fact]:
        own = combos.confinement(self.common, self.group.mask)
        if isinstance(self.neighbour, Fact):
            return [*own, self.neighbour]
        return own + self.neighbour.whole_facts() + self.neighbour.confinement(self.common, self.group.mask)

    @property
    def rules(self) -> list[Rule]:
        other = self.neighbour
        return [self.group] if isinstance(other, Fact) else [self.group, *other.rest.rule.grounds, *other.rules]

    def __str__(self) -> str:
        sets, other = listed(sorted(map(spelled, self.sets)), "or"), self.neighbour
        start = f"in {self.group}, {sets} would leave nothing for"
        if isinstance(other, Fact):
            return f"{start} {other.var} ({numbers(other.values)})"
        return f"{start} {other.summary}"


@technique(on=equations, difficulty=3.2)
def clashing_combinations(store: Equations, state: State) -> Iterator[Deduction]:
    """A set of a sum goes if it would leave a cell or another sum in the same house with nothing."""
    every = [combos for rule in store.given for combos in few_combinations(open_sum(rule, state)) if combos.sets]
    demands: Demands = {}
    for combos in every:
        for group, confined in combos.demands:
            demands.setdefault(group, []).append((combos, confined))
    for combos in every:
        yield from _by_fewest_neighbours(combos, _clashes(combos, demands, state), state)


def _by_fewest_neighbours(combos: SumCombinations, clashes: Sequence[Clash], state: State) -> list[Deduction]:
    if clashes and _follows(combos, clashes, state):
        for count in range(1, _MOST_NEIGHBOURS + 1):
            if found := [step for some in combinations(clashes, count) for step in _follows(combos, some, state)]:
                return found
    return []


def _clashes(combos: SumCombinations, demands: Demands, state: State) -> list[Clash]:
    """For each choice of sets that some neighbour rules out, the plainest such neighbour."""
    by_sets: dict[frozenset[Values], Clash] = {}
    for clash in (*_with_cells(combos, state), *_with_sums(combos, demands)):
        if clash.sets:
            by_sets.setdefault(clash.sets, clash)
    return list(by_sets.values())


def _with_cells(combos: SumCombinations, state: State) -> Iterator[Clash]:
    for group, confined in combos.crossed:
        if confined.bit_count() < 2:
            continue
        for var in group.variables:
            values = state.domains[var]
            if not values & ~confined and not var.cells & combos.cells and not state.is_placed(var):
                sets = frozenset(digits for digits in combos.sets if not values & ~digits)
                yield Clash(group, state.fact(var), values, sets)


def _with_sums(combos: SumCombinations, demands: Demands) -> Iterator[Clash]:
    for group, confined in combos.crossed:
        for other, also_confined in demands.get(group, ()):
            common = confined & also_confined
            if common and not other.cells & combos.cells and all(theirs & common for theirs in other.sets):
                sets = frozenset(own for own in combos.sets if all(own & theirs & common for theirs in other.sets))
                yield Clash(group, other, common, sets)


def _follows(combos: SumCombinations, clashes: Sequence[Clash], state: State) -> list[Deduction]:
    """What the sets that escape these clashes show."""
    sets = [digits for digits in combos.sets if not any(digits in clash.sets for clash in clashes)]
    difficulty = 3.0 + sum(0.2 if isinstance(clash.neighbour, Fact) else 0.4 for clash in clashes)

    def deduce(need: Requirement, start: str, effort: float = 0.0) -> Deduction:
        @later
        def facts() -> Iterator[Fact]:
            yield from combos.facts(family_of(sets), need.conclusions)
            for clash in clashes:
                yield from clash.facts(combos)
            yield from need.facts

        return combos.deduce(
            need.conclusions,
            later(lambda: f". But {'; and '.join(map(str, clashes))}. {start} {now(need.outcome)}"),
            facts=facts,
            rules=[*(rule for clash in clashes for rule in clash.rules), *need.rules],
            difficulty=round(difficulty + effort, 1),
        )

    if not sets:
        return [deduce(Requirement([], "no set is left."), "So")]
    if conclusions := combos.narrowed_to(sets, state):
        return [deduce(Requirement(conclusions, later(lambda: f"{told(conclusions, state)}.")), "So")]
    left = "The set that is left has" if len(sets) == 1 else "The sets that are left each have"
    return [
        deduce(need, f"{left} {numbers(need.digits, 'and')}.", 0.4 + need.effort)
        for need in combos.rest.requirements(combos.cells, reduce(and_, sets) & ~combos.required)
    ]
