"""Trimming a trace, and folding it into paragraphs."""

import json

import pytest
from support import make, proved

import deducer
from deducer.catalog.samples import sample_files
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.steps import Move, replay
from deducer.rules.digits.layer import Digits
from deducer.telling.path import SolvePath
from deducer.telling.replay import replayed
from deducer.telling.routine import Routine
from deducer.telling.sentences import run_together
from deducer.telling.trimming import leading_to, trimmed

MODEL = make("sudoku", "1 2 3 4/3 4 1 2/. . . ./. . . .").model
SOLUTION = {"r3c1": 2, "r3c2": 1, "r3c3": 4, "r3c4": 3, "r4c1": 4, "r4c2": 3, "r4c3": 2, "r4c4": 1}


def digit(name):
    return MODEL.layer(Digits)[MODEL.board.cell(name)]


def trace(*moves):
    """Steps from (name, conclusions, facts). Trimming reads only these, so they need not be arguments."""
    steps = [Move(name, name, 1.0, Deduction(to, rules=(), facts=facts, text=name)) for name, to, facts in moves]
    return replay((move.made(MODEL.start) for move in steps), MODEL.start)


def placing(*names):
    return [(name, [digit(name).is_(SOLUTION[name])], []) for name in names]


def names(steps):
    return [step.technique for step in steps]


def path(*difficulties, finished=True):
    """A path whose steps place r3c1, r3c2 and so on. A technique is named after its difficulty."""
    moves = [
        Move(
            f"t{level}",
            f"Level {level}",
            level,
            Deduction([digit(name).is_(value)], rules=MODEL.rules[:1], text=f"So {name} is {value}."),
        )
        for level, (name, value) in zip(difficulties, SOLUTION.items(), strict=False)
    ]
    return SolvePath(tuple(replay((move.made(MODEL.start) for move in moves), MODEL.start)), finished)


def test_an_elimination_stays_only_if_a_kept_step_rests_on_it():
    used, unused, feeds_unused = digit("r3c1").is_not(4), digit("r4c4").is_not(3), digit("r3c2").is_not(3)
    steps = trace(
        ("feeds unused", [feeds_unused], []),
        ("used", [used], []),
        ("unused", [unused], [feeds_unused]),
        ("r3c1", [digit("r3c1").is_(2)], [used]),
        *placing(*list(SOLUTION)[1:]),
    )
    kept = trimmed(steps)
    assert names(kept) == ["used", *SOLUTION]
    assert kept[0].before is MODEL.start
    assert not kept[1].after.knows(unused)


def test_an_elimination_goes_if_a_placement_makes_it_before_it_is_used():
    fact = digit("r3c1").is_not(4)
    steps = trace(("early", [fact], []), *placing("r4c1"), ("r3c1", [digit("r3c1").is_(2)], [fact]))
    steps += replay(trace(*placing(*(name for name in SOLUTION if name[-1] != "1"))), steps[-1].after)
    assert "early" not in names(trimmed(steps))
    assert len(trimmed(steps)) == len(SOLUTION)


def test_a_step_that_is_left_with_nothing_to_do_goes():
    fact = digit("r3c1").is_not(4)
    first, reason = trace(("first", [fact], []), ("broken", [], [fact]))
    again = first.move._replace(technique="again").made(MODEL.start)
    assert names(replayed([first, again, reason], MODEL.start)) == ["first", "broken"]


def test_a_refutation_keeps_only_what_leads_to_the_broken_rule():
    *steps, reason = trace(*placing("r3c2", "r3c1", "r4c4"), ("broken", [], [digit("r3c1").is_(2)]))
    assert names(leading_to(reason, steps)) == ["r3c1", "broken"]


def test_a_trimmed_solve_passes_the_proof_check_and_its_json_has_every_premise():
    result = proved(deducer.load(sample_files()["urban-center-small"]))
    assert len(result.steps) < len(result.trace)
    data = json.loads(json.dumps(result.to_dict()))
    assert len(data["steps"]) == len(result.steps)
    assert all(all(map(step.before.knows, step.facts)) for top in result.steps for step in (top, *top.inner()))
    assert [step.before for step in result.steps[1:]] == [step.after for step in result.steps[:-1]]
    assert (data["break_in"], data["key_steps"]) == (result.path.break_in, result.path.key)


def test_a_solve_is_told_as_its_ideas_with_the_routine_work_between_them():
    paragraphs = path(4.2, *[1.2] * 6, 5.0).paragraphs()
    assert [(p.label, p.tag) for p in paragraphs] == [("1", "break-in"), ("2-7", ""), ("8", "key step")]
    assert [p.text for p in paragraphs if p.key] == ["So r3c1 is 2.", "So r4c4 is 1."]
    assert paragraphs[0].title.startswith("The break-in: ")


def test_full_detail_has_every_step():
    paragraphs = path(4.2, *[1.2] * 6, 5.0).paragraphs("full")
    assert [p.label for p in paragraphs] == list("12345678")
    assert not any(p.is_fold for p in paragraphs)


def test_routine_work_is_told_by_what_it_finds():
    finish = path(4.2, *[1.2] * 7).paragraphs()[-1]
    assert finish.title == "The finish"
    assert finish.text == "Now r3c2 = 1, r3c3 = 4 and r3c4 = 3. Singles then settle the rest of the grid."


def test_an_advanced_step_is_never_passed_off_as_routine():
    steps = path(1.2, 4.4, 1.2).steps
    assert "level 4.4 shows that r3c2 = 1" in Routine(steps).text


def test_the_summary():
    assert path(4.2, *[1.2] * 6, 5.0).summary == (
        "The solve takes 8 steps. The break-in is a level 4.2 for r3c1 (step 1), which shows that r3c1 = 2. "
        "The hardest part is a level 5.0 for r4c4 (step 8), which shows that r4c4 = 1."
    )
    assert path(1.2, 1.5, finished=False).summary == "Logic goes 2 steps, and needs no break-in."
    assert (path(1.2).break_in, path().summary, path().paragraphs()) == (None, "", [])


def test_an_ambiguous_verdict_claims_no_more_than_logic_has_shown():
    verdict = deducer.solve(make("island-oasis", "/".join([". . . ."] * 4))).verdict
    assert verdict.endswith("Not ruled out as the oasis: r2c2, r2c3, r3c2 and r3c3.")


def test_an_unknown_detail_is_refused():
    with pytest.raises(deducer.PuzzleError, match="unknown detail 'ful'; did you mean 'full'"):
        path(1.2).paragraphs("ful")


def test_a_paragraph_does_not_repeat_itself():
    argument = "Call the digit of {0} X, and find it in column 5: r7c5, r8c5 and r9c5 see X. So {0} is in r4c5 {1}."
    first, second = argument.format("r9c4", "(1)"), argument.format("r9c6", "(2)")
    assert run_together([first, second]) == f"{first} In the same way, r9c6 is in r4c5 (2)."
    other = second.replace("r7c5", "r6c5")
    assert run_together([first, other]) == f"{first} {other}"
    assert run_together(["So r1c1 is 2.", "r1c1 is 2, so r1c2 is 3."]) == "So r1c1 is 2. Then r1c2 is 3."
