"""A puzzle as someone drew it, with no word of what the marks mean. Each field takes out the marks that are its own."""

import re
from collections.abc import Callable, Iterator, Mapping

from attrs import Factory, define

from deducer.basics.board import DOWN, RIGHT, Board, Cell, Cells, cells_in
from deducer.basics.edges import Edges
from deducer.basics.words import listed
from deducer.errors import PuzzleError

TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = range(4)
BORDER = "border"
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@define
class Sketch:
    board: Board
    """The whole rectangle."""
    words: str = ""
    """The title and the rules."""
    is_ours: bool = False
    """It was drawn by `publish`, so it keeps our customs."""
    told: Callable[[str], str | None] = lambda name: None
    """What the user says that something is."""
    holes: set[Cell] = Factory(set)
    texts: dict[Cell, str] = Factory(dict)
    corner_texts: dict[tuple[Cell, int], str] = Factory(dict)
    outside_texts: dict[tuple[int, int], str] = Factory(dict)
    """By row and column, which may be below 0."""
    circles: dict[Cell, str] = Factory(dict)
    """The colour of each that fills most of a cell."""
    dots: dict[tuple[Cell, ...], str] = Factory(dict)
    """The colour of each other circle, by the cells under it."""
    shades: dict[Cell, str] = Factory(dict)
    diagonals: set[Cell] = Factory(set)
    """The cells that are parted from top left to bottom right."""
    edges: dict[tuple[Cell, Cell], str] = Factory(dict)
    """What the line between two cells is called. A bold one is a `BORDER`."""
    counts: dict[str, int] = Factory(dict)
    """From a legend beside the board, as in `{"stars": 2}`."""

    @property
    def borders(self) -> list[tuple[Cell, Cell]]:
        """These are never taken out. They are held against those that the puzzle draws."""
        return sorted(pair for pair, name in self.edges.items() if name == BORDER)

    def areas(self) -> list[Cells]:
        """What the borders part the board into."""
        right, down = (sum(cell.bit for cell, other in self.borders if other - cell == way) for way in (RIGHT, DOWN))
        return list(Edges.within(self.board.all).less(Edges(right, down)).areas(self.board.all))

    def rows(self, tokens: Mapping[Cell, object]) -> str:
        """As a file has a grid."""
        rows = map(self.board.row, range(1, self.board.rows + 1))
        return "".join(" ".join(str(tokens.get(cell, ".")) for cell in row) + "\n" for row in rows)

    def rooms(self) -> str:
        labelled = enumerate(self.areas(), 1)
        return self.rows({cell: label for label, area in labelled for cell in cells_in(area)})

    def take_backing(self, marks: dict[Cell, str]) -> list[Cell]:
        """Circles or shades that lie alike under every text are only a style. Gives the cells that have no text."""
        if len(set(marks.values())) != 1 or not self.texts.keys() <= marks.keys():
            return []
        bare = [cell for cell in marks if cell not in self.texts]
        marks.clear()
        return bare

    def take_dark_cells(self) -> set[Cell]:
        """The black ones, or if there are none, the grey ones."""
        tone = "black" if "black" in self.shades.values() else "grey"
        dark = {cell for cell, shade in self.shades.items() if shade == tone}
        self.shades = {cell: shade for cell, shade in self.shades.items() if cell not in dark}
        self.holes -= dark
        return dark

    def take_count(self, things: str) -> int | None:
        """How many there are to be of something such as `stars`, by the user, the legend or the words."""
        drawn, told = self.counts.pop(things, None), self.told(things)
        if told is not None:
            if not re.fullmatch("[0-9]{1,3}", told):
                raise PuzzleError(f"--read {things} takes a number, not {told!r:.20}")
            return int(told)
        found = set(self._counts_in_words(things)) | ({drawn} if drawn is not None else set())
        if len(found) > 1:
            raise PuzzleError(f"it gives the {things} as {listed(sorted(found)[:4])}; pass --read {things}=NUMBER")
        return found.pop() if found else None

    def _counts_in_words(self, things: str) -> Iterator[int]:
        """`Stars: 2` and `two stars in each row`, but not `no two stars touch`."""
        thing = re.escape(things.replace("_", " ").removesuffix("s"))
        number = "|".join(("[0-9]{1,3}", *_NUMBER_WORDS))
        phrases = rf"\b{thing}s?: ({number})\b|(?<!no )\b({number}) {thing}s? (?:per|(?:in|into) (?:each|every))\b"
        for groups in re.findall(phrases, self.words.lower()):
            word = "".join(groups)
            yield int(word) if word.isdigit() else _NUMBER_WORDS.index(word) + 1
