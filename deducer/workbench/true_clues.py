"""Reading clues off an answer, for any genre: write a clue in every place at once, and see which of them hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Protocol, runtime_checkable

from deducer.basics.bits import is_single
from deducer.basics.board import Cell
from deducer.basics.clock import Clock
from deducer.errors import PuzzleError
from deducer.exact.prover import Prover
from deducer.exact.sat import OutOfBudget, Sat
from deducer.exact.solver import ExactSolver
from deducer.fields.base import Edit, Field, Items, Place
from deducer.fields.clues import Rooms, Walls
from deducer.fields.grid import Grid, GridField
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var
from deducer.puzzle import Puzzle
from deducer.workbench.places import edited, every_place, is_addition

TrueClues = dict[Place, list[Edit]]
"""For each place, the clues that could stand there. Most places have one."""


@runtime_checkable
class Readable(Protocol):
    """A clue with too many values to try, as a list of runs has."""

    def reading(self, state: State) -> Json:
        """What it would have to say to be true of a finished state."""


class Answer:
    """A solution, kept by the names of its unknowns so that it can be laid over other drafts of the puzzle."""

    def __init__(self, solution: State) -> None:
        self._own = {var.name: solution.fact(var) for var in solution.model.variables}

    def facts(self, model: Model) -> list[Fact]:
        """What is on the board. Which clue is false has other values once a clue is added."""
        on_the_board = (var for var in model.variables if var.answer and var.cells and var.name in self._own)
        return [var.within(self._own[var.name].values) for var in on_the_board]

    def over(self, model: Model) -> State:
        """With the helper unknowns too, where they are the same."""
        helpers = (Fact(var, self._own[var.name].values) for var in model.variables if self._has_helper(var))
        return State.blank(model).knowing([*self.facts(model), *helpers])

    def _has_helper(self, var: Var) -> bool:
        return not var.answer and var.name in self._own and self._own[var.name].var.full == var.full

    def solves(self, puzzle: Puzzle, clock: Clock) -> bool:
        model = puzzle.model
        state = self.over(model)
        if state.has_dead_end or not all(state.allows(fact) for fact in model.givens if fact.var.answer):
            return False
        broken = _plainly_broken(model.rules, state)
        if any(all(var.answer for var in rule.variables) for rule in broken):
            return False
        if not broken and _is_settled(model.variables, state) and all(map(state.knows, model.givens)):
            return True
        return bool(ExactSolver(model, clock).find(self.facts(model)))


def _is_settled(variables: Sequence[Var], state: State) -> bool:
    return all(is_single(state[var]) for var in variables)


def _plainly_broken(rules: Sequence[Rule], state: State) -> list[Rule]:
    checkable = (rule for rule in rules if state.model.trusts(rule, state) and _is_settled(rule.variables, state))
    return [rule for rule in checkable if not rule.holds(state)]


class _Trial:
    """A puzzle with many new clues, each of which is judged by itself."""

    def __init__(self, before: Puzzle, puzzle: Puzzle, answer: Answer, clock: Clock) -> None:
        self.before, self.model, self.answer, self.clock = before, puzzle.model, answer, clock
        self._rules: dict[str | None, list[Rule]] = defaultdict(list)
        self._givens: dict[int, list[Fact]] = defaultdict(list)
        for rule in self.model.rules:
            self._rules[rule.clue].append(rule)
        for fact in self.model.givens:
            self._givens[fact.var.cells].append(fact)
        self.state = self._completed(answer.over(self.model))

    def _completed(self, state: State) -> State:
        """With the helpers that the clues brought, as far as rules of no clue say what they are."""
        defining = [rule for rule in self._rules[None] if not _is_settled(rule.variables, state)]
        if not defining or state.has_dead_end:
            return state
        sat = Sat(self.model, self.clock)
        for rule in defining:
            sat.load(rule)
        filling = sat.solve(sat.literals(state.facts()), defining)
        helpers = {var for rule in defining for var in rule.variables if not var.answer}
        return state.knowing(map(filling.fact, helpers)) if filling else state

    def true_form(self, name: str, edit: Edit, place: Place) -> Edit | None:
        """The edit if the clue that it makes, of this name, says something and is true."""
        rules, givens = self._rules[name], self._givens[place[0].bit] if len(place) == 1 else []
        if not all(map(self.state.allows, givens)):
            return None
        for rule in rules:
            if isinstance(rule, Readable):
                return edit[0], rule.reading(self.state)
        if not self._hold(rules):
            return None
        if rules or (givens and not self._breaks_a_shared_rule):
            return edit
        return edit if self._is_true_alone(edit) else None

    def _hold(self, rules: Sequence[Rule]) -> bool:
        """A clue that is allowed to lie is still held to the truth."""
        state, conditions = self.state, self.model.conditions
        rules = [rule for rule in rules if rule not in conditions or state.allows(conditions[rule])]
        helpers = [conditions[rule].var for rule in rules if rule in conditions and not conditions[rule].var.answer]
        if _is_settled([*helpers, *(var for rule in rules for var in rule.variables)], state):
            return all(rule.holds(state) for rule in rules)
        with suppress(OutOfBudget):
            return self._prover.possible(rules, self.answer.facts(self.model))
        return False

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self.model, self.clock)

    @cached_property
    def _breaks_a_shared_rule(self) -> bool:
        """One that names no clue as its source, so that any of them may be to blame."""
        return bool(_plainly_broken(self._rules[None], self.state))

    def _is_true_alone(self, edit: Edit) -> bool:
        self.clock.check()
        if _outline(self.model) == _outline(self.before.model) and not self._breaks_a_shared_rule:
            return False  # the clues of this round say nothing
        alone = edited(self.before, [edit])
        return bool(alone and self.answer.solves(alone, self.clock))


def _outline(model: Model) -> object:
    """What a model speaks of, without what it says."""
    return model.view(_subjects)


def _subjects(model: Model) -> object:
    return [(type(rule), tuple(rule.variables)) for rule in model.rules], [fact.var for fact in model.givens]


def true_clues(puzzle: Puzzle, answers: Sequence[Answer], clock: Clock) -> list[TrueClues]:
    """For each answer, the clues that are true of it and that the puzzle lacks."""
    found: list[TrueClues] = [{} for _ in answers]
    for field in puzzle.genre.fields:
        for own, more in zip(found, _Reader(puzzle, field, answers, clock).read(), strict=True):
            for place, edits in more.items():
                own.setdefault(place, []).extend(edits)
    return found


def _next_of_each(untried: dict[Place, Iterator[Edit]]) -> dict[Place, Edit]:
    """A place that has nothing left to try is left out."""
    edits = {place: next(rest, None) for place, rest in untried.items()}
    return {place: edit for place, edit in edits.items() if edit}


class _Reader:
    """Reads the clues of one key, in rounds. A round tries the next value of each place."""

    def __init__(self, puzzle: Puzzle, field: Field[Any], answers: Sequence[Answer], clock: Clock) -> None:
        self.puzzle, self.field, self.answers, self.clock = puzzle, field, answers, clock
        self.found: list[TrueClues] = [{} for _ in answers]
        self._clues = puzzle.clues
        self._faults: list[PuzzleError] = []
        self._has_built = False

    def read(self) -> list[TrueClues]:
        untried = {place: self._worth_trying(place) for place in self._places()}
        while edits := _next_of_each(untried):
            # A ? goes only where no number would.
            edits = {place: edit for place, edit in edits.items() if edit[1] != "?" or self._is_bare(place)}
            if not self._try(edits) and edits and not any(map(self._is_bare, edits)):
                break
        if self._faults and not self._has_built:
            raise self._faults[0]  # a genre may refuse some clues, but one whose code fails on them all has a fault
        return self.found

    def _is_bare(self, place: Place) -> bool:
        return any(place not in own for own in self.found)

    def _places(self) -> list[Place]:
        board, field = self.puzzle.model.board, self.field
        if isinstance(field, Walls):
            return [(cell,) for cell in self.puzzle[field].cells("#")]
        if not isinstance(field, GridField):
            return every_place(board)
        grid = self.puzzle[field] or field.blank(board)
        if self._is_one_for_a_room():
            return [(room[0],) for room in self._rooms if all(grid[cell] is None for cell in room)]
        return [(cell,) for cell in board.cells if grid[cell] in (None, "?")]

    @cached_property
    def _rooms(self) -> list[list[Cell]]:
        grids: list[Grid] = [self.puzzle[field] for field in self.puzzle.genre.fields if isinstance(field, Rooms)]
        return [room for grid in grids if grid for room in grid.rooms().values()]

    def _is_one_for_a_room(self) -> bool:
        """Whether a clue speaks of the same cells wherever in its room it stands."""
        free = [room for room in self._rooms if len(room) > 1 and self._clues.keys().isdisjoint(map(str, room))]
        for room in sorted(free, key=len)[-1:] or [room for room in self._rooms if len(room) > 1][:1]:
            bare = edited(self.puzzle, [(str(cell), None) for cell in room if str(cell) in self._clues])
            for _, clue in self.field.could_hold(self.puzzle[self.field], (room[0],), self.puzzle.model):
                first, last = (bare and edited(bare, [(str(cell), clue)]) for cell in (room[0], room[-1]))
                if first and last:
                    return _outline(first.model) == _outline(last.model)
        return False

    def _worth_trying(self, place: Place) -> Iterator[Edit]:
        field, board = self.field, self.puzzle.model.board
        largest = max([board.rows + board.cols, *map(len, self._rooms)])
        # A grid whose clues are symbols is never given numbers, though it would read them.
        if isinstance(field, GridField) and set(field.symbols) & set(field.clue_symbols) - {"?"}:
            largest = -1
        for name, clue in field.could_hold(self.puzzle[field], place, self.puzzle.model):
            is_too_large = isinstance(field, GridField) and isinstance(clue, int) and clue > largest
            if is_addition((name, clue), self._clues) and not is_too_large:
                yield name, clue

    def _try(self, edits: dict[Place, Edit]) -> bool:
        """Whether any clue was found."""
        self.clock.check()
        if not edits:
            return False
        try:
            puzzle = self.puzzle.with_clues(edits.values())
        except PuzzleError as error:
            self._faults += [error] if error.__cause__ else []
            return len(edits) > 1 and self._try_by_halves(edits)
        self._has_built |= any(clue != "?" for _, clue in edits.values())
        names = [name for name, _ in edits.values()]
        if isinstance(self.field, Items):
            names = list(self.field.clues(puzzle[self.field]))[-len(edits) :]
        is_news = False
        for answer, own in zip(self.answers, self.found, strict=True):
            trial = _Trial(self.puzzle, puzzle, answer, self.clock)
            for name, (place, edit) in zip(names, edits.items(), strict=True):
                true = trial.true_form(name, edit, place) if edit[1] != "?" or place not in own else None
                if true and true not in own.get(place, ()):
                    own.setdefault(place, []).append(true)
                    is_news = True
        return is_news

    def _try_by_halves(self, edits: dict[Place, Edit]) -> bool:
        """The genre refuses one of them, such as a number too large for its room."""
        wanted = [(place, edit) for place, edit in edits.items() if self._is_bare(place)]
        first, second = self._try(dict(wanted[::2])), self._try(dict(wanted[1::2]))
        return first or second


def with_those_that_fit(puzzle: Puzzle, edits: Sequence[Edit], answer: Answer, clock: Clock) -> Puzzle:
    """Clues that are each true may not all go together, as two numbers in one island do not."""
    clock.check()
    fuller = edited(puzzle, edits)
    if fuller and answer.solves(fuller, clock):
        return fuller
    if len(edits) < 2:
        return puzzle
    half = len(edits) // 2
    return with_those_that_fit(with_those_that_fit(puzzle, edits[:half], answer, clock), edits[half:], answer, clock)
