"""The next step from a solver's own position, told a little at a time."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from attrs import Factory, define

from deducer.basics.bits import union
from deducer.basics.board import Cells, around, cells_in, first_cell
from deducer.basics.clock import Clock, Progress
from deducer.basics.words import agree, count, listed, named
from deducer.engine.ladder import Ladder
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.engine.result import json_head
from deducer.engine.toolbox import Toolbox
from deducer.errors import OutOfTime
from deducer.exact.solver import ExactSolver
from deducer.fields.base import whole_number
from deducer.fields.entries import POSITION, shown
from deducer.model.state import State
from deducer.model.variables import Fact, Json
from deducer.puzzle import Puzzle
from deducer.reasoning.steps import Needs, Step, needed, replay

WHERE, TECHNIQUE, WHOLE_STEP = 1, 2, 3
_MOST_NAMED = 4
_NO_STEP = {
    "solved": "The puzzle is solved.",
    "multiple": "No step can be found from here: the puzzle has more than one solution.",
    "unsolvable": "The puzzle has no solution, so there is no step to hint at.",
    "timeout": "Out of time before a step was found.",
}


@define(eq=False, repr=False)
class Hint:
    puzzle: Puzzle
    level: int
    state: State
    """The position, as it was given."""
    status: Literal["step", "wrong", "solved", "multiple", "unsolvable", "timeout"] = "timeout"
    wrong: list[Fact] = Factory(list)
    steps: list[Step] = Factory(list)
    """The next step. If it only rubs out candidates, those that lead on from it to an entry come after."""

    @property
    def cells(self) -> Cells:
        """Where to look."""
        if self.steps:
            return _where(self.steps[0])[1]
        return self.wrong[0].var.cells if self.wrong else 0

    @property
    def text(self) -> str:
        """As much as the level allows."""
        if self.wrong:
            others = f" So {agree(len(self.wrong) - 1, 'is', 'are')} {count(len(self.wrong) - 1, 'other')}."
            return f"This entry is wrong: {self.wrong[0]}.{others if len(self.wrong) > 1 else ''}"
        if not self.steps:
            return _NO_STEP[self.status]
        step, *later = self.steps
        if self.level == WHOLE_STEP:
            return "\n".join([str(step), *(f"Then: {other}" for other in later)])
        return _where(step)[0] + (f" Try this technique: {step.title}." if self.level == TECHNIQUE else "")

    def to_dict(self) -> dict[str, Json]:
        step = self.steps[0] if self.steps else None
        return {
            **json_head(self.puzzle, self.status),
            "level": self.level,
            "text": self.text,
            "wrong": [fact.to_dict() for fact in self.wrong],
            "cells": list(map(str, cells_in(self.cells))),
            "technique": step.technique if step and self.level >= TECHNIQUE else None,
            "step": step.to_dict() if step and self.level == WHOLE_STEP else None,
            "then": [later.to_dict() for later in self.steps[1:] if self.level == WHOLE_STEP],
        } | ({"ignored": list(self.puzzle.ignored)} if self.puzzle.ignored else {})

    def __repr__(self) -> str:
        return self.text


def hint(
    puzzle: Puzzle,
    position: Json = None,
    *,
    level: int = WHERE,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> Hint:
    """Point out a wrong entry, or else the next step: at level 1 where to look, at 2 the technique, at 3 all of it.

    `position` takes the place of the file's, and is written in the same way.
    """
    level = whole_number(level, WHERE, WHOLE_STEP, "a level")
    model, options, clock = puzzle.model, Options(timeout=timeout), Clock(timeout, progress)
    entries = POSITION.facts((puzzle if position is None else puzzle.with_keys(position=position))[POSITION], model)
    report = Hint(puzzle, level, shown(model, entries))
    with suppress(OutOfTime):
        solver = ExactSolver(model, clock)
        if not solver.find():
            report.status = "unsolvable"
        elif not solver.find(entries):
            report.status, report.wrong = "wrong", _wrong(entries, solver)
        else:
            report.state = model.start.after(entries)[0]
            _find_step(report, Ladder(Toolbox(model, options, clock), report.state))
    return report


def _wrong(entries: Sequence[Fact], solver: ExactSolver) -> list[Fact]:
    """The entries that no solution shares with the sound ones before them."""
    solution, sound, wrong = solver.find(), list[Fact](), []
    for fact in entries:
        if other := solution if solution and solution.knows(fact) else solver.find([*sound, fact]):
            solution = other
            sound.append(fact)
        else:
            wrong.append(fact)
    return wrong


def _find_step(report: Hint, ladder: Ladder) -> None:
    steps: list[Step] = []
    for step in ladder.climb():
        if (step.after.placed & ~step.before.placed) & union(var.bit for var in step.touched() if var.answer):
            needs = Needs([*step.facts, *(fact for mark in step.upkeep for fact in mark.because)])
            report.status, report.steps = "step", replay([*needed(steps, needs), step], report.state)
            return
        steps.append(step)
    report.status = "solved" if ladder.status == "unique" else "timeout" if ladder.status == "timeout" else "multiple"


def _where(step: Step) -> tuple[str, Cells]:
    """Where to look, in words and in cells, without the conclusion."""
    local = [rule for rule in step.rules if rule.where]
    if not step.cases and step.kind != "search" and 0 < len(local) <= _MOST_NAMED:
        return f"Look at {listed(local)}.", union(rule.where for rule in local)
    cells = step.deduction.look or union(fact.var.cells for fact in step.facts if step.kind != "search")
    if 0 < cells.bit_count() <= _MOST_NAMED:
        return f"Look at {named(cells)}.", cells
    if cells := union(fact.var.cells for fact in step.changes):
        cell = first_cell(cells)
        return f"Look near {cell}.", cell.bit | around(cell.bit) & step.before.model.board.all
    return f"Think about {step.changes[0].var}.", 0
