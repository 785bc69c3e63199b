"""Cells that hold the size of their region. The regions themselves grow as islands do."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import and_

from deducer.basics.bits import bits, mask_of, span, union
from deducer.basics.board import Cell, Cells, beside, cells_in, components, first_cell, flood
from deducer.basics.cache import remembered
from deducer.basics.clock import check_time
from deducer.basics.edges import Edges
from deducer.basics.words import capital, count, listed, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.groups.sizes import EnoughRoom
from deducer.rules.regions.division import APART, TOGETHER
from deducer.rules.regions.numbers import FEW_SIZES, Sizes, SizesApart, groups_by_size


@technique(on=SizesApart, difficulty=1.0)
def equal_neighbours(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """Regions of one size do not touch, so equal numbers that touch are in one region."""
    yield from state.model.view(_equal_clues, rule)


def _equal_clues(model: Model, rule: SizesApart) -> list[Deduction]:
    found = []
    sizes, regions = rule.sizes, rule.regions
    for size in set(filter(None, sizes.clues.values())):
        for cells in components(mask_of(cell for cell, clue in sizes.clues.items() if clue == size)):
            if joins := regions.joined(regions.floor.between(cells, cells)):
                text = f"The {size}s at {named(cells)} touch, so they are in one region."
                found.append(Deduction(joins, rules=[rule], facts=sizes.are(cells, size), text=text))
    return found


@remembered
def _cramped(places: Cells, size: int) -> Cells:
    return union(room for room in components(places) if room.bit_count() < size)


def _shores(rule: SizesApart, cell: Cell, gone: int, state: State) -> list[Fact]:
    """What shuts in the cell for each size that is gone."""
    sizes = rule.sizes
    rooms = ((size, flood(cell.bit, state.places(sizes, size))) for size in bits(gone))
    facts = [fact for size, room in rooms for fact in sizes.are_not(beside(room) & sizes.board.all, size)]
    return facts + [state.fact(sizes[cell])] * (state[sizes[cell]] == gone)


@technique(on=SizesApart, difficulty=2.0)
def small_gap(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """An empty cell that is hemmed in holds no number for which it lacks the room, counting the regions of that
    number that it could join.
    """
    sizes = rule.sizes
    cramped = {size: _cramped(state.places(sizes, size), size) for size in range(2, sizes.large + 1)}
    for cell in cells_in(union(cramped.values()) & state.open(sizes)):
        var, gone = sizes[cell], mask_of(size for size, cells in cramped.items() if cells & cell.bit)
        if (left := state[var] & ~gone).bit_count() <= FEW_SIZES:
            groups = state.model.view(groups_by_size, sizes)
            yield Deduction(
                [var.without(gone)] if left else [],
                rules=[rule, *(groups[size].size_of(cell, size, EnoughRoom) for size in bits(gone) if size in groups)],
                facts=later(_shores, rule, cell, gone, state),
                text=later(_hemmed_in, sizes, state.fact(var), left),
                look=flood(cell.bit, state.open(sizes)),
            )


def _hemmed_in(sizes: Sizes, known: Fact, left: Values) -> str:
    marked = f"{known}. " if known.values != known.var.full else ""
    room = f"room only as {listed(map(sizes.noun, bits(left)), 'or')}" if left else "no room for any number left to it"
    return f"{marked}Hemmed in as it is, {known.var} has {room}."


@technique(on=SizesApart, difficulty=2.8)
def shared_exits(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """If two regions of different sizes can grow only through the same two cells, each takes one of them."""
    sizes = rule.sizes
    growing = [
        (each, group, exits)
        for each in state.model.view(groups_by_size, sizes).values()
        for group in each.plan(state).groups
        if group.lacks > 0 and (exits := beside(group.cells) & each.plan(state).possible).bit_count() == 2
    ]
    for (one, first, exits), (other, second, theirs) in combinations(growing, 2):
        both = 1 << one.shade.value | 1 << other.shade.value
        if exits == theirs and one is not other and any(state[var] & ~both for var in sizes.at(exits)):
            pair = ((one, first), (other, second))
            yield Deduction(
                [var.within(both) for var in sizes.at(exits)],
                rules=[ground for each, group in pair for ground in each.grounds(group, EnoughRoom)],
                facts=[
                    fact
                    for each, group in pair
                    for fact in each.shade.at(group.cells) + each.shade.not_at(beside(group.cells) ^ exits)
                ],
                text=capital(
                    f"{one.called(first)} and {other.called(second)} can grow only through {named(exits, 'or')}. "
                    f"So those are {numbers(both, 'and')}, in some order."
                ),
            )


@technique(on=SizesApart, difficulty=1.4)
def one_number_a_region(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """Cells that are known to share a region have one number, which is at least as many as they are."""
    sizes, edges = rule.sizes, rule.regions.edges
    joins = state.known(edges, TOGETHER)
    floor = edges.unpacked(joins)
    for area in floor.areas(floor.flood(edges.ends(joins) & state.open(sizes), -1)):
        variables, too_few = sizes.at(area), span(1, min(area.bit_count(), sizes.large) - 1)
        shared = reduce(and_, (state[var] for var in variables))
        if any(state[var] & ~(left := shared & ~too_few) for var in variables):
            groups = state.model.view(groups_by_size, sizes)
            each = f"each is {listed(map(sizes.noun, bits(left)), 'or')}" if left else "no number suits them all"
            yield Deduction(
                [var.within(left) for var in variables] if left else [],
                rules=[rule, *(groups[size] for size in bits(shared & too_few))],
                facts=edges.are(edges.within(area) & joins, TOGETHER) + list(map(state.fact, variables)),
                text=f"The {len(variables)} cells {named(area)} share a region, so {each}.",
            )


@technique(on=SizesApart, difficulty=1.4)
def across_a_wall(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """The numbers on the two sides of a wall differ."""
    sizes, edges = rule.sizes, rule.regions.edges
    for wall in edges.at(state.known(edges, APART) & edges.round(state.open(sizes))):
        for var in sizes.at(wall.cells & ~state.open(sizes)):
            [other], size = sizes.at(wall.cells ^ var.cells), state.value(var)
            if size < sizes.large and state.allows(other.is_(size)):
                text = f"{state.fact(var)}, and {wall.is_(APART)}. So {other.is_not(size)}."
                yield Deduction([other.is_not(size)], rules=[rule], facts=[state.fact(var), wall.is_(APART)], text=text)


@technique(on=SizesApart, difficulty=5.4)
def too_few_to_part(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """Where no small number is left, the cells on one side of a neck may be too few for a region of their own. They
    then share one with the cell beyond.
    """
    sizes, regions = rule.sizes, rule.regions
    groups = state.model.view(groups_by_size, sizes)
    for cell in cells_in(state.places(sizes, sizes.large)):
        check_time()
        least, *_ = left = state.candidates(sizes[cell])
        company = union(state.places(sizes, size) for size in left)
        for neck in cells_in(beside(cell.bit) & company) if least > FEW_SIZES else ():
            join, room = regions.pairs[cell.bit | neck.bit].is_(TOGETHER), flood(cell.bit, company ^ neck.bit)
            if room.bit_count() < least and state.is_news(join):
                shore = sizes.at(beside(room) & sizes.board.all & ~neck.bit)
                yield Deduction(
                    [join],
                    rules=[rule, *(groups[size].size_of(cell, size, EnoughRoom) for size in left if size in groups)],
                    facts=[state.fact(sizes[cell]), *(var.without(mask_of(left)) for var in shore)],
                    text=f"The region of {cell} has at least {least} cells, and without {neck} it has room for only "
                    f"{room.bit_count()}. So {join}.",
                    look=room,
                )


@technique(on=SizesApart, difficulty=3.4, in_chains=False)
def one_large_region(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """Large regions that touch differ in size. Where there is no room for two, large cells that touch share one."""
    sizes, regions = rule.sizes, rule.regions
    for room in filter(sizes.holds_one_large, components(state.places(sizes, sizes.large))):
        known = room & state.known(sizes, sizes.large)
        if joins := regions.joined(Edges.within(known)):
            yield Deduction(
                joins,
                rules=[rule],
                facts=sizes.are(known, sizes.large) + sizes.are_not(beside(room) & sizes.board.all, sizes.large),
                text=f"Two regions of over {sizes.large - 1} that touch need {2 * sizes.large + 1} cells, and the area "
                f"at {first_cell(known)} has {count(room.bit_count(), 'cell')}. So it holds just one.",
                look=room,
            )
