"""A shade that hangs together or reaches the border, and the lemmas that follow from two such rules."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

import attrs

from deducer.basics.bits import lowest_bit, union
from deducer.basics.board import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Cell,
    Cells,
    around,
    beside,
    cells_in,
    components,
    first_cell,
    flood,
    shift,
)
from deducer.basics.words import MOST_CELLS_LISTED, named
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.rules.shading.layer import LAND, WATER, Shading, Terrain, TerrainRule
from deducer.rules.shading.patterns import NoSquare


class OfAShade(TerrainRule):
    """It takes a shade, or a shading and one of its values."""

    value: int = attrs.field(init=False, default=LAND)
    is_far_reaching = True

    def __attrs_post_init__(self) -> None:
        given: object = self.terrain
        if isinstance(given, Shade):
            object.__setattr__(self, "terrain", given.layer)
            object.__setattr__(self, "value", given.value)
        if not isinstance(self.terrain, Shading):
            raise PuzzleError(f"{type(self).__name__} takes one shade of a Shading, such as shading.shaded")

    @cached_property
    def shade(self) -> Shade:
        return Shade(self.terrain, self.value)

    @cached_property
    def other(self) -> Shade:
        return Shade(self.terrain, 1 - self.value)

    def add_to(self, model: Model) -> None:
        """With the lemmas that it completes, so that a genre need not know them."""
        super().add_to(model)
        if model.supposing:
            return
        for lemma in (NoCheckerboard(self.terrain), OneBorderRun(self.terrain)):
            with suppress(PuzzleError):
                if not model.terms_of(lemma) and self in lemma.parents(model):
                    lemma.add_to(model)


class Connected(OfAShade):
    """All the cells of a shade are connected."""

    can_be_dropped = True

    value: int = LAND

    if TYPE_CHECKING:

        def __init__(self, terrain: Shading | Shade, value: int = LAND) -> None: ...

    def fault(self, state: State, changed: Cells) -> Fault | None:
        """Where the shade may fill no 2x2 block, a cell that would finish one is no way through."""
        shade = self.shade
        no_squares = state.model.view(_against_pools, shade)
        known, possible = shade.known(state), shade.possible(state)
        barred = union(rule.barred(known) for rule in no_squares) & possible & ~known
        if _can_join(known, possible ^ barred):
            return None
        if not _can_join(known, possible):
            barred = 0  # it is cut off without them
        parts = [part for part in components(possible ^ barred) if part & known]
        small, *_, large = sorted(parts, key=int.bit_count)
        here, there = first_cell(small & known), first_cell(large & known)
        gates = beside(small) & barred
        facts = shade.at(here.bit | there.bit | (around(gates) & known)) + shade.not_at(beside(small) & ~gates)
        would = f"cut off the {shade.area} at {here}"
        if not gates:
            return Fault([self], facts, would)
        return Fault([self, *no_squares], facts, f"{would} (a way out through {named(gates, 'or')} makes a 2x2 block)")

    @property
    def name(self) -> str:
        return f"the rule that {'all' if isinstance(self.terrain, Terrain) else 'the'} {self.shade.area} is connected"

    @property
    def in_practice(self) -> str:
        return f"keeping the {self.shade.area} connected"

    def holds(self, state: State) -> bool:
        cells = state.places(self.terrain, self.value)
        return _can_join(cells, cells)

    def encode(self, cnf: Cnf) -> None:
        """It is all in `cuts`."""

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        """Of two parts that are cut off from each other, one is not there, or the fence round it has a gap."""
        board, known = self.terrain.board, state.known(self.terrain, self.value)
        parts = [part for part in components(state.places(self.terrain, self.value)) if part & known]
        anchors = state.model.start.known(self.terrain, self.value)
        if not parts:
            return
        *smaller, largest = sorted(parts, key=int.bit_count)

        def witness(part: Cells) -> Cells:
            return first_cell(part & anchors or part & known).bit

        for part in smaller:
            # Only the fence that faces the largest part keeps them apart.
            fence = beside(part) & beside(flood(witness(largest), board.all & ~part & ~beside(part)))
            for one in {witness(part), first_cell(part & known).bit}:
                for other in {witness(largest), first_cell(largest & known).bit}:
                    absent = self.literals(cnf, one | other, 1 - self.value)
                    yield [*absent, *self.literals(cnf, fence & board.all, self.value)]


def _can_join(cells: Cells, through: Cells) -> bool:
    return not cells & ~flood(lowest_bit(cells), through)


def _against_pools(model: Model, shade: Shade) -> list[NoSquare]:
    return [rule for rule in model.rules_of(NoSquare) if rule.shade == shade and rule not in model.conditions]


def fenced_by(fence: Cells, shade: Shade) -> str:
    """`by water at r1c2 and r2c1`, where that is short enough to help."""
    where = f" at {named(fence)}" if 0 < fence.bit_count() <= MOST_CELLS_LISTED else ""
    return f"by {shade.kind}{where}"


class ReachesBorder(OfAShade):
    """All the cells of a shade are connected to the border, but for the one that `exempt` names."""

    exempt: Var | None = None
    value: int = attrs.field(init=False, default=WATER)

    @property
    def name(self) -> str:
        return f"the rule that {'other ' if self.exempt else ''}{self.shade.area} reaches the border"

    @property
    def in_practice(self) -> str:
        return f"letting {self.shade.area} escape to the border"

    @property
    def can_be_dropped(self) -> bool:
        return not self.exempt

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.terrain.vars.values(), *filter(None, [self.exempt])]

    def shut_in(self, state: State) -> Cells:
        """The cells that may be of the shade, but have no way to the border."""
        wet = self.shade.possible(state)
        return wet & ~flood(wet & self.terrain.board.border, wet)

    def holds(self, state: State) -> bool:
        return not self.shut_in(state) & ~(state[self.exempt] if self.exempt else 0)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        sea, water = state.model.view(Sea, self), self.shade.known(state)
        for pool in components(self.shut_in(state)):
            if captive := sea.captive(pool & water, first_cell(pool), state):
                what = self.shade.area if self.shade.area == self.shade.noun else f"the {self.shade.area}"
                would = f"shut in {what} at {captive}{sea.remark(captive, state)}"
                return Fault(sea.rules, sea.held(captive, pool, state), would)
        return None

    def encode(self, cnf: Cnf) -> None:
        # The smallest pools are written out; `cuts` has the rest.
        board = self.terrain.board
        for cell in cells_in(board.all & ~board.border):
            for clause in self._way_out(cnf, cell.bit, cell.bit):
                cnf.add(*clause)

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        water = self.shade.known(state)
        for pool in components(self.shut_in(state)):
            if pool & water and not (self.exempt and state[self.exempt] == pool & water):
                yield from self._way_out(cnf, pool, pool & water)

    def _way_out(self, cnf: Cnf, pool: Cells, water: Cells) -> Iterable[Sequence[int]]:
        shore = self.shade.literals(cnf, beside(pool))
        for cell in cells_in(water):
            exempt = [cnf.lit(self.exempt, cell)] if self.exempt else []
            yield [cnf.lit(self.terrain[cell], 1 - self.value), *exempt, *shore]


class Exemption(TerrainRule):
    """A genre's rule about the one shaded cell that need not reach the border, which `site` names.

    None of the eight cells round that one may be shaded.
    """

    site: Var

    @abstractmethod
    def sites(self, state: State) -> Cells:
        """The cells that may still be the exempt one."""

    @abstractmethod
    def why_not(self, cells: Cells, state: State) -> list[Fact]:
        """The facts by which none of these cells is."""

    @abstractmethod
    def remark(self, cell: Cell, state: State) -> str:
        """Why a cell is not, in a few words."""


class Sea:
    """The rule that water reaches the border, with the genre's `exception` to it, if it has one."""

    def __init__(self, model: Model, rule: ReachesBorder) -> None:
        self.rule, self.terrain, self.variables = rule, rule.terrain, rule.variables
        exceptions = (other for other in model.rules if isinstance(other, Exemption) and other.site is rule.exempt)
        self.exception = next(exceptions, None)
        self.rules: list[Rule] = [rule, self.exception] if self.exception else [rule]

    def exempt(self, state: State) -> Cells:
        """The cells that need not reach the border, for all we know."""
        if self.exception:
            return self.exception.sites(state)
        return state[self.rule.exempt] if self.rule.exempt else 0

    def not_exempt(self, cells: Cells, state: State) -> list[Fact]:
        if self.exception:
            return self.exception.why_not(cells, state)
        return [self.rule.exempt.without(cells)] if self.rule.exempt else []

    def remark(self, cell: Cell, state: State) -> str:
        """Why a cell is not exempt, to follow its name."""
        return f" ({self.exception.remark(cell, state)})" if self.exception else ""

    def captive(self, water: Cells, near: Cell, state: State) -> Cell | None:
        """Of some known water, a cell that must reach the border."""
        return min(cells_in(water & ~self.exempt(state)), key=near.distance, default=None)

    def held(self, captive: Cell, pool: Cells, state: State) -> list[Fact]:
        """That the cell is water, is not exempt, and lies in a pool with this shore."""
        shore = beside(pool) & self.rule.other.known(state)
        return [*self.rule.shade.at(captive.bit), *self.not_exempt(captive.bit, state), *self.rule.other.at(shore)]


