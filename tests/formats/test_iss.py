"""Links mean here what they mean to Interactive Sudoku Solver, whose own counts these are."""

import pytest

import deducer

SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/?q="
MANY = 120


@pytest.mark.parametrize(
    ("text", "count"),
    [
        # A prime side has no boxes.
        (
            ".Shape~5x5.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R2C1_2~R2C2_3~R2C3_4"
            "~R3C1_3~R3C2_4~R2C4_5~R3C3_5~R4C1_4~R4C2_5~R3C4_1",
            1,
        ),
        # Of two clues at one place, the last holds.
        (".Shape~4x4.Sandwich~0~R1.Sandwich~5~R1", 48),
        (".Shape~4x4.XSum~R1~1~7.XSum~R1~10~", 0),
        (".Shape~4x4.Skyscraper~C1~4~.Skyscraper~C1~~2.Skyscraper~C1~2~", 72),
        (".Shape~4x4.Quad~R1C2~1~1.Quad~R1C2~1~2~3~4", 96),
        (".Shape~4x4.LittleKiller~3~R1C2.LittleKiller~7~R1C2", 48),
        # The positions are those in the usual boxes.
        (".Shape~4x4.NoBoxes.Jigsaw~0111000122232333.DisjointSets.~R1C1_1~R1C2_2~R1C3_3~R2C1_4", 1),
        (".Shape~4x4.NoBoxes.DisjointSets.~R1C4_3~R3C1_4", 12),
        # Region labels are no digits.
        (".Shape~4x4.NoBoxes.ChaosConstruction.AllDifferent~CC1~CC16.~R1C1_1~R4C4_1", MANY),
        # A region sum line is never a loop, and with no regions it says nothing.
        (".Shape~4x4.RegionSumLine~R1C2~R1C3~R2C3~R2C2~R1C2.~R1C1_1~R1C2_2~R1C3_3~R2C1_4~R3C1_2~R3C3_4", 0),
        (".Shape~4x4.NoBoxes.RegionSumLine~R4C1~R3C1.~R1C1_1~R1C2_2", 48),
        (".Shape~4x4.NoBoxes.Jigsaw~0011001122222222.RegionSumLine~R2C1~R3C1~R3C2.~R1C1_1", 12),
        # Two arms of an arrow in a corner point off the board.
        (
            ".Shape~4x4.NoBoxes.ChaosConstruction.ChaosArrow~R1C1~0~CC1~-~CC1~-~CC1~CC2~CC3~CC4.~R1C1_4~R2C2_1~R3C3_2",
            43,
        ),
        # A 0 is no skyscraper.
        (".Shape~4x4~0-3.Skyscraper~R1~3~.~R1C1_0~R1C2_1~R1C3_2~R2C1_2~R3C1_1~R3C3_3~R4C2_2~R2C3_0", 1),
        (".Shape~4x4~0-3.Skyscraper~R1~1~", 96),
        (".Shape~4x4~0-3.Skyscraper~R1~4~", 0),
        # A cell comes again.
        (".Shape~4x4.Renban~R1C1~R1C2~R2C2~R1C1", 0),
        (".Shape~4x4.GreaterThan~R4C2~R4C1~R3C1~R4C2", 48),
        (".Shape~4x4.SumLine~5~R1C1~R1C2~R2C2~R2C1~LOOP.~R1C1_1", 48),
        # Boxes, pieces and windows hold together.
        (".Shape~4x4.Jigsaw~0111000122232333", MANY),
        (".Shape~4x4.Windoku.~R1C1_1", 42),
    ],
)
def test_a_link_has_as_many_solutions_as_it_has_there(text, count):
    assert deducer.check(deducer.loads(SITE + text), limit=MANY, timeout=None).count == count


@pytest.mark.parametrize("clue", ["R1~1~", "R1~2~", "R2~3~", "C1~2~2", "C2~3~1"])
def test_steps_are_proved_where_a_zero_is_no_skyscraper(clue):
    puzzle = deducer.loads(f"{SITE}.Shape~4x4~0-3.Skyscraper~{clue}.~R1C1_0~R3C3_2")
    assert deducer.solve(puzzle, verify=True).verified.failures == []


def test_lines_beyond_the_ninth_are_numbered_in_tens():
    puzzle = deducer.loads(f"{SITE}.Shape~12x12.XSum~R11~1~.~RbC1_1")
    assert puzzle.to_dict()["x_sums"] == [{"from": "r11c0", "sum": 1}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".ChaosConstruction.Thermo~CC1~CC16", "region label"),
        (".ChaosConstruction.~CC1_1", "region label"),
        (".ChaosConstruction.ChaosArrow~R1C2~0~CC2~CC1~-~CC2~CC1", "listed twice"),
        (".ChaosConstruction.ChaosCount~R1C2~0~CC2~CC1~CC1", "more than once"),
        (".SumLine~3~R3C1~R3C2~R3C3~R3C1", "more than once"),
        (".RegionSumLine~R1C1~R1C2~R1C1~R3C1", "more than once"),
        (".NoBoxes.Jigsaw~0011001122332233.Jigsaw~0000111122223333", "two sets"),
        ("~0-3.Sandwich~3~R1", "digits from 0"),
    ],
)
def test_what_we_cannot_mean_is_refused_with_its_cause(text, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        deducer.loads(f"{SITE}.Shape~4x4{text}")
