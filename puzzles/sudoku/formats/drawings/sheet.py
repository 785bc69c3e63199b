"""All the figures, for a meaning that takes in others: a thermometer its bulb, an outside arrow its number."""

from collections.abc import Callable, Iterable

from deducer.kit import Cell

from .figures import Figure, Figures, Kind

Taken = frozenset[tuple[Kind, Figure]]


class Sheet:
    """As one kind sees it."""

    def __init__(
        self, figures: Figures, kind: Kind, numbers: list[int], size: int, box_of: Callable[[Cell], object]
    ) -> None:
        self.figures, self.kind, self.size, self.box_of = figures, kind, size, box_of
        self.numbers = numbers
        """Those that the text gives for the meaning, such as a whisper's difference."""
        self.taken: set[tuple[Kind, Figure]] = set()

    def take(self, form: str, *cells: Cell, colour: str = "") -> Figure | None:
        """A figure that is on just these cells, or a pill that has the cell. Of two, the one in this colour."""
        kinds = sorted((kind for kind in self.figures if kind.form == form), key=lambda kind: kind.colour != colour)
        for kind in kinds:
            for figure in self.figures[kind]:
                if {*cells} == {*figure.cells} or (form == "pills" and cells[0] in figure.cells):
                    self.taken.add((kind, figure))
                    return figure
        return None

    def marked(self, form: str, colours: Iterable[str]) -> set[Cell]:
        kinds = (kind for kind in self.figures if kind.form == form and kind.colour in colours)
        return {cell for kind in kinds for figure in self.figures[kind] for cell in figure.cells}
