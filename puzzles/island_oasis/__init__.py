from deducer.kit import COUNTING_ADDONS, SIGHT_GRID, Connected, Model, Puzzle, ReachesBorder, add_sightlines, genre

from .rules import Oasis, OasisTerrain


@genre(SIGHT_GRID, credit="Invented by Zotmeister, 2006.", takes=[COUNTING_ADDONS])
def island_oasis(puzzle: Puzzle) -> Model:
    """Make every cell land or water. A clue is land, and a number counts the land cells that it sees in the four
    directions, itself included, up to the first water or the border. All land is connected. Exactly one water cell
    is the oasis: all eight of its neighbours are land. All other water is connected to the border.
    """
    model = Model(puzzle[SIGHT_GRID].board)
    terrain = OasisTerrain(model)
    add_sightlines(model, terrain, puzzle[SIGHT_GRID])
    model.add(Connected(terrain), Oasis(terrain, terrain.site), ReachesBorder(terrain, exempt=terrain.site))
    return model
