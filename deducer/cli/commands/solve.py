from pathlib import Path
from typing import get_args

import click

from deducer.basics.clock import Clock
from deducer.basics.output_files import check_kind, check_outputs, write_whole
from deducer.basics.own_files import OwnFiles
from deducer.basics.words import count
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, INTERRUPTED, NOT_UNIQUE, print_json, progress_bar, say, warn
from deducer.cli.report import say_outline, say_walkthrough
from deducer.engine.options import Options
from deducer.engine.solve import Interrupted, checked
from deducer.rating.rater import rating_of
from deducer.render.walkthrough import Walkthrough
from deducer.telling.path import Detail
from deducer.workbench.draft_solves import solved_in


@click.command(epilog=arg.ABOUT_SOURCE)
@click.option(
    "--detail",
    type=click.Choice(get_args(Detail)),
    default="normal",
    help="Tell just the key step of each idea, the ideas, or every step.",
)
@arg.flag("--boards", "Draw the puzzle, and the board at every paragraph or step.")
@arg.option("--html", "FILE", "Write a page that steps through the solve.", type=arg.PATH)
@arg.option("--markdown", "FILE", "Write Markdown, with pictures beside it.", type=arg.PATH)
@arg.force
@arg.as_json
@arg.flag("--verify", "Have the exact solver check every step.")
@arg.ladder()
@arg.source
def solve(
    source: arg.Source,
    detail: Detail,
    boards: bool,
    html: Path | None,
    markdown: Path | None,
    force: bool,
    as_json: bool,
    verify: bool,
    options: Options,
) -> int:
    """Solve a puzzle and explain each step."""
    check_kind(html, "HTML")
    check_kind(markdown, "Markdown")
    check_outputs([html, markdown, *_sure_pictures(markdown)], source.name)
    if markdown:
        _pictures_of(markdown, force).check_unedited(_sure_pictures(markdown))
    start = Clock(options.timeout)
    puzzle = source.read(start)
    try:
        with progress_bar() as progress:
            clock = Clock(start.left, progress)
            writing = clock.with_grace()
            result = solved_in(clock.left, puzzle, options, progress)
            try:
                result = checked(result, clock) if verify else result
                rating = None
                if result.status == "unique" and (html or markdown or not as_json):
                    clock.report("rating it", 1)
                    rating = rating_of(result, clock)
                ran_out = result.status == "timeout" or not clock.left
                walkthrough = Walkthrough(result, detail, rating, writing)
                _write(walkthrough, html, markdown, force)
            except KeyboardInterrupt:
                raise Interrupted(result) from None
    except Interrupted as stop:
        if stop.result.steps and not (as_json or html or markdown):
            say_walkthrough(Walkthrough(stop.result, detail), boards=boards)
        warn(f"Interrupted after {count(len(stop.result.steps), 'step')}.")
        return INTERRUPTED
    if boards and not as_json and not writing.left:
        warn("Time ran out before the boards were drawn.")
        boards = False
    if as_json:
        print_json(result.to_dict())
    elif (html or markdown) and not boards:
        say_outline(walkthrough)
    else:
        say_walkthrough(walkthrough, boards=boards)
    if not as_json:
        for line in walkthrough.closing:
            say(line)
    if ran_out and result.verified and result.verified.unchecked:
        warn("Time ran out before the proof check was finished.")
    if ran_out or not writing.left:
        warn(f"The time limit was {options.timeout:g} s; --timeout SECONDS sets another.")
    for path in filter(None, [html, markdown]):
        warn(f"Wrote {path}")
    failures = result.verified.failures if result.verified else []
    for failure in failures:
        warn(f"proof check: {failure}")
    return NOT_UNIQUE if failures else EXIT_CODES[result.status]


def _sure_pictures(markdown: Path | None) -> list[Path]:
    """Those that are drawn whatever the steps turn out to be."""
    if not markdown:
        return []
    from deducer.render.markdown import picture_path

    return [picture_path(markdown, "puzzle"), picture_path(markdown, "end")]


def _pictures_of(markdown: Path, force: bool) -> OwnFiles:
    return OwnFiles(markdown.parent, markdown.stem, force=force)


def _write(walkthrough: Walkthrough, html: Path | None, markdown: Path | None, force: bool) -> None:
    pages: dict[Path, str] = {}
    if html:
        from deducer.render.html import page

        pages[html] = page(walkthrough)
    if not markdown:
        write_whole(pages)
        return
    from deducer.render.markdown import markdown as markdown_files

    pictures = markdown_files(walkthrough, markdown)
    pages[markdown] = pictures.pop(markdown)
    _pictures_of(markdown, force).write(pictures, named=pages)
