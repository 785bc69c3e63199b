"""Links as they arrive from chats and mail, and the JSON that some of them carry."""

import json
import re
from typing import Literal, NamedTuple
from urllib.parse import unquote

from deducer.basics.characters import visible
from deducer.errors import PuzzleError
from deducer.formats.lz_string import compress, damaged, decompress
from deducer.model.variables import Json

_START = r"(?:https?(?::|%(?:25)*3a)|www\.|(?:[a-z0-9-]{1,40}\.){1,4}(?:com|app|link|jp|io|net)(?:[/?]|%2f))"
_OPENING = re.compile(rf"""\s*+(?:\[[^\]\n]*\]\(|<URL:|[<("'\u201c\u2018>\s]*)(?={_START})""", re.IGNORECASE)
SUDOKUPAD = "https://sudokupad.app"
_GIVE = "Give a puzz.link, Penpa+, f-puzzles or SudokuPad link that carries its data"
_DEEPEST_JSON, _MOST_JSON_PARTS = 20, 200_000


class PastedLink(NamedTuple):
    host: str
    rest: str
    """All that follows the host. A space may stand for a `+`, and a line break for nothing."""


def is_link(text: str) -> bool:
    return bool(_OPENING.match(visible(text)))


def link_in(text: str) -> PastedLink | None:
    text = visible(text)
    opening = _OPENING.match(text)
    if not opening:
        return None
    link = text[opening.end() :].strip().rstrip(">)\"'\u201d\u2019")
    link = "".join(line.lstrip(" \t>") for line in link.split("\n"))
    for _ in range(3):
        link = unquote(link)
    host, rest = re.split(r"(?=[/?#]|\Z)", re.sub(r"(?i)^https?:/*", "", link), maxsplit=1)
    return PastedLink(host.lower().replace(" ", "").removeprefix("www."), rest.replace("&amp;", "&"))


def spellings(text: str) -> list[str]:
    """A space in a link is a `+` that a form turned into one, or else a wrap."""
    return list(dict.fromkeys([text.replace(" ", "+"), text.replace(" ", "")]))


def sudokupad_link(form: Literal["fpuzzles", "scl"], data: Json) -> str:
    """SudokuPad opens two forms. `fpuzzles` holds rules, but only a sudoku's; `scl` holds any drawing, and no rules."""
    return f"{SUDOKUPAD}/{form}{packed(data)}"


def packed(data: Json) -> str:
    """As an lz-string payload."""
    return compress(json.dumps(data, separators=(",", ":"), ensure_ascii=False))


def unpacked(payload: str) -> str:
    """The text in an lz-string payload."""
    first, *others = spellings(payload.strip().rstrip(".,=/") if "=" in payload else payload.strip())
    try:
        return decompress(first)
    except PuzzleError:
        if not others:
            raise
    return decompress(others[0])


def json_object(text: str, *, in_link: bool) -> dict[str, Json]:
    if sum(map(text.count, "[{,")) > _MOST_JSON_PARTS:
        raise PuzzleError("its JSON is far larger than any real puzzle")
    too_deep = PuzzleError("its JSON is nested deeper than any real puzzle")
    try:
        data = json.loads(text, object_pairs_hook=_once_each, parse_float=_number)
    except RecursionError:
        raise too_deep from None
    except PuzzleError:
        raise
    except ValueError as error:
        raise (damaged("it does not hold JSON") if in_link else PuzzleError(f"damaged JSON: {error}")) from None
    level = [data]
    for _ in range(_DEEPEST_JSON):
        parts = (part.values() if isinstance(part, dict) else part for part in level if isinstance(part, dict | list))
        level = [inner for part in parts for inner in part]
    if level:
        raise too_deep
    if not isinstance(data, dict):
        raise PuzzleError("its JSON is not a puzzle; expected an object")
    return data


def _number(text: str) -> float:
    """To JavaScript, 9.0 is 9."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _once_each(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    entries: dict[str, Json] = {}
    for key, value in pairs:
        if entries.setdefault(key, value) is not value:
            raise PuzzleError(f"its JSON gives the key {key!r:.40} twice")
    return entries


def unreadable(link: PastedLink) -> PuzzleError:
    """The refusal of a link that no format took."""
    if re.search(r"[^/?&#\s]{30}", link.rest):
        return PuzzleError(f"this link to {link.host:.60} holds data in a format that we do not read. {_GIVE}")
    return PuzzleError(f"links to {link.host:.60} cannot be read, since nothing is fetched from there. {_GIVE}")


class ShortLink(PuzzleError):
    """The refusal of a link that can be fetched."""

    name = ""


def short_id(site: str, name: str, advice: str) -> PuzzleError:
    fault = f"{name!r:.60} is a short id, which names a puzzle on {site}'s server and holds no puzzle data."
    if site != "SudokuPad" or not name:
        return PuzzleError(f"{fault} Give the long link: {advice}")
    refusal = ShortLink(f"{fault} Pass --fetch, or fetch=True, to get it from there, or give the long link: {advice}")
    refusal.name = name
    return refusal
