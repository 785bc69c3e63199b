"""Reading puzzles, by their content, and writing them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from os import PathLike

from deducer.basics.words import some
from deducer.catalog import registry
from deducer.errors import PuzzleError, unknown
from deducer.fields.pasted_grid import split_cells
from deducer.formats.bare_grids import BARE_GRID, is_words
from deducer.formats.base import Format, Reading
from deducer.formats.decoding import LARGEST_INPUT, NOT_TEXT, decoded, lines_of, opened, text_of, too_large
from deducer.formats.links import ShortLink, is_link, link_in, unreadable
from deducer.formats.penpa import PENPA
from deducer.formats.puzzlink import PUZZLINK
from deducer.formats.toml import TOML, is_toml
from deducer.puzzle import Puzzle

_LINES_TO_TELL_A_LIST, _LINES_A_PUZZLE = 50, 4
_INVISIBLE = re.compile("^\ufeff+|\x1a$")
_WRAPPING = re.compile(r"\A\s*(?:```\w*|sep=.|//.*)[^\S\n]*$|^```\s*\Z", re.MULTILINE)
"""A chat's code fence, a spreadsheet's `sep=,` and a comment above JSON. Their lines stay, to keep the numbering."""
_NOT_READ = {
    r"<(?:!doctype html|html|table|div)\b": "an HTML page",
    r"<(?:[?!]|[a-z][\w-]*[\s>])": "XML",
    r"\{\\rtf": "rich text (RTF)",
    r'\[\s*\{\s*"': "a JSON list",
}


def formats() -> list[Format]:
    return [PUZZLINK, PENPA, *registry.every(Format), TOML]


def loads(
    text: str,
    *,
    genre: str | None = None,
    ignore: str | Iterable[str] = (),
    read: str | Iterable[str] = (),
    fetch: bool = False,
) -> Puzzle:
    """Read a puzzle file's text, a link, or any other format that we know.

    `genre` is that of a bare grid or a Penpa+ link. `ignore` names keys to pass over, which would be refused.
    `read` says what the drawings of a SudokuPad link mean, as in `"violet lines=renban"`.
    Only with `fetch` is a short SudokuPad link fetched from that site.
    """
    return puzzle_from(text, Reading(genre, ignore, read), fetch=fetch)


def puzzle_from(text: str, reading: Reading, *, fetch: bool, on_fetch: Callable[[str], None] | None = None) -> Puzzle:
    """`on_fetch` is given a short link's id just before it is fetched."""
    try:
        return _read(text, reading)
    except ShortLink as short:
        if not fetch:
            raise
        name = short.name
    from deducer.formats.fetching import long_link

    if on_fetch:
        on_fetch(name)
    return _read(long_link(name), reading)


def _read(text: str, reading: Reading) -> Puzzle:
    if isinstance(text, bytes):
        text = decoded(text)
    if not isinstance(text, str):
        raise PuzzleError(f"expected the text of a puzzle, found {type(text).__name__}; `load` reads a file")
    if len(text) > LARGEST_INPUT:
        raise too_large()
    text = _unwrapped(text)
    if not text.strip():
        raise PuzzleError("it is empty; expected a puzzle")
    if "\0" in text:
        raise PuzzleError(NOT_TEXT)
    name = _foreign(text)
    if name:
        raise PuzzleError(f"it is {name}, which we do not read; give the grids as plain text, or a puzzle file")
    title, _, rest = text.strip().partition("\n")
    if is_link(rest) and _is_title(title):
        reading.pass_over([title])
        text = rest
    for known in [TOML] if is_toml(text, surely=True) else formats():
        puzzle = known.read(text, reading)
        if puzzle:
            return puzzle
    link = link_in(text)
    if link:
        raise unreadable(link)
    if not reading.genre and re.search("[\1-\6]", text):  # only now, since a comment may hold anything
        raise PuzzleError(NOT_TEXT)
    puzzle = BARE_GRID.read(text, reading)
    if not puzzle:
        raise PuzzleError(
            f"it names no genre, and is no whole puzzle in a format that we know{_shape(text)}; "
            'expected a puzzle file with a line such as genre = "...", or a link. '
            f"For a bare grid pass --genre, one of {', '.join(sorted(registry.genre_folders()))}"
        )
    return puzzle


def _unwrapped(text: str) -> str:
    return _WRAPPING.sub("", re.sub("\r\n?", "\n", _INVISIBLE.sub("", text)))


