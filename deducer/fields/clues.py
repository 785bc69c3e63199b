"""Keys that most genres have: numbers, pearls and rooms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from deducer.basics.bits import mask_of
from deducer.basics.board import DOWN, LEFT, MAX_SIDE, RIGHT, UP, Board, Cell, cell_named
from deducer.errors import PuzzleError
from deducer.fields.base import Edit, Flag, Items, Place, cell_list, cell_names, table, whole_number
from deducer.fields.grid import Grid, GridField
from deducer.fields.pasted_grid import Rows
from deducer.fields.sketch import TOP_LEFT, Sketch
from deducer.fields.tools import Brush
from deducer.model.model import Model
from deducer.model.variables import Json
from deducer.shapes import Cage, Caption, Edge, Label, Shade, Shape, Token, Tone

LARGEST_SUM = 999
_PEARL_COLOURS: dict[int | str, Tone] = {"B": "black", "W": "white"}
NUMBERS = GridField(symbols="?")
"""Numbers from 1, and `?`."""
COUNTS = GridField(least=0, symbols="?")
"""Numbers from 0, and `?`."""


class Proviso(Flag):
    """A flag that changes a rule of its genre, and says so under the board."""

    def __init__(self, key: str, caption: str) -> None:
        super().__init__(key, caption)
        self.caption = caption

    def draw(self, value: bool, board: Board) -> Iterator[Shape]:
        if value:
            yield Caption(self.caption)


class Pearls(GridField):
    """`B` and `W`, drawn as black and white circles. Any other of the `symbols` is a grey one."""

    def __init__(self, symbols: str = "BW") -> None:
        super().__init__(least=None, symbols=symbols, clue_symbols=symbols, noun="circle")

    def brushes(self, value: Grid) -> list[Brush]:
        tones: dict[str, Tone] = {symbol: _PEARL_COLOURS.get(symbol, "grey") for symbol in self.symbols}
        return [(f"{tone.capitalize()} circle", symbol, tone) for symbol, tone in tones.items()]

    def draw(self, value: Grid, board: Board) -> Iterator[Shape]:
        for cell, token in value.filled():
            yield Token((cell,), size=0.7, fill=_PEARL_COLOURS.get(token, "grey"), mark=str(token))

    def from_sketch(self, sketch: Sketch) -> Json:
        symbols: dict[str, str] = {_PEARL_COLOURS.get(symbol, "grey"): symbol for symbol in self.symbols}
        pearls = {cell: symbols[fill] for cell, fill in sketch.circles.items() if fill in symbols}
        for cell in pearls:
            del sketch.circles[cell]
        return sketch.rows(pearls)


PEARLS = Pearls()


class Circles(GridField):
    """A number in a circle. A `?` is an empty circle."""

    def __init__(self, least: int = 1, most: Callable[[Board], int] = lambda board: len(board.cells)) -> None:
        super().__init__(least=least, symbols="?", most=most)

    def draw(self, value: Grid, board: Board) -> Iterator[Shape]:
        for cell, token in value.filled():
            yield Token((cell,), fill="white", mark="o" if token == "?" else "")
            if token != "?":
                yield Label(cell, str(token))

    def from_sketch(self, sketch: Sketch) -> Json:
        sketch.texts |= dict.fromkeys(sketch.take_backing(sketch.circles), "?")
        return super().from_sketch(sketch)


class Arrows(GridField):
    """A number with an arrow, as `2>`, and `?`."""

    ways: ClassVar[dict[str, int]] = {"^": UP, "v": DOWN, "<": LEFT, ">": RIGHT}
    _DRAWN = str.maketrans("^v<>", "\u2191\u2193\u2190\u2192")
    _TYPED = str.maketrans("\u2191\u2193\u2190\u2192V", "^v<>v")

    def __init__(self) -> None:
        tried = [f"{number}{arrow}" for number in range(MAX_SIDE // 2 + 1) for arrow in self.ways]
        example = "a number and an arrow, such as 2> or 0v"
        super().__init__(least=None, symbols="?", pattern="[0-9]{1,2}[<>^v]", example=example, words_tried=tried)

    def pointing(self, grid: Grid) -> Iterator[tuple[Cell, int, int]]:
        """Each cell with its number and its direction."""
        for cell, token in grid.filled():
            if token != "?":
                yield cell, int(str(token)[:-1]), self.ways[str(token)[-1]]

    def split(self, text: str) -> Rows:
        """Arrows may be typed as they are drawn."""
        return super().split(text.translate(self._TYPED))

    def typed(self, text: str, cell: Cell) -> int | str | None:
        return super().typed(text.translate(self._TYPED), cell)

    def draw(self, value: Grid, board: Board) -> Iterator[Shape]:
        for cell, token in value.filled():
            yield Label(cell, str(token).translate(self._DRAWN))

    def from_sketch(self, sketch: Sketch) -> Json:
        """An arrow with no number, or a bare cell among clues that are all grey, says no more than a `?`."""
        if sketch.texts and "grey" in sketch.shades.values():
            sketch.texts |= dict.fromkeys(sketch.take_backing(sketch.shades), "?")
        for cell, text in sketch.texts.items():
            typed = text.translate(self._TYPED)
            sketch.texts[cell] = "?" if typed.removeprefix("?") in self.ways else typed
        return super().from_sketch(sketch)


class Walls(GridField):
    """`#` is a black cell, and a number is one with a clue. Without its clue it is still black."""

    def __init__(self, most: Callable[[Board], int]) -> None:
        super().__init__(least=0, symbols="#", clue_symbols="", most=most)

    def brushes(self, value: Grid) -> list[Brush]:
        return [("Black cell", "#", "black")]

    def with_clue(self, value: Grid, name: str, clue: Json) -> Grid | None:
        numbered = (value.with_token(cell, 0) for cell in value.cells("#") if str(cell) == name)
        return super().with_clue(next(numbered, value), name, clue)

    def without_clue(self, value: Grid, name: str) -> Grid:
        return value.with_token(cell_named(name), "#")

    def could_hold(self, value: Grid, place: Place, model: Model) -> Iterable[Edit]:
        if len(place) > 1 or place[0] not in value.board:
            return []
        return [(str(place[0]), number) for number in range(self.most(model.board) + 1)]

    def draw(self, value: Grid, board: Board) -> Iterator[Shape]:
        for cell, token in value.filled():
            yield Shade(cell, "black", "#")
            if token != "#":
                yield Label(cell, str(token))

    def from_sketch(self, sketch: Sketch) -> Json:
        black = sketch.take_dark_cells()
        return sketch.rows(dict.fromkeys(black, "#") | self.take_clues(sketch, black))


class Rooms(GridField):
    """A label in each cell. Cells of one label that are connected make a room."""

    room = "room"

    def __init__(self, key: str = "rooms") -> None:
        super().__init__(key, words=True)

    def _grid(self, rows: Sequence[Sequence[str]]) -> Grid:
        grid = super()._grid(rows)
        bare = [cell for cell in grid.board.cells if grid[cell] is None]
        if bare:
            raise PuzzleError(f"{bare[0]} is in no room; give every cell its room's label", row=bare[0].row)
        _refuse_slip_of_case(grid)
        return grid

    def check(self, value: Grid, board: Board) -> None:
        if value.shape != (board.rows, board.cols):
            raise PuzzleError(
                "it is {}x{}; expected {}x{}, like the grid".format(*value.shape, board.rows, board.cols), key=self.key
            )

    def draw(self, value: Grid, board: Board) -> Iterator[Shape]:
        for cell in board.cells:
            for other in (cell.step(RIGHT), cell.step(DOWN)):
                if other in board and value[cell] != value[other]:
                    yield Edge(cell, other)

    def from_sketch(self, sketch: Sketch) -> Json:
        """A room's number is often small and in a corner. It is left in its cell, for a later field."""
        if not sketch.texts and all(corner == TOP_LEFT for _, corner in sketch.corner_texts):
            sketch.texts = {cell: text for (cell, _), text in sketch.corner_texts.items()}
            sketch.corner_texts.clear()
        return sketch.rooms()


