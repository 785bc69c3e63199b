"""Small changes to a finished puzzle, of which some leave it unique and make it harder."""

from contextlib import suppress
from random import Random

from deducer.basics.board import Cell, cell_at
from deducer.errors import PuzzleError
from deducer.fields.clues import Walls
from deducer.fields.full_sets import FullGrid
from deducer.fields.grid import Grid, GridField, Token
from deducer.puzzle import Puzzle

_SMALL_CLUES = 4
"""A larger number on a wall gives all away."""


def nudged(puzzle: Puzzle, chance: Random) -> Puzzle | None:
    """With a clue of the grid dropped, changed, moved or added, or a black cell more or less. The answer may change."""
    field = next((field for field in puzzle.genre.fields if isinstance(field, GridField) and not field.words), None)
    grid = puzzle[field] if field else None
    if not field or not grid or not grid.cells():
        return None
    with suppress(PuzzleError):  # the genre may refuse it
        if isinstance(field, Walls):
            return puzzle.with_keys(**{field.key: str(_with_other_walls(grid, chance))})
        cell = chance.choice(grid.cells())
        name, kind = str(cell), chance.random()
        is_full = isinstance(field, FullGrid)
        if kind < 0.2 and not is_full:
            return puzzle.without_clue(name)
        others = [clue for _, clue in field.could_hold(grid, (cell,), puzzle.model) if _is_near(clue, grid[cell])]
        if kind < 0.5 or is_full:
            return puzzle.with_clue(name, chance.choice(others)) if others else None
        free = [other for other in grid.board.ring(cell) if other and grid[other] is None]
        if free and others:
            dropped = [(name, None)] if kind < 0.9 else []
            return puzzle.with_clues([*dropped, (str(chance.choice(free)), chance.choice(others))])
    return None


def _is_near(clue: object, own: object) -> bool:
    """Its number, if it has one, differs by one at most."""
    numbers = ["".join(filter(str.isdigit, str(each))) for each in (clue, own)]
    return abs(int(numbers[0]) - int(numbers[1])) <= 1 if all(numbers) else not any(numbers)


def _with_other_walls(grid: Grid, chance: Random) -> Grid:
    """They keep the symmetry of a half turn."""
    rows, cols = grid.shape
    walls, kind = grid.cells(), chance.random()

    def toggled(grid: Grid, cell: Cell) -> Grid:
        token = "#" if grid[cell] is None else None
        return grid.with_token(cell, token).with_token(cell_at(rows + 1 - cell.row, cols + 1 - cell.col), token)

    wall = chance.choice(walls)
    if kind < 0.2:
        return toggled(grid, chance.choice(grid.board.cells))
    if kind < 0.4:
        return toggled(toggled(grid, wall), chance.choice(grid.board.neighbours(wall)))
    if kind < 0.6:
        grid = grid.with_token(chance.choice(list(grid.numbers()) or [wall]), "#")
    tokens: list[Token] = ["#", 1, 2, chance.randrange(_SMALL_CLUES)]
    return grid.with_token(wall, chance.choice(tokens))
