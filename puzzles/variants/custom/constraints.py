"""Each kind of constraint: how a file has it, its plain test, and the words of the kit that say it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise
from math import prod
from typing import ClassVar, NamedTuple, Self

from attrs import frozen

from deducer import kit
from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cell
from deducer.basics.words import listed, some
from deducer.errors import PuzzleError
from deducer.fields.base import expected, table, whole_number
from deducer.model.model import Model, Word
from deducer.model.variables import Fact, Json, Var
from deducer.reasoning.cases import MOST_CASES
from deducer.rules.general.same import DifferentCount, SameValues
from deducer.rules.general.totals import WeightedSum
from deducer.rules.sums.linear import Equation

from ..patterns import Tied
from .machines import AT_A_BREAK, Machine, MachineLine, next_node
from .notation import BREAK, Place, digits_of, distinct_places, list_of, name_of, place_of, places_of, written
from .patterns import LONGEST_PATTERN
from .scope import Scope
from .tables import few_pairs, pairs_that, usual_rule

Held = Mapping[Place, int]
DEEPEST_EITHER = 8
_HEAVIEST, _WIDEST_SUM = 1000, 2500
"""The clauses of a sum grow with the square of how far its total can vary."""
_MOST_TABLED = 1000
"""An either-or with no more fillings than this is taken as one rule."""
_LONGEST_SAYING = 90
_WORK_A_RULE = 150


class Setting(NamedTuple):
    """Where a constraint is added. It is not `sure` inside an either-or."""

    scope: Scope
    clue: str
    is_sure: bool


class Constraint(ABC):
    kind: ClassVar[str]
    """What a clue of this kind is called."""

    @classmethod
    @abstractmethod
    def read(cls, raw: Json) -> Self: ...

    @abstractmethod
    def write(self) -> Json: ...

    @property
    @abstractmethod
    def places(self) -> Sequence[Place]: ...

    @abstractmethod
    def test(self, held: Held, scope: Scope) -> bool: ...

    @abstractmethod
    def saying(self, scope: Scope) -> str:
        """A clause that states it."""

    @abstractmethod
    def rules(self, setting: Setting) -> Iterator[Word]: ...

    @property
    def parts(self) -> Sequence["Constraint"]:
        """Itself, or all that an either-or is made of."""
        return [self]

    def title(self, scope: Scope) -> str:
        return f"the {self.kind} at {scope.var(self.places[0])}"

    def as_one_rule(self, setting: Setting, says: str = "") -> Word:
        """For few cells. Two of the grid that are surely tied have the techniques of dots."""
        scope, places = setting.scope, list(dict.fromkeys(self.places))
        scope.spend(len(self.places) * prod(var.full.bit_count() for var in scope.vars(places)) // 4)

        def test(*digits: int) -> bool:
            return self.test(dict(zip(places, digits, strict=True)), scope)

        if len(places) == 2 and setting.is_sure and (cells := _in_the_grid(places)):
            allowed = pairs_that(test, scope.digits.values)
            words = _words(allowed, tuple(scope.digits.values))
            tie = (cells[0], cells[1])
            return Tied(scope.digits, cells, self.title(scope), setting.clue, [tie], lambda *it: it in allowed, words)
        return kit.Predicate.over(self.title(scope), scope.vars(places), test, source=setting.clue, says=says)


def _as_option(fact: Fact) -> str:
    """`r1c1 = 2/4`, which a reader does not take for what is known."""
    return f"{fact.var} = {'/'.join(map(str, bits(fact.values))) or 'nothing'}"


def _in_the_grid(places: Sequence[Place]) -> tuple[Cell, ...]:
    """The cells, or none if any is extra."""
    cells = tuple(place for place in places if isinstance(place, Cell))
    return cells if len(cells) == len(places) else ()


def _words(pairs: frozenset[tuple[int, int]], values: tuple[int, ...]) -> tuple[str, str]:
    usual = usual_rule(pairs, values)
    return (usual.words, usual.words_back or usual.words) if usual else ("must fit with",) * 2


def _along(name: str, noun: str, variables: Sequence[Var]) -> str:
    first, last = variables[0], variables[-1]
    return f'the "{name}" {noun} ' + (f"at {first}" if first is last else f"from {first} to {last}")


@frozen
class Among(Constraint):
    """A cell holds one of some digits."""

    kind = "limit"
    cell: Place
    digits: tuple[int, ...]

    @classmethod
    def read(cls, raw: Json) -> Self:
        entries = table(raw, ["cell", "digits"])
        return cls(place_of(entries["cell"]), digits_of(entries["digits"]))

    def write(self) -> Json:
        return {"cell": str(self.cell), "digits": list(self.digits)}

    @property
    def places(self) -> Sequence[Place]:
        return [self.cell]

    def fact(self, scope: Scope) -> Fact:
        return scope.var(self.cell).within(mask_of(set(self.digits)))

    def test(self, held: Held, scope: Scope) -> bool:
        return held[self.cell] in self.digits

    def saying(self, scope: Scope) -> str:
        return _as_option(self.fact(scope))

    def rules(self, setting: Setting) -> Iterator[Word]:
        rule = self.as_one_rule(setting, self.saying(setting.scope))
        yield _Given(rule, self.fact(setting.scope)) if setting.is_sure and isinstance(rule, kit.Rule) else rule


class _Given(NamedTuple):
    rule: kit.Rule
    fact: Fact

    def add_to(self, model: Model) -> None:
        model.add_as_given(self.rule, self.fact)


@frozen
class Paired(Constraint):
    """A table allows each two neighbours along a line, or any two cells of a group."""

    kind = "pair rule"
    name: str
    cells: tuple[Place, ...]
    is_group: bool

    @classmethod
    def read(cls, raw: Json) -> Self:
        is_group = "group" in map(str.lower, raw)
        entries = table(raw, ["table", "group" if is_group else "line"])
        cells = distinct_places(entries["group"], 2) if is_group else places_of(entries["line"], 2)
        return cls(name_of(entries["table"]), cells, is_group)

    def write(self) -> Json:
        return {"table": self.name, "group" if self.is_group else "line": written(self.cells)}

    @property
    def places(self) -> Sequence[Place]:
        return self.cells

    @property
    def ties(self) -> list[tuple[Place, Place]]:
        return list(dict.fromkeys(combinations(self.cells, 2) if self.is_group else pairwise(self.cells)))

    def title(self, scope: Scope) -> str:
        if len(self.cells) == 2:
            return f'the "{self.name}" pair between {listed(scope.vars(self.cells))}'
        return _along(self.name, "group" if self.is_group else "line", scope.vars(self.cells))

    def test(self, held: Held, scope: Scope) -> bool:
        return all(scope.table(self.name).allows(held[one], held[other]) for one, other in self.ties)

    def saying(self, scope: Scope) -> str:
        says = self._of_tie(self.cells, scope) if len(self.cells) == 2 else ""
        return says or f'{some(scope.vars(self.cells))} keep "{self.name}"'

    def _of_tie(self, tie: Sequence[Place], scope: Scope) -> str:
        pairs, (one, other) = scope.table(self.name).pairs, scope.vars(tie)
        if usual := usual_rule(pairs, scope.values_of(tie)):
            return f"{one} {usual.words} {other}"
        ways = few_pairs(frozenset((a, b) for a, b in pairs if one.full >> a & 1 and other.full >> b & 1))
        return f"{one} and {other} are {ways}" if ways else ""

    def rules(self, setting: Setting) -> Iterator[Word]:
        scope, allowed = setting.scope, setting.scope.table(self.name)
        if self.is_group and not allowed.is_symmetric:
            raise PuzzleError(f"the table {self.name!r} depends on the order of a pair, and a group has none")
        scope.spend(_WORK_A_RULE * (len(self.cells) ** 2 // 2 if self.is_group else len(self.cells)))
        title, plain = self.title(scope), []
        for one, other in self.ties:
            if one == other:
                yield Paired(self.name, (one, other), False).as_one_rule(setting)
            elif setting.is_sure and isinstance(one, Cell) and isinstance(other, Cell):
                plain.append((one, other))
            else:
                says, variables = self._of_tie((one, other), scope), scope.vars((one, other))
                yield kit.Predicate.over(title, variables, allowed.allows, source=setting.clue, says=says)
        if plain:
            cells = tuple(dict.fromkeys(cell for tie in plain for cell in tie))
            words = _words(allowed.pairs, tuple(scope.digits.values))
            if words[0] != words[1] and any(tie[::-1] in plain for tie in plain):
                words = ("must fit with",) * 2
            yield Tied(scope.digits, cells, title, setting.clue, plain, allowed.allows, words)


@frozen
class Read(Constraint):
    """A machine accepts the digits along a line."""

    kind: ClassVar[str] = "machine"
    name: str
    line: tuple[Place, ...]

    @classmethod
    def read(cls, raw: Json) -> Self:
        entries = table(raw, ["machine", "line"])
        return cls(name_of(entries["machine"]), places_of(entries["line"], breaks=True))

    def write(self) -> Json:
        return {self.kind: self.name, "line": written(self.line)}

    @property
    def places(self) -> Sequence[Place]:
        return [place for place in self.line if place != BREAK]

    def machine(self, scope: Scope) -> Machine:
        return scope.machine(self.name)

    def title(self, scope: Scope) -> str:
        return _along(self.name, "line", scope.vars(self.line))

    def test(self, held: Held, scope: Scope) -> bool:
        return self.machine(scope).accepts(AT_A_BREAK if place == BREAK else held[place] for place in self.line)

    def saying(self, scope: Scope) -> str:
        return f"{self.title(scope)} holds"

    def rules(self, setting: Setting) -> Iterator[Word]:
        scope = setting.scope
        step = partial(next_node, scope.graph(self.machine(scope), self.line))
        if len(set(self.places)) <= 2:
            yield self.as_one_rule(setting)
        else:
            yield MachineLine(self.title(scope), scope.vars(self.line), step, start=(0, 0), source=setting.clue)


@frozen
class Matched(Read):
    """The digits along a line match a regular expression, which is its `name`."""

    kind: ClassVar[str] = "pattern"

    @classmethod
    def read(cls, raw: Json) -> Self:
        entries = table(raw, ["pattern", "line"])
        if not isinstance(entries["pattern"], str) or len(entries["pattern"]) > LONGEST_PATTERN:
            raise expected(f"a pattern of up to {LONGEST_PATTERN} characters", entries["pattern"])
        return cls("".join(entries["pattern"].split()), places_of(entries["line"]))

    def machine(self, scope: Scope) -> Machine:
        return scope.pattern(self.name)

    def title(self, scope: Scope) -> str:
        shown = self.name if len(self.name) <= _LONGEST_SAYING // 2 else f"{self.name[:20]}..."
        return _along(shown, "pattern", scope.vars(self.line))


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
            scope.spend(_WORK_A_RULE + 10 * len(one) ** 2)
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


@frozen
class AnyOf(Constraint):
    """All the constraints of some option hold."""

    kind = "either-or"
    options: tuple[tuple[Constraint, ...], ...]

    @classmethod
    def read(cls, raw: Json, depth: int = 1) -> Self:
        if depth > DEEPEST_EITHER:
            raise PuzzleError(f"either-ors may be nested {DEEPEST_EITHER} deep")
        options = [list_of(it, "constraints") for it in list_of(table(raw, ["either"])["either"], "options")]
        if len(options) < 2 or not all(options):
            raise PuzzleError("expected two or more options, each a list of one or more constraints")
        return cls(tuple(tuple(constraint_of(part, depth) for part in option) for option in options))

    def write(self) -> Json:
        return {"either": [[part.write() for part in option] for option in self.options]}

    @property
    def places(self) -> Sequence[Place]:
        return [place for part in self.parts for place in part.places]

    @property
    def parts(self) -> Sequence[Constraint]:
        return [inner for option in self.options for part in option for inner in part.parts]

    def test(self, held: Held, scope: Scope) -> bool:
        return any(all(part.test(held, scope) for part in option) for option in self.options)

    def _sayings(self, scope: Scope) -> list[str]:
        def of_part(part: Constraint) -> str:
            return f"({part.saying(scope)})" if isinstance(part, AnyOf) else part.saying(scope)

        return [" and ".join(map(of_part, option)) for option in self.options]

    def saying(self, scope: Scope) -> str:
        return f"either {'; or '.join(self._sayings(scope))}"

    def rules(self, setting: Setting) -> Iterator[Word]:
        scope, unsure = setting.scope, setting._replace(is_sure=False)
        # Made even where one rule stands in for them, so that whatever is wrong with a part is refused.
        alternatives = [[rule for part in option for rule in rules_of(part, unsure)] for option in self.options]
        variables = set(scope.vars(self.places))
        saying = self.saying(scope)
        says = saying if len(saying) <= _LONGEST_SAYING else ""
        limits = [_limits(option, scope) for option in self.options]
        only_limits = all(isinstance(part, Among) for option in self.options for part in option)
        if not all(alternatives):
            return  # an option that asks nothing
        if len(variables) <= 2:
            yield self.as_one_rule(setting, says)
        elif only_limits and len(self.options) <= MOST_CASES:
            ways = {f"have {listed(map(_as_option, own.values()))}": list(own.values()) for own in limits}
            yield kit.OneOf(self.title(scope), ways, source=setting.clue)
        elif setting.is_sure and (switch := _switch(limits)):
            yield from self._switched(switch, limits, setting)
        elif prod(var.full.bit_count() for var in variables) <= _MOST_TABLED:
            yield self.as_one_rule(setting, says)
        else:
            names = [
                f"option {number} ({words})" if len(words) <= _LONGEST_SAYING // 2 else f"option {number}"
                for number, words in enumerate(self._sayings(scope), 1)
            ]
            yield kit.Either(scope.unique(self.title(scope)), *alternatives, names=names)

    def _switched(self, switch: Var, limits: Sequence[dict[Var, Fact]], setting: Setting) -> Iterator[Word]:
        """One cell says which option holds, so each is a rule that the cell's digit brings into force."""
        scope, unsure = setting.scope, setting._replace(is_sure=False)
        cell = next(place for place in self.places if scope.var(place) is switch)
        possible = union(own[switch].values for own in limits)
        if possible != switch.full:
            yield from Among(cell, tuple(bits(possible))).rules(setting)
        for option, own in zip(self.options, limits, strict=True):
            rest = (part for part in option if not (isinstance(part, Among) and part.cell == cell))
            if own[switch].values:
                yield _OnlyIf([rule for part in rest for rule in rules_of(part, unsure)], own[switch])


