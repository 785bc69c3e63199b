"""Planting an Urban Center: crosses are packed round a first one, and the gaps that they shut in are the blanks."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from deducer.kit import Board, Cell, Cells, Grid, Puzzle, around, beside, cells_in
from deducer.kit.bits import mask_of, union
from deducer.kit.board import DIRECTIONS, cell_at, flood
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution

from . import GRID

_CANVAS = Board(40, 40)
_ARM_LENGTHS = (1, 1, 1, 2, 2, 3, 4)
_SHAPES_A_CENTRE = 6
_PACKINGS_COMPARED = 4
_LARGEST_GAP = 3
_SPOTS_COMPARED = 2


def _plant(planting: PlantingOptions) -> Puzzle | None:
    crosses = max((_packed(planting) for _ in range(_PACKINGS_COMPARED)), key=_fullness)
    covered = union(crosses)
    blanks = _gaps(covered)
    clues: dict[Cell, int] = {}

    def put(number: int, room: Cells) -> None:
        """Of a few random cells, in the less crowded."""
        taken = mask_of(clues)
        spots = [planting.chance.choice(cells_in(room & ~taken)) for _ in range(_SPOTS_COMPARED)]
        clues[min(spots, key=lambda spot: (around(spot.bit) & taken).bit_count())] = number

    for cross in crosses:
        put(cross.bit_count(), _arms(cross))
        touching = (beside(cross) & blanks).bit_count()
        if touching or planting.chance.randrange(4) == 0:  # now and then a 0 says that no blank touches
            put(2 * touching, cross)
    put(planting.chance.choice(list(clues.values())), covered | blanks)  # the false clue looks like any other
    top, left, rows, cols = _frame(covered)

    def token(cell: Cell) -> int | str | None:
        cell = cell_at(top + cell.row - 1, left + cell.col - 1)
        return clues.get(cell) if cell.bit & (covered | blanks) else "#"

    return Puzzle.from_dict({"genre": "urban-center", "grid": str(Grid.of(rows, cols, token))})


def _packed(planting: PlantingOptions) -> list[Cells]:
    middle = cell_at(_CANVAS.rows // 2, _CANVAS.cols // 2)
    crosses = [_cross(middle, _CANVAS.all, planting)]
    while len(crosses) < planting.size:
        planting.clock.check()
        covered = union(crosses)
        free = _CANVAS.all & ~_CANVAS.border & ~covered
        centres = cells_in(beside(covered | beside(covered)) & free & ~beside(_CANVAS.all & ~free))
        options = [(centre, _cross(centre, free, planting)) for centre in centres for _ in range(_SHAPES_A_CENTRE)]
        # Snug, and near the middle, so that the town is round and has few inlets.
        options.sort(key=lambda option: option[0].distance(middle) - 2 * _contact(option[1], covered))
        crosses.append(next(cross for _, cross in options if _adjoins(cross, covered)))
    return crosses


def _adjoins(cross: Cells, covered: Cells) -> bool:
    """Whether it touches the town, and shuts in few blanks."""
    if not beside(cross) & covered:
        return False
    new_gaps = _gaps(covered | cross) ^ _gaps(covered)
    return new_gaps.bit_count() <= _LARGEST_GAP


def _cross(centre: Cell, free: Cells, planting: PlantingOptions) -> Cells:
    arms = (mask_of(_CANVAS.ray(centre, way)[: planting.chance.choice(_ARM_LENGTHS)]) for way in DIRECTIONS)
    return flood(centre.bit, union(arms) & free)


def _contact(cross: Cells, covered: Cells) -> int:
    """The cells that it touches, less those of its own that stick out."""
    return (beside(cross) & covered).bit_count() - (cross & ~around(covered)).bit_count()


def _gaps(covered: Cells) -> Cells:
    return _CANVAS.all & ~covered & ~flood(_CANVAS.border, _CANVAS.all & ~covered)


def _frame(cells: Cells) -> tuple[int, int, int, int]:
    """The top row, left column, height and width."""
    rows, cols = zip(*((cell.row, cell.col) for cell in cells_in(cells)), strict=True)
    return min(rows), min(cols), max(rows) - min(rows) + 1, max(cols) - min(cols) + 1


def _fullness(crosses: list[Cells]) -> float:
    """The share that the town takes of the square round it."""
    covered = union(crosses)
    _, _, height, width = _frame(covered)
    return (covered | _gaps(covered)).bit_count() / max(height, width) ** 2


def _arms(cross: Cells) -> Cells:
    return mask_of(cell for cell in cells_in(cross) if beside(cell.bit) & ~cross)


def _offers(puzzle: Puzzle, solution: Solution) -> Iterator[Offer]:
    """Only a 0 can be added, so most of the ways to mend a draft move a clue."""
    board, numbers = puzzle.model.board, puzzle[GRID].numbers()
    liar = board.cell(solution["false_clue"])
    empty = board.all & ~mask_of(numbers)
    crosses: dict[int, Cells] = defaultdict(int)
    for cell, number in filled_cells(board, solution["crosses"]):
        if number:
            crosses[number] |= cell.bit
    valid = {cross: cells_in(cross & ~empty & ~liar.bit) for cross in sorted(crosses.values())}
    for cross, held in valid.items():
        if len(held) == 1:
            for spot in cells_in(cross & empty):
                yield ((str(spot), 0),)
    for cross, held in valid.items():
        for clue, spot in product(held, cells_in(cross & empty)):
            if numbers[clue] != cross.bit_count() or spot.bit & _arms(cross):
                yield (str(clue), None), (str(spot), numbers[clue])
    for spot in cells_in(empty):
        yield (str(liar), None), (str(spot), numbers[liar])


RECIPE = Recipe(name="urban-center", plant=_plant, sizes=range(2, 31), usual_size=8, offers=_offers, has_symmetry=False)
