"""Choosing a meaning for each kind of figure, by the user's word, or by the setter's text and answer.

The answer only confirms a reading. It is never passed to a solve.
"""

import re

from deducer.basics.words import listed
from deducer.errors import PuzzleError, unknown
from deducer.exact.solver import ExactSolver
from deducer.formats.base import Reading, key_name
from deducer.puzzle import Puzzle

from .figures import Figure, Figures, Kind
from .fpuzzles_rules import Entry
from .meanings import MEANINGS, TOLD, Meaning, Sheet

NOTHING = "nothing"
_SYNONYMS = {"grey": "gr[ae]y", "violet": "violet|purple|pink|lavender", "orange": "orange|peach", "teal": "teal|turq"}


def _is_confirmed(data: Entry, keys: Entry) -> bool:
    """The link has a whole answer, and it keeps these rules."""
    if "." in (answer := data.get("solution", ".")):
        return False
    try:
        filled = {key: data[key] for key in ("genre", "regions") if key in data} | {"grid": answer}
        model = Puzzle.from_dict(filled | keys).model
    except PuzzleError:
        return False
    return ExactSolver(model).find() is not None


def _guess(kind: Kind, figures: list[Figure], every: Figures, data: Entry) -> Meaning | None:
    """The one meaning that the text names and the answer keeps. Of several, the one that is told with its colour."""
    text, fitting = data.get("rules", "").lower(), []
    for meaning in MEANINGS:
        if meaning.form == kind.form and re.search(meaning.words, text):
            try:
                fitting += [meaning] * _is_confirmed(data, {meaning.key: meaning.clues(figures, Sheet(every))})
            except PuzzleError:
                continue  # the figures have not that shape
    if len(fitting) > 1 and kind.colour:
        colour = _SYNONYMS.get(kind.colour, kind.colour)
        told = " ".join(sentence for sentence in re.split(r"[.\n]", text) if re.search(rf"\b({colour})", sentence))
        fitting = [meaning for meaning in fitting if re.search(meaning.words, told)]
    return fitting[0] if len(fitting) == 1 else None


def interpret(every: Figures, data: Entry, reading: Reading) -> None:
    """Add the rules that the figures and the text stand for to `data`, or refuse those that are left."""
    sheet, forms = Sheet(every), [meaning.form for meaning in MEANINGS]
    said: dict[bool, list[str]] = {True: [], False: []}
    left: list[Kind] = []
    for kind in sorted(every, key=lambda kind: [*forms, kind.form].index(kind.form)):
        if not (figures := [figure for figure in every[kind] if (kind.form, figure) not in sheet.taken]):
            continue
        named = {key_name(meaning.name): meaning for meaning in MEANINGS if meaning.form == kind.form}
        if (wish := reading.meaning_of(str(kind))) and wish not in (*named, NOTHING):
            raise unknown(f"meaning of {kind}", wish, [*named, NOTHING])
        if meaning := named.get(wish) if wish else _guess(kind, figures, every, data):
            data.setdefault(meaning.key, []).extend(meaning.clues(figures, sheet))
        if meaning or wish:
            said[bool(wish)].append(f"{kind} = {meaning.name if meaning else NOTHING}")
        else:
            left.append(kind)
    for key in dict.fromkeys(kind.key for kind in left):
        kinds = [kind for kind in left if kind.key == key]
        example = next((meaning.name for meaning in MEANINGS if meaning.form == kinds[0].form), NOTHING)
        reading.refuse(
            key,
            f"{key!r} is a drawing with no rule behind it, and the link's text and answer do not settle the meaning of "
            f'its {listed(kinds)} (say it, as in --read "{kinds[0]}={example}")',
        )
    marks = {key: data[key] for key in ("white_dots", "black_dots", "xv") if key in data}
    for key, words in TOLD.items():
        is_told = key not in data and re.search(words, data.get("rules", "").lower()) and not reading.ignores(key)
        if is_told and _is_confirmed(data, marks | {key: True}):
            data[key] = True
            said[False].append(f"the rule {key}")
    if said[True]:
        reading.notes.append(f"Read, as asked: {'; '.join(said[True])}.")
    if said[False]:
        reading.notes.append(
            f"Assumed from the setter's text, and kept by the link's answer: {'; '.join(said[False])}."
        )
