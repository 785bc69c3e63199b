"""Sets of a sum that would leave a neighbour with nothing."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from deducer.basics.words import listed, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import told
from deducer.reasoning.deduction import Deduction, later, now
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import family_of
from deducer.rules.digits.houses import NoRepeat
from deducer.rules.digits.layer import Digits
from deducer.rules.sums.linear import linear_sums

from ..latin._required_digit import Requirement
from ._combinations import SumCombinations, shares
from ._open_sum import open_sum, spelled

_MOST_NEIGHBOURS = 3


class AllSums:
    def __init__(self, model: Model) -> None:
        self.sums = linear_sums(model)
        totals = (var for rule in self.sums for var in rule.variables)
        self.variables = list(dict.fromkeys((*model.layer(Digits).vars.values(), *totals)))

    def shares(self, state: State) -> list[SumCombinations]:
        return [share for rule in self.sums for share in shares(open_sum(rule, state)) if share.sets]


Demands = dict[NoRepeat, list[tuple[SumCombinations, Values]]]


def demands_of(some: Sequence[SumCombinations]) -> Demands:
    """For each group, the shares that must put a digit in it, each with the digits that it can hold only there."""
    demands: Demands = {}
    for share in some:
        for group, confined in share.demands:
            demands.setdefault(group, []).append((share, confined))
    return demands


def all_sums(model: Model) -> list[AllSums]:
    return [model.view(AllSums)] if linear_sums(model) else []


class Clash(NamedTuple):
    """A `neighbour` in a `group` that some sets of a share would leave with nothing, by way of the `common` digits."""

    group: NoRepeat
    neighbour: SumCombinations | Fact
    common: Values
    sets: frozenset[Values]

    def facts(self, share: SumCombinations) -> list[Fact]:
        own = share.confinement(self.common, self.group.mask)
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


@technique(on=all_sums, difficulty=3.2)
def clashing_combinations(subject: AllSums, state: State) -> Iterator[Deduction]:
    """A set of a sum goes if it would leave a cell or another sum in the same house with nothing."""
    found = subject.shares(state)
    demands = demands_of(found)
    for share in found:
        yield from clashing(share, demands, state)


def clashing(share: SumCombinations, demands: Demands, state: State) -> Iterator[Deduction]:
    """With as few neighbours as will give anything."""
    clashes = _clashes(share, demands, state)
    if not clashes or not _follows(share, clashes, state):
        return
    for count in range(1, _MOST_NEIGHBOURS + 1):
        if found := [step for some in combinations(clashes, count) for step in _follows(share, some, state)]:
            yield from found
            return


def _clashes(share: SumCombinations, demands: Demands, state: State) -> list[Clash]:
    """For each choice of sets that some neighbour rules out, the plainest such neighbour."""
    found: dict[frozenset[Values], Clash] = {}
    for group, confined in share.crossed:
        for var in group.variables if confined & confined - 1 else ():
            values = state.domains[var]
            if not (values & ~confined or var.cells & share.cells or state.is_placed(var)):
                sets = frozenset(one for one in share.sets if not values & ~one)
                found.setdefault(sets, Clash(group, state.fact(var), values, sets))
    for group, confined in share.crossed:
        for other, theirs in demands.get(group, ()):
            common = confined & theirs
            if common and not other.cells & share.cells and all(two & common for two in other.sets):
                sets = frozenset(one for one in share.sets if all(one & two & common for two in other.sets))
                found.setdefault(sets, Clash(group, other, common, sets))
    return [clash for sets, clash in found.items() if sets]


def _follows(share: SumCombinations, clashes: Sequence[Clash], state: State) -> list[Deduction]:
    sets = [one for one in share.sets if not any(one in clash.sets for clash in clashes)]
    difficulty = 3.0 + sum(0.2 if isinstance(clash.neighbour, Fact) else 0.4 for clash in clashes)

    def deduce(need: Requirement, start: str, effort: float = 0.0) -> Deduction:
        return share.deduce(
            need.conclusions,
            later(lambda: f". But {'; and '.join(map(str, clashes))}. {start} {now(need.outcome)}"),
            facts=later(
                lambda: [
                    *share.facts(family_of(sets), need.conclusions),
                    *(fact for clash in clashes for fact in clash.facts(share)),
                    *need.facts,
                ]
            ),
            rules=[*(rule for clash in clashes for rule in clash.rules), *need.rules],
            difficulty=round(difficulty + effort, 1),
        )

    if not sets:
        return [deduce(Requirement([], "no set is left."), "So")]
    if conclusions := share.narrowed_to(sets, state):
        return [deduce(Requirement(conclusions, later(lambda: f"{told(conclusions, state)}.")), "So")]
    left = "The set that is left has" if len(sets) == 1 else "The sets that are left each have"
    return [
        deduce(need, f"{left} {numbers(need.digits, 'and')}.", 0.4 + need.effort)
        for need in share.rest.requirements(share.cells, reduce(and_, sets) & ~share.required)
    ]
