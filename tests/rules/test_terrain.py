"""Cave and Island Oasis: their rules, their lemma, and solves of random boards against brute force."""

import random

import pytest
from support import assert_clauses_agree, fillings, make, proved

import deducer
from deducer.catalog.samples import sample_files
from deducer.puzzles.island_oasis.rules import Oasis
from deducer.rules.shading.connectivity import Connected, NoCheckerboard, ReachesBorder
from deducer.rules.shading.layer import LAND, WATER, Terrain
from deducer.rules.shading.sightlines import Sightline, UnknownCount
from deducer.testing import assert_sound

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def blank(genre, rows, cols):
    return make(genre, "/".join([". " * cols] * rows)).model


@pytest.mark.parametrize("kind", [Sightline, UnknownCount, Connected, ReachesBorder, NoCheckerboard])
def test_a_cave_rule_and_its_clauses_agree(kind):
    model = make("cave", "? . ./. 3 ./. . 4").model
    for rule in model.rules_of(kind):
        assert_clauses_agree(model, rule, fillings(model, model.variables))
    assert model.rules_of(kind)


@pytest.mark.parametrize("kind", [Oasis, ReachesBorder])
def test_an_oasis_rule_and_its_clauses_agree(kind):
    model = blank("island-oasis", 3, 3)
    assert_clauses_agree(model, *model.rules_of(kind))


def test_a_pool_of_two_cells_must_reach_the_border():
    model = blank("cave", 3, 4)
    assert_clauses_agree(model, *model.rules_of(ReachesBorder))


@pytest.mark.parametrize(("genre", "rows", "cols"), [("cave", 4, 4), ("island-oasis", 3, 4)])
def test_no_checkerboard_follows_from_the_other_rules(genre, rows, cols):
    model = blank(genre, rows, cols)
    (lemma,) = model.rules_of(NoCheckerboard)
    parents = [rule for rule in model.rules if rule is not lemma]
    valid = [state for state in fillings(model, model.variables) if all(rule.holds(state) for rule in parents)]
    assert valid
    assert all(map(lemma.holds, valid))


def reached(starts, cells):
    found, queue = set(), [cell for cell in starts if cell in cells]
    while queue:
        found.add(cell := queue.pop())
        queue += {(cell[0] + r, cell[1] + c) for r, c in SIDES} & cells - found
    return found


def planted(genre, size, rng):
    """The land of a random solution, made with none of our own rules."""
    board = {(r, c) for r in range(size) for c in range(size)}
    border = [cell for cell in board if {0, size - 1} & set(cell)]
    oasis = (rng.randrange(1, size - 1), rng.randrange(1, size - 1))
    kept = {(oasis[0] + r, oasis[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)} if genre != "cave" else set()
    land, sea = board - {oasis} if kept else set(board), set()
    for cell in rng.choices(sorted(board - kept), k=2 * size * size):
        dry, wet = land - {cell}, sea | {cell}
        if 2 * len(dry) > len(board) and reached([min(dry)], dry) == dry and reached(border, wet) == wet:
            land, sea = dry, wet
    return land


def seen(cell, land):
    def arm(r, c):
        return next(k for k in range(99) if (cell[0] + r * (k + 1), cell[1] + c * (k + 1)) not in land)

    return 1 + sum(arm(*side) for side in SIDES)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("genre", ["cave", "island-oasis"])
def test_every_step_on_a_planted_board_is_proved_and_true(genre, seed):
    rng, size = random.Random(seed), 5 + seed % 3
    land = planted(genre, size, rng)
    share = rng.uniform(0.25, 0.6)
    clues = {cell: seen(cell, land) if rng.random() < 0.9 else "?" for cell in sorted(land) if rng.random() < share}
    puzzle = make(genre, "/".join(" ".join(str(clues.get((r, c), ".")) for c in range(size)) for r in range(size)))
    result = proved(puzzle)
    assert result.status in ("unique", "multiple")
    terrain = puzzle.model.layer(Terrain)
    for cell in puzzle.model.board.cells:
        assert result.state.allows(terrain[cell].is_(LAND if (cell.row - 1, cell.col - 1) in land else WATER))


def test_verdicts_match_brute_force():
    rng, verdicts = random.Random(5), set()
    model = blank("cave", 3, 3)
    terrain = model.layer(Terrain)
    grids = [
        {(cell.row - 1, cell.col - 1) for cell in model.board.cells if state.value(terrain[cell]) == LAND}
        for state in fillings(model, model.variables)
        if not model.broken_rules(state)
    ]
    for _ in range(80):
        clues = {(rng.randrange(3), rng.randrange(3)): rng.randint(1, 5) for _ in range(rng.randint(1, 4))}
        found = sum(all(cell in land and seen(cell, land) == n for cell, n in clues.items()) for land in grids)
        puzzle = make("cave", "/".join(" ".join(str(clues.get((r, c), ".")) for c in range(3)) for r in range(3)))
        verdicts.add(status := deducer.solve(puzzle).status)
        assert status == ["unsolvable", "unique", "multiple"][min(found, 2)], clues
    assert len(verdicts) == 3


@pytest.mark.parametrize(
    ("genre", "grid", "reason"),
    [
        ("cave", "9 . ./. . .", "9 at r1c1"),
        ("cave", "1 . ./. . ./. . 2", "cut off"),
        ("island-oasis", "2 . ./. . .", "oasis"),
    ],
)
def test_a_clue_that_cannot_be_met_is_unsolvable_with_the_reason(genre, grid, reason):
    result = deducer.solve(make(genre, grid))
    assert (result.status, result.solution) == ("unsolvable", None)
    assert reason in result.verdict


def test_knock_on_is_sound_where_there_is_an_oasis():
    assert assert_sound("knock-on", deducer.load(sample_files()["island-oasis-small"]), positions=60)
