"""One term against another, such as the two arms of a loop at a circle."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import attrs

from deducer.basics.board import Cells
from deducer.basics.words import listed
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf
from deducer.model.rule import Fault, TitledRule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.rules.general.terms import Worth, as_term, spelled

_RELATIONS: dict[str, tuple[Callable[[int, int], bool], str]] = {
    "==": (operator.eq, "equal"),
    "!=": (operator.ne, "differ from"),
    "<": (operator.lt, "be less than"),
    "<=": (operator.le, "be at most"),
    ">": (operator.gt, "be more than"),
    ">=": (operator.ge, "be at least"),
}


class Compare(TitledRule):
    """Two terms, such as `Run`s, stand in a relation: `==`, `!=`, `<`, `<=`, `>` or `>=`."""

    one: Worth = attrs.field(converter=as_term)
    relation: str
    other: Worth = attrs.field(converter=as_term)

    def __attrs_post_init__(self) -> None:
        if self.relation not in _RELATIONS:
            raise PuzzleError(f"{self}: expected {listed(_RELATIONS, 'or')}, found {self.relation!r:.40}")

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(dict.fromkeys([*self.one.variables, *self.other.variables]))

    def _pairs(self, state: State) -> list[tuple[int, int]]:
        test, others = _RELATIONS[self.relation][0], sorted(self.other.worths(state))
        return [(one, other) for one in sorted(self.one.worths(state)) for other in others if test(one, other)]

    def _known(self, state: State) -> list[Fact]:
        return [state.fact(var) for var in self.variables if state[var] != var.full]

    @property
    def _claim(self) -> str:
        return f"for {self}, {self.one} must {_RELATIONS[self.relation][1]} {self.other}"

    def _extents(self, state: State) -> str:
        return f"{spelled(self.one.worths(state))} against {spelled(self.other.worths(state))}"

    def holds(self, state: State) -> bool:
        return bool(self._pairs(state))

    def fault(self, state: State, changed: Cells) -> Fault | None:
        if self._pairs(state) or not (self.one.worths(state) and self.other.worths(state)):
            return None
        return Fault([self], self._known(state), f"break {self}, with {self._extents(state)}")

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        """A table for each term. Its values that have a partner are one way, so it is never too long."""
        pairs, known = self._pairs(state), self._known(state)
        if not (self.one.worths(state) and self.other.worths(state)):
            return
        claim = f"{self._claim}, and they can be {self._extents(state)}"
        if not pairs:
            yield Cases([self], known, claim, [], f"{claim}.")
            return
        kept = zip((self.one, self.other), map(set, zip(*pairs, strict=True)), strict=True)
        narrowed = [(term, worths) for term, worths in kept if worths != term.worths(state)]
        if narrowed:
            words = listed(f"{term} is {spelled(worths)}" for term, worths in narrowed)
            facts = [fact for term, worths in narrowed for fact in term.narrowed(worths, state)]
            yield Cases([self], known, f"{claim}. Then", [Way(words, facts)], "")

    def truth(self, cnf: Cnf) -> int:
        test, others = _RELATIONS[self.relation][0], list(self.other.literals(cnf))
        return cnf.any_of(
            cnf.all_of((literal, cnf.any_of(theirs for other, theirs in others if test(one, other))))
            for one, literal in self.one.literals(cnf)
        )

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))
