"""Constraints on what some cells add up to, and on which digits they hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Self

from attrs import frozen

from deducer import kit
from deducer.basics.words import some
from deducer.errors import PuzzleError
from deducer.fields.base import table, whole_number
from deducer.model.model import Word
from deducer.model.variables import Fact, Json
from deducer.reasoning.cases import MOST_CASES
from deducer.rules.general.same import DifferentCount, SameValues
from deducer.rules.general.totals import WeightedSum
from deducer.rules.sums.linear import Equation

from .base import WORK_A_RULE, Among, Constraint, Held, Setting
from .notation import Place, digits_of, distinct_places, list_of, place_of, places_of, written
from .scope import Scope

_HEAVIEST, _WIDEST_SUM = 1000, 2500
"""The clauses of a sum grow with the square of how far its total can vary."""


class _StatedSum(WeightedSum):
    claim_has_equation = True

    def claim(self, state: kit.State) -> str:
        return f"{self} says that {self.equation}"


@frozen
class Added(Constraint):
    """Some digits, each times its weight, make a total."""

    kind = "sum"
    cells: tuple[Place, ...]
    weights: tuple[int, ...]
    total: int

    @classmethod
    def read(cls, raw: Json) -> Self:
        entries = table(raw, ["sum", "cells"], ["weights"])
        cells = places_of(entries["cells"])
        weights = list_of(entries.get("weights", [1] * len(cells)), "weights")
        if len(weights) != len(cells):
            raise PuzzleError(f"it has {len(cells)} cells and {len(weights)} weights")
        total = whole_number(entries["sum"], -_HEAVIEST * 10, _HEAVIEST * 10, "a sum")
        return cls(cells, tuple(whole_number(it, -_HEAVIEST, _HEAVIEST, "a weight") for it in weights), total)

    def write(self) -> Json:
        weights = {} if set(self.weights) == {1} else {"weights": list(self.weights)}
        return {"sum": self.total, "cells": written(self.cells), **weights}

    @property
    def places(self) -> Sequence[Place]:
        return self.cells

    def _equation(self, scope: Scope) -> Equation:
        return Equation.of(zip(scope.vars(self.cells), self.weights, strict=True), self.total)

    def test(self, held: Held, scope: Scope) -> bool:
        return sum(weight * held[cell] for cell, weight in zip(self.cells, self.weights, strict=True)) == self.total

    def saying(self, scope: Scope) -> str:
        return str(self._equation(scope))

    def rules(self, setting: Setting) -> Iterator[Word]:
        scope, equation = setting.scope, self._equation(setting.scope)
        title, terms = self.title(scope), equation.terms
        width = sum(abs(weight) * var.full.bit_length() for var, weight in terms)
        if width > _WIDEST_SUM:
            raise PuzzleError("it has too many cells, or too heavy weights")
        scope.spend(width * width // 8)
        if abs(self.total) > width or not terms:
            # It holds whatever the digits are, or else it never does.
            is_true = not self.total
            first = scope.vars(self.cells[:1])
            yield kit.Predicate.over(title, first, lambda _: is_true, source=setting.clue, says=str(equation))
        elif all(weight == 1 for _, weight in terms) and self.total > 0:
            yield kit.Sum(title, [var for var, _ in terms], self.total, source=setting.clue)
        elif any(term.is_cell for term in terms):
            yield _StatedSum(scope.digits, title, equation, str(self.total), setting.clue)
        else:
            worths = [kit.Worth(weight.__mul__, var) for var, weight in terms]
            yield kit.Sum(f"{title} ({equation})", worths, self.total, source=setting.clue)


@frozen
class Alike(Constraint):
    """Some groups hold the same digits, each as often."""

    kind = "match"
    groups: tuple[tuple[Place, ...], ...]

    @classmethod
    def read(cls, raw: Json) -> Self:
        groups = tuple(map(distinct_places, list_of(table(raw, ["same"])["same"], "groups")))
        if len(groups) < 2 or len(set(map(len, groups))) > 1:
            raise PuzzleError("expected two or more groups of one size")
        return cls(groups)

    def write(self) -> Json:
        return {"same": list(map(written, self.groups))}

    @property
    def places(self) -> Sequence[Place]:
        return [place for group in self.groups for place in group]

    def test(self, held: Held, scope: Scope) -> bool:
        return len({tuple(sorted(held[place] for place in group)) for group in self.groups}) == 1

    def saying(self, scope: Scope) -> str:
        if len(self.groups[0]) == 1:
            return f"{some(scope.vars(self.places))} are equal"
        return f"{some(' '.join(map(str, scope.vars(group))) for group in self.groups)} hold the same digits"

    def rules(self, setting: Setting) -> Iterator[Word]:
        scope = setting.scope
        for one, other in combinations(self.groups, 2) if len(self.groups) <= MOST_CASES else pairwise(self.groups):
            scope.spend(WORK_A_RULE + 10 * len(one) ** 2)
            # A cell that is in both adds the same to each.
            own, theirs = [it for it in one if it not in other], [it for it in other if it not in one]
            if len(own) == 1:
                pair = Alike((tuple(own), tuple(theirs)))
                yield pair.as_one_rule(setting, pair.saying(scope))
            elif own:
                yield SameValues(self.title(scope), scope.vars(own), scope.vars(theirs), source=setting.clue)


@frozen
class Varied(Constraint):
    """Some cells all differ, or else a `counter` is the number of different digits that they hold."""

    kind = "group"
    cells: tuple[Place, ...]
    counter: Place | None

    @classmethod
    def read(cls, raw: Json) -> Self:
        entries = table(raw, ["different"], ["count"])
        return cls(distinct_places(entries["different"]), place_of(entries["count"]) if "count" in entries else None)

    def write(self) -> Json:
        return {"different": written(self.cells)} | ({} if self.counter is None else {"count": str(self.counter)})

    @property
    def places(self) -> Sequence[Place]:
        return self.cells if self.counter is None else [self.counter, *self.cells]

    def title(self, scope: Scope) -> str:
        first, last = scope.var(self.cells[0]), scope.var(self.cells[-1])
        return f"the group at {first}" if first is last else f"the group from {first} to {last}"

    def test(self, held: Held, scope: Scope) -> bool:
        wanted = len(self.cells) if self.counter is None else held[self.counter]
        return len({held[cell] for cell in self.cells}) == wanted

    def saying(self, scope: Scope) -> str:
        cells = some(scope.vars(self.cells), 9)
        if self.counter is None:
            return f"{cells} differ"
        return f"{scope.var(self.counter)} counts the different digits in {cells}"

    def rules(self, setting: Setting) -> Iterator[Word]:
        scope = setting.scope
        title, variables, values = self.title(scope), scope.vars(self.cells), scope.values_of(self.cells)
        if self.counter is not None:
            yield DifferentCount(title, variables, scope.var(self.counter), source=setting.clue)
            return
        # As in a house, where there are as many cells as digits, each digit must be somewhere.
        least = int(len(values) <= len(variables))
        for value in values:
            if facts := [var.is_(value) for var in variables if var.full >> value & 1]:
                yield _count(title, value, facts, least, 1, setting)


def _count(title: str, digit: int, facts: list[Fact], least: int, most: int | None, setting: Setting) -> Word:
    noun = str(digit)
    if least == most:
        return kit.Count(title, facts, least, noun=noun, source=setting.clue)
    return kit.Count(title, facts, at_least=least, at_most=most, noun=noun, source=setting.clue)


@frozen
class Holding(Constraint):
    """Some cells hold each listed digit as often as it is listed: exactly, or at least."""

    kind = "count"
    cells: tuple[Place, ...]
    digits: tuple[int, ...]
    is_exact: bool

    @classmethod
    def read(cls, raw: Json) -> Self:
        key = "exactly" if "exactly" in map(str.lower, raw) else "at_least"
        entries = table(raw, [key, "cells"])
        return cls(distinct_places(entries["cells"]), digits_of(entries[key]), key == "exactly")

    def write(self) -> Json:
        return {"exactly" if self.is_exact else "at_least": list(self.digits), "cells": written(self.cells)}

    @property
    def places(self) -> Sequence[Place]:
        return self.cells

    def title(self, scope: Scope) -> str:
        return f"the group at {scope.var(self.cells[0])}"

    def test(self, held: Held, scope: Scope) -> bool:
        found, wanted = Counter(held[cell] for cell in self.cells), Counter(self.digits)
        return all(found[digit] == wanted[digit] for digit in wanted) if self.is_exact else found >= wanted

    def saying(self, scope: Scope) -> str:
        how_often = "just" if self.is_exact else "at least"
        return f"{some(scope.vars(self.cells), 9)} hold {some(self.digits, 9)}, {how_often} that often"

    def rules(self, setting: Setting) -> Iterator[Word]:
        scope = setting.scope
        title, variables = self.title(scope), scope.vars(self.cells)
        for digit, copies in Counter(self.digits).items():
            facts = [var.is_(digit) for var in variables if var.full >> digit & 1]
            if len(facts) < copies:
                says = f"it has no room for its {digit}s"
                yield kit.Predicate.over(title, variables[:1], lambda _: False, source=setting.clue, says=says)
            else:
                yield _count(title, digit, facts, copies, copies if self.is_exact else None, setting)
        if len(self.digits) == len(self.cells) and setting.is_sure:
            for cell in self.cells:
                yield from Among(cell, self.digits).rules(setting)
