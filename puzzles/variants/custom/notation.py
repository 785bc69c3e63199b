"""The small notations that these keys share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from deducer.basics.board import Cell, cell_named
from deducer.fields.base import expected, whole_number
from deducer.model.variables import Json
from deducer.rules.digits.layer import HIGHEST_IN_SETS

Place = Cell | str
"""A cell of the grid, or the name of an extra cell."""
BREAK = "/"
"""Between two stretches of a line that a machine reads."""
LONGEST_NAME = 60
MOST_PLACES = 1000


def name_of(raw: Json) -> str:
    if not isinstance(raw, str) or not raw.strip() or len(raw) > LONGEST_NAME or not raw.isprintable():
        raise expected(f"a name of up to {LONGEST_NAME} printable characters", raw)
    return raw


def place_of(raw: Json) -> Place:
    return raw if isinstance(raw, str) and re.fullmatch("[A-Z]{1,20}[0-9]{0,4}", raw) else cell_named(raw)


def places_of(raw: Json, least: int = 1, *, breaks: bool = False) -> tuple[Place, ...]:
    names = raw.split() if isinstance(raw, str) else []
    if not least <= len(names) - names.count(BREAK) <= len(names) <= MOST_PLACES:
        raise expected(f"from {least} to {MOST_PLACES} cells in one string", raw)
    return tuple(name if breaks and name == BREAK else place_of(name) for name in names)


def distinct_places(raw: Json, least: int = 1) -> tuple[Place, ...]:
    places = places_of(raw, least)
    if len(set(places)) < len(places):
        raise expected("each cell once", raw)
    return places


def written(places: Iterable[Place]) -> str:
    return " ".join(map(str, places))


def list_of(raw: Json, what: str) -> list[Json]:
    if not isinstance(raw, list | tuple):
        raise expected(f"a list of {what}", raw)
    return list(raw)


def digit_of(raw: Json) -> int:
    return whole_number(raw, 0, HIGHEST_IN_SETS, "a digit")


def digits_of(raw: Json) -> tuple[int, ...]:
    return tuple(sorted(map(digit_of, list_of(raw, "digits"))))


def links_in(raw: Json) -> Iterator[tuple[list[str], list[str]]]:
    """The two sides of each word of `1,2:3 4:1,5`."""
    if not isinstance(raw, str):
        raise expected('text such as "1,2:3 4:1,5"', raw)
    for word in raw.split():
        if word.count(":") != 1:
            raise expected('a word such as "1,2:3"', word)
        left, right = word.split(":")
        yield left.split(","), right.split(",")


def as_links(links: Iterable[tuple[object, Iterable[int]]]) -> str:
    """Those that lead to the same numbers share a word."""
    sharing = defaultdict(list)
    for left, numbers in links:
        sharing[",".join(map(str, numbers))].append(str(left))
    return " ".join(f"{','.join(lefts)}:{right}" for right, lefts in sharing.items() if right)
