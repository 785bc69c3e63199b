"""What a solver has written on a finished board, read off its drawing. Solution codes and answer checks rest on it."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from deducer.basics.board import Cell
from deducer.errors import PuzzleError
from deducer.model.state import State
from deducer.shapes import Bridge, Edge, Label, Line, Pencil, Segment, Shade, Token, straight_line

Kind = Literal["digits", "signs", "shading", "lines", "bridges", "borders"]
Spot = tuple[Cell, ...]
"""A cell, or two that touch, in reading order."""
DARK = ("water", "shaded", "black")


class Written(NamedTuple):
    """Where a genre has several kinds, only the first, since solvers often keep the others in their heads."""

    kind: Kind
    marks: dict[Spot, str]
    """Each digit or sign, or else what the shade is called."""

    def code(self, line: Sequence[Cell]) -> str:
        if self.kind == "digits":
            return "".join(self.marks.get((cell,), "") for cell in line)
        if self.kind in ("signs", "shading"):
            return "".join(str(int((cell,) in self.marks)) for cell in line)
        if self.kind == "bridges":
            return "".join(self.marks.get(pair, "0") for pair in pairwise(line))
        breaks = [(pair in self.marks) == (self.kind == "borders") for pair in pairwise(line)]
        runs = groupby(sum(breaks[:place]) for place in range(len(line)))
        return "".join(str(len(list(run))) for _, run in runs)

    @property
    def code_rule(self) -> str:
        """What `code` gives for a line."""
        if self.kind in ("signs", "shading"):
            return f"1 for each cell that is {next(iter(self.marks.values()), 'shaded')}, and 0 for each other cell"
        return {
            "digits": "the digits",
            "lines": "the length of each run of cells that the line joins, with 1 for a cell by itself",
            "bridges": "the number of lines that run from each cell to the next, 0 included",
            "borders": "the number of cells from each border to the next, the ends of the grid included",
        }[self.kind]


def written(solution: State) -> Written:
    model = solution.model
    blank, shapes = set(model.draw(State.blank(model))), list(model.draw(solution))
    new = [shape for shape in shapes if shape not in blank]
    if open_cells := {shape.cell for shape in blank if isinstance(shape, Pencil)}:
        givens = {fact.var.cells for fact in model.givens}
        labels = (shape for shape in shapes if isinstance(shape, Label) and shape.style != "note")
        held = (it for it in labels if (it.cell in open_cells and it.style == "entry") or it.cell.bit in givens - {0})
        return Written("digits", {(label.cell,): label.text for label in held})
    loop = [shape for shape in shapes if isinstance(shape, Segment) and shape.is_on]
    kinds: dict[Kind, dict[Spot, str]] = {
        "signs": {it.cells: it.meaning for it in new if isinstance(it, Token) and it.mark == "*" and it.form == "none"},
        "shading": {(it.cell,): it.meaning or it.tone for it in new if isinstance(it, Shade) and it.tone in DARK},
        "lines": {tuple(sorted(pair)): "" for it in new if isinstance(it, Line) for pair in pairwise(it.cells)}
        | {(it.cell, it.other): "" for it in loop if not it.on_borders},
        "bridges": {
            pair: str(it.links)
            for it in shapes
            if isinstance(it, Bridge) and it.links
            for pair in pairwise(straight_line(it.cell, it.other))
        },
        "borders": {(it.cell, it.other): "" for it in loop}
        or {tuple(sorted((it.cell, it.other))): "" for it in shapes if isinstance(it, Edge) and it.style == "wall"},
    }
    for kind, marks in kinds.items():
        if marks:
            return Written(kind, marks)
    if not any(var.answer and var.cells for var in model.variables):
        raise PuzzleError(
            "this genre's solution is not drawn on the board, so there is no code to read off it, and no answer check"
        )
    return Written("shading", {})
