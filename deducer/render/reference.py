"""The technique reference, made from the techniques' own docstrings and worked examples."""

import inspect
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path

from attrs import frozen

from deducer.basics.words import capital
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.engine.options import RUNGS
from deducer.engine.prices import NESTED, SEARCH, WHAT_IF
from deducer.errors import PuzzleError
from deducer.examples import Example, example_of
from deducer.formats import load
from deducer.model.variables import Json
from deducer.reasoning.steps import LEMMA
from deducer.reasoning.technique import Technique
from deducer.render.markdown import escaped
from deducer.render.step_pictures import of_step
from deducer.render.svg import svg
from deducer.render.walkthrough import one_line

_INTRODUCTION = """\
# Techniques

<!-- Generated from the techniques' docstrings and worked examples by `python docs/generate.py`. -->

The solver always takes the easiest step on offer. Difficulty is on the Sudoku Explainer scale; the figure given is a
technique's least, and a harder instance of it can cost more. A technique belongs to rules, not to a genre, so it works
in every puzzle that has those rules. `deducer techniques --genre GENRE` lists those of a genre,
`deducer techniques NAME` shows one entry, and `--without NAME` solves without it.

In the pictures, a thin outline is the clue or rule used, a dotted one what the step rests on, and a thick one what it
changes. A candidate that goes is struck out, and `!` marks a rule that breaks. In a chain, a solid link is strong (at
least one end is true) and a dashed one weak (at most one is)."""


@frozen(slots=False)
class Entry:
    name: str
    title: str
    difficulty: float
    family: str
    doc: str
    technique: Technique | None = None

    @property
    def paragraphs(self) -> list[str]:
        """An indented one is a diagram, and keeps its lines."""
        paragraphs = [text if text.startswith("  ") else one_line(text) for text in self.doc.split("\n\n") if text]
        if self.technique and self.technique.assumes_unique:
            paragraphs.append("It assumes that the solution is unique, so it is used only when you ask for that.")
        return paragraphs

    @property
    def gist(self) -> str:
        """Its first sentence."""
        first, stop, _ = (self.paragraphs or [""])[0].partition(". ")
        return first + stop.strip()

    @cached_property
    def example(self) -> Example | None:
        """None too if it no longer holds: that is for a test to report, and the entry is still worth reading."""
        example = example_of(self.technique) if self.technique else None
        try:
            return example if example and example.step else None
        except LookupError:
            return None

    def to_dict(self) -> dict[str, Json]:
        return {
            "name": self.name,
            "title": self.title,
            "difficulty": self.difficulty,
            "family": self.family,
            "assumes_unique": bool(self.technique and self.technique.assumes_unique),
            "text": "\n\n".join(self.paragraphs),
        }


_OF_THE_ENGINE = (
    Entry(
        LEMMA,
        "Lemma",
        2.0,
        "Lemmas",
        "An equation or a relation is proved once and numbered, and later steps cite it. It costs what it takes to "
        "find. Without lemmas, a what-if cannot use one, and each step pays for finding its own.",
    ),
    Entry(
        "what-if",
        "What-if",
        WHAT_IF,
        "Last resorts",
        "Suppose one fact and follow named steps to a broken rule, or follow each side of a choice to one conclusion. "
        "The one given is that which opens most for its length. It costs more if it has over 12 steps.",
    ),
    Entry("nested-what-if", "Nested what-if", NESTED, "Last resorts", "A what-if with short what-ifs in its chain."),
    Entry(
        "search",
        "Search",
        SEARCH,
        "Last resorts",
        "Nothing else applies. The exact solver proves one fact, the step says so, and techniques resume.",
    ),
)


def entries(genre: str | None = None) -> list[Entry]:
    """Family by family, and within each the easiest first. With a genre, only those that it can use."""
    tools = _of_genre(genre) if genre else registry.techniques().values()
    found = [Entry(tool.name, tool.title, tool.difficulty, _family(tool), tool.doc, tool) for tool in tools]
    return [*sorted(found, key=lambda entry: (entry.family, entry.difficulty, entry.name)), *_OF_THE_ENGINE]


def _of_genre(name: str) -> list[Technique]:
    """It takes a puzzle to know a genre's rules, so this goes by its samples that have no add-on."""
    genre = registry.genre_named(name)
    files = (file for sample, file in sample_files().items() if sample.startswith(genre.name))
    models = [puzzle.model for puzzle in map(load, files) if puzzle.genre is genre and not puzzle.addons]
    if not models:
        raise PuzzleError(f"{genre.name} has no sample from which to tell its rules; leave out the genre to list all")
    served = {tool for model in models for tool in registry.techniques(model).values()}
    at_work = {tool for tool in served if any(map(tool.subjects, models))}
    modules = {tool.find.__module__ for tool in at_work}
    # One that looks for its subjects may find none in the samples, and some in another puzzle.
    looking = (tool for tool in served if tool.is_on_lemmas or not isinstance(tool.on, type))
    return [*at_work, *(tool for tool in looking if tool not in at_work and tool.find.__module__ in modules)]


def entry_named(name: str) -> Entry:
    """By its name or its title."""
    known = entries()
    wanted = "-".join(name.lower().replace("_", " ").split())
    for entry in known:
        if wanted in (entry.name, "-".join(entry.title.lower().split())):
            return entry
    return entry_named(registry.technique_named(wanted, RUNGS).name)


def reference() -> dict[Path, str]:
    """The manual's page and its pictures, by their paths within the manual."""
    files: dict[Path, str] = {}
    families: dict[str, list[Entry]] = {}
    for entry in entries():
        families.setdefault(entry.family, []).append(entry)
    table = ["| For | Techniques |", "|---|---|"]
    blocks = []
    for family, members in families.items():
        links = (f"[{escaped(entry.title)}](#{entry.name}) {entry.difficulty:.1f}" for entry in members)
        table.append(f"| {family} | {', '.join(links)} |")
        blocks += [f"## {family}", *(block for entry in members for block in _blocks(entry, files))]
    return files | {Path("techniques.md"): "\n\n".join([_INTRODUCTION, "\n".join(table), *blocks]) + "\n"}


def _family(technique: Technique) -> str:
    """What its folder says that it is for, or for a plug-in, its file."""
    module = technique.find.__module__
    for package in registry.technique_folders():
        if module.startswith(f"{package}."):
            about = one_line(inspect.getdoc(import_module(package)) or "")
            return capital(about.removeprefix("Techniques for ").removesuffix("."))
    return capital(Path(inspect.getfile(inspect.unwrap(technique.find))).stem.replace("_", " "))


def _blocks(entry: Entry, files: dict[Path, str]) -> Iterator[str]:
    yield f'<a id="{entry.name}"></a>'
    yield f"### {escaped(entry.title)}"
    yield f"`{entry.name}`, difficulty {entry.difficulty:.1f}."
    yield from (f"```text\n{text}\n```" if text.startswith("  ") else escaped(text) for text in entry.paragraphs)
    example = entry.example
    if example:
        step, image = example.step, Path("images", "techniques", f"{entry.name}.svg")
        files[image] = svg(of_step(step))
        yield f"![{escaped(entry.title)} in {example.position.puzzle.genre.title}]({image.as_posix()})"
        yield f"> {escaped(step.text)}"
