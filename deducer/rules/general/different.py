"""How many different values some cells hold, and a count that is not a number."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

import attrs

from deducer.basics.bits import bits, is_single, mask_of, union
from deducer.basics.board import Cells
from deducer.basics.words import count
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf, at_least
from deducer.model.rule import Fault, TitledRule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few
from deducer.reasoning.deduction import later
from deducer.rules.general.choices import as_unknowns
from deducer.rules.general.counts import Count
from deducer.rules.general.predicate import Filling, cases_of


class Different(TitledRule):
    """Some unknowns hold `exactly` so many different values, or from `at_least` to `at_most`."""

    unknowns: Sequence[Var] = attrs.field(converter=as_unknowns)
    exactly: int | None = None
    at_least: int = attrs.field(default=0, kw_only=True)
    at_most: int | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        limits = [limit for limit in (self.exactly, self.at_least or None, self.at_most) if limit is not None]
        if not limits or not all(type(limit) is int for limit in limits):
            raise PuzzleError(f"{self}: Different needs a number, at_least or at_most")
        if len(set(self.unknowns)) < len(self.unknowns):
            raise PuzzleError(f"{self}: expected each cell once")

    @property
    def variables(self) -> Sequence[Var]:
        return self.unknowns

    @property
    def least(self) -> int:
        return self.at_least if self.exactly is None else self.exactly

    @property
    def most(self) -> int:
        return next(limit for limit in (self.exactly, self.at_most, len(self.unknowns)) if limit is not None)

    def amount(self, number: int) -> str:
        return count(number, f"different {'digit' if all(var.is_digit for var in self.unknowns) else 'value'}")

    def held(self, state: State) -> Values:
        return union(state[var] for var in self.unknowns if is_single(state[var]))

    def bringers(self, state: State) -> list[Var]:
        """Those that may still bring a value which is not held."""
        held = self.held(state)
        return [var for var in self.unknowns if state[var] & ~held]

    def settled(self, state: State) -> list[Fact]:
        return [state.fact(var) for var in self.unknowns if is_single(state[var])]

    def known(self, state: State) -> list[Fact]:
        return [state.fact(var) for var in self.unknowns if state[var] != var.full]

    def holds(self, state: State) -> bool:
        return self.least <= self.held(state).bit_count() <= self.most

    def fault(self, state: State, changed: Cells) -> Fault | None:
        held = self.held(state).bit_count()
        if held > self.most:
            return Fault([self], self.settled(state), f"give {self} {self.amount(held)}")
        room = min(held + len(self.bringers(state)), union(map(state.__getitem__, self.unknowns)).bit_count())
        if room < self.least:
            return Fault([self], self.known(state), f"leave {self} room for only {self.amount(room)}")
        return None

    def _fillings(self, candidates: Sequence[Values], held: Values) -> Iterator[Filling]:
        is_hopeless = (
            held.bit_count() + len(candidates) < self.least or union([held, *candidates]).bit_count() < self.least
        )
        if is_hopeless or held.bit_count() > self.most:
            return
        if not candidates:
            yield ()
            return
        for value in bits(candidates[0]):
            yield from ((value, *rest) for rest in self._fillings(candidates[1:], held | 1 << value))

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        if sum(not is_single(state[var]) for var in self.unknowns) > _MOST_OPEN:
            return iter(())
        return cases_of(
            [self], few(self._fillings([state[var] for var in self.unknowns], self.held(state)), most), state
        )

    def truth(self, cnf: Cnf) -> int:
        values = bits(union(var.full for var in self.unknowns))
        number = cnf.count(
            (cnf.any_of(cnf.lit(var, value) for var in self.unknowns) for value in values), self.most + 1
        )
        return cnf.all_of((at_least(number, self.least), -at_least(number, self.most + 1)))

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))


_MOST_OPEN = 4
"""With more, the fillings are seldom few, and slow to find."""


class CountIsNot(TitledRule):
    """How many of some facts hold is anything but `number`."""

    is_denial = True

    facts: Sequence[Fact] = attrs.field(converter=tuple[Fact, ...])
    number: int

    def __attrs_post_init__(self) -> None:
        if type(self.number) is not int:
            raise PuzzleError(f"{self}: expected the number that the count is not, found {self.number!r:.40}")
        _ = self.denied  # so that what is no fact is refused at once

    @cached_property
    def denied(self) -> Count:
        return Count(self.title, self.facts, self.number)

    @property
    def variables(self) -> Sequence[Var]:
        return self.denied.variables

    def holds(self, state: State) -> bool:
        return not self.denied.holds(state)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        facts = self.denied.assured_by(state)
        if facts is None:
            return None
        return Fault([self], list(facts), f"give {self} just {self.denied.amount(self.number)}")

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        denied = self.denied
        held, unknown = denied.tally(state)
        lacking = self.number - held.bit_count()
        if not unknown or not 0 <= lacking <= unknown.bit_count():
            return
        amounts = (amount for amount in range(unknown.bit_count() + 1) if amount != lacking)
        choices = few((mask_of(some) for amount in amounts for some in combinations(bits(unknown), amount)), most)
        if not choices:
            return
        ways = []
        for some in choices:
            words = later(denied.are, some) if some else later(denied.are_not, unknown)
            ways.append(Way(words, denied.true(some) + denied.false(unknown ^ some)))
        known = denied.true(held) + denied.false(denied.all ^ held ^ unknown)
        has = f"has {held.bit_count()} so far, and " if held else ""
        yield Cases([self], known, f"{self} {has}must not have just {denied.amount(self.number)}, so", ways, "")

    def truth(self, cnf: Cnf) -> int:
        return -self.denied.truth(cnf)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))
