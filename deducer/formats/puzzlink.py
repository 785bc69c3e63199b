"""puzz.link and pzv.jp links, and pzprv3 files."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping

from attrs import frozen

from deducer.basics.board import MAX_SIDE, Board
from deducer.basics.words import listed
from deducer.catalog import registry
from deducer.errors import PuzzleError
from deducer.fields.clues import ROOMS as ROOMS_KEY
from deducer.fields.clues import Proviso
from deducer.fields.grid import GridField
from deducer.formats.base import Format, Reading, cannot_hold, rule_keys
from deducer.formats.links import link_in, spellings
from deducer.formats.lz_string import damaged
from deducer.formats.puzzlink_codes import BORDERS, NUMBERS, ROOMS, Code, CodeByRooms, borders_in_file
from deducer.model.variables import Json
from deducer.puzzle import Puzzle

_HOSTS = ("puzz.link", "pzv.jp", "pzprxs.vercel.app", "pzplus.tck.mn")
_QUERY = re.compile(r"[a-z0-9_-]+/(?:v:[^/]*/)?(?:[a-z]+/)?[0-9]+/[0-9]+/", re.IGNORECASE)
"""By this a link is told on any other host, since many sites serve the program."""
_TAIL = re.compile(r"[^\w +-]")
_MOST_TAILS = 8
_FILE = re.compile(r"\s*(?:v:([^\n/]*)[\n/]\s*)?pzprv3(?:\.[0-9]+)?\s*[\n/]", re.IGNORECASE)


@frozen(eq=False)
class PuzzlinkGenre:
    """That puzz.link knows one of our genres. A genre's module says so by defining one."""

    genre: str
    names: tuple[str, ...]
    """Its names there. The first is written."""
    sides: tuple[int, ...] = ()
    """If it is square, the sizes at which both sides mean the same puzzle."""
    unknown: str = "?"
    """What a clue with no number is to us."""
    codes: Mapping[str, Code | CodeByRooms] = {"grid": NUMBERS}
    """Its keys, in the order of a link's body."""
    flags: Mapping[str, str] = {}
    """The rule that each flag adds, which we refuse."""
    looks: tuple[str, ...] = ()
    """The flags that change only the drawing."""
    marks: tuple[str, ...] = ()
    """The solver's marks, if its files have them in the grid of clues."""
    provisos: Callable[[set[str], Board], Iterable[Proviso]] | None = None
    """Where its rules there are not quite ours: the keys that make up for that, on a board with these clues."""
    also: tuple[str, ...] = ()
    """The keys that a link holds without a code of their own, as by its size."""
    margin: int = 0
    """The rows and columns of our board that the size in a link leaves out."""
    has_capitals: bool = False
    """Letter case matters in the body of a link."""

    def provisos_of(self, data: Mapping[str, Json], board: Board) -> list[Proviso]:
        clues = set(data.get("grid", "").split()) - {"."}
        return list(self.provisos(clues, board)) if self.provisos and clues else []

    def refuse_flag(self, flag: str, reading: Reading) -> None:
        if flag in self.flags:
            reading.refuse(flag, f"the flag {flag!r} says that {self.flags[flag]}, which {self.genre} does not")
        else:
            reading.refuse(flag, f"the link has the flag {flag!r:.40}, which {self.genre} does not define")

    def puzzle(self, data: dict[str, Json], board: Board, reading: Reading) -> Puzzle:
        if self.sides and (board.rows != board.cols or board.rows not in self.sides):
            raise PuzzleError(f"a puzz.link {self.genre} is a square of side {listed(self.sides, 'or')}")
        if self.codes.get("grid") is NUMBERS and "0" in data.get("grid", "").split() and not self._takes_zero:
            raise PuzzleError(f"it has a clue of 0, which {self.genre} does not have")
        if "grid" in data:
            data["grid"] = data["grid"].replace("?", self.unknown)
        provisos = {proviso.key: True for proviso in self.provisos_of(data, board)}
        return reading.puzzle({"genre": self.genre, **data, **provisos})

    @property
    def _takes_zero(self) -> bool:
        """If not, its grid would read a 0 as an empty cell."""
        return any(
            isinstance(field, GridField) and field.least == 0 for field in registry.genre_named(self.genre).fields
        )

    def decoded(self, body: str, board: Board) -> dict[str, Json]:
        data: dict[str, Json] = {}
        for key in self.codes:
            data[key], body = self._code(key, data).read(body, board)
        if body.strip("0") or (body and len(body) != len(ROOMS.write(". " * len(board.cells), board))):
            # A row of zeros is an empty set of borders, which some editors add.
            raise damaged("something follows its clues, such as borders that are drawn in advance")
        return data

    def encoded(self, data: Mapping[str, Json], board: Board) -> str:
        body = ""
        for key, code in self.codes.items():
            if key not in data and isinstance(code, Code):
                continue  # but rooms with no numbers still have their places
            value = data.get(key, "")
            if key == "grid" and self.unknown != ".":
                value = value.replace(self.unknown, "?")
            body += self._code(key, data).write(value, board)
        return body

    def _code(self, key: str, data: Mapping[str, Json]) -> Code:
        code = self.codes[key]
        return code if isinstance(code, Code) else code(ROOMS_KEY.read(data["rooms"]))


def _genre_named(name: str) -> PuzzlinkGenre:
    genres = registry.every(PuzzlinkGenre)
    name = re.sub("_(edit|play)$", "", name.strip().lower())
    found = next((genre for genre in genres if name in genre.names), None)
    if found:
        return found
    raise PuzzleError(f"the puzz.link genre {name!r:.40} cannot be read; only {listed(g.names[0] for g in genres)} can")


