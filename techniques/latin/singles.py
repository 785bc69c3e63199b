"""Placing a digit."""

from collections.abc import Callable, Iterator

from deducer.basics.bits import bits, is_single
from deducer.basics.board import Cell, cells_in, first_cell
from deducer.basics.cache import remembered
from deducer.basics.words import agree, capital, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.narrowing import at_sight
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, digit_grid


@technique(on=House, difficulty=1.0)
def full_house(house: House, state: State) -> Iterator[Deduction]:
    """The last empty cell of a house takes the one digit that the house lacks."""
    digits = house.digits
    empty = state.open(digits) & house.mask
    if empty.bit_count() == 1 and sum(map(state.domains.__getitem__, house.variables)) == digits.full:
        var = digits[first_cell(empty)]
        if is_single(state[var]):
            yield Deduction(
                [state.fact(var)],
                rules=[house],
                facts=later(lambda: [state.fact(other) for other in house.variables if other is not var]),
                text=later(lambda: f"{var} is the last empty cell of {house}, so it is {state.value(var)}."),
            )


@technique(on=House, difficulty=1.2)
def hidden_single(house: House, state: State) -> Iterator[Deduction]:
    """A digit that has one place left in a house goes there. It is easier to see in a box than in a line."""
    digits, domains = house.digits, state.domains
    once = twice = 0
    placed = state.placed
    for var in house.variables:
        values = domains[var]
        # A placed digit counts twice, so that it is not found again.
        twice |= values if placed & var.bit else once & values
        once |= values
    if twice == digits.full:
        return
    for digit in bits(digits.full & ~twice):
        if once >> digit & 1:
            only_place = state.model.view(_only_places)
            yield only_place(house, digit, first_cell(state.places(digits, digit) & house.mask))
        else:
            yield broken(
                house,
                facts=later(digits.are_not, house.mask, digit),
                text=capital(f"{house} has no place left for {digit}."),
            )


def _only_places(_: Model) -> Callable[[House, int, Cell], Deduction]:
    """Each is made once for a puzzle, since a single is met again at every step until its turn comes."""
    return remembered(_only_place)


def _only_place(house: House, digit: int, cell: Cell) -> Deduction:
    return Deduction(
        [house.digits[cell].is_(digit)],
        rules=[house],
        facts=later(house.digits.are_not, house.mask ^ cell.bit, digit),
        text=later(lambda: f"The only place for {digit} in {house} is {cell}."),
        difficulty=1.2 if house.kind in ("box", "region") else 1.5,
    )


@technique(on=digit_grid, difficulty=2.3)
def naked_single(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A cell that has one candidate left takes it."""
    once = twice = 0
    for digit in grid.digits.values:
        places = state.places(grid.digits, digit)
        twice |= once & places
        once |= places
    for cell in cells_in(state.open(grid.digits) & once & ~twice):
        fact = state.fact(grid.digits[cell])
        yield Deduction([fact], rules=(), facts=[fact], text=later(_one_left, fact, state))


def _one_left(fact: Fact, state: State) -> str:
    """A candidate that no placed digit accounts for is named, since the board does not show that it has gone."""
    var, digit = fact
    lost = at_sight(state)[var] & ~digit
    if not lost:
        return f"Only one candidate is left, so {fact}."
    are_gone = agree(lost.bit_count(), "is", "are")
    return (
        f"The placed digits allow {numbers(lost | digit)} in {var}, "
        f"but {numbers(lost, 'and')} {are_gone} ruled out already. So {fact}."
    )
