"""The grid of a picture in characters: its cells, the sides and corners between them, and their brackets."""

from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import groupby, pairwise

from rich.cells import cell_len
from rich.text import Text

from deducer.basics.bits import is_single, mask_of
from deducer.basics.board import DIRECTIONS, DOWN, RIGHT, Cell, cells_in, first_cell
from deducer.basics.words import plain
from deducer.model.written import DARK
from deducer.render.picture import ROLES, Mark, Picture, Role, Spot
from deducer.render.text_layout import centred, joined
from deducer.shapes import (
    HUES,
    Area,
    Bridge,
    Cage,
    Course,
    Edge,
    Label,
    Line,
    Pencil,
    Segment,
    Shade,
    Split,
    Token,
    Tone,
    series_of,
    straight_line,
)

BRACKETS: dict[Role, str] = {"clue": "<>", "basis": "()", "trial": "{}", "change": "[]", "broken": "!!"}
_ROLE_COLOURS: dict[Role, str] = {
    "clue": "color(136)",
    "basis": "color(136)",
    "trial": "color(129)",
    "change": "color(202)",
    "broken": "color(160)",
}
_PAPERS: dict[Tone, int] = {
    "land": 194, "water": 117, "grey": 252, "black": 244, "white": 231, "red": 217, "green": 157, "blue": 153,
    "yellow": 229, "purple": 183, "orange": 223, "teal": 123, "pink": 225, "shaded": 244, "unshaded": 194,
}  # fmt: skip
_INKS: dict[Tone, str] = {
    "red": "red", "green": "green", "blue": "blue", "yellow": "yellow", "purple": "magenta", "orange": "color(208)",
    "teal": "cyan", "pink": "color(205)",
}  # fmt: skip
_LOOP_COLOUR = "color(33)"
_AREA_COLOUR = "bold color(30)"
_EMPTY = Text("·", "dim")
_UNSHADED = "+"
_HALF_A_CELL = 0.5
_BRACKET_ROOM = 2
_MOST_CLUE_CELLS = 3
"""Brackets around every cell of a larger rule would hide the few that matter."""
_JUNCTIONS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
"""By the walls that meet: up 1, down 2, left 4, right 8."""
_BENDS = " ║║║═╝╗╣═╚╔╠═╩╦╬"
"""The same for a loop through the centres of cells, which must not look like a wall."""
_STROKES = {(0, 1): "=", (1, 0): "‖", (1, 1): "\\", (1, -1): "/"}
_BRIDGES = {(0, 1): "─═", (1, 0): "│║", (1, 1): "\\", (1, -1): "/"}
"""By their direction, one link and two. More are written as a number."""
_HEADS = {(0, 1): ">", (0, -1): "<", (1, 0): "v", (-1, 0): "^", (1, 1): "↘", (1, -1): "↙", (-1, 1): "↗", (-1, -1): "↖"}
Place = tuple[int, int]
"""A place on the lattice. Cell rRcC is at (2R, 2C), and its sides and corners lie between."""


def cage_crossings(picture: Picture) -> list[Place]:
    """A wall hides a cage's outline, so the places where it is not one are marked."""
    walls = [edge for edge in picture.every(Edge) if edge.style == "wall"]
    cages = [cage.cells for cage in picture.every(Cage)]
    crossed = (wall for wall in walls if any(cells & wall.cell.bit and cells & wall.other.bit for cells in cages))
    return [_place(wall.cell, wall.other) for wall in crossed]


def is_bracketed(mark: Mark) -> bool:
    if mark.is_link:
        return mark.role != "basis"
    return not mark.edge and (mark.role != "clue" or mark.cells.bit_count() <= _MOST_CLUE_CELLS)


def has_sign(shade: Shade, written: Container[Cell]) -> bool:
    """A cell with a clue is taken to be unshaded, unless it has a sign."""
    return shade.cell not in written or shade.tone in (*HUES, "shaded")


