"""The ways in which a numbered room can be met, each with the candidates that it places and rules out."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from deducer.basics.bits import bits, union
from deducer.basics.board import Cell, Cells
from deducer.basics.words import are, joined, listed, numbers
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.rules.digits.houses import House
from deducer.rules.digits.layer import Digits
from deducer.rules.digits.numbered_rooms import NumberedRoom
from deducer.rules.digits.ways import CandidateGrid, Candidates, DigitWay, Verdict


class Houses(BoardRule):
    """The grid's own houses as one rule, for an argument that runs through many of them."""

    houses: tuple[House, ...]
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return self.houses

    @property
    def name(self) -> str:
        return f"the rule that no digit repeats in a {listed(dict.fromkeys(house.kind for house in self.houses), 'or')}"

    @property
    def variables(self) -> Sequence[Var]:
        return list(dict.fromkeys(var for house in self.houses for var in house.variables))

    def holds(self, state: State) -> bool:
        return all(house.holds(state) for house in self.houses)

    def encode(self, cnf: Cnf) -> None:
        for house in self.houses:
            house.encode(cnf)


@frozen(eq=False)
class RoomCase(DigitWay):
    """A clue's first digit is `depth`, and the `cell` that it points at holds one of `values`."""

    room: NumberedRoom
    depth: int
    cell: Cell
    values: Values
    found: Candidates
    """What that cell may then hold."""

    def fits(self, other: "RoomCase") -> bool:
        mine, theirs = self.rules_out, other.rules_out
        return bool(not self.places & theirs and self.found & ~theirs and other.found & ~mine)


class RoomCases(CandidateGrid):
    """Makes each way of a model once. A digit is seen only along the grid's own houses."""

    def __init__(self, model: Model) -> None:
        houses = [house for house in model.rules_of(House) if house.kind != "extra" and house not in model.conditions]
        peers: dict[int, Cells] = {cell: union(house.seen_from(cell) for house in houses) for cell in model.board.cells}
        super().__init__(model.layer(Digits), peers)
        self.houses = Houses(tuple(houses))
        self._ways: dict[tuple[NumberedRoom, int, Values], RoomCase] = {}

    def way(self, room: NumberedRoom, depth: int, values: Values) -> RoomCase:
        """Ways are told apart by identity, so none may be forgotten and made again."""
        key = room, depth, values
        return self._ways.get(key) or self._ways.setdefault(key, self._made(room, depth, values))

    def _made(self, room: NumberedRoom, depth: int, values: Values) -> RoomCase:
        first, target = room.line[0], room.line[depth - 1]
        digits = tuple({first: 1 << depth, target: values}.items())
        return RoomCase(
            digits=digits,
            places=union(self.placed_by(*held) for held in digits),
            rules_out=union(self.ruled_out_by(*held) for held in digits),
            room=room,
            depth=depth,
            cell=target,
            values=values,
            found=self.at(target.bit, values),
        )

    def of(self, room: NumberedRoom, state: State) -> tuple[RoomCase, ...]:
        wanted = room.values(state)
        ways = []
        for depth in bits(state.domains[room.pointer]):
            if values := room.options(state, depth) & wanted:
                ways.append(self.way(room, depth, values))
        return tuple(ways)

    def news(self, verdict: Verdict, state: State) -> Verdict | None:
        """The part that is not yet known. A digit that it places is said alone, since the rest follows from that."""
        if placed := verdict.placed & state.memo(RoomCases.left, self):
            return Verdict(placed, 0)
        barred = verdict.barred & state.memo(RoomCases._candidates, self)
        return Verdict(0, barred) if barred else None

    def facts(self, news: Verdict) -> list[Fact]:
        mark = self.digits.are if news.placed else self.digits.are_not
        return [fact for digit, cells in self._by_digit(news).items() for fact in mark(cells, digit)]

    def told(self, news: Verdict) -> str:
        digits: dict[Cells, Values] = {}
        for digit, cells in self._by_digit(news).items():
            digits[cells] = digits.get(cells, 0) | 1 << digit
        negation = "" if news.placed else "not "
        return joined([are(cells, negation + numbers(values)) for cells, values in digits.items()])

    def _by_digit(self, news: Verdict) -> dict[int, Cells]:
        cells = {digit: self.cells_with(digit, news.placed or news.barred) for digit in self.digits.values}
        return {digit: some for digit, some in cells.items() if some}

    def _candidates(self, state: State) -> Candidates:
        return self.among(self.digits.board.all, state)
