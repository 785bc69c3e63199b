"""Why some ways can have no more links, as one argument and its words."""

from collections.abc import Iterable

from deducer.basics.board import Cell, Cells, first_cell
from deducer.basics.words import clauses, listed
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.deduction import now
from deducer.rules.links.places import Sight
from deducer.rules.links.words import far_end


class Limits:
    """Of some ways that lead out of some places. The number at the place `but` is not used."""

    def __init__(self, sight: Sight, ways: Iterable[Var], places: Cells, state: State, but: Cell | None = None) -> None:
        self._words = sight.web.words
        self.rules: list[Rule] = []
        self.facts: list[Fact] = []
        self._ends: dict[tuple[int, str], list[Cell]] = {}
        for way in ways:
            start = first_cell(way.cells & places)
            grounds, remark = sight.why_no_more(way, state, start, but)
            self.rules += grounds.rules
            self.facts += now(grounds.facts)
            self._ends.setdefault((sight.room(way, state, but), remark), []).append(far_end(way, start))

    def __str__(self) -> str:
        """`2 bridges to r1c4, 1 to r3c1 (as marked) and none to r1c7 (a bridge is in the way)`."""
        parts: list[str] = []
        for (room, remark), ends in sorted(self._ends.items(), key=lambda limit: -limit[0][0]):
            amount = (str(room) if room else "none") if parts else self._words.amount(room)
            each = " each" if room and len(ends) > 1 else ""
            parts.append(f"{amount}{each} to {listed(ends, 'and' if room else 'or')}{f' ({remark})' if remark else ''}")
        return clauses(parts)
