"""Trimming a trace, and folding it into paragraphs."""

import json

import pytest
from support import make, proved

import deducer
from deducer.catalog.samples import sample_files
from deducer.examples import read_facts
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.steps import Move, replay
from deducer.rules.digits.layer import Digits
from deducer.telling.path import Paragraph, SolvePath
from deducer.telling.replay import replayed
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
            Deduction([digit(name).is_(value)], rules=(), text=f"So {name} is {value}."),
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


@pytest.mark.parametrize(
    ("detail", "labels"),
    [
        ("key", ["1-3", "4", "5", "6", "7-8"]),
        ("normal", ["1", "2-3", "4", "5", "6", "7-8"]),
        ("full", list("12345678")),
    ],
)
def test_detail_chooses_what_is_folded(detail, labels):
    paragraphs = path(1.2, 1.2, 1.5, 4.2, 1.2, 5.0, 1.2, 1.0).paragraphs(detail)
    assert [paragraph.label for paragraph in paragraphs] == labels
    assert {p.label: p.tag for p in paragraphs if p.tag} == {"4": "break-in", "6": "key step"}


def test_a_fold_says_what_comes_of_it():
    fold = path(1.2, 1.2, 1.5, 4.2).paragraphs("key")[0]
    assert (fold.title, fold.text) == (
        "3 routine steps",
        "By level 1.2 and level 1.5, r3c1 is 2, r3c2 is 1 and r3c3 is 4.",
    )
    assert (
        path(*[1.2] * 8).paragraphs()[-1].text
        == "By level 1.2, 7 digits are placed in rows 3 and 4. That settles the whole board."
    )


def test_a_fold_leaves_out_what_goes_without_saying():
    model = deducer.load(sample_files()["urban-center-small"]).model
    facts = [["role r1c3 = up", "edge r1c3 r2c3 = joined"], ["role r3c3 r3c4 != centre"]]
    moves = [Move("a", "Coast", 1.0, Deduction(list(read_facts(model, known)), rules=(), text="")) for known in facts]
    fold = Paragraph(1, tuple(replay((move.made(model.start) for move in moves), model.start)))
    assert fold.text == "By coast, the options narrow until r1c3 is on a top arm."


def test_an_advanced_step_is_never_called_routine():
    steps = path(8.5, 8.5, 8.5)
    assert not any(paragraph.is_fold for paragraph in steps.paragraphs("normal"))
    assert steps.paragraphs("key")[-1].title == "2 more steps"


def test_the_summary():
    assert path(1.2, 1.2, 1.5, 4.2, 1.2, 5.0, 1.2).summary == (
        "The solve takes 7 steps. The break-in is step 4. So r3c4 is 3. "
        "The hardest is step 6, which shows that r4c2 is 3 (level 5.0)."
    )
    assert path(1.2, 1.5, finished=False).summary == (
        "Logic goes 2 steps, with nothing harder than level 1.5. Here is the first. So r3c1 is 2."
    )
    assert (path(1.2).break_in, path().summary, path().paragraphs()) == (None, "", [])


def test_an_ambiguous_verdict_claims_no_more_than_logic_has_shown():
    verdict = deducer.solve(make("island-oasis", "/".join([". . . ."] * 4))).verdict
    assert verdict.endswith("Not ruled out as the oasis: r2c2, r2c3, r3c2 and r3c3.")


def test_an_unknown_detail_is_refused():
    with pytest.raises(deducer.PuzzleError, match="unknown detail 'ful'; did you mean 'full'"):
        path(1.2).paragraphs("ful")
