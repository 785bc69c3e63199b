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

from deducer.catalog.plugins import load_plugins
from deducer.catalog.samples import sample_files
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.errors import PuzzleError
from deducer.formats import is_one_line, load, loads
from deducer.formats.decoding import LARGEST_INPUT, decoded
from deducer.puzzle import Puzzle

Command = Callable[..., int | None]
Decorator = Callable[[Command], Command]
PATH = click.Path(path_type=Path, readable=False)
_TEXT = re.compile(r"\n|^\s*\{|^pzprv3/|[0-9.]{16}.?[0-9.]{16}|^[0-9.]{16}$")
"""An argument that is a puzzle itself, well formed or not."""


@frozen
class Source:
    """A puzzle as the user names it."""

    name: str
    genre: str | None = None
    ignore: tuple[str, ...] = ()
    meanings: tuple[str, ...] = ()

    def read(self) -> Puzzle:
        name, genre, ignore, read = self.name, self.genre, self.ignore, self.meanings
        if name == "-":
            return loads(decoded(sys.stdin.buffer.read(LARGEST_INPUT + 1)), genre=genre, ignore=ignore, read=read)
        if os.path.lexists(name):
            return load(name, genre=genre, ignore=ignore, read=read)
        samples = sample_files()
        if name.lower() in samples:
            return loads(samples[name.lower()].read_text(encoding="utf-8"), genre=genre, ignore=ignore, read=read)
        if is_one_line(name) or _TEXT.search(name):
            return loads(name, genre=genre, ignore=ignore, read=read)
        if re.fullmatch(r"[\w-]+", name):
            nearest = get_close_matches(name.lower(), samples, n=1, cutoff=0.5)
            advice = f"did you mean the sample {nearest[0]!r}?" if nearest else "`deducer samples` lists the samples"
            raise PuzzleError(f"{name:.200}: no such file or sample; {advice}")
        return load(name, genre=genre, ignore=ignore, read=read)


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
genre = option("--genre", "GENRE", "The genre of a bare grid.")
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
source = _together("source", Source, click.argument("name", metavar="PUZZLE"), genre, ignore, meanings, plugins)
ABOUT_SOURCE = "PUZZLE is a file, a link, a sample's name, a sudoku line, or - for stdin."
at = option("--at", "PLACE", 'Only clues at a place such as r3c4, "r3c4 r3c5", "top c2" or c2.', multiple=True)
only = option("--only", "KEY", "Only clues of this key of the file, such as grid or cages.", multiple=True)
