"""Planting a Colors War: territories of equal sums are laid over a full sudoku, and every line may hold a battle."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from deducer.kit import Board, Cell, Cells, Grid, Puzzle, beside, cells_in
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, missing_digits, plant_numbers
from deducer.kit.solving import cell_of

from ..sudoku import sudoku
from ..sudoku.digit_range import GRID
from . import BATTLES, COLORS, SIZES

_COLORS = {4: "RB", 6: "RBG", 9: "RBGY"}
_LARGEST_TERRITORY = {4: 3, 6: 4, 9: 4}
_COVERED_PERCENT = 75
_SETS_OF_SUMS = 4
_TRIES_A_CELL = 30


def _plant(planting: PlantingOptions) -> Puzzle | None:
    full = plant_numbers(sudoku, planting)[GRID]
    maps = [_territories(full, planting) for _ in range(_SETS_OF_SUMS)]
    colors = max(maps, key=lambda colors: min(map(len, colors.values())))
    if min(map(len, colors.values())) < 2:
        return None
    owner = {cell: color for color, areas in colors.items() for area in areas for cell in cells_in(area)}
    puzzle = Puzzle.from_dict(
        {"genre": "colors-war", "colors": str(Grid.of(*full.shape, owner.get)), "grid": str(full)}
    )
    battles = [planting.chance.choice(line) for line in _battles(puzzle, {"digits": full.rows}) if line]
    return puzzle.with_clues(sum(battles, ()))


def _territories(full: Grid, planting: PlantingOptions) -> dict[str, list[Cells]]:
    board, digits, size = full.board, full.numbers(), planting.size
    names = _COLORS[size]
    sums = dict(zip(names, planting.chance.sample(range(size, 2 * size + 2), len(names)), strict=True))
    colors: dict[str, list[Cells]] = {name: [] for name in names}
    free = board.all
    for turn in range(_TRIES_A_CELL * len(board.cells)):
        if 100 * (board.all ^ free).bit_count() >= _COVERED_PERCENT * len(board.cells):
            break
        # Every other turn goes to the colour that is behind.
        color = min(names, key=lambda name: len(colors[name])) if turn % 2 else planting.chance.choice(names)
        if area := _grown(free & ~beside(sum(colors[color])), sums[color], digits, planting):
            colors[color].append(area)
            free ^= area
    return colors


def _grown(room: Cells, total: int, digits: dict[Cell, int], planting: PlantingOptions) -> Cells:
    """A random territory of two cells or more with this sum, or none."""
    area, held = 0, list[int]()
    while sum(held) < total and len(held) < _LARGEST_TERRITORY[planting.size]:
        cells = [cell for cell in cells_in(beside(area) & room if area else room) if digits[cell] not in held]
        if not cells:
            return 0
        cell = planting.chance.choice(cells)
        area |= cell.bit
        held.append(digits[cell])
    return area if sum(held) == total and len(held) > 1 else 0


def _battles(puzzle: Puzzle, solution: Solution) -> Iterator[list[Offer]]:
    """For each line without a battle, those that it could hold."""
    board: Board = puzzle.model.board
    digits, fought = dict(filled_cells(board, solution["digits"])), {battle.line for battle in puzzle[BATTLES]}
    for line in (f"{way}{number}" for way in "rc" for number in range(1, board.rows + 1)):
        if line in fought:
            continue
        strength: Counter[str] = Counter()
        for cell in board.line(line):
            if color := puzzle[COLORS][cell]:
                strength[str(color)] += digits[cell]
        yield [
            ((BATTLES.key, {"line": line, "winner": winner, "loser": loser, "margin": more - less}),)
            for (winner, more), (loser, less) in combinations(strength.most_common(), 2)
        ]


def _offers(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    return [*(offer for line in _battles(puzzle, solution) for offer in line), *missing_digits(puzzle, solution)]


RECIPE = Recipe(
    name="colors-war", plant=_plant, sizes=SIZES, usual_size=6, offers=_offers, rank=lambda name: not cell_of(name)
)
