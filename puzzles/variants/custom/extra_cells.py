"""Cells that are not on the board. They hold digits, and are part of the answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deducer.basics.bits import is_single, mask_of
from deducer.errors import PuzzleError, unknown
from deducer.fields.base import Items, expected, table, whole_number
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var
from deducer.shapes import Caption, Shape

from .notation import MOST_PLACES, digit_of, digits_of, name_of

_LONGEST_NOUN = 20
"""A longer name would crowd a sentence that lists several cells."""


class ExtraGroup(NamedTuple):
    prefix: str
    size: int
    digits: tuple[int, ...]
    name: str = ""
    columns: int = 0

    @staticmethod
    def read(raw: Json) -> "ExtraGroup":
        entries = table(raw, ["prefix", "count", "digits"], ["name", "columns"])
        if not isinstance(entries["prefix"], str) or not re.fullmatch("[A-Z]{1,20}", entries["prefix"]):
            raise expected("a prefix of capital letters", entries["prefix"])
        if not entries["digits"]:
            raise expected("some digits", entries["digits"])
        return ExtraGroup(
            entries["prefix"],
            whole_number(entries["count"], 1, MOST_PLACES, "a count"),
            tuple(dict.fromkeys(digits_of(entries["digits"]))),
            name_of(entries["name"]) if "name" in entries else "",
            whole_number(entries["columns"], 1, MOST_PLACES, "columns") if "columns" in entries else 0,
        )

    def write(self) -> Json:
        optional = {key: value for key, value in {"name": self.name, "columns": self.columns}.items() if value}
        return {"prefix": self.prefix, "count": self.size, "digits": list(self.digits), **optional}

    @property
    def cells(self) -> list[str]:
        return [f"{self.prefix}{number}" for number in range(1, self.size + 1)] if self.size > 1 else [self.prefix]

    def noun(self, index: int) -> str:
        """`Outside[2]`, or by row and column, `Shade[2,3]`."""
        if not self.columns:
            return f"{self.name}[{index + 1}]"
        row, column = divmod(index, self.columns)
        return f"{self.name}[{row + 1},{column + 1}]"


EXTRA_CELLS = Items("extra_cells", ExtraGroup.read, ExtraGroup.write)


class ExtraCells:
    key = EXTRA_CELLS.key

    def __init__(self, model: Model, groups: Sequence[ExtraGroup]) -> None:
        if sum(group.size for group in groups) > MOST_PLACES:
            raise PuzzleError(f"there may be up to {MOST_PLACES} extra cells", key=self.key)
        if len({group.prefix for group in groups}) < len(groups):
            raise PuzzleError("two groups have one prefix", key=self.key)
        self.groups = groups
        self.vars: dict[str, Var] = {}
        names = [group.name for group in groups]
        for group in groups:
            is_named = 0 < len(group.name) <= _LONGEST_NOUN and names.count(group.name) == 1
            for index, cell in enumerate(group.cells):
                noun = group.noun(index) if is_named else cell
                self.vars[cell] = model.variable(f"extra {cell}", mask_of(group.digits), noun=noun, answer=True)
        self.variables = list(self.vars.values())
        if groups:
            model.answers.append(self)
            model.drawings.append(self)

    def __getitem__(self, cell: str) -> Var:
        if cell not in self.vars:
            raise unknown("extra cell", cell, self.vars) if self.vars else PuzzleError(f"{cell} is no extra cell")
        return self.vars[cell]

    def write(self, state: State) -> Json:
        return {cell: state.value(var) for cell, var in self.vars.items()}

    def read(self, value: Json) -> Iterator[Fact]:
        """Digits by cell, or rows that are each a cell and its digit."""
        for row in value.items() if isinstance(value, Mapping) else [] if value is None else value:
            if not isinstance(row, list | tuple) or len(row) != 2:
                raise expected("an extra cell and its digit", row)
            if row[1] is not None:
                yield self[str(row[0])].is_(digit_of(row[1]))

    def draw(self, state: State) -> Iterator[Shape]:
        for group in self.groups:
            cells, own = group.cells, [self.vars[cell] for cell in group.cells]
            held = [str(state.value(var)) if is_single(state[var]) else "." for var in own]
            width = group.columns or group.size
            for start in range(0, group.size, width):
                ends = dict.fromkeys([cells[start], cells[start : start + width][-1]])
                title = f"{group.name} ({' to '.join(ends)})" if group.name else " to ".join(ends)
                yield Caption(f"{title}: {' '.join(held[start : start + width])}")
