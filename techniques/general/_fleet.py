"""A genre for some worked examples, since no bundled one has named shapes outside rooms."""

from deducer import kit

GRID = kit.Pearls("B")


@kit.genre(GRID)
def small_fleet(puzzle: kit.Puzzle) -> kit.Model:
    """Place one barge, which is an L of three cells, and any number of buoys of one. A circle is in a ship."""
    model = kit.Model(puzzle[GRID].board)
    ship = kit.Shading(model, shaded="ship", unshaded="water").shaded
    fleet = kit.GroupShapes(ship, {"barge": "##/#.", "buoy": "#"}, "ship", corners=True)
    model.add(fleet)
    model.add(fleet.number("barge", 1))
    model.give(*ship.at(puzzle[GRID].cells()))
    return model


@kit.genre(GRID)
def hooks(puzzle: kit.Puzzle) -> kit.Model:
    """Each group of shaded cells is an L of four. A circle is in one."""
    model = kit.Model(puzzle[GRID].board)
    shapes = kit.GroupShapes(kit.Shading(model).shaded, {"L": "###/#.."}, corners=True)
    model.add(shapes)
    model.give(*(shapes.at(cell).is_("L") for cell in puzzle[GRID].cells()))
    return model
