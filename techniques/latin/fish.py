"""A digit that some lines confine to as many crossing lines."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import bits, union
from deducer.basics.board import Cells
from deducer.basics.words import agree, are, capital, listed, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, by_places, choices, digit_grid

from .subsets import locked_sets

_MOST_FINS = 2


class _Fish(NamedTuple):
    base: Sequence[House]
    cover: Sequence[House]
    fins: Cells
    losers: Cells


_Lines = list[tuple[House, int]]
"""Parallel lines, each with the set of the numbers of the houses that cross it at a digit's places."""
_Kind = Callable[[DigitGrid, Cells, _Lines, int], Iterator[_Fish]]


@technique(on=digit_grid, difficulty=3.2, title="X-wing")
def x_wing(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """If two rows have a digit only in the same two columns, it leaves the rest of those columns.

    In this and every fish, rows and columns may change roles.
    """
    return _each_digit(grid, state, _plain, 2)


@technique(on=digit_grid, difficulty=3.8, in_chains=False)
def swordfish(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """If three rows have a digit only within three columns, it leaves the rest of those columns."""
    return _each_digit(grid, state, _plain, 3)


@technique(on=digit_grid, difficulty=5.2)
def jellyfish(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """If four rows have a digit only within four columns, it leaves the rest of those columns."""
    return _each_digit(grid, state, _plain, 4)


@technique(on=digit_grid, difficulty=4.3, title="Finned X-wing")
def finned_x_wing(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """An X-wing but for one or two more places, its fins.

    Either a fin holds the digit or the X-wing stands, so the cells that the X-wing would clear lose the digit if
    they see every fin.
    """
    return _each_digit(grid, state, _finned, 2)


@technique(on=digit_grid, difficulty=5.5)
def finned_swordfish(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """A swordfish but for one or two fins. It clears only the cells that see every fin."""
    return _each_digit(grid, state, _finned, 3)


def _each_digit(grid: DigitGrid, state: State, kind: _Kind, size: int) -> Iterator[Deduction]:
    unplaced = state.open(grid.digits)
    for digit in grid.digits.values:
        places = state.places(grid.digits, digit)
        # A fish needs two places in each of its lines, and one more to clear.
        if (places & unplaced).bit_count() > 2 * size:
            for fish in _fishes(grid, places, kind, size):
                yield _deduction(grid, digit, fish, places)


@by_places
def _fishes(grid: DigitGrid, places: Cells, kind: _Kind, size: int) -> list[_Fish]:
    return [fish for lines in _lines(grid, places) for fish in kind(grid, places, lines, size)]


def _plain(grid: DigitGrid, places: Cells, lines: _Lines, size: int) -> Iterator[_Fish]:
    narrow = [(line, crossed) for line, crossed in lines if crossed.bit_count() <= size]
    for base, crossed in locked_sets(narrow, size):
        cover = [grid.houses[number] for number in bits(crossed)]
        if losers := places & _cells(cover) & ~_cells(base):
            yield _Fish(base, cover, 0, losers)


def _finned(grid: DigitGrid, places: Cells, lines: _Lines, size: int) -> Iterator[_Fish]:
    narrow = [(line, crossed) for line, crossed in lines if crossed.bit_count() <= size + _MOST_FINS]
    for chosen in combinations(narrow, size):
        crossed = 0
        for _, numbers in chosen:
            crossed |= numbers
        if size < crossed.bit_count() <= size + _MOST_FINS:
            across = [grid.houses[number] for number in bits(crossed)]
            yield from _with_fins(grid, places, [line for line, _ in chosen], across)


def _with_fins(grid: DigitGrid, places: Cells, base: list[House], across: list[House]) -> Iterator[_Fish]:
    """Too many lines cross the base, so its places in some of them must be the fins."""
    body = places & _cells(base)
    others = places & _cells(across) & ~body
    parts = [body & line.mask for line in across]
    possible_fins = [part for part in parts if part.bit_count() <= _MOST_FINS and grid.seeing_all(part) & others]
    for chosen in combinations(possible_fins, len(across) - len(base)):
        fins = union(chosen)
        if fins.bit_count() <= _MOST_FINS and (seeing := grid.seeing_all(fins) & others):
            cover = [line for line in across if not line.mask & fins]
            if losers := seeing & _cells(cover):
                yield _Fish(base, cover, fins, losers)


@by_places
def _lines(grid: DigitGrid, places: Cells) -> list[_Lines]:
    """For rows and then columns: each line with several places, and the numbers of the lines that cross it there."""
    families: dict[str, _Lines] = {"row": [], "column": []}
    for line, here in choices(grid, places):
        if line.kind in families:
            crossed = sum([number for number, cell in _crossings(grid, line.mask) if cell & here])
            if crossed.bit_count() == here.bit_count():
                families[line.kind].append((line, crossed))
    return [lines for lines in families.values() if len(lines) > 1]


@by_places
def _crossings(grid: DigitGrid, line: Cells) -> list[tuple[int, Cells]]:
    """The bit of each line that crosses this one, and the cell where it does."""
    others = ((number, other.mask & line) for number, other in enumerate(grid.houses) if other.is_line)
    return [(1 << number, shared) for number, shared in others if shared and shared != line]


def _deduction(grid: DigitGrid, digit: int, fish: _Fish, places: Cells) -> Deduction:
    base, cover, fins, losers = fish

    @later
    def text() -> str:
        confined = f"every place for {digit} in {_names(base)} lies in {_names(cover, 'or')}"
        taken = f"those {base[0].kind}s use up the {digit}s of those {cover[0].kind}s"
        if not fins:
            return f"{capital(confined)}, so {taken}. No other cell there is {digit}."
        fin = agree(fins.bit_count(), "fin", "fins")
        return (
            f"But for the {fin} at {named(fins)}, {confined}. So either {named(fins, 'or')} is {digit}, or {taken}. "
            f"Either way {are(losers, f'not {digit}')}, being in those {cover[0].kind}s and seeing the {fin}."
        )

    return Deduction(
        grid.digits.are_not(losers, digit),
        rules=[*base, *cover, *grid.sights_between(fins, losers)],
        facts=grid.digits.are_not(_cells(base) & ~_cells(cover) & ~fins, digit),
        text=text,
        look=places & _cells(base),
    )


def _cells(lines: Sequence[House]) -> Cells:
    return sum([line.mask for line in lines])  # parallel lines share no cell


def _names(lines: Sequence[House], word: str = "and") -> str:
    """`rows 1 and 4`."""
    kind = lines[0].kind
    numbers = listed((line.name.removeprefix(f"{kind} ") for line in lines), word)
    return f"{kind}s {numbers}" if word == "and" else f"{kind} {numbers}"
