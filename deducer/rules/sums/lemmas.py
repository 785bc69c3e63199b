"""Lemmas about sums: what a house adds up to, and what is left when sums are added and taken away."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby

from deducer.basics.bits import lowest, union
from deducer.basics.words import agree, by_noun, capital, listed, together
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.lemmas import ProvedLemma
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.digits.lines import Match
from deducer.rules.digits.relations import Tie
from deducer.rules.sums.linear import CellSum, Equation, LinearSum, added

WITH = "With "
"""How a step begins to say what is left of a sum."""
_MOST_TERMS_SHOWN = 9
_MOST_OPEN_IF_KEPT = 6

Parts = tuple[tuple[LinearSum, int], ...]
"""Sums, each with how often it is added. One that is taken away is added -1 times."""


def combined(parts: Parts) -> Equation:
    return Equation.combined([(rule.equation, times) for rule, times in parts])


class HouseTotal(LinearSum):
    """A house holds each digit once, so it adds up to the sum of the digits: 45 at size 9."""

    house: House
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [self.house]

    @property
    def name(self) -> str:
        return f"the total of {self.house}"

    @property
    def clue(self) -> str | None:
        return self.house.clue

    @cached_property
    def equation(self) -> Equation:
        return Equation.of(((var, 1) for var in self.house.variables), sum(self.digits.values))

    def claim(self, state: State) -> str:
        return f"{self.house} adds up to {self.equation.constant}"


def house_totals(model: Model) -> dict[House, HouseTotal]:
    """Ask through `Model.view`."""
    grid = model.view(DigitGrid)
    return {house: HouseTotal(grid.digits, house) for house in grid.houses}


class EqualCells(LinearSum):
    """Two cells that a clone or a palindrome ties together hold the same digit, so their difference is 0."""

    rule: Match
    tie: Tie
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [self.rule] if self.tie in self.rule.ties else []

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def clue(self) -> str | None:
        return self.rule.clue

    @cached_property
    def equation(self) -> Equation:
        one, other = self.tie
        return Equation.of([(self.digits[one], 1), (self.digits[other], -1)], 0)

    def claim(self, state: State) -> str:
        return f"{self} makes two cells equal"


def equal_cells(model: Model) -> list[EqualCells]:
    matches = (rule for rule in model.rules if isinstance(rule, Match) and rule not in model.conditions)
    return [EqualCells(rule.digits, rule, tie) for rule in matches for tie in rule.ties]


class DerivedSum(LinearSum, ProvedLemma):
    """Equations that hold still hold when each is multiplied by a number and all are added.

    The first of the `parts` are taken once each: house totals, or else one other sum.
    """

    parts: Parts
    claim_has_equation = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [part for part, _ in self.parts]

    @property
    def first(self) -> LinearSum:
        rule, _ = self.parts[0]
        return rule

    @cached_property
    def houses(self) -> list[House]:
        return [part.house for part, _ in self.parts if isinstance(part, HouseTotal)]

    @property
    def name(self) -> str:
        return f"the equation {self.equation}"

    @cached_property
    def equation(self) -> Equation:
        return combined(self.parts)

    def follows_by_arithmetic(self) -> bool:
        left_over = Equation.combined([(self.equation, 1), (combined(self.parts), -1)])
        return not left_over.terms and not left_over.constant

    @property
    def statement(self) -> str:
        return f"{self.equation}{self.equation.divided_out}"

    @property
    def proof(self) -> str:
        return f"{capital(self.claim(self.digits.model.start))}{self.equation.divided_out}."

    def cited(self, number: str, argument: str) -> str:
        if argument.startswith(WITH):  # it goes on to give what is left of the equation
            return f"By {number}, {argument[0].lower()}{argument[1:]}"
        return super().cited(number, argument)

    @property
    def title(self) -> str:
        return "Equation"

    @property
    def difficulty(self) -> float:
        return round(max(3.0, 2.6 + 0.2 * self._crossings) + self.for_its_houses, 1)

    @property
    def _crossings(self) -> int:
        """How many of its clues share cells with another. Those that lie side by side are added up at a glance."""
        clues = [part for part, _ in self.parts if not isinstance(part, HouseTotal)]
        return sum(any(other is not part and part.where & other.where for other in clues) for part in clues)

    @property
    def for_its_houses(self) -> float:
        """It is harder to see across several."""
        houses = len(self.houses)
        return 0.4 + 0.1 * min(houses, 6) if houses > 1 else 0

    def is_worth_keeping(self, state: State) -> bool:
        return 1 < sum(not state.is_placed(var) for var in self.variables) <= _MOST_OPEN_IF_KEPT

    def claim(self, state: State) -> str:
        if self.first.is_proved:  # the step has opened with that
            if all(rule.is_proved for rule, _ in self.parts):
                return f"combining that with {listed(rule.name for rule, _ in self.parts[1:])} gives {self.equation}"
            return f"{_moves(self.parts[1:])} leaves {self.equation}"
        if not self.houses:
            return self._finished(_in_full(self.first, state), self.parts[1:])
        count = len(self.houses)
        totals, sums = self.parts[:count], self.parts[count:]
        is_the_grid = count == self.digits.size and union(house.mask for house in self.houses) == self.digits.board.all
        add = "the whole grid adds" if is_the_grid else f"{together(self.houses)} {agree(count, 'adds', 'add')}"
        start = f"{add} up to {count * sum(self.digits.values)}"
        two_sided = [(rule, times) for rule, times in sums if not isinstance(rule, CellSum)]
        if len(two_sided) != 1:
            return self._finished(start, sums)
        # A lone sum with cells on both sides is put in first, so that the reader does one thing at a time.
        [(rule, times)] = two_sided
        start += f", and {_in_full(rule, state)}"
        so_far = combined((*totals, (rule, times)))
        others = tuple(part for part in sums if part not in two_sided)
        if others and len(so_far.terms) > _MOST_TERMS_SHOWN:
            return f"{start}. Putting that in and then {_moves(others)} leaves {self.equation}"
        return self._finished(f"{start}. Together that makes {so_far}", others)

    def _finished(self, start: str, parts: Parts) -> str:
        return f"{start}. {capital(_moves(parts))} leaves {self.equation}" if parts else start


def _in_full(rule: LinearSum, state: State) -> str:
    return rule.claim(state) if rule.claim_has_equation else f"{rule.claim(state)}: {rule.equation}"


def _moves(parts: Parts) -> str:
    """`taking away the cage at r1c1 (7) and twice the cage at r1c3 (9)`."""
    moves = []
    for verb, sign in (("adding", 1), ("taking away", -1)):
        told = []
        if once := [rule for rule, times in parts if times == sign]:
            told.append(described(once))
        if twice := [rule for rule, times in parts if times == 2 * sign]:
            told.append(f"twice {described(twice)}")
        if told:
            moves.append(f"{verb} {' and '.join(told)}")
    return listed(moves)


def described(sums: Sequence[LinearSum]) -> str:
    """`the cages at r1c1 and r1c3 (7 + 9)`. A sum of another kind comes with its equation."""
    sums = sorted(sums, key=lambda rule: lowest(rule.where))
    plain = by_noun(rule for rule in sums if isinstance(rule, CellSum))
    told = [f"{together(alike)} ({_totals(alike)})" for alike in plain]
    others = (rule for rule in sums if not isinstance(rule, CellSum))
    told += [rule.name if rule.is_proved else f"{rule} ({rule.equation})" for rule in others]
    return listed(told)


def _totals(sums: Sequence[CellSum]) -> str:
    """`7+9 = 16`, or `2 x Red's sum + 9`."""
    totals = [rule.total for rule in sums]
    if any(isinstance(total, Var) for total in totals):
        return added(Counter(map(str, totals)).items())
    if len(totals) == 1:
        return str(totals[0])
    return f"{'+'.join(map(str, totals))} = {sum(totals)}"


def houses_named(houses: Sequence[House]) -> str:
    """`rows 3 and 7 with columns 3 and 7`."""
    return " with ".join(together(list(alike)) for _, alike in groupby(houses, lambda house: house.kind))
