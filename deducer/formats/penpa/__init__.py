"""Penpa+ links. One holds a drawing and no rules, so the genre's fields say what its marks mean."""

import re
from collections.abc import Callable, Mapping

from attrs import frozen

from deducer.fields.sketch import Sketch
from deducer.formats.base import Format, Reading
from deducer.formats.links import link_in
from deducer.model.variables import Json
from deducer.puzzle import Puzzle


@frozen(eq=False)
class PenpaGenre:
    """What Penpa+ calls one of our genres. Only a genre that has another name there, or odd keys, defines one."""

    genre: str
    tags: tuple[str, ...] = ()
    """The first is written."""
    harmless_tags: tuple[str, ...] = ()
    """Those that add no rule to it, and do not name it."""
    keys: Mapping[str, Callable[[Sketch], Json]] = {}
    """How to read each key whose field does not say."""


def _read(text: str, reading: Reading) -> Puzzle | None:
    link = link_in(text)
    if not link:
        return None
    parts = dict(re.findall(r"[#?&]([a-z])=([^#&]*)", link.rest))
    is_penpa = parts.get("m") in ("edit", "solve") or "penpa" in (link.host + link.rest[:40]).lower()
    if not is_penpa or "p" not in parts or parts["p"].startswith("http"):
        return None
    from deducer.formats.penpa.reading import puzzle_in

    return puzzle_in(parts, reading)


PENPA = Format("penpa", _read)
