"""Why some ways can have no more links, as one argument and its words."""

from collections.abc import Iterable

from deducer.basics.board import Cell, Cells, first_cell
from deducer.basics.words import listed
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.rules.links.places import Sight
from deducer.rules.links.words import far_end


class Limits:
    """Of some ways that lead out of some places. The number at the place `but` is not used."""

    def __init__(self, sight: Sight, ways: Iterable[Var], places: Cells, state: State, but: Cell | None = None) -> None:
        self._words = sight.web.words
        self.rules: list[Rule] = []
        self.facts: list[Fact] = []
        self._limits: list[tuple[int, Cell, str]] = []
        for way in ways:
            start = first_cell(way.cells & places)
            grounds, remark = sight.why_no_more(way, state, start, but)
            self.rules += grounds.rules
            self.facts += grounds.facts
            self._limits.append((sight.room(way, state, but), far_end(way, start), remark))

    def __str__(self) -> str:
        """`2 bridges to r1c4, 1 to r3c1 (it is a 1) and none to r1c7 (a bridge is in the way)`."""
        parts: list[str] = []
        for room, end, remark in sorted(self._limits, key=lambda limit: -limit[0]):
            amount = (str(room) if room else "none") if parts else self._words.amount(room)
            parts.append(f"{amount} to {end}{remark}")
        return listed(parts)
