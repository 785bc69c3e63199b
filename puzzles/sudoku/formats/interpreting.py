"""Choosing a meaning for each kind of figure, by the user's word, or by the setter's text and answer.

The answer only confirms a reading. It is never passed to a solve.
"""

import re
from contextlib import suppress
from functools import partial

from deducer.kit import Puzzle, PuzzleError
from deducer.kit.formats import OutOfTime, Reading, key_name, unknown
from deducer.kit.solving import Clock, ExactSolver
from deducer.kit.words import listed

from ...variants.houses import REGIONS
from .figures import Figure, Figures, Kind
from .fpuzzles import default_box
from .fpuzzles_rules import Entry
from .guesses import SECONDS_TO_CONFIRM, Guess, doubt_of, refusal
from .meanings import MEANINGS, TOLD, Meaning, Sheet

NOTHING, YES = "nothing", "yes"
_SYNONYMS = {
    "grey": "gr[ae]y",
    "violet": "violet|purple|pink|lavender",
    "orange": "orange|peach",
    "teal": "teal|turq|cyan",
    "pink": "pink|magenta",
    "yellow": "yellow|gold",
    "black": "black|gr[ae]y|shaded",
}


def _is_confirmed(data: Entry, keys: Entry, clock: Clock) -> bool:
    """The link has a whole answer, and it keeps these rules."""
    answer = data.get("solution", ".")
    if "." in answer:
        return False
    clock.check()
    try:
        filled = {key: data[key] for key in ("genre", "digits", "regions") if key in data} | {"grid": answer}
        model = Puzzle.from_dict(filled | keys).model
    except PuzzleError:
        return False
    return ExactSolver(model, clock).find() is not None


def _kept(meaning: Meaning, figures: list[Figure], sheet: Sheet, data: Entry, clock: Clock) -> Entry | None:
    return next((keys for keys in meaning.readings(figures, sheet) if _is_confirmed(data, keys, clock)), None)


def _guessed(kind: Kind, figures: list[Figure], sheet: Sheet, data: Entry, clock: Clock) -> list[Meaning]:
    """The one meaning that the text names and the answer keeps. Of several, those that are told with its colour."""
    fitting = []
    for meaning in MEANINGS:
        if meaning.form == kind.form and re.search(meaning.words, sheet.text):
            with suppress(PuzzleError):  # the figures have not that shape
                trial = Sheet(sheet.figures, sheet.text, sheet.size, sheet.box_of)
                if _kept(meaning, figures, trial, data, clock):
                    fitting.append(meaning)
    if len(fitting) < 2:
        return fitting
    colour = _SYNONYMS.get(kind.colour, kind.colour)
    sentences = [words for words in re.split(r"[.\n]", sheet.text) if colour and re.search(rf"\b({colour})", words)]
    told = [meaning for meaning in fitting if re.search(meaning.words, " ".join(sentences))]
    return told if len(told) < 2 or re.search(r"\b(both|also)\b", " ".join(sentences)) else []


def _sheet(every: Figures, data: Entry) -> Sheet:
    size = len(data["grid"].strip().splitlines())
    box_of = REGIONS.read(data["regions"]).__getitem__ if "regions" in data else partial(default_box, size=size)
    return Sheet(every, data.get("rules", "").lower(), size, box_of)


def _add(keys: Entry, data: Entry) -> None:
    for key, clues in keys.items():
        if isinstance(clues, list):
            known = data.get(key, [])
            clues = [*known, *(clue for clue in clues if clue not in known)]
        elif key in data:
            raise PuzzleError(f"it has two sets of clues at the {key}")
        data[key] = clues


def _wished(kind: Kind, wish: str) -> list[Meaning]:
    """The user may give several, as in `renban and whisper`."""
    named = {key_name(meaning.name): meaning for meaning in MEANINGS if meaning.form == kind.form}
    names = re.split(r",\s*|_and_", wish)
    for name in names:
        if name not in (*named, NOTHING):
            raise unknown(f"meaning of {kind}", name, [*named, NOTHING])
    return [named[name] for name in names if name != NOTHING]


def _refuse_unsettled(unsettled: list[Kind], reading: Reading) -> None:
    for key in dict.fromkeys(kind.key for kind in unsettled):
        kinds = [kind for kind in unsettled if kind.key == key]
        example = next((meaning.name for meaning in MEANINGS if meaning.form == kinds[0].form), NOTHING)
        reading.refuse(
            key,
            f"{key!r} is a drawing with no rule behind it, and the link's text and answer do not settle the meaning of "
            f'its {listed(kinds)} (say it, as in --read "{kinds[0]}={example}")',
        )


