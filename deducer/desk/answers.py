"""What the page shows of a puzzle, quickest first. Each part is JSON, with its pictures as SVG."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import filterfalse

from attrs import evolve

from deducer.basics.bits import union
from deducer.basics.board import Board, Cell, cell_at
from deducer.basics.clock import Clock
from deducer.basics.words import agree, capital, listed, some
from deducer.engine.options import Options
from deducer.errors import OutOfTime
from deducer.fields.base import Edit, Place, cell_names
from deducer.fields.entries import shown
from deducer.fields.sides import SIDES
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.render import svg
from deducer.render.geometry import SIDE, middle, number
from deducer.render.html import page
from deducer.render.picture import Picture, position
from deducer.render.step_pictures import of_variables
from deducer.render.walkthrough import Heading, Walkthrough
from deducer.shapes import Label
from deducer.workbench.check import Check, check
from deducer.workbench.clues import cells_of, without
from deducer.workbench.draft_solves import by_logic, rated, solutions_of, solved_in
from deducer.workbench.places import Candidates, every_place, kinds_at, places_named
from deducer.workbench.suggest import suggest

Part = dict[str, Json]
_VERDICTS = (
    ("unsolvable", "There is no solution."),
    ("unique", "The solution is unique."),
    ("multiple", "There is more than one solution."),
)
_MOST_STEPS_SHOWN, _MOST_PREVIEWS = 12, 40
_GAP = 10
"""How wide the place of an edge or a corner is."""


def first_look(puzzle: Puzzle) -> Part:
    heading = Heading(puzzle)
    return {
        "title": heading.title,
        "byline": f"{heading.byline}, a draft" if puzzle.is_draft else heading.byline,
        "notes": heading.notes,
        "places": _places(puzzle),
        **_board(position(shown(puzzle.model))),
    }


def findings(puzzle: Puzzle, timeout: float | None) -> Iterator[Part]:
    """`working` says what the next part is about."""
    clock, model = Clock(timeout), puzzle.model
    try:
        status, verdict = _VERDICTS[len(solutions_of(puzzle, clock, 2))]
        yield {"status": status, "verdict": verdict, "working": "Seeing what logic settles"}
        if status != "unsolvable":
            state, answers = by_logic(model.start, clock), [var for var in model.variables if var.answer]
            unknown = list(filterfalse(shown(model).is_placed, answers))
            settled = f"The quick techniques settle {sum(map(state.is_placed, unknown))} of {len(unknown)} unknowns."
            yield {**_board(_with_candidates(state)), "settled": settled, "working": "Looking for what to mend"}
        yield _mending(check(puzzle, timeout=clock.left)) | {"working": "Writing the walkthrough"}
        # What-ifs on an open board are slow, and are no part of a finished puzzle's path.
        result = solved_in(clock.left, puzzle, Options(timeout=None, max_chain=None if status == "unique" else 0))
        clock.check()
        rating = rated(result, clock) if status == "unique" else None
        yield {"rating": f"{rating} {rating.why}" if rating else "", "summary": result.path.summary}
        yield {"walkthrough": page(Walkthrough(result, "normal", rating, clock)), "working": ""}
    except OutOfTime:
        yield {"working": "", "late": "Time ran out before the rest was worked out; --timeout allows more."}


def options_at(puzzle: Puzzle, place: str, kind: str | None, timeout: float | None) -> Part:
    clock = Clock(timeout).with_grace()
    report = suggest(puzzle, place, only=kind, timeout=timeout)
    options = [
        _choice(option.text, option.edits.items()) | {"effect": option.effect, "status": option.status}
        for option in report.options
    ]
    for part, option in zip(options[:_MOST_PREVIEWS], report.options, strict=False):
        settled = option.settled if clock.left else None
        if settled:
            part |= _board(_with_candidates(settled))
    clues = puzzle.clues
    held = dict.fromkeys(name for name, _ in Candidates(puzzle, place, kind) if name in clues)
    removals = [_removal(name) for name in held if without(puzzle, [name])]
    kinds = kinds_at(puzzle, places_named(place, puzzle.model.board))
    return {"verdict": report.verdict, "options": [*options, *removals], "kinds": kinds}


def _choice(text: str, edits: Iterable[Edit]) -> Part:
    return {"text": capital(re.sub(r'{ | }|"| =', "", text)), "edits": list(edits)}


def _removal(name: str) -> Part:
    return _choice(f"remove {name}", [(name, None)])


def _mending(report: Check) -> Part:
    puzzle, lines = report.puzzle, [report.advice]
    lines += (f"The intended solution is wrong: {breach.text}" for breach in report.breaches or ())
    part: Part = {"fixes": [_choice(fix.text, fix.edits) for fix in report.fixes]}
    if report.status != "timeout":
        part["verdict"] = report.verdict
    if report.varying:
        one, other = report.states
        differing = [var for var in report.varying if one[var] != other[var]]
        pictures = (of_variables(state, differing) for state in report.states)
        part["solutions"] = [svg.svg(picture.since(picture), "A solution") for picture in pictures]
        lines.append(f"Solutions differ at {some(dict.fromkeys(map(str, report.varying)), 12)}.")
    if report.fixes:
        lines.append(f"To leave only the first solution below{agree(len(report.fixes), '', ', do any one of these')}:")
    if report.clash:
        part |= _board(position(shown(puzzle.model), cells_of(puzzle, report.clash), role="broken"))
    if report.suspects:
        lines.append(f"It has a solution without {listed(report.suspects, 'or')}.")
        part["fixes"] = list(map(_removal, report.suspects))
    argument = [str(step) for step in report.steps[-_MOST_STEPS_SHOWN:]]
    if len(argument) < len(report.steps):
        argument.insert(0, "\u2026")
    return part | {"lines": list(filter(None, lines)), "argument": argument}


def _with_candidates(state: State) -> Picture:
    """They are shown where logic has struck some out."""
    answers = (var for var in state.model.variables if var.answer and var.layer)
    return position(state, pencilled=union(var.cells for var in answers if state[var] != var.full))


def _board(picture: Picture) -> Part:
    """With room on every side, so that it keeps its place as clues come and go."""
    board = picture.board
    corners = (Label(cell_at(0, 0), ""), Label(cell_at(board.rows + 1, board.cols + 1), ""))
    picture = evolve(picture, shapes=(*picture.shapes, *corners))
    return {
        "board": "".join(svg.visible(picture)),
        "box": " ".join(map(number, svg.view_box(picture))),
        "captions": picture.captions,
        "signs": [[meaning, f"<svg class=deducer {sign}</svg>"] for meaning, sign in svg.signs(picture).items()],
    }


def _places(puzzle: Puzzle) -> str:
    """Something to click on each cell, and outside, on edges and on corners if the genre has clues for those."""
    board, places = puzzle.model.board, every_place(puzzle.model.board)
    sorts: dict[tuple[int, bool], list[Place]] = {}
    for place in places:
        sorts.setdefault((len(place), place[0] in board), []).append(place)
    return "".join(_target(place, board) for some in sorts.values() if kinds_at(puzzle, some[:2]) for place in some)


def _target(place: Place, board: Board) -> str:
    x, y = middle(place)
    wide = _GAP if len({cell.col for cell in place}) > 1 else SIDE
    high = _GAP if len({cell.row for cell in place}) > 1 else SIDE
    name = escape(_name(place[0], board) if len(place) == 1 else cell_names(place))
    box = f'x="{number(x - wide / 2)}" y="{number(y - high / 2)}" width="{wide}" height="{high}"'
    return f'<rect {box} data-place="{name}"><title>{name}</title></rect>'


def _name(cell: Cell, board: Board) -> str:
    for side in SIDES:
        for line in range(1, len(side.blank(board)) + 1):
            if side.spot(line, board) == cell:
                return side.name(line)
    return str(cell)
