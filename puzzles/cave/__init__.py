from deducer.kit import (
    COUNTING_ADDONS,
    SIGHT_GRID,
    Board,
    Connected,
    Count,
    Model,
    Puzzle,
    ReachesBorder,
    Terrain,
    add_sightlines,
    genre,
)
from deducer.kit.fields import Proviso
from deducer.kit.links import PuzzlinkGenre

SOME_WATER = Proviso("some_water", "At least one cell is water")


def _provisos(clues: set[str], board: Board) -> list[Proviso]:
    whole_cross = str(board.rows + board.cols - 1)
    return [SOME_WATER] if clues <= {whole_cross, "?"} else []


PUZZLINK = PuzzlinkGenre("cave", names=("cave", "bag", "corral", "correl"), provisos=_provisos)


@genre(SIGHT_GRID, SOME_WATER, credit="Also called Corral or Bag; first published by Nikoli.", takes=[COUNTING_ADDONS])
def cave(puzzle: Puzzle) -> Model:
    """Make every cell land or water. A clue is land, and a number counts the land cells that it sees in the four
    directions, itself included, up to the first water or the border. All land is connected, and all water is
    connected to the border.
    """
    model = Model(puzzle[SIGHT_GRID].board)
    terrain = Terrain(model)
    add_sightlines(model, terrain, puzzle[SIGHT_GRID])
    model.add(Connected(terrain), ReachesBorder(terrain))
    if puzzle[SOME_WATER]:
        model.add(Count("the rule that some cell is water", terrain.shaded.at(model.board.cells), at_least=1))
    return model
