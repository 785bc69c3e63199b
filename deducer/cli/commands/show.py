from pathlib import Path

import click
from attrs import evolve

from deducer.basics.output_files import check_kind, check_outputs, write_whole
from deducer.cli import arguments as arg
from deducer.cli.console import print_json, say, warn
from deducer.render.walkthrough import Heading
from deducer.shapes import Caption


@click.command(epilog=arg.ABOUT_SOURCE)
@arg.option("--svg", "FILE", "Write the picture as SVG.", type=arg.PATH)
@arg.as_json
@arg.source
def show(source: arg.Source, svg: Path | None, as_json: bool) -> None:
    """Draw a puzzle as it was read, with its rules."""
    from deducer.cli.report import say_figures, say_heading
    from deducer.render.svg import svg as drawn

    check_kind(svg, "SVG")
    check_outputs([svg], source.name)
    puzzle = source.read()
    heading = Heading(puzzle)
    if svg:
        shapes = (*heading.picture.shapes, Caption(heading.notes))
        write_whole({svg: drawn(evolve(heading.picture, shapes=shapes), heading.title)})
        warn(f"Wrote {svg}")
    if as_json:
        reading = {"ignored": list(puzzle.ignored), "notes": list(puzzle.notes)}
        print_json({"puzzle": puzzle.to_dict(), "rules": heading.rules, **reading})
        return
    say_heading(heading)
    say_figures([("", heading.picture)])
    for line in heading.lines:
        say(line, indent=2)
    if heading.lines:
        say()
    say("Rules that were read:", style="bold")
    for rule in heading.rules:
        say(f"- {rule}", indent=2)
    if heading.own_rules:
        say()
        say("Rules in the setter's words, which the solver does not read:", style="bold")
    for rule in heading.own_rules:
        say(f"  {rule}", indent=2)
    if heading.credit:
        say()
        say(heading.credit, style="dim")
