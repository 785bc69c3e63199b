"""One connected group of a shade in a room, as a rule and as a growing region."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from deducer.basics.bits import each_bit, highest, lowest, lowest_bit, union
from deducer.basics.board import Cells, beside, components, flood
from deducer.basics.cache import remembered
from deducer.basics.words import MOST_CELLS_LISTED, pointed_at
from deducer.errors import PuzzleError
from deducer.fields.grid import Grid
from deducer.model.rule import Rule
from deducer.model.shade import Shade, as_cells
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.reasoning.deduction import Facts, later
from deducer.reasoning.region import Grounds, GrowingRegion, Merger, RegionSource
from deducer.rules.groups.spreading import within
from deducer.shapes import Area

Rooms = Grid | Mapping[str, Cells | Iterable[str] | Iterable[int]]


def rooms_by_name(word: str, shade: Shade, rooms: Rooms) -> dict[str, Cells]:
    """What a genre gave to a word, checked."""
    if not isinstance(shade, Shade) or not isinstance(rooms, Grid | Mapping):
        raise PuzzleError(f"{word} takes one shade, such as shading.shaded, and then the rooms")
    given = rooms.rooms() if isinstance(rooms, Grid) else rooms
    found = {name: as_cells(cells) & shade.layer.board.all for name, cells in given.items()}  # type: ignore[arg-type]
    if not all(found.values()) or sum(found.values()) != union(found.values()):
        raise PuzzleError(f"each room of {word} needs a cell of the board, and no two may share one")
    return found


@remembered
def space(known: Cells, free: Cells, least: int, most: int) -> Cells:
    """Where one group of `least` to `most` cells may lie, if it holds the known cells. If none fits, fewer cells."""
    if not known:
        parts = list(components(free))
        return union(part for part in parts if part.bit_count() >= least) or max(parts, key=int.bit_count, default=0)
    near = known | free
    for piece in components(known):
        near &= within(piece, most - known.bit_count(), known, free)
    return 0 if known & ~near else flood(lowest_bit(known), near)


class RoomGroup(Rule, RegionSource):
    """The cells of a shade in one room are one connected group."""

    shade: Shade
    title: str
    cells: Cells
    noun: str
    is_far_reaching = True

    @property
    def name(self) -> str:
        return self.title

    @property
    def where(self) -> Cells:
        return self.cells

    @abstractmethod
    def group(self, state: State) -> "GroupInRoom": ...

    def regions(self, state: State) -> Sequence["GroupInRoom"]:
        return [self.group(state)]

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        group = self.group(state)
        shapes = group.shapes(most) if group.free else None
        if shapes is not None:
            yield group.cases(shapes)


class GroupInRoom(GrowingRegion):
    def __init__(self, rule: RoomGroup, state: State, sizes: Values) -> None:
        super().__init__(rule.shade.known(state) & rule.cells, lowest(sizes), highest(sizes))
        self.rule = rule
        self.shade = rule.shade
        self.sizes = sizes
        self.free = rule.shade.open(state) & rule.cells

    def __str__(self) -> str:
        return f"the {self.rule.noun} in {self.rule}"

    # What it holds, and what it may hold.

    @property
    def must_grow(self) -> bool:
        """With no cell yet, it has nothing to grow from."""
        return bool(self.cells) and self.missing > 0

    def exits(self, piece: Cells) -> Cells:
        return beside(piece) & self.free

    @property
    def undecided(self) -> Cells:
        return self.free

    def reach_without(self, cells: Cells) -> Cells:
        return space(self.cells, self.free & ~cells, self.least, self.most)

    @cached_property
    def reach(self) -> Cells:
        return self.reach_without(0)

    @property
    def bottlenecks(self) -> Cells:
        room_without = ((cell, self.reach_without(cell).bit_count()) for cell in each_bit(self.reach & self.free))
        # With no room at all, its pieces are parted, which is another argument.
        return union(cell for cell, room in room_without if room < self.least and (room or not self.cells))

    def mergers(self) -> Iterable[Merger]:
        return ()

    def left_out(self, shape: Cells) -> Cells:
        """The open cells that are not of the shade if it has this shape."""
        return self.free & ~shape

    def facts_of(self, shape: Cells) -> list[Fact]:
        return self.shade.at(shape & self.free) + self.shade.not_at(self.left_out(shape))

    @abstractmethod
    def way(self, shape: Cells) -> Way: ...

    # Its words.

    def says_inside(self, cells: Cells) -> str:
        return self.shade.are(cells)

    def says_outside(self, cells: Cells) -> str:
        if cells.bit_count() > MOST_CELLS_LISTED:
            return f"none of {pointed_at(cells, 'or')} is {self.shade.noun}"
        return self.shade.are_not(cells)

    def room(self, *, is_spoken_of: bool = False) -> list[Area]:
        """With one line in the key for all the rooms."""
        return [Area(self.reach & ~self.cells, f"within the {self.rule.noun}'s reach", is_spoken_of=is_spoken_of)]

    # What it cites.

    def why_sized(self) -> list[Fact]:
        return []

    def why_settled(self, cells: Cells) -> list[Fact]:
        """Its size, and what is known of some cells of its room."""
        barred = cells & self.rule.cells & ~self.cells & ~self.free
        return self.why_sized() + self.shade.at(cells & self.cells) + self.shade.not_at(barred)

    def why_held(self) -> Grounds:
        return Grounds([self.rule], later(self.why_settled, self.cells))

    def why_shut_in(self, piece: Cells) -> Grounds:
        return Grounds([self.rule], later(self.why_settled, self.cells | beside(piece)))

    def why_cramped(self, without: Cells) -> Grounds:
        return self.why_no_other_shape()

    def why_no_other_shape(self) -> Grounds:
        return Grounds([self.rule], later(self._why_confined), self.rule.cells)

    def _why_confined(self) -> list[Fact]:
        if not self.cells:
            return self.why_settled(self.rule.cells)
        near = within(self.cells, self.spare - 1, self.cells, self.free)
        return self.why_settled(near | beside(near))

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        return (self.shade.at(cells) if inside else self.shade.not_at(cells)), ()
