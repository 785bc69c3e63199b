"""No cache keeps a puzzle alive once its user has let go of it."""

import gc
import weakref

import pytest

import deducer
from deducer.catalog import registry
from deducer.catalog.samples import sample_files

SAMPLES = {name: path for name, path in sample_files().items() if not name.endswith(("-large", "-16x16"))}


def used_and_dropped(name, *, drawn):
    """Weak references to a sample's model and to its rules, each with a name."""
    puzzle = deducer.load(SAMPLES[name])
    result = deducer.solve(puzzle)
    assert result.status == "unique"
    assert result.to_dict()["steps"]
    if drawn:
        assert result.to_html()
    rules = {f"{name}: {rule}": weakref.ref(rule) for rule in puzzle.model.rules}
    return {name: weakref.ref(puzzle.model), **rules}


@pytest.mark.parametrize("genre", sorted(registry.genre_folders()))
def test_a_finished_puzzle_is_freed(genre):
    names = sorted((name for name in SAMPLES if name.startswith(genre)), key=lambda name: SAMPLES[name].stat().st_size)
    references = {}
    for name in names:
        references |= used_and_dropped(name, drawn=name == names[0])
    gc.collect()
    assert references
    assert [name for name, reference in references.items() if reference() is not None] == []
