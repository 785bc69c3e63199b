"""Where links may run, and what is known of them.

A *place* is a cell at which links end. A *way* is two places that may be linked, and its variable counts their links.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from deducer.basics.bits import mask_of, span
from deducer.basics.board import Cell, Cells, cell_named, cells_in
from deducer.basics.words import plural
from deducer.errors import PuzzleError
from deducer.fields.base import cell_names, expected, whole_number
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var
from deducer.rules.links.words import LinkWords
from deducer.shapes import straight_line


def drawn(way: Var, state: State) -> int:
    """How many links a way is known to have."""
    values = state.domains[way]
    return (values & -values).bit_length() - 1


def at_least(way: Var, number: int) -> Fact:
    return way.within(-1 << number)


def at_most(way: Var, number: int) -> Fact:
    return way.within(span(0, number))


def as_drawn(ways: Iterable[Var], state: State) -> list[Fact]:
    """That some ways have the links that are drawn on them."""
    return [at_least(way, drawn(way, state)) for way in ways if drawn(way, state) > 0]


class Web:
    def __init__(self, model: Model, pairs: Iterable[tuple[Cell, Cell]], most: int, words: LinkWords) -> None:
        self.most, self.words = most, words
        self.key = plural(words.link)
        if any(answer.key == self.key for answer in model.answers):
            raise PuzzleError(f"the board already has {self.key}; give these a name= of their own")
        ordered = sorted({(min(pair), max(pair)) for pair in pairs})
        self.slot = model.add_bitboards(mask_of(range(len(ordered))), span(0, most))
        self.ways: dict[Cells, Var] = {}
        """By their two ends."""
        self.at: dict[Cell, list[Var]] = defaultdict(list)
        """The ways of each place."""
        for number, (cell, other) in enumerate(ordered):
            if not straight_line(cell, other) or cell not in model.board or other not in model.board:
                raise PuzzleError(f"{cell} and {other} are not two cells of one row, column or diagonal of the board")
            ends = cell.bit | other.bit
            way = self.ways[ends] = model.variable(
                f"{words.link} {cell} {other}",
                span(0, most),
                noun=words.noun(ends),
                phrase=words.phrase,
                cells=ends,
                answer=True,
            )
            way.wording = words
            way.keep_in(self.slot, 1 << number)
            self.at[cell].append(way)
            self.at[other].append(way)
        self.variables = list(self.ways.values())
        self.has_short_ways = any(len(straight_line(*pair)) == 2 for pair in ordered)
        self.crossing = _crossing(self.variables)
        """The ways that each one crosses."""
        self.totals: dict[Cell, int] = {}
        """The places that are known to have just so many links."""
        model.answers.append(self)

    def between(self, cell: Cell, other: Cell) -> Var:
        """The number of links between two places."""
        if way := self.ways.get(cell.bit | other.bit):
            return way
        raise PuzzleError(f"no {self.words.link} can run between {cell} and {other}")

    def touching(self, places: Cells) -> list[Var]:
        return list(dict.fromkeys(way for place in cells_in(places) for way in self.at[place]))

    def leading_out(self, places: Cells) -> list[Var]:
        return [way for way in self.touching(places) if way.cells & ~places]

    def groups(self, state: State) -> dict[Cell, Cells]:
        """For each place, all those that the drawn links join it to."""
        return state.memo(Web._groups, self)

    def _groups(self, state: State) -> dict[Cell, Cells]:
        return self.joined_by(way for way in self.variables if not state.domains[way] & 1)

    def joined_by(self, ways: Iterable[Var]) -> dict[Cell, Cells]:
        members = {place: [place] for place in self.at}
        for way in ways:
            small, large = sorted((members[end] for end in cells_in(way.cells)), key=len)
            if small is not large:
                large += small
                members.update(dict.fromkeys(small, large))
        groups = {place: mask_of(group) for place, group in members.items() if group[0] == place}
        return {place: groups[group[0]] for place, group in members.items()}

    def write(self, state: State) -> Json:
        return {cell_names(cells_in(ends)): state.value(way) for ends, way in self.ways.items() if state.value(way)}

    def read(self, value: Json) -> Iterator[Fact]:
        """Each entry is two places and a number. That is the least they have, until every number is met."""
        entries = [f"{ends} {number}" for ends, number in value.items()] if isinstance(value, Mapping) else value
        numbers = dict(map(self._entry, [entries] if isinstance(entries, str) else entries))
        met = (sum(numbers.get(way, 0) for way in self.at[place]) == total for place, total in self.totals.items())
        if self.totals.keys() == self.at.keys() and all(met):
            yield from (way.is_(numbers.get(way, 0)) for way in self.variables)
        else:
            yield from (at_least(way, number) if number else way.is_(0) for way, number in numbers.items())

    def _entry(self, entry: Json) -> tuple[Var, int]:
        words = entry.split() if isinstance(entry, str) else [str(word) for word in entry if word is not None]
        if len(words) != 3:
            raise expected('two cells and a number, such as "r1c1 r1c4 2"', " ".join(words))
        way = self.between(cell_named(words[0]), cell_named(words[1]))
        return way, whole_number(words[2], 0, self.most, f"a number of {self.key}")


def _crossing(ways: list[Var]) -> dict[Var, list[Var]]:
    """Ways meet in the middle of a cell, or of a side or corner. Such a point is the sum of the two cells beside it."""
    passing: dict[tuple[int, int], list[Var]] = defaultdict(list)
    for way in ways:
        line = straight_line(*cells_in(way.cells))
        for half_step in range(1, 2 * len(line) - 2):
            before, after = line[half_step // 2], line[(half_step + 1) // 2]
            passing[before.row + after.row, before.col + after.col].append(way)
    crossing: dict[Var, set[Var]] = {way: set() for way in ways}
    for meeting in passing.values():
        for one, other in combinations(meeting, 2):
            crossing[one].add(other)
            crossing[other].add(one)
    return {way: sorted(others) for way, others in crossing.items()}
