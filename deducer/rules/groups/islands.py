"""One island in each room, of any shape. Its size is an unknown, which a clue may give or a neighbour rule out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import bits, each_bit, is_single, span
from deducer.basics.board import Cell, Cells, beside, cells_in, components, first_cell
from deducer.basics.words import count, named, numbers, plural
from deducer.errors import PuzzleError
from deducer.fields.grid import Grid
from deducer.model.cnf import Cnf, equate_numbers
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Fault
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import Cases, Way
from deducer.reasoning.deduction import later, now
from deducer.rules.general.counts import Count
from deducer.rules.groups.rooms import GroupInRoom, RoomGroup, Rooms, rooms_by_name
from deducer.rules.groups.spreading import spreads
from deducer.rules.shading.patterns import ApartAtWalls
from deducer.shapes import Jotting, Shape

_MOST_SIZES_JOTTED = 4


class Islands:
    """The cells of a shade in each room are one connected group. One of the `clues` in the room is its size.

    With `apart`, no two touch. With `sizes_differ`, those of rooms that touch have different sizes.
    """

    def __init__(
        self,
        shade: Shade,
        rooms: Rooms,
        noun: str = "island",
        *,
        clues: Grid | dict[Cell, int] | None = None,
        apart: bool = False,
        sizes_differ: bool = False,
    ) -> None:
        self.rooms = rooms_by_name("Islands", shade, rooms)
        self.clues = clues.numbers() if isinstance(clues, Grid) else clues or {}
        self.shade, self.noun, self.apart, self.sizes_differ = shade, noun, apart, sizes_differ
        self._rules: list[RoomIsland] = []

    def add_to(self, model: Model) -> None:
        model.refuse_condition("Islands")
        if self.apart:
            model.add(ApartAtWalls(self.shade, tuple(self.rooms.values()), self.noun))
        self._rules = [self._island(model, title, cells) for title, cells in self.rooms.items()]
        model.add(*self._rules)
        if self.sizes_differ:
            model.add(SizesDiffer(tuple(self._rules)))
        for cell, number in self.clues.items():
            size = self.size(cell)
            if not size.is_(number).values:
                raise PuzzleError(f"the {number} at {cell} is no size for the {self.noun} of its room", row=cell.row)
            model.add_as_given(Count(f"the {number} at {cell}", [size.is_(number)], 1, source=cell), size.is_(number))

    def _island(self, model: Model, title: str, cells: Cells) -> "RoomIsland":
        called = f"the {self.noun} in {title}"

        def phrase(fact: Fact) -> str:
            gone = fact.var.full & ~fact.values
            if is_single(gone) and not is_single(fact.values):
                return f"{called} does not have {_cells(gone)}"
            return f"{called} has {_cells(fact.values)}"

        name, sizes = f"size {first_cell(cells)}", span(1, cells.bit_count())
        size = model.variable(name, sizes, noun=f"the size of {called}", phrase=phrase, cells=cells)
        return RoomIsland(self.shade, title, cells, self.noun, size)

    def size(self, cell: Cell) -> Var:
        """The size of the island in the room of a cell, for other rules to read."""
        for rule in self._rules:
            if rule.cells & cell.bit:
                return rule.size
        raise PuzzleError(f"{cell} is in no room of these Islands, or they have not been added to the model yet")


def _cells(sizes: int) -> str:
    """`1 cell`, `2 or 3 cells`."""
    return f"{numbers(sizes)} {'cell' if sizes == 1 << 1 else 'cells'}"


class RoomIsland(RoomGroup):
    size: Var

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.shade.layer.at(self.cells), self.size]

    def group(self, state: State) -> "IslandInRoom":
        return state.memo(IslandInRoom, self)

    def regions(self, state: State) -> Sequence[GroupInRoom]:
        return [self.group(state)] if state[self.size] else []

    def fault(self, state: State, changed: Cells) -> Fault | None:
        group = self.group(state)
        if group.objection:
            return Fault([self], list(now(group.why_held().facts)), f"make {group} {group.objection}")
        room = group.reach.bit_count()
        if room >= group.least:
            return None
        if room:
            lack = f"room for only {count(room, 'cell')}, not {numbers(group.sizes)}"
        else:
            lack = "no way to join its parts" if group.cells else "no cell"
        return Fault([self], list(now(group.why_no_other_shape().facts)), f"leave {group} {lack}")

    def holds(self, state: State) -> bool:
        cells = self.shade.known(state) & self.cells
        return len(list(components(cells))) == 1 and cells.bit_count() == state.value(self.size)

    def encode(self, cnf: Cnf) -> None:
        """That it is connected is in `cuts`."""
        equate_numbers(cnf, cnf.count(self.shade.literals(cnf, self.cells)), cnf.unary(self.size))

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        known = self.shade.known(state)
        parts = [part for part in components(self.shade.possible(state) & self.cells) if part & known]
        if len(parts) < 2:
            return
        for part in parts:
            fence = self.shade.literals(cnf, beside(part) & self.cells)
            for cell in cells_in(part & known):
                for other in cells_in(known & self.cells & ~part):
                    yield [*(-literal for literal in self.shade.literals(cnf, cell.bit | other.bit)), *fence]

    def draw(self, state: State) -> Iterable[Shape]:
        sizes = state[self.size]
        if sizes != state.model.start[self.size] and self.cells & state.open(self.shade.layer):
            text = ",".join(map(str, bits(sizes))) if sizes.bit_count() <= _MOST_SIZES_JOTTED else _outline(sizes)
            yield Jotting(cells_in(self.cells)[-1], text, f"the sizes left for the room's {self.noun}")


def _outline(sizes: int) -> str:
    """`1,3-9`."""
    starts, ends = bits(sizes & ~(sizes << 1)), bits(sizes & ~(sizes >> 1))
    return ",".join(str(start) if start == end else f"{start}-{end}" for start, end in zip(starts, ends, strict=True))


class IslandInRoom(GroupInRoom):
    rule: RoomIsland

    def __init__(self, rule: RoomIsland, state: State) -> None:
        super().__init__(rule, state, state[rule.size] or rule.size.full)

    @property
    def lack(self) -> str:
        return f"{'' if is_single(self.sizes) else 'at least '}{super().lack}"

    def why_sized(self) -> list[Fact]:
        size = self.rule.size
        return [size.within(self.sizes)] if self.sizes != size.full else []

    def shapes(self, most: int) -> Sequence[Cells] | None:
        found: list[Cells] = []
        free = self.free & self.reach
        for root in [self.cells & -self.cells] if self.cells else each_bit(free):
            free &= ~root
            shapes = spreads(root, self.cells | root, free, self.sizes, most - len(found))
            if shapes is None:
                return None
            found += [shape for shape in shapes if not self.cells & ~shape]
        return found

    def way(self, shape: Cells) -> Way:
        facts = [*self.facts_of(shape), self.rule.size.is_(shape.bit_count())]
        added = shape & self.free
        return Way(later(named, added) if added else "no more", facts, added)

    def cases(self, shapes: Iterable[Cells]) -> Cases:
        rules, facts, look = self.why_no_other_shape()
        subject = f"{self}, with {_cells(self.sizes)}," if self.why_sized() else str(self)
        opening = f"{subject} can {'add' if self.cells else 'be'} only"
        return Cases(rules, facts, opening, [self.way(shape) for shape in shapes], f"{subject} does not fit.", look)


class SizesDiffer(BoardRule):
    """The islands of rooms that touch have different sizes."""

    rooms: Sequence[RoomIsland]
    can_be_dropped = True

    @property
    def name(self) -> str:
        return f"the rule that the {plural(self.rooms[0].noun)} of rooms that touch differ in size"

    @property
    def in_practice(self) -> str:
        return "keeping the sizes of neighbours different"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [room.size for room in self.rooms]

    @cached_property
    def neighbours(self) -> dict[RoomIsland, list[RoomIsland]]:
        return {room: [other for other in self.rooms if other.cells & beside(room.cells)] for room in self.rooms}

    def fault(self, state: State, changed: Cells) -> Fault | None:
        for room in self.rooms:
            if room.cells & changed and is_single(size := state[room.size]):
                for other in self.neighbours[room]:
                    if state[other.size] == size:
                        would = f"give {room} and {other} {plural(room.noun)} of the same size"
                        return Fault([self], [state.fact(room.size), state.fact(other.size)], would)
        return None

    def holds(self, state: State) -> bool:
        return not self.fault(state, state.model.board.all)

    def encode(self, cnf: Cnf) -> None:
        for room in self.rooms:
            for other in self.neighbours[room]:
                if room.cells < other.cells:  # each pair once
                    for size in bits(room.size.full & other.size.full):
                        cnf.add(-cnf.lit(room.size, size), -cnf.lit(other.size, size))
