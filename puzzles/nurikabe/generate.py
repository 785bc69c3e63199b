"""Planting a Nurikabe: land rises until the sea has no 2x2 block."""

from deducer.kit import Board, Puzzle, blocks, cells_in
from deducer.kit.board import components, flood
from deducer.kit.generating import PlantingOptions, Recipe, is_connected, one_clue_each

_LARGEST_ISLAND = 7


def planted(planting: PlantingOptions) -> Puzzle | None:
    board = sea = Board(planting.size, planting.size).all
    while pools := blocks(sea):
        cells = cells_in(planting.chance.choice(pools))
        sizes = {cell: flood(cell.bit, board ^ sea).bit_count() for cell in cells if is_connected(sea ^ cell.bit)}
        weights = {cell: size**3 for cell, size in sizes.items() if size <= _LARGEST_ISLAND}
        if not weights:
            return None
        [risen] = planting.chance.choices(list(weights), list(weights.values()))
        sea ^= risen.bit
    return one_clue_each("nurikabe", list(components(board ^ sea)), planting)


RECIPE = Recipe(name="nurikabe", plant=planted, sizes=range(4, 15), usual_size=8, has_symmetry=False)
