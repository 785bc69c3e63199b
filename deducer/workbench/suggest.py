"""What can go here, and what would it do?"""

from contextlib import suppress
from typing import Literal

from attrs import Factory, define, field

from deducer.basics.clock import Clock, Progress
from deducer.basics.words import agree, count
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.engine.result import json_head
from deducer.errors import OutOfTime
from deducer.fields.base import Edit
from deducer.fields.entries import SOLUTION
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.workbench.clues import bare
from deducer.workbench.draft_solves import QUICK, WorkLimit, by_logic
from deducer.workbench.places import Candidates, Names, edited, in_words, is_addition
from deducer.workbench.solutions import DraftSolver, named_values, state_of

_WHAT_IF_WORK = 40_000
"""For the solves of all the unique options. Under a second."""


@define
class Option:
    """A clue that leaves a solution. `puzzle.with_clues(option.edits.items())` writes it."""

    edits: dict[str, Json]
    text: str
    status: Literal["unique", "multiple"]
    _before: Puzzle = field(repr=False)
    """Without the clue. An option keeps no model of its own, since thousands of them would fill the memory."""
    solution: dict[str, int] | None = field(repr=False)
    """The values of the one solution, if it is unique."""
    intended: bool | None = None
    """Whether it keeps the file's `solution`, if that has one."""
    settles: int | None = None
    """How many more parts of the answer the named techniques then settle. None if time ran out."""
    reached: list[int] | None = field(default=None, repr=False)
    """The candidates that they leave of each variable."""
    strikes: int | None = None
    """How many more candidates they strike out."""
    hardest: float | None = None
    """Of a unique puzzle's solve. None if its what-ifs took too long to find."""
    hardest_technique: str | None = None

    @property
    def puzzle(self) -> Puzzle:
        """With the clue."""
        return self._before.with_clues(self.edits.items())

    @property
    def settled(self) -> State | None:
        """The position that the named techniques reach."""
        if self.reached is None:
            return None
        model = self.puzzle.model
        return State.blank(model).knowing(var.within(self.reached[var]) for var in model.variables)

    @property
    def effect(self) -> str:
        """What it does, in a few words."""
        if self.status == "unique" and self.hardest_technique:
            text = f"unique, hardest step {self.hardest_technique} ({self.hardest:.1f})"
        elif self.status == "unique":
            needs_what_ifs = self.hardest is None and self.settles is not None
            text = "unique, and needs what-ifs" if needs_what_ifs else "unique"
        elif self.settles is None:
            text = "not unique"
        elif self.settles or (self.strikes or 0) <= 0:
            text = f"not unique, logic settles {abs(self.settles) or 'no'} {'fewer' if self.settles < 0 else 'more'}"
        else:
            text = f"not unique, logic strikes out {count(self.strikes or 0, 'more candidate')}"
        return f"{text}; keeps the intended solution" if self.intended else text

    def to_dict(self) -> dict[str, Json]:
        keys = "edits", "text", "effect", "status", "intended", "settles", "strikes", "hardest", "hardest_technique"
        return {key: getattr(self, key) for key in keys}


@define(eq=False, repr=False)
class Suggestions:
    puzzle: Puzzle
    options: list[Option] = Factory(list)
    tried: int = 0
    tried_all: bool = False
    finished: bool = False
    """False if time ran out. What is filled in is still true."""

    @property
    def verdict(self) -> str:
        found, unique = len(self.options), sum(option.status == "unique" for option in self.options)
        if not self.tried_all:
            return self._verdict_so_far(found, unique)
        text = f"{found or 'None'} of {count(self.tried, 'clue')} {agree(found or 1, 'leaves', 'leave')} a solution"
        text += f", and {unique or 'none'} {agree(unique or 1, 'makes', 'make')} it unique." if found else "."
        return text if self.finished else f"{text} Time ran out before the rest was worked out."

    def _verdict_so_far(self, found: int, unique: int) -> str:
        """It says nothing of the clues that were not tried, so it never says `none`."""
        if not self.tried:
            return "Time ran out before any clue was tried."
        text = f"Time ran out after {count(self.tried, 'clue')}, with more to try."
        if not found:
            return text
        text += f" So far {found} {agree(found, 'leaves', 'leave')} a solution"
        return f"{text}, and {unique} {agree(unique, 'makes', 'make')} it unique." if unique else f"{text}."

    def to_dict(self) -> dict[str, Json]:
        return {
            **json_head(self.puzzle, "done" if self.finished else "timeout"),
            "verdict": self.verdict,
            "finished": self.finished,
            "tried": self.tried,
            "tried_all": self.tried_all,
            "options": [option.to_dict() for option in self.options],
        }

    def __repr__(self) -> str:
        return f"<{self.verdict}>"


