"""What the other regions need: their number, the areas that they must fill, and their way across the board."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from deducer.basics.bits import bits, is_single, mask_of, union
from deducer.basics.board import DOWN, RIGHT, Cell, Cells, around, beside, cells_in, first_cell
from deducer.basics.edges import Edges
from deducer.basics.words import are, capital, count, listed, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.region import Grounds
from deducer.reasoning.technique import technique
from deducer.rules.regions.digits import RegionDigits
from deducer.rules.regions.equal_sizes import EqualSizes
from deducer.rules.regions.lemmas import NoCrossing, NumberOfRegions, Pocket
from deducer.rules.regions.partial import PartialRegion, PartialRegionSource, partial_region_sources
from deducer.rules.regions.reach import areas_of
from deducer.shapes import Area

_MOST_SETS_TRIED = 200


class AllRegions:
    """A subject: the rule that the regions have one size, with the rules on their digits if there are any."""

    def __init__(self, equal_sizes: EqualSizes, digit_rules: Sequence[RegionDigits]) -> None:
        self.equal_sizes = equal_sizes
        self.digit_rules = digit_rules
        self.variables = list(dict.fromkeys(var for rule in (equal_sizes, *digit_rules) for var in rule.variables))


def _all_regions(model: Model) -> list[AllRegions]:
    digit_rules = [rule for rule in model.rules if isinstance(rule, RegionDigits)]
    return [AllRegions(equal_sizes, digit_rules) for equal_sizes in model.rules_of(EqualSizes)]


class _Anchors(NamedTuple):
    """A cell in each of the regions.

    They lie in different ones since they hold a `digit` that by a `rule` does not repeat, or else since none of the
    regions can reach another.
    """

    cells: Sequence[Cell]
    regions: Sequence[PartialRegion]
    rule: RegionDigits | None = None
    digit: int = 0


@technique(on=_all_regions, difficulty=3.4, in_chains=False)
def only_owner(subject: AllRegions, state: State) -> Iterator[Deduction]:
    """Once every region has a known cell, a cell that only one of them can reach belongs to it. Cells that are all
    apart from each other give those starting points, and so do the copies of a digit that has no twins.
    """
    for anchors in _anchors(subject, state):
        for owner in anchors.regions:
            rivals = [region for region in anchors.regions if region is not owner]
            reached_by_rivals = union(rival.reach for rival in rivals)
            if cells := owner.notable(owner.reach & ~owner.cells & ~reached_by_rivals):
                yield _owned(anchors, owner, rivals, cells)


def _anchors(subject: AllRegions, state: State) -> Iterator[_Anchors]:
    equal_sizes, division = subject.equal_sizes, subject.equal_sizes.division
    known = division.known(state)
    for rule in subject.digit_rules:
        for digit in bits(rule.ordinary(state)):
            copies = cells_in(state.known(rule.digits, digit))
            if len(copies) == division.count:
                regions = [equal_sizes.fragment(known, known.fragments[cell]) for cell in copies]
                yield _Anchors(copies, regions, rule, digit)
    well_begun = [region for region in equal_sizes.regions(state) if _is_well_begun(region) and region.reach]
    for apart in islice(_out_of_each_others_reach(well_begun, division.count), _MOST_SETS_TRIED):
        yield _Anchors([first_cell(region.cells) for region in apart], apart)


def _is_well_begun(region: PartialRegion) -> bool:
    """More is known of it than a wall or two."""
    known, cells = region.known, region.cells
    return not is_single(cells) or bool(known.apart[cells] & ~known.whole(beside(cells)))


def _out_of_each_others_reach(regions: Sequence[PartialRegion], wanted: int) -> Iterator[list[PartialRegion]]:
    """Each choice of so many regions that none can reach another."""
    if not wanted:
        yield []
        return
    for place in range(len(regions) - wanted + 1):
        first, *others = regions[place:]
        apart = [other for other in others if not (other.cells & first.reach or first.cells & other.reach)]
        for rest in _out_of_each_others_reach(apart, wanted - 1):
            yield [first, *rest]


def _owned(anchors: _Anchors, owner: PartialRegion, rivals: list[PartialRegion], cells: Cells) -> Deduction:
    rules: list[Rule] = [NumberOfRegions(owner.division, tuple(anchors.cells))]
    those = listed(anchors.cells)
    if anchors.rule:
        rules.append(anchors.rule)
        those = f"The {anchors.digit}s at {those}"
    text = (
        f"{those} lie in {len(anchors.cells)} different regions, which is all of them. "
        f"Only {owner} can reach {named(cells)}, so {are(cells, 'in it')}."
    )
    areas = [Area(union(rival.reach & ~rival.cells for rival in rivals), "within reach of the other regions")]
    return owner.finds(
        Grounds(rules, later(_why_owned, anchors, owner, rivals, cells)), text, inside=cells, areas=areas
    )


def _why_owned(anchors: _Anchors, owner: PartialRegion, rivals: list[PartialRegion], cells: Cells) -> list[Fact]:
    facts = []
    for region, cell in zip(anchors.regions, anchors.cells, strict=True):
        facts += region.why_inside(cell.bit)
    if anchors.rule:
        for rival in rivals:
            facts += rival.why_short_of(cells)
        copies = anchors.rule.digits.are(mask_of(anchors.cells), anchors.digit)
        return facts + anchors.rule.why_ordinary(anchors.digit) + copies
    for place, rival in enumerate(rivals):
        other_anchors = mask_of(first_cell(region.cells) for region in (owner, *rivals[place + 1 :]))
        facts += rival.why_short_of(cells | other_anchors)
    return facts


@technique(on=partial_region_sources, difficulty=3.4)
def pocket_count(source: PartialRegionSource, state: State) -> Iterator[Deduction]:
    """Whole regions fill an area that is closed off. So a region that closes one off takes exactly the cells that
    would be left over, and none if there are none.

    Nor does it take a cell that would close off more left-over cells than it can add, or orphans: too few cells for
    another region, of which it cannot have one.
    """
    for region in source.regions(state):
        if region.cells and region.spare > 0:
            yield from _pockets(region)
            yield from _pockets_to_avoid(region)


def _pockets_to_avoid(region: PartialRegion) -> Iterator[Deduction]:
    unwalled = region.known.unwalled
    rest_of_board = region.division.board.all & ~region.cells
    areas = areas_of(unwalled, rest_of_board)
    for door in cells_in(region.notable(region.exits(region.cells) & region.undecided)):
        if _has_a_way_round(unwalled, door, rest_of_board):
            continue
        area = next(area for area in areas if area & door.bit)
        smallest, *others = sorted(areas_of(unwalled, area ^ door.bit), key=int.bit_count) or [0]
        if not others:
            continue
        left_over = smallest.bit_count() % region.size
        orphans = smallest & ~region.allowed if left_over == smallest.bit_count() else 0
        if left_over >= region.spare:
            owed = (
                "them all" if left_over == smallest.bit_count() else f"{left_over} for whole regions to fill the rest"
            )
            then = f"It would have to take {owed}, and could add only {region.spare - 1}."
            yield _would_close_off(region, door, smallest, then)
        elif orphans:
            orphan = first_cell(orphans)
            then = f"That is too few for another region, and it cannot have {orphan}.{region.excuses(orphan.bit)}"
            yield _would_close_off(region, door, smallest, then, orphan.bit)


def _has_a_way_round(unwalled: Edges, door: Cell, free: Cells) -> bool:
    """Whether the neighbours of a cell meet close by, so that it closes nothing off."""
    neighbours = unwalled.beside(door.bit) & free
    return not neighbours & ~unwalled.flood(neighbours & -neighbours, around(door.bit) & free)


def _would_close_off(region: PartialRegion, door: Cell, pocket: Cells, then: str, orphan: Cells = 0) -> Deduction:
    division = region.division

    @later
    def facts() -> list[Fact]:
        walls = division.all_edges.between(pocket, ~pocket & ~region.cells & ~door.bit)
        return [*region.why_inside(region.cells), *division.walls(walls), *region.why_outside(orphan)]

    cells = f"{count(pocket.bit_count(), 'cell')} at {first_cell(pocket)}"
    text = f"With {door}, {region} would close off {cells}. {then} So it does not take {door}."
    grounds = Grounds([Pocket(division, pocket, first_cell(region.cells))], facts)
    return region.finds(grounds, text, outside=door.bit, difficulty=3.8, areas=[Area(pocket, "closed off")])


def _pockets(region: PartialRegion) -> Iterator[Deduction]:
    unwalled, spare = region.known.unwalled, region.spare
    rest_of_board, doors = region.division.board.all & ~region.cells, unwalled.beside(region.cells)
    pockets = [area for area in areas_of(unwalled, rest_of_board) if area & doors]
    left_over = {pocket: pocket.bit_count() % region.size for pocket in pockets}
    owed = sum(left_over.values())
    if owed > spare:
        then = f"It would have to take {owed} for whole regions to fill the rest, and it can add only {spare}."
        yield _closes_off(region, [pocket for pocket in pockets if left_over[pocket]], then)
    elif owed < spare and pockets:
        then = f"Whole regions must fill what it leaves, so it cannot add just {spare}."
        yield _closes_off(region, pockets, then, sealed=rest_of_board & ~union(pockets))
    elif len(pockets) > 1:
        for pocket in pockets:
            yield from _one_pocket(region, pocket, left_over[pocket])


def _one_pocket(region: PartialRegion, pocket: Cells, left_over: int) -> Iterator[Deduction]:
    ways_in = pocket & region.exits(region.cells)
    if not left_over:
        if cells := pocket & region.undecided:
            then = "Whole regions fill them exactly, so it takes none of them."
            yield _closes_off(region, [pocket], then, outside=cells)
    elif left_over == pocket.bit_count():
        then = f"That is too few for another region, so it takes {named(pocket)}."
        yield _closes_off(region, [pocket], then, inside=pocket)
    elif ways_in.bit_count() < 2:
        way = f"through {named(ways_in)}" if ways_in else "but has no way in"
        then = f"It must take {left_over} for whole regions to fill the rest, {way}."
        yield _closes_off(region, [pocket], then, inside=ways_in, sealed=pocket)


def _closes_off(
    region: PartialRegion, pockets: list[Cells], then: str, inside: Cells = 0, outside: Cells = 0, sealed: Cells = 0
) -> Deduction:
    """It matters where the region can and cannot enter the `sealed` cells."""
    division, unwalled = region.division, region.known.unwalled

    @later
    def facts() -> list[Fact]:
        found = region.why_inside(region.cells)
        for pocket in pockets:
            found += division.walls(division.all_edges.between(pocket, ~pocket & ~region.cells))
        found += division.walls(division.all_edges.less(unwalled).between(region.cells, sealed))
        return found + region.why_outside(sealed & unwalled.beside(region.cells) & ~region.allowed)

    @later
    def text() -> str:
        areas = listed(f"{count(pocket.bit_count(), 'cell')} at {first_cell(pocket)}" for pocket in pockets)
        return capital(f"{region} and the walls close off {areas}. {then}")

    lemmas = [Pocket(division, pocket, first_cell(region.cells)) for pocket in pockets]
    areas = [Area(union(pockets), "closed off")]
    return region.finds(Grounds(lemmas, facts), text, inside=inside, outside=outside, areas=areas)


@technique(on=partial_region_sources, difficulty=3.8)
def no_crossing(source: PartialRegionSource, state: State) -> Iterator[Deduction]:
    """Regions cannot cross. One that must link two cells of the border, or two that touch at a corner, keeps every
    other region to one side of it.
    """
    regions = [region for region in source.regions(state) if region.cells and region.spare > 0]
    for barrier in regions:
        for ring in _rings(barrier):
            on_ring = mask_of(ring)
            for region in regions:
                if region.cells & on_ring & ~barrier.allowed and region.reach & on_ring & ~region.cells:
                    yield from _kept_aside(region, barrier, ring)


def _rings(region: PartialRegion) -> Iterator[Sequence[Cell]]:
    """The border if several of its pieces lie on that, and each 2x2 block of which it has just a diagonal."""
    if len(region.pieces) < 2:
        return
    board = region.division.board
    if len([piece for piece in region.pieces if piece & board.border]) > 1:
        yield board.rim
    # Each of these has the blocks, by their top left cell, in which the region has that corner.
    top_left, top_right = region.cells, region.cells >> RIGHT
    bottom_left, bottom_right = top_left >> DOWN, top_right >> DOWN
    falling = top_left & bottom_right & ~(top_right | bottom_left)
    rising = top_right & bottom_left & ~(top_left | bottom_right)
    for corner in cells_in(falling | rising):
        yield [corner, corner.step(RIGHT), corner.step(DOWN + RIGHT), corner.step(DOWN)]


def _kept_aside(region: PartialRegion, barrier: PartialRegion, ring: Sequence[Cell]) -> Iterator[Deduction]:
    """The barrier's cells cut the ring into stretches. The region stays in the one where it has a cell."""
    cuts = [place for place, cell in enumerate(ring) if cell.bit & barrier.cells]
    twice_round = [*ring, *ring]
    for start, end in zip(cuts, [*cuts[1:], cuts[0] + len(ring)], strict=True):
        one_end, *between, other_end = twice_round[start : end + 1]
        stretch = mask_of(between)
        held = stretch & region.cells & ~barrier.allowed
        beyond = region.notable(region.reach & mask_of(ring) & ~stretch & ~barrier.cells)
        if not held or not beyond or one_end == other_end:
            continue
        cell = first_cell(held)
        lemmas = [NoCrossing(region.division, (one_end, cell, other_end, far)) for far in cells_in(beyond)]
        facts = barrier.why_inside(one_end.bit | other_end.bit) + barrier.why_outside(cell.bit)
        facts += region.why_inside(cell.bit)
        text = capital(
            f"{barrier} must link {one_end} and {other_end}. {capital(str(region))} has {cell} on one side of that "
            f"link and cannot cross it, so it does not reach {named(beyond, 'or')}."
        )
        yield region.finds(Grounds([*barrier.rules, *lemmas], facts), text, outside=beyond)
