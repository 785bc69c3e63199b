"""Full rank: rows and columns, read from both ends as numbers, in order of size."""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import combinations
from operator import and_
from typing import Literal

from deducer import kit
from deducer.basics.bits import highest, lowest, union
from deducer.basics.board import Cell, Cells
from deducer.fields.base import whole_number
from deducer.model.cnf import FALSE, Cnf, at_least
from deducer.model.rule import Fault
from deducer.model.variables import Fact, Var
from deducer.rules.digits.cell_clues import Mark

from ._reading import HIGHEST_DIGIT, Path, blamed, counting_digits
from .outside import lines_of, outside_items

_SIDES = 4
FULL_RANKS = outside_items("full_ranks", "rank", "rank", _SIDES * HIGHEST_DIGIT)


Order = Literal["lower", "higher"]


class Rank(Mark):
    """The line starts with `first`, as does one line from each other side. `below` of those three are lower than it,
    and the rest higher.
    """

    first: int
    below: int

    @cached_property
    def sides(self) -> list[list[Path]]:
        """The lines as read from each of the other three sides."""
        board = self.digits.board
        rows = [board.row(number) for number in self.digits.values]
        columns = [board.column(number) for number in self.digits.values]
        sides = [rows, [row[::-1] for row in rows], columns, [column[::-1] for column in columns]]
        return [side for side in sides if self.cells not in side]

    @cached_property
    def _needed(self) -> dict[Order, int]:
        """How many of its three rivals are lower than it, and how many higher."""
        return {"lower": self.below, "higher": _SIDES - 1 - self.below}

    def _low_and_high(self, rival: Path, order: Order) -> tuple[Path, Path]:
        return (rival, self.cells) if order == "lower" else (self.cells, rival)

    @cached_property
    def variables(self) -> Sequence[Var]:
        return self.digits.at(self.digits.board.all)

    @property
    def where(self) -> Cells:
        return self.mask

    def rivals(self, side: list[Path], state: kit.State) -> list[Path]:
        return [line for line in side if state[self.digits[line[0]]] >> self.first & 1]

    def compared(self, state: kit.State) -> Cells:
        """The cells that may decide the order: those of each rival and of the line, up to the first that is open."""
        cells = 0
        for rival in (line for side in self.sides for line in self.rivals(side, state)):
            cells |= rival[0].bit
            for one, other in zip(rival[1:], self.cells[1:], strict=True):
                both = one.bit | other.bit
                cells |= both
                if one != other and both & state.open(self.digits):
                    break
        return cells

    def pivots(self, state: kit.State) -> Cells:
        """The cells whose digit alone might break the rule: on enough sides, every rival that serves hangs on it."""
        found = 0
        for order, needed in self._needed.items():
            if not needed:
                continue
            hinges = [self._hinges(side, order, state) for side in self.sides]
            found |= union(reduce(and_, some) for some in combinations(hinges, _SIDES - needed))
        return found

    def _hinges(self, side: list[Path], order: Order, state: kit.State) -> Cells:
        cells = self.digits.board.all
        for line in self.rivals(side, state):
            may_be, deciding = self._is_lower(state, *self._low_and_high(line, order))
            if may_be:
                cells &= deciding | line[0].bit
        return cells

    def _is_lower(self, state: kit.State, low: Path, high: Path) -> tuple[bool, Cells]:
        """Whether one line may be lower than another with the same start, and the cells that show it."""
        domains, variables = state.domains, self.digits.vars
        seen = 0
        for one, other in zip(low[1:], high[1:], strict=True):
            if one != other:
                least, most = domains[variables[one]], domains[variables[other]]
                seen |= one.bit | other.bit
                if not least or not most:
                    break
                if gap := highest(most) - lowest(least):
                    return gap > 0, seen
        return False, seen

    def _barring(self, side: list[Path], order: Order, state: kit.State) -> list[Fact] | None:
        """Why no rival on a side is lower than the line, or higher. None if one may be."""
        digits = self.digits
        cells = other_starts = 0
        for line in side:
            if not state[digits[line[0]]] >> self.first & 1:
                other_starts |= line[0].bit
                continue
            may_be, deciding = self._is_lower(state, *self._low_and_high(line, order))
            if may_be:
                return None
            cells |= deciding
        narrowed = (state.fact(var) for var in digits.at(cells) if state[var] != var.full)
        return [*digits.are_not(other_starts, self.first), *narrowed]

    def fault(self, state: kit.State, changed: Cells) -> Fault | None:
        for order, needed in self._needed.items():
            if not needed:
                continue
            reasons = (self._barring(side, order, state) for side in self.sides)
            barred = [reason for reason in reasons if reason is not None]
            too_many = _SIDES - needed
            if len(barred) >= too_many:
                facts = [fact for reason in sorted(barred, key=len)[:too_many] for fact in reason]
                return Fault([self], facts, f"leave too few of the others {order}")
        return None

    def holds(self, state: kit.State) -> bool:
        return not self.fault(state, 0)

    def encode(self, cnf: Cnf) -> None:
        def is_under(low: Cell, high: Cell) -> int:
            def made() -> int:
                lower, higher = cnf.unary(self.digits[low]), cnf.unary(self.digits[high])
                return cnf.any_of(cnf.all_of((-at_least(lower, n), at_least(higher, n))) for n in self.digits.values)

            return cnf.once((Rank, low, high), made)

        def is_lower(low: Path, high: Path) -> int:
            rest = FALSE
            for one, other in zip(reversed(low[1:]), reversed(high[1:]), strict=True):
                rest = cnf.any_of((is_under(one, other), cnf.all_of((-is_under(other, one), rest))))
            return rest

        def starts(line: Path) -> int:
            return cnf.lit(self.digits[line[0]], self.first)

        for order, needed in self._needed.items():
            sides = (
                cnf.any_of(cnf.all_of((starts(line), is_lower(*self._low_and_high(line, order)))) for line in side)
                for side in self.sides
            )
            cnf.add(at_least(cnf.count(sides), needed))


@kit.addon(kit.DIGIT_ADDONS, FULL_RANKS)
def full_ranks(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """Read every row and column from both ends as a number. A rank clue is its line's place among them all, from the
    lowest, and no other line ties with it.
    """
    digits = counting_digits(model, FULL_RANKS.key)
    for name, rank, line in lines_of(FULL_RANKS, puzzle, model):
        with blamed(FULL_RANKS, name):
            lower, below = divmod(whole_number(rank, 1, _SIDES * digits.size, "a rank") - 1, _SIDES)
        title = f"the line of rank {rank} from {line[0]}"
        start = f"the start of {title} (four lines start with each digit)"
        model.add(kit.Predicate.over(start, [digits[line[0]]], (lower + 1).__eq__, source=name))
        model.add(Rank(digits, line, title, name, lower + 1, below))
