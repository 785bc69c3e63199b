"""The least and the most that some terms of a sum can make."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deducer.basics.bits import highest, lowest, span, union
from deducer.basics.board import Cells
from deducer.basics.words import listed
from deducer.model.rule import Rule
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.minimise import loosened
from deducer.rules.digits.digit_sets import members
from deducer.rules.sums.linear import Term, added

from ._no_repeats import Grouping
from ._open_sum import OpenSum, no_repeats, spelled

_MOST_TERMS_UNGROUPED = 6


def at_least(value: int) -> Values:
    """Every value from this one up."""
    return -1 << max(value, 0)


class Part(NamedTuple):
    """Variables of one weight that cannot repeat, and their extreme sum."""

    variables: tuple[Var, ...]
    weight: int
    value: int


class Extreme:
    """The `value` of some parts at their smallest (`low`) or largest, whatever their signs in the sum."""

    def __init__(self, rest: OpenSum, groups: Iterable[tuple[tuple[Var, ...], int]], *, low: bool) -> None:
        self.rest, self.low = rest, low
        self._end = lowest if low else highest
        self.parts: list[Part] = []
        domains = rest.state.domains
        for variables, weight in groups:
            candidates = [domains[var] for var in variables]
            ends = list(map(self._end, candidates))
            # Cells are taken together only where that is tighter than taking each alone.
            if len(set(ends)) < len(ends) and (totals := rest.sets.totals(tuple(sorted(candidates)))):
                self.parts.append(Part(variables, weight, self._end(totals)))
            else:
                self.parts += [Part((var,), weight, value) for var, value in zip(variables, ends, strict=True)]
        self.value = sum(part.weight * part.value for part in self.parts)

    def without(self, var: Var) -> "Extreme":
        groups = ((tuple(other for other in part.variables if other is not var), part.weight) for part in self.parts)
        return Extreme(self.rest, groups, low=self.low)

    def limits(self, spare: int) -> Iterator[Fact]:
        """What is new about each variable, if the parts may go only so far from their extreme."""
        domains, far_end = self.rest.state.domains, highest if self.low else lowest
        for variables, weight, value in self.parts:
            reach = spare // weight
            for place, var in enumerate(variables):
                values = domains[var]
                if abs(far_end(values) - self._end(values)) <= reach:
                    continue
                own = value - self._others([domains[var] for var in variables], place)
                kept = span(0, own + reach) if self.low else at_least(own - reach)
                if values & ~kept:
                    yield var.within(kept)

    def _others(self, candidates: Sequence[Values], place: int) -> int:
        """The extreme of a part without one of its cells."""
        others = [*candidates[:place], *candidates[place + 1 :]]
        return self._end(self.rest.sets.totals(tuple(sorted(others)))) if others else 0

    @property
    def rules(self) -> list[Rule]:
        together = (union(var.cells for var in part.variables) for part in self.parts if len(part.variables) > 1)
        return list(dict.fromkeys(rule for cells in together for rule in self.rest.reasons(cells)))

    def facts(self, limited: Sequence[Var] = ()) -> list[Fact]:
        """Enough for the value, and for the `limits` of these variables."""
        facts = []
        for variables, _, value in self.parts:
            if len(variables) == 1:
                facts.append(variables[0].within(at_least(value) if self.low else span(0, value)))
                continue
            places = [place for place, var in enumerate(variables) if var in limited]
            facts += loosened(self.rest.state, variables, self._ends, places)
        return facts

    def _ends(self, places: Sequence[int], known: tuple[Values, ...]) -> list[object]:
        """All that the argument takes from the candidates of a part."""
        return [self._end(self.rest.sets.totals(tuple(sorted(known)))), *(self._others(known, at) for at in places)]

    @property
    def working(self) -> str:
        return added(((self._spelled(part), part.weight) for part in self.parts), "") if self.parts else ""

    @property
    def terms(self) -> list[tuple[Var, int]]:
        return [(var, part.weight) for part in self.parts for var in part.variables]

    @property
    def worked_out(self) -> str:
        """`1+2 = 3`."""
        return f"{self.working} = {self.value}{no_repeats(self.rules)}" if len(self.terms) > 1 else str(self.value)

    def __str__(self) -> str:
        """`r1c1 + r1c2 is at least 1+2 = 3`."""
        if len(self.terms) > _MOST_TERMS_UNGROUPED:
            return self._part_by_part()
        return f"{added(self.terms)} is at {'least' if self.low else 'most'} {self.worked_out}"

    def _part_by_part(self) -> str:
        """`the least is 1+2+3 in column 3 and 1 for r1c1: 7 in all`. The equation has named the cells."""
        own = [var for part in self.parts for var in part.variables]
        is_left = dict(self.rest.terms)[own[0]] > 0
        side = [term.var for term in self.rest.equation.side(1 if is_left else -1)]
        start = []
        if self.rest.equation.side(-1):
            start.append("on the left" if is_left else "on the right")
        if left_out := [var for var in side if var not in own]:
            start.append(f"apart from {listed(left_out)}")
        shares = listed(self._share(part, union(var.cells for var in side)) for part in self.parts)
        return ", ".join([*start, f"the {'least' if self.low else 'most'} is {shares}: {self.value} in all"])

    def _share(self, part: Part, side: Cells) -> str:
        amount = added([(self._spelled(part), part.weight)], "")
        cells = union(var.cells for var in part.variables)
        groups = self.rest.seeing.holding(cells) if len(part.variables) > 1 else []
        if groups and side & groups[0].mask == cells:
            return f"{amount} in {groups[0]}"
        return f"{amount} for {listed(part.variables)}"

    def _spelled(self, part: Part) -> str:
        if len(part.variables) < 2:
            return str(part.value)
        sets = self.rest.sets
        candidates = tuple(self.rest.state[var] for var in part.variables)
        ways = members(sets.fitting(candidates) & sets.making(1 << part.value))
        digits = spelled(ways[0])
        return f"({digits})" if part.weight > 1 else digits


def tightest(rest: OpenSum, terms: tuple[Term, ...], low: bool) -> list[Extreme]:
    """One for each best way to split the terms into parts that cannot repeat. Ask through `OpenSum.view`."""
    found = [Extreme(rest, groups, low=low) for groups in rest.seeing.groupings(terms)]
    if len(found) == 1:
        return found
    best = (max if low else min)(extreme.value for extreme in found)
    return list({frozenset(extreme.parts): extreme for extreme in found if extreme.value == best}.values())


def sides(rest: OpenSum, terms: Sequence[Term], *, low: bool) -> tuple[list[Extreme], list[Extreme]]:
    """The positive and the negative terms, when their signed sum is at its smallest (`low`) or largest."""
    plus = tuple(term for term in terms if term.weight > 0)
    minus = tuple(term for term in terms if term.weight < 0)
    return rest.view(tightest, plus, low), rest.view(tightest, minus, not low)


def signed_range(rest: OpenSum, terms: tuple[Term, ...]) -> tuple[int, int]:
    """The least and the most that `sides` come to. Most sums have plenty to spare, and this shows it cheaply."""
    plus, minus = rest.seeing.by_sign(terms)
    least, most = _tightest_range(rest, plus)
    least_taken, most_taken = _tightest_range(rest, minus)
    return least - most_taken, most - least_taken


def _tightest_range(rest: OpenSum, groupings: list[Grouping]) -> tuple[int, int]:
    domains, ends = rest.state.domains, rest.sets.ends
    floors, ceilings = [], []
    for groups in groupings:
        least = most = 0
        for variables, weight in groups:
            if len(variables) > 1:
                low, high = ends(tuple([domains[var] for var in variables]))
            else:
                values = domains[variables[0]]
                low, high = lowest(values), highest(values)
            least += weight * low
            most += weight * high
        floors.append(least)
        ceilings.append(most)
    return max(floors), min(ceilings)


def compared(extremes: Iterable[Extreme]) -> str:
    """Two bounds on the same terms are said as one."""
    by_terms: dict[frozenset[tuple[Var, int]], list[Extreme]] = defaultdict(list)
    for side in extremes:
        if side.parts:
            by_terms[frozenset(side.terms)].append(side)
    return ", and ".join(_between(*bounds) for bounds in by_terms.values())


def _between(one: Extreme, other: Extreme | None = None) -> str:
    if not other:
        return str(one)
    if one.value == other.value:
        return f"{added(one.terms)} is {one.worked_out}"
    low, high = (one, other) if one.low else (other, one)
    return f"{added(one.terms)} is between {low.worked_out} and {high.worked_out}"
