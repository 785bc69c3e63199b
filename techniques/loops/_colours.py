"""Inside and outside: the faces whose colours are tied together by lines and crosses."""

from itertools import pairwise

from deducer.basics.bits import each_bit, lowest_bit, mask_of, union
from deducer.basics.board import Cell, Cells, cell_at, first_cell
from deducer.basics.cache import remembered
from deducer.basics.edges import Edges
from deducer.basics.words import count, listed
from deducer.model.edge_layer import EdgeSet
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.rules.loops.track import OFF, ON, Track
from deducer.shapes import Area

Walk = list[Cell]
ColourClass = tuple[Cells, Cells]
"""The faces that have the colour of a first one, and those that have the other."""
_LONGEST_WALK_TOLD = 6


@remembered
def _faces(rows: int, cols: int) -> tuple[Cells, Cells]:
    """All the faces of so many rows and columns of points, and the ring of those that lie beyond them."""
    faces = [cell_at(row, col) for row in range(rows + 1) for col in range(cols + 1)]
    return mask_of(faces), mask_of(face for face in faces if face.row in (0, rows) or face.col in (0, cols))


class Colouring:
    """A step from face to face keeps the colour if it passes a cross, and changes it if it passes a line."""

    def __init__(self, track: Track, on: EdgeSet, unsettled: EdgeSet) -> None:
        self.track = track
        self.on = on
        faces, self.beyond = _faces(track.board.rows + track.on_borders, track.board.cols + track.on_borders)
        self._keeping = Edges.within(faces).less(track.faces(on | unsettled))
        self._changing = track.faces(on)
        self.classes: list[ColourClass] = []
        """The first has the outside."""
        uncoloured = self._keeping.beside(faces) | self._changing.beside(faces)
        start = self.beyond
        while start:
            reached = self._spread(start)[-1]
            self.classes.append(reached)
            uncoloured &= ~union(reached)
            start = lowest_bit(uncoloured)

    def _spread(self, start: Cells) -> list[ColourClass]:
        """What is reached after each step. The outside is one place."""
        keeping, changing = self._keeping, self._changing
        layers = [(start, 0)]
        while True:
            one, other = layers[-1]
            more = (
                one | keeping.beside(one) | changing.beside(other),
                other | keeping.beside(other) | changing.beside(one),
            )
            if more == layers[-1]:
                return layers
            layers.append(more)

    def walk(self, start: Cells, goal: Cells, changes: int) -> Walk:
        """A shortest one from some faces to some others, with an odd or even number of `changes` of colour."""
        layers = self._spread(start)
        steps = next(number for number, layer in enumerate(layers) if layer[changes] & goal)
        faces = [first_cell(layers[steps][changes] & goal)]
        for layer in reversed(layers[:steps]):  # back from the goal
            before = self._keeping.beside(faces[-1].bit) & layer[changes]
            if not before:
                changes = 1 - changes
                before = self._changing.beside(faces[-1].bit) & layer[changes]
            faces.append(first_cell(before))
        return faces[::-1]

    def across(self, link: EdgeSet, changes: int) -> Walk:
        """From one side of an open link to the other."""
        [sides] = self.track.faces(link).pairs()
        start, goal = each_bit(sides)
        return self.walk(start, goal, changes)

    def links(self, walk: Walk) -> EdgeSet:
        return union(self.track.crossed(Edges.within(face.bit | other.bit)) for face, other in pairwise(walk))

    def facts(self, walk: Walk) -> list[Fact]:
        links = self.links(walk)
        return self.track.are(links & self.on, ON) + self.track.are(links & ~self.on, OFF)

    def drawn(self, walk: Walk) -> list[Area]:
        """A walk that is too long to follow from its sentence alone."""
        if len(self._on_the_way(walk)) <= _LONGEST_WALK_TOLD:
            return []
        return [Area(mask_of(walk) & self.track.board.all, "the walk")]

    def _name(self, face: Cell) -> str:
        return str(face) if face in self.track.board else "the outside"

    def _on_the_way(self, walk: Walk) -> list[str]:
        start, *inner, end = map(self._name, walk)
        return [name for name in dict.fromkeys(inner) if name not in (start, end)]

    def _stretches(self, walk: Walk) -> list[str]:
        """In walking order, with a straight run as `r1c5 to r1c2`."""
        runs: list[Walk] = []
        for face in walk:
            if runs and self._goes_on(runs[-1], face):
                runs[-1].append(face)
            else:
                runs.append([face])
        names = []
        for run in runs:
            if run[0] not in self.track.board:
                names.append("the outside")
            elif len(run) > 2:
                names.append(f"{run[0]} to {run[-1]}")
            else:
                names += map(str, run)
        return names

    def _goes_on(self, run: Walk, face: Cell) -> bool:
        first, board = run[0], self.track.board
        if first not in board or face not in board:
            return first not in board and face not in board
        return first.row == face.row or first.col == face.col

    def told(self, walk: Walk) -> str:
        """For a loop on the borders, whose faces are cells."""
        start, end, inner = self._name(walk[0]), self._name(walk[-1]), self._on_the_way(walk)
        if not inner:
            by = ""
        elif len(inner) <= _LONGEST_WALK_TOLD:
            by = f" by way of {listed(inner)}"
        else:
            by = f" by way of {listed(self._stretches(walk[1:-1]))}"
        lines = (self.links(walk) & self.on).bit_count()
        crossed = count(lines, "line") if lines else "no line"
        sides = "opposite sides" if lines % 2 else "the same side"
        loop = self.track.words.loop
        return f"A walk from {start} to {end}{by} crosses {crossed}, so they are on {sides} of the {loop}."


def colouring(track: Track, state: State) -> Colouring:
    return Colouring(track, state.known(track, ON), state.open(track))
