"""Counts of cells that may not touch: how many can fit in the places that are left."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deducer.basics.bits import is_single, lowest_bit, union
from deducer.basics.board import DOWN, LEFT, RIGHT, Cell, Cells, around, beside, cells_in, shift
from deducer.basics.cache import remembered
from deducer.basics.words import capital, listed, named, together
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.general.counts import Count, CountsByCell, DerivedCount
from deducer.rules.shading.patterns import Apart

_MOST_CLUMPS = 6
Clumps = tuple[Cells, ...]


def _clumps_from(first: Cells, corners: bool) -> tuple[Cells, Cells]:
    """The two largest clumps that a cell can start in reading order: 2x2 blocks if corners touch, or else dominoes."""
    across = first | first << RIGHT
    if not corners:
        return across, first | first << DOWN
    block = across | across << DOWN
    return block, shift(block, LEFT)


@remembered
def clumps(cells: Cells, most: int, corners: bool) -> Clumps | None:
    """The cells in so many clumps at most, each of cells that all touch and so hold one at most."""
    if not cells:
        return () if most >= 0 else None
    if most <= 0:
        return None
    for clump in _clumps_from(lowest_bit(cells), corners):
        rest = clumps(cells & ~clump, most - 1, corners)
        if rest is not None:
            return (cells & clump, *rest)
    return None


def room_of(parts: Sequence[Cells]) -> str:
    if not parts:
        return "no place"
    if all(map(is_single, parts)):
        return f"only {named(union(parts))}"
    if len(parts) == 1:
        return f"only {named(parts[0])}, which touch and so hold at most 1"
    groups = listed(named(part) if is_single(part) else f"({named(part)})" for part in parts)
    return f"only {len(parts)} clumps that hold at most 1 each: {groups}"


class Crowd:
    """A count of a shade that keeps apart, with the counts that cross it."""

    def __init__(self, rule: Count, apart: Apart, rules: Sequence[Count]) -> None:
        self.rule, self.apart, self.shade = rule, apart, apart.shade
        self.is_joint = isinstance(rule, DerivedCount) and len(rule.parts) > 1
        self.it_has = "they have" if self.is_joint else "it has"
        self.crossing = [other for other in rules if other is not rule and other.all & rule.all]
        cells = union(other.all for other in (rule, *self.crossing)) | apart.touching(rule.all)
        self.variables = self.shade.layer.at(cells)

    def left(self, state: State) -> tuple[Cells, Cells, int]:
        """The cells that are held, those that are open, and how many of those it needs. 0 if too many to picture."""
        held, unknown = self.rule.tally(state)
        needed = self.rule.least - held.bit_count()
        return held, unknown, needed if 0 < needed <= _MOST_CLUMPS else 0

    def allowances(self, unknown: Cells, state: State) -> list[tuple[Count, int]]:
        """The counts that share some of these cells, each with how many more it allows."""
        known, trusts = self.shade.known(state), state.model.trusts
        sharing = (other for other in self.crossing if other.all & unknown and trusts(other, state))
        return [(other, other.most - (other.all & known).bit_count()) for other in sharing]

    def needs(self, held: Cells, needed: int) -> str:
        verb = "need" if self.is_joint else "needs"
        more = " more" if held else ""
        return f"{self.rule} {verb} {self.shade.amount(needed)}{more}"


def crowds(model: Model) -> list[Crowd]:
    found = []
    for apart in model.rules_of(Apart):
        rules = [rule for rule in model.rules_of(Count) if rule.shade == apart.shade]
        converses = (rule.converse for rule in model.rules_of(Count) if rule not in model.conditions)
        needs = [*rules, *(rule for rule in converses if rule and rule.shade == apart.shade)]
        by_cell = CountsByCell(rules)
        found += [Crowd(rule, apart, by_cell.crossing(rule)) for rule in needs if rule.least]
    return found


def _strips(model: Model) -> list[Crowd]:
    """Two counts that lie side by side all the way, as two rows do."""
    found = []
    for apart in model.rules_of(Apart):
        if not apart.corners:
            continue
        rules = [rule for rule in model.rules_of(Count) if rule.shade == apart.shade and rule not in model.conditions]
        for one, two in pairwise(rules):
            are_side_by_side = two.all in (one.all << DOWN, one.all << RIGHT) and not one.all & two.all
            if one.least and are_side_by_side:
                facts = [*one.facts, *two.facts]
                joint = DerivedCount(together([one, two]), facts, at_least=one.least + two.least, parts=(one, two))
                found.append(Crowd(joint, apart, [rule for rule in rules if rule not in joint.parts]))
    return found


@technique(on=crowds, difficulty=2.0)
def tight_fit(crowd: Crowd, state: State) -> Iterator[Deduction]:
    """Cells that all touch hold one star at most. If a count's other places are too few such clumps, a cell is one."""
    held, unknown, needed = crowd.left(state)
    if not needed:
        return
    rule, corners = crowd.rule, crowd.apart.corners
    facts = rule.true(held) + rule.false(rule.all ^ held ^ unknown)
    too_few = clumps(unknown, needed - 1, corners)
    if too_few is not None:
        text = f"{crowd.needs(held, needed)}, but {crowd.it_has} {room_of(too_few)}."
        gist = f"{rule} has too few places left"
        yield broken(rule, crowd.apart, facts=facts, text=capital(text), gist=gist)
    elif clumps(unknown, needed, corners):
        for cell in cells_in(unknown):
            if parts := clumps(unknown ^ cell.bit, needed - 1, corners):
                text = (
                    f"{crowd.needs(held, needed)}. Besides {cell} {crowd.it_has} {room_of(parts)}. "
                    f"So {crowd.shade.are(cell.bit)}."
                )
                yield Deduction(crowd.shade.at(cell.bit), rules=[rule, crowd.apart], facts=facts, text=capital(text))


