"""The small parts that sentences are made of."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from deducer.basics.bits import bits, mask_of
from deducer.basics.board import DOWN, LEFT, MAX_SIDE, RIGHT, UP, Cells, cell_at, cells_in

T = TypeVar("T")

WAY = {UP: "up", DOWN: "down", LEFT: "left", RIGHT: "right"}
MOST_CELLS_LISTED = 8
_FIRST_FEW = 3
_SHORTEST_RUN = 4
_CELL_OR_RUN = re.compile(r"\br([0-9]{1,2})c([0-9]{1,2})(?: to r([0-9]{1,2})c([0-9]{1,2}))?")
_PLACED = re.compile(r"(?P<noun>.+?)(?P<link> at | from | in )(?P<place>\S+|\S+ to \S+|(?:row|column) \d+)")
_NUMBERED = re.compile(r"(?P<noun>[a-zA-Z]+)(?P<link> )(?P<place>\S+)")
_KIND = re.compile(r"(?:the|.+'s) (?P<kind>[a-zA-Z][a-zA-Z -]*?) (?:at|from|of|in|between|through|r[0-9]+c[0-9]+)\b")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def listed(items: Iterable[object], word: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def clauses(items: Iterable[object], word: str = "and") -> str:
    """A list whose items may hold lists themselves: `a and b, and c`; `a, b and c; d; and e`."""
    *rest, last = parts = [str(item) for item in items] or ["nothing"]
    if not rest or not any(" and " in part or " or " in part for part in parts):
        return listed(parts, word)
    stop = "; " if any(", " in part for part in parts) else ", "
    return f"{stop.join(rest)}{stop}{word} {last}"


def joined(statements: Sequence[str]) -> str:
    """Whole statements in one sentence: `a, and b`; `a; b; and c`."""
    if len(statements) < 3:
        return ", and ".join(statements)
    return f"{'; '.join(statements[:-1])}; and {statements[-1]}"


def some(items: Iterable[object], most: int = 6, word: str = "and") -> str:
    """A list that is cut short when it would be too long to read."""
    items = list(items)
    return listed(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most} more"], word)


def together(items: Iterable[object]) -> str:
    """Names that differ only in their place, said once: `rows 1 and 2`, `the cages at r1c1 and r1c3`."""
    whole = list(map(str, items))
    names = list(filter(None, map(_placed, whole)))
    beginnings = {name.group("noun", "link") for name in names}
    if len(whole) < 2 or len(names) < len(whole) or len(beginnings) > 1:
        return listed(whole)
    noun, link = beginnings.pop()
    noun = re.sub("^an? ", "", noun)
    return f"{plural(noun)}{link}{some((name['place'] for name in names), MOST_CELLS_LISTED - 1)}"


def by_noun(items: Iterable[T]) -> list[list[T]]:
    """In groups that `together` names at once."""
    groups: dict[object, list[T]] = {}
    for item in items:
        name = _placed(str(item))
        groups.setdefault(name.group("noun", "link") if name else str(item), []).append(item)
    return list(groups.values())


def grouped(items: Iterable[object]) -> str:
    """`the cages at r1c1 and r1c3, and row 4`."""
    return clauses(map(together, by_noun(dict.fromkeys(map(str, items)))))


def kind_of(name: str) -> str:
    """`cage` for `the cage at r1c1`. One that is named by its number is a `clue`."""
    found = _KIND.match(name)
    return found["kind"] if found else "clue"


def _placed(name: str) -> re.Match[str] | None:
    return _PLACED.fullmatch(name) or _NUMBERED.fullmatch(name)


def plural(noun: str) -> str:
    if noun.endswith("sis"):
        return f"{noun[:-2]}es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("x", "ch", "sh", "s")) else f"{noun}s"


def named(cells: Cells, word: str = "and") -> str:
    """The cells by name, with a long straight run as `r1c1 to r1c5`."""
    return listed(_names(cells), word)


def pointed_at(cells: Cells, word: str = "and") -> str:
    """Like `named`, for cells that a step's picture marks. Of too many to read, it names the first few."""
    names = _names(cells)
    if len(names) <= MOST_CELLS_LISTED:
        return listed(names, word)
    first = names[:_FIRST_FEW]
    others = cells & ~cells_named_in(listed(first))
    return listed([*first, f"{others.bit_count()} more marked cells"], word)


def named_or(cells: Cells, description: str) -> str:
    """The cells by name, unless they are too many to read."""
    return named(cells) if len(_names(cells)) <= MOST_CELLS_LISTED else description


def _names(cells: Cells) -> list[str]:
    names = []
    for cell in cells_in(cells):
        if not cells & cell.bit:
            continue
        run = [cell]
        for direction in (RIGHT, DOWN):
            line = [cell]
            while cells & line[-1].step(direction).bit:
                line.append(line[-1].step(direction))
            if len(line) >= max(_SHORTEST_RUN, len(run)):
                run = line
        names.append(f"{cell} to {run[-1]}" if len(run) > 1 else str(cell))
        cells &= ~sum(member.bit for member in run)
    return names


def cells_named_in(text: str) -> Cells:
    """The cells that a sentence names. A run, as `named` writes it, counts whole."""
    cells = 0
    for found in _CELL_OR_RUN.finditer(text):
        top, left, bottom, right = (min(int(number), MAX_SIDE) for number in found.groups("0"))
        cells |= cell_at(top, left).bit | (cell_at(bottom, right).bit if bottom else 0)
        if (top == bottom or left == right) and not text.endswith("from ", 0, found.start()):
            cells |= mask_of(cell_at(row, col) for row in range(top, bottom + 1) for col in range(left, right + 1))
    return cells


def are(cells: Cells, what: str) -> str:
    """`r1c1 is land`, `r1c1 and r1c2 are land`."""
    return f"{pointed_at(cells)} {agree(cells.bit_count(), 'is', 'are')} {what}"


def numbers(values: int, word: str = "or") -> str:
    """A set of numbers: `4`, `4 or 6`, `4 to 9`."""
    members = bits(values)
    if len(members) >= _SHORTEST_RUN and members[-1] - members[0] == len(members) - 1:
        return f"{members[0]} to {members[-1]}"
    return listed(members, word)


def agree(amount: int, one: str, many: str) -> str:
    return one if amount == 1 else many


def count(amount: int, noun: str, plural: str | None = None) -> str:
    return f"{amount} {agree(amount, noun, plural or noun + 's')}"


def with_article(title: str) -> str:
    """`a naked quad`, `an X-wing`, `pointing`, `matching kinds`."""
    name = title[0].lower() + title[1:] if title[1:2].islower() else title
    is_plural = name.endswith("s") and not name.endswith(("ss", "sis", "us")) and " of " not in name
    if is_plural or (name.endswith("ing") and "wing" not in name):
        return name
    return a_or_an(name)


def a_or_an(noun: str) -> str:
    """For a noun that is known to name one thing: `an oasis`, `a ring`, `an L`, `an X-wing`."""
    is_a_letter = noun[:1].isupper() and not noun[1:2].isalpha()
    starts_with_a_vowel = noun[0] in "AEFHILMNORSX" if is_a_letter else noun[:1] in "aeiou"
    return f"{'an' if starts_with_a_vowel else 'a'} {noun}"


def capital(text: str) -> str:
    """Start a sentence. A cell name keeps its small letter."""
    return text if text[:1] == "r" and text[1:2].isdigit() else text[:1].upper() + text[1:]


def plain(text: str) -> str:
    """A user's text with its control characters spelled out, so that a terminal shows them and does not obey them."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
