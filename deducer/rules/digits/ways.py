"""The ways to meet a clue in a grid of digits, where a digit also leaves every cell that sees it.

What-ifs ask for these at every step, so here a way is not a list of facts but two sets of candidates: those that it
places, and those that it rules out. What some ways agree on is then an `and`, and a clash is an overlap.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve, frozen

from deducer.basics.bits import bits, is_single, lowest, union
from deducer.basics.board import CELLS, Cell, Cells
from deducer.basics.words import clauses, listed, numbers
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.rules.digits.layer import Digits

Candidates = int
"""A set of candidates: a bitboard for each digit, end to end."""
EVERY_CANDIDATE = -1


@frozen(eq=False)
class DigitWay:
    """Each of some cells holds a digit, or one of a few."""

    digits: tuple[tuple[Cell, Values], ...]
    places: Candidates
    rules_out: Candidates

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell, _ in self.digits]

    @property
    def run(self) -> str:
        """`3-2-5`, for a reader who has been told its cells."""
        return "-".join("/".join(map(str, bits(values))) for _, values in self.digits)

    def without(self, cell: Cell) -> "DigitWay":
        """To be told where that cell's digit has been said."""
        return evolve(self, digits=tuple(held for held in self.digits if held[0] != cell) or self.digits)


def written_together(ways: Iterable[DigitWay]) -> str:
    """`3 in r1c1 and 5 in r1c3`, for some ways that hold at once."""
    return listed(dict.fromkeys(f"{numbers(values)} in {cell}" for way in ways for cell, values in way.digits))


def listed_ways(ways: Sequence[DigitWay]) -> str:
    """`3-2-5 or 2-3-5 in r1c1, r1c2 and r1c3`. Ways that differ in their cells are spelled out."""
    if have_runs(ways):
        return f"{listed((way.run for way in ways), 'or')} in {listed(ways[0].cells)}"
    return clauses((written_together([way]) for way in ways), "or")


def have_runs(ways: Sequence[DigitWay]) -> bool:
    """They fill the same cells, and are long or many enough to be told as runs."""
    return sum(len(way.digits) for way in ways) > 2 and all(way.cells == ways[0].cells for way in ways)


def ruled_out_by_all(ways: Iterable[DigitWay]) -> Candidates:
    agreed = EVERY_CANDIDATE
    for way in ways:
        agreed &= way.rules_out
    return agreed


def clashing_with_all(ways: Sequence[DigitWay], others: Iterable[DigitWay]) -> Sequence[DigitWay]:
    """Those of the ways that leave another clue none of its own."""
    for other in others:
        ways = [way for way in ways if way.rules_out & other.places]
        if not ways:
            break
    return ways


class Verdict(NamedTuple):
    """Candidates that are placed, and others that are ruled out."""

    placed: Candidates
    barred: Candidates

    @staticmethod
    def of(cases: Iterable[Sequence[DigitWay]]) -> "Verdict":
        """What is so in every case. A case is a way for each of some clues."""
        placed = barred = EVERY_CANDIDATE
        for case in cases:
            placed &= union(way.places for way in case)
            barred &= union(way.rules_out for way in case)
        return Verdict(placed, barred)

    def covers(self, other: "Verdict") -> bool:
        return not (other.placed & ~self.placed or other.barred & ~self.barred)


class CandidateGrid:
    """Turns cells and digits into sets of candidates, and back. `peers` has the cells that each cell sees."""

    def __init__(self, digits: Digits, peers: Mapping[int, Cells]) -> None:
        self.digits, self.peers = digits, peers
        self.plane = digits.board.all.bit_length()
        """The length of one digit's bitboard."""

    def bit(self, cell: Cell, digit: int) -> Candidates:
        return cell.bit << (digit * self.plane)

    def at(self, cells: Cells, values: Values) -> Candidates:
        return union(cells << (digit * self.plane) for digit in bits(values))

    def cells_with(self, digit: int, candidates: Candidates) -> Cells:
        return (candidates >> (digit * self.plane)) & self.digits.board.all

    def each(self, candidates: Candidates) -> Iterator[tuple[Cell, int]]:
        for bit in bits(candidates):
            digit, cell = divmod(bit, self.plane)
            yield CELLS[cell], digit

    def among(self, cells: Cells, state: State) -> Candidates:
        """The candidates that some cells have left."""
        digits = self.digits
        return union((state.places(digits, digit) & cells) << (digit * self.plane) for digit in digits.values)

    def left(self, state: State) -> Candidates:
        """The candidates of the open cells."""
        return self.among(state.open(self.digits), state)

    def gone(self, candidates: Candidates) -> list[Fact]:
        """That these are ruled out, in one fact for each cell."""
        lost: dict[Cell, Values] = {}
        for cell, digit in self.each(candidates):
            lost[cell] = lost.get(cell, 0) | 1 << digit
        return [self.digits[cell].without(values) for cell, values in sorted(lost.items())]

    def ruled_out_by(self, cell: Cell, values: Values) -> Candidates:
        """The cell's other digits. A digit that is known also leaves the cell's peers."""
        others = self.at(cell.bit, self.digits.full & ~values)
        return others | self.at(self.peers[cell], values) if is_single(values) else others

    def placed_by(self, cell: Cell, values: Values) -> Candidates:
        return self.bit(cell, lowest(values)) if is_single(values) else 0
