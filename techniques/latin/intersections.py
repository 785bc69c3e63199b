"""A digit that one house confines to the cells it shares with another."""

from collections.abc import Iterator

from deducer.basics.bits import highest
from deducer.basics.board import Cells
from deducer.basics.words import are, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, NoRepeat, by_places, choices, digit_grid

from ._chain_text import so_not


@technique(on=digit_grid, difficulty=2.6)
def pointing(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """If a box or region has a digit only within one line, the digit leaves the rest of that line.

    Any other group without repeats, such as a cage, serves as well as a line.
    """
    return _locked(grid, state, from_line=False)


@technique(on=digit_grid, difficulty=2.8)
def claiming(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """If a row or column has a digit only within one box, the digit leaves the rest of that box.

    Any other group without repeats, such as a region or a cage, serves as well as a box.
    """
    return _locked(grid, state, from_line=True)


def _locked(grid: DigitGrid, state: State, *, from_line: bool) -> Iterator[Deduction]:
    digits = grid.digits
    for digit in digits.values:
        for house, inside, group, rest in _crossings(grid, state.places(digits, digit)):
            if house.is_line == from_line:
                yield Deduction(
                    digits.are_not(rest, digit),
                    rules=[house, group],
                    facts=later(digits.are_not, house.mask ^ inside, digit),
                    text=later(_locked_text, digit, house, inside, group, rest),
                    look=inside,
                )


def _locked_text(digit: int, house: House, inside: Cells, group: NoRepeat, rest: Cells) -> str:
    return (
        f"The only places for {digit} in {house} are {named(inside)}, "
        f"{'both' if inside.bit_count() == 2 else 'all'} in {group}. So {are(rest, f'not {digit}')}."
    )


@by_places
def _crossings(grid: DigitGrid, places: Cells) -> list[tuple[House, Cells, NoRepeat, Cells]]:
    """A house, its places, another group that holds them all, and that group's other places."""
    found = []
    for house, inside in choices(grid, places):
        for group in grid.groups_of[highest(inside)]:
            if group is not house and not inside & ~group.mask and (rest := places & group.mask & ~inside):
                found.append((house, inside, group, rest))
    return found


def irregular_grid(model: Model) -> list[DigitGrid]:
    """The grid, if cells see each other by more than rows, columns and boxes."""
    return [
        grid
        for grid in digit_grid(model)
        if not all(isinstance(rule, House) and (rule.is_line or rule.kind == "box") for rule in grid.sights)
    ]


@technique(on=irregular_grid, difficulty=3.0)
def common_peer(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A cell that sees every place left for a digit in some house cannot hold that digit.

    It may see them by different rules: one along a row and another in its region, or by a knight's move.
    """
    digits = grid.digits
    for digit in digits.values:
        for house, inside, onlookers in _onlookers(grid, state.places(digits, digit)):
            yield Deduction(
                digits.are_not(onlookers, digit),
                rules=[house, *grid.sights_between(onlookers, inside)],
                facts=later(digits.are_not, house.mask ^ inside, digit),
                text=later(_common_peer_text, grid, digit, house, inside, onlookers),
                look=inside,
            )


def _common_peer_text(grid: DigitGrid, digit: int, house: House, inside: Cells, onlookers: Cells) -> str:
    return f"The only places for {digit} in {house} are {named(inside)}. {so_not(grid, onlookers, digit, inside)}"


@by_places
def _onlookers(grid: DigitGrid, places: Cells) -> list[tuple[House, Cells, Cells]]:
    return [
        (house, inside, onlookers)
        for house, inside in choices(grid, places)
        if (onlookers := grid.seeing_all(inside) & places)
    ]
