"""Territories and battles."""

from collections.abc import Iterable
from functools import cached_property

from deducer.kit import Cell, Label, Model, NoRepeat, State, Var
from deducer.kit.bits import span
from deducer.kit.drawing import Caption, Shade, Shape
from deducer.kit.sums import DistinctSum, Equation, LinearSum
from deducer.kit.words import capital, numbers

from .palette import Color


class Territory(NoRepeat):
    color: Color

    def draw(self, state: State) -> Iterable[Shape]:
        color = self.color
        meaning = "" if color.name == color.mark else color.name
        return (Shade(cell, color.tone, color.mark, meaning) for cell in self.cells)


class TerritorySum(DistinctSum):
    """A territory adds up to the sum of its colour."""

    def draw(self, state: State) -> Iterable[Shape]:
        """The sums that are left, less those that a territory's size rules out at a glance."""
        total = self.total
        if not isinstance(total, Var):
            return
        sizes = [len(rule.cells) for rule in state.model.view(_sums) if rule.total is total]
        digits = sorted(self.digits.values)
        in_range = span(sum(digits[: max(sizes)]), sum(digits[-min(sizes) :]))
        if in_range & ~state[total]:
            yield Caption(capital(f"{total} is {numbers(state[total] & in_range or state[total])}."))


def _sums(model: Model) -> list[TerritorySum]:
    return list(model.rules_of(TerritorySum))


class Battle(LinearSum):
    """In one line, the cells of the winner add up to `margin` more than those of the loser."""

    line: tuple[Cell, ...]
    line_name: str
    winner: Color
    loser: Color
    margin: int
    clue_name: str
    place: Cell | None
    """Where it is written beside its line, if there is room."""
    is_alone: bool
    """No other battle is fought in its line."""

    @property
    def name(self) -> str:
        if self.is_alone:
            return f"the battle in {self.line_name}"
        return f"the battle of {self.winner.name} and {self.loser.name} in {self.line_name}"

    @property
    def clue(self) -> str:
        return self.clue_name

    @cached_property
    def equation(self) -> Equation:
        sides = ((self.winner, 1), (self.loser, -1))
        terms = [(self.digits[cell], sign) for color, sign in sides for cell in self.line if cell.bit & color.cells]
        return Equation.of(terms, self.margin)

    def claim(self, state: State) -> str:
        if not self.margin:
            return f"in {self.line_name}, {self.winner.name} draws with {self.loser.name}"
        return f"in {self.line_name}, {self.winner.name} beats {self.loser.name} by {self.margin}"

    def draw(self, state: State) -> Iterable[Shape]:
        # Not as an equation, since in a walkthrough the letters also stand for the colours' sums.
        winner, loser = self.winner.mark, self.loser.mark
        score = f"{winner}>{loser}:{self.margin}" if self.margin else f"{winner}~{loser}"
        if self.place:
            yield Label(self.place, score)
        yield Caption(capital(f"{self.claim(state)}."))
