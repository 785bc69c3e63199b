"""Running a setter's own Python files. Only the user names them: a puzzle file never does."""

import os
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from deducer.catalog import registry
from deducer.errors import PuzzleError

ENVIRONMENT_VARIABLE = "DEDUCER_PLUGINS"

Source = str | os.PathLike[str]
_loaded: list[Path] = []


def load_plugins(paths: Source | Iterable[Source]) -> None:
    """Run Python files and take in the genres, add-ons and techniques that they define. Each file is run once."""
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        file = Path(path).expanduser().resolve()
        if file not in _loaded:
            _loaded.append(file)  # first, since the file may use deducer as it runs
            try:
                registry.register(_run(file))
            except PuzzleError as error:
                _loaded.remove(file)
                raise PuzzleError(f"plug-in {path}: {error}") from error.__cause__


def loaded_plugins() -> list[Path]:
    """The files to load in a worker process, so that it knows what this one does."""
    return list(_loaded)


def load_from_environment() -> None:
    try:
        load_plugins(filter(None, os.environ.get(ENVIRONMENT_VARIABLE, "").split(os.pathsep)))
    except PuzzleError as error:
        raise PuzzleError(f"{ENVIRONMENT_VARIABLE}: {error}") from error.__cause__


def _run(file: Path) -> ModuleType:
    try:
        source = file.read_bytes()
    except OSError as error:
        raise PuzzleError(str(error.strerror)) from None
    if file.suffix != ".py":
        raise PuzzleError("expected a Python file, with a name that ends in .py")
    # Under its own name, a setter's `random.py` or `puzzles.py` would hide another module.
    module = ModuleType(f"deducer_plugin_{len(_loaded)}_{file.stem}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, file, "exec"), vars(module))
    except Exception as error:
        del sys.modules[module.__name__]
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
        where = f"line {lines[-1]}: " if lines else ""
        raise PuzzleError(f"{where}{type(error).__name__}: {error}") from error
    return module
