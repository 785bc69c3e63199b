"""What a release promised still holds. The files beside this one were made by commit d6c25b5, and never change."""

import inspect
import json
import pickle
import re
from importlib import import_module
from pathlib import Path

import pytest
from calling import call
from support import run

import deducer
from deducer.catalog import registry
from deducer.testing import assert_sound

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "interface.json").read_text(encoding="utf-8"))


def named(path):
    module, _, attributes = path.partition(":")
    found = import_module(module)
    for attribute in attributes.split("."):
        found = getattr(found, attribute)
    return found


def fields(data, prefix=""):
    """Every key of some JSON, as a dotted path."""
    if isinstance(data, list):
        return {field for item in data for field in fields(item, prefix)}
    items = data.items() if isinstance(data, dict) else ()
    return {field for key, value in items for field in (prefix + key, *fields(value, f"{prefix}{key}."))}


@pytest.mark.parametrize("module", RELEASED["exports"])
def test_names_are_still_exported(module):
    assert set(RELEASED["exports"][module]) <= set(import_module(module).__all__)
    assert [name for name in import_module(module).__all__ if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize("path", RELEASED["calls"])
def test_a_call_takes_the_same_arguments(path):
    old, signature = RELEASED["calls"][path], inspect.signature(named(path))
    assert list(signature.parameters)[: len(old["positional"])] == old["positional"]
    signature.bind(*old["positional"], **dict.fromkeys(old["keywords"]))
    needed = [name for name in old["positional"] if name in old["required"]]
    signature.bind(*needed, **{name: None for name in old["required"] if name not in needed})


@pytest.mark.parametrize("path", RELEASED["attributes"])
def test_a_documented_name_is_there(path):
    assert named(path) is not None


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_has_its_flags(command):
    assert set(RELEASED["flags"][command]) <= set(call(command, "--help").stdout.replace(",", " ").split())


@pytest.mark.parametrize("command", RELEASED["json"])
def test_json_has_its_fields(command):
    assert set(RELEASED["json"][command]) <= fields(json.loads(call(*command.split(), "--json").stdout))


def test_samples_keep_their_names():
    assert [name for name in RELEASED["samples"] if call("convert", name, "--to", "toml").returncode] == []


def test_genres_keep_their_keys():
    for genre, keys in RELEASED["keys"].items():
        assert set(keys) <= set(deducer.puzzle.fields_of(registry.genre_named(genre)))


def test_a_technique_keeps_its_name_or_the_changelog_gives_another():
    changelog = (HERE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")
    instead = dict(re.findall(r"^\| `([a-z0-9-]+)` \| `([a-z0-9-]+)`", changelog, re.MULTILINE))
    assert instead.keys().isdisjoint(registry.techniques())
    assert set(instead.values()) <= {*registry.techniques(), "what-if"}
    names = [name for name in RELEASED["techniques"] if name not in instead]
    puzzle = deducer.loads("1234341221434..1", genre="sudoku")
    assert deducer.solve(puzzle, without=names).status == "unique"
    assert deducer.rate(puzzle, without=names).status == "unique"
    assert [name for name in names if call("techniques", name).returncode] == []
    for name in names:
        with pytest.raises(AssertionError, match="nothing was checked"):
            assert_sound(name, [])


def test_stored_puzzles_open():
    stored = pickle.loads((HERE / "puzzles.pickle").read_bytes())
    assert len(stored) == 7
    for text, puzzle in stored:
        assert puzzle == deducer.loads(text)


def test_the_released_plug_in_works_unchanged():
    plugin = ("--plugin", HERE / "kuromasu.py")
    made = run("generate", "kuromasu", "--size", 6, "--seed", 3, *plugin).stdout
    result = json.loads(run("solve", "-", "--verify", "--json", *plugin, stdin=made).stdout)
    assert (result["status"], result["verified"]["failed"]) == ("unique", 0)
    assert "crowded-clue" in {step["technique"] for step in result["steps"]}
