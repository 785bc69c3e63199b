import os
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

import deducer
from deducer.basics.clock import Clock
from deducer.batch import rate_many as batch
from deducer.catalog import registry
from deducer.catalog.plugins import load_plugins
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, print_json, progress_bar, say, say_boards
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.puzzle import Puzzle
from deducer.rating import rating_of

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="PUZZLES...", help="Files, folders, files of one puzzle a line, links, samples' names, or - for stdin."
    ),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the rows to this file.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run the batch on this Dask scheduler.")]


def rate(
    sources: Sources,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, one line a puzzle.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    output: Output = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue an interrupted --output file.")] = False,
    jobs: Annotated[int, typer.Option("--jobs", "-j", metavar="N", min=1, max=1024, help="Use N processes.")] = 1,
    scheduler: Scheduler = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", min=0, help="For each puzzle.")] = DEFAULT_TIMEOUT,
    assume_unique: arg.AssumeUnique = False,
    without: arg.Without = None,
    max_difficulty: arg.MaxDifficulty = None,
    max_chain: arg.MaxChain = None,
    no_search: arg.NoSearch = False,
    genre: arg.GenreName = None,
    ignore: arg.Ignore = None,
    plugins: arg.Plugins = None,
) -> None:
    """Rate how hard puzzles are: a card for one, and a row each for many."""
    from deducer.cli import batches
    from deducer.cli.batch_inputs import Inputs

    load_plugins(plugins or ())
    options = Options(
        timeout=timeout,
        assume_unique=assume_unique,
        without=without or (),
        max_difficulty=max_difficulty,
        max_chain=max_chain,
        search=not no_search,
    )
    batch.check(options)
    if genre:
        registry.genre_named(genre)
    form = batches.form_of(as_csv, as_json, output)
    inputs = Inputs(tuple(sources), options, genre, tuple(ignore or ()), output)
    entries = iter(inputs)
    first = list(islice(entries, 2))
    wants_rows = as_csv or output or resume or scheduler is not None or any(map(os.path.isdir, sources))
    if wants_rows or len(first) != 1:
        code = batches.run(inputs, chain(first, entries), form, resume=resume, jobs=jobs, scheduler=scheduler)
        raise typer.Exit(code)
    # Where it can be, the puzzle is read as other commands read it, so that it is refused in the same words.
    again = inputs.can_be_read_twice and first[0].source == sources[0]
    puzzle = arg.read_puzzle(sources[0], genre, ignore) if again else first[0].read()
    raise typer.Exit(_rate_one(puzzle, options, as_json))


def _rate_one(puzzle: Puzzle, options: Options, as_json: bool) -> int:
    from deducer.cli.rating_card import say_card
    from deducer.render.picture import position

    clock = Clock(options.timeout)
    with progress_bar() as progress:
        result = deducer.solve(puzzle, progress=progress, **options.to_dict())
        rating = rating_of(result, clock)
    if as_json:
        print_json(rating.to_dict())
        return EXIT_CODES[rating.status]
    if puzzle.title:
        say(puzzle.title)
    if rating.ignored:
        say(f"Ignored: {', '.join(rating.ignored)}.")
    if rating.status == "stuck":
        say_boards(position(result.state, pencilled=puzzle.model.board.all))
    if rating.status == "unique":
        say_card(rating)
    else:
        say(rating.verdict)
    return EXIT_CODES[rating.status]
