from pathlib import Path

import click

from deducer.catalog import registry
from deducer.cli import arguments as arg
from deducer.errors import PuzzleError


@click.command()
@click.argument("file", type=arg.PATH)
@arg.option("--genre", "GENRE", "Start an empty draft of this genre, if the file is not there.")
@arg.option("--size", "N", "The side of the new draft's board, or its rows and columns, as 6x8. By default, 6.")
@arg.number("--port", "Listen on this port of 127.0.0.1. With 0, any that is free.", 0, 65535, default=0)
@arg.flag("--open launch", "Open the page in the browser.")
@arg.timeout("Give the answers to one save, or one click, this long.")
@arg.plugins
def desk(file: Path, genre: str | None, size: str | None, port: int, launch: bool, timeout: float | None) -> None:
    """Make a puzzle on a page, or follow its file as you edit it, with a verdict after each change."""
    try:
        from deducer.desk.draft import USUAL_SIZE, Draft
        from deducer.desk.draft_file import DraftFile
        from deducer.desk.server import Desk
    except ModuleNotFoundError as error:
        raise PuzzleError(f"the desk needs {error.name}; install it with: pip install 'deducer[desk]'") from None

    if size and not genre:
        raise PuzzleError("--size is for a new draft, so it needs --genre")
    if genre:
        DraftFile(file).create(Draft.new(registry.genre_named(genre), size or USUAL_SIZE))
    server = Desk(file, port, timeout)
    click.echo(f"The desk is at {server.address}\nCtrl-C closes it.")
    if launch:
        click.launch(server.address)
    server.run()
