"""Planting a twist: plant its base genre, and change the clues until they fit the twist's rules."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from deducer.catalog.genre import Genre
from deducer.errors import PuzzleError
from deducer.fields.grid import Grid, GridField
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rules.liars import OneLie
from deducer.workbench.clues import bare, cell_of, without
from deducer.workbench.draft_solves import QUICK, solutions_of
from deducer.workbench.generating.thinning import is_solved
from deducer.workbench.recipe import PlantingOptions, Recipe, offers, random_solution

_TRIES = 40
"""At changing the clues of one planting. After so many, a new one is likelier to do."""


def twist_recipe(twist: Genre, base: Recipe) -> Recipe:
    def plant(planting: PlantingOptions) -> Puzzle | None:
        plain = base.plant(planting)
        return plain and _twisted(twist, plain, planting)

    return evolve(base, name=twist.name, plant=plant)


def _twisted(twist: Genre, plain: Puzzle, planting: PlantingOptions) -> Puzzle | None:
    first = _as_twist(twist, plain)
    if first.model.clues_only_restrict and not solutions_of(first, planting.clock, 1):
        blank = bare(first, first.clues, planting.clock)
        answer = random_solution(blank.model, planting)
        if not answer:
            return None
        [true_clues] = offers(blank, [answer], planting.clock)
        first = blank.with_clues(edit for offer in true_clues for edit in offer)
    for puzzle in _variations(first, planting):
        if _is_fit(puzzle, planting):
            puzzle = _with_new_clues(puzzle, plain, planting)
            return puzzle if puzzle.model.clues_only_restrict else _thinned(puzzle, planting)
    return None


def _as_twist(twist: Genre, plain: Puzzle) -> Puzzle:
    """The same clues. One that the twist has no token for becomes the first that it has, as a pearl turns grey."""
    data = plain.to_dict() | {"genre": twist.name}
    for field in twist.fields:
        if field.required and field.key not in data:
            raise PuzzleError(f"{twist.name} needs a Recipe to be generated: {plain.genre.name} has no {field.key!r}")
        if isinstance(field, GridField) and field.key in data and field not in plain.genre.fields:
            data[field.key] = str(_in_tokens_of(field, plain))
    return Puzzle.from_dict(data)


def _in_tokens_of(field: GridField, plain: Puzzle) -> Grid:
    grid = plain[field]
    for cell, token in list(grid.filled()):
        allowed = [clue for _, clue in field.could_hold(grid, (cell,), plain.model)]
        if allowed and token not in allowed:
            grid = grid.with_token(cell, allowed[0])
    return grid


def _variations(puzzle: Puzzle, planting: PlantingOptions) -> Iterator[Puzzle]:
    """The puzzle itself, and then others with a clue changed: one of each set that must have a liar, or else any."""
    yield puzzle
    choices = [rule.liar.names for rule in puzzle.model.rules_of(OneLie)] or [list(puzzle.clues)]
    for _ in range(_TRIES):
        names = [planting.chance.choice(names) for names in choices if names]
        others = {name: _near_clues(puzzle, name) for name in names}
        edits = [(name, planting.chance.choice(clues)) for name, clues in others.items() if clues]
        with suppress(PuzzleError):  # the genre may refuse a clue there
            yield puzzle.with_clues(edits)


def _other_clues(puzzle: Puzzle, name: str) -> list[Json]:
    """What could stand in place of a clue in a grid."""
    cell, own = cell_of(name), puzzle.clues.get(name)
    if not cell:
        return []
    edits = (edit for field in puzzle.genre.fields for edit in field.could_hold(puzzle[field], (cell,), puzzle.model))
    return [clue for place, clue in edits if place == name and clue != own]


def _near_clues(puzzle: Puzzle, name: str) -> list[Json]:
    """A number changes by one or two, which leaves most of the solution as it is."""
    own, others = puzzle.clues.get(name), _other_clues(puzzle, name)
    if isinstance(own, int):
        return [clue for clue in others if isinstance(clue, int) and abs(clue - own) <= 2]
    return others


def _is_fit(puzzle: Puzzle, planting: PlantingOptions) -> bool:
    return len(solutions_of(puzzle, planting.clock, 2)) == 1 and is_solved(puzzle, QUICK, planting.clock)


def _with_new_clues(puzzle: Puzzle, plain: Puzzle, planting: PlantingOptions) -> Puzzle:
    """A kind of clue that only the twist has takes the place of the others, wherever the puzzle stays fit."""
    for name in planting.chance.sample(list(puzzle.clues), len(puzzle.clues)):
        usual = [plain.clues.get(name), *_other_clues(plain, name)]
        new = [clue for clue in _other_clues(puzzle, name) if clue not in usual]
        if new:
            changed = puzzle.with_clue(name, planting.chance.choice(new))
            if _is_fit(changed, planting):
                puzzle = changed
    return puzzle


def _thinned(puzzle: Puzzle, planting: PlantingOptions) -> Puzzle:
    """Where a clue less makes another puzzle, and not a looser one, each must be checked afresh."""
    for name in planting.chance.sample(list(puzzle.clues), len(puzzle.clues)):
        less = without(puzzle, [name])
        if less and _is_fit(less, planting):
            puzzle = less
    return puzzle
