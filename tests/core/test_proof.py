"""The proof check passes sound steps, and catches each way in which a step can be wrong."""

import pytest
from support import make, proved, run

import deducer
from deducer import kit
from deducer.basics.clock import Clock
from deducer.catalog.samples import sample_files
from deducer.exact.proof import verify
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.steps import Move
from deducer.rules.shading.connectivity import NoCheckerboard
from deducer.rules.shading.layer import Terrain
from deducer.rules.shading.sightlines import Sightline

ROW = make("cave", "2 ? . ./. . . ?").model
(TWO,) = ROW.rules_of(Sightline)
TERRAIN = ROW.layer(Terrain)
CELLS = {str(cell): cell.bit for cell in ROW.board.cells}
MADE_UP = kit.Predicate("a whim", TERRAIN, ["r1c3"], lambda held: held == "water")

PLUGIN = '''
from deducer.kit import *

@technique(on=Sightline, difficulty=0.1)
def hasty(clue, state):
    """A clue that sees enough is closed off."""
    arms = clue.arms(state)
    if 1 + sum(arm.least for arm in arms) {test}:
        ends = sum(arm.stop(arm.least) for arm in arms) & state.open(clue.terrain)
        if ends:
            yield Deduction(clue.terrain.water(ends), rules=[clue], facts={facts}, text="It is closed off.")
'''


def land(name):
    return TERRAIN.land(CELLS[name])


def water(name):
    return TERRAIN.water(CELLS[name])


def checked(deduction, clock=None):
    return verify(ROW, [Move("claim", "Claim", 1.0, deduction).made(ROW.start)], clock)


def test_a_sound_step_is_proved():
    verified = checked(Deduction(water("r1c3"), rules=[TWO], facts=land("r1c2"), text=""))
    assert verified.to_dict() == {"proved": 1, "unchecked": 0, "failed": 0}


@pytest.mark.parametrize(
    ("deduction", "flaw"),
    [
        (Deduction(water("r2c2"), rules=[TWO], facts=land("r1c2"), text="unsound"), "does not force"),
        (Deduction(water("r1c3"), rules=[TWO], text="omits a fact"), "does not force"),
        (Deduction(water("r1c3"), rules=[], facts=land("r1c2"), text="omits a rule"), "does not force"),
        (Deduction(water("r1c3"), rules=[TWO], facts=land("r1c2") + water("r2c1"), text="runs ahead"), "not known"),
        (broken(TWO, facts=land("r1c2"), text="cries wolf"), "nothing is broken"),
        (Deduction(water("r1c3"), rules=[MADE_UP], text="makes up a rule"), "no rule of the puzzle"),
    ],
)
def test_a_flawed_step_fails(deduction, flaw):
    verified = checked(deduction)
    assert (verified.proved, verified.failed) == (0, 1)
    assert flaw in verified.failures[0]


@pytest.mark.parametrize(("rule", "lacking"), [(kit.Connected, "ReachesBorder"), (kit.ReachesBorder, "Connected")])
def test_a_lemma_cannot_be_added_without_its_parents(rule, lacking):
    terrain = Terrain(model := kit.Model(ROW.board))
    with pytest.raises(deducer.PuzzleError, match=f"checkerboards lacks a rule .* {lacking}"):
        model.add(rule(terrain), NoCheckerboard(terrain))


@pytest.mark.parametrize(("parent", "flaw"), [("missing", "lacks a rule"), ("doubted", "not known to hold")])
def test_a_lemma_cannot_be_cited_without_its_parents(parent, flaw):
    terrain = Terrain(model := kit.Model(ROW.board))
    model.add(kit.Connected(terrain))
    if parent == "doubted":
        model.add(kit.ReachesBorder(terrain), only_if=model.variable("switch", 0b11).is_(1))
    givens = terrain.land(CELLS["r1c1"] | CELLS["r2c2"]) + terrain.water(CELLS["r1c2"])
    model.give(*givens)
    claim = Deduction(terrain.land(CELLS["r2c1"]), rules=[NoCheckerboard(terrain)], facts=givens, text="")
    assert flaw in verify(model, [Move("claim", "Claim", 1.0, claim).made(model.start)]).failures[0]


def test_a_check_that_runs_out_of_time_is_no_pass():
    verified = checked(Deduction(water("r1c3"), rules=[TWO], facts=land("r1c2"), text=""), Clock(0))
    assert verified.to_dict() == {"proved": 0, "unchecked": 1, "failed": 0}


def test_a_what_if_fails_if_a_step_of_its_chain_is_left_out():
    puzzle = deducer.load(sample_files()["cave-hard"])
    steps = proved(puzzle, max_difficulty=9, without=["shared-line"]).steps
    number, step = next((n, step) for n, step in enumerate(steps) if step.cases and len(step.cases[0].steps) > 1)
    for cut in (slice(1, None), slice(None, -1)):
        case = step.cases[0]._replace(steps=step.cases[0].steps[cut])
        forged = step.move._replace(cases=(case, *step.cases[1:])).made(step.before)
        assert verify(puzzle.model, [*steps[:number], forged]).failed


@pytest.mark.parametrize(
    ("test", "facts", "code"),
    [
        ("== clue.number", "clue.land_seen(arms)", 0),
        (">= clue.number - 1", "clue.land_seen(arms)", 1),
        ("== clue.number", "[]", 1),
    ],
    ids=["sound", "unsound", "omits a premise"],
)
def test_verify_catches_a_bad_technique(test, facts, code, tmp_path):
    (plugin := tmp_path / "hasty.py").write_text(PLUGIN.format(test=test, facts=facts))
    done = run("solve", "cave-small", "--verify", "--plugin", plugin)
    assert (done.returncode, "(hasty): " in done.stderr) == (code, bool(code))
