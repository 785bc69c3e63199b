"""Set equivalence: houses that overlap, set against each other and against the sums in what they do not share."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from deducer.basics.bits import union
from deducer.basics.words import agree, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, digit_grid
from deducer.rules.sums.lemmas import DerivedSum, HouseTotal, together
from deducer.rules.sums.linear import Equation, linear_sums

from ._house_overlays import Patchwork
from ._open_sum import OpenSum, open_sum
from .derived import arguments, rated

_MOST_OPEN_ON_A_SIDE = 12
_MOST_OPEN_IN_A_HOUSE = 5
"""With more, the house's other cells tell the same more briefly."""


class Equivalence(DerivedSum):
    """The totals of some houses, less those of others."""

    added: tuple[House, ...]
    taken: tuple[House, ...]

    @property
    def name(self) -> str:
        return f"{by_kind(self.added)}, set against {by_kind(self.taken)}"

    def claim(self, state: State) -> str:
        terms, constant = self.equation
        plus, minus = (union(var.cells for var, weight in terms if weight == sign) for sign in (1, -1))
        full = sum(self.digits.values)
        gap = f"{abs(constant)} {'more' if constant > 0 else 'less'} than" if constant else "the same as"
        crossing = ", counting twice where they cross" if self.added[0].kind != self.added[-1].kind else ""
        return (
            f"set {by_kind(self.added)} ({len(self.added) * full}{crossing}) against {by_kind(self.taken)} "
            f"({len(self.taken) * full}). What they share drops out, so {named(plus)} "
            f"{agree(plus.bit_count(), 'adds', 'add')} up to {gap} {named(minus)}"
        )


def by_kind(houses: Sequence[House]) -> str:
    return " with ".join(together(list(alike)) for _, alike in groupby(houses, lambda house: house.kind))


class Equivalences:
    """They are looked for only when easier techniques have run out, and only once."""

    def __init__(self, model: Model) -> None:
        self.patchwork, grid = model.view(Patchwork), model.view(DigitGrid)
        self.digits, self.variables = grid.digits, grid.variables

    @cached_property
    def combinations(self) -> list[DerivedSum]:
        found: dict[Equation, DerivedSum] = {}
        for added, taken, sums in self.patchwork.overlays():
            sides = ((added, 1), (taken, -1))
            totals = tuple((HouseTotal(self.digits, house), sign) for houses, sign in sides for house in houses)
            combination = DerivedSum(self.digits, ((Equivalence(self.digits, totals, added, taken), 1), *sums))
            found.setdefault(combination.equation, combination)
        return list(found.values())


def _equivalences(model: Model) -> list[Equivalences]:
    views = [Equivalences(model) for _ in digit_grid(model) if linear_sums(model)]
    return [view for view in views if view.patchwork.is_worth_a_look]


@technique(on=_equivalences, difficulty=5.7)
def set_equivalence(subject: Equivalences, state: State) -> Iterator[Deduction]:
    """Set some rows against some columns, or rows and columns against the boxes where they cross. The cells that they
    share drop out, and the sums of the rest differ by a known amount. Put in the cages and arrows that lie there, and
    what is left may be a short sum, or one with little to spare.

    The best known is the Phistomefel ring: the 16 cells round the middle box match the four 2x2 corners of the grid.
    """
    for combination in subject.combinations:
        yield from open_sum(combination, state).view(_arguments)


def _arguments(rest: OpenSum) -> list[Deduction]:
    added = union(var.cells for var, weight in rest.terms if weight > 0)
    for side in (added, rest.cells ^ added):
        crowd = max((side & house.mask).bit_count() for house in rest.seeing.grid.houses)
        if side.bit_count() > _MOST_OPEN_ON_A_SIDE or crowd > _MOST_OPEN_IN_A_HOUSE:
            return []
    return [rated(deduction, 5.7 + 0.1 * min(len(rest.terms) // 4, 2)) for _, deduction in arguments(rest)]
