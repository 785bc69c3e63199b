"""Where a loop may run, and what is known of it.

A loop joins *points* by *links*. The points are the centres of cells, or for a loop along borders their corners, each
numbered as the cell to its bottom right. A *face* is the square that has a point at its top left. So along borders the
faces are the cells.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from deducer.basics.bits import lowest_bit, mask_of, union
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, Cells, cell_named, cells_in
from deducer.basics.cache import remembered
from deducer.basics.edges import Edges
from deducer.errors import PuzzleError
from deducer.fields.base import expected
from deducer.model.edge_layer import EdgeLayer, EdgeSet
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var
from deducer.rules.loops.words import BorderWords, CentreWords

OFF, ON = 0, 1
CLOCKWISE = (UP, RIGHT, DOWN, LEFT)


class Degrees(NamedTuple):
    """The points that have at least so many of some links."""

    one: Cells
    two: Cells
    three: Cells


class Sketch(NamedTuple):
    """The links that are on and those that are open, and how many of each meet at the points."""

    on: EdgeSet
    open: EdgeSet
    lines: Degrees
    exits: Degrees

    @property
    def loose_ends(self) -> Cells:
        return self.lines.one ^ self.lines.two


class Track(EdgeLayer):
    no_branch: Rule
    """The rule that nearly every argument about a loop uses."""

    def __init__(self, model: Model, cells: Cells, *, on_borders: bool, name: str) -> None:
        self.board = model.board
        self.on_borders = on_borders
        self.key = f"{name}s"
        if any(answer.key == self.key for answer in model.answers):
            raise PuzzleError(f"the board already has a loop named {name!r}; give this one a name= of its own")
        top_corners = cells | (cells << RIGHT)
        corners = top_corners | (top_corners << DOWN)
        super().__init__(model, corners if on_borders else cells)
        self.words = (BorderWords if on_borders else CentreWords)(self.board, "loop" if name == "line" else name)
        self.between: dict[Cells, Var] = {}
        """The variable of each link, by the two cells that it joins or parts."""
        links = {self._cells_of(ends): ends for ends in self.unpacked(self.all).pairs()}
        for pair in sorted(links, key=cells_in):
            var = self.between[pair] = model.variable(
                "{} {} {}".format(name, *cells_in(pair)),
                mask_of((OFF, ON)),
                noun=self.words.noun(pair),
                label=("off", "on").__getitem__,
                phrase=self.words.phrase,
                cells=pair,
                answer=True,
            )
            var.wording = self.words
            self.adopt(var, links[pair])
        self.variables = list(self.between.values())
        model.answers.append(self)

    def _cells_of(self, ends: Cells) -> Cells:
        """The two cells that the link between two points joins, or along borders parts."""
        if not self.on_borders:
            return ends
        first = lowest_bit(ends)
        is_level = ends == first | (first << RIGHT)
        return first | (first >> (DOWN if is_level else RIGHT))

    def link(self, point: int, way: int) -> EdgeSet:
        """The link that leads one way from a point, or 0 if there is none."""
        other = point + way
        if point < 0 or other < 0:
            return 0
        return self.within((1 << point) | (1 << other))

    def face_sides(self, face: Cell) -> list[EdgeSet]:
        """Clockwise from the top."""
        far = face + DOWN + RIGHT
        return [self.link(face, RIGHT), self.link(far, UP), self.link(far, LEFT), self.link(face, DOWN)]

    def faces(self, links: EdgeSet) -> Edges:
        """The steps from face to face that cross some links."""
        right, down = self.unpacked(links)
        return Edges(down >> RIGHT, right >> DOWN)

    def crossed(self, steps: Edges) -> EdgeSet:
        """The links that some steps from face to face cross."""
        return self.packed(Edges(steps.down << DOWN & self.points, steps.right << RIGHT)) & self.all

    def degrees(self, links: EdgeSet) -> Degrees:
        right, down = self.unpacked(links)
        left, up = right << RIGHT, down << DOWN
        one_level, both_level = right | left, right & left
        one_upright, both_upright = down | up, down & up
        one = one_level | one_upright
        two = both_level | both_upright | (one_level & one_upright)
        three = (both_level & one_upright) | (both_upright & one_level)
        return Degrees(one, two, three)

    def sketch(self, state: State) -> Sketch:
        return state.memo(Track._sketch, self)

    def _sketch(self, state: State) -> Sketch:
        on, unsettled = state.known(self, ON), state.open(self)
        return Sketch(on, unsettled, self.degrees(on), self.degrees(unsettled))

    def line_through(self, points: Cells, on: EdgeSet) -> EdgeSet:
        """All the lines that are joined to some points."""
        return on & self.round(_joined(self.unpacked(on), points))

    def settled(self, links: EdgeSet, state: State) -> list[Fact]:
        """What is known of some links."""
        return self.are(links & state.known(self, ON), ON) + self.are(links & ~state.places(self, ON), OFF)

    def write(self, state: State) -> Json:
        return ["{} {}".format(*cells_in(pair)) for pair, var in self.between.items() if state.value(var) == ON]

    def read(self, value: Json) -> Iterator[Fact]:
        """Each entry is two cells, or more that a line runs through in turn. A closed loop leaves no other line."""
        on = 0
        for entry in [value] if isinstance(value, str) else value:
            words = entry.split() if isinstance(entry, str) else [str(word) for word in entry if word is not None]
            if len(words) < 2:
                raise expected('a line such as "r1c1 r1c2"', " ".join(words))
            on |= union(self.variable(*pair).spot for pair in pairwise(map(cell_named, words)))
        yield from self.are(on, ON)
        lines = self.degrees(on)
        has_no_end = lines.one == lines.two
        if on and has_no_end and self.line_through(lowest_bit(lines.one), on) == on:
            yield from self.are(self.all ^ on, OFF)

    def variable(self, cell: Cell, other: Cell) -> Var:
        if var := self.between.get(cell.bit | other.bit):
            return var
        raise PuzzleError(f"no line can run between {cell} and {other}")


@remembered
def _joined(lines: Edges, points: Cells) -> Cells:
    return lines.flood(points, -1)
