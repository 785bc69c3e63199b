"""Either-ors, and reading a constraint of any kind, since an option may hold any."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple, Self

from attrs import frozen

from deducer import kit
from deducer.basics.bits import bits, union
from deducer.basics.words import listed
from deducer.errors import PuzzleError
from deducer.fields.base import expected, table
from deducer.model.model import Model, Word
from deducer.model.variables import Fact, Json, Var

from .base import LONGEST_SAYING, WORK_A_RULE, Among, Constraint, Held, Setting, as_option, one_rule, rules_of
from .groups import Added, Alike, Holding, Varied
from .lines import Matched, Paired, Read
from .notation import Place, list_of
from .scope import Scope

DEEPEST_EITHER = 8
_MOST_TABLED = 1000
"""An either-or with no more fillings than this is taken as one rule."""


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
        says = saying if len(saying) <= LONGEST_SAYING else ""
        limits = [_limits(option, scope) for option in self.options]
        only_limits = all(isinstance(part, Among) for option in self.options for part in option)
        if not all(alternatives):
            return  # an option that asks nothing
        if len(variables) <= 2:
            yield self.as_one_rule(setting, says)
        elif setting.is_sure and (switch := _switch(limits)):
            yield from self._switched(switch, limits, setting)
        elif only_limits and all(len(own) == 1 for own in limits) and len(limits) == len(variables):
            facts = [fact for own in limits for fact in own.values()]
            yield kit.Count(self.title(scope), facts, at_least=1, source=setting.clue)
        elif only_limits:
            ways = {f"have {listed(map(as_option, own.values()))}": list(own.values()) for own in limits}
            yield kit.OneOf(self.title(scope), ways, source=setting.clue)
        elif prod(var.full.bit_count() for var in variables) <= _MOST_TABLED:
            yield self.as_one_rule(setting, says)
        else:
            scope.spend(WORK_A_RULE * len(self.options) ** 2 // 4)
            names = [
                f"option {number} ({words})" if len(words) <= LONGEST_SAYING // 2 else f"option {number}"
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
        # What the options say outright of another cell ties it to this one.
        for other in dict.fromkeys(part.cell for option in self.options for part in option if isinstance(part, Among)):
            if other != cell:
                yield _implied((cell, other), limits, self.title(scope), setting)
        for option, own in zip(self.options, limits, strict=True):
            rest = (part for part in option if not isinstance(part, Among))
            if own[switch].values:
                yield _OnlyIf([rule for part in rest for rule in rules_of(part, unsure)], own[switch])


def _implied(places: tuple[Place, Place], limits: Sequence[dict[Var, Fact]], title: str, setting: Setting) -> Word:
    switch, other = setting.scope.vars(places)
    left = {digit: own[other].values for own in limits if other in own for digit in bits(own[switch].values)}
    says = "; ".join(f"if {as_option(own[switch])}, then {as_option(own[other])}" for own in limits if other in own)

    def test(digit: int, other_digit: int) -> bool:
        return bool(left.get(digit, other.full) >> other_digit & 1)

    return one_rule(title, places, test, setting, says if len(says) <= LONGEST_SAYING else "")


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
