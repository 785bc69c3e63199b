"""Regions that each belong to one clue, and their symmetry about it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from deducer.basics.bits import bits, highest, is_single, lowest, lowest_bit, mask_of
from deducer.basics.board import Cell, Cells, beside, cell_at, cells_in, components, first_cell, flood
from deducer.basics.cache import remembered
from deducer.basics.words import listed, named, plural
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.shade import Shade
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Layer, Values, Var
from deducer.reasoning.cases import Way
from deducer.reasoning.deduction import Facts, later
from deducer.reasoning.region import Grounds, GrowingRegion, Merger, RegionSource
from deducer.rules.regions.division import APART, TOGETHER, Division
from deducer.shapes import Caption, Shape, Tone, hues_for
from deducer.shapes import Shade as Tint


class Owners(Layer):
    """Which clue's region each cell is in. Each region has one of the `clues`, and holds all the cells under it."""

    def __init__(
        self, model: Model, regions: Division, clues: Mapping[str, Iterable[Cell]], noun: str = "region"
    ) -> None:
        homes = sorted((cells_in(mask_of(cells)), name) for name, cells in clues.items())
        if not homes:
            raise PuzzleError(f"each {noun} needs a clue, and there is none")
        self.regions, self.thing = regions, noun
        self.homes = [mask_of(cells) for cells, _ in homes]
        labels = [str(cells[0]) for cells, _ in homes]
        super().__init__(model, "owner", range(len(homes)), label=labels.__getitem__, phrase=self._words, answer=False)
        model.clues_only_restrict = False
        self.rule = Owned(self)
        model.add(self.rule)
        for owner, (cells, name) in enumerate(homes):
            if len(cells) == 1:
                model.add_as_given(Home(self, owner, name), self[cells[0]].is_(owner))
            else:
                model.add(Home(self, owner, name))
        for edge in regions.variables:
            edge.supposed = False  # a person asks whose a cell is
        model.worth_supposing |= dict.fromkeys(self.vars.values(), self._within_reach)

    def half_turn(self) -> "HalfTurn":
        """Each region is unchanged by a half turn about the middle of its clue."""
        return HalfTurn(self)

    def region_name(self, owner: int) -> str:
        return f"the {self.thing} at {first_cell(self.homes[owner])}"

    def noun(self, value: int) -> str:
        return f"in {self.region_name(value)}"

    def group_noun(self, value: int) -> str:
        return self.thing

    def _words(self, fact: Fact) -> str:
        var, values = fact
        others = var.full & ~values
        if not values:
            return f"{var} can be in no {self.thing}"
        is_denial = 0 < others.bit_count() < values.bit_count()
        homes = listed((var.label(owner) for owner in bits(others if is_denial else values)), "or")
        return f"{var} is {'not ' if is_denial else ''}in the {self.thing} at {homes}"

    def _within_reach(self, state: State, var: Var) -> Values:
        return mask_of(region.owner for region in self.rule.regions(state) if region.reach & var.cells)

    def draw(self, state: State) -> Iterable[Shape]:
        """A colour for each region, while some cell has none."""
        if not state.open(self):
            return
        areas = {first_cell(home): state.known(self, owner) for owner, home in enumerate(self.homes)}
        for home, hue in self._hues.items():
            if areas[home].bit_count() > 1:
                yield from (Tint(cell, hue) for cell in cells_in(areas[home]))

    @cached_property
    def _hues(self) -> dict[Cell, Tone]:
        """Clues that lie near each other get different ones, which they keep."""
        return hues_for({first_cell(home): home | beside(home) for home in self.homes}, all_differ=True)

    def draw_cited(self, facts: Iterable[Fact], state: State) -> Iterable[Shape]:
        for var in dict.fromkeys(var for var, _ in facts if var.layer is self):
            if not state.is_placed(var) and state[var] != var.full:
                yield Caption(f"Shown earlier: {state.fact(var)}.")


class OwnersRule(BoardRule):
    owners: Owners

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(self.owners.vars.values())


class Home(Rule):
    """The cells under a clue are in its region."""

    owners: Owners
    owner: int
    source: str

    @property
    def name(self) -> str:
        return f"the {self.source.split()[0] if ' ' in self.source else 'clue'} at {first_cell(self.where)}"

    @property
    def clue(self) -> str:
        return self.source

    @cached_property
    def facts(self) -> list[Fact]:
        return self.owners.are(self.owners.homes[self.owner], self.owner)

    @property
    def variables(self) -> Sequence[Var]:
        return [fact.var for fact in self.facts]

    @property
    def where(self) -> Cells:
        return self.owners.homes[self.owner]

    def holds(self, state: State) -> bool:
        return all(map(state.knows, self.facts))

    def encode(self, cnf: Cnf) -> None:
        for fact in self.facts:
            cnf.add(cnf.fact(fact))


