"""Two digits that count some of the same cells, if they share a region."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deducer.basics.bits import bits, span
from deducer.basics.words import clauses, numbers
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.regions.digits import RegionDigits
from deducer.rules.regions.division import KnownRegions

from ._sights import Sight, Tallies, tallies


class _Pair:
    """If they count one region, the second digit less the first is `low` to `high`."""

    def __init__(self, first: Sight, second: Sight, clues: Tallies) -> None:
        self.first = first
        self.second = second
        self.are_joined = first.cells == second.cells
        self.clue_cells = first.rule.cell.bit | second.rule.cell.bit
        self._cells = first.cells | second.cells
        self._only_first = clues.unshared(first.rule, second.rule, self._cells)
        self._only_second = clues.unshared(second.rule, first.rule, self._cells)
        self.overlaps = self._only_first.shares_a_tail
        so_far = self._only_second.digit - self._only_first.digit
        self.low = so_far - (self._only_first.tails & first.countable).bit_count()
        self.high = so_far + (self._only_second.tails & second.countable).bit_count()

    def fitting(self, state: State, *, must_differ: bool) -> tuple[Values, Values]:
        """The candidates of each digit that fit some candidate of the other."""
        firsts = seconds = 0
        for digit in bits(state[self.first.rule.digit]):
            partners = state[self.second.rule.digit] & span(digit + self.low, digit + self.high)
            if must_differ:
                partners &= ~(1 << digit)
            if partners:
                firsts |= 1 << digit
                seconds |= partners
        return firsts, seconds

    def facts(self, digit_rules: Sequence[RegionDigits], *more: Fact) -> Iterator[Fact]:
        first, second = self.first, self.second
        yield from first.known.why_together(first.rule.counted(self._cells) | second.rule.counted(self._cells))
        yield from first.why_stopped(self._only_first.arms)
        yield from second.why_stopped(self._only_second.arms)
        yield from more
        for rule in digit_rules:
            yield from rule.why_plain(self.clue_cells)

    def told(self, *, must_differ: bool) -> str:
        """As in `if ...`."""
        both = f"{self.first.rule.cell} and {self.second.rule.cell}"
        differ = ", and the two must differ" if must_differ else ""
        return f"{both} count one region, then by what each can see, {self._difference()}{differ}"

    def _difference(self) -> str:
        one, other, low, high = self.first.rule.cell, self.second.rule.cell, self.low, self.high
        if high <= 0 and low:  # told from the smaller one
            one, other, low, high = other, one, -high, -low
        if low < 0:
            return f"{other} is from {-low} less to {high} more than {one}"
        return f"{other} is {numbers(span(low, high))} more than {one}" if high else f"{other} equals {one}"


def _pairs(known: KnownRegions, clues: Tallies) -> list[_Pair]:
    pairs = []
    for first, second in combinations(known.view(clues.seen_in), 2):
        are_two_digits = first.rule.cell != second.rule.cell
        may_share_a_region = first.cells == second.cells or second.cells in first.neighbours
        if are_two_digits and may_share_a_region and first.countable & second.countable:
            pairs.append(_Pair(first, second, clues))
    return [pair for pair in pairs if pair.overlaps or not pair.are_joined]


@technique(on=tallies, difficulty=3.4)
def two_tallies(clues: Tallies, state: State) -> Iterator[Deduction]:
    """Two digits that count one region differ only by the cells that just one of them can see. If no two digits fit
    that, such as when they would be equal, the two lie in different regions.
    """
    for pair in clues.division.known(state).view(_pairs, clues):
        no_repeats = []
        if pair.low <= 0 <= pair.high:
            no_repeats = [rule for rule in clues.digit_rules if not pair.clue_cells & ~rule.plain(state)]
        firsts, seconds = pair.fitting(state, must_differ=bool(no_repeats))
        if pair.are_joined:
            one, other = state.fact(pair.first.rule.digit), state.fact(pair.second.rule.digit)
            for known, fitting, partner in (one, firsts, other), (other, seconds, one):
                if gone := known.values & ~fitting:
                    yield _narrowed(pair, no_repeats, known.var.without(gone), partner)
        elif not firsts and pair.first.region.notable(pair.second.rule.cell.bit):
            yield _parted(pair, no_repeats, state)


def _narrowed(pair: _Pair, no_repeats: list[RegionDigits], conclusion: Fact, partner: Fact) -> Deduction:
    text = f"As {pair.told(must_differ=bool(no_repeats))}. Since {partner}, {conclusion}."
    facts = later(pair.facts, no_repeats, partner)
    return pair.first.finds(pair.second.rule, *no_repeats, digit=conclusion, facts=facts, text=text)


def _parted(pair: _Pair, no_repeats: list[RegionDigits], state: State) -> Deduction:
    if no_repeats and pair.low == pair.high:  # they would be equal, whatever their candidates
        candidates, but = [], ""
    else:
        candidates = [state.fact(pair.first.rule.digit), state.fact(pair.second.rule.digit)]
        but = f" But {clauses(candidates)}."
    text = f"If {pair.told(must_differ=bool(no_repeats))}.{but} So they lie in different regions."
    facts = later(pair.facts, no_repeats, *candidates)
    return pair.first.finds(pair.second.rule, *no_repeats, outside=pair.second.rule.cell.bit, facts=facts, text=text)
