"""The region rules as the exact solver takes them: with a digit as the name of each region."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from attrs import frozen

from deducer.kit import Board, Cell, Rule
from deducer.kit.clauses import FALSE, TRUE, Cnf, equate, equate_numbers
from deducer.kit.numbered_rooms import NumberedRoom

from .twins import YES, TwinRule

Literals = Mapping[Cell, int]


@frozen
class RegionsByDigit:
    """A region is named by its twin digit. Those without twins take the other digits, in reading order.

    There are as many of the one as of the other. Each then holds its own digit, which gives it a cell to start from.
    """

    rule: TwinRule
    rooms: Sequence[NumberedRoom]
    rules: Sequence[Rule]

    def encode(self, cnf: Cnf) -> None:
        division, twins, board = self.rule.division, self.rule.twins, self.rule.division.board
        named = {digit: {cell: cnf.new() for cell in board.cells} for digit in self.rule.digits.values}
        division.name_in(cnf, list(named.values()))
        copies = [self._region(cnf, digit, inside) for digit, inside in named.items()]
        for cell in board.cells:
            equate(cnf, cnf.lit(twins[cell], YES), cnf.any_of(own[cell] for own in copies))
        for first, second in combinations(named, 2):
            twinless = [cnf.lit(twins.counts[digit], 0) for digit in (first, second)]
            begun = FALSE
            for cell in board.cells:
                cnf.add(*(-literal for literal in twinless), -named[second][cell], begun)
                begun = cnf.any_of((begun, named[first][cell]))

    def _region(self, cnf: Cnf, home: int, inside: Literals) -> Literals:
        """Returns, for each cell, that it is one of the region's twins."""
        digits, twins, division = self.rule.digits, self.rule.twins, self.rule.division
        exist = cnf.fact(twins.exist(home))
        held = {
            digit: {cell: cnf.all_of((inside[cell], cnf.lit(digits[cell], digit))) for cell in inside}
            for digit in digits.values
        }
        own = held.pop(home)
        for digit, places in held.items():
            cnf.at_most_one(list(places.values()))
            equate(cnf, cnf.lit(twins.lacks[home, digit], YES), -cnf.any_of(places.values()))
        # It has one copy of its digit if there are no twins, and otherwise as many as there are twins.
        _, *from_two_up = cnf.unary(twins.counts[home])
        equate_numbers(cnf, cnf.count(own.values(), digits.size + 1), [TRUE, *from_two_up])
        cnf.add(cnf.equals(cnf.count(inside.values(), division.size + 1), division.size))
        for cell, literal in inside.items():
            equate(cnf, cnf.lit(twins.homes[cell], home), cnf.all_of((literal, exist)))
        _connect(cnf, division.board, inside, _first(cnf, own))
        # One start is enough to be right, but the clues' targets are known sooner.
        for room in self.rooms:
            if room.value == home:
                aimed = {cell: cnf.lit(room.pointer, room.depth(cell)) for cell in room.line}
                _connect(cnf, division.board, inside, aimed)
        return {cell: cnf.all_of((literal, exist)) for cell, literal in own.items()}


def _first(cnf: Cnf, literals: Literals) -> Literals:
    """For each cell, that it is the first whose literal holds."""
    earlier, first = FALSE, {}
    for cell, literal in literals.items():
        first[cell] = cnf.all_of((literal, -earlier))
        earlier = cnf.any_of((earlier, literal))
    return first


def _connect(cnf: Cnf, board: Board, inside: Literals, starts: Literals) -> None:
    """If the one start that holds is inside, a cell within k steps of it is, or touches, one within k - 1."""
    nearer = {cell: cnf.all_of((start, inside[cell])) for cell, start in starts.items()}
    is_inside = cnf.any_of(nearer.values())
    for _ in range(board.rows - 1):
        within = {}
        for cell in board.cells:
            if sources := [nearer[other] for other in (cell, *board.neighbours(cell)) if other in nearer]:
                within[cell] = literal = cnf.new()
                cnf.add(-literal, *sources)
                cnf.add(-literal, inside[cell])
        nearer = within
    for cell, literal in inside.items():
        cnf.add(-is_inside, -literal, nearer.get(cell, FALSE))