class Owned(OwnersRule, RegionSource):
    """The cells of one owner are connected to its clue, and a wall runs just where the owner changes."""

    eliminates = upkeep_reads_state = is_far_reaching = True

    @property
    def name(self) -> str:
        return f"the rule that each {self.owners.thing} is connected, and has one clue"

    @property
    def in_practice(self) -> str:
        return f"seeing which {self.owners.thing} can reach a cell"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.owners.vars.values(), *self._sides]

    @cached_property
    def _sides(self) -> dict[Var, list[Var]]:
        """The two cells of each edge."""
        return {edge: self.owners.at(edge.cells) for edge in self.owners.regions.edges.vars.values()}

    def _adrift(self, owner: int, cells: Cells) -> Cells:
        return cells & ~flood(self.owners.homes[owner] & cells, cells)

    def holds(self, state: State) -> bool:
        owners = self.owners
        if any(self._adrift(owner, state.known(owners, owner)) for owner in bits(owners.full)):
            return False
        sides = self._sides.items()
        return all((state[one] == state[other]) == (state.value(edge) == TOGETHER) for edge, (one, other) in sides)

    def encode(self, cnf: Cnf) -> None:
        owners = self.owners
        for edge, (one, other) in self._sides.items():
            joined = cnf.lit(edge, TOGETHER)
            for owner in bits(owners.full):
                here, there = cnf.lit(one, owner), cnf.lit(other, owner)
                cnf.add(-here, -there, joined)
                cnf.add(-joined, -here, there)
                cnf.add(-joined, here, -there)
        # The smallest parts that are adrift are written out. `cuts` has the rest.
        for owner, home in enumerate(owners.homes):
            for cell in cells_in(owners.board.all & ~home):
                cnf.add(*self._way_home(cnf, owner, cell, cell.bit))

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        owners = self.owners
        for owner in bits(owners.full):
            for part in components(self._adrift(owner, state.places(owners, owner))):
                for cell in cells_in(part & state.known(owners, owner)):
                    yield self._way_home(cnf, owner, cell, part)
        if state.open(owners):
            yield from self._foreseen(cnf, state)

    def _foreseen(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        """For the open cells of which something is known. The solver is slow to meet these one filling at a time."""
        owners = self.owners
        asked = mask_of(cell for cell in cells_in(state.open(owners)) if state[owners[cell]] != owners.full)
        for region in self.regions(state):
            for part in components(region.free & ~region.reach & ~region.home):
                for cell in cells_in(part & (asked | region.cells)):
                    yield self._way_home(cnf, region.owner, cell, part)

    def _way_home(self, cnf: Cnf, owner: int, cell: Cell, part: Cells) -> list[int]:
        return [-cnf.lit(self.owners[cell], owner), *Shade(self.owners, owner).literals(cnf, beside(part))]

    def upkeep(self, state: State, var: Var) -> Iterator[Elimination]:
        edges = self.owners.regions.edges
        for edge in edges.at(edges.round(var.cells)) if var.layer else [var]:
            one, other = sorted(self._sides[edge], key=state.is_placed, reverse=True)
            if not state.is_placed(one):
                continue
            if state.is_placed(other):
                side = edge.is_(TOGETHER if state[one] == state[other] else APART)
                yield Elimination(side, self, (state.fact(one), state.fact(other)))
            elif state.is_placed(edge):
                same = other.within(state[one])
                fact = same if state.value(edge) == TOGETHER else same.opposite
                yield Elimination(fact, self, (state.fact(one), state.fact(edge)))

    def regions(self, state: State) -> Sequence["OwnedRegion"]:
        return state.memo(Owned._regions, self)

    def _regions(self, state: State) -> list["OwnedRegion"]:
        turn = state.model.view(_half_turns).get(self.owners)
        return [OwnedRegion(self.owners, owner, turn, state) for owner in bits(self.owners.full)]


class HalfTurn(OwnersRule):
    can_be_dropped = True

    @property
    def name(self) -> str:
        return f"the rule that each {self.owners.thing} is symmetric"

    @property
    def in_practice(self) -> str:
        return f"the symmetry of the {plural(self.owners.thing)}"

    def opposite(self, cell: Cell, owner: int) -> Cell | None:
        """None if that is off the board."""
        home = cells_in(self.owners.homes[owner])
        row, col = home[0].row + home[-1].row - cell.row, home[0].col + home[-1].col - cell.col
        board = self.owners.board
        is_within = 0 < row <= board.rows and 0 < col <= board.cols
        return cell_at(row, col) if is_within and cell_at(row, col) in board else None

    @cached_property
    def turnable(self) -> list[Cells]:
        """For each owner, the cells whose opposite is on the board."""
        cells = self.owners.board.cells
        return [mask_of(cell for cell in cells if self.opposite(cell, owner)) for owner in bits(self.owners.full)]

    def turned(self, cells: Cells, owner: int) -> Cells:
        """Those that stay on the board. Cells are numbered in reading order, so a half turn reverses the bits."""
        home = self.owners.homes[owner]
        width = lowest(home) + highest(home) + 1
        return int(f"{cells & self.turnable[owner]:0{width}b}"[::-1], 2)

    def holds(self, state: State) -> bool:
        regions = ((state.known(self.owners, owner), owner) for owner in bits(self.owners.full))
        return all(self.turned(cells, owner) == cells for cells, owner in regions)

    def encode(self, cnf: Cnf) -> None:
        for owner in bits(self.owners.full):
            for cell in self.owners.board.cells:
                opposite = self.opposite(cell, owner)
                partner = [cnf.lit(self.owners[opposite], owner)] if opposite else []
                cnf.add(-cnf.lit(self.owners[cell], owner), *partner)


def _half_turns(model: Model) -> dict[Owners, HalfTurn]:
    return {rule.owners: rule for rule in model.rules_of(HalfTurn) if rule not in model.conditions}


_flood = remembered(flood)


class OwnedRegion(GrowingRegion):
    """The region of one clue. It may have any size, so it must grow only to join its parts."""

    def __init__(self, owners: Owners, owner: int, turn: HalfTurn | None, state: State) -> None:
        cells = state.known(owners, owner)
        super().__init__(cells, least=cells.bit_count(), most=len(owners.board.cells) + 1)
        self.owners, self.owner, self.turn = owners, owner, turn
        self.shade, self.home = Shade(owners, owner), owners.homes[owner]
        self.untaken = state.places(owners, owner)
        self.free = self.untaken & turn.turned(self.untaken, owner) if turn else self.untaken
        """The cells that it may hold, wherever they lie."""

    def __str__(self) -> str:
        return self.owners.region_name(self.owner)

    def with_opposites(self, cells: Cells) -> Cells:
        return cells | self.turn.turned(cells, self.owner) if self.turn else cells

    @cached_property
    def pieces(self) -> Sequence[Cells]:
        """Those that are not yet joined to its clue."""
        return [piece for piece in components(self.cells) if not piece & self.home]

    @property
    def must_grow(self) -> bool:
        return bool(self.pieces)

    def exits(self, piece: Cells) -> Cells:
        return beside(piece) & self.free

    @cached_property
    def reach(self) -> Cells:
        return _flood(self.home & self.free, self.free)

    @property
    def bottlenecks(self) -> Cells:
        return 0

    def mergers(self) -> Iterable[Merger]:
        return ()

    def shapes(self, most: int) -> Sequence[Cells] | None:
        return [self.cells] if self.reach == self.cells else None

    def way(self, shape: Cells) -> Way:
        return Way(named(shape), self.shade.at(shape) + self.shade.not_at(~shape), shape)

    def says_inside(self, cells: Cells) -> str:
        opposites = self.with_opposites(cells) & ~cells & ~self.cells
        verb = "is" if is_single(opposites) else "are"
        return self.shade.are(cells) + (f", and by symmetry so {verb} {named(opposites)}" if opposites else "")

    def says_outside(self, cells: Cells) -> str:
        return self.shade.are_not(cells)

    def says_shut_in(self, piece: Cells) -> str:
        barred = beside(piece) & self.untaken & ~self.free
        return f" It cannot take {named(barred, 'or')}, for want of the opposite cell." if barred else ""

    @property
    def rules(self) -> Sequence[Rule]:
        return [self.owners.rule, self.turn] if self.turn else [self.owners.rule]

    def why_not(self, cells: Cells) -> list[Fact]:
        """That it can hold none of some cells that are not `free`."""
        cells &= self.owners.board.all
        return self.shade.not_at(cells & ~self.untaken | self.with_opposites(cells & self.untaken) & ~self.untaken)

    def why_out_of_reach(self, cell: Cell) -> list[Fact]:
        if not cell.bit & self.free:
            return self.why_not(cell.bit)
        round_its_reach = (beside(self.reach) | self.home) & ~self.free
        round_the_cell = beside(flood(cell.bit, self.free))
        return self.why_not(min(round_its_reach, round_the_cell, key=int.bit_count))

    def why_held(self) -> Grounds:
        return Grounds([], later(self.shade.at, self.cells))

    def why_shut_in(self, piece: Cells) -> Grounds:
        return Grounds([], self.shade.at(lowest_bit(piece)) + self.why_not(beside(piece) & ~self.free), piece)

    def why_cramped(self, without: Cells) -> Grounds:
        return Grounds([], self.why_not((beside(self.reach) | self.home) & ~self.free))

    def why_no_other_shape(self) -> Grounds:
        return Grounds(self.rules, [*self.shade.at(self.cells), *self.why_not(beside(self.reach))])

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        cells = self.with_opposites(cells)
        return self.shade.at(cells) if inside else self.shade.not_at(cells), ()
