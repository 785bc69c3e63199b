"""What the variant keys share: reading cells and lines, and checking them against the board."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

from deducer.basics.board import Cell, cell_named
from deducer.basics.words import count
from deducer.errors import PuzzleError
from deducer.fields.base import Items, cell_list, cell_names, table, whole_number
from deducer.model.model import Model
from deducer.model.variables import Json, Var
from deducer.rules.digits.layer import Digits
from deducer.rules.sums.linear import unknown_total
from deducer.shapes import HUES, Shade

T = TypeVar("T")
Path = tuple[Cell, ...]
HIGHEST_DIGIT = 50


class Valued(NamedTuple):
    """Cells with a number. It is 0 where the file leaves it to the rule."""

    cells: Path
    value: int


def group(raw: Json, least: int = 2) -> Path:
    """Different cells."""
    cells = cell_list(raw)
    for cell in cells:
        if cells.count(cell) > 1:
            raise PuzzleError(f"{cell} is listed twice")
    return _enough(cells, least)


def path(raw: Json, least: int = 2) -> Path:
    """The cells along a line, which may come back to one of them later."""
    cells = cell_list(raw)
    for cell, following in pairwise(cells):
        if cell == following:
            raise PuzzleError(f"{cell} is listed twice in a row")
    return _enough(cells, least)


def path_or_loop(raw: Json) -> Path:
    """A line that visits no cell twice, unless to close a loop."""
    cells = path(raw)
    group(cell_names(cells[1:] if cells[0] == cells[-1] else cells))
    return cells


def edge(raw: Json) -> Path:
    cells = cell_list(raw)
    if len(cells) != 2 or cells[0].distance(cells[1]) != 1:
        raise PuzzleError(f"expected two cells that share an edge, found {cell_names(cells):.40}")
    return cells


def _enough(cells: Path, least: int) -> Path:
    if len(cells) < least:
        raise PuzzleError(f"expected at least {least} cells in one string, found {count(len(cells), 'cell')}")
    return cells


def cell_items(key: str, noun: str) -> Items[Cell]:
    """A list of cells. Each is a clue, such as `odd r1c1`."""
    return Items(key, cell_named, str, lambda cell: f"{key} {cell}").edited_as(noun, "cell")


def line_items(key: str, noun: str, read: Callable[[Json], Path] = path) -> Items[Path]:
    """A list of lines. Each is a clue, named by its first cell."""
    return Items(key, read, cell_names, lambda cells: f"{noun} {cells[0]}")


def group_items(key: str, noun: str, least: int = 2) -> Items[Path]:
    """A list of groups of cells, whose order means nothing."""
    return line_items(key, noun, partial(group, least=least)).edited_as(noun, "group")


def valued(raw: Json, read: Callable[[Json], Path], cells_key: str, value_key: str, least: int = 1) -> Valued:
    """Bare cells, or a table that may give them a number."""
    if isinstance(raw, str | list | tuple):
        return Valued(read(raw), 0)
    entries = table(raw, [cells_key], [value_key])
    value = whole_number(entries[value_key], least, HIGHEST_DIGIT, f"a {value_key}") if value_key in entries else 0
    return Valued(read(entries[cells_key]), value)


def write_valued(item: Valued, cells_key: str, value_key: str) -> Json:
    return {cells_key: cell_names(item.cells), value_key: item.value} if item.value else cell_names(item.cells)


def valued_lines(key: str, noun: str, value_key: str, read: Callable[[Json], Path], least: int = 1) -> Items[Valued]:
    """A list of lines, each of which may give a number in place of the usual one."""
    return Items(
        key,
        partial(valued, read=read, cells_key="line", value_key=value_key, least=least),
        partial(write_valued, cells_key="line", value_key=value_key),
        lambda line: f"{noun} {line.cells[0]}",
    ).edited_as(noun, "path", "line", [value_key], asks=f"the {value_key}, if it is not the usual one")


def clues(
    field: Items[T], items: tuple[T, ...], digits: Digits, cells_of: Callable[[T], Path]
) -> Iterator[tuple[str, T]]:
    """The items with their clue names, once their cells are seen to be on the board."""
    for name, item in field.named(items).items():
        with blamed(field, name):
            for cell in cells_of(item):
                digits.board.cell(str(cell))
        yield name, item


@contextmanager
def blamed(field: Items[T], name: str) -> Iterator[None]:
    """Lay a refusal at the door of one clue."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}", key=field.key) from None


def check_fits(field: Items[T], name: str, cells: Path, digits: Digits) -> None:
    """For cells whose digits all differ."""
    if len(cells) > digits.size:
        raise PuzzleError(f"{name} has {len(cells)} cells, and there are only {digits.size} digits", key=field.key)


def counting_digits(model: Model, key: str) -> Digits:
    """For a rule in which a digit is a place in a line, or a number of cells."""
    digits = model.layer(Digits)
    if not digits.is_plain:
        raise PuzzleError(f"{key} needs digits that run from 1 to {digits.size}", key=key)
    return digits


def shared_total(model: Model, name: str, groups: Sequence[Path], title: str) -> Var:
    """The one sum that each of some groups of a clue makes."""
    digits = model.layer(Digits)
    most = digits.high * min(map(len, groups))
    return unknown_total(model, name, most, noun=f"the sum of {title}", least=min(digits.low, 1))


def shaded(cells: Path, number: int, meaning: str) -> tuple[Shade, ...]:
    """One of several shaded shapes, with a colour and a letter of its own."""
    letter = ascii_lowercase[number % len(ascii_lowercase)]
    return tuple(Shade(cell, HUES[number % len(HUES)], letter, meaning) for cell in cells)


def line_title(noun: str, cells: Path) -> str:
    return f"the {noun} through {cells[0]}" if cells[0] == cells[-1] else f"the {noun} from {cells[0]} to {cells[-1]}"
