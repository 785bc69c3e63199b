from deducer import kit

SIDES = kit.Side("top"), kit.Side("left")
SIZE = kit.Number("size", 6, 8, required=True)
FLEET = {"cruiser": "###", "destroyer": "##", "submarine": "#"}


@kit.genre(SIZE, *SIDES, credit="Invented by Jaime Poniachik and the editors of Humor & Juegos.")
def battleships(puzzle):
    """Place one cruiser of three cells, two destroyers of two and three submarines of one. Ships are straight, and do
    not touch, even at a corner. A clue counts the ship cells of its line.
    """
    model = kit.Model(kit.Board(puzzle[SIZE], puzzle[SIZE]))
    ship = kit.Shading(model, shaded="ship", unshaded="water").shaded
    fleet = kit.GroupShapes(ship, FLEET, "ship", corners=True)
    model.add(fleet)
    model.add(fleet.number("cruiser", 1), fleet.number("destroyer", 2), fleet.number("submarine", 3))
    for side in SIDES:
        for clue in side.along(puzzle[side], model.board):
            model.add(kit.Count(clue.name, ship.at(clue.cells), clue.value, source=clue.source))
    return model
