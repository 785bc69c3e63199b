"""One store of a puzzle's sums, given and derived."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import union
from deducer.model.model import Model
from deducer.model.state import State
from deducer.rules.digits.layer import Digits
from deducer.rules.sums.lemmas import DerivedSum, Parts
from deducer.rules.sums.linear import linear_sums

from .._open_sum import OpenSum, open_sum
from ._short import MOST_UNKNOWNS, ShortEquations
from ._tight import TightEquations

_MOST_KEPT = 30
_MOST_PARTS_BETWEEN_TOTALS = 6
_MOST_TERMS_BETWEEN_TOTALS = 3


class Equations:
    """Ask through `Model.view`. Nothing is derived until a technique asks for it.

    A derived sum is made only once, so all the steps that use it cite the same rule.
    """

    def __init__(self, model: Model) -> None:
        self._model = model
        self._digits = model.layer(Digits)
        self.given = linear_sums(model)
        totals = (total for rule in self.given for total in rule.totals)
        self.variables = [*self._digits.vars.values(), *dict.fromkeys(totals)]
        self.tight = TightEquations(model)
        self._short = ShortEquations(model)
        self._derived: dict[Parts, DerivedSum] = {}
        self._last_short: dict[int, tuple[object, list[DerivedSum]]] = {}

    def derive(self, parts: Parts) -> DerivedSum:
        if parts not in self._derived:
            self._derived.setdefault(parts, DerivedSum(self._digits, parts))
        return self._derived[parts]

    def short(self, state: State, most: int = MOST_UNKNOWNS) -> list[DerivedSum]:
        """Those with at `most` so many unknowns left. Of several that say the same, the one by the fewest houses."""
        placed_values = state.placed, [state[var] for var in self.variables if state.placed & var.bit]
        last_placed_values, found = self._last_short.get(most, (None, []))
        if placed_values != last_placed_values:
            found = self._new(self._short.side_by_side(state.placed, most), state)
            self._last_short[most] = placed_values, found
        return found

    def linked(self, state: State) -> list[DerivedSum]:
        """Those that are not `short`, since they take several sums that cross one another."""
        found = self._short.linked(state.placed)
        return self._new(found, state, known=self.short(state)) if found else []

    def _new(self, found: Iterable[Parts], state: State, known: Sequence[DerivedSum] = ()) -> list[DerivedSum]:
        """The first that says each thing."""
        said = {None, *(open_sum(rule, state).view(_gist) for rule in known)}
        new = []
        for rule in map(self.derive, found):
            gist = open_sum(rule, state).view(_gist)
            if gist not in said:
                said.add(gist)
                new.append(rule)
        return new

    @cached_property
    def between_totals(self) -> list[DerivedSum]:
        """Those of the clues alone that have an unknown total, and at most one cell."""
        if not any(rule.totals for rule in self.given):
            return []
        blank = State.blank(self._model)
        found = [rule for rule in (*self.short(blank), *self.linked(blank)) if _is_between_totals(rule)]
        links = [rule for rule in found if len(rule.variables) == len(rule.totals) == 2]
        shorter = [self.derive(parts) for rule in found for link in links for parts in _put_in(link, rule)]
        said_again = {open_sum(rule, blank).view(_gist) for rule in shorter}
        kept = [rule for rule in found if rule in links or open_sum(rule, blank).view(_gist) not in said_again]
        return self._new([rule.parts for rule in (*kept, *shorter)], blank)

    def lemmas(self, state: State) -> list[DerivedSum]:
        """For what-ifs: the shortest, but for those that only add up some shorter ones."""
        rests = {rule: open_sum(rule, state) for rule in (*self.short(state), *self.linked(state))}
        kept: list[DerivedSum] = []
        for rule in sorted(rests, key=lambda rule: (len(rests[rule].terms), len(rule.parts))):
            cells = rests[rule].cells
            covered = union(rests[other].cells for other in kept if not rests[other].cells & ~cells)
            if len(rests[rule].terms) > 1 and (covered != cells or not cells):
                kept.append(rule)
        return kept[:_MOST_KEPT]


def equations(model: Model) -> list[Equations]:
    """For `technique(on=...)`."""
    return [model.view(Equations)] if linear_sums(model) else []


def _is_between_totals(rule: DerivedSum) -> bool:
    is_brief = len(rule.parts) <= _MOST_PARTS_BETWEEN_TOTALS and len(rule.variables) <= _MOST_TERMS_BETWEEN_TOTALS
    return is_brief and bool(rule.totals) and len(rule.variables) - len(rule.totals) <= 1


def _put_in(link: DerivedSum, rule: DerivedSum) -> Iterator[Parts]:
    """With R = B + 3 as the link, an equation that has both R and B can do without R."""
    weights = dict(rule.equation.terms)
    if rule is link or not all(total in weights for total in link.totals):
        return
    for total, weight in link.equation.terms:
        times, remainder = divmod(-weights[total], weight)
        if not remainder and abs(times) <= 2:
            yield (rule, 1), (link, times)
            return


def _gist(rest: OpenSum) -> tuple[object, ...] | None:
    """What two equations that say the same have in common, or None for one that says nothing."""
    terms = sorted(rest.terms)
    if not terms and not rest.constant:
        return None
    sign = -1 if terms and terms[0].weight < 0 else 1
    return *((var, sign * weight) for var, weight in terms), sign * rest.constant