def _number(line: int, most: int) -> str:
    """The number of the board's row or column that a line of the lattice runs through, if any."""
    return str(line // 2) if line % 2 == 0 and 0 < line <= 2 * most else ""


def _place(*cells: Cell) -> Place:
    return 2 * sum(cell.row for cell in cells) // len(cells), 2 * sum(cell.col for cell in cells) // len(cells)


def _beside(place: Place) -> tuple[Place, ...]:
    """Up, down, left and right."""
    row, col = place
    return (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)


def _is_between_rows(place: Place) -> bool:
    row, _ = place
    return row % 2 == 1


def _arms(place: Place, lines: Container[Place]) -> int:
    """Which lines meet at a place, as an index of `_JUNCTIONS` or `_BENDS`."""
    return mask_of(number for number, arm in enumerate(_beside(place)) if arm in lines)


class Lattice:
    def __init__(self, picture: Picture, *, pencils: bool) -> None:
        self.picture, self.board = picture, picture.board
        self.notes: list[str] = []
        self.texts: dict[Place, Text] = {}
        """What stands in the middle of each place."""
        self.fills: dict[Place, tuple[str, str]] = {}
        """The character and style that the rest of a place is filled with."""
        self.roles: dict[Place, Role] = {}
        self._blocks: dict[object, Text] = {}
        self._links: set[Place] = set()
        """The lines of a loop from centre to centre."""
        self._draw_sides()
        self._draw_cells(pencils)
        self._draw_lines()
        self._draw_loop()
        self._draw_bridges()
        self.texts = {place: Text("┼") for place in cage_crossings(picture)} | self.texts
        for mark in sorted(picture.marks, key=lambda mark: list(ROLES).index(mark.role)):
            cells = cells_in(mark.cells)
            if mark.edge and not mark.is_link:
                self._mark_edge(_place(*cells), mark)
            elif is_bracketed(mark):
                self.roles |= {_place(cell): mark.role for cell in cells}
        broken = (mark.cells for mark in picture.marks if mark.role == "broken" and is_single(mark.cells))
        self.roles |= {_place(first_cell(cells)): "broken" for cells in broken}  # or a trial's brackets would hide it

    def lines(self, parts: int) -> list[Text]:
        """The columns in some parts of equal width, one under another."""
        # A corner that a straight wall only passes through needs no row or column of its own.
        places = [*self.texts, *((row, col) for row, col in self.fills if not row & col & 1)]
        rows = sorted({row for row, _ in places}.union(range(2, 2 * self.board.rows + 1, 2)))
        widths = self._widths(sorted({col for _, col in places}.union(range(2, 2 * self.board.cols + 1, 2))))
        margin = len(str(self.board.rows))

        def part_of(col: int) -> int:
            columns_before = max(0, min(col // 2, self.board.cols) - 1)
            return columns_before * parts // self.board.cols

        lines = []
        for _, part in groupby(widths, part_of):
            cols = list(part)
            heads = (centred(Text(_number(col, self.board.cols), "dim"), widths[col]) for col in cols)
            lines += [Text(), joined([Text(" " * (margin + 1)), *heads])]
            for row in rows:
                blocks = (self._block((row, col), widths[col]) for col in cols)
                lines.append(joined([Text(f"{_number(row, self.board.rows):>{margin}} ", "dim"), *blocks]))
        return lines[1:]

    def _widths(self, cols: list[int]) -> dict[int, int]:
        longest: dict[int, int] = defaultdict(int)
        for (row, col), text in self.texts.items():
            longest[col] = max(longest[col], text.cell_len - (_BRACKET_ROOM if row % 2 and not col % 2 else 0))
        usual = min(2, max(1, *(longest[col] for col in range(2, 2 * self.board.cols + 1, 2))))
        return {col: max(longest[col], 1) if col % 2 else max(longest[col], usual) + _BRACKET_ROOM for col in cols}

    def _block(self, place: Place, width: int) -> Text:
        fill, style = self.fills.get(place, (" ", ""))
        text = self.texts.get(place, Text())
        role = self.roles.get(place)
        row, col = place
        is_cell = row % 2 == 0 and col % 2 == 0
        runs_left = is_cell and (row, col - 1) in self._links
        runs_right = is_cell and (row, col + 1) in self._links
        key = text.plain, text.style, tuple(text.spans), role, fill, style, width, runs_left, runs_right
        if key not in self._blocks:  # most places of a large board look like some other
            if role:
                opening, closing = (Text(bracket, f"bold {_ROLE_COLOURS[role]}") for bracket in BRACKETS[role])
                text = Text().join([opening, text or Text(" "), closing])
            if runs_left or runs_right:  # the line runs on to the sides of the cell
                spare = width - text.cell_len
                left = Text(("═" if runs_left else " ") * (spare - spare // 2), _LOOP_COLOUR)
                right = Text(("═" if runs_right else " ") * (spare // 2), _LOOP_COLOUR)
                text = Text().join([left, text, right])
            self._blocks[key] = centred(text, width, fill)
            self._blocks[key].stylize_before(style)
        return self._blocks[key]

    def _draw_sides(self) -> None:
        edges = self.picture.every(Edge)
        loop = [segment for segment in self.picture.every(Segment) if segment.on_borders and segment.is_on]
        walls = {_place(edge.cell, edge.other) for edge in edges if edge.style == "wall"}
        walls |= {_place(segment.cell, segment.other) for segment in loop}
        if self.picture.is_dotted:
            self._draw_corner_dots()
        else:
            walls |= self._frame()
        self._draw_cages()
        self._dot(_place(edge.cell, edge.other) for edge in edges if edge.style == "open")
        drawn: list[Edge | Segment] = [*edges, *loop]
        on_trial = {_place(side.cell, side.other) for side in drawn if side in self.picture.tentative}
        for wall in walls:
            up, down, left, right = _beside(wall)
            stroke, ends = ("─", (left, right)) if _is_between_rows(wall) else ("│", (up, down))
            self.fills[wall] = stroke, _ROLE_COLOURS["trial"] if wall in on_trial else ""
            for end in ends:
                self.fills[end] = _JUNCTIONS[_arms(end, walls)], ""

    def _frame(self) -> set[Place]:
        board = self.board
        return {_place(cell, cell.step(way)) for cell in board.cells for way in DIRECTIONS if cell + way not in board}

    def _draw_corner_dots(self) -> None:
        for cell in self.board.cells:
            row, col = _place(cell)
            self.fills |= {(row + down, col + across): ("·", "dim") for down in (-1, 1) for across in (-1, 1)}
            self.texts |= {side: Text() for side in _beside((row, col))}

    def _draw_cages(self) -> None:
        for cage in self.picture.every(Cage):
            for cell in cells_in(cage.cells):
                others = (cell.step(way) for way in DIRECTIONS)
                self._dot(_place(cell, other) for other in others if not other.bit & cage.cells)
            if cage.label:
                row, col = _place(first_cell(cage.cells))
                self.texts[row - 1, col] = Text(plain(cage.label), "not dim")

    def _dot(self, places: Iterable[Place]) -> None:
        self.fills |= {(row, col): ("┄" if row % 2 else "┆", "dim") for row, col in places}

    def _draw_cells(self, pencils: bool) -> None:
        picture = self.picture
        parts: dict[Cell, Text] = defaultdict(Text)
        listed = []
        shades = {shade.cell: shade for shade in picture.every(Shade)}
        self._draw_series([label for label in picture.every(Label) if label.style == "series"])
        for label in (label for label in picture.every(Label) if label.style != "series"):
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
            if label.struck:
                text, style = f"x{text}", f"{style} strike"
            parts[label.cell].append(text, style)
        for pencil in picture.every(Pencil):
            if pencil.cell.bit & picture.pencilled and pencils:
                parts[pencil.cell].append(self._candidates(pencil))
            elif pencil.cell.bit & picture.pencilled:
                listed.append(f"{pencil.cell} {self._candidates(pencil).plain}")
        for split in picture.every(Split):
            parts[split.cell].append(f"{split.down}\\{split.across}", "bold")
        signs = {cell: shade.mark for cell, shade in shades.items() if has_sign(shade, parts)}
        for token in picture.every(Token):
            if len(token.cells) > 1:
                self.texts[_place(*token.cells)] = self._between(token)
            elif token.text and token.text.isascii():
                parts[token.cells[0]].append(plain(token.text), "bold")
            else:
                cell = token.cells[0]
                is_lettered = cell in shades and shades[cell].tone in HUES and shades[cell].mark.isalpha()
                is_only_a_dot = cell in shades and shades[cell].tone in DARK and token.size < _HALF_A_CELL
                signs[cell] = (shades[cell].mark if is_lettered or is_only_a_dot else "") + token.mark
        for area in picture.every(Area):
            for cell in cells_in(area.cells):
                parts[cell].append(area.mark, _AREA_COLOUR)
        empty = Text() if picture.is_dotted else _EMPTY
        for cell in {*self.board.cells, *parts, *signs}:
            sign = plain(signs.get(cell, ""))
            self.texts[_place(cell)] = Text(sign) + parts[cell] if sign or parts[cell] else empty
        for cell, shade in shades.items():
            self.fills[_place(cell)] = " ", f"color(16) on color({_PAPERS[shade.tone]})"
        if listed:
            self.notes.append("Candidates: " + "; ".join(listed))

    def _draw_series(self, labels: list[Label]) -> None:
        """One above another by a column, and on one line, close to the board, by a row."""
        longest = max((len(label.text) for label in labels if label.cell.col < 1), default=0)
        for label in labels:
            row, col = _place(label.cell)
            if 1 <= label.cell.row <= self.board.rows:
                self.texts[row, col] = Text(label.text.rjust(longest if label.cell.col < 1 else 0), "bold")
                continue
            for down, _, number in series_of(label, self.board):
                self.texts[row + 2 * down, col] = Text(number, "bold")

    def _between(self, token: Token) -> Text:
        if cell_len(token.text) > 1:
            self.notes.append(f"{token.mark} at {' '.join(map(str, token.cells))}: {token.text}")
        short = token.text if cell_len(token.text) == 1 else ""
        return Text(plain(short if short and token.form == "none" else token.mark + short), "bold not dim")

    def _candidates(self, pencil: Pencil) -> Text:
        gone = [value for value in pencil.values if Spot(pencil.cell.bit, value) in self.picture.removed]
        between = "," if pencil.size > 9 else ""
        left = between.join(str(value) for value in pencil.values if value not in gone)
        if gone:
            return Text(left, "italic").append("-" + between.join(map(str, gone)), _ROLE_COLOURS["broken"])
        if len(pencil.values) == 1:
            return Text(f"{left}?", "italic")  # a last candidate must not pass for a placed digit
        return Text(left or "none", "italic")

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

    def _draw_loop(self) -> None:
        if any(not course.on_borders for course in self.picture.every(Course)):
            self._keep_room_for_links()
        for segment in self.picture.every(Segment):
            place = _place(segment.cell, segment.other)
            on_trial = segment in self.picture.tentative
            if not segment.is_on:
                self.texts[place] = Text("x", _ROLE_COLOURS["trial"] if on_trial else "dim")
            elif not segment.on_borders:
                self._links.add(place)
                stroke = "║" if _is_between_rows(place) else "═"
                self.texts[place] = Text(stroke, _ROLE_COLOURS["trial"] if on_trial else _LOOP_COLOUR)
        if not self._links:
            return
        for place in map(_place, self.board.cells):
            arms = _arms(place, self._links)
            if arms and self.texts[place].plain in (_EMPTY.plain, _UNSHADED):
                self.texts[place] = Text(_BENDS[arms], _LOOP_COLOUR)

    def _draw_bridges(self) -> None:
        limits = []
        for bridge in self.picture.every(Bridge):
            if bridge.links:
                self._draw_bridge(bridge)
            if bridge.at_most is not None:
                most = f"at most {bridge.at_most}" if bridge.at_most else "none"
                limits.append(f"{most} from {bridge.cell} to {bridge.other}")
        if limits:
            self.notes.append(f"Marked: {'; '.join(limits)}.")

    def _draw_bridge(self, bridge: Bridge) -> None:
        """Between cells too, if the board has room there."""
        cells = straight_line(bridge.cell, bridge.other)
        way = cells[1].row - cells[0].row, cells[1].col - cells[0].col
        stroke = _BRIDGES[way][bridge.links - 1 : bridge.links] or str(bridge.links)
        style = _ROLE_COLOURS["trial"] if bridge in self.picture.tentative else _LOOP_COLOUR
        places = [_place(cell) for cell in cells[1:-1]]
        if self.picture.every(Course):
            places += [_place(*pair) for pair in pairwise(cells)]
        for place in places:
            self.texts[place] = Text(stroke, style)
            if way == (0, 1) and not stroke.isdigit():
                self.fills[place] = stroke, style

    def _keep_room_for_links(self) -> None:
        """So that the board has one shape from the first step to the last."""
        for cell in self.board.cells:
            for way in (DOWN, RIGHT):
                if cell + way in self.board:
                    self.texts.setdefault(_place(cell, cell.step(way)), Text())

    def _mark_edge(self, place: Place, mark: Mark) -> None:
        if mark.role == "basis":
            return
        style = f"bold not dim {_ROLE_COLOURS[mark.role]}"
        is_level = _is_between_rows(place) != mark.across
        fill, _ = self.fills.get(place, (" ", ""))
        if mark.across and place in self._links:
            self.texts[place] = Text("━" if is_level else "┃", style)
        elif not mark.across and fill in "─│":
            self.fills[place] = "━" if is_level else "┃", style
        elif self.texts.get(place, _EMPTY).plain == "x":
            self.texts[place] = Text("X", style)
        elif not mark.across and not self.picture.is_dotted:
            self.texts[place] = Text("‖" if is_level else "=", style)
