from collections.abc import Iterator
from itertools import groupby

from deducer import kit

GRID = kit.GridField(least=0, required=False)


def _through_three_rooms(rooms: kit.Grid) -> Iterator[list[kit.Cell]]:
    """The shortest straight runs that cross two walls."""
    for line in rooms.board.lines.values():
        parts = [list(cells) for _, cells in groupby(line, rooms.__getitem__)]
        for before, middle, after in zip(parts, parts[1:], parts[2:], strict=False):
            yield [before[-1], *middle, after[0]]


@kit.genre(kit.RECTANGLES, GRID, credit="Published by Nikoli.")
def heyawake(puzzle: kit.Puzzle) -> kit.Model:
    """Shade some cells so that no two touch and the unshaded cells are connected. A number counts the shaded cells of
    its room, and may be shaded itself. No straight run of unshaded cells crosses two walls.
    """
    rooms, numbers = puzzle[kit.ROOMS], puzzle[GRID].numbers()
    model = kit.Model(rooms.board)
    shading = kit.Shading(model)
    model.add(kit.Apart(shading.shaded), kit.Connected(shading.unshaded))
    for name, cells in rooms.rooms().items():
        for cell in filter(numbers.__contains__, cells):
            model.add(kit.Count(name, shading.shaded.at(cells), numbers[cell], source=cell))
    for run in _through_three_rooms(rooms):
        model.add(kit.Count(f"the three-room run from {run[0]} to {run[-1]}", shading.shaded.at(run), at_least=1))
    return model
