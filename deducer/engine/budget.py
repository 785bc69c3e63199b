"""How long to look for a what-if.

Budgets are in the toolbox's units of work, so the same puzzle gets the same trace on any machine. A unit is five to
ten microseconds, and a whole solve must leave time for search within the default limit.
"""

from attrs import define

LONGEST_SHORT_CHAIN = 5
LONGEST_HUMAN_CHAIN = 12

_WORK_A_SOLVE = 4_000_000
_WORK_A_HUMAN_SOLVE = 6_000_000
_LEAST_WORK_TO_STAY_HUMAN = 500_000
"""About what it takes to try every supposition of an open 9x9 grid."""
_WORK_FOR_NESTING = 2_000_000
_PATIENCE = 200_000
_PATIENCE_FOR_A_SHORT_RECORD = 300_000
_PATIENCE_FOR_A_RECORD = 900_000
_LEAST_WORK = 2_000
_LEAST_WORK_FOR_A_RECORD = 20_000
_SHARE = 4
"""One what-if may spend this part of what is left of a budget."""


@define
class Budget:
    """One solve's. It is largest while there is no chain in hand, or only one that would be the first not human.

    It is smaller while the chain in hand would set a record, and least once it is no longer than the record.
    """

    spent: int = 0
    spent_nesting: int = 0
    record: int = 0
    """The size of the longest chain that the solve has needed."""

    @property
    def patience_used(self) -> float:
        """From 1 on, the first chain within the record will do."""
        return self.spent / _PATIENCE

    def for_plain(self, size: int | None) -> int:
        """The work that one what-if may take in all, with a chain of this size in hand."""
        if size is None or size > LONGEST_HUMAN_CHAIN >= self.record:
            return max(self._share(_WORK_A_SOLVE, _LEAST_WORK), self._reserve())
        if size <= self.record:
            return self._share(_PATIENCE, _LEAST_WORK)
        patience = _PATIENCE_FOR_A_SHORT_RECORD if size <= LONGEST_SHORT_CHAIN else _PATIENCE_FOR_A_RECORD
        return min(self._share(patience, _LEAST_WORK_FOR_A_RECORD), self.for_plain(None))

    def for_nested(self) -> int:
        return min(self.for_plain(None), (_WORK_FOR_NESTING - self.spent_nesting) // 2)

    def _reserve(self) -> int:
        """A long solve of short chains must not fall back on search just because its shares have dwindled."""
        if self.spent_nesting or self.record > LONGEST_HUMAN_CHAIN:
            return 0
        return min(_LEAST_WORK_TO_STAY_HUMAN, _WORK_A_HUMAN_SOLVE - self.spent)

    def _share(self, whole: int, least: int) -> int:
        return max((whole - self.spent) // _SHARE, least)
