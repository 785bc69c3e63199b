"""Planting a Yin-Yang: two combs lock together, and then cells change colour at random."""

from deducer.kit import Board, Puzzle, blocks
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, is_connected, with_grid

_TRIES_A_CELL = 400


def planted(planting: PlantingOptions) -> Puzzle | None:
    size, chance = planting.size, planting.chance
    board = Board(size, size)
    black = sum(cell.bit for cell in board.cells if cell.col == 1 or (cell.row % 2 and cell.col < size))
    for _ in range(_TRIES_A_CELL * len(board.cells)):
        # One cell alone can seldom change, so two that touch are tried too.
        cell = chance.choice(board.cells)
        partner = chance.choice([cell, *filter(None, board.ring(cell))])
        new_black = black ^ (cell.bit | partner.bit)
        new_white = board.all ^ new_black
        if not blocks(new_black) and not blocks(new_white) and is_connected(new_black) and is_connected(new_white):
            black = new_black
            planting.clock.check()
    return with_grid("yin-yang", size, lambda cell: "B" if black & cell.bit else "W")


def pearls(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    cells = filled_cells(puzzle.model.board, solution["shading"])
    given = puzzle.clues
    return [((str(cell), "B" if shade == "shaded" else "W"),) for cell, shade in cells if str(cell) not in given]


RECIPE = Recipe(name="yin-yang", plant=planted, sizes=range(4, 21), usual_size=8, offers=pearls)
