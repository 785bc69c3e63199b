"""What a shade may not do close by: touch itself, or fill a 2x2 block."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import attrs

from deducer.basics.bits import union
from deducer.basics.board import DOWN, RIGHT, Cell, Cells, around, beside, blocks, cells_in, first_cell
from deducer.basics.words import named, plural
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf
from deducer.model.rule import BoardRule, Fault
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Var


class ShadeRule(BoardRule):
    shade: Shade

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.shade, Shade):
            raise PuzzleError(f"{type(self).__name__} takes one shade, such as shading.shaded")

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(self.shade.layer.vars.values())

    def holds(self, state: State) -> bool:
        return not self.fault(state, self.shade.layer.board.all)


class BannedPattern(ShadeRule):
    """None of some small sets of cells is all of the shade."""

    can_be_dropped = True

    @property
    @abstractmethod
    def sites(self) -> Iterable[Cells]: ...

    def encode(self, cnf: Cnf) -> None:
        for site in self.sites:
            cnf.add(*(-literal for literal in self.shade.literals(cnf, site)))


class Untouching(BannedPattern):
    """Some pairs of cells that touch are not both of the shade."""

    @abstractmethod
    def touching(self, cells: Cells) -> Cells:
        """The cells that cannot have the shade if these do."""

    def pairs(self, cells: Cells, among: Cells) -> Iterator[Cells]:
        return (cell.bit | other.bit for cell in cells_in(cells) for other in cells_in(self.touching(cell.bit) & among))

    def fault(self, state: State, changed: Cells) -> Fault | None:
        known = self.shade.known(state)
        pair = next(self.pairs(known & changed, known), 0)
        return Fault([self], self.shade.at(pair), f"make {named(pair)} touch{self.how}") if pair else None

    @property
    def how(self) -> str:
        """It follows the word `touch`."""
        return ""

    @property
    def sites(self) -> Iterable[Cells]:
        board = self.shade.layer.board.all
        return dict.fromkeys(self.pairs(board, board))


class Apart(Untouching):
    """No two cells of a shade touch. With `corners`, not even at a corner."""

    corners: bool = attrs.field(default=False, kw_only=True)

    @property
    def name(self) -> str:
        return f"the rule that no {self.shade.amount(2)} touch".replace(" 2 ", " two ", 1)

    @property
    def in_practice(self) -> str:
        return f"keeping {self.shade.amount(2).removeprefix('2 ')} apart"

    def touching(self, cells: Cells) -> Cells:
        return (around if self.corners else beside)(cells) & self.shade.layer.board.all


class ApartAtWalls(Untouching):
    """No two cells of a shade touch if they are in different rooms. `noun` is what a room's cells make."""

    rooms: Sequence[Cells]
    noun: str

    @property
    def name(self) -> str:
        return f"the rule that {plural(self.noun)} do not touch"

    @property
    def in_practice(self) -> str:
        return f"keeping {plural(self.noun)} apart"

    @property
    def how(self) -> str:
        return " across a wall"

    @cached_property
    def _across(self) -> dict[Cell, Cells]:
        inside = union(self.rooms)
        return {cell: beside(cell.bit) & inside & ~room for room in self.rooms for cell in cells_in(room)}

    def touching(self, cells: Cells) -> Cells:
        return union(self._across.get(cell, 0) for cell in cells_in(cells))


class NoSquare(BannedPattern):
    """No 2x2 block is all of one shade."""

    @property
    def name(self) -> str:
        return f"the rule that no 2x2 block is all {self.shade.noun}"

    @property
    def in_practice(self) -> str:
        return "avoiding 2x2 blocks"

    @staticmethod
    def barred(known: Cells) -> Cells:
        """The cells that have three of these round them in one block."""
        left, right = known << RIGHT, known >> RIGHT
        # A cell with one on its left, and such a pair just above or below; or the same on its right.
        left_pairs, right_pairs = known & left, known & right
        by_the_left = left & ((left_pairs << DOWN) | (left_pairs >> DOWN))
        by_the_right = right & ((right_pairs << DOWN) | (right_pairs >> DOWN))
        return by_the_left | by_the_right

    def fault(self, state: State, changed: Cells) -> Fault | None:
        for block in blocks(self.shade.known(state)):
            return Fault(
                [self], self.shade.at(block), f"make the 2x2 block at {first_cell(block)} all {self.shade.noun}"
            )
        return None

    @property
    def sites(self) -> Iterable[Cells]:
        return blocks(self.shade.layer.board.all)
