"""The sample puzzles that come with the genres."""

from pathlib import Path

from deducer.catalog import registry


def sample_files() -> dict[str, Path]:
    """By name. A genre's samples lie beside its definition, and their names start with the genre's."""
    genres = sorted(registry.genres().values(), key=lambda genre: genre.name)
    return {path.stem: path for genre in genres for path in sorted(genre.folder.glob(f"{genre.name}*.toml"))}
