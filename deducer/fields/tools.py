"""How a key is edited by hand. The desk makes its editor of these, and knows no genre.

A tool works on the value of one key and builds no model, so it can write what the genre would refuse.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from deducer.basics.board import Board, Cell
from deducer.shapes import Tone

T = TypeVar("T")
Place = tuple[Cell, ...]
"""Where a clue may go: a cell, one just outside the board, or several, such as the two beside an edge."""
Takes = Literal["cell", "outside", "edge", "corner", "point", "path", "group", "paint", "nothing"]
"""The places of a tool. A `point` is a cell, an edge or a corner. The cells of a `path` are in order."""
Brush = tuple[str, str, Tone | None]
"""What a setter calls it, the text that it paints, and its colour."""


class Thing(NamedTuple):
    """Something on the board that can be chosen, retyped and removed."""

    name: str
    place: Place
    text: str = ""


class Tool(ABC, Generic[T]):
    asks = ""
    """What may be typed, in words."""
    example = ""
    """Some text that it takes."""
    waits = False
    """Nothing is put down until its text has been typed."""
    is_one_key = False
    """Its text is one character, which needs no Enter."""
    is_common = False
    """It is offered before those of other add-ons."""
    brushes: Sequence[Brush] = ()

    def __init__(self, name: str, takes: Takes) -> None:
        self.name, self.takes = name, takes

    def fits(self, place: Place, board: Board) -> bool:
        if self.takes == "outside":
            return len(place) == 1 and place[0] not in board
        return all(cell in board for cell in place) and (self.takes != "cell" or len(place) == 1)

    @abstractmethod
    def things(self, value: T, board: Board) -> list[Thing]: ...

    @abstractmethod
    def put(self, value: T, board: Board, place: Place, text: str) -> T:
        """With a thing added, in the stead of any that it would duplicate. Text that is no clue is refused."""

    @abstractmethod
    def remove(self, value: T, board: Board, thing: Thing) -> T:
        """With no trace of it."""

    def change(self, value: T, board: Board, thing: Thing, place: Place, text: str) -> T:
        return self.put(self.remove(value, board, thing), board, place, text)
