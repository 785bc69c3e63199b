"""A grid of tokens in a puzzle file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from string import ascii_uppercase, digits

from attrs import frozen

from deducer.basics.board import MAX_SIDE, Board, Cell, Cells, cell_at, cell_named, cells_in, components
from deducer.basics.cache import remembered
from deducer.basics.words import count, listed
from deducer.errors import PuzzleError
from deducer.fields.base import Edit, Field, Place, expected
from deducer.fields.grid_tools import Dividing, Painting, Typing
from deducer.fields.pasted_grid import Rows, split_cells
from deducer.fields.sketch import Sketch
from deducer.fields.tools import Brush, Tool
from deducer.model.model import Model
from deducer.model.variables import Json
from deducer.shapes import HUES, Label, Shape

Token = int | str | None
"""What one cell holds. None is an empty cell."""


@remembered
def _rectangle(rows: int, cols: int) -> Board:
    """One for each shape, since a board lists its cells when first asked, and a genre may ask for each clue."""
    return Board(rows, cols)


@frozen
class Grid:
    rows: tuple[tuple[Token, ...], ...] = ()

    @staticmethod
    def of(rows: int, cols: int, token: Callable[[Cell], Token] = lambda cell: None) -> "Grid":
        return Grid(tuple(tuple(token(cell_at(r, c)) for c in range(1, cols + 1)) for r in range(1, rows + 1)))

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __getitem__(self, cell: Cell) -> Token:
        return self.rows[cell.row - 1][cell.col - 1]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0]) if self.rows else 0

    @property
    def board(self) -> Board:
        return _rectangle(*self.shape)

    def filled(self) -> Iterator[tuple[Cell, int | str]]:
        for row, tokens in enumerate(self.rows, 1):
            for col, token in enumerate(tokens, 1):
                if token is not None:
                    yield cell_at(row, col), token

    def numbers(self) -> dict[Cell, int]:
        return {cell: token for cell, token in self.filled() if isinstance(token, int)}

    def cells(self, *tokens: Token) -> list[Cell]:
        """Those that hold one of these tokens, or with none given, any."""
        return [cell for cell, token in self.filled() if token in tokens or not tokens]

    def rooms(self) -> dict[str, list[Cell]]:
        """The connected cells of each label, by a name such as `the room at r1c1`."""
        labelled: dict[Token, Cells] = defaultdict(int)
        for cell, label in self.filled():
            labelled[label] |= cell.bit
        rooms = sorted(cells_in(room) for cells in labelled.values() for room in components(cells))
        return {f"the room at {cells[0]}": cells for cells in rooms}

    def with_token(self, where: Cell, token: Token) -> "Grid":
        rows = list(self.rows)
        if where in self.board:
            row = rows[where.row - 1]
            rows[where.row - 1] = (*row[: where.col - 1], token, *row[where.col :])
        return Grid(tuple(rows))

    def __str__(self) -> str:
        texts = [["." if token is None else str(token) for token in row] for row in self.rows]
        width = max((len(text) for row in texts for text in row), default=1)
        return "".join(" ".join(text.ljust(width) for text in row).rstrip() + "\n" for row in texts)


class GridField(Field[Grid]):
    """A multi-line string with a token for each cell.

    A cell holds `.`, a number from `least` up, one of `symbols`, or with `words` any word, which is kept as text.
    Numbers and the symbols in `clue_symbols` are clues, named by their cell. So is any text that matches `pattern`,
    which a refusal describes as `example`. With `least` None there are no numbers.

    The clues worth trying in a cell are the symbols, the numbers up to `most(board)`, and the `words_tried`, which are
    by default the single characters that match the pattern. `noun` is a setter's word for what a cell holds.
    """

    room = ""
    """If its words only part the board, what a setter calls a part."""

    def __init__(
        self,
        key: str = "grid",
        *,
        least: int | None = 1,
        symbols: str = "",
        clue_symbols: str = "?",
        words: bool = False,
        required: bool = True,
        pattern: str = "",
        example: str = "a number",
        most: Callable[[Board], int] = lambda board: len(board.cells),
        words_tried: Iterable[str] = digits + ascii_uppercase,
        noun: str = "",
    ) -> None:
        super().__init__(key, Grid(), required=required)
        self.least, self.symbols, self.clue_symbols, self.words = least, symbols, clue_symbols, words
        self.pattern, self.example = pattern, example
        self.most, self.words_tried = most, tuple(words_tried)
        self.noun = noun or ("clue" if key == "grid" else key.replace("_", " "))

    def read(self, raw: Json) -> Grid:
        if not isinstance(raw, str):
            raise expected("rows of cells in triple quotes", raw)
        rows = self.split(raw)
        if not rows:
            raise PuzzleError("it has no rows")
        if max(len(rows), *map(len, rows)) > MAX_SIDE:
            shape = f"{len(rows)}x{max(map(len, rows))}"
            raise PuzzleError(f"the board is {shape}, and the largest allowed is {MAX_SIDE}x{MAX_SIDE}")
        if self.words and not any(cell.isdigit() and cell != "0" for row in rows for cell in row):
            # Among labels that are not numbers, a 0 is no label.
            rows = [["." if cell == "0" else cell for cell in row] for row in rows]
        return self._grid(rows)

    def split(self, text: str) -> Rows:
        return split_cells(text, words=self.words, zero_is_empty=self._zero_is_empty)

    @property
    def _zero_is_empty(self) -> bool:
        return self.least != 0 and not self._matches("0") and not self.words

    def write(self, value: Grid) -> Json:
        return str(value)

    def check(self, value: Grid, board: Board) -> None:
        """One that may be left out does not give the size of the board, so it must have that size."""
        if value and not self.required and value.shape != (board.rows, board.cols):
            sizes = "it is {}x{}; expected {}x{}".format(*value.shape, board.rows, board.cols)
            raise PuzzleError(sizes, key=self.key)

    def blank(self, board: Board) -> Grid:
        return Grid.of(board.rows, board.cols)

    def tools(self, value: Grid, board: Board) -> Iterator[Tool[Grid]]:
        if self.room:
            yield Dividing(self.room, covers_the_board=self.required)
        elif self.words:
            yield Painting(self.noun, self.brushes(value), any_word=True)
        else:
            yield Typing(self, board)
            if brushes := self.brushes(value):
                yield Painting(brushes[0][0].lower() if len(brushes) == 1 else f"{self.noun} brush", brushes)

    def brushes(self, value: Grid) -> list[Brush]:
        if not self.words:
            symbols = self.symbols.replace("?", "")
            return [("Outside the board" if symbol == "#" else symbol, symbol, None) for symbol in symbols]
        labels = [str(label) for _, label in value.filled()] + list(ascii_uppercase[: len(HUES)])
        return [(label, label, None) for label in sorted(set(labels))]

    def typed(self, text: str, cell: Cell) -> Token:
        return self._token(text, cell)

    def takes(self, text: str) -> bool:
        try:
            return self._token(text, cell_at(1, 1)) is not None
        except PuzzleError:
            return False

    def choices(self) -> str:
        """What a cell may hold, in words."""
        return listed([*self.symbols, self.example] if self.least is not None or self.pattern else self.symbols, "or")

    def extent(self, value: Grid) -> tuple[int, int]:
        return value.shape

    def first_value(self, board: Board) -> Grid:
        return Grid.of(board.rows, board.cols, lambda cell: "a" if self.room else None)

    def resized(self, value: Grid, board: Board) -> Grid:
        """Rooms that must cover the board stretch."""
        rows, cols = value.shape

        def token(cell: Cell) -> Token:
            is_kept = cell in value.board or (self.room and self.required)
            return value[cell_at(min(cell.row, rows), min(cell.col, cols))] if is_kept else None

        return Grid.of(board.rows, board.cols, token)

    def clues(self, value: Grid) -> dict[str, Json]:
        return {str(cell): token for cell, token in value.filled() if self._is_clue(token)}

    def draw(self, value: Grid, board: Board) -> Iterable[Shape]:
        """A clue may lie off the board, as a Kakuro's does."""
        drawn = ((cell, token) for cell, token in value.filled() if cell in board or self._is_clue(token))
        return () if self.words else (Label(cell, str(token)) for cell, token in drawn)

    def from_sketch(self, sketch: Sketch) -> Json:
        if self.words:
            return None
        tokens: dict[Cell, str] = {}
        if "#" in self.symbols:
            tokens |= dict.fromkeys(sketch.take_dark_cells() | sketch.holes, "#")
            sketch.holes.clear()
        if "?" in self.symbols and sketch.texts:
            sketch.texts |= dict.fromkeys(sketch.take_backing(sketch.circles), "?")
            if sketch.shades == dict.fromkeys(sketch.texts, "grey"):
                sketch.shades.clear()
        tokens |= self.take_clues(sketch, [cell for cell in sketch.texts if cell not in tokens])
        return sketch.rows(tokens) if tokens or self.required else None

    def take_clues(self, sketch: Sketch, cells: Iterable[Cell]) -> dict[Cell, str]:
        """The texts of these cells, but for any that is no clue of its kind."""
        clues = {}
        for cell in cells:
            with suppress(PuzzleError):
                token = self._token(sketch.texts.get(cell, "."), cell)
                if token is not None and self._is_clue(token):
                    clues[cell] = str(token)
                    del sketch.texts[cell]
        return clues

    def with_clue(self, value: Grid, name: str, clue: Json) -> Grid | None:
        try:
            cell = cell_named(name)
        except PuzzleError:
            return None
        if self.words:
            return None
        if cell not in value.board or not (value[cell] is None or self._is_clue(value[cell])):
            raise PuzzleError(f"{cell} is not on the board")
        token = self._token(str(clue), cell)
        if token is None or not self._is_clue(token):
            raise PuzzleError(f"{cell}: {expected('a clue', clue)}")
        return value.with_token(cell, token)

    def could_hold(self, value: Grid, place: Place, model: Model) -> Iterable[Edit]:
        cell = place[0]
        if self.words or len(place) > 1 or cell not in model.board:
            return []
        numbers = range(0) if self.least is None else range(self.least, self.most(model.board) + 1)
        symbols = [symbol for symbol in self.symbols if symbol in self.clue_symbols]
        words = [self._token(text, cell) for text in (*filter(self._matches, self.words_tried), *symbols)]
        return [(str(cell), token) for token in (*numbers, *words)]

    def without_clue(self, value: Grid, name: str) -> Grid:
        return value.with_token(cell_named(name), None)

    def _is_clue(self, token: Token) -> bool:
        return not self.words and (
            isinstance(token, int) or token in tuple(self.clue_symbols) or self._matches(str(token))
        )

    def _matches(self, text: str) -> bool:
        return bool(self.pattern and re.fullmatch(self.pattern, text))

    def _grid(self, rows: Sequence[Sequence[str]]) -> Grid:
        widths = [len(row) for row in rows]
        usual = max(widths, key=widths.count)
        for number, width in enumerate(widths, 1):
            if width != usual:
                message = (
                    f"row {number} has {count(width, 'cell')}; expected {usual}, as in row {widths.index(usual) + 1}"
                )
                raise PuzzleError(message, row=number)
        return Grid.of(len(rows), usual, lambda cell: self._token(rows[cell.row - 1][cell.col - 1], cell))

    def _token(self, text: str, cell: Cell) -> Token:
        if text == "." or (set(text) == {"0"} and self._zero_is_empty):
            return None
        if self.words or text in tuple(self.symbols):
            return text
        if text.upper() in tuple(self.symbols):
            return text.upper()
        joined = re.sub(r"[\s,;]", "", text)  # a spreadsheet's cell may hold a clue in parts, as `1 2`
        clue = text if self._matches(text) else joined
        if self._matches(clue):
            return int(clue) if clue.isdigit() and str(int(clue)) == clue else clue
        if self.least is not None and text.isascii() and text.isdigit() and len(text) < 7 and int(text) >= self.least:
            return int(text)
        choices = [repr(symbol) for symbol in self.symbols + "."]
        if self.least is not None or self.pattern:
            choices.insert(0, self.example)
        raise PuzzleError(f"{cell}: {expected(listed(choices, 'or'), text)}", row=cell.row)
