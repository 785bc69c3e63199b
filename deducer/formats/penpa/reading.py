"""From a Penpa+ link to a puzzle: the genre's fields take their marks, and any mark that is left is refused."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from deducer.basics.words import plain
from deducer.catalog import registry
from deducer.catalog.genre import Genre
from deducer.errors import PuzzleError
from deducer.fields.entries import shown
from deducer.fields.sketch import BORDER, Sketch
from deducer.formats.base import Reading, rule_keys
from deducer.formats.lz_string import damaged
from deducer.formats.penpa import PenpaGenre
from deducer.formats.penpa.answer import answer_in, disagreement
from deducer.formats.penpa.marks import Marks, Stray
from deducer.formats.penpa.unpacking import Document, document_in
from deducer.model.variables import Json
from deducer.model.written import DARK
from deducer.puzzle import Puzzle, fields_of
from deducer.shapes import Caption, Course, Edge, Shade, Shape

NO_CONFLICTS = "noconflict"
"""The tag that stops Penpa+ from guessing rules."""
_CODE_RULE = re.compile(r"^Solution code: along (.{1,2000}?), as the arrows point, .*", re.MULTILINE)
_CHECK_RULE = " The answer check looks at "
_LONGEST_QUOTE = 300


def tags_of(puzzle: Puzzle) -> list[str]:
    """The genre, and each key in use, so that a rule that leaves no mark is not lost when the link is read."""
    data = puzzle.to_dict()
    keys = (f"{key}={json.dumps(data[key])}" if isinstance(data[key], int) else key for key in rule_keys(puzzle))
    return [NO_CONFLICTS, (_customs(puzzle.genre).tags or [puzzle.genre.name])[0], *keys]


def puzzle_in(parts: Mapping[str, str], reading: Reading) -> Puzzle:
    with _as_damage():
        document = document_in(parts)
        code = _CODE_RULE.search(document.rules)
        marks = Marks(document, is_ours=bool(code))
        answer = answer_in(marks)
    genre, sketch = _genre(document.tags, reading), marks.sketch
    sketch.told = reading.meaning_of
    lines = _take_code(code[1], sketch) if code else []
    data = _take_keys(genre, document.tags if sketch.is_ours else [], sketch)
    data |= _tagged_keys(document.tags, genre, data, reading)
    data = {"genre": genre.name, **data, **({"code": lines} if lines else {})}
    try:
        bare = Puzzle.from_dict(data)
    except PuzzleError:
        _refuse([*marks.strays, *_untaken(sketch)], genre, reading)  # which is more likely the cause
        reading.puzzle(data)
        raise
    drawn = list(dict.fromkeys(bare.model.draw(shown(bare.model))))
    _hold_against(drawn, bare, marks, reading)
    _refuse([*marks.strays, *_untaken(sketch)], genre, reading)
    headings = _headings(document, bare, drawn)
    if headings["rules"] or not sketch.is_ours:
        reading.notes.append(_caution(genre, headings["rules"]))
    data |= {key: text for key, text in headings.items() if text}
    puzzle = reading.puzzle(data)
    has_check = answer or document.has_several_checks
    if has_check and not puzzle.ignored and (doubt := disagreement(puzzle, answer)):
        reading.refuse("answer", f"read as plain {genre.title}, {doubt}, so it may have a rule that we did not read")
        return reading.puzzle(data)
    return puzzle


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except PuzzleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise damaged("its parts are not as Penpa+ writes them") from None


def _customs(genre: Genre) -> PenpaGenre:
    """A twist draws its base's keys as the base does."""
    found = next((it for it in registry.every(PenpaGenre, genre) if it.genre == genre.name), None)
    return found or PenpaGenre(genre.name, keys=_customs(genre.base).keys if genre.base else {})


def _names(genre: Genre) -> set[str]:
    return set(map(_letters, (genre.name, *_customs(genre).tags)))


def _letters(tag: str) -> str:
    """Less any other names in brackets."""
    return re.sub("[^a-z0-9]", "", tag.partition("(")[0])


def _genre(tags: list[str], reading: Reading) -> Genre:
    """If the tags name another genre than the user does, that is refused later, as any other tag is."""
    if reading.genre:
        return reading.genre
    named = {_letters(name): name for name in registry.genre_folders()}
    if named.keys().isdisjoint(map(_letters, tags)):  # only now, since it imports every genre
        named = {_letters(tag): it.genre for it in registry.every(PenpaGenre) for tag in it.tags}
    for tag in map(_letters, tags):
        if tag in named:
            return registry.genre_named(named[tag])
    others = [tag for tag in tags if tag != NO_CONFLICTS]
    fault = f"its tag {others[0]!r:.40} is no genre of ours" if others else "this one has no genre tag"
    raise PuzzleError(
        f"a Penpa+ link holds a drawing and no rules, and {fault}. "
        f"Pass --genre, one of {', '.join(sorted(registry.genre_folders()))}"
    )


def _take_code(names: str, sketch: Sketch) -> list[str]:
    """The lines of the solution code, whose arrows are no clues."""
    for place, text in list(sketch.outside_texts.items()):
        sketch.outside_texts[place] = text.lstrip("\u2192\u2193")
        if not sketch.outside_texts[place]:
            del sketch.outside_texts[place]
    return [kind[0] + number for kind, number in re.findall("(row|column) ([0-9]+)", names)]


