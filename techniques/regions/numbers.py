"""Cells that hold the size of their region. The regions themselves grow as islands do."""

from collections.abc import Iterator
from functools import reduce
from operator import and_

from deducer.basics.bits import bits, mask_of, span, union
from deducer.basics.board import Cell, Cells, beside, cells_in, components, first_cell, flood
from deducer.basics.cache import remembered
from deducer.basics.clock import check_time
from deducer.basics.edges import Edges
from deducer.basics.words import count, listed, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.groups.lemmas import EnoughRoom
from deducer.rules.regions.division import APART, TOGETHER
from deducer.rules.regions.numbers import FEW_SIZES, Sizes, SizesApart, groups_by_size


@technique(on=SizesApart, difficulty=1.0)
def equal_neighbours(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """Two cells that touch share a region exactly when they hold one number, since regions of one size do not touch.

    So equal numbers that touch are joined, cells that are joined have one number, and those across a wall differ.
    Cells of large regions that touch are joined too, where there is no room for two regions of different sizes.
    """
    yield from state.model.view(_equal_clues, rule)
    yield from _along_joins(rule, state)
    yield from _across_walls(rule, state)
    if state.known(rule.sizes, rule.sizes.large):
        yield from _large_neighbours(rule, state)


def _equal_clues(model: Model, rule: SizesApart) -> list[Deduction]:
    """Other equal numbers are joined as they are written."""
    found = []
    sizes = rule.sizes
    for size in set(filter(None, sizes.clues.values())):
        for cells in components(mask_of(cell for cell, clue in sizes.clues.items() if clue == size)):
            if joins := rule.division.joined(Edges.within(cells)):
                text = f"The {size}s at {named(cells)} touch, so they are in one region."
                found.append(Deduction(joins, rules=[rule], facts=sizes.are(cells, size), text=text))
    return found


def _large_neighbours(rule: SizesApart, state: State) -> Iterator[Deduction]:
    sizes, large = rule.sizes, rule.sizes.large
    for room in filter(sizes.holds_one_large, components(state.places(sizes, large))):
        cells = room & state.known(sizes, large)
        if joins := rule.division.joined(Edges.within(cells)):
            yield Deduction(
                joins,
                rules=[rule],
                facts=sizes.are(cells, large) + sizes.are_not_round(room, large),
                text=f"Two regions of over {large - 1} that touch need {2 * large + 1} cells, and the area "
                f"at {first_cell(cells)} has {count(room.bit_count(), 'cell')}. So it holds just one.",
                look=room,
                difficulty=3.4,
            )


def _along_joins(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """Their one number is also at least as many as they are."""
    sizes, edges = rule.sizes, rule.division.edges
    joins = state.known(edges, TOGETHER)
    joined = edges.unpacked(joins)
    empty_and_joined = edges.ends(joins) & state.open(sizes)
    for area in joined.areas(joined.flood(empty_and_joined, sizes.board.all)):
        variables = sizes.at(area)
        shared = reduce(and_, (state[var] for var in variables))
        too_small = shared & span(1, min(area.bit_count(), sizes.large) - 1)
        left = shared & ~too_small
        if any(state[var] != left for var in variables):
            groups = state.model.view(groups_by_size, sizes)
            then = f"each is {_as_nouns(sizes, left)}" if left else "no number suits them all"
            yield Deduction(
                [var.within(left) for var in variables] if left else [],
                rules=[rule, *(groups[size] for size in bits(too_small))],
                facts=[*edges.are(edges.within(area) & joins, TOGETHER), *map(state.fact, variables)],
                text=f"The {len(variables)} cells {named(area)} share a region, so {then}.",
                difficulty=1.4,
            )


def _across_walls(rule: SizesApart, state: State) -> Iterator[Deduction]:
    sizes, edges = rule.sizes, rule.division.edges
    for wall in edges.at(state.known(edges, APART) & edges.round(state.open(sizes))):
        for filled in sizes.at(wall.cells & ~state.open(sizes)):
            [empty] = sizes.at(wall.cells ^ filled.cells)
            size = state.value(filled)
            if size < sizes.large and state.allows(empty.is_(size)):
                facts = [state.fact(filled), wall.is_(APART)]
                text = f"{state.fact(filled)}, and {wall.is_(APART)}. So {empty.is_not(size)}."
                yield Deduction([empty.is_not(size)], rules=[rule], facts=facts, text=text, difficulty=1.4)


def _as_nouns(sizes: Sizes, values: Values) -> str:
    return listed(map(sizes.noun, bits(values)), "or")


def _needing_room(rule: SizesApart, cell: Cell, values: Values, state: State) -> list[Rule]:
    """The rules by which a cell needs room for each of some numbers."""
    groups = state.model.view(groups_by_size, rule.sizes)
    return [rule, *(groups[size].size_of(cell, size, EnoughRoom) for size in bits(values) if size in groups)]


@technique(on=SizesApart, difficulty=2.0)
def small_gap(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """An empty cell that is hemmed in holds no number for which it lacks the room, counting the regions of that
    number that it could join.
    """
    sizes = rule.sizes
    cramped = {size: _cramped(state.places(sizes, size), size) for size in range(2, sizes.large + 1)}
    for cell in cells_in(union(cramped.values()) & state.open(sizes)):
        var = sizes[cell]
        gone = mask_of(size for size, cells in cramped.items() if cells & cell.bit)
        left = state[var] & ~gone
        if left.bit_count() <= FEW_SIZES:
            yield Deduction(
                [var.without(gone)] if left else [],
                rules=_needing_room(rule, cell, gone, state),
                facts=later(_why_hemmed_in, sizes, cell, gone, state),
                text=later(_hemmed_in, sizes, state.fact(var), left),
                look=flood(cell.bit, state.open(sizes)),
            )


@remembered
def _cramped(places: Cells, size: int) -> Cells:
    """Those of the places for a number that have too little room for it."""
    return union(room for room in components(places) if room.bit_count() < size)


def _why_hemmed_in(sizes: Sizes, cell: Cell, gone: Values, state: State) -> list[Fact]:
    facts = []
    for size in bits(gone):
        facts += sizes.are_not_round(flood(cell.bit, state.places(sizes, size)), size)
    if state[sizes[cell]] == gone:
        facts.append(state.fact(sizes[cell]))
    return facts


def _hemmed_in(sizes: Sizes, known: Fact, left: Values) -> str:
    marked = f"{known}. " if known.values != known.var.full else ""
    room = f"room only as {_as_nouns(sizes, left)}" if left else "no room for any number left to it"
    return f"{marked}Hemmed in as it is, {known.var} has {room}."


@technique(on=SizesApart, difficulty=5.4)
def too_few_to_part(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """Where no small number is left, the cells on one side of a neck may be too few for a region of their own. They
    then share one with the cell beyond.
    """
    sizes = rule.sizes
    for cell in cells_in(state.places(sizes, sizes.large)):
        check_time()
        values = state[sizes[cell]]
        least = min(bits(values))
        if least <= FEW_SIZES:
            continue
        allowed = union(state.places(sizes, size) for size in bits(values))
        for neck in cells_in(beside(cell.bit) & allowed):
            join = rule.division.pairs[cell.bit | neck.bit].is_(TOGETHER)
            room = flood(cell.bit, allowed & ~neck.bit)
            if room.bit_count() < least and state.is_news(join):
                round_room = sizes.at(beside(room) & sizes.board.all & ~neck.bit)
                yield Deduction(
                    [join],
                    rules=_needing_room(rule, cell, values, state),
                    facts=[state.fact(sizes[cell]), *(var.without(values) for var in round_room)],
                    text=f"The region of {cell} has at least {least} cells, and without {neck} it has room for only "
                    f"{room.bit_count()}. So {join}.",
                    look=room,
                )
