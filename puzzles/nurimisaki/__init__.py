from deducer import kit

CIRCLES = kit.Circles(least=2, most=lambda board: max(board.rows, board.cols))
_LOOKS = {"look up": kit.UP, "look left": kit.LEFT, "look right": kit.RIGHT, "look down": kit.DOWN}


@kit.genre(CIRCLES, credit="Published by Nikoli.")
def nurimisaki(puzzle: kit.Puzzle) -> kit.Model:
    """Shade some cells so that the unshaded cells are connected and no 2x2 block is of one shade. The circles are just
    the unshaded cells that touch only one unshaded cell, so any other is a passage, and touches two or more. A number
    is the length of the straight unshaded run from its circle, itself included.
    """
    grid = puzzle[CIRCLES]
    model = kit.Model(grid.board)
    model.clues_only_restrict = False  # a cell with no circle is no dead end
    shading = kit.Shading(model)
    shaded, unshaded = shading.shaded, shading.unshaded
    model.add(kit.Connected(unshaded), kit.NoSquare(shaded), kit.NoSquare(unshaded))
    model.give(*unshaded.at(grid.cells()))
    for cell in grid.board.cells:
        sides, clue = kit.beside(cell.bit), grid[cell]
        if isinstance(clue, int):
            rays = {words: grid.board.ray(cell, way) for words, way in _LOOKS.items()}
            ways = {
                words: unshaded.at(ray[: clue - 1]) + shaded.at(ray[clue - 1 : clue]) + shaded.at(sides ^ ray[0].bit)
                for words, ray in rays.items()
                if len(ray) >= clue - 1
            }
            model.add(kit.OneOf(f"the {clue} at {cell}", ways, source=cell))
        if clue:
            model.add(kit.Count(f"the circle at {cell}", unshaded.at(sides), 1, source=cell))
        elif not puzzle.is_draft:
            passage = kit.Count(f"the passage at {cell}", unshaded.at(sides), at_least=2)
            # With no circle at all, one unshaded cell may stand alone.
            no_end = passage if grid.cells() else kit.CountIsNot(passage.title, passage.facts, 1)
            model.add(no_end, only_if=unshaded.at(cell)[0])
    return model
