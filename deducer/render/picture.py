"""The one description of a picture that every renderer draws: the rules' shapes, and marks that point at them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeVar

from attrs import evolve, frozen

from deducer.basics.bits import mask_of
from deducer.basics.board import Board, Cell, Cells, beside, cells_in
from deducer.model.model import Model
from deducer.model.state import State
from deducer.rules.loops.words import WallWords
from deducer.shapes import Area, Caption, Course, Edge, Jotting, Label, Shade, Shape, Split, Token

S = TypeVar("S")
Meant = Shade | Token | Jotting | Area
Role = Literal["clue", "basis", "trial", "change", "broken"]
ROLES: dict[Role, str] = {
    "clue": "rule used",
    "basis": "rests on",
    "change": "changes",
    "broken": "breaks",
    "trial": "on trial",
}
"""What a mark says of its place, from the weakest to the strongest."""


@frozen
class Mark:
    """Points at some cells, or with `edge` at the side that two share. A `note` goes in the first one's corner."""

    role: Role
    cells: Cells
    edge: bool = False
    note: str = ""
    outlined: bool = True
    across: bool = False
    """An edge mark that runs from centre to centre, as a loop may."""
    absent: bool = False
    """An edge mark where there is no line, which must not look like one."""
    is_link: bool = False
    """An edge mark for the links between two places, which may lie far apart."""


@frozen
class Spot:
    """One candidate of a cell, or with no `value` the middle of some cells."""

    cells: Cells
    value: int | None = None


@frozen
class Tie:
    """A link of a chain."""

    start: Spot
    end: Spot
    strong: bool


@frozen
class Picture:
    board: Board
    shapes: tuple[Shape, ...]
    marks: tuple[Mark, ...] = ()
    pencilled: Cells = 0
    """The cells whose candidates matter."""
    removed: frozenset[Spot] = frozenset()
    ties: tuple[Tie, ...] = ()
    tentative: frozenset[Shape] = frozenset()
    """The shapes that hold only under a supposition."""
    shaded: Cells = 0
    entered: frozenset[Spot] = frozenset()
    """The candidates that a what-if places."""

    def every(self, kind: type[S]) -> list[S]:
        return [shape for shape in self.shapes if isinstance(shape, kind)]

    @property
    def captions(self) -> list[str]:
        return [caption.text for caption in self.every(Caption)]

    @property
    def is_dotted(self) -> bool:
        """Whether a loop runs along the borders, so that dots stand for the grid and its frame."""
        return any(course.on_borders for course in self.every(Course))

    @property
    def roles(self) -> list[Role]:
        used = {mark.role for mark in self.marks}
        return [role for role in ROLES if role in used]

    def since(self, earlier: "Picture") -> "Picture":
        """Without the captions that have been read under an earlier picture."""
        read = earlier.captions
        return evolve(self, shapes=tuple(s for s in self.shapes if not (isinstance(s, Caption) and s.text in read)))

    def meanings(self) -> dict[str, list["Meant"]]:
        """For a key: the shapes that have a meaning, by that meaning."""
        found: dict[str, list[Meant]] = {}
        for shape in self.shapes:
            if isinstance(shape, Meant) and shape.meaning:
                found.setdefault(shape.meaning, []).append(shape)
        return found

    def writing(self) -> Iterator[tuple[Cell, str]]:
        """Each cell that holds text, on the board or outside it."""
        for shape in self.shapes:
            if isinstance(shape, Label) and shape.style == "series":
                yield from ((shape.cell, number) for number in shape.text.split())
            elif isinstance(shape, Label):
                yield shape.cell, shape.text
            elif isinstance(shape, Split):
                yield from ((shape.cell, text) for text in (shape.down, shape.across))
            elif isinstance(shape, Token) and len(shape.cells) == 1:
                yield shape.cells[0], shape.text


Draw = Callable[[State], Picture]
"""Gives the bare board of a state. A page, with its many pictures, has a quicker way than `position`."""


def position(state: State, marked: Cells = 0, *, role: Role = "change", pencilled: Cells = 0) -> Picture:
    """The board as it stands, with some cells marked. The candidates of the `pencilled` cells are shown."""
    shapes = list(state.model.draw(state))
    bare = of_shapes(state.model, shapes, mask_of(shape.cell for shape in shapes if isinstance(shape, Shade)))
    return evolve(bare, marks=(Mark(role, marked),) if marked else (), pencilled=pencilled)


def of_shapes(model: Model, drawn: Iterable[Shape], shaded: Cells) -> Picture:
    """Each shape once, and each edge once, in reading order."""
    shapes: dict[Shape, None] = {}
    edges = dict(model.view(_edges))
    for shape in drawn:
        if not isinstance(shape, Edge):
            shapes[shape] = None
        elif shape.cell < shape.other:
            edges[shape.cell, shape.other] = shape
        else:
            edges[shape.other, shape.cell] = Edge(shape.other, shape.cell, shape.style)
    return Picture(model.board, (*shapes, *edges.values()), shaded=shaded)


def is_edge(cells: Cells) -> bool:
    return cells.bit_count() == 2 and bool(beside(cells & -cells) & cells)


def _edges(model: Model) -> dict[tuple[Cell, Cell], Edge]:
    walls = (var for var in model.variables if var.answer and isinstance(var.wording, WallWords | None))
    pairs = (cells_in(var.cells) for var in walls if is_edge(var.cells))
    return {(cell, other): Edge(cell, other, "open") for cell, other in pairs}
