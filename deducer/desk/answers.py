"""What the page shows of a puzzle, quickest first. Each part is JSON, with its pictures as SVG."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse
from typing import NamedTuple

from deducer.basics.bits import union
from deducer.basics.clock import Clock, Progress
from deducer.basics.words import agree, capital, listed, some
from deducer.catalog import registry
from deducer.desk import pictures
from deducer.desk.draft import Draft
from deducer.desk.draft_file import Save, editable
from deducer.desk.editor import Part, editor, in_a_setters_words
from deducer.desk.pictures import board_part
from deducer.engine.options import Options
from deducer.errors import OutOfTime, PuzzleError
from deducer.fields.base import Edit
from deducer.fields.entries import shown
from deducer.fields.sides import Side
from deducer.model.state import State
from deducer.puzzle import TITLE, Puzzle
from deducer.render import svg
from deducer.render.html import page
from deducer.render.picture import Picture, position
from deducer.render.step_pictures import of_variables
from deducer.render.walkthrough import Heading, Walkthrough
from deducer.workbench.check import Check, check
from deducer.workbench.clues import cells_of
from deducer.workbench.draft_solves import by_logic, rated, solutions_of, solved_in
from deducer.workbench.places import Candidates
from deducer.workbench.suggest import suggest

_VERDICTS = (
    ("unsolvable", "There is no solution."),
    ("unique", "The solution is unique."),
    ("multiple", "There is more than one solution."),
)
_MOST_STEPS_SHOWN, _MOST_PREVIEWS = 12, 40


class Look(NamedTuple):
    part: Part
    puzzle: Puzzle | None
    """None if there is nothing more to find out."""


def first_look(save: Save) -> Look:
    if not save.text.strip():
        return Look({"title": "A new puzzle", "genres": sorted(registry.genres()), "working": ""}, None)
    try:
        puzzle = save.puzzle()
    except PuzzleError as refusal:
        return Look(_unfinished(save, refusal), None)
    heading, picture = Heading(puzzle), position(shown(puzzle.model))
    bare = board_part(picture)
    part = {
        "title": heading.title,
        "byline": f"{heading.byline}, a draft" if puzzle.is_draft else heading.byline,
        "notes": heading.notes,
        "working": "Counting solutions",
        "box": pictures.box_of(picture),
        "clues": bare,
        **bare,
    }
    try:
        return Look(part | editor(editable(save.text)), puzzle)
    except PuzzleError as error:
        return Look(part | editor(_draft_of(puzzle)) | {"readOnly": sentence(error)}, puzzle)


def sentence(error: object) -> str:
    return capital(str(error)).rstrip(".") + ("" if str(error).endswith("?") else ".")


def _unfinished(save: Save, refusal: PuzzleError) -> Part:
    """A draft that its genre refuses is still drawn, and can be edited."""
    try:
        draft = Draft.read(save.text)
        picture = pictures.of_draft(draft)
    except PuzzleError:
        raise refusal from None
    why = re.sub("^line [0-9]+: ", "", str(refusal))
    for key, tool in draft.tools:
        if key == refusal.key and not isinstance(draft.fields[key], Side):
            why = why.removeprefix(f"{key}: ")
            why = f"{tool.name}: {why}" if why.startswith("it ") else why
    return {
        "title": draft[TITLE.key] or draft.genre.title,
        "status": "unfinished",
        "verdict": "This is not a puzzle yet.",
        "why": sentence(why),
        "working": "",
        "box": pictures.box_of(picture),
        **board_part(picture),
        **editor(draft),
    }


def _draft_of(puzzle: Puzzle) -> Draft:
    fields = Draft(puzzle.genre, {}).fields
    return Draft(puzzle.genre, {key: puzzle[fields[key]] for key in puzzle.to_dict() if key != "genre"})


def findings(puzzle: Puzzle, timeout: float | None, progress: Progress | None = None) -> Iterator[Part]:
    """`working` says what the next part is about."""
    clock = Clock(timeout)
    try:
        solutions = solutions_of(puzzle, clock, 2)
        status, verdict = _VERDICTS[len(solutions)]
        yield {"status": status, "verdict": verdict, "working": "Seeing what logic settles"}
        if solutions:
            yield _settled(by_logic(puzzle.model.start, clock), solutions) | {"working": "Looking for what to mend"}
        report = check(puzzle, timeout=clock.left, progress=progress)
        yield _mending(report, clock) | {"working": "Writing the walkthrough"}
        # What-ifs on an open board are slow, and are no part of a finished puzzle's path.
        options = Options(timeout=None, max_chain=None if status == "unique" else 0)
        result = solved_in(clock.left, puzzle, options, progress)
        clock.check()
        rating = rated(result, clock) if status == "unique" else None
        yield {"rating": str(rating or ""), "rated": rating.why if rating else "", "summary": result.path.summary}
        yield {"walkthrough": page(Walkthrough(result, "normal", rating, clock)), "working": ""}
    except OutOfTime:
        yield {"working": "", "late": "Time ran out before the rest was worked out; --timeout allows more."}


def _settled(state: State, solutions: list[State]) -> Part:
    model = state.model
    unknown = list(filterfalse(shown(model).is_placed, (var for var in model.variables if var.answer)))
    still_open = list(filterfalse(state.is_placed, unknown))
    settled = f"The quick techniques settle {len(unknown) - len(still_open)} of {len(unknown)} unknowns"
    part = board_part(_with_candidates(state)) | {"settled": f"{settled}."}
    if len(solutions) == 1:
        answer = of_variables(solutions[0], still_open)
        part["solutions"] = [svg.svg(answer.since(answer), "The answer")]
        part["pictured"] = "The answer."
        if still_open:
            part["settled"] = f"{settled}, and stall where the board stands."
            part["pictured"] = "The answer. What is marked is still open where the quick techniques stall."
    return part


def options_at(puzzle: Puzzle, place: str, keys: list[str], timeout: float | None) -> Part:
    try:
        Candidates(puzzle, place, keys)
    except PuzzleError:
        return {"verdict": "", "options": []}
    clock, draft = Clock(timeout).with_grace(), _draft_of(puzzle)
    report = suggest(puzzle, place, only=keys, timeout=timeout)
    options = [
        _choice(draft, puzzle, option.edits.items()) | {"effect": option.effect, "status": option.status}
        for option in report.options
    ]
    for part, option in zip(options[:_MOST_PREVIEWS], report.options, strict=False):
        settled = option.settled if clock.left else None
        if settled:
            part |= board_part(_with_candidates(settled))
    return {"verdict": report.verdict if report.tried or not report.tried_all else "", "options": options}


def _choice(draft: Draft, puzzle: Puzzle, edits: Iterable[Edit]) -> Part:
    edits = list(edits)
    words = [in_a_setters_words(draft, puzzle, *edit) for edit in edits]
    return {"text": capital(listed(words)), "action": {"edits": edits}}


def _mending(report: Check, clock: Clock) -> Part:
    puzzle, lines = report.puzzle, [report.advice]
    draft = _draft_of(puzzle)
    lines += (f"The intended solution is wrong: {breach.text}" for breach in report.breaches or ())
    part: Part = {"fixes": [_choice(draft, puzzle, fix.edits) for fix in report.fixes]}
    if report.status != "timeout":
        part["verdict"] = report.verdict
    if report.varying:
        one, other = report.states
        differing = [var for var in report.varying if one[var] != other[var]]
        both = (of_variables(state, differing) for state in report.states)
        part["solutions"] = [svg.svg(picture.since(picture), "A solution") for picture in both]
        lines.append(f"Solutions differ at {some(dict.fromkeys(map(str, report.varying)), 12)}.")
    if report.fixes:
        lines.append(f"To leave only the first solution below{agree(len(report.fixes), '', ', do any one of these')}:")
    if report.clash:
        part |= board_part(position(shown(puzzle.model), cells_of(puzzle, report.clash), role="broken"))
    if report.status == "unsolvable":
        part["fixes"] += [
            *_outright_removals(draft, clock),
            *(_choice(draft, puzzle, [(it, None)]) for it in report.suspects),
        ]
        if part["fixes"]:
            lines.append(f"It has a solution if you do {agree(len(part['fixes']), 'this', 'any one of these')}:")
    argument = [str(step) for step in report.steps[-_MOST_STEPS_SHOWN:]]
    if len(argument) < len(report.steps):
        argument.insert(0, "\u2026")
    return part | {"lines": list(filter(None, lines)), "argument": argument}


def _outright_removals(draft: Draft, clock: Clock) -> Iterator[Part]:
    """`check` drops only the number of a clue whose mark counts too, so it cannot tell that the mark is at fault."""
    with suppress(OutOfTime):
        for key, tool, thing in draft.things():
            field = draft.fields[key]
            if isinstance(field, Side) and field.marks_stay:
                with suppress(PuzzleError):
                    if solutions_of(draft.without(tool.name, thing.name).puzzle(), clock, 1):
                        yield {"text": f"Remove {thing.name}", "action": {"remove": tool.name, "name": thing.name}}


def _with_candidates(state: State) -> Picture:
    """They are shown where logic has struck some out."""
    answers = (var for var in state.model.variables if var.answer and var.layer)
    return position(state, pencilled=union(var.cells for var in answers if state[var] != var.full))
