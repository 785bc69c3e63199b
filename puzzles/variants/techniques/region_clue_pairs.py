"""Two digits that count some of the same cells, if they share a region."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, span, union
from deducer.basics.board import Cells
from deducer.basics.words import are, capital, clauses, numbers
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.regions.division import KnownRegions

from ._sights import Arm, Sight, Tallies, tallies


class _Block(NamedTuple):
    """An arm can have `room` cells, since with the next, `other` would count `seen`."""

    room: int
    other: Sight
    seen: Cells


@technique(on=tallies, difficulty=3.2)
def tally_in_the_way(clues: Tallies, state: State) -> Iterator[Deduction]:
    """An arrow does not count so far that another on its way would count too many. The rest must come from its other
    directions.
    """
    sights = clues.sights(state)
    small = [sight for sight in sights if sight.allowed(state) < sight.most]
    for sight in sights:
        others = [other for other in small if other.rule.cell.bit & sight.countable and other is not sight]
        blocks = {arm: block for arm in sight.rooms if others and (block := _block(sight, arm, others, state))}
        if not blocks:
            continue
        rooms = [room[: blocks[arm].room] if arm in blocks else room for arm, room in sight.rooms.items()]
        most, needed = 1 + sum(map(len, rooms)), sight.needed(state)
        cells = union(mask_of(room[: max(len(room) - most + needed, 0)]) for room in rooms) if most >= needed else 0
        cells = sight.plot.notable(cells & ~sight.cells)
        if cells or (sight.allowed(state) > most and sight.at_most(most).values):
            then = f"To make {needed}, {are(cells, 'in its region')}." if cells else f"So {sight.at_most(most)}."
            yield sight.finds(
                *(block.other.rule for block in blocks.values()),
                inside=cells,
                digit=None if cells else sight.at_most(most),
                facts=later(_why_blocked, sight, blocks, state, needed if cells else 0),
                text=later(_blocked, sight, blocks, most, then),
            )


def _block(sight: Sight, arm: Arm, others: list[Sight], state: State) -> _Block | None:
    taken = sight.rule.cell.bit
    for number, cell in enumerate(sight.rooms[arm]):
        taken |= cell.bit
        for other in others if not cell.bit & sight.seen else ():
            if other.rule.cell.bit & taken:
                seen = other.rule.counted(sight.chart.whole(taken))
                if seen.bit_count() > other.allowed(state):
                    return _Block(number, other, seen)
    return None


def _why_blocked(sight: Sight, blocks: dict[Arm, _Block], state: State, needed: int) -> Iterator[Fact]:
    yield from sight.why_stopped(arm for arm in sight.rooms if arm not in blocks)
    yield from [sight.at_least(needed)] * bool(needed)
    for arm, (room, other, seen) in blocks.items():
        yield other.at_most(other.allowed(state))
        yield from sight.chart.why_together(seen | sight.rule.cell.bit | mask_of(arm[: room + 1]))


def _blocked(sight: Sight, blocks: dict[Arm, _Block], most: int, then: str) -> str:
    cases = "; ".join(
        f"if it ran on to {arm[room]}, {other.rule.cell} would count {seen.bit_count()}"
        for arm, (room, other, seen) in blocks.items()
    )
    stops = sight.stops(arm for arm in sight.rooms if arm not in blocks)
    return capital(f"{sight.rule} has others in its way: {cases}, too many. It counts at most {most}{stops}. {then}")


class _Pair:
    """If they count one region, the second digit less the first is `low` to `high`."""

    def __init__(self, first: Sight, second: Sight, clues: Tallies) -> None:
        self.first, self.second, self.cells = first, second, first.cells | second.cells
        one, other = clues.alone(first.rule, second.rule, self.cells), clues.alone(second.rule, first.rule, self.cells)
        self.overlaps, self._arms = one.shares_a_tail, (one.arms, other.arms)
        self.low = other.digit - one.digit - (one.tails & first.countable).bit_count()
        self.high = other.digit - one.digit + (other.tails & second.countable).bit_count()

    def facts(self, *more: Fact) -> Iterator[Fact]:
        first, second = self.first, self.second
        yield from first.chart.why_together(first.rule.counted(self.cells) | second.rule.counted(self.cells))
        yield from (*first.why_stopped(self._arms[0]), *second.why_stopped(self._arms[1]), *more)

    def __str__(self) -> str:
        one, other, low, high = self.first.rule.cell, self.second.rule.cell, self.low, self.high
        if high <= 0 and low:
            one, other, low, high = other, one, -high, -low
        if low < 0:
            return f"{other} is from {-low} less to {high} more than {one}"
        return f"{other} is {numbers(span(low, high))} more than {one}" if high else f"{other} equals {one}"


def _pairs(chart: KnownRegions, clues: Tallies) -> list[_Pair]:
    pairs = []
    for first, second in combinations(chart.view(clues.seen_in), 2):
        are_two_digits = first.rule.cell != second.rule.cell
        may_share_a_region = first.cells == second.cells or second.cells in first.neighbours
        if are_two_digits and may_share_a_region and first.countable & second.countable:
            pairs.append(_Pair(first, second, clues))
    return [pair for pair in pairs if pair.overlaps or pair.cells != pair.first.cells]


@technique(on=tallies, difficulty=3.4)
def two_tallies(clues: Tallies, state: State) -> Iterator[Deduction]:
    """Two digits that count one region differ only by the cells that just one of them can see. If no two digits fit
    that, such as when they would be equal, the two lie in different regions.
    """
    for pair in clues.regions.chart(state).view(_pairs, clues):
        first, second, plot = pair.first.rule, pair.second.rule, pair.first.plot
        ends, may_equal = first.cell.bit | second.cell.bit, pair.low <= 0 <= pair.high
        unequal = [rule for rule in clues.digit_rules if may_equal and rule.plain(state) & ends == ends]
        fits = {
            digit: state[second.digit] & span(digit + pair.low, digit + pair.high) & ~(bool(unequal) << digit)
            for digit in bits(state[first.digit])
        }
        lefts = mask_of(digit for digit in fits if fits[digit]), union(fits.values())
        if lefts == (state[first.digit], state[second.digit]) or (lefts[0] and pair.cells != plot.cells):
            continue
        rules, plain = [second, *unequal], [fact for rule in unequal for fact in rule.why_plain(ends)]
        both = f"{first.cell} and {second.cell} count one region, then by what each can see, {pair}"
        both += ", and the two must differ" * bool(unequal)
        known = state.fact(first.digit), state.fact(second.digit)
        if pair.cells == plot.cells:
            for (var, values), left, partner in zip(known, lefts, known[::-1], strict=True):
                if gone := values & ~left:
                    text = f"As {both}. Since {partner}, {var.without(gone)}."
                    facts = later(pair.facts, partner, *plain)
                    yield pair.first.finds(*rules, digit=var.without(gone), facts=facts, text=text)
        elif plot.notable(second.cell.bit):
            marks = () if unequal and pair.low == pair.high else known
            text = f"If {both}.{f' But {clauses(marks)}.' * bool(marks)} So they lie in different regions."
            yield pair.first.finds(*rules, outside=second.cell.bit, facts=later(pair.facts, *marks, *plain), text=text)
