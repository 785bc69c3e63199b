"""The technique reference, in the manual and in the terminal."""

import json
from pathlib import Path

from batch_support import run_here

from deducer.catalog import registry
from deducer.engine.options import RUNGS
from deducer.examples import example_of
from deducer.render.reference import reference

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manual_is_not_stale():
    files = reference()
    stale = [
        str(path)
        for path, text in files.items()
        if not (DOCS / path).exists() or (DOCS / path).read_text(encoding="utf-8") != text
    ]
    stale += [path.name for path in (DOCS / "images/techniques").iterdir() if path.relative_to(DOCS) not in files]
    assert stale == [], "run `python docs/generate.py`"


def test_every_technique_has_a_picture():
    pictured = {path.stem for path in (DOCS / "images/techniques").iterdir()}
    assert sorted(registry.techniques().keys() - pictured) == []


def test_each_genre_has_its_picture():
    assert [genre for genre in registry.genres() if not (DOCS / "images" / f"{genre}.svg").exists()] == []


def test_the_list_has_every_name_that_without_takes():
    listed = json.loads(run_here("techniques", "--json").stdout)
    assert sorted(entry["name"] for entry in listed) == sorted([*registry.techniques(), *RUNGS])


def test_an_entry_has_the_docstring_a_board_and_the_sentence():
    technique = registry.techniques()["overshoot"]
    words = " ".join(run_here("techniques", "Overshoot").stdout.split())
    assert " ".join(technique.doc.split()) in words
    assert example_of(technique).says in words
    assert "[~]" in words


def test_an_unknown_name_gets_the_nearest():
    done = run_here("techniques", "overshot")
    assert (done.returncode, done.stderr) == (2, "deducer: unknown technique 'overshot'; did you mean 'overshoot'?\n")
