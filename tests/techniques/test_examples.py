"""Every technique against its worked example and its near miss."""

from collections import Counter

import pytest

from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.exact.proof import ungranted
from deducer.exact.prover import Prover
from deducer.examples import example_of
from deducer.reader.check import slips_of_step
from deducer.reasoning.technique import Technique

TECHNIQUES = registry.techniques()


def test_no_technique_hides_another_of_its_name():
    names = Counter(tool.name for tool in registry._bundled(Technique, registry.technique_folders()))
    assert names == Counter(list(TECHNIQUES))


def effect(state, facts):
    after = state.knowing(facts)
    return {fact.var.name: after[fact.var] for fact in facts if state.is_news(fact)}


@pytest.fixture(params=TECHNIQUES)
def example(request):
    example = example_of(TECHNIQUES[request.param])
    assert example, "it has no worked example"
    return example


def test_it_fires_with_these_conclusions_and_is_proved(example):
    step, state = example.step, example.position.state
    assert example.technique.doc
    assert list(map(str, slips_of_step(step))) == []
    assert effect(state, step.changes) == effect(state, example.concludes)
    assert all(map(state.knows, step.facts))
    assert ungranted(state.model, step.rules, step.facts) is None
    prover = Prover(state.model, Clock())
    assert prover.possible(step.rules, step.facts) != step.is_broken
    if not step.is_broken and not example.technique.assumes_unique:
        assert prover.forces(step.rules, step.facts, step.changes)


def test_it_holds_back_at_the_near_miss(example):
    state = example.miss.state
    variables = {var.name: var for var in state.model.variables}
    wanted = [variables[fact.var.name].within(fact.values) for fact in example.concludes if fact.var.name in variables]
    wanted = [fact for fact in wanted if state.is_news(fact)]
    assert wanted or not example.concludes, "the near miss leaves nothing to conclude"
    for move in example.miss.moves(example.technique):
        step = move.made(state)
        if example.concludes:
            assert step.is_broken or any(map(step.after.is_news, wanted)), step
        else:
            assert not step.is_broken, step


def test_its_family_and_every_other_that_applies_is_loaded(example):
    model = example.position.puzzle.model
    unloaded = {tool.on: tool for name, tool in TECHNIQUES.items() if name not in registry.techniques(model)}
    assert example.technique.name in registry.techniques(model)
    assert [tool for tool in unloaded.values() if tool.subjects(model)] == []
