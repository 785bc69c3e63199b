"""What it costs an island or a region to get to a cell that it must have."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from deducer.basics.bits import mask_of, union
from deducer.basics.board import Cells, beside, cells_in, first_cell, flood, pinches
from deducer.basics.words import capital, count, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.region import Grounds, Route
from deducer.reasoning.technique import technique
from deducer.rules.groups.growing import GrowingGroup, is_roomy
from deducer.rules.groups.known import Goal, KnownGroups
from deducer.rules.groups.sizes import ShadeGroups
from deducer.rules.regions.owners import Owned, OwnedRegion
from deducer.rules.regions.partial import (
    ANYWHERE,
    LinkingRoute,
    PartialRegion,
    PartialRegionSource,
    partial_region_sources,
)

from ._digit_needs import MissingDigit, RegionsWithDigits, regions_with_digits

_MOST_CELLS_TO_SPEND = 15
_MOST_SUPPLIERS = 4
_MOST_STOPS = 3
"""The parts that the region has to link already. With more, a person cannot see the routes."""


class Routes:
    """The subject of `only_route`: a rule, and the search for the routes of its regions."""

    def __init__(self, variables: Sequence[Var], find: Callable[[State], Iterable[Deduction]]) -> None:
        self.variables = variables
        self.find = find


def _routes(model: Model) -> list[Routes]:
    return [
        *(Routes(rule.variables, partial(_to_link_up, rule)) for rule in partial_region_sources(model)),
        *(Routes(subject.variables, partial(_to_digits, subject)) for subject in regions_with_digits(model)),
        *(Routes(rule.variables, partial(_to_goals, rule)) for rule in model.rules_of(ShadeGroups)),
        *(Routes(rule.variables, partial(_to_clues, rule)) for rule in model.rules_of(Owned)),
    ]


@technique(on=_routes, difficulty=3.0)
def only_route(routes: Routes, state: State) -> Iterable[Deduction]:
    """A region that must get somewhere takes each cell that all its routes pass, and has too few left to reach far in
    another direction.

    A region must link its parts, and get to a digit that it needs. An island must get to a cell that has no clue yet,
    or break up a 2x2 block, if no other island can.
    """
    return routes.find(state)


def _to_link_up(source: PartialRegionSource, state: State) -> Iterator[Deduction]:
    for region in source.regions(state):
        # A region that has a repeated digit has a technique of its own for this.
        if region.spare > 0 and not region.may_repeat:
            yield from LinkingRoute(region).deductions()


class WayHome(Route):
    """From a part of a region that may have any size, to its clue."""

    region: OwnedRegion
    price_on_the_way = price_off_the_way = 3.0

    def __init__(self, region: OwnedRegion, piece: Cells) -> None:
        self.region, self.start = region, first_cell(piece)

    def need(self) -> str:
        return f"{self.region} must link up with its cell {self.start}"

    def on_the_way(self) -> Cells:
        region, start = self.region, self.start.bit
        if not region.reach & start:
            return 0
        gates = cells_in(pinches(region.reach) & ~region.cells & ~region.home)
        return mask_of(gate for gate in gates if not flood(start, region.reach ^ gate.bit) & region.home)

    def why_on_the_way(self, cells: Cells) -> Grounds:
        region = self.region
        return Grounds([], region.shade.at(self.start.bit) + region.why_not(beside(region.reach)))


def _to_clues(rule: Owned, state: State) -> Iterator[Deduction]:
    for region in rule.regions(state):
        for piece in region.pieces:
            yield from WayHome(region, piece).deductions()


def _to_digits(subject: RegionsWithDigits, state: State) -> Iterator[Deduction]:
    for missing in subject.missing_digits(state):
        region, suppliers = missing.region, missing.suppliers
        is_away = not suppliers & region.cells and 1 < suppliers.bit_count() <= _MOST_SUPPLIERS
        if is_away and len(region.pieces) + len(region.goals) <= _MOST_STOPS:
            yield from _DigitRoute(missing).deductions()


class _DigitRoute(Route):
    """The way of a region to one of the places for a digit that it needs."""

    price_on_the_way = price_off_the_way = 3.6

    def __init__(self, missing: MissingDigit) -> None:
        self.region: PartialRegion = missing.region
        self.missing = missing
        self.goals = (*missing.region.goals, missing.places)

    def need(self) -> str:
        region, missing = self.region, self.missing
        if region.task:
            budget = f"has {region.size} cells with which to {region.task} as well"
        else:
            budget = f"can add only {count(region.spare, 'cell')}"
        return f"{region} {missing.need.words}, from {named(missing.suppliers, 'or')}, and {budget}"

    def on_the_way(self) -> Cells:
        return self.region.notable(self.region.vital_with(self.goals) & ~self.region.vital)

    def off_the_way(self) -> Cells:
        reach = self.region.reach_with(self.goals)
        return self.region.undecided & self.region.reach & ~reach if reach else 0

    def why_on_the_way(self, cells: Cells) -> Grounds:
        return self.missing.grounds(later(self._why_short_of, ANYWHERE, cells))

    def why_off_the_way(self, cells: Cells) -> Grounds:
        return self.missing.grounds(later(self._why_short_of, cells, 0))

    def _why_short_of(self, cells: Cells, without: Cells) -> list[Fact]:
        return self.region.why_short_of(cells, without, (self.missing.places,), self.missing.why_not_in)


def _to_goals(rule: ShadeGroups, state: State) -> Iterator[Deduction]:
    known = rule.known(state)
    for goal in known.goals(state):
        able = known.able_to_reach(goal)
        if not able:
            text = capital(f"{goal.needs(rule.shade)}. None can reach it.")
            yield broken(rule, *goal.rules, facts=later(_why_cut_off, known, goal, 0), text=text, look=goal.cells)
        elif len(able) == 1:
            yield from _GroupRoute(GrowingGroup(known, able[0]), goal).deductions()


class _GroupRoute(Route):
    """The way of the one island that can get to a goal."""

    price_on_the_way = 3.0
    price_off_the_way = 3.4

    def __init__(self, island: GrowingGroup, goal: Goal) -> None:
        self.region: GrowingGroup = island
        self.known = island.known
        self.goal = goal

    def need(self) -> str:
        return f"{self.goal.needs(self.known.rule.shade)}, and only {self.region} can reach it"

    def nor_others(self) -> str:
        return f", which no other {self.known.rule.noun} can"

    def on_the_way(self) -> Cells:
        known, island = self.known, self.region
        if is_roomy(island.reach, island.most):
            return 0
        open_cells = cells_in(island.reach & ~known.cells)
        return mask_of(cell for cell in open_cells if not known.gets_to(island.group, self.goal, without=cell.bit))

    def off_the_way(self) -> Cells:
        """If one of them is known to be in an island, a rule is broken, and that one is enough to show it."""
        cells = _out_of_all_reach(self.known, self.goal) & self.region.reach
        stranded = cells & self.known.cells
        return first_cell(stranded).bit if stranded else cells

    def why_on_the_way(self, cells: Cells) -> Grounds:
        return self._grounds(_why_cut_off, cells)

    def why_off_the_way(self, cells: Cells) -> Grounds:
        return self._grounds(_why_out_of_all_reach, cells)

    def _grounds(self, why: Callable[[KnownGroups, Goal, Cells], list[Fact]], cells: Cells) -> Grounds:
        rules = [self.known.rule, *self.goal.rules]
        return Grounds(rules, later(why, self.known, self.goal, cells), self.goal.cells | self.region.cells)


def _out_of_all_reach(known: KnownGroups, goal: Goal) -> Cells:
    """If just one island can get to a goal, the cells that no island reaches once it does."""
    able = known.able_to_reach(goal)
    if len(able) != 1 or able[0].spare > _MOST_CELLS_TO_SPEND:
        return 0
    [busy] = able
    reached_by_others = union(known.reach(group) for group in known.owners if group is not busy)
    return known.board & ~reached_by_others & ~known.reach_by(busy, goal)


def _why_cut_off(known: KnownGroups, goal: Goal, without: Cells) -> list[Fact]:
    """Why no island gets to a goal when any one of some cells is taken away."""
    gaps = [cell.bit for cell in cells_in(without)] or [0]

    def is_cut_off(less: KnownGroups) -> bool:
        return not any(less.gets_to(group, goal, gap) for gap in gaps for group in less.owners)

    return known.why_so(is_cut_off, kept=_cited_by(goal))


def _why_out_of_all_reach(known: KnownGroups, goal: Goal, cells: Cells) -> list[Fact]:
    return known.why_so(lambda less: not cells & ~_out_of_all_reach(less, goal), kept=_cited_by(goal))


def _cited_by(goal: Goal) -> Cells:
    return union(fact.var.cells for fact in goal.facts)
