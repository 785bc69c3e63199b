"""How long to look for a what-if.

Budgets are in the toolbox's units of work, so the same puzzle gets the same trace on any machine. A unit is about
ten microseconds, and a whole solve must leave time for search within the default limit.
"""

from attrs import define

LONGEST_SHORT_CHAIN = 5
LONGEST_HUMAN_CHAIN = 12

_WORK_A_SOLVE = 5_000_000
_WORK_A_SOLVE_THAT_SEARCHES = 2_000_000
_WORK_TO_TRY_EVERYTHING = 500_000
"""About what it takes to try every supposition of an open 9x9 grid."""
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
    in_vain: bool = False
    """At some point no what-if was found, so the solve needs search whatever else is found."""
    record: int = 0
    """The size of the longest chain that the solve has needed."""

    @property
    def patience_used(self) -> float:
        """From 1 on, the first chain within the record will do."""
        return self.spent / _PATIENCE

    def for_plain(self, size: int | None) -> int:
        """The work that one what-if may take in all, with a chain of this size in hand."""
        if size is None or size > LONGEST_HUMAN_CHAIN >= self.record:
            return self._for_a_first_chain()
        if size <= self.record:
            return self._share(_PATIENCE, _LEAST_WORK)
        patience = _PATIENCE_FOR_A_SHORT_RECORD if size <= LONGEST_SHORT_CHAIN else _PATIENCE_FOR_A_RECORD
        return min(self._share(patience, _LEAST_WORK_FOR_A_RECORD), self.for_plain(None))

    def for_nested(self) -> int:
        return self._share(_WORK_A_SOLVE_THAT_SEARCHES, 0) if self.in_vain else (_WORK_A_SOLVE - self.spent) // 3

    def _for_a_first_chain(self) -> int:
        if self.in_vain:
            return self._share(_WORK_A_SOLVE_THAT_SEARCHES, _LEAST_WORK_FOR_A_RECORD)
        # A long solve of short chains must not fall back on search just because its shares have dwindled.
        reserve = min(_WORK_TO_TRY_EVERYTHING, _WORK_A_SOLVE - self.spent)
        return max((_WORK_A_SOLVE - self.spent) // (2 * _SHARE), reserve, _LEAST_WORK_FOR_A_RECORD)

    def _share(self, whole: int, least: int) -> int:
        return max((whole - self.spent) // _SHARE, least)
