"""The board as the page draws it, whether or not its genre accepts the draft."""

from collections.abc import Iterator
from functools import cache

from attrs import evolve

from deducer.basics.bits import mask_of
from deducer.basics.board import Board, cell_at
from deducer.catalog.genre import Genre
from deducer.desk.draft import Draft, Held
from deducer.errors import PuzzleError
from deducer.fields.base import Items, Place
from deducer.fields.entries import shown
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.render import svg
from deducer.render.geometry import SIDE, middle, number
from deducer.render.picture import Mark, Picture, position
from deducer.shapes import Cage, Edge, Label, Line, Shade, Shape, Token, Tone


def board_part(picture: Picture) -> dict[str, Json]:
    picture = _with_margins(picture)
    return {
        "board": "".join(svg.visible(picture)),
        "captions": picture.captions,
        "signs": [[meaning, f"<svg class=deducer {sign}</svg>"] for meaning, sign in svg.signs(picture).items()],
    }


def box_of(picture: Picture) -> str:
    return " ".join(map(number, svg.view_box(_with_margins(picture))))


def _with_margins(picture: Picture) -> Picture:
    """With room on every side, so that it keeps its place as clues come and go."""
    board = picture.board
    corners = (Label(cell_at(0, 0), ""), Label(cell_at(board.rows + 1, board.cols + 1), ""))
    return evolve(picture, shapes=(*picture.shapes, *corners))


def of_draft(draft: Draft) -> Picture:
    """The genre draws as much as it accepts. The rest is drawn by its keys, and a refused item of a list is marked."""
    accepted, puzzle = _accepted(draft)
    picture = position(shown(puzzle.model)) if puzzle else Picture(draft.board, ())
    drawn = {(key, thing.place, thing.text) for key, _, thing in accepted.things()} if puzzle else set()
    refused = [held for held in draft.things() if (held.key, held.thing.place, held.thing.text) not in drawn]
    shapes: list[Shape] = []
    for key in dict.fromkeys(held.key for held in refused):
        own = [shape for shape in draft.fields[key].draw(draft[key], draft.board) if not _is_hole(shape)]
        plain = (held for held in refused if held.key == key and (not own or held.thing.text == "#"))
        shapes += [*own, *(shape for held in plain for shape in _plainly(held, draft.board))]
    listed = (held.thing.place for held in refused if puzzle and isinstance(draft.fields[held.key], Items))
    marks = tuple(Mark("broken", mask_of(place)) for place in listed if place)
    return evolve(picture, shapes=tuple(dict.fromkeys((*picture.shapes, *shapes))), marks=marks)


def _is_hole(shape: Shape) -> bool:
    return isinstance(shape, Label) and shape.text == "#"


def _puzzle(draft: Draft) -> Puzzle | None:
    try:
        return draft.puzzle()
    except PuzzleError:
        return None


def _accepted(draft: Draft) -> tuple[Draft, Puzzle | None]:
    """From an empty board, each key is added that the genre takes, or else each item of it that it takes."""
    if whole := _puzzle(draft):
        return draft, whole
    required = (field for field in draft.fields.values() if field.required)
    kept = Draft(draft.genre, {field.key: field.first_value(draft.board) for field in required})
    puzzle = _puzzle(kept)
    for key, value in draft.values.items():
        with_key = kept.with_value(key, value)
        if built := _puzzle(with_key):
            kept, puzzle = with_key, built
        elif puzzle and isinstance(draft.fields[key], Items):
            for item in value:
                with_item = kept.with_value(key, (*kept[key], item))
                if built := _puzzle(with_item):
                    kept, puzzle = with_item, built
    return kept, puzzle


def _plainly(held: Held, board: Board) -> Iterator[Shape]:
    """A thing that only its rule could draw as it should be."""
    _, tool, (_, place, text) = held
    tones = {paint: tone for _, paint, tone in tool.brushes}
    if not place:
        return
    if tool.takes == "paint" and text:
        yield Shade(place[0], tones.get(text) or "grey", text[0])
    elif tool.takes == "paint":
        pairs = ((cell, other) for cell in place for other in board.neighbours(cell) if other not in place)
        yield from (Edge(min(pair), max(pair)) for pair in pairs)
    elif tool.takes == "group":
        yield Cage(mask_of(place), text)
    elif tool.takes == "path" and len(place) > 1:
        yield Line(place)
    elif text and tool.takes in ("cell", "outside"):
        yield Label(place[0], text)
    else:
        yield Token(place, size=0.3, fill="grey")


def close_up(draft: Draft, place: Place) -> str:
    """Less the outlines of boxes, and whatever else an empty board has."""
    picture, bare = of_draft(draft), _bare_shapes(draft.genre, draft.board)
    picture = evolve(picture, shapes=tuple(shape for shape in picture.shapes if shape not in bare), marks=())
    if place[0] not in draft.board:  # a clue about a line is drawn at one of its ends
        place = next(((cell,) for cell, _ in picture.writing() if cell in place), place[:1])
    return _cropped(picture, place, SIDE * (1 if len(place) <= 2 else 2))


@cache
def _bare_shapes(genre: Genre, board: Board) -> set[Shape]:
    return set(of_draft(Draft.new(genre, f"{board.rows}x{board.cols}")).shapes)


def swatch(tone: Tone) -> str:
    cell = cell_at(1, 1)
    return _cropped(Picture(Board(1, 1), (Shade(cell, tone),)), (cell,), SIDE)


def _cropped(picture: Picture, place: Place, side: int) -> str:
    x, y = middle((min(place), max(place)))
    box = " ".join(map(number, (x - side / 2, y - side / 2, side, side)))
    return f'<svg class="deducer" aria-hidden="true" viewBox="{box}">{"".join(svg.visible(picture))}</svg>'
