"""A puzzle as a solver is handed it: the clues, the rules, and nothing that is worked out."""

from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen

from deducer.basics.bits import mask_of
from deducer.basics.board import Board, Cell, cell_at
from deducer.basics.words import capital, listed
from deducer.fields.base import CODE, Number
from deducer.fields.entries import shown
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.written import Spot, Written, written
from deducer.puzzle import Puzzle
from deducer.render.picture import Picture, of_shapes
from deducer.render.svg_shapes import is_lettered
from deducer.render.walkthrough import Heading
from deducer.rules.digits.layer import Digits
from deducer.shapes import Cage, Caption, Course, Edge, Label, Line, Shade, Shape, Split, Token

_CHECKED = {
    "digits": "the digits",
    "signs": "the {}",
    "shading": "the shading",
    "lines": "the line",
    "bridges": "the lines, single and double",
    "borders": "the borders",
}
_TASKS = {
    "signs": "Place all the {}.",
    "lines": "Draw all the lines.",
    "bridges": "Draw all the lines.",
    "borders": "Draw every border.",
}
_SHADING = {"shaded": "Mark every shaded cell", "water": "Shade all water"}
STAR, BULB = "\u2605", "\u25cb"
_SIGNS = {STAR: "stars", BULB: "bulbs"}
"""Those that Penpa+ can check. Any other is checked as shading."""


