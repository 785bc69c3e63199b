"""What the page needs to edit a draft: its tools, the things on its board, its settings and its places."""

from contextlib import suppress
from functools import cache
from html import escape
from typing import Any

from deducer.basics.board import Board, Cell, cell_at
from deducer.basics.words import capital
from deducer.catalog.genre import Genre
from deducer.desk import pictures
from deducer.desk.draft import USUAL_SIZE, Draft
from deducer.errors import PuzzleError
from deducer.fields.base import Field, Flag, Items, Number, Place, cell_names
from deducer.fields.item_tools import Placing
from deducer.fields.sides import SIDES
from deducer.fields.tools import Tool
from deducer.formats.toml import inline
from deducer.model.variables import Json
from deducer.puzzle import DRAFT, ENTRIES, HEADINGS, Puzzle
from deducer.render.geometry import SIDE, middle, number
from deducer.workbench.places import every_place, in_words

Part = dict[str, Json]
_GAP = 8
"""How wide the place of an edge or a corner is."""
_SORTS = {2: "edge", 4: "corner"}


def editor(draft: Draft) -> Part:
    tools: dict[str, Part] = {}
    for key, tool in draft.tools:
        if tool.takes != "nothing":
            tools.setdefault(tool.name, _tool(draft.genre, tool))["keys"].append(key)
    things = [
        {"tool": tool.name, "name": thing.name, "cells": list(map(str, thing.place)), "text": thing.text}
        for _, tool, thing in draft.things()
        if thing.place
    ]
    return {
        "size": [draft.board.rows, draft.board.cols],
        "tools": list(tools.values()),
        "things": things,
        "settings": _settings(draft),
        "places": _places(draft),
    }


def in_a_setters_words(draft: Draft, puzzle: Puzzle, name: str, clue: Json) -> str:
    """An edit, by its tool and its place, where a file has a key and a table."""
    for key, tool in draft.tools:
        field = draft.fields[key]
        if isinstance(tool, Placing) and clue is not None and (name == key or name in field.clues(draft[key])):
            what = f"{tool.name} {tool.text_of(clue)}".strip()
            is_line = isinstance(clue, dict) and tool.takes == "outside" and tool.where == "line"
            place = tool.place_of(clue, draft.board)
            where = clue["line"] if is_line else " ".join(_name(cell, draft.board) for cell in place)
            return f"{what} at {where}"
    if clue is None:
        with suppress(PuzzleError):
            if puzzle.without_clue(name).clues.get(name) == "?":
                return f"change {name} to ?"
    return in_words(puzzle, name, clue)


def _tool(genre: Genre, tool: Tool[Any]) -> Part:
    return {
        "name": tool.name,
        "keys": [],
        "takes": tool.takes,
        "asks": tool.asks,
        "example": tool.example.strip(),
        "waits": tool.waits,
        "isOneKey": tool.is_one_key,
        "brushes": [[name, paint, pictures.swatch(tone) if tone else ""] for name, paint, tone in tool.brushes],
        "sign": _sign(genre, tool.name),
    }


@cache
def _sign(genre: Genre, tool_name: str) -> str:
    """The tool is tried on an empty board, so its sign is whatever the genre draws."""
    with suppress(PuzzleError, StopIteration):
        empty = Draft.new(genre, USUAL_SIZE)
        tool = next(tool for _, tool in empty.tools if tool.name == tool_name)
        place = _sample_place(tool)
        tried = empty.put(tool_name, place, tool.example.strip())
        if tool.takes == "outside":
            place = next(tried.things()).thing.place
        return pictures.close_up(tried, place)
    return ""


def _sample_place(tool: Tool[Any]) -> Place:
    places = {"outside": [(0, 2)], "cell": [(2, 2)], "edge": [(2, 2), (2, 3)], "point": [(2, 2)]}
    block = [(2, 2), (2, 3), (3, 3), (3, 2)]
    spots = places.get(tool.takes, block[:3] if tool.takes in ("path", "paint") else block)
    return tuple(cell_at(*spot) for spot in spots)


def _settings(draft: Draft) -> list[Part]:
    """The keys that no tool edits, and the tools that have no place. The genre's own come first."""
    edited = {key for key, _ in draft.tools} | {field.key for field in ENTRIES}
    own = {field.key for field in (*HEADINGS, *draft.genre.fields)}
    plain = [field for key, field in draft.fields.items() if key not in edited and not _is_side(field)]
    plain.sort(key=lambda field: (isinstance(field, Flag), field.key not in own, isinstance(field, Items)))
    on = {tool.name for _, tool, _ in draft.things()}
    switches = [tool.name for _, tool in draft.tools if tool.takes == "nothing"]
    return [
        *(_setting(draft, field) for field in plain),
        *({"tool": name, "label": capital(name), "value": name in on} for name in switches),
    ]


def _is_side(field: Field[Any]) -> bool:
    return isinstance(field, Number) and field.is_side


def _setting(draft: Draft, field: Field[Any]) -> Part:
    label = capital(field.words if isinstance(field, Flag) else field.key.replace("_", " "))
    value = draft[field.key]
    if not isinstance(field, Flag):
        written = field.write(value) if field.key in draft.values else ""
        value = written if isinstance(written, str) else inline(written)
    return {"key": field.key, "label": "A draft: more clues are to come" if field is DRAFT else label, "value": value}


def _places(draft: Draft) -> str:
    """Something to click on each cell, and outside, on edges and on corners if the genre has a tool for those."""
    board = draft.board

    def is_used(place: Place) -> bool:
        sort = _sort(place, board)
        return sort == "cell" or any(
            tool.takes in (sort, "point") and tool.fits(place, board) for _, tool in draft.tools
        )

    return "".join(_target(place, board) for place in every_place(board) if is_used(place))


def _sort(place: Place, board: Board) -> str:
    return _SORTS.get(len(place), "cell" if place[0] in board else "outside")


def _target(place: Place, board: Board) -> str:
    x, y = middle(place)
    wide = _GAP if len({cell.col for cell in place}) > 1 else SIDE
    high = _GAP if len({cell.row for cell in place}) > 1 else SIDE
    name = escape(" ".join(_name(cell, board) for cell in place))
    box = f'x="{number(x - wide / 2)}" y="{number(y - high / 2)}" width="{wide}" height="{high}"'
    data = f'class="at-{_sort(place, board)}" data-place="{name}" data-cells="{cell_names(place)}"'
    return f"<rect {box} {data}><title>{name}</title></rect>"


def _name(cell: Cell, board: Board) -> str:
    if cell in board:
        return str(cell)
    for side in SIDES:
        for line in range(1, len(side.blank(board)) + 1):
            if side.spot(line, board) == cell:
                return side.name(line)
    return str(cell)
