"""Files that we name ourselves in a user's folder. A hidden record of their checksums tells them from the user's."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from deducer.basics.output_files import encoded, refusing, write_whole
from deducer.basics.words import agree, some
from deducer.errors import PuzzleError

Contents = Mapping[Path, str | bytes]


class OwnFiles:
    """Those of one post, or the pictures of one page. With `force`, any file may be replaced."""

    def __init__(self, folder: Path, name: str, *, force: bool) -> None:
        self._record = folder / f".{name}.deducer"
        self._force = force

    def check_unedited(self, paths: Iterable[Path]) -> None:
        """What can be refused before any work is done: a file that we wrote, and that has changed since."""
        recorded = self._recorded()
        ours = [path for path in paths if path.name in recorded and _is_file(path)]
        self._refuse([path for path in ours if _checksum_of(path) != recorded[path.name]], "edited by hand")

    def check_nothing_lost(self, files: Contents) -> None:
        """Each file that is there is as we left it, or is just what we would write."""
        self.check_unedited(files)
        recorded = self._recorded()
        unknown = [path for path in files if path.name not in recorded and _is_file(path)]
        lost = [path for path in unknown if _checksum_of(path) != _checksum(files[path])]
        self._refuse(lost, "there already, and not recorded as written by deducer")

    def write(self, files: Contents, named: Contents | None = None) -> None:
        """All or none, together with the files that the user has `named`."""
        checksums = self._recorded() | {path.name: _checksum(content) for path, content in files.items()}
        record = json.dumps(checksums, indent=2) + "\n"
        write_whole({**files, **(named or {}), self._record: record}, last_look=lambda: self.check_nothing_lost(files))

    def _recorded(self) -> dict[str, str]:
        if not _is_file(self._record):
            return {}
        with refusing(self._record):
            text = self._record.read_bytes()
        try:
            return {**json.loads(text)}
        except (ValueError, TypeError, RecursionError):
            self._refuse([self._record], "damaged")
            return {}

    def _refuse(self, paths: list[Path], state: str) -> None:
        if paths and not self._force:
            names, verb = some(map(str, paths), 6), agree(len(paths), "is", "are")
            raise PuzzleError(
                f"nothing was written: {names} {verb} {state}. "
                f"Write elsewhere, or pass --force to replace {agree(len(paths), 'it', 'them')}"
            )


def _is_file(path: Path) -> bool:
    with refusing(path):
        return path.is_file()


def _checksum(content: str | bytes) -> str:
    return hashlib.sha256(encoded(content)).hexdigest()


def _checksum_of(path: Path) -> str:
    with refusing(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
