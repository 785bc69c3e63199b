"""The `deducer` command. Each module in `commands` has a subcommand of its own name, which returns the exit code."""

import gc
import os
import pkgutil
import sys
from importlib import import_module

import click

from deducer.cli import commands
from deducer.cli.console import BAD_INPUT, INTERRUPTED, warn
from deducer.errors import PuzzleError
from deducer.version import VERSION

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""A solve makes many objects and few cycles. The command owns its process, so it may look for them less often."""


class _Commands(click.Group):
    """A subcommand is imported only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        for name in [cmd_name] if cmd_name in names else names:  # all, so that the nearest can be suggested
            self.add_command(getattr(import_module(f"{commands.__name__}.{name}"), name))
        return super().get_command(ctx, cmd_name)


@click.group(cls=_Commands, context_settings={"show_default": True})
@click.version_option(VERSION, message="deducer %(version)s", help="Print the version.")
def deducer() -> None:
    """Solve logic puzzles the way a person does, explain every step, and rate the difficulty."""


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        if sys.stdout is None:
            raise PuzzleError("cannot write the output: stdout is closed")
        code = deducer(prog_name="deducer", standalone_mode=False) or 0
        sys.stdout.flush()  # here, where a failure can be told
        sys.exit(code)
    except click.ClickException as error:
        error.show()
        sys.exit(BAD_INPUT)
    except PuzzleError as error:
        warn(f"deducer: {error}")
        sys.exit(BAD_INPUT)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(INTERRUPTED)
    except OSError as error:
        # What is still in the buffer must go nowhere, or the flush at exit fails again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader that has gone wants no more
            warn(f"deducer: {error.filename or 'cannot write the output'}: {error.strerror or error}")
            sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # or Python looks for cycles once more as it exits
