"""Clues by name: which can be dropped, and which of them a step rests on."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from deducer.basics.bits import union
from deducer.basics.board import Cell, Cells, cell_named
from deducer.basics.clock import Clock
from deducer.errors import PuzzleError
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.puzzle import Puzzle
from deducer.reasoning.steps import Step


def without(puzzle: Puzzle, names: Iterable[str]) -> Puzzle | None:
    """None if the genre does not let these clues be dropped."""
    try:
        return puzzle.without_clue(*names)
    except PuzzleError:
        return None


def bare(puzzle: Puzzle, names: Collection[str], clock: Clock) -> Puzzle:
    """Without those of the named clues that it has, as far as they can be dropped."""
    held = [name for name in puzzle.clues if name in names]
    if not held:
        return puzzle
    less = without(puzzle, held)
    if less:
        return less
    droppable = []
    for name in held:
        clock.check()
        if without(puzzle, [name]):
            droppable.append(name)
    return without(puzzle, droppable) or puzzle


def clues_only_restrict(puzzle: Puzzle) -> bool:
    return puzzle.model.clues_only_restrict


def cell_of(name: str) -> Cell | None:
    """The cell of a clue in the grid."""
    try:
        return cell_named(name)
    except PuzzleError:
        return None


def cells_of(puzzle: Puzzle, names: Collection[str]) -> Cells:
    """Where some clues are, as far as they are anywhere."""
    in_the_grid = union(cell.bit for cell in map(cell_of, names) if cell)
    others = {name for name in names if not cell_of(name)}
    return in_the_grid | union(rule.where for rule in puzzle.model.rules if rule.clue in others)


class Sources:
    """What each clue puts into a model: its rules, its givens, and the pencil marks that those rub out."""

    def __init__(self, puzzle: Puzzle, clock: Clock) -> None:
        model = puzzle.model
        self.names = list(puzzle.clues)
        self.droppable: list[str] = []
        self._of_rule: dict[Rule, set[str]] = {rule: {rule.clue or ""} for rule in model.rules}
        self._of_values: dict[Var, list[tuple[Values, set[str]]]] = defaultdict(list)
        for name in self.names:
            clock.check()
            less = without(puzzle, [name])
            if less and less != puzzle:
                self.droppable.append(name)
                self._credit(name, model, less.model)
        _, upkeep = State.blank(model).after(model.givens)
        for mark in upkeep:
            self._note(mark.fact, self._behind(mark.because) | self._of_rule.get(mark.rule, set()))

    def _credit(self, clue: str, model: Model, without_it: Model) -> None:
        """A clue is the source of all that goes when it does."""
        givens_left = {(fact.var.name, fact.values) for fact in without_it.givens}
        for fact in model.givens:
            if (fact.var.name, fact.values) not in givens_left:
                self._note(fact, {clue})
        if any(rule.clue == clue for rule in model.rules):
            return
        rules_left = {rule.name for rule in without_it.rules}
        for rule in model.rules:
            if rule.name not in rules_left:
                self._of_rule[rule].add(clue)

    def used_by(self, steps: Iterable[Step]) -> list[str]:
        """The clues that these steps cite, themselves or through a pencil mark that the clue rubbed out."""
        used: set[str] = set()
        for step in steps:
            used |= self._behind(step.facts)
            used.update(name for rule in step.rules for name in self._of_rule.get(rule, ()))
        return [name for name in self.names if name in used]

    def _note(self, fact: Fact, names: set[str]) -> None:
        self._of_values[fact.var].append((fact.var.full & ~fact.values, names))

    def _behind(self, facts: Iterable[Fact]) -> set[str]:
        names: set[str] = set()
        for var, values in facts:
            wanted = var.full & ~values
            for gone, sources in self._of_values.get(var, ()):
                if gone & wanted:
                    names |= sources
                    wanted &= ~gone
        return names
