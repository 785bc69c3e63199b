import click

from deducer.catalog.samples import sample_files
from deducer.cli import arguments as arg
from deducer.cli.console import print_json
from deducer.errors import unknown
from deducer.formats import load


@click.command(epilog="With a NAME, print that sample's file.")
@click.argument("name", required=False)
@arg.as_json
def samples(name: str | None, as_json: bool) -> None:
    """List the generated sample puzzles, which any command takes by name."""
    files = sample_files()
    if name:
        if name not in files:
            raise unknown("sample", name, files)
        print(files[name].read_text(encoding="utf-8"), end="")
        return
    puzzles = {sample: load(path) for sample, path in files.items()}
    if as_json:
        print_json([{"name": sample, "genre": p.genre.name, "title": p.title} for sample, p in puzzles.items()])
        return
    for sample, puzzle in puzzles.items():
        print(f"{sample:{max(map(len, files))}}  {puzzle.title}")
