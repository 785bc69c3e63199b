"""Sum lines: where their stretches can begin and end."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, span, union
from deducer.basics.board import cells_in
from deducer.basics.cache import remembered
from deducer.basics.words import listed
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid

from ..equal_sums import SumLine

Line = tuple[Values, ...]
Filling = tuple[int, ...]
Stretch = tuple[int, ...]
"""Places on the line. On a loop it may run over the start."""
_LONGEST = 6
"""A line on which longer stretches may fit is left to other techniques."""


class Fit(NamedTuple):
    """How some cells in a row go with a line's total."""

    support: Line
    """The digits with which they make it. It is empty if they cannot."""
    can_fall_short: bool


class Stretches:
    def __init__(self, rule: SumLine, grid: DigitGrid) -> None:
        self.rule, self.grid = rule, grid
        self.cells = list(dict.fromkeys(rule.line))
        self.is_loop = rule.line[0] == rule.line[-1]
        self.variables = [rule.digits[cell] for cell in self.cells]
        self.fit = remembered(self._fit)
        self.possible = remembered(self._possible)

    def _fit(self, stretch: Stretch, candidates: Line) -> Fit:
        begun: list[tuple[Filling, int]] = [((), self.rule.total)]  # each with what is left to make
        *earlier, last = candidates
        for values in earlier:
            begun = [
                ((*start, digit), left - digit)
                for start, left in begun
                for digit in bits(self._free(stretch, start, values & span(0, left)))
            ]
        exact, can_fall_short = [], False
        for start, left in begun:
            free = self._free(stretch, start, last)
            if free >> left & 1:
                exact.append((*start, left))
            if free & span(0, left - 1):
                can_fall_short = True
        return Fit(tuple(mask_of(set(column)) for column in zip(*exact, strict=True)), can_fall_short)

    def _free(self, stretch: Stretch, start: Filling, values: Values) -> Values:
        """Those of some values that the next cell of a stretch does not see among the digits so far."""
        peers = self.grid.peers[self.cells[stretch[len(start)]]]
        for place, digit in zip(stretch, start, strict=False):
            if peers & self.cells[place].bit:
                values &= ~(1 << digit)
        return values

    def _possible(self, line: Line) -> dict[Stretch, Line] | None:
        """Those that fit their cells, and leave a rest of the line that can be split too. None if some are too long."""
        size = len(line)
        fitting = {}
        for start in range(size):
            longest = size if self.is_loop else size - start
            for length in range(1, longest + 1):
                if length > _LONGEST:
                    return None
                stretch = tuple((start + step) % size for step in range(length))
                fit = self.fit(stretch, tuple(line[place] for place in stretch))
                if fit.support:
                    fitting[stretch] = fit.support
                if not fit.can_fall_short:
                    break
        return {stretch: support for stretch, support in fitting.items() if self._leaves_room(stretch, fitting)}

    def _leaves_room(self, stretch: Stretch, fitting: Collection[Stretch]) -> bool:
        size, after = len(self.cells), stretch[-1] + 1
        if self.is_loop:
            return self._can_split(after, size - len(stretch), fitting)
        return self._can_split(0, stretch[0], fitting) and self._can_split(after, size - after, fitting)

    def _can_split(self, start: int, length: int, fitting: Collection[Stretch]) -> bool:
        """Whether so many cells from a place on are some of these stretches, end to end."""
        reached = {0}
        for done in range(length):
            if done in reached:
                place = (start + done) % len(self.cells)
                reached.update(done + len(stretch) for stretch in fitting if stretch[0] == place)
        return length in reached

    def spelled(self, stretch: Stretch) -> str:
        return "+".join(str(self.cells[place]) for place in stretch)

    @cached_property
    def rules(self) -> list[Rule]:
        near = [(cell, mask_of(self.cells) & self.grid.peers[cell]) for cell in self.cells]
        return [self.rule, *(self.grid.sight(cell, other) for cell, others in near for other in cells_in(others))]


def _stretches(model: Model) -> list[Stretches]:
    lines = (rule for rule in model.rules_of(SumLine) if rule not in model.conditions and rule.digits.low)
    return [Stretches(rule, model.view(DigitGrid)) for rule in lines]


class Around(NamedTuple):
    """The stretches that can hold a cell, and the digits that they leave it."""

    stretches: list[Stretch]
    digits: Values


@technique(on=_stretches, difficulty=2.6)
def possible_stretches(view: Stretches, state: State) -> Iterator[Deduction]:
    """List the few stretches of a sum line that can hold a cell, and still let the rest of the line be split. The cell
    keeps the digits with which one of them makes the sum. So a line of four cells in a box has no 5 if its sum is 10.
    """
    line = tuple(state[var] for var in view.variables)
    for place, var in enumerate(view.variables):
        around = _around(view, place, line)
        if not around or len(around.stretches) > MOST_CASES or not state[var] & ~around.digits:
            continue
        facts = later(loosened, state, view.variables, _around, view, place)
        if not around.stretches:
            yield broken(*view.rules, facts=facts, text=f"The candidates leave no way to split {view.rule}.")
            return
        gone = var.without(state[var] & ~around.digits)
        cases = listed(map(view.spelled, around.stretches), "or")
        yield Deduction(
            [gone],
            rules=view.rules,
            facts=facts,
            text=(
                f"On {view.rule}, the stretch with {var} can only be {cases}. "
                f"To make {view.rule.total} there, {told([gone])}."
            ),
            difficulty=2.4 + 0.2 * len(around.stretches),
        )


def _around(view: Stretches, place: int, line: Line) -> Around | None:
    possible = view.possible(line)
    if possible is None:
        return None
    stretches = [stretch for stretch in possible if place in stretch]
    return Around(stretches, union(possible[stretch][stretch.index(place)] for stretch in stretches))
