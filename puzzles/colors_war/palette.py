"""The colours of a board: what each is called, and how it is shown."""

from collections import defaultdict
from itertools import chain, cycle
from string import ascii_letters, ascii_uppercase, punctuation

from attrs import frozen

from deducer.kit import Cells, Grid, GridField
from deducer.kit.drawing import HUES, Tone
from deducer.kit.words import plain

_TONES: dict[str, Tone] = {
    **{hue: hue for hue in HUES},
    **{hue[0]: hue for hue in reversed(HUES)},
    **dict.fromkeys(("gold", "amber"), "yellow"),
    **dict.fromkeys(("violet", "v"), "purple"),
    **dict.fromkeys(("cyan", "c"), "teal"),
    **dict.fromkeys(("magenta", "m"), "pink"),
    **dict.fromkeys(("grey", "gray"), "grey"),
}


@frozen
class Color:
    word: str
    """As the grid first has it."""
    cells: Cells
    tone: Tone
    mark: str
    """Its letter, which no other colour of the board has."""

    @property
    def key(self) -> str:
        return self.word.casefold()

    @property
    def name(self) -> str:
        """A lone initial is spelled out, if the colour is drawn as the one that it suggests."""
        is_initial = self.key == self.tone[0] and _TONES.get(self.key) == self.tone
        return plain((self.tone if is_initial else self.key).capitalize())


class Colors(GridField):
    def brushes(self, value: Grid) -> list[tuple[str, str, Tone | None]]:
        """One for each hue, which paints the board's own word for it, and one for any other colour that it has."""
        colors = list(colors_of(value).values())
        tones, keys = {color.tone for color in colors}, {color.key for color in colors}
        initials = {hue: "v" if hue == "purple" else hue[0] for hue in HUES if hue not in tones}
        paints = [(color.word, color.tone) for color in colors]
        paints += [(hue if initial in keys else initial.upper(), hue) for hue, initial in initials.items()]
        paints.sort(key=lambda paint: (*HUES, paint[1]).index(paint[1]))
        return [(f"{tone.capitalize()} ({word})", word, tone) for word, tone in paints]


def colors_of(grid: Grid) -> dict[str, Color]:
    """By `key`. A colour gets the tone and the letter that its name suggests, unless an earlier one has them."""
    words: dict[str, str] = {}
    cells: dict[str, Cells] = defaultdict(int)
    for cell, token in grid.filled():
        key = str(token).casefold()
        words.setdefault(key, str(token))
        cells[key] |= cell.bit
    tones: dict[str, Tone] = {}
    marks: dict[str, str] = {}
    for key in sorted(words, key=lambda key: key not in HUES):
        if key in _TONES and _TONES[key] not in tones.values():
            tones[key] = _TONES[key]
    for key in sorted(words, key=len):
        letters = [letter for letter in key.upper() if letter in ascii_uppercase]
        choices = chain(letters, ascii_uppercase, ascii_letters, punctuation)
        marks[key] = next(mark for mark in choices if mark not in marks.values())
    spare = chain([hue for hue in HUES if hue not in tones.values()], cycle(HUES))
    return {key: Color(word, cells[key], tones.get(key) or next(spare), marks[key]) for key, word in words.items()}