class _OnlyIf(NamedTuple):
    rules: Sequence[Word]
    condition: Fact

    def add_to(self, model: Model) -> None:
        model.add(*self.rules, only_if=self.condition)


def _limits(option: Sequence[Constraint], scope: Scope) -> dict[Var, Fact]:
    """What an option says outright of single cells."""
    facts: dict[Var, Fact] = {}
    for var, values in (part.fact(scope) for part in option if isinstance(part, Among)):
        facts[var] = var.within(values & facts[var].values if var in facts else values)
    return facts


def _switch(limits: Sequence[dict[Var, Fact]]) -> Var | None:
    """A cell that every option limits, with no digit that two of them allow."""
    for var in limits[0]:
        if all(var in own for own in limits):
            values = [own[var].values for own in limits]
            if sum(map(int.bit_count, values)) == union(values).bit_count():
                return var
    return None


def rules_of(constraint: Constraint, setting: Setting) -> Iterator[Word]:
    setting.scope.spend(_WORK_A_RULE + 20 * len(setting.scope.vars(constraint.places)))
    return constraint.rules(setting)


_READERS: dict[str, Callable[[Json], Constraint]] = {
    "table": Paired.read,
    "machine": Read.read,
    "pattern": Matched.read,
    "sum": Added.read,
    "same": Alike.read,
    "different": Varied.read,
    "exactly": Holding.read,
    "at_least": Holding.read,
    "cell": Among.read,
}


def constraint_of(raw: Json, depth: int = 0) -> Constraint:
    keys = [str(key).lower() for key in raw] if isinstance(raw, Mapping) else []
    if "either" in keys:
        return AnyOf.read(raw, depth + 1)
    for key in keys:
        if key in _READERS:
            return _READERS[key](raw)
    raise expected(f"a table with one of the keys {listed([*_READERS, 'either'], 'or')}", raw)
