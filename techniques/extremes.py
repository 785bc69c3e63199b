"""The least and the most that some terms of a sum can make."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deducer.bits import highest, lowest, span, union
from deducer.board import Cells
from deducer.rules.base import Rule
from deducer.rules.digit_sets import members
from deducer.rules.sums import Term, added
from deducer.variables import Fact, Var

from .remainder import Remainder, loosened, no_repeats, spelled


class Part(NamedTuple):
    """Variables of one weight that cannot repeat, and their extreme sum."""

    variables: Sequence[Var]
    weight: int
    value: int


class Extreme:
    """The `value` of some terms at their smallest (`low`) or largest, whatever their signs."""

    def __init__(self, rest: Remainder, terms: Sequence[Term], *, low: bool) -> None:
        self.rest, self.terms, self.low = rest, terms, low
        self._end = lowest if low else highest
        self.parts: list[Part] = []
        by_weight: dict[int, Cells] = defaultdict(int)
        for var, weight in terms:
            if var.slot:
                by_weight[abs(weight)] |= var.cells
            else:
                self.parts.append(self._alone(var, abs(weight)))
        for weight, cells in by_weight.items():
            splits = (self._parts(split, weight) for split in rest.seeing.splits(cells))
            self.parts += (max if low else min)(splits, key=lambda parts: sum(part.value for part in parts))
        self.value = sum(part.weight * part.value for part in self.parts)

    def _alone(self, var: Var, weight: int) -> Part:
        return Part((var,), weight, self._end(self.rest.state[var]))

    def _parts(self, split: Iterable[Cells], weight: int) -> list[Part]:
        """Cells are taken together only where that is tighter than taking each alone."""
        parts, domains = [], self.rest.state.domains
        for cells in sorted(split):
            variables = self.rest.digits.at(cells)
            candidates = tuple(sorted(domains[var] for var in variables))
            totals = self.rest.sets.totals(candidates)
            if totals and self._end(totals) != sum(map(self._end, candidates)):
                parts.append(Part(variables, weight, self._end(totals)))
            else:
                parts += [self._alone(var, weight) for var in variables]
        return parts

    @property
    def rules(self) -> list[Rule]:
        together = (union(var.cells for var in part.variables) for part in self.parts if len(part.variables) > 1)
        return list(dict.fromkeys(rule for cells in together for rule in self.rest.reasons(cells)))

    @property
    def facts(self) -> list[Fact]:
        facts, rest = [], self.rest
        for variables, _, value in self.parts:
            if len(variables) > 1:
                facts += loosened(rest.state, variables, lambda known: self._end(rest.sets.totals(known)) == value)
            else:
                facts.append(variables[0].within(-1 << value if self.low else span(0, value)))
        return facts

    @property
    def bound(self) -> str:
        return f"at {'least' if self.low else 'most'} {self.value}"

    @property
    def working(self) -> str:
        return added(((self._spelled(part), part.weight) for part in self.parts), "") if self.parts else ""

    def __str__(self) -> str:
        """`r1c1 + r1c2 is at least 1+2 = 3`."""
        if len(self.terms) < 2:
            return f"{added(self.terms)} is {self.bound}"
        least = "least" if self.low else "most"
        return f"{added(self.terms)} is at {least} {self.working} = {self.value}{no_repeats(self.rules)}"

    def _spelled(self, part: Part) -> str:
        if len(part.variables) < 2:
            return str(part.value)
        sets, candidates = self.rest.sets, tuple(self.rest.state[var] for var in part.variables)
        digits = spelled(members(sets.fitting(candidates) & sets.making(1 << part.value))[0])
        return digits if part.weight == 1 else f"({digits})"


def extremes(rest: Remainder, terms: Sequence[Term], *, low: bool) -> tuple[Extreme, Extreme]:
    """The positive and the negative terms, when their signed sum is at its smallest (`low`) or largest."""
    plus, minus = ([term for term in terms if sign * term.weight > 0] for sign in (1, -1))
    return Extreme(rest, plus, low=low), Extreme(rest, minus, low=not low)


def told(sides: Iterable[Extreme]) -> str:
    return ", and ".join(str(side) for side in sides if side.terms)
