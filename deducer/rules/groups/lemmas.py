"""What the rule on groups says of just one. A step cites these, since the whole rule would prove far more."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from deducer.basics.bits import mask_of
from deducer.basics.board import Cell, Cells, beside, cells_in, flood
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Var

if TYPE_CHECKING:
    from deducer.rules.groups.sizes import ShadeGroups


class GroupSize(Rule):
    """If the cell is of the shade, its group has this size."""

    rule: "ShadeGroups"
    cell: Cell
    size: int
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        alone = self.rule.group(self.cell.bit)
        return [self.rule] if alone.least == alone.most == self.size else []

    @property
    def name(self) -> str:
        return f"the {self.size} at {self.cell}" if self.clue else f"the size of the {self.rule.noun} at {self.cell}"

    @property
    def clue(self) -> str | None:
        return str(self.cell) if self.cell in self.rule.clues else None

    @property
    def where(self) -> Cells:
        return self.cell.bit

    @property
    def variables(self) -> Sequence[Var]:
        return self.rule.variables

    def holds(self, state: State) -> bool:
        known = self.rule.shade.known(state)
        return not known & self.cell.bit or flood(self.cell.bit, known).bit_count() == self.size

    def encode(self, cnf: Cnf) -> None:
        shade = self.rule.shade
        members = linked_within(cnf, shade, self.cell, self.size - 1)
        cnf.add(-members[self.cell], cnf.equals(cnf.count(members.values(), self.size + 1), self.size))
        for cell, member in members.items():
            for other in shade.layer.board.neighbours(cell):
                cnf.add(-member, -cnf.lit(shade.layer[other], shade.value), members.get(other, FALSE))


class EnoughRoom(GroupSize):
    """Only that the group is no smaller, which needs no counting."""

    def holds(self, state: State) -> bool:
        return not self._room_if_too_small(state)

    def _room_if_too_small(self, state: State) -> Cells:
        possible = self.rule.shade.possible(state)
        room = flood(self.cell.bit & possible, possible)
        return room if room.bit_count() < self.size else 0

    def encode(self, cnf: Cnf) -> None:
        """It is all in `cuts`."""

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        shade = self.rule.shade
        if room := self._room_if_too_small(state):
            yield [-cnf.lit(shade.layer[self.cell], shade.value), *shade.literals(cnf, beside(room))]


def linked_within(cnf: Cnf, shade: Shade, start: Cell, steps: int, *, any_start: bool = False) -> dict[Cell, int]:
    """For each cell, a literal that is true when a path of the shade leads to it in so many steps at most.

    With `any_start`, the path's first cell need not have the shade.
    """

    def build() -> dict[Cell, int]:
        reached = {start: TRUE if any_start else cnf.lit(shade.layer[start], shade.value)}
        for step in range(1, steps + 1):
            # The steps of any path have the parity of its distance.
            front = mask_of(cell for cell in reached if (cell.distance(start) + step) % 2)
            for cell in cells_in(beside(front) & shade.layer.board.all & ~start.bit):
                ways = (reached[other] for other in cells_in(beside(cell.bit) & front))
                reached[cell] = cnf.all_of((cnf.lit(shade.layer[cell], shade.value), cnf.any_of(ways)))
        return reached

    return cnf.once((shade, start, steps, any_start), build)
