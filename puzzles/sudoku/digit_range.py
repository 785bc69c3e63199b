"""Digits that start elsewhere than at 1, such as 0 to 8."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from deducer.kit import Board, Digits, Grid, GridField, Json, Model, PuzzleError
from deducer.kit.digits import HIGHEST_IN_SETS
from deducer.kit.drawing import Caption, Shape
from deducer.kit.fields import Edit, Field, Place, expected


class DigitRange(Field[range]):
    def read(self, raw: Json) -> range:
        ends = re.fullmatch(r"\s*([0-9]{1,2})\s*(?:[-\u2013\u2014]|to|\.\.+)\s*([0-9]{1,2})\s*", str(raw).lower())
        digits = list(range(int(ends[1]), int(ends[2]) + 1)) if ends else raw
        runs = (range(low, high + 1) for high in range(HIGHEST_IN_SETS + 1) for low in range(high))
        if run := next((run for run in runs if list(run) == digits), None):
            return run
        raise expected(f'consecutive digits up to {HIGHEST_IN_SETS}, such as "0-8"', raw)

    def write(self, value: range) -> Json:
        return f"{value[0]}-{value[-1]}"

    def draw(self, value: range, board: Board) -> Iterable[Shape]:
        yield Caption(f"The digits run from {value[0]} to {value[-1]}")

    def for_side(self, value: range, side: int) -> range | None:
        if value and len(value) != side:
            raise PuzzleError(f"{self.write(value)} is {len(value)} digits, and a row has {side} cells", key=self.key)
        return value or None


class Givens(GridField):
    """A 0 is an empty cell, unless it is one of the digits."""

    def given(self, values: Mapping[str, Any]) -> GridField:
        digits = values.get(DIGITS.key)
        return GridField(least=min(digits[0], 1), most=lambda _: digits[-1], noun=self.noun) if digits else self

    def could_hold(self, value: Grid, place: Place, model: Model) -> Iterable[Edit]:
        is_cell = len(place) == 1 and place[0] in model.board
        return [(str(place[0]), digit) for digit in model.layer(Digits).values if is_cell]


DIGITS, GRID = DigitRange("digits", range(0)), Givens(most=lambda board: board.rows, noun="digit")
