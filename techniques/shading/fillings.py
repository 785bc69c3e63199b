"""The ways to fill one room or to meet one clue, each with the cells that it closes off, against the other rules."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import each_bit, lowest_bit, union
from deducer.basics.board import Cell, Cells, around, beside, cells_in, flood
from deducer.basics.cache import remembered
from deducer.basics.words import a_or_an, named
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.reasoning.cases import MOST_CASES, Cases, Faults, Way, few
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import technique
from deducer.rules.general.counts import Count
from deducer.rules.groups.beside import GroupsBeside
from deducer.rules.groups.rooms import RoomGroup
from deducer.rules.groups.sizes import ShadeGroups
from deducer.rules.groups.spreading import spreads, within
from deducer.rules.shading.patterns import ApartAtWalls

from ..general.counts import Left
from ._against import Fillings, sifted
from .crowding import Crowd, clumps, crowds

_MOST_FILLINGS = 120
"""Only a few of them are ever told, but among more there are seldom so few that go against one cell."""
_LARGEST_PICTURED = 3
_PRICE_BEFORE_CASES = 4.0


class Table(NamedTuple):
    """The ways to fill some cells. Each way also `clears` cells beyond those: words that follow `would`."""

    shade: Shade
    cells: Cells
    fillings: Fillings
    cases: Callable[[Sequence[Cells]], Cases]
    clears: str = ""

    def fault(self, fault_of: Callable[[Cells, Cells], Fault | None], way: Cells) -> Fault | None:
        """By a test of the shaded cells and the cleared ones. It tells what is cleared only if that matters."""
        cleared = self.fillings[way]
        fault = fault_of(way, cleared)
        if not fault or not self.clears:
            return fault
        return fault_of(way, cleared & self.cells) or fault._replace(would=f"{self.clears}, and so {fault.would}")

    def sifted(
        self, fault_of: Callable[[Cells, Cells], Fault | None], state: State, price: float
    ) -> Iterator[Deduction]:
        return sifted(self.shade, self.fillings, self.cases, partial(self.fault, fault_of), state, price)


Tabler = Callable[[State], Table | None]


def _of_a_group(rule: RoomGroup | GroupsBeside, walls: ApartAtWalls | None, state: State) -> Table | None:
    group, unsettled = rule.group(state), rule.shade.open(state)
    shapes = group.shapes(_MOST_FILLINGS) if group.undecided and state.model.trusts(rule, state) else None
    if not shapes:
        return None
    if not walls:
        rest = "the cells beside it" if isinstance(rule, GroupsBeside) else "the rest of the room"
        fillings = {shape: group.left_out(shape) for shape in shapes}
        return Table(rule.shade, 0, fillings, group.cases, f"leave {rest} {rule.shade.otherwise}")

    def cases(some: Sequence[Cells]) -> Cases:
        plain = group.cases(some)
        return plain._replace(rules=[*plain.rules, walls])

    fillings = {shape: group.left_out(shape) | walls.touching(shape) & unsettled for shape in shapes}
    return Table(rule.shade, group.undecided, fillings, cases, "clear the cells across the wall")


class Closing(NamedTuple):
    """For each way of a count, the `cells` that it closes off, by some rules and some `known` cells of the shade."""

    cells: Fillings
    words: str
    rules: Sequence[Rule]
    known: Cells = 0


def _of_a_count(rule: Count, shade: Shade, closing: Closing, state: State) -> Table:
    held, unknown = rule.tally(state)
    rest = unknown if rule.least == rule.most else 0
    fillings = {way: (cells | rest & ~way) & shade.open(state) for way, cells in closing.cells.items()}

    def cases(some: Sequence[Cells]) -> Cases:
        facts = rule.true(held) + rule.false(rule.all ^ held ^ unknown) + shade.at(closing.known)
        opening = f"{rule} can get its {rule.amount(rule.least - held.bit_count())}{' more' if held else ''} only at"
        return Cases([rule, *closing.rules], facts, opening, [Way(later(named, way), (), way) for way in some], "")

    return Table(shade, rest, fillings, cases, closing.words)


@remembered
def _untouching(cells: Cells, amount: int, corners: bool) -> tuple[Cells, ...] | None:
    """Each set of so many of the cells of which no two touch. None if they are too many."""

    def sets(left: Cells, wanted: int) -> Iterator[Cells]:
        if not wanted:
            yield 0
            return
        while clumps(left, wanted - 1, corners) is None:
            first = lowest_bit(left)
            left ^= first
            for rest in sets(left & ~(around if corners else beside)(first), wanted - 1):
                yield first | rest

    found = few(sets(cells, amount), _MOST_FILLINGS)
    return None if found is None else tuple(found)


def table_of_a_crowd(crowd: Crowd, state: State) -> Table | None:
    _, unknown, needed = crowd.left(state)
    ways = _untouching(unknown, needed, crowd.apart.corners) if needed else None
    if not ways or not state.model.trusts(crowd.rule, state) or not state.model.trusts(crowd.apart, state):
        return None
    closed = {way: crowd.apart.touching(way) for way in ways}
    return _of_a_count(crowd.rule, crowd.shade, Closing(closed, "clear the cells on every side", [crowd.apart]), state)


def _of_small_groups(rule: Count, groups: ShadeGroups, state: State) -> Table | None:
    ways = _choices(rule, state)
    if not ways:
        return None
    _, unknown = rule.tally(state)
    largest = groups.sizes[1]
    near = flood(unknown, groups.shade.known(state)) ^ unknown
    closed = {}
    for way in ways:
        joined = (flood(cell, near | way) for cell in each_bit(way))
        closed[way] = union(beside(group) for group in joined if group.bit_count() == largest)
    words = f"finish {a_or_an(groups.noun)}, clearing the cells beside it"
    return _of_a_count(rule, groups.shade, Closing(closed, words, [groups], near), state)


def _choices(rule: Count, state: State) -> list[Cells] | None:
    """Each set of open cells that gives a count just what it needs."""
    left = Left.of(rule, state)
    if left.least <= 0 or not state.model.trusts(rule, state):
        return None
    return few(map(union, combinations(each_bit(left.unknown), left.least)), _MOST_FILLINGS)


class Rooms:
    """A subject: all that has a table of fillings, with the rules that those may run into."""

    def __init__(self, model: Model) -> None:
        self.variables = model.variables
        self.lookahead = model.view(Lookahead)
        self.tablers: list[Tabler] = [partial(_of_a_group, rule, None) for rule in model.rules_of(GroupsBeside)]
        for room in (rule for rule in model.rules if isinstance(rule, RoomGroup)):
            walls = (rule for rule in model.rules_of(ApartAtWalls) if rule.shade == room.shade)
            self.tablers.append(partial(_of_a_group, room, next(walls, None)))
        # Where corners touch too, the arguments from clumps see all that these would.
        self.tablers += [partial(table_of_a_crowd, crowd) for crowd in model.view(crowds) if not crowd.apart.corners]
        for groups in model.rules_of(ShadeGroups):
            counts = (rule for rule in model.rules_of(Count) if rule.shade == groups.shade)
            self.tablers += [partial(_of_small_groups, rule, groups) for rule in counts]

    def fault(self, shade: Shade, state: State, shaded: Cells, cleared: Cells) -> Fault | None:
        return self.lookahead.fault(state, shade.at(shaded) + shade.not_at(cleared))


def _rooms(model: Model) -> list[Rooms]:
    subject = Rooms(model)
    return [subject] if subject.tablers else []


@technique(on=_rooms, difficulty=4.2)
def room_pattern(subject: Rooms, state: State) -> Iterator[Deduction]:
    """Each way to fill a room, or to meet a clue, also closes off the cells round it. A cell is settled if the ways
    that say otherwise are few, and each breaks a rule at sight. So a 3 in a 2x3 room against the border has one
    pattern, as the other cuts off a cell; and a tetromino does not lie where it leaves the next room no shape.
    """
    for tabler in subject.tablers:
        if table := tabler(state):
            yield from table.sifted(partial(subject.fault, table.shade, state), state, _PRICE_BEFORE_CASES)


class SmallGroups:
    """A subject: groups that are all of one small size, with the rules that they may run into."""

    def __init__(self, rule: ShadeGroups, model: Model) -> None:
        self.rule, self.lookahead, self.variables = rule, model.view(Lookahead), model.variables


def _small_groups(model: Model) -> list[SmallGroups]:
    rules = (rule for rule in model.rules_of(ShadeGroups) if 1 < rule.sizes[0] == rule.sizes[1] <= _LARGEST_PICTURED)
    return [SmallGroups(rule, model) for rule in rules]


@technique(on=_small_groups, difficulty=4.2)
def no_group_fits(subject: SmallGroups, state: State) -> Iterator[Deduction]:
    """A cell is in no domino if each that it could be in, with the cells round it unshaded, breaks a rule at sight.
    It may take too much of a room, or leave one too little.
    """
    rule, shade = subject.rule, subject.rule.shade
    known, unsettled = shade.known(state), shade.open(state)
    for cell in cells_in(unsettled & ~beside(known)):
        shapes = spreads(cell.bit, known | cell.bit, unsettled ^ cell.bit, 1 << rule.sizes[0], MOST_CASES)
        if shapes is None:
            continue
        faults = {}
        for place, shape in enumerate(shapes):
            fault = subject.lookahead.fault(state, shade.at(shape) + shade.not_at(beside(shape) & unsettled))
            if not fault:
                break
            faults[place] = fault
        else:
            yield from _in_no_group(rule, cell, shapes, faults, state)


def _in_no_group(
    rule: ShadeGroups, cell: Cell, shapes: Sequence[Cells], faults: Faults, state: State
) -> Iterator[Deduction]:
    shade, supposed = rule.shade, f"if {cell} were {rule.shade.noun}, its {rule.noun}"
    near = within(cell.bit, rule.sizes[0] - 1, shade.known(state), shade.layer.board.all)
    cases = Cases(
        [rule],
        shade.settled(near, state),
        f"{supposed} would clear the cells round it, and could be finished only with",
        [Way(named(shape ^ cell.bit), ()) for shape in shapes],
        f"{supposed} could not be finished.",
    )
    for found in cases.deduce(state, faults):
        yield found.amended(shade.not_at(cell.bit), (), f"{found.text} So {shade.are_not(cell.bit)}.")
