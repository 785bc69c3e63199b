"""`Loop` as a genre says it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise, takewhile

from deducer.basics.bits import bits, mask_of
from deducer.basics.board import Cell, Cells
from deducer.basics.words import listed
from deducer.errors import PuzzleError
from deducer.model.model import Model
from deducer.model.shade import Shade, as_cells
from deducer.model.variables import Fact, Layer, Values
from deducer.rules.loops.cells import PASSAGES, Covers, Encloses, Flags, Passage, passage_name
from deducer.rules.loops.rooms import EnteredOnce
from deducer.rules.loops.shape import NoBranch, OneLoop
from deducer.rules.loops.track import CLOCKWISE, ON, Track

_OFF_THE_LOOP = 1 << PASSAGES.index(())
# Opposite ways add up to no step at all.
_STRAIGHT = mask_of(value for value, ways in enumerate(PASSAGES) if ways and not sum(ways))
_TURNS = mask_of(value for value, ways in enumerate(PASSAGES) if sum(ways))


class Loop(Track):
    """One closed loop through the centres of cells, but for those that it `avoids`, or `on_borders` of cells."""

    def __init__(
        self, model: Model, *, on_borders: bool = False, avoids: Cells | Iterable[Cell | str] = 0, name: str = "line"
    ) -> None:
        if on_borders and as_cells(avoids):
            raise PuzzleError("a loop on the borders passes through no cell, so it takes no avoids=")
        super().__init__(model, model.board.all & ~as_cells(avoids), on_borders=on_borders, name=name)
        self._model = model
        self._prefix = "" if name == "line" else f"{name} "
        self.no_branch = NoBranch(self)
        model.add(self.no_branch, OneLoop(self))

    def line(self, cell: Cell, other: Cell) -> Fact:
        """That the loop joins two cells that touch, or on the borders that it runs between them."""
        return self.variable(cell, other).is_(ON)

    def sides(self, cell: Cell) -> list[Fact]:
        """That it runs along each side of a cell, or through the centres that it leaves by each."""
        pairs = (cell.bit | cell.step(way).bit for way in CLOCKWISE)
        return [self.between[pair].is_(ON) for pair in pairs if pair in self.between]

    def onward(self, cell: Cell, way: int) -> list[Fact]:
        self._needs_centres()
        pairs = (one.bit | other.bit for one, other in pairwise((cell, *self.board.ray(cell, way))))
        return [self.between[pair].is_(ON) for pair in takewhile(self.between.__contains__, pairs)]

    def covers(self, shade: Shade) -> Covers:
        self._needs_centres()
        return Covers(self, shade)

    def enters_once(self, title: str, cells: Cells | Iterable[Cell | str]) -> EnteredOnce:
        """It enters a room, and leaves it, exactly once."""
        for flag in self.visited.layer.vars.values():
            flag.supposed = True  # among rooms, a person asks whether a cell is left out
        return EnteredOnce(self, title, as_cells(cells), self.visited)

    def encloses(self, shade: Shade) -> Encloses:
        return Encloses(self, shade)

    @cached_property
    def visited(self) -> Shade:
        """The cells that it passes through."""
        loop = self.words.loop
        shade = Shade(Flags(self._model, f"{self._prefix}visited", f"off the {loop}", f"on the {loop}"), 1)
        self._model.add(self.covers(shade))
        self._model.give(*shade.not_at(~self.points))
        return shade

    @cached_property
    def inside(self) -> Shade:
        loop = self.words.loop
        outside = f"{'outside' if self.on_borders else 'not inside'} the {loop}"
        shade = Shade(Flags(self._model, f"{self._prefix}inside", outside, f"inside the {loop}"), 1)
        self._model.add(self.encloses(shade))
        return shade

    @cached_property
    def way(self) -> Layer:
        """In each cell `none`, or the two sides by which it leaves, such as `up-left`."""
        self._needs_centres()
        name, values = f"{self._prefix}way", range(len(PASSAGES))
        layer = _Ways(self._model, name, values, label=passage_name, phrase=_way_told, answer=False, supposed=False)
        for passage in (Passage(self, cell, layer[cell]) for cell in self.board.cells):
            self._model.add(passage)
            self._model.give(passage.way.within(mask_of(passage.lines)))
        return layer

    def straight(self, cell: Cell) -> Fact:
        return self.way[cell].within(_STRAIGHT)

    def turns(self, cell: Cell) -> Fact:
        return self.way[cell].within(_TURNS)

    def _needs_centres(self) -> None:
        if self.on_borders:
            raise PuzzleError("a loop on the borders passes through no cell; ask for its sides(cell) or its inside")


class _Ways(Layer):
    def noun(self, value: int) -> str:
        return _passed(1 << value)


def _passed(values: Values) -> str:
    kinds = {
        0: "left with no way",
        _OFF_THE_LOOP: "off the loop",
        _STRAIGHT | _TURNS: "on the loop",
        _STRAIGHT: "passed straight",
        _TURNS: "a turn",
        _STRAIGHT | _OFF_THE_LOOP: "no turn",
        _TURNS | _OFF_THE_LOOP: "not passed straight",
    }
    if values in kinds:
        return kinds[values]
    passed = f"passed {listed(map(passage_name, bits(values & ~_OFF_THE_LOOP)), 'or')}"
    return f"off the loop or {passed}" if values & _OFF_THE_LOOP else passed


def _way_told(fact: Fact) -> str:
    return f"{fact.var} is {_passed(fact.values)}"
