"""The law of leftovers set against cages and other sums."""

from collections.abc import Iterator

from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.sums.lemmas import DerivedSum, HouseTotal
from deducer.rules.sums.linear import DistinctSum, linear_sums

from ..latin.leftovers import Leftovers, leftovers
from ._equations import EquationSeed
from .one_sum import cage_combinations, last_cell, minimum_and_maximum, missing_partner

_MOST_UNKNOWNS = 4


class Balance(DerivedSum):
    """The totals of some lines, less those of as many regions."""

    split: Leftovers

    @property
    def name(self) -> str:
        return f"the leftovers of {self.split.band}"

    def claim(self, state: State) -> str:
        return f"{self.split.match}, so the cells that they do not share have one sum: {self.equation}"


class LeftoverSeed:
    def __init__(self, model: Model, split: Leftovers) -> None:
        digits, cells = split.grid.digits, split.uncovered | split.sticking_out
        sides = ((split.lines, 1), (split.regions, -1))
        parts = tuple((HouseTotal(digits, house), sign) for houses, sign in sides for house in houses)
        self.cages = [rule for rule in linear_sums(model) if isinstance(rule, DistinctSum) and rule.where & cells]
        self.account = EquationSeed(((Balance(digits, parts, split), 1),), self.cages)
        self.variables = list(dict.fromkeys((*split.variables, *(v for cage in self.cages for v in cage.variables))))


def _accounts(model: Model) -> list[LeftoverSeed]:
    splits = leftovers(model) if linear_sums(model) else []
    return [subject for split in splits if (subject := LeftoverSeed(model, split)).cages]


@technique(on=_accounts, difficulty=4.4)
def leftover_sums(subject: LeftoverSeed, state: State) -> Iterator[Deduction]:
    """The two sides of a leftover hold the same digits, so they have the same sum. Put in the cages that cover them,
    and a short sum may be left.
    """
    for combination in subject.account.combinations(state.placed, _MOST_UNKNOWNS):
        for tool in (last_cell, cage_combinations, missing_partner, minimum_and_maximum):
            yield from tool.find(combination, state)
