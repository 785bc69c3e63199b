import os
from itertools import chain, islice
from pathlib import Path

import click

from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, print_json, progress_bar, say, say_boards
from deducer.engine.options import Options
from deducer.puzzle import Puzzle
from deducer.rating.rater import rating_of
from deducer.workbench.draft_solves import solved_in


@click.command(epilog="PUZZLES are files, folders, files of one puzzle a line, links, samples' names, or - for stdin.")
@click.argument("sources", metavar="PUZZLES...", nargs=-1, required=True)
@arg.flag("--json as_json", "Print JSON, one line a puzzle.")
@arg.flag("--csv as_csv", "Print CSV.")
@arg.option("--output -o", "FILE", "Write the rows to this file.", type=arg.PATH)
@arg.flag("--resume", "Continue an interrupted --output file.")
@arg.number("--jobs -j", "Use N processes.", 1, 1024, default=1)
@arg.option("--scheduler", "ADDRESS", "Run the batch on this Dask scheduler.")
@arg.ladder("For each puzzle.")
@arg.reader
def rate(
    sources: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    output: Path | None,
    resume: bool,
    jobs: int,
    scheduler: str | None,
    options: Options,
    reader: arg.Reader,
) -> int:
    """Rate how hard puzzles are: a card for one, and a row each for many."""
    from deducer.cli import batches
    from deducer.cli.batch_inputs import Inputs

    start = Clock(options.timeout)
    if reader.genre:
        registry.genre_named(reader.genre)
    form = batches.form_of(as_csv, as_json, output)
    inputs = Inputs(sources, options, reader, output)
    entries = iter(inputs)
    first = list(islice(entries, 2))
    wants_rows = as_csv or output or resume or scheduler is not None or any(map(os.path.isdir, sources))
    if wants_rows or len(first) != 1:
        return batches.run(inputs, chain(first, entries), form, resume=resume, jobs=jobs, scheduler=scheduler)
    # Where it can be, the puzzle is read as other commands read it, so that it is refused in the same words.
    again = inputs.can_be_read_twice and first[0].source == sources[0]
    puzzle = arg.Source(sources[0], reader).read(start) if again else start.timing(first[0].read)
    return _rate_one(puzzle, options, start.left, as_json)


def _rate_one(puzzle: Puzzle, options: Options, seconds: float, as_json: bool) -> int:
    from deducer.cli.rating_card import say_card
    from deducer.render.picture import position

    with progress_bar() as progress:
        clock = Clock(seconds, progress)
        result = solved_in(clock.left, puzzle, options, progress)
        rating = rating_of(result, clock)
    if as_json:
        print_json(rating.to_dict())
        return EXIT_CODES[rating.status]
    if puzzle.title:
        say(puzzle.title)
    for note in rating.notes:
        say(note)
    if rating.status == "stuck":
        say_boards(position(result.state, pencilled=puzzle.model.board.all))
    if rating.status == "unique":
        say_card(rating)
    else:
        say(rating.verdict)
    return EXIT_CODES[rating.status]