def _variant(name: str, reading: Reading) -> None:
    reading.refuse("v", f"'v:{name:.40}' says that the setter uses variant rules, which are not in the link or file")


def _side(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text) or not int(text):
        raise damaged(f"expected the size of the board, found {text!r:.20}")
    if int(text) > MAX_SIDE:
        raise PuzzleError(f"the board has a side of {text}, and the largest allowed is {MAX_SIDE}x{MAX_SIDE}")
    return int(text)


def _read(text: str, reading: Reading) -> Puzzle | None:
    link = link_in(text)
    if link:
        # Penpa+ may wrap a whole link of this kind.
        inner = re.search("[#?&]p=(https?:.*)", link.rest) if "penpa" in link.rest[:40] else None
        link = link_in(inner[1].partition("&a=")[0]) if inner else link
        if not link:
            return None
        text = re.sub(r"^(?:\w+=[^&/]*&)*", "", link.rest.partition("?")[2])
        if not _FILE.match(text) and (link.host in _HOSTS or _QUERY.match(text)):
            return _read_link(text.partition("#")[0].partition("&")[0], reading)
    return _read_file(text, reading) if _FILE.match(text) else None


def _read_link(query: str, reading: Reading) -> Puzzle:
    name, *parts = query.rstrip("/").split("/")
    if not parts:
        raise damaged("it stops before the size of the board")
    genre = _genre_named(name.replace(" ", ""))
    while parts and not parts[0].replace(" ", "").isdigit():
        flag = parts.pop(0).lower()
        if flag.startswith("v:"):
            _variant(flag[2:], reading)
        elif flag not in genre.looks:
            genre.refuse_flag(flag, reading)
    if len(parts) < 3:
        raise damaged("it holds no clues")
    cols, rows = (_side(side.replace(" ", "")) for side in parts[:2])
    board, refusals = Board(rows, cols), []
    written = "/".join(parts[2:])
    for body, tail in _bodies(written if genre.has_capitals else written.lower()):
        try:
            data = genre.decoded(body, board)
        except PuzzleError as refusal:
            refusals.append(refusal)
        else:
            reading.pass_over(filter(None, [tail]))
            return genre.puzzle(data, board, reading)
    raise refusals[0]


def _bodies(written: str) -> Iterator[tuple[str, str]]:
    """Where the clues may end, with what is then left over.

    pzpr reads no further than the clues. But what goes on as they do tells of a wrong size, or of rules that we lack.
    """
    for body in spellings(written):
        yield body, ""
    for tail in list(_TAIL.finditer(written))[-_MOST_TAILS:]:
        yield written[: tail.start()], written[tail.start() :]


def _read_file(text: str, reading: Reading) -> Puzzle:
    """Only the clues are read. The answer and the notes that follow them are the solver's."""
    head = _FILE.match(text)
    assert head
    if head[1] is not None:
        _variant(head[1], reading)
    name, *lines = [line.strip() for line in re.split("[\n/]", text[head.end() :]) if line.strip()] or [""]
    genre = _genre_named(name)
    if genre.also or not set(genre.codes.values()) <= {NUMBERS, BORDERS}:
        raise PuzzleError(f"a pzprv3 file of {genre.genre} cannot be read; give its link")
    sizes = 1 if genre.sides else 2
    if len(lines) <= sizes:
        raise PuzzleError("the pzprv3 file is cut off before its clues")
    board = Board(_side(lines[0]), _side(lines[sizes - 1]))
    lines = lines[sizes:]
    if lines[0] in genre.flags:
        genre.refuse_flag(lines.pop(0), reading)
    data: dict[str, Json] = {"grid": _clues_in_file(lines, board, genre.marks)}
    for key, code in genre.codes.items():
        if code is BORDERS:  # they follow the clues and the solver's numbers
            data[key] = borders_in_file(lines[2 * board.rows :], board)
    return genre.puzzle(data, board, reading)


def _clues_in_file(lines: list[str], board: Board, marks: tuple[str, ...]) -> str:
    grid = [["." if cell in marks else cell for cell in line.split()] for line in lines[: board.rows]]
    for number, row in enumerate([*grid, []][: board.rows], 1):
        if len(row) != board.cols or not all(re.fullmatch("[.-]|[0-9]+", cell) for cell in row):
            raise PuzzleError(f"the pzprv3 file is cut off or damaged: expected {board.cols} cells in row {number}")
    return "\n".join(" ".join(row).replace("-", "?") for row in grid)


def _write(puzzle: Puzzle) -> str:
    genre = next(
        (genre for genre in registry.every(PuzzlinkGenre, puzzle.genre) if genre.genre == puzzle.genre.name), None
    )
    if not genre:
        raise cannot_hold("puzz.link", puzzle)
    board, data = Board(puzzle.model.board.rows, puzzle.model.board.cols), puzzle.to_dict()
    provisos = genre.provisos_of(data, board)
    held = {*genre.codes, *genre.also, *(proviso.key for proviso in provisos)}
    extra = [key for key in rule_keys(puzzle) if key not in held]
    if extra:
        raise cannot_hold("puzz.link", puzzle, extra)
    if genre.sides and board.rows not in genre.sides:
        raise PuzzleError(f"puzz.link cannot hold the boxes of a {board.rows}x{board.cols} {genre.genre}")
    body = genre.encoded(data, board)
    for proviso in provisos:
        if not puzzle[proviso]:
            warnings.warn(f"puzz.link has a rule that this puzzle lacks: {proviso.caption.lower()}.", stacklevel=3)
    size = f"{board.cols - genre.margin}/{board.rows - genre.margin}"
    return f"https://puzz.link/p?{genre.names[0]}/{size}/{body}{'' if body[-1].isalnum() else '/'}"


PUZZLINK = Format("puzzlink", _read, _write)
