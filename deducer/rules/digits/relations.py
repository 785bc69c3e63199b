"""Rules that tie the digits of two cells together, such as a dot, or each step along a thermometer."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cell, first_cell
from deducer.model.cnf import Cnf
from deducer.model.rule import Rule
from deducer.model.state import Elimination, State
from deducer.model.variables import Values, Var
from deducer.reasoning.choices import Choice, by_kind
from deducer.rules.digits.layer import Digits

Tie = tuple[Cell, Cell]
Partners = tuple[Values, ...]
"""For each digit of one cell, the digits that another may then hold."""


class Relation(Rule):
    """The digits of each tie pass one test."""

    digits: Digits
    is_stepwise: ClassVar[bool] = True
    """A person takes it one tie at a time."""

    @property
    @abstractmethod
    def ties(self) -> Sequence[Tie]: ...

    @abstractmethod
    def allows(self, first: int, second: int) -> bool: ...

    @abstractmethod
    def demand(self, cell: Cell, other: Cell) -> str:
        """What it asks of one cell of a tie, to go between the two names: `is consecutive with`."""

    @cached_property
    def partners(self) -> dict[Cell, list[tuple[Cell, Partners]]]:
        """The ties of each cell, in both directions."""
        values = self.digits.values
        unused = (0,) * self.digits.low
        onward = unused + tuple(mask_of(later for later in values if self.allows(digit, later)) for digit in values)
        back = unused + tuple(mask_of(earlier for earlier in values if self.allows(earlier, digit)) for digit in values)
        partners = defaultdict(list)
        for first, second in self.ties:
            partners[first].append((second, onward))
            partners[second].append((first, back))
        return dict(partners)

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.digits[cell] for cell in self.partners]

    def choices(self, state: State) -> Iterable[Choice]:
        """The kind of the first open tie: high or low on a whisper, odd or even on a white dot, which pair on an X."""
        if not self.is_stepwise or self.eliminates:
            return ()
        for cell, other in self.ties:
            var, other_var = self.digits[cell], self.digits[other]
            if state.is_placed(var) or state.is_placed(other_var):
                continue
            partners = next(partners for tied, partners in self.partners[cell] if tied == other)
            reach = {digit: partners[digit] & state[other_var] for digit in state.candidates(var)}
            pairs = {digit: values | (1 << digit) for digit, values in reach.items()}
            return by_kind(state, var, _classes(reach)) or by_kind(state, var, _classes(pairs))
        return ()

    def holds(self, state: State) -> bool:
        digit = self.digits.digit
        return all(self.allows(digit(state, first), digit(state, second)) for first, second in self.ties)

    def encode(self, cnf: Cnf) -> None:
        for cell, ties in self.partners.items():
            for other, partners in ties:
                for digit in self.digits.values:
                    here = cnf.lit(self.digits[cell], digit)
                    allowed = partners[digit]
                    banned = self.digits.full & ~allowed
                    if banned.bit_count() >= allowed.bit_count():
                        cnf.add(-here, *(cnf.lit(self.digits[other], partner) for partner in bits(allowed)))
                    else:
                        for partner in bits(banned):
                            cnf.add(-here, -cnf.lit(self.digits[other], partner))


def _classes(reach: dict[int, Values]) -> list[Values]:
    """The digits, with those together whose reaches meet."""
    classes: dict[Values, Values] = {}
    for digit, values in reach.items():
        met = [other for other in classes if other & values]
        own = union([1 << digit, *map(classes.pop, met)])
        classes[values | union(met)] = own
    return list(classes.values())


class Ban(Relation):
    """A relation that holds all over the board. Like a house, it rubs out pencil marks when a digit is placed."""

    edges: tuple[Tie, ...]
    eliminates = True

    @property
    def ties(self) -> Sequence[Tie]:
        return self.edges

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        because = (state.fact(var),)
        digit = state.value(var)
        ties = self.partners[first_cell(var.cells)]
        return [Elimination(self.digits[other].within(partners[digit]), self, because) for other, partners in ties]
