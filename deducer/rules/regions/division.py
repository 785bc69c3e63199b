"""A division of the board into connected regions, which the solver must find."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import combinations

from deducer.basics.bits import bits, highest, is_single, lowest, union
from deducer.basics.board import RIGHT, Cell, Cells, cells_in, first_cell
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
_OPEN = 1 << APART | 1 << TOGETHER
_MOST_KEPT = 600


class Division:
    """Whether two cells share a region: a variable for each edge, and for each pair up to `notes` steps apart.

    `size` is that of every region, or unless `is_equal`, the most that one may have.
    """

    key = "regions"

    def __init__(self, model: Model, size: int, *, notes: int = 1, is_equal: bool = True) -> None:
        self.board = model.board
        self.size = size
        self.count = len(self.board.cells) // size
        self.all_edges = Edges.within(self.board.all)
        self.edges = EdgeLayer(model, self.board.all)
        self.pairs: dict[Cells, Var] = {}
        self.noted: dict[Cell, Cells] = defaultdict(int)
        """For each cell, those that it has a variable with."""
        farthest = max(1, min(notes, size - 1))
        for cell in self.board.cells:
            for other in cells_in(self.all_edges.spread(cell.bit, self.board.all, farthest)):
                if other > cell:
                    self._add_pair(model, cell, other)
        if not self.pairs:
            raise PuzzleError("a board of one cell cannot be divided")
        self.variables = list(self.pairs.values())
        self._own_domains = slice(self.variables[0], self.variables[-1] + 1)
        self._known_by_domains = lru_cache(_MOST_KEPT)(partial(KnownRegions, self))
        model.answers.append(self)
        model.add(SameRegion(self) if is_equal else WallsPart(self))

    def _add_pair(self, model: Model, cell: Cell, other: Cell) -> None:
        pair, is_edge = cell.bit | other.bit, cell.distance(other) == 1
        labels = ("wall", "joined") if is_edge else ("apart", "together")

        def phrase(fact: Fact) -> str:
            if fact.values == 1 << TOGETHER:
                return f"{cell} and {other} share a region"
            if fact.values == 1 << APART:
                return f"there is a wall between {cell} and {other}" if is_edge else f"{cell} and {other} are apart"
            return f"{fact.var} is open" if fact.values else f"{cell} and {other} can be neither together nor apart"

        self.pairs[pair] = model.variable(
            f"{'edge' if is_edge else 'pair'} {cell} {other}",
            _OPEN,
            noun=f"the {'edge between' if is_edge else 'pair'} {cell} and {other}",
            label=labels.__getitem__,
            phrase=phrase,
            cells=pair,
            answer=is_edge,
            supposed=is_edge,
        )
        if is_edge:
            self.edges.adopt(self.pairs[pair], pair)
        self.noted[cell] |= other.bit
        self.noted[other] |= cell.bit

    def joined(self, edges: Edges) -> list[Fact]:
        return self.edges.are(self.edges.packed(edges), TOGETHER)

    def walls(self, edges: Edges) -> list[Fact]:
        return self.edges.are(self.edges.packed(edges), APART)

    def known(self, state: State) -> "KnownRegions":
        """Many positions share one, since most steps are about digits."""
        return state.memo(Division._known, self)

    def _known(self, state: State) -> "KnownRegions":
        return self._known_by_domains(bytes(state.domains[self._own_domains]))

    def same(self, cnf: Cnf, cell: Cell, other: Cell) -> int:
        """A literal that is true when two cells share a region."""
        if cell == other:
            return TRUE
        pair = cell.bit | other.bit
        if pair in self.pairs:
            return cnf.lit(self.pairs[pair], TOGETHER)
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
            cell, other = cells_in(pair)
            together = cnf.lit(var, TOGETHER)
            for inside in named:
                cnf.add(-inside[cell], -inside[other], together)
                cnf.add(-together, -inside[cell], inside[other])
                cnf.add(-together, inside[cell], -inside[other])
        for cell, other in combinations(self.board.cells, 2):
            if cell.distance(other) >= self.size:
                for inside in named:
                    cnf.add(-inside[cell], -inside[other])

    def _named(self, cnf: Cnf) -> list[Mapping[Cell, int]]:
        return cnf.once(self, list)

    def areas(self, state: State) -> list[Cells]:
        """The regions of a finished state."""
        return list(self.known(state).unwalled.areas(self.board.all))

    def finished(self, state: State) -> Iterator[str]:
        """The regions that are walled in, with all their cells joined. The largest come first."""
        known = self.known(state)
        areas = (area for area in known.unwalled.areas(self.board.all) if area == known.fragments[first_cell(area)])
        for area in sorted(areas, key=lambda area: -area.bit_count()):
            yield f"the region at {first_cell(area)}"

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

    def __init__(self, division: Division, domains: Sequence[int]) -> None:
        self.division = division
        self.fragments: dict[int, Cells] = {cell: cell.bit for cell in division.board.cells}
        """The fragment of each cell."""
        self._pairs_together: list[Cells] = []
        """Just enough of them to hold each fragment together."""
        self._pairs_apart: list[Cells] = []
        rightward, downward = [0, 0], [0, 0]  # the edges that are APART, and those that are TOGETHER
        for (pair, var), domain in zip(division.pairs.items(), domains, strict=True):
            if domain == _OPEN:
                continue
            cell, other = lowest(pair), highest(pair)
            value = TOGETHER if domain == 1 << TOGETHER else APART
            if var.answer:
                edges = rightward if other - cell == RIGHT else downward
                edges[value] |= 1 << cell
            if value == APART:
                self._pairs_apart.append(pair)
            elif self.fragments[cell] != self.fragments[other]:
                self._pairs_together.append(pair)
                merged = self.fragments[cell] | self.fragments[other]
                self.fragments.update(dict.fromkeys(cells_in(merged), merged))
        joined = Edges(rightward[TOGETHER], downward[TOGETHER])
        self.unwalled = division.all_edges.less(Edges(rightward[APART], downward[APART]))
        self.unjoined = division.all_edges.less(joined)
        self.open = self.unwalled.less(joined)
        """The edges that are not settled."""

    @cached_property
    def apart(self) -> dict[Cells, Cells]:
        """For each fragment, the cells known to be in other regions."""
        apart = dict.fromkeys(self.fragments.values(), 0)
        for pair in self._pairs_apart:
            one, other = self.fragments[lowest(pair)], self.fragments[highest(pair)]
            apart[one] |= other
            apart[other] |= one
        return apart

    def apart_from(self, cell: Cell) -> Cells:
        return self.apart[self.fragments[cell]]

    @cached_property
    def large(self) -> list[Cells]:
        """The fragments of several cells."""
        return [fragment for fragment in dict.fromkeys(self.fragments.values()) if not is_single(fragment)]

    def whole(self, cells: Cells) -> Cells:
        """These cells with the rest of their fragments."""
        return cells | union(fragment for fragment in self.large if fragment & cells)

    def why_together(self, cells: Cells) -> list[Fact]:
        """The joins that link those of these cells that lie in one fragment."""
        whole = self.whole(cells)
        pairs = [pair for pair in self._pairs_together if pair & whole]
        # The pairs of a fragment form a tree. Its branches that lead to none of the cells are cut back.
        while True:
            once = twice = 0
            for pair in pairs:
                twice |= once & pair
                once |= pair
            dead_ends = once & ~twice & ~cells
            if not dead_ends:
                return [self.division.pairs[pair].is_(TOGETHER) for pair in pairs]
            pairs = [pair for pair in pairs if not pair & dead_ends]

    def why_apart(self, cells: Cells, others: Cells) -> list[Fact]:
        """Why some cells of one fragment are apart from some others."""
        if not others:
            return []
        own = self.whole(cells)
        to_link = cells | others
        facts = []
        while others:
            theirs = self.fragments[lowest(others)]
            pairs = [pair for pair in self._pairs_apart if pair & own and pair & theirs]
            nearest = max(pairs, key=lambda pair: (pair & to_link).bit_count())
            facts.append(self.division.pairs[nearest].is_(APART))
            to_link |= nearest
            others &= ~theirs
        return facts + self.why_together(to_link)


class SameRegion(BoardRule):
    """Two cells share a region when joined edges link them, in fewer steps than a region has cells."""

    division: Division
    is_definition = True

    @property
    def name(self) -> str:
        return "the rule that a region is connected"

    @property
    def variables(self) -> Sequence[Var]:
        return self.division.variables

    def holds(self, state: State) -> bool:
        area_of = {cell: area for area in self.division.areas(state) for cell in bits(area)}
        for pair, var in self.division.pairs.items():
            is_in_one_area = not pair & ~area_of[lowest(pair)]
            if not state.allows(var.is_(TOGETHER if is_in_one_area else APART)):
                return False
        return True

    def encode(self, cnf: Cnf) -> None:
        division, board = self.division, self.division.board
        edges = [(cells_in(pair), cnf.lit(division.pairs[pair], TOGETHER)) for pair in division.all_edges.pairs()]
        for cell in board.cells:
            mates = {other: division.same(cnf, cell, other) for other in board.cells}
            for (one, other), joined in edges:
                if cell not in (one, other):
                    cnf.add(-mates[one], -joined, mates[other])
                    cnf.add(-mates[other], -joined, mates[one])
                    cnf.add(-mates[one], -mates[other], joined)
            self._walks(cnf, cell, mates)

    def _walks(self, cnf: Cnf, start: Cell, mates: dict[Cell, int]) -> None:
        """A mate within k steps touches one within k - 1. The steps of any walk have the parity of its distance."""
        board, longest = self.division.board, self.division.size - 1
        nearer = {start: TRUE}
        for steps in range(1, longest + 1):
            within = {}
            for cell in board.cells:
                distance = start.distance(cell)
                if distance < 2:
                    within[cell] = mates[cell]
                elif distance <= steps and (steps - distance) % 2 == 0:
                    within[cell] = mates[cell] if steps + 2 > longest else cnf.new()
                    cnf.add(-within[cell], *(nearer.get(other, FALSE) for other in board.neighbours(cell)))
                    if within[cell] != mates[cell]:
                        cnf.add(-within[cell], mates[cell])
            nearer = within

    def draw(self, state: State) -> Iterable[Shape]:
        for pair in self.division.all_edges.pairs():
            var = self.division.pairs[pair]
            if is_single(state[var]):
                cell, other = cells_in(pair)
                yield Edge(cell, other, "joined" if state.value(var) == TOGETHER else "wall")


class WallsPart(SameRegion):
    """For regions that may be large, only the walls that turn out to lie inside one are ruled out."""

    def encode(self, cnf: Cnf) -> None:
        """It is all in `cuts`."""

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        division, known = self.division, self.division.known(state)
        for pair in division.all_edges.less(known.unwalled).pairs():
            if known.fragments[lowest(pair)] == known.fragments[highest(pair)]:
                joins = map(cnf.fact, known.why_together(pair))
                yield [cnf.lit(division.pairs[pair], TOGETHER), *(-literal for literal in joins)]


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


def add_walls(model: Model, division: Division, walls: tuple[Cells, ...]) -> None:
    board = model.board
    for name, pair in WALLS.named(walls).items():
        if off_board := pair & ~board.all:
            raise PuzzleError(f"{first_cell(off_board)} is not on the {board.rows}x{board.cols} board", key=WALLS.key)
        edge = division.pairs[pair]
        model.add_as_given(Wall(edge, name), edge.is_(APART))
