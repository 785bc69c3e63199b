"""The clues of all four sides are one sequence. The givens, if there are any, are another."""

from collections.abc import Mapping

from deducer.kit import Board, Json
from deducer.kit.links import NUMBER_PLACES, NUMBERS, PenpaGenre, PuzzlinkGenre

_SIDES = ("top", "bottom", "left", "right")


class _Skyscrapers(PuzzlinkGenre):
    def decoded(self, body: str, board: Board) -> dict[str, Json]:
        size = board.rows
        clues, body = NUMBER_PLACES.read(body, len(_SIDES) * size)
        sides = {side: " ".join(clues[place * size : (place + 1) * size]) for place, side in enumerate(_SIDES)}
        givens = super().decoded(body, board) if body else {}
        return {"size": size, **sides, **givens}

    def encoded(self, data: Mapping[str, Json], board: Board) -> str:
        clues = [clue for side in _SIDES for clue in data.get(side, ". " * board.rows).split()]
        has_givens = set(data.get("grid", "").split()) - {"."}
        return NUMBER_PLACES.write(clues) + (super().encoded(data, board) if has_givens else "")


PUZZLINK = _Skyscrapers(
    "skyscrapers",
    names=("skyscrapers", "skyscraper", "building"),
    sides=tuple(range(2, 17)),
    unknown=".",
    codes={"grid": NUMBERS},
    also=("size", *_SIDES),
)
PENPA = PenpaGenre("skyscrapers", harmless_tags=("latin",))
