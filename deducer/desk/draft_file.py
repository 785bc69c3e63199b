"""The one file that the desk reads and writes. An edit changes its own clue, and leaves every other byte."""

import hashlib
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from deducer.basics.output_files import refusing, write_whole
from deducer.desk import toml_text
from deducer.desk.draft import Draft
from deducer.errors import PuzzleError
from deducer.fields.base import Edit, Items
from deducer.fields.grid import GridField
from deducer.fields.sides import Side
from deducer.formats import loads
from deducer.formats.decoding import LARGEST_INPUT, decoded, encoding_of, opened
from deducer.formats.toml import inline, laid_out
from deducer.model.variables import Json
from deducer.puzzle import Puzzle

_WORD = re.compile(r"""[^\s,;"']+ *""")


class NewerSave(PuzzleError):
    def __init__(self) -> None:
        super().__init__("the file was saved again in the meantime, so it is left as it is")


class Save(NamedTuple):
    data: bytes

    @property
    def version(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:16]

    @property
    def text(self) -> str:
        return decoded(self.data)

    def puzzle(self) -> Puzzle:
        return loads(self.text)


class DraftFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._done: list[tuple[Save, Save]] = []
        """Before and after each of our edits."""
        self._undone: list[tuple[Save, Save]] = []
        """Before and after each undo."""

    def create(self, draft: Draft) -> None:
        """A file that is there already is never replaced. It is filled if it is empty, and must be of this genre."""
        if not self.path.exists():
            with refusing(self.path), self.path.open("x", encoding="utf-8") as file:
                file.write(draft.text())
            return
        save = self.read()
        if not save.data:
            self._replace(save, Save(draft.text().encode()))
            return
        with suppress(PuzzleError):
            if Draft.read(save.text).genre.name == draft.genre.name:
                return
        raise PuzzleError(f"{self.path} is there already, and is no draft of {draft.genre.name}; it is left as it is")

    def read(self) -> Save:
        with opened(self.path) as file:
            return Save(file.read(LARGEST_INPUT + 1))

    def can_undo(self, now: Save) -> bool:
        return bool(self._done) and self._done[-1][1] == now

    def can_redo(self, now: Save) -> bool:
        return bool(self._undone) and self._undone[-1][1] == now

    def is_ours(self, now: Save) -> bool:
        """The last edit, undo or redo left it so."""
        return self.can_undo(now) or self.can_redo(now)

    def edit(self, version: str, edits: Iterable[Edit]) -> None:
        self.change(version, lambda text: with_edits(text, edits))

    def change(self, version: str, changed: Callable[[str], str]) -> None:
        before = self.read()
        if before.version != version:
            raise NewerSave
        try:
            after = Save(changed(before.text).encode(encoding_of(before.data)))
        except UnicodeEncodeError:
            raise PuzzleError("the file's encoding has no such letter; save it as UTF-8") from None
        if after != before:
            self._replace(before, after)
            self._done.append((before, after))
            self._undone.clear()

    def undo(self) -> None:
        self._take_back(self._done, self._undone, "undo")

    def redo(self) -> None:
        self._take_back(self._undone, self._done, "redo")

    def _take_back(self, steps: list[tuple[Save, Save]], taken_back: list[tuple[Save, Save]], verb: str) -> None:
        if not steps:
            raise PuzzleError(f"there is nothing to {verb}")
        before, after = steps[-1]
        self._replace(after, before)
        steps.pop()
        taken_back.append((after, before))

    def _replace(self, old: Save, new: Save) -> None:
        def is_still_old() -> None:
            if self.read() != old:
                raise NewerSave

        write_whole({self.path: new.data}, last_look=is_still_old)


def editable(text: str) -> Draft:
    with _advising():
        return Draft.read(text)


@contextmanager
def _advising() -> Iterator[None]:
    try:
        yield
    except (tomllib.TOMLDecodeError, PuzzleError) as error:
        raise PuzzleError(
            f"the desk cannot edit this file: {error}; `deducer convert` writes one that it can"
        ) from None


