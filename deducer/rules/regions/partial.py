"""A growing region where all regions have one size, and walls part them. A fragment or a twin digit may name it."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self

from deducer.basics.bits import mask_of, union
from deducer.basics.board import Cells, cells_in, components, first_cell
from deducer.basics.edges import Edges
from deducer.basics.words import are, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import Way
from deducer.reasoning.deduction import later
from deducer.reasoning.minimise import fewest
from deducer.reasoning.region import Grounds, GrowingRegion, Merger, Parting, RegionSource, Route, too_many_cells
from deducer.rules.regions.division import KnownRegions
from deducer.rules.regions.reach import Goals, link_size, reach, shapes, vital

ANYWHERE: Cells = -1
_ROOMY = 2
"""A region with no known cell, and this many times the room that it needs, is not searched for bottlenecks."""


class PartialRegion(GrowingRegion):
    """It has `cells`, one cell of each of `goals`, and nothing beyond `allowed`."""

    may_repeat: Values = 0
    """The digits that may repeat in it, where it is known that no others do."""

    def __init__(self, known: KnownRegions, cells: Cells, allowed: Cells, goals: Goals = ()) -> None:
        self.division = known.division
        self.size = self.division.size
        super().__init__(cells, self.size, self.size)
        self.known = known
        self.allowed = allowed
        self.goals = goals

    # What it holds, and what it may hold.

    @cached_property
    def pieces(self) -> Sequence[Cells]:
        return list(components(self.cells))

    def exits(self, piece: Cells) -> Cells:
        return self.known.unwalled.beside(piece) & self.allowed & ~piece

    def notable(self, cells: Cells) -> Cells:
        """Those of some cells of which it can be noted whether they are in it."""
        return cells

    @property
    def undecided(self) -> Cells:
        return self.allowed & ~self.cells

    @cached_property
    def reach(self) -> Cells:
        """It is 0 if the region cannot be finished."""
        return self.reach_with(self.goals)

    def reach_with(self, goals: Goals) -> Cells:
        return reach(self.known.unwalled, self.cells, goals, self.allowed, self.size)

    @cached_property
    def vital(self) -> Cells:
        """The other cells that it cannot be finished without."""
        return self.vital_with(self.goals)

    def vital_with(self, goals: Goals) -> Cells:
        room = self.reach_with(goals)
        is_roomy = not self.cells and room.bit_count() > _ROOMY * self.size
        if not room or is_roomy:
            return 0
        return vital(self.known.unwalled, self.cells, goals, room, self.size, room)

    def link_size(self, through: Cells) -> int:
        """The fewest cells with which it can link its pieces and goals by way of some cells."""
        return link_size(self.known.unwalled, self.cells, self.goals, through, self.size)

    @cached_property
    def links(self) -> Cells:
        """Those vital cells that it needs to link its pieces and goals, rather than for room to grow."""
        if len(self.pieces) + len(self.goals) < 2:
            return 0
        return mask_of(cell for cell in cells_in(self.vital) if self.link_size(self.reach & ~cell.bit) > self.size)

    @property
    def bottlenecks(self) -> Cells:
        if self.reach.bit_count() == self.size:
            return self.reach & ~self.cells
        return self.notable(self.vital) & ~self.links

    def mergers(self) -> Iterator[Merger]:
        for other in self.known.large:
            is_too_big = other.bit_count() > self.spare > 0 and not other & self.cells
            if is_too_big and other & self.allowed and self.notable(other) and other & self.reach:
                facts = self.why_inside(self.cells) + self.known.why_together(other)
                objection = too_many_cells(self.cells | other, self.size)
                fragment = f"the fragment at {first_cell(other)}"
                yield Merger(other & self.allowed, fragment, objection, Grounds((), facts))

    def parting(self, other: Self) -> Parting | None:
        barred = other.cells & ~self.allowed
        if not barred:
            return None
        rules = [*other.rules, *self.goal_rules, *other.goal_rules]
        return Parting((), Grounds(rules, later(self._why_parted, other, barred & -barred), self.reach | other.reach))

    def _why_parted(self, other: Self, barred: Cells) -> list[Fact]:
        beyond = ~(self.reach | other.reach)
        return [*self.why_outside(barred), *self.why_short_of(beyond), *other.why_short_of(beyond)]

    def filled_with(self, other: Self, cells: Cells) -> tuple[list[Fact], str]:
        walls = self.known.open.between(cells, ~cells)
        return self.division.walls(walls), f"they fill {named(cells)}, and walls close those off"

    def shapes(self, most: int) -> Sequence[Cells] | None:
        found = shapes(self.known.unwalled, self.cells, self.goals, self.reach, self.size)
        if found is None:
            return None
        # It cannot take part of a fragment.
        found = [shape for shape in found if self.known.whole(shape) == shape]
        return found if len(found) <= most else None

    def way(self, shape: Cells) -> Way:
        taken = self.memberships(shape & ~self.cells)
        left = self.memberships(self.undecided & self.reach & ~shape)
        return Way(later(named, shape & ~self.cells), [*taken, *(fact.opposite for fact in left)], shape & ~self.cells)

    # Its words.

    @property
    def task(self) -> str:
        """What it has to link, if anything: `link r1c1 and r3c4`."""
        return ""

    def says_inside(self, cells: Cells) -> str:
        return f"it takes {named(cells)}"

    def says_outside(self, cells: Cells) -> str:
        return are(cells, "not in that region") if self.spare else "it is walled in"

    def says_shut_in(self, piece: Cells) -> str:
        barred = self.known.unwalled.beside(piece) & ~piece & ~self.allowed
        return f" It cannot have {named(barred, 'or')}.{self.excuses(barred)}" if barred else ""

    def excuses(self, cells: Cells) -> str:
        """Further sentences on why some cells are not in it, where pencil marks and no step have shown that."""
        return ""

    # What it cites.

    @abstractmethod
    def memberships(self, cells: Cells) -> list[Fact]:
        """That each of some cells is in it, for those of which one fact says so."""

    @abstractmethod
    def why_inside(self, cells: Cells) -> list[Fact]:
        """The facts by which some of its cells are in it."""

    @abstractmethod
    def why_outside(self, cells: Cells) -> list[Fact]:
        """The facts by which some cells are not allowed."""

    @property
    def goal_rules(self) -> Sequence[Rule]:
        """Those by which it has its goals. An argument from its reach cites them."""
        return ()

    def why_goals(self) -> list[Fact]:
        return []

    def cannot_be(self) -> list[Fact]:
        """What follows if it cannot be finished. If it is known to exist that is nothing, since a rule is broken."""
        return []

    def why_held(self) -> Grounds:
        return Grounds((), later(self.why_inside, self.cells))

    def why_shut_in(self, piece: Cells) -> Grounds:
        return Grounds((), later(self._why_shut_in, piece))

    def _why_shut_in(self, piece: Cells) -> list[Fact]:
        all_edges = self.division.all_edges
        shut = all_edges.beside(piece) & ~piece & ~self.exits(piece)
        barred = self.known.unwalled.beside(piece) & shut
        walls = all_edges.between(piece, shut & ~barred)
        return [*self.why_inside(piece), *self.division.walls(walls), *self.why_outside(barred)]

    def why_cramped(self, without: Cells) -> Grounds:
        if self.reach.bit_count() == self.size:
            return Grounds(self.goal_rules, later(self.why_short_of, ~self.reach))
        return Grounds(self.goal_rules, later(self.why_short_of, ANYWHERE, without))

    def why_no_other_shape(self) -> Grounds:
        return Grounds([*self.rules, *self.goal_rules], later(self._why_no_other_shape))

    def _why_no_other_shape(self) -> list[Fact]:
        walls = Edges.within(self.reach).less(self.known.unwalled)
        facts = self.why_short_of(~self.reach) + self.division.walls(walls)
        for fragment in self.known.large:
            if fragment & self.reach & ~self.cells:
                facts += self.known.why_together(fragment)
        return facts

    def obstacles(self, cells: Cells, without: Cells = 0, more_goals: Goals = ()) -> tuple[Edges, Cells]:
        """The fewest walls and barred cells that keep it from some cells, when any one of `without` is taken away."""
        all_edges = self.division.all_edges
        goals = self.goals + more_goals
        near = reach(all_edges, self.cells, goals, self.division.board.all, self.size)
        gaps = [cell.bit for cell in cells_in(without)] or [0]

        def is_kept_away(edges: Edges, barred: Cells) -> bool:
            return not any(reach(edges, self.cells, goals, near & ~barred & ~gap, self.size) & cells for gap in gaps)

        def edges_left(walls: list[Edges]) -> Edges:
            return all_edges.less(Edges(union(wall.right for wall in walls), union(wall.down for wall in walls)))

        # Walls are dropped first, and then barred cells.
        all_barred = near & ~self.allowed & ~self.cells
        all_walls = all_edges.less(self.known.unwalled).between(near & ~all_barred, near & ~all_barred)
        each_wall = [all_edges.between(pair, pair) for pair in all_walls.pairs()]
        edges = edges_left(fewest(each_wall, lambda some: is_kept_away(edges_left(some), all_barred)))
        each_barred = [cell.bit for cell in cells_in(all_barred)]
        barred = union(fewest(each_barred, lambda some: is_kept_away(edges, union(some))))
        return all_edges.less(edges), barred

    def why_short_of(
        self,
        cells: Cells,
        without: Cells = 0,
        more_goals: Goals = (),
        why_unfit: Callable[[Cells], list[Fact]] | None = None,
    ) -> list[Fact]:
        """Why it cannot reach some cells. `why_unfit` is told what the `obstacles` alone would leave in reach."""
        walls, barred = self.obstacles(cells, without, more_goals)
        facts = [*self.why_inside(self.cells), *self.why_goals(), *self.division.walls(walls)]
        facts += self.why_outside(barred)
        if why_unfit:
            edges = self.division.all_edges.less(walls)
            facts += why_unfit(reach(edges, self.cells, self.goals, self.division.board.all & ~barred, self.size))
        return facts


class LinkingRoute(Route):
    """The way of a region between its own pieces and goals."""

    def __init__(self, region: PartialRegion) -> None:
        self.region: PartialRegion = region
        self.price_on_the_way = 3.0 + 0.3 * len(region.goals)

    def need(self) -> str:
        region = self.region
        needed = region.link_size(region.allowed)
        cost = f"all {needed}" if needed == region.size else f"at least {needed} of its {region.size}"
        return f"{region} must {region.task}, which takes {cost} cells"

    def on_the_way(self) -> Cells:
        return self.region.notable(self.region.links)

    def why_on_the_way(self, cells: Cells) -> Grounds:
        return Grounds(self.region.goal_rules, later(self.region.why_short_of, ANYWHERE, cells))


class PartialRegionSource(RegionSource):
    """A rule that names regions which all have one size."""

    @abstractmethod
    def regions(self, state: State) -> Sequence[PartialRegion]:
        """Those that are known to exist."""

    def possible_regions(self, state: State) -> Iterable[PartialRegion]:
        """Those that may not exist. They take no cell, but a cell can be ruled out of them."""
        return ()


def partial_region_sources(model: Model) -> list[PartialRegionSource]:
    """For `technique(on=...)`."""
    return [rule for rule in model.rules if isinstance(rule, PartialRegionSource)]
