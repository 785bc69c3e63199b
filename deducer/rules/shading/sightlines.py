"""Clues that count the land that they see."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from deducer.basics.bits import lowest, mask_of, union
from deducer.basics.board import DIRECTIONS, Cell, Cells
from deducer.basics.cache import remembered
from deducer.basics.words import count
from deducer.fields.grid import Grid, GridField
from deducer.model.cnf import Cnf, Unary
from deducer.model.model import Model
from deducer.model.rule import Fault, NumberClue, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few
from deducer.reasoning.deduction import later
from deducer.rules.shading.arms import Arm, arm_lengths, growth_words, lack_words, least_seen, most_seen
from deducer.rules.shading.layer import LAND, WATER, Shading
from deducer.shapes import Label, Shape

SIGHT_GRID = GridField(symbols="?", most=lambda board: board.rows + board.cols - 1)
COUNTING_ADDONS = "counting clues"
"""The kind of add-on that fits any genre whose clues are sightlines."""


class Ray(NamedTuple):
    """The cells that a clue might see in one direction."""

    direction: int
    cells: tuple[Cell, ...]
    prefixes: tuple[Cells, ...]
    """Item k is the first k cells."""
    mask: Cells


def _arm_along(ray: Ray, maybe_land: Cells, maybe_water: Cells) -> Arm:
    cells = ray.cells
    most = next((length for length, cell in enumerate(cells) if not maybe_land & cell.bit), len(cells))
    lengths = mask_of(length for length in range(most + 1) if length == most or maybe_water & cells[length].bit)
    return Arm(ray.direction, cells, ray.prefixes, lowest(lengths), most, lengths)


class Sightline(NumberClue, Rule):
    """A number counts the land cells that it sees in the four directions, its own cell included."""

    can_be_dropped = True

    terrain: Shading
    cell: Cell
    number: int

    @cached_property
    def rays(self) -> list[Ray]:
        rays = []
        for way in DIRECTIONS:
            # An arm of `number` cells is already too long, so nothing beyond can matter.
            cells = self.terrain.board.ray(self.cell, way, self.number)
            prefixes = (0, *accumulate(cell.bit for cell in cells))
            rays.append(Ray(way, cells, prefixes, mask_of(cells)))
        return rays

    @cached_property
    def cross(self) -> Cells:
        return union(ray.mask for ray in self.rays)

    @cached_property
    def variables(self) -> Sequence[Var]:
        return self.terrain.at(self.cross)

    @cached_property
    def _arm(self) -> Callable[[int, Cells, Cells], Arm]:
        """By its side, and by the cells along it that may be land and that may be water."""
        rays = self.rays
        return remembered(lambda side, maybe_land, maybe_water: _arm_along(rays[side], maybe_land, maybe_water))

    def arms(self, state: State) -> list[Arm]:
        """Up, down, left and right."""
        return state.memo(Sightline._arms, self)

    def _arms(self, state: State) -> list[Arm]:
        return self.arms_with(state, 0, 0)

    def arms_with(self, state: State, land: Cells, water: Cells) -> list[Arm]:
        """The arms as they would be with some more land and water."""
        maybe_land = state.places(self.terrain, LAND) & ~water
        maybe_water = state.places(self.terrain, WATER) & ~land
        arm = self._arm
        return [arm(side, maybe_land & ray.mask, maybe_water & ray.mask) for side, ray in enumerate(self.rays)]

    def land_seen(self, arms: Iterable[Arm]) -> list[Fact]:
        return self.terrain.land(union(arm.seen for arm in arms))

    def walls(self, arms: Iterable[Arm]) -> list[Fact]:
        return self.terrain.water(union(arm.wall for arm in arms))

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        arms, wanted = self.arms(state), self.number - 1
        if not least_seen(arms) < wanted < most_seen(arms):
            return
        shares = few(arm_lengths(arms, wanted), most)
        if shares is not None:
            yield Cases(
                [self],
                later(self._in_view, arms, state),
                later(self._lacking, arms, "It must add"),
                [self._way(arms, lengths, state) for lengths in shares],
                later(self._lacking, arms, "No lengths at which its arms can stop make up the lack."),
            )

    def _way(self, arms: Sequence[Arm], lengths: Sequence[int], state: State) -> Way:
        land = water = 0
        for arm, length in zip(arms, lengths, strict=True):
            land |= arm.prefixes[length]
            water |= arm.stop(length)
        unknown = state.open(self.terrain)
        facts = self.terrain.land(land & unknown) + self.terrain.water(water & unknown)
        return Way(later(growth_words, arms, lengths), facts)

    def _in_view(self, arms: Sequence[Arm], state: State) -> list[Fact]:
        """What is known of the cells that it might count, and of the one after them."""
        lack = self.number - 1 - least_seen(arms)
        reach = union(arm.prefixes[min(len(arm.cells), arm.most + 1, arm.least + lack + 1)] for arm in arms)
        return self.terrain.known_in(reach, state)

    def _lacking(self, arms: Sequence[Arm], then: str) -> str:
        return f"{self} {lack_words(arms, self.number - 1 - least_seen(arms))} {then}"

    def holds(self, state: State) -> bool:
        return 1 + least_seen(self.arms(state)) == self.number

    def fault(self, state: State, changed: Cells) -> Fault | None:
        arms = self.arms(state)
        least = 1 + least_seen(arms)
        if least > self.number:
            or_more = " or more" if any(arm.least == self.number for arm in arms) else ""  # its rays end there
            return Fault([self], self.land_seen(arms), f"let {self} see {least} cells{or_more}")
        most = 1 + most_seen(arms)
        if most < self.number:
            return Fault([self], self.walls(arms), f"leave {self} room for only {count(most, 'cell')}")
        return None

    def assured_by(self, state: State) -> Sequence[Fact] | None:
        arms = self.arms(state)
        if any(arm.is_open for arm in arms) or not self.holds(state):
            return None
        return self.land_seen(arms) + self.walls(arms)

    def truth(self, cnf: Cnf) -> int:
        def run(cells: Sequence[Cell]) -> Unary:
            lengths: list[int] = []
            for cell in cells:
                lengths.append(cnf.all_of([*lengths[-1:], cnf.lit(self.terrain[cell], LAND)]))
            return lengths

        return cnf.equals(cnf.total([run(ray.cells) for ray in self.rays], self.number), self.number - 1)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))

    def draw(self, state: State) -> Iterable[Shape]:
        condition = state.model.conditions.get(self)
        yield Label(self.cell, str(self.number), struck=bool(condition and not state.allows(condition)))


class UnknownCount(Rule):
    """A `?` is land, and says no more."""

    terrain: Shading
    cell: Cell

    @property
    def name(self) -> str:
        return f"the ? at {self.cell}"

    @property
    def clue(self) -> str:
        return str(self.cell)

    @property
    def variables(self) -> Sequence[Var]:
        return [self.terrain[self.cell]]

    def holds(self, state: State) -> bool:
        return state.value(self.terrain[self.cell]) == LAND

    def encode(self, cnf: Cnf) -> None:
        cnf.add(cnf.lit(self.terrain[self.cell], LAND))

    def draw(self, state: State) -> Iterable[Shape]:
        yield Label(self.cell, "?")


def add_sightlines(model: Model, terrain: Shading, grid: Grid) -> None:
    """Every clue is land, and every number counts what it sees."""
    for cell, token in grid.filled():
        model.give(terrain[cell].is_(LAND))
        model.add(Sightline(terrain, cell, token) if isinstance(token, int) else UnknownCount(terrain, cell))
