"""A room that holds one of some polyominoes, and equal ones that do not touch."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from deducer.basics.bits import mask_of, union
from deducer.basics.board import (
    Cell,
    Cells,
    around,
    beside,
    blocks,
    cell_at,
    cell_named,
    cells_in,
    components,
    first_cell,
)
from deducer.basics.cache import remembered
from deducer.basics.words import a_or_an, listed, named
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf, equate
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Fault, Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few
from deducer.reasoning.deduction import later, now
from deducer.rules.general.choices import Choice
from deducer.rules.groups.rooms import GroupInRoom, RoomGroup, Rooms, rooms_by_name
from deducer.rules.regions.pieces import outlines
from deducer.rules.shading.patterns import NoSquare

_FILLS = "fill the 2x2 block at "


class Shapes:
    """The cells of a shade in each room make one of some `shapes`, which are pictures by name.

    A shape may be turned and flipped. With `equal_apart`, two of one name do not touch.
    """

    def __init__(
        self, shade: Shade, rooms: Rooms, shapes: Mapping[str, str], noun: str = "shape", *, equal_apart: bool = False
    ) -> None:
        self.rooms = rooms_by_name("Shapes", shade, rooms)
        if not isinstance(shapes, Mapping) or not shapes:
            raise PuzzleError(f'expected shapes by name, such as {{"L": "###/#.."}}, found {shapes!r:.40}')
        self.shade, self.noun, self.equal_apart = shade, noun, equal_apart
        self.names = list(shapes)
        self.outlines = {as_cells(outline): name for name in shapes for outline in outlines([shapes[name]])}
        if len(set(self.outlines.values())) < len(shapes):
            raise PuzzleError("two of the shapes are one, turned or flipped")
        self._rules: list[RoomShape] = []
        self._choices: dict[RoomShape, Choice] = {}

    def add_to(self, model: Model) -> None:
        model.refuse_condition("Shapes")
        self._model = model
        for title, cells in self.rooms.items():
            self._rules.append(RoomShape(self.shade, title, cells, self.noun, self._places(cells), self))
        model.add(*self._rules)
        if self.equal_apart:
            model.add(ShapesDiffer(tuple(self._rules)))

    def _places(self, room: Cells) -> dict[Cells, str]:
        moved = ((outline << cell, name) for cell in cells_in(room) for outline, name in self.outlines.items())
        return {cells: name for cells, name in moved if not cells & ~room}

    def at(self, cell: Cell) -> Choice:
        """The name of the shape in the room of a cell, for other rules to read."""
        rule = next((rule for rule in self._rules if rule.cells & cell.bit), None)
        if not rule:
            raise PuzzleError(f"{cell} is in no room of these Shapes, or they have not been added to the model yet")
        if rule not in self._choices:
            self._choices[rule] = Choice(self._model, f"the {self.noun} in {rule}", self.names)
            self._model.add(ShapeName(rule, self._choices[rule]))
        return self._choices[rule]


def as_cells(outline: Iterable[tuple[int, int]]) -> Cells:
    """With its first cell as bit 0, so that a shift puts that cell anywhere."""
    cells = mask_of(cell_at(*spot) for spot in outline)
    return cells >> first_cell(cells)


class RoomShape(RoomGroup):
    """The group of a room lies in one of some `places`, each with the name of its shape."""

    places: Mapping[Cells, str]
    word: Shapes

    @cached_property
    def sizes(self) -> int:
        return mask_of(place.bit_count() for place in self.word.outlines)

    @cached_property
    def variables(self) -> Sequence[Var]:
        """With the cells by which a place may clash."""
        rooms = self.word.rooms.values() if self.word.equal_apart else ()
        touching = union(room for room in rooms if room & beside(self.cells))
        return self.shade.layer.at((self.cells | around(self.cells) | touching) & self.shade.layer.board.all)

    @cached_property
    def fitting(self) -> Callable[[Cells, Cells], list[Cells]]:
        """The places that hold the known cells, and else only free ones."""
        places = list(self.places)
        return remembered(lambda known, free: [place for place in places if place & ~free == known])

    def group(self, state: State) -> "ShapeInRoom":
        return state.memo(ShapeInRoom, self)

    def clash(self, place: Cells, state: State) -> Fault | None:
        """How a place goes against the cells round it: by a 2x2 block, or by touching its like."""
        known = self.shade.known(state)
        for rule in state.model.view(_against_blocks, self.shade):
            for block in blocks(known & around(place) | place):
                return Fault([rule], self.shade.at(block & ~place), f"{_FILLS}{first_cell(block)}")
        for differ in state.model.view(_against_equals, self):
            return differ.touched(self, place, state)
        return None

    def fault(self, state: State, changed: Cells) -> Fault | None:
        known, free = self.shade.known(state) & self.cells, self.shade.open(state)
        places = few(place for place in self.places if place & ~free == known)  # a large room has thousands
        if places is None:
            return None
        faults = []
        for place in places:
            fault = self.clash(place, state)
            if not fault:
                return None
            faults.append(fault)
        facts = [
            *now(self.group(state).why_no_other_shape().facts),
            *(fact for fault in faults for fact in fault.facts),
        ]
        would = f"leave no {self.noun} for {self}"
        if faults:
            would += f" ({self._why_none(dict(zip(places, faults, strict=True)))})"
        return Fault([self, *(rule for fault in faults for rule in fault.rules)], facts, would)

    def _why_none(self, faults: Mapping[Cells, Fault]) -> str:
        """Shape by shape, with those that fail alike together."""
        names_by_clash: dict[str, list[str]] = defaultdict(list)
        for name in self.word.names:
            if clashes := [fault.would for place, fault in faults.items() if self.places[place] == name]:
                names_by_clash[_one_of(clashes)].append(name)
        return "; ".join(
            f"{a_or_an(listed(names, 'or'))} there would {clash}" for clash, names in names_by_clash.items()
        )

    def holds(self, state: State) -> bool:
        return self.shade.known(state) & self.cells in self.places

    def literals(self, cnf: Cnf) -> dict[Cells, int]:
        """For each place, that it is a whole group within the room."""

        def lies_at(place: Cells) -> int:
            clear = (-literal for literal in self.shade.literals(cnf, beside(place) & self.cells))
            return cnf.all_of([*self.shade.literals(cnf, place), *clear])

        return cnf.once(self, lambda: {place: lies_at(place) for place in self.places})

    def is_named(self, name: str, cnf: Cnf) -> int:
        return cnf.any_of(literal for place, literal in self.literals(cnf).items() if self.places[place] == name)

    def encode(self, cnf: Cnf) -> None:
        literals = self.literals(cnf)
        cnf.exactly_one(list(literals.values()))
        for cell in cells_in(self.cells):
            [shaded] = self.shade.literals(cnf, cell.bit)
            cnf.add(-shaded, *(literal for place, literal in literals.items() if place & cell.bit))


def _one_of(clashes: Sequence[str]) -> str:
    """`fill the 2x2 block at r1c1 or r1c2, or touch the L at r3c3`."""
    corners = sorted({cell_named(clash.removeprefix(_FILLS)) for clash in clashes if clash.startswith(_FILLS)})
    others = dict.fromkeys(clash for clash in clashes if not clash.startswith(_FILLS))
    return ", or ".join([_FILLS + listed(corners, "or"), *others] if corners else others)


def _against_blocks(model: Model, shade: Shade) -> list[NoSquare]:
    return [rule for rule in model.rules_of(NoSquare) if rule.shade == shade and rule not in model.conditions]


def _against_equals(model: Model, room: RoomShape) -> list["ShapesDiffer"]:
    return [rule for rule in model.rules_of(ShapesDiffer) if room in rule.rooms]


class ShapeInRoom(GroupInRoom):
    rule: RoomShape

    def __init__(self, rule: RoomShape, state: State) -> None:
        super().__init__(rule, state, rule.sizes)
        self.places: Sequence[Cells] = rule.fitting(self.cells, self.free)

    @property
    def bottlenecks(self) -> Cells:
        """Its places show them."""
        return 0

    def shapes(self, most: int) -> Sequence[Cells] | None:
        return self.places if len(self.places) <= most else None

    def way(self, shape: Cells) -> Way:
        return Way(later(self._called, shape), self.facts_of(shape))

    def _called(self, shape: Cells) -> str:
        name, added = a_or_an(self.rule.places[shape]), shape & self.free
        return f"{name} with {named(added)}" if self.cells and added else f"{name} at {named(shape)}"

    def cases(self, shapes: Iterable[Cells]) -> Cases:
        rules, facts, look = self.why_no_other_shape()
        ways = [self.way(shape) for shape in shapes]
        return Cases(
            rules, facts, f"{self.rule} can hold only", ways, f"no {self.rule.noun} fits in {self.rule}.", look
        )


class ShapesDiffer(BoardRule):
    """Shapes of one name do not touch."""

    rooms: Sequence[RoomShape]

    @property
    def name(self) -> str:
        return "the rule that equal shapes do not touch"

    @property
    def in_practice(self) -> str:
        return "keeping equal shapes apart"

    @cached_property
    def shade(self) -> Shade:
        return self.rooms[0].shade

    @cached_property
    def variables(self) -> Sequence[Var]:
        return self.shade.layer.at(union(room.cells for room in self.rooms))

    @cached_property
    def neighbours(self) -> dict[RoomShape, list[RoomShape]]:
        return {room: [other for other in self.rooms if other.cells & beside(room.cells)] for room in self.rooms}

    def touched(self, room: RoomShape, place: Cells, state: State) -> Fault | None:
        """That a place touches a cell of a room which has only shapes of the same name left, and few of those."""
        name, contact = room.places[place], beside(place) & self.shade.known(state)
        if not contact:
            return None
        for other in self.neighbours[room]:
            if contact & other.cells:
                group = other.group(state)
                if 0 < len(group.places) <= MOST_CASES and all(other.places[each] == name for each in group.places):
                    cell = first_cell(contact & other.cells)
                    what = f"the {name} at {cell}"
                    if group.spare:
                        what = f"{cell} in {other}, where only {a_or_an(name)} fits"
                    return Fault([self, room, other], list(now(group.why_no_other_shape().facts)), f"touch {what}")
        return None

    def fault(self, state: State, changed: Cells) -> Fault | None:
        known = self.shade.known(state)
        for room in self.rooms:
            place = known & room.cells
            is_finished = place & changed and place in room.places and not room.group(state).spare
            if is_finished and (fault := self.touched(room, place, state)):
                would = f"make the {room.places[place]} at {first_cell(place)} {fault.would}"
                return Fault(fault.rules, [*self.shade.at(place), *fault.facts], would)
        return None

    def holds(self, state: State) -> bool:
        known = self.shade.known(state)
        for room in self.rooms:
            for other in self.neighbours[room]:
                they_touch = beside(known & room.cells) & known & other.cells
                if they_touch and _names_in(room, known) & _names_in(other, known):
                    return False
        return True

    def encode(self, cnf: Cnf) -> None:
        for room in self.rooms:
            for other in self.neighbours[room]:
                if room.cells < other.cells:
                    self._encode_pair(cnf, room, other)

    def _encode_pair(self, cnf: Cnf, room: RoomShape, other: RoomShape) -> None:
        for name in room.word.names:
            both = room.is_named(name, cnf), other.is_named(name, cnf)
            for cell in cells_in(room.cells):
                for across in cells_in(beside(cell.bit) & other.cells):
                    cnf.add(*(-literal for literal in (*both, *self.shade.literals(cnf, cell.bit | across.bit))))


def _names_in(room: RoomShape, known: Cells) -> set[str]:
    return {room.places[part] for part in components(known & room.cells) if part in room.places}


class ShapeName(Rule):
    """An unknown is the name of the shape in a room."""

    room: RoomShape
    choice: Choice

    @property
    def name(self) -> str:
        return self.room.name

    @property
    def where(self) -> Cells:
        return self.room.cells

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.room.shade.layer.at(self.room.cells), self.choice.var]

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        group, var = self.room.group(state), self.choice.var
        names = {place: self.choice.is_(self.room.places[place]) for place in group.places}
        places = [place for place in group.places if state.allows(names[place])]
        if len(places) <= most:
            cases = group.cases(places)
            ways = [Way(way.words, [*way.facts, names[place]]) for way, place in zip(cases.ways, places, strict=True)]
            if len(places) < len(names):
                known = state.fact(var)
                cases = cases._replace(
                    facts=[*now(cases.facts), known],
                    opening=f"{known}, so it can be only",
                    none=f"{known}, but none fits.",
                )
            yield cases._replace(rules=[self, self.room], ways=ways)

    def holds(self, state: State) -> bool:
        names = _names_in(self.room, self.room.shade.known(state))
        return names == {self.choice.var.meaning(state.value(self.choice.var))}

    def encode(self, cnf: Cnf) -> None:
        for name in self.room.word.names:
            equate(cnf, cnf.fact(self.choice.is_(name)), self.room.is_named(name, cnf))
