"""A guessed reading is no ground for a verdict, so it must prove itself before any command sees it."""

from typing import NamedTuple

from deducer.kit import Puzzle, PuzzleError
from deducer.kit.formats import RULES_TEXT, SOLUTION
from deducer.kit.solving import Clock, ExactSolver

SECONDS_TO_CONFIRM = 10
_LONGEST_QUOTE = 2000


class Guess(NamedTuple):
    """What a kind of drawing, or the text, is taken to mean. The user may say the same with `--read`."""

    subject: str
    meaning: str

    def __str__(self) -> str:
        return f"{self.subject} = {self.meaning}"


def doubt_of(puzzle: Puzzle, clock: Clock) -> str:
    """Nothing, if it has one solution and that is its stored answer."""
    solutions = ExactSolver(puzzle.model, clock).first_two()
    if not solutions:
        return "it has no solution"
    if len(solutions) > 1:
        return "it has several solutions"
    answer = SOLUTION.facts(puzzle[SOLUTION], puzzle.model)
    if not all(map(solutions[0].allows, answer)):
        return "its solution is not the answer that came with it"
    return ""


def refusal(doubt: str, puzzle: Puzzle, guesses: list[Guess]) -> PuzzleError:
    text = " ".join(puzzle[RULES_TEXT].split())
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}..."
    keys = [field.key for addon in puzzle.addons for field in addon.fields if puzzle[field]]
    read = ", ".join(["plain Sudoku", *keys])
    if guesses:
        read += f", guessing {'; '.join(map(str, guesses))}"
    insisting = " ".join(f'--read "{guess.subject}={guess.meaning}"' for guess in guesses) or "--ignore rules"
    its_text = f'Its text says: "{text}"' if text else "It has no text to say what its rules are."
    return PuzzleError(
        f"we may have missed or misread a rule: as we read it, {doubt}. We read {read}. "
        f"{its_text} To go on with this reading, and perhaps solve a different puzzle, pass {insisting}"
    )
