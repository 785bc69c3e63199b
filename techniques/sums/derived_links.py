"""Sums that cross one another, and cells that are equal, put into one another until little is left."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice

from deducer.basics.bits import bits, union
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid
from deducer.rules.sums.lemmas import DerivedSum, EqualCells, HouseTotal, equal_cells
from deducer.rules.sums.linear import LinearSum, linear_sums, sure_sums

from ._equations import EquationFinder, Parts, gist, house_groups
from ._open_sum import OpenSum, open_sum
from .derived import arguments, priced

_MOST_HOUSES = 4
_MOST_UNKNOWNS = 5
_MOST_SUMS = 8
_MOST_TRIES = 150
_BEST_OF_A_START = 4

Weights = dict[int, int]


class Links:
    """The equations that are left of each group of houses, and of each sum, when other sums cancel their cells."""

    def __init__(self, model: Model) -> None:
        self.plain, grid = model.view(EquationFinder), model.view(DigitGrid)
        self.digits, self.variables = grid.digits, self.plain.variables
        self.sums = [*sure_sums(model), *equal_cells(model)]
        self._through: dict[int, int] = defaultdict(int)
        """For each variable, the sums that have it, by their places in the list."""
        for number, rule in enumerate(self.sums):
            for var in rule.variables:
                self._through[var] |= (1 << number) * bool(var.slot)
        totals = {house: HouseTotal(self.digits, house) for house in grid.houses}
        groups = (houses for houses in house_groups(grid.houses) if len(houses) <= _MOST_HOUSES)
        self._starts: list[Parts] = [((rule, 1),) for rule in self.sums if not isinstance(rule, EqualCells)]
        self._starts += [tuple((totals[house], 1) for house in houses) for houses in groups]
        self._found, self._made = lru_cache(2)(self._search), lru_cache(3000)(lambda it: DerivedSum(self.digits, it))

    def equations(self, state: State) -> list[OpenSum]:
        """Each once, and none that the rule of 45 finds."""
        found = dict.fromkeys(rest.view(gist) for rest in self.plain.equations(state))
        rests = (open_sum(self._made(parts), state) for parts in self._found(state.placed))
        return [rest for rest in rests if rest.view(gist) and found.setdefault(rest.view(gist), rest) is rest]

    def _search(self, placed: int) -> list[Parts]:
        own: list[Weights] = [
            {var: weight for var, weight in rule.equation.terms if not placed & var.bit} for rule in self.sums
        ]
        found: list[Parts] = []
        for start in self._starts:
            weights: Weights = {var: w for part, _ in start for var, w in part.equation.terms if not placed & var.bit}
            used = union(1 << number for number, rule in enumerate(self.sums) if rule is start[0][0])
            tries = islice(self._cancelled(weights, (), used, 0, own), _MOST_TRIES)
            best = sorted(dict.fromkeys(filter(None, tries)))[:_BEST_OF_A_START]
            found += [(*start, *((self.sums[number], times) for number, times in taken)) for *_, taken in best]
        return sorted(found, key=len)

    def _cancelled(
        self, weights: Weights, taken: tuple[tuple[int, int], ...], used: int, kept: int, own: list[Weights]
    ) -> Iterator[tuple[int, int, tuple[tuple[int, int], ...]] | None]:
        """Each cell is cancelled by a sum that is not yet `used`, or else `kept`. A dead end gives None."""
        through, spare = self._through, _MOST_UNKNOWNS
        first, fewest = 0, 99
        for var in weights:
            if kept >> var & 1 or not (ways := through[var] & ~used):
                spare -= 1
            elif ways.bit_count() < fewest:
                first, fewest = var, ways.bit_count()
        if spare < 0 or not first:
            yield (len(weights), len(taken), tuple(sorted(taken))) if spare >= 0 and taken else None
            return
        for number in bits(through[first] & ~used) if len(taken) < _MOST_SUMS else ():
            times, odd = divmod(-weights[first], own[number][first])
            if not odd and abs(times) <= 2:
                after = weights | {var: weights.get(var, 0) + times * weight for var, weight in own[number].items()}
                left = {var: weight for var, weight in after.items() if weight}
                yield from self._cancelled(left, (*taken, (number, times)), used | 1 << number, kept, own)
        yield from self._cancelled(weights, taken, used, kept | 1 << first, own)


def _cross(sums: list[LinearSum]) -> bool:
    return any(one.where & other.where for one, other in combinations(sums, 2))


def _links(model: Model) -> list[Links]:
    """Where no sums cross, the rule of 45 finds all that there is."""
    return [view for _ in linear_sums(model)[:1] if _cross((view := model.view(Links)).sums)]


@technique(on=_links, difficulty=5.1)
def linked_sums(links: Links, state: State) -> Iterator[Deduction]:
    """Start from the total of some houses, or from one sum, and put in the sums that cross it: arrows that share a
    circle, lines across cages, and cells that a palindrome or a clone makes equal. A short equation may be left.

    If two arrows, their circles and a cage of 15 fill a row, the circles make half of the other 30.
    """
    for rest in links.equations(state):
        for tool, deduction in rest.view(arguments):
            if not deduction.conclusions or any(map(state.is_news, deduction.conclusions)):
                yield priced(rest, deduction, 5.1 + max(max(tool.difficulty, deduction.difficulty) - 2.2, 0) / 2)
