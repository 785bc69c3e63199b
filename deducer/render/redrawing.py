"""The shapes of one state after another, without drawing again what has not changed."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress, count
from operator import ne

from deducer.basics.bits import bits
from deducer.basics.board import Board, Cell, Cells, cells_in
from deducer.model.drawings import Drawing
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Layer, Var
from deducer.render.picture import Picture, of_shapes
from deducer.rules.shading.layer import Shading
from deducer.shapes import HUES, Label, Shade, Shape, Token

Drawer = Layer | Drawing | Var
"""What draws some shapes. A shading's cells are drawn one by one, so there it is a variable."""


def own_cell(shape: Shape, board: Board) -> Cell | None:
    """The cell of a shape that looks the same whatever lies outside that cell."""
    if isinstance(shape, Token) and len(shape.cells) == 1:
        cell = shape.cells[0]
    elif isinstance(shape, Label) or (isinstance(shape, Shade) and shape.tone not in HUES):
        cell = shape.cell
    else:
        return None
    return cell if cell in board else None


class Redrawer:
    """Its pictures leave out the shapes that have an `own_cell`, but for those in the `fresh` cells."""

    def __init__(self, model: Model) -> None:
        self._board = model.board
        self._state = model.start
        self._blank = State.blank(model)
        self._shadings = {layer.slot: layer for layer in model.layers if isinstance(layer, Shading)}
        self._in_cells: dict[Cell, dict[Drawer, list[Shape]]] = defaultdict(dict)
        self._elsewhere: dict[Drawer, list[Shape]] = {}
        self._drawn: dict[Drawer, list[Shape]] = {}
        self._shaded: Cells = 0
        self._changed: Cells = 0
        self.fresh: Cells = 0

        self._readers: dict[int, list[Drawer]] = defaultdict(list)
        layers = [layer for layer in model.layers if layer.slot not in self._shadings]
        cells = [var for var in model.variables if var.slot in self._shadings]
        for var in cells:
            self._readers[var].append(var)
        rules = [rule for rule in model.rules if type(rule).draw is not Rule.draw]
        # Clues are many, and each draws only what it reads. The other rules may draw notes on anything.
        self._always: list[Drawer] = [*layers, *(rule for rule in rules if not rule.clue)]
        clues = [rule for rule in rules if rule.clue]
        for clue in clues:
            for var in clue.variables:
                self._readers[var].append(clue)
            if clue in model.conditions:
                self._readers[model.conditions[clue].var].append(clue)
        for drawing in model.drawings:
            for var in drawing.variables:
                self._readers[var].append(drawing)
        drawers: list[Drawer] = [*layers, *cells, *rules, *model.drawings]
        self._order = {drawer: place for place, drawer in enumerate(drawers)}
        self._redraw(drawers)

    def next_picture(self) -> None:
        """Begin another picture. What changed in the last stays fresh, since it may have been drawn as on trial."""
        self.fresh, self._changed = self._changed, 0

    def position(self, state: State) -> Picture:
        if state is not self._state:
            differing = compress(count(), map(ne, state.domains, self._state.domains))
            variables = [*differing, *bits(state.placed ^ self._state.placed)]
            self._state = state
            self._redraw({*self._always, *(drawer for var in variables for drawer in self._readers[var])})
        in_cells = (shapes for cell in cells_in(self.fresh) for shapes in self._in_cells[cell].values())
        elsewhere = (self._elsewhere[drawer] for drawer in sorted(self._elsewhere, key=self._order.__getitem__))
        return of_shapes(state.model, (shape for shapes in (*in_cells, *elsewhere) for shape in shapes), self._shaded)

    def _redraw(self, drawers: Iterable[Drawer]) -> None:
        for drawer in drawers:
            old = self._drawn.get(drawer, [])
            new = list(self._shapes(drawer))
            if old == new:
                continue
            self._drawn[drawer] = new
            self._rub_out(drawer, old)
            self._put_in(drawer, new)
            for shape in set(old).symmetric_difference(new):
                cell = own_cell(shape, self._board)
                if cell:
                    self._changed |= cell.bit
        self.fresh |= self._changed

    def _rub_out(self, drawer: Drawer, shapes: list[Shape]) -> None:
        self._elsewhere.pop(drawer, None)
        for shape in shapes:
            cell = own_cell(shape, self._board)
            if cell:
                self._in_cells[cell].pop(drawer, None)
            if isinstance(shape, Shade):
                self._shaded &= ~shape.cell.bit

    def _put_in(self, drawer: Drawer, shapes: list[Shape]) -> None:
        for shape in shapes:
            cell = own_cell(shape, self._board)
            by_drawer = self._in_cells[cell] if cell else self._elsewhere
            by_drawer.setdefault(drawer, []).append(shape)
            if isinstance(shape, Shade):
                self._shaded |= shape.cell.bit

    def _shapes(self, drawer: Drawer) -> Iterable[Shape]:
        if isinstance(drawer, Var):
            return self._shadings[drawer.slot].draw(self._blank.knowing([self._state.fact(drawer)]))
        return drawer.draw(self._state)
