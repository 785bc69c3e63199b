from deducer.basics.board import Board
from deducer.catalog.genre import genre
from deducer.fields.clues import Proviso
from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.model.model import Model
from deducer.puzzle import Puzzle
from deducer.rules.general.counts import Count
from deducer.rules.shading.connectivity import Connected, ReachesBorder
from deducer.rules.shading.layer import Terrain
from deducer.rules.shading.sightlines import COUNTING_ADDONS, SIGHT_GRID, add_sightlines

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
