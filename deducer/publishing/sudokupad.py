"""A link that opens a puzzle of digits in SudokuPad, in its own format of drawings."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from deducer.basics.bits import mask_of
from deducer.basics.board import Cell, Cells, beside, cell_at, cells_in
from deducer.basics.words import plain
from deducer.formats.links import sudokupad_link
from deducer.model.variables import Json
from deducer.publishing.sheet import Sheet
from deducer.render.svg_ink import INKS, THIN_INK, ink_of
from deducer.render.svg_shapes import is_lettered
from deducer.rules.digits.houses import NoRepeat
from deducer.shapes import Cage, Edge, Label, Line, Shade, Shape, Split, Token

_CELL = 64
"""What thicknesses and font sizes are measured against."""
_CLEAR, _WHITE = "#00000000", "#ffffff"

Part = tuple[str, Json]
"""One of the puzzle's lists, and an item for it."""


def link_with_drawings(sheet: Sheet) -> str:
    board, model = sheet.board, sheet.puzzle.model
    distinct = {rule.mask: rule for rule in model.rules_of(NoRepeat) if rule not in model.conditions}
    walls = {mask_of((it.cell, it.other)) for it in sheet.shapes if isinstance(it, Edge)}
    regions = [cells for cells in distinct if _border(cells, board.all) and _border(cells, board.all) <= walls]
    regions = regions if sum(regions) == board.all else []
    walls = walls.difference(*(_border(cells, board.all) for cells in regions))
    digits = {spot[0]: digit for spot, digit in sheet.answer.marks.items()}
    givens = {it.cell for it in sheet.shapes if isinstance(it, Label) and it.style == "clue" and it.cell in digits}
    lists: dict[str, list[Json]] = defaultdict(list)
    for shape in sheet.shapes:
        if isinstance(shape, Cage):
            is_sum = shape.label.isdigit() and shape.cells in distinct
            rules = {"unique": shape.cells in distinct} | ({"sum": int(shape.label)} if is_sum else {})
            lists["cages"].append({"cells": _places(shape.cells), "value": shape.label} | rules)
        elif isinstance(shape, Edge) and mask_of((shape.cell, shape.other)) not in walls:
            continue
        elif not (isinstance(shape, Label) and shape.style == "clue" and shape.cell in givens):
            for name, item in _drawn(shape, sheet):
                lists[name].append(item)
    rectangle = [[cell_at(row + 1, col + 1) for col in range(board.cols)] for row in range(board.rows)]
    answer = [digits.get(cell, ".") for row in rectangle for cell in row]
    metadata = {
        "title": plain(sheet.heading.title),
        "author": plain(sheet.puzzle.author),
        "rules": "\n\n".join(map(plain, sheet.paragraphs)),
        # A character a cell, so a ? lets a longer number pass.
        "solution": "".join(digit if len(digit) == 1 else "?" for digit in answer),
    }
    is_latin = all(mask_of(line) in distinct for line in board.lines.values())
    data = {
        "cellSize": 50,
        "cells": [[{"value": digits[cell]} if cell in givens else {} for cell in row] for row in rectangle],
        "regions": list(map(_places, regions)),
        "metadata": metadata | ({} if is_latin else {"norowcol": True}),
        **lists,
    }
    return sudokupad_link("scl", data)


def _border(cells: Cells, board: Cells) -> set[Cells]:
    return {cell.bit | other.bit for cell in cells_in(cells) for other in cells_in(beside(cell.bit) & board & ~cells)}


def _places(cells: Cells) -> list[list[int]]:
    return [[cell.row - 1, cell.col - 1] for cell in cells_in(cells)]


def _middle(cells: Sequence[Cell], down: float = 0, right: float = 0) -> list[float]:
    row, col = sum(cell.row for cell in cells) / len(cells), sum(cell.col for cell in cells) / len(cells)
    return [round(row - 0.5 + down, 3), round(col - 0.5 + right, 3)]


def _beyond(start: list[float], end: list[float], distance: float) -> list[float]:
    """So far from the start towards the end."""
    return [round(a + (b - a) * distance / math.dist(start, end), 3) for a, b in zip(start, end, strict=True)]


