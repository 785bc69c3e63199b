"""What a loop makes of each cell, for other rules to read: whether it is on the loop, how it is passed, and whether
it is inside.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, Cells, cells_in, first_cell
from deducer.basics.words import WAY
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf, equate
from deducer.model.edge_layer import EdgeSet
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.shade import Shade
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Layer, Var
from deducer.rules.loops.shape import LoopRule, is_inside, lines_to_the_left
from deducer.rules.loops.track import OFF, ON

PASSAGES = [(), *combinations((UP, DOWN, LEFT, RIGHT), 2)]
"""The values of a cell's way: the two sides by which the loop leaves it, if any."""


class Flags(Layer):
    """A helper that is one of two things in each cell. As a rule it is not supposed, since the lines are."""

    def __init__(self, model: Model, name: str, no: str, yes: str) -> None:
        self.nouns = no, yes
        super().__init__(model, name, (0, 1), label=bool, phrase=self._words, answer=False, supposed=False)

    def noun(self, value: int) -> str:
        return self.nouns[value]

    def _words(self, fact: Fact) -> str:
        no, yes = self.nouns
        said = (f"can be neither {no} nor {yes}", f"is {no}", f"is {yes}", f"is {no} or {yes}")
        return f"{fact.var} {said[fact.values]}"


class ShadeOfLoop(LoopRule):
    shade: Shade

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.shade, Shade) or self.shade.layer.full != 0b11:
            raise PuzzleError("expected one shade of a Shading, such as shading.unshaded")

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.track.variables, *self.shade.layer.vars.values()]


class Covers(ShadeOfLoop):
    """Of the cells that the loop may use, it passes through just those of a shade."""

    eliminates = upkeep_reads_state = True

    @property
    def name(self) -> str:
        return f"the rule that the {self.track.words.loop} passes through each cell that is {self.shade.noun}"

    @property
    def in_practice(self) -> str:
        return "avoiding dead ends"

    def upkeep(self, state: State, var: Var) -> Iterator[Elimination]:
        track, shade, fact = self.track, self.shade, state.fact(var)
        if var.layer is shade.layer:
            if state.value(var) != shade.value:
                yield from (Elimination(off, self, (fact,)) for off in track.are(track.round(var.cells), OFF))
        elif state.value(var) == ON:
            yield from (Elimination(visited, self, (fact,)) for visited in shade.at(var.cells))

    def holds(self, state: State) -> bool:
        return self.track.sketch(state).lines.one == self.shade.known(state) & self.track.points

    def fault(self, state: State, changed: Cells) -> Fault | None:
        track, shade, sketch = self.track, self.shade, self.track.sketch(state)
        for cell in cells_in(sketch.lines.one & ~shade.possible(state)):
            facts = shade.not_at(cell.bit) + track.are(track.round(cell.bit) & sketch.on, ON)
            return Fault([self], facts, f"take the {track.words.loop} through {cell}, which is {shade.otherwise}")
        usable = track.degrees((sketch.on | sketch.open) & track.within(shade.possible(state)))
        for cell in cells_in(shade.known(state) & track.points & ~usable.two & ~sketch.lines.one):
            links = track.round(cell.bit)
            facts = track.settled(links, state) + shade.settled(track.ends(links) | cell.bit, state)
            return Fault([self, self.track.no_branch], facts, f"leave the {track.words.loop} no way through {cell}")
        return None

    def encode(self, cnf: Cnf) -> None:
        for cell in cells_in(self.track.points):
            [visited] = self.shade.literals(cnf, cell.bit)
            equate(cnf, visited, cnf.any_of(self.literals(cnf, self.track.round(cell.bit))))


class Encloses(ShadeOfLoop):
    """The cells inside the loop are just those of a shade. A cell that the loop passes through is not inside."""

    @property
    def name(self) -> str:
        return f"the rule that the {self.track.words.loop} encloses each cell that is {self.shade.noun}"

    def fault(self, state: State, changed: Cells) -> Fault | None:
        """Only a finished loop is judged here, to tell whether it may close."""
        if state.open(self.track):
            return None
        left_outside = self.shade.known(state) & ~self.inside(state)
        if not left_outside:
            return None
        cell = first_cell(left_outside)
        links = lines_to_the_left(self.track, cell) | self.through(cell)
        facts = self.shade.at(cell.bit) + self.track.settled(links, state)
        return Fault([self], facts, f"not enclose {cell}")

    def through(self, cell: Cell) -> EdgeSet:
        return 0 if self.track.on_borders else self.track.round(cell.bit)

    def inside(self, state: State) -> Cells:
        on = state.known(self.track, ON)
        return union(
            cell.bit
            for cell in self.track.board.cells
            if (lines_to_the_left(self.track, cell) & on).bit_count() % 2 and not self.through(cell) & on
        )

    def holds(self, state: State) -> bool:
        return self.inside(state) == self.shade.known(state)

    def encode(self, cnf: Cnf) -> None:
        for cell in self.track.board.cells:
            is_free = -cnf.any_of(self.literals(cnf, self.through(cell)))
            [shaded] = self.shade.literals(cnf, cell.bit)
            equate(cnf, shaded, cnf.all_of((is_inside(cnf, self.track, cell), is_free)))


def passage_name(value: int) -> str:
    return "-".join(WAY[way] for way in PASSAGES[value]) or "none"


class Passage(LoopRule):
    """The `way` of a cell is the two sides by which the loop leaves it."""

    cell: Cell
    way: Var
    eliminates = True

    @property
    def name(self) -> str:
        return f"the way through {self.cell}"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.way, *self.track.at(self.links)]

    @cached_property
    def links(self) -> EdgeSet:
        return self.track.round(self.cell.bit)

    @cached_property
    def lines(self) -> dict[int, EdgeSet]:
        """The lines of each way for which the board has room."""
        links = ([self.track.link(self.cell, way) for way in ways] for ways in PASSAGES)
        return {value: union(some) for value, some in enumerate(links) if all(some)}

    def upkeep(self, state: State, var: Var) -> Iterator[Elimination]:
        if var is not self.way:
            ways = (value for value, lines in self.lines.items() if bool(lines & var.spot) == state.value(var))
            yield Elimination(self.way.within(mask_of(ways)), self, (state.fact(var),))

    def fault(self, state: State, changed: Cells) -> Fault | None:
        on = state.known(self.track, ON) & self.links
        possible = state.places(self.track, ON)
        ways = (self.lines[value] for value in state.candidates(self.way) if value in self.lines)
        if any(not on & ~lines and not lines & ~possible for lines in ways):
            return None
        facts = [state.fact(self.way), *self.track.settled(self.links, state)]
        return Fault([self], facts, f"leave no allowed way through {self.cell}")

    def holds(self, state: State) -> bool:
        return self.lines.get(state.value(self.way)) == state.known(self.track, ON) & self.links

    def encode(self, cnf: Cnf) -> None:
        for value in bits(self.way.full):
            if value not in self.lines:
                cnf.add(-cnf.lit(self.way, value))
                continue
            for fact in self.track.are(self.lines[value], ON) + self.track.are(self.links ^ self.lines[value], OFF):
                cnf.add(-cnf.lit(self.way, value), cnf.fact(fact))
