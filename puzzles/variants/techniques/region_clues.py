"""One digit that counts the cells of its own region."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deducer.basics.bits import mask_of, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.words import are, capital, count, named
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, Facts, later
from deducer.reasoning.technique import technique

from ._sights import Arm, Sight, Tallies, tallies


@technique(on=tallies, difficulty=1.8)
def region_tally(clues: Tallies, state: State) -> Iterator[Deduction]:
    """A digit that counts cells of its region is at least those known to be in it, and at most those that may be.

    It is one more than those known if it counts every cell by which the region can grow. And it leaves out of the
    region's size the cells that it cannot see.
    """
    for sight in clues.sights(state):
        yield from _lower_bound(sight, sight.needed(state))
        yield from _upper_bound(sight, sight.allowed(state))


def _lower_bound(sight: Sight, needed: int) -> Iterator[Deduction]:
    rule, region = sight.rule, sight.region
    if needed < sight.least:
        why = f"{rule} counts {named(sight.seen)}, so at least {sight.least}"
        yield _bounded(sight, sight.at_least(sight.least), later(sight.known.why_together, sight.seen), why)
    elif needed == sight.least and region.must_grow:
        exits = region.exits(sight.cells)
        if all(rule.counted(sight.cells | cell.bit) != sight.seen for cell in cells_in(exits)):
            why = (
                f"{rule} counts {named(sight.seen)}. Its region must grow through {named(exits, 'or')}, "
                "which it would count too"
            )
            facts = region.why_shut_in(sight.cells).facts
            yield _bounded(sight, sight.at_least(sight.least + 1), facts, why, difficulty=2.2)


def _upper_bound(sight: Sight, allowed: int) -> Iterator[Deduction]:
    rule, size = sight.rule, sight.region.size
    if allowed > sight.most:
        why = f"{rule} counts at most {count(sight.most, 'cell')} with its own{sight.stops(rule.arms)}"
        yield _bounded(sight, sight.at_most(sight.most), later(sight.why_stopped, rule.arms), why)
    unseen = sight.cells & ~sight.countable
    left = size - unseen.bit_count()
    if unseen and allowed > left:
        why = f"{rule} cannot count {named(unseen, 'or')}, which leaves {left} of its region's {size} cells"
        yield _bounded(sight, sight.at_most(left), later(_why_unseen, sight, unseen), why, difficulty=2.8)


def _bounded(sight: Sight, bound: Fact, facts: Facts, why: str, difficulty: float = 0.0) -> Deduction:
    """What a bound on its count says of the digit."""
    less = f" Its digit is {sight.rule.offset} less." if sight.rule.offset else ""
    then = f"So {bound}." if bound.values else "No digit does that."
    return sight.finds(digit=bound, facts=facts, text=capital(f"{why}.{less} {then}"), difficulty=difficulty)


def _why_unseen(sight: Sight, cells: Cells) -> list[Fact]:
    """That some cells would be in its region, and that it could not count them."""
    cut_short = [arm for arm, stretch in sight.stretches.items() if mask_of(arm[len(stretch) :]) & cells]
    return [*sight.known.why_together(cells | sight.rule.cell.bit), *sight.why_stopped(cut_short)]


@technique(on=tallies, difficulty=2.0)
def tally_full(clues: Tallies, state: State) -> Iterator[Deduction]:
    """A region does not take in a cell with which a digit would count too many. Nor does it take so many that the
    digit cannot see, that too few are left for it to count.
    """
    for sight in clues.sights(state):
        yield from _too_many_seen(sight, sight.allowed(state))
        yield from _too_many_unseen(sight, sight.needed(state))


def _too_many_seen(sight: Sight, allowed: int) -> Iterator[Deduction]:
    if not sight.least <= allowed < sight.most:
        return
    cells = would_be_seen = 0
    for fragment in sight.neighbours:
        if fragment & sight.countable:
            seen = sight.rule.counted(sight.cells | fragment)
            if seen.bit_count() > allowed:
                cells |= sight.region.notable(fragment & seen)
                would_be_seen |= seen
    if cells:
        yield sight.finds(
            outside=cells,
            facts=[sight.at_most(allowed), *sight.known.why_together(would_be_seen)],
            text=capital(
                f"{sight.rule} may count at most {allowed}, and has {named(sight.seen)}. With {named(cells, 'or')} it "
                f"would count too many, so {are(cells, 'not in its region')}."
            ),
        )


def _too_many_unseen(sight: Sight, needed: int) -> Iterator[Deduction]:
    unseen = sight.cells & ~sight.countable
    most_unseen = sight.region.size - needed
    spare = most_unseen - unseen.bit_count()
    if spare < 0:
        return
    too_large = union(fragment for fragment in sight.neighbours if (fragment & ~sight.countable).bit_count() > spare)
    if not too_large:
        return
    cells = sight.region.notable(too_large) & (sight.known.open.beside(sight.cells) | sight.countable)
    has_already = f", and has {named(unseen)}" if unseen else ""
    yield sight.finds(
        outside=cells,
        facts=later(lambda: [sight.at_least(needed), *_why_unseen(sight, unseen | too_large)]),
        text=capital(
            f"{sight.rule} counts at least {needed}, so its region can have out of its sight only "
            f"{count(most_unseen, 'cell')}{has_already}. "
            f"With {named(cells, 'or')} it would have more, so {are(cells, 'not in it')}."
        ),
        difficulty=2.8,
    )


@technique(on=tallies, difficulty=2.0)
def tally_needs(clues: Tallies, state: State) -> Iterator[Deduction]:
    """If the other directions cannot make up a digit that counts its region, the region goes on in this one.

    A direction also ends where another such digit on its way would count too many.
    """
    sights = clues.sights(state)
    limited = [sight for sight in sights if sight.allowed(state) < sight.most]
    for sight in sights:
        needed = sight.needed(state)
        if cells := _needed_cells(sight, sight.stretches.values(), needed):
            yield _goes_on(sight, cells, needed)
            continue
        in_the_way = [other for other in limited if other.rule.cell.bit & sight.countable and other is not sight]
        if in_the_way:
            yield from _with_others_in_the_way(sight, in_the_way, state)


def _needed_cells(sight: Sight, stretches: Iterable[Arm], needed: int) -> Cells:
    """The new cells that it must count, if it can count no more than these stretches of its arms."""
    stretches = list(stretches)
    spare = 1 + sum(map(len, stretches)) - needed
    if spare < 0:
        return 0
    cells = union(mask_of(stretch[: len(stretch) - spare]) for stretch in stretches if len(stretch) > spare)
    return sight.region.notable(cells & ~sight.cells)


def _goes_on(sight: Sight, cells: Cells, needed: int) -> Deduction:
    rule = sight.rule
    share = f"all but {sight.most - needed}" if sight.most > needed else "them all"
    return sight.finds(
        inside=cells,
        facts=later(lambda: [sight.at_least(needed), *sight.why_stopped(rule.arms)]),
        text=capital(
            f"{rule} can count at most {sight.most} cells with its own{sight.stops(rule.arms)}. It needs "
            f"{share}, to make {needed}. So {are(cells, 'in its region')}."
        ),
    )


class _Block(NamedTuple):
    """An arm can have only `length` cells, since with the next, `other` would count `seen`."""

    length: int
    other: Sight
    seen: Cells


def _block(sight: Sight, arm: Arm, others: list[Sight], state: State) -> _Block | None:
    taken = sight.rule.cell.bit
    for length, cell in enumerate(sight.stretches[arm]):
        taken |= cell.bit
        if cell.bit & sight.seen:
            continue
        for other in others:
            if other.rule.cell.bit & taken:
                seen = other.rule.counted(sight.known.whole(taken))
                if seen.bit_count() > other.allowed(state):
                    return _Block(length, other, seen)
    return None


def _with_others_in_the_way(sight: Sight, others: list[Sight], state: State) -> Iterator[Deduction]:
    blocks = {}
    for arm in sight.stretches:
        if block := _block(sight, arm, others, state):
            blocks[arm] = block
    if not blocks:
        return
    stretches = [arm[: blocks[arm].length] if arm in blocks else stretch for arm, stretch in sight.stretches.items()]
    most, needed = 1 + sum(map(len, stretches)), sight.needed(state)
    cells, bound = _needed_cells(sight, stretches, needed), sight.at_most(most)
    if cells:
        cited, then = [sight.at_least(needed)], f"To make {needed}, {are(cells, 'in its region')}."
    elif sight.allowed(state) > most and bound.values:
        cited, then = [], f"So {bound}."
    else:
        return
    yield sight.finds(
        *(block.other.rule for block in blocks.values()),
        inside=cells,
        digit=None if cells else bound,
        facts=later(lambda: [*cited, *_why_blocked(sight, blocks, state)]),
        text=later(_blocked, sight, blocks, most, then),
        difficulty=3.2,
    )


def _why_blocked(sight: Sight, blocks: dict[Arm, _Block], state: State) -> Iterator[Fact]:
    yield from sight.why_stopped(arm for arm in sight.stretches if arm not in blocks)
    for arm, (length, other, seen) in blocks.items():
        yield other.at_most(other.allowed(state))
        yield from sight.known.why_together(seen | sight.rule.cell.bit | mask_of(arm[: length + 1]))


def _blocked(sight: Sight, blocks: dict[Arm, _Block], most: int, then: str) -> str:
    cases = "; ".join(
        f"if it ran on to {arm[length]}, {other.rule.cell} would count {seen.bit_count()}"
        for arm, (length, other, seen) in blocks.items()
    )
    stops = sight.stops(arm for arm in sight.stretches if arm not in blocks)
    return capital(f"{sight.rule} has others in its way: {cases}, too many. It counts at most {most}{stops}. {then}")