class NoCheckerboard(TerrainRule):
    """No 2x2 block has one shade on one diagonal and the other shade on the other.

    Where a shade is connected, the path that joins its two cells closes, across the block, a ring round one of the
    other two. That cell can then reach neither its fellow nor the border. Nor is it exempt, since it has water
    among its eight neighbours.
    """

    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        own = (rule for rule in model.rules_of(Connected) if rule.terrain is self.terrain)
        joined = {rule.value: rule for rule in own if rule not in model.conditions}
        if len(joined) == 2:
            return joined.values()
        first = model.rule(Connected, terrain=self.terrain)
        border = model.rule(ReachesBorder, shade=first.other)
        sea = Sea(model, border)
        if border.exempt and not sea.exception:
            raise PuzzleError("the cell that need not reach the border may be part of a checkerboard")
        return [first, *sea.rules]

    def add_to(self, model: Model) -> None:
        if all(rule.terrain is not self.terrain for rule in model.rules_of(NoCheckerboard)):
            super().add_to(model)

    @property
    def name(self) -> str:
        return "the rule against checkerboards"

    @property
    def in_practice(self) -> str:
        return "avoiding checkerboards"

    def holds(self, state: State) -> bool:
        return not self.fault(state, 0)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        shade, land = self.terrain.unshaded, state.known(self.terrain, LAND)
        for cell, facing, flanks in corner_blocks(land, land, state.known(self.terrain, WATER)):
            would = f"make a checkerboard in the 2x2 block at {first_cell(cell.bit | facing.bit | flanks)}"
            return Fault([self], shade.settled(cell.bit | facing.bit | flanks, state), would)
        return None

    def encode(self, cnf: Cnf) -> None:
        board = self.terrain.board.all
        for cell, facing, flanks in corner_blocks(board, board, board):
            if cell < facing:
                cnf.add(*self.literals(cnf, cell.bit | facing.bit, WATER), *self.literals(cnf, flanks, LAND))


