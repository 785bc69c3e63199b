"""What a constraint may refer to, and how much work they may all take."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from deducer.basics.bits import bits, union
from deducer.basics.board import Cell
from deducer.errors import PuzzleError
from deducer.model.model import Model
from deducer.model.variables import Values, Var
from deducer.puzzle import Puzzle
from deducer.rules.digits.layer import Digits

from .extra_cells import EXTRA_CELLS, ExtraCells
from .machines import MACHINES, Layer, Machine, unrolled
from .notation import BREAK, Place
from .patterns import machine_of
from .tables import TABLES, Table

Named = TypeVar("Named", Table, Machine)
_MOST_WORK = 3_000_000
"""A unit is about one move of a machine. They take a few seconds in all, and their clauses some hundreds of MB."""


def _by_name(key: str, items: Sequence[Named]) -> dict[str, Named]:
    found = {item.name: item for item in items}
    if len(found) < len(items):
        raise PuzzleError("two of them have one name", key=key)
    return found


class Scope:
    def __init__(self, puzzle: Puzzle, model: Model) -> None:
        self.digits = model.layer(Digits)
        self.extra = ExtraCells(model, puzzle[EXTRA_CELLS])
        self.values = union([self.digits.full, *(var.full for var in self.extra.variables)])
        self._tables = _by_name(TABLES.key, puzzle[TABLES])
        self._machines = _by_name(MACHINES.key, puzzle[MACHINES])
        self._patterns: dict[str, Machine] = {}
        self._graphs: dict[tuple[Machine, tuple[Values | None, ...]], list[Layer]] = {}
        self._titles: Counter[str] = Counter()
        self._work = 0

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise PuzzleError("with it, the constraints are too large to solve")

    def unique(self, title: str) -> str:
        """A title that comes again is numbered."""
        self._titles[title] += 1
        return f"{title} ({self._titles[title]})" if self._titles[title] > 1 else title

    def var(self, place: Place) -> Var:
        return self.digits[self.digits.board.cell(str(place))] if isinstance(place, Cell) else self.extra[place]

    def vars(self, places: Iterable[Place]) -> list[Var]:
        return [self.var(place) for place in places if place != BREAK]

    def values_of(self, places: Iterable[Place]) -> tuple[int, ...]:
        return tuple(bits(union(var.full for var in self.vars(places))))

    def table(self, name: str) -> Table:
        if name not in self._tables:
            raise PuzzleError(f"none of the {TABLES.key} is named {name!r}")
        return self._tables[name]

    def machine(self, name: str) -> Machine:
        if name not in self._machines:
            raise PuzzleError(f"none of the {MACHINES.key} is named {name!r}")
        return self._machines[name]

    def pattern(self, pattern: str) -> Machine:
        if pattern not in self._patterns:
            self._patterns[pattern] = machine = machine_of(pattern, self.values)
            self.spend(len(machine.moves) ** 2 // 2 + 10_000)
        return self._patterns[pattern]

    def graph(self, machine: Machine, line: Sequence[Place]) -> list[Layer]:
        """Lines of one length share it."""
        values = tuple(None if place == BREAK else self.var(place).full for place in line)
        if (machine, values) not in self._graphs:
            self._graphs[machine, values] = unrolled(machine, values, self.spend)
        layers = self._graphs[machine, values]
        self.spend(4 * self.values.bit_count() * sum(map(len, layers)))
        return layers
