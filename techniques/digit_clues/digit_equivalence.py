"""Set equivalence on digits: two sets of cells that must hold the same digits, and between them are known to.

As for sums, all choices of columns are tried at once, each in a lane of one long number.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, islice, product
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.words import capital, count, listed, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.cases import told
from deducer.reasoning.deduction import Deduction, later, now
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import House
from deducer.rules.sums.lemmas import houses_named

from ..sums.equations._overlays import LANE, HousesTaken, OverlayGrid, lanes_by_part, lines_of
from .clue_fish import NeededDigit, Needy, needy

_MOST_TRIED = 60
_FLOOR = 64
"""Counts in lanes start from this, so that none is negative."""


class Need(NamedTuple):
    digit: int
    places: Cells


class Overlays:
    def __init__(self, model: Model) -> None:
        self.needy, self.patchwork = model.view(Needy), model.view(OverlayGrid)
        self.digits, self.variables = self.needy.grid.digits, self.needy.variables
        self.size, self.full = self.digits.size, lru_cache(1)(self._full)
        self._room: dict[tuple[int, int], int] = {}

    @cached_property
    def _families(self) -> list[tuple[int, int, int]]:
        """Boxes, rows, and a 1 in the lane of each choice of columns that goes with them.

        A few rows against about as many columns; or a line through each of two bands and two stacks, against the boxes
        where those cross.
        """
        size, found = self.size, []
        every = range(1 << size)
        for amount in range(2, size // 2 + 1):
            lanes = sum(1 << LANE * columns for columns in every if abs(size - columns.bit_count() - amount) <= 1)
            found += [((1 << size) - 1, rows, lanes) for rows in every if rows.bit_count() == amount]
        found.sort()
        spans = [lines_of(box.mask) for box in self.patchwork.boxes]
        for bands, stacks in product(*(combinations(sorted({span[way] for span in spans}), 2) for way in (0, 1))):
            boxes = mask_of(number for number, (band, stack) in enumerate(spans) if band in bands and stack in stacks)
            lanes = sum(1 << LANE * mask_of(columns) for columns in product(*map(bits, stacks)))
            found += [(boxes, mask_of(rows), lanes) for rows in product(*map(bits, bands))]
        return found

    def _full(self, needs: tuple[Need, ...]) -> list[HousesTaken]:
        """The overlays in which the digits that are needed on either side are enough to fill one."""
        size, box_of, found = self.size, self.patchwork.box_of, []
        ones, has = lanes_by_part(size, 0)[0], [lanes_by_part(size, 1 << col)[1 << col] for col in range(size)]
        tops, chosen = ones << LANE - 1, sum(has)
        spots = [(digit, [(c.row - 1, c.col - 1, box_of[c]) for c in cells_in(places)]) for digit, places in needs]
        # By what a cell counts without its column: the lanes in which it then counts 1, and -1.
        sides = [[(0, ones - own), (own, 0), (ones - own, 0)] for own in has]
        for boxes, rows, lanes in self._families:
            surplus = chosen + (rows.bit_count() - boxes.bit_count() + _FLOOR) * ones
            here, there = (dict.fromkeys(self.digits.values, start) for start in (_FLOOR * ones, surplus))
            for digit, places in spots:
                plus = minus = ones
                for row, col, box in places:
                    one, other = sides[col][1 + (rows >> row & 1) - (boxes >> box & 1)]
                    plus, minus = plus & one, minus & other
                here[digit] += plus
                there[digit] += minus
            if (room := self._room.get((boxes, rows))) is None:
                room = self._room[boxes, rows] = _FLOOR * size * ones + sum(
                    sides[cell.col - 1][1 + (rows >> cell.row - 1 & 1) - (boxes >> box & 1)][0]
                    for cell, box in box_of.items()
                )
            needed = 0
            for one, other in zip(here.values(), there.values(), strict=True):
                is_more = ((one | tops) - other & tops) >> LANE - 1
                needed += other ^ (one ^ other) & is_more * ((1 << LANE) - 1)
            full = (needed | tops) - room & lanes << LANE - 1
            found += [HousesTaken(rows, bit // LANE, boxes, 1) for bit in bits(full)]
        return found


def _overlays(model: Model) -> list[Overlays]:
    """In a classic sudoku, the chains that it is rated by do this work."""
    return [view for _ in needy(model) if (view := Overlays(model)).patchwork.is_whole]


@technique(on=_overlays, difficulty=6.8)
def matching_sets(overlays: Overlays, state: State) -> Iterator[Deduction]:
    """Set equivalence, digit by digit. Where some houses are set against others, the cells that they do not share hold
    the same digits on both sides. If the digits that are known to be on one side or the other are as many as a side
    has cells, there is room for no more: each side holds just its own, and those that the other has more of.
    """
    digits, needs = overlays.digits, dict[Need, NeededDigit]()
    taken = {digit: state.known(digits, digit) for digit in digits.values}
    for digit, cell in ((digit, cell) for digit, cells in taken.items() for cell in cells_in(cells)):
        needs[Need(digit, cell.bit)] = NeededDigit(cell, cell.bit, (), [digits[cell].is_(digit)])
    found = list(overlays.needy.needs(state))
    # Of two clues that may share one copy of a digit, the one that needs more digits is counted.
    amounts = Counter(need.cells for _, need in found)
    for digit, need in sorted(found, key=lambda it: -amounts[it[1].cells]):
        if (places := need.cells & state.places(digits, digit)) and not places & taken[digit]:
            taken[digit] |= places
            needs[Need(digit, places)] = need
    for choice in islice(overlays.full(tuple(needs)), _MOST_TRIED):
        yield from _matched(*overlays.patchwork.houses(choice), needs, state)


def _matched(
    added: Sequence[House], taken: Sequence[House], needs: dict[Need, NeededDigit], state: State
) -> Iterator[Deduction]:
    if len(added) < len(taken):
        added, taken = taken, added
    digits, surplus = added[0].digits, len(added) - len(taken)
    weights = {
        cell: sum(cell in house.cells for house in added) - sum(cell in house.cells for house in taken)
        for cell in digits.board.cells
    }
    sides = [mask_of(cell for cell, weight in weights.items() if weight == sign) for sign in (1, -1)]
    own = [sorted(need for need in needs if not need.places & ~side) for side in sides]
    gone, whole = dict.fromkeys(digits.at(sides[0] | sides[1]), 0), []
    for digit in digits.values:
        places = [[need.places for need in some if need.digit == digit] for some in own]
        counts = len(places[0]), len(places[1]) + surplus
        whole += [digit] * max(counts)
        for side, known, amount in zip(sides, places, counts, strict=True):
            if amount != max(counts):
                continue
            for var in digits.at(side & ~union(known)):
                gone[var] |= state[var] & 1 << digit
    conclusions = [var.without(values) for var, values in gone.items() if values]
    if not conclusions and len(whole) == sides[0].bit_count():
        return
    conclusions = conclusions if len(whole) == sides[0].bit_count() else []
    used = [(need, needs[need]) for some in own for need in some]

    @later
    def text() -> str:
        more = f", and {count(surplus, 'more full set')}" if surplus else ""
        known = []
        for word, some in zip(("first", "second"), own, strict=True):
            clues = dict.fromkeys(str(needs[need].who) for need in some if needs[need].rules)
            by = f", by {listed(clues)}" if clues else ""
            known.append(f"the {word} set has {listed(need.digit for need in some)}{by}")
        end = f"fills it, so {told(conclusions, state)}" if conclusions else "is more than it has cells"
        return (
            f"Set {houses_named(added)} against {houses_named(taken)}. What they share drops out, "
            f"so {named(sides[0])} hold the same digits as {named(sides[1])}{more}. "
            f"{capital('; and '.join(known))}. So the first has at least "
            f"{listed(whole)}. That {end}."
        )

    yield Deduction(
        conclusions,
        rules=[*added, *taken, *(rule for _, source in used for rule in source.rules)],
        facts=later(
            lambda: [
                fact
                for need, source in used
                for fact in (*now(source.facts), *digits.are_not(source.cells ^ need.places, need.digit))
            ]
        ),
        text=text,
        difficulty=6.8 + 0.1 * surplus,
        look=sides[0] | sides[1],
    )
