import click

from deducer.basics.clock import Clock
from deducer.basics.words import plain
from deducer.cli import arguments as arg
from deducer.cli.console import (
    EXIT_CODES,
    OUT_OF_TIME,
    print_json,
    progress_bar,
    say,
    say_boards,
    say_lines,
)
from deducer.fields.entries import shown
from deducer.rating.card import Rating
from deducer.render.picture import position
from deducer.render.walkthrough import Heading
from deducer.workbench import audit as auditing
from deducer.workbench.clues import cells_of

_MOST_STEPS_LISTED = 6
_LONGEST_VALUE = 16


@click.command(epilog=arg.ABOUT_SOURCE)
@arg.as_json
@arg.option("--requires", "TECHNIQUE", "Tell whether there is a way round this technique.")
@arg.flag("--full", "Rate it without every spare clue, however slow.")
@arg.timeout()
@arg.source
def audit(source: arg.Source, as_json: bool, requires: str | None, full: bool, timeout: float) -> int:
    """Tell which clues a puzzle needs, and which can go."""
    clock = Clock(timeout)
    puzzle = source.read(clock)
    if puzzle.notes and not as_json:
        say(Heading(puzzle).notes)
    with progress_bar() as progress:
        report = auditing.audit(puzzle, requires=requires, full=full, timeout=clock.left, progress=progress)
    if as_json:
        print_json(report.to_dict())
    else:
        _print(report)
    return EXIT_CODES[report.status] if report.finished else OUT_OF_TIME


def _print(report: auditing.Audit) -> None:
    from rich.text import Text

    if report.status == "unique":
        say_boards(position(shown(report.puzzle.model), cells_of(report.puzzle, report.redundant)))
        say()
        rows = [("Clue", "Value", "Needed", "Without it", "Used in steps"), *map(_row, report.clues)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        say_lines(Text("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows)
        say()
        if any(clue.rating and clue.rating.score is None for clue in report.clues):
            say("To rate those that need what-ifs too, ask with --full.")
        say(str(report.rating))
    say(report.verdict, style="bold")
    if report.requires:
        say(report.requires.text, style="bold")
    if report.status == "unique" and not report.finished:
        say("Time ran out before the rest was worked out.")


def _row(clue: auditing.Clue) -> tuple[str, ...]:
    steps = " ".join(map(str, clue.steps[:_MOST_STEPS_LISTED])) or "none"
    more = clue.steps[_MOST_STEPS_LISTED:]
    if more:
        steps += f" and {len(more)} more"
    return (
        plain(clue.name),
        plain(str(clue.value)) if isinstance(clue.value, int | str) and len(str(clue.value)) <= _LONGEST_VALUE else "",
        {True: "yes", False: "no", None: "?"}[clue.needed],
        _rating(clue.rating) if clue.rating else "",
        steps,
    )


def _rating(rating: Rating) -> str:
    return "needs what-ifs" if rating.score is None else f"{rating.grade} {rating.score:.1f}"
