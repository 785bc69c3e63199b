"""The solves of the generated samples, word for word, so that no change alters a trace unseen.

Where a change is meant to, record them again with `python tests/traces/test_traces.py`, and read the diff.
"""

from pathlib import Path

import pytest

import deducer
from deducer.catalog.samples import sample_files

HERE = Path(__file__).parent
# The largest boards would double what there is to read.
SAMPLES = [name for name in sample_files() if not name.endswith(("-large", "-16x16"))]


def told(steps, indent=""):
    for step in steps:
        yield f"{indent}{step.technique}: {step.text}\n"
        yield from told(step.chain, indent + "  ")


def trace_of(sample):
    return "".join(told(deducer.solve(deducer.load(sample_files()[sample])).steps))


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_trace_is_as_recorded(sample):
    assert trace_of(sample) == (HERE / f"{sample}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for name in SAMPLES:
        (HERE / f"{name}.txt").write_text(trace_of(name), encoding="utf-8")
