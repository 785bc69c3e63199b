"""Random sudokus for tests."""

from functools import cache
from random import Random

from support import make

from deducer.exact.solver import ExactSolver
from deducer.fields.grid import Grid
from deducer.rules.digits.layer import Digits


def empty(size, **keys):
    return make("sudoku", str(Grid.of(size, size)), **keys)


@cache
def minimal(size, seed, **keys):
    """A unique sudoku with no given to spare, and the rows of its solution."""
    model, chance = empty(size, **keys).model, Random(seed)
    solver, digits = ExactSolver(model), model.layer(Digits)
    cells = chance.sample(model.board.cells, size * size)
    planted = []
    for cell in cells[: 2 * size]:
        fact = digits[cell].is_(chance.randint(1, size))
        if solver.find([*planted, fact]):
            planted.append(fact)
    solution = solver.find(planted)
    givens = {cell: solution.fact(digits[cell]) for cell in cells}
    for cell in cells:
        fact = givens.pop(cell)
        if solver.find([*givens.values(), fact.opposite]):
            givens[cell] = fact
    grid = Grid.of(size, size, lambda cell: digits.digit(solution, cell) if cell in givens else None)
    return make("sudoku", str(grid), **keys), digits.write(solution)
