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
from deducer.formats.lz_string import damaged
from deducer.model.variables import Json

_LONGEST_RUN, _LARGEST_NUMBER = 20, 0xFFF
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

Border = tuple[Cell, Cell]


class Code(NamedTuple):
    read: Callable[[str, Board], tuple[Json, str]]
    """The value of the key, and the rest of the body."""
    write: Callable[[Json, Board], str]


def _rows(cells: Sequence[str], board: Board) -> str:
    return "\n".join(" ".join(cells[start : start + board.cols]) for start in range(0, len(board.cells), board.cols))


def by_cell(pattern: str, decode: Callable[[str], Sequence[str]], encode: Callable[[str], str], pad: int = 0) -> Code:
    """Clues in reading order, with a letter from g on for a run of empty cells. The last may overrun by `pad`."""

    def read(body: str, board: Board) -> tuple[str, str]:
        cells: list[str] = []
        wanted = len(board.cells)
        tokens = re.compile(f"[g-z.]|{pattern}")
        end = 0
        while len(cells) < wanted and (token := tokens.match(body, end)):
            end, text = token.end(), token[0]
            if text >= "g":
                cells += "." * (ord(text) - ord("f"))
            else:
                cells += "?" if text == "." else decode(text)
        if len(cells) < wanted and body[end:]:
            raise damaged("its clues do not decode")
        if not wanted <= len(cells) <= wanted + pad:
            raise damaged(f"it describes {len(cells)} cells of {wanted}")
        return _rows(cells, board), body[end:]

    def write(grid: str, board: Board) -> str:
        body = ""
        for is_empty, group in groupby(grid.split(), ".".__eq__):
            if is_empty:
                whole, rest = divmod(len(list(group)), _LONGEST_RUN)
                body += "z" * whole + (chr(ord("f") + rest) if rest else "")
            else:
                body += "".join("." if clue == "?" else encode(clue) for clue in group)
        return body

    return Code(read, write)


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


NUMBERS = by_cell(r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}", lambda token: [str(int(token.lstrip("+-"), 16))], _number)
UP_TO_FOUR = by_cell("[0-9a-e]", lambda token: str(int(token, 16) % 5) + "." * (int(token, 16) // 5), str, pad=2)
PEARLS = Code(_read_pearls, lambda grid, board: _pack(list(map(".WB".index, grid.split())), 3, 3))
ROOMS = Code(_read_rooms, _write_rooms)
BORDERS = Code(_read_given_borders, _write_given_borders)
COUNT = Code(_read_count, lambda number, board: f"{number}/")
