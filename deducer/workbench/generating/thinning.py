"""Taking clues away while a person can still solve the puzzle."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from deducer.basics.board import Cell
from deducer.basics.cache import remembered
from deducer.basics.clock import Clock
from deducer.engine.finder import Finder
from deducer.engine.options import Options
from deducer.engine.prices import COSTLY, HARDEST_EASY, WHAT_IF
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.explore import WhatIfs
from deducer.puzzle import Puzzle
from deducer.workbench.clues import bare, cell_of, without
from deducer.workbench.recipe import PlantingOptions, Recipe
from deducer.workbench.shared_steps import SharedSteps
from deducer.workbench.solutions import DraftSolver

_LONGEST_CHAIN = 8
"""Well within a human solve, which the engine may reach by another path."""
_CROWDING_RADIUS = 4
_CROWDING_NOISE = 8

Group = tuple[str, ...]


def spare_clues(puzzle: Puzzle, recipe: Recipe, planting: PlantingOptions, hardest: float) -> list[Group]:
    """Clues that can go, one group after another, and leave a puzzle that steps no harder than `hardest` solve."""
    groups = _groups(puzzle, planting)
    tester = DraftTester(bare(puzzle, puzzle.clues, planting.clock), hardest, planting.clock)
    spare: list[Group] = []
    planting.chance.shuffle(groups)
    luck = {group: planting.chance.randrange(_CROWDING_NOISE) for group in groups}
    twice_a_batch = len(groups) // 2
    while groups:
        # Several go at once for as long as that works, which saves most of the solves.
        order = _most_crowded_first(puzzle, groups, recipe, luck)
        batch = list(islice(order, max(1, min(twice_a_batch, len(groups)) // 2)))
        less = without(puzzle, sum(batch, ()))
        if less and tester.solves(less):
            puzzle = less
            spare += batch
            twice_a_batch += 1
        else:
            twice_a_batch = len(batch)
            if len(batch) > 1:
                continue  # some of them may still go
        groups = [group for group in groups if group not in batch]
    return spare


def _most_crowded_first(puzzle: Puzzle, groups: list[Group], recipe: Recipe, luck: dict[Group, int]) -> Iterator[Group]:
    """So that the clues that are left are spread out."""
    spots = {name: _spot(name) for name in puzzle.clues}
    crowding = {group: luck[group] + sum(_closeness(group[0], spot) for spot in spots.values()) for group in groups}
    while crowding:
        first = min(crowding, key=lambda group: (recipe.rank(group[0]), -crowding[group]))
        yield first
        del crowding[first]
        for group in crowding:
            crowding[group] -= sum(_closeness(group[0], spots[name]) for name in first)


def symmetric(puzzle: Puzzle, planting: PlantingOptions) -> Puzzle:
    """Without the clues of the grid whose images are missing."""
    side = puzzle.model.board.rows
    lone: list[str] = []
    for group in _groups(puzzle, planting):
        cell = cell_of(group[0])
        if cell and len(group) < len(planting.symmetry.orbit(cell, side)):
            lone += group
    return puzzle.without_clue(*lone)


def is_solved(puzzle: Puzzle, hardest: float, clock: Clock) -> bool:
    return DraftTester(puzzle, hardest, clock).solves(puzzle)


class DraftTester:
    """Whether steps no harder than `hardest` solve some drafts. Each has a solution, and the clues of `base`."""

    def __init__(self, base: Puzzle, hardest: float, clock: Clock) -> None:
        self._options = Options(max_difficulty=hardest, max_chain=_LONGEST_CHAIN)
        self._hardest, self._clock = hardest, clock
        self._solver = DraftSolver(base, clock)
        self._shared = SharedSteps()

    def solves(self, draft: Puzzle) -> bool:
        """No path is kept, so all the moves of a technique are made at once."""
        model = draft.model
        toolbox = Toolbox(model, self._options, self._clock)
        finder, what_ifs = Finder(toolbox, model.start), WhatIfs(toolbox)
        answers = sum(var.bit for var in model.variables if var.answer)
        easy = [technique for technique in toolbox.reach if technique.difficulty <= HARDEST_EASY]
        cheap = [technique for technique in toolbox.reach if technique.difficulty < COSTLY]
        shared = self._shared
        shared.turn_to(model)
        is_unique = False
        while answers & ~finder.state.placed and not shared.has_joined_a_solve(finder.state):
            moves = finder.first_with_moves(easy) or shared.moves(finder.state) or finder.first_with_moves(cheap)
            if not moves and self._hardest >= COSTLY:
                is_unique = is_unique or len(self._solver.solutions(draft, 2)) == 1
                if not is_unique:
                    return False
                move = finder.easiest(toolbox.reach)
                if not move and self._hardest >= WHAT_IF:
                    move = what_ifs.plain(finder.state)
                moves = [move] if move else []
            if not moves:
                return False
            for move in moves:
                step = finder.make(move)
                if step.is_broken or step.emptied():
                    return False
                if move.difficulty > HARDEST_EASY:
                    shared.keep(step)
        shared.note_solved()
        return True


def _groups(puzzle: Puzzle, planting: PlantingOptions) -> list[Group]:
    """The clues that must go together to keep the symmetry."""
    groups: dict[object, list[str]] = defaultdict(list)
    for name in puzzle.clues:
        cell = cell_of(name)
        groups[planting.symmetry.orbit(cell, puzzle.model.board.rows) if cell else name].append(name)
    return list(map(tuple, groups.values()))


@remembered
def _spot(name: str) -> Cell | None:
    """The first cell in a clue's name."""
    return next(filter(None, map(cell_of, name.split())), None)


def _closeness(name: str, other: Cell | None) -> int:
    spot = _spot(name)
    return max(0, _CROWDING_RADIUS - spot.distance(other)) if spot and other else 0
