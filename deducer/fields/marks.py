"""One thing that a solver marks, in words: `r1c2 is 5`, `r3c4 not centre`, `edge r1c1 r1c2 is wall`."""

import re
from collections.abc import Mapping
from contextlib import suppress

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells, cell_named
from deducer.basics.words import some
from deducer.errors import PuzzleError, unknown
from deducer.fields.base import expected, table
from deducer.model.model import Model
from deducer.model.variables import Fact, Json, Values, Var

_CELLS = r"r[0-9]+c[0-9]+(?: r[0-9]+c[0-9]+)*"
_MARK = re.compile(rf"(.+?) ?(?:(!=|\u2260|\bis not\b|\bnot\b)|=|\bis\b) ?(.+)|({_CELLS}) (.+)")


def mark_text(raw: Json) -> str:
    """From text, or from a change as the JSON of a step has it."""
    if isinstance(raw, Mapping):
        parts = table(raw, ["var"], ["is", "not"])
        if len(parts) == 2:
            verb, values = next(item for item in parts.items() if item[0] != "var")
            raw = f"{parts['var']} {verb} {'/'.join(map(str, values)) if isinstance(values, list | tuple) else values}"
    if not isinstance(raw, str) or not _MARK.fullmatch(" ".join(raw.lower().split())):
        raise expected('a mark such as "r1c2 is 5" or "r1c2 not 3/4"', raw)
    return " ".join(raw.split())


def marked(model: Model, raw: Json) -> Fact:
    """A variable is named as in JSON, or by its cells alone. Then it is the first of theirs that has such values."""
    match = _MARK.fullmatch(mark_text(raw).lower())
    assert match
    name, words = match[1] or match[4], re.split(r" ?/ ?|,? or |, ?", match[3] or match[5])
    variables = _named(model, name)
    for var in variables:
        values = [_value(model, var, word.removeprefix("a ")) for word in words]
        if all(values):
            return var.without(union(values)) if match[2] else var.within(union(values))
    labels = dict.fromkeys(str(var.label(value)) for var in variables if var.supposed for value in bits(var.full))
    known = labels or map(variables[0].label, bits(variables[0].full))
    raise PuzzleError(f"{name}: {expected(some(known, 12, 'or'), '/'.join(words))}")


def _named(model: Model, name: str) -> list[Var]:
    by_name, by_cells = model.view(_variables)
    if name in by_name:
        return [by_name[name]]
    place = re.fullmatch(rf"(?:(\w+) )??({_CELLS})", name)
    if place:
        cells = mask_of(map(cell_named, place[2].split()))
        found = [var for var in by_cells.get(cells, ()) if var.name.startswith(place[1] or "")]
        if found:
            return found
        if not place[1]:
            raise PuzzleError(f"the puzzle has nothing to mark at {name}")
    kinds = {re.sub(" r[0-9]+c[0-9]+.*", "", other): other for other in reversed(by_name)}
    raise unknown("thing to mark", name, list(kinds.values())[-12:])


def _variables(model: Model) -> tuple[dict[str, Var], dict[Cells, list[Var]]]:
    by_cells: dict[Cells, list[Var]] = {}
    for var in sorted(model.variables, key=lambda var: not var.answer):
        by_cells.setdefault(var.cells, []).append(var)
    return {var.name.lower(): var for var in model.variables}, by_cells


def _value(model: Model, var: Var, word: str) -> Values:
    """By its label, or as the grid of a position may spell it. 0 if it is none of the variable's."""
    values = mask_of(value for value in bits(var.full) if str(var.label(value)).lower() == word)
    if values:
        return values
    answer, board = next((it for it in model.answers if var.answer and id(it) == id(var.layer)), None), model.board
    rows = [[word if cell.bit == var.cells else None for cell in board.row(row + 1)] for row in range(board.rows)]
    with suppress(PuzzleError):
        return dict(answer.read(rows)).get(var, 0) if answer and not word.isdigit() else 0
    return 0
