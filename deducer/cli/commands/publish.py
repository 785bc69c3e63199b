from pathlib import Path

import click

from deducer.basics.clock import Clock
from deducer.basics.output_files import check_outputs
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, NOT_UNIQUE, print_json, progress_bar, say, warn


@click.command(epilog=arg.ABOUT_SOURCE)
@arg.option("--out", "FOLDER", "Write the files here.", type=arg.PATH, required=True)
@arg.force
@arg.as_json
@arg.timeout()
@arg.source
def publish(source: arg.Source, out: Path, force: bool, as_json: bool, timeout: float) -> int:
    """Write all that a post needs: pictures, rules, the solution code, the walkthrough, and links to play."""
    from deducer.publishing import post as posting

    clock = Clock(timeout)
    if out.is_dir():
        check_outputs([out / name for name in posting.FILES], source.name)
    puzzle = source.read(clock)
    try:
        with progress_bar() as progress:
            post = posting.publish(puzzle, out, force=force, timeout=clock.left, progress=progress)
    except posting.NotPublished as refusal:
        warn(f"deducer: {refusal}")
        return EXIT_CODES.get(refusal.status, NOT_UNIQUE)
    if as_json:
        print_json(post.to_dict())
        return 0
    for note in post.notes:
        say(note)
    say(f"Wrote {', '.join(path.name for path in post.files)} in {out}.")
    say(f"Solution code: {post.code}")
    for site, link in post.links.items():
        click.echo(f"{posting.SITES[site]}: {link}")  # on one line, to be copied
    return 0