def corner_blocks(cells: Cells, facing: Cells, flanks: Cells) -> Iterator[tuple[Cell, Cell, Cells]]:
    """Each 2x2 block with one of `cells`, one of `facing` diagonally opposite, and two of `flanks`."""
    for up, left in product((UP, DOWN), (LEFT, RIGHT)):
        for cell in cells_in(cells & shift(facing, -up - left) & shift(flanks, -up) & shift(flanks, -left)):
            yield cell, cell.step(up + left), cell.step(up).bit | cell.step(left).bit


class OneBorderRun(TerrainRule):
    """Where both shades are connected, each has at most one run round the border of a rectangle.

    A path that joins two runs of one shade cuts the board in two, with a run of the other shade on each side.
    """

    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        if model.board.outside or min(model.board.rows, model.board.cols) < 2:
            raise PuzzleError("the board is no rectangle with a border all round")
        return [model.rule(Connected, terrain=self.terrain, value=value) for value in (LAND, WATER)]

    @property
    def name(self) -> str:
        return "the rule that each shade has one run round the border"

    @property
    def in_practice(self) -> str:
        return "following the border round"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.terrain[cell] for cell in self.terrain.board.rim]

    def holds(self, state: State) -> bool:
        values = list(map(state.value, self.variables))
        return sum(value != values[place - 1] for place, value in enumerate(values)) <= 2

    def encode(self, cnf: Cnf) -> None:
        shaded = [cnf.lit(var, WATER) for var in self.variables]
        cnf.at_most_one([cnf.all_of((literal, -shaded[place - 1])) for place, literal in enumerate(shaded)])
