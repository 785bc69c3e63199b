"""A clue that needs a digit acts as a house does in a fish, and so do several in a row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from deducer.basics.bits import bits, lowest, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.words import are, capital, listed, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, Facts, later, now
from deducer.reasoning.technique import technique
from deducer.rules.digits.cell_clues import Quadruple
from deducer.rules.digits.houses import DigitGrid, NoRepeat, by_places, choices, digit_grid
from deducer.rules.digits.pairs import web

from ._digit_sets import SetClues, is_listable

_MOST_PLACES = 4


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

    def unmet(self, state: State) -> dict[int, list[NeededDigit]]:
        """By digit, where it is not yet placed."""
        digits = self.grid.digits
        by_digit: dict[int, list[NeededDigit]] = {}
        for digit, need in self.needs(state):
            if not need.cells & state.known(digits, digit) and need.cells & state.places(digits, digit):
                by_digit.setdefault(digit, []).append(need)
        return by_digit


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
    for digit, needs in state.memo(DigitNeeds.unmet, subject).items():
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


Squeeze = tuple[tuple[int, Cells], ...]
"""Some needs, by number, each with the places that are left to it in its turn. The last has none."""


def _variant_needs(model: Model) -> list[DigitNeeds]:
    """In a classic sudoku, the fish and chains that it is rated by do this work."""
    return [model.view(DigitNeeds)] if web(model) else digit_needs(model)


@technique(on=_variant_needs, difficulty=5.6)
def squeezed_digit(subject: DigitNeeds, state: State) -> Iterator[Deduction]:
    """A digit in some cell would push the same digit into one part of a house or clue, or of two, from where it rules
    out every place that is left in another. So it is not in that cell.
    """
    grid, digits = subject.grid, subject.grid.digits
    of_clues = state.memo(DigitNeeds.unmet, subject)
    for digit in digits.values:
        places = state.places(digits, digit) & state.open(digits)
        houses = [NeededDigit(house, house.mask, [house]) for house, _ in choices(grid, places)]
        needs = [*houses, *of_clues.get(digit, ())]
        for squeeze, targets in _squeezes(grid, places, tuple(need.cells & places for need in needs)).items():
            yield _squeezed(grid, digit, [(needs[number], left) for number, left in squeeze], targets, places)


@by_places
def _squeezes(grid: DigitGrid, places: Cells, needs: tuple[Cells, ...]) -> dict[Squeeze, Cells]:
    """The cells that start each. Those of two links are looked for only if there is none of one."""
    found: dict[Squeeze, Cells] = defaultdict(int)
    for links in (1, 2):
        for target in cells_in(places):
            others = [(number, need) for number, need in enumerate(needs) if not need & target.bit]
            if squeeze := _squeeze(grid, places & ~grid.peers[target], places, others, links):
                found[squeeze] |= target.bit
        if found:
            break
    return found


def _squeeze(grid: DigitGrid, left: Cells, places: Cells, needs: Sequence[tuple[int, Cells]], links: int) -> Squeeze:
    narrowed = [(number, need & left) for number, need in needs if need & places & ~left]
    for number, own in narrowed:
        struck = 0 < own.bit_count() <= _MOST_PLACES and grid.seeing_all(own) & left
        if not struck:
            continue
        still_left = left ^ struck
        if links == 1:
            for other, need in narrowed:
                if need and not need & still_left:
                    return (number, own), (other, 0)
        elif rest := _squeeze(grid, still_left, places, needs, links - 1):
            return (number, own), *rest
    return ()


def _squeezed(
    grid: DigitGrid, digit: int, squeeze: Sequence[tuple[NeededDigit, Cells]], targets: Cells, places: Cells
) -> Deduction:
    rules: list[Rule] = []
    facts: list[Fact] = []
    sources = [cell.bit for cell in cells_in(targets)]
    earlier: list[Cells] = []
    for need, left in squeeze:
        rules += need.rules
        facts += [*now(need.facts), *grid.digits.are_not(need.cells & ~places, digit)]
        lost = need.cells & places & ~left
        for cells in (*sources, *earlier):
            rules += grid.sights_between(lost & grid.seeing_all(cells), cells)
        earlier.append(left)
    *pushed, (last, _) = squeeze
    course = ", and ".join(f"{need.who} would have its {digit} in {named(left, 'or')}" for need, left in pushed)
    return Deduction(
        grid.digits.are_not(targets, digit),
        rules=rules,
        facts=facts,
        text=(
            f"With {digit} in {named(targets, 'or')}, {course}. That leaves no place for {digit} in {last.who}. "
            f"So {are(targets, f'not {digit}')}."
        ),
        difficulty=5.6 if len(pushed) == 1 else 6.6,
        look=union(need.cells & places for need, _ in squeeze),
    )
