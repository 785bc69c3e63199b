"""Digits in regions that are still being found."""

from collections.abc import Iterator

from deducer.basics.bits import bits, is_single, mask_of
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import are, capital, named, numbers
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.region import Grounds
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import House, choices
from deducer.rules.regions.digits import RegionDigits
from deducer.rules.regions.partial import PartialRegion

from ._digit_needs import MissingDigit, RegionsWithDigits, regions_with_digits


@technique(on=regions_with_digits, difficulty=1.5)
def equal_digits_part(subject: RegionsWithDigits, state: State) -> Iterator[Deduction]:
    """A digit that a region holds leaves its other cells, and a cell that can only be such a digit lies in another
    region. Where there are twins, this holds only for cells that are known not to be twins.
    """
    digits, rule = subject.digits, subject.rule
    plain = rule.plain(state)
    for region in subject.regions(state):
        if not region.cells & ~state.open(digits):
            continue
        holders: dict[int, Cell] = {}
        could_join = 0  # the cells with a candidate that would be no wrong repeat
        for digit in digits.values:
            places, held = state.places(digits, digit), state.known(digits, digit) & region.cells
            if not held:
                could_join |= places
                continue
            holder = holders[digit] = first_cell(held & plain or held)
            # Two copies clash if either is known not to be a twin.
            clashing = places if holder.bit & plain else places & plain
            could_join |= places & ~clashing
            if others := clashing & region.cells & ~holder.bit:
                yield _not_again(rule, state, region, holder, others)
        for cell in cells_in(region.notable(region.reach & ~region.cells & ~could_join)):
            held = mask_of(holders[digit] for digit in state.candidates(digits[cell]))
            yield _kept_out(rule, state, region, cell, held)


def _not_again(rule: RegionDigits, state: State, region: PartialRegion, holder: Cell, others: Cells) -> Deduction:
    digits, digit = rule.digits, state.value(rule.digits[holder])
    no_twins = holder.bit if holder.bit & rule.plain(state) else others
    return Deduction(
        digits.are_not(others, digit),
        rules=[*region.rules, rule],
        facts=[digits[holder].is_(digit), *rule.why_plain(no_twins), *region.why_inside(holder.bit | others)],
        text=capital(f"{region} has its {digit} at {holder}, so {are(others, f'not {digit}')}."),
    )


def _kept_out(rule: RegionDigits, state: State, region: PartialRegion, cell: Cell, held: Cells) -> Deduction:
    """Every candidate of a cell is in the region already, in the cells `held`."""
    values = state[rule.digits[cell]]
    no_twins = cell.bit if held & ~rule.plain(state) else held
    facts = [*map(state.fact, rule.digits.at(held | cell.bit)), *rule.why_plain(no_twins), *region.why_inside(held)]
    text = (
        f"{cell} is {numbers(values)}, which {region} already has at {named(held)}. So {cell} lies in another region."
    )
    return region.finds(Grounds([rule], facts), text, outside=cell.bit, difficulty=1.5 if is_single(values) else 2.3)


@technique(on=regions_with_digits, difficulty=3.0)
def fetch_the_digit(subject: RegionsWithDigits, state: State) -> Iterator[Deduction]:
    """A region gets a digit that it needs from a cell within its reach. If only one can supply it, that cell joins
    the region and holds the digit. If several can, a cell that sees them all cannot hold it.

    Where there are twins, a region needs a digit only once that has been shown.
    """
    for missing in subject.missing_digits(state):
        suppliers = missing.suppliers
        if suppliers.bit_count() < 2:
            yield _from_one_cell(missing)
        elif suppliers.bit_count() <= subject.digits.size:
            seeing = subject.grid.seeing_all(suppliers) & missing.places
            if seeing:
                yield _from_several_cells(subject, missing, seeing)


def _from_one_cell(missing: MissingDigit) -> Deduction:
    region, supplier = missing.region, missing.suppliers
    if not supplier:
        supply = "no cell within its reach can supply one"
    elif supplier & region.cells:
        supply = f"its only place for one is {named(supplier)}"
    else:
        supply = f"within its reach only {named(supplier)} can supply one, so it takes that cell"
    return region.finds(
        missing.grounds(later(missing.why_no_other_supplier)),
        capital(f"{region} {missing.need.words}, and {supply}."),
        inside=region.notable(supplier & ~region.cells),
        also=missing.rule.digits.are(supplier, missing.digit),
        areas=later(region.room),
    )


def _from_several_cells(subject: RegionsWithDigits, missing: MissingDigit, seeing: Cells) -> Deduction:
    region, digit, suppliers = missing.region, missing.digit, missing.suppliers
    return region.finds(
        missing.grounds(later(missing.why_no_other_supplier), *subject.grid.sights_between(seeing, suppliers)),
        capital(
            f"{region} {missing.need.words}, and can get one only from {named(suppliers, 'or')}. "
            f"So {are(seeing, f'not {digit}')}."
        ),
        also=subject.digits.are_not(seeing, digit),
        difficulty=3.2,
        areas=later(region.room),
    )


@technique(on=regions_with_digits, difficulty=3.2)
def region_claiming(subject: RegionsWithDigits, state: State) -> Iterator[Deduction]:
    """If a row or column has a digit only within cells of one region, the region has no other: the digit leaves its
    other cells, and a cell that holds it lies in another region. This does not hold for the region's twin digit.
    """
    digits, rule = subject.digits, subject.rule
    for region in subject.regions(state):
        if (region.cells & state.open(digits)).bit_count() < 2:
            continue
        for digit in bits(rule.unrepeated(region, state)):
            places = state.places(digits, digit)
            if (places & region.cells).bit_count() < 2:
                continue
            for house, places_in_house in choices(subject.grid, places):
                if not places_in_house & ~region.cells:
                    yield from _claimed(rule, state, region, house, digit)


def _claimed(rule: RegionDigits, state: State, region: PartialRegion, house: House, digit: int) -> Iterator[Deduction]:
    digits, places = rule.digits, state.places(rule.digits, digit)
    claimed = places & house.mask
    other_places = places & region.cells & ~claimed
    copies = 0 if other_places else region.notable(state.known(digits, digit) & region.reach & ~region.cells)
    if other_places:
        then = are(other_places, f"not {digit}")
    elif copies:
        then = f"that region does not take the {digit} at {named(copies, 'or')}"
    else:
        return
    facts = [
        *digits.are_not(house.mask & ~claimed, digit),
        *digits.are(copies, digit),
        *region.why_inside(claimed | other_places),
        *rule.why_unrepeated(region, digit),
    ]
    text = f"The {digit} of {house} is at {named(claimed, 'or')}, in {region}. So {then}."
    yield region.finds(Grounds([house, rule], facts), text, outside=copies, also=digits.are_not(other_places, digit))
