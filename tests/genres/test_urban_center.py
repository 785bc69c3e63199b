"""Urban Center: its rules, its verdicts on faulty puzzles, its board and code, and planted puzzles."""

from itertools import product
from random import Random

import pytest
from support import assert_clauses_agree, make, proved, run

import deducer
from deducer.basics.board import DIRECTIONS
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.engine.finder import Finder
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.exact.prover import Prover
from deducer.examples import Position
from deducer.model.state import State
from deducer.puzzles.urban_center.rules.clues import CluedCross, CrossClue
from deducer.puzzles.urban_center.rules.crosses import ArmLengths, Coast, Crosses, Joins
from deducer.puzzles.urban_center.rules.roles import ARM, BLANK, CENTRE, Roles
from deducer.render.terminal import board_text
from deducer.rules.liars import OneLie

ONE_CROSS = "# . # #/6 . . 7/# . # #"
# Four crosses round a blank at r3c4. The 7 at r6c3 is false.
FOUR_CROSSES = "# # . # # #/# . . 5 . #/# . 2 . . #/. . 2 6 . #/# . . 7 . ./# 5 7 . 2 #/# # 0 # # #"
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))


def urban(grid, **keys):
    return make("urban-center", grid, **keys)


def layouts(roles):
    """The role of each cell, for every way to place crosses that do not overlap."""
    found = [{}]
    for centre in roles.inland:
        crosses = []
        for lengths in product(*(range(1, len(roles.rays[centre, way]) + 1) for way in DIRECTIONS)):
            arms = zip(DIRECTIONS, lengths, strict=True)
            crosses.append(
                {centre: CENTRE} | {cell: ARM[way] for way, n in arms for cell in roles.rays[centre, way][:n]}
            )
        found += [layout | cross for layout in found for cross in crosses if not layout.keys() & cross.keys()]
    return [dict.fromkeys(roles.board.cells, BLANK) | layout for layout in found]


def filled(model, layout):
    return State.blank(model).knowing(model.layer(Roles)[cell].is_(role) for cell, role in layout.items())


def test_the_shape_of_a_cross_agrees_with_its_clauses():
    model = urban("# . # . #/. . . . ./# . . . #/# # 5 # #").model
    roles = model.layer(Roles)
    changed = (layout | {cell: role} for layout in layouts(roles) for cell in roles.board.cells for role in range(6))
    assert_clauses_agree(model, model.rules_of(Crosses)[0], [filled(model, layout) for layout in changed])


def test_the_coast_agrees_with_its_clauses():
    model = urban(ONE_CROSS).model
    states = [filled(model, layout) for layout in layouts(model.layer(Roles))]
    assert_clauses_agree(model, model.rules_of(Coast)[0], states)


@pytest.mark.parametrize("kind", [ArmLengths, Joins])
def test_the_helper_variables_agree_with_their_clauses(kind):
    model = urban(ONE_CROSS).model
    rule = model.rules_of(kind)[0]
    helpers = [var for var in rule.variables if not var.slot]
    states = [
        filled(model, layout).knowing(map(lambda var, value: var.is_(value), helpers, values))
        for layout in layouts(model.layer(Roles))
        for values in product(*(range(var.full.bit_length()) for var in helpers))
    ]
    assert_clauses_agree(model, rule, states)


@pytest.mark.parametrize(
    "grid",
    [
        "# 5 # . # #/6 4 . 6 . 7/# . . 4 # #/# # . # # #",
        "# . # 8 # #/6 4 . . . 6/# 7 4 . # #/# # 5 # # #",
    ],
)
def test_the_clues_agree_with_their_clauses(grid):
    model = urban(grid).model
    lie = model.rules_of(OneLie)[0].liar.var
    states = [filled(model, layout) for layout in layouts(model.layer(Roles))]
    states = [state.knowing([lie.is_(value)]) for state in states for value in state.candidates(lie)]
    for rule in model.rules_of(CrossClue) + model.rules_of(CluedCross):
        assert_clauses_agree(model, rule, [state for state in states if model.trusts(rule, state)])


@pytest.mark.parametrize(
    ("grid", "false_clues"),
    [
        ("# 5 #/. . ./# 3 #", ["r3c2"]),
        ("# 5 #/. 0 ./# 3 #", ["r3c2"]),  # a count may be on the centre
        ("# 5 #/. 5 ./# . #", ["r2c2"]),  # an area may not
        ("# 5 #/. . 5/# . #", ["r1c2", "r2c3"]),  # a discarded clue may be right by chance
        ("# 5 #/. 0 ./# 0 #", ["r2c2", "r3c2"]),
        ("# 5 #/. 2 ./# 3 #", []),  # a count with no blank
        ("# 0 #/. . ./# 3 #", []),  # a count with no area
        ("# 5 #/0 0 ./# 0 #", []),  # three valid clues
        ("# 5 #/. . ./# . #", []),  # the only clue is false
    ],
)
def test_which_clues_a_cross_may_hold(grid, false_clues):
    result = deducer.solve(urban(grid))
    assert result.status == ("unsolvable", "unique", "multiple")[len(false_clues)]
    assert sorted(result.puzzle.model.solution(state)["false_clue"] for state in result.solutions) == false_clues


