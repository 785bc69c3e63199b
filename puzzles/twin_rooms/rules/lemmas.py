"""What the twin rules say about one digit. A step cites these rather than the whole, which would prove far more."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from deducer.kit import BoardRule, Model, Rule, State, Var
from deducer.kit.clauses import FALSE, TRUE, Cnf, at_least, equate_numbers
from deducer.kit.numbered_rooms import NumberedRoom

from .clues import Targets
from .twins import TwinRule


class DigitLemma(BoardRule):
    rule: TwinRule
    digit: int
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        targets = model.rule(Targets, twins=self.rule.twins)
        return [*self.rule.setting(model), targets, *targets.rooms]

    @property
    def variables(self) -> Sequence[Var]:
        return self.rule.variables

    def is_the_digit(self, cnf: Cnf, room: NumberedRoom) -> int:
        if room.unknown:
            return cnf.lit(room.unknown, self.digit)
        return TRUE if room.value == self.digit else FALSE


class OneRegion(DigitLemma):
    """If a digit has twins, the cells of that home are one whole region. If it has none, no cell has that home."""

    @property
    def name(self) -> str:
        return f"the rule that the twin {self.digit}s share a region of {self.rule.division.size} cells"

    @property
    def in_practice(self) -> str:
        return f"linking the twin {self.digit}s"

    def holds(self, state: State) -> bool:
        twins, division = self.rule.twins, self.rule.division
        cells = state.places(twins.homes, self.digit)
        if state.knows(twins.exist(self.digit)):
            return cells.bit_count() == division.size and cells in division.areas(state)
        return not cells

    def encode(self, cnf: Cnf) -> None:
        twins, division = self.rule.twins, self.rule.division
        inside = {cell: cnf.lit(twins.homes[cell], self.digit) for cell in division.board.cells}
        for cell, other in combinations(inside, 2):
            same = division.same(cnf, cell, other)
            cnf.add(-inside[cell], -inside[other], same)
            cnf.add(-same, -inside[cell], inside[other])
            cnf.add(-same, inside[cell], -inside[other])
        size, none = cnf.count(inside.values(), division.size + 1), cnf.lit(twins.counts[self.digit], 0)
        cnf.add(none, cnf.equals(size, division.size))
        cnf.add(-none, -at_least(size, 1))


class PointsHome(DigitLemma):
    """If a clue is the digit, it points at a twin of that digit, which lies in that digit's region."""

    room: NumberedRoom

    @property
    def name(self) -> str:
        return self.room.name

    @property
    def clue(self) -> str:
        return self.room.clue

    def holds(self, state: State) -> bool:
        there = state.places(self.rule.digits, self.digit) & state.places(self.rule.twins.homes, self.digit)
        return self.room.number(state) != self.digit or bool(self.room.targets(state) & there)

    def encode(self, cnf: Cnf) -> None:
        shows = self.is_the_digit(cnf, self.room)
        for depth, cell in enumerate(self.room.line, 1):
            for layer in self.rule.digits, self.rule.twins.homes:
                cnf.add(-shows, -cnf.lit(self.room.pointer, depth), cnf.lit(layer[cell], self.digit))


class CluesOfDigit(DigitLemma):
    """The digit has as many twins as there are clues of that value, since each clue has a twin of its own."""

    rooms: tuple[NumberedRoom, ...]

    @property
    def name(self) -> str:
        return f"the count of twin {self.digit}s"

    def holds(self, state: State) -> bool:
        clues = sum(room.number(state) == self.digit for room in self.rooms)
        return state.allows(self.rule.twins.counts[self.digit].is_(clues))

    def encode(self, cnf: Cnf) -> None:
        clues = cnf.count(self.is_the_digit(cnf, room) for room in self.rooms)
        equate_numbers(cnf, cnf.unary(self.rule.twins.counts[self.digit]), clues)


class Lemmas:
    """All those of one digit."""

    def __init__(self, rule: TwinRule, digit: int, rooms: tuple[NumberedRoom, ...]) -> None:
        self.region, self.count = OneRegion(rule, digit), CluesOfDigit(rule, digit, rooms)
        self.clues = {room: PointsHome(rule, digit, room) for room in rooms}

    def of(self, rooms: Sequence[NumberedRoom] | None) -> list[Rule]:
        """Those by which some clues point into its region. With None, those by which some ? must."""
        return [*self.clues.values(), self.count] if rooms is None else [self.clues[room] for room in rooms]
