"""Which of a solver's moves were deductions, and by what technique."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

from attrs import Factory, define, frozen

from deducer.basics.bits import bits, union
from deducer.basics.clock import Clock, Progress
from deducer.basics.words import capital, count, listed
from deducer.engine.finder import Finder
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.engine.prices import SEARCH
from deducer.engine.result import json_head
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.shorten import reworded, shortest
from deducer.engine.what_if.trial import Trial, supposition
from deducer.engine.what_if.wording import Argument
from deducer.errors import OutOfTime, PuzzleError
from deducer.exact.solver import ExactSolver
from deducer.fields.base import expected
from deducer.fields.marks import marked
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var
from deducer.puzzle import Puzzle
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.steps import Move, Needs, Step, needed
from deducer.workbench.draft_solves import by_logic


@frozen
class Judgement:
    move: Fact
    status: Literal["explained", "unexplained", "wrong"]
    steps: tuple[Step, ...] = ()
    """Those that give it. None if it was known already."""

    @property
    def hardest(self) -> Step | None:
        return max(reversed(self.steps), key=lambda step: step.difficulty, default=None)

    @property
    def text(self) -> str:
        if self.status == "wrong":
            return "A mistake: no solution has it."
        if self.status == "unexplained":
            return "A leap: it can be right, but the allowed steps do not give it yet."
        return " ".join(map(str, self.steps)) or "It was known already."

    def to_dict(self) -> dict[str, Json]:
        return {
            "move": self.move.to_dict(),
            "status": self.status,
            "technique": self.hardest.technique if self.hardest else None,
            "text": self.text,
            "steps": [step.to_dict() for step in self.steps],
        }


@define(eq=False, repr=False)
class Review:
    puzzle: Puzzle
    status: Literal["done", "unsolvable", "timeout"] = "timeout"
    moves: list[Judgement] = Factory(list)
    """One for each move, in order, as far as time allowed."""

    @property
    def verdict(self) -> str:
        if self.status == "unsolvable":
            return "The puzzle has no solution, so no move is right."
        tally = Counter(move.status for move in self.moves)
        parts = (tally["explained"], "deduction"), (tally["unexplained"], "leap"), (tally["wrong"], "mistake")
        text = capital(f"{count(len(self.moves), 'move')}: {listed(count(*part) for part in parts)}.")
        return f"{text} Time ran out before the rest." if self.status == "timeout" else text

    def to_dict(self) -> dict[str, Json]:
        moves = [move.to_dict() for move in self.moves]
        return {**json_head(self.puzzle, self.status), "verdict": self.verdict, "moves": moves}

    def __repr__(self) -> str:
        return f"<{self.verdict}>"


def review(
    puzzle: Puzzle,
    moves: str | Iterable[Json],
    *,
    search: bool = False,
    max_chain: int | None = 0,
    max_difficulty: float | None = None,
    without: str | Iterable[str] = (),
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> Review:
    """Judge each move from the position that those before it made. A mistake is left out of that position.

    A move is a mark such as `"r1c3 is water"`, or a change as a step's JSON has it. Text has one a line.
    """
    options = Options(
        timeout=timeout, search=search, max_chain=max_chain, max_difficulty=max_difficulty, without=without
    )
    report = Review(puzzle)
    facts = list(_read(puzzle, moves))
    clock = Clock(options.timeout, progress)
    with suppress(OutOfTime):
        solver = ExactSolver(puzzle.model, clock, by_logic(puzzle.model.start, clock))
        player = Player(Toolbox(puzzle.model, options, clock), puzzle.model.start)
        made: list[Fact] = []
        solution = solver.find()
        for fact in facts:
            clock.report("going through the moves", len(report.moves) / len(facts))
            other = solver.find_with(fact, made, solution) if solution else None
            if not other:
                report.moves.append(Judgement(fact, "wrong"))
                continue
            steps = player.reasons(fact)
            report.moves.append(Judgement(fact, "unexplained" if steps is None else "explained", tuple(steps or ())))
            solution = other
            made.append(fact)
            player.enter(fact)
        report.status = "done" if solution else "unsolvable"
    return report


def _read(puzzle: Puzzle, moves: Json) -> Iterator[Fact]:
    if isinstance(moves, str):
        moves = [line for line in re.split(r"[\r\n;]", re.sub(r"(?m)^\s*#.*", "", moves)) if line.strip()]
    if isinstance(moves, dict) or not isinstance(moves, Iterable):
        raise expected("a list of moves", moves)
    for number, move in enumerate(moves, 1):
        try:
            yield marked(puzzle.model, move)
        except PuzzleError as error:
            raise PuzzleError(f"move {number}: {error}") from None


class Player:
    """Someone who keeps any notes that the techniques give, but fills in only the cells that they are told to."""

    def __init__(self, toolbox: Toolbox, state: State) -> None:
        self.toolbox, self.finder = toolbox, Finder(toolbox, state)
        self._cells = union(var.bit for var in toolbox.model.variables if var.answer and var.cells)
        self._log: list[Step] = []
        self._passed_over: dict[Var, Step] = {}
        """Steps that were on offer once. What has been filled in since may hide their pattern."""

    def enter(self, fact: Fact) -> None:
        self._log.append(self.finder.make(supposition(fact)))

    def reasons(self, fact: Fact) -> list[Step] | None:
        """The steps that give a fact and settle no other cell first. None if there are no such."""
        start = len(self._log)
        if not self.finder.state.is_news(fact):
            notes = needed(self._log, Needs([fact]))
            return [step for step in notes if step.technique != "suppose"] if self._is_a_note(fact) else []
        last = self._by_techniques(fact) or self._passed_over.get(fact.var) or self._by_trial(fact)
        if not last or last.after.is_news(fact):
            return None
        earlier = self._log[: self._log.index(last)] if last in self._log[start:] else self._log
        return [step for step in needed([*earlier, last], Needs([fact])) if step.technique != "suppose"]

    def _is_a_note(self, fact: Fact) -> bool:
        """It was worked out on the way to an earlier move, and not entered."""
        return any(step.technique != "suppose" and fact.var in step.touched() for step in self._log)

    def _by_techniques(self, fact: Fact) -> Step | None:
        while True:
            for technique in self.toolbox.reach:
                steps = [move.made(self.finder.state) for move in self.finder.moves(technique)]
                giving = [step for step in steps if not step.after.is_news(fact)]
                if giving:
                    return min(giving, key=lambda step: (step.difficulty, len(step.facts)))
                noted = [step for step in steps if self._noted(step)]
                if noted:
                    if not self.finder.state.is_news(fact):
                        return next(step for step in reversed(self._log) if step.before.is_news(fact))
                    break
            else:
                return None

    def _noted(self, offered: Step) -> bool:
        """Make as much of a step as settles no cell."""
        move, state = offered.move, self.finder.state
        for number in bits(self._settled(offered)):
            self._passed_over.setdefault(state.model.variables[number - 1], offered)
        notes = [it for it in offered.changes if state.is_news(it) and not self._settled(supposition(it).made(state))]
        if len(notes) < len(offered.changes):
            move = move._replace(deduction=move.deduction.amended(notes, (), later(getattr, move.deduction, "text")))
        if not notes or self._settled(move.made(state)):
            return False
        self._log.append(self.finder.make(move))
        return True

    def _settled(self, step: Step) -> int:
        return step.after.placed & ~step.before.placed & self._cells

    def _by_trial(self, fact: Fact) -> Step | None:
        state, options = self.finder.state, self.toolbox.options
        move = self._what_if(fact, options.longest_chain)
        if move and options.allows(move.technique, move.difficulty):
            placing = move.deduction.amended([fact], [state.fact(fact.var)], later(getattr, move.deduction, "text"))
            return move._replace(deduction=placing).made(state)
        model, clock = state.model, self.toolbox.clock
        if options.search and options.allows("search", SEARCH):
            text = f"No technique gives it. A search by the exact solver shows that {fact}."
            if not ExactSolver(model, clock, state).find([fact.opposite]):
                deduction = Deduction([fact], rules=model.rules, facts=state.facts(), text=text, look=0)
                return Move("search", "Search", SEARCH, deduction, "search").made(state)
        return None

    def _what_if(self, fact: Fact, longest: int) -> Move | None:
        """Refute each other candidate."""
        if not longest:
            return None
        state = self.finder.state
        chains = []
        for value in bits(state[fact.var] & ~fact.values):
            trial = Trial(self.toolbox, state, fact.var.is_(value))
            trial.run(longest)
            chain = shortest(self.toolbox, trial.refutation, longest) if trial.refutation else None
            if not chain:
                return None
            chains.append(reworded(self.toolbox, chain))
        return Argument(chains).move() if chains and Argument(chains).size <= longest else None
