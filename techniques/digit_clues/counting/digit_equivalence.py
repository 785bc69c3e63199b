"""Set equivalence on digits: two sets of cells that must hold the same digits, and between them are known to.

As for sums, all choices of columns are tried at once, each in a lane of one long number.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, islice, product
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.cache import remembered
from deducer.basics.words import listed
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, later, now
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import House

from ...sums.equations._overlays import LANE, HousesTaken, OverlayGrid, lanes_by_part, lines_of
from ..clue_fish import DigitNeeds, NeededDigit, digit_needs
from ._house_overlays import set_against

_MOST_TRIED = 60
_FLOOR = 64
"""Counts in lanes start from this, so that none is negative."""
_WHOLE_LANE = (1 << LANE) - 1
_TOP = LANE - 1

Lanes = int
"""A small number for each choice of columns."""


class DigitPlaces(NamedTuple):
    """The digit is in one of these places."""

    digit: int
    places: Cells


class RowsAndBoxes(NamedTuple):
    """Some boxes and some rows, with a 1 in the lane of each choice of columns that is worth trying with them."""

    boxes: int
    rows: int
    lanes: Lanes


def _lanewise_at_least(one: Lanes, other: Lanes, tops: Lanes) -> Lanes:
    """The top bit of each lane where the first is no less. Subtracting a larger number would borrow that bit."""
    return ((one | tops) - other) & tops


def _lanewise_max(one: Lanes, other: Lanes, tops: Lanes) -> Lanes:
    where_first_wins = (_lanewise_at_least(one, other, tops) >> _TOP) * _WHOLE_LANE
    return other ^ ((one ^ other) & where_first_wins)


class Overlays:
    """An overlay counts a cell once for a chosen row, once for a chosen column, and less once for a chosen box.

    The cells that count 1 are its first side, and those that count -1 its second.
    """

    def __init__(self, model: Model) -> None:
        self.digit_needs = model.view(DigitNeeds)
        self.grid = model.view(OverlayGrid)
        self.digits = self.digit_needs.grid.digits
        self.variables = self.digit_needs.variables
        self.size = self.digits.size
        self.filled_by = lru_cache(1)(self._filled_by)  # the needs only grow, so older ones do not come back
        self._room = remembered(self._cells_on_the_first_side)

    @cached_property
    def _ones(self) -> Lanes:
        return lanes_by_part(self.size, 0)[0]

    @cached_property
    def _chosen(self) -> list[Lanes]:
        """For each column, a 1 where it is chosen."""
        return [lanes_by_part(self.size, 1 << col)[1 << col] for col in range(self.size)]

    @cached_property
    def _sides(self) -> list[dict[int, tuple[Lanes, Lanes]]]:
        """By a cell's column, and what it counts without that: a 1 where it is on the first side, and on the second."""
        sides = []
        for chosen in self._chosen:
            not_chosen = self._ones - chosen
            sides.append({-1: (0, not_chosen), 0: (chosen, 0), 1: (not_chosen, 0)})
        return sides

    @cached_property
    def _families(self) -> list[RowsAndBoxes]:
        return [*sorted(self._rows_against_columns()), *self._lines_against_boxes()]

    def _rows_against_columns(self) -> Iterator[RowsAndBoxes]:
        """A few rows against about as many columns. With every box taken away, it is the columns not chosen."""
        size = self.size
        every_box = (1 << size) - 1
        choices = range(1 << size)
        for amount in range(2, size // 2 + 1):
            lanes = mask_of(LANE * columns for columns in choices if abs(size - columns.bit_count() - amount) <= 1)
            for rows in choices:
                if rows.bit_count() == amount:
                    yield RowsAndBoxes(every_box, rows, lanes)

    def _lines_against_boxes(self) -> Iterator[RowsAndBoxes]:
        """A line through each of two bands and two stacks, against the boxes where those cross."""
        spans = [lines_of(box.mask) for box in self.grid.boxes]
        all_bands = sorted({band for band, _ in spans})
        all_stacks = sorted({stack for _, stack in spans})
        for bands, stacks in product(combinations(all_bands, 2), combinations(all_stacks, 2)):
            boxes = mask_of(number for number, (band, stack) in enumerate(spans) if band in bands and stack in stacks)
            lanes = mask_of(LANE * mask_of(columns) for columns in product(*map(bits, stacks)))
            for rows in product(*map(bits, bands)):
                yield RowsAndBoxes(boxes, mask_of(rows), lanes)

    def _houses_at(self, cells: Cells) -> list[tuple[int, int, int]]:
        """The row, column and box of each, numbered from 0."""
        return [(cell.row - 1, cell.col - 1, self.grid.box_of[cell]) for cell in cells_in(cells)]

    def _cells_on_the_first_side(self, boxes: int, rows: int) -> Lanes:
        """Counted from a floor for each digit, as the needs are."""
        total = _FLOOR * self.size * self._ones
        for row, col, box in self._houses_at(self.digits.board.all):
            on_first, _ = self._sides[col][(rows >> row & 1) - (boxes >> box & 1)]
            total += on_first
        return total

    def _filled_by(self, needs: tuple[DigitPlaces, ...]) -> list[HousesTaken]:
        """The overlays in which the digits that are needed on either side are enough to fill one."""
        ones, sides = self._ones, self._sides
        tops = ones << _TOP
        columns_chosen = sum(self._chosen)
        located = [(digit, self._houses_at(places)) for digit, places in needs]
        found = []
        for boxes, rows, lanes in self._families:
            # The first side holds the digits of the second, and a full set more for each house that is left over.
            full_sets = columns_chosen + (rows.bit_count() - boxes.bit_count() + _FLOOR) * ones
            by_first = dict.fromkeys(self.digits.values, _FLOOR * ones)
            by_second = dict.fromkeys(self.digits.values, full_sets)
            for digit, places in located:
                all_on_first = all_on_second = ones
                for row, col, box in places:
                    on_first, on_second = sides[col][(rows >> row & 1) - (boxes >> box & 1)]
                    all_on_first &= on_first
                    all_on_second &= on_second
                by_first[digit] += all_on_first
                by_second[digit] += all_on_second
            needed = sum([_lanewise_max(by_first[digit], by_second[digit], tops) for digit in by_first])
            filled = _lanewise_at_least(needed, self._room(boxes, rows), tops) & (lanes << _TOP)
            found += [HousesTaken(rows, bit // LANE, boxes, 1) for bit in bits(filled)]
        return found


def _overlays(model: Model) -> list[Overlays]:
    """In a classic sudoku, the chains that it is rated by do this work."""
    if not digit_needs(model):
        return []
    overlays = Overlays(model)
    return [overlays] if overlays.grid.is_whole else []


@technique(on=_overlays, difficulty=6.8)
def matching_sets(overlays: Overlays, state: State) -> Iterator[Deduction]:
    """Set equivalence, digit by digit. Where some houses are set against others, the cells that they do not share hold
    the same digits on both sides. If the digits that are known to be on one side or the other are as many as a side
    has cells, there is room for no more: each side holds just its own, and those that the other has more of.
    """
    needs = _separate_needs(overlays.digit_needs, state)
    for choice in islice(overlays.filled_by(tuple(needs)), _MOST_TRIED):
        added, taken = overlays.grid.houses(choice)
        yield from _matched(added, taken, needs, state)


def _separate_needs(clues: DigitNeeds, state: State) -> dict[DigitPlaces, NeededDigit]:
    """The placed digits, and those that clues need, such that no two can be the same copy of a digit."""
    digits = clues.grid.digits
    needs = {}
    counted = {digit: state.known(digits, digit) for digit in digits.values}
    for digit, cells in counted.items():
        for cell in cells_in(cells):
            needs[DigitPlaces(digit, cell.bit)] = NeededDigit(cell, cell.bit, (), [digits[cell].is_(digit)])
    found = list(clues.needs(state))
    # Of two clues that may share one copy of a digit, the one that needs more digits is counted.
    amounts = Counter(need.cells for _, need in found)
    for digit, need in sorted(found, key=lambda digit_and_need: -amounts[digit_and_need[1].cells]):
        places = need.cells & state.places(digits, digit)
        if places and not places & counted[digit]:
            counted[digit] |= places
            needs[DigitPlaces(digit, places)] = need
    return needs


class Side(NamedTuple):
    cells: Cells
    needs: list[DigitPlaces]
    """Those that lie wholly in it."""

    def places_of(self, digit: int) -> list[Cells]:
        """One for each copy that it is known to hold."""
        return [need.places for need in self.needs if need.digit == digit]


def _two_sides(added: Sequence[House], taken: Sequence[House], needs: Collection[DigitPlaces]) -> Iterator[Side]:
    weights = Counter(cell for house in added for cell in house.cells)
    weights.subtract(cell for house in taken for cell in house.cells)
    for sign in (1, -1):
        cells = mask_of(cell for cell, weight in weights.items() if weight == sign)
        yield Side(cells, sorted(need for need in needs if not need.places & ~cells))


def _matched(
    added: Sequence[House], taken: Sequence[House], needs: dict[DigitPlaces, NeededDigit], state: State
) -> Iterator[Deduction]:
    if len(added) < len(taken):
        added, taken = taken, added
    digits = added[0].digits
    full_sets = len(added) - len(taken)
    first, second = _two_sides(added, taken, needs)

    contents: list[int] = []
    gone = dict.fromkeys(digits.at(first.cells | second.cells), 0)
    for digit in digits.values:
        by_first = len(first.places_of(digit))
        by_second = len(second.places_of(digit)) + full_sets
        copies = max(by_first, by_second)
        contents += [digit] * copies
        for side, known_copies in ((first, by_first), (second, by_second)):
            if known_copies == copies:
                for var in digits.at(side.cells & ~union(side.places_of(digit))):
                    gone[var] |= state[var] & (1 << digit)

    conclusions = []
    if len(contents) == first.cells.bit_count():
        conclusions = [var.without(values) for var, values in gone.items() if values]
        if not conclusions:
            return
    used = {need: needs[need] for need in (*first.needs, *second.needs)}

    def has(side: Side) -> str:
        clues = dict.fromkeys(str(needs[need].who) for need in side.needs if needs[need].rules)
        by = f", by {listed(clues)}" if clues else ""
        return f"has {listed(need.digit for need in side.needs)}{by}"

    @later
    def text() -> str:
        end = f"fills it, so {told(conclusions, state)}" if conclusions else "is more than it has cells"
        return (
            f"{set_against(added, taken, first.cells, second.cells)} "
            f"The first set {has(first)}; and the second set {has(second)}. "
            f"So the first has at least {listed(contents)}. That {end}."
        )

    @later
    def facts() -> Iterator[Fact]:
        for need, source in used.items():
            yield from now(source.facts)
            yield from digits.are_not(source.cells ^ need.places, need.digit)

    yield Deduction(
        conclusions,
        rules=[*added, *taken, *(rule for source in used.values() for rule in source.rules)],
        facts=facts,
        text=text,
        difficulty=6.8 + 0.1 * full_sets,
        look=first.cells | second.cells,
    )
