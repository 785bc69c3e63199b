"""Grids of any genre as people paste them: read as the tidy grid is, or refused with the cause."""

import pytest
from support import make

from deducer import PuzzleError, dumps, loads
from deducer.formats import puzzles_among

TAPA = ". . . . . / . 12 . . . / . . . 33 . / . . . . . / . . 11 . ."
NURIKABE = ". . 2 / . . . / 3 . ."
WIDE = "-- -- 12 -- --\n-- -- -- -- --\n-- -- -- -- --\n-- -- -- -- --\n-- 13 -- -- --\n"
SHIKAKU = ". . 12 . . / . . . . . / . . . . . / . . . . . / . 13 . . ."
ROOMS = "a a b b\na a b b\nc c d d\nc c d d\n"


def sheet(rows, separator, gap=""):
    """With `gap` between the digits of a clue."""
    cells = [[gap.join(cell.strip(".")) for cell in row.split()] for row in rows.split("/")]
    quoted = [[f'"{cell}"' if separator in cell else cell for cell in row] for row in cells]
    return "".join(separator.join(row) + "\n" for row in quoted)


def stars(rooms):
    return f'genre = "star-battle"\nstars = 1\nrooms = """\n{rooms}"""\n'


@pytest.mark.parametrize("gap", ["", " ", ",", ", "])
@pytest.mark.parametrize("separator", "\t,;")
def test_a_field_is_one_cell_however_its_clue_is_spaced(separator, gap):
    text = sheet(TAPA, separator, gap)
    assert loads(text, genre="tapa") == loads(f'genre = "tapa"\ngrid = """\n{text}"""') == make("tapa", TAPA)


@pytest.mark.parametrize(
    ("genre", "text", "rows"),
    [
        ("tapa", ',,,\n,"1,2",,\n,,,\n,,,1\n', ". . . . / . 12 . . / . . . . / . . . 1"),
        ("tapa", ". . .\n. 1,2 .\n. . .", ". . . / . 12 . / . . ."),
        ("tapa", "|     |     |\n| 1 1 |     |\n|     |     |", ". . / 11 . / . ."),
        ("tapa", ".\t.\t.\n.\t1 2\t.\n.\t.\t.", ". . . / . 12 . / . . ."),
        *(("shikaku", WIDE.replace("-", sign), SHIKAKU) for sign in "-._0"),
        ("shikaku", "12 ..\n.. ..\n.. ..\n.. 34", "1 2 . . / . . . . / . . . . / . . 3 4"),
        ("nurikabe", ",1,2,3\n1,,,2\n2,,,\n3,3,,\n", NURIKABE),
        ("nurikabe", "\t0\t1\t2\n0\t\t\t2\n1\t\t\t\n2\t3\t\t\n", NURIKABE),
        ("nurikabe", ",A,B,C\n1,,,2\n2,,,\n3,3,,\n", NURIKABE),
        ("nurikabe", "A,B,C\n,,2\n,,\n3,,\n", NURIKABE),
        ("nurikabe", "\t. . 2\n\t. . .\n\t3 . .\n\t", NURIKABE),
        ("nurikabe", ". . 2\n\n. . .\n\n3 . .", NURIKABE),
        ("slitherlink", ",,\n,0,\n,,", ". . . / . 0 . / . . ."),
        ("masyu", "Pearls\nbw.\n...\n..W", "B W . / . . . / . . W"),
        ("urban-center", "# My city\n# 0 #\n. 5 .\n# . #", "# 0 # / . 5 . / # . #"),
    ],
)
def test_an_untidy_grid_is_the_tidy_one(genre, text, rows):
    assert loads(text, genre=genre) == make(genre, rows)


@pytest.mark.parametrize("separator", "\t,")
@pytest.mark.parametrize(
    ("above", "note"),
    [("Tapa no. 3", "'Tapa no. 3'"), ("Tapa,,,,", "'Tapa'"), ("# 5x5, easy", ""), ("Easy\n----\n", "'Easy'")],
)
def test_a_title_or_a_comment_is_passed_over(above, note, separator):
    puzzle = loads(f"{above}\n{sheet(TAPA, separator)}", genre="tapa")
    assert (puzzle, puzzle.notes) == (make("tapa", TAPA), (f"Passed over {note}.",) if note else ())


def test_a_title_is_told_from_a_row_of_labels():
    colours = "red red . .\n. . . .\n. . blue blue\n. . . .\n"
    assert loads(f"My war\n{colours}", genre="colors-war") == loads(colours, genre="colors-war")
    assert dumps(loads(colours, genre="colors-war")).count("red") == 2


@pytest.mark.parametrize("between", ["\n", "Second\n", "\n# 2\n"])
@pytest.mark.parametrize("second", [". 1 . / . . . / 2 . .", ". 1 . . / . . . 2"])
def test_two_grids_are_two_puzzles(second, between):
    text = f"{NURIKABE}\n{between}{second}\n".replace(" / ", "\n")
    pieces = puzzles_among(iter(text.splitlines(keepends=True)), "nurikabe")
    assert [loads(piece, genre="nurikabe") for _, piece in pieces] == [
        make("nurikabe", NURIKABE),
        make("nurikabe", second),
    ]
    with pytest.raises(PuzzleError, match="it lists 2 grids"):
        loads(text, genre="nurikabe")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,3\n,,2\n,,\n3,,", "the first row may be labels or clues"),
        ("1,,,2\n2,,,\n3,3,,", "the first column may be labels or clues"),
        (". 1 2 3\n1 . . 2\n2 . . .\n3 3 . .", "may be labels or clues"),
        (",,2\n,,\n3,,\n,,\n,1,\n,,\n2,,", "line 4 may be a gap or a row of empty cells"),
        ("Title,,\n,,\n,,2\n,,\n3,,", "line 2 may be a gap"),
        (". . 2\n. . .\n\n. 1 .\n. . .", "it may be one grid or 2"),
        ("-- 12 --\n-- -- --", "'--' may be one cell or several"),
        ("\t\t\n\t1 2\t\n3\t\t", "r2c2: expected a number, '\\?' or '.', found '1 2'"),
        (",,2\n,,\n3,,\n,,\n,,", "line 4 may be a gap"),
        (",,2,\n,,,\n3,,,", "the separator that ends each line"),
        (",,NaN\n,,\n3,,", "r1c3: expected"),
        ("n/a,,2\n,,\n3,,", "r1c1: expected"),
        ("NaN,,\n,,2\n3,,", "line 1 may be a title or a row with a faulty cell"),
        ("#DIV/0!,,\n,,2\n3,,", "line 1 may be a title or a row"),
        ("3\t\t\n\t\t2\nerror\t\t", "line 3 may be a title or a row"),
        ("..oo.\n.....\n3....", "r1c3: expected"),
    ],
)
def test_an_unsure_reading_is_refused_with_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text, genre="nurikabe")


def test_a_slip_of_letter_case_makes_no_room():
    with pytest.raises(PuzzleError, match="'a' at r1c2 and 'A' at r2c2 may be one room or two"):
        loads(stars(ROOMS.replace("a a b b\nc", "a A b b\nc")))
    assert loads(stars(ROOMS.replace("b", "A"))).to_dict()["rooms"].split()[:4] == ["a", "a", "A", "A"]
