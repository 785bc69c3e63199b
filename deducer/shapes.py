"""What a rule or layer may draw. Every renderer knows these shapes, so a genre needs no renderer of its own.

Cells in row or column 0, or just past the board, are outside it: that is where outside clues go.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from deducer.basics.board import Board, Cell, Cells, around, cell_at
from deducer.basics.words import named

Tone = Literal[
    "land", "water", "shaded", "unshaded", "grey", "black", "white",
    "red", "green", "blue", "yellow", "purple", "orange", "teal", "pink",
]  # fmt: skip
HUES: tuple[Tone, ...] = ("red", "green", "blue", "orange", "teal", "pink", "purple", "yellow")
"""Last come those that the marks of a step use too."""
HATCHED, BARRED = "*", "x"
"""The marks of an `Area` that is shaded, and of one that something must keep out of."""


@frozen
class Shade:
    """A cell's background. `mark` is one ASCII character that stands for it where there is no colour.

    With a `meaning`, the key to the board explains it.
    """

    cell: Cell
    tone: Tone
    mark: str = ""
    meaning: str = ""


@frozen
class Label:
    """Text in a cell: a given `clue`, a solver's `entry`, or a small `note` in the corner.

    Outside the board, a `series` is numbers with spaces between, which are set one after another along their line.
    """

    cell: Cell
    text: str
    style: Literal["clue", "entry", "note", "series"] = "clue"
    struck: bool = False


@frozen
class Pencil:
    """The candidates of an open cell, out of 1 to `size`. Renderers show them only where they matter."""

    cell: Cell
    values: tuple[int, ...]
    size: int


@frozen
class Jotting:
    """A few characters that a solver jots at the foot of a cell, such as the regions that it can still join."""

    cell: Cell
    text: str
    meaning: str
    """For the key: what all such jottings tell."""


@frozen
class Edge:
    """What lies between two touching cells: a `wall` between regions, or nothing, because they are `joined`.

    A variable of two cells that draws neither is shown as `open`.
    """

    cell: Cell
    other: Cell
    style: Literal["wall", "joined", "open"] = "wall"


@frozen
class Course:
    """That the board has a loop, through the centres of cells or `on_borders`."""

    on_borders: bool


@frozen
class Segment:
    """A line of a loop that joins two cells, or runs between them `on_borders`. Unless it `is_on`, it is a cross."""

    cell: Cell
    other: Cell
    is_on: bool
    on_borders: bool


@frozen
class Bridge:
    """So many straight `links` between two cells, with a note if they are known to be `at_most` so many."""

    cell: Cell
    other: Cell
    links: int
    at_most: int | None = None


@frozen
class Split:
    """A black cell, parted by a diagonal, with a clue for the cells below it and one for those to its right."""

    cell: Cell
    down: str
    across: str


@frozen
class Cage:
    """A dashed outline just inside some cells, with a label in its first corner."""

    cells: Cells
    label: str = ""


@frozen
class Line:
    """A line through the centres of cells. `width` is a share of a cell.

    A hairline (0.04 or less) runs right through its end cells, and a line from outside stops at the board.
    A terminal lists it under its `meaning`, or else under the name of the rule that draws it.
    """

    cells: tuple[Cell, ...]
    tone: Tone = "grey"
    width: float = 0.25
    arrowhead: bool = False
    meaning: str = ""


@frozen
class Token:
    """A mark at the mean of some cells: in a cell, on an edge or on a corner. `size` is a share of a cell.

    `mark` is one ASCII character that stands for it in a terminal, where a key gives its `meaning`, or else its looks.
    With no `fill` it is only an outline.
    """

    cells: tuple[Cell, ...]
    form: Literal["circle", "square", "diamond", "none"] = "circle"
    size: float = 0.8
    fill: Tone | None = None
    text: str = ""
    mark: str = "o"
    meaning: str = ""


@frozen
class Area:
    """Some cells that an argument is about, such as a region's reach. They are hatched, or else each gets a letter.

    If a sentence points at it in place of a list, it `is_spoken_of`, and is listed wherever it cannot be drawn.
    """

    cells: Cells
    meaning: str
    mark: str = HATCHED
    is_spoken_of: bool = False

    def __str__(self) -> str:
        return f"{'Hatched' if self.mark == HATCHED else f'Marked {self.mark}'}: {named(self.cells)}."


@frozen
class Caption:
    """A line of text under the board, for what cannot be drawn on it."""

    text: str


Shape = (
    Shade | Label | Pencil | Jotting | Edge | Course | Segment | Bridge | Split | Cage | Line | Token | Area | Caption
)


def series_of(label: Label, board: Board) -> list[tuple[int, int, str]]:
    """Each number of a series, after how many places down and across from the label's cell it stands."""
    cell, numbers = label.cell, label.text.split()
    first = 1 - len(numbers) if cell.row < 1 or cell.col < 1 else 0
    is_upright = not 1 <= cell.row <= board.rows
    return [(place, 0, text) if is_upright else (0, place, text) for place, text in enumerate(numbers, first)]


def straight_line(cell: Cell, other: Cell) -> list[Cell]:
    """The cells from one to another, both included. There are none unless they share a row, column or diagonal."""
    down, across = other.row - cell.row, other.col - cell.col
    steps = max(abs(down), abs(across))
    if not steps or {abs(down), abs(across)} - {0, steps}:
        return []
    return [cell_at(cell.row + down * step // steps, cell.col + across * step // steps) for step in range(steps + 1)]


def hues_for(areas: Mapping[Cell, Cells], *, all_differ: bool = False) -> dict[Cell, Tone]:
    """Areas that touch get different colours, and with `all_differ` so do the others, while colours last.

    Each area is known by a cell, whose own colour it has if it can, so that it keeps it from picture to picture.
    """
    chosen: dict[Cell, Tone] = {}
    painted = dict.fromkeys(HUES, 0)
    uses: Counter[Tone] = Counter()
    for cell, area in areas.items():
        own, near = (3 * cell.row + cell.col) % len(HUES), around(area)
        hue = min(HUES[own:] + HUES[:own], key=lambda hue: (bool(painted[hue] & near), all_differ * uses[hue]))
        chosen[cell] = hue
        painted[hue] |= area
        uses[hue] += 1
    return chosen
