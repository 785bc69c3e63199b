"""A guessed reading is no ground for a verdict, so it must prove itself before any command sees it."""

from typing import NamedTuple

from deducer.kit import Puzzle, PuzzleError
from deducer.kit.formats import RULES_TEXT, SOLUTION
from deducer.kit.solving import Clock, ExactSolver

from ..fpuzzles_rules import Entry

SLICES_TO_CONFIRM = 600
"""Of the exact solver's conflicts, for all the readings of a link. So it opens, or not, on any machine."""
NO_SOLUTION = "it has no solution"
_LONGEST_QUOTE = 2000


class Guess(NamedTuple):
    """What a kind of drawing, or the text, is taken to mean. The user may say the same with `--read`."""

    subject: str
    meaning: str

    def __str__(self) -> str:
        return f"{self.subject} = {self.meaning}"


class Judge:
    """Tests the readings of one link."""

    def __init__(self, data: Entry, clock: Clock) -> None:
        answer = data.get("solution", ".")
        self.has_answer = "." not in answer
        self.filled: Entry = {key: data[key] for key in ("genre", "digits", "regions") if key in data}
        self.filled["grid"] = answer if self.has_answer else data["grid"]
        self.clock, self.slices = clock, SLICES_TO_CONFIRM

    def allows(self, keys: Entry) -> bool:
        """These clues are well formed, and the link's answer keeps them if it has one."""
        self.clock.check()
        try:
            model = Puzzle.from_dict(self.filled | keys).model
        except PuzzleError:
            return False
        return not self.has_answer or ExactSolver(model, self.clock).find() is not None

    def doubt_of(self, puzzle: Puzzle) -> str:
        """Nothing, if it has one solution and that is its stored answer."""
        solver = ExactSolver(puzzle.model, self.clock)
        try:
            solutions = solver.first_two(self.slices)
        finally:
            self.slices -= 1 + solver.sat.slices_spent
        if not solutions:
            return NO_SOLUTION
        if len(solutions) > 1:
            return "it has several solutions"
        answer = SOLUTION.facts(puzzle[SOLUTION], puzzle.model)
        if not all(map(solutions[0].allows, answer)):
            return "its solution is not the answer that came with it"
        return ""


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:_LONGEST_QUOTE]}..."' if len(text) > _LONGEST_QUOTE else f'"{text}"'


def refusal(doubt: str, puzzle: Puzzle, guesses: list[Guess]) -> PuzzleError:
    text = puzzle[RULES_TEXT].strip()
    keys = [field.key for addon in puzzle.addons for field in addon.fields if puzzle[field]]
    read = ", ".join(["plain Sudoku", *keys])
    if guesses:
        read += f", guessing {'; '.join(map(str, guesses))}"
    insisting = " ".join(f'--read "{guess.subject}={guess.meaning}"' for guess in guesses) or "--ignore rules"
    its_text = f"Its text says: {quoted(text)}" if text else "It has no text to say what its rules are."
    return PuzzleError(
        f"we may have missed or misread a rule: as we read it, {doubt}. We read {read}. "
        f"{its_text} To go on with this reading, and perhaps solve a different puzzle, pass {insisting}"
    )
