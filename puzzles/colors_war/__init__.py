from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from deducer.kit import (
    CODE,
    DIGIT_ADDONS,
    Cell,
    Digits,
    GridField,
    Items,
    Json,
    Model,
    Puzzle,
    PuzzleError,
    add_code,
    boxes,
    cells_in,
    genre,
    rows_and_columns,
)
from deducer.kit.board import cell_at, components, first_cell
from deducer.kit.fields import Place, expected, line_at, table, whole_number
from deducer.kit.sums import unknown_total
from deducer.kit.words import listed

from .palette import Color, Colors, colors_of
from .rules import Battle, Territory, TerritorySum

SIZES = (4, 6, 9)
LARGEST_MARGIN = 999


class BattleClue(NamedTuple):
    line: str
    winner: str
    loser: str
    margin: int

    @staticmethod
    def read(raw: Json) -> "BattleClue":
        entry = table(raw, BattleClue._fields)
        for key, what in (("line", 'a line such as "r2" or "c5"'), ("winner", "a colour"), ("loser", "a colour")):
            if not isinstance(entry[key], str):
                raise expected(f"the {key} to be {what} in quotes", entry[key])
        margin = whole_number(entry["margin"], 0, LARGEST_MARGIN, "a margin")
        return BattleClue(entry["line"].strip().lower(), entry["winner"].strip(), entry["loser"].strip(), margin)


def _battles_at(place: Place, model: Model) -> Iterator[Json]:
    """By any margin that the winner's cells of the line could make. A draw is listed one way round."""
    if line := line_at(place, model.board):
        cells, digits = model.board.line(line), model.layer(Digits).values
        for winner, loser in permutations(dict.fromkeys(area.color for area in model.rules_of(Territory)), 2):
            held = [cell for cell in cells if cell.bit & winner.cells]
            highest_first = digits[::-1]
            least = 1 if winner.word > loser.word else 0
            for margin in range(least, sum(highest_first[: len(held)]) + 1):
                yield BattleClue(line, winner.word, loser.word, margin)._asdict()


COLORS = Colors("colors", words=True, noun="colour")
GRID = GridField(required=False, most=lambda board: board.rows, noun="digit")
BATTLES = Items("battles", BattleClue.read, BattleClue._asdict, lambda battle: f"battle {battle.line}", _battles_at)
BATTLES.edited_as("battle", "outside", "line", ["winner", "loser", "margin"], example="R B 4")


@genre(COLORS, GRID, BATTLES, CODE, credit="Invented by AstralSky, 2022.", takes=[DIGIT_ADDONS])
def colors_war(puzzle: Puzzle) -> Model:
    """Fill the grid so that every row, column and box holds each digit once.

    A territory is a connected group of cells of one colour. Digits do not repeat in a territory, and all the
    territories of one colour have the same sum, which is not given. In the line of a battle, the digits on the
    winner's colour add up to the margin more than those on the loser's.
    """
    rows, cols = puzzle[COLORS].shape
    if rows != cols or rows not in SIZES:
        raise PuzzleError(f"it is {rows}x{cols}; expected a square of side {listed(SIZES, 'or')}", key=COLORS.key)
    model = Model(puzzle[COLORS].board)
    digits = Digits(model, puzzle[GRID])
    model.add(*boxes(digits), *rows_and_columns(digits))
    colors = colors_of(puzzle[COLORS])
    for color in colors.values():
        _add_territories(model, digits, color)
    taken: set[Cell] = set()
    battles_in = Counter(clue.line for clue in puzzle[BATTLES])
    for name, clue in BATTLES.named(puzzle[BATTLES]).items():
        try:
            model.add(_battle(digits, colors, name, clue, taken, is_alone=battles_in[clue.line] == 1))
        except PuzzleError as error:
            raise PuzzleError(f"{name}: {error}", key=BATTLES.key) from None
    add_code(model, puzzle[CODE], digits.digit)
    return model


def _add_territories(model: Model, digits: Digits, color: Color) -> None:
    territories = [
        Territory(digits, tuple(cells_in(cells)), f"{color.name}'s territory at {first_cell(cells)}", color)
        for cells in components(color.cells)
    ]
    model.add(*territories)
    if len(territories) > 1:
        is_taken = color.mark in ("A", "I", color.name)  # as a word, or as the colour's whole name
        letter = color.mark if color.mark.isupper() and not is_taken else ""
        noun = f"{color.name}'s sum"
        total = unknown_total(model, f"sum {color.key}", sum(digits.values), noun=noun, letter=letter)
        model.add(*(TerritorySum(digits, area.cells, area.title, total) for area in territories))


def _battle(
    digits: Digits, colors: dict[str, Color], name: str, clue: BattleClue, taken: set[Cell], *, is_alone: bool
) -> Battle:
    line = digits.board.line(clue.line)
    for word in (clue.winner, clue.loser):
        if word.casefold() not in colors:
            choices = listed([repr(color.word) for color in colors.values()], "or") if colors else "a coloured board"
            raise PuzzleError(f"the colour {word[:40]!r} is not on the board; expected {choices}")
    winner, loser = colors[clue.winner.casefold()], colors[clue.loser.casefold()]
    if winner is loser:
        raise PuzzleError(f"the colour {winner.word!r} is on both sides")
    row, col, past = line[0].row, line[0].col, digits.size + 1
    is_row = clue.line.startswith("r")
    ends = (cell_at(row, past), cell_at(row, 0)) if is_row else (cell_at(past, col), cell_at(0, col))
    place = next((end for end in ends if end not in taken), None)
    if place:
        taken.add(place)
    line_name = f"row {row}" if is_row else f"column {col}"
    return Battle(digits, line, line_name, winner, loser, clue.margin, name, place, is_alone)
