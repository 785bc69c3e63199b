"""SudokuPad's drawings as figures on the cells, sorted into kinds that look alike, such as `violet lines`."""

import colorsys
import math
import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from deducer.basics.board import Cell, cell_at
from deducer.model.variables import Json

from .fpuzzles_rules import Entry

_HUES = {15: "red", 45: "orange", 70: "yellow", 160: "green", 185: "teal", 250: "blue", 315: "violet", 345: "pink"}
"""Each with the angle at which it ends."""
_NEARLY, _LARGEST_DOT = 0.12, 0.5


class Figure(NamedTuple):
    cells: tuple[Cell, ...]
    """Along a line, or round a mark. They may be just outside the board."""
    text: str = ""


class Kind(NamedTuple):
    form: str
    colour: str
    key: str
    """The key of the link that holds it."""

    def __str__(self) -> str:
        return f"{self.colour} {self.form}".strip()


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
        steps = math.gcd(down := next_row - row, right := next_col - col)
        if max(abs(down), abs(right)) != steps:
            raise ValueError("it cuts across cells")
        route += [(row + down // steps * n, col + right // steps * n) for n in range(1, steps + 1)]
    return tuple(cell_at(*place) for place in route)


def _line(shape: Entry, key: str, size: int) -> tuple[Kind, Figure]:
    points, colour = [_point(point, size) for point in shape["wayPoints"]], colour_name(shape.get("color"))
    (row, col), (last_row, last_col) = points[0], points[-1]
    if key == "lines" and len(points) == 2 and {row, last_row} == {col, last_col} == {0, size}:
        return Kind("diagonals", "", key), Figure((), "falling" if row == col else "rising")
    start = cell_at(math.floor(row) + 1, math.floor(col) + 1)
    if key == "arrows" and not (0 <= row < size and 0 <= col < size) and row != last_row and col != last_col:
        way = f"{'down' if last_row > row else 'up'}-{'right' if last_col > col else 'left'}"
        return Kind("outside arrows", "", key), Figure((start,), way)
    if len(route := _route(points)) < 2:
        raise ValueError("it stays in one cell")
    return Kind(key, colour, key), Figure(route)


def _beside(place: float) -> list[int]:
    """The row or column that a coordinate is in the middle of, or the two that it is between."""
    if abs(place % 1 - 0.5) < _NEARLY:
        return [math.floor(place) + 1]
    if abs(place - round(place)) < _NEARLY:
        return [round(place), round(place) + 1]
    raise ValueError("it is off centre")


def _mark(shape: Entry, key: str, size: int) -> tuple[Kind, Figure]:
    rows, cols = map(_beside, _point(shape["center"], size))
    figure = Figure(tuple(cell_at(row, col) for row in rows for col in cols), str(shape.get("text", "")).strip())
    colour, width = colour_name(shape.get("backgroundColor")), float(shape.get("width", 0))
    is_inside = min(rows + cols) > 0 and max(rows + cols) <= size
    if figure.text:
        forms = {1: "texts in cells", 2: "letters on edges", 4: "numbers on corners"}
        return Kind(forms[len(figure.cells)] if is_inside else "outside numbers", "", key), figure
    if not is_inside or abs(width - float(shape.get("height", 0))) > _NEARLY or shape.get("angle"):
        raise ValueError("it is no circle or square on the board")
    if len(figure.cells) == 1:
        return Kind("circles" if shape.get("rounded") else "squares", colour, key), figure
    if len(figure.cells) > 2 or width > _LARGEST_DOT or not shape.get("rounded"):
        raise ValueError("it is no dot")
    return Kind("dots", colour, key), figure


def figures_in(drawings: dict[str, list[Json]], size: int) -> Figures:
    """What is no usual figure is of a kind such as `other lines`, which has no meaning."""
    found: Figures = defaultdict(list)
    for key, shapes in drawings.items():
        for shape in shapes:
            try:
                kind, figure = (_line if key in ("lines", "arrows") else _mark)(shape, key, size)
            except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
                kind, figure = Kind(f"other {key}", "", key), Figure(())
            found[next((known for known in found if str(known) == str(kind)), kind)].append(figure)
    return dict(found)
