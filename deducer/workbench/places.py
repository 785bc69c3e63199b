"""The clues that could go somewhere, as the keys of the puzzle's file list them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from deducer.basics.board import DOWN, RIGHT, Board, blocks, cell_at, cells_in
from deducer.basics.words import listed
from deducer.errors import PuzzleError, unknown
from deducer.fields.base import Edit, Field, Place, cell_list, expected
from deducer.fields.sides import SIDES
from deducer.formats.base import key_name
from deducer.formats.toml import inline
from deducer.model.variables import Json
from deducer.puzzle import Puzzle, fields_of

Names = str | Iterable[str] | None


def places_named(name: object, board: Board) -> list[Place]:
    """Some cells, a place outside such as `top c2`, or both ends of a line such as `c2`."""
    text = " ".join(name.lower().split()) if isinstance(name, str) else ""
    line = re.fullmatch("(?:(?P<side>top|bottom|left|right) ?)?(?P<axis>[rc])(?P<number>[0-9]+)", text)
    if line:
        board.line(line["axis"] + line["number"])  # it refuses one that is off the board
        sides = [side for side in SIDES if side.name(1).endswith(f"{line['axis']}1")]
        ends = [side for side in sides if line["side"] in (None, side.key)]
        if ends:
            return [(side.spot(int(line["number"]), board),) for side in ends]
    elif re.fullmatch("(r[0-9]+c[0-9]+[ ,]*)+", text):
        place = cell_list(text)
        first = place[0]
        if len(place) > 1 or first.row > board.rows + 1 or first.col > board.cols + 1:
            for cell in place:
                board.cell(str(cell))
        return [place]
    raise expected('a place such as "r3c4", "r3c4 r3c5", "top c2" or "c2"', name)


def every_place(board: Board) -> list[Place]:
    """Each cell, each place just outside, each edge and each corner."""
    frame = (cell_at(row, col) for row in range(board.rows + 2) for col in range(board.cols + 2))
    outside = [cell for cell in frame if cell not in board]
    edges = [(cell, cell.step(way)) for cell in board.cells for way in (RIGHT, DOWN) if cell + way in board]
    corners = [tuple(cells_in(block)) for block in blocks(board.all)]
    return [*((cell,) for cell in (*board.cells, *outside)), *edges, *corners]


class Candidates:
    """Each clue that could be written at some places, or anywhere, whether or not it would leave a solution.

    The kinds are the keys in `only`. By default they are those of the genre and those that the puzzle uses, or, at
    a place where none of these can go, any. A large board has millions, so each is made only when it is asked for.
    """

    def __init__(self, puzzle: Puzzle, at: Names = None, only: Names = None) -> None:
        board, fields = puzzle.model.board, fields_of(puzzle.genre)
        self._puzzle = puzzle
        self._places = [place for name in _names(at) for place in places_named(name, board)] or every_place(board)
        keys = [key_name(key) for key in _names(only)]
        wrong = [key for key in keys if key not in fields]
        if wrong:
            raise unknown("kind of clue", wrong[0], kinds_at(puzzle, every_place(board)))
        used = [*puzzle.genre.fields, *(field for field in fields.values() if puzzle[field] != field.default)]
        self._fields = self._with_clues_here([fields[key] for key in keys] or used)
        if at and not keys and not self._fields:
            self._fields = self._with_clues_here(fields.values())
        if not self._fields:
            where = listed(_names(at), "or") if at else "any place"
            kinds = listed(keys, "or") if keys else "clue"
            raise PuzzleError(f"{puzzle.genre.name} has no {kinds} that can go at {where}")

    def __iter__(self) -> Iterator[Edit]:
        return (edit for _, edit in self.with_progress())

    def with_progress(self) -> Iterator[tuple[float, Edit]]:
        """Each once, after the share of the places that come before it."""
        seen: set[str] = set()
        rounds = len(self._fields) * len(self._places)
        for number, (field, place) in enumerate(product(self._fields, self._places)):
            for edit in _edits(self._puzzle, field, [place]):
                if repr(edit) not in seen:
                    seen.add(repr(edit))
                    yield number / rounds, edit

    def blanks(self) -> set[str]:
        """The names of the clues of these kinds that are only a `?`."""
        clues = (clue for field in self._fields for clue in field.clues(self._puzzle[field]).items())
        return {name for name, clue in clues if clue == "?"}

    def _with_clues_here(self, fields: Iterable[Field[Any]]) -> list[Field[Any]]:
        return [field for field in dict.fromkeys(fields) if any(_edits(self._puzzle, field, self._places))]


def kinds_at(puzzle: Puzzle, places: list[Place]) -> list[str]:
    """The keys that have clues for any of these places."""
    return [key for key, field in fields_of(puzzle.genre).items() if any(_edits(puzzle, field, places))]


def is_addition(edit: Edit, clues: Mapping[str, Json]) -> bool:
    """It takes the place of none of these clues, unless it gives a `?` its number."""
    name, clue = edit
    return name not in clues or (clues[name] == "?" and clue != "?")


def edited(puzzle: Puzzle, edits: Iterable[Edit]) -> Puzzle | None:
    """None if the genre refuses the edits."""
    try:
        return puzzle.with_clues(edits)
    except PuzzleError:
        return None


def in_words(puzzle: Puzzle, name: str, clue: Json) -> str:
    if clue is None:
        return f"remove {name}"
    shown = inline(clue) if isinstance(clue, dict) else clue
    if name in puzzle.clues:
        return f"keep {shown} at {name}" if clue == puzzle.clues[name] else f"change {name} to {shown}"
    return f"add {shown} to {name}" if name in fields_of(puzzle.genre) else f"put {shown} at {name}"


def _names(names: Names) -> list[str]:
    if names is None:
        return []
    return list(names) if isinstance(names, list | tuple | set) else [str(names)]


def _edits(puzzle: Puzzle, field: Field[Any], places: list[Place]) -> Iterator[Edit]:
    for place in places:
        yield from field.could_hold(puzzle[field], place, puzzle.model)
