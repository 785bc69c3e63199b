from itertools import groupby
from typing import TYPE_CHECKING

import click

from deducer.catalog import registry
from deducer.cli import arguments as arg
from deducer.cli.console import print_json, say, say_step, say_titled

if TYPE_CHECKING:
    from deducer.render.reference import Entry


@click.command(epilog="With a NAME, explain that one, with an example.")
@click.argument("name", required=False)
@arg.option("--genre", "GENRE", "List only those that this genre can use.")
@arg.as_json
@arg.plugins
def techniques(name: str | None, genre: str | None, as_json: bool) -> None:
    """List the techniques, or explain one."""
    from deducer.render.reference import entries, entry_named

    if name in registry.genres() and not genre:
        name, genre = None, name
    if as_json:
        print_json(entry_named(name).to_dict() if name else [entry.to_dict() for entry in entries(genre)])
    elif name:
        _explain(entry_named(name))
    else:
        _list(entries(genre))


def _list(entries: "list[Entry]") -> None:
    for family, members in groupby(entries, lambda entry: entry.family):
        say(family, style="bold")
        for entry in members:
            is_the_name = entry.title.lower() == entry.name.replace("-", " ")
            title = entry.title if is_the_name else f"{entry.title} ({entry.name})"
            say_titled(title, entry.gist, f"{entry.difficulty:5.1f} ")
        say()
    say("`deducer techniques NAME` explains one, with an example. `--genre` shortens the list.", style="dim")


def _explain(entry: "Entry") -> None:
    from deducer.cli.report import say_figures
    from deducer.render.walkthrough import figures

    say(f"{entry.title} ({entry.name}), difficulty {entry.difficulty:.1f}", style="bold")
    for paragraph in entry.paragraphs:
        say()
        say(paragraph)
    example = entry.example
    if example:
        say()
        say(f"An example from {example.position.puzzle.genre.title}:")
        say_figures(figures(example.step), indent=2)
        say_step(example.step)
