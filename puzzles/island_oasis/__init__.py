from deducer.kit import Model, Puzzle, ReachesBorder, Terrain, genre

from .rules import Oasis, oasis_site


@genre(base="cave", credit="Invented by Zotmeister, 2006.", tells_all=True)
def island_oasis(puzzle: Puzzle, model: Model) -> None:
    """Make every cell land or water. A clue is land, and a number counts the land cells that it sees in the four
    directions, itself included, up to the first water or the border. All land is connected. Exactly one water cell
    is the oasis: all eight of its neighbours are land. All other water is connected to the border.
    """
    terrain = model.layer(Terrain)
    site = oasis_site(model, terrain)
    model.drop(ReachesBorder)
    model.add(Oasis(terrain, site), ReachesBorder(terrain, exempt=site))
