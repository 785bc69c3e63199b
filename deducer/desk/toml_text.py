"""Changing the text of valid TOML in place.

A comment belongs to what is on its line, or directly below it. One that a blank line sets apart belongs to nothing.
Libraries that keep a document's style give a comment to the table above it, so they move or lose it.
"""

import re
import tomllib
from typing import NamedTuple

from deducer.formats.base import key_name

_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|' r"'''.*?'{3,5}|" r'"(?:\\.|[^"\\])*"|' r"'[^']*'|#[^\n]*|\n|\S", re.DOTALL
)
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#.*)?(?:\n|\Z)")
_NEXT_COMMA = re.compile(r"(?:\s|#.*+)*+,")
_COMMENTS_THEN_GAP = re.compile(r"(?:[ \t]*#.*\n)+(?=[ \t]*\n|\Z)")


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Table(NamedTuple):
    """The top of the file, which has no name, or a header with the lines under it."""

    name: str
    span: Span
    entries: dict[str, Span]


def _parts(text: str, within: Span, separator: str) -> list[Span]:
    """What lies between the separators that are outside all brackets, less the comments and spaces round it."""
    parts: list[Span] = []
    depth, is_open = 0, False
    for token in _TOKEN.finditer(text, *within):
        if token[0] == separator and depth == 0:
            is_open = False
        elif token[0][0] not in "#\n":
            start = parts.pop().start if is_open else token.start()
            parts.append(Span(start, token.end()))
            is_open = True
            depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
    return parts


def tables(text: str) -> list[Table]:
    found = [Table("", Span(0, 0), {})]
    for statement in _parts(text, Span(0, len(text)), "\n"):
        [key] = map(key_name, tomllib.loads(statement.of(text)))
        if text[statement.start] == "[":
            found.append(Table(key, statement, {}))
        else:
            name, span, entries = found.pop()
            found.append(Table(name, Span(span.start, statement.end), entries | {key: statement}))
    return found


def value_of(text: str, entry: Span) -> Span:
    value = entry.of(text).partition("=")[2].lstrip()
    return Span(entry.end - len(value), entry.end)


def items_of(text: str, array: Span) -> list[Span]:
    return _parts(text, Span(array.start + 1, array.end - 1), ",")


def _replaced(text: str, span: Span, new: str) -> str:
    return text[: span.start] + new + text[span.end :]


def with_value(text: str, value: Span, new: str) -> str:
    """Comments inside the old value move to the lines above it."""
    line_start = value.start - len(_before_on_line(text, value))
    comments = "".join(f"{comment.of(text)}\n" for comment in _comments(text, value))
    return _replaced(_replaced(text, value, new), Span(line_start, line_start), comments)


def with_lines_after(text: str, span: Span, lines: str) -> str:
    """Below the comments that hang from the span, and above those of what comes next."""
    if "\n" not in text[span.end :]:
        text += "\n"
    place = text.index("\n", span.end) + 1
    hanging = _COMMENTS_THEN_GAP.match(text, place)
    if hanging:
        place = hanging.end()
    return _replaced(text, Span(place, place), lines)


def with_item(text: str, array: Span, item: str) -> str:
    """At the end: on a line of its own, unless the closing bracket follows the last item."""
    items = items_of(text, array)
    last = items[-1] if items else Span(array.start, array.start + 1)
    if not _REST_OF_LINE.match(text, last.end):
        return _replaced(text, Span(last.end, last.end), f", {item}" if items else item)
    before = _before_on_line(text, last)
    indent = before if items and not before.strip() else "  "
    lacks_comma = items and not _NEXT_COMMA.match(text, last.end)
    text = with_lines_after(text, last, f"{indent}{item},\n")
    return _replaced(text, Span(last.end, last.end), ",") if lacks_comma else text


def without_item(text: str, item: Span) -> str:
    """Its comments go too, unless it shares its line with another item."""
    comma = _NEXT_COMMA.match(text, item.end)
    if comma:
        text = _replaced(text, Span(comma.end() - 1, comma.end()), "")
    before, rest = _before_on_line(text, item), _REST_OF_LINE.match(text, item.end)
    after = text[item.end :].lstrip(" \t")
    if not before.strip() and rest:
        return without_lines(text, item)
    if not before.strip() and after.startswith("]"):
        return text[: _start_of_comments(text, item)] + after
    if rest and before.rstrip().endswith("["):
        return text[: item.start].rstrip(" \t") + "\n" + text[rest.end() :]
    if rest or after.startswith("]"):
        return text[: item.start].rstrip(" \t" if comma else " \t,") + text[item.end :]
    return text[: item.start] + after


def without_lines(text: str, span: Span) -> str:
    """Less the lines of the span and their comments. Where that would leave two gaps together, one goes."""
    above = text[: _start_of_comments(text, span)]
    below = text[span.end :].partition("\n")[2]
    if above.endswith("\n\n") and below[:1] in ("\n", ""):
        above = above[:-1]
    return above + below


def without_entry(text: str, entry: Span) -> str:
    """Its comments stay, since the clue that they are about does."""
    after = text[entry.end :].lstrip(" \t")
    if after.startswith("#"):
        return text[: entry.start] + after
    return text[: entry.start].rstrip(" \t") + after.removeprefix("\n")


def _comments(text: str, within: Span) -> list[Span]:
    """A `#` in a string starts none."""
    return [Span(*token.span()) for token in _TOKEN.finditer(text, *within) if token[0].startswith("#")]


def _before_on_line(text: str, span: Span) -> str:
    return text[: span.start].rpartition("\n")[2]


def _start_of_comments(text: str, span: Span) -> int:
    """Of the comment lines directly above a span that starts its line."""
    start = span.start - len(_before_on_line(text, span))
    for comment in reversed(_comments(text, Span(0, start))):
        indent = _before_on_line(text, comment)
        if comment.end + 1 != start or indent.strip():
            break
        start = comment.start - len(indent)
    return start
