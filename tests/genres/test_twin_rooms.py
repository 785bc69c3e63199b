"""The twin rules, their lemmas, and Twin Rooms."""

import re
from functools import cache
from itertools import product
from random import Random

import pytest
from divided import CELLS, LINES, divisions, filled, sides, squares, target, twins_of
from support import assert_clauses_agree, make, proved

import deducer
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.engine.what_if.story import _clause
from deducer.exact.prover import Prover
from deducer.exact.solver import ExactSolver
from deducer.examples import Position
from deducer.puzzles.twin_rooms.rules.clues import Targets, TwinCount
from deducer.puzzles.twin_rooms.rules.lemmas import OneRegion
from deducer.puzzles.twin_rooms.rules.regions import TwinRegions
from deducer.puzzles.twin_rooms.rules.twins import TwinRule, Twins
from deducer.rules.digits.numbered_rooms import NumberedRoom
from deducer.testing import assert_sound


@cache
def twinnings():
    """Every square and division that keep the twin rules, with their twins."""
    pairs = ((square, division) for square in squares() for division in divisions())
    return [
        (square, division, twins) for square, division in pairs if (twins := twins_of(square, division)) is not None
    ]


def planted(seed):
    """Clues, of which some are ?, and a solution of them."""
    chance = Random(seed)
    while True:
        square, division, twins = chance.choice(twinnings())
        lines = {target(square, line): line for line in chance.sample(list(LINES), len(LINES))}
        if len(twins) > 3 and twins <= set(lines):
            return {lines[cell]: "?" if chance.random() < 0.3 else square[cell] for cell in twins}, square, division


def with_notes(model, square, division):
    """A finished state, with the notes on twins as far as they can be made out."""
    twins, facts = (
        model.layer(Twins),
        [
            room.unknown.is_(square[room.line[square[room.line[0]] - 1]])
            for room in model.rules_of(NumberedRoom)
            if room.unknown
        ],
    )
    held = {}
    for region in division:
        digits = [square[cell] for cell in region]
        home = next((digit for digit in digits if digits.count(digit) > 1), 0)
        held[home] = digits
        facts += [
            fact for cell in region for fact in (twins.homes[cell].is_(home), twins[cell].is_(square[cell] == home))
        ]
    facts += [var.is_(held.get(digit, []).count(digit)) for digit, var in twins.counts.items()]
    facts += [var.is_(home in held and digit not in held[home]) for (home, digit), var in twins.lacks.items()]
    return filled(model, square, division).knowing(facts)


def test_the_twin_rule_agrees_with_its_clauses_and_with_the_text():
    model = make("twin-rooms", size=4).model
    (rule,) = model.rules_of(TwinRule)
    pairs = [(square, division) for square in squares()[:24:4] for division in divisions()]
    states = [with_notes(model, *pair) for pair in pairs]
    assert [rule.holds(state) for state in states] == [twins_of(*pair) is not None for pair in pairs]
    assert_clauses_agree(model, rule, states)


@pytest.mark.parametrize("kind", [Targets, TwinCount])
def test_the_rules_on_clues_agree_with_their_clauses(kind):
    clues, square, division = planted(0)
    model = make("twin-rooms", size=4, **sides(clues)).model
    pairs = [(square, division), *(found[:2] for found in twinnings()[::150])]
    assert_clauses_agree(model, *model.rules_of(kind), [with_notes(model, *pair) for pair in pairs])


def test_the_lemmas_hold_wherever_the_twin_rules_do():
    model = make("twin-rooms", size=4).model
    (rule,), prover = model.rules_of(TwinRule), Prover(model, Clock())
    lemmas = [lemma for lemma in model.rules if lemma.is_lemma and not isinstance(lemma, TwinCount)]
    lemmas += [*map(rule.every_digit, CELLS[::5]), *(OneRegion(rule, digit) for digit in range(1, 5))]
    # The lemmas treat all digits alike, so the squares with one first row stand for all.
    found = [(square, division) for square, division, _ in twinnings() if square in squares()[:24]]
    for number, pair in enumerate(found):
        state = with_notes(model, *pair)
        assert all(lemma.holds(state) for lemma in lemmas)
        assert number % 8 or prover.possible(lemmas, state.facts())


