"""Killer cages and little killers."""

from collections.abc import Iterable
from typing import NamedTuple

from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Board, Cell, cell_named
from deducer.catalog.genre import addon
from deducer.errors import PuzzleError, unknown
from deducer.fields.base import Items, expected, table, whole_number
from deducer.fields.clues import CAGES, LARGEST_SUM
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rules.digits.houses import NoRepeat
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.rules.sums.linear import CellSum, DistinctSum
from deducer.shapes import Cage, Label, Line, Shape

DIAGONALS = {"up-left": UP + LEFT, "up-right": UP + RIGHT, "down-left": DOWN + LEFT, "down-right": DOWN + RIGHT}


class LittleKillerClue(NamedTuple):
    start: Cell
    direction: str
    total: int

    @staticmethod
    def read(raw: Json) -> "LittleKillerClue":
        entry = table(raw, ["from", "direction", "sum"])
        if not isinstance(entry["direction"], str):
            raise expected('a direction such as "down-left"', entry["direction"])
        direction = "-".join(entry["direction"].lower().replace("_", " ").split())
        if direction not in DIAGONALS:
            raise unknown("direction", entry["direction"], DIAGONALS)
        return LittleKillerClue(
            cell_named(entry["from"]), direction, whole_number(entry["sum"], 1, LARGEST_SUM, "a sum")
        )

    def write(self) -> Json:
        return {"from": str(self.start), "direction": self.direction, "sum": self.total}


def _little_killers_at(place: tuple[Cell, ...], model: Model) -> Iterable[Json]:
    start, digits = place[0], model.layer(Digits)
    if start in model.board:
        return
    for direction, way in DIAGONALS.items():
        length = len(model.board.ray(start, way))
        for total in range(max(length * digits.low, 1), length * digits.high + 1):
            yield LittleKillerClue(start, direction, total).write()


def _typed_little_killer(place: tuple[Cell, ...], text: str, board: Board) -> Json:
    """With no direction, it points along the longer diagonal."""
    longest = max(DIAGONALS, key=lambda direction: len(board.ray(place[0], DIAGONALS[direction])))
    *direction, total = text.split() or [""]
    return {"from": str(place[0]), "direction": " ".join(direction) or longest, "sum": total}


LITTLE_KILLERS = Items(
    "little_killers",
    LittleKillerClue.read,
    LittleKillerClue.write,
    lambda clue: f"little killer {clue.start}",
    at=_little_killers_at,
).edited_as(
    "little killer",
    "outside",
    "from",
    ["direction", "sum"],
    asks="the sum, after a direction such as down-left if there are two",
    example="12",
    make=_typed_little_killer,
)


class PlainCage(NoRepeat):
    """A cage with no sum."""

    clue_name: str

    @property
    def clue(self) -> str:
        return self.clue_name

    def draw(self, state: State) -> Iterable[Shape]:
        yield Cage(self.mask)


class KillerCage(DistinctSum, PlainCage):
    def draw(self, state: State) -> Iterable[Shape]:
        yield Cage(self.mask, str(self.total))


class LittleKiller(CellSum):
    start: Cell
    clue_name: str

    @property
    def clue(self) -> str:
        return self.clue_name

    def draw(self, state: State) -> Iterable[Shape]:
        yield Line((self.start, self.cells[0]), "black", width=0.03, arrowhead=True)
        yield Label(self.start, str(self.total))


@addon(DIGIT_ADDONS, CAGES)
def killer(puzzle: Puzzle, model: Model) -> None:
    """Digits do not repeat in a cage, and add up to its sum if it has one."""
    digits = model.layer(Digits)
    CAGES.check(puzzle[CAGES], model.board)
    for name, (cells, total) in CAGES.named(puzzle[CAGES]).items():
        cells, title = tuple(sorted(cells)), f"the cage at {name.removeprefix('cage ')}"
        if total:
            model.add(KillerCage(digits=digits, cells=cells, title=title, total=total, clue_name=name))
        else:
            model.add(PlainCage(digits, cells, title, name))


@addon(DIGIT_ADDONS, LITTLE_KILLERS)
def little_killer(puzzle: Puzzle, model: Model) -> None:
    """A number outside the grid is the sum of the diagonal that its arrow points along. Digits may repeat there."""
    digits = model.layer(Digits)
    for name, (start, direction, total) in LITTLE_KILLERS.named(puzzle[LITTLE_KILLERS]).items():
        if start in model.board:
            raise PuzzleError(f"{name}: expected a cell just outside the board, such as r0c4", key=LITTLE_KILLERS.key)
        cells = model.board.ray(start, DIAGONALS[direction])
        if not cells:
            raise PuzzleError(f"{name}: going {direction}, it does not enter the board", key=LITTLE_KILLERS.key)
        title = f"the diagonal from {cells[0]} to {cells[-1]}" if len(cells) > 1 else f"the diagonal at {cells[0]}"
        model.add(LittleKiller(digits, cells, title, total, start, name))