def _words(centre: list[float], text: str, share: float) -> Part:
    size = round(_CELL * min(share, 1.5 / max(len(text), 1)))
    return "overlays", {"center": centre, "width": 0.25, "height": 0.25, "text": text, "fontSize": size}


def _drawn(shape: Shape, sheet: Sheet) -> Iterator[Part]:
    if isinstance(shape, Shade):
        centre = _middle([shape.cell])
        yield "underlays", {"center": centre, "width": 1, "height": 1, "backgroundColor": INKS[shape.tone]}
        if is_lettered(shape):
            yield _words(_middle([shape.cell], 0.36, 0.36), shape.mark, 0.18)
    elif isinstance(shape, Label):
        is_note = shape.style == "note"
        yield _words(_middle([shape.cell], -0.33 if is_note else 0), shape.text, 0.22 if is_note else 0.5)
    elif isinstance(shape, Edge):
        pair = shape.cell, shape.other
        down, right = (0.5, 0) if shape.cell.row == shape.other.row else (0, 0.5)
        ends = [_middle(pair, -down, -right), _middle(pair, down, right)]
        yield "lines", {"wayPoints": ends, "color": "#000000", "thickness": 5, "target": "overlay"}
    elif isinstance(shape, Split):
        yield from _split(shape)
    elif isinstance(shape, Line):
        yield _line(shape, sheet)
    elif isinstance(shape, Token):
        yield _token(shape)


def _split(split: Split) -> Iterator[Part]:
    cell = [split.cell]
    yield "underlays", {"center": _middle(cell), "width": 1, "height": 1, "backgroundColor": INKS["black"]}
    yield "lines", {"wayPoints": [_middle(cell, -0.5, -0.5), _middle(cell, 0.5, 0.5)], "color": _WHITE, "thickness": 2}
    for text, centre in ((split.down, _middle(cell, 0.22, -0.2)), (split.across, _middle(cell, -0.2, 0.2))):
        if text:
            name, words = _words(centre, text, 0.34)
            yield name, words | {"color": _WHITE, "textStroke": _CLEAR}


def _line(line: Line, sheet: Sheet) -> Part:
    points = [_middle([cell]) for cell in line.cells]
    if len(points) > 1 and line.cells[0] not in sheet.board:
        points = [_beyond(points[0], points[1], 0.4), _beyond(points[0], points[1], math.dist(*points[:2]) / 2 - 0.03)]
    elif len(points) > 1 and line.arrowhead:
        points[0] = _beyond(points[0], points[1], 0.4)
    elif len(points) > 1 and line.width <= 0.04:  # it runs right through its end cells
        for end, inner in ((0, 1), (-1, -2)):
            points[end] = _beyond(points[end], points[inner], -math.dist(points[end], points[inner]) / 2)
    ink = ink_of(line)
    drawn = {"wayPoints": points, "color": ink, "thickness": round(line.width * _CELL, 1)}
    return ("arrows", drawn | {"headLength": 0.3}) if line.arrowhead else ("lines", drawn)


def _token(token: Token) -> Part:
    side = round(token.size / (math.sqrt(2) if token.form == "diamond" else 1), 3)
    fill = INKS[token.fill] if token.fill else _CLEAR
    if token.fill == "black":
        fill = "#000000"
    is_inside = len(token.cells) == 1
    is_rimmed = token.fill in (None, "white") and token.form != "none"
    drawn = {
        "center": _middle(token.cells),
        **{"width": side, "height": side, "rounded": token.form == "circle"},
        "backgroundColor": fill,
        "borderColor": (THIN_INK if is_inside else "#000000") if is_rimmed else fill,
    }
    if token.form == "diamond":
        drawn["angle"] = 45
    if token.text:
        size = round(_CELL * min(0.33, 1.7 * token.size / len(token.text)))
        drawn |= {"text": token.text, "fontSize": size} | ({"color": _WHITE} if token.fill == "black" else {})
    return "underlays" if is_inside and token.fill != "white" else "overlays", drawn
