"""The tools of a list, such as cages or lines: each item is put at a place, with some text or none."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from deducer.basics.board import Board, cell_at, cell_named
from deducer.errors import PuzzleError
from deducer.fields.tools import Place, Takes, Thing, Tool
from deducer.model.variables import Json

if TYPE_CHECKING:
    from deducer.fields.base import Items

Listed = tuple[Any, ...]
Make = Callable[[Place, str, Board], Json]
"""An item as a file has it, from its place and what was typed."""

_CELL = re.compile("r[0-9]+c[0-9]+")
_TRIED: tuple[tuple[Takes, str], ...] = (("path", "r1c1 r1c2 r1c3"), ("edge", "r1c1 r1c2"), ("cell", "r1c1"))


class Placing(Tool[Listed]):
    """See `Items.edited_as`."""

    def __init__(
        self,
        field: "Items[Any]",
        name: str,
        takes: Takes,
        where: str = "",
        typed: Sequence[str] = (),
        make: Make | None = None,
        text: Callable[[Json], str] | None = None,
    ) -> None:
        super().__init__(name, takes)
        self.field, self.where, self.typed = field, where, typed
        self._make, self.text_of = make or self._item, text or self._text

    def things(self, value: Listed, board: Board) -> list[Thing]:
        written = self.field.clues(value).items()
        return [Thing(name, self.place_of(item, board), self.text_of(item)) for name, item in written]

    def put(self, value: Listed, board: Board, place: Place, text: str) -> Listed:
        return self._with(value, board, None, place, text)

    def change(self, value: Listed, board: Board, thing: Thing, place: Place, text: str) -> Listed:
        """It keeps its line of the file, and so its comments."""
        return self._with(value, board, thing.name, place, text)

    def remove(self, value: Listed, board: Board, thing: Thing) -> Listed:
        return self.field.without_clue(value, thing.name)

    def place_of(self, item: Json, board: Board) -> Place:
        """A clue about a whole line is at both its ends."""
        at = item.get(self.where, item) if isinstance(item, dict) else item
        line = re.fullmatch("([rc])([0-9]+)", str(at))
        if not line:
            return tuple(map(cell_named, _CELL.findall(str(at))))
        number = min(int(line[2]), max(board.rows, board.cols) + 1)
        if line[1] == "r":
            return cell_at(number, board.cols + 1), cell_at(number, 0)
        return cell_at(board.rows + 1, number), cell_at(0, number)

    def _with(self, value: Listed, board: Board, old_name: str | None, place: Place, text: str) -> Listed:
        is_ordered = self.takes == "path" or self._make != self._item
        new = self.field.read_item(self._make(place if is_ordered else tuple(sorted(place)), text, board))
        items, identity = self.field.named(value), self._identity(new, board)
        replaced = [name for name, item in items.items() if self._identity(item, board) == identity]
        if old_name in items:
            replaced.insert(0, old_name)
        if not replaced:
            return (*value, new)
        items[replaced[0]] = new
        return tuple(item for name, item in items.items() if name == replaced[0] or name not in replaced)

    def _identity(self, item: object, board: Board) -> object:
        """Two items with the same one are one clue: they differ in no more than their last value, or their order."""
        written = self.field.write_item(item)
        place = self.place_of(written, board)
        values = {str(written.get(key)).casefold() for key in self.typed[:-1]}
        return min(place, place[::-1]) if self.takes == "path" else sorted(place), values

    def _item(self, place: Place, text: str, board: Board) -> Json:
        at = " ".join(map(str, place))
        if self.takes == "outside" and self.where == "line":
            at = f"r{place[0].row}" if 1 <= place[0].row <= board.rows else f"c{place[0].col}"
        words = re.findall(r"[^\s,>]+", text)
        if not words:
            with suppress(PuzzleError):
                self.field.read_item(at)
                return at
        if len(words) != len(self.typed) and (words or not self._may_be_bare(at)):
            raise PuzzleError(f"type {self.asks or 'nothing'} for this {self.name}")
        return {self.where: at, **dict(zip(self.typed, words, strict=False))} if self.where else at

    def _may_be_bare(self, at: str) -> bool:
        try:
            self.field.read_item({self.where: at})
        except PuzzleError:
            return not self.waits
        return True

    def _text(self, item: Json) -> str:
        values = [item[key] for key in self.typed if key in item] if isinstance(item, dict) else []
        parts = (part for value in values for part in (value if isinstance(value, list | tuple) else [value]))
        return " ".join(map(str, parts))


class Switch(Tool[Listed]):
    """An item that has no place, and is there or not."""

    def __init__(self, name: str, item: object) -> None:
        super().__init__(name, "nothing")
        self.item = item

    def things(self, value: Listed, board: Board) -> list[Thing]:
        return [Thing(self.name, ())] if self.item in value else []

    def put(self, value: Listed, board: Board, place: Place, text: str) -> Listed:
        return value if self.item in value else (*value, self.item)

    def remove(self, value: Listed, board: Board, thing: Thing) -> Listed:
        return tuple(item for item in value if item != self.item)


def inferred(field: "Items[Any]") -> Iterator[Placing]:
    """For items that are only cells, the reader shows what they are: lines, edges or single cells."""
    for takes, cells in _TRIED:
        with suppress(Exception):  # a plug-in's reader may refuse in any way
            item = field.read_item(cells)
            if field.name and field.write_item(item) == cells:
                noun = " ".join(_CELL.sub("", field.name(item)).replace("_", " ").split())
                yield Placing(field, noun or field.key.replace("_", " "), takes)
                return
