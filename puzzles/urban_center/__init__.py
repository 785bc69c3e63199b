from deducer.kit import CODE, Board, GridField, Model, Puzzle, PuzzleError, State, genre
from deducer.kit.bits import mask_of
from deducer.kit.fields import code_cells

from .rules.clues import add_cross_clues
from .rules.crosses import ArmLengths, Coast, Crosses, Joins
from .rules.roles import Roles

GRID = GridField(least=0, symbols="#", most=lambda board: board.rows + board.cols)


@genre(GRID, CODE, credit="Invented by DarkBeamIta, 2018.")
def urban_center(puzzle: Puzzle) -> Model:
    """Divide the board into crosses and blank cells, with a border round each. A cross is a centre with four straight
    arms, each at least one cell long. Exactly one clue is false, and is discarded. No blank touches the outside or
    holds a valid clue. A cross holds one valid clue, its area, and touches no blank; or it holds two, its area and
    twice the number of blanks that touch it. The area clue is never on the centre.
    """
    grid = puzzle[GRID]
    board = Board(*grid.shape, outside=mask_of(cell for cell, token in grid.filled() if token == "#"))
    if not board.cells:
        raise PuzzleError("every cell is '#', so there is no board", key=GRID.key)
    model = Model(board)
    roles = Roles(model)
    model.add(Crosses(roles), Coast(roles), ArmLengths(roles), Joins(roles))
    numbers = grid.numbers()
    liar = add_cross_clues(model, roles, numbers)
    for line in puzzle[CODE]:
        if not code_cells(board, [line]):
            raise PuzzleError(f"line {line} is not on the board: all its cells are '#'", key=CODE.key)
    lines = code_cells(board, puzzle[CODE])

    def code(state: State) -> str:
        false_number = list(numbers.values())[state.value(liar.var)]
        return "".join(str(roles.area(state, cell) or "B") for cell in lines) + str(false_number)

    model.code = code if puzzle[CODE] else None
    model.code_rule = "the area of each cell's cross, or B for a blank, and at the end the number of the false clue"
    return model
