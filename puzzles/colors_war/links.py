"""Colours and battles in a Penpa+ drawing."""

import re

from deducer.kit import Cell, Json, PuzzleError
from deducer.kit.links import BOTTOM_RIGHT, PenpaGenre, Sketch

_SCORE = re.compile(r"([A-Za-z]+) ?(?:> ?([A-Za-z]+) ?: ?([0-9]{1,3})|~ ?([A-Za-z]+))")
_TOLD_BATTLE = re.compile(r"In (?:row|column) [0-9]+, \S+ (?:beats|draws with) ")


def _signs(sketch: Sketch) -> dict[Cell, str]:
    """A colour is known by the letter in its corner, or else by its name."""
    tones = dict.fromkeys(sketch.shades.values())
    names = {tone: tone if tone.isalpha() else f"colour{number}" for number, tone in enumerate(tones, 1)}
    signs = {cell: sketch.corner_texts.get((cell, BOTTOM_RIGHT), names[tone]) for cell, tone in sketch.shades.items()}
    pairs = {(sign, sketch.shades[cell]) for cell, sign in signs.items()}
    are_words = all(re.fullmatch("[A-Za-z][a-z0-9]*", sign) for sign in signs.values())
    has_one_shade = len(pairs) == len({sign.lower() for sign in signs.values()})
    has_one_sign = len(pairs) == len(tones) or sketch.is_ours  # past eight colours, we use a shade again
    if not (are_words and has_one_shade and has_one_sign):
        raise PuzzleError("the letters in the corners of its cells do not go with their colours")
    return signs


def _word(sign: str, sketch: Sketch) -> str:
    """Our own links have a key."""
    key = re.search(rf"\b{sign} stands for (\w+)\.", sketch.words) if sketch.is_ours else None
    return key[1].lower() if key else sign


def _colors(sketch: Sketch) -> str:
    return sketch.rows({cell: _word(sign, sketch) for cell, sign in _signs(sketch).items()})


def _battles(sketch: Sketch) -> Json:
    """As `G>B:4` or `G~B` at an end of a line. They are read last, so the colours are taken out here."""
    signs, board = _signs(sketch), sketch.board
    for cell in signs:
        del sketch.shades[cell]
        sketch.corner_texts.pop((cell, BOTTOM_RIGHT), None)
    battles = []
    for (row, col), text in list(sketch.outside_texts.items()):
        is_row = 1 <= row <= board.rows
        if (score := _SCORE.fullmatch(text)) and is_row != (1 <= col <= board.cols):
            sides = (_sign_for(letters, set(signs.values())) for letters in (score[1], score[2] or score[4]))
            winner, loser = (_word(sign, sketch) for sign in sides)
            line = f"r{row}" if is_row else f"c{col}"
            battles.append({"line": line, "winner": winner, "loser": loser, "margin": int(score[3] or 0)})
            del sketch.outside_texts[row, col]
    if len(_TOLD_BATTLE.findall(sketch.words)) > len(battles):
        raise PuzzleError("its text tells of a battle that is not drawn beside its line")
    return battles or None


def _sign_for(letters: str, signs: set[str]) -> str:
    found = [letters] if letters in signs else [sign for sign in signs if sign.lower().startswith(letters.lower())]
    if len(found) != 1:
        raise PuzzleError(f"a battle names the colour {letters!r:.20}, and we cannot tell which that is")
    return found[0]


PENPA = PenpaGenre("colors-war", keys={"colors": _colors, "battles": _battles})
