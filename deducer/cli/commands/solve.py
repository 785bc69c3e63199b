from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import deducer
from deducer.basics.words import count
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, INTERRUPTED, NOT_UNIQUE, print_json, progress_bar, say, warn
from deducer.cli.output_files import check_outputs, write_whole
from deducer.engine.options import DEFAULT_TIMEOUT
from deducer.engine.solve import Interrupted
from deducer.render.walkthrough import Walkthrough


class Level(StrEnum):
    key = "key"
    normal = "normal"
    full = "full"


def solve(
    source: arg.Source,
    detail: Annotated[
        Level, typer.Option(help="Show the key steps, fold only routine ones, or show all.")
    ] = Level.normal,
    boards: Annotated[bool, typer.Option("--boards", help="Draw the board at each key step.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that steps through the solve.")
    ] = None,
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write Markdown, with pictures beside it.")
    ] = None,
    as_json: arg.AsJson = False,
    verify: Annotated[bool, typer.Option("--verify", help="Have the exact solver check every step.")] = False,
    timeout: arg.Timeout = DEFAULT_TIMEOUT,
    assume_unique: arg.AssumeUnique = False,
    without: arg.Without = None,
    max_difficulty: arg.MaxDifficulty = None,
    max_chain: arg.MaxChain = None,
    no_search: arg.NoSearch = False,
    genre: arg.GenreName = None,
    ignore: arg.Ignore = None,
    plugins: arg.Plugins = None,
) -> None:
    """Solve a puzzle and explain each step."""
    from deducer.cli.report import say_outline, say_walkthrough
    from deducer.render.markdown import picture_path

    check_outputs([html, markdown, markdown and picture_path(markdown, "puzzle")], source)
    puzzle = arg.read_puzzle(source, genre, ignore, plugins)
    try:
        with progress_bar() as progress:
            result = deducer.solve(
                puzzle,
                timeout=timeout,
                verify=verify,
                assume_unique=assume_unique,
                without=without or (),
                max_difficulty=max_difficulty,
                max_chain=max_chain,
                search=not no_search,
                progress=progress,
            )
            walkthrough = Walkthrough(result, detail.value, progress)
            # Rating may take a while, so it is done while the bar shows.
            closing = [] if as_json else walkthrough.closing
            _write(walkthrough, html, markdown)
    except Interrupted as stop:
        if stop.result.steps and not (as_json or html or markdown):
            say_walkthrough(Walkthrough(stop.result, detail.value), boards=boards)
        warn(f"Interrupted after {count(len(stop.result.steps), 'step')}.")
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        print_json(result.to_dict())
    elif (html or markdown) and not boards:
        say_outline(walkthrough)
    else:
        say_walkthrough(walkthrough, boards=boards)
    for line in closing:
        say(line)
    if result.status == "timeout":
        warn(f"The time limit was {timeout:g} s; --timeout SECONDS sets another.")
    for path in filter(None, [html, markdown]):
        warn(f"Wrote {path}")
    for failure in result.verified.failures if result.verified else ():
        warn(f"proof check: {failure}")
    raise typer.Exit(NOT_UNIQUE if result.verified and result.verified.failed else EXIT_CODES[result.status])


def _write(walkthrough: Walkthrough, html: Path | None, markdown: Path | None) -> None:
    files: dict[Path, str] = {}
    if markdown:
        from deducer.render.markdown import markdown as markdown_files

        files |= markdown_files(walkthrough, markdown)
    if html:
        from deducer.render.html import page

        files[html] = page(walkthrough)
    write_whole(files)