def with_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text of a puzzle file with some clues changed by name, and its comments and layout kept."""
    old = loads(text)
    new, draft = old.with_clues(edits), editable(text)
    values = dict(draft.values)
    for key, field in draft.fields.items():
        if new[field] != old[field]:
            # The last clue of a grid or a side leaves an empty one, with its comments.
            values[key] = new[field] or field.blank(draft.board)
    return with_draft(text, draft, Draft(draft.genre, values))


def with_draft(text: str, old: Draft, new: Draft) -> str:
    """The text of the old draft, with what differs in the new one rewritten."""
    before, after, wanted = old.written(), new.written(), _meaning(new)
    with _advising():
        # A key may name its labels afresh as it is read, and then its cells cannot be patched one by one.
        for patches in (True, False):
            edited = text.replace("\r\n", "\n")
            for key in before | after:
                if before.get(key) != after.get(key):
                    by_cell = patches and isinstance(old.fields[key], GridField | Side)
                    edited = _with_key(edited, key, before.get(key), after.get(key), by_cell=by_cell)
            with suppress(PuzzleError):
                if _meaning(Draft.read(edited)) == wanted:
                    return edited.replace("\n", "\r\n") if "\r\n" in text else edited
        raise PuzzleError("the edit would not read back")


def _meaning(draft: Draft) -> dict[str, object]:
    """What its keys read as. The order of a list is no part of that."""
    values: dict[str, object] = {}
    for key, written in draft.written().items():
        field = draft.fields[key]
        value = field.read(sorted(written, key=inline) if isinstance(field, Items) else written)
        if value != field.default:
            values[key] = value
    return values


def _with_key(text: str, key: str, old: Json, new: Json, *, by_cell: bool) -> str:
    top, *tables = toml_text.tables(text)
    if isinstance(old, list) and any(table.name == key for table in tables):
        return _with_tables(text, key, old, new or [])
    if key not in top.entries:
        return toml_text.with_lines_after(text, top.span, f"{key} = {_written(new)}\n")
    value = toml_text.value_of(text, top.entries[key])
    if text[value.start] == "[" and isinstance(old or new, list):
        return _with_items(text, key, old or [], new or [])
    if by_cell and old and new:
        return toml_text.with_value(text, value, _with_words(value.of(text), old, new))
    if new is None and not isinstance(old, list):
        return toml_text.without_entry(text, top.entries[key])
    return toml_text.with_value(text, value, _written([] if new is None else new))


def _changes(old: list[Json], new: list[Json]) -> list[tuple[int | None, Json]]:
    """Each clue's number in the old list, or None if it is added, and what it becomes, or None if it is removed.

    They come in an order in which no change moves a clue that a later one is about.
    """
    matcher = SequenceMatcher(None, list(map(inline, old)), list(map(inline, new)), autojunk=False)
    changed: list[tuple[int | None, Json]] = []
    added: list[tuple[int | None, Json]] = []
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            for number, clue in zip_longest(range(old_start, old_end), new[new_start:new_end]):
                (added if number is None else changed).append((number, clue))
    return [*added, *reversed(changed)]


def _with_items(text: str, key: str, old: list[Json], new: list[Json]) -> str:
    for number, clue in _changes(old, new):
        array = toml_text.value_of(text, toml_text.tables(text)[0].entries[key])
        items = toml_text.items_of(text, array)
        if number is None:
            text = toml_text.with_item(text, array, inline(clue))
        elif number >= len(items):
            raise PuzzleError(f"an item of {key} holds several clues")
        elif clue is None:
            text = toml_text.without_item(text, items[number])
        else:
            text = toml_text.with_value(text, items[number], inline(clue))
    return text


def _with_tables(text: str, key: str, old: list[Json], new: list[Json]) -> str:
    for number, clue in _changes(old, new):
        tables = [table for table in toml_text.tables(text) if table.name == key]
        if len(tables) <= (number or 0) or not isinstance(clue, dict | None):
            raise PuzzleError(f"{key} is not written as a table for each clue")
        if number is None:
            header = re.findall(r"\[\[.*?\]\]", tables[-1].span.of(text))[0]
            text = toml_text.with_lines_after(text, tables[-1].span, f"\n{header}\n{_entries(clue or {})}")
        elif clue is None:
            text = toml_text.without_lines(text, tables[number].span)
        else:
            text = _with_entries(text, tables[number], old[number], clue)
    return text


def _with_entries(text: str, table: toml_text.Table, old: dict[str, Json], new: dict[str, Json]) -> str:
    """Key by key, since each line may have a comment."""
    added = {key: value for key, value in new.items() if key not in table.entries}
    if added:
        text = toml_text.with_lines_after(text, table.span, _entries(added))
    for key, entry in reversed(table.entries.items()):
        if key not in new:
            text = toml_text.without_entry(text, entry)
        elif new[key] != old.get(key):
            text = toml_text.with_value(text, toml_text.value_of(text, entry), inline(new[key]))
    return text


def _entries(clue: dict[str, Json]) -> str:
    return "".join(f"{key} = {inline(value)}\n" for key, value in clue.items())


def _with_words(text: str, old: str, new: str) -> str:
    """A grid or a side with only the cells that differ rewritten, if it has a word for each cell. A frame has none."""
    if text == _written(old):  # the layout is ours, so its columns are kept in line
        return _written(new)
    cells = [word for word in _WORD.finditer(text) if not re.fullmatch(r"[|+]|[-+=|]{2,}", word[0].strip())]
    if (
        {len(old.split()), len(new.split())} != {len(cells)}
        or _widths(old) != _widths(new)
        or text.startswith("[")
        or "\\" in text
    ):
        return _written(new)
    for word, before, after in reversed(list(zip(cells, old.split(), new.split(), strict=True))):
        if before != after:
            spaced = f"{after} ".ljust(len(word[0])) if word[0].endswith(" ") else after
            text = text[: word.start()] + spaced + text[word.end() :]
    return text


def _widths(text: str) -> list[int]:
    return [len(row.split()) for row in text.splitlines()]


def _written(value: Json) -> str:
    """A clue a line, however short the list, so that each can take a comment."""
    return laid_out(value, width=0)
