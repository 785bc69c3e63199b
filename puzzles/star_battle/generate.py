"""Planting a Star Battle: rooms grow round some stars, and then trade cells until only those stars fit."""

from deducer.kit import Board, Cells, Grid, Puzzle, Shade, beside, cells_in
from deducer.kit.bits import lowest, mask_of
from deducer.kit.generating import PlantingOptions, Recipe, climbed, is_connected, random_solution

_SMALLEST_WITH_TWO_STARS = 9


def planted(planting: PlantingOptions) -> Puzzle | None:
    size, chance = planting.size, planting.chance
    board = Board(size, size)
    each = 2 if size >= _SMALLEST_WITH_TWO_STARS else 1

    def puzzle_of(rooms: list[Cells]) -> Puzzle:
        in_reading_order = sorted(rooms, key=lowest)
        labels = {cell: number for number, room in enumerate(in_reading_order, 1) for cell in cells_in(room)}
        return Puzzle.from_dict({"genre": "star-battle", "rooms": str(Grid.of(size, size, labels.get)), "stars": each})

    # Rooms that are just the rows ask nothing more of the stars.
    model = puzzle_of([mask_of(board.row(row)) for row in range(1, size + 1)]).model
    solution = random_solution(model, planting)
    if not solution:
        return None
    stars = Shade(model.layers[0], 1).known(solution)

    def traded(rooms: list[Cells], stuck: Cells) -> list[Cells]:
        cells = cells_in(stuck & ~stars)
        for cell in chance.sample(cells, len(cells)):
            takers = [room for room in rooms if beside(room) & cell.bit]
            if takers and all(is_connected(room & ~cell.bit) for room in rooms):
                taker = max(takers, key=int.bit_count) if chance.random() < 0.7 else chance.choice(takers)
                return [room | cell.bit if room == taker else room & ~cell.bit for room in rooms]
        return rooms

    rooms = _grown(board, stars, planting)
    rooms = _paired(rooms) if each == 2 else rooms
    return climbed(rooms, puzzle_of, traded, planting) if len(rooms) == size else None


def _grown(board: Board, stars: Cells, planting: PlantingOptions) -> list[Cells]:
    """Some rooms grow far faster than others, since small ones give a solver a start."""
    rooms = [star.bit for star in cells_in(stars)]
    free = board.all ^ stars
    vigour = [planting.chance.choice((1, 3, 12)) for _ in rooms]
    while free:
        [number] = planting.chance.choices(range(len(rooms)), vigour)
        if cells := cells_in(beside(rooms[number]) & free):
            rooms[number] |= planting.chance.choice(cells).bit
            free &= ~rooms[number]
    return rooms


def _paired(rooms: list[Cells]) -> list[Cells]:
    import networkx

    touching: networkx.Graph[Cells] = networkx.Graph(
        [(room, other) for room in rooms for other in rooms if beside(room) & other]
    )
    return sorted(room | other for room, other in networkx.max_weight_matching(touching))


RECIPE = Recipe(name="star-battle", plant=planted, sizes=range(5, 13), usual_size=8, has_symmetry=False)
