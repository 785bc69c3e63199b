"""Worked examples: for each technique, a small position where it fires and a near miss where it must not.

The manual draws them and the tests hold the techniques to them. Those of `family.py` lie beside it in
`examples/family.toml`, a table for each technique:

    [finished-clue]
    puzzle = '''...'''                      # anything that `loads` reads
    known = ["terrain r1c2 = land"]         # facts beyond the givens
    concludes = ["terrain r1c3 r2c1 = water"]   # none, where it finds a broken rule
    says = "..."
    miss.known = []                         # and `miss.puzzle`, if that differs too

Where no bundled genre has the rule, `genre = "_module.function"` names one beside the family, and `puzzle` is its grid.

A fact is a variable's name, `=` or `!=`, and values. A layer's name may be followed by several cells.
"""

import inspect
import pkgutil
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from deducer.basics.bits import bits, mask_of
from deducer.basics.clock import Clock
from deducer.catalog.genre import Genre
from deducer.engine.finder import Finder
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.formats import loads
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json
from deducer.puzzle import Puzzle
from deducer.reasoning.steps import Move, Step
from deducer.reasoning.technique import Technique


def read_facts(model: Model, lines: Iterable[str]) -> Iterator[Fact]:
    variables = {var.name: var for var in model.variables}
    for line in lines:
        subject, sign, words = line.partition(" != " if " != " in line else " = ")
        layer, *cells = subject.split()
        for name in [subject] if subject in variables else [f"{layer} {cell}" for cell in cells]:
            var = variables[name]
            by_label = {str(var.label(value)): value for value in bits(var.full)}
            values = mask_of(by_label[word] for word in ([words] if words in by_label else words.split()))
            yield var.within(values) if sign == " = " else var.without(values)


@frozen
class Position:
    puzzle: Puzzle
    state: State

    @staticmethod
    def read(text: str, known: Iterable[str] = (), genre: Genre | None = None) -> "Position":
        puzzle = Puzzle(genre, {field.key: field.read(text) for field in genre.fields}) if genre else loads(text)
        return Position(puzzle, puzzle.model.start.after(read_facts(puzzle.model, known))[0])

    def moves(self, technique: Technique) -> list[Move]:
        """All that one technique offers here."""
        model, options = self.puzzle.model, Options(assume_unique=True)
        toolbox = Toolbox(model, options, Clock(), [technique])
        if technique.is_on_lemmas:
            toolbox.adopt(Toolbox(model, options, Clock()).lemmas_on_offer(self.state), self.state)
        return Finder(toolbox, self.state).moves(technique) if toolbox.reach else []


@frozen
class Example:
    technique: Technique
    position: Position
    concludes: tuple[Fact, ...]
    says: str
    miss: Position

    @property
    def step(self) -> Step:
        """The technique's move that has this sentence, made."""
        steps = [move.made(self.position.state) for move in self.position.moves(self.technique)]
        for step in steps:
            if step.text == self.says:
                return step
        raise LookupError(f"{self.technique} does not say what its example does, but {[s.text for s in steps]}")


def example_of(technique: Technique) -> Example | None:
    source = Path(inspect.getfile(inspect.unwrap(technique.find)))
    file = source.parent / "examples" / f"{source.stem}.toml"
    entry: Json = tomllib.loads(file.read_text(encoding="utf-8")).get(technique.name) if file.exists() else None
    if not entry:
        return None
    package = technique.find.__module__.rpartition(".")[0]
    genre = pkgutil.resolve_name(f"{package}.{entry['genre']}") if "genre" in entry else None
    position = Position.read(entry["puzzle"], entry.get("known", ()), genre)
    miss = Position.read(entry["miss"].get("puzzle", entry["puzzle"]), entry["miss"].get("known", ()), genre)
    concludes = tuple(read_facts(position.puzzle.model, entry["concludes"]))
    return Example(technique, position, concludes, entry["says"], miss)
