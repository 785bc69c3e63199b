"""`Links` as a genre says it."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from deducer.basics.bits import highest, lowest, mask_of
from deducer.basics.board import Cell
from deducer.errors import PuzzleError
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.rules.links.joins import Network, NoRing, Unlike
from deducer.rules.links.places import Meeting, NoCrossing
from deducer.rules.links.web import Web, at_least
from deducer.rules.links.words import LinkWords

_MOST_DRAWN = 4


def _least_or_most(state: State, way: Var) -> Values:
    """To rule out a number between them gives nothing that can be drawn."""
    return mask_of([lowest(state[way]), highest(state[way])])


class Links(Web):
    """Straight links, at `most` so many between the two cells of each pair, of which no two cross.

    A sentence calls one by its `name`, and a cell where it may end a `place`.
    """

    def __init__(
        self,
        model: Model,
        pairs: Iterable[tuple[Cell, Cell]],
        *,
        most: int = 1,
        name: str = "link",
        place: str = "cell",
    ) -> None:
        if not isinstance(most, int) or not 1 <= most <= _MOST_DRAWN:
            raise PuzzleError(f"two places may have from 1 to {_MOST_DRAWN} links at most, not {most!r:.20}")
        super().__init__(model, pairs, most, LinkWords(name, place))
        model.add(NoCrossing(self))
        model.worth_supposing |= dict.fromkeys(self.variables, _least_or_most)

    @staticmethod
    def in_sight(cells: Iterable[Cell]) -> list[tuple[Cell, Cell]]:
        """The pairs of some cells that share a row or column, with none of the others between."""
        by_row = sorted(cells)
        by_column = sorted(by_row, key=lambda cell: cell.col)
        across = [(cell, other) for cell, other in pairwise(by_row) if cell.row == other.row]
        return across + [(cell, other) for cell, other in pairwise(by_column) if cell.col == other.col]

    def link(self, cell: Cell, other: Cell) -> Fact:
        """That two places have a link, or several."""
        return at_least(self.between(cell, other), 1)

    def meet(self, place: Cell, number: int) -> Meeting:
        """A clue in a place, which counts the links that end there."""
        self.at.setdefault(place, [])
        self.totals[place] = number
        return Meeting(f"the {number} at {place}", self, place, 1 << number, source=place)

    def network(self, places: Iterable[Cell]) -> Network:
        """These places are all connected."""
        places = list(places)
        for place in places:
            self.at.setdefault(place, [])
        return Network(self, mask_of(places))

    def no_ring(self) -> NoRing:
        return NoRing(self)

    def paths(self, ends: Mapping[Cell, object], *, fill: bool = False) -> list[Meeting | NoRing | Unlike]:
        """Paths that neither branch nor meet join the `ends` that have one label. With `fill` they pass every place."""
        if self.most > 1:
            raise PuzzleError("paths need links with most=1")
        passing = mask_of([2] if fill else [0, 2])
        rules: list[Meeting | NoRing | Unlike] = [self.no_ring(), Unlike(self, dict(ends))]
        for place in sorted({*self.at, *ends}):
            self.at.setdefault(place, [])
            if place in ends:
                rules.append(Meeting(f"the end at {place}", self, place, mask_of([1]), source=place))
            else:
                rules.append(Meeting(f"the {self.words.place} {place}", self, place, passing))
        return rules
