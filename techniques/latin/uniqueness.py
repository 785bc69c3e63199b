"""Patterns that would give a second solution, and so cannot arise in a puzzle that has only one.

Each swaps digits among some cells, so it holds only if no rule can tell the two fillings apart.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from deducer.basics.bits import bits, is_single, lowest, union
from deducer.basics.board import Cell, Cells, cell_at, cells_in
from deducer.basics.words import listed, named, numbers
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.cell_clues import CellMark
from deducer.rules.digits.houses import DigitGrid, Exclusion, House, NoRepeat, digit_grid

from ._chain_text import so_not


class _Rectangle(NamedTuple):
    """Four cells that cannot all take the two digits of `pair`, which are the only candidates of `corner`."""

    corner: Cell
    beside: Cell
    below: Cell
    opposite: Cell
    pair: Values

    @property
    def cells(self) -> Cells:
        return self.corner.bit | self.beside.bit | self.below.bit | self.opposite.bit


@technique(on=digit_grid, difficulty=4.5, assumes_unique=True)
def unique_rectangle(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """Four cells in two rows, two columns and two boxes cannot hold just two digits, since those could be swapped.

    If only one corner has other candidates, it takes one of them (type 1). If the only other candidate is the same
    digit in several corners, it leaves the cells that see them all (types 2 and 5).
    """
    digits = grid.digits
    for rectangle in _rectangles(grid, state):
        corners = digits.at(rectangle.cells)
        roomy = [var for var in corners if state[var] != rectangle.pair]
        extra = union(state[var] for var in roomy) & ~rectangle.pair
        if len(roomy) == 1:
            why = f"Only {roomy[0]} has another candidate, so it is not {numbers(rectangle.pair)}."
            facts = [state.fact(var) for var in corners if var not in roomy]
            yield _avoided(rectangle, [roomy[0].without(rectangle.pair)], facts, why)
        elif is_single(extra):
            digit, holders = lowest(extra), union(var.cells for var in roomy)
            if losers := grid.seeing_all(holders) & state.places(digits, digit):
                why = f"The only way out is a {digit} in {named(holders, 'or')}. {so_not(grid, losers, digit, holders)}"
                facts = [state.fact(var) for var in corners]
                rules = grid.sights_between(losers, holders)
                yield _avoided(rectangle, digits.are_not(losers, digit), facts, why, rules)


@technique(on=digit_grid, difficulty=4.6, assumes_unique=True)
def hidden_rectangle(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A unique rectangle in which a corner has just the two digits, and lines confine one of them to its corners.

    Putting the other digit in the opposite corner would fill the rectangle with the two. This includes type 4.
    """
    for rectangle in _rectangles(grid, state):
        for kept, lost in permutations(bits(rectangle.pair)):
            yield from _hidden(grid, rectangle, kept, lost, state)


def _hidden(grid: DigitGrid, rectangle: _Rectangle, kept: int, lost: int, state: State) -> Iterator[Deduction]:
    digits = grid.digits
    corner, beside, below, opposite, pair = rectangle
    places = state.places(digits, kept)
    facts = [state.fact(digits[corner])]
    rules, reasons = [], []
    for side in (beside, below):
        ends = side.bit | opposite.bit
        if state[digits[side]] == pair:
            facts.append(state.fact(digits[side]))
            reasons.append(f"{side} ({numbers(pair)})")
        elif confining := next((house for house in grid.houses_of[side] if places & house.mask == ends), None):
            rules.append(confining)
            facts += digits.are_not(confining.mask ^ ends, kept)
            reasons.append(f"{side} (the only other place for {kept} in {confining})")
    if rules and len(reasons) == 2:
        why = (
            f"If {opposite} were {lost}, then {listed(reasons)} would be {kept}, and {corner} "
            f"({numbers(pair)}) would be {lost}. So {opposite} is not {lost}."
        )
        yield _avoided(rectangle, [digits[opposite].is_not(lost)], facts, why, rules)


@technique(on=digit_grid, difficulty=5.6, title="BUG+1", assumes_unique=True)
def bug_plus_one(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """But for one candidate, every empty cell has two candidates and every house has two places for each digit.

    Such a position, a bivalue universal grave, has no solution or several. So that one candidate is true.
    """
    digits, empty = grid.digits, state.open(grid.digits)
    odd = [var for var in digits.at(empty) if state[var].bit_count() != 2]
    if len(odd) != 1:
        return
    [var] = odd
    if state[var].bit_count() != 3:
        return
    rules = _rules_on(grid, state, empty)
    houses = [rule for rule in rules if isinstance(rule, House) and rule in grid.houses]
    if len(houses) != len(rules):
        return
    for extra in state.candidates(var):
        places = {digit: state.places(digits, digit) & empty for digit in digits.values}
        places[extra] ^= var.cells
        if all((cells & house.mask).bit_count() in (0, 2) for cells, house in product(places.values(), houses)):
            yield Deduction(
                [var.is_(extra)],
                rules=houses,
                facts=[state.fact(other) for other in digits.at(empty)],
                text=(
                    f"Without the {extra} of {var}, every empty cell would have two candidates, and every house two "
                    "places for each digit that it lacks. Swapping each cell to its other candidate would then turn "
                    f"one solution into another. The solution is taken to be unique, so {var} is {extra}."
                ),
                look=var.cells,
            )


def _rectangles(grid: DigitGrid, state: State) -> Iterator[_Rectangle]:
    digits, empty = grid.digits, state.open(grid.digits)
    for corner in cells_in(empty):
        pair = state[digits[corner]]
        if pair.bit_count() == 2:
            one, other = bits(pair)
            both = state.places(digits, one) & state.places(digits, other)
            for opposite in cells_in(both):
                beside, below = cell_at(corner.row, opposite.col), cell_at(opposite.row, corner.col)
                rectangle = _Rectangle(corner, beside, below, opposite, pair)
                if (rectangle.cells & both).bit_count() == 4 and _can_swap(grid, state, rectangle):
                    yield rectangle


def _can_swap(grid: DigitGrid, state: State, rectangle: _Rectangle) -> bool:
    """The cells of each side differ, and every rule on a corner only says so, or keeps the same two digits."""
    corner, beside, below, opposite, _ = rectangle
    sides = [one.bit | other.bit for one, other in product((corner, opposite), (beside, below))]
    if not all(map(grid.groups_around, sides)):
        return False
    rules = _rules_on(grid, state, rectangle.cells)
    return all(isinstance(rule, NoRepeat) and rule.mask & rectangle.cells in sides for rule in rules)


def _rules_on(grid: DigitGrid, state: State, cells: Cells) -> list[Rule]:
    """Those that a swap of candidates might break: not a lemma, nor a mark that allows every candidate of its cell."""
    variables = set(grid.digits.at(cells))
    rules = (rule for rule in state.model.rules if not rule.is_lemma and not variables.isdisjoint(rule.variables))
    return [rule for rule in rules if not (isinstance(rule, CellMark) and state.knows(rule.fact))]


def _avoided(
    rectangle: _Rectangle,
    conclusions: Sequence[Fact],
    facts: Sequence[Fact],
    why: str,
    rules: Sequence[Exclusion] = (),
) -> Deduction:
    return Deduction(
        conclusions,
        rules=rules,
        facts=facts,
        text=(
            f"If {named(rectangle.cells)} held only {listed(bits(rectangle.pair))}, those digits could be swapped, "
            f"and the solution would not be unique. {why}"
        ),
        look=rectangle.cells,
    )
