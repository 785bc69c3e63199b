"""Constraints that a table, a machine or a pattern puts on a line."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import ClassVar, Self

from attrs import frozen

from deducer import kit
from deducer.basics.board import Cell
from deducer.basics.words import listed, some
from deducer.errors import PuzzleError
from deducer.fields.base import expected, table
from deducer.model.model import Word
from deducer.model.variables import Json, Var

from ..patterns import Tied
from .base import LONGEST_SAYING, NO_WORDS, WORK_A_RULE, Constraint, Held, Setting, pair_words
from .machines import AT_A_BREAK, Machine, MachineLine, next_node
from .notation import BREAK, Place, distinct_places, name_of, places_of, written
from .patterns import LONGEST_PATTERN
from .scope import Scope
from .tables import few_pairs, usual_rule


def _along(name: str, noun: str, variables: Sequence[Var]) -> str:
    first, last = variables[0], variables[-1]
    return f'the "{name}" {noun} ' + (f"at {first}" if first is last else f"from {first} to {last}")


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
        scope.spend(WORK_A_RULE * (len(self.cells) ** 2 // 2 if self.is_group else len(self.cells)))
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
            words = pair_words(allowed.pairs, tuple(scope.digits.values))
            if words[0] != words[1] and any(tie[::-1] in plain for tie in plain):
                words = NO_WORDS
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
        shown = self.name if len(self.name) <= LONGEST_SAYING // 2 else f"{self.name[:20]}..."
        return _along(shown, "pattern", scope.vars(self.line))
