"""How a loop passes through a cell and the two next to it, as at a pearl."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

import attrs

from deducer.basics.bits import union
from deducer.basics.board import Cell, Cells
from deducer.basics.words import WAY, listed
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf
from deducer.model.edge_layer import EdgeSet
from deducer.model.rule import Fault, TitledRule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.reasoning.deduction import later
from deducer.rules.loops.track import CLOCKWISE, OFF, ON, Track


class Route(NamedTuple):
    """One way to keep the rule: the two `ways` out of the cell, and the next cells that it has `turning`."""

    on: EdgeSet
    off: EdgeSet
    ways: tuple[int, int]
    turning: tuple[Cell, ...]

    @property
    def heading(self) -> str:
        return listed(WAY[way] for way in sorted(self.ways))

    def __str__(self) -> str:
        return f"{self.heading}, turning at {listed(self.turning)}" if self.turning else self.heading


class Passes(TitledRule):
    """The loop passes through a cell, and `how`. Of the two cells next to it along the loop, it goes straight through
    at least `straight_next`, and turns in at least `turns_next`.
    """

    loop: Track
    cell: Cell
    how: Literal["any", "straight", "turning"] = "any"
    straight_next: int = attrs.field(default=0, kw_only=True)
    turns_next: int = attrs.field(default=0, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.loop, Track) or self.loop.on_borders or not isinstance(self.cell, Cell):
            raise PuzzleError("Passes takes a title, a Loop through the centres of cells, and a cell")
        if self.how not in ("any", "straight", "turning"):
            raise PuzzleError(f"{self}: expected 'any', 'straight' or 'turning', found {self.how!r:.40}")
        if min(self.straight_next, self.turns_next) < 0 or self.straight_next + self.turns_next > 2:
            raise PuzzleError(f"{self}: only two cells are next to {self.cell} along the loop")

    @cached_property
    def routes(self) -> list[Route]:
        return [route for route in self._routes() if route]

    def _routes(self) -> Iterator[Route | None]:
        for ways in combinations(CLOCKWISE, 2):
            one, other = ways
            if self.how in ("any", "straight" if one == -other else "turning"):
                for straight in combinations(ways, self.straight_next):
                    for turning in combinations([way for way in ways if way not in straight], self.turns_next):
                        yield self._route(ways, straight, turning)

    def _route(self, ways: tuple[int, int], straight: Sequence[int], turning: Sequence[int]) -> Route | None:
        loop, cell = self.loop, self.cell
        on = [*(loop.link(cell, way) for way in ways), *(loop.link(cell + way, way) for way in straight)]
        if not all(on):
            return None
        passed = loop.round(cell.bit | union(cell.step(way).bit for way in straight))
        off = (passed & ~union(on)) | union(loop.link(cell + way, way) for way in turning)
        return Route(union(on), off, ways, tuple(map(cell.step, turning)))

    @cached_property
    def links(self) -> EdgeSet:
        return union(route.on | route.off for route in self.routes)

    @cached_property
    def variables(self) -> Sequence[Var]:
        return self.loop.at(self.links)

    @property
    def where(self) -> Cells:
        return self.cell.bit

    def left(self, state: State) -> list[Route]:
        on, possible = state.known(self.loop, ON), state.places(self.loop, ON)
        return [route for route in self.routes if route.on & possible == route.on and not route.off & on]

    def why(self, state: State, routes: Sequence[Route] | None = None) -> list[Fact]:
        """Links enough to rule out the routes that are gone, or some of them. Those at the cell itself come first."""
        on, possible = state.known(self.loop, ON), state.places(self.loop, ON)
        own_lines = self.loop.round(self.cell.bit) & on
        if routes is None:
            routes = self.routes
        # For each route that is still to be ruled out, the links that would each do it.
        clashes = [clash for route in routes if (clash := (route.on & ~possible) | (route.off & on))]

        def worth(link: EdgeSet) -> tuple[int, bool]:
            return sum(1 for clash in clashes if clash & link), bool(link & own_lines)

        cited = 0
        while clashes:
            cited |= max((var.spot for var in self.loop.at(union(clashes))), key=worth)
            clashes = [clash for clash in clashes if not clash & cited]
        return self.loop.settled(cited, state)

    def holds(self, state: State) -> bool:
        return bool(self.left(state))

    def assured_by(self, state: State) -> Sequence[Fact] | None:
        routes = (route for route in self.left(state) if not (route.on | route.off) & state.open(self.loop))
        return next(map(self.facts, routes), None)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        return None if self.left(state) else Fault([self], self.why(state), f"leave no way through {self}")

    def facts(self, route: Route) -> list[Fact]:
        return self.loop.are(route.on, ON) + self.loop.are(route.off, OFF)

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        routes = self.left(state)
        if 1 < len(routes) <= most and self.links & state.open(self.loop):
            ways = [Way(later(str, route), self.facts(route)) for route in routes]
            yield Cases([self], later(self.why, state), f"from {self} the {self.loop.words.loop} can go only", ways, "")

    def truth(self, cnf: Cnf) -> int:
        return cnf.any_of(cnf.all_of(map(cnf.fact, self.facts(route))) for route in self.routes)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))
