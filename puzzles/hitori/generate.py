"""Planting a Hitori: shade a Latin square until no more will go, and let each shaded cell repeat a number."""

from deducer.kit import Board, Cell, Cells, Puzzle, around, beside, cells_in
from deducer.kit.generating import PlantingOptions, Recipe, climbed, is_connected, with_grid


def planted(planting: PlantingOptions) -> Puzzle | None:
    size, chance = planting.size, planting.chance
    board = Board(size, size)
    rows, columns = chance.sample(range(size), size), chance.sample(range(size), size)
    square = {cell: (rows[cell.row - 1] + columns[cell.col - 1]) % size + 1 for cell in board.cells}
    shaded = 0
    for cell in chance.sample(board.cells, len(board.cells)):
        if not beside(cell.bit) & shaded and is_connected(board.all ^ shaded ^ cell.bit):
            shaded |= cell.bit

    def repeat(cell: Cell) -> int:
        in_line = (*board.row(cell.row), *board.column(cell.col))
        return square[chance.choice([other for other in in_line if not other.bit & shaded])]

    def changed(numbers: dict[Cell, int], stuck: Cells) -> dict[Cell, int]:
        cell = chance.choice(cells_in(shaded & (stuck | around(stuck)) or shaded))
        return numbers | {cell: repeat(cell)}

    numbers = square | {cell: repeat(cell) for cell in cells_in(shaded)}
    return climbed(numbers, lambda numbers: with_grid("hitori", size, numbers.get), changed, planting)


RECIPE = Recipe(name="hitori", plant=planted, sizes=range(4, 16), usual_size=7, has_symmetry=False, may_be_nudged=True)
