"""Taking clues away while a person can still solve the puzzle."""

from collections import defaultdict
from collections.abc import Iterator

from deducer.board import Cell
from deducer.clock import Clock
from deducer.engine.finder import Finder
from deducer.engine.ladder import COSTLY
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if import WHAT_IF, WhatIfs
from deducer.puzzle import Puzzle
from deducer.steps import Move
from deducer.workbench.clues import cell_of, without
from deducer.workbench.recipe import Plot, Recipe
from deducer.workbench.trials import solutions_of

LONGEST_CHAIN = 8
"""Well within a human solve, which the engine may reach by another path."""
_CROWDING_RADIUS = 4
_CROWDING_NOISE = 8

Group = tuple[str, ...]


def thinned(puzzle: Puzzle, recipe: Recipe, plot: Plot, hardest: float) -> Iterator[Puzzle]:
    """Ever barer puzzles with the same solution, each solved by steps no harder than `hardest`."""
    groups = _groups(puzzle, plot)
    luck = {group: plot.chance.randrange(_CROWDING_NOISE) for group in groups}
    plot.chance.shuffle(groups)
    while groups:
        cells = [cell for name in puzzle.clues if (cell := cell_of(name))]
        # The most crowded clue goes first, so that those left are spread out.
        group = min(groups, key=lambda group: (recipe.rank(group[0]), -luck[group] - _crowding(group[0], cells)))
        groups.remove(group)
        less = without(puzzle, group)
        if less and less != puzzle and is_solved(less, hardest, plot.clock):
            yield (puzzle := less)


def symmetric(puzzle: Puzzle, plot: Plot) -> Puzzle:
    """Without the clues of the grid whose images are missing."""
    side = puzzle.model.board.rows
    lone = (
        g for g in _groups(puzzle, plot) if (cell := cell_of(g[0])) and len(g) < len(plot.symmetry.orbit(cell, side))
    )
    return puzzle.without_clue(*(name for group in lone for name in group))


def is_solved(puzzle: Puzzle, hardest: float, clock: Clock) -> bool:
    """For a puzzle that has a solution. No path is kept, so all the moves of a technique are made at once."""
    model = puzzle.model
    toolbox = Toolbox(model, Options(max_difficulty=hardest, max_chain=LONGEST_CHAIN), clock)
    finder, what_ifs = Finder(toolbox, model.start), WhatIfs(toolbox)
    answers = sum(var.bit for var in model.variables if var.answer)
    cheap = [technique for technique in toolbox.reach if technique.difficulty < COSTLY]
    is_unique = False
    while answers & ~finder.state.placed:
        moves: list[Move] = next(filter(None, map(finder.moves, cheap)), [])
        if not moves and hardest >= COSTLY:
            if not (is_unique := is_unique or len(solutions_of(puzzle, clock, 2)) == 1):
                return False
            move = finder.easiest(toolbox.reach) or (what_ifs.plain(finder.state, None) if hardest >= WHAT_IF else None)
            moves = [move] if move else []
        if not moves:
            return False
        for move in moves:
            step = finder.make(move)
            if step.is_broken or step.emptied():
                return False
    return True


def _groups(puzzle: Puzzle, plot: Plot) -> list[Group]:
    """The clues that must go together to keep the symmetry."""
    groups: dict[object, list[str]] = defaultdict(list)
    for name in puzzle.clues:
        cell = cell_of(name)
        groups[plot.symmetry.orbit(cell, puzzle.model.board.rows) if cell else name].append(name)
    return list(map(tuple, groups.values()))


def _crowding(name: str, cells: list[Cell]) -> int:
    cell = cell_of(name)
    return sum(max(0, _CROWDING_RADIUS - cell.distance(other)) for other in cells) if cell else 0
