"""Planting a Usoone: each room gets one wrong number, and true ones are added where a solve gets stuck."""

from deducer.kit import Board, Cell, Cells, Grid, Puzzle, around, beside, cells_in
from deducer.kit.generating import PlantingOptions, Recipe, climbed, is_connected, rectangles, with_grid

_CLUE_SHARE = 0.35


def planted(planting: PlantingOptions) -> Puzzle | None:
    size, chance = planting.size, planting.chance
    board = Board(size, size)
    shaded = 0
    for cell in chance.sample(board.cells, len(board.cells)):
        if not beside(cell.bit) & shaded and is_connected(board.all ^ shaded ^ cell.bit):
            shaded |= cell.bit
    rooms = rectangles(planting, range(4, 10))
    if not all(room & ~shaded for room in rooms):
        return None
    room_of = {cell: number for number, room in enumerate(rooms, 1) for cell in cells_in(room)}
    labels = str(Grid.of(size, size, room_of.get))

    def true(cell: Cell) -> int:
        return (beside(cell.bit) & shaded).bit_count()

    def reclued(clues: dict[Cell, int], room: Cells) -> dict[Cell, int]:
        cells = cells_in(room & ~shaded)
        liar, *others = chance.sample(cells, len(cells))
        kept = {cell: number for cell, number in clues.items() if not room & cell.bit}
        lie = chance.choice([number for number in range(4) if number != true(liar)])
        return kept | {cell: true(cell) for cell in others if chance.random() < _CLUE_SHARE} | {liar: lie}

    def changed(clues: dict[Cell, int], stuck: Cells) -> dict[Cell, int]:
        bare = [cell for cell in cells_in((stuck | beside(stuck)) & board.all & ~shaded) if cell not in clues]
        if bare and chance.random() < 0.5:
            cell = chance.choice(bare)
            return clues | {cell: true(cell)}
        return reclued(clues, chance.choice([room for room in rooms if room & (stuck | around(stuck))]))

    clues: dict[Cell, int] = {}
    for room in rooms:
        clues = reclued(clues, room)
    return climbed(clues, lambda clues: with_grid("usoone", size, clues.get, rooms=labels), changed, planting)


RECIPE = Recipe(name="usoone", plant=planted, sizes=range(4, 15), usual_size=8, has_symmetry=False)
