from functools import partial
from itertools import product

from deducer import kit

from .clues import LONE_UNKNOWN_MAY_BE_ZERO, SOME_SHADED, Clues, fits, runs, written

_CLUES = [*sorted({runs(ring) or "0" for ring in product((False, True), repeat=8)}, key=int), "?"]
GRID = Clues(least=None, pattern="0|[1-8?]{1,4}", example="a clue such as 113 or 2?", words_tried=_CLUES)


@kit.genre(GRID, LONE_UNKNOWN_MAY_BE_ZERO, SOME_SHADED, credit="Invented by Serkan Yürekli.")
def tapa(puzzle: kit.Puzzle) -> kit.Model:
    """Shade a connected wall with no 2x2 block. A clue is unshaded, and gives the lengths of the runs of shaded cells
    among its eight neighbours, in any order: 1,1,3 is three runs. A ? is a run of any length.
    """
    grid = puzzle[GRID]
    model = kit.Model(grid.board)
    shading = kit.Shading(model)
    model.give(*shading.unshaded.at(grid.cells()))
    model.add(kit.Connected(shading.shaded), kit.NoSquare(shading.shaded))
    if puzzle[SOME_SHADED]:
        model.add(kit.Count("the rule that some cell is shaded", shading.shaded.at(grid.board.cells), at_least=1))
    for cell, clue in grid.filled():
        ring, title = grid.board.ring(cell), f"the {written(clue)} at {cell}"
        may_be_zero = clue == "?" and puzzle[LONE_UNKNOWN_MAY_BE_ZERO]
        test = partial(fits, str(clue or ""), may_be_zero, tuple(map(bool, ring)))
        model.add(kit.Predicate(title, shading, tuple(filter(None, ring)), test, label=None, source=cell))
    return model
