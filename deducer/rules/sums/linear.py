"""Cells that add up: to a number, to an unknown that several sums share, or to other cells.

The sum techniques work on any `LinearSum`. A new kind gives its `equation`, and its `claim` in the puzzle's own words.
"""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import combinations
from math import gcd
from typing import ClassVar, NamedTuple

from deducer.basics.bits import bits, highest, lowest, span, union
from deducer.basics.board import Cell, Cells
from deducer.basics.words import numbers
from deducer.model.cnf import Cnf, Unary, at_least, equate
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.choices import Choice, by_kind
from deducer.rules.digits.digit_sets import digit_sets, members
from deducer.rules.digits.layer import Digits

_MOST_SETS_IN_CLAUSES = 130


class Term(NamedTuple):
    var: Var
    weight: int

    @property
    def is_cell(self) -> bool:
        """If not, it is an unknown total."""
        return bool(self.var.slot)


class Equation(NamedTuple):
    """That the variables, each times its weight, add up to `constant`."""

    terms: tuple[Term, ...]
    constant: int

    @staticmethod
    def of(terms: Iterable[tuple[Var, int]], constant: int) -> "Equation":
        """A variable may come more than once, and may cancel out."""
        weights: dict[Var, int] = {}
        for var, weight in terms:
            weights[var] = weights.get(var, 0) + weight
        return Equation(tuple([Term(var, weight) for var, weight in weights.items() if weight]), constant)

    @staticmethod
    def combined(parts: Sequence[tuple["Equation", int]]) -> "Equation":
        """Each times its number, and all added."""
        terms = ((var, weight * times) for part, times in parts for var, weight in part.terms)
        return Equation.of(terms, sum(part.constant * times for part, times in parts))

    def side(self, sign: int) -> list[Term]:
        """The terms that are added, or with a sign of -1, those that are taken away."""
        return [term for term in self.terms if sign * term.weight > 0]

    def written(self, show: Callable[[Var], object] = str, gap: str = " ") -> str:
        """With no minus sign: `r1c1 + r1c2 = r3c1 + 2`."""

        def side_written(sign: int) -> str:
            parts = []
            if terms := self.side(sign):
                parts.append(added(((show(var), weight) for var, weight in terms), gap))
            if sign * self.constant < 0:
                parts.append(str(abs(self.constant)))
            return " + ".join(parts) or "0"

        left, right = side_written(1), side_written(-1)
        is_of_totals = self.side(-1) and not any(term.is_cell for term in self.terms)
        is_turned = not self.side(1) or (is_of_totals and self.constant < 0)  # R = B + 3, and not B + 3 = R
        return f"{right} = {left}" if is_turned else f"{left} = {right}"

    def __str__(self) -> str:
        return self.written()

    @property
    def divided_out(self) -> str:
        """`, so r1c1 + r1c2 = 7`, to follow an equation whose numbers have a common factor. Otherwise nothing."""
        factor = gcd(self.constant, *(weight for _, weight in self.terms))
        if factor < 2 or len(self.terms) < 2:
            return ""
        terms = tuple(Term(var, weight // factor) for var, weight in self.terms)
        return f", so {Equation(terms, self.constant // factor)}"

    def encode(self, cnf: Cnf) -> None:
        for one, other in self.equivalences(cnf):
            equate(cnf, one, other)

    def equivalences(self, cnf: Cnf) -> list[tuple[int, int]]:
        """The two sides reach each number together. Variables count up from their least value, to save clauses."""
        lead = self.constant - sum(weight * lowest(var.full) for var, weight in self.terms)
        plus = [_counted(term, cnf) for term in self.side(1)]
        minus = [_counted(term, cnf) for term in self.side(-1)]
        left = cnf.total(plus, max(sum(map(len, minus)) + lead, 0) + 1)
        right = cnf.total(minus, max(sum(map(len, plus)) - lead, 0) + 1)
        steps = range(min(lead, 0), max(len(left), len(right) + lead) + 1)
        return list(dict.fromkeys((at_least(left, step), at_least(right, step - lead)) for step in steps))


def _counted(term: Term, cnf: Cnf) -> Unary:
    """How far a term is above its least, in unary."""
    steps = cnf.unary(term.var)[lowest(term.var.full) :]
    return [literal for literal in steps for _ in range(abs(term.weight))]


def cells_of(terms: Iterable[Term]) -> Cells:
    return union(term.var.cells for term in terms if term.is_cell)


def added(terms: Iterable[tuple[object, int]], gap: str = " ") -> str:
    """`r1c1 + 2 x r1c2`, whatever the signs."""
    parts = (str(item) if abs(weight) == 1 else f"{abs(weight)}{gap}x{gap}{item}" for item, weight in terms)
    return f"{gap}+{gap}".join(parts) or "0"


class LinearSum(Rule):
    """Digits may repeat, unless another rule makes their cells see each other."""

    digits: Digits
    claim_has_equation: ClassVar[bool] = False
    """A step need not write the equation out after the claim."""

    @property
    @abstractmethod
    def equation(self) -> Equation:
        """Make it a `cached_property`."""

    @abstractmethod
    def claim(self, state: State) -> str:
        """The clause that opens a step: `the arrow from r1c1 adds up to its circle`."""

    @property
    def grounds(self) -> Sequence[Rule]:
        """What a step cites when it uses the equation."""
        return (self,)

    @property
    def only_sets(self) -> Sequence[Values]:
        """The sets of digits that its cells may hold, where the claim allows fewer than the equation does."""
        return ()

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [term.var for term in self.equation.terms]

    @cached_property
    def totals(self) -> Sequence[Var]:
        """Its variables that are not cells."""
        return [term.var for term in self.equation.terms if not term.is_cell]

    @cached_property
    def where(self) -> Cells:
        return cells_of(self.equation.terms)

    def holds(self, state: State) -> bool:
        return sum(weight * state.value(var) for var, weight in self.equation.terms) == self.equation.constant

    def encode(self, cnf: Cnf) -> None:
        self.equation.encode(cnf)

    def truth(self, cnf: Cnf) -> int:
        implications = []
        for one, other in self.equation.equivalences(cnf):
            implications += [cnf.any_of((-one, other)), cnf.any_of((-other, one))]
        return cnf.all_of(implications)


class CellSum(LinearSum):
    """Some cells add up to `total`: a number, or a variable from `unknown_total`."""

    cells: tuple[Cell, ...]
    title: str
    total: int | Var
    claim_has_equation = True

    @property
    def name(self) -> str:
        return self.title

    @cached_property
    def equation(self) -> Equation:
        terms = [(self.digits[cell], 1) for cell in self.cells]
        if isinstance(self.total, Var):
            return Equation.of([*terms, (self.total, -1)], 0)
        return Equation.of(terms, self.total)

    def claim(self, state: State) -> str:
        if isinstance(self.total, Var) and state.is_placed(self.total):
            return f"{self} adds up to {self.total} = {state.value(self.total)}"
        return f"{self} adds up to {self.total}"


class DistinctSum(CellSum):
    """A sum in which no digit repeats. Its cells need a `NoRepeat` too, for the other techniques to know that."""

    def holds(self, state: State) -> bool:
        return super().holds(state) and len({state[self.digits[cell]] for cell in self.cells}) == len(self.cells)

    def encode(self, cnf: Cnf) -> None:
        super().encode(cnf)
        for digit in self.digits.values:
            cnf.at_most_one([cnf.lit(self.digits[cell], digit) for cell in self.cells])
        self._encode_sets(cnf)

    def choices(self, state: State) -> Iterable[Choice]:
        """Which combination it holds, told by a cell whose digit tells them apart: 1 or 4, else 2 or 3."""
        sets = digit_sets(self.digits.high)
        totals = state[self.total] if isinstance(self.total, Var) else 1 << self.total
        family = sets.fitting(tuple(state[self.digits[cell]] for cell in self.cells)) & sets.making(totals)
        if not 1 < family.bit_count() <= MOST_CASES:
            return ()
        for var in self.digits.at(self.where & state.open(self.digits)):
            kinds: dict[int, Values] = defaultdict(int)
            for digit in state.candidates(var):
                kinds[family & sets.having(1 << digit)] |= 1 << digit
            tells_them_apart = sum(map(int.bit_count, kinds)) == family.bit_count()
            if tells_them_apart and (found := by_kind(state, var, kinds.values())):
                return found
        return ()

    def truth(self, cnf: Cnf) -> int:
        repeats = (
            cnf.all_of((cnf.lit(self.digits[cell], digit), cnf.lit(self.digits[other], digit)))
            for cell, other in combinations(self.cells, 2)
            for digit in self.digits.values
        )
        return cnf.all_of((super().truth(cnf), -cnf.any_of(repeats)))

    def _encode_sets(self, cnf: Cnf) -> None:
        """Which digits the cage holds. That adds nothing, but the solver is slow to work it out."""
        digits, total, sets = self.digits, self.total, digit_sets(self.digits.high)
        totals = total.full if isinstance(total, Var) else 1 << total
        family = sets.fitting((digits.full,) * len(self.cells)) & sets.making(totals)
        if family.bit_count() > _MOST_SETS_IN_CLAUSES:
            return
        has = {digit: cnf.any_of(cnf.lit(digits[cell], digit) for cell in self.cells) for digit in digits.values}
        ways = {way: cnf.all_of(has[d] if way >> d & 1 else -has[d] for d in has) for way in members(family)}
        cnf.add(*ways.values())
        for digit, literal in has.items():
            cnf.add(-literal, *(chosen for way, chosen in ways.items() if way >> digit & 1))
            cnf.add(literal, *(chosen for way, chosen in ways.items() if not way >> digit & 1))
        if isinstance(total, Var):
            for way, chosen in ways.items():
                cnf.add(-chosen, cnf.lit(total, sum(bits(way))))
            for value in bits(totals):
                cnf.add(-cnf.lit(total, value), *(chosen for way, chosen in ways.items() if sum(bits(way)) == value))


def unknown_total(model: Model, name: str, most: int, *, noun: str, letter: str = "", least: int = 1) -> Var:
    """A total from `least` to `most` that several sums share.

    `noun` is like `Green's sum`. A walkthrough calls it by its `letter`, or else by one of its own choice.
    """

    def phrase(fact: Fact) -> str:
        values, full = fact.values, fact.var.full
        others = full & ~values
        if not values:
            return f"no value is left for {noun}"
        if values.bit_count() > 2 and values == span(least, highest(values)):
            return f"{noun} is at most {highest(values)}"
        if values.bit_count() > 2 and values == span(lowest(values), most):
            return f"{noun} is at least {lowest(values)}"
        if others.bit_count() < values.bit_count() and values != span(lowest(values), highest(values)):
            return f"{noun} is not {numbers(others)}"
        return f"{noun} is {numbers(values)}"

    total = model.variable(name, span(least, most), noun=noun, phrase=phrase)
    total.letter = letter
    return total


def linear_sums(model: Model) -> list[LinearSum]:
    return [rule for rule in model.rules if isinstance(rule, LinearSum)]


def sure_sums(model: Model) -> list[LinearSum]:
    """Those that hold with no condition."""
    return [rule for rule in linear_sums(model) if rule not in model.conditions]
