"""Where things lie in a drawing, in units of which a cell is `SIDE` wide. r1c1's corner is the origin."""

import math
from collections.abc import Iterable, Sequence

from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, Cells, cells_in

SIDE = 40
Point = tuple[float, float]

_CLOCKWISE = (UP, RIGHT, DOWN, LEFT)
_OFFSET = {UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0)}


def number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def corner(cell: Cell) -> Point:
    return (cell.col - 1) * SIDE, (cell.row - 1) * SIDE


def middle(cells: Iterable[Cell]) -> Point:
    xs, ys = zip(*map(corner, cells), strict=True)
    return sum(xs) / len(xs) + SIDE / 2, sum(ys) / len(ys) + SIDE / 2


def side(cell: Cell, other: Cell, trim: float = 0) -> str:
    """The path of the side that two cells share, less `trim` at each end."""
    x, y = middle((cell, other))
    half = SIDE / 2 - trim
    return path([(x, y - half), (x, y + half)] if cell.row == other.row else [(x - half, y), (x + half, y)])


def link(cell: Cell, other: Cell, trim: float = 0) -> str:
    """The path between the centres of two cells, less `trim` at each end."""
    start, end = middle([cell]), middle([other])
    return path([towards(start, end, trim), towards(end, start, trim)])


def path(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points)


def outline(cells: Cells, inset: float = 0) -> str:
    """The path around some cells, `inset` inside their boundary."""

    def has(cell: Cell, *directions: int) -> bool:
        place = cell + sum(directions)
        return place >= 0 and bool(cells >> place & 1)

    sides = {(cell, turn) for cell in cells_in(cells) for turn in range(4) if not has(cell, _CLOCKWISE[turn])}
    loops = []
    for start in sorted(sides):
        cell, turn = start
        points = []
        while (cell, turn) in sides:
            sides.remove((cell, turn))
            out, along = _CLOCKWISE[turn], _CLOCKWISE[(turn + 1) % 4]
            if has(cell, along) and not has(cell, along, out):
                cell = cell.step(along)
                continue
            reach = SIDE / 2 + (inset if has(cell, along) else -inset)
            x, y = middle([cell])
            out_x, out_y = _OFFSET[out]
            along_x, along_y = _OFFSET[along]
            depth = SIDE / 2 - inset
            points.append((x + out_x * depth + along_x * reach, y + out_y * depth + along_y * reach))
            if has(cell, along):  # an inner corner, so the outline goes on round the diagonal neighbour
                cell = cell.step(along + out)
                turn = (turn - 1) % 4
            else:
                turn = (turn + 1) % 4
        if points:
            loops.append(path(points) + "z")
    return "".join(loops)


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arrowhead(points: Sequence[Point], size: float) -> str:
    """The two barbs at the end of a line."""
    (x0, y0), (x, y) = points[-2:]
    angle = math.atan2(y0 - y, x0 - x)
    barbs = [(x + size * math.cos(angle + turn), y + size * math.sin(angle + turn)) for turn in (-0.6, 0.6)]
    return path([barbs[0], (x, y), barbs[1]])


def candidate(cell: Cell, value: int, size: int, crowded: bool) -> tuple[Point, float]:
    """The middle of a pencil mark, and the room that it has. On a `crowded` board the corners are left free."""
    across = math.isqrt(size - 1) + 1
    down = math.ceil(size / across)
    room = (SIDE - (14 if crowded else 8)) / across
    line_spacing = 1.2 if down < 3 else 1
    row, col = divmod(value - 1, across)
    x, y = middle([cell])
    x += (col - (across - 1) / 2) * room
    y += (row - (down - 1) / 2) * room * line_spacing
    return (x, y), room
