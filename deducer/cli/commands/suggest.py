import click

from deducer.basics.clock import Clock
from deducer.basics.words import capital
from deducer.cli import arguments as arg
from deducer.cli.console import NOT_UNIQUE, OUT_OF_TIME, print_json, progress_bar, say
from deducer.render.walkthrough import Heading
from deducer.workbench import suggest as suggesting

_MOST_SHOWN = 30


@click.command(epilog=arg.ABOUT_SOURCE)
@arg.at
@arg.only
@arg.as_json
@arg.timeout()
@arg.source
def suggest(source: arg.Source, at: tuple[str, ...], only: tuple[str, ...], as_json: bool, timeout: float) -> int:
    """List the clues that can go at a place, or of a kind, and what each would do."""
    clock = Clock(timeout)
    puzzle = source.read(clock)
    if puzzle.notes and not as_json:
        say(Heading(puzzle).notes)
    with progress_bar() as progress:
        report = suggesting.suggest(puzzle, at or None, only=only, timeout=clock.left, progress=progress)
    if as_json:
        print_json(report.to_dict())
    else:
        say(report.verdict, style="bold")
        shown = report.options if at else report.options[:_MOST_SHOWN]
        for option in shown:
            say(f"  - {capital(option.text)}: {option.effect}.", indent=4)
        more = len(report.options) - len(shown)
        if more:
            say(f"And {more} more that do less, which --json lists.")
    if not report.finished:
        return OUT_OF_TIME
    return 0 if report.options else NOT_UNIQUE
