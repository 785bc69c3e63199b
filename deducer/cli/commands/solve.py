from typing import Annotated

import typer

import deducer
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, NOT_UNIQUE, print_json, progress_bar, warn
from deducer.engine.options import DEFAULT_TIMEOUT
from deducer.rating import rating_of
from deducer.render.terminal import board_text


def solve(
    source: arg.Source,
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
    puzzle = arg.read_puzzle(source, genre, ignore, plugins)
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
    if as_json:
        print_json(result.to_dict())
    else:
        for number, step in enumerate(result.steps, 1):
            print(f"{number}. {step}")
            for inner in step.inner():
                print(f"    - {inner}")
        print(board_text(result.state), result.verdict, rating_of(result), result.verified or "", sep="\n")
    for failure in result.verified.failures if result.verified else ():
        warn(f"proof check: {failure}")
    raise typer.Exit(NOT_UNIQUE if result.verified and result.verified.failed else EXIT_CODES[result.status])
