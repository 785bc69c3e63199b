"""How sentences speak of links: from one end, by the place at the other."""

from collections.abc import Iterable

from deducer.basics.bits import highest, is_single, lowest
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import agree, clauses, count, joined, listed, numbers, plural
from deducer.model.variables import Fact, Var

_MOST_PLACES_NAMED = 4


def far_end(link: Var, place: Cell) -> Cell:
    return first_cell(link.cells ^ place.bit)


class LinkWords:
    def __init__(self, link: str, place: str) -> None:
        self.link, self.place = link, place

    def amount(self, number: int) -> str:
        return count(number, self.link, plural(self.link)) if number else f"no {self.link}"

    def noun(self, ends: Cells) -> str:
        return "the way between {} and {}".format(*cells_in(ends))

    def phrase(self, fact: Fact) -> str:
        if not fact.values:
            return f"no number of {plural(self.link)} fits {fact.var}"
        return self.told([fact])

    def told(self, facts: Iterable[Fact], near: Cells = 0) -> str:
        """`r1c1 has 2 bridges to r1c4, and no bridge to r3c1`."""
        left = list(facts)
        parts: list[str] = []
        while left and len(parts) < _MOST_PLACES_NAMED:
            ends = cells_in(left[0].var.cells)
            place = max(ends, key=lambda end: (bool(end.bit & near), sum(bool(end.bit & f.var.cells) for f in left)))
            parts.append(f"{place} has {self.from_place(place, [f for f in left if f.var.cells & place.bit])}")
            left = [fact for fact in left if not fact.var.cells & place.bit]
        if left:
            parts.append(f"{count(len(left), 'more way')} {agree(len(left), 'is', 'are')} as marked")
        return joined(parts)

    def from_place(self, place: Cell, facts: Iterable[Fact]) -> str:
        """`2 bridges each to r1c4 and r3c1`."""
        ends: dict[str, list[Cell]] = {}
        for fact in facts:
            ends.setdefault(self._how_many(fact), []).append(far_end(fact.var, place))
        parts = []
        for amount, others in ends.items():
            if amount == self.amount(0):
                parts.append(f"{amount} to {listed(others, 'or')}")
            else:
                parts.append(f"{amount}{' each' if len(others) > 1 else ''} to {listed(others)}")
        return clauses(parts)

    def _how_many(self, fact: Fact) -> str:
        var, values = fact
        least, most = lowest(values), highest(values)
        if is_single(values):
            is_all_or_nothing = var.full == 0b11
            return f"a {self.link}" if least and is_all_or_nothing else self.amount(least)
        is_a_run = values.bit_count() == most - least + 1
        if is_a_run and not least:
            return f"at most {self.amount(most)}"
        if is_a_run and most == highest(var.full):
            return f"at least {self.amount(least)}"
        return f"{numbers(values)} {plural(self.link)}"

    def places(self, variables: Iterable[Var], near: Cells = 0, word: str = "and") -> str:
        pairs = ["from {} to {}".format(*cells_in(var.cells)) for var in variables]
        return f"the {agree(len(pairs), 'way', 'ways')} {listed(pairs, word)}"
