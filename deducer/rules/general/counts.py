"""How many of some facts hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

import attrs

from deducer.basics.bits import bits, is_single, lowest, mask_of, union
from deducer.basics.board import Cells
from deducer.basics.words import count, listed, named, plural
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf, at_least
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule, TitledRule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few
from deducer.reasoning.deduction import later
from deducer.reasoning.fact_words import told
from deducer.rules.general.choices import Choice, as_unknowns
from deducer.rules.general.totals import Sum

_WITH_A_VERB = ((None, 1, None), (None, 0, 1))


def _facts(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """One for each unknown: of "it is 1" and "it is 3" at most one holds, so they count as "it is 1 or 3"."""
    given = tuple(facts)
    if wrong := [fact for fact in given if not isinstance(fact, Fact)]:
        raise PuzzleError(f"Count takes facts, such as shading.shaded.at(cells), not {wrong[0]!r:.40}")
    joined: dict[Var, Values] = {}
    for var, values in given:
        if joined.get(var, 0) & values:
            raise PuzzleError(f"Count has the fact that {Fact(var, joined[var] & values)} twice; a Sum can weigh it")
        joined[var] = joined.get(var, 0) | values
    return tuple(map(Fact._make, joined.items()))


class Count(TitledRule):
    """Of some facts, `exactly` so many hold, or from `at_least` to `at_most`. `exactly` may be an unknown.

    `noun` is what one of them is called. A `verb` is what a cell of the shade does, as a bulb will `light`: with
    `at_least=1` to the thing in the title, and with `at_most=1` to the other cells.

    A set of its facts is a bitmask. If they are all of one shade, that is the set of their cells.
    """

    facts: Sequence[Fact] = attrs.field(converter=_facts)
    exactly: int | Var | Choice | None = None
    at_least: int = attrs.field(default=0, kw_only=True)
    at_most: int | None = attrs.field(default=None, kw_only=True)
    noun: str = attrs.field(default="", kw_only=True)
    verb: str = attrs.field(default="", kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.exactly is None and self.at_most is None and not self.at_least:
            raise PuzzleError(f"{self}: a Count needs a number, at_least or at_most")
        limits = [limit for limit in (self.exactly, self.at_least, self.at_most) if limit is not None]
        if not all(isinstance(limit, int | Choice) for limit in limits):
            raise PuzzleError(f"{self}: expected a number to count to, found {listed(filter(None, limits))}")
        if self.verb and not (self.shade and (self.exactly, self.at_least, self.at_most) in _WITH_A_VERB):
            raise PuzzleError(f"{self}: a Count with a verb takes cells of one shade, and at_least=1 or at_most=1")

    @property
    def name(self) -> str:
        return f"the need to {self.verb} {self.title}" if self.is_served else self.title

    @property
    def is_served(self) -> bool:
        """One of its cells must do its `verb` to it."""
        return bool(self.verb and self.at_least)

    @property
    def is_shared(self) -> bool:
        """One of its cells does its `verb` to the others, so that they cannot have the shade."""
        return bool(self.verb and self.at_most)

    @property
    def has_unknown_total(self) -> bool:
        return isinstance(self.exactly, Var | Choice)

    def add_to(self, model: Model) -> None:
        """Where the total is an unknown, it is a sum, and a count for each total that it may turn out to be."""
        if not isinstance(self.exactly, Var | Choice):
            return super().add_to(model)
        model.add(Sum(self.title, self.facts, self.exactly, source=self.source))
        [total] = as_unknowns([self.exactly])
        if model.supposing:
            return None
        for value in bits(total.full):
            number = total.meaning(value)
            if isinstance(number, int) and 0 <= number <= len(self.facts):
                model.add(
                    Count(self.title, self.facts, number, noun=self.noun, source=self.source), only_if=total.is_(value)
                )
        return None

    @cached_property
    def least(self) -> int:
        return self.exactly if isinstance(self.exactly, int) else self.at_least

    @cached_property
    def most(self) -> int:
        return next(limit for limit in (self.exactly, self.at_most, len(self.facts)) if isinstance(limit, int))

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [fact.var for fact in self.facts]

    @cached_property
    def shade(self) -> Shade | None:
        kinds = {(var.layer, values) for var, values in self.facts}
        if len(kinds) != 1:
            return None
        [(layer, values)] = kinds
        return Shade(layer, lowest(values)) if layer and is_single(values) else None

    @cached_property
    def members(self) -> dict[int, Fact]:
        return {lowest(fact.var.cells) if self.shade else fact.var: fact for fact in self.facts}

    @cached_property
    def all(self) -> int:
        return mask_of(self.members)

    def tally(self, state: State) -> tuple[int, int]:
        """The facts that hold, and those that are open."""
        if shade := self.shade:
            places = state.places(*shade) & self.all
            unsettled = state.open(shade.layer)
            return places & ~unsettled, places & unsettled
        held = unknown = 0
        for var, values in self.facts:
            left = state.domains[var]
            if not left & ~values:
                held |= var.bit
            elif left & values:
                unknown |= var.bit
        return held, unknown

    def true(self, some: int) -> list[Fact]:
        return [self.members[key] for key in bits(some)]

    def false(self, some: int) -> list[Fact]:
        return [self.members[key].opposite for key in bits(some)]

    def amount(self, number: int) -> str:
        """`2 stars`."""
        if self.noun.isdigit():
            return f"{count(number, 'cell')} with {'an' if self.noun in ('8', '11', '18') else 'a'} {self.noun}"
        if self.noun:
            return count(number, self.noun, plural(self.noun))
        if self.shade:
            return self.shade.amount(number)
        if self._noun:
            return count(number, self._noun)
        if self._quality:
            return count(number, f"that is {self._quality}", f"that are each {self._quality}")
        return f"{number} of its conditions"

    @cached_property
    def _noun(self) -> str | None:
        """What they are, if JSON calls them all the same: `wall`."""
        labels = {var.label(lowest(values)) if is_single(values) else None for var, values in self.facts}
        word = labels.pop() if len(labels) == 1 else None
        return {"wall": "wall", "joined": "join", "on": "line", "false": "false clue"}.get(str(word))

    @cached_property
    def _quality(self) -> str:
        """What each says of its unknown, if they all say the same: `1 or 2`."""
        said = {str(fact).partition(f"{fact.var} is ")[2] for fact in self.facts}
        return said.pop() if len(said) == 1 else ""

    def are(self, some: int) -> str:
        return self.shade.are(some) if self.shade else told(self.true(some), near=self.where)

    def are_not(self, some: int) -> str:
        return self.shade.are_not(some) if self.shade else told(self.false(some), near=self.where)

    def places(self, some: int, word: str = "and") -> str:
        variables = [fact.var for fact in self.true(some)]
        wordings = {var.wording for var in variables}
        if len(wordings) == 1 and (wording := wordings.pop()):
            return wording.places(variables, self.where, word)
        if self.shade:
            return named(some, word)
        return listed(variables if self._noun or self._quality else (f'"{fact}"' for fact in self.true(some)), word)

    def holds(self, state: State) -> bool:
        return self.least <= sum(map(state.knows, self.facts)) <= self.most

    def assured_by(self, state: State) -> Sequence[Fact] | None:
        held, unknown = self.tally(state)
        is_sure = self.least <= held.bit_count() and (held | unknown).bit_count() <= self.most
        return self.true(held) + self.false(self.all ^ held ^ unknown) if is_sure else None

    def fault(self, state: State, changed: Cells) -> Fault | None:
        held, unknown = self.tally(state)
        if self.is_shared and held.bit_count() > 1:
            return Fault([self], self.true(held), f"make {named(held)} {self.verb} each other")
        if held.bit_count() > self.most:
            return Fault([self], self.true(held), f"give {self} {self.amount(held.bit_count())}")
        room = (held | unknown).bit_count()
        if room < self.least:
            would = f"leave {self} room for only {self.amount(room)}" if room else f"leave {self} no room"
            if self.is_served:
                would = f"leave nothing to {self.verb} {self.title}"
            return Fault([self], self.false(self.all ^ held ^ unknown), would)
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        held, unknown = self.tally(state)
        if not unknown:
            return
        needed = max(self.least - held.bit_count(), 0)
        has_limit = (held | unknown).bit_count() > self.most
        if not needed and not has_limit:
            return
        # With no limit, a way says only which facts meet the need.
        amounts = range(needed, self.most - held.bit_count() + 1) if has_limit else [needed]
        choices = few((mask_of(some) for amount in amounts for some in combinations(bits(unknown), amount)), most)
        if not choices:
            return
        ways = []
        for some in choices:
            words = later(self.are, some) if some else later(self.are_not, unknown)
            ways.append(Way(words, self.true(some) + self.false(unknown ^ some if has_limit else 0)))
        known = self.true(held) + self.false(self.all ^ held ^ unknown)
        opening = f"something will {self.verb} {self.title} only if" if self.is_served else f"{self} is met only if"
        yield Cases([self], known, opening, ways, "")

    @cached_property
    def converse(self) -> "Count | None":
        """Of two states, to allow only so many of one is to need the rest of the other."""
        if not self.shade or self.shade.layer.full != 0b11 or self.most >= len(self.facts):
            return None
        needed = len(self.facts) - self.most
        return DerivedCount(self.title, self.false(self.all), at_least=needed, parts=(self,), source=self.source)

    def truth(self, cnf: Cnf) -> int:
        number = cnf.count(map(cnf.fact, self.facts), self.most + 1)
        return cnf.all_of((at_least(number, self.least), -at_least(number, self.most + 1)))

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))


class CountsByCell:
    """Finds the counts that cross one, without going through all those of a large board."""

    def __init__(self, rules: Sequence[Count]) -> None:
        self._rules = rules
        self._numbers: dict[int, list[int]] = defaultdict(list)
        for number, rule in enumerate(rules):
            for cell in bits(rule.all):
                self._numbers[cell].append(number)

    def crossing(self, rule: Count) -> list[Count]:
        """The others that share a cell with it, in their order."""
        numbers = {number for cell in bits(rule.all) for number in self._numbers.get(cell, ())}
        return [self._rules[number] for number in sorted(numbers) if self._rules[number] is not rule]


class DerivedCount(Count):
    """The sum of counts that share no cell, or the converse of one."""

    parts: Sequence[Count] = attrs.field(kw_only=True)
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return self.parts


class Remainder(Count):
    """Take some counts of one shade that share no cell, and take away some others that share none either. What is left
    of the first holds what they need, less what the others allow. Each cell of the others that lies outside the first,
    and is `given` to have the shade, leaves one more.
    """

    parts: Sequence[Count] = attrs.field(kw_only=True)
    given: Sequence[Fact] = attrs.field(kw_only=True)
    is_lemma = True

    @staticmethod
    def of(whole: Sequence[Count], taken: Sequence[Count], held: Cells) -> "Remainder":
        outer, inner = (union(rule.all for rule in side) for side in (whole, taken))
        facts = [fact for rule in whole for fact in rule.true(rule.all & ~inner)]
        given = [fact for rule in taken for fact in rule.true(rule.all & held & ~outer)]
        least = sum(rule.least for rule in whole) - sum(rule.most for rule in taken) + len(given)
        return Remainder("the remainder", facts, at_least=least, parts=(*whole, *taken), given=given)

    def parents(self, model: Model) -> Iterable[Rule]:
        return self.parts

    def holds(self, state: State) -> bool:
        return super().holds(state) or not all(map(state.knows, self.given))

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf), *(-cnf.fact(fact) for fact in self.given))


class CountsCompared(Rule):
    """Take some counts of one shade that share no cell, and some others that share none either. The cells that the
    two sides have in common count for both. So what only the first side has exceeds what only the second has by at
    least the least of the first less the most of the second.
    """

    needing: tuple[Count, ...]
    allowing: tuple[Count, ...]
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return (*self.needing, *self.allowing)

    @property
    def name(self) -> str:
        return f"the count of {listed(self.needing)} against {listed(self.allowing)}"

    @cached_property
    def sides(self) -> list[list[Fact]]:
        first, second = ([fact for rule in side for fact in rule.facts] for side in (self.needing, self.allowing))
        return [[fact for fact in one if fact not in set(other)] for one, other in ((first, second), (second, first))]

    @cached_property
    def lead(self) -> int:
        return sum(rule.least for rule in self.needing) - sum(rule.most for rule in self.allowing)

    @property
    def variables(self) -> Sequence[Var]:
        return [fact.var for side in self.sides for fact in side]

    @property
    def where(self) -> Cells:
        return 0

    def holds(self, state: State) -> bool:
        more, fewer = (sum(map(state.knows, side)) for side in self.sides)
        return more - fewer >= self.lead

    def encode(self, cnf: Cnf) -> None:
        cap = sum(rule.most for rule in (*self.needing, *self.allowing)) + 1
        more, fewer = (cnf.count(map(cnf.fact, side), cap) for side in self.sides)
        for number in range(min(len(fewer), cap - self.lead) + 1):
            cnf.add(-at_least(fewer, number), at_least(more, number + self.lead))
