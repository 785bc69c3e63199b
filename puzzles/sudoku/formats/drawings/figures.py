"""SudokuPad's drawings as figures on the cells, sorted into kinds that look alike, such as `violet lines`."""

import colorsys
import math
import re
from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise, product, starmap
from typing import NamedTuple

from deducer.kit import Cell, Json
from deducer.kit.board import cell_at

from ..fpuzzles_rules import Entry
from .strokes import cells_of, trees

_HUES = {15: "red", 45: "orange", 70: "yellow", 160: "green", 185: "teal", 250: "blue", 315: "violet", 345: "pink"}
"""Each with the angle at which it ends."""
_NEARLY, _LARGEST_DOT, _ON_A_CORNER, _LARGEST_SIGN = 0.12, 0.5, 0.25, 0.65
MOST_STROKES, _MOST_PENS = 200, 4
"""In one kind. No puzzle has more, and putting strokes together takes time that grows with their cube."""
_CLEAR = "#.{6}00|#...0|none|transparent"
_PEN = {"wayPoints", "color", "thickness", "headLength"}
LOWER_SECOND, LOWER_FIRST = ">\u2228\u02c5", "<^\u2227\u02c4"
"""Inequality signs, by which of their two cells in reading order they point at."""


class Figure(NamedTuple):
    cells: tuple[Cell, ...]
    """Along a line, or round a mark. They may be just outside the board."""
    text: str = ""
    pen: str = ""
    """A line's exact colour and thickness."""


class Kind(NamedTuple):
    form: str
    colour: str
    key: str
    """The key of the link that holds it."""
    like: str = ""
    """A cell of one of them, where a kind is split."""

    def __str__(self) -> str:
        return f"{self.colour} {self.form}{self.like and f' like that at {self.like}'}".strip()


Figures = dict[Kind, list[Figure]]


def colour_name(code: Json) -> str:
    digits = str(code or "").lstrip("#")
    digits = "".join(digit * {1: 6, 3: 2, 4: 2}.get(len(digits), 1) for digit in digits)
    if not re.fullmatch("[0-9a-fA-F]{6}(?!00)(..)?", digits):
        return "white"
    hue, light, saturation = colorsys.rgb_to_hls(*(int(digits[at : at + 2], 16) / 255 for at in (0, 2, 4)))
    if light > 0.96 or light < 0.15:
        return "white" if light > 0.5 else "black"
    return "grey" if saturation < 0.2 else next((name for end, name in _HUES.items() if hue * 360 < end), "red")


def slope_of(cells: Collection[Cell], size: int) -> str | None:
    """Which long diagonal the cells are, if any."""
    rows = range(1, size + 1)
    diagonals = {"falling": map(cell_at, rows, rows), "rising": map(cell_at, rows, reversed(rows))}
    return next((slope for slope, diagonal in diagonals.items() if set(diagonal) == set(cells)), None)


def _point(raw: Json, size: int) -> tuple[float, float]:
    row, col = map(float, raw)
    if not (-1 <= row < size + 1 and -1 <= col < size + 1):
        raise ValueError("it is far from the board")
    return row, col


