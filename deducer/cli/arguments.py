"""The arguments and options that several subcommands share."""

import os
import re
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import typer

from deducer.catalog.plugins import load_plugins
from deducer.catalog.samples import sample_files
from deducer.errors import PuzzleError
from deducer.formats import is_one_line, load, loads
from deducer.formats.decoding import LARGEST_INPUT, decoded
from deducer.puzzle import Puzzle

Source = Annotated[
    str, typer.Argument(metavar="PUZZLE", help="A file, a link, a sample's name, a sudoku line, or - for stdin.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", min=0, help="Stop after this long.")]
GenreName = Annotated[str | None, typer.Option("--genre", metavar="GENRE", help="The genre of a bare grid.")]
Ignore = Annotated[list[str] | None, typer.Option(metavar="KEY", help="Pass over a key that would be refused.")]
Plugins = Annotated[list[Path] | None, typer.Option("--plugin", metavar="FILE.py", help="Load your own genre.")]
AssumeUnique = Annotated[bool, typer.Option("--assume-unique", help="Allow techniques that assume one solution.")]
Without = Annotated[list[str] | None, typer.Option(metavar="TECHNIQUE", help="Do not use this technique.")]
MaxDifficulty = Annotated[float | None, typer.Option(metavar="X", min=0, help="Use nothing harder than this.")]
MaxChain = Annotated[int | None, typer.Option(metavar="N", min=0, help="Use no what-if of more steps than this.")]
NoSearch = Annotated[bool, typer.Option("--no-search", help="Get stuck rather than search.")]

_TEXT = re.compile(r"\n|^\s*\{|^pzprv3/|[0-9.]{16}.?[0-9.]{16}|^[0-9.]{16}$")
"""An argument that is a puzzle itself, well formed or not."""


def read_puzzle(
    source: str, genre: str | None = None, ignore: Sequence[str] | None = None, plugins: Sequence[Path] | None = None
) -> Puzzle:
    load_plugins(plugins or ())
    if source == "-":
        return loads(decoded(sys.stdin.buffer.read(LARGEST_INPUT + 1)), genre=genre, ignore=ignore or ())
    if os.path.lexists(source):
        return load(source, genre=genre, ignore=ignore or ())
    if is_one_line(source) or _TEXT.search(source):
        return loads(source, genre=genre, ignore=ignore or ())
    samples = sample_files()
    if source.lower() not in samples and re.fullmatch(r"[\w-]+", source):
        nearest = get_close_matches(source.lower(), samples, n=1, cutoff=0.5)
        advice = f"did you mean the sample {nearest[0]!r}?" if nearest else "`deducer samples` lists the samples"
        raise PuzzleError(f"{source:.200}: no such file or sample; {advice}")
    return load(samples.get(source.lower(), source), genre=genre, ignore=ignore or ())
