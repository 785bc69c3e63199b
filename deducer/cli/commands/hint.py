import click

from deducer.basics.bits import union
from deducer.basics.clock import Clock
from deducer.basics.words import count
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, print_json, progress_bar, say, say_step, warn
from deducer.cli.report import say_figures
from deducer.fields.entries import shown
from deducer.render.picture import position
from deducer.render.walkthrough import Heading, figures
from deducer.workbench import hint as hinting

_ABOUT_POSITION = """\
Write your position in the puzzle's file, a row a line, with . for an empty cell and 1/2 for pencil marks:

\b
position = \"\"\"
. 2 . .
. . 1/3 .
...
\"\"\"

In a shading, # is water or shaded, and + is land or unshaded."""


@click.command(epilog=f"{_ABOUT_POSITION}\n\n{arg.ABOUT_SOURCE}")
@arg.as_json
@arg.number("--level", "1: where to look. 2: what to try. 3: the whole step. Each higher one adds a step.", 1, 999)
@arg.option("--cell", "CELL", 'Explain this cell, such as r4c5, or this edge, such as "r4c5 r4c6".')
@arg.flag("--all every", "List every step that is on offer.")
@arg.timeout()
@arg.source
def hint(source: arg.Source, as_json: bool, level: int | None, cell: str | None, every: bool, timeout: float) -> int:
    """Point out a wrong entry in the file's `position`, or else hint at the next step."""
    clock = Clock(timeout)
    puzzle = source.read(clock)
    if puzzle.notes and not as_json:
        say(Heading(puzzle).notes)
    with progress_bar() as progress:
        report = hinting.hint(puzzle, level=level, cell=cell, every=every, timeout=clock.left, progress=progress)
    for mistake in report.mistakes:
        warn(str(mistake))
    if as_json:
        print_json(report.to_dict())
    elif report.offers:
        say_figures([("", position(report.state))])
        for number, line in enumerate(report.text.splitlines(), 1):
            say(f"{number}. {line}", indent=len(f"{number}. "))
    elif report.shown:
        _say_steps(report)
    else:
        _say_position(report)
        say(report.text, style="bold")
    if not as_json and not report.offers:
        _say_what_is_left(report)
    return EXIT_CODES.get(report.status, 0)


def _say_position(report: hinting.Hint) -> None:
    """With the user's own pencil marks, and the place to look."""
    model = report.state.model
    written = shown(model, report.entries)
    pencilled = union(fact.var.cells for fact in report.entries if not written.is_placed(fact.var))
    state = written if report.wrong else report.state
    picture = position(state, report.cells, role="broken" if report.wrong else "clue", pencilled=pencilled)
    say_figures([("", picture)])


def _say_steps(report: hinting.Hint) -> None:
    steps = report.shown
    if report.opening:
        say(report.opening, style="bold")
    say_figures(figures(steps[-1])[: len(steps[-1].cases) or 1])
    for number, step in enumerate(steps, 1):
        say_step(step, f"{number}." if len(steps) > 1 else "")


def _say_what_is_left(report: hinting.Hint) -> None:
    left = sum(not step.lemma for step in report.steps[len(report.shown) :])
    if report.wrong and not report.shown and report.level < hinting.WHOLE_STEP:
        say(f"To see why, ask with --level {hinting.WHOLE_STEP}.")
    elif left and report.shown:
        say(f"The next entry is {count(left, 'step')} further on. For one more, ask with --level {report.level + 1}.")
    elif left:
        say(f"For more, ask with --level {report.level + 1}.")
