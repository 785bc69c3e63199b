"""Writing clauses."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from typing import Any, TypeVar

from deducer.basics.bits import bits
from deducer.model.variables import Fact, Var

T = TypeVar("T")
TRUE, FALSE = 1, -1
_MOST_PAIRWISE = 9
_LITERALS_A_CHECK = 512
_WRITTEN_A_CHECK = 20_000

Unary = Sequence[int]
"""A number as literals: item k is true when the number is more than k."""


class Cnf:
    """Clauses on their way to a solver.

    `add` and the methods that demand something write clauses of the current rule, behind its selector. Methods
    that return literals only define helpers, both ways round, so their clauses are always on.
    """

    def __init__(
        self, variables: Iterable[Var], sink: Callable[[list[int]], object], check: Callable[[], None]
    ) -> None:
        self.selector = 0
        self._check = check
        """Called every so often, to stop the writing by raising `OutOfTime`."""
        self.top = TRUE
        self._literals_unchecked = 0
        self._sink = sink
        self._memo: dict[Hashable, Any] = {}
        self._conjunctions: dict[tuple[int, ...], int] = {}
        self.literals: dict[Var, dict[int, int]] = {}
        sink([TRUE])
        for var in variables:
            values = bits(var.full)
            if len(values) == 2:
                self.literals[var] = {values[0]: self.new(), values[1]: -self.top}
            else:
                self.literals[var] = {value: self.new() for value in values}
                self.exactly_one(list(self.literals[var].values()))

    def new(self) -> int:
        self.top += 1
        if not self.top % _LITERALS_A_CHECK:  # one rule of a large board takes seconds to write
            self._check()
        return self.top

    def lit(self, var: Var, value: int) -> int:
        return self.literals[var].get(value, FALSE)

    def fact(self, fact: Fact) -> int:
        var, values = fact
        others = var.full & ~values
        if others.bit_count() < values.bit_count():
            return -self.any_of(self.lit(var, value) for value in bits(others))
        return self.any_of(self.lit(var, value) for value in bits(values))

    def add(self, *literals: int) -> None:
        self._literals_unchecked += len(literals)
        if self._literals_unchecked > _WRITTEN_A_CHECK:
            self._literals_unchecked = 0
            self._check()
        if TRUE not in literals:
            self._sink([*literals, -self.selector] if self.selector else [*literals, FALSE])

    @contextmanager
    def only_if(self, condition: Fact | None) -> Iterator[None]:
        """The clauses that are added meanwhile hold only if the condition does."""
        outer = self.selector
        if condition:
            self.selector = self.all_of([self.fact(condition), outer or TRUE])
        try:
            yield
        finally:
            self.selector = outer

    def define(self, *literals: int) -> None:
        """A clause that is always on. It must only give a helper literal its meaning."""
        if TRUE not in literals:
            self._sink(list(literals))

    def once(self, key: Hashable, build: Callable[[], T]) -> T:
        """A definition that several rules share."""
        if key not in self._memo:
            self._memo[key] = build()
        result: T = self._memo[key]
        return result

    def all_of(self, literals: Iterable[int]) -> int:
        parts = frozenset(literals) - {TRUE}
        if FALSE in parts:
            return FALSE
        if len(parts) < 2:
            return next(iter(parts), TRUE)
        key = tuple(sorted(parts))  # a quarter of the size of the set
        if key not in self._conjunctions:
            self._conjunctions[key] = whole = self.new()
            self._sink([whole, *(-part for part in parts)])
            for part in parts:
                self._sink([-whole, part])
        return self._conjunctions[key]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of(-literal for literal in literals)

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= _MOST_PAIRWISE:
            guard = -self.selector or FALSE
            for one, other in combinations(literals, 2):
                self._sink([-one, -other, guard])
            return
        earlier = FALSE
        for literal in literals:
            self.add(-earlier, -literal)
            earlier = self.any_of((earlier, literal))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(*literals)
        self.at_most_one(literals)

    def unary(self, var: Var) -> Unary:
        """The value of a variable as a number."""

        def build() -> Unary:
            more = [FALSE]
            for value in range(var.full.bit_length() - 1, 0, -1):
                more.append(self.any_of((more[-1], self.lit(var, value))))
            number = more[:0:-1]
            for value, literal in self.literals[var].items():
                self.define(-literal, -at_least(number, value + 1))
                self.define(at_least(number, value), -literal)
            if not var.full & 1:
                self.define(at_least(number, bits(var.full)[0]))
            return number

        return self.once(("unary", var), build)

    def total(self, numbers: Sequence[Unary], cap: int | None = None) -> Unary:
        """The sum of some numbers, counted no further than `cap`. One literal alone is the number 0 or 1."""
        if len(numbers) < 2:
            return numbers[0][:cap] if numbers else []
        half = len(numbers) // 2
        left, right = tuple(self.total(numbers[:half], cap)), tuple(self.total(numbers[half:], cap))
        return self.once((left, right, cap), lambda: self._plus(left, right, cap))

    def count(self, literals: Iterable[int], cap: int | None = None) -> Unary:
        return self.total([[literal] for literal in literals], cap)

    def equals(self, number: Unary, value: int) -> int:
        """True when the number is `value`. A capped number must be counted past that."""
        return self.all_of((at_least(number, value), -at_least(number, value + 1)))

    def _plus(self, left: Unary, right: Unary, cap: int | None) -> Unary:
        if not left or not right:
            return left or right
        size = len(left) + len(right) if cap is None else min(cap, len(left) + len(right))
        total = [self.new() for _ in range(size)]
        lefts, rights = [TRUE, *left, FALSE], [TRUE, *right, FALSE]
        for i in range(len(left) + 1):
            for j in range(min(len(right), size - i) + 1):
                if i + j:
                    self.define(-lefts[i], -rights[j], total[i + j - 1])
                if i + j < size:
                    self.define(lefts[i + 1], rights[j + 1], -total[i + j])
        return total


def at_least(number: Unary, value: int) -> int:
    return TRUE if value <= 0 else number[value - 1] if value <= len(number) else FALSE


def equate(cnf: Cnf, one: int, other: int) -> None:
    cnf.add(-one, other)
    cnf.add(one, -other)


def equate_numbers(cnf: Cnf, one: Unary, other: Unary) -> None:
    for value in range(1, max(len(one), len(other)) + 1):
        equate(cnf, at_least(one, value), at_least(other, value))
