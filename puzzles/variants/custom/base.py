"""What every constraint has: its form in a file, its plain test, and the words of the kit that say it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod
from typing import ClassVar, NamedTuple, Self

from attrs import frozen

from deducer import kit
from deducer.basics.bits import bits, mask_of
from deducer.basics.board import Cell
from deducer.fields.base import table
from deducer.model.model import Model, Word
from deducer.model.variables import Fact, Json

from ..patterns import Tied
from .notation import Place, digits_of, place_of
from .scope import Scope
from .tables import pairs_that, usual_rule

Held = Mapping[Place, int]
LONGEST_SAYING = 90
WORK_A_RULE = 150
NO_WORDS = ("pairs with", "pairs with")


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
        """For few cells."""
        scope, places = setting.scope, list(dict.fromkeys(self.places))
        scope.spend(len(self.places) * prod(var.full.bit_count() for var in scope.vars(places)) // 4)

        def test(*digits: int) -> bool:
            return self.test(dict(zip(places, digits, strict=True)), scope)

        return one_rule(self.title(scope), places, test, setting, says)


def one_rule(title: str, places: Sequence[Place], test: Callable[..., bool], setting: Setting, says: str) -> Word:
    """Two cells of the grid that are surely tied have the techniques of dots."""
    scope = setting.scope
    scope.spend(WORK_A_RULE)
    if len(places) == 2 and setting.is_sure and (cells := _in_the_grid(places)):
        allowed = pairs_that(test, scope.digits.values)
        words = pair_words(allowed, tuple(scope.digits.values))
        title = f"{title} ({says})" if says and words == NO_WORDS else title
        return Tied(scope.digits, cells, title, setting.clue, [(cells[0], cells[1])], lambda *it: it in allowed, words)
    return kit.Predicate.over(title, scope.vars(places), test, source=setting.clue, says=says)


def as_option(fact: Fact) -> str:
    """`r1c1 = 2/4`, which a reader does not take for what is known."""
    return f"{fact.var} = {'/'.join(map(str, bits(fact.values))) or 'nothing'}"


def _in_the_grid(places: Sequence[Place]) -> tuple[Cell, ...]:
    """The cells, or none if any is extra."""
    cells = tuple(place for place in places if isinstance(place, Cell))
    return cells if len(cells) == len(places) else ()


def pair_words(pairs: frozenset[tuple[int, int]], values: tuple[int, ...]) -> tuple[str, str]:
    usual = usual_rule(pairs, values)
    return (usual.words, usual.words_back or usual.words) if usual else NO_WORDS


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
        return as_option(self.fact(scope))

    def rules(self, setting: Setting) -> Iterator[Word]:
        rule = self.as_one_rule(setting, self.saying(setting.scope))
        yield _Given(rule, self.fact(setting.scope)) if setting.is_sure and isinstance(rule, kit.Rule) else rule


class _Given(NamedTuple):
    rule: kit.Rule
    fact: Fact

    def add_to(self, model: Model) -> None:
        model.add_as_given(self.rule, self.fact)


def rules_of(constraint: Constraint, setting: Setting) -> Iterator[Word]:
    setting.scope.spend(WORK_A_RULE + 20 * len(setting.scope.vars(constraint.places)))
    return constraint.rules(setting)