def test_a_cross_that_touches_a_blank_needs_a_count():
    assert deducer.solve(urban(FOUR_CROSSES.replace("7 . 2 #", "7 . . #"))).status == "unsolvable"


def test_only_the_false_clue_may_lie_on_a_blank():
    on_the_blank = FOUR_CROSSES.replace("# . 2 . . #", "# . 2 2 . #")
    assert proved(urban(on_the_blank.replace("5 7 .", "5 . ."))).solution["false_clue"] == "r3c4"
    assert deducer.solve(urban(on_the_blank)).status == "unsolvable"


def test_the_solution_and_its_code():
    result = proved(urban(ONE_CROSS, code=["r2"]))
    assert result.solution == {
        "crosses": [[None, 1, None, None], [1, 1, 1, 1], [None, 1, None, None]],
        "false_clue": "r2c4",
    }
    assert result.code == "66667"


@pytest.mark.parametrize(("lines", "code"), [(["r3"], "65B77"), (["c4", "r1"], "5B67557"), ([], None)])
def test_the_code_skips_the_outside_and_marks_blanks(lines, code):
    assert deducer.solve(urban(FOUR_CROSSES, code=lines)).code == code


def test_the_board_shows_the_outline_the_crosses_the_blank_and_the_false_clue():
    assert board_text(deducer.solve(urban(FOUR_CROSSES)).state).splitlines() == [
        "     1    2    3     4    5    6",
        "            ┌─────┐",
        "1           │  |  │",
        "       ┌────┘     └────┬────┐",
        "2      │  -    +     5 │  | │",
        "       ├────┐     ┌────┤    │",
        "3      │  | │  2  │  B │  | │",
        "  ┌────┘    └─────┴────┤    │",
        "4 │  -    +    2     6 │  | │",
        "  └────┐    ┌─────┬────┘    └────┐",
        "5      │  | │  |  │  7    +    - │",
        "       ├────┘     └────┐    ┌────┘",
        "6      │  5   +x7    - │  2 │",
        "       └────┐     ┌────┴────┘",
        "7           │  0  │",
        "            └─────┘",
        "The false clue is the 7 at r6c3.",
    ]


@pytest.mark.parametrize("grid", [". . ./. 5 ./. 2 .", "5", ". . ./. . .", "# # # #/# . 5 ./# . . ./# . . ."])
def test_a_rectangle_fails_at_a_corner(grid):
    result = proved(urban(grid))
    assert result.status == "unsolvable"
    assert "rectangle, and its corner" in result.verdict
    assert "can be neither covered nor blank" in result.verdict


def test_any_other_cell_that_no_cross_can_reach_is_named():
    assert "r3c3 can be neither covered nor blank" in proved(urban("# . #/. . 5/# 3 .")).verdict


def test_a_board_with_no_clue_is_unsolvable():
    assert "the puzzle has no clue" in proved(urban("# . #/. . ./# . #")).verdict


@pytest.mark.parametrize(
    ("grid", "clues"),
    [
        ("# 5 #/1 . 3/# . #", ["r2c1", "r2c3"]),
        ("# . # # # . #/5 . 7 # 5 . 9/# . # # # . #", ["r2c3", "r2c7"]),
        (FOUR_CROSSES.replace("7 . 2 #", "7 3 2 #"), ["r6c3", "r6c4"]),  # its last step names no clue
    ],
)
def test_two_false_clues_are_both_named(grid, clues):
    result = deducer.solve(urban(grid), verify=True)
    assert (result.status, result.verified.failures) == ("unsolvable", [])
    assert all(clue in result.verdict for clue in clues), result.verdict


def test_settled_crosses_with_two_suspects_are_ambiguous():
    result = proved(urban("# 5 #/. 0 ./# 0 #"))
    assert result.verdict == "There is more than one solution. The false clue may be r2c2 or r3c2."


