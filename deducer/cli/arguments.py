"""The arguments and options that several subcommands share."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from deducer.formats import load, loads
from deducer.puzzle import Puzzle
from deducer.samples import sample_files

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


def read_puzzle(
    source: str, genre: str | None = None, ignore: Sequence[str] | None = None, plugins: Sequence[Path] | None = None
) -> Puzzle:
    if source == "-":
        return loads(sys.stdin.read())
    if len(source) == 81 and set(source) <= set(".0123456789"):
        return loads(source)
    return load(source if Path(source).exists() else sample_files().get(source, source))
