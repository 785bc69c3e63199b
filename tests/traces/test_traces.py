"""The solves of the generated samples and of some hard puzzles, word for word, so that no change alters a trace unseen.

Where a change is meant to, record them again with `python tests/traces/test_traces.py`, and read the diff.
"""

from pathlib import Path
from typing import NamedTuple

import pytest

import deducer
from deducer.catalog.samples import sample_files
from deducer.testing import assert_readable

HERE = Path(__file__).parent
# The largest boards would double what there is to read.
SAMPLES = [name for name in sample_files() if not name.endswith(("-large", "-16x16"))]


class Hard(NamedTuple):
    file: str
    options: dict
    needs: str


HARD = {
    "what-if-colors-war": Hard("colors-war.toml", {}, "what-if"),
    "what-if-island-oasis": Hard("island-oasis.toml", {}, "what-if"),
    "what-if-twin-rooms": Hard("twin-rooms.toml", {}, "what-if"),
    "what-if-urban-center": Hard("urban-center.toml", {}, "what-if"),
    "nested-chaos-construction": Hard("chaos-construction.toml", {}, "nested-what-if"),
    "search-island-oasis": Hard("island-oasis.toml", {"max_chain": 0}, "search"),
}


def told(steps, indent=""):
    for step in steps:
        yield f"{indent}{step.technique}: {step.text}\n"
        yield from told(step.chain, indent + "  ")


def solved(name):
    if name in SAMPLES:
        return deducer.solve(deducer.load(sample_files()[name]))
    file, options, _ = HARD[name]
    return deducer.solve(deducer.load(HERE / "hard" / file), **options)


@pytest.mark.parametrize("name", [*SAMPLES, *HARD])
def test_the_trace_is_as_recorded(name):
    result = solved(name)
    assert assert_readable(result)
    steps = result.steps
    assert "".join(told(steps)) == (HERE / f"{name}.txt").read_text(encoding="utf-8")
    if name in HARD:
        assert HARD[name].needs in {step.technique for step in steps}, "it no longer tests what it is here for"


if __name__ == "__main__":
    for each in [*SAMPLES, *HARD]:
        (HERE / f"{each}.txt").write_text("".join(told(solved(each).steps)), encoding="utf-8")
