"""The tools of a grid: typing in a cell, painting cells, and dividing the board into rooms."""

from collections.abc import Iterable, Sequence
from itertools import count, product
from string import ascii_lowercase
from typing import TYPE_CHECKING

from deducer.basics.board import Board, Cell
from deducer.errors import PuzzleError
from deducer.fields.tools import Brush, Place, Thing, Tool

if TYPE_CHECKING:
    from deducer.fields.grid import Grid, GridField, Token

_NEW, _GROW = "new", "grow"


class _GridTool(Tool["Grid"]):
    def remove(self, value: "Grid", board: Board, thing: Thing) -> "Grid":
        return _filled(value, thing.place, None)


class Typing(_GridTool):
    waits = True

    def __init__(self, field: "GridField", board: Board) -> None:
        super().__init__(field.noun, "cell")
        self.field, self.asks = field, field.choices()
        self.is_one_key = not field.pattern and (field.least is None or field.most(board) < 10)
        tried = ("3", *field.words_tried, "16/7", *field.symbols)
        self.example = next((text for text in tried if field.takes(text)), "")

    def things(self, value: "Grid", board: Board) -> list[Thing]:
        return [Thing(str(cell), (cell,), str(token)) for cell, token in value.filled() if token != "#"]

    def put(self, value: "Grid", board: Board, place: Place, text: str) -> "Grid":
        return _filled(value, place, self.field.typed(text or ".", place[0]))


class Painting(_GridTool):
    """Cells that all have the brush's paint already lose it. With `any_word`, a setter may name more brushes."""

    def __init__(self, name: str, brushes: Sequence[Brush], *, any_word: bool = False) -> None:
        super().__init__(name, "paint")
        self.brushes = [*brushes, ("Erase", "", None)]
        self._paints = [paint for _, paint, _ in brushes]
        self.example, self.asks = self._paints[0], f"another {name}" if any_word else ""

    def things(self, value: "Grid", board: Board) -> list[Thing]:
        return [Thing(str(cell), (cell,), str(token)) for cell, token in value.filled() if self._is_paint(token)]

    def put(self, value: "Grid", board: Board, place: Place, text: str) -> "Grid":
        if text and not self._is_paint(text):
            raise PuzzleError(f"{text!r:.40} cannot be painted{'; type one word' if self.asks else ''}")
        if text and any(value[cell] != text for cell in place):
            return _filled(value, place, text)
        return _filled(value, [cell for cell in place if self._is_paint(value[cell])], None)

    def _is_paint(self, token: "Token") -> bool:
        return token in self._paints or bool(self.asks and token and str(token).isalnum())


class Dividing(_GridTool):
    """A stroke makes a room, or grows the one in which it starts."""

    example = _NEW

    def __init__(self, name: str, *, covers_the_board: bool) -> None:
        super().__init__(name, "paint")
        self.brushes = [(f"A new {name}", _NEW, None), (f"Grow the {name} where the drag starts", _GROW, None)]
        self.covers_the_board = covers_the_board

    def things(self, value: "Grid", board: Board) -> list[Thing]:
        return [Thing(f"{self.name} {cells[0]}", tuple(cells)) for cells in value.rooms().values()]

    def put(self, value: "Grid", board: Board, place: Place, text: str) -> "Grid":
        grown = value[place[0]] if text == _GROW else None
        return _filled(value, place, grown or _unused_label(value))

    def remove(self, value: "Grid", board: Board, thing: Thing) -> "Grid":
        """Where every cell needs a room, it joins one beside it."""
        if not self.covers_the_board:
            return super().remove(value, board, thing)
        beside = (other for cell in thing.place for other in board.neighbours(cell) if other not in thing.place)
        label = value[next(beside, thing.place[0])]
        return _filled(value, thing.place, label)


def _filled(grid: "Grid", cells: Iterable[Cell], token: "Token") -> "Grid":
    for cell in cells:
        grid = grid.with_token(cell, token)
    return grid


def _unused_label(grid: "Grid") -> str:
    """In the manner of those that it has."""
    used = {str(label).lower() for _, label in grid.filled()}
    words = ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))
    labels = map(str, count(1)) if all(map(str.isdigit, used)) else words
    return next(label for label in labels if label not in used)
