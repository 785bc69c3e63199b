"""Planting a Kakuro: black cells in half-turn symmetry, and digits that are changed wherever a solve gets stuck."""

from deducer.kit import DOWN, LEFT, RIGHT, UP, Board, Cell, Cells, Puzzle, cells_in
from deducer.kit.generating import PlantingOptions, Recipe, climbed, is_connected, with_grid

_LONGEST_RUN = 5
_LEAST_WHITE, _MOST_WHITE = 0.62, 0.78
_DIGIT_WEIGHTS = dict(zip(range(1, 10), (8, 6, 3, 1, 1, 1, 3, 6, 8), strict=True))
"""High and low digits give sums that can be made in few ways."""


def _run(white: Board, cell: Cell, way: int) -> tuple[Cell, ...]:
    return (*white.ray(cell, -way), cell, *white.ray(cell, way))


def _white(planting: PlantingOptions) -> Board | None:
    size = planting.size
    inner = [cell for cell in Board(size, size).cells if cell.row > 1 and cell.col > 1]
    opposite = dict(zip(inner, reversed(inner), strict=True))
    white = Board(size, size, Board(size, size).all - sum(cell.bit for cell in inner))

    def lengths(board: Board, cell: Cell) -> list[int]:
        return [len(_run(board, cell, way)) for way in (RIGHT, DOWN)]

    for cell in planting.chance.sample(inner, len(inner)):
        if cell in white and (max(lengths(white, cell)) > _LONGEST_RUN or len(white.cells) > _MOST_WHITE * len(inner)):
            fewer = Board(size, size, white.outside | cell.bit | opposite[cell].bit)
            while lone := sum(other.bit for other in fewer.cells if min(lengths(fewer, other)) < 2):
                fewer = Board(size, size, fewer.outside | lone)
            if len(fewer.cells) >= _LEAST_WHITE * len(inner) and is_connected(fewer.all):
                white = fewer
    return white if all(max(lengths(white, cell)) <= len(_DIGIT_WEIGHTS) for cell in white.cells) else None


def planted(planting: PlantingOptions) -> Puzzle | None:
    white = _white(planting)
    if not white:
        return None

    def refilled(digits: dict[Cell, int], cell: Cell) -> dict[Cell, int]:
        seen = {digits.get(other) for way in (UP, DOWN, LEFT, RIGHT) for other in white.ray(cell, way)}
        free = {digit: weight for digit, weight in _DIGIT_WEIGHTS.items() if digit not in seen}
        return digits | {cell: planting.chance.choices(list(free), list(free.values()))[0]} if free else digits

    def puzzle_of(digits: dict[Cell, int]) -> Puzzle:
        def token(cell: Cell) -> str | None:
            down, across = (sum(digits[other] for other in white.ray(cell, way)) or "" for way in (DOWN, RIGHT))
            return None if cell in white else f"{down}/{across}"

        return with_grid("kakuro", planting.size, token)

    def changed(digits: dict[Cell, int], stuck: Cells) -> dict[Cell, int]:
        return refilled(digits, planting.chance.choice(cells_in(stuck)))

    digits: dict[Cell, int] = {}
    for cell in white.cells:
        digits = refilled(digits, cell)
    return climbed(digits, puzzle_of, changed, planting) if len(digits) == len(white.cells) else None


RECIPE = Recipe(name="kakuro", plant=planted, sizes=range(4, 13), usual_size=7, has_symmetry=False, thins=False)
