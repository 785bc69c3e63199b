"""One pass over a finished solve, which leaves out each step in turn and plays on without it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer import budgets
from deducer.basics.bits import union
from deducer.engine.finder import Finder
from deducer.engine.prices import COSTLY
from deducer.engine.toolbox import Toolbox
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.steps import Move, Step
from deducer.reasoning.technique import HARDEST_IN_CHAINS, Technique
from deducer.telling.replay import replayed

_EVERY_SUBJECT = -1


class Stop(NamedTuple):
    """A position where the free techniques are stuck, and the step that goes on from it."""

    state: State
    step: Step
    """As it was found, perhaps in a position where more was known."""
    is_quiet: bool = False
    """No free move follows from it."""


class Detours:
    """One pass over a solve. Techniques up to the difficulty `free` are used wherever they apply."""

    def __init__(self, toolbox: Toolbox, free: float, as_found: list[Step]) -> None:
        self.toolbox = toolbox
        self._free = free
        self._as_found = as_found
        """It adds the steps that it finds."""
        self._techniques = _techniques_up_to(free, toolbox)
        self._answers = union(var.bit for var in toolbox.model.variables if var.answer)

    def is_in_doubt(self, step: Step) -> bool:
        return not self._is_free(step.move)

    def dropped_from(self, steps: Sequence[Step]) -> Sequence[Step]:
        in_doubt = [number for number, step in enumerate(steps) if self.is_in_doubt(step)]
        if len(in_doubt) < 2:
            return steps
        opening, rest = steps[: in_doubt[0]], steps[in_doubt[0] :]
        at_first = stops = self.stops(rest)
        for number in reversed(range(len(stops) - 1)):
            if self.is_in_doubt(stops[number].step):
                later = self._played(stops[number].state, stops[number + 1 :])
                if later is not None:
                    stops = [*stops[:number], *later]
        if stops is at_first:
            return steps
        shorter = self._step_by_step(rest[0].before, [stop.step for stop in stops])
        return steps if shorter is None else [*opening, *shorter]

    def stops(self, steps: Sequence[Step]) -> list[Stop]:
        """Trimming may have left free moves unmade, so the positions are worked out afresh."""
        stops = []
        state = self._eased(steps[0].before, _EVERY_SUBJECT)
        for step in steps:
            if _is_news(step, state):
                made = step.move.made(state)
                end = self._eased(made.after, self.toolbox.woken_by(made.touched()))
                stops.append(Stop(state, step, is_quiet=end is made.after))
                state = end
        return stops

    def _played(self, state: State, stops: Sequence[Stop]) -> list[Stop] | None:
        """The stops as they are reached from a position that lacks something. None if it is then not solved."""
        reached: list[Stop] = []
        for number, stop in enumerate(stops):
            if self._is_solved(state):
                break
            if state.is_like(stop.state):
                return [*reached, *stops[number:]]
            if not _is_news(stop.step, state):
                continue
            step = self._here(stop.step, state)
            if not step and self.is_in_doubt(stop.step):
                return None  # the solve has been tried without it already
            if step:
                made = step.move.made(state)
                end = made.after
                if not (stop.is_quiet and state.placed == stop.state.placed):
                    end = self._eased(end, self.toolbox.woken_by(made.touched()))
                reached.append(Stop(state, step, is_quiet=end is made.after))
                state = end
        return reached if self._is_solved(state) else None

    def _here(self, step: Step, state: State) -> Step | None:
        return step if _can_be_made(step, state) else self.found_again(step, state)

    def found_again(self, old: Step, state: State) -> Step | None:
        """The move that does most of what a step did, is no harder, and shows nothing that was not known after it."""
        if old.difficulty >= COSTLY:
            return None  # a what-if, or a technique whose look takes too long
        moves = (move for move in self.toolbox.moves_like(old, state) if _may_replace(move, old))
        move = max(moves, key=lambda move: _done_by(move, old.before), default=None)
        state.forget()
        return self._kept(move.made(state)) if move else None

    def polished(self, step: Step, state: State) -> Step:
        """What is found again is mostly thrown away, so costly work on it waits until it is known to stay."""
        return step

    def _kept(self, step: Step) -> Step:
        self._as_found.append(step)
        return step

    def _eased(self, state: State, woken: int) -> State:
        """After every free move. No path is kept, so all the moves of a technique are made at once."""
        stale = dict.fromkeys(self._techniques, woken)
        while not self._is_solved(state):
            facts = self._next_facts(state, stale)
            state.forget()
            if not facts:
                break
            state, upkeep = state.after(facts)
            woken = self.toolbox.woken_by(fact.var for fact in (*facts, *(mark.fact for mark in upkeep)))
            stale = {technique: subjects | woken for technique, subjects in stale.items()}
        return state

    def _next_facts(self, state: State, stale: dict[Technique, int]) -> list[Fact]:
        """What the easiest technique that finds anything concludes. Those that have looked are no longer `stale`."""
        for technique in self._techniques:
            subjects = stale[technique] & self.toolbox.reach[technique]
            if not subjects:
                continue
            stale[technique] = 0
            found = self.toolbox.moves_on(technique, subjects, state)
            free = (move for moves in found.values() for move in moves if self._is_free(move))
            facts = [fact for move in free for fact in move.deduction.conclusions]
            if facts:
                return facts
        return []

    def _step_by_step(self, state: State, needed: Sequence[Step]) -> list[Step] | None:
        """The solve with its free moves one at a time. None if, in that order, it falls short."""
        finder = Finder(self.toolbox, state)
        steps: list[Step] = []
        for old in needed:
            steps += self._free_steps(finder)
            while not self._is_solved(finder.state) and _is_news(old, finder.state):
                step = self._here(old, finder.state)
                if step:
                    made = replayed([self.polished(step, finder.state)], finder.state) or []
                    steps += [finder.make(each.move) for each in made]
                    break
                stopgap = self._stopgap(finder, old.difficulty)
                if not stopgap:
                    return None
                steps.append(stopgap)
        steps += self._free_steps(finder)
        hardest = max((step.difficulty for step in needed), default=self._free)
        while not self._is_solved(finder.state):
            stopgap = self._stopgap(finder, hardest)
            if not stopgap:
                return None
            steps.append(stopgap)
        return steps

    def _free_steps(self, finder: Finder) -> Iterator[Step]:
        while not self._is_solved(finder.state):
            move = finder.easiest(self._techniques)
            if not move or not self._is_free(move):
                return
            yield self._kept(finder.make(move))

    def _stopgap(self, finder: Finder, hardest: float) -> Step | None:
        """A rule's upkeep can depend on the order in which values are placed, so a mark may now need a step."""
        hardest = min(hardest, HARDEST_IN_CHAINS)
        move = finder.easiest(_techniques_up_to(hardest, self.toolbox))
        return self._kept(finder.make(move)) if move and move.difficulty <= hardest else None

    def _is_free(self, move: Move) -> bool:
        return move.difficulty <= self._free and not move.assumes_unique

    def _is_solved(self, state: State) -> bool:
        return not self._answers & ~state.placed


def has_few_what_ifs(steps: Sequence[Step]) -> bool:
    return sum(step.kind == "what-if" for step in steps) <= budgets.MOST_WHAT_IFS_POLISHED


def _techniques_up_to(hardest: float, toolbox: Toolbox) -> list[Technique]:
    return [tool for tool in toolbox.reach if tool.difficulty <= hardest and not tool.assumes_unique]


def _is_news(step: Step, state: State) -> bool:
    return any(map(state.is_news, step.deduction.conclusions))


def _can_be_made(step: Step, state: State) -> bool:
    """A chain may also need a pencil mark that falls only on a fuller board."""
    return all(map(state.knows, step.facts)) and (not step.cases or replayed([step], state) is not None)


def _may_replace(move: Move, old: Step) -> bool:
    is_within = not any(map(old.after.is_news, move.deduction.conclusions))
    return is_within and move.difficulty <= old.difficulty and _done_by(move, old.before) > 0


def _done_by(move: Move, state: State) -> int:
    """How many candidates it rules out there, and how many variables it changes."""
    news = filter(state.is_news, move.deduction.conclusions)
    return sum(1 + (state[var] & ~values).bit_count() for var, values in news)
