"""The general constraints of Interactive Sudoku Solver, held to a plain count over every 4x4 Sudoku."""

import re
from base64 import urlsafe_b64encode
from collections import Counter
from itertools import permutations, product
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import quote

import pytest

import deducer
from deducer.techniques.digit_clues._tables import tabled_clues
from deducer.testing import assert_clauses_agree

SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/?q="
ALPHABET = f"{ascii_uppercase}{ascii_lowercase}{digits}-_"
DIGITS = range(1, 5)


def every_grid():
    """Those whose first row starts 1 2, which are 24. Each is its digits by row and column, as 23 for r2c3."""
    rows = list(permutations(DIGITS))
    bands = [(a, b) for a, b in product(rows, rows) if len({*a[:2], *b[:2]}) == 4]
    for top, bottom in product([band for band in bands if band[0][:2] == (1, 2)], bands):
        grid = (*top, *bottom)
        if all(len(set(column)) == 4 for column in zip(*grid, strict=True)):
            yield {10 * row + column: grid[row - 1][column - 1] for row, column in product(DIGITS, DIGITS)}


GRIDS = list(every_grid())


def load(text, shape="4x4"):
    return deducer.loads(SITE + quote(f".Shape~{shape}.~R1C1_1~R1C2_2{text}"))


def code(members):
    chosen = set(members)
    return "".join(ALPHABET[sum(1 << bit for bit in range(6) if at + bit in chosen)] for at in range(0, 30, 6))


def key(test, values=DIGITS):
    return code(number for number, pair in enumerate(product(values, values)) if test(*pair))


