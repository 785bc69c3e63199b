"""Rectangles, and any other regions whose places can be listed."""

from collections.abc import Iterator
from functools import reduce
from operator import and_

from deducer.basics.board import Cell, cells_in
from deducer.basics.words import capital, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.regions.pieces import ListedRegion, Pieces, shape_named


@technique(on=Pieces, difficulty=1.2)
def only_fit(rule: Pieces, state: State) -> Iterator[Deduction]:
    """A clue that has one place left takes it. If it has several, it takes the cells that they all cover."""
    for cell in rule.clues:
        region = rule.region_of(cell, state)
        if region.places:
            yield from _in_every_place(region, owner=cell)
        else:
            yield _nowhere(region, capital(f"{region} has no room."))


@technique(on=Pieces, difficulty=1.8)
def only_reacher(rule: Pieces, state: State) -> Iterator[Deduction]:
    """A cell that only one clue's rectangle can reach belongs to it. So do the cells on the way."""
    for cell in cells_in(rule.unfinished(state)):
        region = rule.region_of(cell, state)
        if not region.places:
            yield _nowhere(region, f"No {rule.noun} can cover {cell}.")
        elif cell not in rule.clues:
            clue, *other_clues = {place.clue for place in region.places}
            if len(region.places) == 1 or (clue and not other_clues):
                yield from _in_every_place(region, owner=clue or cell)


def _nowhere(region: ListedRegion, text: str) -> Deduction:
    return broken(region.rule, facts=later(region.why_no_other_place), text=text, look=region.cells)


def _in_every_place(region: ListedRegion, owner: Cell) -> Iterator[Deduction]:
    """What the places for a region have in common. They all hold the `owner`: a clue, or else the region's cell."""
    rule, places = region.rule, region.places
    joins = reduce(and_, (place.inner for place in places)) & ~region.joins
    if len(places) == 1:
        walls, difficulty = places[0].outer & ~region.walls, 0.0
    else:
        walls, difficulty = 0, 2.0 if owner == region.cell else 2.3
    if joins or walls:
        yield Deduction(
            rule.facts(joins, walls),
            rules=[rule],
            facts=later(region.why_no_other_place),
            text=later(_covers, region, owner),
            look=region.cells | owner.bit,
            difficulty=difficulty,
        )


def _covers(region: ListedRegion, owner: Cell) -> str:
    who, cell = region.rule.called(owner), region.cell
    cells = reduce(and_, (place.cells for place in region.places))
    if len(region.places) == 1:
        if owner == cell:
            return capital(f"{who} fits only as {shape_named(cells)}.")
        return f"Only {who} can reach {cell}, and only as {shape_named(cells)}."
    if owner == cell:
        return f"However {who} lies, it covers {named(cells ^ owner.bit)}."
    return f"Only {who} can reach {cell}, and to do so it covers {named(cells ^ owner.bit)}."
