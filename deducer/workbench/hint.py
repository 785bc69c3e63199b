"""The next step from a solver's own position, told a little at a time."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Literal

from attrs import Factory, define, evolve

from deducer.basics.bits import mask_of, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.clock import Clock, Progress
from deducer.basics.words import agree, capital, count, listed
from deducer.engine.finder import Finder
from deducer.engine.ladder import Ladder
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.engine.result import json_head, json_ignored
from deducer.engine.second_opinion import Mistake, first_false_step, without_its_technique
from deducer.engine.toolbox import Toolbox
from deducer.errors import OutOfTime, PuzzleError
from deducer.exact.solver import ExactSolver
from deducer.fields.base import cell_list, whole_number
from deducer.fields.entries import POSITION, shown
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var
from deducer.puzzle import Puzzle
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.steps import Move, Needs, Step, needed, replay
from deducer.telling.names import with_names
from deducer.telling.pointers import what_to_try, where_to_look
from deducer.telling.weights import Weights
from deducer.workbench.review import Player

WHERE, TECHNIQUE, WHOLE_STEP = 1, 2, 3
_HIGHEST_LEVEL = 999
_NO_STEP = {
    "solved": "The puzzle is solved.",
    "given": "That is given.",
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
    status: Literal["step", "wrong", "solved", "given", "multiple", "unsolvable", "timeout"] = "timeout"
    entries: list[Fact] = Factory(list)
    wrong: list[Fact] = Factory(list)
    steps: list[Step] = Factory(list)
    """The next step. If it only rubs out candidates, those that lead on from it to an entry come after.

    For a cell or a wrong entry, they are all the steps that it rests on."""
    offers: list[Step] = Factory(list)
    """If they were asked for, all the steps that could be taken now, easiest first."""
    is_explanation: bool = False
    """Its steps are the reason for one cell, and are given all at once."""
    mistakes: list[Mistake] = Factory(list)
    """False steps that the exact solver caught. The hint does without their techniques."""

    @property
    def cells(self) -> Cells:
        """Where to look."""
        if self.wrong:
            return self.wrong[0].var.cells
        return where_to_look(self._idea).cells if self.steps else 0

    @property
    def _idea(self) -> Step:
        """The first step, or the one that it proves a lemma for."""
        return next(step for step in self.steps if not step.lemma)

    @property
    def shown(self) -> list[Step]:
        """The steps that the level gives away: from 3 on, one more for each. A lemma comes with its step."""
        if self.level < WHOLE_STEP:
            return []
        ends = [number for number, step in enumerate(self.steps, 1) if not step.lemma]
        is_all = self.is_explanation or self.level - WHOLE_STEP >= len(ends)
        return self.steps if is_all else self.steps[: ends[self.level - WHOLE_STEP]]

    @property
    def text(self) -> str:
        """As much as the level allows."""
        if self.offers:
            return "\n".join(map(self._told, self.offers))
        steps = [f"Then: {step}" if number else str(step) for number, step in enumerate(self.shown)]
        return "\n".join(filter(None, [self.opening, *steps]))

    @property
    def opening(self) -> str:
        """What comes before any step that is shown."""
        if self.wrong:
            others = f" So {agree(len(self.wrong) - 1, 'is', 'are')} {count(len(self.wrong) - 1, 'other')}."
            why = " This is why." if self.shown else ""
            return f"You have it that {self.wrong[0]}, and that is wrong.{others if len(self.wrong) > 1 else ''}{why}"
        if not self.steps:
            return _NO_STEP[self.status]
        return "" if self.shown else self._told(self._idea)

    def _told(self, step: Step) -> str:
        if self.level >= WHOLE_STEP:
            return str(step)
        where = where_to_look(step).words
        return f"{where} {what_to_try(step)}" if self.level == TECHNIQUE else where

    def to_dict(self) -> dict[str, Json]:
        step = self.steps[0] if self.steps else None
        return {
            **json_head(self.puzzle, self.status),
            "notes": [*self.puzzle.notes, *map(str, self.mistakes)],
            "level": self.level,
            "text": self.text,
            "wrong": [fact.to_dict() for fact in self.wrong],
            "cells": list(map(str, cells_in(self.cells))),
            "technique": self._idea.technique if step and self.level >= TECHNIQUE else None,
            "step": step.to_dict() if step and self.level >= WHOLE_STEP else None,
            "then": [later.to_dict() for later in self.steps[1:] if self.level >= WHOLE_STEP],
            "offers": [offer.to_dict() for offer in self.offers if self.level >= WHOLE_STEP],
            **json_ignored(self.puzzle),
        }

    def __repr__(self) -> str:
        return self.text


def hint(
    puzzle: Puzzle,
    position: Json = None,
    *,
    level: int | None = None,
    cell: str | None = None,
    every: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> Hint:
    """Point out a wrong entry, or else the next step: at level 1 where to look, at 2 the technique, at 3 all of it.
    Each higher level adds a step, up to the next entry.

    `position` takes the place of the file's, and is written in the same way. With `cell`, the steps are those that
    settle that cell or edge, and with `every`, all that are on offer. The level is then 3, and otherwise 1.
    """
    if cell is not None and every:
        raise PuzzleError("ask for one cell or for all the steps, not both")
    usual = WHOLE_STEP if cell is not None or every else WHERE
    level = whole_number(usual if level is None else level, WHERE, _HIGHEST_LEVEL, "a level")
    model, options, clock = puzzle.model, Options(timeout=timeout), Clock(timeout, progress)
    with_position = puzzle if position is None else puzzle.with_keys(position=position)
    entries = POSITION.facts(with_position[POSITION], model)
    report = Hint(puzzle, level, shown(model, entries), entries=entries, is_explanation=cell is not None)
    asked = [] if cell is None else _variables_at(model, cell)
    with suppress(OutOfTime):
        solver = ExactSolver(model, clock)
        if not solver.find():
            report.status = "unsolvable"
            return report
        solution = solver.find(entries)
        if not solution:
            report.status, report.wrong = "wrong", _wrong(entries, solver)
            if level >= WHOLE_STEP:
                _say_why(report, entries, asked, options, clock)
            return report
        while True:
            toolbox = Toolbox(model, options, clock)
            steps = _explain(report, asked, entries, solver, toolbox) if asked else _find_step(report, entries, toolbox)
            if every and report.steps:
                report.offers = _offers(Finder(toolbox, report.state)) or report.steps[:1]
            false_step = first_false_step([*steps, *report.offers], solution)
            if not false_step:
                report.steps = list(with_names(report.steps))
                break
            report = evolve(report, steps=[], offers=[], mistakes=[*report.mistakes, Mistake(false_step)])
            options = without_its_technique(false_step, options)
    return report


def _say_why(report: Hint, entries: list[Fact], asked: list[Var], options: Options, clock: Clock) -> None:
    """The steps from the sound entries that go against a wrong one: that which was asked about, or else the first."""
    model = report.puzzle.model
    report.wrong.sort(key=lambda fact: fact.var not in asked)
    wrong = report.wrong[0]
    state, _ = model.start.after(fact for fact in entries if fact not in report.wrong)
    solution = ExactSolver(model, clock).find(state.facts())
    assert solution
    toolbox = Toolbox(model, options, clock)
    steps = _at_sight(wrong, entries, report.wrong, model) or _steps_to([wrong.opposite], state, toolbox)[0]
    if not first_false_step(steps, solution):
        report.steps, report.is_explanation = list(with_names(steps)), True


def _at_sight(wrong: Fact, entries: list[Fact], all_wrong: list[Fact], model: Model) -> list[Step]:
    """The step, if it is ruled out by a pencil mark that goes without saying, as a repeated digit is."""
    sound = [*model.givens, *(fact for fact in entries if fact not in all_wrong)]
    _, upkeep = State.blank(model).after(sound)
    for fact, rule, because in upkeep:
        if fact.var is wrong.var and not fact.values & wrong.values:
            text = capital(f"{listed(because)}, so by {rule}, {fact}.")
            move = Move("pencil-mark", "At sight", 1.0, Deduction([fact], rules=[rule], facts=because, text=text))
            return [move.made(State.blank(model).knowing(sound))]
    return []


def _steps_to(facts: list[Fact], state: State, toolbox: Toolbox) -> tuple[list[Step], list[Step]]:
    """The steps that some facts rest on, or none if logic does not reach them; and every step that was taken."""
    named = Toolbox(toolbox.model, evolve(toolbox.options, max_chain=0, search=False), toolbox.clock)
    steps = Player(named, state).reasons(facts[0]) if len(facts) == 1 else None
    taken: list[Step] = []
    if not steps:
        ladder = Ladder(toolbox, state)
        taken += takewhile(lambda step: any(map(step.before.is_news, facts)), ladder.climb())
        steps = needed(taken, Needs(facts))
        taken += filter(None, [ladder.reason])
    toolbox.clock.check()
    steps = replay(steps, state)
    is_settled = steps and not any(map(steps[-1].after.is_news, facts))
    return steps if is_settled else [], taken


def _variables_at(model: Model, name: str) -> list[Var]:
    """What a cell or an edge holds, or for a cell that holds nothing itself, its edges."""
    cells = mask_of(model.board.cell(str(cell)) for cell in cell_list(name))
    around_it = [var for var in model.variables if var.answer and var.cells and not cells & ~var.cells]
    if not around_it:
        raise PuzzleError(f"the puzzle has nothing to find at {name}")
    return [var for var in around_it if var.cells == cells] or around_it


def _explain(report: Hint, asked: list[Var], entries: list[Fact], solver: ExactSolver, toolbox: Toolbox) -> list[Step]:
    """By one deduction and its notes if that can be, or else by what a solve needs on its way there.

    The result is every step that was taken.
    """
    model, cells = toolbox.model, union(var.cells for var in asked)
    state, _ = model.start.after(entries)
    if all(map(state.is_placed, asked)):  # the solver asks why their own entry is right
        state, _ = model.start.after(fact for fact in entries if not fact.var.cells & cells)
    report.state = state
    asked = [var for var in asked if not state.is_placed(var)]
    solution = solver.find(state.facts())
    assert solution
    facts = list(map(solution.fact, asked))
    taken: list[Step] = []
    if not facts:
        report.status = "given"
    elif any(solver.find([*state.facts(), fact.opposite]) for fact in facts):
        report.status = "multiple"
    else:
        report.steps, taken = _steps_to(facts, state, toolbox)
        report.status = "step" if report.steps else "multiple"
    return [*taken, *report.steps]


def _offers(finder: Finder) -> list[Step]:
    """Of those that conclude the same, the easiest."""
    moves = (move for technique in finder.toolbox.reach for move in finder.moves(technique))
    steps = sorted((move.made(finder.state) for move in moves), key=lambda step: step.difficulty)
    found: dict[frozenset[Fact], Step] = {}
    for step in steps:
        found.setdefault(frozenset(step.after.fact(fact.var) for fact in step.changes), step)
    return list(found.values())


def _wrong(entries: Sequence[Fact], solver: ExactSolver) -> list[Fact]:
    """The entries that no solution shares with the sound ones before them."""
    solution = solver.find()
    assert solution
    sound: list[Fact] = []
    wrong = []
    for fact in entries:
        other = solver.find_with(fact, sound, solution)
        if other:
            solution = other
            sound.append(fact)
        else:
            wrong.append(fact)
    return wrong


def _find_step(report: Hint, entries: list[Fact], toolbox: Toolbox) -> list[Step]:
    """The result is every step that was taken."""
    report.state, _ = toolbox.model.start.after(entries)
    ladder = Ladder(toolbox, report.state)
    steps: list[Step] = []
    for step in ladder.climb():
        if (step.after.placed & ~step.before.placed) & union(var.bit for var in step.touched() if var.answer):
            needs = Needs([*step.facts, *(fact for mark in step.upkeep for fact in mark.because)])
            report.status, report.steps = (
                "step",
                replay(_idea_first([*needed(steps, needs), step], report.state), report.state),
            )
            return [*steps, step]
        steps.append(step)
    if ladder.status == "unique":
        report.status = "solved"
    elif ladder.status != "timeout":
        report.status = "multiple"
    return [*steps, *filter(None, [ladder.reason])]


def _idea_first(steps: list[Step], state: State) -> list[Step]:
    """Of the steps that read the same from the position itself, the one that finds most goes to the front."""

    def is_on_offer(step: Step) -> bool:
        read = (var for rule in step.rules for var in rule.variables)
        return all(map(state.knows, step.facts)) and all(step.before[var] == state[var] for var in read)

    gains = dict(zip(steps, Weights(steps).gains, strict=True))
    first = max(filter(is_on_offer, steps), key=lambda step: gains[step] * step.difficulty, default=steps[0])
    moved = replay([first, *(step for step in steps if step is not first)], state)
    return moved if all(step.changes for step in moved) else steps
