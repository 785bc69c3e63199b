"""Telling each note just before the step that needs it, as a person would."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from deducer.basics.clock import Clock
from deducer.errors import OutOfTime
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.steps import Move, Step
from deducer.telling.premises import ADVANCED, is_note
from deducer.telling.replay import replayed

MovesLike = Callable[[Step, State], list[Move]]
"""What a step's technique finds in another position, in the part of the puzzle that the step is about."""

_WORDED_FROM_CANDIDATES = 2.0
"""The sentence of an easier step says only what the step cites, so it stays true wherever the step can be made."""
_QUICKLY_FOUND = 3.0
"""A harder step costs too much to find again, so it moves only as far as it reads the same."""


class _LacksPremise(Exception):
    """A rule's upkeep can depend on the order in which values are placed, so not every order works."""


class _TooLate(Exception):
    """A note cannot be found again where it is wanted, so its sentence would not fit the board there."""

    def __init__(self, number: int) -> None:
        self.number = number


class _Checkpoint(NamedTuple):
    """How far the telling had got when a note was put off."""

    state: State
    steps_told: int
    put_off: set[int]


def with_notes_in_place(
    steps: Sequence[Step], as_found: Sequence[Step], moves_like: MovesLike, clock: Clock
) -> Sequence[Step]:
    """The steps of a finished solve, less the notes that turn out not to be needed.

    `as_found` has each of them in the position that it was worded in.
    """
    if len(steps) == len(as_found) and not any(map(is_note, steps)):
        return steps
    try:
        return _Teller(steps, as_found, moves_like).tell_all(clock)
    except (_LacksPremise, OutOfTime):
        return steps


class _Teller:
    """Goes through the steps, and puts off each note until something needs it. Steps are known by their numbers."""

    def __init__(self, steps: Sequence[Step], as_found: Sequence[Step], moves_like: MovesLike) -> None:
        self.steps = steps
        self.state = steps[0].before
        self.told: list[Step] = []
        self._moves_like = moves_like
        self._worded_in = {step.deduction: step.before for step in as_found}
        self._movable = {number for number, step in enumerate(steps) if is_note(step)}
        self._put_off: set[int] = set()
        self._notes_on: dict[Var, list[int]] = defaultdict(list)
        for number in sorted(self._movable):
            for var in dict.fromkeys(steps[number].touched()):
                self._notes_on[var].append(number)

    def tell_all(self, clock: Clock) -> list[Step]:
        checkpoints: dict[int, _Checkpoint] = {}
        number = 0
        while number <= len(self.steps):
            try:
                if number in self._movable:
                    checkpoints[number] = _Checkpoint(self.state, len(self.told), set(self._put_off))
                    self._put_off.add(number)
                elif number < len(self.steps):
                    self._tell(number)
                else:
                    self._supply(self._answers_left(), number)
                number += 1
            except _TooLate as late:
                # Go back, and tell it where it was found.
                clock.check()
                number = late.number
                self._movable.remove(number)
                self.state, steps_told, self._put_off = checkpoints[number]
                del self.told[steps_told:]
        return self.told

    def _answers_left(self) -> list[Fact]:
        end = self.steps[-1].after
        return [end.fact(var) for var in end.model.variables if var.answer and not self.state.is_placed(var)]

    def _tell(self, number: int, wanted: Fact | None = None) -> None:
        """Make a step, after the notes that it needs. A note is made for the sake of a `wanted` fact."""
        step = self.steps[number]
        self._put_off.discard(number)
        if not self._is_news(step):
            return
        move = None
        if wanted and not all(map(self.state.knows, step.facts)):
            # What has been placed since a note was found may do in place of the notes that it rested on.
            move = self._found_again(step, wanted)
        if not move or move is step.move:
            self._supply(step.facts, number)
            move = self._found_again(step, wanted)
        if not move and number in self._movable:
            raise _TooLate(number)
        is_reworded = move is not step.move
        self._make(move.made(self.state) if move and is_reworded else step)
        if self._is_news(step):
            self._put_off.add(number)  # only the wanted part of it was told

    def _make(self, step: Step) -> None:
        made = replayed([step], self.state)
        if made is None:
            raise _LacksPremise
        if made:
            self.told += made
            self.state = made[-1].after

    def _is_news(self, step: Step) -> bool:
        return any(map(self.state.is_news, step.deduction.conclusions))

    def _supply(self, facts: Sequence[Fact], before: int) -> None:
        """Tell the notes, from before some step, that give these facts."""
        for fact in facts:
            var = fact.var
            for number in self._notes_on.get(var, ()):
                if number >= before or not self.state.is_news(fact):
                    break
                note = self.steps[number]
                ruled_out = note.before[var] & ~note.after[var]
                useful = ruled_out & self.state[var] & ~fact.values
                if number in self._put_off and (useful or self.state.knows(fact)):
                    self._tell(number, var.without(useful) if useful else fact)
        # What upkeep drew from a note is not listed under it, so go through the rest.
        while not all(map(self.state.knows, facts)):
            earliest = min(self._put_off, default=before)
            if earliest >= before:
                raise _LacksPremise
            self._tell(earliest)

    def _found_again(self, step: Step, wanted: Fact | None) -> Move | None:
        """The step's move as it reads now, or failing that one no harder that gives what is wanted of it."""
        if step.difficulty >= ADVANCED or (not wanted and step.difficulty < _WORDED_FROM_CANDIDATES):
            return step.move
        if _reads_alike(step, self._worded_in[step.deduction], self.state):
            return step.move
        if step.difficulty > _QUICKLY_FOUND:
            return None
        moves = self._moves_like(step, self.state)
        news = [fact for fact in step.deduction.conclusions if self.state.is_news(fact)] or step.changes
        move = self._giving(news, moves, step)
        if not move and wanted:
            move = self._giving([wanted], moves, step)
        self.state.forget()
        return move

    def _giving(self, facts: Sequence[Fact], moves: Sequence[Move], step: Step) -> Move | None:
        """Of the moves that give the facts and are no harder than a step, the most like it."""
        fitting = (move for move in moves if move.difficulty <= step.difficulty and _concludes(move, facts, self.state))
        return min(fitting, key=lambda move: (move.deduction.rules != step.rules, move.difficulty), default=None)


def _reads_alike(step: Step, then: State, now: State) -> bool:
    """No candidate that its sentence may speak of has died, and it would rule out no more now."""
    if any(now[var] & ~then[var] for var, _ in step.deduction.conclusions):
        return False
    cited = (fact.var for fact in (*step.deduction.conclusions, *step.facts))
    read: Iterable[Var] = then.model.variables
    if step.rules:
        read = (var for rule in step.rules for var in rule.variables)
    return not any(then[var] & ~now[var] for var in chain(cited, read))


def _concludes(move: Move, facts: Sequence[Fact], state: State) -> bool:
    if not any(fact.var == facts[0].var for fact in move.deduction.conclusions):
        return False
    return not any(map(state.knowing(move.deduction.conclusions).is_news, facts))