def _refuse_slip_of_case(grid: Grid) -> None:
    """An `A` beside an `a` is surely another room only if the letters ran out, or if that makes one room a row."""
    labels = {label for _, label in grid.filled()}
    if len(labels) > len(ascii_lowercase) or len(grid.rooms()) == grid.board.rows:
        return
    for cell, label in grid.filled():
        for other in (cell.step(RIGHT), cell.step(DOWN)):
            if other in grid.board and label != grid[other] and str(label).lower() == str(grid[other]).lower():
                raise PuzzleError(
                    f"{label!r:.20} at {cell} and {grid[other]!r:.20} at {other} may be one room or two; "
                    "write one room in one letter case, and two rooms with different letters",
                    row=other.row,
                )


ROOMS = Rooms()


class CageClue(NamedTuple):
    cells: tuple[Cell, ...]
    total: int | None

    @staticmethod
    def read(raw: Json) -> "CageClue":
        entry = table(raw, ["cells"], ["sum"])
        cells = cell_list(entry["cells"])
        twice = [cell for cell in cells if cells.count(cell) > 1]
        if twice:
            raise PuzzleError(f"{twice[0]} is in the cage twice")
        return CageClue(cells, whole_number(entry["sum"], 1, LARGEST_SUM, "a sum") if "sum" in entry else None)

    def write(self) -> Json:
        return {"cells": cell_names(self.cells)} | ({"sum": self.total} if self.total else {})


class Cages(Items[CageClue]):
    def check(self, value: tuple[CageClue, ...], board: Board) -> None:
        for name, cage in self.named(value).items():
            outside = [cell for cell in cage.cells if cell not in board]
            if outside:
                raise PuzzleError(f"{name}: {outside[0]} is not on the {board.rows}x{board.cols} board", key=self.key)

    def draw(self, value: tuple[CageClue, ...], board: Board) -> Iterator[Shape]:
        return (Cage(mask_of(cells), str(total or "")) for cells, total in value)


def _cages_at(place: Place, model: Model) -> list[Json]:
    if place[0] not in model.board:
        return []
    most = len(place) * max(model.board.rows, model.board.cols)
    return [{"cells": cell_names(place), "sum": total} for total in range(1, most + 1)]


CAGES = Cages("cages", CageClue.read, CageClue.write, lambda cage: f"cage {min(cage.cells)}", _cages_at)
CAGES.edited_as("cage", "group", "cells", ["sum"], asks="the sum, if it has one", example="7", common=True)
