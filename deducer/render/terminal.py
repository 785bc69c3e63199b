"""A picture as text. Whatever colour says is also said by a character, so it reads in a pipe too."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from rich.cells import cell_len
from rich.text import Text

from deducer.board import DOWN, RIGHT, Cell, cells_in, first_cell
from deducer.render.picture import ROLES, Mark, Picture, Role, Spot, position
from deducer.shapes import HUES, Cage, Edge, Label, Line, Pencil, Shade, Token, Tone
from deducer.state import State
from deducer.words import plain

BRACKETS: dict[Role, str] = {"clue": "<>", "basis": "()", "trial": "{}", "change": "[]", "broken": "!!"}
_ROLE_COLOURS: dict[Role, str] = {
    "clue": "color(136)",
    "basis": "color(136)",
    "trial": "color(129)",
    "change": "color(202)",
    "broken": "color(160)",
}
_PAPERS: dict[Tone, int] = {
    "land": 194, "water": 74, "grey": 252, "black": 244, "white": 231, "red": 217, "green": 157, "blue": 153,
    "yellow": 229, "purple": 183, "orange": 223, "teal": 123, "pink": 225,
}  # fmt: skip
_INKS: dict[Tone, str] = {
    "red": "red", "green": "green", "blue": "blue", "yellow": "yellow", "purple": "magenta", "orange": "color(208)",
    "teal": "cyan", "pink": "color(205)",
}  # fmt: skip
_MOST_CLUE_CELLS = 3
"""Brackets around every cell of a larger rule would hide the few that matter."""
_JUNCTIONS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
"""By the walls that meet: up 1, down 2, left 4, right 8."""
_STROKES = {(0, 1): "=", (1, 0): "‖", (1, 1): "\\", (1, -1): "/"}
_HEADS = {(0, 1): ">", (0, -1): "<", (1, 0): "v", (-1, 0): "^", (1, 1): "↘", (1, -1): "↙", (-1, 1): "↗", (-1, -1): "↖"}
_ASCII = str.maketrans(
    dict.fromkeys("┘┐┤└┌├┴┬┼", "+") | dict(zip("╵╷│╴╶─·┄┆‖━┃↘↖↙↗", "|||---.':\"##\\\\//", strict=True))
)

Place = tuple[int, int]
"""A place on the lattice. Cell rRcC is at (2R, 2C), and its sides and corners lie between."""


def board_lines(picture: Picture, *, width: int = 80, ascii_only: bool = False) -> list[Text]:
    """The board with its row and column numbers. What does not fit in `width` is given up, the least needed first."""
    for pencils, padding in ((True, 2), (False, 2), (False, 1), (False, 0)):
        lattice = _Lattice(picture, pencils, padding)
        lines = lattice.lines()
        if max(line.cell_len for line in lines) <= width:
            break
    if ascii_only:
        for line in lines:
            line.plain = line.plain.translate(_ASCII)
    return lines + [line for note in lattice.notes for line in wrapped(Text(plain(note)), width)]


def board_text(picture: Picture | State, *, width: int = 80, ascii_only: bool = False) -> str:
    picture = picture if isinstance(picture, Picture) else position(picture)
    return "\n".join(line.plain for line in board_lines(picture, width=width, ascii_only=ascii_only))


def legend(pictures: Iterable[Picture]) -> Text:
    """What the brackets and signs in some pictures mean."""
    pictures = list(pictures)
    used = {mark.role for picture in pictures for mark in picture.marks if _is_bracketed(mark)}
    signs = {shade.tone: shade.mark for picture in pictures for shade in _bare_shades(picture)}
    parts = [Text(f"{plain(signs[tone])} {tone}") for tone in ("land", "water") if signs.get(tone)]
    parts += [Text(f"{' '.join(BRACKETS[role])} {ROLES[role]}") for role in ROLES if role in used]
    if any(picture.removed for picture in pictures):
        parts.append(Text("-5 rules out 5"))
    return Text("   ", "dim").join(parts)


def side_by_side(blocks: Sequence[Sequence[Text]], width: int, gap: int = 4) -> list[Text]:
    """One under another, if they do not fit."""
    widths = [max((line.cell_len for line in block), default=0) + gap for block in blocks]
    if sum(widths) - gap > width:
        return [line for block in blocks for line in (Text(), *block)][1:]
    rows = zip_longest(*blocks, fillvalue=Text())
    return [
        _joined(line + " " * (wide - line.cell_len) for line, wide in zip(row, widths, strict=True)) for row in rows
    ]


def wrapped(text: Text, width: int, indent: int = 0) -> list[Text]:
    """Lines after the first start `indent` in."""
    lines: list[Text] = []
    for rest in text.split("\n", allow_blank=True):
        while rest.cell_len > width:
            words, fits = rest.plain, width
            while cell_len(words[:fits]) > width:
                fits -= 1
            cut = words.rfind(" ", indent + 1, fits + 1)
            cut = cut if cut > 0 and words[:cut].strip() else max(fits, indent + 1)
            lines.append(_joined([rest[:cut]]))
            rest = Text(" " * indent) + rest[len(words) - len(words[cut:].lstrip(" ")) :]
        lines.append(rest)
    return lines


def _bare_shades(picture: Picture) -> list[Shade]:
    written = {cell for cell, _ in picture.writing()}
    return [shade for shade in picture.every(Shade) if shade.cell not in written]


def _is_bracketed(mark: Mark) -> bool:
    return not mark.edge and (mark.role != "clue" or mark.cells.bit_count() <= _MOST_CLUE_CELLS)


def _joined(parts: Iterable[Text]) -> Text:
    line = Text().join(parts)
    line.rstrip()
    return line


def _place(*cells: Cell) -> Place:
    return 2 * sum(cell.row for cell in cells) // len(cells), 2 * sum(cell.col for cell in cells) // len(cells)


class _Lattice:
    """`padding` is the room in each cell for brackets: 2, 1 or 0."""

    def __init__(self, picture: Picture, pencils: bool, padding: int) -> None:
        self.picture, self.board, self.padding = picture, picture.board, padding
        self.notes: list[str] = []
        self.texts: dict[Place, Text] = {}
        """What stands in the middle of each place."""
        self.fills: dict[Place, tuple[str, str]] = {}
        """The character and style that the rest of a place is filled with."""
        self.roles: dict[Place, Role] = {}
        self._draw_sides()
        self._draw_cells(pencils)
        self._draw_lines()
        for mark in sorted(picture.marks, key=lambda mark: list(ROLES).index(mark.role)):
            cells = cells_in(mark.cells)
            if mark.edge:
                self._mark_edge(_place(*cells), mark.role)
            elif _is_bracketed(mark):
                self.roles |= {_place(cell): mark.role for cell in cells}
        self.notes += picture.captions

    def lines(self) -> list[Text]:
        # A corner that a straight wall only passes through needs no row or column of its own.
        places = [*self.texts, *((row, col) for row, col in self.fills if not row & col & 1)]
        rows = sorted({row for row, _ in places}.union(range(2, 2 * self.board.rows + 1, 2)))
        cols = sorted({col for _, col in places}.union(range(2, 2 * self.board.cols + 1, 2)))
        widths = self._widths(cols)
        margin = len(str(self.board.rows)) + 1
        numbers = (str(col // 2) if col % 2 == 0 and 0 < col <= 2 * self.board.cols else "" for col in cols)
        heads = (
            self._fitted(Text(number[-wide:] if self.padding else number[-1:]), wide)
            for number, wide in zip(numbers, widths, strict=True)
        )
        lines = [_joined([Text(" " * margin), *heads])]
        lines[0].stylize("dim")
        for row in rows:
            number = str(row // 2) if row % 2 == 0 and 0 < row <= 2 * self.board.rows else ""
            blocks = (self._block((row, col), wide) for col, wide in zip(cols, widths, strict=True))
            lines.append(_joined([Text(f"{number:>{margin - 1}} ", "dim"), *blocks]))
        return lines

    def _widths(self, cols: list[int]) -> list[int]:
        longest: dict[int, int] = defaultdict(int)
        for (row, col), text in self.texts.items():
            longest[col] = max(longest[col], text.cell_len - (self.padding if row % 2 and not col % 2 else 0))
        usual = min(2, max(longest[col] for col in range(2, 2 * self.board.cols + 1, 2)))
        return [max(longest[col], 1) if col % 2 else max(longest[col], usual, 1) + self.padding for col in cols]

    def _fitted(self, text: Text, width: int, fill: str = " ") -> Text:
        spare = width - text.cell_len
        after = spare // 2 if self.padding == 2 else 0
        return Text(fill * (spare - after)) + text + fill * after

    def _block(self, place: Place, width: int) -> Text:
        fill, style = self.fills.get(place, (" ", ""))
        text, role = self.texts.get(place, Text()), self.roles.get(place)
        if role and self.padding:
            opening, closing = (Text(bracket, f"bold {_ROLE_COLOURS[role]}") for bracket in BRACKETS[role])
            text = Text().join([opening, text or Text(" "), closing][: 1 + self.padding])
        elif role:
            style += " reverse"
        block = self._fitted(text, width, fill)
        block.stylize_before(style)
        return block

    def _draw_sides(self) -> None:
        board, edges = self.board, self.picture.every(Edge)
        walls = {_place(edge.cell, edge.other) for edge in edges if edge.style == "wall"}
        for cell in board.cells:
            walls |= {_place(cell, cell.step(way)) for way in (DOWN, -DOWN, RIGHT, -RIGHT) if cell + way not in board}
        for cage in self.picture.every(Cage):
            for cell in cells_in(cage.cells):
                others = (cell.step(way) for way in (DOWN, -DOWN, RIGHT, -RIGHT))
                self._dot(_place(cell, other) for other in others if not other.bit & cage.cells)
            if cage.label:
                row, col = _place(first_cell(cage.cells))
                self.texts[row - 1, col] = Text(plain(cage.label), "not dim")
        self._dot(_place(edge.cell, edge.other) for edge in edges if edge.style == "open")
        tentative = {_place(e.cell, e.other) for e in edges if e in self.picture.tentative}
        for row, col in walls:
            self.fills[row, col] = "─" if row % 2 else "│", _ROLE_COLOURS["trial"] * ((row, col) in tentative)
            for end in ((row, col - 1), (row, col + 1)) if row % 2 else ((row - 1, col), (row + 1, col)):
                arms = ((end[0] - 1, end[1]), (end[0] + 1, end[1]), (end[0], end[1] - 1), (end[0], end[1] + 1))
                self.fills[end] = _JUNCTIONS[sum(1 << n for n, arm in enumerate(arms) if arm in walls)], ""

    def _dot(self, places: Iterable[Place]) -> None:
        self.fills |= {(row, col): ("┄" if row % 2 else "┆", "dim") for row, col in places}

    def _draw_cells(self, pencils: bool) -> None:
        picture = self.picture
        parts: dict[Cell, Text] = defaultdict(Text)
        listed = []
        shades = {shade.cell: shade for shade in picture.every(Shade)}
        for label in picture.every(Label):
            colour = "color(25)" if label.cell in shades else "color(33)"
            style = colour if label.style == "entry" else "bold"
            style = _ROLE_COLOURS["trial"] if label in picture.tentative else style
            text = plain(" ".join(label.text.split()))
            if label.cell not in self.board and not 1 <= label.cell.row <= self.board.rows and cell_len(text) > 6:
                self.notes.append(f"Column {label.cell.col}: {text}")
                text = "*"
            if label.style == "note":
                self.notes.append(f"Written in {label.cell}: {text}")
                continue
            parts[label.cell].append(f"x{text}" if label.struck else text, style + " strike" * label.struck)
        for pencil in picture.every(Pencil):
            if pencil.cell.bit & picture.pencilled and pencils:
                parts[pencil.cell].append(self._candidates(pencil))
            elif pencil.cell.bit & picture.pencilled:
                listed.append(f"{pencil.cell} {self._candidates(pencil).plain}")
        signs = {cell: shade.mark for cell, shade in shades.items() if shade.tone in HUES or cell not in parts}
        for token in picture.every(Token):
            if len(token.cells) > 1:
                self.texts[_place(*token.cells)] = self._between(token)
            elif token.text:
                parts[token.cells[0]].append(plain(token.text), "bold")
            else:
                signs[token.cells[0]] = token.mark
        for cell in {*self.board.cells, *parts, *signs}:
            sign = plain(signs.get(cell, ""))
            self.texts[_place(cell)] = Text(sign) + parts[cell] if sign or parts[cell] else Text("·", "dim")
        for cell, shade in shades.items():
            self.fills[_place(cell)] = " ", f"color(16) on color({_PAPERS[shade.tone]})"
        if listed:
            self.notes.append("Candidates: " + "; ".join(listed))

    def _between(self, token: Token) -> Text:
        if cell_len(token.text) > 1:
            self.notes.append(f"{token.mark} at {' '.join(map(str, token.cells))}: {token.text}")
        return Text(plain(token.text if cell_len(token.text) == 1 else token.mark), "bold not dim")

    def _candidates(self, pencil: Pencil) -> Text:
        gone = [value for value in pencil.values if Spot(pencil.cell.bit, value) in self.picture.removed]
        between = "," * (pencil.size > 9)
        left = between.join(str(value) for value in pencil.values if value not in gone)
        # A last candidate must not pass for a placed digit.
        text = Text(left + "?" * (len(pencil.values) == 1 and not gone) or "none" * (not gone), "italic")
        return text.append("-" + between.join(map(str, gone)), _ROLE_COLOURS["broken"]) if gone else text

    def _draw_lines(self) -> None:
        for line in self.picture.every(Line):
            for cell, other in pairwise(line.cells):
                way = other.row - cell.row, other.col - cell.col
                if way in _HEADS:
                    stroke = _STROKES.get(way) or _STROKES[-way[0], -way[1]]
                    stroke = _HEADS[way] if line.arrowhead and other == line.cells[-1] else stroke
                    crossed = {stroke, self.texts.get(_place(cell, other), Text()).plain} == {"/", "\\"}
                    style = f"bold not dim {_INKS.get(line.tone, '')}"
                    if crossed or _place(cell, other) not in self.texts:
                        self.texts[_place(cell, other)] = Text("X" if crossed else stroke, style)

    def _mark_edge(self, place: Place, role: Role) -> None:
        if role != "basis":
            is_wall = self.fills.get(place, " ")[0] in "─│"
            style = f"bold {_ROLE_COLOURS[role]}"
            if is_wall:
                self.fills[place] = "━" if place[0] % 2 else "┃", style
            else:
                self.texts[place] = Text("‖" if place[0] % 2 else "=", style)
