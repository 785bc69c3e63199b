"""A clue that needs a digit acts as a house does in a fish."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from deducer.basics.bits import bits, lowest
from deducer.basics.board import Cells
from deducer.basics.words import are, capital, listed, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, Facts, later, now
from deducer.reasoning.technique import technique
from deducer.rules.digits.cell_clues import Quadruple
from deducer.rules.digits.houses import DigitGrid, NoRepeat, choices, digit_grid

from ._digit_sets import SetClues, is_listable


class NeededDigit(NamedTuple):
    """One of the `cells` holds the digit, by some rules and facts. `who` is told by `str`."""

    who: object
    cells: Cells
    rules: Sequence[Rule]
    facts: Facts = ()


class DigitNeeds:
    """The clues that may be sure to hold some digit."""

    def __init__(self, model: Model) -> None:
        self.set_clues = model.view(SetClues)
        self.quadruples = model.rules_of(Quadruple)
        self.grid = self.set_clues.grid
        own = (var for source in self.set_clues.sources for var in source.variables)
        self.variables = list(dict.fromkeys((*self.grid.variables, *own)))

    def needs(self, state: State) -> Iterator[tuple[int, NeededDigit]]:
        for quadruple in self.quadruples:
            for digit in quadruple.copies:
                yield digit, NeededDigit(quadruple, quadruple.mask, [quadruple])
        for source in self.set_clues.sources:
            for held in filter(is_listable, self.set_clues.of(source, state)):
                for digit in bits(held.required):
                    yield digit, NeededDigit(held, held.cells, held.rules, later(held.facts))


def digit_needs(model: Model) -> list[DigitNeeds]:
    if not digit_grid(model):
        return []
    view = model.view(DigitNeeds)
    return [view] if view.quadruples or view.set_clues.sources else []


@technique(on=digit_needs, difficulty=4.1, title="Clue X-wing")
def clue_x_wing(subject: DigitNeeds, state: State) -> Iterator[Deduction]:
    """Two clues that each need a digit, and have it only within the same two houses, use it up in both.

    The clues may be quadruples, renbans, cages or linked cells, and a house may stand in for one of them.
    """
    grid, digits = subject.grid, subject.grid.digits
    by_digit: dict[int, list[NeededDigit]] = {}
    for digit, need in subject.needs(state):
        if not need.cells & state.known(digits, digit) and need.cells & state.places(digits, digit):
            by_digit.setdefault(digit, []).append(need)
    for digit, needs in by_digit.items():
        places = state.places(digits, digit)
        houses = [NeededDigit(house, house.mask, [house]) for house, _ in choices(grid, places)]
        for one, other in (*combinations(needs, 2), *product(needs, houses)):
            cells = one.cells | other.cells
            inside = cells & places
            for first, second in _covers(grid, one.cells & places, other.cells & places):
                if rest := (first.mask | second.mask) & places & ~inside:
                    yield Deduction(
                        digits.are_not(rest, digit),
                        rules=[*one.rules, *other.rules, first, second],
                        facts=[*now(one.facts), *now(other.facts), *digits.are_not(cells ^ inside, digit)],
                        text=_told(digit, (one, other), places, (first, second), rest),
                        look=inside,
                    )


def _covers(grid: DigitGrid, one: Cells, other: Cells) -> Iterator[tuple[NoRepeat, NoRepeat]]:
    """Two groups that hold the places of both needs. A need that lies in one alone is a simpler pattern."""
    if one & other:
        return
    for first in grid.groups_of[lowest(one)]:
        if one & ~first.mask and other & ~first.mask and other & first.mask:
            for second in grid.groups_around((one | other) & ~first.mask):
                if one & ~second.mask and other & ~second.mask:
                    yield first, second


def _told(digit: int, needs: Sequence[NeededDigit], places: Cells, covers: Sequence[NoRepeat], rest: Cells) -> str:
    one, other = (f"{need.who} needs a {digit}, in {named(need.cells & places, 'or')}." for need in needs)
    return (
        f"{capital(one)} {capital(other)} All those cells lie in {listed(covers, 'or')}, which uses up the {digit}s of "
        f"both. So {are(rest, f'not {digit}')}."
    )