def test_the_lemmas_on_one_digit_hold_in_solutions_and_agree_with_their_clauses():
    for seed in range(4):
        clues, square, division = planted(seed)
        model = make("twin-rooms", size=4, **sides(clues)).model
        (survey,), solution = model.rules_of(TwinRegions), with_notes(model, square, division)
        assert all(lemma.holds(solution) for of in survey.lemmas.values() for lemma in (of.region, *of.of(None)))
    room = next(room for room in survey.targets.rooms if not room.unknown)
    lemmas = survey.lemmas[room.value]
    pairs = [(square, other) for square in squares()[::290] for other in divisions()[::3]]
    states = [solution, *(with_notes(model, *pair) for pair in pairs)]
    for lemma in lemmas.count, lemmas.clues[room]:
        assert_clauses_agree(model, lemma, states)
    merged = with_notes(model, square, [division[0] + division[1], *division[2:]])
    parted = filled(model, square, division).knowing(fact for fact in merged.facts() if "edge" not in fact.var.name)
    digit = next(filter(None, (parted.value(model.layer(Twins).homes[cell]) for cell in division[0])))
    assert_clauses_agree(model, survey.lemmas[digit].region, [solution, parted])


def test_regions_named_by_digits_give_each_solution_of_a_draft_with_its_notes():
    grid = " / ".join(" ".join(str(squares()[5][cell]) for cell in CELLS[row : row + 4]) for row in range(0, 16, 4))
    model = make("twin-rooms", grid, size=4, draft=True).model
    expected = [with_notes(model, *pair) for *pair, _ in twinnings() if pair[0] == squares()[5]]
    found = list(ExactSolver(model).solutions())
    assert len(found) > 1 and sorted(state.domains for state in found) == sorted(state.domains for state in expected)


@pytest.mark.parametrize("seed", range(10))
def test_planted_puzzles_are_counted_solved_and_proved(seed):
    clues, *_ = planted(seed)
    puzzle = make("twin-rooms", size=4, **sides(clues))
    solutions = [
        with_notes(puzzle.model, square, division)
        for square, division, twins in twinnings()
        if len(twins) == len(clues)
        and twins == {target(square, line) for line in clues}
        and all(clue in ("?", square[target(square, line)]) for line, clue in clues.items())
    ]
    assert len(list(ExactSolver(puzzle.model).solutions())) == len(solutions)
    result = proved(puzzle, max_chain=4)
    assert result.status in (("multiple",) if solutions[1:] else ("unique",))
    assert all(solution.knows(fact) for solution in solutions for step in result.steps for fact in step.changes)


@pytest.mark.parametrize(
    "name",
    ["equal-digits-part", "fetch-the-digit", "only-owner", "pocket-count", "reach", "twin-partner", "twin-seating"],
)
def test_techniques_are_sound_where_digits_repeat(name):
    puzzles = [make("twin-rooms", size=4, **sides(planted(seed)[0])) for seed in range(3)]
    assert assert_sound(name, puzzles, positions=15 if name == "pocket-count" else 40)


def test_twin_seating_lists_each_way_that_it_drops():
    puzzle = 'genre = "twin-rooms"\nsize = 5\ntop = "3 . . . ."\nbottom = ". . . 3 ."'
    position = Position.read(puzzle, ["twins of 3 = 2", "digit r1c1 = 2 4 5", "digit r5c4 = 4 5"])
    [move] = position.moves(registry.technique_named("twin-seating"))
    seatings = re.findall(r"\([a-z]\) (r.c.) and (r.c.)", move.deduction.text)
    in_different_rows = set(product(["r2c1", "r4c1", "r5c1"], ["r1c4", "r2c4"])) - {("r2c1", "r2c4")}
    assert sorted(seatings) == sorted(in_different_rows)
    assert "But (b), (c), (d) and (e) would need a region of over 5 cells" in move.deduction.text


def test_the_sample_is_solved_with_its_code():
    result = proved(deducer.load(sample_files()["twin-rooms"]))
    digits = result.solution["digits"]
    assert {step.kind for step in result.steps} == {"technique"}
    assert result.code == "".join(map(str, [*digits[5], *(row[1] for row in digits)]))


