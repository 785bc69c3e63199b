"""Listing the few shapes that a region can still take."""

from collections.abc import Iterator

from deducer.basics.bits import bits
from deducer.basics.board import Cells, first_cell
from deducer.basics.words import count
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.regions.digits import RegionDigits
from deducer.rules.regions.lemmas import Pocket
from deducer.rules.regions.partial import PartialRegion
from deducer.rules.regions.reach import areas_of

from ._digit_needs import RegionsWithDigits, regions_with_digits


@technique(on=regions_with_digits, difficulty=4.6)
def region_shapes(subject: RegionsWithDigits, state: State) -> Iterator[Deduction]:
    """When a region can be finished in six ways at most, list them. Drop each that repeats or lacks a digit, or
    closes off an area that whole regions cannot fill. Whatever holds in all the rest is true.
    """
    for region in subject.regions(state):
        shapes = region.shapes(MOST_CASES) if region.spare > 0 else None
        if shapes is None:
            continue
        faults = {}
        for place, shape in enumerate(shapes):
            if fault := _wrong_digits(subject.rule, state, region, shape) or _closed_off(region, shape):
                faults[place] = fault
        yield from region.cases(shapes).sifted(state, faults)


def _wrong_digits(rule: RegionDigits, state: State, region: PartialRegion, shape: Cells) -> Fault | None:
    digits = rule.digits
    for digit in bits(rule.unrepeated(region, state)):
        copies = state.known(digits, digit) & shape
        if copies.bit_count() > 1:
            facts = digits.are(copies, digit) + rule.why_unrepeated(region, digit)
            return Fault([rule], facts, f"repeat the {digit}")
    for digit in bits(rule.needs(region, state)):
        if not state.places(digits, digit) & shape:
            need = rule.why_needed(region, digit, state)
            return Fault(need.rules, need.facts + digits.are_not(shape, digit), f"lack the {digit} that it needs")
    return None


def _closed_off(region: PartialRegion, shape: Cells) -> Fault | None:
    """The smallest area that the shape and the walls would close off, and that whole regions could not fill."""
    division = region.division
    for area in sorted(areas_of(region.known.unwalled, division.board.all & ~shape), key=int.bit_count):
        if area.bit_count() % region.size:
            walls = division.walls(division.all_edges.between(area, ~area & ~shape))
            would = f"close off {count(area.bit_count(), 'cell')} at {first_cell(area)}"
            return Fault([Pocket(division, area, first_cell(region.cells))], walls, would)
    return None
