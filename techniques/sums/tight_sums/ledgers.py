"""Many sums and houses at once, where together they have little to spare."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import lowest
from deducer.basics.words import capital, clauses
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, digit_grid
from deducer.rules.sums.lemmas import DerivedSum, HouseTotal, by_noun, described, together
from deducer.rules.sums.linear import CellSum, Equation, LinearSum, Term, linear_sums

from .._equations import EquationFinder
from .._open_sum import OpenSum, open_sum
from ..derived import rated
from ..derived_set_equivalence import by_kind
from ..derived_stacks import at_the_extremes
from ._squeezes import squeezes

_MOST_KEPT = 6
_PARTS_A_SPARE = 4
"""To add up this many more sums is worth it if it leaves one less to spare."""


class Ledger(DerivedSum):
    """Clues and houses, each added or taken away. The cells that are left are written house by house of `tiling`."""

    tiling: tuple[House, ...]

    @property
    def name(self) -> str:
        return f"{self.parts[0][0]} and the {len(self.parts) - 1} sums that go with it"

    @cached_property
    def equation(self) -> Equation:
        terms, constant = Equation.combined([(part.equation, times) for part, times in self.parts])
        place = {var: number for number, house in enumerate(self.tiling) for var in house.variables}
        return Equation(tuple(sorted(terms, key=lambda term: (place.get(term.var, len(place)), term.var))), constant)

    def claim(self, state: State) -> str:
        times_taken = Counter[object]()
        for part, times in self.parts:
            times_taken[part.total if isinstance(part, CellSum) else None] += times
        cancelled = {total for total, times in times_taken.items() if isinstance(total, Var) and not times}
        orders = [
            f"{verb} {'twice ' * (abs(times) - 1)}{_told(sums, cancelled)}"
            for verb, times in (("add", 1), ("add", 2), ("take away", -1), ("take away", -2))
            if (sums := [part for part, own in self.parts if own == times])
        ]
        outcome = "The equal sums cancel, which leaves" if cancelled else "That leaves"
        return f"{'. '.join([orders[0], *map(capital, orders[1:])])}. {outcome} {self.equation}"


def _told(sums: Sequence[LinearSum], cancelled: set[Var]) -> str:
    """`the stretch r1c7; the cages at r1c1 and r1c3 (7+9 = 16); and boxes 1 and 2 (90)`."""
    bare = [rule for rule in sums if isinstance(rule, CellSum) and rule.total in cancelled]
    totals = [rule for rule in sums if isinstance(rule, HouseTotal)]
    told = list(map(together, by_noun(bare)))
    if clues := [rule for rule in sums if rule not in bare and rule not in totals]:
        told.append(described(clues))
    if totals:
        houses = sorted((rule.house for rule in totals), key=lambda house: (house.kind, lowest(house.mask)))
        told.append(f"{by_kind(houses)} ({len(totals) * totals[0].equation.constant})")
    return clauses(told)


class Ledgers:
    """They are looked for only when easier techniques have run out, and only once."""

    def __init__(self, model: Model) -> None:
        self.model, self.digits = model, model.view(DigitGrid).digits
        self.variables = model.view(EquationFinder).variables

    @cached_property
    def tightest(self) -> list[Ledger]:
        found: dict[frozenset[Term], Ledger] = {}
        for _, parts, tiling in sorted(squeezes(self.model), key=lambda it: it[0] * _PARTS_A_SPARE + len(it[1])):
            ledger = Ledger(self.digits, parts, tiling)
            found.setdefault(frozenset(ledger.equation.terms), ledger)
        return list(found.values())[:_MOST_KEPT]


def _ledgers(model: Model) -> list[Ledgers]:
    return [Ledgers(model) for _ in digit_grid(model) if len(linear_sums(model)) > 1]


@technique(on=_ledgers, difficulty=5.9, in_chains=True)
def tight_sums(subject: Ledgers, state: State) -> Iterator[Deduction]:
    """Add the sums that are hard to reach, take away those that are hard to stay under, and cancel whole houses. If the
    cells that are left have little to spare even at their extremes, none can stray far from there.
    """
    for ledger in subject.tightest:
        yield from open_sum(ledger, state).view(_arguments)


def _arguments(rest: OpenSum) -> list[Deduction]:
    difficulty = 5.9 + 0.1 * (len(rest.rule.grounds) // _PARTS_A_SPARE)
    return [rated(deduction, difficulty) for deduction in at_the_extremes(rest.rule, rest.state)]
