"""A page's pictures are drawn bit by bit, and against the clock."""

import json
import re

import pytest

import deducer
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.render import svg
from deducer.render.film import Film
from deducer.render.html import page
from deducer.render.markdown import markdown
from deducer.render.picture import position
from deducer.render.step_pictures import of_chain, of_step
from deducer.render.walkthrough import Walkthrough


def pictures(steps, draw):
    for step in steps:
        for case in step.cases:
            yield from (picture for _, picture in of_chain(case, step.before, draw))
        yield of_step(step, draw=draw)


@pytest.mark.parametrize("name", [*registry.genres(), "cave-liar", "cave-hard"])
def test_each_frame_is_the_picture_that_would_be_drawn_whole(name):
    result = deducer.solve(deducer.load(sample_files()[name]))
    steps, film = result.steps[:40], Film(result.puzzle.model)
    for picture in pictures(steps, film.draw):
        film.add(picture)
    data, showing = json.loads(film.to_json()), set()
    for frame, whole in zip(data["frames"], [position(steps[0].before), *pictures(steps, position)], strict=True):
        showing ^= set(frame)
        assert {data["parts"][n] for n in showing} == {part.markup.replace('"', "'") for part in svg.elements(whole)}


def test_out_of_time_the_words_are_all_there_and_the_lack_of_pictures_is_told(tmp_path):
    result = deducer.solve(deducer.load(sample_files()["cave-small"]))
    late = Walkthrough(result, "full", clock=Clock(0))
    files = markdown(late, tmp_path / "a.md")
    assert sorted(path.name for path in files) == ["a-end.svg", "a-puzzle.svg", "a.md"]
    for text in (page(late), files[tmp_path / "a.md"]):
        assert re.search("Time ran out while drawing, so the steps from [0-9]+ on have no pictures", text)
        assert all(step.title in text for step in result.steps)
    assert "Time ran out" not in page(Walkthrough(result))
