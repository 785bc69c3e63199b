import json
import sys
from pathlib import Path

import click

from deducer.basics.clock import Clock
from deducer.basics.words import capital
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, NOT_UNIQUE, print_json, progress_bar, say, say_step
from deducer.errors import PuzzleError
from deducer.formats.decoding import LARGEST_INPUT, decoded
from deducer.render.walkthrough import Heading
from deducer.workbench import review as reviewing


@click.command(epilog=f'{arg.ABOUT_SOURCE} MOVES is a file, or -, with a move such as "r1c3 is water" on each line.')
@arg.as_json
@arg.number("--max-chain", "Count a what-if of up to this many steps as a deduction.", 0, default=0)
@arg.option("--max-difficulty", "X", "Count nothing harder than this.", type=click.FloatRange(0))
@arg.timeout()
@arg.source
@click.argument("moves", type=arg.PATH)
def review(
    source: arg.Source, moves: Path, as_json: bool, max_chain: int, max_difficulty: float | None, timeout: float
) -> int:
    """Tell which of a solver's moves were deductions, and which were leaps or mistakes."""
    clock = Clock(timeout)
    if source.name == str(moves) == "-":
        raise PuzzleError("only one of PUZZLE and MOVES can come from stdin")
    puzzle, text = source.read(clock), _text(moves)
    if puzzle.notes and not as_json:
        say(Heading(puzzle).notes)
    try:
        listed = json.loads(text) if text.lstrip().startswith(("[", "{")) else text
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"{moves}: not valid JSON: {error}") from None
    with progress_bar() as progress:
        report = reviewing.review(
            puzzle, listed, max_chain=max_chain, max_difficulty=max_difficulty, timeout=clock.left, progress=progress
        )
    if as_json:
        print_json(report.to_dict())
    else:
        for number, move in enumerate(report.moves, 1):
            label = f"{number}. "
            say(f"{label}{capital(str(move.move))}. {'' if move.steps else move.text}".rstrip(), indent=len(label))
            for step in move.steps:
                say_step(step, indent=len(label))
        say(report.verdict, style="bold")
    if report.status != "done":
        return EXIT_CODES[report.status]
    return NOT_UNIQUE if any(move.status == "wrong" for move in report.moves) else 0


def _text(path: Path) -> str:
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        return decoded(file.read(LARGEST_INPUT + 1))
