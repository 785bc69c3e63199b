"""The arguments and options that several subcommands share."""

import inspect
import os
import re
import sys
from collections.abc import Callable
from difflib import get_close_matches
from functools import wraps
from pathlib import Path
from typing import Any

import click
from attrs import frozen

from deducer.basics.clock import Clock
from deducer.catalog.plugins import load_plugins
from deducer.catalog.samples import sample_files
from deducer.cli.console import warn
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.errors import PuzzleError
from deducer.formats import is_one_line, puzzle_from
from deducer.formats.base import Reading
from deducer.formats.decoding import opened, text_of
from deducer.formats.links import SUDOKUPAD
from deducer.puzzle import Puzzle

Command = Callable[..., int | None]
Decorator = Callable[[Command], Command]
PATH = click.Path(path_type=Path, readable=False)
_TEXT = re.compile(r"\n|^\s*\{|^pzprv3/|[0-9.]{16}.?[0-9.]{16}|^[0-9.]{16}$")
"""An argument that is a puzzle itself, well formed or not."""


@frozen
class Reader:
    """How the user wants puzzles read."""

    genre: str | None = None
    ignore: tuple[str, ...] = ()
    meanings: tuple[str, ...] = ()
    fetch: bool = False

    def read(self, text: str, *, is_typed: bool = False) -> Puzzle:
        """To type a short link is to ask for it. One in a file may be anybody's."""
        reading = Reading(self.genre, self.ignore, self.meanings)
        return puzzle_from(text, reading, fetch=self.fetch or is_typed, on_fetch=_say_fetching)


def _say_fetching(name: str) -> None:
    warn(f"Fetching {name!r:.60} from {SUDOKUPAD}.")


@frozen
class Source:
    """A puzzle as the user names it."""

    name: str
    reader: Reader

    def read(self, clock: Clock | None = None) -> Puzzle:
        return (clock or Clock()).timing(self._read)

    def _read(self) -> Puzzle:
        name, reader = self.name, self.reader
        if name == "-":
            return reader.read(text_of(sys.stdin.buffer))
        if not os.path.lexists(name):
            sample = sample_files().get(name.lower())
            if sample:
                return reader.read(sample.read_text(encoding="utf-8"))
            typed = self.typed()
            if typed:
                return reader.read(typed, is_typed=True)
        with opened(name) as file:
            return reader.read(text_of(file))

    def typed(self) -> str | None:
        """For a name that is no file or sample: the puzzle or link that it is, or None if it looks like a path."""
        name = self.name
        if is_one_line(name) or _TEXT.search(name):
            return name
        if not re.fullmatch(r"[\w-]+", name):
            return None
        if self.reader.fetch:  # a bare word may be a slip in a file's name, which is nobody else's business
            return f"{SUDOKUPAD}/{name}"
        nearest = get_close_matches(name.lower(), sample_files(), n=1, cutoff=0.5)
        advice = f"did you mean the sample {nearest[0]!r}?" if nearest else "`deducer samples` lists the samples"
        if re.fullmatch(r"(?=.*[0-9A-Z])[0-9A-Za-z]{10}", name):
            advice = "if it is a SudokuPad id, pass --fetch"
        raise PuzzleError(f"{name:.200}: no such file or sample; {advice}")


def option(names: str, metavar: str, text: str, **settings: Any) -> Decorator:
    return click.option(*names.split(), metavar=metavar, help=text, **settings)


def flag(names: str, text: str) -> Decorator:
    return click.option(*names.split(), is_flag=True, help=text)


def number(names: str, text: str, least: int, most: int | None = None, *, default: int | None = None) -> Decorator:
    return option(names, "N", text, type=click.IntRange(least, most), default=default)


def timeout(text: str = "Stop after this long.", default: float = DEFAULT_TIMEOUT) -> Decorator:
    return option("--timeout", "SECONDS", text, type=click.FloatRange(0), default=default, callback=_seconds)


def _seconds(_: click.Context, __: click.Parameter, given: float) -> float | None:
    return Options(timeout=given).timeout


def _together(name: str, make: Callable[..., object], *parameters: Decorator) -> Decorator:
    """Several parameters that reach a command as one, which `make` builds from them."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(**given: Any) -> int | None:
            made = make(**{key: given.pop(key) for key in inspect.signature(make).parameters})
            return command(**given, **{name: made})

        decorated: Command = gathering
        for parameter in reversed(parameters):
            decorated = parameter(decorated)
        return decorated

    return decorate


def ladder(timeout_text: str = "Stop after this long.") -> Decorator:
    return _together(
        "options",
        Options,
        timeout(timeout_text),
        flag("--assume-unique", "Allow techniques that assume one solution."),
        option("--without", "TECHNIQUE", "Do not use this technique.", multiple=True),
        option("--max-difficulty", "X", "Use nothing harder than this.", type=click.FloatRange(0)),
        number("--max-chain", "Use no what-if of more steps than this.", 0),
        click.option(
            "--no-search",
            "search",
            is_flag=True,
            callback=lambda _, __, given: not given,
            help="Get stuck rather than search.",
        ),
    )


as_json = flag("--json as_json", "Print JSON.")
force = flag("--force", "Replace files that deducer did not write, or that were edited since.")
genre = option("--genre", "GENRE", "The genre of a bare grid or a Penpa+ link.")
ignore = option("--ignore", "KEY", "Pass over a key that would be refused.", multiple=True)
meanings = option("--read meanings", "DRAWING=RULE", "Say what a link's drawings mean.", multiple=True)
plugins = option(
    "--plugin",
    "FILE.py",
    "Load your own genre.",
    multiple=True,
    expose_value=False,
    callback=lambda _, __, files: load_plugins(files),
)
fetch = flag("--fetch", "Fetch short SudokuPad links that are in files too.")
reader = _together("reader", Reader, genre, ignore, meanings, fetch, plugins)
source = _together("source", Source, click.argument("name", metavar="PUZZLE"), reader)
ABOUT_SOURCE = "PUZZLE is a file, a link, a sample's name, a sudoku line, or - for stdin."
at = option("--at", "PLACE", 'Only clues at a place such as r3c4, "r3c4 r3c5", "top c2" or c2.', multiple=True)
only = option("--only", "KEY", "Only clues of this key of the file, such as grid or cages.", multiple=True)
