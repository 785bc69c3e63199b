"""Digits that tell of other digits: indexing and counting circles."""

from collections.abc import Callable
from functools import partial

from deducer import kit
from deducer.basics.board import Cell
from deducer.model.drawings import Printed
from deducer.model.variables import Fact
from deducer.shapes import Shade, Token, Tone

from ._reading import Path, cell_items, clues, group, line_items
from .houses import outlined
from .patterns import Tied

COLUMN_INDEXERS, ROW_INDEXERS, BOX_INDEXERS = (cell_items(f"{kind}_indexers") for kind in ("column", "row", "box"))
COUNTING_CIRCLES = line_items("counting_circles", "counting circles", lambda raw: group(raw, 1))


def _points(place: int, own: int, marked: int, target: int) -> bool:
    return (marked == place) == (target == own)


def _add_indexers(
    puzzle: kit.Puzzle, model: kit.Model, field: kit.Items[Cell], tone: Tone, house_of: Callable[[Cell], Path]
) -> None:
    """The house holds the marked cell's own number once, so each pointing works both ways."""
    digits, noun = model.layer(kit.Digits), field.key.replace("_indexers", " indexer")
    for name, cell in clues(field, puzzle[field], digits, lambda cell: (cell,)):
        if len(house := house_of(cell)) != digits.size:
            raise kit.PuzzleError(f"{name}: {cell} is in no box or region of {digits.size} cells", key=field.key)
        own, title = house.index(cell) + 1, f"the {noun} at {cell}"
        for place, other in enumerate(house, 1):
            words = f"is {place} exactly when {own} is in", f"is {own} exactly when {place} is in"
            if other != cell:
                model.add(
                    Tied(digits, (cell, other), title, name, [(cell, other)], partial(_points, place, own), words)
                )
    model.drawings.append(Printed(model, [Shade(cell, tone, noun[0], noun) for cell in puzzle[field]]))


@kit.addon(kit.DIGIT_ADDONS, COLUMN_INDEXERS)
def column_indexers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit V in a red cell of column C puts C in column V of the same row."""
    _add_indexers(puzzle, model, COLUMN_INDEXERS, "red", lambda cell: model.board.row(cell.row))


@kit.addon(kit.DIGIT_ADDONS, ROW_INDEXERS)
def row_indexers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit V in a blue cell of row R puts R in row V of the same column."""
    _add_indexers(puzzle, model, ROW_INDEXERS, "blue", lambda cell: model.board.column(cell.col))


@kit.addon(kit.DIGIT_ADDONS, BOX_INDEXERS)
def box_indexers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit V in a green cell, the P-th of its box in reading order, puts P in the V-th cell of that box."""
    boxes = {cell: tuple(sorted(box.cells)) for box in outlined(model) for cell in box.cells}
    _add_indexers(puzzle, model, BOX_INDEXERS, "green", lambda cell: boxes.get(cell, ()))


def _is_circled(digit: int, title: str, fact: Fact) -> str:
    return f"{digit} is {('neither in nor out of', 'not in', 'in', 'perhaps in')[fact.values]} {title}"


@kit.addon(kit.DIGIT_ADDONS, COUNTING_CIRCLES)
def counting_circles(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit in a circle is in exactly that many circles of its set."""
    digits, sets = model.layer(kit.Digits), puzzle[COUNTING_CIRCLES]
    for number, (name, cells) in enumerate(clues(COUNTING_CIRCLES, sets, digits, tuple), 1):
        title, shares = "the circles" + f" of set {number}" * (len(sets) > 1), []
        for digit in digits.values:
            noun, facts = f"the circled {digit}s", [digits[cell].is_(digit) for cell in cells]
            used = model.variable(f"{name} {digit}", 0b11, noun=noun, phrase=partial(_is_circled, digit, title))
            for times in (0, 1):
                model.add(
                    kit.Count(f"the count of {title}", facts, digit * times, source=name), only_if=used.is_(times)
                )
            shares.append(kit.Worth(digit.__mul__, used))
        model.add(kit.Sum(f"the number of {title}", shares, len(cells), source=name))
        text = str(number) * (len(sets) > 1)
        model.drawings.append(Printed(model, [Token((cell,), mark=text or "o", meaning=title) for cell in cells]))
