import typer

import deducer
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, print_json
from deducer.engine.options import DEFAULT_TIMEOUT


def rate(source: arg.Source, as_json: arg.AsJson = False, timeout: arg.Timeout = DEFAULT_TIMEOUT) -> None:
    """Rate how hard a puzzle is."""
    rating = deducer.rate(arg.read_puzzle(source), timeout=timeout)
    if as_json:
        print_json(rating.to_dict())
    else:
        print(f"{rating.grade}: score {rating.score}, hardest step {rating.hardest}" if rating.grade else rating.status)
    raise typer.Exit(EXIT_CODES[rating.status])
