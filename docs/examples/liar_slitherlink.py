from deducer import kit


@kit.genre(base="slitherlink")
def liar_slitherlink(puzzle, model):
    """Exactly one number in each row is false."""
    for row in range(1, model.board.rows + 1):
        model.add(kit.Liars(model.clues_in(model.board.row(row)), where=f"row {row}"))
