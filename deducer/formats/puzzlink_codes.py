"""How puzz.link writes each key of a puzzle into the body of a link."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from deducer.basics.bits import mask_of
from deducer.basics.board import DOWN, RIGHT, Board, Cell, cells_in
from deducer.basics.edges import Edges
from deducer.errors import PuzzleError
from deducer.fields.base import cell_names
from deducer.fields.grid import Grid
from deducer.formats.lz_string import damaged
from deducer.model.variables import Json

_LARGEST_NUMBER = 0xFFF
_ARROWS = "^v<>"
_ARROW_TOKEN = re.compile(r"[a-z+]|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}")
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

Border = tuple[Cell, Cell]


class Code(NamedTuple):
    read: Callable[[str, Board], tuple[Json, str]]
    """The value of the key, and the rest of the body."""
    write: Callable[[Json, Board], str]


CodeByRooms = Callable[[Grid], Code]
"""That of a key which is written room by room."""


def _rows(cells: Sequence[str], board: Board) -> str:
    return "\n".join(" ".join(cells[start : start + board.cols]) for start in range(0, len(board.cells), board.cols))


class Places(NamedTuple):
    """Clues in a row, with a letter from g on for a run of empty places. The last may overrun by `pad`."""

    pattern: str
    decode: Callable[[str], Sequence[str]]
    encode: Callable[[str], str]
    pad: int = 0

    def read(self, body: str, wanted: int) -> tuple[list[str], str]:
        clues: list[str] = []
        tokens = re.compile(f"[g-z.]|{self.pattern}")
        end = 0
        while len(clues) < wanted and (token := tokens.match(body, end)):
            end, text = token.end(), token[0]
            if text >= "g":
                clues += "." * (ord(text) - ord("f"))
            else:
                clues += "?" if text == "." else self.decode(text)
        _check_length(clues, wanted, body[end:], self.pad)
        return clues[:wanted], body[end:]

    def write(self, clues: Sequence[str]) -> str:
        return _with_runs(clues, lambda clue: "." if clue == "?" else self.encode(clue), "g")


def _check_length(clues: Sequence[str], wanted: int, rest: str, pad: int = 0) -> None:
    if len(clues) < wanted and rest:
        raise damaged("its clues do not decode")
    if not wanted <= len(clues) <= wanted + pad:
        raise damaged(f"it describes {len(clues)} cells of {wanted}")


def _with_runs(clues: Sequence[str], written: Callable[[str], str], one: str) -> str:
    """The letters from `one` to z stand for so many empty places."""
    letters = DIGITS[DIGITS.index(one) :]
    body = ""
    for is_empty, group in groupby(clues, ".".__eq__):
        if is_empty:
            whole, rest = divmod(len(list(group)), len(letters))
            body += "z" * whole + (letters[rest - 1] if rest else "")
        else:
            body += "".join(map(written, group))
    return body


def by_cell(pattern: str, decode: Callable[[str], Sequence[str]], encode: Callable[[str], str], pad: int = 0) -> Code:
    """Clues in reading order, with a letter from g on for a run of empty cells. The last may overrun by `pad`."""
    places = Places(pattern, decode, encode, pad)

    def read(body: str, board: Board) -> tuple[str, str]:
        cells, rest = places.read(body, len(board.cells))
        return _rows(cells, board), rest

    return Code(read, lambda grid, board: places.write(grid.split()))


def _number(clue: str) -> str:
    number = int(clue)
    if number > _LARGEST_NUMBER:
        raise PuzzleError(f"puzz.link cannot hold a clue of {number}")
    digits = f"{number:x}"
    signs = {1: "", 2: "-", 3: "+"}  # by how many digits follow
    return signs[len(digits)] + digits


def _packed(text: str, length: int, base: int, width: int) -> tuple[list[int], str]:
    """So many numbers below `base`, `width` of them to a character, and the rest of the text."""
    used = -(-length // width)
    if len(text) < used or any(char not in DIGITS[: base**width] for char in text[:used]):
        raise damaged("it is cut off, or its clues do not decode")
    digits = [int(char, 36) // base**place % base for char in text[:used] for place in reversed(range(width))]
    return digits[:length], text[used:]


def _pack(digits: Sequence[int], base: int, width: int) -> str:
    text = "".join(map(str, digits))
    return "".join(DIGITS[int(text[at : at + width].ljust(width, "0"), base)] for at in range(0, len(text), width))


def _read_pearls(body: str, board: Board) -> tuple[str, str]:
    digits, rest = _packed(body, len(board.cells), 3, 3)
    return _rows([".WB"[digit] for digit in digits], board), rest


def _inner_edges(board: Board) -> list[list[Border]]:
    """Those between left and right neighbours, and then those between upper and lower, each in reading order."""
    sides = zip((RIGHT, DOWN), Edges.within(board.all), strict=True)
    return [[(cell, cell.step(way)) for cell in cells_in(cells)] for way, cells in sides]


def _unpack_borders(body: str, board: Board) -> tuple[list[Border], str]:
    borders = []
    for edges in _inner_edges(board):
        walls, body = _packed(body, len(edges), 2, 5)
        borders += [edge for edge, is_wall in zip(edges, walls, strict=True) if is_wall]
    return borders, body


def _pack_borders(is_border: Callable[[Cell, Cell], bool], board: Board) -> str:
    return "".join(_pack([int(is_border(*edge)) for edge in edges], 2, 5) for edges in _inner_edges(board))


def _read_rooms(body: str, board: Board) -> tuple[str, str]:
    borders, rest = _unpack_borders(body, board)
    right = mask_of(cell for cell, other in borders if cell.row == other.row)
    down = mask_of(cell for cell, other in borders if cell.col == other.col)
    areas = Edges.within(board.all).less(Edges(right, down)).areas(board.all)
    rooms = {cell: str(n) for n, room in enumerate(areas, 1) for cell in cells_in(room)}
    return _rows([rooms[cell] for cell in board.cells], board), rest


def _write_rooms(rooms: str, board: Board) -> str:
    label = dict(zip(board.cells, rooms.split(), strict=True))
    return _pack_borders(lambda cell, other: label[cell] != label[other], board)


def _read_whole_rooms(body: str, board: Board) -> tuple[str, str]:
    """For a genre in which a wall counts even with one room on both sides."""
    rooms, rest = _read_rooms(body, board)
    if _write_rooms(rooms, board) + rest != body:
        raise PuzzleError("it has a wall with one room on both sides, which a grid of rooms cannot hold")
    return rooms, rest


def _room_numbers(rooms: Grid) -> Code:
    """One place for each room. A number goes in its room's first cell."""
    cells = list(rooms.rooms().values())

    def read(body: str, board: Board) -> tuple[str, str]:
        tokens, rest = NUMBER_PLACES.read(body, len(cells))
        numbers = {room[0]: token for room, token in zip(cells, tokens, strict=True) if token != "?"}
        return _rows([numbers.get(cell, ".") for cell in board.cells], board), rest

    def write(grid: str, board: Board) -> str:
        token = dict(zip(board.cells, grid.split(), strict=False))
        numbers = [{token.get(cell, ".") for cell in room} - {"."} for room in cells]
        if any(len(own) > 1 for own in numbers):
            raise PuzzleError("puzz.link cannot hold two numbers in one room")
        return NUMBER_PLACES.write([own.pop() if own else "." for own in numbers])

    return Code(read, write)


