"""Lines drawn through the cells: thermometers, palindromes, between lines, renbans and whispers."""

from deducer.catalog.genre import addon
from deducer.errors import PuzzleError
from deducer.fields.base import whole_number
from deducer.model.model import Model
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.rules.digits.lines import BetweenLine, Palindrome, Renban, Thermometer, Whisper
from deducer.rules.digits.runs import add_renban_runs
from deducer.rules.sums.renbans import add_renban_totals

from ._reading import Path, blamed, check_fits, clues, group, line_items, line_title, path, valued_lines


def _between(raw: Json) -> Path:
    cells = path(raw, 3)
    for end in (cells[0], cells[-1]):
        if cells.count(end) > 1:
            raise PuzzleError(f"{end} is an end of the line, and is listed twice")
    return cells


THERMOMETERS = line_items("thermometers", "thermometer", group).edited_as("thermometer", "path", common=True)
PALINDROMES = line_items("palindromes", "palindrome")
BETWEEN_LINES = line_items("between_lines", "between line", _between)
RENBANS = line_items("renbans", "renban")
WHISPERS = valued_lines("whispers", "whisper", "difference", path)


@addon(DIGIT_ADDONS, THERMOMETERS)
def thermometers(puzzle: Puzzle, model: Model) -> None:
    """Digits rise along a thermometer, from the bulb to the tip."""
    digits = model.layer(Digits)
    for name, cells in clues(THERMOMETERS, puzzle[THERMOMETERS], digits, tuple):
        check_fits(THERMOMETERS, name, cells, digits)
        model.add(Thermometer(digits, cells, line_title("thermometer", cells), name))


@addon(DIGIT_ADDONS, PALINDROMES)
def palindromes(puzzle: Puzzle, model: Model) -> None:
    """A grey line with no bulb is a palindrome: it reads the same from both ends."""
    digits = model.layer(Digits)
    for name, cells in clues(PALINDROMES, puzzle[PALINDROMES], digits, tuple):
        model.add(Palindrome(digits, cells, line_title("palindrome", cells), name))


@addon(DIGIT_ADDONS, BETWEEN_LINES)
def between_lines(puzzle: Puzzle, model: Model) -> None:
    """The digits on a line that joins two circles lie strictly between the digits in the circles."""
    digits = model.layer(Digits)
    for name, cells in clues(BETWEEN_LINES, puzzle[BETWEEN_LINES], digits, tuple):
        model.add(BetweenLine(digits, cells, line_title("between line", cells), name))


@addon(DIGIT_ADDONS, RENBANS)
def renbans(puzzle: Puzzle, model: Model) -> None:
    """A purple line is a renban: it holds a run of consecutive digits, in any order and with no repeats."""
    digits = model.layer(Digits)
    for name, route in clues(RENBANS, puzzle[RENBANS], digits, tuple):
        cells = tuple(dict.fromkeys(route))
        check_fits(RENBANS, name, cells, digits)
        model.add(Renban(digits, cells, line_title("renban", route), name, route))
    model.when_complete += [add_renban_runs, add_renban_totals]


@addon(DIGIT_ADDONS, WHISPERS)
def whispers(puzzle: Puzzle, model: Model) -> None:
    """Neighbours on a green line differ by at least half the size of the grid, or by at least the line's number."""
    digits = model.layer(Digits)
    for name, (cells, value) in clues(WHISPERS, puzzle[WHISPERS], digits, lambda whisper: whisper.cells):
        with blamed(WHISPERS, name):
            gap = whole_number(value or (digits.size + 1) // 2, 1, digits.size - 1, "a difference")
        model.add(Whisper(digits, cells, line_title("whisper line", cells), name, gap))