def _take_keys(genre: Genre, named: list[str], sketch: Sketch) -> dict[str, Json]:
    """In the order of the fields, since one may leave marks for the next. An add-on's key is read only if `named`."""
    added = [field for key, field in fields_of(genre, named).items() if key in named and field not in genre.fields]
    readers = {field.key: field.from_sketch for field in (*genre.fields, *added)} | dict(_customs(genre).keys)
    data = {key: read(sketch) for key, read in readers.items()}
    for field in genre.fields:
        if field.required and data[field.key] is None:
            raise PuzzleError(f"a Penpa+ drawing cannot give the key {field.key!r}, which {genre} needs")
    return {key: value for key, value in data.items() if value is not None}


def _tagged_keys(tags: list[str], genre: Genre, drawn: Mapping[str, Json], reading: Reading) -> dict[str, Json]:
    """A tag such as `false_clues=1` is one of ours. Any other that we do not know may be a rule."""
    harmless = {NO_CONFLICTS, *_names(genre), *map(_letters, _customs(genre).harmless_tags)}
    data = {}
    for tag in tags:
        key, _, value = tag.partition("=")
        if key in drawn or _letters(tag) in harmless:
            continue
        if re.fullmatch("true|0|[1-9][0-9]{0,5}", value) and key in fields_of(genre, [key]):
            data[key] = json.loads(value)
        else:
            reading.refuse(_letters(tag) or "tag", f"it has the tag {tag!r:.40}, which plain {genre.title} does not")
    return data


def _hold_against(drawn: list[Shape], puzzle: Puzzle, marks: Marks, reading: Reading) -> None:
    """Takes out what the puzzle draws of itself, such as boxes, and refuses a link that lacks any of that."""
    sketch, board = marks.sketch, puzzle.model.board
    if (board.rows, board.cols) != (sketch.board.rows, sketch.board.cols):
        raise PuzzleError(f"its board is {sketch.board.rows}x{sketch.board.cols}, and {puzzle.genre} has none such")
    walls = (shape for shape in drawn if isinstance(shape, Edge) and shape.style == "wall")
    for cell, other in sorted({(min(it.cell, it.other), max(it.cell, it.other)) for it in walls}):
        if sketch.edges.get((cell, other)) == BORDER:
            del sketch.edges[cell, other]
        else:
            reading.refuse("boxes", f"it lacks the border between {cell} and {other} that {puzzle.genre.title} has")
    for shape in drawn:
        if isinstance(shape, Shade) and shape.tone in DARK and sketch.shades.get(shape.cell) in ("black", "grey"):
            del sketch.shades[shape.cell]
        elif isinstance(shape, Course) and shape.on_borders:
            marks.strays += marks.frame


def _untaken(sketch: Sketch) -> Iterator[Stray]:
    for cell, text in sketch.texts.items():
        yield Stray("number" if text.isdigit() else "text", f"{text!r:.20} at {cell}")
    yield from (Stray("outside clue", f"{text!r:.20}") for text in sketch.outside_texts.values())
    yield from (Stray("corner number", f"at {cell}") for cell, _ in sketch.corner_texts)
    yield from (Stray("circle", f"at {cell}") for cell in sketch.circles)
    yield from (Stray("dot", f"by {cells[0]}") for cells in sketch.dots)
    yield from (Stray("shading", f"at {cell}") for cell in sketch.shades)
    yield from (Stray("diagonal", f"at {cell}") for cell in sorted(sketch.diagonals))
    yield from (Stray("removed cell", f"at {cell}") for cell in sorted(sketch.holes))
    yield from (Stray(name, f"between {cell} and {other}") for (cell, other), name in sketch.edges.items())
    yield from (Stray("legend", f"of {things}") for things in sketch.counts)


def _refuse(strays: list[Stray], genre: Genre, reading: Reading) -> None:
    places = defaultdict(list)
    for name, where in strays:
        places[plain(name)].append(where)
    for name, (first, *others) in places.items():
        more = f" and {len(others)} more" if others else ""
        reading.refuse(name.replace(" ", "-"), f"{genre.title} has no use for the {name} {first}{more}")


def _headings(document: Document, puzzle: Puzzle, drawn: list[Shape]) -> dict[str, str]:
    """Less what `publish` adds to them."""
    captions = [f"{shape.text.rstrip('.')}." for shape in drawn if isinstance(shape, Caption)]
    captions += [f"{key.replace('_', ' ').capitalize()}: {value}." for key, value in puzzle.to_dict().items()]
    paragraphs = []
    for paragraph in _CODE_RULE.sub("", document.rules).splitlines():
        rest = paragraph
        for caption in captions:
            rest = rest.replace(caption, "")
        if rest.strip() and _CHECK_RULE not in paragraph:
            paragraphs.append(paragraph)
    is_usual = " ".join(paragraphs).split() == " ".join(puzzle.rules).split()
    return {
        "title": "" if document.title == puzzle.genre.title else document.title,
        "author": document.author,
        "source": document.source,
        "rules": "" if is_usual else "\n".join(paragraphs),
    }


def _caution(genre: Genre, rules: str) -> str:
    text = " ".join(rules.split())
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}..."
    unread = f' Its text was not read, and may hold another rule: "{text}"' if text else ""
    return f"The link holds a drawing, which was read by the usual rules of {genre.title}.{unread}"
