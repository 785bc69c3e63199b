from deducer import kit

TETROMINOES = {"L": "###/#..", "I": "####", "T": "###/.#.", "S": ".##/##."}


@kit.genre(kit.ROOMS, title="LITS", credit="Published by Nikoli.")
def lits(puzzle: kit.Puzzle) -> kit.Model:
    """Shade one tetromino in each room: four connected cells in the shape of an L, I, T or S. All the shaded cells are
    connected, and fill no 2x2 block. Two tetrominoes that touch differ in shape, however they are turned or flipped.
    """
    rooms = puzzle[kit.ROOMS]
    model = kit.Model(rooms.board)
    shaded = kit.Shading(model).shaded
    model.add(kit.Shapes(shaded, rooms, TETROMINOES, "tetromino", equal_apart=True))
    model.add(kit.Connected(shaded), kit.NoSquare(shaded))
    return model