def _foreign(text: str) -> str | None:
    return next((name for start, name in _NOT_READ.items() if re.match(rf"(?i)\s*{start}", text)), None)


def _shape(text: str) -> str:
    """For a text that looks like a grid, which may lack a row or a cell."""
    with suppress(PuzzleError):
        widths = [len(row) for row in split_cells(text) if not is_words(" ".join(row))]
        if len(widths) > 1:
            return f" (it has {len(widths)} rows of {some(sorted(set(widths)), 3, 'or')} cells)"
    return ""


def load(
    path: str | PathLike[str],
    *,
    genre: str | None = None,
    ignore: str | Iterable[str] = (),
    read: str | Iterable[str] = (),
    fetch: bool = False,
) -> Puzzle:
    """Read a file, as `loads` reads text."""
    with opened(path) as file:
        return loads(text_of(file), genre=genre, ignore=ignore, read=read, fetch=fetch)


def dumps(puzzle: Puzzle, to: str = "toml") -> str:
    """Write a puzzle as `toml`, `puzzlink`, `fpuzzles` or `sudokupad`. A rule that the target lacks is refused."""
    writers = {known.name: known.write for known in formats() if known.write}
    name = re.sub("[^a-z]", "", to.lower())
    if name not in writers:
        raise unknown("format", to, writers)
    return writers[name](puzzle)


def is_one_line(text: str) -> bool:
    """It is a whole puzzle, and so not the name of a file."""
    return is_link(text) or any(known.is_line(text) for known in formats() if known.is_line)


def _is_title(line: str) -> bool:
    """It has words, and nothing like a puzzle, whole or damaged."""
    has_words = is_words(line) or bool(re.fullmatch(r"(?i)(?=.*[a-wyz])[^0-9.]*", line))
    return has_words and not is_one_line(line) and not re.search(r"[0-9.]{16}|\S{60}", line.replace(",", ", "))


def puzzles_in(path: str | PathLike[str], genre: str | None = None) -> Iterator[tuple[int | None, str]]:
    """The text of each puzzle in a file, with its line number if the file holds several. A list is read as it goes."""
    with opened(path) as file:
        yield from puzzles_among(lines_of(file), genre)


def puzzles_among(lines: Iterator[str], genre: str | None = None) -> Iterator[tuple[int | None, str]]:
    head = [line.lstrip("\ufeff") for line in islice(lines, _LINES_TO_TELL_A_LIST)]
    is_one = is_toml("".join(head), surely=True) or _foreign("".join(head))
    if not is_one and _is_list(head):
        yield from _listed(chain(head, lines))
        return
    size = 0
    for line in lines:
        head.append(line)
        size += len(line)
        if size > LARGEST_INPUT:
            raise too_large()
    text = "".join(head)
    pieces = [] if is_one else _pieces(_unwrapped(text), genre)
    yield from pieces if len(pieces) > 1 else [(None, text)]


def _pieces(text: str, genre: str | None) -> list[tuple[int, str]]:
    """By the first format that finds a puzzle. A link, JSON or a puzzle file is no bare grid."""
    is_bare = not (link_in(text) or is_toml(text) or text.lstrip().startswith(("{", "pzprv3")))
    candidates = [*formats(), BARE_GRID] if is_bare else formats()
    splits = (known.split(text, Reading(genre)) for known in candidates if known.split)
    return next(filter(None, splits), [])


def _is_list(head: list[str]) -> bool:
    whole = [line for line in head if is_one_line(line)]
    if any(map(is_link, whole)):
        return len(whole) > 1  # a lone link may be wrapped over the lines that follow it
    return bool(whole) and len(whole) * _LINES_A_PUZZLE >= sum(map(_has_content, head))


def _has_content(line: str) -> bool:
    return bool(_unwrapped(line).strip(" \t\n,;-=")) and not line.lstrip().startswith("#")


def _listed(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """A header goes with the puzzle below it, whose reader notes it. So do titles, if the first puzzle has one."""
    above: list[tuple[int, str]] = []
    started = titled = False
    for number, line in enumerate(lines, 1):
        if not _has_content(line):
            continue
        if _is_title(line) and (not started or (titled and not above and not re.search("[,;\t]", line))):
            above.append((number, line.strip()))
            titled = True
        else:
            yield number, "\n".join([*(title for _, title in above), line.strip()])
            above, started = [], True
    yield from above