class _Interpreter:
    """Adds to `data` the rules that the figures and the text stand for, and keeps apart the asked and the guessed."""

    def __init__(self, every: Figures, data: Entry, reading: Reading) -> None:
        self.sheet, self.data, self.reading = _sheet(every, data), data, reading
        self.clock = Clock(SECONDS_TO_CONFIRM)
        self.asked: list[Guess] = []
        self.guesses: list[Guess] = []

    def read_figures(self) -> None:
        sheet, forms = self.sheet, [meaning.form for meaning in MEANINGS]
        unsettled: list[Kind] = []
        for kind in sorted(sheet.figures, key=lambda kind: [*forms, kind.form].index(kind.form)):
            figures = [figure for figure in sheet.figures[kind] if (kind.form, figure) not in sheet.taken]
            if not figures:
                continue
            wish = self.reading.meaning_of(str(kind))
            if wish:
                self.asked.append(self._take(kind, figures, _wished(kind, wish)))
                continue
            meanings = _guessed(kind, figures, sheet, self.data, self.clock)
            if meanings:
                self.guesses.append(self._take(kind, figures, meanings))
            else:
                unsettled.append(kind)
        _refuse_unsettled(unsettled, self.reading)

    def _take(self, kind: Kind, figures: list[Figure], meanings: list[Meaning]) -> Guess:
        for meaning in meanings:
            kept = _kept(meaning, figures, self.sheet, self.data, self.clock)
            keys = kept or next(iter(meaning.readings(figures, self.sheet)), None)
            if keys is None:
                raise PuzzleError(f"the text does not give the number that a {meaning.name} needs")
            _add(keys, self.data)
        return Guess(str(kind), listed(meaning.name for meaning in meanings) or NOTHING)

    def read_undrawn_rules(self) -> None:
        marks = {key: self.data[key] for key in ("white_dots", "black_dots", "xv") if key in self.data}
        for key, words in TOLD.items():
            wish = self.reading.meaning_of(key)
            if wish and wish != YES:
                raise PuzzleError(f'{key} is a rule: pass --read "{key}={YES}", or --ignore {key}')
            is_told = key not in self.data and re.search(words, self.sheet.text) and not self.reading.ignores(key)
            if wish:
                self.data[key] = True
                self.asked.append(Guess(key, YES))
            elif is_told and _is_confirmed(self.data, marks | {key: True}, self.clock):
                self.data[key] = True
                self.guesses.append(Guess(key, YES))

    def account_for_digits(self) -> None:
        """For a format that does not state them."""
        digits = self.data["digits"]
        guess = Guess("digits", f"{digits[0]}-{digits[-1]}")
        if self.reading.meaning_of("digits") == key_name(guess.meaning):
            self.asked.append(guess)
        else:
            self.guesses.append(guess)

    def puzzle(self, *, is_published: bool) -> Puzzle:
        if self.asked:
            self.reading.notes.append(f"Read, as asked: {'; '.join(map(str, self.asked))}.")
        if self.guesses:
            guessed = "; ".join(map(str, self.guesses))
            self.reading.notes.append(f"Assumed from the setter's text, and kept by the link's answer: {guessed}.")
        puzzle = self.reading.puzzle(self.data)
        # To take a published text for no further rule is a guess too, unless the user has settled the reading.
        is_text_in_doubt = is_published and not self.asked and not puzzle.ignored
        if not self.guesses and not is_text_in_doubt:
            return puzzle
        try:
            doubt = doubt_of(puzzle, self.clock)
        except OutOfTime:
            doubt = f"{SECONDS_TO_CONFIRM} seconds did not show that it has just one solution"
        if doubt:
            raise refusal(doubt, puzzle, self.guesses)
        return puzzle


def interpreted(
    figures: Figures, data: Entry, reading: Reading, *, is_published: bool, are_digits_guessed: bool
) -> Puzzle:
    """The puzzle with the rules that its figures and text stand for. It is refused unless every guess is borne out."""
    interpreter = _Interpreter(figures, data, reading)
    if are_digits_guessed:
        interpreter.account_for_digits()
    try:
        interpreter.read_figures()
        interpreter.read_undrawn_rules()
    except OutOfTime:
        raise PuzzleError(f"its drawings and text could not be read in {SECONDS_TO_CONFIRM} seconds") from None
    return interpreter.puzzle(is_published=is_published)
