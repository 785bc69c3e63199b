"""One digit and two strong links: the short chains that solvers know by their shapes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from deducer.basics.board import Cells, first_cell
from deducer.basics.words import named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, NoRepeat, by_places, digit_grid

from ._chain_text import chain_step
from ._links import Node, Split, Strong, place_groups, place_pairs


class Arm(NamedTuple):
    """A house, and a digit's places in it: the free end, and the end that meets the other arm."""

    house: House
    free: Cells
    meeting: Cells


@technique(on=digit_grid, difficulty=4.0, in_chains=False)
def skyscraper(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A digit has two places in each of two parallel lines, and one place of each lies in the same crossing line.

    Those two cannot both hold it, so one of the other two does, and it leaves every cell that sees both of them.
    """
    for one, other in _chains(grid, state, _parallel):
        yield chain_step(grid, state, [one, other], lambda chain: _two_houses(grid, chain))


@technique(on=digit_grid, difficulty=4.1, title="Two-string kite")
def two_string_kite(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A digit has two places in a row and two in a column, and one place of each lies in the same box.

    Those two cannot both hold it, so one of the other two does, and it leaves the cell that sees both of them.
    """
    for one, other in _chains(grid, state, _crossed):
        yield chain_step(grid, state, [one, other], lambda chain: _two_houses(grid, chain))


@technique(on=digit_grid, difficulty=4.2)
def turbot_fish(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A digit has two places in each of any two houses, and one place of each sees the other.

    It is the general form of the skyscraper and the kite. In a classic sudoku, one of the houses is a box.
    """
    for one, other in _chains(grid, state, _turbots):
        yield chain_step(grid, state, [one, other], lambda chain: _two_houses(grid, chain))


@technique(on=digit_grid, difficulty=4.3)
def empty_rectangle(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A digit's places in a box lie on one row and one column, and another house has just two places for it.

    If one of those two is on the row, then either the other holds the digit or the box has it in the column.
    """
    for one, other in _chains(grid, state, _hinged):
        yield chain_step(grid, state, [one, other])


def _chains(
    grid: DigitGrid, state: State, shapes: Callable[[DigitGrid, Cells], list[tuple[Arm, Arm]]]
) -> Iterator[tuple[Strong, Strong]]:
    for digit in grid.digits.values:
        for arms in shapes(grid, state.places(grid.digits, digit)):
            one, other = (Strong(Node(digit, free), Node(digit, meeting), house) for house, free, meeting in arms)
            yield one, other.back


@by_places
def _parallel(grid: DigitGrid, places: Cells) -> list[tuple[Arm, Arm]]:
    return [
        (one, other)
        for one, other in _turbots(grid, places)
        if one.house.is_line
        and one.house.kind == other.house.kind
        and any(house.is_line and house.mask & other.meeting for house in grid.houses_of[first_cell(one.meeting)])
    ]


@by_places
def _crossed(grid: DigitGrid, places: Cells) -> list[tuple[Arm, Arm]]:
    return [
        (one, other) for one, other in _turbots(grid, places) if {one.house.kind, other.house.kind} == {"row", "column"}
    ]


@by_places
def _hinged(grid: DigitGrid, places: Cells) -> list[tuple[Arm, Arm]]:
    hinges = [split for split in place_groups(grid, places) if not split.house.is_line]
    return list(_meeting(grid, places, product(place_pairs(grid, places), hinges)))


@by_places
def _turbots(grid: DigitGrid, places: Cells) -> list[tuple[Arm, Arm]]:
    return list(_meeting(grid, places, combinations(place_pairs(grid, places), 2)))


def _meeting(grid: DigitGrid, places: Cells, pairs: Iterable[tuple[Split, Split]]) -> Iterator[tuple[Arm, Arm]]:
    """The pairs, turned so that their meeting ends see each other and some place sees both their free ends."""
    seeing_all = grid.seeing_all
    for (house, one, two), (other_house, three, four) in pairs:
        theirs = three | four
        if (one | two) & theirs:
            continue
        for free, meeting in ((one, two), (two, one)):
            seen = seeing_all(meeting) & theirs
            if not seen:
                continue
            for other_free, other_meeting in ((three, four), (four, three)):
                if other_meeting & seen == other_meeting and seeing_all(free | other_free) & places:
                    yield Arm(house, free, meeting), Arm(other_house, other_free, other_meeting)


def _two_houses(grid: DigitGrid, chain: Sequence[Strong]) -> str:
    one, other = chain
    digit, meeting = one.on.digit, one.on.cells | other.off.cells
    rule = grid.sight(first_cell(one.on.cells), first_cell(other.off.cells))
    return (
        f"The only places for {digit} in {one.house} are {named(one.off.cells | one.on.cells)}, "
        f"and in {other.house} they are {named(other.off.cells | other.on.cells)}. "
        f"{named(meeting)} {f'share {rule}' if isinstance(rule, NoRepeat) else 'see each other'}, "
        f"so they cannot both be {digit}."
    )
