"""The graph of a solve, its break-in, and the order in which it is told."""

import re
from functools import cache
from itertools import pairwise

import networkx
import pytest
from support import make

import deducer
from deducer.basics.bits import union
from deducer.basics.board import beside
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.model.state import State
from deducer.render.step_pictures import of_step
from deducer.telling.premises import is_note, twist_of
from deducer.telling.trimming import trimmed

FOUR_TWOS = make("island-oasis", ". . 2 . . ./. . . . . ./. . . . 6 ./2 . . . . 2/. . . . . ./. 2 . 4 . .")
LONE_SIX = make(
    "colors-war",
    colors="R R R . . B\nG . . G B B\nG . G G B .\nR . . . . .\n. G . B . .\nG G . B . .",
    battles=[
        {"line": "r1", "winner": "R", "loser": "B", "margin": 1},
        {"line": "r6", "winner": "G", "loser": "B", "margin": 1},
        {"line": "c6", "winner": "B", "loser": "G", "margin": 7},
    ],
)


@cache
def solved(sample):
    return deducer.solve(deducer.load(sample_files()[sample]))


@pytest.mark.parametrize(("puzzle", "twist"), [(LONE_SIX, "Red's sum is 6"), (FOUR_TWOS, "the oasis is at r4c4")])
def test_a_twist_is_one_of_the_ideas(puzzle, twist):
    result = deducer.solve(puzzle)
    assert twist in [str(twist_of(result.steps[number - 1])) for number in result.path.key]
    assert twist in result.path.summary
    assert "oasis-site" not in [step.technique for step in result.steps]


@pytest.mark.parametrize(
    ("name", "technique"), [("R6C3", "overshoot"), ("ring-count", "ring-count"), ("r4c6", "diagonal-2")]
)
def test_a_setter_can_name_the_break_in(name, technique):
    result = deducer.solve(FOUR_TWOS.with_keys(break_in=name))
    assert result.steps[result.path.break_in - 1].technique == technique


def test_a_named_break_in_that_is_no_step_is_not_passed_over_in_silence():
    assert "names 'r9c9' as the break-in, but" in deducer.solve(FOUR_TWOS.with_keys(break_in="r9c9")).path.summary


@pytest.mark.parametrize("genre", registry.genres())
def test_each_step_follows_from_its_ancestors_in_the_graph_alone(genre):
    result = solved(genre)
    graph, model = result.graph(), result.puzzle.model
    assert list(graph) == list(range(1, len(result.steps) + 1))
    assert all(premise < number for premise, number in graph.edges)
    assert [number for number, tag in graph.nodes(data="tag") if tag] == result.path.key
    for number in graph:
        earlier = [result.steps[n - 1] for n in networkx.ancestors(graph, number)]
        given = [fact for step in earlier for fact in (*step.changes, *(mark.fact for mark in step.upkeep))]
        known = State.blank(model).knowing([*model.start.facts(), *given])
        assert all(map(known.knows, result.steps[number - 1].facts))


@pytest.mark.parametrize("genre", registry.genres())
def test_the_paragraphs_cover_the_solve_and_name_no_technique_by_count(genre):
    result = solved(genre)
    assert [step for step in result.steps if not of_step(step).marks] == []
    for detail in ("key", "normal"):
        paragraphs = result.path.paragraphs(detail)
        assert [step for paragraph in paragraphs for step in paragraph.steps] == list(result.steps)
        assert [paragraph.key.deduction for paragraph in paragraphs if paragraph.tag] == [
            result.steps[n - 1].deduction for n in result.path.key
        ]
        assert all(paragraph.title and paragraph.text.endswith((".", ")")) for paragraph in paragraphs)
        assert not any(re.search(r"\d+ (routine )?steps\.|[Mm]ostly by", paragraph.text) for paragraph in paragraphs)


def test_a_note_comes_just_before_a_step_that_rests_on_it():
    result = solved("urban-center")
    graph = result.graph()
    notes = [number for number, step in enumerate(result.steps, 1) if is_note(step)]
    timely = [n for n in notes if min(set(graph) - set(notes) - set(range(n))) in networkx.descendants(graph, n)]
    assert len(timely) >= 0.8 * len(notes) > 0


def test_the_telling_hops_round_the_board_less_than_the_solve_did():
    def hops(steps):
        places = [union(fact.var.cells for fact in step.changes) for step in steps if not is_note(step)]
        return sum(not there & beside(beside(here) | here) for here, there in pairwise(places))

    results = map(solved, ["cave", "nurikabe", "slitherlink"])
    saved = [hops(trimmed(result.trace)) - hops(result.steps) for result in results]
    assert min(saved) >= 0
    assert sum(map(bool, saved)) >= 2


def test_a_moved_step_is_worded_from_the_board_at_its_new_place():
    result = solved("twin-rooms")
    as_found = {step.text for step in result.trace}
    reworded = [step for step in result.steps if step.text not in as_found]
    assert reworded
    techniques = registry.techniques()
    for step in reworded:
        tool = techniques[step.technique]
        found = (it for subject in tool.subjects(result.puzzle.model) for it in tool.find(subject, step.before))
        assert step.text in [deduction.text for deduction in found]
