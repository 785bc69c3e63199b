"""Planting a puzzle of any genre: an answer first, and then the clues that are true of it.

Where those leave a solver stuck, the rooms, the clues or the answer are changed there.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from deducer.basics.bits import mask_of, union
from deducer.basics.board import Cells, around, cells_in, first_cell
from deducer.catalog.genre import Genre
from deducer.errors import PuzzleError
from deducer.fields.rectangles import Rectangles
from deducer.model.state import State
from deducer.puzzle import Puzzle
from deducer.workbench.clues import cell_of
from deducer.workbench.draft_solves import QUICK
from deducer.workbench.generating.layouts import blank, labelled, redrawn, rooms_field, traded
from deducer.workbench.generating.planting import can_be_thinned, climbed
from deducer.workbench.generating.thinning import is_solved
from deducer.workbench.places import edited
from deducer.workbench.recipe import PlantingOptions, random_solution
from deducer.workbench.true_clues import Answer, true_clues, with_those_that_fit

_TRADES_TRIED = 12
"""For one that keeps the answer."""
_REDRAWINGS_TRIED = 4
"""For one that has an answer."""
_LIKELY_CLUES = 3
"""Where many would do, as for a number that lies, the larger ones give too much away."""


class Plan(NamedTuple):
    blank: Puzzle
    solution: State
    puzzle: Puzzle


def planted(genre: Genre, planting: PlantingOptions) -> Puzzle | None:
    empty = blank(genre, planting)
    if not empty:
        return None
    if empty.is_draft and planting.symmetry:
        raise PuzzleError(f"{genre.name} cannot be generated with a symmetry")
    plan = _with_clues(empty, _any_solution(empty, planting), planting)
    if not plan:
        return None
    if not plan.puzzle.clues and not rooms_field(genre):
        raise PuzzleError(f"{genre.name} needs a Recipe to be generated: no clue could be read off an answer")
    if can_be_thinned(plan.puzzle) and not planting.needs_easy_steps and is_solved(plan.puzzle, QUICK, planting.clock):
        return plan.puzzle
    puzzle = climbed(plan, lambda plan: plan.puzzle, lambda plan, stuck: _changed(plan, stuck, planting), planting)
    return _blurred(puzzle, planting) if puzzle and empty.is_draft else puzzle


def plant_numbers(genre: Genre, planting: PlantingOptions) -> Puzzle:
    """Any solution of an empty grid, with every number that is true of it."""
    empty = blank(genre, planting)
    plan = empty and _with_clues(empty, _any_solution(empty, planting), planting)
    if not plan:
        raise PuzzleError(f"{genre.name} cannot be generated: its clues are not just numbers in a grid")
    return plan.puzzle


def _any_solution(empty: Puzzle, planting: PlantingOptions) -> State:
    solution = random_solution(empty.model, planting)
    if not solution:
        size = planting.size
        raise PuzzleError(f"{empty.genre.name} cannot be generated: an empty {size}x{size} grid has no solution")
    return solution


def _with_clues(empty: Puzzle, solution: State, planting: PlantingOptions) -> Plan | None:
    answer, chance = Answer(solution), planting.chance
    [found] = true_clues(empty, [answer], planting.clock)
    edits = [chance.choice(own[:_LIKELY_CLUES]) if len(own) > 1 else own[0] for own in found.values()]
    if not empty.is_draft:
        return Plan(empty, solution, with_those_that_fit(empty, edits, answer, planting.clock))
    draft = with_those_that_fit(empty, chance.sample(edits, len(edits)), answer, planting.clock)
    with suppress(PuzzleError):  # a finished puzzle may need a clue where none is true
        puzzle = draft.with_keys(draft=None)
        return Plan(empty, solution, puzzle) if answer.solves(puzzle, planting.clock) else None
    return None


def _changed(plan: Plan, stuck: Cells, planting: PlantingOptions) -> Plan:
    field = rooms_field(plan.puzzle.genre)
    changes: list[Callable[[Plan, Cells, PlantingOptions], Plan | None]] = []
    if plan.puzzle.clues:
        changes.append(_with_another_answer)
    if field and not isinstance(field, Rectangles):
        changes += [_with_other_rooms, _with_other_rooms_and_answer]
    return (planting.chance.choice(changes)(plan, stuck, planting) if changes else None) or plan


def _with_another_answer(plan: Plan, stuck: Cells, planting: PlantingOptions) -> Plan | None:
    """The same, but round one cell that is stuck."""
    middle = planting.chance.choice(cells_in(stuck)).bit
    free = middle | around(middle)
    if planting.chance.random() < 0.5:
        free |= around(free)
    kept = [fact for fact in Answer(plan.solution).facts(plan.blank.model) if not fact.var.cells & free]
    solution = random_solution(plan.blank.model, planting, kept)
    return _with_clues(plan.blank, solution, planting) if solution else None


def _with_other_rooms(plan: Plan, stuck: Cells, planting: PlantingOptions) -> Plan | None:
    """A cell changes rooms in a way that keeps the answer. If it was stuck, that may well rule out a rival."""
    field, answer = rooms_field(plan.puzzle.genre), Answer(plan.solution)
    assert field
    rooms = list(map(mask_of, plan.puzzle[field].rooms().values()))
    clues = mask_of(filter(None, map(cell_of, plan.puzzle.clues)))
    near = stuck if planting.chance.random() < 0.8 else stuck | (around(stuck) & plan.puzzle.model.board.all)
    for _ in range(_TRADES_TRIED):
        others = traded(rooms, near & ~clues or near, planting)
        if not others:
            return None
        keys = {field.key: labelled(others, planting.size)}
        with suppress(PuzzleError):  # the genre may refuse such a room
            puzzle = plan.puzzle.with_keys(**keys)
            if not answer.solves(puzzle, planting.clock):
                continue
            empty = plan.blank.with_keys(**keys) if puzzle.clues else puzzle
            if clues & ~_first_cells(others) and not clues & ~_first_cells(rooms):
                # A room has another first cell, and that is where its number belongs.
                solution = random_solution(empty.model, planting, answer.facts(empty.model))
                return _with_clues(empty, solution, planting) if solution else None
            return Plan(empty, plan.solution, puzzle)
    return None


def _first_cells(rooms: Sequence[Cells]) -> Cells:
    return mask_of(map(first_cell, rooms))


def _with_other_rooms_and_answer(plan: Plan, stuck: Cells, planting: PlantingOptions) -> Plan | None:
    """Some answers have a rival however the walls run, so rooms are also redrawn with no regard for it."""
    field = rooms_field(plan.blank.genre)
    assert field
    rooms = list(map(mask_of, plan.blank[field].rooms().values()))
    for _ in range(_REDRAWINGS_TRIED):
        others = (planting.chance.random() < 0.5 and traded(rooms, stuck, planting)) or redrawn(rooms, stuck, planting)
        free = stuck | union(set(others) - set(rooms))
        try:
            empty = plan.blank.with_keys(**{field.key: labelled(others, planting.size)})
        except PuzzleError:  # the genre may refuse such a room
            continue
        kept = [fact for fact in Answer(plan.solution).facts(empty.model) if not fact.var.cells & free]
        if solution := random_solution(empty.model, planting, kept):
            return _with_clues(empty, solution, planting)
    return None


def _blurred(puzzle: Puzzle, planting: PlantingOptions) -> Puzzle:
    """A clue that cannot be taken away may still lose its number."""
    for name in planting.chance.sample(list(puzzle.clues), len(puzzle.clues)):
        vaguer = edited(puzzle, [(name, "?")])
        if vaguer and is_solved(vaguer, planting.hardest, planting.clock):
            puzzle = vaguer
    return puzzle
