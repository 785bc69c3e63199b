from deducer import kit

ROWS, COLUMNS = (kit.Number(key, 1, 50, required=True) for key in ("rows", "columns"))
DOTS = kit.Dots()


@kit.genre(ROWS, COLUMNS, DOTS, credit="Published by Nikoli, as Tentai Show.")
def spiral_galaxies(puzzle: kit.Puzzle) -> kit.Model:
    """Divide the board into galaxies of connected cells, one for each dot. A galaxy holds all the cells under its dot,
    and looks the same after a half turn about it.
    """
    model = kit.Model(kit.Board(puzzle[ROWS], puzzle[COLUMNS]))
    DOTS.check(puzzle[DOTS], model.board)
    owners = kit.Owners(model, kit.Regions(model), DOTS.named(puzzle[DOTS]), "galaxy")
    model.add(owners.half_turn())
    return model
