"""The puzzles in the files, folders and lists that a batch is given, read as they are needed."""

import json
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from attrs import frozen

from deducer.basics.words import listed
from deducer.batch.rate_many import Entry, refuse
from deducer.catalog.samples import sample_files
from deducer.cli.arguments import Reader, Source
from deducer.engine.options import Options
from deducer.errors import PuzzleError
from deducer.formats import puzzles_among, puzzles_in
from deducer.formats.decoding import lines_of
from deducer.version import VERSION

SUFFIXES = (".toml", ".txt", ".sdk", ".sdm", ".ss", ".sdx", ".json")
"""Of the files that are taken from a folder."""
_SHORTEST_LINE = 16


@frozen
class Inputs:
    sources: tuple[str, ...]
    options: Options
    reader: Reader
    output: Path | None = None
    """The batch's own file, which may lie in a folder that it reads."""

    def __iter__(self) -> Iterator[Entry]:
        for source in self.sources:
            if source == "-":
                yield from self._listed(source, puzzles_among(lines_of(sys.stdin.buffer), self.reader.genre))  # type: ignore[arg-type]
            elif os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises on a name as long as a link)
                yield from self._folder(source)
            elif os.path.lexists(source):
                yield from self._listed(source, puzzles_in(source, self.reader.genre))
            elif source.lower() in sample_files():
                yield from self._listed(source, puzzles_in(sample_files()[source.lower()], self.reader.genre))
            else:
                yield self._text(source)

    @property
    def can_be_read_twice(self) -> bool:
        paths = [Path(source) for source in self.sources if os.path.lexists(source)]
        return "-" not in self.sources and all(path.is_file() or path.is_dir() for path in paths)

    def _text(self, source: str) -> Entry:
        """A puzzle given as the argument itself, or else a mistake, which is named as other commands name it."""
        try:
            text = Source(source, self.reader).typed()
        except PuzzleError as error:
            return self._refusal(source, str(error))
        if not text:
            return next(self._listed(source, puzzles_in(source)))
        return self._entry(source, text, is_typed=True)

    def _folder(self, folder: str) -> Iterator[Entry]:
        found = False
        for entry in self._walk(Path(folder)):
            found = True
            yield entry
        if not found:
            yield self._refusal(folder, f"{folder}: the folder has no file that ends in {listed(SUFFIXES, 'or')}")

    def _walk(self, folder: Path) -> Iterator[Entry]:
        """In order of name. Hidden files are left out, and so are links to folders, which may loop."""
        try:
            names = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
        except OSError as error:
            yield self._refusal(str(folder), f"{folder}: {error.strerror}")
            return
        for path in (folder / name for name in names):
            if os.path.isdir(path):  # noqa: PTH112
                if not path.is_symlink():
                    yield from self._walk(path)
            elif path.suffix.lower() in SUFFIXES and not (self.output and is_same_file(path, self.output)):
                yield from self._listed(str(path), puzzles_in(path, self.reader.genre))

    def _listed(self, source: str, puzzles: Iterable[tuple[int | None, str]]) -> Iterator[Entry]:
        try:
            for line, text in puzzles:
                if line is None:
                    yield self._entry(source, text)
                elif len(text) < _SHORTEST_LINE:
                    yield self._refusal(f"{source}:{line}", f"expected a whole puzzle on each line, found {text!r}")
                else:
                    yield self._entry(f"{source}:{line}", text)
        except PuzzleError as error:
            yield self._refusal(source, str(error))

    def _entry(self, source: str, text: str, *, is_typed: bool = False) -> Entry:
        read = partial(self.reader.read, text, is_typed=is_typed)
        return Entry(read, source, self._checksum(text))

    def _refusal(self, source: str, message: str) -> Entry:
        return Entry(partial(refuse, message), source, self._checksum(""))

    def _checksum(self, text: str) -> str:
        """Of all that a rating depends on but the time limit. It starts with a letter, so it stays text in a sheet."""
        reader, options = self.reader, self.options.to_dict() | {"timeout": None}
        everything = json.dumps([text, reader.genre, reader.ignore, *reader.meanings, options, VERSION])
        return f"x{zlib.crc32(everything.encode()):08x}"


def is_same_file(one: str | Path, other: str | Path) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False
