"""What the workbench must be told about a genre: how to plant a solution, and which clues a solution can bear.

A genre whose clues are numbers in a grid needs to say neither.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from attrs import frozen

from deducer.basics.bits import is_single
from deducer.basics.board import Cell
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.genre import Genre
from deducer.errors import PuzzleError, blamed_on
from deducer.exact.solver import ExactSolver
from deducer.fields.base import Edit
from deducer.fields.grid import Grid, GridField
from deducer.fields.rows import filled_cells
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json
from deducer.puzzle import Puzzle
from deducer.workbench.symmetry import Symmetry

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


@frozen(eq=False, kw_only=True)
class Recipe:
    name: str
    """The genre's."""
    plant: Callable[[PlantingOptions], Puzzle | None]
    """A random puzzle with clues to spare, or None if this try came to nothing."""
    sizes: Sequence[int]
    usual_size: int
    offers: Callable[[Puzzle, Solution], Iterable[Offer]] | None = None
    """The edits that keep a solution, nicest first, if they are not just numbers in the grid."""
    rank: Callable[[str], int] = lambda name: 0
    """Clues of the lowest rank are thinned out first."""
    has_symmetry: bool = True


def recipe_of(genre: Genre) -> Recipe:
    for recipe in registry.every(Recipe, genre):
        if recipe.name == genre.name:
            return recipe
    if genre.base:
        from deducer.workbench.generating.twist_planting import twist_recipe  # it thins, which needs recipes

        return twist_recipe(genre, recipe_of(genre.base))
    return Recipe(
        name=genre.name, plant=lambda planting: plant_numbers(genre, planting), sizes=range(3, 31), usual_size=8
    )


def offers(puzzle: Puzzle, solutions: Sequence[State], clock: Clock) -> list[list[Offer]]:
    """For each solution, the edits that keep it."""
    find = recipe_of(puzzle.genre).offers
    if puzzle.genre.base and not puzzle.model.clues_only_restrict:
        find = None  # what is true of a solution in the base genre may be out of place in the twist
    if find:
        with blamed_on(find):
            return [list(find(puzzle, puzzle.model.solution(solution))) for solution in clock.watching(solutions)]
    if not puzzle.model.clues_only_restrict and not puzzle.model.conditions:
        return [[] for _ in solutions]  # one more clue makes another puzzle, not a narrower one
    return [[(edit,) for edit in clues.items()] for clues in _true_numbers(puzzle, solutions, clock)]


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


def _clue_grid(genre: Genre) -> GridField | None:
    return next((field for field in genre.fields if isinstance(field, GridField) and _has_numbers(field)), None)


def _has_numbers(field: GridField) -> bool:
    """A grid whose clues are symbols is never given numbers, though it would read them."""
    return not field.words and field.least is not None and not set(field.symbols) & set(field.clue_symbols) - {"?"}


def plant_numbers(genre: Genre, planting: PlantingOptions) -> Puzzle:
    """Any solution of an empty grid, with every number that is true of it."""
    field = _clue_grid(genre)
    if not field or any(other.required and other is not field for other in genre.fields):
        raise PuzzleError(f"{genre.name} cannot be generated: its clues are not just numbers in a grid")
    blank = Puzzle.from_dict({"genre": genre.name, field.key: str(Grid.of(planting.size, planting.size))})
    solution = random_solution(blank.model, planting)
    if not solution:
        raise PuzzleError(
            f"{genre.name} cannot be generated: an empty {planting.size}x{planting.size} grid has no solution"
        )
    [numbers] = _true_numbers(blank, [solution], planting.clock)
    return blank.with_clues(numbers.items())


def _true_numbers(puzzle: Puzzle, solutions: Sequence[State], clock: Clock) -> list[dict[str, int]]:
    """The number that each empty cell could hold in each solution. One number is tried in all the cells at once."""
    field, board = _clue_grid(puzzle.genre), puzzle.model.board
    found: list[dict[str, int]] = [{} for _ in solutions]
    if not field:
        return found
    grid = puzzle[field] or Grid.of(board.rows, board.cols)
    values = [{var.name: solution[var] for var in puzzle.model.variables} for solution in solutions]
    numbers = range(field.least or 0, min(field.most(board), board.rows + board.cols) + 1)
    refusals = []
    for number in numbers:
        clock.check()
        cells = [cell for cell in board.cells if grid[cell] is None and any(str(cell) not in f for f in found)]
        trial = dict(grid.filled()) | dict.fromkeys(cells, number)
        try:
            model = puzzle.with_keys(**{field.key: str(Grid.of(*grid.shape, trial.get))}).model
        except PuzzleError as error:
            refusals.append(error)
            continue
        for known, clues in zip(values, found, strict=True):
            state = State.blank(model).knowing(var.within(known.get(var.name, -1)) for var in model.variables)
            clues |= {str(cell): number for cell in _kept(state, [cell for cell in cells if str(cell) not in clues])}
    if refusals and len(refusals) == len(numbers) and refusals[0].__cause__:
        raise refusals[0]  # a genre may refuse some numbers, but one whose code fails on them all has a fault
    return found


def _kept(state: State, cells: Sequence[Cell]) -> list[Cell]:
    """Those of the cells whose clue says something, and is true in the state."""
    verdicts: dict[Cell, bool] = {}
    by_bit, by_name = {cell.bit: cell for cell in cells}, {str(cell): cell for cell in cells}
    for fact in state.model.givens:
        cell = by_bit.get(fact.var.cells)
        if cell:
            verdicts[cell] = verdicts.get(cell, True) and state.knows(fact)
    for rule in state.model.rules:
        cell = by_name.get(rule.clue or "")
        if cell and verdicts.get(cell, True):
            verdicts[cell] = all(is_single(state[var]) for var in rule.variables) and rule.holds(state)
    return [cell for cell in cells if verdicts.get(cell)]
