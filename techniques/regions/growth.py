"""What its size says about a region that is still growing: an island, a fragment, or the region of a twin digit."""

from collections.abc import Iterator
from itertools import combinations

from deducer.basics.bits import union
from deducer.basics.board import Cells
from deducer.basics.words import MOST_CELLS_LISTED, capital, count, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.region import GrowingRegion, Merger, RegionSource, region_sources, said_again
from deducer.reasoning.technique import technique
from deducer.shapes import Area

_LARGEST_SHARED_POCKET = 24
_MOST_GAPS = 4


@technique(on=region_sources, difficulty=1.0)
def full_region(source: RegionSource, state: State) -> Iterator[Deduction]:
    """An island or a region that has all its cells is closed off."""
    for region in source.regions(state):
        if region.objection:
            yield region.finds(region.why_held(), capital(f"{region} would {region.objection}."))
        elif not region.spare and region.undecided:
            text = later(_complete, region)
            yield region.finds(region.why_held(), text, outside=region.undecided)


def _complete(region: GrowingRegion) -> str:
    cells = region.undecided
    outside = region.says_outside(cells)
    if cells.bit_count() > MOST_CELLS_LISTED:
        outside = outside.replace(named(cells), "the cells round it")
    return capital(f"{region} is complete, so {outside}.")


@technique(on=region_sources, difficulty=1.3)
def too_big_to_merge(source: RegionSource, state: State) -> Iterator[Deduction]:
    """An island or a region does not take a cell that would join it to another, if the two would have too many cells
    between them, or two clues.
    """
    for region in source.regions(state):
        for merger in region.mergers():
            yield region.finds(merger.grounds, later(_too_big, region, merger), outside=merger.cells)


def _too_big(region: GrowingRegion, merger: Merger) -> str:
    return (
        f"With {named(merger.cells)}, {region} would join {merger.others}, and {merger.objection}. "
        f"So {region.says_outside(merger.cells)}."
    )


@technique(on=region_sources, difficulty=1.5)
def single_exit(source: RegionSource, state: State) -> Iterator[Deduction]:
    """An island or a region that lacks cells, or lacks a clue, and has one way to grow takes it."""
    for region in source.regions(state):
        if not region.must_grow:
            continue
        for piece in region.pieces:
            exits = region.exits(piece)
            if exits.bit_count() < 2:
                yield region.finds(region.why_shut_in(piece), later(_one_way_out, region, piece, exits), inside=exits)


def _one_way_out(region: GrowingRegion, piece: Cells, way_out: Cells) -> str:
    if piece == region.cells:
        must_grow = capital(f"{region} lacks {region.lack}")
    else:
        must_grow = f"The part of {region} at {named(piece)} has yet to meet the rest"
    why = region.says_shut_in(piece)
    if not way_out:
        return f"{must_grow}, and is shut in.{why}"
    return f"{must_grow}, and can grow only through {named(way_out)}.{why} So {region.says_inside(way_out)}."


@technique(on=region_sources, difficulty=2.6)
def bottleneck(source: RegionSource, state: State) -> Iterator[Deduction]:
    """An island or a region takes a cell without which it would have too little room. So if it can reach only as
    many cells as it needs, it takes them all.
    """
    for region in source.regions(state):
        if region.missing <= 0:
            continue
        if region.reach.bit_count() < region.least:
            yield region.finds(region.why_cramped(without=0), later(_too_little_room, region), areas=later(region.room))
        elif cells := region.bottlenecks:
            text = later(_needs_room, region, cells)
            yield region.finds(region.why_cramped(without=cells), text, inside=cells, areas=later(region.room))


def _too_little_room(region: GrowingRegion) -> str:
    room = f"room for only {region.reach.bit_count()}" if region.reach else "no room for them"
    return capital(f"{region} needs {count(region.least, 'cell')}, and has {room}.")


def _needs_room(region: GrowingRegion, cells: Cells) -> str:
    if region.reach.bit_count() == region.least:
        room = "room for no more"
    else:
        room = f"too little room without {named(cells, 'or')}"
    inside = region.says_inside(cells)
    if region.reach.bit_count() == region.least and cells.bit_count() > MOST_CELLS_LISTED:
        inside = inside.replace(named(cells), "all the cells that it can reach")
    elif region.reach.bit_count() > region.least:
        inside = said_again(inside, cells)
    return capital(f"{region} needs {count(region.least, 'cell')}, and has {room}. So {inside}.")


@technique(on=region_sources, difficulty=3.9)
def shared_pocket(source: RegionSource, state: State) -> Iterator[Deduction]:
    """Two islands or regions that compete for the same cells need room for both. Islands also need a cell of sea on
    each separate path between them. If the cells that they can reach are just enough, they take all the others.
    """
    growing = [region for region in source.regions(state) if region.cells and region.missing > 0]
    confined = [region for region in growing if region.reach.bit_count() <= _LARGEST_SHARED_POCKET]
    for one, other in combinations(confined, 2):
        if one.reach & other.reach:
            yield from _counted_together(one, other)


def _counted_together(one: GrowingRegion, other: GrowingRegion) -> Iterator[Deduction]:
    pocket = one.reach | other.reach
    room, needed = pocket.bit_count(), one.least + other.least
    if room > min(needed + _MOST_GAPS, _LARGEST_SHARED_POCKET):
        return
    parting = one.parting(other)
    if not parting or room > needed + len(parting.gaps):
        return
    needs = f"{one} and {other} need {needed} cells"
    if parting.gaps:
        paths = "; ".join(f"one of {named(gap)}" if gap.bit_count() > 1 else named(gap) for gap in parting.gaps)
        needs += f", and {len(parting.gaps)} more to keep them apart ({paths})"
    areas = [Area(pocket & ~one.cells & ~other.cells, "within reach of one or the other")]
    if room < needed + len(parting.gaps):
        yield one.finds(parting.grounds, capital(f"{needs}. But between them they can reach only {room}."), areas=areas)
        return
    marks, so = one.filled_with(other, pocket & ~union(parting.gaps))
    if marks:
        text = capital(f"{needs}. Between them they can reach just {room}, so {so}.")
        yield one.finds(parting.grounds, text, also=marks, areas=areas)
