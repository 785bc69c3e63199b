"""What a sum can add: an unknown, a fact, a run, or a worth that depends on several layers, as a doubler's does."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product, takewhile
from typing import Protocol, runtime_checkable

from deducer.basics.bits import bits, lowest, mask_of
from deducer.basics.board import DIRECTIONS, Cell
from deducer.basics.words import WAY, listed
from deducer.errors import PuzzleError
from deducer.model.cnf import FALSE, Cnf
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.rules.digits.layer import Digits
from deducer.rules.general.choices import Choice, as_unknowns
from deducer.rules.general.predicate import Filling, answer_of
from deducer.rules.sums.linear import Equation

_MOST_FILLINGS_A_TERM = 1000
_LARGEST_WEIGHT = 100


class Worth:
    """A term of a sum: `worth` takes the value of each unknown, and gives a whole number."""

    def __init__(self, worth: Callable[..., int], *unknowns: Var | Choice) -> None:
        self.variables = as_unknowns(unknowns)
        if math.prod(var.full.bit_count() for var in self.variables) > _MOST_FILLINGS_A_TERM:
            raise PuzzleError(
                f"the worth of {self} reads too many unknowns; give the Sum a term for each cell, or a Run"
            )
        fillings = product(*(bits(var.full) for var in self.variables))
        self.table = {filling: answer_of(worth, self, self.variables, filling) for filling in fillings}
        if wrong := [worth for worth in self.table.values() if not isinstance(worth, int)]:
            raise PuzzleError(
                f"a Sum adds whole numbers, but {self} may be {wrong[0]!r:.40}; say what it is worth with Worth"
            )

    def fillings(self, state: State) -> dict[Filling, int]:
        return {filling: self.table[filling] for filling in product(*map(state.candidates, self.variables))}

    def worths(self, state: State) -> set[int]:
        return set(self.fillings(state).values())

    def narrowed(self, worths: Iterable[int], state: State) -> list[Fact]:
        """What its unknowns are, if it has one of these worths."""
        kept = [filling for filling, worth in self.fillings(state).items() if worth in worths]
        return [var.within(mask_of(filling[place] for filling in kept)) for place, var in enumerate(self.variables)]

    def literals(self, cnf: Cnf) -> Iterator[tuple[int, int]]:
        """Each worth, with a literal for one way to have it."""
        return ((worth, cnf.all_of(map(cnf.lit, self.variables, filling))) for filling, worth in self.table.items())

    @property
    def is_plain(self) -> bool:
        """It is worth just what its first unknown is."""
        return all(worth == self.variables[0].meaning(first) for (first, *_), worth in self.table.items())

    def as_terms(self) -> Equation | None:
        """If it is a sum of multiples of digits and totals, and a fixed number: the equation that says it is 0."""
        if not all(map(_stands_for_itself, self.variables)):
            return None
        least = tuple(lowest(var.full) for var in self.variables)
        weights = [self._rate(least, place) for place in range(len(least))]

        def fixed_part(filling: Filling) -> int:
            return self.table[filling] - sum(weight * value for weight, value in zip(weights, filling, strict=True))

        if len(set(map(fixed_part, self.table))) > 1 or any(abs(weight) > _LARGEST_WEIGHT for weight in weights):
            return None
        return Equation.of(zip(self.variables, weights, strict=True), -fixed_part(least))

    def _rate(self, least: Filling, place: int) -> int:
        """How fast the worth grows with one of its unknowns."""
        values = bits(self.variables[place].full)
        if len(values) == 1:
            return 1
        raised = (*least[:place], values[-1], *least[place + 1 :])
        return (self.table[raised] - self.table[least]) // (values[-1] - values[0])

    def counting(self, worth: int) -> str:
        """That it has a worth, for a list of ways."""
        return f"{self} {'is' if self.is_plain else 'counts'} {worth}"

    def __str__(self) -> str:
        return listed(dict.fromkeys(map(str, self.variables)))


def _stands_for_itself(var: Var) -> bool:
    """It is a digit that the techniques of cages can read, or a number that is not on the board."""
    if var.slot:
        return isinstance(var.layer, Digits) and var.layer.is_run and var.layer.is_first
    return all(type(var.label(value)) is int and var.meaning(value) == value for value in bits(var.full))


class _FactWorth(Worth):
    """A fact as a term: 1 if it holds, or else 0."""

    def __init__(self, fact: Fact) -> None:
        true = [fact.var.meaning(value) for value in bits(fact.values)]
        super().__init__(lambda value: int(value in true), fact.var)
        self.fact = fact

    def counting(self, worth: int) -> str:
        return str(self.fact if worth else self.fact.opposite)

    def as_terms(self) -> None:
        """Facts are counted, even where the digits happen to be 0 and 1."""


@runtime_checkable
class Runner(Protocol):
    def onward(self, cell: Cell, way: int) -> list[Fact]:
        """For each step from a cell, nearest first, the fact that it goes on so far."""


class Run(Worth):
    """A term of a sum: for how many cells a shade, a region or a loop goes straight on beyond a cell."""

    is_plain = False

    def __init__(self, of: Runner, cell: Cell, way: int) -> None:
        if not isinstance(of, Runner) or not isinstance(cell, Cell) or way not in DIRECTIONS:
            raise PuzzleError("Run takes a shade, Regions or a Loop, then a cell, and a way such as kit.UP")
        self.facts = of.onward(cell, way)
        self.cell, self.way = cell, WAY[way]
        self.name = f"the run {WAY[way]} from {cell}"
        self.variables = tuple(fact.var for fact in self.facts)

    def worths(self, state: State) -> set[int]:
        most = len(list(takewhile(state.allows, self.facts)))
        return {length for length in range(most) if not state.knows(self.facts[length])} | {most}

    def narrowed(self, worths: Iterable[int], state: State) -> list[Fact]:
        kept = sorted(self.worths(state).intersection(worths))
        if not kept:
            return [Fact(var, 0) for var in self.variables]
        shortest = kept[0]
        facts = self.facts[:shortest]
        # A longer run passes the cell where a shorter one stops, so only a single length has a sure stop.
        if len(kept) == 1 and shortest < len(self.facts):
            facts.append(self.facts[shortest].opposite)
        return facts

    def literals(self, cnf: Cnf) -> Iterator[tuple[int, int]]:
        literals = [*map(cnf.fact, self.facts), FALSE]
        return ((length, cnf.all_of([*literals[:length], -stop])) for length, stop in enumerate(literals))

    def as_terms(self) -> None:
        """Its length is no sum of digits."""

    def __str__(self) -> str:
        return self.name


def as_term(term: Var | Choice | Worth | Fact) -> Worth:
    if isinstance(term, Fact):
        return _FactWorth(term)
    return term if isinstance(term, Worth) else Worth(lambda value: value, term)


def spelled(amounts: set[int]) -> str:
    """`2`, `1 or 3`, `0 to 4`."""
    is_run = len(amounts) > 3 and max(amounts) - min(amounts) < len(amounts)
    return f"{min(amounts)} to {max(amounts)}" if is_run else listed(sorted(amounts), "or")
