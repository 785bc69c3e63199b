import warnings

import click

from deducer.basics.words import listed
from deducer.cli import arguments as arg
from deducer.cli.console import warn
from deducer.formats import dumps, loads


@click.command(epilog=arg.ABOUT_SOURCE)
@arg.option("--to", "FORMAT", "toml, puzzlink, fpuzzles or sudokupad.", default="toml")
@arg.source
def convert(source: arg.Source, to: str) -> None:
    """Print a puzzle as a puzzle file or a link. A rule that the target cannot hold is refused."""
    puzzle = source.read()
    with warnings.catch_warnings(record=True, action="always") as misreadings:
        text = dumps(puzzle, to)
    for sentence in dict.fromkeys([*puzzle.notes, *(str(warning.message) for warning in misreadings)]):
        warn(sentence)
    kept = loads(text).to_dict()
    lost = [key for key in puzzle.to_dict() if key not in kept and key != "regions"]
    if lost:
        warn(f"{'Also,' if misreadings else 'The rules are all there, but'} {to} has no place for the {listed(lost)}.")
    # A puzzle file is UTF-8, whatever the terminal's encoding.
    click.echo((text.rstrip("\n") + "\n").encode(errors="replace"), nl=False)
