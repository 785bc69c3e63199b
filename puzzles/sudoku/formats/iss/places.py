"""The cells that a link can name: those of the grid, the labels of regions, and the extra cells of each `Var`."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deducer.kit import Board, PuzzleError
from deducer.kit.fields import expected

from ....variants.custom.extra_cells import ExtraGroup
from ....variants.custom.notation import MOST_PLACES, Place
from .codes import members
from .outside import OUTSIDE
from .syntax import COMPOSITES, Node, shown_name

CODED = ("Pair", "PairX", "Binary", "BinaryX", "NFA", "Regex")
"""Their first argument is a code, even if it reads as a cell."""
_NUMERALS = "123456789abcdefg"


class _Block(NamedTuple):
    """Cells in reading order, which `Replicate` may move a constraint over."""

    names: Sequence[str]
    columns: int


class Places:
    def __init__(self, size: int, values: range, *, is_chaos: bool) -> None:
        self.board, self.values = Board(size, size), values
        self.groups: list[ExtraGroup] = []
        self.extra: set[str] = set()
        self._where: dict[str, tuple[_Block, int]] = {}
        self._add([f"R{row}C{column}" for row in _NUMERALS[:size] for column in _NUMERALS[:size]], size)
        if is_chaos:
            self._add([f"CC{number + 1}" for number in range(size * size)], size)

    def _add(self, names: Sequence[str], columns: int) -> None:
        block = _Block(names, columns)
        self._where |= {name: (block, index) for index, name in enumerate(names)}

    def declare(self, args: Sequence[str]) -> None:
        """A `Var`: its prefix, its label, and a count or a shape such as 9x9."""
        prefix, label, size, *_ = *args, "", "", ""
        if not re.fullmatch("[A-Z]{1,19}", prefix):
            raise expected("a prefix of capital letters", prefix)
        shape = re.fullmatch("(?:([1-9][0-9]{0,8})x)?([1-9][0-9]{0,8})", size or "1")
        if not shape:
            raise expected("a count, or a shape such as 9x9", size)
        count, columns = int(shape[1] or 1) * int(shape[2]), int(shape[2]) if shape[1] else 0
        if len(self.extra) + count > MOST_PLACES:
            raise PuzzleError(f"there may be up to {MOST_PLACES} extra cells")
        group = ExtraGroup(f"V{prefix}", count, tuple(self.values), shown_name(label), columns)
        self.groups.append(group)
        self.extra.update(group.cells)
        self._add(group.cells, columns or self.board.cols)

    def _find(self, name: str) -> tuple[_Block, int] | None:
        is_in_grid = re.fullmatch("r.c.", name.lower())
        return self._where.get(f"R{name[1].lower()}C{name[3].lower()}" if is_in_grid else name)

    def _found(self, name: str) -> tuple[_Block, int]:
        if found := self._find(name):
            return found
        raise expected("a cell", name)

    def place(self, name: str) -> Place:
        if name.startswith("CC"):
            raise PuzzleError(f"it takes the region label {name!r:.20} for a digit, and our regions have no numbers")
        return name if name in self.extra else self.board.cells[self._found(name)[1]]

    def all(self, names: Sequence[str]) -> tuple[Place, ...]:
        if not 0 < len(names) <= MOST_PLACES:
            raise PuzzleError(f"it has {len(names)} cells; expected from 1 to {MOST_PLACES}")
        return tuple(map(self.place, names))

    def in_order(self, names: Sequence[str]) -> list[str]:
        if len({id(self._found(name)[0]) for name in names}) > 1:
            raise PuzzleError("its cells are not all in one grid")
        return sorted(names, key=lambda name: self._found(name)[1])

    def touching(self, names: Sequence[str]) -> Iterator[tuple[Place, Place]]:
        """Each cell with the later ones that share an edge with it."""
        spots = {self.place(name): self._found(name) for name in names}
        for (one, (block, index)), (other, (other_block, other_index)) in combinations(spots.items(), 2):
            gap = abs(index - other_index)
            is_beside = gap == 1 and max(index, other_index) % block.columns > 0
            if block is other_block and (is_beside or gap == block.columns):
                yield one, other

    def copies(self, replicate: Node) -> Iterator[list[Node]]:
        """Its constraints, moved from its origin to each of its targets."""
        code, origin, *_ = *replicate.args, "", ""
        block, start = self._found(origin or "R1C1")
        for offset in members(code):
            if start + offset >= len(block.names):
                raise PuzzleError("a target is off the grid")
            yield [self._moved(child, block, start, start + offset) for child in replicate.children]

    def _moved(self, node: Node, block: _Block, start: int, target: int) -> Node:
        def moved(arg: str) -> str:
            name, mark, digits = arg.partition("_")
            found = self._find(name)
            if not found:
                return arg
            if found[0] is not block:
                raise PuzzleError(f"{name} is not in the same grid as its origin")
            index = found[1] + target - start
            column = found[1] % block.columns + target % block.columns - start % block.columns
            if not (0 <= column < block.columns and 0 <= index < len(block.names)):
                raise PuzzleError(f"it moves {name} off the grid")
            return f"{block.names[index]}{mark}{digits}"

        if node.name in (*OUTSIDE, "LittleKiller"):
            raise PuzzleError(f"it cannot move {node.name!r}, which is outside the grid")
        if node.name in COMPOSITES:
            return node._replace(children=[self._moved(child, block, start, target) for child in node.children])
        kept = 1 if node.name in CODED else 0
        return node._replace(args=[*node.args[:kept], *map(moved, node.args[kept:])])
