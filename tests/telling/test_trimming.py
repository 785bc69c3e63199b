"""A what-if that is made afresh in a trimmed solve still rests on just what it cites."""

import deducer
from deducer.catalog.samples import sample_files
from deducer.telling.replay import replayed


def test_a_chain_keeps_a_step_whose_conclusion_now_comes_from_an_uncited_fact():
    steps = deducer.solve(deducer.load(sample_files()["cave-hard"])).trace
    what_if = next(step for step in steps if len(step.cases) == 1 and len(step.chain) > 1)
    knowing_more = what_if.before.knowing(what_if.chain[0].changes)
    (remade,) = replayed([what_if], knowing_more)
    assert remade.before is knowing_more
    assert [step.text for step in remade.chain] == [step.text for step in what_if.chain]
