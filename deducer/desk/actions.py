"""What a setter does on the page, as a change to the text of the file."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress

from deducer.catalog import registry
from deducer.desk.draft import Draft
from deducer.desk.draft_file import editable, with_draft, with_edits
from deducer.errors import PuzzleError
from deducer.fields.base import Text, cell_list, expected
from deducer.model.variables import Json


def done(text: str, action: Mapping[str, Json]) -> str:
    match action:
        case {"edits": list(edits)}:
            if not all(isinstance(edit, list) and len(edit) == 2 for edit in edits):
                raise expected("edits that are each a name and a clue", edits)
            return with_edits(text, [(name, clue) for name, clue in edits])
        case {"genre": str(genre), "size": str(size)}:
            if text.strip():
                raise PuzzleError("the file is no longer empty, so it is left as it is")
            return Draft.new(registry.genre_named(genre), size).text()
    draft = editable(text)
    return with_draft(text, draft, _changed(draft, action))


def _changed(draft: Draft, action: Mapping[str, Json]) -> Draft:
    match action:
        case {"put": str(tool), "place": str(place), "text": str(text), "instead_of": str(name)}:
            return draft.put(tool, cell_list(place) if place else (), text.strip(), name)
        case {"remove": str(tool), "name": str(name)}:
            return draft.without(tool, name)
        case {"set": str(key), "text": str(text)} if key in draft.fields:
            return draft.with_value(key, _setting(draft, key, text.strip()))
        case {"size": str(size)}:
            return draft.resized(size)
    raise PuzzleError("the desk knows no such edit")


def _setting(draft: Draft, key: str, text: str) -> object:
    """It is typed as the file has it, but needs no quotes, and a list of words no brackets."""
    field = draft.fields[key]
    if not text and not field.required:
        return field.default
    if not isinstance(field, Text):
        try:
            raw = tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            with suppress(PuzzleError):
                return field.read(text.replace(",", " ").split())
        else:
            return field.read(raw)
    return field.read(text)
