from deducer import kit

SIZE = kit.Number("size", 2, 16, required=True)
GIVENS = kit.GridField(required=False, most=lambda board: board.rows, noun="digit")
SIDES = [kit.Side(side.key, most=lambda board: board.rows) for side in kit.SIDES]


@kit.genre(SIZE, *SIDES, GIVENS, credit="Invented by Masanori Natsuhara.", blanks=lambda it: {"N": str(it[SIZE])})
def skyscrapers(puzzle: kit.Puzzle) -> kit.Model:
    """Fill each row and column with the digits 1 to N, once each. They are the heights of buildings. A clue counts the
    buildings that are seen from it: those of its line that are higher than all before them.
    """
    size = puzzle[SIZE]
    model = kit.Model(kit.Board(size, size))
    digits = kit.Digits(model, puzzle[GIVENS])
    model.add(*kit.rows_and_columns(digits))
    for side in SIDES:
        for name, source, seen, line in side.along(puzzle[side], model.board):
            if seen == "?":
                continue
            if not isinstance(seen, int) or not 1 <= seen <= size:
                raise kit.PuzzleError(f"{name}: expected a number from 1 to {size}", key=side.key)
            model.add(kit.skyscraper(name, digits, line, seen, source=source))
    return model
