"""The answer that a Penpa+ link checks for. If it is not the solution of our reading, the reading is wrong."""

from deducer import budgets
from deducer.basics.clock import Clock, time_left
from deducer.errors import OutOfTime, PuzzleError
from deducer.formats.penpa.marks import Marks
from deducer.model.written import Kind, Spot, written
from deducer.puzzle import Puzzle

Answer = dict[Kind, dict[Spot, str]]


def answer_in(marks: Marks) -> Answer:
    """Only the kinds of mark that it has, and only on the board."""
    shaded, lines, borders, _, numbers, symbols = marks.document.answer or [[]] * 6
    answer: Answer = {"shading": {}, "lines": {}, "borders": {}, "digits": {}, "signs": {}}
    for point in shaded:
        if isinstance(point, str) and (cell := marks.cell(point)):  # a list is a check of exact colours
            answer["shading"][cell,] = ""
    for start, end, *_ in (line.split(",") for line in lines):
        cell, other = marks.cell(start), marks.cell(end)
        if cell and other:
            answer["lines"][cell, other] = ""
    for start, end, *_ in (border.split(",") for border in borders):
        cell, other = marks.cells_beside(start, end) or (None, None)
        if cell and other:
            answer["borders"][cell, other] = ""
    for point, _, digit in (number.partition(",") for number in numbers):
        if cell := marks.cell(point):
            answer["digits"][cell,] = digit
    for point, _, sign in (symbol.partition(",") for symbol in symbols):
        if sign in ("1E", "3H") and (cell := marks.cell(point)):  # stars and bulbs
            answer["signs"][cell,] = ""
    return {kind: found for kind, found in answer.items() if found}


def disagreement(puzzle: Puzzle, answer: Answer) -> str:
    """Empty if there is none. A hard puzzle goes unchecked."""
    from deducer.exact.sat import OutOfBudget
    from deducer.exact.solver import ExactSolver

    try:
        solutions = ExactSolver(puzzle.model, Clock(time_left())).first_two(budgets.SLICES_UNTIL_HARD)
    except (OutOfBudget, OutOfTime):
        return ""
    if len(solutions) != 1:
        return f"it has {'several solutions' if solutions else 'no solution'}, though the link checks for one"
    try:
        kind, ours = written(solutions[0])
    except PuzzleError:
        return ""
    theirs = answer.get("lines" if kind == "bridges" else kind)
    if not theirs:
        return ""
    given = {fact.var.cells for fact in puzzle.model.givens}
    board = puzzle.model.board
    # The check leaves out what is printed, and a frame counts only for some.
    differing = {spot for spot in ours.keys() ^ theirs.keys() if sum(cell.bit for cell in spot) not in given}
    differing = {spot for spot in differing if all(cell in board for cell in spot)}
    if kind == "digits":
        differing = {spot for spot, digit in theirs.items() if ours.get(spot, digit) != digit}
    elif kind == "shading" and differing == {(cell,) for cell in board.cells if cell.bit not in given}:
        return ""  # the setter shades the other colour
    return f"its solution differs from the link's answer at {min(differing)[0]}" if differing else ""
