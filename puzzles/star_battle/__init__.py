from deducer import kit

STARS = kit.Number("stars", 1, 9, required=True)


def _stars(puzzle: kit.Puzzle) -> dict[str, str]:
    return {"the given number of stars": "1 star" if puzzle[STARS] == 1 else f"{puzzle[STARS]} stars"}


@kit.genre(kit.ROOMS, STARS, credit="Invented by Hans Eendebak.", blanks=_stars)
def star_battle(puzzle: kit.Puzzle) -> kit.Model:
    """Put the given number of stars in each row, column and room. No two stars touch, even at a corner."""
    rooms = puzzle[kit.ROOMS]
    model = kit.Model(rooms.board)
    stars = kit.Shading(model, shaded="a star", unshaded="empty", sign="\u2605").shaded
    model.add(kit.Apart(stars, corners=True))
    for name, cells in (*rooms.board.lines.items(), *rooms.rooms().items()):
        model.add(kit.Count(name, stars.at(cells), puzzle[STARS]))
    return model
