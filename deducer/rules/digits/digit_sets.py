"""The sets of digits that some cells can hold when no digit repeats in them.

A set of digits is a bitmask, as candidates are. A family of sets is one big int with a bit for each set, so putting a
digit into every set of a family is a mask and a shift.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from deducer.basics.bits import bits, highest, lowest, mask_of, union
from deducer.basics.cache import MOST_REMEMBERED, remembered
from deducer.model.variables import Values

Family = int


class DigitSets:
    """Those of the digits from 0 to `high`."""

    def __init__(self, high: int) -> None:
        self._adding_to: list[Family] = [1]
        """For each total, the sets that have it."""
        self._lacking: list[Family] = []
        """For each digit, the sets that are without it."""
        every_set = 1  # just the empty one, until the digits are brought in one by one
        for digit in range(high + 1):
            putting_in = 1 << digit  # the shift that puts the digit into each set of a family
            self._lacking = [family | (family << putting_in) for family in self._lacking]
            self._lacking.append(every_set)
            without = self._adding_to + [0] * digit
            short_by_it = [0] * digit + self._adding_to
            self._adding_to = [old | (new << putting_in) for old, new in zip(without, short_by_it, strict=True)]
            every_set |= every_set << putting_in

        self.totals = remembered(self._totals)
        self.ends = remembered(self._ends)
        # Each digit above 9 doubles the size of a family, so half as many are kept.
        remembered_family = lru_cache(MOST_REMEMBERED >> max(high - 9, 0))
        self.fitting = remembered_family(self._fitting)
        self.having = remembered_family(self._having)
        self.making = remembered_family(self._making)

    def _fitting(self, candidates: tuple[Values, ...]) -> Family:
        """The sets that can be dealt out to cells with these candidates."""
        if not candidates:
            return 1
        family = self.fitting(candidates[:-1])
        return union((family & self._lacking[digit]) << (1 << digit) for digit in bits(candidates[-1]))

    def _totals(self, candidates: tuple[Values, ...]) -> Values:
        """What such cells can add up to."""
        family = self.fitting(candidates)
        return mask_of(total for total, sets in enumerate(self._adding_to) if family & sets)

    def _ends(self, candidates: tuple[Values, ...]) -> tuple[int, int]:
        """The least and the most of those. If no set fits, each cell is taken alone."""
        if totals := self.totals(tuple(sorted(candidates))):
            return lowest(totals), highest(totals)
        return sum(map(lowest, candidates)), sum(map(highest, candidates))

    def _making(self, totals: Values) -> Family:
        """The sets that add up to one of these."""
        return union(self._adding_to[total] for total in bits(totals) if total < len(self._adding_to))

    def _having(self, digits: Values) -> Family:
        """The sets that have all these digits."""
        return ~union(self._lacking[digit] for digit in bits(digits))

    def support(self, candidates: Sequence[Values], family: Family) -> list[Values]:
        """The candidates that each cell takes in some dealing of one of these sets."""
        kept = []
        for cell in reversed(range(len(candidates))):
            earlier = self.fitting(tuple(candidates[:cell]))
            values = rest = 0
            for digit in bits(candidates[cell]):
                with_it_taken_out = (family >> (1 << digit)) & self._lacking[digit]
                if others := with_it_taken_out & earlier:
                    values |= 1 << digit
                    rest |= others
            kept.append(values)
            family = rest
        return kept[::-1]


@remembered
def digit_sets(high: int) -> DigitSets:
    return DigitSets(high)


@lru_cache(MOST_REMEMBERED // 10)
def members(family: Family) -> Sequence[Values]:
    """The sets of a family, by sum and then as a dictionary would have them."""
    return sorted(bits(family), key=lambda digits: (sum(bits(digits)), bits(digits)))


def family_of(sets: Iterable[Values]) -> Family:
    return mask_of(sets)
