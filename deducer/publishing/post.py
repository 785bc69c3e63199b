"""The files of a post, and its links."""

from pathlib import Path

from attrs import frozen

from deducer.basics.clock import Clock, Progress
from deducer.basics.own_files import OwnFiles
from deducer.basics.words import plain
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.engine.result import json_head
from deducer.engine.solve import confirmed
from deducer.errors import OutOfTime, PuzzleError
from deducer.fields.base import CODE
from deducer.fields.entries import SOLUTION
from deducer.model.variables import Json
from deducer.publishing.penpa import penpa_link
from deducer.publishing.sheet import Sheet, middle_lines
from deducer.publishing.sudokupad import link_with_drawings
from deducer.puzzle import Puzzle
from deducer.render.html import page
from deducer.render.svg import svg
from deducer.render.walkthrough import Walkthrough
from deducer.workbench.draft_solves import rated, solutions_of

FILES = ("puzzle.svg", "puzzle.png", "rules.txt", "links.txt", "code.txt", "walkthrough.html")
SITES = {"penpa": "Penpa+", "sudokupad": "SudokuPad"}
_PNG_SCALE = 2
_LARGEST_ZOOMED = 25
"""A longer side takes seconds to paint at that scale, and the painting cannot be stopped."""


class NotPublished(PuzzleError):
    """The puzzle is not fit to publish. Its `status` is `multiple`, `unsolvable`, `unintended` or `timeout`."""

    def __init__(self, status: str, reason: str) -> None:
        super().__init__(f"not published: {reason}")
        self.status = status


@frozen(eq=False, repr=False)
class Post:
    puzzle: Puzzle
    files: list[Path]
    links: dict[str, str]
    code: str
    notes: list[str]

    def to_dict(self) -> dict[str, Json]:
        files = list(map(str, self.files))
        own = {"notes": self.notes, "files": files, "links": self.links, "code": self.code}
        return json_head(self.puzzle, "unique") | own

    def __repr__(self) -> str:
        return f"<{len(self.files)} files in {self.files[0].parent}>"


def publish(
    puzzle: Puzzle,
    folder: str | Path,
    *,
    force: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> Post:
    """Write all that a post needs into a folder. The puzzle must be unique.

    Only `force` replaces a file that an earlier post did not leave there, or that was edited since.
    """
    own_files = OwnFiles(Path(folder), "post", force=force)
    own_files.check_unedited(Path(folder, name) for name in FILES)
    notes, clock = list(puzzle.notes), Clock(Options(timeout=timeout).timeout, progress)
    if puzzle.is_draft:
        notes.append("The file says `draft = true`. It is published as finished.")
    lines = puzzle[CODE]
    if not lines:
        lines = middle_lines(puzzle.model)
        notes.append(f"The file names no lines for the solution code, so it is read along {' and '.join(lines)}.")
    puzzle = puzzle.with_keys(draft=None, code=list(lines))
    try:
        sheet = _sheet(puzzle, clock)
        links = _links(sheet, notes)
        clock.check()
        files = {Path(folder, name): content for name, content in _handouts(sheet, links).items()}
        own_files.check_nothing_lost(files)
        result = confirmed(puzzle, Options(timeout=None), clock, sheet.solution)
        clock.check()
        notes += map(str, result.mistakes)
        walkthrough = page(Walkthrough(result, "normal", rated(result, clock), clock))
        clock.check()  # or some steps would have no picture
    except OutOfTime:
        raise NotPublished("timeout", "time ran out before the walkthrough was ready") from None
    files[Path(folder, "walkthrough.html")] = walkthrough
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot make the folder {folder}: {getattr(error, 'strerror', error)}") from None
    own_files.write(files)
    return Post(puzzle, list(files), links, sheet.code, notes)


def _sheet(puzzle: Puzzle, clock: Clock) -> Sheet:
    found = solutions_of(puzzle, clock, 2)
    if len(found) != 1:
        status, fault = ("multiple", "more than one solution") if found else ("unsolvable", "no solution")
        raise NotPublished(status, f"the puzzle has {fault}; `check` tells what to mend")
    if not all(map(found[0].allows, SOLUTION.facts(puzzle[SOLUTION], puzzle.model))):
        raise NotPublished("unintended", "its one solution is not the file's `solution`; `check` tells why")
    return Sheet(puzzle, found[0])


def _handouts(sheet: Sheet, links: dict[str, str]) -> dict[str, str | bytes]:
    """The files that need no walkthrough."""
    import resvg_py

    heading, picture = sheet.heading, svg(sheet.picture, sheet.heading.title)
    zoom = _PNG_SCALE if max(sheet.board.rows, sheet.board.cols) <= _LARGEST_ZOOMED else 1
    png = resvg_py.svg_to_bytes(svg_string=picture, zoom=zoom, background="white", sans_serif_family="DejaVu Sans")
    rules = [*sheet.rules, sheet.task, sheet.code_rule]
    return {
        "puzzle.svg": picture,
        "puzzle.png": bytes(png),
        "rules.txt": _text(f"{heading.title}\n{heading.byline}", *rules, heading.credit),
        "links.txt": _text(*(f"{SITES[site]}: {link}" for site, link in links.items())),
        "code.txt": _text(sheet.code),
    }


def _links(sheet: Sheet, notes: list[str]) -> dict[str, str]:
    links = {}
    try:
        links["penpa"] = penpa_link(sheet)
    except PuzzleError as error:
        notes.append(f"There is no Penpa+ link: {error}.")
    if sheet.answer.kind == "digits":
        links["sudokupad"] = link_with_drawings(sheet)
        if any(len(digit) > 1 for digit in sheet.answer.marks.values()):
            notes.append("SudokuPad's answer check passes over the cells that hold 10 or more.")
    return links


def _text(*paragraphs: str) -> str:
    return "\n\n".join("\n".join(map(plain, text.strip().split("\n"))) for text in paragraphs if text) + "\n"
