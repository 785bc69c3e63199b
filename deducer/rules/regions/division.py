"""A division of the board into connected regions, which the solver must find."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import combinations

from deducer.basics.bits import bits, highest, lowest, union
from deducer.basics.board import RIGHT, Cell, Cells, beside, cells_in, first_cell
from deducer.basics.cache import Viewed
from deducer.basics.edges import Edges
from deducer.errors import PuzzleError
from deducer.fields.base import Items, cell_list, cell_names, expected
from deducer.fields.rows import as_rows, filled_cells
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.edge_layer import EdgeLayer
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var
from deducer.shapes import Edge, Shape

APART, TOGETHER = 0, 1
_MOST_CHARTS = 600


class Regions:
    """Whether two cells share a region: a variable for each edge, and for each pair up to `notes` steps apart.

    `size` is that of every region, or unless `is_equal`, the most that one may have.
    """

    key = "regions"

    def __init__(self, model: Model, size: int, *, notes: int = 1, is_equal: bool = True) -> None:
        self.board = model.board
        self.size = size
        self.count = len(self.board.cells) // size
        self.floor = Edges.within(self.board.all)
        self.edges = EdgeLayer(model, self.board.all)
        self.pairs: dict[Cells, Var] = {}
        self.noted: dict[Cell, Cells] = defaultdict(int)
        """For each cell, those that it has a variable with."""
        for cell in self.board.cells:
            near = cell.bit
            for _ in range(max(1, min(notes, size - 1))):
                near |= beside(near) & self.board.all
            for other in cells_in(near & -cell.bit << 1):
                self._add_pair(model, cell, other)
        if not self.pairs:
            raise PuzzleError("a board of one cell cannot be divided")
        self.variables = list(self.pairs.values())
        self._slice = slice(self.variables[0], self.variables[-1] + 1)
        self._chart = lru_cache(_MOST_CHARTS)(partial(KnownRegions, self))
        model.answers.append(self)
        model.add(SameRegion(self) if is_equal else WallsPart(self))

    def _add_pair(self, model: Model, cell: Cell, other: Cell) -> None:
        touch = cell.distance(other) == 1
        labels = ("wall", "joined") if touch else ("apart", "together")

        def phrase(fact: Fact) -> str:
            apart = f"there is a wall between {cell} and {other}" if touch else f"{cell} and {other} are apart"
            neither = f"{cell} and {other} can be neither together nor apart"
            return (neither, apart, f"{cell} and {other} share a region", f"{fact.var} is open")[fact.values]

        self.pairs[cell.bit | other.bit] = model.variable(
            f"{'edge' if touch else 'pair'} {cell} {other}",
            0b11,
            noun=f"the {'edge between' if touch else 'pair'} {cell} and {other}",
            label=labels.__getitem__,
            phrase=phrase,
            cells=cell.bit | other.bit,
            answer=touch,
            supposed=touch,
        )
        if touch:
            self.edges.adopt(self.pairs[cell.bit | other.bit], cell.bit | other.bit)
        self.noted[cell] |= other.bit
        self.noted[other] |= cell.bit

    def joined(self, edges: Edges) -> list[Fact]:
        return self.edges.are(self.edges.packed(edges), TOGETHER)

    def walls(self, edges: Edges) -> list[Fact]:
        return self.edges.are(self.edges.packed(edges), APART)

    def chart(self, state: State) -> "KnownRegions":
        """Many positions share one, since most steps are about digits."""
        return state.memo(Regions._charted, self)

    def _charted(self, state: State) -> "KnownRegions":
        return self._chart(bytes(state.domains[self._slice]))

    def same(self, cnf: Cnf, cell: Cell, other: Cell) -> int:
        """A literal that is true when two cells share a region."""
        if cell == other:
            return TRUE
        if var := self.pairs.get(pair := cell.bit | other.bit):
            return cnf.lit(var, TOGETHER)
        if cell.distance(other) >= self.size:
            return FALSE
        if named := self._named(cnf):
            return cnf.any_of(cnf.all_of((inside[cell], inside[other])) for inside in named)
        return cnf.once((self, pair), cnf.new)

    def name_in(self, cnf: Cnf, named: Sequence[Mapping[Cell, int]]) -> None:
        """Tie the pairs to a literal for each region and cell. Keeping each connected is left to the caller."""
        self._named(cnf).extend(named)
        for cell in self.board.cells:
            cnf.exactly_one([inside[cell] for inside in named])
        for pair, var in self.pairs.items():
            (cell, other), together = cells_in(pair), cnf.lit(var, TOGETHER)
            for inside in named:
                cnf.add(-inside[cell], -inside[other], together)
                cnf.add(-together, -inside[cell], inside[other])
                cnf.add(-together, inside[cell], -inside[other])
        for cell, other in combinations(self.board.cells, 2):
            for inside in named if cell.distance(other) >= self.size else ():
                cnf.add(-inside[cell], -inside[other])

    def _named(self, cnf: Cnf) -> list[Mapping[Cell, int]]:
        return cnf.once(self, list)

    def areas(self, state: State) -> list[Cells]:
        """The regions of a finished state."""
        return list(self.chart(state).floor.areas(self.board.all))

    def write(self, state: State) -> Json:
        numbers = {cell: number for number, area in enumerate(self.areas(state), 1) for cell in cells_in(area)}
        return as_rows(self.board, numbers.get)

    def read(self, value: Json) -> Iterator[Fact]:
        labels = dict(filled_cells(self.board, value))
        for pair, var in self.pairs.items():
            cell, other = cells_in(pair)
            if var.answer and cell in labels and other in labels:
                yield var.is_(labels[cell] == labels[other])


class KnownRegions(Viewed):
    """What is known of the regions, as a person keeps it: fragments, walls, and fragments that are apart.

    A fragment is a set of cells known to share a region. It need not be connected yet.
    """

    def __init__(self, regions: Regions, domains: Sequence[int]) -> None:
        self.regions = regions
        self.fragments: dict[int, Cells] = {cell: cell.bit for cell in regions.board.cells}
        """The fragment of each cell."""
        self._links: list[Cells] = []
        self._splits: list[Cells] = []
        edges = [[0, 0], [0, 0]]
        for (pair, var), domain in zip(regions.pairs.items(), domains, strict=True):
            if domain != 0b11:
                cell, other, together = lowest(pair), highest(pair), domain == 1 << TOGETHER
                if var.answer:
                    edges[together][other - cell != RIGHT] |= 1 << cell
                if not together:
                    self._splits.append(pair)
                elif self.fragments[cell] != self.fragments[other]:
                    self._links.append(pair)
                    merged = self.fragments[cell] | self.fragments[other]
                    self.fragments.update(dict.fromkeys(cells_in(merged), merged))
        self.floor = regions.floor.less(Edges(*edges[APART]))
        """The edges that are not walls."""
        self.open = self.floor.less(Edges(*edges[TOGETHER]))
        """The edges that are not settled."""
        self.unjoined = regions.floor.less(Edges(*edges[TOGETHER]))

    @cached_property
    def foes(self) -> dict[Cells, Cells]:
        """For each fragment, the cells known to be in other regions."""
        foes = dict.fromkeys(self.fragments.values(), 0)
        for pair in self._splits:
            one, other = self.fragments[lowest(pair)], self.fragments[highest(pair)]
            foes[one] |= other
            foes[other] |= one
        return foes

    @cached_property
    def large(self) -> list[Cells]:
        """The fragments of several cells."""
        return [fragment for fragment in dict.fromkeys(self.fragments.values()) if fragment & fragment - 1]

    def whole(self, cells: Cells) -> Cells:
        """These cells with the rest of their fragments."""
        return cells | union(fragment for fragment in self.large if fragment & cells)

    def why_together(self, cells: Cells) -> list[Fact]:
        """The joins that link those of these cells that lie in one fragment."""
        whole = self.whole(cells)
        links = [pair for pair in self._links if pair & whole]
        while True:
            once = twice = 0
            for pair in links:
                twice |= once & pair
                once |= pair
            if not (dead_ends := once & ~twice & ~cells):
                return [self.regions.pairs[pair].is_(TOGETHER) for pair in links]
            links = [pair for pair in links if not pair & dead_ends]

    def why_apart(self, cells: Cells, others: Cells) -> list[Fact]:
        """Why some cells of one fragment are apart from some others."""
        own, facts, ends = self.whole(cells), [], cells | others
        while others:
            foe = self.fragments[lowest(others)]
            splits = [pair for pair in self._splits if pair & own and pair & foe]
            split = max(splits, key=lambda pair: (pair & ends).bit_count())
            facts.append(self.regions.pairs[split].is_(APART))
            ends |= split
            others &= ~foe
        return facts + self.why_together(ends)


class SameRegion(BoardRule):
    """Two cells share a region when joined edges link them, in fewer steps than a region has cells."""

    regions: Regions
    is_definition = True

    @property
    def name(self) -> str:
        return "the rule that a region is connected"

    @property
    def variables(self) -> Sequence[Var]:
        return self.regions.variables

    def holds(self, state: State) -> bool:
        area_of = {cell: area for area in self.regions.areas(state) for cell in bits(area)}
        return all(state.allows(var.is_(not pair & ~area_of[lowest(pair)])) for pair, var in self.regions.pairs.items())

    def encode(self, cnf: Cnf) -> None:
        regions, board = self.regions, self.regions.board
        edges = [(cells_in(pair), cnf.lit(regions.pairs[pair], TOGETHER)) for pair in regions.floor.pairs()]
        for cell in board.cells:
            mates = {other: regions.same(cnf, cell, other) for other in board.cells}
            for (one, other), joined in edges:
                if cell not in (one, other):
                    cnf.add(-mates[one], -joined, mates[other])
                    cnf.add(-mates[other], -joined, mates[one])
                    cnf.add(-mates[one], -mates[other], joined)
            self._walks(cnf, cell, mates)

    def _walks(self, cnf: Cnf, start: Cell, mates: dict[Cell, int]) -> None:
        """A mate within k steps touches one within k - 1. The steps of any walk have the parity of its distance."""
        board, longest = self.regions.board, self.regions.size - 1
        nearer = {start: TRUE}
        for steps in range(1, longest + 1):
            within = {}
            for cell in board.cells:
                if (distance := start.distance(cell)) < 2:
                    within[cell] = mates[cell]
                elif distance <= steps and (steps - distance) % 2 == 0:
                    within[cell] = mates[cell] if steps + 2 > longest else cnf.new()
                    cnf.add(-within[cell], *(nearer.get(other, FALSE) for other in board.neighbours(cell)))
                    if within[cell] != mates[cell]:
                        cnf.add(-within[cell], mates[cell])
            nearer = within

    def draw(self, state: State) -> Iterable[Shape]:
        for pair in self.regions.floor.pairs():
            if state[var := self.regions.pairs[pair]].bit_count() == 1:
                cell, other = cells_in(pair)
                yield Edge(cell, other, "joined" if state.value(var) == TOGETHER else "wall")


class WallsPart(SameRegion):
    """For regions that may be large, only the walls that turn out to lie inside one are ruled out."""

    def encode(self, cnf: Cnf) -> None:
        """It is all in `cuts`."""

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        regions, chart = self.regions, self.regions.chart(state)
        for pair in regions.floor.less(chart.floor).pairs():
            if chart.fragments[lowest(pair)] & pair == pair:
                yield [cnf.lit(regions.pairs[pair], TOGETHER), *(-cnf.fact(fact) for fact in chart.why_together(pair))]


class Wall(Rule):
    """A region border that is drawn in advance."""

    edge: Var
    label: str

    @property
    def name(self) -> str:
        return "the wall between {} and {}".format(*cells_in(self.edge.cells))

    @property
    def clue(self) -> str:
        return self.label

    @property
    def variables(self) -> Sequence[Var]:
        return [self.edge]

    def holds(self, state: State) -> bool:
        return state.knows(self.edge.is_(APART))

    def encode(self, cnf: Cnf) -> None:
        cnf.add(cnf.lit(self.edge, APART))


def _wall(raw: Json) -> Cells:
    cells = cell_list(raw)
    if len(cells) != 2:
        raise expected('two cells, such as "r1c1 r1c2"', raw)
    if cells[0].distance(cells[1]) != 1:
        raise PuzzleError(f"{cells[0]} and {cells[1]} do not touch, so no wall can lie between them")
    return cells[0].bit | cells[1].bit


def _wall_cells(pair: Cells) -> str:
    return cell_names(cells_in(pair))


WALLS = Items("walls", _wall, _wall_cells, lambda pair: f"wall {_wall_cells(pair)}")


def add_walls(model: Model, regions: Regions, walls: tuple[Cells, ...]) -> None:
    board = model.board
    for name, pair in WALLS.named(walls).items():
        if off := pair & ~board.all:
            raise PuzzleError(f"{first_cell(off)} is not on the {board.rows}x{board.cols} board", key=WALLS.key)
        edge = regions.pairs[pair]
        model.add_as_given(Wall(edge, name), edge.is_(APART))
