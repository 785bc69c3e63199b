"""The lengths of the runs of one shade in a line."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import attrs

from deducer.basics.bits import mask_of
from deducer.basics.board import Cell, Cells
from deducer.basics.cache import remembered
from deducer.basics.words import listed, named
from deducer.errors import PuzzleError
from deducer.model.cnf import FALSE, Cnf
from deducer.model.rule import Fault, TitledRule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few

_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"


class Line(NamedTuple):
    """What is known of a line. Each set has a bit for each of its places, from 0."""

    size: int
    shaded: int
    blank: int

    def fits(self, start: int, length: int) -> bool:
        """Whether a run could lie here, going by its own cells and the two at its ends."""
        run = stretch(start, length)
        ends = (run << 1 | run >> 1) & ~run
        return start + length <= self.size and not run & self.blank and not ends & self.shaded

    def gap_round(self, place: int) -> range:
        """From one blank or end to the next."""
        return self._spread(place, ~self.blank)

    def block_round(self, place: int) -> range:
        """The place, and the shaded ones that it joins."""
        return self._spread(place, self.shaded)

    def _spread(self, place: int, over: int) -> range:
        start, stop = place, place + 1
        while start and over >> (start - 1) & 1:
            start -= 1
        while stop < self.size and over >> stop & 1:
            stop += 1
        return range(start, stop)

    def blocks(self) -> list[range]:
        return list(dict.fromkeys(self.block_round(place) for place in range(self.size) if self.shaded >> place & 1))


def stretch(start: int, length: int) -> int:
    return ((1 << max(length, 0)) - 1) << start


def packings(line: Line, lengths: tuple[int, ...], free_from: int = 0) -> Iterator[tuple[int, ...]]:
    """Where each run starts, in each way to place them all. The first has them pushed towards the start."""
    if not lengths:
        yield ()
        return
    for start in _first_starts(line, lengths, free_from):
        yield from ((start, *rest) for rest in packings(line, lengths[1:], start + lengths[0] + 1))


@remembered
def _first_starts(line: Line, lengths: tuple[int, ...], free_from: int) -> list[int]:
    """Where the first of some runs can start, so that the others still fit and no shaded cell is left over."""
    starts = []
    for start in range(free_from, line.size - sum(lengths) - len(lengths) + 2):
        if line.fits(start, lengths[0]) and can_pack(line, lengths[1:], start + lengths[0] + 1):
            starts.append(start)
        if line.shaded >> start & 1:
            break
    return starts


def can_pack(line: Line, lengths: tuple[int, ...], free_from: int = 0) -> bool:
    return bool(_first_starts(line, lengths, free_from)) if lengths else not line.shaded >> free_from


@remembered
def reaches(line: Line, lengths: tuple[int, ...]) -> list[range]:
    """For each run, from its first place when all are pushed one way to its last when they are pushed the other."""
    earliest = next(packings(line, lengths))
    latest, free_from = [], [0]
    for number, length in enumerate(lengths):
        starts = {start for place in free_from for start in _first_starts(line, lengths[number:], place)}
        latest.append(max(starts))
        free_from = [start + length + 1 for start in starts]
    return [range(first, last + length) for first, last, length in zip(earliest, latest, lengths, strict=True)]


def _lengths(given: object) -> tuple[int, ...]:
    lengths = tuple(given) if isinstance(given, Iterable) else (given,)
    if lengths == (0,):
        return ()
    if not all(type(length) is int and length > 0 for length in lengths):
        raise PuzzleError(f"expected the lengths of runs, such as 3,1, or a lone 0, found {given!r:.40}")
    return lengths


class Runs(TitledRule):
    """The runs of a shade in some cells have these lengths, in this order. A lone 0 is no run."""

    shade: Shade
    cells: tuple[Cell, ...] = attrs.field(converter=tuple[Cell, ...])
    lengths: tuple[int, ...] = attrs.field(converter=_lengths)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.shade, Shade) or not all(cell in self.shade.layer.board for cell in self.cells):
            raise PuzzleError("Runs takes a title, a shade such as shading.shaded, cells of the board, and lengths")

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.shade.layer[cell] for cell in self.cells]

    def line(self, state: State) -> Line:
        known, possible = self.shade.known(state), self.shade.possible(state)
        shaded = mask_of(place for place, cell in enumerate(self.cells) if known & cell.bit)
        blank = mask_of(place for place, cell in enumerate(self.cells) if not possible & cell.bit)
        return Line(len(self.cells), shaded, blank)

    def at(self, places: int) -> Cells:
        return mask_of(cell for place, cell in enumerate(self.cells) if places >> place & 1)

    def facts(self, shaded: int, blank: int) -> list[Fact]:
        return self.shade.at(self.at(shaded)) + self.shade.not_at(self.at(blank))

    @property
    def with_lengths(self) -> str:
        """`row 3 (2, 4, 1)`."""
        return f"{self} ({', '.join(map(str, self.lengths)) or 0})"

    def run_name(self, number: int) -> str:
        """`the 4`, `the second 1`."""
        length = self.lengths[number]
        if self.lengths.count(length) == 1:
            return f"the {length}"
        earlier = self.lengths[:number].count(length)
        return f"the {_ORDINALS[earlier] if earlier < len(_ORDINALS) else f'{earlier + 1}th'} {length}"

    def span(self, places: range) -> str:
        first, last = self.cells[places[0]], self.cells[places[-1]]
        return str(first) if first == last else f"{first} to {last}"

    def reading(self, state: State) -> Json:
        runs = [len(block) for block in self.line(state).blocks()] or [0]
        return runs[0] if len(runs) == 1 else ",".join(map(str, runs))

    def holds(self, state: State) -> bool:
        shades = (state.value(var) == self.shade.value for var in self.variables)
        return tuple(len(list(run)) for is_shaded, run in groupby(shades) if is_shaded) == self.lengths

    def fault(self, state: State, changed: Cells) -> Fault | None:
        line = self.line(state)
        if can_pack(line, self.lengths):
            return None
        for block in line.blocks():
            if len(block) > max(self.lengths, default=0):
                facts = self.facts(stretch(block.start, len(block)), 0)
                return Fault([self], facts, f"make a run at {self.span(block)} too long for {self.with_lengths}")
        if not can_pack(line._replace(shaded=0), self.lengths):
            return Fault([self], self.facts(0, line.blank), f"leave the runs of {self.with_lengths} too little room")
        would = f"leave the runs of {self.with_lengths} no way to cover {named(self.at(line.shaded))}"
        return Fault([self], self.facts(line.shaded, line.blank), would)

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        line = self.line(state)
        unsettled = stretch(0, line.size) & ~line.shaded & ~line.blank
        found = few(packings(line, self.lengths), most) if unsettled and can_pack(line, self.lengths) else None
        if not found or len(found) < 2:
            return
        moving = [number for number in range(len(self.lengths)) if len({starts[number] for starts in found}) > 1]
        ways = []
        for starts in found:
            shaded = sum(map(stretch, starts, self.lengths))
            words = listed(self.cells[starts[number]] for number in moving)
            ways.append(Way(words, self.facts(shaded & unsettled, ~shaded & unsettled)))
        opening = f"in {self.with_lengths}, {listed(map(self.run_name, moving))} can start only at"
        yield Cases([self], self.facts(line.shaded, line.blank), opening, ways, "")

    def truth(self, cnf: Cnf) -> int:
        size = len(self.cells)
        shaded = [*(cnf.lit(var, self.shade.value) for var in self.variables), FALSE]
        # Backwards, a run at a time: for each place, that the line from there on holds just the runs so far.
        rest = [cnf.all_of(-cell for cell in shaded[place:]) for place in range(size + 2)]
        for length in reversed(self.lengths):
            after, rest = rest, [FALSE] * (size + 2)
            for start in reversed(range(size - length + 1)):
                here = cnf.all_of([*shaded[start : start + length], -shaded[start + length], after[start + length + 1]])
                rest[start] = cnf.any_of([here, cnf.all_of([-shaded[start], rest[start + 1]])])
        return rest[0]

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))
