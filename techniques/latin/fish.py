"""A digit that some lines confine to as many crossing lines."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from deducer.basics.bits import bits
from deducer.basics.board import Cells
from deducer.basics.words import agree, are, capital, listed, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, by_places, choices, digit_grid

from .subsets import locked_sets

_MOST_FINS = 2

_Lines = list[tuple[House, int]]
_Fish = tuple[Sequence[House], Sequence[House], Cells, Cells]
"""Its base, its cover, its fins, and the cells that lose the digit."""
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
            yield from (_deduction(grid, digit, *fish, places) for fish in _fishes(grid, places, kind, size))


@by_places
def _fishes(grid: DigitGrid, places: Cells, kind: _Kind, size: int) -> list[_Fish]:
    return [fish for lines in _lines(grid, places) for fish in kind(grid, places, lines, size)]


def _plain(grid: DigitGrid, places: Cells, lines: _Lines, size: int) -> Iterator[_Fish]:
    for base, crossed in locked_sets([line for line in lines if line[1].bit_count() <= size], size):
        cover = [grid.houses[number] for number in bits(crossed)]
        if losers := places & _cells(cover) & ~_cells(base):
            yield base, cover, 0, losers


def _finned(grid: DigitGrid, places: Cells, lines: _Lines, size: int) -> Iterator[_Fish]:
    for chosen in combinations([line for line in lines if line[1].bit_count() <= size + _MOST_FINS], size):
        crossed = 0
        for _, numbers in chosen:
            crossed |= numbers
        if size < crossed.bit_count() <= size + _MOST_FINS:
            body = places & sum([line.mask for line, _ in chosen])
            across, others = [grid.houses[number] for number in bits(crossed)], places ^ body
            thin = [part for line in across if (part := body & line.mask).bit_count() <= _MOST_FINS]
            others &= _cells(across)
            for parts in combinations([part for part in thin if grid.seeing_all(part) & others], len(across) - size):
                fins = sum(parts)
                if fins.bit_count() <= _MOST_FINS and (seeing := grid.seeing_all(fins) & others):
                    cover = [line for line in across if not line.mask & fins]
                    if losers := seeing & _cells(cover):
                        yield [line for line, _ in chosen], cover, fins, losers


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


def _deduction(
    grid: DigitGrid,
    digit: int,
    base: Sequence[House],
    cover: Sequence[House],
    fins: Cells,
    losers: Cells,
    places: Cells,
) -> Deduction:
    @later
    def text() -> str:
        confined = f"every place for {digit} in {_names(base)} lies in {_names(cover, 'or')}"
        taken = f"those {base[0].kind}s use up the {digit}s of those {cover[0].kind}s"
        if not fins:
            return f"{capital(confined)}, so {taken}. So {are(losers, f'not {digit}')}."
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
    return (
        f"{kind}{'s' if word == 'and' else ''} {listed((line.name.removeprefix(f'{kind} ') for line in lines), word)}"
    )
