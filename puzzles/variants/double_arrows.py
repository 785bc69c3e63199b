"""Double arrows."""

import operator

from deducer import kit
from deducer.shapes import Line, Token

from ._reading import clues, group, line_items, line_title

DOUBLE_ARROWS = line_items("double_arrows", "double arrow", lambda raw: group(raw, 3))


@kit.addon(kit.DIGIT_ADDONS, DOUBLE_ARROWS)
def double_arrows(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """The digits along a double arrow add up to the same as the two in its circles."""
    digits = model.layer(kit.Digits)
    for name, line in clues(DOUBLE_ARROWS, puzzle[DOUBLE_ARROWS], digits, tuple):
        first, *inner, last = (digits[cell] for cell in line)
        in_circles = kit.Worth(operator.add, first, last)
        model.add(kit.Sum(line_title("double arrow", line), inner, in_circles, source=name))
        circles = (Token((cell,), mark="D", meaning="end of a double arrow") for cell in (line[0], line[-1]))
        model.mark(Line(line, "red", 0.08, meaning="double arrow"), *circles)
