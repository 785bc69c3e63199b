"""The sample puzzles that come with the genres."""

from pathlib import Path

from deducer.catalog import registry


def sample_files() -> dict[str, Path]:
    """By name. A genre's samples lie beside its definition, and their names start with the genre's."""
    folders = sorted(registry.genre_folders().items())
    return {path.stem: path for genre, folder in folders for path in sorted(folder.glob(f"{genre}*.toml"))}
