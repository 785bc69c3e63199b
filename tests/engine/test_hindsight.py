"""A finished solve is told without its detours, and what is left is still a proof, at no higher a price."""

from functools import cache

import pytest
from sudokus import minimal
from support import proved

import deducer
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.telling.trimming import trimmed

SINGLES = ("full-house", "hidden-single", "naked-single")


@cache
def solved(sample):
    return proved(deducer.load(sample_files()[sample]))


def what_ifs(steps):
    return [step for step in steps if step.kind == "what-if"]


@pytest.mark.parametrize("sample", ["colors-war", "twin-rooms"])
def test_fewer_steps_are_told_than_are_cited_and_none_is_harder(sample):
    result = solved(sample)
    told = [step for step in result.steps if not step.lemma]
    assert len(told) < len(trimmed(result.trace))
    assert max(step.difficulty for step in told) <= max(step.difficulty for step in result.trace)
    assert all(told[-1].after.is_placed(var) for var in result.puzzle.model.variables if var.answer)


def test_a_what_if_goes_when_a_later_one_does_the_job_alone():
    without = [name for name in registry.techniques() if name not in SINGLES]
    result = proved(minimal(9, 30)[0], without=without)
    assert 0 < len(what_ifs(result.steps)) < len(what_ifs(trimmed(result.trace)))
    assert max(step.difficulty for step in result.steps) <= max(step.difficulty for step in result.trace)
