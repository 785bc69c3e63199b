from functools import partial
from pathlib import Path

import click

from deducer.basics.output_files import check_writable, write_whole
from deducer.basics.words import listed
from deducer.cli import arguments as arg
from deducer.cli.console import OUT_OF_TIME, print_json, progress_bar, warn
from deducer.errors import PuzzleError
from deducer.formats import dumps
from deducer.rating.card import GRADES
from deducer.workbench.generating.generate import TIME_TO_GENERATE, NotGenerated, Request, chosen_seed
from deducer.workbench.generating.generate_many import drafts
from deducer.workbench.symmetry import SYMMETRIES


@click.command(epilog="GENRE is such as sudoku or island-oasis.")
@click.argument("genre")
@arg.option("--size", "N", "The side of the board, or the number of crosses.", type=int)
@arg.option("--seed", "S", "The same seed gives the same puzzle.", type=click.IntRange(0))
@arg.option("--grade", "GRADE", f"{listed(GRADES, 'or')}.")
@arg.option("--requires", "TECHNIQUE", "Leave no way round this technique.")
@arg.option("--symmetry", "KIND", f"{listed(SYMMETRIES, 'or')}.")
@arg.number("--count", "Make this many, with seeds S, S + 1 and so on.", 1, default=1)
@arg.number("--jobs", "Use this many processes.", 1, 256, default=1)
@arg.option("--out", "FOLDER", "Write a file for each puzzle here.", type=arg.PATH)
@arg.flag("--json as_json", "Print a line of JSON for each puzzle.")
@arg.timeout("The time for each puzzle.", TIME_TO_GENERATE)
@arg.plugins
def generate(
    genre: str,
    size: int | None,
    seed: int | None,
    grade: str | None,
    requires: str | None,
    symmetry: str | None,
    count: int,
    jobs: int,
    out: Path | None,
    as_json: bool,
    timeout: float,
) -> int:
    """Make a puzzle that is unique and has a human solve."""
    request, first = Request.read(genre, size, grade, requires, symmetry), chosen_seed(seed)
    seeds = range(first, first + count)
    paths = {number: _new_file(out, request, number) for number in seeds} if out else {}
    try:
        with progress_bar() as progress:
            for number, draft in zip(seeds, drafts(request, seeds, jobs, timeout, progress), strict=True):
                text = dumps(draft.puzzle)
                if paths:
                    write_whole({paths[number]: text}, last_look=partial(_check_absent, paths[number]))
                if as_json:
                    print_json(
                        {"id": _name(request, number), "seed": number, "toml": text, "rating": draft.rating.to_dict()}
                    )
                else:
                    print(paths[number] if paths else ("\n" if number > first else "") + text.rstrip("\n"), flush=True)
    except NotGenerated as error:
        warn(f"deducer: {error}")
        return OUT_OF_TIME
    return 0


def _name(request: Request, seed: int) -> str:
    return f"{request.genre}-{request.size}-{seed}"


def _new_file(folder: Path, request: Request, seed: int) -> Path:
    path = folder / f"{_name(request, seed)}.toml"
    _check_absent(path)
    check_writable(path)
    return path


def _check_absent(path: Path) -> None:
    if path.exists():
        raise PuzzleError(f"{path} is there already; choose another seed or folder")