@technique(on=crowds, difficulty=2.2)
def too_little_room(crowd: Crowd, state: State) -> Iterator[Deduction]:
    """A star is not where it would leave a count too little room, by touching its places or by finishing a row,
    column or room that crosses it.
    """
    held, unknown, needed = crowd.left(state)
    rule, apart, shade = crowd.rule, crowd.apart, crowd.shade
    if not needed:
        return
    known, unsettled = shade.known(state), shade.open(state)
    nearly_full = {other.all: other for other, allowed in crowd.allowances(unknown, state) if allowed == 1}
    for cell, finished, wanted, parts in _spoilers(apart.corners, unknown, needed, tuple(nearly_full)):
        if cell.bit & unsettled:
            used = [nearly_full[cells] for cells in finished]
            yield Deduction(
                shade.not_at(cell.bit),
                rules=[rule, apart, *used],
                facts=rule.false(rule.all ^ held ^ unknown) + shade.at(union(finished) & known | held),
                text=later(_spoiling, crowd, cell, used, wanted, parts),
                difficulty=2.2 + 0.2 * len(parts) + 0.4 * len(used),
            )


class Spoiler(NamedTuple):
    """With a star at `cell`, which fills the counts in `finished`, `wanted` more do not fit in the `room`."""

    cell: Cell
    finished: tuple[Cells, ...]
    wanted: int
    room: Clumps


@remembered
def _spoilers(corners: bool, places: Cells, needed: int, nearly_full: tuple[Cells, ...]) -> list[Spoiler]:
    """`nearly_full` has the cells of each crossing count that allows just one more."""
    touching = around if corners else beside
    found = []
    for cell in cells_in(places | touching(places) | union(nearly_full)):
        free = places & ~cell.bit & ~touching(cell.bit)
        wanted = needed - 1 if places & cell.bit else needed
        finished = tuple(cells for cells in nearly_full if cells & cell.bit and cells & free)
        if clumps(free & ~union(finished), wanted - 1, corners) is None:
            continue
        # Cite none of the finished counts if that will do, or else one, or else all.
        for used in ((), *((one,) for one in finished), finished):
            room = clumps(free & ~union(used), wanted - 1, corners)
            if room is not None:
                found.append(Spoiler(cell, used, wanted, room))
                break
    return found


def _spoiling(crowd: Crowd, cell: Cell, used: list[Count], wanted: int, parts: Sequence[Cells]) -> str:
    shade = crowd.shade
    finishing = f"it would finish {listed(used)}, and " if used else ""
    room = room_of(parts) if parts else "no cell left"
    away = f"Outside {used[0] if len(used) == 1 else 'those'}, and without touching" if used else "Without touching"
    return (
        f"If {cell} were {shade.noun}, {finishing}{crowd.rule} would still need {shade.amount(wanted)}. "
        f"{away} {cell}, {crowd.it_has} {room}. So {shade.are_not(cell.bit)}."
    )


