"""Groups of a shade, or regions, that each have one of some named shapes, wherever they lie."""

from collections.abc import Iterable, Iterator, Mapping

from deducer.basics.board import Board, Cell, Cells, around, beside
from deducer.errors import PuzzleError, unknown
from deducer.model.model import Model
from deducer.model.shade import Shade
from deducer.model.variables import Fact, Var
from deducer.rules.general.terms import Worth
from deducer.rules.groups.places import NONE, InPlaces, NumberOfShapes, Place, ShapeNames
from deducer.rules.groups.shapes import as_cells
from deducer.rules.groups.words import Regions
from deducer.rules.regions.division import APART, TOGETHER
from deducer.rules.regions.pieces import MOST_PLACES, outlines


class GroupShapes:
    """Each group of a shade, or each region, has one of the `shapes`: a picture by name, or several of one name.

    With `equal_apart`, two of one name do not touch: regions by an edge, and groups at a corner. With `corners`, no
    two groups touch at a corner.
    """

    def __init__(
        self,
        of: Shade | Regions,
        shapes: Mapping[str, str | Iterable[str]],
        noun: str = "shape",
        *,
        equal_apart: bool = False,
        corners: bool = False,
    ) -> None:
        if not isinstance(of, Shade | Regions):
            raise PuzzleError("GroupShapes takes one shade, such as shading.shaded, or Regions")
        if not isinstance(shapes, Mapping) or not shapes:
            raise PuzzleError(f'expected shapes by name, such as {{"L": "###/#.."}}, found {shapes!r:.40}')
        self.of, self.noun, self.equal_apart, self.corners = of, noun, equal_apart, corners
        self.names = list(map(str, shapes))
        self._rule: InPlaces | None = None
        self.outlines: dict[Cells, int] = {}
        for shape, pictures in enumerate(shapes.values(), 1):
            for outline in map(as_cells, outlines([pictures] if isinstance(pictures, str) else pictures)):
                if self.outlines.setdefault(outline, shape) != shape:
                    raise PuzzleError("two of the shapes are one, turned or flipped")

    def add_to(self, model: Model) -> None:
        model.refuse_condition("GroupShapes")
        self._layer = ShapeNames(model, self.noun, self.names, may_be_none=isinstance(self.of, Shade))
        self._rule = InPlaces(self._layer, [*self._places(model.board), *self._outside(model.board)])
        model.add(self._rule)

    def at(self, cell: Cell) -> Var:
        """The name of the shape that a cell is in, or `none`."""
        return self._added.layer[cell]

    def size(self, cell: Cell) -> Worth:
        """The size of a cell's group, as a term."""
        sizes = {(self.names[shape - 1], outline.bit_count()) for outline, shape in self.outlines.items()}
        if len(sizes) > len(self.names):
            raise PuzzleError("for a size, all the shapes of one name must have as many cells")
        size_of = dict(sizes)
        return Worth(lambda name: size_of.get(name, 0), self.at(cell))

    def number(self, name: str, groups: int) -> NumberOfShapes:
        """The rule that so many groups have one shape."""
        if name not in self.names:
            raise unknown("shape", str(name), self.names)
        return NumberOfShapes(self._added, self.names.index(name) + 1, groups)

    @property
    def _added(self) -> InPlaces:
        if not self._rule:
            raise PuzzleError("add GroupShapes to the model before you ask it for anything")
        return self._rule

    def _places(self, board: Board) -> Iterator[Place]:
        moved = ((outline << cell, shape) for cell in board.cells for outline, shape in self.outlines.items())
        inside = [(cells, shape) for cells, shape in moved if not cells & ~board.all]
        if len(inside) > MOST_PLACES:
            raise PuzzleError(f"a {self.noun} has too many places to list; give GroupShapes fewer shapes")
        for cells, shape in inside:
            touching = around(cells) if isinstance(self.of, Shade) else beside(cells)
            unlike = touching & board.all & ~cells if self.equal_apart else 0
            names = self._layer.are(cells, shape) + self._layer.are_not(unlike, shape)
            yield Place(cells, shape, tuple(self._drawn(cells, board)), tuple(names))

    def _drawn(self, cells: Cells, board: Board) -> list[Fact]:
        if isinstance(self.of, Shade):
            fence = around(cells) if self.corners else beside(cells)
            return self.of.at(cells) + self.of.not_at(fence & board.all & ~cells)
        edges = self.of.edges
        inner = edges.within(cells)
        return edges.are(inner, TOGETHER) + edges.are(edges.round(cells) ^ inner, APART)

    def _outside(self, board: Board) -> Iterator[Place]:
        if isinstance(self.of, Shade):
            for cell in board.cells:
                yield Place(cell.bit, NONE, tuple(self.of.not_at(cell.bit)), (self._layer[cell].is_(NONE),))
