"""Lines and signs that test digits in twos and threes: entropic, modular and parity lines, nabners, and the like."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import combinations, pairwise, product

import attrs

from deducer import kit
from deducer.basics.bits import mask_of
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, Cells
from deducer.fields.base import whole_number
from deducer.model.drawings import Printed
from deducer.model.variables import Values
from deducer.rules.digits.cell_clues import Mark
from deducer.rules.digits.relations import Relation, Tie
from deducer.shapes import Label, Line, Shape, Token, Tone

from ._reading import Path, blamed, check_fits, clues, edge, group, line_items, line_title, path, valued_lines


def _typed_inequality(place: Path, text: str, board: kit.Board) -> kit.Json:
    if text not in ("<", ">"):
        raise kit.PuzzleError("type < or > for this inequality")
    return kit.cell_names(sorted(place, reverse=text == "<"))


def _sign(inequality: kit.Json) -> str:
    high, low = kit.cell_list(inequality)
    return ">" if high < low else "<"


ENTROPIC_LINES = line_items("entropic_lines", "entropic line")
MODULAR_LINES = valued_lines("modular_lines", "modular line", "modulus", path, least=2)
PARITY_LINES = line_items("parity_lines", "parity line")
SLOW_THERMOMETERS = line_items("slow_thermometers", "slow thermometer", group)
NABNERS = line_items("nabners", "nabner")
LOCKOUT_LINES = valued_lines("lockout_lines", "lockout line", "difference", lambda raw: group(raw, 3))
INEQUALITIES = kit.Items(
    "inequalities",
    edge,
    kit.cell_names,
    lambda cells: f"inequality {kit.cell_names(cells)}",
    at=lambda place, _: map(kit.cell_names, (place, place[::-1])),
).edited_as(
    "inequality", "edge", asks="< or >, to be read across or down", example="<", make=_typed_inequality, text=_sign
)
_SIGNS = {RIGHT: ">", LEFT: "<", DOWN: "v", UP: "^"}


class Tied(Mark, Relation):
    """Each of the `pairs` passes the `test`. `words` say that of its first cell, and last of its second."""

    pairs: Sequence[Tie]
    test: Callable[[int, int], bool]
    words: tuple[str, ...]
    shapes: Sequence[Shape] = ()

    @property
    def ties(self) -> Sequence[Tie]:
        return self.pairs

    def allows(self, first: int, second: int) -> bool:
        return self.test(first, second)

    def demand(self, cell: Cell, other: Cell) -> str:
        return self.words[0 if (cell, other) in self.pairs else -1]

    def draw(self, state: kit.State) -> Iterable[Shape]:
        return self.shapes


class Cycle(Tied):
    """Cells a whole period apart are of one kind, since by the rule `near` those closer together are not."""

    near: Tied = attrs.field(kw_only=True)

    @cached_property
    def kinds(self) -> list[Values]:
        values = self.digits.values
        return list(dict.fromkeys(mask_of(other for other in values if self.test(digit, other)) for digit in values))

    @cached_property
    def colours(self) -> list[Cells]:
        """The cells that are tied to be of one kind."""
        return [mask_of(self.cells[start :: len(self.kinds)]) for start in range(len(self.kinds))]


def _add_cycle(
    model: kit.Model, name: str, line: Path, period: int, kind: Callable[[int], int], noun: str, tone: Tone
) -> None:
    """Any `period` cells in a row are of different kinds. So the kinds repeat, which is how a solver colours it."""

    def differ(digit: int, other: int) -> bool:
        return kind(digit) != kind(other)

    def match(digit: int, other: int) -> bool:
        return kind(digit) == kind(other)

    near_pairs, alike_pairs = [], []
    for (place, cell), (later_place, other) in combinations(enumerate(line), 2):
        gap = later_place - place
        if gap < period:
            if cell == other:
                raise kit.PuzzleError(f"{name}: {cell} comes twice within {period} cells")
            near_pairs.append((cell, other))
        elif gap % period == 0 and cell != other:
            alike_pairs.append((cell, other))

    digits = model.layer(kit.Digits)
    kind_of_line, _, _ = name.rpartition(" r")
    title = line_title(kind_of_line, line)
    words = (f"differs in {noun} from",)
    near = Tied(digits, line, title, name, list(dict.fromkeys(near_pairs)), differ, words, [Line(line, tone)])
    model.add(near)
    if period > 2 and alike_pairs:
        words = (f"has, since the {noun}s repeat every {period} cells, the {noun} of",)
        model.add(Cycle(digits, line, title, name, alike_pairs, match, words, near=near))


def _remainder(modulus: int, digit: int) -> int:
    return digit % modulus


def _differ_by(gap: int, digit: int, other: int) -> bool:
    return abs(digit - other) >= gap


@kit.addon(kit.DIGIT_ADDONS, ENTROPIC_LINES)
def entropic_lines(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """Any three cells in a row on an orange line hold a low, a middle and a high digit."""
    digits = model.layer(kit.Digits)
    if digits.size % 3:
        raise kit.PuzzleError(f"{digits.size} digits do not split into low, middle and high", key=ENTROPIC_LINES.key)
    for name, line in clues(ENTROPIC_LINES, puzzle[ENTROPIC_LINES], digits, tuple):
        _add_cycle(model, name, line, 3, lambda digit: (digit - digits.low) * 3 // digits.size, "height band", "orange")


@kit.addon(kit.DIGIT_ADDONS, MODULAR_LINES)
def modular_lines(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """Any three cells in a row on a teal line leave different remainders by 3. A line may give another number."""
    digits = model.layer(kit.Digits)
    for name, (line, value) in clues(MODULAR_LINES, puzzle[MODULAR_LINES], digits, lambda clue: clue.cells):
        with blamed(MODULAR_LINES, name):
            modulus = whole_number(value or 3, 2, digits.size, "a modulus")
        _add_cycle(model, name, line, modulus, partial(_remainder, modulus), f"remainder by {modulus}", "teal")
        notes = [Label(line[0], str(value), "note")] if value else []
        model.drawings.append(Printed(model, notes))


@kit.addon(kit.DIGIT_ADDONS, PARITY_LINES)
def parity_lines(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """Odd and even digits alternate along a red line with no circles."""
    for name, line in clues(PARITY_LINES, puzzle[PARITY_LINES], model.layer(kit.Digits), tuple):
        _add_cycle(model, name, line, 2, lambda digit: digit % 2, "parity", "red")


@kit.addon(kit.DIGIT_ADDONS, SLOW_THERMOMETERS)
def slow_thermometers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """Digits never fall along a slow thermometer, from its hollow bulb to the tip."""
    digits = model.layer(kit.Digits)
    for name, line in clues(SLOW_THERMOMETERS, puzzle[SLOW_THERMOMETERS], digits, tuple):
        shapes = Line(line, width=0.3), Token(line[:1], fill="white", mark="S", meaning="slow thermometer's bulb")
        title = line_title("slow thermometer", line)
        words = "is at most", "is at least"
        model.add(Tied(digits, line, title, name, list(pairwise(line)), operator.le, words, shapes))


@kit.addon(kit.DIGIT_ADDONS, NABNERS)
def nabners(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """No two digits anywhere on a yellow line are equal or consecutive."""
    digits = model.layer(kit.Digits)
    for name, line in clues(NABNERS, puzzle[NABNERS], digits, tuple):
        cells = tuple(dict.fromkeys(line))
        check_fits(NABNERS, name, cells, digits)
        title = line_title("nabner", line)
        pairs = list(combinations(cells, 2))
        words = ("is at least 2 away from",)
        model.add(Tied(digits, cells, title, name, pairs, partial(_differ_by, 2), words, [Line(line, "yellow")]))


def _is_locked_out(gap: int, end: int, digit: int, other_end: int) -> bool:
    return abs(end - other_end) >= gap and not min(end, other_end) <= digit <= max(end, other_end)


def _leaves_room(gap: int, digits: Sequence[int], end: int, digit: int) -> bool:
    """The other end lies on the far side from the digit, or between the two."""
    return any(_is_locked_out(gap, end, digit, other_end) for other_end in digits)


@kit.addon(kit.DIGIT_ADDONS, LOCKOUT_LINES)
def lockout_lines(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """The diamonds of a lockout line differ by at least 4, or by the line's number. The other digits on it lie strictly
    outside their range.
    """
    digits = model.layer(kit.Digits)
    for name, (line, value) in clues(LOCKOUT_LINES, puzzle[LOCKOUT_LINES], digits, lambda clue: clue.cells):
        with blamed(LOCKOUT_LINES, name):
            gap = whole_number(value or 4, 1, digits.size - 1, "a difference")
        title = line_title("lockout line", line)
        first, *inner, last = line
        diamonds = [Token((end,), "diamond", fill="white", mark="L", meaning="lockout end") for end in (first, last)]
        shapes: list[Shape] = [Line(line, "blue", 0.08), *diamonds]
        if gap != 4:
            shapes.append(Label(first, str(gap), "note"))
        words = (f"is at least {gap} away from",)
        model.add(Tied(digits, line, title, name, [(first, last)], partial(_differ_by, gap), words, shapes))
        pairs = list(product((first, last), inner))
        words = ("must leave room for the other diamond, along with",)
        model.add(Tied(digits, line, title, name, pairs, partial(_leaves_room, gap, digits.values), words))
        for cell in inner:
            test = partial(_is_locked_out, gap)
            model.add(kit.Predicate(title, digits, (first, cell, last), test, label=None, source=name))


@kit.addon(kit.DIGIT_ADDONS, INEQUALITIES)
def inequalities(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A sign between two cells points at the lower digit."""
    digits = model.layer(kit.Digits)
    for name, (high, low) in clues(INEQUALITIES, puzzle[INEQUALITIES], digits, tuple):
        sign = Token((high, low), "none", 0.35, "white", _SIGNS[low - high], _SIGNS[low - high])
        title = f"the sign between {high} and {low}"
        words = "is higher than", "is lower than"
        model.add(Tied(digits, (high, low), title, name, [(high, low)], operator.gt, words, [sign]))