def _read_arrows(body: str, board: Board) -> tuple[str, str]:
    cells: list[str] = []
    end = 0
    while len(cells) < len(board.cells) and (token := _ARROW_TOKEN.match(body, end)):
        end, text = token.end(), token[0]
        if text.isalpha():
            cells += "." * (ord(text) - ord("a") + 1)
        elif text == "+" or text[1] == "." or int(text[0]) % 5 == 0:
            cells += "?"  # a number with no arrow says nothing
        else:
            cells.append(f"{int(text[1:], 16)}{_ARROWS[int(text[0]) % 5 - 1]}")
    _check_length(cells, len(board.cells), body[end:])
    return _rows(cells, board), body[end:]


def _write_arrows(grid: str, board: Board) -> str:
    def written(clue: str) -> str:
        if clue == "?":
            return "0."
        number, direction = int(clue[:-1]), _ARROWS.index(clue[-1]) + 1
        return f"{direction}{number:x}" if number < 16 else f"{direction + 5}{number:x}"

    return _with_runs(grid.split(), written, "a")


def _read_given_borders(body: str, board: Board) -> tuple[list[str], str]:
    """A link that has none may stop before them."""
    borders, rest = _unpack_borders(body, board) if body else ([], "")
    return list(map(cell_names, borders)), rest


def _write_given_borders(borders: Iterable[str], board: Board) -> str:
    given = set(borders)
    return _pack_borders(lambda cell, other: cell_names((cell, other)) in given, board)


def borders_in_file(lines: list[str], board: Board) -> list[str]:
    """In a file's block of edges, an X marks a border that is given. All else is the solver's."""
    edges = [edge for edges in _inner_edges(board) for edge in edges]
    marks = " ".join(lines).split()[: len(edges)]
    if marks and len(marks) < len(edges):
        raise PuzzleError("the pzprv3 file is cut off among its borders")
    return [cell_names(edge) for edge, mark in zip(edges, marks, strict=False) if mark.endswith("X")]


def _read_count(body: str, board: Board) -> tuple[str, str]:
    number, _, rest = body.partition("/")
    return number, rest


NUMBER_PLACES = Places(
    r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}", lambda token: [str(int(token.lstrip("+-"), 16))], _number
)
NUMBERS = by_cell(*NUMBER_PLACES)
ARROWS = Code(_read_arrows, _write_arrows)
WHOLE_ROOMS = Code(_read_whole_rooms, _write_rooms)
ROOM_NUMBERS: CodeByRooms = _room_numbers
UP_TO_FOUR = by_cell("[0-9a-e]", lambda token: str(int(token, 16) % 5) + "." * (int(token, 16) // 5), str, pad=2)
PEARLS = Code(_read_pearls, lambda grid, board: _pack(list(map(".WB".index, grid.split())), 3, 3))
ROOMS = Code(_read_rooms, _write_rooms)
BORDERS = Code(_read_given_borders, _write_given_borders)
COUNT = Code(_read_count, lambda number, board: f"{number}/")