@frozen(slots=False)
class Sheet:
    puzzle: Puzzle
    """It has code lines."""
    solution: State

    @property
    def board(self) -> Board:
        return self.puzzle.model.board

    @property
    def heading(self) -> Heading:
        return Heading(self.puzzle)

    @cached_property
    def answer(self) -> Written:
        answer = written(self.solution)
        return answer._replace(kind="shading") if answer.kind == "signs" and not self.sign else answer

    @cached_property
    def _solved(self) -> list[Shape]:
        return list(self.solution.model.draw(self.solution))

    @cached_property
    def numbers(self) -> dict[Spot, str]:
        """The number in every cell, where a solver may write those in place of the borders."""
        labels = (shape for shape in self._solved if isinstance(shape, Label) and shape.style != "note")
        texts = {label.cell: label.text for label in labels if label.text.isdigit()}
        if self.answer.kind != "borders" or not texts.keys() >= set(self.board.cells):
            return {}
        show_borders = all(texts.get(cell) != texts.get(other) for cell, other in self.answer.marks)
        return {(cell,): texts[cell] for cell in self.board.cells} if show_borders else {}

    @cached_property
    def sign(self) -> str:
        """`stars` or `bulbs`, if the solution has either."""
        tokens = (shape for shape in self._solved if isinstance(shape, Token))
        return next((_SIGNS[token.text] for token in tokens if token.text in _SIGNS), "")

    @cached_property
    def shapes(self) -> list[Shape]:
        """The clues, and an arrow at each code line."""
        model = self.puzzle.model
        blank = set(model.draw(State.blank(model)))
        clued = {shape.cell for shape in blank if isinstance(shape, Label)}
        clued |= {cell for shape in blank if isinstance(shape, Token) for cell in shape.cells}

        def is_printed(shape: Shape) -> bool:
            """What a given brings with it is left out where a clue implies it, as a number does its land."""
            if isinstance(shape, Edge):
                return shape.style == "wall"
            if isinstance(shape, Shade | Token) and shape not in blank:
                return (shape.cell if isinstance(shape, Shade) else shape.cells[0]) not in clued
            return isinstance(shape, Shade | Token | Label | Line | Cage | Split | Caption | Course)

        numbers = (field for field in self.puzzle.genre.fields if isinstance(field, Number) and not field.is_side)
        told = [Caption(capital(f"{field.key.replace('_', ' ')}: {self.puzzle[field]}.")) for field in numbers]
        # A clue that is plainly false, as the only one of its room, is still for the solver to strike out.
        drawn = (evolve(it, struck=False) if isinstance(it, Label) else it for it in model.draw(shown(model)))
        return [*self._with_arrows(list(filter(is_printed, dict.fromkeys(drawn)))), *told]

    def _with_arrows(self, shapes: list[Shape]) -> Iterator[Shape]:
        """Before the line if there is room, or else after it, or else beside the clue that is in the way."""
        labels = {shape.cell: shape for shape in shapes if isinstance(shape, Label) and shape.cell not in self.board}
        yield from (shape for shape in shapes if not (isinstance(shape, Label) and labels.get(shape.cell) is shape))
        for line in self.puzzle[CODE]:
            arrow, ends = self._ends(line)
            spot = next((end for end in ends if end not in labels), ends[0])
            clue = labels.get(spot)
            labels[spot] = evolve(clue, text=arrow + clue.text) if clue else Label(spot, arrow)
        yield from labels.values()

    def _ends(self, line: str) -> tuple[str, list[Cell]]:
        number = int(line[1:])
        if line.startswith("r"):
            return "\u2192", [cell_at(number, 0), cell_at(number, self.board.cols + 1)]
        return "\u2193", [cell_at(0, number), cell_at(self.board.rows + 1, number)]

    @property
    def picture(self) -> Picture:
        shaded = mask_of(shape.cell for shape in self.shapes if isinstance(shape, Shade))
        return of_shapes(self.puzzle.model, self.shapes, shaded)

    @property
    def rules(self) -> list[str]:
        """Paragraphs: the setter's own if there are any, and then what the board cannot show."""
        captions = " ".join(f"{shape.text.rstrip('.')}." for shape in self.shapes if isinstance(shape, Caption))
        return [*(self.heading.own_rules or self.heading.rules), *filter(None, [captions])]

    @property
    def task(self) -> str:
        """What to mark, which rules in a genre's own words may leave unsaid."""
        kind, marks = self.answer
        if kind == "digits":
            layer = next((it for it in self.puzzle.model.layers if isinstance(it, Digits)), None)
            span = f" from {min(layer.values)} to {max(layer.values)}" if layer else ""
            return f"Write a digit{span} in every empty cell."
        if kind == "shading":
            name = next(iter(marks.values()), "shaded")
            tokens = (it for it in self._solved if isinstance(it, Token) and it.cells in marks)
            also = sorted({f"the {it.meaning}" for it in tokens if it.meaning.isalpha()})
            shade = _SHADING.get(name, f"Shade every cell that is {name}")
            return f"{shade}, {listed(also)} too." if also else f"{shade}."
        if self.numbers:
            return "Draw every border, or else write every cell's number."
        return "Draw the whole loop." if self.picture.every(Course) else _TASKS[kind].format(self.sign)

    @property
    def code(self) -> str:
        assert self.puzzle.model.code
        return self.puzzle.model.code(self.solution)

    @property
    def code_rule(self) -> str:
        lines, answer = self.puzzle[CODE], written(self.solution)
        is_usual = self.code == "".join(answer.code(self.board.line(line)) for line in lines)
        rule = self.puzzle.model.code_rule or (answer.code_rule if is_usual else "what each cell holds")
        names = listed(f"{'row' if line.startswith('r') else 'column'} {int(line[1:])}" for line in lines)
        return f"Solution code: along {names}, as the arrows point, {rule}."

    @property
    def paragraphs(self) -> list[str]:
        """For a link, which has no key under its board."""
        checked = "either" if self.numbers else _CHECKED[self.answer.kind].format(self.sign)
        lettered = (it for it in self.shapes if isinstance(it, Shade) and is_lettered(it) and it.meaning)
        key = "".join(dict.fromkeys(f"{shade.mark} stands for {shade.meaning}. " for shade in lettered))
        return [*self.rules, self.code_rule, f"{key}{self.task} The answer check looks at {checked}."]


def middle_lines(model: Model) -> tuple[str, ...]:
    """For a code: the row and the column nearest the middle that have room for an arrow."""
    board, taken = model.board, {shape.cell for shape in model.draw(model.start) if isinstance(shape, Label)}
    row = min((c.row for c in board.cells), key=lambda n: (cell_at(n, 0) in taken, abs(2 * n - board.rows - 1)))
    col = min((c.col for c in board.cells), key=lambda n: (cell_at(0, n) in taken, abs(2 * n - board.cols - 1)))
    return f"r{row}", f"c{col}"