def _route(points: list[tuple[float, float]]) -> tuple[Cell, ...]:
    """A line may stop short at its ends, but it turns at centres, and runs straight from cell to cell."""
    offsets = [max(abs(part % 1 - 0.5) for part in point) for point in points]
    if max(offsets) > 0.48 or max(offsets[1:-1], default=0) > _NEARLY:
        raise ValueError("it leaves the centres")
    turns = [(math.floor(row) + 1, math.floor(col) + 1) for row, col in points]
    route = turns[:1]
    for (row, col), (next_row, next_col) in pairwise(turns):
        down, right = next_row - row, next_col - col
        steps = math.gcd(down, right)
        if max(abs(down), abs(right)) != steps:
            raise ValueError("it cuts across cells")
        route += [(row + down // steps * n, col + right // steps * n) for n in range(1, steps + 1)]
    return tuple(cell_at(*place) for place in route)


def _behind(place: float, ahead: float) -> float:
    return place - math.copysign(0.5, ahead - place) if place == round(place) != ahead else place


def _small_sign(points: list[tuple[float, float]], key: str, size: int) -> tuple[Kind, Figure] | None:
    """An inequality sign of two strokes across an edge, or a small arrow between a cell and one of its edges."""
    if len(points) not in (2, 3) or max(math.dist(points[0], point) for point in points) > _LARGEST_SIGN:
        return None
    if key == "arrows" and len(points) == 2:
        inner, edge = sorted(points, key=lambda point: max(abs(part % 1 - 0.5) for part in point))
        if math.dist(inner, edge) > _LARGEST_SIGN / 2 or len(_cells_at(edge)) != 2:
            return None
        cell = cell_at(math.floor(inner[0]) + 1, math.floor(inner[1]) + 1)
        return Kind("outward chevrons" if edge == points[-1] else "inward chevrons", "", key), Figure((cell,))
    if key == "arrows" or len(points) == 2:
        return None
    first, tip, last = points
    mouth = (first[0] + last[0]) / 2, (first[1] + last[1]) / 2
    cells = _cells_at(((mouth[0] + tip[0]) / 2, (mouth[1] + tip[1]) / 2))
    if len(cells) != 2:
        return None
    across = cells[0].row == cells[1].row
    if abs(first[across] - last[across]) > _NEARLY / 2 or abs(tip[across] - mouth[across]) < _NEARLY:
        return None
    return Kind("signs on edges", "", key), Figure(cells, ">" if tip[across] > mouth[across] else "<")


def _line(shape: Entry, key: str, size: int) -> tuple[Kind, Figure]:
    points, colour = [_point(point, size) for point in shape["wayPoints"]], colour_name(shape.get("color"))
    (row, col), (last_row, last_col) = points[0], points[-1]
    if key != "arrows" and len(points) == 2 and min(abs(row - last_row), abs(col - last_col)) > size - 2 * _NEARLY:
        return Kind("diagonals", "", key), Figure((), "falling" if round(row) == round(col) else "rising")
    start, *others = (cell_at(math.floor(row) + 1, math.floor(col) + 1) for row, col in points)
    if others == [start, start]:
        arm, tip, _ = (max(abs(part % 1 - 0.5) for part in point) for point in points)
        return Kind("inward chevrons" if tip < arm else "outward chevrons", "", key), Figure((start,))
    if key == "arrows" and not (0 <= row < size and 0 <= col < size) and row != last_row and col != last_col:
        way = f"{'down' if last_row > row else 'up'}-{'right' if last_col > col else 'left'}"
        return Kind("outside arrows", "", key), Figure((start,), way)
    mark = _small_sign(points, key, size)
    if mark:
        return mark
    if key == "arrows":  # it may start on the rim of its circle, and so on the very edge of that cell
        ahead_row, ahead_col = points[1]
        points[0] = _behind(row, ahead_row), _behind(col, ahead_col)
    route = _route(points)
    if len(route) < 2:
        raise ValueError("it stays in one cell")
    pen = f"{shape.get('color')} {shape.get('thickness')}"
    return Kind("arrows" if key == "arrows" else "lines", colour, key), Figure(route, pen=pen)


def _beside(place: float) -> list[int]:
    """The row or column that a coordinate is in the middle of, or the two that it is between."""
    if abs(place % 1 - 0.5) < _NEARLY:
        return [math.floor(place) + 1]
    if abs(place - round(place)) < _NEARLY:
        return [round(place), round(place) + 1]
    raise ValueError("it is off centre")


def _pill(centre: tuple[float, float], width: float, height: float, angle: float) -> Figure:
    turn = math.radians(angle + 90 if height > width else angle)
    length = round(abs(width - height))
    steps = (step - length / 2 for step in range(min(length, 3) + 1))
    cells = (_cells_at((centre[0] + step * math.sin(turn), centre[1] + step * math.cos(turn))) for step in steps)
    return Figure(tuple(sorted(cell for (cell,) in cells)))


def _area(centre: tuple[float, float], width: float, height: float, size: int) -> Figure:
    """One rectangle that shades several cells."""
    spans = []
    for middle, length in zip(centre, (height, width), strict=True):
        low, high = middle - length / 2, middle + length / 2
        if any(abs(end - round(end)) > _NEARLY or not 0 <= round(end) <= size for end in (low, high)):
            raise ValueError("it does not follow the cells")
        spans.append(range(round(low) + 1, round(high) + 1))
    if not all(spans):
        raise ValueError("it covers no cell")
    return Figure(tuple(starmap(cell_at, product(*spans))))


def _cells_at(point: tuple[float, float]) -> tuple[Cell, ...]:
    return tuple(cell_at(row, col) for row in _beside(point[0]) for col in _beside(point[1]))


def _mark(shape: Entry, key: str, size: int) -> tuple[Kind, Figure]:
    centre, text = _point(shape["center"], size), str(shape.get("text", "")).strip()
    width, height, angle = (float(shape.get(name, 0)) for name in ("width", "height", "angle"))
    colour, is_round = colour_name(shape.get("backgroundColor")), shape.get("rounded")
    if is_round and not text and abs(width - height) > 1 - _NEARLY:
        return Kind("pills", colour, key), _pill(centre, width, height, angle)
    if not text and max(width, height) > 1 + 2 * _NEARLY:
        if is_round or angle:
            raise ValueError("it is too large for a mark")
        return Kind("squares", colour, key), _area(centre, width, height, size)
    if text and not all(0 <= part <= size for part in centre) and all(0.05 < part % 1 < 0.95 for part in centre):
        centre = math.floor(centre[0]) + 0.5, math.floor(centre[1]) + 0.5  # it may lean towards its arrow
    if text and all(abs(part - round(part)) < _ON_A_CORNER for part in centre):
        centre = round(centre[0]), round(centre[1])  # the digits of a quadruple may be placed one by one
    cells = _cells_at(centre)
    figure = Figure(cells, text)
    if not all(0 < cell.row <= size and 0 < cell.col <= size for cell in cells):
        if not text:
            raise ValueError("it is not on the board")
        return Kind("outside numbers", "", key), figure
    if len(cells) == 2 and text in (*LOWER_SECOND, *LOWER_FIRST) and not angle:
        return Kind("signs on edges", "", key), figure
    if text and not (len(cells) == 2 and is_round and text.isdigit()):
        return Kind({1: "texts in cells", 2: "letters on edges", 4: "numbers on corners"}[len(cells)], "", key), figure
    if abs(width - height) > _NEARLY or angle % 45:
        raise ValueError("it is no circle or square")
    form = "circles" if is_round else "diamonds" if angle % 90 else "squares"
    if len(cells) == 2 and width > _LARGEST_DOT:
        raise ValueError("it is no dot")
    edge = "dots" if is_round else f"{form} on edges"
    return Kind({1: form, 2: edge, 4: f"{form} on corners"}[len(cells)], colour, key), figure


def _is_unseen(shape: Json, size: int) -> bool:
    """A line through no points, a shape with no ink, or a blank beside the board, which only makes room there."""
    if not isinstance(shape, dict) or not shape:
        return False
    if "center" not in shape:
        return not shape.get("wayPoints") and shape.keys() <= _PEN
    try:
        is_outside = not all(0 <= part <= size for part in _point(shape["center"], size))
    except (ValueError, TypeError, OverflowError):
        return False
    inks = [shape[part] for part in ("backgroundColor", "borderColor", "stroke", "fill") if part in shape]
    is_clear = "backgroundColor" in shape and all(re.fullmatch(_CLEAR, str(ink)) for ink in inks)
    is_blank = is_outside and all(colour_name(ink) == "white" for ink in inks)
    return (is_clear or is_blank) and not str(shape.get("text", "")).strip()


def figures_in(drawings: dict[str, list[Json]], size: int) -> Figures:
    """Shapes in SudokuPad's form, by the key that holds them. What is no usual figure is of a kind such as
    `other lines`, which has no meaning.
    """
    found: Figures = defaultdict(list)
    first_of_name: dict[str, Kind] = {}
    seen: set[tuple[Kind, tuple[Cell, ...]]] = set()
    for key, shapes in drawings.items():
        for shape in (shape for shape in shapes if not _is_unseen(shape, size)):
            try:
                kind, figure = (_line if "wayPoints" in shape else _mark)(shape, key, size)
            except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
                kind, figure = Kind(f"other {key}", "", key), Figure(())
            kind = first_of_name.setdefault(str(kind), kind)
            if figure.text or (kind, figure.cells) not in seen:
                found[kind].append(figure)
                seen.add((kind, figure.cells))
    for kind in [kind for kind in found if str(kind) == "white lines"]:  # they make other lines hollow
        under = {line.cells for other in found if other.form == "lines" and other != kind for line in found[other]}
        found[kind] = [figure for figure in found[kind] if figure.cells not in under]
    return dict(found)


def split(figures: Figures, kinds: Collection[Kind]) -> Figures:
    """With the lines of these kinds sorted further: by their pen, or else by whether they lead to a circle."""
    circled = {figure.cells[0] for kind in figures if kind.form == "circles" for figure in figures[kind]}
    found = dict(figures)
    for kind in (kind for kind in kinds if kind.form == "lines" and len(figures[kind]) <= MOST_STROKES):
        lines = figures[kind]
        with_circles = [tree for tree in trees(line.cells for line in lines) if circled.intersection(cells_of(tree))]
        has_one_pen = len({line.pen for line in lines}) == 1
        parts: dict[object, list[Figure]] = defaultdict(list)
        for line in lines:
            parts[any(line.cells in tree for tree in with_circles) if has_one_pen else line.pen].append(line)
        if 1 < len(parts) <= _MOST_PENS:
            del found[kind]
            found |= {kind._replace(like=str(part[0].cells[0])): part for part in parts.values()}
    return found