@technique(on=crowds, difficulty=3.2)
def overdrawn_line(crowd: Crowd, state: State) -> Iterator[Deduction]:
    """If a count has room for only so many outside a row, column or room, the rest lie inside it. When that is all
    that the other allows, its other cells are empty. Nor is a star where it would leave the count needing more from
    the other than that still allows.
    """
    yield from _forced_share(crowd, state)
    yield from _overdrawing(crowd, state)


def _forced_share(crowd: Crowd, state: State) -> Iterator[Deduction]:
    held, unknown, needed = crowd.left(state)
    rule, shade = crowd.rule, crowd.shade
    if needed <= 1:
        return
    for other, allowed in crowd.allowances(unknown, state):
        theirs, places = other.tally(state)
        elsewhere = places & ~rule.all
        if not elsewhere or allowed <= 0:
            continue
        if parts := clumps(unknown & ~other.all, needed - allowed, crowd.apart.corners):
            yield Deduction(
                shade.not_at(elsewhere),
                rules=[rule, other, crowd.apart],
                facts=rule.false(rule.all & ~other.all & ~held & ~unknown) + shade.at(theirs & ~rule.all),
                text=capital(
                    f"{crowd.needs(held, needed)}. Outside {other} {crowd.it_has} {room_of(parts)}. So it takes the "
                    f"last {shade.amount(allowed)} of {other}, and {shade.are_not(elsewhere)}."
                ),
            )


def _overdrawing(crowd: Crowd, state: State) -> Iterator[Deduction]:
    held, unknown, needed = crowd.left(state)
    rule, shade = crowd.rule, crowd.shade
    if needed <= 1:
        return
    unsettled = shade.open(state)
    for other, allowed in crowd.allowances(unknown, state):
        for cell, left, wanted, parts in _overdrafts(crowd.apart.corners, unknown, needed, other.all, allowed):
            if cell.bit & unsettled:
                yield Deduction(
                    shade.not_at(cell.bit),
                    rules=[rule, other, crowd.apart],
                    facts=rule.false(rule.all ^ held ^ unknown) + shade.at(other.all & shade.known(state)),
                    text=f"If {cell} were {shade.noun}, {rule} would still need {shade.amount(wanted)}. But {other} "
                    f"would allow only {left}. Outside that, and clear of {cell}, {crowd.it_has} {room_of(parts)}. "
                    f"So {shade.are_not(cell.bit)}.",
                    difficulty=3.4,
                )


class Overdraft(NamedTuple):
    """With a star at `cell`, a line has so many `allowed`, and the rest of those `wanted` do not fit outside it."""

    cell: Cell
    allowed: int
    wanted: int
    room: Clumps


@remembered
def _overdrafts(corners: bool, places: Cells, needed: int, line: Cells, allowed: int) -> list[Overdraft]:
    outside = places & ~line
    if clumps(outside, needed - allowed + 1, corners) is None:
        return []
    touching = around if corners else beside
    found = []
    for cell in cells_in(outside | touching(outside) | line):
        still_allowed = allowed - 1 if line & cell.bit else allowed
        wanted = needed - 1 if places & cell.bit else needed
        room = clumps(outside & ~cell.bit & ~touching(cell.bit), wanted - still_allowed - 1, corners)
        if still_allowed > 0 and room is not None:
            found.append(Overdraft(cell, still_allowed, wanted, room))
    return found


@technique(on=_strips, difficulty=3.6)
def squeeze(crowd: Crowd, state: State) -> Iterator[Deduction]:
    """Two rows side by side are cut into 2x2 blocks, each of which holds one star at most. If the blocks are only as
    many as the stars that the rows need, each has one, and the techniques of a single count apply.
    """
    _, unknown, needed = crowd.left(state)
    if needed and clumps(unknown, needed, crowd.apart.corners) is not None:
        for each in (tight_fit, too_little_room):
            yield from each.find(crowd, state)
        yield from _forced_share(crowd, state)
