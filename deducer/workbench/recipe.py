"""What the workbench must be told about a genre: how to plant a solution, and which clues a solution can bear.

A genre whose clues can be read off an answer needs to say neither.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from attrs import frozen

from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.genre import Genre
from deducer.errors import blamed_on
from deducer.exact.solver import ExactSolver
from deducer.fields.base import Edit
from deducer.fields.full_sets import FullGrid, RunLengths
from deducer.fields.rows import filled_cells
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json
from deducer.puzzle import Puzzle
from deducer.workbench.symmetry import Symmetry
from deducer.workbench.true_clues import Answer, true_clues

Solution = dict[str, Json]
Offer = tuple[Edit, ...]


@frozen
class PlantingOptions:
    """All that a planting may depend on, and the clock that it must watch."""

    size: int
    symmetry: Symmetry
    chance: Random
    clock: Clock
    needs_easy_steps: bool = False
    """If not, a planting may come with just enough clues for the named techniques."""
    hardest: float = 4.0
    """The hardest step that a puzzle may need, if its clues cannot be thinned out afterwards."""
    beyond: float = 0.0
    """Steps this easy should not get far in such a puzzle."""


@frozen(eq=False, kw_only=True)
class Recipe:
    name: str
    """The genre's."""
    plant: Callable[[PlantingOptions], Puzzle | None]
    """A random puzzle with clues to spare, or None if this try came to nothing."""
    sizes: Sequence[int]
    usual_size: int
    offers: Callable[[Puzzle, Solution], Iterable[Offer]] | None = None
    """The edits that keep a solution, nicest first, if they cannot be read off it by trying each clue."""
    rank: Callable[[str], int] = lambda name: 0
    """Clues of the lowest rank are thinned out first."""
    has_symmetry: bool = True
    may_be_nudged: bool = False
    """A puzzle that is too easy may have the clues of its grid changed at random, for as long as it stays unique."""
    thins: bool = True
    """Clues that are not needed are taken away. A Kakuro keeps every sum."""


def own_recipe(genre: Genre) -> Recipe | None:
    return next((recipe for recipe in registry.every(Recipe, genre) if recipe.name == genre.name), None)


def may_be_thinned(genre: Genre) -> bool:
    recipe = _nearest_recipe(genre)
    return (not recipe or recipe.thins) and not any(isinstance(field, FullGrid | RunLengths) for field in genre.fields)


def offers(puzzle: Puzzle, solutions: Sequence[State], clock: Clock) -> list[list[Offer]]:
    """For each solution, the edits that keep it."""
    model = puzzle.model
    recipe = _nearest_recipe(puzzle.genre)
    # What is true of a solution in the base genre may be out of place in the twist.
    if recipe and recipe.offers and (model.clues_only_restrict or not puzzle.genre.base):
        find = recipe.offers
        with blamed_on(find):
            return [list(find(puzzle, model.solution(solution))) for solution in clock.watching(solutions)]
    # Where one more clue makes another puzzle, and not a narrower one, only a ? can be told more.
    takes_more, given = model.clues_only_restrict or model.conditions, puzzle.clues
    if not takes_more and "?" not in given.values():
        return [[] for _ in solutions]
    return [
        [(edit,) for place in sorted(found) for edit in found[place] if takes_more or edit[0] in given]
        for found in true_clues(puzzle, list(map(Answer, solutions)), clock)
    ]


def _nearest_recipe(genre: Genre) -> Recipe | None:
    return own_recipe(genre) or (_nearest_recipe(genre.base) if genre.base else None)


def random_solution(model: Model, planting: PlantingOptions, facts: Sequence[Fact] = ()) -> State | None:
    """The solver is only asked whether a value is possible, so the result does not depend on how it searches."""
    solver = ExactSolver(model, planting.clock)
    solution = solver.find(facts)
    if not solution:
        return None
    state, _ = model.start.after(facts)
    for var in planting.chance.sample(solver.answers, len(solver.answers)):
        values = state.candidates(var)
        for fact in map(var.is_, planting.chance.sample(values, len(values))):
            other = solution if solution.knows(fact) else solver.find([*state.facts(), fact])
            if other:
                solution = other
                state, _ = state.after([fact])
                break
    return solution


def missing_digits(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    """A given for each cell that has none."""
    given, digits = puzzle.clues, filled_cells(puzzle.model.board, solution["digits"])
    return [((str(cell), digit),) for cell, digit in digits if str(cell) not in given]
