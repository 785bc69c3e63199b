"""Writing a file whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from deducer.errors import PuzzleError

_ENDINGS = {"SVG": ".svg", "HTML": ".html .htm", "Markdown": ".md .markdown"}
_NEVER_WRITTEN = ".png .jpg .jpeg .gif .webp .bmp .tif .tiff .svgz .eps .pdf .doc .docx .odt .xls .xlsx .ods .zip .gz"


def check_kind(path: Path | None, kind: str) -> None:
    """A name that promises another kind of file would mislead whatever opens it."""
    others = " ".join([_NEVER_WRITTEN, *(endings for other, endings in _ENDINGS.items() if other != kind)])
    if path and path.suffix.lower() in others.split():
        ending = _ENDINGS.get(kind, ".csv").split()[0]
        raise PuzzleError(f"cannot write {path}: it would hold {kind}; name it {path.with_suffix(ending)}")


def check_outputs(outputs: Iterable[Path | None], source: str) -> None:
    """Each can be written, and is neither another of them nor the file that is being read."""
    taken = [os.path.realpath(source)] if os.path.isfile(source) else []  # noqa: PTH113 (a link is no valid Path)
    for path in filter(None, outputs):
        check_writable(path)
        if os.path.realpath(path) in taken:
            raise PuzzleError(f"cannot write {path}: it is already the puzzle's file or another output")
        taken.append(os.path.realpath(path))


def check_writable(path: Path) -> None:
    """Refuse now, before any long work, a path that `write_whole` would refuse. Nothing is left behind."""
    with refusing(path):
        if str(path) == "-":
            raise OSError(errno.EINVAL, "expected the name of a file")
        if path.is_dir():
            raise OSError(errno.EISDIR, "it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if not _is_stream(path):
            tempfile.TemporaryFile(dir=path.resolve().parent).close()


def write_whole(files: Mapping[Path, str | bytes], last_look: Callable[[], None] = lambda: None) -> None:
    """All are written in full beside their places before any is moved in, so a failure harms no old file.

    `last_look` is called between the two, and may raise to leave the old files as they are.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, text in files.items():
            check_writable(path)
            if not _is_stream(path):
                with refusing(path):
                    draft = path.resolve().with_name(f".{os.urandom(6).hex()}.tmp")
                    drafts[path] = draft
                    draft.write_bytes(encoded(text))
                    if path.exists():
                        shutil.copymode(path, draft)
        last_look()
        for path, text in files.items():
            with refusing(path):
                if path in drafts:
                    drafts[path].replace(path.resolve())
                else:
                    path.write_bytes(encoded(text))
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def _is_stream(path: Path) -> bool:
    """A pipe or a device, which must be written to and not replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ValueError) as error:  # the last two: a loop of links, a null byte
        reason = "its folder does not exist" if isinstance(error, FileNotFoundError) else getattr(error, "strerror", "")
        raise PuzzleError(f"cannot write {path}: {reason or error}") from None
