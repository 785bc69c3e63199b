"""A variable of two values on each edge of a grid: the walls of regions, or the lines of a loop."""

from deducer.basics.bits import bits, lowest
from deducer.basics.board import DOWN, RIGHT, Cells
from deducer.basics.edges import Edges
from deducer.model.model import Model
from deducer.model.variables import Fact, Var

EdgeSet = int
"""Some edges of one layer as the bits of an int: first those that lead right, and then those that lead down."""


class EdgeLayer:
    """The edges between some `points`, numbered as cells are. A state keeps its bitboards, as for a `Layer`."""

    def __init__(self, model: Model, points: Cells) -> None:
        self.points = points
        self.plane = points.bit_length() + DOWN
        self.all = self.packed(Edges.within(points))
        self.slot = model.add_bitboards(self.all, 0b11)
        self.vars: dict[int, Var] = {}

    def adopt(self, var: Var, ends: Cells) -> None:
        """Make a new variable that of the edge between two points."""
        var.keep_in(self.slot, self.within(ends))
        self.vars[lowest(var.spot)] = var

    def packed(self, edges: Edges) -> EdgeSet:
        return edges.right | edges.down << self.plane

    def unpacked(self, edges: EdgeSet) -> Edges:
        down = edges >> self.plane
        return Edges(edges ^ down << self.plane, down)

    def within(self, points: Cells) -> EdgeSet:
        """The edges that have both ends among some points."""
        return self.packed(Edges.within(points & self.points))

    def round(self, points: Cells) -> EdgeSet:
        """The edges that have an end among some points."""
        points &= self.points
        return (points | points >> RIGHT | (points | points >> DOWN) << self.plane) & self.all

    def ends(self, edges: EdgeSet) -> Cells:
        right, down = self.unpacked(edges)
        return right | right << RIGHT | down | down << DOWN

    def at(self, edges: EdgeSet) -> list[Var]:
        return [self.vars[edge] for edge in bits(edges)]

    def are(self, edges: EdgeSet, value: int) -> list[Fact]:
        return [Fact(self.vars[edge], 1 << value) for edge in bits(edges)]