def test_the_sample_needs_twin_cell_region_forcing_early():
    puzzle, forcing = deducer.load(sample_files()["twin-rooms"]), "twin-cell-region-forcing"
    names = [step.technique for step in deducer.solve(puzzle).steps]
    assert forcing in names[: 2 * len(names) // 3]
    assert deducer.solve(puzzle, without=forcing, max_difficulty=5.5).status == "stuck"


def test_the_large_sample_has_outside_clues_alone_and_follows_from_its_last_row():
    """Its own solve takes what-ifs, and too long for a test."""
    puzzle = deducer.load(sample_files()["twin-rooms-large"])
    assert {name.split()[0] for name in puzzle.clues} == {"top", "bottom", "left", "right"}
    helped = puzzle.with_clues((f"r9c{col}", int(digit)) for col, digit in enumerate("641259378", 1))
    assert deducer.solve(helped, search=False, max_chain=0).status == "unique"


@pytest.mark.parametrize("name", ["follow-the-pointer", "dead-target", "distinct-targets", "twin-spread", "only-home"])
def test_techniques_are_sound_on_clues_that_are_partly_unknown(name):
    assert assert_sound(name, deducer.load(sample_files()["twin-rooms-small"]), positions=40)


def test_a_clue_with_one_target_left_places_both_ends_in_one_step():
    position = Position.read(
        'genre = "twin-rooms"\nsize = 5\ntop = "3 . . . ."', ["digit r1c1 = 2 4", "digit r2c1 != 3"]
    )
    moves = position.moves(registry.technique_named("dead-target"))
    assert ["r1c1 is 4", "r4c1 is 3"] in [list(map(str, move.deduction.conclusions)) for move in moves]


def test_two_lonely_digits_use_up_the_two_clues_that_can_match_them():
    puzzle = 'genre = "twin-rooms"\nsize = 5\ntop = "2 3 ? ? ."\nleft = ". ? ? . ."'
    known = ["twins of 2 != 0", "twins of 3 != 0", "clue left r2 != 2 3", "clue left r3 != 2 3"]
    moves = Position.read(puzzle, known).moves(registry.technique_named("lonely-twin"))
    conclusions = [list(map(str, move.deduction.conclusions)) for move in moves]
    assert ["the ? above column 3 is 2 or 3", "the ? above column 4 is 2 or 3"] in conclusions


def test_a_region_does_not_shut_in_a_cell_that_it_cannot_have():
    puzzle, known = 'genre = "twin-rooms"\nsize = 5\ntop = ". . 3 3 ."', ["home r1c2 r2c2 = 3"]
    pocket_count = registry.technique_named("pocket-count")
    position = Position.read(puzzle, [*known, "home r1c1 != 3"])
    assert any(
        "it cannot have r1c1. So it does not take r2c1" in move.deduction.text for move in position.moves(pocket_count)
    )
    assert not Position.read(puzzle, known).moves(pocket_count)


def test_two_regions_fill_a_pocket_that_has_just_room_for_both():
    shared_pocket = registry.technique_named("shared-pocket")
    puzzle = 'genre = "twin-rooms"\nsize = 4\nleft = "1 1 . ."\nright = "2 2 . ."'
    known = ["home r1c1 = 1", "home r2c4 = 2", "home r3c1 r3c2 r3c3 r4c1 r4c2 r4c3 != 1 2"]
    position = Position.read(puzzle, [*known, "home r3c4 != 1 2"])
    [step] = [move.made(position.state) for move in position.moves(shared_pocket) if "twin-1" in move.deduction.text]
    assert "they fill r1c1 to r1c4 and r2c1 to r2c4" in step.text
    assert Prover(position.state.model, Clock()).forces(step.rules, step.facts, step.changes)
    assert not Position.read(puzzle, known).moves(shared_pocket)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"top": "2 . . ."}, "no other clue can be 2 to match it"),
        ({"left": "2 . . .", "right": "2 . . ."}, "Row 1 has no place left for 2"),
    ],
)
def test_clues_that_cannot_be_met_are_named(keys, words):
    # A step that cites both of two clues which clash is left unchecked.
    result = deducer.solve(make("twin-rooms", size=4, **keys), verify=True)
    assert result.status == "unsolvable" and not result.verified.failed
    assert words in result.reason.text


def test_taking_a_number_away_leaves_its_twin():
    puzzle = make("twin-rooms", size=4, top="2 2 . .").without_clue("top c1")
    assert puzzle.clues == {"top c1": "?", "top c2": 2}
    with pytest.raises(deducer.PuzzleError, match="top c1 cannot be removed"):
        puzzle.without_clue("top c1")


def test_a_region_is_not_said_to_take_a_cell_that_it_leaves_to_another():
    steps = deducer.solve(deducer.load(sample_files()["twin-rooms"])).trace
    step, var = next(
        (step, var)
        for step in steps
        for var, _ in step.changes
        if str(step.deduction.about).startswith("the twin-") and var.name.startswith("home")
    )
    assert _clause(step, [var.is_(0)]).endswith("is in a region without twins")
