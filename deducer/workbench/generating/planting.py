"""Planting a puzzle whose clues cannot simply be taken away, by changing it where a solve gets stuck."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from deducer.basics.bits import span, union
from deducer.basics.board import DOWN, RIGHT, Board, Cell, Cells, around, beside, cells_in, first_cell, flood
from deducer.basics.edges import Edges
from deducer.engine.finder import Finder
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.fields.grid import Grid
from deducer.puzzle import Puzzle
from deducer.workbench.clues import without
from deducer.workbench.draft_solves import solutions_of
from deducer.workbench.generating.thinning import is_solved
from deducer.workbench.recipe import PlantingOptions, may_be_thinned

T = TypeVar("T")
_HARDEST = 4.0
_TRIES_A_SQUARE = 30
_CHANGES_WITHOUT_GAIN = 40
_HARDENINGS_A_ROW = 5, 40
"""Any number in this range, since only a rating can tell how many are enough."""


def stuck_cells(puzzle: Puzzle, hardest: float, planting: PlantingOptions) -> Cells:
    """Where named techniques leave it open."""
    model = puzzle.model
    toolbox = Toolbox(model, Options(max_difficulty=hardest), planting.clock)
    finder = Finder(toolbox, model.start)
    while moves := finder.first_with_moves(toolbox.reach):
        if any(finder.make(move).is_broken for move in moves):
            return model.board.all
    return union(var.cells for var in model.variables if var.answer and not finder.state.is_placed(var))


def climbed(
    plan: T, puzzle_of: Callable[[T], Puzzle], changed: Callable[[T, Cells], T], planting: PlantingOptions
) -> Puzzle | None:
    """Keep each change that leaves no more open, until nothing is. Then make it as hard as was asked for."""
    hardest = min(planting.hardest, _HARDEST)
    puzzle = puzzle_of(plan)
    stuck, idle = stuck_cells(puzzle, hardest, planting), 0
    while stuck and idle < _CHANGES_WITHOUT_GAIN:
        other = changed(plan, stuck)
        rival = puzzle_of(other)
        left = stuck if rival == puzzle else stuck_cells(rival, hardest, planting)
        idle = 0 if left.bit_count() < stuck.bit_count() else idle + 1
        if left.bit_count() <= stuck.bit_count():
            plan, puzzle, stuck = other, rival, left
    if stuck:
        return None
    return _hardened(plan, puzzle_of, changed, planting) if planting.beyond and not can_be_thinned(puzzle) else puzzle


def can_be_thinned(puzzle: Puzzle) -> bool:
    if not may_be_thinned(puzzle.genre):
        return False
    return bool(puzzle.clues and puzzle.model.clues_only_restrict and without(puzzle, list(puzzle.clues)[:1]))


def _hardened(
    plan: T, puzzle_of: Callable[[T], Puzzle], changed: Callable[[T, Cells], T], planting: PlantingOptions
) -> Puzzle:
    """Change what easy steps settle, as long as they then settle no more and harder ones still finish."""
    puzzle = puzzle_of(plan)
    board = puzzle.model.board.all
    stuck = stuck_cells(puzzle, planting.beyond, planting)
    for _ in range(planting.chance.randint(*_HARDENINGS_A_ROW) * planting.size):
        other = changed(plan, board & ~stuck or board)
        rival = puzzle_of(other)
        if rival == puzzle or len(solutions_of(rival, planting.clock, 2)) != 1:
            continue
        left = stuck_cells(rival, planting.beyond, planting)
        if left.bit_count() >= stuck.bit_count() and is_solved(rival, planting.hardest, planting.clock):
            plan, puzzle, stuck = other, rival, left
    return puzzle


def with_grid(genre: str, size: int, token: Callable[[Cell], int | str | None], **keys: object) -> Puzzle:
    return Puzzle.from_dict({"genre": genre, "grid": str(Grid.of(size, size, token)), **keys})


def one_clue_each(genre: str, areas: Sequence[Cells], planting: PlantingOptions) -> Puzzle | None:
    """Each area gets its size in one of its cells."""
    chance = planting.chance

    def puzzle_of(clues: dict[Cells, Cell]) -> Puzzle:
        return with_grid(genre, planting.size, {cell: area.bit_count() for area, cell in clues.items()}.get)

    def changed(clues: dict[Cells, Cell], stuck: Cells) -> dict[Cells, Cell]:
        area = chance.choice([area for area in areas if area & (stuck | around(stuck))] or areas)
        return clues | {area: chance.choice(cells_in(area))}

    return climbed({area: chance.choice(cells_in(area)) for area in areas}, puzzle_of, changed, planting)


def is_connected(cells: Cells) -> bool:
    return flood(cells & -cells, cells) == cells


def rectangles(planting: PlantingOptions, sizes: range) -> list[Cells]:
    """The board in rectangles, each of one of the sizes wherever there is room for that."""
    free = Board(planting.size, planting.size).all
    found = []
    while free:
        fitting = _rectangles_at_first_cell(free, sizes.stop - 1)
        # Leaving a nook of one cell would force a rectangle of that size.
        tidy = [area for area in fitting if not _has_a_lone_cell(free ^ area)]
        well_sized = [area for area in tidy if area.bit_count() in sizes]
        chosen = planting.chance.choice(well_sized or tidy or fitting)
        found.append(chosen)
        free ^= chosen
    return found


def _rectangles_at_first_cell(free: Cells, largest: int) -> list[Cells]:
    corner = first_cell(free)
    fitting = []
    for width in range(1, largest + 1):
        area = row = span(corner, corner + width - 1)
        while not area & ~free and area.bit_count() <= largest:
            fitting.append(area)
            row <<= DOWN
            area |= row
    return fitting


def _has_a_lone_cell(cells: Cells) -> bool:
    return bool(cells & ~Edges.within(cells).beside(cells))


def outline(area: Cells) -> Edges:
    """The loop round some squares. They lie between the centres of cells, each to the bottom right of its own."""
    return Edges(right=area ^ (area << DOWN), down=area ^ (area << RIGHT))


def reshaped(area: Cells, squares: Board, near: Cells, planting: PlantingOptions) -> Cells:
    """With one square more or less, if the outline is then still one loop. Two corners cannot touch in such an area."""
    other = area ^ planting.chance.choice(cells_in(near & squares.all) or squares.cells).bit
    outside = (squares.all | around(squares.all)) ^ other
    return other if other and is_connected(other) and is_connected(outside) else area


def winding_area(squares: Board, worth: Callable[[Cells], float], planting: PlantingOptions) -> Cells:
    """An area whose outline is a loop. Each change is kept unless it loses much worth."""
    area = planting.chance.choice(squares.cells).bit
    best = worth(area)
    for _ in range(_TRIES_A_SQUARE * len(squares.cells)):
        planting.clock.check()
        other = reshaped(area, squares, area | beside(area), planting)
        if other == area:
            continue
        other_worth = worth(other)
        if other_worth >= best - planting.chance.expovariate(1):
            area, best = other, other_worth
    return area
