import click

from deducer.basics.clock import Clock
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, print_json, progress_bar, say, say_boards, say_lines, say_step, warn
from deducer.render.picture import of_step, position
from deducer.render.walkthrough import Heading
from deducer.workbench import hint as hinting


@click.command(epilog=arg.ABOUT_SOURCE)
@arg.as_json
@arg.number("--level", "1: where to look. 2: which technique. 3: the whole step, as with --cell and --all.", 1, 3)
@arg.option("--cell", "CELL", 'Explain this cell, such as r4c5, or this edge, such as "r4c5 r4c6".')
@arg.flag("--all every", "List every step that is on offer.")
@arg.timeout()
@arg.source
def hint(source: arg.Source, as_json: bool, level: int | None, cell: str | None, every: bool, timeout: float) -> int:
    """Point out a wrong entry in the file's `position`, or else hint at the next step."""
    from deducer.render.terminal import legend

    clock = Clock(timeout)
    puzzle = source.read()
    if puzzle.notes and not as_json:
        say(Heading(puzzle).notes)
    with progress_bar() as progress:
        report = hinting.hint(puzzle, level=level, cell=cell, every=every, timeout=clock.left, progress=progress)
    for mistake in report.mistakes:
        warn(str(mistake))
    if as_json:
        print_json(report.to_dict())
    elif report.offers:
        say_boards(position(report.state))
        say()
        for number, line in enumerate(report.text.splitlines(), 1):
            say(f"{number}. {line}", indent=len(f"{number}. "))
    elif report.steps and report.level == hinting.WHOLE_STEP:
        picture = of_step(report.steps[-1] if cell else report.steps[0])
        say_boards(picture)
        say_lines([legend([picture])])
        say()
        for number, step in enumerate(report.steps, 1):
            say_step(step, f"{number}." if len(report.steps) > 1 else "")
    else:
        say_boards(position(report.state, report.cells, role="broken" if report.wrong else "clue"))
        say()
        say(report.text, style="bold")
        if report.steps:
            say(f"For more, ask with --level {report.level + 1}.")
    return EXIT_CODES.get(report.status, 0)
