"""The ways in which a numbered room can be met, each with the candidates that it places and rules out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attrs import frozen

from deducer.basics.bits import bits, is_single, lowest, union
from deducer.basics.board import Cell, Cells
from deducer.basics.words import are, listed, numbers
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.rules.digits.houses import House
from deducer.rules.digits.layer import Digits
from deducer.rules.digits.numbered_rooms import NumberedRoom

Candidates = int
"""One bitboard after another, a digit each."""


class Houses(BoardRule):
    """The grid's own houses as one rule, for an argument that runs through many of them."""

    houses: tuple[House, ...]
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return self.houses

    @property
    def name(self) -> str:
        return f"the rule that no digit repeats in a {listed(dict.fromkeys(h.kind for h in self.houses), 'or')}"

    @property
    def variables(self) -> Sequence[Var]:
        return list(dict.fromkeys(var for house in self.houses for var in house.variables))

    def holds(self, state: State) -> bool:
        return all(house.holds(state) for house in self.houses)

    def encode(self, cnf: Cnf) -> None:
        for house in self.houses:
            house.encode(cnf)


@frozen(eq=False)
class RoomCase:
    """A clue's first digit is `depth`, and the `cell` that it points at holds one of `values`."""

    room: NumberedRoom
    depth: int
    cell: Cell
    values: Values
    places: Candidates
    found: Candidates
    """What that cell may then hold."""
    rules_out: Candidates

    def fits(self, other: "RoomCase") -> bool:
        mine, theirs = self.rules_out, other.rules_out
        return bool(not self.places & theirs and self.found & ~theirs and other.found & ~mine)

    def __str__(self) -> str:
        first = f"{self.room.pointer}={self.depth}"
        return first if self.depth == 1 else f"{first}, {self.cell}={'/'.join(map(str, bits(self.values)))}"


class Verdict(NamedTuple):
    """Candidates that are placed, and others that are ruled out."""

    placed: Candidates
    barred: Candidates

    @staticmethod
    def of(cases: Iterable[Sequence[RoomCase]]) -> "Verdict":
        """What is so in every one of some cases."""
        placed = barred = -1
        for case in cases:
            placed &= union(way.places for way in case)
            barred &= union(way.rules_out for way in case)
        return Verdict(placed, barred)

    def covers(self, other: "Verdict") -> bool:
        return not (other.placed & ~self.placed or other.barred & ~self.barred)


class RoomCases:
    """Makes each way of a model once."""

    def __init__(self, model: Model) -> None:
        self.digits = model.layer(Digits)
        houses = [house for house in model.rules_of(House) if house.kind != "extra" and house not in model.conditions]
        self.houses = Houses(tuple(houses))
        self.peers = {cell: union(house.seen_from(cell) for house in houses) for cell in model.board.cells}
        self._plane = model.board.all.bit_length()
        self._ways: dict[tuple[NumberedRoom, int, Values], RoomCase] = {}

    def way(self, room: NumberedRoom, depth: int, values: Values) -> RoomCase:
        if (way := self._ways.get((room, depth, values))) is None:
            start, cell = room.line[0], room.line[depth - 1]
            found = self._at(cell.bit, values)
            places = self._at(start.bit, 1 << depth) | found * is_single(values)
            rules_out = self._ruled_out(start, 1 << depth) | self._ruled_out(cell, values)
            way = RoomCase(room, depth, cell, values, places, found, rules_out)
            way = self._ways.setdefault((room, depth, values), way)
        return way

    def of(self, room: NumberedRoom, state: State) -> tuple[RoomCase, ...]:
        values, depths = room.values(state), bits(state.domains[room.pointer])
        return tuple(self.way(room, depth, found) for depth in depths if (found := room.options(state, depth) & values))

    def news(self, verdict: Verdict, state: State) -> Verdict | None:
        """The part that is not yet known. A digit that it places is said alone, since the rest follows from that."""
        candidates, unplaced = state.memo(RoomCases._candidates, self)
        if placed := verdict.placed & unplaced:
            return Verdict(placed, 0)
        return Verdict(0, barred) if (barred := verdict.barred & candidates) else None

    def facts(self, news: Verdict) -> list[Fact]:
        mark = self.digits.are if news.placed else self.digits.are_not
        return [fact for digit, cells in self._by_digit(news) for fact in mark(cells, digit)]

    def told(self, news: Verdict) -> str:
        digits: dict[Cells, Values] = {}
        for digit, cells in self._by_digit(news):
            digits[cells] = digits.get(cells, 0) | 1 << digit
        *rest, last = (are(cells, "not " * (not news.placed) + numbers(values)) for cells, values in digits.items())
        return f"{'; '.join(rest)}{';' if rest[1:] else ','} and {last}" if rest else last

    def _by_digit(self, news: Verdict) -> list[tuple[int, Cells]]:
        candidates, board = news.placed or news.barred, self.digits.board.all
        return [(digit, cells) for digit in self.digits.values if (cells := candidates >> digit * self._plane & board)]

    def _candidates(self, state: State) -> tuple[Candidates, Candidates]:
        """All of them, and those in cells that are still empty."""
        candidates = union(state.places(self.digits, digit) << digit * self._plane for digit in self.digits.values)
        return candidates, candidates & self._at(state.open(self.digits), self.digits.full)

    def _at(self, cells: Cells, values: Values) -> Candidates:
        return union(cells << digit * self._plane for digit in bits(values))

    def _ruled_out(self, cell: Cell, values: Values) -> Candidates:
        seen = self.peers[cell] << lowest(values) * self._plane if is_single(values) else 0
        return seen | self._at(cell.bit, self.digits.full & ~values)