def packed(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def nfa(moves, accepting, symbols=4, *, is_masked=False):
    """State 0 starts, and the next `accepting` accept. Each state's moves are symbols, from 1, with their targets."""
    text = f"{is_masked:02b}{11:04b}{symbols - 1:04b}{1:012b}{accepting:012b}0" + ("" if is_masked else f"{5:04b}")
    for own in moves:
        text += f"{sum(1 << symbol - 1 for symbol, _ in own):0{symbols}b}" if is_masked else f"{len(own):05b}"
        for symbol, target in own:
            text += ("" if is_masked else f"{symbol - 1:0{(symbols - 1).bit_length()}b}") + f"{target:012b}"
    text += "0" * (-len(text) % 8)
    return packed(int(text, 2).to_bytes(len(text) // 8))


ODD_PRODUCT_OR_RISE = key(lambda a, b: a * b % 2 or a + 1 == b)
NO_FIVE = key(lambda a, b: a + b != 5)
HAS_3_THEN_4 = nfa([[*((d, 0) for d in DIGITS), (3, 2)], [(d, 1) for d in DIGITS], [(4, 1)]], 1)
ODD_TOTAL = nfa([[(d, d % 2) for d in DIGITS], [(d, 1 - d % 2) for d in DIGITS]], 1, is_masked=True)
HIGH_AFTER_BREAK = nfa([[*((d, 0) for d in DIGITS), (5, 2)], [(d, 1) for d in DIGITS], [(3, 1), (4, 1)]], 1, 5)


def seen(*line):
    return sum(digit == max(line[: place + 1]) for place, digit in enumerate(line))


CASES = {
    f".Pair~{ODD_PRODUCT_OR_RISE}~_a~R2C3~R3C1~~R4C4~R3C2": lambda g: all(
        a * b % 2 or a + 1 == b for a, b in [(g[23], g[31]), (g[44], g[32])]
    ),
    f".PairX~{NO_FIVE}~_~R2C1~R3C3~R4C2": lambda g: 5 not in (g[21] + g[33], g[33] + g[42], g[21] + g[42]),
    ".Binary~-AB~~R2C3~R3C1": lambda g: (g[23], g[31]) in [(1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2), (4, 1)],
    f".NFA~{HAS_3_THEN_4}~_~R2C1~R3C2~R3C3~R4C4": lambda g: "34" in f"{g[21]}{g[32]}{g[33]}{g[44]}",
    f".NFA~{ODD_TOTAL}~_~R2C1~R3C2~R2C1~R4C4~R1C3": lambda g: (g[32] + g[44] + g[13]) % 2,
    f".NFA~{HIGH_AFTER_BREAK}~_~R2C1~R2C2~-~R3C3~R4C4": lambda g: g[33] > 2,
    f".Regex~{packed(b'[^1]+(1|23?).{0,1}')}~R3C1~R3C2~R3C3~R3C4": lambda g: re.fullmatch(
        "[^1]+(1|23?).{0,1}", f"{g[31]}{g[32]}{g[33]}{g[34]}"
    ),
    ".Sum~9~R2C1~R3C3~R3C3": lambda g: g[21] + 2 * g[33] == 9,
    ".Sum~-1_=_1_-2_1~R2C1~R3C3~R4C1": lambda g: g[21] - 2 * g[33] + g[41] == -1,
    ".Cage~8~R3C3~R3C3~R4C1": lambda g: 2 * g[33] + g[41] == 8 and g[33] != g[41],
    ".SameValues~2~R2C1~R3C3~R1C4~R4C2": lambda g: Counter([g[21], g[33]]) == Counter([g[14], g[42]]),
    ".CountDistinct~R3C1~R2C2~R3C3~R4C4~R1C3": lambda g: g[31] == len({g[22], g[33], g[44], g[13]}),
    ".ContainExact~3_3~R2C1~R3C3~R1C4~R4C2": lambda g: [g[21], g[33], g[14], g[42]].count(3) == 2,
    ".ContainAtLeast~1_4~R2C1~R3C3~R4C2": lambda g: {1, 4} <= {g[21], g[33], g[42]},
    ".Or.~R2C1_3~R3C3_1.~R4C4_2.End": lambda g: (g[21], g[33]) == (3, 1) or g[44] == 2,
    ".Or.~R3C1_4.~R3C3_4.~R2C3_1.End": lambda g: 4 in (g[31], g[33]) or g[23] == 1,
    ".Or.And.~R3C1_2~R2C3_1.End.And.~R3C1_3_4.Arrow~R2C2~R3C3~R4C4.End.End": lambda g: (
        (g[31], g[23]) == (2, 1) or (g[31] > 2 and g[22] == g[33] + g[44])
    ),
    ".Or.Thermo~R3C2~R3C3~R3C4.And.V~R4C1~R4C2.Or.Sum~7~R2C1~R3C3~R4C4.Renban~R1C3~R2C3.End.End.End": lambda g: (
        g[32] < g[33] < g[34] or (g[41] + g[42] == 5 and (g[21] + g[33] + g[44] == 7 or abs(g[13] - g[23]) == 1))
    ),
    ".Or.Skyscraper~R3~~3.XSum~C3~8~.Sandwich~5~R4.End": lambda g: (
        seen(g[34], g[33], g[32], g[31]) == 3
        or sum([g[13], g[23], g[33], g[43]][: g[13]]) == 8
        or {g[41], g[44]} == {1, 4}
    ),
    ".Or.Lockout~2~R2C1~R3C3~R4C2.CountingCircles~R2C3~R3C1~R4C4.End": lambda g: (
        (abs(g[21] - g[42]) >= 2 and not min(g[21], g[42]) <= g[33] <= max(g[21], g[42]))
        or all(digit == times for digit, times in Counter([g[23], g[31], g[44]]).items())
    ),
    f".Replicate~{code([0, 5])}~R2C1.Pair~{NO_FIVE}~_~R2C1~R3C2.End": lambda g: 5 not in (g[21] + g[32], g[32] + g[43]),
    # With extra cells, each grid counts once for each way to fill them.
    ".Var~A~~2.Arrow~VA1~R2C3~R3C1.Thermo~VA2~VA1": lambda g: g[23] + g[31] - 1 if g[23] + g[31] <= 4 else 0,
}


@pytest.mark.parametrize("text", CASES)
def test_a_link_has_the_solutions_that_its_rule_allows(text):
    expected = sum(ways if isinstance(ways := CASES[text](grid), int) else bool(ways) for grid in GRIDS)
    assert 0 < expected != len(GRIDS)
    puzzle = load(text)
    assert deducer.check(puzzle, limit=100, timeout=None).count == expected
    assert deducer.loads(deducer.dumps(puzzle)) == puzzle
    assert assert_clauses_agree(puzzle, fillings=20) > 0


@pytest.mark.parametrize("text", CASES)
def test_its_steps_are_proved(text):
    grid = next(grid for grid in GRIDS if CASES[text](grid))
    result = deducer.solve(load(f"{text}.~R1C3_{grid[13]}~R4C1_{grid[41]}"), verify=True, timeout=None)
    assert result.steps
    assert result.verified.failures == []


def test_extra_cells_may_have_more_values_than_the_grid():
    text = f".Var~T~Total.Replicate~{code(range(16))}.~R1C1_1_2_3_4.End.Arrow~VT~R1C3~R1C4"
    puzzle = load(f"{text}.~R1C3_3~R2C1_3~R2C3_1~R3C1_2~R3C2_1~R3C3_4", "4x4~8")
    result = deducer.solve(puzzle, verify=True)
    assert result.solution["extra_cells"] == {"VT": 7}
    assert any("Total[1]" in step.text for step in result.steps)
    stored = puzzle.with_keys(solution=result.solution)
    assert deducer.loads(deducer.dumps(stored)) == stored


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (
            f".Pair~{key(lambda a, b: abs(a - b) > 1)}~_~R2C1~R3C2",
            {"whispers": [{"line": "r2c1 r3c2", "difference": 2}]},
        ),
        (f".Pair~{key(lambda a, b: a > b)}~_~R2C1~R3C2", {"thermometers": ["r3c2 r2c1"]}),
        (f".Pair~{key(lambda a, b: a + b == 5)}~_~R2C1~R3C1", {"xv": [{"cells": "r2c1 r3c1", "sum": 5}]}),
        (f".PairX~{key(lambda a, b: 0 < abs(a - b) < 3)}~_~R2C1~R3C2~R4C4", {"renbans": ["r2c1 r3c2 r4c4"]}),
        (".SameValues~2~R2C1~R3C3", {"clones": [{"cells": "r2c1", "copy": "r3c3"}]}),
    ],
)
def test_a_rule_of_ours_becomes_its_key(text, keys):
    assert load(text) == load("").with_keys(**keys)


def test_a_table_is_no_dot_where_all_dots_are_given():
    assert "xv" not in load(f".StrictXV.Pair~{key(lambda a, b: a + b == 5)}~_~R2C1~R3C1").to_dict()


def test_a_name_is_only_text():
    name = quote("<b>a.b&c\x1b[2J").replace(".", "%2E")
    puzzle = load(f".Pair~{ODD_PRODUCT_OR_RISE}~_{name}~R1C2~R2C3.Sum~7~R2C1~R2C2")
    assert len(puzzle.to_dict()["constraints"]) == 2
    result = deducer.solve(puzzle)
    assert any('the "<b>a.b&c [2J" pair' in step.text for step in result.steps)
    for picture in (puzzle._repr_svg_(), result._repr_html_()):
        assert "<b>a.b" not in picture
        assert "&lt;b&gt;a.b" in picture


@pytest.mark.parametrize("writer", ["fpuzzles", "sudokupad", "puzzlink"])
def test_a_link_of_another_site_cannot_hold_them(writer):
    with pytest.raises(deducer.PuzzleError, match="cannot hold 'constraints'"):
        deducer.dumps(load(".Sum~9~R2C1~R3C3~R3C3"), writer)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f".PairX~{ODD_PRODUCT_OR_RISE}~_~R2C1~R3C3", "order of a pair"),
        (f".NFA~{ODD_TOTAL[:5]}~_~R2C1", "cut short"),
        (f".NFA~{nfa([[]] * 5000, 1)}~_~R2C1", "more states"),
        (f".Regex~{packed(b'((.{99}){99}){99}')}~R2C1", "too large"),
        (f".Regex~{packed(b'(' * 99 + b')' * 99)}~R2C1", "nested too deeply"),
        (f".Regex~{packed(b'(12*)?')}~R2C1", "optional group"),
        (".Or.~R2C1_3" * 99 + ".End" * 99, "nested more than"),
        (".Or.~R2C1_3.~R2C2_3", "no 'End'"),
        (".Or.AntiKnight.~R2C1_3.End", "'AntiKnight' inside"),
        (".Or.SumLine~5~R2C1~R2C2~R2C3.~R2C1_3.End", "only where it always holds"),
        (".StrictXV.Or.V~R2C1~R3C1.~R2C1_3.End", "strict rule"),
        (f".Replicate~{code(range(16))}" * 6 + ".End" * 6, "written out"),
        (f".Replicate~{code([3])}.Thermo~R1C1~R1C2.End", "off the grid"),
        (".Var~A~~99x99", "extra cells"),
        (".Sum~3~VA1~R2C1", "expected a cell"),
        (".ChaosConstruction.Sum~3~CC1~CC2", "region label"),
    ],
)
def test_what_is_too_large_or_unclear_is_refused_in_a_line(text, cause):
    with pytest.raises(deducer.PuzzleError, match=cause) as refusal:
        load(text)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"constraints": [{"table": "t", "line": "r2c1 r2c2"}]}, "none of the tables"),
        ({"constraints": [{"cells": "r2c1"}]}, "one of the keys"),
        ({"constraints": [{"sum": 3, "cells": "r2c1 r5c5"}]}, "r5c5"),
        ({"constraints": [{"sum": 3, "cells": "r2c1 A1"}]}, "no extra cell"),
        ({"constraints": [{"either": [[{"cell": "r2c1", "digits": [1]}]]}]}, "two or more options"),
        ({"machines": [{"name": "m", "start": [0], "accept": [0], "moves": ["1:1"]}]}, "a state from 0 to 0"),
        ({"tables": [{"name": "a\nb", "pairs": "1:2"}]}, "printable"),
    ],
)
def test_a_malformed_file_is_refused(keys, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        load("").with_keys(**keys)


def test_a_cell_that_a_line_comes_back_to_is_counted_once():
    puzzle = load(f".Regex~{packed(b'.*3.*3.*')}~R2C3~R2C4~R2C3~R1C4")
    [table] = puzzle.model.view(tabled_clues)
    fillings = list(table.fillings(tuple(var.full for var in table.variables)))
    assert fillings == [(3, *others) for others in permutations((1, 2, 4), 2)]
