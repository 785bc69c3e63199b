"""The `deducer` command. Each module in `commands` has a function of its own name, which is a subcommand."""

import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from deducer.cli import commands
from deducer.cli.console import BAD_INPUT, INTERRUPTED, warn
from deducer.errors import PuzzleError
from deducer.version import VERSION

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"deducer {VERSION}")
        raise typer.Exit


@app.callback()
def deducer(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Solve logic puzzles the way a person does, explain every step, and rate the difficulty."""


for _module in pkgutil.iter_modules(commands.__path__):
    app.command(_module.name)(getattr(import_module(f"{commands.__name__}.{_module.name}"), _module.name))


def main() -> None:
    try:
        app()
    except PuzzleError as error:
        warn(f"deducer: {error}")
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has gone, so the flush at exit must go nowhere too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
