from pathlib import Path
from typing import Annotated

import typer

from deducer.basics.words import listed
from deducer.catalog.plugins import load_plugins
from deducer.cli import arguments as arg
from deducer.cli.console import OUT_OF_TIME, print_json, progress_bar, warn
from deducer.cli.output_files import check_writable, write_whole
from deducer.engine.options import DEFAULT_TIMEOUT
from deducer.errors import PuzzleError
from deducer.formats import dumps
from deducer.rating import GRADES
from deducer.workbench.generate import NotGenerated, Request, chosen_seed
from deducer.workbench.generate_many import drafts
from deducer.workbench.symmetry import SYMMETRIES


def generate(
    genre: Annotated[str, typer.Argument(metavar="GENRE", help="Such as sudoku or island-oasis.")],
    size: Annotated[
        int | None, typer.Option(metavar="N", help="The side of the board, or the number of crosses.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", min=0, help="The same seed gives the same puzzle.")] = None,
    grade: Annotated[str | None, typer.Option("--grade", metavar="GRADE", help=f"{listed(GRADES, 'or')}.")] = None,
    requires: Annotated[
        str | None, typer.Option(metavar="TECHNIQUE", help="Leave no way round this technique.")
    ] = None,
    symmetry: Annotated[str | None, typer.Option(metavar="KIND", help=f"{listed(SYMMETRIES, 'or')}.")] = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="Make this many, with seeds S, S + 1 and so on.")] = 1,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, max=256, help="Use this many processes.")] = 1,
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write a file for each puzzle here.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each puzzle.")] = False,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="The time for each puzzle.")
    ] = DEFAULT_TIMEOUT,
    plugins: arg.Plugins = None,
) -> None:
    """Make a puzzle that is unique and has a human solve."""
    load_plugins(plugins or ())
    request, first = Request.read(genre, size, grade, requires, symmetry), chosen_seed(seed)
    seeds = range(first, first + count)
    paths = {number: _new_file(out, request, number) for number in seeds} if out else {}
    try:
        with progress_bar() as progress:
            for number, draft in zip(seeds, drafts(request, seeds, jobs, timeout, progress), strict=True):
                text = dumps(draft.puzzle)
                if paths:
                    write_whole({paths[number]: text})
                if as_json:
                    print_json(
                        {"id": _name(request, number), "seed": number, "toml": text, "rating": draft.rating.to_dict()}
                    )
                else:
                    print(paths[number] if paths else ("\n" if number > first else "") + text.rstrip("\n"), flush=True)
    except NotGenerated as error:
        warn(f"deducer: {error}")
        raise typer.Exit(OUT_OF_TIME) from None


def _name(request: Request, seed: int) -> str:
    return f"{request.genre}-{request.size}-{seed}"


def _new_file(folder: Path, request: Request, seed: int) -> Path:
    path = folder / f"{_name(request, seed)}.toml"
    if path.exists():
        raise PuzzleError(f"{path} is there already; choose another seed or folder")
    check_writable(path)
    return path
