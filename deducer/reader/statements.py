"""Reading back what a text states about cells and totals.

It knows the regular forms: `r1c1 is land`, `r1c1 and r1c2 are not 3 or 4`, `B is at most 12`. It passes over all
else: statements about lines and walls, about `it` or `they`, about sums of cells, and whatever is only supposed.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from deducer.basics.bits import bits, mask_of, span
from deducer.basics.board import cells_in
from deducer.basics.words import cells_named_in
from deducer.model.model import Model
from deducer.model.shade import Shade
from deducer.model.variables import Fact, Layer, Values, Var
from deducer.reasoning.names import Names

Form = Literal["one of", "at most", "at least", "not"]

PLACE = r"r\d+c\d+(?: to r\d+c\d+)?"
_SEVERAL = rf"(?:{PLACE}, )*{PLACE} and {PLACE}|r\d+c\d+ to r\d+c\d+"
_NUMBERS = r"(?:from )?\d+ to \d+|(?:\d+, )*\d+ or \d+|\d+"
_END = r"(?=[.,;:)]|$| and | \(| too\b| already\b)"
_PART_OF_A_LONGER_SUBJECT = re.compile(r"(?:\b(?:at|of|in|on|from|to|by|with|or|nor|x|through|beyond)|[-+=]) $")
_SUPPOSING = re.compile(
    r"\b(?:if|unless|were|would|could|suppose|supposing|either|whether|whichever|when|trust)\b|\(a\)|^(?:with|as) an? ",
    re.IGNORECASE,
)
_BACK_ON_THE_BOARD = re.compile(r"(?:So|Either way|In every (?:other )?case),? ")
_CONCLUDING = re.compile(r"\b(?:[Ss]o(?! that)|Either way|In every (?:other )?case|means that),? ")


class Statement(NamedTuple):
    words: str
    facts: list[Fact]
    """One for each cell that it speaks of."""
    form: Form
    is_conclusion: bool
    """It comes after a `so` in the last sentence."""


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) ", text)


def flat_sentences(text: str) -> list[str]:
    """Those before anything is supposed, and then the last, if it draws the conclusion."""
    flat: list[str] = []
    for sentence in sentences(text):
        if _SUPPOSING.search(sentence):
            last = [each for each in sentences(text) if not each.startswith("(")][-1]
            back = _BACK_ON_THE_BOARD.match(last)
            return [*flat, last] if back and not _SUPPOSING.search(last[back.end() :]) else flat
        flat.append(sentence)
    return flat


class Vocabulary:
    """What the texts of one puzzle may say of a cell or a total. Ask through `Model.view`."""

    def __init__(self, model: Model) -> None:
        self._board = model.board
        self._totals = [var for var in model.variables if var.letter is not None]
        numbered = [layer for layer in model.layers if _is_told_by_number(layer)]
        self._digits = numbered[0] if len(numbered) == 1 else None
        self._nouns = {noun: shade for layer in model.layers if layer not in numbered for noun, shade in _nouns(layer)}

    def statements(self, text: str, names: Names) -> Iterator[Statement]:
        """Those of a text in which nothing is supposed."""
        totals = {var.noun: var for var in self._totals} | {letter: var for var, letter in names.letters.items()}
        one = "|".join([r"r\d+c\d+", *map(re.escape, totals)])
        what = "|".join([_NUMBERS, *map(re.escape, sorted(self._nouns, key=len, reverse=True))])
        pattern = (
            rf"\b(?:(?P<several>{_SEVERAL}) are(?: each)?|(?P<one>{one}) is) "
            rf"(?:(?P<form>not|at most|at least) )?(?P<what>{what}){_END}"
        )
        last_sentence = len(text) - len(sentences(text)[-1])
        last_so = max((found.end() for found in _CONCLUDING.finditer(text, last_sentence)), default=len(text))
        for found in re.finditer(pattern, text):
            if _PART_OF_A_LONGER_SUBJECT.search(text[: found.start()]):
                continue
            subject, form = found["several"] or found["one"], _FORMS[found["form"]]
            layer, values = self._meant(found["what"], form)
            variables = [totals[subject]] if subject in totals else self._in_cells(subject, layer)
            if variables:
                facts = [var.within(values) for var in variables]
                yield Statement(found[0], facts, form, is_conclusion=found.start() >= last_so)

    def _in_cells(self, subject: str, layer: Layer | None) -> list[Var]:
        return layer.at(cells_named_in(subject) & self._board.all) if layer else []

    def _meant(self, what: str, form: Form) -> tuple[Layer | None, Values]:
        if what in self._nouns:
            layer, value = self._nouns[what]
            return layer, ~(1 << value) if form == "not" else 1 << value
        numbers = list(map(int, re.findall(r"\d+", what)))
        values = span(numbers[0], numbers[1]) if " to " in what else mask_of(numbers)
        by_form = {"one of": values, "not": ~values, "at most": span(0, numbers[0]), "at least": -1 << numbers[0]}
        return self._digits, by_form[form]


_FORMS: dict[str | None, Form] = {None: "one of", "not": "not", "at most": "at most", "at least": "at least"}


def _told_as(layer: Layer, value: int) -> str:
    """`land`, from `r1c1 is land`. It is empty if the layer's facts are told in another way."""
    cell = cells_in(layer.board.all)[0]
    subject, _, what = str(layer[cell].is_(value)).partition(" is ")
    return what if subject == str(cell) else ""


def _is_told_by_number(layer: Layer) -> bool:
    return all(_told_as(layer, value) == str(value) for value in bits(layer.full))


def _nouns(layer: Layer) -> Iterator[tuple[str, Shade]]:
    for value in bits(layer.full):
        noun = _told_as(layer, value)
        if noun and not noun.startswith("not "):
            yield noun, Shade(layer, value)
            if noun.startswith(("a ", "an ")):
                yield f"{noun.partition(' ')[2]}s", Shade(layer, value)