def suggest(
    puzzle: Puzzle,
    at: Names = None,
    *,
    only: Names = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> Suggestions:
    """Each clue that leaves a solution, and what it does, `at` some places or `only` of some keys.

    With no place, the clues that are there already stay, and the options that do most come first.
    """
    report, clock = Suggestions(puzzle), Clock(Options(timeout=timeout).timeout, progress)
    edits = Candidates(puzzle, at, only)
    with suppress(OutOfTime):
        replaced = {name for name, _ in clock.watching(edits)} if at else edits.blanks()
        drafts = DraftSolver(bare(puzzle, replaced, clock), clock)
        _find(report, edits, {} if at else puzzle.clues, drafts)
        report.tried_all = True
        _weigh(report, drafts)
        report.finished = True
    if not at:
        report.options.sort(key=lambda it: (it.status != "unique", -(it.settles or 0), -(it.strikes or 0)))
    return report


def _find(report: Suggestions, edits: Candidates, staying: dict[str, Json], drafts: DraftSolver) -> None:
    puzzle, clock = report.puzzle, drafts.clock
    intended = {var.name: values for var, values in SOLUTION.facts(puzzle[SOLUTION], puzzle.model)}
    for share, edit in edits.with_progress():
        clock.check()
        clock.report("trying each clue", share)
        draft = edited(puzzle, [edit]) if is_addition(edit, staying) else None
        if not draft:
            continue
        option = _option(puzzle, edit, draft, drafts, intended)
        if option:
            report.options.append(option)
        report.tried += 1


def _option(puzzle: Puzzle, edit: Edit, draft: Puzzle, drafts: DraftSolver, intended: dict[str, int]) -> Option | None:
    """None if the draft that the edit makes has no solution."""
    found = drafts.solutions(draft, 2)
    if not found:
        return None
    keeps = bool(drafts.solutions(draft, 1, intended)) if intended else None
    edits, text = dict([edit]), in_words(puzzle, *edit)
    if len(found) > 1:
        return Option(edits, text, "multiple", puzzle, None, keeps)
    return Option(edits, text, "unique", puzzle, named_values(found[0]), keeps)


def _weigh(report: Suggestions, drafts: DraftSolver) -> None:
    clock = drafts.clock
    work_limit = WorkLimit(clock, _WHAT_IF_WORK)
    shared = by_logic(drafts.base.model.start, clock)
    before = shared if drafts.base == report.puzzle else by_logic(report.puzzle.model.start, clock)
    placed_before, candidates_before = _progress(before)
    for number, option in enumerate(report.options):
        clock.report("seeing what each would settle", number / len(report.options))
        draft = option.puzzle
        start = draft.model.start
        solution = state_of(draft.model, option.solution) if option.solution else None
        result = work_limit.solved(draft, solution) if solution else None
        if result and result.solution:
            hardest = max(result.steps, key=lambda step: step.difficulty, default=None)
            option.hardest, option.hardest_technique = (hardest.difficulty, hardest.technique) if hardest else (0, None)
        if solution and option.hardest is not None and option.hardest <= QUICK:
            settled = solution
        else:
            if drafts.additions(draft.model) is not None:  # so all that logic shows of the base holds here too
                known = (var.within(shared[var]) for var in draft.model.variables if shared[var] != var.full)
                start, _ = start.after(known)
            settled = by_logic(start, clock)
        placed, candidates = _progress(settled)
        option.reached = settled.domains
        option.settles = placed - placed_before
        option.strikes = candidates_before - candidates
        draft.model.forget()


def _progress(state: State) -> tuple[int, int]:
    """How many parts of the answer are settled, and how many candidates they all have."""
    answers = [var for var in state.model.variables if var.answer]
    return sum(map(state.is_placed, answers)), sum(state[var].bit_count() for var in answers)