@pytest.mark.parametrize(
    ("grid", "keys", "cause"),
    [
        (ONE_CROSS, {"code": ["r4"]}, "line r4 is not on the 3x4 board"),
        (ONE_CROSS, {"code": ["c0"]}, "line c0 is not on the 3x4 board"),
        (ONE_CROSS + "/# # # #", {"code": ["r4"]}, "line r4 is not on the board"),
        (ONE_CROSS, {"code": ["top"]}, "expected a line such as r2"),
        (ONE_CROSS, {"false_clues": 1}, "unknown urban-center key 'false_clues'"),
        ("# #/# #", {}, "there is no board"),
        ("# . #/5 . ?/# . #", {}, "r2c3"),
        ("# . #/5 . -2/# . #", {}, "r2c3"),
    ],
)
def test_bad_input_is_refused(grid, keys, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        deducer.solve(urban(grid, **keys))


def test_the_command_explains_a_rectangle():
    done = run("solve", "-", stdin='genre = "urban-center"\ngrid = """\n. . .\n. 5 .\n. 2 .\n"""')
    assert (done.returncode, done.stderr) == (1, "")
    assert "corner r1c1" in " ".join(done.stdout.split())


def test_a_cell_that_may_be_a_centre_names_the_other_centres_too():
    position = Position.read(deducer.dumps(urban(FOUR_CROSSES)), ["role r6c3 != blank"])
    (move,) = position.moves(registry.techniques()["right-of-way"])
    assert "it is either a centre or on an arm of one at r2c3 to r5c3" in move.deduction.text


@pytest.mark.parametrize("name", ["urban-center-small", "urban-center"])
def test_the_samples_need_only_named_techniques(name):
    result = proved(deducer.load(sample_files()[name]))
    assert result.status == "unique"
    assert {step.kind for step in result.steps} == {"technique"}


def test_turning_the_board_keeps_the_hardest_step():
    rows = [row.split() for row in FOUR_CROSSES.split("/")]
    turned = (rows, rows[::-1], list(zip(*rows, strict=True)), list(zip(*rows[::-1], strict=True)))
    results = [deducer.solve(urban("/".join(map(" ".join, grid)))) for grid in turned]
    assert len({max(step.difficulty for step in result.trace) for result in results}) == 1


def touching(cells):
    return {(row + down, col + right) for row, col in cells for down, right in SIDES} - set(cells)


def planted_crosses(chance, size):
    """Crosses that touch one another, each a list of cells with its centre first."""
    free, crosses = set(product(range(size), repeat=2)), []
    for _ in range(40 * size * size):
        cross = [(chance.randrange(size), chance.randrange(size))]
        for down, right in SIDES:
            cross += [(cross[0][0] + k * down, cross[0][1] + k * right) for k in range(1, chance.choice((2, 2, 3, 4)))]
        if free.issuperset(cross) and (not crosses or len(touching(cross) & set().union(*crosses)) > 2):
            crosses.append(cross)
            free -= set(cross)
    return crosses


def planted(seed, size):
    """A puzzle, its crosses, and its false clue. The cells that the crosses shut in are the blanks."""
    chance = Random(seed)
    crosses = planted_crosses(chance, size)
    covered = set().union(*crosses)
    blanks = set(product(range(size), repeat=2)) - covered
    while shore := {cell for cell in blanks if touching([cell]) - covered - blanks}:
        blanks -= shore
    tokens = dict.fromkeys(sorted(covered | blanks), ".")
    for cross in crosses:
        area = chance.choice(cross[1:])
        tokens[area] = len(cross)
        if (near := touching(cross) & blanks) or chance.random() < 0.3:
            tokens[chance.choice([cell for cell in cross if cell != area])] = 2 * len(near)
    row, col = chance.choice([cell for cell, token in tokens.items() if token == "."])
    tokens[row, col] = chance.choice((0, 2, 4, 5, 6, 7, 8))
    grid = "/".join(" ".join(str(tokens.get((r, c), "#")) for c in range(size)) for r in range(size))
    numbers = {cell: number for number, cross in enumerate(sorted(crosses, key=min), 1) for cell in cross}
    rows = [[numbers.get((r, c), 0 if (r, c) in blanks else None) for c in range(size)] for r in range(size)]
    return urban(grid), {"crosses": rows, "false_clue": f"r{row + 1}c{col + 1}"}


@pytest.mark.parametrize("seed", range(12))
def test_every_step_on_a_planted_puzzle_is_proved_and_keeps_its_solution(seed):
    puzzle, solution = planted(seed, 7 + seed % 3)
    result = proved(puzzle)
    assert result.status == "multiple" or result.solution == solution
    for answer in puzzle.model.answers:
        assert all(map(result.state.allows, answer.read(solution[answer.key])))


def offers_proved(puzzle):
    """Prove all that is on offer along a solve, and return the names of those techniques."""
    model, clock, seen = puzzle.model, Clock(), {}
    toolbox, prover = Toolbox(model, Options(), clock), Prover(model, clock)
    for step in deducer.solve(puzzle).trace[::3]:
        finder = Finder(toolbox, step.before)
        for move in (move for technique in toolbox.reach for move in finder.moves(technique)[:8]):
            found = move.deduction
            assert all(map(step.before.knows, found.facts)), found.text
            assert found.text in seen or prover.forces(found.rules, found.facts, found.conclusions), found.text
            seen[found.text] = move.technique
    return set(seen.values())


def test_the_moves_that_a_solve_passes_over_are_proved_too():
    names = set().union(*(offers_proved(planted(seed, 9)[0]) for seed in range(3)))
    assert names >= {"rival-centres", "blocking-arm", "two-lies", "suspects"}
