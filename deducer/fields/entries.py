"""What a person writes on a board: the `solution` that a setter intends, or the `position` that a solver has reached.

Either is one grid, or a table with the keys of the genre's solution and `marks` for all else. They are read against a
model only when asked for, so a draft whose solution is out of date still loads.
"""

from collections.abc import Iterable, Iterator, Mapping

from deducer.basics.bits import union
from deducer.basics.board import Board
from deducer.errors import PuzzleError, unknown
from deducer.fields.base import Field, expected
from deducer.fields.grid import Grid
from deducer.fields.marks import mark_text, marked
from deducer.fields.pasted_grid import split_cells
from deducer.model.model import Answer, Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var

Written = tuple[tuple[str, str], ...]
"""Keys of the solution with their text. A lone grid has the key ""."""

_EITHER, _MARKS = "/", "marks"


class Entries(Field[Written]):
    def __init__(self, key: str) -> None:
        super().__init__(key, ())

    def read(self, raw: Json) -> Written:
        is_marks = isinstance(raw, list | tuple) and raw and isinstance(raw[0], str | Mapping)
        parts = raw.items() if isinstance(raw, Mapping) else [(_MARKS if is_marks else "", raw)]
        given = ((str(key).lower(), part) for key, part in parts if part is not None)
        texts = ((key, _marks(part) if key == _MARKS else _text(part)) for key, part in given)
        return tuple((key, text) for key, text in texts if text)

    def write(self, value: Written) -> Json:
        parts = {key: text.splitlines() if key == _MARKS else text for key, text in value}
        return parts[""] if list(parts) == [""] else parts

    def facts(self, value: Written, model: Model) -> list[Fact]:
        answers = {answer.key: answer for answer in model.answers}
        facts: list[Fact] = []
        for key, text in value:
            try:
                if key == _MARKS:
                    facts += [marked(model, mark) for mark in text.splitlines()]
                elif key and key not in answers:
                    raise unknown("key", key, [*answers, _MARKS])
                else:
                    facts += _facts(answers[key] if key else model.answers[0], text, model.board)
            except PuzzleError as error:
                place = f"{self.key}.{key}" if key in (*answers, _MARKS) else self.key
                raise PuzzleError(f"{place}: {error}", key=self.key) from None
        return list(dict.fromkeys(facts))


SOLUTION, POSITION = Entries("solution"), Entries("position")


def shown(model: Model, entries: Iterable[Fact] = ()) -> State:
    """The givens and some entries as they are written, with nothing worked out. A given outranks an entry."""
    state = State.blank(model).knowing(model.givens)
    return state.knowing(filter(state.allows, entries))


def _marks(raw: Json) -> str:
    """One a line."""
    marks = [line for line in raw.splitlines() if line.strip()] if isinstance(raw, str) else raw
    if not isinstance(marks, list | tuple):
        raise expected('a list of marks, such as ["r1c2 not 5"]', raw)
    return "\n".join(map(mark_text, marks))


def _text(raw: Json) -> str:
    """Rows as tidy lines. A single word, such as a cell's name, stays one."""
    if isinstance(raw, Mapping):
        rows = [[*str(ends).split(), str(number)] for ends, number in raw.items()]  # bridges
    elif isinstance(raw, str):
        rows = [raw.split()] if len(raw.split()) == 1 else split_cells(raw, words=True)
    elif isinstance(raw, list | tuple) and all(isinstance(row, list | tuple) for row in raw):
        rows = [["." if entry is None else "".join(str(entry).split()) or "." for entry in row] for row in raw if row]
    elif isinstance(raw, list | tuple) and all(isinstance(row, str) for row in raw):
        rows = [row.split() for row in raw]  # the lines of a loop
    else:
        raise expected("rows of cells in triple quotes", raw)
    if len(rows) == 1 and len(rows[0]) == 1:
        return rows[0][0]
    return str(Grid(tuple(map(tuple, rows))))


def _facts(answer: Answer, text: str, board: Board) -> Iterator[Fact]:
    words = [line.split() for line in text.splitlines()]
    if "\n" not in text:
        if len(text) != board.rows * board.cols:
            yield from answer.read(text)
            return
        text = text if _takes_zero(answer, board) else text.replace("0", ".")  # a sudoku line
        words = [list(text[start : start + board.cols]) for start in range(0, len(text), board.cols)]
    yield from answer.read([[None if _EITHER in word else _entry(word) for word in row] for row in words])
    for r, row in enumerate(words):
        for c, word in enumerate(row):
            if _EITHER in word:
                yield from _pencil_marks(answer, board, r, c, word.split(_EITHER))


def _takes_zero(answer: Answer, board: Board) -> bool:
    try:
        return bool(list(answer.read([[0] * board.cols] * board.rows)))
    except PuzzleError:
        return False


def _entry(word: str) -> Json:
    if word == ".":
        return None
    return int(word) if word.isascii() and word.isdigit() and len(word) < 7 else word


def _pencil_marks(answer: Answer, board: Board, r: int, c: int, words: list[str]) -> Iterator[Fact]:
    """`1/2/5`: what holds whichever of them the cell is."""
    cases: list[dict[Var, int]] = []
    for word in filter(None, words):
        rows: list[list[Json]] = [[None] * board.cols for _ in range(board.rows)]
        rows[r][c] = _entry(word)
        cases.append(dict(answer.read(rows)))
    if not cases:
        return
    for var in cases[0]:
        yield var.within(union(case.get(var, var.full) for case in cases))
