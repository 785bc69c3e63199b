"""A picture as text. Whatever colour says is also said by a character, so it reads in a pipe too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import ceil

from rich.text import Text

from deducer.basics.board import Cells, first_cell
from deducer.basics.words import capital, named, plain
from deducer.model.state import State
from deducer.render.lattice import BRACKETS, Lattice, cage_crossings, has_sign, is_bracketed
from deducer.render.picture import ROLES, Picture, position
from deducer.render.text_layout import wrapped
from deducer.shapes import (
    HATCHED,
    Area,
    Jotting,
    Pencil,
    Segment,
    Shade,
    Split,
    Token,
)

_MOST_OF_A_STEP = 3
_ASCII = str.maketrans(
    dict.fromkeys("┘┐┤└┌├┴┬┼╝╗╣╚╔╠╩╦╬", "+")
    | dict(zip("↑↓←→", "^v<>", strict=True))
    | dict(zip("═║╵╷│╴╶─·┄┆‖━┃↘↖↙↗", '="|||---.\':"##\\\\//', strict=True))
)


def board_lines(picture: Picture, *, width: int = 80, ascii_only: bool = False) -> list[Text]:
    """The board with its row and column numbers. One that is too wide lists its candidates, and then comes in parts."""
    lattice = Lattice(picture, pencils=True)
    lines = lattice.lines(1)
    if _widest(lines) > width and (picture.pencilled or picture.removed):
        lattice = Lattice(picture, pencils=False)
        lines = lattice.lines(1)
    # Drawing is slow on a large board, so start from the fewest parts that could fit.
    for parts in range(max(2, ceil(_widest(lines) / width)), picture.board.cols + 1):
        if _widest(lines) <= width:
            break
        lines = lattice.lines(parts)
    if ascii_only:
        for line in lines:
            line.plain = line.plain.translate(_ASCII)
    notes = [*lattice.notes, *_in_order(picture), *_jotted(picture), *picture.captions]
    return lines + [line for note in notes for line in wrapped(Text(plain(note)), width)]


def _widest(lines: Iterable[Text]) -> int:
    return max(line.cell_len for line in lines)


def board_text(picture: Picture | State, *, width: int = 80, ascii_only: bool = False) -> str:
    picture = picture if isinstance(picture, Picture) else position(picture)
    return "\n".join(line.plain for line in board_lines(picture, width=width, ascii_only=ascii_only))


def legend(pictures: Iterable[Picture]) -> list[str]:
    """What each of the brackets and signs in some pictures means."""
    pictures = list(pictures)
    used = {mark.role for picture in pictures for mark in picture.marks if is_bracketed(mark)}
    parts = [plain(sign) for sign in sorted({sign for picture in pictures for sign in _signs(picture)})]
    parts += [f"{' '.join(BRACKETS[role])} {ROLES[role]}" for role in ROLES if role in used]
    if any(picture.removed for picture in pictures):
        parts.append("-5 rules out 5")
    return parts


def _signs(picture: Picture) -> Iterator[str]:
    """Each character that stands for a drawing, and what that is."""
    written = {cell for cell, _ in picture.writing()}
    marks: dict[str, set[str]] = defaultdict(set)
    for shade in picture.every(Shade):
        meaning = shade.meaning
        if not meaning and shade.tone in ("land", "water", "shaded", "unshaded"):
            meaning = shade.tone
        if meaning and shade.mark and has_sign(shade, written):
            marks[meaning].add(shade.mark)
    for area in picture.every(Area):
        marks[f"hatched: {area.meaning}" if area.mark == HATCHED else area.meaning].add(area.mark)
    for meaning, its_marks in marks.items():
        *others, last = sorted(its_marks)
        yield f"{others[0]}-{last} {meaning}" if len(others) > 1 else " ".join([*others, last, meaning])
    for token in picture.every(Token):
        if token.mark and (token.form != "none" or token.meaning):
            form = "dot" if token.form == "circle" and len(token.cells) == 2 else token.form
            yield f"{token.mark} {token.meaning or ' '.join(filter(None, [token.fill, form]))}"
    if any(len(it.values) == 1 and it.cell.bit & picture.pencilled for it in picture.every(Pencil)):
        yield "? after a digit: the last candidate"
    if not all(segment.is_on for segment in picture.every(Segment)):
        yield "x no line"
    if picture.every(Split):
        yield "16\\7 16 down and 7 across"
    if cage_crossings(picture):
        yield "┼ a cage crosses a wall"


def _jotted(picture: Picture) -> Iterator[str]:
    """The jottings, for which a cell has no room."""
    cells: dict[str, dict[str, Cells]] = defaultdict(lambda: defaultdict(int))
    for jotting in picture.every(Jotting):
        cells[jotting.meaning][jotting.text] |= jotting.cell.bit
    for meaning, by_text in cells.items():
        # A word only stands for its meaning.
        parts = (named(at) if text.isalpha() else f"{text} at {named(at)}" for text, at in sorted(by_text.items()))
        yield f"{capital(meaning)}: {'; '.join(parts)}."


def _in_order(picture: Picture) -> Iterator[str]:
    """The numbers of a what-if's steps, for which a cell has no room, with the digits that they place."""
    entries = {spot.cells: f"={spot.value}" for spot in picture.entered}
    steps: dict[str, list[str]] = defaultdict(list)
    for mark in picture.marks:
        if mark.note and not mark.edge and (mark.cells in entries or not entries):
            steps[mark.note].append(f"{first_cell(mark.cells)}{entries.get(mark.cells, '')}")
    parts = []
    for note in sorted(steps, key=lambda note: int(note) if note.isdigit() else 0):
        cells = steps[note]
        shown = cells if entries or len(cells) <= _MOST_OF_A_STEP else [*cells[: _MOST_OF_A_STEP - 1], "etc"]
        parts.append(f"{f'step {note},' if note.isdigit() else 'first'} {' '.join(shown)}")
    if len(parts) > 1 or entries:
        yield f"In order: {'; '.join(parts)}."
    if entries:
        yield "Candidates are as before the supposition."
