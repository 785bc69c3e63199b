from itertools import groupby
from typing import TYPE_CHECKING

import click

from deducer.cli import arguments as arg
from deducer.cli.console import print_json, say, say_step, say_titled

if TYPE_CHECKING:
    from deducer.render.reference import Entry


@click.command(epilog="With a NAME, explain that one, with an example.")
@click.argument("name", required=False)
@arg.as_json
@arg.plugins
def techniques(name: str | None, as_json: bool) -> None:
    """List the techniques, or explain one."""
    from deducer.render.reference import entries, entry_named

    if as_json:
        print_json(entry_named(name).to_dict() if name else [entry.to_dict() for entry in entries()])
    elif name:
        _explain(entry_named(name))
    else:
        _list(entries())


def _list(entries: "list[Entry]") -> None:
    for (family, about), members in groupby(entries, lambda entry: (entry.family, entry.about_family)):
        say_titled(family, about)
        for entry in members:
            say(f"  {entry.difficulty:4.1f}  {entry.name}")
        say()
    say("`deducer techniques NAME` explains one, with an example.", style="dim")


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
