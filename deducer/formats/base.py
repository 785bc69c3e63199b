"""What a format is, and what its reader knows of the user's wishes."""

import re
from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from deducer.basics.words import listed, some
from deducer.catalog import registry
from deducer.errors import PuzzleError, unknown
from deducer.fields.base import CODE
from deducer.model.variables import Json
from deducer.puzzle import ENTRIES, HEADINGS, Puzzle, fields_of

_LONGEST_QUOTE = 40


def key_name(key: str) -> str:
    """`Anti-Knight` is `anti_knight`."""
    return re.sub(r"\b[- ]+\b", "_", key.strip().lower()).removesuffix(":")


class Reading:
    """One puzzle on its way in. Nothing that might be a rule is dropped, unless the user names it."""

    def __init__(
        self, genre: str | None = None, ignore: str | Iterable[str] = (), read: str | Iterable[str] = ()
    ) -> None:
        wishes = [wish.partition("=") for wish in ([read] if isinstance(read, str) else read)]
        wrong = [kind for kind, _, meaning in wishes if not meaning.strip()]
        if wrong:
            raise PuzzleError(
                f'--read takes a drawing and its meaning, as in "violet lines=renban", not {wrong[0]!r:.40}'
            )
        self._meanings = {key_name(kind): key_name(meaning) for kind, _, meaning in wishes}
        self.genre = registry.genre_named(genre) if genre else None
        self._ignore = {key_name(key) for key in ([ignore] if isinstance(ignore, str) else ignore)}
        self._ignored: dict[str, None] = {}
        self._refused: dict[str, str] = {}
        self.notes: list[str] = []

    def pass_over(self, texts: Iterable[str]) -> None:
        """Text that is no part of the puzzle, such as a title or another column."""
        quoted = [repr(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}...") for text in texts]
        if quoted:
            self.notes.append(f"Passed over {some(quoted, 4)}.")

    def ignores(self, key: str) -> bool:
        if key_name(key) in self._ignore:
            self._ignored[key] = None
        return key in self._ignored

    @property
    def has_wishes(self) -> bool:
        """The user has given a meaning that is still to be taken up."""
        return bool(self._meanings)

    def meaning_of(self, drawing: str) -> str | None:
        """What the user says that a kind of drawing means."""
        return self._meanings.pop(key_name(drawing), None)

    def refuse(self, key: str, why: str) -> None:
        """The refusal comes with the puzzle, so that it can name every such key at once."""
        if not self.ignores(key):
            self._refused.setdefault(key, why)

    def puzzle(self, data: Mapping[str, Json]) -> Puzzle:
        refused = list(self._refused.items())[:8]
        if refused:
            flags = " ".join(f"--ignore {key:.40}" for key, _ in refused)
            reasons = "; ".join(why for _, why in refused)
            raise PuzzleError(f"{reasons}. To go on without, and perhaps solve a different puzzle, pass {flags}")
        for drawing in self._meanings:
            raise PuzzleError(f"it has no {drawing.replace('_', ' ')!r:.40} to read; leave out that --read")
        data = {key: value for key, value in data.items() if key == "genre" or not self.ignores(key)}
        if self.genre:
            data.setdefault("genre", self.genre.name)
        if isinstance(data.get("genre"), str):
            genre = registry.genre_named(data["genre"])
            if self.genre and genre is not self.genre:
                raise PuzzleError(f"its genre is {genre}, not {self.genre}; leave out --genre")
            _check_keys(data, genre.name, fields_of(genre, data))
        if self._ignored:
            self.notes.append(f"Ignored, as asked: {listed(self._ignored)}. This is the puzzle without that.")
        return Puzzle.from_dict(data, tuple(self._ignored), tuple(self.notes))


def _check_keys(data: Mapping[str, Json], genre: str, known: Iterable[str]) -> None:
    for key in data:
        if key != "genre" and key not in known:
            error = unknown(f"{genre} key", key, known)
            raise PuzzleError(f"{error} (or pass --ignore {key:.40})", key=key)


@frozen(eq=False)
class Format:
    """A way to write a puzzle down. One that a genre's module defines is found just as the genre is."""

    name: str
    read: Callable[[str, Reading], Puzzle | None]
    """None for a text that is not in this format."""
    write: Callable[[Puzzle], str] | None = None
    is_line: Callable[[str], object] | None = None
    """Whether one line is a whole puzzle, so that a file may list many."""
    split: Callable[[str, Reading], list[tuple[int, str]]] | None = None
    """The first line and the text of each puzzle, where a text holds several."""


def cannot_hold(target: str, puzzle: Puzzle, keys: Iterable[str] = ()) -> PuzzleError:
    what = listed(map(repr, keys)) if keys else f"the rules of {puzzle.genre.title}"
    return PuzzleError(f"{target} cannot hold {what}; keep this puzzle as toml")


def rule_keys(puzzle: Puzzle) -> list[str]:
    """The keys that it uses, but for those that only tell about it. A target that lacks one of these is refused."""
    telling = {"genre", *(field.key for field in (CODE, *HEADINGS, *ENTRIES))}
    return [key for key in puzzle.to_dict() if key not in telling]
