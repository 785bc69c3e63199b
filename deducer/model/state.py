"""What is known at one point of a solve."""

from collections.abc import Callable, Iterable
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from deducer.basics.bits import bits
from deducer.basics.board import Cells
from deducer.basics.cache import NOT_MADE
from deducer.model.variables import Fact, Values, Var

if TYPE_CHECKING:
    from deducer.model.model import Model
    from deducer.model.rule import Rule

T = TypeVar("T")


class Slotted(Protocol):
    """A layer of cells or of edges."""

    slot: int


class Elimination(NamedTuple):
    """A pencil mark that goes without saying once a value is placed. It is proved like any step."""

    fact: Fact
    rule: "Rule"
    because: tuple[Fact, ...]


def eliminations(facts: Iterable[Fact], rule: "Rule", because: tuple[Fact, ...]) -> list[Elimination]:
    """An easy sudoku needs two thousand, and this makes them several times as fast as a call for each."""
    return list(map(tuple.__new__, repeat(Elimination), zip(facts, repeat(rule), repeat(because))))


class State:
    """The candidates of every variable. A state never changes: `after` makes the next one."""

    __slots__ = ("_boards", "_memo", "domains", "model", "placed")

    def __init__(self, model: "Model", domains: list[Values], boards: list[Cells], placed: int) -> None:
        self.model = model
        self.domains = domains
        self.placed = placed
        """The `bit` of each variable that is placed."""
        self._boards = boards
        """For each layer, the places of each value from its `slot` on, and just before those its open cells."""
        self._memo: dict[object, Any] = {}

    @staticmethod
    def blank(model: "Model") -> "State":
        """Nothing known, not even the givens."""
        return State(model, [0, *(var.full for var in model.variables)], model.blank_bitboards(), 0)

    def __getitem__(self, var: Var) -> Values:
        return self.domains[var]

    def candidates(self, var: Var) -> list[int]:
        return bits(self.domains[var])

    def value(self, var: Var) -> int:
        """The value of a variable that has one candidate left."""
        return self.domains[var].bit_length() - 1

    def is_placed(self, var: Var) -> bool:
        return bool(self.placed & var.bit)

    def fact(self, var: Var) -> Fact:
        """All that is known of a variable."""
        return Fact(var, self.domains[var])

    def facts(self) -> list[Fact]:
        return [self.fact(var) for var in self.model.variables if self.domains[var] != var.full]

    @property
    def has_dead_end(self) -> bool:
        """Some variable has no candidate left."""
        return not all(self.domains[1:])  # variables count from 1

    def is_like(self, other: "State") -> bool:
        return self.placed == other.placed and self.domains == other.domains

    def knows(self, fact: Fact) -> bool:
        return not self.domains[fact.var] & ~fact.values

    def allows(self, fact: Fact) -> bool:
        return bool(self.domains[fact.var] & fact.values)

    def is_news(self, fact: Fact) -> bool:
        """It rules out a candidate, or names the value of a variable that is not yet placed."""
        var, values = fact
        if self.domains[var] & ~values:
            return True
        return not values & (values - 1) and not self.placed & var.bit

    def places(self, layer: Slotted, value: int) -> Cells:
        """The cells where the value is still a candidate, or is placed."""
        return self._boards[layer.slot + value]

    def known(self, layer: Slotted, value: int) -> Cells:
        """The cells where the value is placed."""
        return self._boards[layer.slot + value] & ~self._boards[layer.slot - 1]

    def open(self, layer: Slotted) -> Cells:
        """The cells where nothing is placed."""
        return self._boards[layer.slot - 1]

    def memo(self, work: Callable[[Any, "State"], T], subject: object) -> T:
        """`work(subject, state)`, done once for all the techniques that ask."""
        key = work, subject
        result: T = self._memo.get(key, NOT_MADE)
        if result is NOT_MADE:
            result = self._memo.setdefault(key, work(subject, self))
        return result

    def knowing(self, facts: Iterable[Fact]) -> "State":
        """This state with these facts and nothing that follows from them."""
        state = self._copy()
        for fact in facts:
            state._narrow(*fact)
        return state

    def after(self, facts: Iterable[Fact]) -> tuple["State", list[Elimination]]:
        """This state with these facts and the upkeep that they bring."""
        state = self._copy()
        domains, upkeep = state.domains, []
        placed = [fact.var for fact in facts if state._narrow(*fact)]
        for var in placed:
            for mark in self.model.upkeep(state, var):
                other, values = mark.fact
                if domains[other] & ~values:
                    upkeep.append(mark)
                    if state._narrow(other, values):
                        placed.append(other)
                    elif not domains[other]:
                        return state, upkeep
        return state, upkeep

    def swapped(self, variables: Iterable[Var]) -> "State":
        """With the other value in some variables that are placed, and are each 0 or 1."""
        state = self._copy()
        for var in variables:
            state.domains[var] ^= 0b11
            if var.slot:
                state._boards[var.slot] ^= var.spot
                state._boards[var.slot + 1] ^= var.spot
        return state

    def forget(self) -> None:
        """Drop what `memo` holds, once the solve has moved on."""
        self._memo.clear()

    def _copy(self) -> "State":
        return State(self.model, self.domains.copy(), self._boards.copy(), self.placed)

    def _narrow(self, var: Var, values: Values) -> bool:
        """Only for a state that nobody has seen yet. True if this places the variable."""
        before = self.domains[var]
        self.domains[var] = left = before & values
        slot = var.slot
        if slot:
            gone = before ^ left
            while gone:
                value = gone.bit_length() - 1
                self._boards[slot + value] ^= var.spot
                gone ^= 1 << value
        if left.bit_count() != 1 or self.placed & var.bit:
            return False
        if var.announced and left != values:
            return False  # its last candidate waits for a step that names it
        self.placed |= var.bit
        if slot:
            self._boards[slot - 1] ^= var.spot
        return True
